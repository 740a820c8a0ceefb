"""Battles played by a scripted mouse at 1920x1080, with the veteran in its own process and autosave on."""

import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from tests.benchmarks.targets.processes import megabytes
from tests.mouse import Mouse
from wargame import ai
from wargame.engine.battle import Battle
from wargame.engine.players import HUMAN, RECRUIT, VETERAN
from wargame.files.autosave import Autosave
from wargame.files.saves import load
from wargame.files.settings import Speed
from wargame.files.setups import Choices
from wargame.table.geometry import polar

SIZE, SEED = (1920, 1080), 7
HORDES = ["orks-1500"] * 2
SMALL = [
    ("kill-team", ["squad-aquil", "squad-orlan"], "city-ruins"),
    ("shadow-war", ["squad-caldris", "the-hollow-brood"], "hive-sprawl"),
    ("40k-third", ["space-marines-500", "chaos-space-marines-500"], "agri-world"),
]


class Frame(NamedTuple):
    by_the_clock: float
    on_the_processor: float
    computers: bool
    """It is the computer's turn, or it has something to decide."""
    moved_on: bool
    thinking: bool


class TimedMouse(Mouse):
    """Glides to each click at 60 frames a second, and times each frame's update and drawing."""

    def __init__(self, edition, teams=()):
        self.frames = []
        super().__init__(SIZE, Speed.FAST, think_in_process=False)
        rules = Choices(edition, teams=teams, players=[HUMAN, VETERAN]).rules(seed=SEED)
        self.app.show_battle(Battle(rules, SEED), quick=True)
        self.wait().frames.clear()

    def frame(self, *events):
        if not hasattr(self.screen, "session"):
            return super().frame(*events)
        session, pending = self.screen.session, self.battle.pending
        computers = session.thinking or self.battle.rules.active_side(self.battle.controller.play) == 1
        started, computed = time.perf_counter(), time.thread_time()
        super().frame(*events, seconds=1 / 60)
        spent = time.perf_counter() - started, time.thread_time() - computed
        moved_on = pending is not self.battle.pending
        self.frames.append(Frame(*spent, computers or session.thinking, moved_on, session.thinking))
        # Only the computer goes by the clock, and hurrying past it would pad the count with easy frames.
        return time.sleep(max(0, 1 / 60 - spent[0]) if session.thinking else 0)

    def move(self, pixel):
        for step in np.linspace(self.at, pixel, 13)[1:].tolist():
            super().move(tuple(step))


def afresh(work, *arguments):
    """In a new process, whose memory and garbage collector are a window's and not pytest's."""
    code = f"import json, {__name__} as here; print(json.dumps(here.{work.__name__}(*{arguments!r})))"
    root = Path(__file__).parents[3]
    return json.loads(subprocess.run([sys.executable, "-c", code], cwd=root, stdout=subprocess.PIPE, check=True).stdout)


def play_a_battle(edition, teams=()):
    mouse = TimedMouse(edition, teams)
    autosave, saves = mouse.screen.session.autosave, []
    keep = autosave.keep

    def timed_keep(battle):
        started = time.thread_time()
        keep(battle)
        saves.append((battle.state.round, time.thread_time() - started))

    autosave.keep = timed_keep
    shapes, battle = mouse.play_to_the_result(), mouse.battle
    assert "attack" in shapes and shapes & {"move", "squad"}
    peak = megabytes(os.getpid(), peak=True)
    autosave.close()
    assert load(autosave.path).state == battle.state
    found = {
        "frames": mouse.frames,
        "models": len(battle.state.models),
        "megabytes": peak,
        "last saves": [seconds for round_, seconds in saves if round_ == battle.state.round],
        "stalls": [stall_from_saving(battle) for _ in range(20)],
    }
    mouse.app.close()
    return found


def stall_from_saving(battle):
    """Seconds that a thread which never lets go of the interpreter lock loses to the writer of one save.

    With them, the writer's own seconds on the processor, which other programs' load does not swell.
    """
    autosave = Autosave()
    others = time.process_time() - time.thread_time()
    autosave.keep(battle)
    started, computed = time.perf_counter(), time.thread_time()
    written = autosave._writer.submit(int)
    while not written.done():
        sum(range(20_000))
    lost = time.perf_counter() - started - (time.thread_time() - computed)
    autosave.close()
    assert autosave.path.exists()
    return lost, time.process_time() - time.thread_time() - others


def drag_the_largest_squad():
    mouse = TimedMouse("40k-third", HORDES)
    while mouse.wait().decision.kind != "mover":
        mouse.give(ai.RECRUITS["40k-third"](mouse.battle.view(0), Random(0)))
    mob = max(mouse.screen.facts.army(0), key=lambda squad: len(squad.models))
    assert len(mob.models) >= 30 and len(mouse.battle.state.models) >= 200
    start = mouse.battle.state.models[mob.models[0]].body.point
    mouse.point_at(start)
    mouse.press()
    terrain, tool, seated = mouse.battle.rules.terrain, mouse.screen.hand.tool, set()
    mouse.frames.clear()
    for step in range(48):
        spot = np.clip(polar(start, step * math.tau / 16, 2 + step / 8), 1, (terrain.width - 1, terrain.depth - 1))
        mouse.move(mouse.screen.camera.pixel(spot))
        mouse.frame()
        if step % 6 == 5:
            while tool.working:
                mouse.frame()
            seated.add(tool.ghosts.bodies)
    assert len(seated) == 8
    mouse.app.close()
    return mouse.frames


def watch_battles(count):
    """The megabytes in use after each. The games take turns, and every battle has a newly generated table."""
    mouse, used = Mouse(think_in_process=False), []
    for seed in range(count):
        edition, teams, generator = SMALL[seed % len(SMALL)]
        choices = Choices(edition, teams=teams, players=[RECRUIT, VETERAN], battlefield=generator)
        mouse.app.show_battle(Battle(choices.rules(seed=seed), seed))
        while not mouse.spot("again"):
            time.sleep(0.01)
            mouse.frame()
        assert mouse.battle.result
        mouse.click("main menu")
        used.append(megabytes(os.getpid()))
    mouse.app.close()
    return used
