"""What the editions' effects have in common: figures in a data file, and adding up those that apply."""

from typing import Annotated, Generic, NamedTuple, Protocol, TypeVar

from pydantic import BeforeValidator, Field

from wargame.engine.clauses import Clause
from wargame.engine.dice import Amount
from wargame.names import signed

Dice = Annotated[str, BeforeValidator(lambda value: str(Amount.parse(value)))]
Small = Annotated[int, Field(ge=-20, le=20)]


class Modifier(Protocol):
    """An effect that may add to a figure, or set it."""

    @property
    def add(self) -> int: ...

    @property
    def set(self) -> int | None: ...


E = TypeVar("E", bound=Modifier)


class Sourced(NamedTuple, Generic[E]):
    """An effect, with the name of the rule that gives it and the conditions on which it does."""

    name: str
    effect: E
    clauses: tuple[Clause, ...]


class Applying(list[Sourced[E]]):
    """Effects that apply. False if there is none."""

    @property
    def name(self) -> str:
        return self[0].name

    @property
    def added(self) -> int:
        return sum(each.effect.add for each in self)

    @property
    def settings(self) -> list[int]:
        return [each.effect.set for each in self if each.effect.set is not None]

    @property
    def reasons(self) -> list[str]:
        return [f"{name} {signed(effect.add)}" if effect.add else name for name, effect, _ in self]
