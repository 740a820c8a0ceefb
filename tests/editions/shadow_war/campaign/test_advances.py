"""The Advance table, the skill tables, and promotion."""

import pytest

from tests.campaigning import rig
from tests.editions.shadow_war.campaign.sprawl import (
    as_fielded,
    asked,
    card,
    fought,
    lot,
    names,
    one,
    options,
    rest,
    start,
    team,
    two_dice,
    war,
)
from tests.hive import Hive, boy, veteran
from wargame.editions.shadow_war.recruitment import skill_tables
from wargame.editions.shadow_war.words import RAISABLE, Stat

SKILLS = {
    "combat": ["combat-master", "disarm", "feint", "block", "counter-attack", "step-aside"],
    "ferocity": ["berserk-charge", "impetuous", "iron-will", "killer-reputation", "nerves-of-steel", "true-grit"],
    "guerilla": ["armourer", "scavenger", "hunter", "medic", "destined-for-greatness", "survivor"],
    "agility": ["catfall", "dodge", "jump-back", "great-leap", "catch-grenade", "sprint"],
    "muscle": ["bodycheck", "burly", "crushing-blow", "headbutt", "hurl-opponent", "iron-jaw"],
    "shooting": ["crack-shot", "fast-shot", "gunfighter", "hip-shooting", "marksman", "ammo-hound"],
    "stealth": ["ambush", "dive", "escape-artist", "evade", "infiltration", "sneak-up"],
}


def advancing(*totals, faction="space-marine-scouts", kind="Scout", sub_faction=None, **member):
    """A referee's award needs no battle."""
    c = war(faction, "tyranid-warriors")
    who = one(c, kind)
    who.change(**member)
    team(c).sub_faction = sub_faction
    rig(c, *(die for total in totals for die in two_dice(total)))
    c.answer({"do": "amend", "key": f"{who.number}.roll", "value": 1})
    return c, who


@pytest.mark.parametrize(
    ("total", "offered"),
    [
        *((total, ["T", "W"]) for total in (2, 3)),
        (4, ["S", "A"]),
        *((total, ["combat", "agility", "shooting"]) for total in range(5, 10)),
        (10, ["M", "I"]),
        *((total, ["WS", "BS"]) for total in (11, 12)),
    ],
)
def test_the_advance_table(total, offered):
    assert options(advancing(total)[0]) == offered


@pytest.mark.parametrize(
    ("total", "stat", "before"),
    [(2, "T", 4), (2, "W", 1), (4, "S", 4), (4, "A", 1), (10, "M", 5), (10, "I", 4), (11, "WS", 4), (11, "BS", 4)],
)
def test_an_advance_is_in_force_in_the_next_battle(total, stat, before):
    c, who = advancing(total)
    c.answer(stat)
    t = Hive(as_fielded(start(c), who), boy())
    assert (t[0].wounds if stat == "W" else t.stat(0, stat)) == before + 1
    assert dict(t.rules.datacard(t.play, t[0]).profile)[stat] == str(before + 1)


def test_ballistic_skill_shows_in_the_odds():
    def needs(stat):
        c, who = advancing(11, wargear=("boltgun",))
        c.answer(stat)
        return Hive(as_fielded(start(c), who), boy(gap=20)).aim().needs("boltgun")["Hit"]

    assert (needs("WS"), needs("BS")) == ("3+", "2+")


def test_each_characteristic_rises_once():
    assert advancing(2, advances=(Stat.T,))[1].member.advances == ("T", "W")
    assert options(advancing(3, 10, advances=(Stat.T, Stat.W))[0]) == ["M", "I"]


@pytest.mark.parametrize("first", [1, 3, 5])
@pytest.mark.parametrize("table", SKILLS)
def test_the_skill_tables(table, first):
    c, _ = advancing(7, kind="Scout Sergeant", sub_faction="Salamanders" if table == "muscle" else None)
    rig(c, first, first + 1)
    c.answer(table)
    assert options(c) == SKILLS[table][first - 1 : first + 1]


@pytest.mark.parametrize(
    ("sub_faction", "kind", "tables"),
    [
        ("Goffs", "Boy", ["combat", "ferocity", "muscle"]),
        ("Blood Axes", "Boy", ["combat", "shooting", "stealth"]),
        ("Blood Axes", "Spanner Boy", ["combat", "guerilla", "shooting", "stealth"]),
        ("Evil Sunz", "Boss Nob", ["combat", "ferocity", "guerilla", "agility", "muscle", "shooting"]),
    ],
)
def test_tables_go_by_sub_faction_and_role(sub_faction, kind, tables):
    assert options(advancing(7, faction="orks", kind=kind, sub_faction=sub_faction)[0]) == tables


