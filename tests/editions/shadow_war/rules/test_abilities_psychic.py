"""The psychic abilities of the Grey Knights and the Zoanthrope."""

import pytest

from tests.hive import Hive, boy, differs, fighter, scout, veteran
from wargame.editions.shadow_war.operatives import enlist

BARRICADE = {"kind": "barricade", "line": [[19, 18], [19, 30]]}


def knight(model="Grey Knight", *wargear, **more):
    return fighter("grey-knights", model, *wargear, **more)


def weapons(t):
    return {weapon for weapon, _ in t.pending.pairs()}


def aiming(hive):
    return hive(knight("Grey Knight Gunner"), boy(at=(20, 24)), [BARRICADE]).aim()


@differs("astral-aim", having="2+", lacking="4+")
def test_astral_aim_is_offered_before_a_shot(hive):
    t = aiming(hive)
    return t.do(*{"astral-aim"} & {*t.options}, dice=[4, 4]).needs("storm-bolter")["Hit"]


@differs("guided-aim", having="pinned", lacking="fine")
def test_astral_aim_ignores_cover(hive):
    return aiming(hive).do("astral-aim", {"weapon": "storm-bolter", "targets": [1]}, dice=[4, 4, 2, 1]).lot()


def test_astral_aim_is_tried_once_and_a_failure_leaves_the_shot():
    t = aiming(Hive).do("astral-aim", dice=[4, 5])
    assert (t.needs("storm-bolter")["Hit"], "astral-aim" in t.options) == ("4+", False)


def test_a_double_six_for_astral_aim_forbids_shooting():
    assert aiming(Hive).do("astral-aim", dice=[6, 6]).pending.kind == "paused"


def brawl(hive, weapon, *dice):
    """The knight rolls one Attack die and the Ogryn three."""
    t = hive(knight("Grey Knight", weapon), fighter("astra-militarum", "Ogryn", gap=0))
    return t.phase("melee", dice=dice)


@differs("hammerhand", having=["Hammerhand: 8 or less: 2 2"], lacking=[])
def test_hammerhand_is_tested_as_the_phase_starts(hive):
    return [line for line in brawl(hive, "nemesis-force-halberd", *[2] * 20).log if line.startswith("Hammerhand: ")]


@differs("empowered", having=1, lacking=2)
def test_hammerhand_makes_a_halberd_do_d3_damage(hive):
    return brawl(hive, "nemesis-force-halberd", 4, 4, 3, 2, 2, 2, 5, 4)[1].wounds


def test_hammerhand_makes_a_daemon_hammer_do_d6_damage():
    assert "Damage D6: 2" in brawl(Hive, "nemesis-daemon-hammer", 4, 4, 3, 2, 2, 2, 5, 2).log


def test_a_failed_hammerhand_changes_nothing():
    t = brawl(Hive, "nemesis-force-halberd", 4, 5, 3, 2, 2, 2, 5)
    assert (t[1].wounds, t.pending.kind) == (2, "paused")


@differs("overtaxed", having="Ogryn scores 7", lacking="Ogryn scores 6")
def test_a_double_six_for_hammerhand_is_a_fumble(hive):
    t = brawl(hive, "nemesis-force-halberd", 6, 6, 4, 2, 2, 2, 1, 1)
    return next(line for line in t.log if line.startswith("Ogryn scores")).partition(":")[0]


def test_hammerhand_may_be_declined_and_is_offered_in_the_enemys_turn():
    t = Hive(knight("Grey Knight", "nemesis-force-halberd"), veteran(gap=0), asks=["ability"]).phase("melee", 1)
    assert (t.pending.title, t.pending.player) == ("Hammerhand", 0)
    assert t.do("pass", dice=[3, 3, 1]).pending.kind == "paused"


def test_hammerhand_does_not_outlast_the_phase():
    t = brawl(Hive, "nemesis-force-halberd", 4, 4, 3, 2, 2, 2, 1)
    assert t.phase("melee", dice=[4, 5, 3, 2, 2, 2, 5])[1].wounds == 2


