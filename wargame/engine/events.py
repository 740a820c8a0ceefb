"""The record of what happened. The log and the animation read it and never re-run a rule."""

from dataclasses import dataclass
from typing import Literal

from wargame.table.geometry import Point

Tone = Literal["plain", "good", "warning", "bad"]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Event:
    only_for: int | None = None
    """The one side that may see it. Otherwise it is public."""


@dataclass(frozen=True, slots=True)
class PhaseBegan(_Event):
    round: int
    phase: str
    side: int | None = None
    """Whose turn it is, in a game of player turns."""
    type: Literal["phase"] = "phase"


@dataclass(frozen=True, slots=True)
class Heading(_Event):
    """Opens an entry of the log. The rolls and notes that follow belong to it."""

    side: int | None
    text: str
    type: Literal["heading"] = "heading"


@dataclass(frozen=True, slots=True)
class Note(_Event):
    text: str
    tone: Tone = "plain"
    model: int | None = None
    shout: str = ""
    """A word or two to show over the model."""
    type: Literal["note"] = "note"


@dataclass(frozen=True, slots=True)
class Rolled(_Event):
    label: str
    dice: tuple[int, ...]
    lit: tuple[bool, ...]
    """Which dice succeeded or count."""
    reasons: tuple[str, ...] = ()
    side: int | None = None
    """Who rolled. Older saves do not say."""
    each: int = 1
    """How many of the dice make one throw."""
    ways: int | None = None
    """For a roll that passes or fails, in how many of the `6 ** each` ways to fall a throw passes."""
    type: Literal["roll"] = "roll"


@dataclass(frozen=True, slots=True)
class Moved(_Event):
    """A path of one point sets the model on the table."""

    model: int
    path: tuple[Point, ...]
    type: Literal["move"] = "move"


@dataclass(frozen=True, slots=True)
class Struck(_Event):
    attacker: int
    target: int
    style: Literal["shot", "flame", "thrown", "melee", "psychic"]
    type: Literal["attack"] = "attack"


@dataclass(frozen=True, slots=True)
class Removed(_Event):
    model: int
    type: Literal["removed"] = "removed"


@dataclass(frozen=True, slots=True)
class Landed(_Event):
    """A template comes down."""

    outline: tuple[tuple[float, float], ...]
    type: Literal["landed"] = "landed"


@dataclass(frozen=True, slots=True)
class Turned(_Event):
    model: int
    facing: float
    type: Literal["turned"] = "turned"


@dataclass(frozen=True, slots=True)
class Reasoned(_Event):
    """Why a side answered as it did. It belongs to the heading before it, unless it stands alone."""

    side: int
    text: str
    model: int | None = None
    alone: bool = False
    """Nothing that the log tells of has come of it so far, as when a model stays put."""
    routine: bool = False
    type: Literal["why"] = "why"


Event = PhaseBegan | Heading | Note | Rolled | Moved | Struck | Removed | Landed | Turned | Reasoned
