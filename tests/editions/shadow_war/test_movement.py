"""The Movement phase: its order, how far a fighter goes, and over what."""

import math

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.errors import IllegalAnswer

FAR = (40, 40)
TOWER = {"kind": "tower", "at": [14, 24], "size": [6, 6], "height": 3, "solid": True}
LADDER = {"kind": "ladder", "at": [10.9, 24], "angle": 90, "top": 3}


def wall(height, thickness=0.3):
    return {"kind": "wall", "line": [[11, 1], [11, 47]], "height": height, "thickness": thickness}


def ground(kind, west=0, east=30):
    return {"kind": kind, "outline": [[west, 0], [east, 0], [east, 48], [west, 48]]}


def can_go(t, *point):
    return not t.pending.why_not({"path": [list(point)]})


def furthest(t, z=0):
    """How far east the chosen fighter can get, to a tenth of an inch."""
    return max((n / 10 for n in range(1, 130) if can_go(t, 10 + n / 10, 24, z)), default=0)


@pytest.mark.parametrize(("model", "walk", "run"), [(veteran, 4, 8), (scout, 5, 10)])
def test_a_fighter_moves_its_move_and_runs_twice_as_far(model, walk, run):
    t = Hive(model(), boy(at=FAR)).move(0)
    assert (furthest(t), furthest(t.do("run")), furthest(t.do("run"))) == (walk, run, walk)


@pytest.mark.parametrize(("gait", "shoots"), [((), True), (("run",), False)])
def test_only_running_costs_the_shot(gait, shoots):
    t = Hive(veteran("lasgun"), boy()).move(0, *gait, (12, 24)).phase("shooting")
    assert (t.pending.kind != "paused") == shoots


@pytest.mark.parametrize(("gait", "needs"), [((), "3+"), (("run",), "4+")])
def test_a_runner_is_harder_to_hit_in_the_enemys_turn(gait, needs):
    t = Hive(boy(), veteran("lasgun", gap=20)).move(0, *gait, (12, 24))
    assert t.aim(1).needs("lasgun", 0)["Hit"] == needs


def test_a_fighter_moves_once_in_a_phase():
    t = Hive([veteran(), veteran(at=(10, 30))], boy(at=FAR)).move(0, (11, 24))
    assert t.pending.models == (1,)


@pytest.mark.parametrize("state", ["pinned", "down"])
def test_a_fighter_on_the_ground_crawls_two_inches_and_does_nothing_else(state):
    t = Hive(scout("boltgun", tokens=[state]), boy(gap=3)).phase("movement").do([0])
    assert (t.options, can_go(t, 8, 24), can_go(t, 7.9, 24)) == (["stay"], True, False)


def test_a_fighter_cannot_walk_into_contact():
    t = Hive(scout(), boy(gap=3)).move(0)
    assert (can_go(t, 12.8, 24), can_go(t, 13, 24)) == (True, False)


def test_a_fighter_cannot_walk_off_the_table():
    t = Hive(veteran(at=(2, 24)), boy(at=FAR)).move(0)
    assert (can_go(t, 0.5, 24), can_go(t, 0.3, 24)) == (True, False)


def test_a_fighter_cannot_walk_out_of_a_fight():
    t = Hive([scout(), scout(at=(10, 40))], boy(gap=0)).phase("movement")
    assert t.pending.models == (1,)


def test_a_downed_fighter_crawls_from_a_fight_that_a_comrade_keeps_up():
    t = Hive([scout(at=(10, 24)), scout(at=(10 + 64 / 25.4, 24), tokens=["down"])], boy(gap=0)).move(1, (14.5, 24))
    assert (t.engaged(1), t.engaged(2)) == ([], [0])


def test_a_downed_fighter_cannot_crawl_from_a_fight_of_its_own():
    assert Hive(scout(tokens=["down"]), boy(gap=0)).phase("movement").pending.kind == "paused"


