"""Where a replay stands, and how it moves on."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from wargame.engine.decisions import Decision
from wargame.engine.timeline import Timeline, reading
from wargame.files.settings import Settings, Speed
from wargame.ui.battle.playback import Playback
from wargame.ui.battle.session import Session

REST = {Speed.SLOW: 0.6, Speed.NORMAL: 0.3, Speed.FAST: 0.1, Speed.INSTANT: 0.05}
"""Seconds between one stop and the next."""


class Reel(Session):
    """A session in which the record takes the place of the players."""

    def __init__(self, timeline: Timeline, settings: Callable[[], Settings]) -> None:
        super().__init__(timeline.battle, settings)
        self.timeline, self.awaited = timeline, None
        self.viewer = self.humans[0] if len(self.humans) == 1 else None
        self.speed = Speed.FAST if settings().speed is Speed.INSTANT else settings().speed
        self.frame = 0
        """The one that is shown, or that the animation is on its way to."""
        self.playing = False
        self.frozen = False
        """It has been paused in mid-animation."""
        self._rested = 0.0
        self._cut_to(0)

    @property
    def decision(self) -> Decision | None:
        return None

    @property
    def over(self) -> bool:
        return False

    @property
    def stop(self) -> int:
        """The frame's place among the stops."""
        return bisect_right(self.timeline.stops, self.frame) - 1

    @property
    def at_end(self) -> bool:
        return self.frame == self.timeline.last and not self.playback.busy

    @property
    def moving(self) -> bool:
        return self.playing or (not self.frozen and (self.playback.busy or self.playback.fading))

    def update(self, seconds: float) -> None:
        if self.frozen:
            return
        with reading(self.frame):
            self.playback.advance(seconds, self.speed)
        self.playing = self.playing and not self.at_end
        self._rested = 0.0 if self.playback.busy else self._rested + seconds
        if self.playing and self._rested >= REST[self.speed]:
            self._go_on()

    def toggle(self) -> None:
        """Plays or pauses. At the end it starts again."""
        if self.at_end:
            self.seek(0)
        self.playing = not self.playing
        self.frozen = self.playback.busy and not self.playing

    def seek(self, frame: int) -> None:
        """Jumps there, and pauses."""
        self.playing = False
        if frame != self.frame or self.playback.busy:
            self._cut_to(frame)

    def seek_stop(self, stop: int) -> None:
        stops = self.timeline.stops
        self.seek(stops[max(0, min(stop, len(stops) - 1))])

    def back(self) -> None:
        self.seek_stop(bisect_left(self.timeline.stops, self.frame) - 1)

    def forward(self) -> None:
        """Plays one step out. From a pause in mid-step, that is the rest of it."""
        resumes, self.playing, self.frozen = self.frozen, False, False
        if not resumes:
            with reading(self.frame):
                self.playback.advance(0, Speed.INSTANT)
            self._go_on()

    def earlier_phase(self) -> None:
        self.seek(max((each.frame for each in self.timeline.chapters if each.frame < self.frame), default=0))

    def later_phase(self) -> None:
        later = (each.frame for each in self.timeline.chapters if each.frame > self.frame)
        self.seek(next(later, self.timeline.last))

    def watch_as(self, side: int | None) -> None:
        self.viewer = side
        self._cut_to(self.frame)

    def _cut_to(self, frame: int) -> None:
        with reading(frame):
            self.playback = Playback(self.timeline.view(frame, self.viewer))
        self.frame, self.frozen, self._rested = frame, False, 0.0

    def _go_on(self) -> None:
        timeline, left = self.timeline, self.frame
        if left < timeline.last:
            self.frame, self._rested = timeline.stops[self.stop + 1], 0.0
            stages = [(frame.logged, frame.state) for frame in timeline.frames[left + 1 : self.frame]]
            with reading(self.frame):
                self.playback.follow(timeline.view(self.frame, self.viewer), stages)
