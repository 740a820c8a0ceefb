"""Squads and vehicles that move by way of waypoints."""

import math

import pytest
from pytest import approx

from tests.army import Table, guardsmen, marines, squad
from tests.editions.third.motors import band
from tests.editions.third.test_hazards import FAR_OFF, ground
from wargame.editions.third.basics import moved
from wargame.editions.third.mines import FIELDS, MINER
from wargame.engine.battle import Battle
from wargame.engine.events import Moved
from wargame.errors import IllegalAnswer, MalformedAnswer

PUDDLE = (11.7, 23.5, 12.1, 24)
PAST = {"places": [[0, 15, 24, 0], [1, 13.8, 24, 0]]}
ROUND = PAST | {"via": [[0, 12.6, 25.4, 0], [1, 11.4, 25.4, 0]]}
DOG_LEG = {"places": [[0, 13, 27, 0]], "via": [[0, 13, 24, 0]]}


def file_of_two(*terrain):
    return Table(guardsmen(2, at=[(10, 24), (8.8, 24)]), guardsmen(**FAR_OFF), terrain)


def alone(ours, *terrain, **more):
    return Table(ours, guardsmen(**FAR_OFF), terrain, **more)


def path_of(t, model):
    return next(event.path for event in t.play.log if isinstance(event, Moved) and event.model == model)


def test_a_waypoint_takes_a_squad_round_a_hazard():
    straight = file_of_two(ground("chem wastes", PUDDLE)).move(0, PAST, dice=[1, 2, 6, 1, 1])
    steered = file_of_two(ground("chem wastes", PUDDLE)).move(0, ROUND)
    assert straight.rolls("chem wastes") and not steered.rolls("chem wastes")
    assert (steered.left(0), steered[0].body.point) == (2, (15, 24, 0))
    assert path_of(steered, 0) == ((10, 24, 0), (12.6, 25.4, 0), (15, 24, 0))


def test_and_round_difficult_terrain_or_into_it():
    thicket = band(11.7, 12.1, north=23.5, south=24)
    assert file_of_two(thicket).move(0, PAST, dice=[6, 6]).rolls("difficult")
    assert not file_of_two(thicket).move(0, ROUND).rolls("difficult")
    beside = band(11, 13, north=25.5, south=28)
    assert not file_of_two(beside).move(0, PAST).rolls("difficult")
    assert file_of_two(beside).move(0, ROUND, dice=[6, 6]).rolls("difficult")


def test_and_round_the_corner_of_a_minefield():
    def mined():
        t = alone(marines(), mission="blitz")
        t.state.notes |= {FIELDS: (800, 2700, 0), MINER: (1,)}
        return t

    assert mined().move(0, {"places": DOG_LEG["places"]}, dice=[1]).rolls("a mine on")
    assert not mined().move(0, DOG_LEG).rolls("a mine on")


def test_the_whole_way_counts_against_the_move():
    t = alone(marines()).move(0)
    with pytest.raises(IllegalAnswer, match=r'7\.00" long'):
        t.do({"places": [[0, 13, 28, 0]], "via": [[0, 13, 24, 0]]})
    assert t.do({"places": [[0, 13, 28, 0]]})[0].body.y == 28


def test_a_vehicle_that_drives_out_and_back_has_moved():
    t = alone(squad("space-marines", "Rhino")).move(0, {"places": [], "via": [[0, 14, 24, 0]]})
    assert (t[0].body.x, moved(t[0]), len(path_of(t, 0))) == (10, 8, 3)


@pytest.mark.parametrize(("die", "end", "bends"), [(4, (13, 25), 1), (2, (12, 24), 0)])
def test_a_move_that_the_dice_cut_short_keeps_to_its_waypoints(die, end, bends):
    t = alone(marines(), band(5, 30)).move(0, DOG_LEG, dice=[die, 1])
    assert t[0].body.point[:2] == approx(end, abs=0.01)
    assert len(path_of(t, 0)) == 2 + bends


def test_a_vehicle_sticks_on_the_leg_that_meets_the_terrain():
    t = alone(squad("space-marines", "Rhino"), band(0, 72, north=29, south=40))
    t.move(0, {"places": [[0, 15, 31, 0, math.pi / 2]], "via": [[0, 15, 24, 0]]}, dice=[1])
    assert t[0].body.x == approx(15) and 29 < t[0].body.y + 2.3 < 29.6
    assert path_of(t, 0)[1] == (15, 24, 0)


def test_a_waypoint_is_refused_off_the_table_inside_an_enemy_and_in_a_charge():
    with pytest.raises(IllegalAnswer, match="off the table"):
        alone(marines(at=(1, 24))).move(0, {"places": [[0, 1, 25, 0]], "via": [[0, -1, 24, 0]]})
    t = Table(marines(), guardsmen(at=(12.5, 24))).move(0)
    with pytest.raises(IllegalAnswer, match="No path"):
        t.do({"places": [[0, 10, 25, 0]], "via": [[0, 12.5, 24, 0]]})
    t = Table(marines(), guardsmen(gap=3), asks=["charge"]).charge(0, 1)
    with pytest.raises(IllegalAnswer, match="cannot have waypoints"):
        t.do({"places": [[0, *t.pending.preview[0].point]], "via": [[0, 11, 25, 0]]})


@pytest.mark.parametrize("via", [3, [[0, 1]], [["0", 1, 2, 0]], [[0, math.nan, 2, 0]], [[0, 10, 24, 0]] * 65])
def test_malformed_waypoints_are_refused(via):
    with pytest.raises(MalformedAnswer):
        alone(marines()).move(0, {"places": [], "via": via})


def test_a_waypoint_is_only_for_those_that_move():
    with pytest.raises(IllegalAnswer, match="not one of those"):
        alone(marines()).move(0, {"places": [], "via": [[1, 10, 25, 0]]})


def test_waypoints_replay_in_the_middle_of_a_step():
    t = alone(marines(), band(5, 30), asks=["slowed"]).move(0, DOG_LEG, dice=[4, 1])
    position = t.battle.controller.position._replace(dice=(4, 1))
    assert Battle(t.rules, 0, position).pending.preview_via == {0: ((13, 24, 0),)}
