"""A battle as its record tells it: the state and the log after every step. No rule is run."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pydantic import ValidationError

from wargame.engine import events
from wargame.engine.battle import Battle
from wargame.engine.controller import Position
from wargame.engine.events import Event
from wargame.engine.record import Json, LoadedStep, decode_state, patched
from wargame.engine.replay import start_of
from wargame.engine.rules import Rules
from wargame.engine.soundness import check_event, check_model, check_state
from wargame.engine.state import State
from wargame.engine.views import Still, View
from wargame.errors import MISFITS, DataError
from wargame.schema import explain
from wargame.table.bases import Bases


class Frame(NamedTuple):
    """The battle after so many steps. Frames share their unchanged models, so none may be changed."""

    state: State
    logged: int
    """The length of the log."""


class Chapter(NamedTuple):
    """A phase, or in round 0 the set-up."""

    frame: int
    round: int
    phase: str
    side: int | None


@contextmanager
def reading(frame: int) -> Iterator[None]:
    """Turns what a damaged frame leads to into a message."""
    try:
        yield
    except MISFITS as error:
        cause = explain(error) if isinstance(error, ValidationError) else str(error) or "it does not fit the set-up"
        where = f"step {frame}" if frame else "the start"
        raise DataError(f"The record of the battle is damaged at {where}: {cause}") from None


class Timeline:
    """Frame 0 is the start, and frame n follows step n. A step that is under way makes one more."""

    def __init__(self, battle: Battle) -> None:
        """The battle must not move on while this is in use."""
        self.battle, self.rules, self.log = battle, battle.rules, battle.controller.play.log
        self.frames: list[Frame] = []
        self._bases = Bases()
        self._fold()
        if battle.pending:
            self.frames.append(Frame(battle.state.copy(), len(self.log)))
        self.last = len(self.frames) - 1
        self.stops = [0]
        """The frames that are worth a look: both ends, and those in which everybody sees something happen."""
        self.chapters = [Chapter(0, 0, "Set-up", None)]
        for frame in range(1, len(self.frames)):
            seen = [event for event in self.events_of(frame) if event.only_for is None]
            with reading(frame):
                for event in self.events_of(frame):
                    check_event(event, len(self.frames[frame].state.models), len(self.rules.side_names))
            if frame == self.last or any(not isinstance(event, events.Reasoned) for event in seen):
                self.stops.append(frame)
            self.chapters += [
                Chapter(frame, e.round, e.phase, e.side) for e in seen if isinstance(e, events.PhaseBegan)
            ]

    def _fold(self) -> None:
        controller, logged = self.battle.controller, 0
        with reading(0):
            data = json.loads(start_of(self.battle))
            state = self._decoded(data, {"models": []}, None)
        self.frames.append(Frame(state, 0))
        for number, step in enumerate(controller.history, 1):
            if isinstance(step, LoadedStep):
                with reading(number):
                    record, before = json.loads(step.text), data
                    data = patched(before, record.get("patch", {}))
                    state, logged = self._decoded(data, before, state), logged + len(record.get("events", ()))
            else:
                state, logged = step.after, logged + len(step.events)
            self.frames.append(Frame(state, logged))
        if state != controller.position.checkpoint:
            raise DataError("The record of the battle is damaged: its steps do not lead to the saved position.")

    def _decoded(self, data: Json, before: Json, earlier: State | None) -> State:
        """Decodes only the models that the patch has touched, which are the ones that are new objects."""
        models, old = data["models"], before["models"]
        touched = [n for n, model in enumerate(models) if n >= len(old) or model is not old[n]]
        state = decode_state(data | {"models": [models[n] for n in touched]})
        fresh = dict(zip(touched, state.models, strict=True))
        for number, model in fresh.items():
            check_model(self.rules, number, model)
        if len(models) < len(old):
            raise ValueError("a side or a model is missing")
        kept = earlier.models if earlier else []
        state.models = [fresh.get(number) or kept[number] for number in range(len(models))]
        check_state(self.rules, state)
        return state

    def events_of(self, frame: int) -> list[Event]:
        """Those that lead up to it, the secret ones too."""
        return self.log[self.frames[frame - 1].logged : self.frames[frame].logged] if frame else []

    def view(self, frame: int, player: int | None) -> View:
        """As one side knew it, or as an onlooker did."""
        state, logged = self.frames[frame]
        return Still(self.rules, state, self.log, logged, player, self._bases)

    def chapter_at(self, frame: int) -> Chapter:
        return self.chapters[bisect_right(self.chapters, frame, key=lambda chapter: chapter.frame) - 1]

    def when(self, frame: int) -> str:
        _, number, phase, side = self.chapter_at(frame)
        return self.rules.when(number, phase, side) if number else phase

    def branch(self, frame: int, rules: Rules, seed: int) -> Battle:
        """A battle that has this one's past, up to the frame. `rules` may differ in who plays.

        This battle's own seed stands for the dice that were to come then, which practice may since have changed.
        """
        waypoints = self.battle.waypoints
        if seed == self.battle.seed:
            seed = next((each.seed for each in waypoints if each.step >= frame), seed)
        controller, (state, logged) = self.battle.controller, self.frames[frame]
        position = Position(state.copy())
        if frame > len(controller.history):
            position, logged = controller.position, controller.log_at_checkpoint
        with reading(frame):
            battle = Battle(rules, seed, position, controller.history[:frame], self.log[:logged], self.battle.own_dice)
        battle.waypoints = [each for each in waypoints if each.step < frame]
        return battle
