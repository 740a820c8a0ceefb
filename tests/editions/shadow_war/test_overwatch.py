"""Overwatch: declaring it, the arc, the point of the path, fleeting targets and losing it."""

import math

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran

EAST = {"facing": 0}
ALLEY = [
    {"kind": "wall", "line": [[18, 14], [18, 23.3]], "height": 4},
    {"kind": "wall", "line": [[18, 24.7], [18, 34]], "height": 4},
]
PINS = [5, 1]
"""A hit that does not wound."""


def watcher(*wargear, tokens=(), facing=0, **more):
    """BS 4, and a lasgun has +1 to hit within 12"."""
    return veteran(*(wargear or ["lasgun"]), tokens=["overwatch", *tokens], facing=facing, **more)


def watching(t, number=0):
    return "overwatch" in t[number].tokens


def nearest(t, *point):
    return min(range(len(t.pending.points)), key=lambda n: math.dist(t.pending.points[n][:2], point))


def needs(t, index):
    return t.pending.forecast(index).lines[0].needs


def test_overwatch_takes_the_whole_turn():
    t = Hive(veteran("lasgun"), boy()).move(0, "overwatch", {"facing": 1.0})
    assert (watching(t), t[0].facing, t.pending.kind) == (True, 1.0, "paused")
    assert t.phase("shooting").pending.kind == "paused"


def test_overwatch_is_offered_with_the_charges():
    t = Hive(veteran("lasgun"), boy(gap=5)).phase("movement").do([0], "overwatch", EAST)
    assert (watching(t), t.pending.kind) == (True, "paused")


@pytest.mark.parametrize(
    "model", [veteran(), veteran("lasgun", tokens=["pinned"]), veteran("lasgun", tokens=["moved"])]
)
def test_a_fighter_that_is_unarmed_or_pinned_or_has_moved_cannot_watch(model):
    assert "overwatch" not in Hive(model, boy()).move(0).options


def test_it_is_too_late_to_go_on_overwatch_once_a_die_has_been_rolled():
    t = Hive([boy("shoota", at=(20, 24)), boy("shoota", at=(20, 30))], watcher(at=(10, 24)))
    t.move(0, (19, 24), 0, dice=[1])
    assert "overwatch" not in t.move(1).options


def test_overwatch_lasts_until_the_fighters_next_turn():
    t = Hive(veteran("lasgun"), boy(at=(2, 44))).turn().do([0], "overwatch", EAST)
    assert (t.pending.player, watching(t)) == (1, True)
    t.do("end", "end")
    assert (t.pending.player, watching(t)) == (0, False)


@pytest.mark.parametrize(("degrees", "asked"), [(44, True), (-44, True), (46, False), (-46, False), (180, False)])
def test_the_arc_is_ninety_degrees(degrees, asked):
    t = Hive(watcher(facing=math.radians(degrees)), boy(at=(20, 24))).move(1, (18, 24))
    assert (t.pending.kind == "overwatch") == asked


def test_the_shot_may_come_before_during_or_after_the_move():
    t = Hive(watcher(), boy(at=(22, 24))).move(1, (20, 24))
    assert (t.pending.player, [x for x, _, _ in t.pending.points]) == (0, [22, 21.5, 21, 20.5, 20])


def test_only_the_part_of_the_path_that_is_in_the_arc_is_offered():
    t = Hive(watcher(), boy(at=(20, 32.2))).move(1, (20, 36))
    assert max(y for _, y, _ in t.pending.points) == pytest.approx(33.7)


def test_overwatch_is_at_minus_one_and_at_the_range_of_the_chosen_point():
    t = Hive(watcher(), boy(at=(25, 24))).move(1, (21, 24))
    assert (needs(t, 0), needs(t, nearest(t, 21, 24))) == ("4+", "3+")


def test_a_target_that_is_running_now_is_at_minus_one_more():
    assert needs(Hive(watcher(), boy(at=(20, 24))).move(1, "run", (18, 24)), 0) == "4+"


def test_last_turns_run_does_not_count():
    t = Hive(watcher(), boy(at=(20, 24), tokens=["ran"])).turn(1).do("end", [1], {"path": [[19, 24]]})
    assert needs(t, 0) == "3+"


def test_a_charger_is_at_minus_one_for_the_fighter_that_it_charges():
    t = Hive([watcher(), watcher(at=(10, 26))], boy(gap=6)).charge(2, 0)
    assert (needs(t, 0), needs(t.do("hold"), 0)) == ("4+", "3+")


def test_a_hit_stops_the_mover_where_it_was_shot():
    t = Hive(watcher(), boy(at=(22, 24))).move(1, (18, 24))
    t.do(nearest(t, 20, 24), dice=PINS)
    assert (t[1].body.x, t.lot(), watching(t)) == (20, "pinned", False)


def test_after_a_miss_the_mover_goes_on_and_the_overwatch_is_spent():
    t = Hive(watcher(), boy(at=(22, 24))).move(1, (18, 24), 2, dice=[2])
    assert (t[1].body.x, watching(t), t.pending.kind) == (18, False, "paused")


def test_a_fighter_that_cannot_be_pinned_walks_on_through_a_hit():
    t = Hive(watcher(), fighter("genestealer-cult", "Purestrain Genestealer", at=(22, 24)))
    assert t.move(1, (18, 24), 2, dice=PINS)[1].body.x == 18


@pytest.mark.parametrize(("dice", "engaged"), [(PINS, []), ([2], [0])])
def test_a_hit_stops_a_charge_even_at_the_last_moment(dice, engaged):
    t = Hive(watcher(), boy(gap=6)).charge(1, 0)
    assert t.do(len(t.pending.points) - 1, dice=dice).engaged(1) == engaged


