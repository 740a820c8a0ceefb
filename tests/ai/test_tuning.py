from dataclasses import asdict
from pathlib import Path

import pytest

from tuning.fixtures import HELD_OUT, LEAGUES, fixture
from tuning.tune import rewritten, steps
from wargame.ai import mind_of


def test_a_weight_moves_toward_the_side_that_wins_and_one_without_effect_stays():
    signs = [[a, b, c] for a in (1, -1) for b in (1, -1) for c in (1, -1)] * 4
    assert steps(signs, [a - c for a, _, c in signs]) == [1, 0, -1]


@pytest.mark.parametrize("edition", LEAGUES)
def test_every_weight_can_be_written_back(edition):
    weights = mind_of(edition).weights
    source = Path(type(weights).__module__.replace(".", "/") + ".py")
    wanted, names = {name: value + 1 for name, value in asdict(weights).items()}, {"__name__": "builtins"}
    exec(rewritten((Path(__file__).parents[2] / source).read_text("utf-8"), wanted), names)
    assert asdict(names["Weights"]()) == wanted


def test_a_pair_of_games_swaps_the_sides_and_the_report_is_played_elsewhere():
    first, second = (fixture("kill-team", number, ("veteran", "recruit")) for number in (6, 7))
    assert first.rules.setup.players == second.rules.setup.players[::-1] and first.seed == second.seed < HELD_OUT
    held_out = fixture("kill-team", 6, ("veteran", "recruit"), held_out=True)
    assert held_out.seed >= HELD_OUT and held_out.rules.setup.battlefield != first.rules.setup.battlefield
