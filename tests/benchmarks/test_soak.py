import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import pytest

from tests.conformance import check_bases, nth_set_up
from wargame.ai import choose, whim
from wargame.editions import edition, editions
from wargame.engine.battle import Battle


def play(game, n):
    """Returns what went wrong. One side in four is a recruit."""
    players = Random(-n).choices(["random", "recruit"], [3, 1], k=4)
    try:
        battle, checked = Battle(nth_set_up(edition(game), n, players).rules(seed=n), n), set()
        while battle.pending:
            choice = choose(battle.view(battle.pending.player), whim(battle))
            assert not choice.fell_back, battle.pending.title
            battle.answer(choice.answer)
            check_bases(battle, checked)
        assert battle.result
    except Exception as error:
        return f"game {n}: {error!r}"
    return None


@pytest.mark.parametrize("game", [each.id for each in editions()])
def test_a_thousand_games_across_all_content(game):
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
        assert [fault for fault in pool.map(partial(play, game), range(1000), chunksize=5) if fault] == []
