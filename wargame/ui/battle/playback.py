"""Plays events out over time. The battle is always ahead; this is what the player has been shown."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from wargame.engine import events
from wargame.engine.events import Event
from wargame.engine.state import State, Status
from wargame.engine.views import View
from wargame.files.settings import Speed
from wargame.table.geometry import Point, bearing, between, flat
from wargame.ui.battle.journal import Journal

PACE = {Speed.SLOW: 0.55, Speed.NORMAL: 1.0, Speed.FAST: 2.5, Speed.INSTANT: math.inf}
GLIDE = 16.0
"""Inches a second."""
SHOUT = 1.5
"""Seconds for which a word floats over a model."""
LINGER = 2.0
"""Seconds for which a template stays where it came down."""


@dataclass
class Shout:
    note: events.Note
    age: float = 0.0


@dataclass
class Landing:
    template: events.Landed
    age: float = 0.0


@dataclass
class _CatchUp:
    """Brings the view up to this state: one model's condition, or else everything."""

    state: State
    model: int | None = None


def _with_catch_ups(shown: list[Event], after: State) -> list[Event | _CatchUp]:
    """One step's events. A model's pose and badges change with the last note on it, so that none comes early."""
    last = {event.model: place for place, event in enumerate(shown) if isinstance(event, events.Note)}
    queue: list[Event | _CatchUp] = []
    for place, event in enumerate(shown):
        if isinstance(event, events.Note) and event.model is not None and last[event.model] == place:
            queue.append(_CatchUp(after, event.model))
        queue.append(event)
    return [*queue, _CatchUp(after)]


_SECONDS: dict[type, float] = {
    events.Struck: 0.4,
    events.Rolled: 0.28,
    events.Removed: 0.3,
    events.Landed: 0.5,
    events.Turned: 0.15,
}


def _seconds(event: Event | _CatchUp) -> float:
    if isinstance(event, events.Moved):
        return 0.06 + sum(math.dist(a, b) for a, b in pairwise(event.path)) / GLIDE
    if isinstance(event, events.Note):
        return 0.35 if event.shout else 0.0
    return _SECONDS.get(type(event), 0.0)


def _along(path: tuple[Point, ...], share: float) -> tuple[Point, float | None]:
    """The point this far along a path, and the way that it runs there."""
    left = share * sum(math.dist(a, b) for a, b in pairwise(path))
    for a, b in pairwise(path):
        length = math.dist(a, b)
        if 0 < left <= length:
            return between(a, b, left / length), bearing(a, b) if flat(a, b) > 0.01 else None
        left -= length
    return path[-1 if share > 0.5 else 0], None


class Playback:
    def __init__(self, view: View) -> None:
        self.shouts: list[Shout] = []
        self.revision = 0
        """Counts the changes to `view` that the edition may have something to say about."""
        self.restart(view)

    def restart(self, view: View) -> None:
        """Jumps to this view: after a load or an undo."""
        self.view = self._latest = view
        self.journal = Journal(view.events(), view.rules.side_names)
        self.landings: list[Landing] = []
        self.aims: dict[int, float] = {}
        """The way that an attacker's figure points. Its facing, and so its arc, stay as they are."""
        self._queue: deque[Event | _CatchUp] = deque()
        self._begun: Event | None = None
        self._elapsed = 0.0
        self._turning_from = 0.0

    def follow(self, view: View, stages: Sequence[tuple[int, State]] = ()) -> None:
        """`stages` are the states passed through on the way, each with the length of the log at the time."""
        left = view.events(self._latest.log_length)
        for length, state in (*stages, (view.log_length, view.state)):
            count = len(left) - len(view.events(length))
            self._queue.extend(_with_catch_ups(left[:count], state))
            left = left[count:]
        self._latest = view
        self.advance(0, Speed.NORMAL)

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def fading(self) -> bool:
        """Something that has been shown is still to be seen."""
        return bool(self.shouts or self.landings)

    @property
    def current(self) -> tuple[Event, float] | None:
        """The event being shown, and how far through it is."""
        return (self._begun, self._elapsed / _seconds(self._begun)) if self._begun else None

    def advance(self, seconds: float, speed: Speed) -> None:
        for shout in self.shouts:
            shout.age += seconds
        self.shouts = [shout for shout in self.shouts if shout.age < SHOUT]
        for landing in self.landings:
            landing.age += seconds
        self.landings = [landing for landing in self.landings if landing.age < LINGER]
        self._elapsed = math.inf if speed is Speed.INSTANT else self._elapsed + seconds * PACE[speed]
        while self._queue:
            event = self._queue[0]
            self._muster()
            if isinstance(event, _CatchUp):
                self._catch_up(event)
            else:
                self._show(event, min(1.0, self._elapsed / _seconds(event)) if _seconds(event) else 1.0)
            if self._elapsed < _seconds(event):
                return
            self._elapsed -= _seconds(self._queue.popleft())
            self._begun = None
        self.view, self._elapsed, self.aims = self._latest, 0.0, {}

    def _muster(self) -> None:
        """Models that have joined the battle wait off the table until they are set up."""
        models = self.view.state.models
        for model in self._latest.state.models[len(models) :]:
            models.append(model.copy())
            models[-1].status = Status.WAITING
            self.revision += 1

    def _catch_up(self, to: _CatchUp) -> None:
        """The sides are left alone, since a stage holds everybody's secrets."""
        state, after = self.view.state, to.state
        if to.model is None:
            state.models[: len(after.models)] = [model.copy() for model in after.models]
            state.markers, state.lasting, state.notes = after.markers, after.lasting, after.notes.copy()
        else:
            model, later = state.models[to.model], after.models[to.model]
            model.tokens, model.wounds = later.tokens.copy(), later.wounds
        self.revision += 1

    def _show(self, event: Event, share: float) -> None:
        """Changes the old view, which is this object's own copy, until the new one takes its place."""
        state = self.view.state
        if event is not self._begun:
            self._begun = event
            self.journal.add(event)
            if isinstance(event, events.Note) and event.shout:
                self.shouts = [shout for shout in self.shouts if shout.note.model != event.model] + [Shout(event)]
            elif isinstance(event, events.Landed):
                self.landings.append(Landing(event))
            elif isinstance(event, events.Turned):
                self._turning_from = state.models[event.model].facing
        if isinstance(event, events.Moved | events.Turned):
            self.aims.pop(event.model, None)
        if isinstance(event, events.PhaseBegan):
            state.round, state.phase = event.round, event.phase
        elif isinstance(event, events.Moved):
            model = state.models[event.model]
            point, facing = _along(event.path, share)
            model.body, model.status = model.body.at(point), Status.ON_TABLE
            model.facing = self._latest.state.models[model.id].facing if facing is None else facing
        elif isinstance(event, events.Turned):
            turn = math.remainder(event.facing - self._turning_from, math.tau)
            state.models[event.model].facing = self._turning_from + share * turn
        elif isinstance(event, events.Struck):
            attacker, target = state.models[event.attacker], state.models[event.target]
            self.aims[attacker.id] = bearing(attacker.body.point, target.body.point)
        elif isinstance(event, events.Removed) and share == 1:
            state.models[event.model].status = Status.OUT
