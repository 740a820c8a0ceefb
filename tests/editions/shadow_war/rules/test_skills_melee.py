"""The Combat and Muscle skills. Unless a test says otherwise, veterans fight: WS, S, T and I 3, one Attack, a knife."""

import math
import re

from tests.hive import Hive, boy, differs, fighter, scout, veteran
from wargame.engine.aiming import facing

ONES = [1] * 20
"""Whatever is rolled after the dice that matter fails to wound."""
KNIFELESS = {"without": ["combat-blade"]}
BEHIND = (10 - 0.984, 24)
"""Touching the first fighter's back, if both are on small bases."""


def melee(t, *dice, side=0):
    return t.phase("melee", side, dice=[*dice, *ONES])


def scores(t):
    return [int(found[1]) for line in t.log if (found := re.search(r" scores (-?\d+):", line))]


def handfuls(t):
    """How many Attack dice were thrown: for each bout, by the side whose turn it is and then by the other."""
    names = {t.play.name(model) for model in t.state.models}
    return [
        len(dice.split())
        for name, _, dice in (line.partition(": ") for line in t.log)
        if name in names and dice[0].isdigit()
    ]


def rolls(t, label):
    return [line for line in t.log if line.startswith(label)]


@differs("combat-master", having=([1, 1, 1, 1], [6, 6, 6, 6]), lacking=([1, 1, 1, 2], [6, 6, 6, 7]))
def test_the_second_opponent_of_a_combat_master_gains_nothing(hive):
    t = melee(hive(veteran(skills=["combat-master"]), [veteran(gap=0), veteran(at=BEHIND)]), 3, 3, 3, 3, 3)
    return handfuls(t), scores(t)


def disarming(hive, test):
    t = hive(veteran(skills=["disarm"]), veteran("assault-blade", gap=0))
    return handfuls(melee(t, test, 3, 3, 3))


@differs("disarm", having=[1, 1], lacking=[1, 2])
def test_disarm_takes_away_a_second_weapon(hive):
    return disarming(hive, 3)


def test_disarm_needs_an_initiative_test():
    assert disarming(Hive, 4) == [1, 2]


@differs("disarmed", having="Wound 4+: 1", lacking="Wound 3+: 1")
def test_a_disarmed_fighter_strikes_with_a_knife(hive):
    t = hive(veteran(skills=["disarm"]), veteran("chainsword", gap=0, **KNIFELESS))
    return rolls(melee(t, 3, 3, 4), "Wound")[0]


def test_a_disarmed_fighter_has_its_weapons_back_next_turn():
    t = Hive(veteran(skills=["disarm"]), veteran("assault-blade", gap=0))
    t.phase("melee", dice=[3, 3, 3]).phase("melee", 1, dice=[4, 3, 3, 3])
    assert handfuls(t) == [1, 1, 2, 1]


def test_disarm_is_used_on_one_opponent_of_the_players_choice():
    t = Hive(veteran(skills=["disarm"]), [veteran("assault-blade", gap=0), veteran("assault-blade", at=BEHIND)])
    melee(t, 3, 3, 3, 3, 4, 3, 3).do([2])
    assert handfuls(t) == [1, 2, 1, 2]


@differs("feint", having=([1, 1], [9, 6]), lacking=([2, 1], [7, 6]))
def test_a_feint_trades_a_die_for_two_points(hive):
    t = melee(hive(boy(skills=["feint"]), veteran(gap=0)), 3, 3, 3)
    return handfuls(t), scores(t)


def test_a_feint_may_be_declined():
    t = Hive(boy(skills=["feint"]), veteran(gap=0), asks=["ability"])
    assert handfuls(melee(t, 3, 3, 3).do("pass")) == [2, 1]


def test_the_only_attack_die_is_not_given_up():
    assert scores(melee(Hive(veteran(skills=["feint"]), veteran(gap=0)), 3, 3)) == [6, 6]


def test_no_feint_on_a_berserk_charge():
    t = Hive(boy(skills=["feint", "berserk-charge"]), veteran(gap=2)).charge()
    assert handfuls(melee(t, 3, 3, 3)) == [2, 1]


@differs("block", having=[6, 5], lacking=[6, 9])
def test_a_block_has_an_attack_die_rolled_again(hive):
    return scores(melee(hive(veteran(skills=["block"]), veteran(gap=0)), 3, 6, 2))


