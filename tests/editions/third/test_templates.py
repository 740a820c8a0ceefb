"""Blasts, flames, barrages and ordnance.

A scatter takes one die, on which 5 and 6 are hits, then a direction in steps of 5° from the right, then the inches.
"""

import pytest

from tests.army import Table, boyz, guardsmen, marines, model, squad
from wargame.editions.third.holds import Hold, enter
from wargame.editions.third.sections import Section
from wargame.editions.third.words import Token
from wargame.engine.events import Landed
from wargame.engine.placing import placement
from wargame.errors import IllegalAnswer

HIT, ARROW, RIGHT, DOWN, LEFT = 5, 1, 1, 19, 37
WALL = {"kind": "building", "at": [15, 24], "size": [2, 30]}
HOUSE = {"kind": "building", "at": [19, 24]}


def armed(weapon, count=1, **more):
    return marines(count, weapon, without=("boltgun",), **more)


def mortars(count=1):
    return guardsmen(count, "mortar", without=("lasgun",))


def russ(*wargear, **more):
    return squad("imperial-guard", model("Leman Russ", *wargear), **more)


def fallen(t):
    return [each.id for each in t.state.models if not t.alive(each.id)]


def markers(t):
    """The middle of each template that has been laid."""
    shapes = [event.outline for event in t.play.log if isinstance(event, Landed)]
    return [tuple(round((min(each) + max(each)) / 2, 1) for each in zip(*shape, strict=True)) for shape in shapes]


def indoors(t, *numbers):
    enter(t.play, [t[each] for each in numbers], Hold(section=Section(0, 0)))
    return t


def test_a_blast_that_misses_does_nothing():
    assert markers(Table(armed("plasma-cannon"), boyz(10)).shoot(1, dice=[2])) == []


def test_a_blast_hits_those_wholly_under_it_and_those_partly_under_it_on_fours():
    t = Table(armed("plasma-cannon"), boyz(10)).shoot(1, dice=[3, 4, 3, 2, 2])
    assert (t.rolls("Hit on"), t.left(1), t.dice) == ([("Hit on 4+", (4, 3))], 8, [])


def test_the_firer_lays_the_marker_and_casualties_come_from_under_it():
    t = Table(armed("plasma-cannon"), boyz(10), asks=("blast", "casualties")).shoot(1, dice=[3])
    assert (t.pending.kind, t.pending.player) == ("blast", 0)
    t.do([5], dice=[1, 1, 2])
    assert (t.pending.player, sorted(t.pending.models)) == (1, [4, 5, 6])


def test_the_target_may_move_the_marker_to_cover_as_many():
    t = Table(armed("plasma-cannon"), boyz(5), asks=("shift blast",)).shoot(1, dice=[3])
    assert (t.pending.player, sorted(t.pending.models)) == (1, [2, 3, 4])


def test_it_cannot_be_moved_out_of_range():
    row = [(44 + 1.5 * n, 24) for n in range(6)]
    t = Table(armed("plasma-cannon"), boyz(6, at=row), asks=("shift blast",)).shoot(1, dice=[3])
    assert sorted(t.pending.models) == [2, 3]


def test_by_default_it_is_moved_off_the_leader():
    mob = squad("orks", "Ork Boy", model("Nob"), model("Ork Boy", count=8))
    t = Table(armed("plasma-cannon"), mob)
    t.rules.cards[2].points = 30
    assert t.shoot(1, dice=[3, 6, 6, 6, 6, 6, 1, 1])[2].wounds == 2


def test_a_blast_catches_other_units():
    t = Table(armed("plasma-cannon"), [boyz(), boyz(at=(21.3, 25.5))]).shoot(1, dice=[3, 4, 2, 2])
    assert fallen(t) == [1, 2]


@pytest.mark.parametrize(("weapon", "dice"), [("plasma-cannon", [3, 4]), ("flamer", [])])
def test_a_template_hits_an_open_topped_vehicle_twice(weapon, dice):
    t = Table(armed(weapon), squad("orks", "Warbuggy", gap=4)).shoot(1, dice=[*dice, 1, 1])
    assert t.rolls("penetration")[0][1] == (1, 1)


def test_a_flame_hits_all_that_it_touches_without_a_roll_and_ignores_cover():
    ruin = {"kind": "ruin", "outline": [[12, 10], [30, 10], [30, 40], [12, 40]]}
    row = [(13 + 1.5 * n, 24) for n in range(8)]
    t = Table(armed("flamer"), boyz(8, at=row), [ruin]).shoot(1, dice=[4] * 5 + [1, 1])
    assert (fallen(t), t.rolls("to hit"), t.rolls("Save")) == ([1, 2, 3, 4, 5], [], [])


def test_a_flame_is_laid_between_two_models_if_that_covers_both():
    t = Table(armed("flamer"), boyz(2, at=[(17, 22.5), (17, 25.5)])).shoot(1, dice=[1, 1])
    assert t.rolls("To wound") == [("To wound 4+", (1, 1))]


@pytest.mark.parametrize(("answer", "lost"), [("hold", []), ("fire", [1, 2])])
def test_a_flame_burns_a_friend_in_the_way_if_the_player_insists(answer, lost):
    t = Table([armed("flamer"), marines(at=(12, 24), without=("boltgun",))], boyz(gap=5), asks=("flame",)).shoot(2)
    assert fallen(t.do(answer, dice=[6, 1, 6])) == lost


def test_a_barrage_needs_no_sight_and_lands_at_the_range_guessed():
    t = Table(mortars(), boyz(at=(30.5, 24)), [WALL]).shoot(1)
    assert (t.pending.kind, t.pending.blind, t.pending.most) == ("guess", True, 48)
    assert (markers(t.do(15, dice=[HIT])), t.alive(1)) == ([(25.5, 24)], True)


