import math
from pathlib import Path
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


@pytest.mark.parametrize(
    ("arguments", "says"), [({"teams": "orks"}, "a list"), ({"switches": {"scouting": 2}}, "setting of scouting")]
)
def test_a_set_up_of_the_wrong_type_is_refused_in_words(arguments, says):
    with pytest.raises(wargame.DataError, match=says):
        wargame.start(**arguments)


def test_files_may_be_paths():
    samples = Path(__file__).parent / "samples"
    battle = wargame.start(teams=[samples / "team-1.toml"] * 2, battlefield=samples / "battlefield-1.toml", seed=1)
    names = [[model["name"] for model in battle.models if model["side"] == side] for side in (0, 1)]
    assert names[0] == names[1]


def until(battle, shape):
    while not (battle.round and battle.pending.shape == shape):
        battle.answer(battle.advice("recruit"))
    return battle.pending


@pytest.mark.parametrize(("edition", "shape"), [("kill-team", "move"), ("shadow-war", "move"), ("40k-third", "squad")])
def test_a_bot_can_head_for_a_point_and_pick_an_attack(edition, shape):
    battle = wargame.start(edition, seed=1)
    while not battle.models[(decision := until(battle, shape)).actor]["at"]:
        battle.answer(decision.default)
    goal = next(model["at"] for model in battle.models if model["at"] and model["side"] != decision.player)
    twin = battle.copy()
    twin.answer(decision.toward(goal))
    before, after = (math.dist(each.models[decision.actor]["at"], goal) for each in (battle, twin))
    assert after < before - 1 and decision.attacks == []
    while not (decision := until(battle, "attack")).attacks:
        battle.answer(decision.default)
    assert [decision.why_not(attack) for attack in decision.attacks] == [None] * len(decision.attacks)
    assert decision.toward(goal) is None


def test_a_marker_is_held_by_the_side_that_stands_at_it():
    battle = wargame.start(seed=1)
    while not (held := [each for each in battle.objectives if each["holder"] is not None]):
        battle.answer(battle.advice("recruit"))
    nearest = min((model for model in battle.models if model["at"]), key=lambda m: math.dist(m["at"], held[0]["at"]))
    assert nearest["side"] == held[0]["holder"]


def test_changing_the_default_that_was_handed_out_changes_nothing():
    battle = wargame.start(seed=1)
    while (decision := battle.pending).shape != "place":
        battle.answer(decision.default)
    assert decision.default["model"] in decision.models
    decision.default["at"].clear()
    assert not decision.why_not(decision.default)


def test_only_a_computer_player_gives_advice():
    with pytest.raises(wargame.DataError, match="no computer player"):
        wargame.start(seed=1).advice("human")
