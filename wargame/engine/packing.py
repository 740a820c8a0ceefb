"""The history of a large battle, kept so that a step takes room for what it changed and not for every model."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from wargame.engine.decisions import Answer
from wargame.engine.events import Event
from wargame.engine.record import PlayedStep
from wargame.engine.state import Model, State

LARGE = 128
"""A battle with fewer models than this would gain too little."""
_RUN = 16


class Packed(NamedTuple):
    """A checkpoint with its models in runs, which it shares with the checkpoint before wherever they are the same."""

    rest: State
    runs: tuple[list[Model], ...]

    @classmethod
    def of(cls, state: State, earlier: "Packed | None" = None) -> "Packed":
        runs = [state.models[first : first + _RUN] for first in range(0, len(state.models), _RUN)]
        if earlier and len(earlier.runs) == len(runs):
            runs = [old if old == new else new for old, new in zip(earlier.runs, runs, strict=True)]
        return cls(replace(state, models=[]), tuple(runs))

    def unpacked(self) -> State:
        return replace(self.rest, models=list(chain.from_iterable(self.runs)))


class PackedStep(PlayedStep):
    def __init__(
        self, before: Packed, after: Packed, answers: list[Answer], dice: list[int], events: list[Event]
    ) -> None:
        self._before, self._after, self.answers, self.dice, self.events = before, after, answers, dice, events

    @property
    def before(self) -> State:  # type: ignore[override]
        return self._before.unpacked()

    @property
    def after(self) -> State:  # type: ignore[override]
        return self._after.unpacked()