def test_an_arrow_moves_it_by_a_die():
    t = Table(mortars(), boyz(at=(30.5, 24))).shoot(1).do(17, dice=[ARROW, RIGHT, 3, 4])
    assert (markers(t), t.alive(1)) == ([(30.5, 24)], False)


def test_a_salvo_has_one_guess_and_its_other_markers_touch_the_first():
    t = Table(mortars(3), boyz(at=(30.5, 24))).shoot(3).do(10, dice=[HIT, ARROW, DOWN, ARROW, LEFT])
    assert markers(t) == [(20.5, 24), (20.5, 27), (17.5, 24)]


def test_on_a_hit_the_firer_lays_a_marker_against_any_other():
    t = Table(mortars(3), boyz(at=(30.5, 24)), asks=("barrage",)).shoot(3).do(10, dice=[HIT, ARROW, DOWN, HIT])
    with pytest.raises(IllegalAnswer, match="must touch"):
        t.do(placement(None, (30.5, 24, 0)))
    assert markers(t.do(placement(None, (20.5, 30, 0))))[-1] == (20.5, 30)


def shelled(*dice):
    t = Table(mortars(), guardsmen(3, at=[(30.5, 24), (30.5, 26.5), (30.5, 29)]), asks=("blast",))
    return t.shoot(1).do([1], 20, dice=[HIT, *dice])


def test_a_casualty_calls_for_a_pinning_test_which_overrides_the_morale_check():
    t = shelled(6, 1, 4, 4)
    assert (t.rolls("Pinning"), t.rolls("Morale")) == ([("Pinning: 7 or less", (4, 4))], [])
    assert t.phase("shooting", 1).pending.kind == "paused"


def test_a_unit_that_is_not_pinned_still_checks_its_morale():
    assert shelled(6, 1, 3, 4, 1, 1).rolls("Morale")


def test_without_a_casualty_there_is_no_pinning_test():
    assert shelled(1).rolls("Pinning") == []


def test_an_ordnance_barrage_pins_at_minus_one():
    t = Table(squad("space-marines", "Whirlwind"), guardsmen(2, at=[(30, 24), (30, 30)]))
    assert t.shoot(1).do(20, dice=[HIT, 6, 6, 1]).rolls("Pinning") == [("Pinning: 6 or less", (6, 1))]


@pytest.mark.parametrize(("guess", "facing"), [(18, "front"), (22, "rear")])
def test_a_barrage_strikes_a_vehicle_from_where_it_lands(guess, facing):
    t = Table(squad("space-marines", "Whirlwind"), squad("orks", "Looted Rhino", at=(30, 24)))
    t.shoot(1).do(guess, dice=[HIT, 1, 1])
    assert facing in t.play.log[-1].reasons[0]


@pytest.mark.parametrize(("gap", "fires"), [(11, False), (13, True)])
def test_a_griffon_has_a_least_range(gap, fires):
    t = Table(squad("imperial-guard", model("Griffon", without=("heavy-bolter",))), boyz(gap=gap))
    assert (t.phase("shooting").pending.kind == "shooter") == fires


def test_ordnance_has_the_large_marker_no_roll_to_hit_and_no_shifting():
    t = Table(russ(), guardsmen(10), asks=("shift blast",)).shoot(1, dice=[HIT, 4, 3, 2, 2, 2, 2, 1, 1])
    assert (t.rolls("to hit"), t.rolls("Pinning"), t.left(1), t.dice) == ([], [], 6, [])


def test_ordnance_scatters_onto_friends_too():
    t = Table([russ(), guardsmen(at=(20, 30), without=("lasgun",))], boyz(at=(20, 24)))
    assert fallen(t.shoot(2, dice=[ARROW, DOWN, 6, 2])) == [1]


def test_ordnance_hits_a_vehicle_that_it_only_clips():
    t = Table(russ(), squad("orks", "Looted Rhino")).shoot(1, dice=[ARROW, RIGHT, 4, 1, 2])
    assert (t.rolls("Hit on 4"), t.rolls("penetration")[0][1]) == ([], (1, 2))


def test_ordnance_needs_sight():
    assert Table(russ(), boyz(), [WALL | {"storeys": 2}]).phase("shooting").pending.kind == "paused"


@pytest.mark.parametrize(("roll", "left"), [(5, 3), (6, 0)])
def test_a_blast_bursts_inside_a_building_on_a_six_and_hits_everyone(roll, left):
    t = indoors(Table(armed("plasma-cannon"), boyz(3), [HOUSE]), 1, 2, 3)
    assert t.shoot(1, dice=[3, roll, 2, 2, 2, 1, 1, 1]).left(1) == left


def test_a_flame_hits_everyone_in_the_section():
    t = indoors(Table(armed("flamer"), boyz(3), [HOUSE]), 1, 2, 3)
    assert t.shoot(1, dice=[4, 4, 4]).left(1) == 0


def test_half_of_those_in_a_building_fire_out():
    t = indoors(Table(marines(4), boyz(at=(40, 24)), [HOUSE]), 0, 1, 2, 3)
    assert t.shoot(4, dice=[1, 1]).dice == []
    assert Token.FIRED in t[0].tokens


def test_no_distance_is_shown_while_a_guess_range_weapon_picks_its_target():
    aimed = [Table(guardsmen(1, gun), boyz(gap=20)).aim().pending for gun in ("mortar", "lascannon")]
    assert [decision.blind for decision in aimed] == [True, False]