def test_hammerhand_may_be_used_on_a_structure():
    t = Hive(knight("Grey Knight", "nemesis-force-halberd"), veteran(at=(40, 40)), asks=["ability"])
    entrance = enlist(t.play, 1, t.rules.ENTRANCE)
    t.play.set_up(entrance, (10 + t[0].body.radius + entrance.body.radius, 24, 0))
    assert t.phase("melee").pending.title == "Hammerhand"


def purging(hive, target):
    return hive(knight("Justicar"), [target, fighter(target.faction, target.member["model"], at=(44, 44))]).aim()


@differs("purge-soul", having="down", lacking="fine")
def test_purge_soul_wounds_by_the_margin_without_armour(hive):
    t = purging(hive, scout(gap=8))
    return t.do("purge-soul" if "purge-soul" in t.options else "hold", dice=[4, 5, 3, 3, 3]).lot()


@pytest.mark.parametrize(("own", "theirs", "left"), [(1, 4, 3), (1, 5, 3), (2, 4, 2), (3, 4, 1)])
def test_purge_soul_sets_leadership_against_leadership(own, theirs, left):
    t = purging(Hive, fighter("astra-militarum", "Ogryn", gap=5)).do("purge-soul", dice=[1, 1, own, theirs])
    assert (t[1].wounds, t.lot(), t.pending.kind) == (left, "fine", "paused")


def test_each_purged_wound_allows_an_invulnerable_save():
    t = purging(Hive, fighter("harlequins", "Player", gap=5)).do("purge-soul", dice=[1, 1, 4, 2, 4, 3, 3])
    assert (t.lot(), t.dice) == ("down", [])


def test_purge_soul_rolls_no_more_once_its_victim_is_out():
    t = purging(Hive, fighter("harlequins", "Player", gap=5)).do("purge-soul", dice=[1, 1, 6, 1, 1, 6])
    assert (t.lot(), t.pending.kind) == ("out", "paused")


@pytest.mark.parametrize("target", [scout(gap=8.1), scout(gap=5, tokens=["hidden"])])
def test_purge_soul_needs_an_enemy_in_sight_within_eight_inches(target):
    assert "purge-soul" not in Hive(knight("Justicar"), [target, scout(at=(10, 40))]).aim().options


def test_a_failed_purge_leaves_the_shot_but_a_double_six_does_not():
    t = purging(Hive, scout(gap=5)).do("purge-soul", dice=[5, 5])
    assert ("storm-bolter" in weapons(t), "purge-soul" in t.options) == (True, False)
    assert purging(Hive, scout(gap=5)).do("purge-soul", dice=[6, 6]).pending.kind == "paused"


def flaming(*dice):
    return Hive(knight("Purifier"), boy(gap=5)).shoot("cleansing-flame", dice=dice)


def test_cleansing_flame_takes_the_place_of_a_shot():
    t = flaming(4, 5, 1)
    assert (t.lot(), t.pending.kind) == ("pinned", "paused")


def test_a_failed_cleansing_flame_leaves_other_weapons_but_a_double_six_does_not():
    assert {"storm-bolter", "cleansing-flame"} & weapons(flaming(5, 5)) == {"storm-bolter"}
    assert flaming(6, 6).pending.kind == "paused"


@pytest.mark.parametrize(("test", "wounds", "lot"), [((5, 5), 2, "pinned"), ((5, 6), 2, "fine"), ((6, 6), 1, "fine")])
def test_a_warp_blast_needs_a_test_and_a_double_six_costs_a_wound(test, wounds, lot):
    t = Hive(fighter("tyranid-warriors", "Zoanthrope"), boy()).shoot("warp-blast.lance", dice=[*test, 5, 1])
    assert (t[0].wounds, t.lot(), t.pending.kind) == (wounds, lot, "paused")


def test_a_zoanthrope_can_put_itself_out_of_action():
    t = Hive([fighter("tyranid-warriors", "Zoanthrope"), fighter("tyranid-warriors", "Ravener", at=(4, 4))], boy())
    t[0].wounds = 1
    assert t.shoot("warp-blast.lance", 2, dice=[6, 6, 6]).lot(0) == "out"


def test_psychic_attacks_belong_to_the_shooting_phase():
    t = Hive(boy(), knight("Purifier", gap=5, tokens=["overwatch"])).phase("movement").do("end", "end")
    assert {"storm-bolter", "cleansing-flame"} & weapons(t) == {"storm-bolter"}
