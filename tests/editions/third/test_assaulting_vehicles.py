"""Troops against vehicles, and walkers in close combat."""

import math

import pytest

from tests.army import Table, boyz, guardsmen, marines
from tests.editions.third.assaults import FAIL, ONES, blows, fight, guard, labels, marine, ork, said
from wargame.editions.third.words import Token
from wargame.engine.events import Rolled


def armour(t):
    return [e.reasons[0] for e in t.play.log if isinstance(e, Rolled) and "penetration" in e.label]


@pytest.mark.parametrize(
    ("name", "moved", "needs"),
    [("Rhino", 0, []), ("Rhino", 600, ["4+"]), ("Rhino", 601, ["6+"]), ("Land Speeder", 0, ["6+"])],
)
def test_what_it_takes_to_hit_a_vehicle(name, moved, needs):
    target = marine(name, gap=3, tokens={Token.MOVED: moved} if moved else {})
    assert [score for *_, score in blows(Table(guard("Ogryn"), target).charge(0, 1, ONES))] == needs


def test_troops_use_all_their_attacks_and_there_is_no_result():
    t = Table(ork("Nob", "slugga", "choppa"), ork("Wartrukk", gap=3)).charge(0, 1, [1] * 5)
    assert (armour(t), t.dice) == (["4 + D6 against front armour 10"], [])
    assert (t.fighting(0), t.pending.kind, said(t, "combat goes")) == ([], "paused", False)


@pytest.mark.parametrize(("bomb", "dice", "sum_"), [("krak-grenades", 1, "6 + D6"), ("melta-bombs", 2, "8 + 2D6")])
def test_a_bomb_is_one_attack(bomb, dice, sum_):
    t = Table(marine("Scout", bomb), marine("Rhino", gap=3)).charge(0, 1, [1] * dice)
    assert (armour(t), t.dice) == ([f"{sum_} against front armour 11"], [])


def test_chargers_strike_the_armour_that_faced_them_wherever_they_end_up():
    ours = marines(6, "krak-grenades", at=[(10 - 1.3 * (n // 3), 22.7 + 1.3 * (n % 3)) for n in range(6)])
    t = Table(ours, guard("Chimera", at=(15, 24))).charge(0, 6, ONES)
    assert set(armour(t)) == {"6 + D6 against front armour 12"}


@pytest.mark.parametrize(("facing", "struck"), [(math.pi / 2, "side armour 10"), (0, "rear armour 10")])
def test_a_charge_from_the_side_or_rear_strikes_there(facing, struck):
    t = Table(marines(1, "krak-grenades"), guard("Chimera", gap=3, facing=facing)).charge(0, 1, ONES)
    assert armour(t) == [f"6 + D6 against {struck}"]


def test_a_walker_is_hit_by_weapon_skill_and_strikes_back():
    t = fight(Table(guard("Ogryn"), guard("Sentinel", gap=0, tokens={Token.MOVED: 600})))
    assert blows(t) == [("Ogryn, ogryn club", 2, "3+"), ("Sentinel", 1, "4+")]


@pytest.mark.parametrize(("tokens", "mined"), [((), False), ((Token.IMMOBILE,), True), ({Token.STUNNED: 9}, True)])
def test_bombs_need_a_walker_that_cannot_move(tokens, mined):
    t = fight(Table(marines(1, "melta-bombs"), ork("Killer Kan", gap=0, tokens=tokens)))
    assert ("melta" in blows(t)[0][0]) == mined


def test_each_damage_roll_is_a_wound_but_a_beaten_walker_fights_on():
    t = Table(guard("Ogryn"), ork("Killer Kan", gap=0)).phase("assault", dice=[6, 6, 6, 6, 1, 1, 1, 1])
    assert (said(t, "inflicted 2 wounds"), labels(t, "Morale"), t.fighting(0)) == (True, [], [1])


def test_infantry_beside_a_walker_may_run_while_it_stays():
    t = Table([guard("Sentinel"), guardsmen(at=(12.736, 24))], marines(gap=0))
    t.phase("assault", dice=[1, 1, 1, 1, 6, *FAIL, 3, 3])
    assert (Token.FLEEING in t[1].tokens, t.fighting(2), t.pending.kind) == (True, [0], "paused")


@pytest.mark.parametrize(
    ("tokens", "attacks"), [({}, 3), ({Token.IMMOBILE: 1}, 2), ({Token.IMMOBILE: 2}, 1), ({"lost 1": 1}, 2)]
)
def test_a_dreadnoughts_attacks(tokens, attacks):
    t = fight(Table(ork("Ork Dreadnought", tokens=tokens), ork("Gretchin", gap=0)))
    assert blows(t)[0] == ("Ork Dreadnought, dreadnought close combat weapon", attacks, "3+")


def test_damage_from_faster_enemies_tells_at_once():
    t = fight(Table(guard("Ogryn"), ork("Killer Kan", gap=0)), 6, 1, 5, 4)
    assert blows(t)[1][1] == 1


def test_a_stunned_walker_does_not_fight_in_the_turn_that_it_misses():
    t = fight(Table(marine("Dreadnought", tokens={Token.STUNNED: 1}), boyz(gap=0)))
    assert [who for who, *_ in blows(t)] == ["Ork Boy"]


def test_after_a_draw_a_walker_turns_to_face_its_attackers():
    t = Table(marines(), marine("Dreadnought", gap=3, facing=0)).charge(0, 1, [6, 1, 1, *ONES])
    assert armour(t) == ["4 + D6 against rear armour 10"]
    assert abs(t[1].facing) == pytest.approx(math.pi, abs=0.01)


def test_a_unit_that_only_attacks_a_vehicle_takes_no_part_in_a_result_beside_it():
    ours = [guardsmen(2, at=[(10, 24), (10, 27)]), guardsmen(at=(19, 27))]
    t = Table(ours, [guardsmen(at=(12.5, 23)), guard("Chimera", at=(14.3, 27))])
    t.phase("assault").do([0], "nearest 2", [2], "3", dice=[1, 1, 1, 1, 6, *ONES])
    assert len(labels(t, "Morale")) == 1
