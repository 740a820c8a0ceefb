"""The Raid: sentries, the alarm, reinforcements and the entrance."""

import math

import pytest

from tests.editions.shadow_war.test_hit_and_run import TOWER, troopers
from tests.editions.shadow_war.test_missions import (
    BOTTOM,
    FIRST_ATTACKS,
    LEFT,
    RIGHT,
    TOP,
    may_stand,
    out,
    put,
    row,
    team,
    until,
    winner,
)
from tests.hive import Hive, boy, differs, fighter, scout, veteran
from wargame.editions.shadow_war.modifiers import grant
from wargame.editions.shadow_war.operatives import enlist
from wargame.editions.shadow_war.reinforcements import reinforce
from wargame.editions.shadow_war.sentries import is_quiet, keep_watch, sound_the_alarm
from wargame.editions.shadow_war.victory import check_end
from wargame.editions.shadow_war.words import Until
from wargame.engine.state import Status


def set_up(ours=None, theirs=None):
    return Hive(ours or veteran(), theirs or row(veteran, 8, 40), [TOWER], "the-raid", FIRST_ATTACKS).prepare()


def test_the_defender_sets_the_entrance_on_the_ground():
    t = set_up()
    assert (t.pending.player, may_stand(t, 9, 30, 30, 3), may_stand(t, 9, 2, 2)) == (1, False, True)


@pytest.mark.parametrize(("faction", "most"), [("astra-militarum", 3), ("orks", 6), ("genestealer-cult", 5)])
def test_up_to_a_die_of_sentries_is_posted(faction, most):
    asked = until(set_up(theirs=troopers(faction)), "party", dice=[3]).pending
    assert (asked.player, asked.least, asked.most) == (1, 1, most)


def test_a_deathmark_cannot_stand_sentry():
    t = until(set_up(theirs=team("necrons", "Warrior", "Deathmark", "Warrior")), "party", dice=[6])
    assert sorted(t.pending.models) == [1, 3]


def test_sentries_then_raiders_by_a_random_edge_then_groups_and_the_raiders_start():
    t = until(set_up(), "party", dice=[2]).do([1])
    assert [may_stand(t, 1, 20, y) for y in (8.4, 8.5)] == [False, True]
    put(t, 1, 10, 10).do(t.pending.default, dice=[1 + BOTTOM, 1])
    assert [may_stand(t, 0, 24, y) for y in (4, 40.4, 40.5)] == [False, False, True]
    put(t, 0, 40, 44).do([2], [3, 4, 5, 6, 7, 8])
    assert [model.tokens.get("group") for model in t.state.models[1:9]] == [None, 1, 2, 2, 2, 2, 2, 2]
    assert (t.pending.kind, t.pending.player, t.dice) == ("move", 0, [])


def test_raiders_do_not_infiltrate():
    t = until(set_up(veteran(skills=["infiltration"]), veteran()), "deploy", 0, dice=[1, 1, 1])
    assert put(t, 0, 2, 2).pending.kind == "move"


def raid(ours, theirs, terrain=(), hive=Hive, entrance=(44, 4, 0), **more):
    """The raiders came from the left, and every defender is a sentry. The entrance is the last model."""
    t = hive(ours, theirs, terrain, "the-raid", **more)
    t.state.notes |= {"alarm": (0,), "edge 0": (LEFT,)}
    for model in t.play.team(1):
        grant(t.play, "sentry", model, model, Until.FREED)
    t.play.set_up(enlist(t.play, 1, t.rules.ENTRANCE), entrance)
    return t


def alarmed(t, dice=()):
    """As the turn ends. Every die must have been used."""
    until(t, "paused").steps(sound_the_alarm(), dice=dice)
    assert not t.dice
    return not is_quiet(t.play)


@pytest.mark.parametrize(("die", "player", "inches"), [(1, 0, 2), (2, 0, 1), (4, 1, 1), (6, 1, 3)])
def test_a_sentry_wanders_a_die_less_three_and_the_attacker_moves_it_if_that_is_negative(die, player, inches):
    asked = raid(scout(), veteran(at=(30, 24))).phase("movement", 1, dice=[die]).pending
    assert (asked.kind, asked.player, asked.reach.allowance) == ("sentry", player, inches)


def test_a_sentry_that_rolls_a_three_only_turns_and_has_no_other_move():
    t = raid(scout(), veteran(gap=3)).phase("movement", 1, dice=[3])
    assert (t.pending.kind, t.do(t.pending.default).pending.kind) == ("face", "paused")


@differs("sentry", having=("paused", 2), lacking=("shoot", 4))
def test_a_sentry_cannot_shoot_and_has_half_its_weapon_skill(hive):
    t = raid(boy(), scout("boltgun"), hive=hive).phase("shooting", 1)
    return t.pending.kind, t.stat(1, "WS")


