"""A mission's file."""

from typing import Annotated

from pydantic import Field

from wargame.editions import base
from wargame.editions.third.armies import Count
from wargame.editions.third.words import Slot
from wargame.schema import Word


class Plot(Word):
    """How the armies are set up, and how the battle is won."""

    CLEANSE = "cleanse"


class Mission(base.Mission):
    plot: Plot
    turns: Annotated[int, Field(ge=1, le=40)] = 6
    apart: Annotated[float, Field(ge=0, le=48)] = 0
    """No unit deploys within this distance of the enemy."""
    chart: dict[Slot, tuple[Count, Count]]
    """The least and the most choices from each part of the army list."""