def test_charges_come_first_then_compulsory_moves_then_the_rest():
    ours = [veteran(), veteran(at=(20, 10), tokens=["broken"]), veteran(at=(10, 44))]
    t = Hive(ours, boy(gap=3)).phase("movement")
    assert (t.pending.kind, t.pending.models) == ("opening", (0,))
    t.do([0], "engage:3", dice=[1, 2])
    assert t.pending.kind == "flee"
    assert t.do(t.pending.default).pending.models == (2,)


def test_there_is_no_charging_once_the_other_moves_have_begun():
    t = Hive(scout(), boy(gap=3)).move(0)
    assert not [option for option in t.options if option.startswith("engage")]


def test_a_fighter_may_face_any_way_after_its_move():
    t = Hive(scout(), boy(), asks=["face"]).move(0, (12, 24), {"facing": 2.0})
    assert t[0].facing == 2.0


@pytest.mark.parametrize(("action", "fires"), [(("turn", {"facing": math.pi}), True), (((10.2, 24),), False)])
def test_a_fighter_that_only_pivots_is_stationary(action, fires):
    t = Hive(scout("heavy-bolter"), boy(gap=20)).move(0, *action).phase("shooting")
    assert (t.pending.kind != "paused") == fires


@pytest.mark.parametrize(("kind", "walk", "run"), [("difficult", 2, 4), ("very difficult", 1, 2), ("road", 4, 8)])
def test_bad_ground_slows_walking_and_running_alike(kind, walk, run):
    t = Hive(veteran(), boy(at=FAR), [ground(kind)]).move(0)
    assert (furthest(t), furthest(t.do("run"))) == (walk, run)


def test_a_pool_an_inch_and_a_half_wide_takes_three_inches_to_cross():
    t = Hive(veteran(), boy(at=FAR), [ground("difficult", 11, 12.5)]).move(0, "run")
    assert furthest(t) == 8 - 3 + 1.5


def test_impassable_ground_cannot_be_crossed():
    assert furthest(Hive(veteran(), boy(at=FAR), [ground("impassable", 11, 12)]).move(0, "run")) == 0.5


@pytest.mark.parametrize(("height", "walk", "run"), [(0.9, 4, 8), (1, 2, 4), (2, 2, 4), (2.1, 0.3, 0.3)])
def test_a_barrier_is_leapt_or_climbed_for_half_the_move_or_impassable(height, walk, run):
    t = Hive(veteran(), boy(at=FAR), [wall(height)]).move(0)
    assert (furthest(t), furthest(t.do("run"))) == (walk, run)


def test_a_ladder_is_open_ground():
    t = Hive(scout(), boy(at=FAR), [TOWER, LADDER]).move(0)
    assert furthest(t, z=3) == 5 - 3
    assert t.do({"path": [[12, 24, 3]]})[0].body.z == 3


def test_a_floor_cannot_be_reached_without_a_ladder():
    assert furthest(Hive(scout(), boy(at=FAR), [TOWER]).move(0, "run"), z=3) == 0


def test_a_move_cannot_end_on_a_ladder():
    with pytest.raises(IllegalAnswer, match="nothing to stand on"):
        Hive(scout(), boy(at=FAR), [TOWER, LADDER]).move(0, (10.2, 24, 1.5))


def test_going_down_a_ladder_costs_its_height_and_no_test():
    t = Hive(scout(at=(12, 24, 3)), boy(at=FAR), [TOWER, LADDER]).move(0)
    assert (can_go(t, 10, 24), can_go(t, 9.8, 24)) == (True, False)
    assert t.do({"path": [[10, 24]]})[0].body.point == (10, 24, 0)


def test_a_reinforcement_measures_its_move_from_the_edge_on_foot_or_on_the_wing():
    t = Hive(fighter("craftworld-eldar", "Autarch", tokens=["entered"]), boy(at=FAR)).move(0)
    base = 2 * t[0].body.radius
    assert (furthest(t), furthest(t.do("fly"))) == pytest.approx((5 - base, 12 - base), abs=0.1)
