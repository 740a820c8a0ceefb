"""Morale checks, leaders, pinning, the last of a unit, and a mob's check of its size."""

import pytest

from tests.army import Table, boyz, guardsmen, marines, model, squad
from tests.editions.third.assaults import FAIL, check_for_the_test, guard, holds, labels, marine, ork, pin_for_the_test
from wargame.editions.third.words import Token
from wargame.engine.state import Status

FAR = boyz(at=(60, 40))


def depleted(t, *fallen):
    for each in fallen:
        t.play.remove(t[each], Status.OUT)
    return t


def test_a_check_is_passed_on_leadership_or_less():
    assert holds(Table(guardsmen(5), FAR), 3, 4)
    assert not holds(Table(guardsmen(5), FAR), 4, 4)


@pytest.mark.parametrize(("fallen", "needs"), [(2, 7), (3, 6)])
def test_under_half_strength_costs_one(fallen, needs):
    t = depleted(Table(guardsmen(4), FAR), *range(fallen))
    holds(t, 1, 1)
    assert labels(t, "Morale") == [f"Morale: {needs} or less"]


def test_a_unit_uses_its_characters_leadership():
    assert holds(Table(squad("imperial-guard", "Guardsman", "Veteran Sergeant"), FAR), 4, 4)
    assert holds(Table([marines(2), marine("Force Commander", at=(10, 28), joins=0)], FAR), 5, 5)


def test_walkers_never_check():
    assert holds(Table(marine("Dreadnought"), FAR))


@pytest.mark.parametrize(("size", "checks"), [(4, True), (5, False)])
def test_a_quarter_lost_to_shooting_forces_a_check(size, checks):
    t = Table(marines(), guardsmen(size, gap=15)).shoot(1, dice=[6, 6] + [1, 1] * checks)
    assert bool(labels(t, "Morale")) == checks


@pytest.mark.parametrize(("setting", "kind"), [("on", "voluntary fall back"), ("off", "paused")])
def test_failing_on_purpose_is_a_switch(setting, kind):
    t = Table(marines(2), FAR, switches={"voluntary-fall-back": setting}).steps(check_for_the_test(0), dice=[1, 1])
    assert t.pending.kind == kind
    if setting == "on":
        assert (t.do("fail").log[-1], t.dice) == ("It breaks.", [1, 1])


@pytest.mark.parametrize(("dice", "fleeing"), [([3, 4], False), ([4, 4, 1, 2], True)])
def test_the_last_of_a_unit_tests_without_modifiers_at_the_start_of_its_turn(dice, fleeing):
    t = depleted(Table(guardsmen(3), FAR), 1, 2).phase("movement", dice=dice)
    assert (Token.FLEEING in t[0].tokens, t[0].body.x, t.dice) == (fleeing, 10 - 3 * fleeing, [])


@pytest.mark.parametrize("ours", [[marine("Leader")], [marine("Attack Bike")], [marine("Dreadnought")]])
def test_those_who_began_alone_do_not_test(ours):
    assert not labels(Table(ours, FAR).phase("movement"), "All on your own")


def test_nor_does_a_character_whose_unit_has_fallen_or_a_survivor_in_combat():
    joined = depleted(Table([marines(2), marine("Leader", at=(10, 28), joins=0)], FAR), 0, 1)
    locked = depleted(Table(marines(2), boyz(gap=0)), 1)
    assert not any(labels(t.phase("movement"), "All on your own") for t in (joined, locked))


@pytest.mark.parametrize(("dice", "pinned"), [([3, 4], False), ([4, 4], True)])
def test_a_pinning_test_has_no_modifier_for_losses(dice, pinned):
    t = depleted(Table(guardsmen(3), FAR), 1, 2).steps(pin_for_the_test(0), dice=dice)
    assert (Token.PINNED in t[0].tokens) == pinned


@pytest.mark.parametrize(("size", "dice", "held"), [(7, [3, 4], True), (7, [4, 4], False), (12, [6, 6], True)])
def test_a_mob_that_fails_checks_its_size(size, dice, held):
    assert holds(Table(boyz(size), FAR), *FAIL, *dice) == held


def test_gretchin_use_the_slavers_leadership_and_are_not_counted():
    grots = squad("orks", model("Gretchin", count=12), "Slaver")
    assert holds(Table(grots, FAR), 3, 4)
    assert not holds(Table(grots, FAR), 4, 4)
    t = Table([boyz(3), ork("Gretchin", count=9, at=(12, 24), joins=0)], FAR)
    assert not holds(t, *FAIL, 2, 2)


@pytest.mark.parametrize(("away", "held"), [(12, True), (12.1, False)])
def test_guardsmen_borrow_the_leadership_of_a_colonel_within_twelve_inches(away, held):
    assert holds(Table([guardsmen(), guard("Colonel", gap=away)], FAR), 4, 5) == held
