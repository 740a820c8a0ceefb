"""Armour, shields and fields. Every fighter here is shot with a 5 to hit and a 6 to wound, unless it says otherwise."""

import pytest

from tests.hive import Hive, boy, differs, fighter, scout, veteran


def terminator():
    return fighter("space-marine-scouts", "Terminator")


def lasgun_hit(hive, target, *dice):
    return hive(veteran("lasgun"), [target, far_friend(target)]).shoot("lasgun", dice=[5, 6, *dice])


def far_friend(target):
    return fighter(target.faction, target.member["model"], at=(44, 44))


def unharmed(t):
    return "out" if t[1].wounds == 0 else "unharmed" if t[1].wounds == t.rules.card(t[1].card).wounds else "wounded"


def saves_on(rule, target, needs, gun="lasgun"):
    """The score saves and one less does not. Without the rule, the score does not."""

    def play(hive):
        def saved(roll):
            t = hive(veteran(gun), [target, far_friend(target)]).shoot(gun, dice=[5, 6, roll, 6, 6, 6, 6, 6, 6])
            return unharmed(t) == "unharmed" and f"Save {needs}+: {roll}" in t.log

        return saved(needs), saved(needs - 1)

    return differs(rule, having=(True, False), lacking=(False, False))(play)


def wards_on(rule, target, needs):
    """Against a meltagun, which leaves no armour save."""
    return saves_on(rule, target, needs, "meltagun")


test_power_armour_saves_on_3 = saves_on("armour-3", fighter("chaos-space-marines", "Chaos Space Marine"), 3)
test_scout_armour_saves_on_4 = saves_on("armour-4", scout(), 4)
test_recon_armour_saves_on_5 = saves_on("armour-5", fighter("tau-pathfinders", "Pathfinder"), 5)
test_squig_hide_saves_on_6 = saves_on("armour-6", boy(), 6)
test_a_storm_shield_saves_on_3 = wards_on("invulnerable-3", fighter("inquisition", "Crusader", "storm-shield"), 3)
test_a_holo_suit_saves_on_4 = wards_on("invulnerable-4", fighter("harlequins", "Player"), 4)
test_the_mark_of_tzeentch_saves_on_5 = wards_on(
    "invulnerable-5", fighter("chaos-space-marines", "Chaos Space Marine", "mark-of-tzeentch"), 5
)
test_sicarian_armour_saves_on_6 = wards_on("invulnerable-6", fighter("skitarii", "Sicarian Ruststalker"), 6)
test_shield_of_faith_saves_on_6 = wards_on("shield-of-faith", fighter("adepta-sororitas", "Battle Sister"), 6)
test_hyper_reflexes_save_on_5 = wards_on("hyper-reflexes", fighter("genestealer-cult", "Purestrain Genestealer"), 5)
test_uncanny_reflexes_save_on_5 = wards_on("uncanny-reflexes", fighter("inquisition", "Death Cult Assassin"), 5)
test_a_shield_generator_saves_on_4 = wards_on("shield-generator", fighter("tau-pathfinders", "Ethereal"), 4)
test_a_warp_field_saves_on_3 = wards_on("warp-field", fighter("tyranid-warriors", "Zoanthrope"), 3)
test_impossible_form_saves_on_3 = wards_on("impossible-form", fighter("harlequins", "Solitaire"), 3)


@differs("blast-padding", having="pinned", lacking="down")
def test_flak_armour_saves_on_5_against_a_template(hive):
    t = hive(scout("frag-grenades"), [veteran(gap=6), veteran(at=(44, 44))])
    return t.shoot("frag-grenades", dice=[5, 6, 5, 3]).lot()


def test_flak_armour_saves_only_on_6_against_a_lasgun():
    assert lasgun_hit(Hive, veteran(), 5, 3).lot() == "down"


@differs("terminator-plate", having="fine", lacking="down")
def test_terminator_armour_saves_on_two_dice(hive):
    return lasgun_hit(hive, terminator(), 1, 2).lot()


@differs("angelic-visage", having="pinned", lacking="out")
def test_a_seraphim_re_rolls_a_failed_invulnerable_save(hive):
    t = hive(fighter("dark-eldar", "Wych", "blaster"), fighter("adepta-sororitas", "Seraphim"))
    return t.shoot("blaster", dice=[5, 6, 1, 6, 6, 6]).lot()


def test_a_seraphim_does_not_re_roll_her_armour_save():
    assert lasgun_hit(Hive, fighter("adepta-sororitas", "Seraphim"), 1, 3).lot() == "down"


@differs("wychs-dodge", having="fine", lacking="out")
def test_a_wych_dodges_a_blow_on_4(hive):
    return hive(veteran(), fighter("dark-eldar", "Wych", gap=0)).phase("melee", dice=[5, 3, 6, 4, 6]).lot()


def test_a_wych_does_not_dodge_a_shot():
    assert lasgun_hit(Hive, fighter("dark-eldar", "Wych"), 4, 3).lot() == "down"


