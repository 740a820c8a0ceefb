"""Gear that helps a fighter to move, see and fight, and the Marks of Chaos."""

import pytest

from tests.hive import Hive, boy, differs, fighter, scout, veteran
from wargame.errors import IllegalAnswer, MalformedAnswer

WALL = {"kind": "wall", "line": [[12, 0], [12, 48]], "height": 3}
WALKWAY = {"kind": "walkway", "line": [[20, 20], [20, 28]], "width": 2}
BARRICADE = {"kind": "barricade", "line": [[19, 20], [19, 28]]}


def can_move(t, *answers, dice=()):
    try:
        t.move(0, *answers, dice=dice)
    except (IllegalAnswer, MalformedAnswer):
        return False
    return True


def far():
    return boy(at=(44, 44))


def scores(t):
    return [int(line.partition(" scores ")[2].partition(":")[0]) for line in t.log if " scores " in line]


def attack_dice(hive, ours):
    """How many it rolls against a Guardsman."""
    t = hive(ours, veteran(gap=0)).phase("melee", dice=[2] * 40)
    return len(next(line for line in t.log if line.startswith(f"{t.play.name(t[0])}: ")).split(": ")[1].split())


def marine(*wargear, **more):
    return fighter("chaos-space-marines", "Chaos Space Marine", *wargear, **more)


def warrior(*wargear, **more):
    return fighter("tyranid-warriors", "Tyranid Warrior", *wargear, **more)


@differs("open-ground", having=True, lacking=False)
def test_a_jump_pack_crosses_a_wall(hive):
    return can_move(hive(fighter("chaos-space-marines", "Raptor"), far(), [WALL]), (17, 24))


def test_a_jump_pack_cannot_stop_in_a_wall():
    assert not can_move(Hive(fighter("chaos-space-marines", "Raptor"), far(), [WALL]), (12, 24))


@differs("levitation", having=(True, False), lacking=(False, True))
def test_a_zoanthrope_floats_over_a_wall_but_cannot_hide_behind_it(hive):
    def position():
        return hive(fighter("tyranid-warriors", "Zoanthrope", at=(10.5, 24)), far(), [WALL])

    return can_move(position(), (13.5, 24)), can_move(position(), "hide")


def flies(rule, flier, inches):
    def play(hive):
        return tuple(can_move(hive(flier, far(), [WALL]), "fly", (10 + inches + more, 24)) for more in (0, 0.1))

    return differs(rule, having=(True, False), lacking=(False, False))(play)


test_swooping_hawk_wings_fly_twelve_inches = flies("wings", fighter("craftworld-eldar", "Autarch"), 12)
test_a_scourge_flies_twelve_inches = flies("winged-killer", fighter("dark-eldar", "Scourge"), 12)
test_a_praetorian_flies_ten_inches = flies("gravity-displacement", fighter("necrons", "Triarch Praetorian"), 10)


@pytest.mark.parametrize(("gap", "reaches"), [(11.9, True), (12.2, False)])
def test_a_flying_charge_is_not_doubled(gap, reaches):
    t = Hive(fighter("dark-eldar", "Scourge"), boy(gap=gap)).phase("movement").do([0], "fly")
    assert ("engage:1" in t.options) == reaches


@differs("flesh-hooks", having=True, lacking=False)
def test_flesh_hooks_climb_a_sheer_wall(hive):
    block = {"kind": "tower", "at": [14, 24], "size": [4, 4], "solid": True, "height": 3}
    return can_move(hive(warrior("flesh-hooks", at=(10.9, 24)), far(), [block]), "run", (13.2, 24, 3))


@differs("adrenal-glands", having=True, lacking=False)
def test_adrenal_glands_add_an_inch(hive):
    return can_move(hive(warrior("adrenal-glands"), far()), (16, 24))


@differs("preternatural-agility", having=[True, False], lacking=[False, False])
def test_a_purestrain_runs_three_times_its_move(hive):
    stealer = fighter("genestealer-cult", "Purestrain Genestealer")
    return [can_move(hive(stealer, far()), "run", (x, 24)) for x in (28, 28.1)]


def gap_of(inches):
    return [{"kind": "walkway", "line": line} for line in ([[4, 24], [12, 24]], [[12 + inches, 24], [26, 24]])]


