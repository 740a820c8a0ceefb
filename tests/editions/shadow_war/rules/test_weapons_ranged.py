"""The special rules of guns, grenades, ammunition and sights."""

import pytest

from tests.editions.shadow_war.rules.test_skills_field import (
    BARRICADE,
    THEIR_BARRICADE,
    can_shoot,
    fire,
    is_hidden,
    is_loaded,
    weapons,
)
from tests.editions.shadow_war.rules.test_skills_melee import ONES, handfuls, melee, rolls, scores
from tests.editions.shadow_war.rules.test_weapons_melee import cultist, knight, mime, neophyte, ogryn, ranger, wych
from tests.hive import Hive, boy, differs, fighter, scout, veteran
from wargame.editions.shadow_war.modifiers import is_under
from wargame.editions.shadow_war.operatives import enlist
from wargame.editions.shadow_war.sentries import ALARM
from wargame.editions.shadow_war.turns import end_turn, get_up
from wargame.engine.state import Status

TOXIC = "sniper-rifle.toxic-rounds"


def by_the_entrance(hive, ours, gap=1):
    """The entrance is number 2: Toughness 6 and three wounds."""
    t = hive(ours, boy(at=(45, 45)))
    door = enlist(t.play, 1, t.rules.ENTRANCE)
    door.body, door.status = door.body.at((10 + t[0].body.radius + door.body.radius + gap, 24.0, 0.0)), Status.ON_TABLE
    return t


def finish(t):
    """Ends the phase, if anything is still asked in it."""
    return t if t.pending.kind == "paused" else t.do("end")


def darted(hive, *dice):
    return hive(scout("sniper-rifle + toxic-rounds"), boy(gap=20)).shoot(TOXIC, dice=[4, *dice]).lot()


@differs("toxic", having="comatose", lacking="pinned")
def test_a_toxic_round_wounds_without_a_roll(hive):
    return darted(hive, 2)


@pytest.mark.parametrize(("injury", "lot"), [(1, "pinned"), (4, "comatose"), (5, "out")])
def test_toxic_injuries(injury, lot):
    assert darted(Hive, injury) == lot


def test_armour_turns_a_toxic_round():
    assert Hive(scout("sniper-rifle + toxic-rounds"), scout()).shoot(TOXIC, dice=[4, 5]).lot() == "pinned"


@pytest.mark.parametrize(
    ("ours", "weapon", "needs"),
    [
        (scout("sniper-rifle + toxic-rounds"), TOXIC, "6+"),
        (wych("splinter-pistol"), "splinter-pistol", "cannot"),
        (cultist("blight-grenades"), "blight-grenades", "6+"),
        (mime("neuro-disruptor"), "neuro-disruptor", "cannot"),
        (mime("shrieker-cannon"), "shrieker-cannon.shrieker-rounds", "cannot"),
    ],
)
def test_poisons_do_nothing_to_a_structure(ours, weapon, needs):
    assert by_the_entrance(Hive, ours, 5).aim().needs(weapon, 2)["Wound"] == needs


@differs("poisoned", having=["Wound 4+: 1"], lacking=["Wound 6+: 1"])
def test_a_splinter_pistol_wounds_an_ogryn_on_a_four(hive):
    return rolls(hive(wych("splinter-pistol"), ogryn()).shoot("splinter-pistol", dice=[4, 1]), "Wound")


@differs("neural-onslaught", having="down", lacking="pinned")
def test_a_neuro_disruptor_wounds_on_a_two_with_no_armour_save(hive):
    return hive(mime("neuro-disruptor"), scout()).shoot("neuro-disruptor", dice=[4, 2, 5]).lot()


def test_an_invulnerable_save_holds_against_a_neuro_disruptor():
    assert Hive(mime("neuro-disruptor"), scout("storm-shield")).aim().needs("neuro-disruptor")["Save"] == "3+"


@differs("bio-explosion", having=["Wound 2+: 1"], lacking=["Wound 6+: 1"])
def test_shrieker_rounds_wound_on_a_two(hive):
    return rolls(hive(mime("shrieker-cannon"), scout()).shoot("shrieker-cannon.shrieker-rounds", dice=[4, 1]), "Wound")


