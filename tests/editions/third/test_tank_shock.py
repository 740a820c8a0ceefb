"""Tank shock, and Death or Glory."""

import pytest

from tests.army import Table, guardsmen, marines
from tests.editions.third.motors import astartes, band, guard, ork, results
from wargame.editions.third.basics import moved
from wargame.table.geometry import gap

PASS, FAIL = [1, 1], [6, 6]
TANK = astartes("Rhino")


def shock(target, inches, dice, tank=TANK, **more):
    t = Table(tank, target, **more)
    return t.move(0, f"shock {len(t.rules.units) - 1}").do(inches, dice=dice)


def gunner(weapon="meltagun", count=1):
    return guardsmen(count, weapon, without=["lasgun"], at=(18, 24), spacing=0)


@pytest.mark.parametrize(
    ("tank", "target", "offered"),
    [
        (TANK, guardsmen(gap=10), True),
        (TANK, guardsmen(gap=12.5), False),
        (ork("Wartrukk"), guardsmen(gap=5), False),
        (astartes("Dreadnought"), guardsmen(gap=3), False),
        (TANK, guard("Sentinel", gap=5), False),
    ],
)
def test_only_a_tank_shocks_and_only_troops_that_it_can_reach(tank, target, offered):
    assert ("shock 1" in Table(tank, target).move(0).options) == offered


def test_to_clip_the_edge_of_a_unit_is_not_enough():
    assert "shock 1" not in Table(TANK, guardsmen(5, at=[(23 + 2 * n, 24) for n in range(5)])).move(0).options


def test_it_drives_neither_over_friends_nor_into_a_close_combat():
    assert "shock 2" not in Table([TANK, marines(gap=2)], guardsmen(gap=8)).move(0).options
    assert "shock 2" not in Table([TANK, marines(at=(18, 24 - 1.1))], guardsmen(at=(18, 24))).move(0).options


def test_the_player_declares_the_speed():
    asked = Table(TANK, guardsmen(at=(18, 24))).move(0, "shock 1").pending
    assert (asked.kind, asked.least, asked.most) == ("tank shock", 6, 12)


def test_a_unit_that_passes_is_unharmed_and_only_those_under_the_tank_move():
    t = shock(guardsmen(3, at=(18, 24)), 12, PASS)
    assert (t.left(1), t[1].body.point, round(moved(t[0]))) == (3, (18, 24, 0), 12)
    t = shock(guardsmen(at=(18, 24)), 8, PASS)
    assert t[0].body.x == 18 and gap(t[1].body, t[0].body) > 1


def test_a_unit_that_fails_falls_back_two_dice():
    t = shock(guardsmen(at=(18, 24)), 12, [*FAIL, 2, 3])
    assert "fleeing" in t[1].tokens and t.dice == [] and t[1].body.point != (18, 24, 0)


def test_a_tank_that_sticks_on_the_way_shocks_nobody():
    t = shock(guardsmen(at=(22, 24)), 12, [1], terrain=[band(14, 15)])
    assert results(t) == {"immobile"} and t[0].body.x < 13


def test_death_or_glory_is_the_defenders_choice():
    t = shock(gunner(), 12, PASS)
    assert (t.pending.kind, t.pending.player) == ("death or glory", 1)
    assert t.do([]).alive(1) and t[0].body.x == 22


def test_it_is_not_offered_to_a_unit_that_fails():
    assert shock(gunner(), 12, [*FAIL, 1, 1]).pending.kind == "paused"


@pytest.mark.parametrize("dice", [[1, 1], [1, 2, 1], [6, 6, 3]], ids=["bounces", "shaken", "disarmed"])
def test_he_is_crushed_unless_he_stops_the_tank(dice):
    t = shock(gunner(), 12, PASS).do([1], dice=dice)
    assert (t.alive(1), t[0].body.x, t.dice) == (False, 22, [])


@pytest.mark.parametrize(("face", "result"), [(1, "stunned"), (2, "immobile"), (4, "wreck")])
def test_a_tank_that_is_stopped_halts_an_inch_short(face, result):
    t = shock(gunner(), 12, PASS).do([1], dice=[6, 6, face])
    assert t.alive(1) and result in results(t) and 1 < gap(t[0].body, t[1].body) <= 1.25


def test_that_stun_lasts_for_the_rest_of_the_turn():
    assert shock(gunner(), 12, PASS).do([1], dice=[6, 6, 1])[0].tokens["stunned"] == 1


def test_the_shot_hits_the_front_wherever_the_tank_began_facing():
    t = shock(gunner("lascannon"), 12, PASS, guard("Leman Russ", facing=3.14)).do([1], dice=[4])
    assert not t.alive(1) and t.dice == []


def test_those_who_bail_out_of_a_tank_that_has_moved_go_no_further():
    t = shock(gunner(), 12, PASS, [TANK, marines(aboard=0)]).do([2], dice=[6, 6, 4, 1])
    assert t[1].on_table and t.pending.kind == "paused"
