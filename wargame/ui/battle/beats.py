"""Sorts events into beats: what is shown at one time. In a game of squads, a squad's like events share a beat."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

from wargame.engine import events
from wargame.engine.events import Event
from wargame.engine.state import State

GLIDE = 16.0
"""Inches a second."""
LONGEST_MARCH = 1.0
"""Seconds."""
_SECONDS: dict[type, float] = {
    events.Struck: 0.4,
    events.Rolled: 0.28,
    events.Removed: 0.3,
    events.Landed: 0.5,
    events.Turned: 0.15,
}
_TOGETHER: dict[type, str] = {
    events.Moved: "march",
    events.Turned: "march",
    events.Struck: "volley",
    events.Removed: "losses",
    events.Note: "losses",
}


@dataclass
class CatchUp:
    """Brings the view up to this state: one model's condition, or else everything."""

    state: State
    model: int | None = None


@dataclass
class Beat:
    parts: list[Event | CatchUp] = field(default_factory=list)
    seconds: float = 0.0
    kind: str | None = None
    """What else may join it."""

    def takes(self, part: Event | CatchUp) -> bool:
        if self.kind is None:
            return False
        if isinstance(part, events.Note) and not _seconds(part):
            return True
        if isinstance(part, events.Moved):
            return self.kind == "march" and not any(
                isinstance(other, events.Moved) and other.model == part.model for other in self.parts
            )
        return _TOGETHER.get(type(part)) == self.kind


def _seconds(part: Event | CatchUp) -> float:
    if isinstance(part, events.Moved):
        return 0.06 + sum(math.dist(a, b) for a, b in pairwise(part.path)) / GLIDE
    if isinstance(part, events.Note):
        return 0.35 if part.shout else 0.0
    return _SECONDS.get(type(part), 0.0)


def _with_catch_ups(shown: list[Event], after: State) -> list[Event | CatchUp]:
    """A model's pose and badges change with the last note on it, so that none comes early."""
    last = {event.model: place for place, event in enumerate(shown) if isinstance(event, events.Note)}
    parts: list[Event | CatchUp] = []
    for place, event in enumerate(shown):
        if isinstance(event, events.Note) and event.model is not None and last[event.model] == place:
            parts.append(CatchUp(after, event.model))
        parts.append(event)
    return [*parts, CatchUp(after)]


def beats_of(shown: list[Event], after: State, squads: bool) -> list[Beat]:
    """One step's events, and the state at its end."""
    beats: list[Beat] = []
    parts: list[Event | CatchUp] = [*shown, CatchUp(after)] if squads else _with_catch_ups(shown, after)
    for part in parts:
        seconds = min(_seconds(part), LONGEST_MARCH if squads else math.inf)
        if not beats or not beats[-1].takes(part):
            beats.append(Beat(kind=_TOGETHER.get(type(part)) if squads and seconds else None))
        beats[-1].parts.append(part)
        beats[-1].seconds = max(beats[-1].seconds, seconds)
    return beats
