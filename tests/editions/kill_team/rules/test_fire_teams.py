"""The advances that a fire team gains in a campaign."""

import pytest

from tests.editions.kill_team.rules.cases import differs
from tests.skirmish import BOY, GUARD, MARINE, NOB, Skirmish, model

FISTS = "close-combat-weapon"


def rerolls(t):
    return sum(label == "Re-roll" for label, *_ in t.rolls)


def attacks(table, advance, dice):
    """The re-rolls in a shot, and in a blow."""
    marine = model(MARINE, "bolt-pistol", advances=(advance,))
    shot = table(marine, model(NOB, gap=5)).act().attack("bolt-pistol", 1, dice=dice)
    blow = (
        table(model(MARINE, "power-sword", advances=(advance,)), model(NOB, gap=0), phase="Fight")
        .act()
        .attack(FISTS, 1, dice=dice)
    )
    return rerolls(shot), rerolls(blow)


@differs("fleet", having=7, lacking=6)
def test_fleet_adds_an_inch_to_move(table):
    return table(model(GUARD, advances=("fleet",)), model(BOY, gap=20), phase="Movement").act().pending.reach.allowance


@differs("lucky", having=[(1, 0), (1, 1)], lacking=[(1, 1), (1, 1)])
def test_lucky_re_rolls_a_save_of_one(table):
    target = model(MARINE, advances=("lucky",), gap=5)
    tables = {save: table(model(GUARD, "laspistol"), target).act() for save in (1, 2)}
    return [t.attack("laspistol", 1, dice=[6, 6, save, 3]).health(1) for save, t in tables.items()]


def test_the_odds_know_of_a_lucky_save():
    targets = model(MARINE, gap=5), model(MARINE, advances=("lucky",), gap=5)
    plain, lucky = (Skirmish(model(GUARD, "laspistol"), each).act().chance("laspistol", 1) for each in targets)
    assert lucky / plain == pytest.approx((1 / 6 + 1 / 6 * 2 / 6) / (2 / 6))


@differs("courageous", having=False, lacking=True)
def test_courageous_re_rolls_a_failed_nerve_test(table):
    team = [model(GUARD, flesh=1, advances=("courageous",)), model(GUARD, wounds=0)]
    team += [model(GUARD, at=(x, 3)) for x in (10, 20)]
    return "shaken" in table(team, model(BOY, gap=20), phase="Morale", dice=[6, 1]).finish()[0].tokens


@differs("skilled-shooting", having=(1, 0), lacking=(0, 0))
def test_skilled_shots_re_roll_ones_to_hit(table):
    return attacks(table, "skilled-shooting", [1, 2])


@differs("skilled-fighting", having=(0, 1), lacking=(0, 0))
def test_skilled_fighters_re_roll_ones_to_hit(table):
    return attacks(table, "skilled-fighting", [1, 2])


@differs("lethal-shooting", having=(1, 0), lacking=(0, 0))
def test_lethal_shots_re_roll_ones_to_wound(table):
    return attacks(table, "lethal-shooting", [6, 1, 2])


@differs("lethal-fighting", having=(0, 1), lacking=(0, 0))
def test_lethal_fighters_re_roll_ones_to_wound(table):
    return attacks(table, "lethal-fighting", [6, 1, 2])


@differs("die-hard", having="5+", lacking="4+")
def test_die_hard_takes_one_from_injury_rolls(table):
    return table(model(MARINE), model(BOY, advances=("die-hard",), gap=9)).act().card("boltgun", 1)["Injury"]