def test_a_mover_that_is_shot_out_of_action_gets_no_further():
    t = Hive(watcher(), [boy(gap=6), boy(at=(40, 40))]).charge(1, 0).do(2, dice=[5, 6, 1, 6])
    assert (t.lot(), t.engaged(0), t.pending.kind) == ("out", [], "move")


def test_a_watcher_may_hold_its_fire_for_a_later_target_that_is_not_the_closest():
    t = Hive(watcher(), [boy(at=(20, 22)), boy(at=(30, 26))]).move(1, (19, 22), "hold")
    assert t.move(2, (29, 26), 0, dice=PINS).lot(2) == "pinned"


def test_a_second_watcher_keeps_its_shot_if_the_first_stops_the_mover():
    t = Hive([watcher(), watcher(at=(10, 27))], boy(at=(22, 24))).move(2, (18, 24), 0, 4, dice=PINS)
    assert (watching(t, 0), watching(t, 1)) == (False, True)


def test_an_enemy_that_stands_still_can_be_shot_as_the_phase_ends():
    t = Hive(watcher(), boy()).move(1, "stay")
    assert t.needs("lasgun")["Hit"] == "3+"
    assert t.do({"weapon": "lasgun", "targets": [1]}, dice=PINS).lot() == "pinned"


def test_there_is_no_overwatch_in_the_enemys_shooting_phase():
    t = Hive(watcher(), boy("shoota")).shoot("shoota", 0, dice=[1], shooter=1)
    assert (watching(t), t.pending.kind) == (True, "paused")


def test_a_heavy_weapon_can_fire_on_overwatch():
    t = Hive(scout("heavy-bolter"), boy(gap=20)).move(0, "overwatch", EAST).move(1, (30, 24))
    assert t.pending.kind == "overwatch"


def dash(to=(20, 27), others=()):
    return Hive(watcher(), [boy(at=(20, 21)), *others], ALLEY).move(1, "run", to)


@pytest.mark.parametrize(("dice", "lot", "still"), [([3, *PINS], "pinned", False), ([4], "fine", True)])
def test_a_fleeting_target_takes_an_initiative_test(dice, lot, still):
    t = dash()
    t.do(nearest(t, 20, 24), dice=dice)
    assert (t.lot(), watching(t), t.dice) == (lot, still, [])


def test_a_watcher_that_was_too_slow_may_try_for_the_next_enemy():
    t = dash(others=[boy(at=(22, 21))]).do(0, dice=[4]).move(2, "run", (22, 27))
    assert t.do(nearest(t, 22, 24), dice=[3, *PINS]).lot(2) == "pinned"


@pytest.mark.parametrize(("start", "end"), [((20, 21), (20, 24)), ((20, 24), (20, 27))])
def test_a_target_that_starts_or_ends_in_sight_is_not_fleeting(start, end):
    t = Hive(watcher(), boy(at=start), ALLEY).move(1, end)
    assert t.do(nearest(t, 20, 24), dice=PINS).lot() == "pinned"


def test_a_move_that_is_wholly_out_of_sight_draws_no_fire():
    assert dash(to=(20, 18)).pending.kind == "paused"


@pytest.mark.parametrize(("to", "asked"), [((20, 26), False), ((17, 24), True)])
def test_a_hidden_mover_can_be_shot_only_once_it_leaves_cover(to, asked):
    barricade = {"kind": "barricade", "line": [[19, 20], [19, 28]]}
    t = Hive(watcher(), boy(at=(20, 24), tokens=["hidden"]), [barricade]).move(1, to)
    assert (t.pending.kind == "overwatch") == asked
    assert not asked or max(x for x, _, _ in t.pending.points) < 19


def test_a_hidden_watcher_is_revealed_by_its_shot():
    barricade = {"kind": "barricade", "line": [[11, 20], [11, 28]]}
    t = Hive(watcher(tokens=["hidden"]), boy(at=(22, 24)), [barricade]).move(1, (20, 24), 0, dice=[1])
    assert "hidden" not in t[0].tokens


def test_a_hit_ends_overwatch():
    assert not watching(Hive(watcher(), boy("shoota")).shoot("shoota", 0, dice=PINS, shooter=1))


def test_being_charged_ends_overwatch():
    t = Hive(watcher(facing=math.pi), boy(gap=3)).charge(1, 0)
    assert (t.engaged(0), watching(t)) == ([1], False)


def test_breaking_ends_overwatch():
    t = Hive([watcher(), veteran(at=(11.5, 24))], scout("boltgun", at=(20, 24)))
    t.shoot("boltgun", 1, dice=[5, 5, 3, 6, 6, 1, 1], shooter=2)
    assert (t.lot(0), watching(t)) == ("broken", False)


def test_a_fighter_shot_off_overwatch_in_its_own_turn_does_not_get_the_turn_back():
    t = Hive(watcher(), fighter("grey-knights", "Paladin")).phase("movement", 1).do([1], "overwatch", {"facing": 3.14})
    t.do({"weapon": "lasgun", "targets": [1]}, dice=PINS)
    assert (t.lot(), watching(t, 1), t.phase("shooting", 1).pending.kind) == ("fine", False, "paused")


def test_a_broken_fighter_that_runs_in_its_movement_phase_draws_fire():
    t = Hive(watcher(), boy(tokens=["broken"])).phase("movement", 1, dice=[2, 2])
    assert t.do(t.pending.default).pending.kind == "overwatch"
