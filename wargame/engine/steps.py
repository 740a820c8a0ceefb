"""Steps: the short stretches of rules between which a battle is plain data."""

from collections.abc import Callable, Generator, Iterator
from typing import Any, Generic, TypeVar

from wargame.engine.decisions import Decision
from wargame.engine.state import Step

Q = TypeVar("Q")
StepRule = Callable[..., Generator[Q, Any, None] | None]


class Steps(Generic[Q]):
    """Steps that ask `Q`s. Files name a step by its function's name, so renaming one needs a migration."""

    def __init__(self) -> None:
        self._rules: dict[str, StepRule[Q]] = {}

    def add(self, rule: StepRule[Q]) -> Callable[..., Step]:
        """Turns `rule(play, *numbers)` into a function that makes the step from those numbers."""
        name = rule.__name__
        assert name not in self._rules, name
        self._rules[name] = rule
        return lambda *args: Step(name, args)

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def run(self, play: Any, step: Step) -> Generator[Q, Any, None]:
        yield from self._rules[step.name](play, *step.args) or ()


class StepBook(Steps[Decision]):
    """An edition's steps of battle."""
