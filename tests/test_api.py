from random import Random

import pytest

import wargame


def test_a_battle_is_played_saved_and_loaded_through_the_exports(tmp_path):
    battle, rng = wargame.start(teams=["orks", "grey-knights"], seed=1), Random(1)
    while battle.round < 2:
        battle.answer(battle.pending.sample(rng))
    battle.save(tmp_path / "a.json")
    twins = [wargame.load(tmp_path / "a.json"), battle.copy()]
    while battle.pending:
        answer = battle.pending.sample(rng)
        for each in (battle, *twins):
            each.answer(answer)
    assert all((twin.models, twin.winner, twin.pending) == (battle.models, battle.winner, None) for twin in twins)


def test_refusals_are_wargame_errors():
    with pytest.raises(wargame.DataError, match="orks"):
        wargame.start(teams=["orcs"])
    with pytest.raises(wargame.MalformedAnswer):
        wargame.start(seed=1).answer("nonsense")


def test_the_exports_are_these():
    names = ["Battle", "DataError", "Decision", "IllegalAnswer", "MalformedAnswer", "WargameError", "load", "start"]
    assert wargame.__all__ == names