def test_a_double_has_one_die_again_and_two_known_skills_both():
    c, _ = advancing(7, skills=("disarm", "feint"))
    rig(c, 2, 2, 2, 3, 6, 1)
    c.answer("combat")
    assert options(c) == ["step-aside", "combat-master"]


@pytest.mark.parametrize(("skill", "needs"), [("evade", "4+"), ("dive", "3+")])
def test_a_skill_is_in_force_in_the_next_battle(skill, needs):
    c, who = advancing(7, kind="Scout Sergeant", wargear=())
    rig(c, 2, 4)
    c.answer("stealth")
    c.answer(skill)
    t = Hive(veteran("lasgun"), as_fielded(start(c), who, gap=20))
    assert t.aim().needs("lasgun")["Hit"] == needs


def test_destined_for_greatness_rolls_again():
    c, _ = advancing(7, 4, kind="Scout Sergeant", skills=("destined-for-greatness",))
    c.answer("yes")
    assert options(c) == ["S", "A"]


def test_a_tyranid_rolls_again_for_a_skill_and_at_last_gains_nothing():
    assert options(advancing(7, 9, 4, faction="tyranid-warriors", kind="Tyranid Alpha")[0]) == ["S", "A"]
    c = war("tyranid-warriors", "orks")
    for each in team(c).fighters:
        each.change(advances=RAISABLE)
    assert fought(c).pending.seat == 1


def test_neither_new_recruits_nor_drones_advance():
    c = fought(war("tau-pathfinders", "orks"))
    assert [option.label for option in c.pending.options] == ["Or'kesh", "Vash'ti", "Mon'ru", "El'sha"]


def test_a_champion_keeps_what_it_won_in_the_battle():
    c = war("chaos-space-marines", "orks")
    champion = one(c, "Aspiring Champion")
    blank = next(each for each in start(c).blanks if each.key.endswith("advance"))
    c.answer({"facts": {blank.key: blank.words.index("+1 S")}})
    assert champion.member.advances == ("S",)


def test_a_new_recruit_earns_a_mark_unless_it_went_out_of_action():
    c = war("orks", "orks")
    first, second, _ = (each for each in team(c).fighters if each.member.model == "Yoof")
    rest(fought(c, None, lot(first), [4]))
    assert (first.marks, second.marks) == (0, 1)


def promoted(faction, kind, marks=2):
    c = war(faction, "tyranid-warriors")
    who = one(c, kind)
    who.marks = marks
    return fought(c), who


@pytest.mark.parametrize(("marks", "role", "skill"), [(1, "new recruit", 3), (2, "trooper", 4)])
def test_the_third_mark_makes_a_trooper_with_the_same_equipment(marks, role, skill):
    c, who = promoted("orks", "Yoof", marks)
    t = Hive(as_fielded(start(rest(c)), who), boy())
    assert (t.rules.card(t[0].card).role, t.stat(0, "WS"), who.member.wargear) == (role, skill, ("choppa", "slugga"))


@pytest.mark.parametrize(("faction", "kind"), [("chaos-space-marines", "Chaos Cultist"), ("necrons", "Warrior")])
def test_cultists_and_necron_warriors_keep_their_profile_and_may_then_learn(faction, kind):
    c, who = promoted(faction, kind)
    before = card(c, who)
    after = card(rest(c), who)
    assert (after.role, after.profile, after.kit) == ("trooper", before.profile, before.kit)
    asked(fought(c), "Advance")
    assert str(who.number) in options(c)


def test_a_necron_warrior_learns_only_shooting_skills_and_an_immortal_ferocity_too():
    c, who = promoted("necrons", "Warrior")
    tables = [skill_tables(card(rest(c), each), None) for each in (who, one(c, "Immortal"))]
    assert tables == [("Shooting",), ("Ferocity", "Shooting")]


def test_a_guardian_is_re_equipped_and_misses_a_mission():
    c, who = promoted("craftworld-eldar", "Guardian Defender")
    kit = {item.id for item in card(rest(c), who).kit}
    assert kit == {"combat-blade", "aspect-armour", "avenger-shuriken-catapult"}
    assert who.name not in names(start(c))


@pytest.mark.parametrize(("item", "skills"), [("weapon-training", [4, 3]), ("ballistic-training", [3, 4])])
def test_an_initiate_chooses_its_training(item, skills):
    c, who = promoted("inquisition", "Inquisitorial Initiate")
    asked(c, "Promotion")
    c.answer(item)
    t = Hive(as_fielded(start(rest(c)), who), boy())
    assert [t.stat(0, "WS"), t.stat(0, "BS")] == skills
