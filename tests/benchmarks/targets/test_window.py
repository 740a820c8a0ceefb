"""The real program on an X server of its own, whose screen is a file that can be watched."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pytest

from tests.benchmarks.targets.processes import family, processor_seconds
from wargame.engine.battle import Battle
from wargame.files.saves import save
from wargame.files.setups import Choices
from wargame.ui import theme

pytestmark = pytest.mark.skipif(not shutil.which("Xvfb"), reason="Xvfb is not installed")
WIDTH, HEIGHT = 1920, 1080


class Desktop:
    def __init__(self, display, folder):
        self._display, self._folder = display, folder
        pixels = np.memmap(folder / "Xvfb_screen0", np.uint8, "r")[-4 * WIDTH * HEIGHT :]
        self._samples = pixels.reshape(HEIGHT, WIDTH, 4)[::4, ::16, 2::-1]

    def shows(self, colour):
        return (self._samples == colour).all(axis=2).sum() > 20

    @contextmanager
    def running(self, colour, *arguments):
        """Yields once the colour is on the screen. Bytecode is kept between runs, as it is in an installed copy."""
        env = os.environ | {"DISPLAY": self._display, "SDL_VIDEODRIVER": "x11", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(self._folder / "bytecode")}
        while self.shows(colour):
            time.sleep(0.05)
        started = time.perf_counter()
        with subprocess.Popen([sys.executable, "-m", "wargame", *arguments], env=env) as process:
            try:
                while not self.shows(colour):
                    assert process.poll() is None and time.perf_counter() < started + 60, "nothing was shown"
                    time.sleep(0.01)
                yield process.pid, time.perf_counter() - started
                assert process.poll() is None
            finally:
                process.terminate()


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desktop")
    for number in range(60, 70):
        screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder]
        command = ["Xvfb", f":{number}", *screen, "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            if server.stdout.readline():
                yield Desktop(f":{number}", folder)
                server.terminate()
                return
    pytest.fail("no display is free")


def share_of_a_core(pid):
    time.sleep(3)
    used, started = processor_seconds(pid), time.perf_counter()
    time.sleep(4)
    return 100 * (processor_seconds(pid) - used) / (time.perf_counter() - started)


def test_launch_to_menu(desktop, figure):
    launches = []
    for _ in range(4):
        with desktop.running(theme.GOLD) as (pid, seconds):
            launches.append((seconds, processor_seconds(pid)))
    by_the_clock, on_the_processor = map(statistics.median, zip(*launches[1:], strict=True))
    figure("Launch to menu", by_the_clock, "s", under=1.5)
    figure("  on the processor", on_the_processor, "s")
    figure("  the first time, with no bytecode even for Python's own library", launches[0][0], "s")


def test_an_idle_menu(desktop, figure):
    with desktop.running(theme.GOLD) as (pid, _):
        figure("An idle window: the menu", share_of_a_core(pid), "% of a core", under=3)


def test_an_idle_battle(desktop, figure, tmp_path):
    battle = Battle(Choices("40k-third", teams=["orks-1500"] * 2).rules(seed=7), 7)
    while (battle.pending.player, battle.pending.kind) != (0, "mover"):
        battle.answer(battle.pending.default)
    save(battle, tmp_path / "waiting.json")
    with desktop.running(theme.BAR, "play", tmp_path / "waiting.json") as (pid, _):
        assert len(family(pid)) > 1, "the computer's process is not counted"
        figure("An idle window: a battle that waits for the player", share_of_a_core(pid), "% of a core", under=3)
