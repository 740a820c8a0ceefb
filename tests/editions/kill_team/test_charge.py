import pytest

from tests.skirmish import BOY, GROT, MARINE, Skirmish, model, wall
from wargame.table.geometry import gap


def charging(*targets, charger=None, phase="Movement", **more):
    return Skirmish(charger or model(MARINE), list(targets), phase=phase, **more).do(0, "charge")


@pytest.mark.parametrize(("distance", "allowed"), [(12, True), (12.05, False)])
def test_a_target_must_be_within_12(distance, allowed):
    t = Skirmish(model(MARINE), model(BOY, gap=distance), phase="Movement").act()
    assert ("charge" in t.options) == allowed


def test_the_12_is_measured_diagonally():
    box = {"kind": "container", "at": [18, 11], "height": 5}
    assert (
        "charge"
        not in Skirmish(model(MARINE), model(BOY, at=(17.5, 11, 5)), phase="Movement", terrain=[box]).act().options
    )


@pytest.mark.parametrize(("dice", "kind"), [([3, 3], "charge"), ([3, 2], "failed charge")])
def test_a_charge_must_get_within_an_inch(dice, kind):
    assert charging(model(BOY, gap=7)).do([1], "stand", dice=dice).pending.kind == kind


def test_the_charge_move_must_end_by_a_target_and_within_the_roll():
    t = charging(model(BOY, gap=7)).do([1], "stand", dice=[3, 3])
    assert 'within 1" of a target' in t.why_not((9, 11))
    assert 'may move 6"' in t.why_not((11.5, 11))
    assert "charged" in t.do((11, 11))[0].tokens


def test_a_wall_adds_its_climb_to_the_charge():
    t = charging(model(BOY, gap=6), terrain=[wall(8, height=2)])
    assert t.pending.caption(1) == "9+ · 28%"


def test_a_charge_keeps_an_inch_from_enemies_that_are_not_its_targets():
    t = charging(model(BOY, gap=5), model(BOY, at=(10.5, 12.6))).do([1], "stand", dice=[6, 6])
    assert 'may not come within 1"' in t.why_not((9.9, 11))


@pytest.mark.parametrize(("answer", "x"), [("stay", 5), ("toward:1", 9)])
def test_after_a_failed_charge_it_stays_or_moves_the_full_distance_and_cannot_shoot(answer, x):
    t = charging(model(BOY, gap=9, has="shaken"), phase="Movement Shooting").do([1], answer, dice=[2, 2])
    assert (t[0].body.x, t.over) == (pytest.approx(x, abs=0.01), True)


def test_overwatch_hits_only_on_a_six():
    t = charging(model(MARINE, gap=7), charger=model(BOY)).do([1], "overwatch")
    t.attack("boltgun", 0, dice=[5, 6, 1, 6, 6])
    assert t.rolls[:2] == [("Hit 6+", 5, 6), ("Wound 4+", 1)]


def test_a_charger_slain_by_overwatch_draws_no_more_reactions_and_rolls_no_charge():
    t = charging(model(MARINE, gap=7), model(MARINE, at=(13, 14)), charger=model(BOY)).do([1, 2], 1, "overwatch")
    t.attack("boltgun", 0, dice=[6, 1, 6, 1, 6])
    assert (t.health(0), t.pending.kind, t.dice_left) == ("out", "move", 0)


def test_overwatch_needs_range_and_sight():
    assert charging(model(MARINE, gap=7), charger=model(BOY), terrain=[wall(9)]).do([1]).options == ["retreat", "stand"]


def test_a_retreat_is_three_inches_away_and_then_the_model_neither_moves_nor_shoots():
    t = charging(model(BOY, at=(12, 11)), phase="Movement Shooting").do([1], "retreat")
    assert "further" in t.why_not((11, 12))
    assert t.why_not((15.1, 11))
    assert t.do((15, 11), "stay", dice=[3, 4]).over


def test_a_model_that_has_moved_may_fire_overwatch_but_not_retreat():
    assert charging(model(BOY, gap=7, has="moved")).do([1]).options == ["overwatch", "stand"]


@pytest.mark.parametrize("token", ["advanced", "fell back", "retreated", "shaken"])
def test_some_models_cannot_react(token):
    assert charging(model(BOY, gap=7, has=token)).do([1], dice=[6, 6]).pending.kind == "charge"


def test_reacting_ends_readied():
    t = charging(model(GROT, gap=7, has="readied")).do([1], "overwatch").attack("grot-blasta", 0, dice=[1, 1, 1])
    assert "readied" not in t[1].tokens


def test_a_model_fires_overwatch_at_each_charger():
    t = Skirmish([model(MARINE), model(MARINE, at=(5, 15))], model(GROT, gap=9), phase="Movement")
    t.do(0, "charge", [2], "overwatch").attack("grot-blasta", 0, dice=[1, 1, 1]).do("stay", 1, "charge", [2])
    assert t.options == ["overwatch", "retreat", "stand"]


def test_a_charged_model_cannot_fall_back_or_fire_its_pistol():
    t = charging(model(BOY, gap=3), phase="Movement Shooting").do([1], "stand", dice=[2, 2])
    t.do(t.pending.default)
    assert t.over
    assert gap(t[0].body, t[1].body) < 0.001
