"""Slipping off edges, what a fall does, and jumping down and across."""

import pytest

from tests.hive import Hive, boy, scout, veteran
from wargame.table.geometry import gap

OFF = {"falling": "off"}
FAR = (40, 40)
PINS = [5, 1]
"""A hit that does not wound."""


def tower(height=3, x=10, **more):
    """Six inches square: at first, its east edge is at 13."""
    return {"kind": "tower", "at": [x, 24], "height": height, **more}


def shot(dice, height=3, x=12.3, below=(), target=veteran, parapets=(), **more):
    """The first fighter, who is on a tower, is shot from the same height."""
    ours = [target(at=(x, 24, height)), *below, target(at=(2, 46))]
    terrain = [tower(height, parapets=parapets), tower(height, 22)]
    t = Hive(ours, veteran("lasgun", at=(24, 24, height)), terrain, **more)
    return t.shoot("lasgun", 0, dice=dice, shooter=len(ours))


def slips_tested(t):
    return sum(line.startswith("Holds on") for line in t.log)


def can_go(t, *point):
    return not t.pending.why_not({"path": [list(point)]})


@pytest.mark.parametrize(("dice", "z"), [([3], 3), ([4, 1], 0)])
def test_a_fighter_pinned_at_an_edge_falls_unless_it_passes_an_initiative_test(dice, z):
    t = shot([*PINS, *dice])
    assert (t[0].body.z, t.lot(0), t.dice) == (z, "pinned", [])


def test_a_fighter_that_goes_down_at_an_edge_tests_too():
    t = shot([5, 4, 1, 3, 4, 1])
    assert (t[0].body.z, t.lot(0), t.dice) == (0, "down", [])


@pytest.mark.parametrize(("x", "tests"), [(11.55, 1), (11.45, 0)])
def test_the_edge_must_be_within_an_inch_of_the_base(x, tests):
    assert slips_tested(shot([*PINS, 1], x=x)) == tests


def test_a_parapet_is_no_edge():
    t = shot([*PINS, 6], parapets=["east"])
    assert (t.lot(0), t.dice) == ("pinned", [6])


def test_nobody_slips_with_falling_switched_off():
    t = shot([*PINS, 6], switches=OFF)
    assert (t.lot(0), t[0].body.z, t.dice) == ("pinned", 3, [6])


def test_a_burst_that_pins_and_then_fells_brings_one_test():
    ours = [veteran(at=(12.3, 24, 3)), veteran(at=FAR)]
    t = Hive(ours, scout("heavy-bolter", at=(21, 24, 3)), [tower(), tower(3, 22)]).aim(2)
    t.do({"weapon": "heavy-bolter*1", "targets": [0]}, dice=[3, *PINS, 5, 5, 1, 3, 1, 1])
    assert (t.lot(0), slips_tested(t)) == ("down", 1)


@pytest.mark.parametrize(("dice", "z", "engaged"), [([3], 3, [1]), ([4, 1], 0, [])])
def test_the_loser_of_a_combat_at_an_edge_may_fall_out_of_it(dice, z, engaged):
    t = Hive(veteran(at=(12.3, 24, 3)), scout(at=(12.3 - 28.5 / 25.4, 24, 3)), [tower()])
    t.phase("melee", dice=[3, 3, 1, *dice])
    assert (t[0].body.z, t.engaged(0), t.dice) == (z, engaged, [])


@pytest.mark.parametrize(("height", "wound"), [(2, 6), (3, 5), (3.5, 4), (4, 4), (5, 3), (6, 2), (10, 2)])
def test_a_fall_is_a_hit_at_the_strength_of_its_height_rounded_up(height, wound):
    rolls = [line for line in shot([*PINS, 6, 1], height, target=scout).log if line.startswith("Wound")]
    assert rolls[1:] == [f"Wound {wound}+: 1"]


@pytest.mark.parametrize(("height", "save"), [(3, 4), (4, 5), (5, 6)])
def test_armour_saves_against_a_fall_less_its_strength(height, save):
    t = shot([*PINS, 6, 6, 6], height, target=scout)
    assert (f"Save {save}+: 6" in t.log, t.lot(0)) == (True, "pinned")


@pytest.mark.parametrize(("height", "dice", "wounds"), [(3, [1, 1], 1), (4, [2, 1, 1], 2)])
def test_a_fall_of_more_than_three_inches_does_a_dice_of_wounds(height, dice, wounds):
    t = shot([*PINS, 6, 6, *dice], height)
    assert (t[0].tokens["flesh wounds"], t.dice) == (wounds, [])


@pytest.mark.parametrize(("height", "lot"), [(6.5, "down"), (7, "out"), (10, "out")])
def test_a_fall_of_seven_inches_is_high_impact(height, lot):
    t = shot([*PINS, 6, 6, 1, 5], height)
    assert (t.lot(0), t.dice) == (lot, [])


def test_a_fall_of_more_than_ten_inches_is_the_end_without_a_roll():
    assert shot([*PINS, 6], 10.1).lot(0) == "out"