@pytest.mark.parametrize(("roll", "level"), [(2, 0), (3, 3)])
def test_a_purestrain_leaps_d3_and_three_inches(roll, level):
    t = Hive(fighter("genestealer-cult", "Purestrain Genestealer", at=(11, 24, 3)), far(), gap_of(4.5))
    assert t.move(0, "jump", (17.1, 24, 3), dice=[roll, 1])[0].body.z == level


@differs("sure-leap", having=3, lacking=0)
def test_a_hover_drone_always_leaps_six_inches(hive):
    """It has no need to leap unless it is denied the open ground."""
    ethereal = fighter("tau-pathfinders", "Ethereal", "hover-drone", at=(11, 24, 3))
    t = Hive(ethereal, far(), gap_of(3), without=("open-ground", *hive(ethereal, far()).without))
    return t.move(0, "jump", (15.7, 24, 3), dice=[1])[0].body.z


@differs("soft-landing", having=(0, "pinned"), lacking=(0, "down"))
def test_a_flip_belt_takes_the_harm_out_of_a_fall(hive):
    troupe = [fighter("harlequins", "Player", at=(19.6, 24, 3)), fighter("harlequins", "Player", at=(44, 44))]
    t = hive(veteran("meltagun"), troupe, [WALKWAY]).shoot("meltagun", dice=[5, 1, 6, 6, 1, 3])
    return t[1].body.z, t.lot()


@differs("clip-harness", having=3, lacking=0)
def test_a_clip_harness_holds_a_fighter_that_stood_still(hive):
    t = hive(veteran("lasgun"), scout("clip-harness", at=(19.7, 24, 3)), [WALKWAY]).phase("movement", 1)
    while t.pending.kind != "paused":
        t.do("end")
    return t.shoot("lasgun", dice=[5, 1, 6, 1])[1].body.z


def test_a_clip_harness_is_loose_after_a_move():
    t = Hive(veteran("lasgun"), scout("clip-harness", at=(19.7, 25, 3), tokens=["fastened"]), [WALKWAY])
    assert t.move(1, (19.7, 24, 3)).shoot("lasgun", dice=[5, 1, 6, 1])[1].body.z == 0


@differs("photo-visor", having=("3+", "4+"), lacking=("4+", "4+"))
def test_a_photo_visor_lessens_cover_for_a_stationary_fighter(hive):
    def needs(*tokens):
        t = hive(scout("boltgun", "photo-visor", tokens=tokens), veteran(at=(20, 24)), [BARRICADE])
        return t.aim().needs("boltgun")["Hit"]

    return needs(), needs("moved")


@differs("spotlight", having=[False, True], lacking=[True, True])
def test_a_mining_suit_spots_an_inch_further(hive):
    def stays_hidden(x):
        hider = veteran(at=(20, 24), tokens=["hidden"])
        t = hive(fighter("genestealer-cult", "Neophyte Hybrid", at=(12, 24)), hider, [BARRICADE]).move(0, (x, 24))
        return "hidden" in t[1].tokens

    return [stays_hidden(x) for x in (14.1, 13.9)]


@differs("shield-arm", having=1, lacking=2)
def test_a_storm_shield_forbids_the_die_for_two_weapons(hive):
    return attack_dice(hive, fighter("inquisition", "Crusader", "power-sword", "storm-shield"))


@differs("extra-attack-die", having=4, lacking=3)
def test_a_brute_shield_adds_an_attack_die(hive):
    return attack_dice(hive, fighter("astra-militarum", "Ogryn", "power-maul", "brute-shield", without=["ripper-gun"]))


@differs("multi-limbed-horror", having=5, lacking=4)
def test_a_haemonculus_rolls_an_extra_die(hive):
    return attack_dice(hive, fighter("dark-eldar", "Haemonculus"))


@differs("encumbered", having=[6, 6], lacking=[7, 6])
def test_the_simulacrum_encumbers_its_bearer(hive):
    t = hive(fighter("adepta-sororitas", "Battle Sister", "simulacrum-imperialis"), veteran(gap=0), skips=["ability"])
    return scores(t.phase("melee", dice=[4, 3, 1]))


@differs("blade-venom", having="out", lacking="fine")
def test_blade_venom_re_rolls_a_failed_wound(hive):
    return (
        hive(fighter("dark-eldar", "Wych", "blade-venom"), veteran(gap=0)).phase("melee", dice=[3, 3, 2, 4, 1, 6]).lot()
    )


