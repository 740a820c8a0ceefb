"""The rules of the Dark Eldar, each with and without."""

import pytest

from tests.army import Table, differs, guardsmen, marines, model, squad
from tests.editions.third.rules.test_eldar import breaks_off, damage_rolls, dice, fight, needs, shot_by, strikes_first


def dark(name, *wargear, count=1, without=(), **more):
    return squad("dark-eldar", model(name, *wargear, count=count, without=without), **more)


def drugged(drug, **more):
    return dark("Warrior", rules=(f"drug-of-{drug}",), **more)


@differs("agoniser", having=False, lacking=True)
def test_an_agoniser_wounds_on_a_four_without_a_save(table):
    return fight(table, dark("Warrior", "agoniser"), marines(), 4).alive(1)


def test_an_agoniser_glances_any_armour_on_a_six():
    t = Table(dark("Warrior", "agoniser"), squad("space-marines", "Land Raider", gap=2)).charge(0, 1, dice=[6, 5, 1])
    assert damage_rolls(t) == ["Glancing hit"]


@differs("poisoned-blades", having="2+", lacking="5+")
def test_poison_wounds_on_a_two(table):
    return needs(fight(table, dark("Warrior", "poisoned-blades"), marines(), 4), "To wound")


@differs("scissorhand", having=(3, "2+"), lacking=(2, "5+"))
def test_a_scissorhand_is_poisoned_and_one_more_attack(table):
    t = fight(table, dark("Sybarite", "scissorhand"), marines(), 4)
    return dice(t, "Sybarite"), needs(t, "To wound")


@differs("punisher", having=False, lacking=True)
def test_a_punisher_is_a_strong_power_weapon(table):
    return fight(table, dark("Incubus"), marines(), 4).alive(1)


@differs("tormentor-helm", having=2, lacking=1)
def test_a_tormentor_helm_is_a_second_weapon(table):
    return dice(fight(table, dark("Incubus"), marines()), "Incubus")


@differs("hellglaive", having="4+", lacking="5+")
def test_a_hellglaive_is_stronger_on_the_charge(table):
    return needs(fight(table, dark("Hellion"), marines(), 4, charge=True), "To wound")


@differs("soul-seeker-ammunition", having=1, lacking=0)
def test_soul_seekers_roll_misses_again(table):
    return dice(table(dark("Sybarite", "soul-seeker-ammunition"), marines(gap=15)).shoot(1, dice=[1, 1]), "Re-roll")


@differs("goblet-of-spite", having="3+", lacking="4+")
def test_the_goblet_hits_on_a_three(table):
    return needs(fight(table, dark("Succubus", "goblet-of-spite"), marines()), "Succubus")


@differs("wych-dodge", having="4+", lacking="6+")
def test_a_wych_dodges_blows(table):
    return needs(fight(table, dark("Wych"), marines(), 4), "Save")


def test_a_wych_does_not_dodge_shots():
    assert needs(shot_by(Table, dark("Wych")), "Save") is None


@differs("wych-weapons", having=(1, "4+", "4+"), lacking=(2, "3+", "4+"))
def test_wych_weapons_hamper_the_enemy(table):
    foe = squad("eldar", model("Warlock", "enhance", "shuriken-pistol", "close-combat-weapon"))
    t = fight(table, dark("Wych", "wych-weapons"), foe)
    return dice(t, "Warlock"), needs(t, "Warlock"), needs(t, "Wych")


@differs("combat-drugs", having=["0:drug-of-strength"] * 2, lacking=[])
def test_a_squad_rolls_for_its_drug(table):
    return [each.rule for each in table(dark("Wych", count=2), marines(gap=30)).turn(dice=[3]).state.lasting]


@differs("drug-dispenser", having=(2, 2), lacking=(0, 3))
def test_two_doses_wound_on_a_double(table):
    t = table(dark("Archon", "combat-drugs"), marines()).phase("assault")
    if t.pending.kind == "dose":
        t.do("drug-of-fury", "drug-of-skill", "pass", dice=[2, 2])
    return len(t.state.lasting), t[0].wounds


def test_three_doses_kill_on_a_triple():
    t = Table(dark("Archon", "combat-drugs"), marines()).phase("assault")
    assert not t.do("drug-of-fury", "drug-of-skill", "drug-of-focus", "pass", dice=[2] * 3).alive(0)


@differs("drug-of-speed", having="charger", lacking="paused")
def test_the_drug_of_speed(table):
    return table(drugged("speed"), marines(gap=11)).phase("assault").pending.kind


