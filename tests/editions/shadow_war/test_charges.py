"""Who can be charged, how far, and what comes of it."""

import math

import pytest

from tests.hive import Hive, boy, scout, veteran
from wargame.table.geometry import gap, polar

TOWER = {"kind": "tower", "at": [14, 24], "size": [6, 6], "height": 3, "solid": True}
LADDER = {"kind": "ladder", "at": [10.9, 24], "angle": 90, "top": 3}


def wall(x, height, half=23):
    return {"kind": "wall", "line": [[x, 24 - half], [x, 24 + half]], "height": height}


def charges(t, *toggles):
    """The charges that the first fighter is offered."""
    t.phase("movement")
    if t.pending.kind != "opening" or 0 not in t.pending.models:
        return []
    return [option for option in t.do([0], *toggles).options if option.startswith("engage")]


def score(t):
    """The charging Veteran's Combat Score on a 4, against a Boy. In the open it is 4, WS 3 and 1 for the charge."""
    t.phase("melee", dice=[4, 2, 2, 1, 1, 1])
    return next(int(line.partition(":")[0].split()[-1]) for line in t.log if "Guardsman scores" in line)


@pytest.mark.parametrize(("model", "distance"), [(veteran, 8), (scout, 10)])
def test_a_charge_reaches_twice_the_move(model, distance):
    assert [charges(Hive(model(), boy(gap=distance + more))) for more in (0, 0.1)] == [["engage:1"], []]


def test_a_charge_ends_base_to_base_with_both_engaged():
    t = Hive(scout(), boy(gap=6)).charge()
    assert (t.engaged(0), t.engaged(1), gap(t[0].body, t[1].body) < 0.001) == ([1], [0], True)


def test_a_charge_cannot_stop_short():
    t = Hive(scout(), boy(gap=6)).phase("movement").do([0])
    assert "contact" in t.pending.why_not({"path": [[13, 24]]})


@pytest.mark.parametrize("degrees", [150, 45, 90, 0])
def test_a_charge_may_end_on_any_side_of_the_enemy(degrees):
    end = polar((14, 24), math.radians(degrees), 32 / 25.4)
    t = Hive(scout(), boy(at=(14, 24))).phase("movement").do([0], {"path": [list(end)]})
    assert (t.engaged(0), t[0].body.point[:2]) == ([1], end)


def test_a_charge_may_be_made_in_any_direction():
    assert charges(Hive(scout(facing=3.14), boy(gap=9))) == ["engage:1"]


@pytest.mark.parametrize(("distance", "found"), [(4, ["engage:1"]), (4.1, [])])
def test_an_unseen_enemy_can_be_charged_within_twice_the_initiative(distance, found):
    assert charges(Hive(boy(), scout(gap=distance), [wall(12.5, 4, half=1.5)])) == found


@pytest.mark.parametrize(("tokens", "found"), [([], ["engage:1"]), (["hidden"], [])])
def test_a_hidden_enemy_cannot_be_charged(tokens, found):
    assert charges(Hive(scout(), boy(gap=6, tokens=tokens), [wall(16, 0.9)])) == found


@pytest.mark.parametrize("state", ["pinned", "down", "idle"])
def test_a_fighter_that_is_not_ready_cannot_charge(state):
    assert charges(Hive(scout(tokens=[state]), boy(gap=1))) == []


@pytest.mark.parametrize(("distance", "found"), [(4, ["engage:1"]), (4.2, [])])
def test_difficult_ground_halves_a_charge(distance, found):
    marsh = {"kind": "difficult", "outline": [[0, 0], [30, 0], [30, 48], [0, 48]]}
    assert charges(Hive(veteran(), boy(gap=distance), [marsh])) == found


def test_a_charge_goes_up_a_ladder():
    t = Hive(scout(), boy(at=(14, 24, 3)), [TOWER, LADDER]).charge()
    assert (t.engaged(0), t[0].body.z) == ([1], 3)


def test_a_pinned_fighter_gets_up_when_charged():
    assert Hive(scout(), boy(gap=3, tokens=["pinned"])).charge().lot() == "fine"


def test_a_fighter_may_charge_into_a_fight():
    t = Hive([scout(), scout(at=(16, 24))], boy(gap=0)).charge(1, 2)
    assert t.engaged(2) == [0, 1]


def test_two_enemies_that_stand_close_can_be_charged_together_or_singly():
    def engaged(choice):
        t = Hive(scout(), [boy(at=(15, 23.1)), boy(at=(15, 24.9))])
        return t.phase("movement").do([0], choice).engaged(0)

    assert [engaged(choice) for choice in ("engage:1", "engage:2", "engage:1:2")] == [[1], [2], [1, 2]]


def test_enemies_too_far_apart_to_touch_at_once_are_charged_singly():
    assert charges(Hive(scout(), [boy(at=(15, 22.7)), boy(at=(15, 25.3))])) == ["engage:1", "engage:2"]


def test_fighters_are_engaged_across_a_low_wall_at_minus_one_for_the_charger():
    t = Hive(veteran(), boy(at=(17.8, 24)), [wall(17, 1.2)]).charge()
    assert (t.engaged(0), t[0].body.x < 17, score(t)) == ([1], True, 7)


def test_leaping_the_wall_that_the_enemy_shelters_behind_does_not_escape_the_penalty():
    t = Hive(veteran(), boy(at=(14.8, 24)), [wall(14, 0.9)]).charge()
    assert score(t) == 7


def test_a_wall_far_from_the_enemy_is_no_shelter():
    assert score(Hive(veteran(), boy(at=(17, 24)), [wall(12, 0.9)]).charge()) == 8


def test_going_round_the_end_of_the_wall_escapes_the_penalty():
    t = Hive(veteran(at=(12, 24)), boy(at=(14.8, 24)), [wall(14, 0.9, half=0.5)]).phase("movement")
    beside = 24 + t[0].body.radius + t[1].body.radius
    assert score(t.do([0], {"path": [[13, 26], [14.8, 26], [14.8, beside]]})) == 8


def test_there_is_no_fighting_across_a_high_wall():
    assert charges(Hive(scout(), boy(at=(14.8, 24)), [wall(14, 2.1)])) == []


def test_the_knack_of_leaping_far_does_not_lengthen_a_charge_on_the_flat():
    deck = TOWER | {"at": [20, 24], "size": [24, 6]}
    t = Hive(veteran(at=(10, 24, 3), skills=["great-leap"]), boy(gap=8.5), [deck])
    assert charges(t, "jump") == []


def test_a_frenzied_fighter_can_charge_only_the_closest_enemy():
    assert charges(Hive(scout(frenzy=True), [boy(gap=3), boy(at=(10, 30))])) == ["engage:1"]


def test_a_frenzied_fighter_charges_though_its_player_would_rather_not():
    t = Hive(scout(frenzy=True), boy(gap=3)).phase("movement").do("end")
    assert t.engaged(0) == [1]


def test_a_frenzied_fighter_passes_over_an_enemy_that_it_cannot_get_to():
    t = Hive(scout(frenzy=True), [boy(gap=3), boy(at=(4, 24))], [wall(12, 4)]).phase("movement").do("end")
    assert t.engaged(0) == [2]


def test_a_frenzied_fighter_with_nobody_in_reach_may_go_on_overwatch():
    assert "overwatch" in Hive(scout("boltgun", frenzy=True), boy(gap=3), [wall(12, 4)]).move(0).options