def test_a_gauss_flayer_retakes_a_failed_wound():
    t = Hive(fighter("necrons", "Warrior", "gauss-flayer"), veteran())
    assert t.shoot("gauss-flayer", dice=[4, 1, 3, 6]).lot() == "out"


@differs("unreliable", having="pinned", lacking="fine")
def test_a_slugga_explodes_on_a_double_one(hive):
    return hive(boy("slugga"), scout(gap=5)).shoot("slugga", dice=[6, *ONES]).lot(0)


def test_a_slugga_only_runs_out_on_a_three():
    t = Hive(boy("slugga"), scout(gap=5)).shoot("slugga", dice=[6, 1, 1, 2])
    assert (t.lot(0), is_loaded(t)) == ("fine", False)


@differs("always-tests-ammo", having=False, lacking=True)
def test_a_flamer_tests_its_ammo_each_time(hive):
    return is_loaded(hive(veteran("flamer"), boy(gap=5)).shoot("flamer", dice=ONES))


@differs("sniper-weapon", having=[True, False], lacking=[True, True])
def test_a_sniper_rifle_is_not_fired_after_a_move(hive):
    return [can_shoot(hive(scout("sniper-rifle"), boy(gap=20)).move(0, each)) for each in ("stay", (10, 25))]


def sniping(hive, die):
    t = hive(scout("sniper-rifle", tokens=["hidden"]), boy(gap=20), [BARRICADE])
    return is_hidden(t.shoot("sniper-rifle", dice=[2, die]))


@differs("silent", having=[False, True], lacking=[False, False])
def test_a_silent_shooter_stays_hidden_on_a_four(hive):
    return [sniping(hive, die) for die in (3, 4)]


@pytest.mark.parametrize(("weapon", "alarm"), [("sniper-rifle", 0), ("boltgun", 1)])
def test_a_silent_shot_raises_no_alarm(weapon, alarm):
    t = Hive(scout(weapon), boy(gap=20))
    t.state.notes[ALARM] = (0,)
    assert t.shoot(weapon, dice=[2, 6, 6]).state.notes[ALARM] == (alarm,)


@differs("blastshot", having=(True, False), lacking=(False, True))
def test_blastshot_ignores_cover_and_does_not_scatter(hive):
    t = hive(veteran("shotgun"), boy(), [THEIR_BARRICADE]).shoot("shotgun.blastshot", dice=[2, *ONES])
    return rolls(t, "Hit") == ["Hit 4+: 2"], bool(rolls(t, "Artillery"))


@differs("unwieldy", having="fine", lacking="pinned")
def test_a_thrown_krak_grenade_is_at_minus_one(hive):
    return hive(veteran("krak-grenades"), boy(gap=5)).shoot("krak-grenades", dice=[3, 1]).lot()


def test_a_launched_krak_grenade_is_neither_unwieldy_nor_a_demolition_charge():
    t = by_the_entrance(Hive, veteran("grenade-launcher-with-krak-grenades"))
    assert [t.needs(each, 2)["Hit"] for each in weapons(t)] == ["2+"]


@differs("demolition", having=(1, 0), lacking=(3, 1))
def test_a_krak_grenade_fixed_to_a_structure_needs_no_roll_to_hit(hive):
    t = by_the_entrance(hive, veteran("krak-grenades"))
    fire(t, weapons(t)[-1], 2, dice=[4, 2])
    return t[2].wounds, len(rolls(t, "Hit"))


def test_a_charge_is_fixed_from_within_an_inch():
    assert [can_shoot(by_the_entrance(Hive, veteran("melta-bombs"), gap)) for gap in (1, 1.1)] == [True, False]


@differs("demolition-only", having=False, lacking=True)
def test_a_melta_bomb_cannot_be_thrown(hive):
    return can_shoot(hive(veteran("melta-bombs"), boy(gap=1)))