def pinned_only_by_high_impact(rule, target):
    """Neither hit wounds. The first is of Strength 3, and the second of Strength 8."""

    def play(hive):
        return tuple(hive(veteran(gun), target).shoot(gun, dice=[5, 1]).lot() for gun in ("lasgun", "meltagun"))

    return differs(rule, having=("fine", "pinned"), lacking=("pinned", "pinned"))(play)


test_a_terminator_is_unshakeable = pinned_only_by_high_impact("unshakeable", terminator())
test_a_harlequin_is_unshakeable = pinned_only_by_high_impact("unshakeable", fighter("harlequins", "Player"))
test_a_purestrain_is_unstoppable = pinned_only_by_high_impact(
    "unstoppable-killer", fighter("genestealer-cult", "Purestrain Genestealer")
)
test_an_arco_flagellant_is_insensate = pinned_only_by_high_impact(
    "insensate-to-pain", fighter("inquisition", "Arco-flagellant")
)
test_a_synapse_creature_shrugs_off_light_fire = pinned_only_by_high_impact(
    "synapse-creature", fighter("tyranid-warriors", "Tyranid Warrior")
)


@differs("cumbersome", having="pinned", lacking="fine")
def test_carapace_armour_takes_1_from_initiative(hive):
    t = hive([veteran("carapace-armour", tokens=["pinned"]), veteran(at=(10, 26))], boy(gap=30))
    return t.turn(dice=[3]).lot(0)


def needs(hive, target, gun="lasgun", terrain=(), number=1):
    return hive(veteran(gun), target, terrain).aim().needs(gun, number)["Hit"]


def ogryn(**more):
    return fighter("astra-militarum", "Ogryn", "slabshield", **more)


@differs("slabshield", having=("4+", "2+"), lacking=("2+", "2+"))
def test_a_slabshield_is_cover_from_the_front_only(hive):
    return needs(hive, ogryn()), needs(hive, ogryn(facing=0))


@pytest.mark.parametrize(("at", "sheltered"), [((21.023, 24.767), True), ((21.1, 24.85), False), ((20, 25.279), False)])
def test_a_slabshield_shelters_a_friend_that_touches_its_back(at, sheltered):
    t = Hive(veteran("lasgun", at=(10, 33)), [ogryn(at=(20, 24), facing=3.14), veteran(at=at)]).aim()
    assert (t.needs("lasgun", 2)["Hit"] == "5+") == sheltered


@differs("shadowloom", having="3+", lacking="2+")
def test_a_shadowloom_is_partial_cover_in_the_open(hive):
    return needs(hive, fighter("necrons", "Immortal", "shadowloom"))


@differs("stealth-field", having="4+", lacking="2+")
def test_a_stealth_field_is_cover_that_a_photo_visor_does_not_lessen(hive):
    t = hive(veteran("lasgun", "photo-visor"), fighter("tau-pathfinders", "Stealth Team Shas'ui"))
    return t.aim().needs("lasgun")["Hit"]


@differs("plasma-syphon", having=("5+", "2+"), lacking=("3+", "2+"))
def test_a_plasma_syphon_spoils_the_aim_of_plasma_weapons_only(hive):
    inquisitor = fighter("inquisition", "Ordo Xenos Inquisitor", "ulumeathi-plasma-syphon")
    t = hive(veteran("plasma-gun", "lasgun"), inquisitor).aim()
    return t.needs("plasma-gun.low-energy")["Hit"], t.needs("lasgun")["Hit"]


def in_range(hive, shooter, targets):
    return hive(shooter, targets).phase("shooting").pending.kind == "shoot"


@differs("camo-gear", having=[True, False], lacking=[True, True])
def test_camo_gear_takes_four_inches_off_a_range(hive):
    return [in_range(hive, veteran("lasgun"), scout("camo-gear", gap=gap)) for gap in (20, 20.1)]


def test_camo_gear_is_no_help_against_a_template():
    assert in_range(Hive, veteran("frag-grenades"), scout("camo-gear", gap=9))


@differs("phantasmancer", having=[True, False], lacking=[True, True])
def test_a_shadowseer_takes_eight_inches_off_a_range(hive):
    return [in_range(hive, veteran("lasgun"), fighter("harlequins", "Shadowseer", gap=gap)) for gap in (16, 16.1)]


@pytest.mark.parametrize(("y", "seen"), [(30.9, False), (31.1, True)])
def test_a_shadowseer_veils_friends_within_six_inches(y, seen):
    troupe = [fighter("harlequins", "Player", at=(30, 24)), fighter("harlequins", "Shadowseer", at=(30, y))]
    assert in_range(Hive, veteran("lasgun"), troupe) == seen


@differs("prismatic-blur", having=("2+", "4+"), lacking=("2+", "3+"))
def test_a_harlequin_that_ran_is_at_minus_two(hive):
    return tuple(needs(hive, fighter("harlequins", "Player", tokens=tokens)) for tokens in ([], ["ran"]))
