import time

import numpy as np
import pygame
import pytest

from tests.mouse import Mouse
from wargame.files.settings import Speed
from wargame.ui.battle.tools.squad import SquadTool


class TimedMouse(Mouse):
    """Glides to each click at 60 frames a second, and times each frame's update and drawing."""

    def __init__(self):
        self.start_timing()
        super().__init__((1920, 1080), Speed.FAST, think_in_process=False)

    def frame(self, *events):
        started, computed = time.perf_counter(), time.thread_time()
        super().frame(*events, seconds=1 / 60)
        self.times.append(time.perf_counter() - started)
        self.computing.append(time.thread_time() - computed)
        tool = self.screen.hand.tool if hasattr(self.screen, "hand") else None
        moving = any(event.type == pygame.MOUSEMOTION for event in events)
        previews = moving and isinstance(tool, SquadTool) and tool.ghosts and not tool.unconfirmed
        self.dragged.append(len(tool.ghosts.bodies) if previews else 0)
        time.sleep(max(0, 1 / 60 - self.times[-1]))

    def start_timing(self):
        self.times, self.computing, self.dragged = [], [], []

    def move(self, pixel):
        for step in np.linspace(self.at, pixel, 13)[1:].tolist():
            super().move(tuple(step))


def report(title, mouse, wanted):
    chosen = np.array([wanted(size) for size in mouse.dragged])
    print(f"\n{title}, {chosen.sum()} frames")
    for name, times in (("By the clock", mouse.times), ("On the processor alone", mouse.computing)):
        median, high, worst = np.percentile(np.array(times)[chosen], [50, 99, 100]) * 1000
        print(f"{name}: median {median:.1f} ms, 99% {high:.1f} ms, worst {worst:.0f} ms")


@pytest.fixture
def mouse(monkeypatch):
    for module in ("menu", "setup"):
        monkeypatch.setattr(f"wargame.ui.{module}.fresh_seed", lambda: 7)
    opened = TimedMouse()
    yield opened
    opened.app.close()


@pytest.mark.parametrize("game", ["kill-team", "shadow-war"])
def test_frame_time(mouse, game):
    mouse.click(f"edition:{game}", "quick battle").wait().start_timing()
    assert {"move", "attack"} <= mouse.play_to_the_result()
    report(game, mouse, lambda _: True)


def test_frame_time_with_two_hundred_models(mouse):
    mouse.click("edition:40k-third", "new battle", "team:0", "pick:orks-1500", "team:1", "pick:orks-1500")
    models = len(mouse.click("start").wait().battle.state.models)
    assert models >= 200
    mouse.start_timing()
    assert {"squad", "attack"} <= mouse.play_to_the_result()
    report(f"40k-third, {models} models", mouse, lambda _: True)
    report("Without those that preview a squad's move", mouse, lambda size: not size)
    report("Previewing a squad of 30", mouse, lambda size: size >= 30)
