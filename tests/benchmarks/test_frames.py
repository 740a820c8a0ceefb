import time

import numpy as np
import pytest

from tests.mouse import Mouse
from wargame.editions import editions
from wargame.files.settings import Speed


class TimedMouse(Mouse):
    """Glides to each click at 60 frames a second, and times each frame's update and drawing."""

    def __init__(self):
        self.times, self.computing = [], []
        super().__init__((1920, 1080), Speed.FAST, think_in_process=False)

    def frame(self, *events):
        started, computed = time.perf_counter(), time.thread_time()
        super().frame(*events, seconds=1 / 60)
        self.times.append(time.perf_counter() - started)
        self.computing.append(time.thread_time() - computed)
        time.sleep(max(0, 1 / 60 - self.times[-1]))

    def move(self, pixel):
        for step in np.linspace(self.at, pixel, 13)[1:].tolist():
            super().move(tuple(step))


@pytest.mark.parametrize("game", [each.id for each in editions()])
def test_frame_time(monkeypatch, game):
    monkeypatch.setattr("wargame.ui.menu.fresh_seed", lambda: 7)
    mouse = TimedMouse()
    mouse.click(f"edition:{game}", "quick battle").wait()
    mouse.times, mouse.computing = [], []
    assert {"move", "attack"} <= mouse.play_to_the_result()
    mouse.app.close()
    median, high, worst = np.percentile(mouse.times, [50, 99, 100]) * 1000
    print(f"\n{game}, {len(mouse.times)} frames: median {median:.1f} ms, 99% {high:.1f} ms, worst {worst:.0f} ms")
    print(f"On the processor alone: 99th percentile {np.percentile(mouse.computing, 99) * 1000:.1f} ms")