@differs("fuse", having=[3, 3, 1], lacking=[1, 1, 1])
def test_a_demolition_charge_goes_off_in_its_owners_next_shooting_phase(hive):
    t = by_the_entrance(hive, veteran("demolition-charge"))
    t.dice += [1, 2, 1, 1]
    t.shoot("demolition-charge!", 2, dice=ONES)
    return [t[2].wounds, t.phase("shooting", 1)[2].wounds, t.phase("shooting", 0)[2].wounds]


def staked(hive, theirs):
    t = hive(fighter("adepta-sororitas", "Gunner", "condemnor-boltgun"), theirs, skips=["ability"])
    return len(rolls(t.shoot("condemnor-boltgun.crossbow", dice=[4, 4, 1, 2, 2, 2]), "Injury"))


@differs("psi-shock", having=3, lacking=1)
def test_a_condemnor_stake_does_three_damage_to_a_grey_knight(hive):
    return staked(hive, knight())


@pytest.mark.parametrize(
    ("theirs", "injuries"),
    [(scout(), 1), (fighter("harlequins", "Shadowseer"), 2), (fighter("tyranid-warriors", "Zoanthrope"), 2)],
)
def test_a_condemnor_stake_knows_a_psyker(theirs, injuries):
    assert staked(Hive, theirs) == injuries


@differs("independent-fire", having=("pinned", "pinned"), lacking=("pinned", "fine"))
def test_a_twin_catapult_fires_twice_at_different_targets(hive):
    twin = "twin-avenger-shuriken-catapult"
    t = hive(fighter("craftworld-eldar", "Dire Avenger", twin), [boy(at=(20, 24)), boy(at=(10, 34))])
    if t.shoot(twin, dice=[4, 1, 4, 1]).pending.title == "Second shot":
        fire(t, twin, 2)
    return t.lot(1), t.lot(2)


def webbed(hive, theirs):
    """It has been hit by a webber, and is on its feet again."""
    t = hive(neophyte("webber"), theirs).shoot("webber", dice=[5])
    t[1].tokens.pop("pinned", None)
    return t


def acts(t):
    """Whether the second fighter is offered a move, and a shot."""
    offered = []
    for phase in ("movement", "shooting"):
        if t.phase(phase, 1).pending.kind == "opening":
            t.do("end")
        offered.append(t.pending.kind != "paused")
        finish(t)
    return offered


@differs("webbed", having=[False, False], lacking=[True, True])
def test_a_webber_traps_without_a_roll_to_wound(hive):
    t = hive(neophyte("webber"), scout("boltgun")).shoot("webber", dice=[5, 1])
    t[1].tokens.pop("pinned", None)
    return acts(t)


@differs("webbed-up", having=([1, 1], [7, 6]), lacking=([1, 2], [7, 7]))
def test_a_webbed_fighter_has_one_die_and_is_encumbered(hive):
    t = melee(webbed(hive, boy(gap=4)).charge(), 3, 3, 3)
    return handfuls(t), scores(t)


def test_a_scout_breaks_free_on_a_four_and_acts_that_turn():
    assert acts(webbed(Hive, scout("boltgun")).steps(get_up(1), dice=[4])) == [True, True]


@pytest.mark.parametrize(("dice", "lot"), [([3, 4], "fine"), ([3, 3, 1], "flesh wounds")])
def test_a_web_that_holds_inflicts_a_wound_that_armour_may_save(dice, lot):
    t = webbed(Hive, scout("boltgun")).steps(get_up(1), dice=dice)
    assert (t.lot(), acts(t)) == (lot, [False, False])


def dazzled(hive):
    t = hive(mime("prismatic-grenades"), scout("boltgun", gap=6)).shoot("prismatic-grenades", dice=[4, 1])
    t[1].tokens.pop("pinned")
    return t


@differs("blinding", having="3+", lacking="2+")
def test_a_prismatic_grenade_spoils_its_victims_aim(hive):
    return dazzled(hive).aim(1).needs("boltgun", 0)["Hit"]


@differs("blinded", having=6, lacking=7)
def test_a_blinded_fighter_fights_worse(hive):
    return scores(melee(dazzled(hive).charge(), 3, 3, 3))[1]