def test_blade_venom_does_nothing_for_a_pistol():
    t = Hive(fighter("dark-eldar", "Wych", "blade-venom", "splinter-pistol"), veteran())
    assert t.shoot("splinter-pistol", dice=[5, 2, 6]).dice == [6]


@differs("toxin-sacs", having=["out", "fine"], lacking=["fine", "fine"])
def test_toxin_sacs_re_roll_only_ones_to_wound(hive):
    def lot(roll):
        return hive(warrior("toxin-sacs"), veteran(gap=0)).phase("melee", dice=[2, 2, 2, 2, 3, roll, 6, 6]).lot()

    return [lot(1), lot(2)]


@differs("mirrorhelm", having=[7, 5], lacking=[7, 9])
def test_a_mirrorhelm_parries(hive):
    return scores(
        hive(fighter("dark-eldar", "Wych", "mirrorhelm"), veteran(gap=0)).phase("melee", dice=[3, 6, 2, 1, 1])
    )


@differs("digital-weapons", having=[9, 5], lacking=[8, 5])
def test_digital_weapons_make_the_first_fumble_worth_two(hive):
    t = hive(fighter("inquisition", "Ordo Xenos Inquisitor", "digital-weapons"), boy(gap=0))
    return scores(t.phase("melee", dice=[2, 2, 2, 1, 1, 1, 1, 1, 1]))


@differs("mandiblasters", having=["Wound 4+: 4", "Save 6+: 5", "Injury: 6"], lacking=[])
def test_mandiblasters_strike_at_strength_3_before_the_fight(hive):
    t = hive(fighter("craftworld-eldar", "Autarch"), veteran(gap=0)).phase("melee", dice=[4, 5, 6, *[2] * 30])
    return t.log[1:4] if t.log[0] == "Autarch: Mandiblasters" else []


@differs("acid-blood", having=["out", "fine"], lacking=["fine", "fine"])
def test_acid_blood_burns_through_the_armour_of_a_slow_opponent(hive):
    def lot(test):
        t = hive(scout(), warrior("acid-blood", gap=0))
        return t.phase("melee", dice=[4, 2, 2, 2, 2, 4, 1, test, 5, 6]).lot(0)

    return [lot(5), lot(4)]


def test_acid_blood_needs_an_unsaved_wound():
    assert Hive(scout(), warrior("acid-blood", gap=0)).phase("melee", dice=[4, 2, 2, 2, 2, 4, 6, 6]).dice == [6]


@differs("mark-of-khorne", having=2, lacking=1)
def test_khorne_adds_an_attack(hive):
    return attack_dice(hive, marine("mark-of-khorne"))


@differs("mark-of-nurgle", having="Wound 6+: 1", lacking="Wound 5+: 1")
def test_nurgle_adds_toughness(hive):
    return hive(veteran("lasgun"), marine("mark-of-nurgle")).shoot("lasgun", dice=[5, 1]).log[2]


@differs("mark-of-slaanesh", having="fine", lacking="pinned")
def test_slaanesh_adds_initiative(hive):
    return hive([marine("mark-of-slaanesh", tokens=["pinned"]), marine(at=(10, 26))], far()).turn(dice=[5]).lot(0)


@differs("mark-of-chaos-undivided", having=[1], lacking=[])
def test_chaos_undivided_adds_leadership(hive):
    t = hive(marine("mark-of-chaos-undivided"), fighter("harlequins", "Player", gap=3))
    return t.charge(dice=[4, 5]).engaged(0)


@differs("weapon-training", having=[7, 6], lacking=[6, 6])
def test_an_acolyte_may_have_better_weapon_skill(hive):
    t = hive(fighter("inquisition", "Inquisitorial Acolyte", "weapon-training"), veteran(gap=0))
    return scores(t.phase("melee", dice=[3, 3, 1]))


@differs("ballistic-training", having="pinned", lacking="fine")
def test_an_acolyte_may_have_better_ballistic_skill(hive):
    t = hive(fighter("inquisition", "Inquisitorial Acolyte", "ballistic-training", "lasgun"), boy())
    return t.shoot("lasgun", dice=[2, 1]).lot()
