"""Falling back, crossfire, regrouping and mobbing up."""

import pytest

from tests.army import Table, boyz, guardsmen, marines
from tests.editions.third.assaults import EAST, FAIL, ONES, band, guard, labels, marine, ork, routed, run, said
from wargame.editions.third.basics import stragglers
from wargame.editions.third.words import Token
from wargame.engine.state import Status
from wargame.errors import IllegalAnswer

FAR = boyz(at=(60, 40))
HERE = (20, 30)
"""The first side falls back due west from here."""
FLEEING = (Token.FLEEING,)


def ran(t):
    return round(HERE[0] - t[0].body.x, 2)


def fleeing(t, number=0):
    return Token.FLEEING in t[number].tokens


@pytest.mark.parametrize(
    ("unit", "dice"),
    [
        (guardsmen(3, at=HERE), [3, 4]),
        (ork("Stormboy", at=HERE), [3, 4, 5]),
        (guard("Rough Rider", at=HERE), [3, 4, 5]),
        (marine("Biker", at=HERE), [3, 4, 5]),
    ],
)
def test_troops_fall_back_two_dice_and_the_swift_three(unit, dice):
    t = run(Table(unit, FAR), *dice)
    assert (ran(t), round(t[0].body.y, 2), t.dice) == (sum(dice), 30, [])


def test_it_makes_for_the_nearer_edge_of_its_own_quarter():
    t = run(Table(guardsmen(at=(30, 15)), FAR), 3, 4)
    assert [round(each, 2) for each in t[0].body.point] == [30, 8, 0]


def test_difficult_terrain_halves_it():
    assert ran(run(Table(guardsmen(at=HERE), FAR, [band("difficult", 18, 19)]), 3, 4)) == 3.5


@pytest.mark.parametrize(("die", "alive"), [(2, True), (1, False)])
def test_riders_keep_their_speed_and_risk_a_fall(die, alive):
    t = run(Table(guard("Rough Rider", at=HERE), FAR, [band("difficult", 17, 18)]), 3, 3, 3, die)
    assert (ran(t), t.alive(0)) == (9, alive)


def test_it_goes_round_impassable_terrain():
    rock = {"kind": "impassable", "outline": [[15, 29], [17, 29], [17, 31], [15, 31]], "height": 3}
    assert 8.5 < ran(run(Table(guardsmen(at=HERE), FAR, [rock]), 5, 5)) < 10


def test_a_scattered_unit_closes_up_as_it_goes():
    t = run(Table(guardsmen(2, at=HERE, spacing=3), FAR), 4, 4)
    assert not stragglers(t.play, t.rules.units[0])


def test_models_may_be_placed_anywhere_across_the_corridor():
    t = run(Table(guardsmen(2, at=HERE, spacing=1.5), FAR, asks=("fall back",)), 4, 4)
    for wrong, why in (
        ([[0, 12.2, 29.5, 0], [1, 12.2, 32, 0]], "corridor"),
        ([[0, 15, 30, 0], [1, 15, 32, 0]], "whole"),
    ):
        with pytest.raises(IllegalAnswer, match=why):
            t.do({"places": wrong})
    assert t.do({"places": [[0, 12.2, 30.6, 0], [1, 12.2, 32, 0]]})[0].body.y == 30.6


def test_it_may_shoot_as_if_it_had_moved():
    t = Table(guardsmen(2, at=HERE, tokens=FLEEING), boyz(5, gap=3)).phase("movement", dice=[1, 1])
    assert [len(dice) for _, dice in t.shoot(2, dice=ONES).rolls("to hit")] == [2]


@pytest.mark.parametrize(("dice", "left"), [([3, 3], 0), ([2, 3], 1)])
def test_running_up_to_an_enemy_is_fatal(dice, left):
    assert run(Table(guardsmen(at=HERE), guardsmen(at=(13.016, 30))), *dice).left(0) == left


@pytest.mark.parametrize(
    ("theirs", "terrain"),
    [
        (guardsmen(at=(15, 32)), []),
        (guardsmen(at=(24, 30)), []),
        (guardsmen(at=(19.016, 30)), []),
        (guardsmen(at=(15, 30), tokens=(Token.FOUGHT,)), []),
        (guardsmen(at=(15, 30), tokens=(Token.PINNED,)), []),
        (guardsmen(at=(15, 30), tokens=FLEEING), []),
        (guardsmen(at=(15, 30)), [{"kind": "wall", "line": [[17, 29], [17, 31]], "height": 5}]),
    ],
    ids=["beside", "behind", "its own opponent", "has fought", "pinned", "falling back", "beyond a high wall"],
)
def test_who_gives_no_crossfire(theirs, terrain):
    assert run(Table(guardsmen(at=HERE), theirs, terrain), 5, 5).left(0) == 1


def test_nor_does_a_unit_that_is_fighting_another():
    t = Table([guardsmen(at=HERE), guardsmen(at=(15, 30.984))], guardsmen(at=(15, 30)))
    assert run(t, 5, 5).left(0) == 1