@differs("warp-beast", having="charger", lacking="paused")
def test_a_warp_beast_assaults_twelve_inches(table):
    return table(dark("Warp Beast"), marines(gap=11)).phase("assault").pending.kind


@differs("drug-of-skill", having="3+", lacking="4+")
def test_the_drug_of_skill(table):
    return needs(fight(table, drugged("skill"), marines()), "Warrior")


@differs("drug-of-strength", having="4+", lacking="5+")
def test_the_drug_of_strength(table):
    return needs(fight(table, drugged("strength"), marines(), 4), "To wound")


@differs("drug-of-reflex", having="Warrior", lacking="Dire Avenger Exarch")
def test_the_drug_of_reflex(table):
    return strikes_first(fight(table, drugged("reflex"), squad("eldar", "Dire Avenger Exarch")))


@differs("drug-of-focus", having=1, lacking=0)
def test_the_drug_of_focus(table):
    return dice(fight(table, drugged("focus"), marines()), "Re-roll")


@differs("drug-of-fury", having=2, lacking=1)
def test_the_drug_of_fury(table):
    return dice(fight(table, drugged("fury"), marines()), "Warrior")


@differs("shadow-field", having=["2+"], lacking=[])
def test_a_shadow_field_saves_until_it_fails(table):
    t = table(marines(), dark("Archon", "shadow-field", gap=20))
    t.shoot(1, dice=[6, 6, 1]).dice.clear()
    t.state.models[0].tokens.clear()
    t.shoot(1, dice=[6, 6])
    assert t[1].wounds == 1
    return [label.split()[-1] for label, _ in t.rolls("Save")]


@differs("stupid", having=False, lacking=True)
def test_grotesques_need_a_test_to_move(table):
    t = table([dark("Grotesque"), dark("Warrior")], marines(gap=30)).turn(dice=[3, 3])
    return 0 in t.pending.models


@differs("grotesque-flesh", having=2, lacking=1)
def test_grotesques_ignore_light_shots(table):
    return shot_by(table, dark("Grotesque", gap=20), "boltgun")[1].wounds


def test_grotesques_fall_to_heavy_shots():
    assert not shot_by(Table, dark("Grotesque")).alive(1)


@differs("terrifying-opponent", having=True, lacking=False)
def test_those_beaten_by_grotesques_run(table):
    t = table(dark("Grotesque"), guardsmen(2, gap=0)).phase("assault", dice=[6, 1, 6] + [1] * 5 + [1, 2] * 4)
    return "fleeing" in t[1].tokens or "fleeing" in t[2].tokens


@differs("shadow-skinned", having=("5+", "Mandrake"), lacking=(None, "Dire Avenger Exarch"))
def test_mandrakes_are_always_in_cover(table):
    charged = fight(table, squad("eldar", "Dire Avenger Exarch"), dark("Mandrake"), charge=True)
    return needs(shot_by(table, dark("Mandrake")), "Save"), strikes_first(charged)


@differs("turbo-boosters", having=(24, "paused", "paused", "4+"), lacking=(12, "shooter", "charger", None))
def test_reavers_that_boost_only_dodge(table):
    raced = {"moved": 1300}
    t = table(dark("Reaver", tokens=raced), marines(gap=4))
    return (
        table(dark("Reaver"), marines()).move(0).pending.march.allowance,
        t.phase("shooting").pending.kind,
        table(dark("Reaver", tokens=raced), marines(gap=4)).phase("assault").pending.kind,
        needs(shot_by(table, dark("Reaver", tokens=raced)), "Save"),
    )


@differs("skyboard", having=("4+", "5+"), lacking=(None, None))
def test_a_skyboard_armours_and_jinks(table):
    still, moving = dark("Hellion", gap=20), dark("Hellion", tokens={"moved": 300})
    return needs(shot_by(table, still, "boltgun"), "Save"), needs(shot_by(table, moving), "Save")


@differs("hit-and-run", having=[], lacking=[1])
def test_hellions_break_off(table):
    return breaks_off(table, dark("Hellion"))


@pytest.mark.parametrize("face", [1, 2])
def test_a_talos_adds_its_charge_to_its_die(face):
    assert dice(fight(Table, dark("Talos"), marines(), face, charge=True), "Talos: to hit") == face + 1


@differs("talos-claws", having=2, lacking=0)
def test_a_talos_rolls_for_its_attacks(table):
    return dice(fight(table, dark("Talos"), marines(), 2), "Talos: to hit")
