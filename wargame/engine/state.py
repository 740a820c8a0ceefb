"""Everything about a battle that changes, as plain data. Editions keep their own facts in the counters and notes."""

from dataclasses import dataclass, field
from enum import StrEnum
from operator import is_
from typing import NamedTuple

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

    def drop(self, *tokens: str) -> None:
        """Whichever of them it carries."""
        for token in tokens:
            self.tokens.pop(token, None)

    def copy(self) -> "Model":
        return Model(
            self.id, self.side, self.card, self.body, self.wounds, self.facing, self.status, self.tokens.copy()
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


def _sharing(models: list[Model], frozen: list[Model]) -> list[Model]:
    """The test is spelt out because every step makes it of every model, and `==` takes far longer."""
    shared = [
        old
        if old.body is new.body
        and old.tokens == new.tokens
        and old.wounds == new.wounds
        and old.status is new.status
        and old.facing == new.facing
        and old.side == new.side
        and old.card == new.card
        and old.id == new.id
        else new.copy()
        for old, new in zip(frozen, models, strict=True)
    ]
    return frozen if all(map(is_, shared, frozen)) else shared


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
        if share_with and len(share_with.models) == len(self.models):
            models = _sharing(self.models, share_with.models)
        else:
            models = [model.copy() for model in self.models]
        return State(
            models,
            share_with.sides if share_with and share_with.sides == self.sides else [side.copy() for side in self.sides],
            self.agenda,
            self.order,
            self.round,
            self.phase,
            self.markers,
            self.lasting,
            share_with.notes if share_with and share_with.notes == self.notes else self.notes.copy(),
            self.dice_rolled,
            self.result,
        )
