import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from wargame import ai
from wargame.ai.hints import hint
from wargame.ai.thinker import Thinker
from wargame.engine.battle import Battle
from wargame.files.setups import Choices

WINDOW = """
import functools, itertools, time
from wargame.ai.worker import Worker
worker = Worker()
worker.start(functools.partial(itertools.chain, ["begun"], map(time.sleep, [600])))
while worker.latest() is None:
    time.sleep(0.01)
print("thinking", flush=True)
time.sleep(600)
"""


def waited(ask):
    while (found := ask()) is None:
        time.sleep(0.005)
    return found


def opening():
    return Battle(Choices(players=["recruit", "recruit"]).rules(), 3)


def its_own_choice(battle):
    return ai.choose(battle.view(battle.pending.player), ai.whim(battle))


@pytest.fixture
def thinker():
    made = Thinker()
    yield made
    made.close()


def test_a_thought_goes_only_to_its_own_question_and_closing_waits_for_none(thinker, caplog, monkeypatch):
    battle = opening()
    for _ in range(4):
        stale = its_own_choice(battle)
        assert thinker.poll(battle) in (None, stale)
        battle.answer(stale.answer)
        assert waited(partial(thinker.poll, battle)) == its_own_choice(battle) != stale
    thinker.poll(battle)
    assert waited(partial(thinker.hint, battle)) == hint(battle.view(battle.pending.player), ai.whim(battle))
    assert not caplog.records

    monkeypatch.setattr(battle.rules, "setup_json", "{")
    assert waited(partial(thinker.poll, battle)) == its_own_choice(battle)
    assert "JSONDecodeError" in caplog.text

    worker = thinker._pool
    worker.start(partial(time.sleep, 600))
    thinker.close()
    assert not worker._process.is_alive()


def test_the_window_thinks_for_itself_once_the_worker_has_gone(thinker, caplog):
    battle = opening()
    thinker._pool._process.kill()
    assert waited(partial(thinker.poll, battle)) == its_own_choice(battle)
    assert "has gone" in caplog.text


@pytest.mark.skipif(os.name != "posix", reason="it needs signals")
def test_a_busy_worker_ends_with_a_window_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", WINDOW], stdout=subprocess.PIPE, text=True) as window:
        assert window.stdout.readline() == "thinking\n"
        window.send_signal(signal.SIGKILL)
        # The worker holds the same output, which therefore ends only when the worker does.
        assert window.communicate(timeout=60)[0] == ""
