"""The desktop package in a real window, under Xvfb."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pytest

from shipping.trials.player import PATIENCE, Player, finish
from wargame.ui.theme import GOLD


class Display(NamedTuple):
    name: str
    pixels: Path

    def shows_gold(self) -> bool:
        """A run of it, such as the rule under the menu's title."""
        return bytes((*GOLD[2::-1], 0)) * 40 in self.pixels.read_bytes().replace(b"\xff", b"\0")


@pytest.fixture
def display(tmp_path: Path) -> Iterator[Display]:
    for number in range(70, 77):
        command = ["Xvfb", f":{number}", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-fbdir", str(tmp_path)]
        # It prints its number when it is ready, and ends at once if that is taken.
        with subprocess.Popen([*command, "-displayfd", "1"], stdout=subprocess.PIPE) as server:
            if server.stdout and server.stdout.readline():
                yield Display(f":{number}", tmp_path / "Xvfb_screen0")
                server.terminate()
                return
    pytest.fail("Xvfb would not start on any display from :70 to :76")


def watch_then_close(window: subprocess.Popen[str], awaited: Callable[[], bool]) -> float:
    """Returns how many seconds it took. A worker that fails is complained of, so that is seen too."""
    start = time.monotonic()
    while not (seen := awaited()) and window.poll() is None and time.monotonic() < start + PATIENCE:
        time.sleep(0.03)
    seconds = time.monotonic() - start
    # SDL takes this signal as a click on the close button.
    window.terminate()
    finish(window)
    assert seen
    return seconds


def has_moved(player: Player) -> bool:
    """A path of one point only sets a model on the table."""
    saves = [json.loads(path.read_text("utf-8")) for path in player.files.glob("saves/autosave-*.json")]
    events = [event for save in saves for step in save["history"] for event in step.get("events", ())]
    return any(event["type"] == "move" and len(event["path"]) > 1 for event in events)


def test_the_menu_appears(player: Player, display: Display) -> None:
    assert not display.shows_gold()
    with player.running(player.program, DISPLAY=display.name) as window:
        print(f"\nLaunch to the menu: {watch_then_close(window, display.shows_gold):.2f} s")


def test_the_computer_moves_a_model(player: Player, display: Display) -> None:
    flags = "play --players veteran veteran --seed 1"
    with player.running(player.program, *flags.split(), DISPLAY=display.name) as window:
        watch_then_close(window, lambda: has_moved(player))
