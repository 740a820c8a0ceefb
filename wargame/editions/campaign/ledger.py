"""Everything that a campaign keeps, as plain data."""

from typing import Annotated, Generic, Literal, TypeVar

from pydantic import ConfigDict, Field

from wargame.editions.base import Json
from wargame.engine.events import Tone
from wargame.engine.state import Step
from wargame.schema import Id, Name, Schema

Count = Annotated[int, Field(ge=0, le=10**9)]
How = Literal["played", "resolved", "entered"]
"""In the window, unseen by the computer, or on a real table."""


class Page(Schema):
    """A part of the ledger, which the rules write on. Whatever is assigned has to be of the field's own type."""

    model_config = ConfigDict(frozen=False)
    is_record = True


F = TypeVar("F", bound=Page)
W = TypeVar("W", bound=Page)


class Charter(Schema):
    """What is agreed before the first battle."""

    name: Name
    edition: Id
    seed: int
    options: dict[Id, Id] = Field(default_factory=dict)
    battlefield: str = ""
    """Without one, each battle has a table of its own."""
    plan: Json | None = None
    """A plan's file, whole, where the edition has such files."""


class Entrant(Schema):
    """A player as they joined. The faction is whole, so the campaign outlives its file."""

    name: Name
    player: Id
    faction: Json
    team: Json


class Seat(Page, Generic[F]):
    force: F
    player: Id
    active: bool = True
    trend: dict[Count, dict[str, Annotated[int, Field(ge=-(10**10), le=10**10)]]] = Field(default_factory=dict)
    """What the chart shows, by the number of battles fought in the campaign."""


class Outcome(Schema):
    """How a battle ended. One from a real table has the same facts as one that was played here."""

    winner: Count | None = None
    """A side of the battle."""
    facts: dict[str, int] = Field(default_factory=dict)
    """By the keys of the fight's form."""
    how: How = "entered"


class Fought(Schema):
    mission: str
    seats: tuple[Count, ...]
    """That of each side."""
    winner: Count | None = None
    """A seat."""
    how: How = "entered"


class Ending(Schema):
    winner: Count | None = None
    reason: str


class Line(Schema):
    text: str
    dice: tuple[int, ...] = ()
    sides: int = 6
    tone: Tone = "plain"


class Entry(Page):
    """A heading in the journal, with what happened under it."""

    title: str
    seat: Count | None = None
    battles: Count = 0
    """How many had been fought."""
    lines: list[Line] = Field(default_factory=list)


class Ledger(Page, Generic[F, W]):
    world: W
    """What the edition keeps beside the forces: the map, or the battle that is being prepared."""
    seats: list[Seat[F]] = Field(default_factory=list)
    agenda: tuple[Step, ...] = ()
    """The steps before the next lull."""
    battles: list[Fought] = Field(default_factory=list)
    dice_rolled: Count = 0
    steps_taken: Count = 0
    ending: Ending | None = None