def test_any_die_may_be_blocked():
    t = melee(Hive(veteran(skills=["block"]), boy(gap=0), asks=["parry"]), 6, 2, 5, 1)
    assert t.options == ["5", "2", "pass"]
    assert scores(t.do("2")) == [10, 9]


def test_a_blocked_die_cannot_be_parried():
    t = Hive(veteran("assault-blade", skills=["block"], **KNIFELESS), veteran(gap=0))
    assert scores(melee(t, 2, 5, 6)) == [5, 9]


@differs("counter-attack", having=[1, 2], lacking=[1, 1])
def test_a_counter_attack_meets_a_charge(hive):
    return handfuls(melee(hive(veteran(), veteran(gap=2, skills=["counter-attack"])).charge(), 3, 4, 4))


def test_no_counter_attack_when_the_fighter_itself_charges():
    assert handfuls(melee(Hive(veteran(skills=["counter-attack"]), veteran(gap=2)).charge(), 3, 4)) == [1, 1]


@differs("step-aside", having="fine", lacking="out")
def test_stepping_aside_saves_on_a_four(hive):
    return melee(hive(veteran(), veteran(gap=0, skills=["step-aside"])), 4, 3, 4, 4, 6).lot()


def test_nobody_steps_aside_from_a_shot():
    assert Hive(veteran("lasgun"), veteran(skills=["step-aside"])).aim().needs("lasgun")["Save"] == "6+"


@differs("bodycheck", having=[7, 5], lacking=[7, 6])
def test_a_bodycheck_takes_one_from_weapon_skill(hive):
    return scores(melee(hive(veteran(skills=["bodycheck"]), veteran(gap=2)).charge(), 3, 3))


def test_no_bodycheck_without_a_charge():
    t = Hive(veteran(skills=["bodycheck"]), [veteran(gap=0), veteran(at=BEHIND)])
    assert scores(melee(t, 3, 3, 4, 3, 3)) == [6, 6, 7, 7]


def test_a_bodycheck_is_for_one_opponent_of_the_players_choice():
    t = Hive(veteran(skills=["bodycheck"], tokens=["charged"]), [veteran(gap=0), veteran(at=BEHIND)])
    assert scores(melee(t, 2, 3, 2, 3, 3).do([2])) == [6, 6, 6, 6]


@differs("burly", having=[2, 1], lacking=[1, 1])
def test_a_burly_fighter_uses_two_weapons_beside_a_lasgun(hive):
    return handfuls(melee(hive(veteran("lasgun", "laspistol", skills=["burly"]), veteran(gap=0)), 3, 3, 3))


@differs("crushing-blow", having=["Save 6+: 1"], lacking=["Save 5+: 1"])
def test_a_crushing_blow_adds_to_the_modifier_for_strength(hive):
    return rolls(melee(hive(scout(skills=["crushing-blow"]), scout(gap=0)), 4, 3, 4), "Save")


def test_a_crushing_blow_is_no_help_to_a_shot():
    assert Hive(veteran("lasgun", skills=["crushing-blow"]), scout()).aim().needs("lasgun")["Save"] == "4+"


def tie(hive, *their_skills):
    t = hive(veteran(skills=["headbutt"]), scout(gap=0, skills=their_skills))
    return [line for line in melee(t, 4, 3).log if " wins" in line]


@differs("headbutt", having=["Veteran Guardsman wins, with 1 hit"], lacking=["Scout wins, with 1 hit"])
def test_a_headbutt_beats_higher_initiative(hive):
    return tie(hive)


def test_two_headbutts_leave_it_to_initiative():
    assert tie(Hive, "headbutt") == ["Scout wins, with 1 hit"]


def hurler(**more):
    return veteran(skills=["hurl-opponent"], **more)


def moved(t, number=1):
    """From touching the first fighter's front."""
    return round(t[number].body.x - 10.984, 1)


@differs("hurl-opponent", having=(4, "pinned", [], 0), lacking=(0, "fine", [0], 1))
def test_a_hurled_opponent_is_pinned_and_unharmed(hive):
    t = melee(hive(hurler(), veteran(gap=0)), 4, 3, 3, 4)
    if t.pending.kind == "ability":
        t.do("use", facing(0))
    return moved(t), t.lot(), t.engaged(1), len(rolls(t, "Wound"))


def test_a_failed_hurl_lands_no_hits():
    t = melee(Hive(hurler(), veteran(gap=0)), 6, 3, 4).do("use")
    assert (t.engaged(1), rolls(t, "Wound")) == ([0], [])