def test_blindness_lasts_until_the_end_of_the_victims_next_turn():
    t = dazzled(Hive).steps(end_turn(0))
    skills = []
    while t.state.round < 2:
        skills.append(t.stat(1, "BS"))
        t.do("end")
    assert (set(skills), t.stat(1, "BS")) == ({3}, 4)


def hides_after_phosphor(hive):
    t = hive(ranger("phosphor-blast-pistol"), boy(), [THEIR_BARRICADE]).shoot("phosphor-blast-pistol", dice=[5, 1])
    t[1].tokens.pop("pinned")
    return "hide" in t.move(1).options


@differs("phosphor", having=False, lacking=True)
def test_a_phosphor_hit_that_does_not_wound_still_marks(hive):
    return hides_after_phosphor(hive)


@differs("glowing", having=False, lacking=True)
def test_a_glowing_fighter_cannot_hide(hive):
    return hides_after_phosphor(hive)


def test_a_stray_phosphor_shot_marks_a_friend():
    t = Hive([ranger("phosphor-blast-pistol"), ranger(at=(15, 24.9))], boy())
    assert is_under(t.shoot("phosphor-blast-pistol", 2, dice=ONES).play, t[1], "glowing")


def gassed(hive, test):
    launcher = "hallucinogen-grenade-launcher"
    return hive(mime(launcher), scout()).shoot(launcher, dice=[4, 1]).steps(get_up(1), dice=[test]).lot()


@differs("hallucinogenic", having="pinned", lacking="fine")
def test_hallucinogens_keep_a_scout_pinned_on_a_three(hive):
    return gassed(hive, 3)


@differs("hallucinating", having=["fine", "pinned"], lacking=["fine", "fine"])
def test_a_hallucinating_scout_gets_up_at_initiative_two(hive):
    return [gassed(hive, test) for test in (2, 4)]


def irradiated(hive, save):
    t = hive(fighter("inquisition", "Inquisitorial Acolyte", "rad-grenades"), ogryn(gap=6))
    t.shoot("rad-grenades", dice=[5, 6, save])
    return t.aim().needs("rad-grenades")["Wound"]


@differs("rad-sickness", having="5+", lacking="6+")
def test_a_rad_wound_lowers_toughness(hive):
    return irradiated(hive, 1)


def test_a_saved_rad_wound_does_not():
    assert irradiated(Hive, 6) == "6+"


def cleansing(hive, *test):
    return hive(fighter("grey-knights", "Purifier"), boy(gap=5)).shoot("cleansing-flame", dice=[*test, *ONES])


@differs("psychic", having=False, lacking=True)
def test_cleansing_flame_needs_a_leadership_test(hive):
    return bool(rolls(cleansing(hive, 5, 5), "Wound"))


def test_cleansing_flame_burns_when_the_test_is_passed():
    assert cleansing(Hive, 5, 4).lot() == "pinned"


def test_a_purifier_that_fails_may_shoot_a_gun_instead():
    offered = [each.id for each in cleansing(Hive, 5, 5).pending.weapons if not each.why_not]
    assert ("storm-bolter" in offered, "cleansing-flame" in offered) == (True, False)


def test_a_purifier_that_rolls_a_double_six_does_not_shoot():
    assert cleansing(Hive, 6, 6).pending.kind == "paused"


def blasting(hive, theirs, *dice):
    return hive(fighter("tyranid-warriors", "Zoanthrope"), theirs).shoot("warp-blast.lance", dice=[*dice, *ONES])


@differs("warp-blast", having="fine", lacking="flesh wounds")
def test_a_warp_blast_needs_a_leadership_test(hive):
    return blasting(hive, ogryn(), 5, 6, 3).lot()


def test_a_double_six_costs_a_zoanthrope_a_wound_with_no_save():
    t = blasting(Hive, boy(), 6, 6)
    assert (t[0].wounds, rolls(t, "Save"), t.lot(0), t.lot(1)) == (1, [], "fine", "fine")


@pytest.mark.parametrize(("theirs", "roll"), [(scout(), "Hit 3+: 1"), (knight(), "Hit 4+: 1")])
def test_a_warp_blast_is_at_minus_one_against_grey_knights(theirs, roll):
    assert rolls(blasting(Hive, theirs, 5, 5), "Hit") == [roll]
