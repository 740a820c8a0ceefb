"""The Movement phase on foot: distance, coherency and terrain."""

import pytest
from pytest import approx

from tests.army import Table, boyz, guardsmen, marines
from tests.editions.third.motors import FAR, band, places, refused
from wargame.editions.third.basics import stragglers
from wargame.table.battlefield import Hill


def alone(ours, *terrain, **more):
    return Table(ours, boyz(at=FAR), terrain, **more)


def test_troops_move_up_to_six_inches_and_once():
    t = alone([marines(3), marines(at=(10, 10))]).move(0)
    refused(t, (6.1, 0), 'may move 6"')
    t.do(places(*((n, 16, t[n].body.y) for n in range(3))))
    assert [t[n].body.x for n in range(3)] == [16] * 3
    assert (t.pending.models, t.pending.refusals[0]) == ((3,), "It has had its move.")


def test_the_player_picks_the_order_and_need_not_move_anyone():
    t = alone([marines(), marines(at=(10, 10))]).phase("movement")
    assert (t.pending.models, t.options) == ((0, 1), ["end"])
    t.move(1, "stay").do("end")
    assert not any("moved" in t[n].tokens for n in (0, 1))


def test_one_model_that_moves_makes_its_unit_a_moving_one():
    t = alone(marines(2)).move(0, places((0, 11, 24)))
    assert "moved" in t[1].tokens


def test_a_move_ends_an_inch_from_the_enemy():
    t = Table(marines(), boyz(gap=5)).move(0)
    refused(t, (4.1, 0), 'within 1"').do(places((0, 13.9, 24)))


def test_troops_pass_through_friends_but_go_round_enemies():
    alone([marines(), marines(5, at=(13, 21.5), spacing=0)]).move(0, (6, 0))
    refused(Table(marines(), boyz(5, at=(13, 21.5), spacing=0)).move(0), (6, 0))


def test_a_unit_ends_its_move_in_a_chain_with_links_of_two_inches():
    t = alone(marines(3)).move(0)
    pitch = 2 + 2 * t[0].body.radius
    refused(t, places((0, 10, 23), (1, 10, 23 + pitch), (2, 10, 23.1 + 2 * pitch)), "from the rest")
    t.do(places((0, 10, 23), (1, 10, 23 + pitch), (2, 10, 23 + 2 * pitch)))


def test_a_broken_unit_must_close_up():
    t = alone(marines(2, spacing=5)).move(0)
    assert "stay" not in t.options
    t.do(t.pending.default)
    assert not stragglers(t.play, t.rules.units[0])


def test_a_broken_unit_closes_up_even_if_the_phase_is_ended():
    t = alone(marines(2, spacing=5)).phase("movement").do("end")
    assert not stragglers(t.play, t.rules.units[0]) and "moved" in t[0].tokens


def test_a_unit_that_cannot_close_up_neither_shoots_nor_assaults():
    t = Table(marines(2, spacing=20, at=(10, 10)), boyz(at=(13, 15))).phase("movement").do("end")
    assert t[0].body.y > 10
    assert t.phase("shooting").pending.kind == t.phase("assault").pending.kind == "paused"


def test_models_in_close_combat_are_not_bound_by_coherency():
    t = Table(marines(2, spacing=5), boyz(gap=0)).move(0)
    assert [body.id for body in t.pending.march.bodies] == [1] and "stay" in t.options


@pytest.mark.parametrize("ground", [(10.7, 30), (5, 10.2), (11, 11.5)], ids=["into", "out of", "through"])
def test_difficult_terrain_allows_the_higher_of_two_dice(ground):
    t = alone(marines(), band(*ground)).move(0, (6, 0), dice=[2, 4])
    assert (t[0].body.x, t.dice) == (approx(14), [])


def test_the_player_may_change_a_move_that_the_dice_cut_short():
    t = alone(marines(), band(5, 30), asks=["slowed"]).move(0, (6, 0), dice=[3, 1])
    refused(t, (0, 3.1), "difficult terrain").do(places((0, 10, 27)))
    assert t[0].body.y == 27


def test_a_unit_that_rolled_has_moved_even_if_it_then_stays():
    t = alone(marines(), band(5, 30), asks=["slowed"]).move(0, (6, 0), places(), dice=[1, 1])
    assert "moved" in t[0].tokens


def test_a_roll_too_low_to_reach_the_terrain_ends_just_inside_its_edge():
    t = alone(marines(3), band(15, 30)).move(0, (6, 0), dice=[1, 2])
    assert all(15 < t[n].body.x + t[n].body.radius < 15.3 for n in range(3))


def test_models_that_keep_out_of_the_terrain_move_in_full():
    t = alone(marines(2), band(11, 30, south=24.5)).move(0, (6, 0), dice=[4, 4])
    assert (t[0].body.x, t[1].body.x) == (approx(14), approx(16))


def test_no_dice_are_rolled_for_a_move_beside_difficult_terrain():
    alone(marines(), band(11, 30)).move(0, (0, 6))


@pytest.mark.parametrize(
    ("ground", "dice"),
    [
        (band(5, 30, "rubble"), 2),
        (band(11, 12, "very difficult"), 1),
        (band(11, 12, "dangerous"), 1),
        (Hill(kind="hill", outline=band(5, 30).outline, steep=True), 3),
    ],
)
def test_the_ground_says_how_many_dice(ground, dice):
    t = alone(marines(), ground).move(0, (6, 0), dice=[6] * dice)
    assert (t[0].body.x, t.dice) == (16, [])


def test_those_who_stop_in_dangerous_ground_save_or_take_a_wound():
    t = alone(guardsmen(3), band(11, 30, "dangerous", south=26)).move(0, (3, 0), dice=[6, 5, 4])
    assert (t.left(0), t.alive(2), t.dice) == (2, True, [])


def test_impassable_ground_is_neither_entered_nor_crossed():
    t = alone(marines(), band(12, 13, "impassable")).move(0)
    refused(refused(t, (2.5, 0), "inside"), (5, 0))


def test_a_pinned_unit_does_not_move():
    assert alone(marines(tokens=["pinned"])).phase("movement").pending.kind == "paused"