def test_a_hurler_may_strike_instead():
    assert len(rolls(melee(Hive(hurler(), veteran(gap=0)), 6, 3).do("pass"), "Wound")) == 3


def test_a_hurl_may_fall_short_of_the_roll():
    t = melee(Hive(hurler(), veteran(gap=0), asks=["how far"]), 4, 3, 3, 4).do("use")
    assert t.options == ["4", "3", "2", "1"]
    assert moved(t.do("2", facing(0))) == 2


def test_a_fighter_hurled_at_its_friend_stops_there_and_both_are_pinned():
    t = melee(Hive(hurler(), [veteran(gap=0), veteran(at=(14, 24))]), 4, 3, 3, 6).do("use", facing(0))
    assert (moved(t), t.lot(1), t.lot(2)) == (2, "pinned", "pinned")


def test_the_hurlers_own_friend_is_not_pinned():
    t = melee(Hive([hurler(), veteran(at=(14, 24))], veteran(gap=0)), 4, 3, 3, 6).do("use", facing(0))
    assert (t.lot(1), t.lot(2)) == ("fine", "pinned")


def test_a_fighter_hurled_over_an_edge_falls():
    tower = {"kind": "tower", "at": [10, 24], "solid": True}
    t = melee(Hive(hurler(at=(10, 24, 3)), veteran(gap=0), [tower]), 4, 3, 3, 5, 4, 1, 6)
    assert t.do("use", facing(math.pi / 2)).lot() == "out"


def jaw(hive, test):
    return melee(hive(veteran(), boy(gap=0, skills=["iron-jaw"])), 5, 2, 3, 5, 1, test, 6).lot()


@differs("iron-jaw", having="fine", lacking="out")
def test_an_iron_jaw_of_toughness_four_ignores_a_wound_on_a_three(hive):
    return jaw(hive, 3)


def test_an_iron_jaw_adds_one_to_its_die():
    assert jaw(Hive, 4) == "out"


def test_an_iron_jaw_stops_no_shot():
    assert Hive(veteran("lasgun"), boy(skills=["iron-jaw"])).shoot("lasgun", dice=[4, 5, 1, 2]).lot() == "down"


@differs("berserk-charge", having=[8, 6], lacking=[7, 6])
def test_a_berserk_charge_is_worth_two(hive):
    return scores(melee(hive(veteran(skills=["berserk-charge"]), veteran(gap=2)).charge(), 3, 3))


def test_a_berserker_that_is_charged_gains_nothing():
    assert scores(melee(Hive(veteran(), veteran(gap=2, skills=["berserk-charge"])).charge(), 3, 3)) == [7, 6]


@differs("impetuous", having=4, lacking=2)
def test_an_impetuous_fighter_follows_up_four_inches(hive):
    t = melee(hive(veteran(skills=["impetuous"]), [veteran(gap=0), veteran(at=(40, 40))]), 4, 3, 4, 1, 6)
    return 10 - t.do({"path": [list(t.pending.reach.toward((1, 24, 0)).end)]})[0].body.x


def jumper(hive, test, *others):
    t = melee(hive(veteran(skills=["jump-back"]), [veteran(gap=0), *others]), test, 3, 3, 3, 3, 3)
    return t.do("use") if t.pending.kind == "ability" else t


@differs("jump-back", having=(8, [], []), lacking=(10, [1], [6, 6]))
def test_a_fighter_jumps_back_out_of_the_fight(hive):
    t = jumper(hive, 3)
    if t.pending.kind == "jump back":
        t.do({"path": [[8, 24]]})
    return t[0].body.x, t.engaged(0), scores(t)


def test_a_failed_jump_back_leaves_it_fighting():
    assert scores(jumper(Hive, 4)) == [6, 6]


def test_a_jump_back_is_two_inches_at_most():
    reach = jumper(Hive, 3).pending.reach
    assert [bool(reach.route([(x, 24, 0)])) for x in (8, 7.9)] == [True, False]


def test_a_fighter_between_two_opponents_jumps_aside():
    t = jumper(Hive, 3, veteran(at=BEHIND))
    assert t.do(t.pending.default).engaged(0) == []


def test_a_fighter_may_jump_back_in_the_enemys_turn():
    t = melee(Hive(fighter("orks", "Yoof"), veteran(gap=0, skills=["jump-back"])), 3).do("use")
    assert (t.pending.kind, t.pending.player) == ("jump back", 1)
