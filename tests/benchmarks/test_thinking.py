"""How long the veteran and the commander think. Run with `uv run pytest tests/benchmarks/test_thinking.py -n0 -s`."""

import pytest

from tuning.arena import timing
from tuning.fixtures import LEAGUES
from tuning.games import Entrant, Match, play, play_timed
from wargame.engine.battle import Battle
from wargame.files.setups import Choices


@pytest.mark.parametrize("edition", LEAGUES)
@pytest.mark.parametrize(("player", "games"), [("veteran", 10), ("commander", 3)])
def test_an_activation(edition, player, games):
    match = Match(edition, Entrant(player), Entrant("recruit"), held_out=True)
    outcomes = [play(match, 7 * number) for number in range(games)]
    spent = ([t for each in outcomes for t in getattr(each, field)] for field in ("activations", "rounds"))
    print(f"\n{edition}, {player}: {timing(*spent)}")
    assert not any(each.fallbacks for each in outcomes)


@pytest.mark.parametrize("army", ["space-marines", "imperial-guard", "orks"])
@pytest.mark.parametrize("player", ["veteran", "commander"])
def test_a_turn_at_1500_points(army, player):
    choices = Choices(
        "40k-third", "cleanse", [f"{army}-1500"] * 2, [player, "recruit"], None, {"mission-choice": "chosen"}
    )
    fallbacks, activations, rounds = play_timed(Battle(choices.rules(seed=1), 1), [None, None], 0)
    print(f"\n{army}, {player}: {timing(activations, rounds)}")
    assert not fallbacks
