"""Plays events out over time. The battle is always ahead; this is what the player has been shown."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from wargame.engine import events
from wargame.engine.events import Event
from wargame.engine.state import State, Status
from wargame.engine.views import View
from wargame.files.settings import Speed
from wargame.table.geometry import XY, Point, bearing, between, flat
from wargame.ui.battle.beats import Beat, CatchUp, beats_of
from wargame.ui.battle.facts import Facts
from wargame.ui.battle.journal import Journal
from wargame.ui.sounds import Sound

PACE = {Speed.SLOW: 0.55, Speed.NORMAL: 1.0, Speed.FAST: 2.5, Speed.INSTANT: math.inf}
SHOUT = 1.5
"""Seconds for which a word floats over a model."""
LINGER = 2.0
"""Seconds for which a template stays where it came down."""
TRAY = 2.0
"""Seconds for which the dice of a squad stay over the table."""
_STIRRING = (events.Moved, events.Turned, events.Removed, events.Struck)
_STRIKES = {"flame": Sound.FLAME, "psychic": Sound.FLAME, "melee": Sound.MELEE}
"""Any other sounds like a shot."""


@dataclass
class Shout:
    note: events.Note
    age: float = 0.0


@dataclass
class Landing:
    template: events.Landed
    age: float = 0.0


def _along(path: tuple[Point, ...], share: float) -> tuple[Point, float | None]:
    """The point this far along a path, and the way that it runs there."""
    left = share * sum(math.dist(a, b) for a, b in pairwise(path))
    for a, b in pairwise(path):
        length = math.dist(a, b)
        if 0 < left <= length:
            return between(a, b, left / length), bearing(a, b) if flat(a, b) > 0.01 else None
        left -= length
    return path[-1 if share > 0.5 else 0], None


def _is_a_jet(outline: Sequence[XY]) -> bool:
    """A blast's template is round, and a flame's is a long teardrop."""
    middle = [sum(axis) / len(outline) for axis in zip(*outline, strict=True)]
    reaches = [math.dist(corner, middle) for corner in outline]
    return max(reaches, default=0) > 2.5 * min(reaches, default=0)


class Playback:
    def __init__(self, view: View) -> None:
        self.shouts: list[Shout] = []
        self.sounds: set[Sound] = set()
        """Those of what has been shown since the window last took them."""
        self.revision = 0
        """Counts the changes to `view` that the edition may have something to say about."""
        self.changes = 0
        """Counts the times that models have been moved, turned, aimed or brought up to date."""
        self._facts = Facts(view)
        self._asked_at = 0
        self._coming: Facts | None = None
        """Those of the latest view, which are gathered while the way there is being shown."""
        self._gathering: Iterator[object] = iter(())
        self.of_squads = bool(self._facts.squads)
        self.restart(view)

    def restart(self, view: View) -> None:
        """Jumps to this view: after a load or an undo."""
        self.view = self._latest = view
        self._gathering = iter(())
        self.journal = Journal(view.events(), view.rules, self._name_of)
        self.landings: list[Landing] = []
        self.aims: dict[int, float] = {}
        """The way that an attacker's figure points. Its facing, and so its arc, stay as they are."""
        self.showing: list[Event] = []
        """The events of the beat that is being shown."""
        self.share = 0.0
        """How far through it is."""
        self.tray: events.Rolled | None = None
        """The latest roll."""
        self._queue: deque[Beat] = deque()
        self._begun: Beat | None = None
        self._elapsed = self._tray_age = 0.0
        self._turning_from: dict[int, float] = {}
        self._turn = view.state.round, self.journal.turn
        self._decided = view.state.result is not None

    def _name_of(self, model: int) -> str:
        return self._facts.name(self._latest.state.models[model])

    @property
    def facts(self) -> Facts:
        if self._facts.view is not self.view or self._asked_at != self.revision:
            known = (each for each in (self._facts, self._coming) if each and each.holds_for(self.view))
            self._facts = next(known, None) or Facts(self.view)
            self._facts.view, self._asked_at = self.view, self.revision
            self.changes += 1
        return self._facts

    def follow(self, view: View, stages: Sequence[tuple[int, State]] = ()) -> None:
        """`stages` are the states passed through on the way, each with the length of the log at the time."""
        self.expect(view, stages)
        self.advance(0, Speed.NORMAL)

    def expect(self, view: View, stages: Sequence[tuple[int, State]] = ()) -> None:
        """Like `follow`, but nothing of it is shown before the next `advance`."""
        left = view.events(self._latest.log_length)
        for length, state in (*stages, (view.log_length, view.state)):
            count = len(left) - len(view.events(length))
            self._queue.extend(beats_of(left[:count], state, self.of_squads))
            left = left[count:]
        self._latest, self._gathering = view, self._gather(view)

    def _gather(self, view: View) -> Iterator[object]:
        self._coming = Facts(view)
        yield None
        yield from self._coming.gather()

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def fading(self) -> bool:
        """Something that has been shown is still to be seen."""
        return bool(self.shouts or self.landings or self.tray)

    @property
    def scene(self) -> Point | None:
        """Where what is being shown takes place."""
        for event in self.showing:
            if isinstance(event, events.Moved):
                return event.path[-1]
            if isinstance(event, events.Struck) and (target := self.view.state.models[event.target]).on_table:
                return target.body.point
        return None

    def advance(self, seconds: float, speed: Speed) -> None:
        for shout in self.shouts:
            shout.age += seconds
        self.shouts = [shout for shout in self.shouts if shout.age < SHOUT]
        for landing in self.landings:
            landing.age += seconds
        self.landings = [landing for landing in self.landings if landing.age < LINGER]
        self._tray_age += seconds
        if self._tray_age > TRAY:
            self.tray = None
        self._elapsed = math.inf if speed is Speed.INSTANT else self._elapsed + seconds * PACE[speed]
        while self._queue:
            beat = self._queue[0]
            if beat is not self._begun:
                self._begin(beat)
            self.share = min(1.0, self._elapsed / beat.seconds) if beat.seconds else 1.0
            for event in self.showing:
                self._show(event, self.share)
            self.changes += any(isinstance(event, _STIRRING) for event in self.showing)
            if self._elapsed < beat.seconds:
                if seconds:
                    next(self._gathering, None)
                return
            self._elapsed -= self._queue.popleft().seconds
        self.view, self._elapsed, self.aims, self.showing = self._latest, 0.0, {}, []
        self._gathering = iter(())
        if self.view.state.result and not self._decided:
            self._decided = True
            self.sounds.add(Sound.VICTORY)

    def _muster(self) -> None:
        """Models that have joined the battle wait off the table until they are set up."""
        models = self.view.state.models
        for model in self._latest.state.models[len(models) :]:
            models.append(model.copy())
            models[-1].status = Status.WAITING
            self.revision += 1

    def _catch_up(self, to: CatchUp) -> None:
        """The sides are left alone, since a stage holds everybody's secrets."""
        state, after = self.view.state, to.state
        if to.model is None:
            state.models[: len(after.models)] = [model.copy() for model in after.models]
            state.markers, state.lasting, state.notes = after.markers, after.lasting, after.notes.copy()
        else:
            model, later = state.models[to.model], after.models[to.model]
            model.tokens, model.wounds = later.tokens.copy(), later.wounds
        self.revision += 1

    def _begin(self, beat: Beat) -> None:
        self._muster()
        self._begun, self.showing, self._turning_from = beat, [], {}
        for part in beat.parts:
            if isinstance(part, CatchUp):
                self._catch_up(part)
            else:
                self.showing.append(part)
                self.journal.add(part)
                self._announce(part)
                self._listen(part)

    def _listen(self, event: Event) -> None:
        if isinstance(event, events.Struck):
            self.sounds.add(_STRIKES.get(event.style, Sound.SHOT))
        elif isinstance(event, events.Landed):
            self.sounds.add(Sound.FLAME if _is_a_jet(event.outline) else Sound.BLAST)
        elif isinstance(event, events.Rolled):
            self.sounds.add(Sound.DICE)
        elif isinstance(event, events.Removed):
            self.sounds.add(Sound.CASUALTY)
        elif isinstance(event, events.PhaseBegan) and (event.round, event.side) != self._turn:
            self._turn = event.round, event.side
            self.sounds.add(Sound.TURN)

    def _announce(self, event: Event) -> None:
        models = self.view.state.models
        if isinstance(event, events.Note) and event.shout:
            mates = self._facts.mates(event.model or 0)
            self.shouts = [shout for shout in self.shouts if (shout.note.model or 0) not in mates] + [Shout(event)]
        elif isinstance(event, events.Landed):
            self.landings.append(Landing(event))
        elif isinstance(event, events.Rolled) and self.of_squads:
            self.tray, self._tray_age = event, 0.0
        elif isinstance(event, events.Struck):
            self.aims[event.attacker] = bearing(models[event.attacker].body.point, models[event.target].body.point)
        elif isinstance(event, events.Moved | events.Turned):
            self.aims.pop(event.model, None)
            if isinstance(event, events.Turned):
                hull = models[event.model].body.hull
                self._turning_from[event.model] = hull.angle if hull else models[event.model].facing

    def _show(self, event: Event, share: float) -> None:
        """Changes the old view, which is this object's own copy, until the new one takes its place."""
        state = self.view.state
        if isinstance(event, events.PhaseBegan):
            state.round, state.phase = event.round, event.phase
        elif isinstance(event, events.Moved):
            model = state.models[event.model]
            point, facing = _along(event.path, share)
            model.body, model.status = model.body.at(point), Status.ON_TABLE
            if not model.body.hull and model.id not in self._turning_from:
                model.facing = self._latest.state.models[model.id].facing if facing is None else facing
        elif isinstance(event, events.Turned):
            model, start = state.models[event.model], self._turning_from[event.model]
            model.facing = start + share * math.remainder(event.facing - start, math.tau)
            model.body = model.body.turned(model.facing)
        elif isinstance(event, events.Removed) and share == 1:
            state.models[event.model].status = Status.OUT
