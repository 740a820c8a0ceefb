"""Vehicles on the move: speed, terrain, squadrons, and how many weapons they may fire and where."""

import math

import pytest

from tests.army import Table, boyz, marines
from tests.editions.third.motors import (
    FAR,
    astartes,
    band,
    bearing_on_the_enemy,
    guard,
    house,
    ork,
    places,
    refused,
    results,
)
from wargame.editions.third.basics import moved, stragglers
from wargame.editions.third.volleys import ALL, usable, weapons_allowed


def alone(ours, *terrain, **more):
    return Table(ours, boyz(at=FAR), terrain, **more)


@pytest.mark.parametrize(("name", "inches"), [("Rhino", 12), ("Land Speeder", 24), ("Dreadnought", 6)])
def test_how_far_each_type_moves(name, inches):
    refused(alone(astartes(name)).move(0), (inches + 0.1, 0))
    assert moved(alone(astartes(name)).move(0, (inches, 0))[0]) == inches


def test_turning_and_reversing_cost_nothing():
    t = alone(astartes("Rhino", at=(30, 24))).move(0, places((0, 18, 24, 0, 1.0)))
    assert (t[0].facing, moved(t[0])) == (1.0, 12)


def test_a_pivot_is_no_move_even_in_difficult_terrain():
    t = alone(astartes("Rhino"), band(5, 30)).move(0, places((0, 10, 24, 0, 2.0)))
    assert (t[0].facing, "moved" in t[0].tokens) == (2.0, False)


@pytest.mark.parametrize("token", ["immobile", "stunned"])
def test_an_immobilised_or_stunned_vehicle_does_not_even_pivot(token):
    assert alone(astartes("Rhino", tokens=[token])).phase("movement").pending.kind == "paused"


def test_a_walker_is_asked_which_way_it_faces():
    assert alone(astartes("Dreadnought"), asks=["face"]).move(0, (3, 0)).pending.kind == "face"


@pytest.mark.parametrize("ground", [(16, 30), (5, 9), (14, 15)], ids=["into", "out of", "through"])
def test_a_vehicle_crosses_difficult_terrain_at_full_speed_on_a_two(ground):
    t = alone(astartes("Rhino"), band(*ground)).move(0, (12, 0), dice=[2])
    assert (t[0].body.x, results(t), t.dice) == (22, set(), [])


def test_on_a_one_it_is_immobilised_where_it_meets_the_terrain():
    t = alone(astartes("Rhino"), band(16, 30)).move(0, (12, 0), dice=[1])
    assert results(t) == {"immobile"} and 16 < t[0].body.x + 2.3 < 16.6
    assert alone(astartes("Rhino"), band(5, 30)).move(0, (12, 0), dice=[1])[0].body.x == 10


def test_a_walker_rolls_for_distance_as_infantry_do():
    t = alone(astartes("Dreadnought"), band(5, 30)).move(0, (6, 0), dice=[1, 3])
    assert (t[0].body.x, results(t)) == (13, set())


@pytest.mark.parametrize("obstacle", [marines(9, at=(16, 19), spacing=0), astartes("Rhino", at=(16, 24))])
def test_a_vehicle_goes_round_friends_and_a_skimmer_over_them(obstacle):
    refused(alone([astartes("Rhino"), obstacle]).move(0), (12, 0))
    alone([astartes("Land Speeder"), obstacle]).move(0, (24, 0))


def test_a_wreck_is_in_the_way():
    refused(Table(astartes("Rhino"), ork("Wartrukk", at=(16, 24), tokens=["wreck"])).move(0), (12, 0))


@pytest.mark.parametrize("kind", ["difficult", "impassable"])
def test_a_skimmer_tests_only_where_it_starts_or_ends(kind):
    speeder = astartes("Land Speeder")
    assert alone(speeder, band(14, 20, kind)).move(0, (20, 0))[0].body.x == 30
    for ground in ((5, 15), (25, 40)):
        assert results(alone(speeder, band(*ground, kind)).move(0, (20, 0), dice=[1])) == {"wreck"}
        t = alone(speeder, band(*ground, kind)).move(0, (20, 0), dice=[2])
        assert (results(t), t.dice) == (set(), [])