@pytest.mark.parametrize(("gap", "die", "seen"), [(9, 3, True), (9.1, 3, False), (18, 6, True)])
def test_a_sentry_spots_a_raider_in_the_open_within_a_die_times_its_initiative(gap, die, seen):
    assert alarmed(raid(scout(), veteran(gap=gap)).steps(keep_watch(), dice=[die])) == seen


@pytest.mark.parametrize("side", [0, 1])
def test_sentries_look_out_in_both_players_turns(side):
    assert "alerted" in raid(scout(), veteran(gap=9)).turn(side, dice=[3, 3])[1].tokens


@pytest.mark.parametrize(("tokens", "facing"), [((), 0), ((), math.pi / 2), (["hidden"], None)])
@pytest.mark.parametrize(("gap", "seen"), [(3, True), (3.1, False)])
def test_a_raider_out_of_the_arc_or_hidden_is_spotted_only_within_initiative(tokens, facing, gap, seen):
    assert alarmed(raid(scout(tokens=tokens), veteran(gap=gap, facing=facing)).steps(keep_watch())) == seen


@pytest.mark.parametrize(("height", "die", "seen"), [(0.4, 3, False), (0.4, 4, True), (1, 5, False), (1, 6, True)])
def test_partial_cover_takes_a_four_and_cover_a_six(height, die, seen):
    wall = {"kind": "barricade", "line": [[11, 21], [11, 27]], "height": height}
    assert alarmed(raid(veteran(), veteran(), [wall]).steps(keep_watch(), dice=[6, die])) == seen


@differs("scanning-array", having=True, lacking=False)
def test_a_scanning_array_rolls_again_for_its_spotting_distance(hive):
    t = raid(scout(), fighter("tau-pathfinders", "MB3 Recon Drone"), hive=hive)
    return "alerted" in t.steps(keep_watch(), dice=[1, 6])[1].tokens


@pytest.mark.parametrize(("y", "seen"), [(27.9, True), (28.1, False)])
def test_a_raider_that_only_passes_within_initiative_is_spotted(y, seen):
    t = raid(veteran(), veteran(at=(14, y), facing=math.pi / 2)).move(0, "run", (18, 24))
    assert alarmed(t) == seen


def sniping(*dice):
    return raid(scout("sniper-rifle"), [veteran(gap=20), veteran(at=(44, 44))]).shoot("sniper-rifle", dice=dice)


def test_a_silent_miss_is_not_noticed():
    assert not alarmed(sniping(2))


def test_a_sentry_that_is_hit_and_survives_raises_the_alarm_but_only_as_the_turn_ends():
    t = sniping(5, 1)
    assert (is_quiet(t.play), alarmed(t)) == (True, True)


def test_a_sentry_that_is_out_of_action_raises_nothing():
    t = sniping(5, 5, 6)
    assert (t.lot(), alarmed(t)) == ("out", False)


@pytest.mark.parametrize(("die", "heard"), [(3, False), (4, True)])
def test_a_sentry_that_is_down_raises_the_alarm_on_a_four(die, heard):
    assert alarmed(sniping(5, 5, 3), [die]) == heard


@pytest.mark.parametrize(("gun", "total", "heard"), [("boltgun", 6, 0), ("boltgun", 7, 1), ("lasgun", 7, 0)])
def test_a_shot_is_heard_if_two_dice_and_its_strength_beat_ten(gun, total, heard):
    t = raid((scout if gun == "boltgun" else veteran)(gun), veteran())
    assert alarmed(t.shoot(gun, dice=[1, 3, total - 3])) == heard


def test_a_shot_is_heard_with_no_sentries_left():
    t = raid(scout("boltgun"), row(veteran, 2, 40), entrance=(20, 24, 0))
    t[0].facing, t[2].status, t[2].tokens = 0, Status.WAITING, {"group": 1}
    assert alarmed(out(t, 1).shoot("boltgun", 3, dice=[5, 1, 6, 6]))


def test_a_sentry_that_ducks_a_red_dot_raises_the_alarm_at_once():
    t = raid(scout("sniper-rifle + red-dot-laser-sight"), boy(gap=20)).shoot("sniper-rifle", dice=[5, 5, 6])
    assert not is_quiet(t.play)


def mugging(raider, *dice, friends=()):
    return raid([raider, *friends], [veteran(gap=0), veteran(at=(44, 44))]).phase("melee", dice=dice)


def test_a_sentry_that_survives_a_fight_raises_the_alarm():
    t = mugging(scout(), 3, 4, 6, 1)
    assert (is_quiet(t.play), alarmed(t)) == (True, True)


@pytest.mark.parametrize(("die", "heard"), [(1, True), (2, False)])
def test_one_raiders_scuffle_is_heard_on_a_one(die, heard):
    t = mugging(scout(), 3, 4, die, 6, 6)
    assert (t.lot(), alarmed(t)) == ("out", heard)


