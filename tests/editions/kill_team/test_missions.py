import pytest

from tests.skirmish import BOY, GROT, MARINE, Skirmish, model
from wargame.engine.battle import Battle
from wargame.engine.controller import Position
from wargame.files.setups import Choices


def set_up(mission, dice, **more):
    rules = Choices(mission=mission, **more).rules()
    return Battle(rules, 1, Position(rules.first_state(), (), dice))


def ending(*sides, **more):
    return Skirmish(*sides, phase="End", **more)


def test_sweep_and_clear_has_four_markers_midway_to_the_edges():
    assert {m.point for m in set_up("sweep-and-clear", ()).state.markers} == {
        (7.5, 11, 0),
        (22.5, 11, 0),
        (15, 5.5, 0),
        (15, 16.5, 0),
    }


def test_the_greater_advantage_picks_its_zone_and_the_lesser_deploys_first_in_turns():
    battle = set_up("sweep-and-clear", (1, 1, 6, 6))
    assert battle.pending.player == 1
    battle.answer("left")
    assert "wholly within" in battle.pending.why_not({"model": 0, "at": [24.5, 11]})
    battle.answer({"model": 0, "at": [24.7, 11]})
    assert battle.pending.player == 1


def test_covert_war_keeps_markers_apart_and_models_from_the_enemy_zone():
    battle = set_up("covert-war", (6, 6, 1, 1))
    assert "edge" in battle.pending.why_not({"at": [5.9, 11]})
    battle.answer({"at": [7, 11]})
    assert "apart" in battle.pending.why_not({"at": [14.9, 11]})
    battle.answer({"at": [15, 11]})
    assert battle.pending.player == 1
    battle.answer("left-and-right")
    battle.answer("right")
    assert battle.pending.why_not({"model": 7, "at": [8.5, 14]})
    assert not battle.pending.why_not({"model": 7, "at": [8.3, 14]})


@pytest.mark.parametrize(("die", "markers"), [(2, 2), (3, 1), (5, 2)])
def test_only_retrieve_the_cache_leaves_one_marker(die, markers):
    battle = set_up("covert-war", (6, 6, 1, 1, die))
    while battle.state.round == 0:
        battle.answer(battle.pending.default)
    assert len(battle.state.markers) == markers


@pytest.mark.parametrize(("objective", "winner", "score"), [(0, 0, "4 to 2"), (1, 0, "12 to 6"), (2, 0, "2 to 0")])
def test_covert_war_scores_by_its_primary_objective_after_five_rounds(objective, winner, score):
    notes = {"objective": (objective,), "division": (0,), "zones": (0, 1)}
    marines = [model(MARINE), model(MARINE, at=(25, 11))]
    t = ending(
        marines,
        model(BOY, at=(35, 11)),
        mission="covert-war",
        markers=[(5, 11), (25, 11), (35, 11)],
        round=5,
        notes=notes,
    )
    assert t.state.result == (winner, f"Most victory points, {score}.")


def test_a_covert_war_tie_goes_to_the_least_advantage():
    t = ending(model(MARINE), model(BOY, gap=9), mission="covert-war", round=5, notes={"advantage": (1, 0)})
    assert t.state.result.winner == 0


@pytest.mark.parametrize(
    ("boys", "holder"),
    [([model(BOY, at=(30, 5))], 0), ([model(BOY, at=(9, 11))], None), ([model(BOY, at=(9, 11), has="shaken")], 0)],
)
def test_a_marker_is_held_by_more_steady_models_within_two_inches(boys, holder):
    t = Skirmish(model(MARINE), boys, phase="", markers=[(7.6, 11)])
    assert t.rules.objectives(t.scene)[0].holder == holder


@pytest.mark.parametrize(
    ("round", "die", "ends"), [(4, 2, True), (4, 3, False), (5, 3, True), (5, 4, False), (6, 6, True)]
)
def test_sweep_and_clear_lasts_four_to_six_rounds(round, die, ends):
    assert bool(ending(model(MARINE), model(BOY, gap=20), round=round, dice=[die, 6, 6, 1, 1]).state.result) == ends


def test_the_last_unbroken_team_wins_sweep_and_clear_at_once():
    assert ending(model(MARINE), model(BOY, gap=20), markers=[(5, 11)], broken=[0]).state.result.winner == 1


def test_sweep_and_clear_scores_markers_and_kills():
    t = Skirmish(
        model(MARINE), [model(BOY, gap=10), model(BOY, at=(38, 2))], phase="Shooting End", markers=[(5, 11)], round=6
    )
    t.act().attack("boltgun", 1, dice=[6, 1, 6, 1, 6])
    assert t.state.result == (0, "Most victory points, 4 to 0.")


@pytest.mark.parametrize(("enemy", "winner"), [(GROT, 1), (MARINE, None)])
def test_a_sweep_and_clear_tie_goes_to_the_smaller_force_or_is_drawn(enemy, winner):
    assert ending(model(MARINE), model(enemy, gap=20), round=6).state.result.winner == winner
