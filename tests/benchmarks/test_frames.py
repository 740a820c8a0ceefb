import math
import time
from random import Random

import numpy as np
import pytest

from tests.mouse import Mouse
from wargame import ai
from wargame.files.settings import Speed
from wargame.table.geometry import polar


class TimedMouse(Mouse):
    """Glides to each click at 60 frames a second, and times each frame's update and drawing."""

    def __init__(self):
        self.frames = []
        """For each, its seconds by the clock and on the processor, and whether the battle moved on in it."""
        super().__init__((1920, 1080), Speed.FAST, think_in_process=False)

    def _pending(self):
        return self.battle.pending if hasattr(self.screen, "session") else None

    def frame(self, *events):
        pending, started, computed = self._pending(), time.perf_counter(), time.thread_time()
        super().frame(*events, seconds=1 / 60)
        seconds = time.perf_counter() - started
        self.frames.append((seconds, time.thread_time() - computed, pending is not self._pending()))
        time.sleep(max(0, 1 / 60 - seconds))

    def move(self, pixel):
        for step in np.linspace(self.at, pixel, 13)[1:].tolist():
            super().move(tuple(step))


def report(title, frames):
    print(f"\n{title}: {len(frames)} frames")
    for column, name in enumerate(("By the clock", "On the processor alone")):
        median, high, worst = np.percentile([frame[column] for frame in frames], [50, 99, 100]) * 1000
        print(f"{name}: median {median:.1f} ms, 99% {high:.1f} ms, worst {worst:.0f} ms")


@pytest.fixture
def mouse(monkeypatch):
    for module in ("menu", "setup"):
        monkeypatch.setattr(f"wargame.ui.{module}.fresh_seed", lambda: 7)
    opened = TimedMouse()
    yield opened
    opened.app.close()


@pytest.fixture
def horde(mouse):
    """Two armies of Orks, deployed."""
    mouse.click("edition:40k-third", "new battle", "team:0", "pick:orks-1500", "team:1", "pick:orks-1500", "start")
    mouse.screen.session.quick = True
    assert len(mouse.wait().battle.state.models) >= 200
    return mouse


@pytest.mark.parametrize("game", ["kill-team", "shadow-war"])
def test_frame_time(mouse, game):
    mouse.click(f"edition:{game}", "quick battle").wait().frames.clear()
    assert {"move", "attack"} <= mouse.play_to_the_result()
    report(game, mouse.frames)


def test_frame_time_with_two_hundred_models(horde):
    horde.frames.clear()
    assert {"squad", "attack"} <= horde.play_to_the_result()
    report(f"40k-third, {len(horde.battle.state.models)} models", horde.frames)
    report("Without those in which the rules play an answer", [frame for frame in horde.frames if not frame[2]])


def test_frame_time_while_thirty_models_are_dragged(horde):
    while horde.wait().decision.kind != "mover":
        horde.give(ai.RECRUITS["40k-third"](horde.battle.view(0), Random(0)))
    mob = max(horde.screen.facts.army(0), key=lambda squad: len(squad.models))
    assert len(mob.models) >= 30
    start = horde.battle.state.models[mob.models[0]].body.point
    horde.point_at(start)
    horde.press()
    moving, resting = [], []
    for step in range(48):
        horde.frames = moving
        horde.move(horde.screen.camera.pixel(polar(start, step * math.tau / 16, 2 + step / 8)))
        horde.frames = resting
        horde.frame()
    assert horde.screen.hand.tool.ghosts
    report(f"Dragging {len(mob.models)} models all round, among their own army", moving)
    report("As the pointer comes to rest", resting)
