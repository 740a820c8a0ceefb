"""Everything about a battle that changes, as plain data. Editions keep their own facts in the counters and notes."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeVar

from wargame.table.geometry import Body, Point

Notes = dict[str, tuple[int, ...]]


class Status(StrEnum):
    WAITING = "waiting"
    ON_TABLE = "on table"
    OUT = "out"
    LEFT = "left"
    """Gone from the table, but no casualty."""


ON_TABLE = Status.ON_TABLE
"""For the busiest loops, where looking it up on the enum would be most of the work."""


@dataclass(slots=True)
class Model:
    id: int
    side: int
    card: int
    """Which of the battle's datacards describes it."""
    body: Body
    wounds: int
    facing: float = 0.0
    status: Status = Status.WAITING
    tokens: dict[str, int] = field(default_factory=dict)

    @property
    def on_table(self) -> bool:
        return self.status is ON_TABLE

    def copy(self) -> "Model":
        return Model(
            self.id, self.side, self.card, self.body, self.wounds, self.facing, self.status, self.tokens.copy()
        )

    def __eq__(self, other: object) -> bool:
        """Spelt out, because every step compares every model, and a dataclass would build two tuples for each."""
        return (
            isinstance(other, Model)
            and self.id == other.id
            and (self.body is other.body or self.body == other.body)
            and self.tokens == other.tokens
            and self.wounds == other.wounds
            and self.status == other.status
            and self.facing == other.facing
            and self.side == other.side
            and self.card == other.card
        )


@dataclass(slots=True)
class Side:
    counters: dict[str, int] = field(default_factory=dict)
    secrets: Notes = field(default_factory=dict)
    """Left out of every other player's view."""

    def copy(self) -> "Side":
        return Side(self.counters.copy(), self.secrets.copy())

    def add(self, counter: str, amount: int) -> None:
        self.counters[counter] = self.counters.get(counter, 0) + amount


Part = TypeVar("Part", Model, Side)


def _copies(parts: list[Part], frozen: list[Part] | None) -> list[Part]:
    if frozen is None or len(frozen) != len(parts):
        return [part.copy() for part in parts]
    return [old if old == new else new.copy() for old, new in zip(frozen, parts, strict=True)]


class Step(NamedTuple):
    name: str
    args: tuple[int, ...] = ()


class Marker(NamedTuple):
    id: int
    point: Point


class Lasting(NamedTuple):
    """A rule that is in force for a while, on one model or, without one, on a whole side."""

    rule: str
    side: int
    model: int | None
    until: str
    amount: int = 1
    """For a rule whose strength is rolled or counted."""


class Result(NamedTuple):
    winner: int | None
    reason: str


@dataclass(slots=True)
class State:
    models: list[Model]
    sides: list[Side]
    agenda: tuple[Step, ...]
    """The steps still to come, next first."""
    order: tuple[int, ...] = ()
    round: int = 0
    """0 while the battle is being set up."""
    phase: str = ""
    markers: tuple[Marker, ...] = ()
    lasting: tuple[Lasting, ...] = ()
    notes: Notes = field(default_factory=dict)
    dice_rolled: int = 0
    result: Result | None = None

    def copy(self, share_with: "State | None" = None) -> "State":
        """A copy. One that will never change may share what is unchanged with another such copy."""
        return State(
            _copies(self.models, share_with.models if share_with else None),
            _copies(self.sides, share_with.sides if share_with else None),
            self.agenda,
            self.order,
            self.round,
            self.phase,
            self.markers,
            self.lasting,
            self.notes.copy(),
            self.dice_rolled,
            self.result,
        )
