"""What a third-edition campaign keeps."""

from typing import Annotated, TypeAlias

from pydantic import Field

from wargame.editions.campaign.course import Chapters
from wargame.editions.campaign.ledger import Count, Ending, Page
from wargame.editions.campaign.run import Run
from wargame.editions.third.lists import Choice
from wargame.editions.third.missions import Chart, Mission
from wargame.editions.third.plans import Consequence, Plan
from wargame.schema import parse

STEPS = Chapters()
Alliance = Annotated[int, Field(ge=0, le=1)]


class Record(Page):
    battles: Count = 0
    feats: Count = 0
    """Assaults won and vehicles destroyed."""
    medals: Count = 0


class File(Page):
    """A player's roster cards."""

    cards: tuple[Choice, ...] = ()
    """Each is one choice. Every unit in it but a transport has a number, and experience of its own."""
    issued: Count = 0
    """The last number that was given out."""
    records: dict[int, Record] = Field(default_factory=dict)
    army: list[Count] = Field(default_factory=list)
    """The numbers of the cards that were last picked."""
    alliance: Alliance = 0
    """On a ladder or a tree."""


class Side(Page):
    """One army's terms in the battle at hand."""

    seat: Count
    points: Annotated[int, Field(ge=1, le=100_000)]
    chart: Chart
    leadership: Annotated[int, Field(ge=-3, le=3)] = 0
    delays: Count = 0
    """How many choices are to start in reserve."""
    delayed: list[Count] = Field(default_factory=list)
    """Their places in the army."""
    survivors: list[Count] = Field(default_factory=list)
    """Afterwards: the cards that may have the medal, the most deserving first."""


class Engagement(Page):
    mission: Mission
    battlefield: str = ""
    sides: Annotated[list[Side], Field(min_length=2, max_length=2)]
    """The attacker is first."""
    winner: Alliance | None = None
    facts: dict[str, int] = Field(default_factory=dict)


class Grant(Page):
    """A consequence that is still to be felt."""

    alliance: Alliance
    source: str
    what: Consequence


class World(Page):
    points: Count = 0
    """The usual size of an army. It is settled as the first battle is prepared."""
    battle: Engagement | None = None
    site: Count = 0
    """The battle of a ladder or a tree that is next, or the territory that is being fought for."""
    holders: dict[int, Count] = Field(default_factory=dict)
    """The seat that holds each territory, or that last won each battle."""
    grants: list[Grant] = Field(default_factory=list)
    moved: list[Count] = Field(default_factory=list)
    """The seats that have had their turn in a map's round."""
    ending: Ending | None = None


War: TypeAlias = Run[File, World]


def plan_of(run: War) -> Plan:
    return parse(Plan, run.charter.plan)


def battle_of(run: War) -> Engagement:
    assert run.world.battle
    return run.world.battle
