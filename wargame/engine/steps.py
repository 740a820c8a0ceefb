"""Steps: the short stretches of rules between which a battle is plain data."""

from collections.abc import Callable
from typing import Any

from wargame.engine.hooks import Flow
from wargame.engine.state import Step

StepRule = Callable[..., Flow[None] | None]


class StepBook:
    """An edition's steps. Saves name a step by its function's name, so renaming one needs a migration."""

    def __init__(self) -> None:
        self._rules: dict[str, StepRule] = {}

    def add(self, rule: StepRule) -> Callable[..., Step]:
        """Turns `rule(play, *numbers)` into a function that makes the step from those numbers."""
        name = rule.__name__
        assert name not in self._rules, name
        self._rules[name] = rule
        return lambda *args: Step(name, args)

    def __contains__(self, name: str) -> bool:
        return name in self._rules

    def run(self, play: Any, step: Step) -> Flow[None]:
        yield from self._rules[step.name](play, *step.args) or ()