def test_a_fall_ends_on_the_first_floor_below():
    terrain = [tower(9), tower(6, 16), tower(9, 24)]
    t = Hive(veteran(at=(12.3, 24, 9)), veteran("lasgun", at=(23, 24, 9)), terrain)
    t.shoot("lasgun", 0, dice=[*PINS, 6, 3], shooter=1)
    assert (t[0].body.z, t.lot(0), t.dice) == (6, "pinned", [])


@pytest.mark.parametrize(("dice", "lot"), [([3], "fine"), ([4, 1], "pinned"), ([4, 4, 1, 3, 1, 1], "down")])
def test_a_fighter_underneath_is_hit_on_a_four_and_the_two_end_an_inch_apart(dice, lot):
    t = shot([*PINS, 6, 1, *dice], below=[veteran(at=(13.6, 24))])
    assert (t.lot(1), t.dice) == (lot, [])
    assert 1 <= gap(t[0].body, t[1].body) < 1.2


def test_a_fatal_fall_still_hits_whoever_is_underneath():
    t = shot([*PINS, 6, 4, 2, 1, 5], 12, below=[veteran(at=(13.6, 24))])
    assert (t.lot(0), t.lot(1)) == ("out", "out")


def on_a_ledge(height, **more):
    return Hive(veteran(at=(12, 24, height)), boy(at=FAR), [tower(height)], **more).move(0)


def test_a_path_takes_no_jump_unasked():
    t = on_a_ledge(3)
    assert (can_go(t, 14, 24), can_go(t.do("jump"), 14, 24)) == (False, True)


def test_there_is_no_jumping_with_falling_switched_off():
    assert "jump" not in on_a_ledge(3, switches=OFF).options


@pytest.mark.parametrize(("height", "x"), [(2, 15), (3, 14.5)])
def test_each_inch_jumped_down_costs_half_an_inch(height, x):
    t = on_a_ledge(height).do("jump")
    assert (can_go(t, x, 24), can_go(t, x + 0.1, 24)) == (True, False)


@pytest.mark.parametrize(("dice", "lot", "arrives"), [([3], "fine", True), ([4, 1], "pinned", False)])
def test_jumping_down_three_inches_takes_an_initiative_test(dice, lot, arrives):
    t = on_a_ledge(3).do("jump", {"path": [[14.5, 24]]}, dice=dice)
    assert (t.lot(0), t[0].body.z, t[0].body.x == 14.5, t.dice) == (lot, 0, arrives, [])


def test_jumping_down_more_than_three_inches_is_a_fall():
    t = on_a_ledge(4).do("jump", {"path": [[13.8, 24]]}, dice=[1])
    assert (t.lot(0), t[0].body.z, "Wound 3+: 1" in t.log) == ("pinned", 0, True)


def at_a_gap(width, enemy=FAR):
    return Hive(veteran(at=(12, 24, 3)), boy(at=enemy), [tower(), tower(3, 16 + width)])


@pytest.mark.parametrize(("dice", "z", "lot"), [([3], 3, "fine"), ([2, 1], 0, "pinned")])
def test_a_gap_is_leapt_on_a_roll_of_its_width(dice, z, lot):
    t = at_a_gap(3).move(0, "run", "jump", (18, 24, 3), dice=dice)
    assert (t[0].body.z, t.lot(0), t.dice) == (z, lot, [])


def test_each_inch_leapt_costs_an_inch():
    t = at_a_gap(3).move(0, "run", "jump")
    assert (can_go(t, 20, 24, 3), can_go(t, 20.1, 24, 3)) == (True, False)


@pytest.mark.parametrize(("width", "may"), [(6, True), (6.2, False)])
def test_a_gap_wider_than_any_roll_is_not_offered(width, may):
    assert can_go(at_a_gap(width).move(0, "run", "jump"), 13.5 + width, 24, 3) == may


@pytest.mark.parametrize(("dice", "engaged"), [([3], [1]), ([2, 1], [])])
def test_a_charge_may_leap_a_gap(dice, engaged):
    t = at_a_gap(3, enemy=(19, 24, 3)).phase("movement").do([0], "jump", "engage:1", dice=dice)
    assert t.engaged(0) == engaged


def test_a_fighter_may_climb_and_leap_in_one_move():
    ladder = {"kind": "ladder", "at": [10.9, 24], "angle": 90, "top": 3}
    t = Hive(scout(), boy(at=FAR), [tower(3, 12, size=[2, 6]), tower(3, 18), ladder])
    t.move(0, "run", "jump", (16, 24, 3), dice=[2])
    assert (t[0].body.point, t.dice) == ((16, 24, 3), [])


def test_a_fighter_shot_at_an_edge_in_mid_move_slips_tested():
    terrain = [tower(), tower(3, 22)]
    t = Hive(veteran(at=(12.3, 22, 3)), veteran("lasgun", at=(21, 24, 3), tokens=["overwatch"]), terrain)
    t.move(0, (12.3, 26, 3), 4, dice=[*PINS, 6, 1])
    assert t[0].body.point[1:] == pytest.approx((24, 0))
