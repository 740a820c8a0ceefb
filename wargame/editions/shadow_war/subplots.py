"""What a campaign brings to a battle: its subplots, the operatives that were paid for, and real captives."""

from enum import IntEnum
from typing import Annotated

from pydantic import Field

from wargame.editions.shadow_war.armies import Names
from wargame.editions.shadow_war.basics import View
from wargame.schema import Schema


class Subplot(IntEnum):
    """By the 2D6 roll."""

    LOST_IN_THE_SUMP = 2
    TOXIC_ASH = 3
    LIGHTNING_STRIKE = 4
    CORROSIVE_SLICK = 5
    HIDDEN_CACHE = 6
    QUIET = 7
    VITAL_MISSION = 8
    INDOMITABLE = 9
    FEAR_AND_CONFUSION = 10
    BITTER_RIVALRY = 11
    FRIENDLY_TERRITORY = 12


_WORDS = {
    Subplot.LOST_IN_THE_SUMP: ("Lost in the Sump", "A fighter of {}, picked by lot, misses the mission."),
    Subplot.TOXIC_ASH: ("Toxic Ash", "Fighters who end the mission down go out of action on 1-4."),
    Subplot.LIGHTNING_STRIKE: ("Lightning Strike", "{} may bottle out once an enemy is out of action."),
    Subplot.CORROSIVE_SLICK: ("Corrosive Slick", "A fighter that runs or charges goes down on a 1."),
    Subplot.HIDDEN_CACHE: ("Hidden Cache", "The winner has 100 more points to spend."),
    Subplot.QUIET: ("It's Quiet", "Nothing happens."),
    Subplot.VITAL_MISSION: ("Vital Mission", "The winner may roll again for its caches."),
    Subplot.INDOMITABLE: ("Indomitable", "{} may take 1 from every bottle test."),
    Subplot.FEAR_AND_CONFUSION: ("Fear and Confusion", "Both sides add 1 to every Leadership test."),
    Subplot.BITTER_RIVALRY: ("Bitter Rivalry", "Two fighters, by lot, hate each other for good."),
    Subplot.FRIENDLY_TERRITORY: ("Friendly Territory", "{} may roll Serious Injuries of 1-3 again."),
}
_DOUBLED = {
    Subplot.TOXIC_ASH: "Every fighter who ends the mission down goes out of action.",
    Subplot.CORROSIVE_SLICK: "A fighter that runs or charges goes down on a 1 or 2.",
    Subplot.HIDDEN_CACHE: "The winner has 150 more points to spend.",
    Subplot.VITAL_MISSION: "The winner gains 3 caches.",
    Subplot.FEAR_AND_CONFUSION: "Both sides add 2 to every Leadership test.",
}


class Circumstances(Schema):
    subplots: tuple[Subplot, Subplot] = (Subplot.QUIET, Subplot.QUIET)
    """What each side rolled."""
    hired: tuple[Names, Names] = ((), ())
    """Each side's special operatives, by kind."""
    captives: Annotated[tuple[Annotated[int, Field(ge=0)], ...], Field(max_length=40)] = ()
    """For a Rescue: their places in the first team."""


def described(subplot: Subplot, roller: str, twice: bool = False) -> str:
    name, text = _WORDS[subplot]
    return f"{name}, twice: {_DOUBLED[subplot]}" if twice and subplot in _DOUBLED else f"{name}: {text.format(roller)}"


def in_force(scene: View, subplot: Subplot, side: int | None = None) -> int:
    """How many sides rolled it, or whether this one did."""
    campaign = scene.rules.campaign
    return (
        0 if not campaign else campaign.subplots.count(subplot) if side is None else campaign.subplots[side] is subplot
    )


def confusion(scene: View) -> int:
    """What is added to the dice of a Leadership test."""
    return in_force(scene, Subplot.FEAR_AND_CONFUSION)


def slipperiness(scene: View) -> int:
    """The faces of a D6 on which a run or a charge ends in a fall."""
    return in_force(scene, Subplot.CORROSIVE_SLICK)


def slick_warning(scene: View) -> str:
    return (
        f" Corrosive Slick: it goes down on {('a 1', 'a 1 or 2')[faces - 1]}." if (faces := slipperiness(scene)) else ""
    )


def subplot_lines(scene: View) -> list[str]:
    rolled, names = scene.rules.campaign.subplots if scene.rules.campaign else (), scene.rules.side_names
    lines = (
        described(each, names[n], rolled.count(each) > 1) for n, each in enumerate(rolled) if each != Subplot.QUIET
    )
    return list(dict.fromkeys(lines))