@pytest.mark.parametrize(("die", "heard"), [(2, True), (3, False)])
def test_two_raiders_scuffle_is_heard_on_a_two(die, heard):
    t = mugging(scout(), 3, 4, die, 6, 6, friends=[scout(gap=2 * 0.492)])
    assert (t.lot(2), alarmed(t)) == ("out", heard)


@pytest.mark.parametrize(("total", "heard"), [(6, False), (7, True)])
def test_a_pistol_in_hand_to_hand_is_heard_like_a_shot(total, heard):
    t = mugging(scout("bolt-pistol"), 2, 3, 4, 3, total - 3, 6, 1)
    assert is_quiet(t.play) != heard


@differs("noisy", having=False, lacking=True)
def test_a_chainsword_is_heard(hive):
    t = raid(scout("chainsword"), veteran(gap=0), hive=hive, skips=["parry"])
    return is_quiet(t.phase("melee", dice=[3, 3, 2, 6, 6, 1, 1, 1, 1, 1, 1]).play)


def test_sentries_stay_sentries_until_the_turn_of_the_alarm_ends():
    t = raid(scout("boltgun"), scout("boltgun")).shoot("boltgun", dice=[1, 6, 6])
    assert (is_quiet(t.play), t.stat(1, "WS")) == (False, 2)
    assert (alarmed(t), t.stat(1, "WS"), t.phase("shooting", 1).pending.models) == (True, 4, (1,))


def called(alarm=2, size=3, raider=(24, 24)):
    """A group of this size waits, and a group of one."""
    t = raid(veteran(at=raider), row(veteran, size + 2, 40))
    t.state.notes["alarm"] = (alarm,)
    for model in t.state.models[2:-1]:
        model.status, model.tokens["group"] = Status.WAITING, 1 if model.id < size + 2 else 2
    return t.steps(reinforce(1))


@pytest.mark.parametrize("alarm", [0, 1])
def test_nobody_comes_before_the_alarm_has_sounded(alarm):
    assert called(alarm).pending.kind == "paused"


@pytest.mark.parametrize(("size", "die", "come"), [(3, 2, 0), (3, 3, 3), (1, 1, 1), (8, 5, 0), (8, 6, 8)])
def test_one_group_comes_if_the_die_matches_its_size_or_is_a_six(size, die, come):
    t = until(called(size=size).do("1", dice=[die, 1]), "paused")
    assert sum(model.on_table for model in t.state.models[2:-1]) == come


@pytest.mark.parametrize(("die", "edge"), [(1, TOP), (2, TOP), (3, RIGHT), (4, RIGHT), (5, BOTTOM), (6, BOTTOM)])
def test_it_comes_by_any_edge_but_the_raiders(die, edge):
    t = called().do("1", dice=[6, die])
    places = [(24, 0.5), (47.5, 24), (24, 47.5), (0.5, 24)]
    assert [n for n, at in enumerate(places) if may_stand(t, 2, *at)] == [edge]


def test_it_keeps_ten_inches_from_the_raiders():
    t = called(raider=(20, 0.5)).do("1", dice=[6, 1])
    assert [may_stand(t, 2, x, 0.5) for x in (30.9, 31.1)] == [False, True]


def at_the_door(wounds):
    t = raid(scout("sniper-rifle", at=(3, 24), facing=0), veteran(at=(44, 44)), entrance=(23, 24, 0))
    t[2].wounds = wounds
    return t.shoot("sniper-rifle", 2, dice=[5, 6])


def test_the_entrance_has_toughness_six_and_three_wounds():
    t = raid(scout(), boy())
    assert (t.stat(2, "T"), t[2].wounds) == (6, 3)


@pytest.mark.parametrize(("wounds", "destroyed"), [(2, False), (1, True)])
def test_destroying_the_entrance_raises_the_alarm_and_getting_away_then_wins(wounds, destroyed):
    t = at_the_door(wounds)
    assert (alarmed(t), winner(t)) == (destroyed, "nobody yet")
    assert winner(t.move(0, f"leave:{LEFT}")) == int(not destroyed)


def test_raiders_leave_only_by_their_own_edge():
    t = raid(scout(at=(2, 2)), veteran(at=(44, 44))).move(0)
    assert [option for option in t.options if option.startswith("leave")] == [f"leave:{LEFT}"]


@pytest.mark.parametrize("fallen", [0, 1])
@pytest.mark.parametrize("destroyed", [False, True])
def test_if_either_side_is_wiped_out_the_entrance_decides(fallen, destroyed):
    assert winner(out(raid(scout(), boy()), fallen, *[2] * destroyed).steps(check_end())) == int(not destroyed)


def test_raiders_that_bottle_out_lose_though_the_entrance_is_destroyed():
    assert winner(out(raid(row(scout, 2, 4), boy()), 0, 3).turn(0).do("quit")) == 1