def test_a_skimmer_cannot_stop_inside_something_tall():
    for thing in (band(13, 20, "impassable", height=4), house(at=(16, 24))):
        refused(alone(astartes("Land Speeder"), thing).move(0), (6, 0), "inside")


def test_a_stunned_skimmer_drifts_and_keeps_its_facing():
    t = alone(astartes("Land Speeder", tokens=["stunned"])).phase("movement", dice=[19, 4])
    assert (round(t[0].body.x, 2), round(t[0].body.y, 2), t[0].facing) == (10, 28, 0)


@pytest.mark.parametrize(
    ("name", "inches", "weapons"),
    [
        *[("Land Raider", *row) for row in ((0, ALL), (0.5, 1), (6, 1), (6.1, 0), (12, 0))],
        *[("Land Speeder Tornado", *row) for row in ((0, ALL), (6, ALL), (6.1, 1), (12, 1), (12.1, 0))],
        *[("Dreadnought", *row) for row in ((0, ALL), (6, 2))],
    ],
)
def test_how_many_weapons_fire(name, inches, weapons):
    t = alone(astartes(name)).move(0, (inches, 0))
    assert weapons_allowed(t.play, t[0]) == weapons


def test_a_moving_tank_fires_one_heavy_weapon_and_no_ordnance():
    t = Table(guard("Leman Russ", "heavy-bolter @ hull", "lascannon @ turret"), boyz(5, at=(40, 24))).move(0, (3, 0))
    assert [arms.item for arms in usable(t.play, t[0])] == ["heavy-bolter", "lascannon"]
    t.shoot(1, dice=[1] * 4)
    assert len(t.rolls("to hit")) == 1


@pytest.mark.parametrize(
    ("degrees", "mounts"),
    [
        (30, {"turret", "hull", "right"}),
        (-30, {"turret", "hull", "left"}),
        (60, {"turret", "right"}),
        (-150, {"turret", "left"}),
    ],
)
def test_arcs_of_fire(degrees, mounts):
    guns = [f"heavy-bolter @ {mount}" for mount in ("hull", "left", "right")]
    at = (30 + 15 * math.cos(math.radians(degrees)), 24 + 15 * math.sin(math.radians(degrees)))
    t = Table(astartes("Predator Destructor", *guns, at=(30, 24)), boyz(at=at))
    assert bearing_on_the_enemy(t) == mounts


def test_a_second_immobilised_result_jams_the_turret_where_it_last_fired():
    def bears(immobile, at):
        t = Table(astartes("Predator Destructor", tokens={"immobile": immobile, "aim": 90}), boyz(at=at))
        return bool(bearing_on_the_enemy(t))

    assert [bears(1, (25, 24)), bears(2, (25, 24)), bears(2, (10, 40))] == [True, False, True]


def test_a_squadron_keeps_within_two_inches():
    refused(alone(ork("Warbuggy", count=2)).move(0), places((0, 10, 20)), "from the rest")


def test_a_squadron_moves_in_one_band_of_speed():
    t = alone(ork("Warbuggy", count=2)).move(0)
    y = t[1].body.y
    refused(t, places((0, 18, 24), (1, 14, y)), "one speed")
    refused(t, places((0, 24, 24), (1, 20, y)), "one speed")
    t.do(places((0, 20, 24), (1, 17, y)))
    assert moved(t[0]) == moved(t[1]) == 10


def test_a_squadron_leaves_an_immobilised_vehicle_behind():
    t = alone(ork("Warbuggy", count=3))
    t[0].tokens["immobile"] = 1
    t.move(1, (20, 0))
    assert (t[0].body.x, t[2].body.x, moved(t[0]), stragglers(t.play, t.rules.units[0])) == (10, 30, 0, [])


def test_a_skimmer_that_drifts_into_difficult_terrain_tests():
    t = alone(astartes("Land Speeder", tokens=["stunned"]), band(14, 30)).phase("movement", dice=[1, 6, 1])
    assert "wreck" in results(t)