def test_a_unit_that_regroups_may_move_three_inches_and_counts_as_moving():
    t = Table(guardsmen(at=HERE, tokens=FLEEING), FAR, [band("difficult", 10, 30)]).phase("movement", dice=[3, 4])
    with pytest.raises(IllegalAnswer):
        t.do({"places": [[0, 23.1, 30, 0]]})
    t.do({"places": [[0, 23, 30, 0]]})
    assert (fleeing(t), Token.MOVED in t[0].tokens, t.pending.kind) == (False, True, "paused")


def test_one_that_fails_runs_on():
    t = Table(guardsmen(at=HERE, tokens=FLEEING), FAR).phase("movement", dice=[4, 4, 2, 3])
    assert (fleeing(t), ran(t)) == (True, 5)


@pytest.mark.parametrize(
    ("fallen", "spacing", "away", "tests"),
    [(2, 0.5, 6.1, True), (3, 0.5, 30, False), (0, 0.5, 6, False), (0, 2.1, 30, False)],
)
def test_regrouping_needs_half_the_unit_in_coherency_and_no_enemy_within_six(fallen, spacing, away, tests):
    t = Table(guardsmen(4, at=HERE, spacing=spacing, tokens=FLEEING), guardsmen(gap=away))
    for each in range(4 - fallen, 4):
        t.play.remove(t[each], Status.OUT)
    assert bool(labels(t.phase("movement", dice=[1, 1]), "Regroup")) == tests


CROPS = [band("crops", 13, 16.5)]


@pytest.mark.parametrize(("dice", "distance"), [([3, 4], 4), (FAIL, 10)])
def test_cover_on_the_way_gives_another_chance(dice, distance):
    t = run(Table(guardsmen(2, at=HERE), FAR, CROPS), 5, 5, *dice)
    assert (ran(t), fleeing(t)) == (distance, distance == 10)


def test_that_chance_may_be_passed_up():
    assert ran(run(Table(guardsmen(at=HERE), FAR, CROPS, asks=("regroup in cover",)), 5, 5).do("pass")) == 10


def test_a_unit_beaten_in_an_assault_does_not_get_it():
    t = routed(6, 6, terrain=[band("crops", 59, 66)])
    assert (t.pending.kind, labels(t, "Regroup")) == ("follow up", [])


@pytest.mark.parametrize(("dice", "left"), [([3, 4], 2), ([4, 4], 0)])
def test_the_table_edge_is_the_last_chance(dice, left):
    t = run(Table(guardsmen(2, at=[(5, 30), (7.5, 30)]), FAR), 2, 3, *dice)
    assert (t.left(0), t.dice) == (left, [])


def test_the_usual_limits_apply_to_the_last_chance():
    t = run(Table(guardsmen(at=(3, 30)), boyz(at=(5, 33))), 2, 3)
    assert (t.left(0), said(t, "cannot regroup")) == (0, True)


def test_space_marines_regroup_whatever_their_losses_and_even_at_the_edge():
    t = Table(marines(3, at=(3, 30)), FAR)
    for each in (1, 2):
        t.play.remove(t[each], Status.OUT)
    assert (run(t, 6, 6).left(0), fleeing(t)) == (1, False)


def test_a_character_cannot_leave_a_unit_that_is_falling_back():
    t = Table([boyz(2, at=HERE, tokens=FLEEING), ork("Big Mek", at=(20, 34), joins=0, tokens=FLEEING)], FAR)
    t.phase("movement", dice=[*FAIL, 2, 2])
    assert (round(t[2].body.x), t.pending.kind) == (16, "paused")


def mobs(runners=None, **more):
    return Table([runners or boyz(2, at=HERE), boyz(3, at=(10, 36))], FAR, **more)


@pytest.mark.parametrize(("dice", "sizes"), [([3, 4], (0, 5)), ([4, 4], (2, 3))])
def test_orks_run_to_a_mob_behind_them_and_join_it_on_a_leadership_test(dice, sizes):
    t = run(mobs(), 3, 3, *dice)
    assert ((t.left(0), t.left(1)), t[0].body.y > 32) == (sizes, True)
    assert not stragglers(t.play, t.rules.units[1])


def test_both_are_the_players_choice():
    t = run(mobs(asks=("line of retreat", "mob up")), 5, 5).do("edge", "pass")
    assert (ran(t), t.left(0)) == (10, 2)


def test_stormboyz_do_not_mob_up():
    assert not labels(run(mobs(ork("Stormboy", count=2, at=HERE)), 3, 3, 3), "Mob up")


def test_the_mob_that_is_joined_still_has_its_move():
    t = mobs(boyz(2, at=HERE, tokens=FLEEING)).phase("movement", dice=[*FAIL, 3, 3, 1, 1])
    assert (t.left(1), t.pending.kind) == (5, "mover")


@pytest.mark.parametrize(("answers", "dice", "size"), [(["advance"], [3, 3], 2), (["consolidate", "stay"], [1, 1], 3)])
def test_beaten_orks_mob_up_only_if_they_get_away(answers, dice, size):
    t = Table(marines(at=EAST), [boyz(gap=0), boyz(2, at=(60, 9.1))])
    t[1].wounds = 2
    t.phase("assault", dice=[6, 6, 1, 1, 1, 1, *FAIL, 2, 2]).do(*answers, dice=dice)
    assert t.left(2) == size
