"""Sights, special ammunition and reloads."""

import pytest

from tests.editions.shadow_war.rules.test_skills_field import can_shoot, fire, is_loaded, weapons
from tests.editions.shadow_war.rules.test_skills_melee import ONES, rolls
from tests.editions.shadow_war.rules.test_weapons_melee import cultist, knight, ogryn, wych
from tests.hive import Hive, boy, differs, fighter, scout, veteran

RED_DOT = "boltgun + red-dot-laser-sight"
HELLFIRE = "boltgun.hellfire-bolts"
HOTSHOT = "lasgun.hotshot-laser-power-pack"


@differs("gitfinda", having="pinned", lacking="fine")
def test_a_gitfinda_adds_one_to_ballistic_skill(hive):
    return hive(fighter("orks", "Flash Git"), scout()).shoot("snazzgun.bullets", dice=[3, 1]).lot()


@differs("hellfire-bolts", having=1, lacking=2)
def test_hellfire_bolts_do_d3_damage(hive):
    return hive(scout("boltgun + hellfire-bolts"), ogryn()).shoot(HELLFIRE, dice=[4, 5, 3])[1].wounds


@pytest.mark.parametrize(("weapon", "lot"), [(HELLFIRE, "pinned"), ("boltgun", "fine")])
def test_hellfire_bolts_may_explode_and_ordinary_ones_do_not(weapon, lot):
    assert Hive(scout("boltgun + hellfire-bolts"), ogryn()).shoot(weapon, dice=[6, *ONES]).lot(0) == lot


@differs("hotshot-pack", having=(["Wound 4+: 1"], False), lacking=(["Wound 5+: 1"], True))
def test_a_hotshot_pack_is_stronger_and_runs_out_on_a_five(hive):
    t = hive(veteran("lasgun + hotshot-laser-power-pack"), boy()).shoot(HOTSHOT, dice=[6, 1, 2, 3])
    return rolls(t, "Wound"), is_loaded(t)


@differs("red-dot-laser-sight", having=["Hit 2+: 4", "Save 6+: 6"], lacking=["Hit 3+: 4"])
def test_a_red_dot_helps_to_hit_and_warns_the_target(hive):
    return rolls(hive(scout(RED_DOT), boy(gap=15)).shoot("boltgun", dice=[4, 4, 6]), ("Hit", "Save"))


@pytest.mark.parametrize("theirs", [boy(facing=0), boy(tokens=["pinned"]), boy(tokens=["down"])])
def test_a_red_dot_is_not_seen_from_behind_or_from_the_ground(theirs):
    assert Hive(scout(RED_DOT), theirs).aim().needs("boltgun")["Save"] == "none"


def test_a_red_dot_may_be_left_off():
    needs = Hive(scout(RED_DOT), boy(gap=15)).aim().do("sight").needs("boltgun")
    assert (needs["Hit"], needs["Save"]) == ("3+", "none")


@differs("telescopic-sight", having=[True, True, False], lacking=[True, False, False])
def test_a_telescopic_sight_takes_a_lasgun_to_thirty_six_inches(hive):
    shooter = veteran("lasgun + telescopic-sight", at=(2, 24))
    return [can_shoot(hive(shooter, boy(gap=gap))) for gap in (24, 36, 36.1)]


def test_a_telescopic_sight_is_no_use_after_a_move():
    assert not can_shoot(Hive(veteran("lasgun + telescopic-sight"), boy(gap=30)).move(0, (11, 24)))


@differs("inferno-bolts", having=["Save 6+: 6"], lacking=["Save 4+: 6"])
def test_inferno_bolts_are_at_minus_three(hive):
    t = hive(cultist("boltgun + inferno-bolts"), knight()).shoot("boltgun.inferno-bolts", dice=[4, 4, 6])
    return rolls(t, "Save")


@differs(
    "psybolts",
    having=["Wound 3+: 4", "Save 5+: 6", "Ammo 6+: 3 3"],
    lacking=["Wound 4+: 4", "Save 4+: 6", "Ammo 5+: 3 3"],
)
def test_psybolts_have_their_own_profile(hive):
    t = hive(knight("storm-bolter + psybolts"), knight()).shoot("storm-bolter.psybolts", dice=[6, 4, 6, 3, 3])
    return rolls(t, ("Wound", "Save", "Ammo"))


@pytest.mark.parametrize(
    ("who", "gun", "rounds"), [(cultist, "boltgun", "inferno-bolts"), (knight, "storm-bolter", "psybolts")]
)
def test_rare_ammunition_runs_out_alone_and_the_reload_is_kept_for_the_rest(who, gun, rounds):
    t = Hive(who(f"{gun} + {rounds} + weapon-reload"), ogryn()).shoot(f"{gun}.{rounds}", dice=[6, 1, 1, 2])
    assert {each.partition("*")[0] for each in weapons(t)} == {gun}
    assert can_shoot(fire(t, gun, dice=[6, 1, 1, 2, 3, 3]))


@differs("soul-seeker-rounds", having=["pinned", "fine"], lacking=["fine", "fine"])
def test_soul_seeker_rounds_retake_ones_and_no_other_miss(hive):
    def lot(die):
        t = hive(wych("splinter-pistol + soul-seeker-rounds"), boy())
        return t.shoot("splinter-pistol.soul-seeker-rounds", dice=[die, 4, 1]).lot()

    return [lot(1), lot(2)]


def reloading(hive):
    return hive(veteran("lasgun + weapon-reload"), ogryn()).shoot("lasgun", dice=[6, 1, 1, 1, 3, 3])


@differs("weapon-reload", having=True, lacking=False)
def test_a_reload_retakes_the_first_failed_ammo_roll(hive):
    return is_loaded(reloading(hive))


def test_a_reload_serves_once():
    assert not is_loaded(reloading(Hive).shoot("lasgun", dice=[6, 1, 1, 1, 3, 3]))


@pytest.mark.parametrize(("die", "loaded"), [(3, True), (2, False)])
def test_a_reload_of_grenades_passes_on_a_three(die, loaded):
    t = Hive(veteran("krak-grenades + weapon-reload"), boy(gap=5))
    assert is_loaded(t.shoot("krak-grenades", dice=[6, 1, die])) == loaded
