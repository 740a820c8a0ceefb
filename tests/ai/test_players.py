import time

import pytest

from wargame import ai
from wargame.ai.matches import play_many, play_out, wilson
from wargame.ai.thinker import Thinker
from wargame.engine.battle import Battle
from wargame.files.setups import Choices


@pytest.mark.parametrize("side", [0, 1])
def test_recruit_beats_random(side):
    """A sample. The benchmark plays all 200 games."""
    players = ["random", "random"]
    players[side] = "recruit"
    games = list(play_many(Choices(teams=["adeptus-astartes"] * 2, players=players).rules(), range(8)))
    assert sum(game.winner == side for game in games) >= 7
    assert not any(game.fallbacks for game in games)


def test_a_player_that_fails_takes_the_default_and_is_counted(monkeypatch):
    monkeypatch.setitem(ai.RECRUITS, "kill-team", lambda view, rng: "nonsense")
    game = play_out(Battle(Choices(players=["recruit", "random"]).rules(), 1))
    assert 0 < game.fallbacks < game.decisions


def test_the_worker_process_answers_as_this_one_would():
    battle, thinker = Battle(Choices(players=["recruit", "recruit"]).rules(), 3), Thinker()
    try:
        for _ in range(50):
            while (choice := thinker.poll(battle)) is None:
                time.sleep(0.005)
            assert choice == ai.choose(battle.view(battle.pending.player), ai.whim(battle))
            battle.answer(choice.answer)
        assert thinker._pool
    finally:
        thinker.close()


def test_the_wilson_interval_matches_a_published_figure():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
