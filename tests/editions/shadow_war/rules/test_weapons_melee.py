"""The special rules of hand-to-hand weapons. Veterans have WS, S, T and I 3 and one Attack."""

import pytest

from tests.editions.shadow_war.rules.test_skills_melee import BEHIND, KNIFELESS, ONES, handfuls, melee, rolls, scores
from tests.hive import Hive, boy, differs, fighter, scout, veteran
from wargame.editions.shadow_war.basics import engage
from wargame.editions.shadow_war.sentries import ALARM

TALONS = "pair-of-scything-talons"


def armed(faction, model, *weapons, knife="combat-blade", **more):
    """With these weapons and no knife."""
    return fighter(faction, model, *weapons, without=[knife], **more)


def swordsman(**more):
    return veteran("assault-blade", **KNIFELESS, **more)


def cultist(*weapons, **more):
    return armed("chaos-space-marines", "Chaos Cultist", *weapons, **more)


def wych(*weapons, **more):
    return armed("dark-eldar", "Wych", *weapons, knife="wych-knife", **more)


def knight(*weapons, **more):
    return fighter("grey-knights", "Grey Knight", *weapons, **more)


def mime(weapon, **more):
    return armed("harlequins", "Mime", weapon, knife="concealed-blade", **more)


def ranger(*weapons, **more):
    return armed("skitarii", "Skitarii Ranger", *weapons, **more)


def neophyte(*weapons, **more):
    return armed("genestealer-cult", "Neophyte Hybrid", *weapons, **more)


def ogryn(**more):
    """WS 4, T 5, three wounds and three Attacks."""
    return fighter("astra-militarum", "Ogryn", **more)


def with_a_friend(hive, ours, theirs):
    """The enemy has a friend in the fight, so that going down is not the end of it."""
    t = hive(ours, [theirs, veteran(at=BEHIND)])
    engage(t[0], t[2])
    return t


@differs("parry", having=[6, 5], lacking=[6, 9])
def test_a_sword_has_a_higher_die_rolled_again(hive):
    return scores(melee(hive(swordsman(), veteran(gap=0)), 3, 6, 2))


@pytest.mark.parametrize(("theirs", "dice"), [(veteran(gap=0), [6, 6]), (swordsman(gap=0), [3, 6])])
def test_no_parry_against_an_equal_die_or_another_sword(theirs, dice):
    assert scores(melee(Hive(swordsman(), theirs), *dice))[1] == 9


def test_two_swords_parry_once_against_one():
    t = Hive(veteran("assault-blade", "assault-blade", **KNIFELESS), boy("cutlass", gap=0))
    assert scores(melee(t, 2, 2, 6, 5, 2, 2)) == [5, 9]


@differs("two-parries", having=7, lacking=11)
def test_a_pair_of_transonic_blades_parries_twice(hive):
    return scores(melee(hive(ranger("pair-of-transonic-blades"), boy(gap=0)), 2, 2, 6, 6, 3, 3))[1]


@differs("cannot-be-parried", having=[9, 6], lacking=[5, 6])
def test_a_flail_cannot_be_parried(hive):
    return scores(melee(hive(cultist("flail"), swordsman(gap=0)), 6, 3, 2))


@differs("noisy", having=(1,), lacking=(0,))
def test_a_chainsword_may_raise_the_alarm(hive):
    t = hive(veteran("chainsword", **KNIFELESS), veteran(gap=0))
    t.state.notes[ALARM] = (0,)
    return melee(t, 3, 3, 4, 3).state.notes[ALARM]


@differs("mighty-blow", having=[2, 1], lacking=[2, 2])
def test_a_charge_with_a_big_choppa_takes_a_die_from_the_opponent(hive):
    return handfuls(melee(hive(boy("big-choppa"), boy(gap=2)).charge(), 3, 3, 3, 3))


@pytest.mark.parametrize(
    ("theirs", "tokens", "dice"), [(boy, [], 2), (veteran, ["charged"], 1), (ogryn, ["charged"], 2)]
)
def test_a_mighty_blow_needs_a_charge_and_takes_one_die_but_not_the_last(theirs, tokens, dice):
    assert handfuls(melee(Hive(boy("big-choppa", tokens=tokens), theirs(gap=0)), 3, 3, 3, 3))[1] == dice


@differs("reeling", having=[1, 1], lacking=[2, 2])
def test_a_mighty_blow_is_felt_against_every_opponent(hive):
    t = hive(boy(), [boy("big-choppa", gap=0, tokens=["charged"]), boy(at=(10 - 1.26, 24))])
    return handfuls(melee(t, side=1))[1::2]


def test_a_disarmed_charger_strikes_no_mighty_blow():
    t = Hive(boy("big-choppa", tokens=["charged"]), boy(gap=0, skills=["disarm"]))
    assert handfuls(melee(t, 1, 3, 3, 3, 3)) == [2, 2]


@differs("draws", having="Boy 2 wins, with 1 hit", lacking="A stand-off")
def test_a_big_choppa_halves_initiative_in_a_draw(hive):
    t = hive(boy("big-choppa", name="Boy 1"), boy(gap=0, name="Boy 2"))
    return rolls(melee(t, 3, 3, 3, 3), ("Boy 2 wins", "A stand-off"))[0]


@differs("dual-handed", having=["Wound 3+: 1"], lacking=["Wound 4+: 1"])
def test_an_axe_in_both_hands_is_stronger(hive):
    return rolls(melee(hive(cultist("axe"), veteran(gap=0)), 4, 3), "Wound")


def test_an_axe_beside_another_weapon_is_not():
    t = melee(Hive(cultist("axe", "axe"), veteran(gap=0), asks=["weapons"]), 4, 4, 3)
    assert rolls(t.do({"weapon": "0", "targets": [1]}), "Wound") == ["Wound 4+: 1"]


@differs("paired", having="out", lacking="fine")
def test_two_rending_claws_retake_a_failed_wound(hive):
    return melee(hive(neophyte("rending-claw", "rending-claw"), veteran(gap=0)), 4, 4, 3, 1, 4, 6).lot()


def test_one_rending_claw_does_not():
    assert melee(Hive(neophyte("rending-claw"), veteran(gap=0)), 4, 3, 1, 4, 6).lot() == "fine"


@differs("re-rolls-wounds", having="out", lacking="fine")
def test_hydra_gauntlets_retake_a_failed_wound(hive):
    return melee(hive(wych("hydra-gauntlets"), veteran(gap=0)), 3, 3, 3, 1, 4, 6).lot()


def test_transonic_blades_may_retake_a_wound_in_hope_of_a_six():
    t = melee(Hive(ranger("pair-of-transonic-blades"), scout(gap=0), asks=["free re-roll"]), 5, 5, 3, 4, 6, 6)
    assert t.do("again").lot() == "out"


@differs("extra-weapon", having=[3, 1], lacking=[2, 1])
def test_a_servo_arm_adds_a_die_to_two_weapons(hive):
    return handfuls(melee(hive(veteran("servo-arm", "laspistol"), veteran(gap=0)), 3, 3, 3, 3))


def test_a_servo_arm_lands_one_hit_a_phase():
    t = melee(with_a_friend(Hive, veteran("servo-arm"), veteran(gap=0)), 5, 5, 2, 1, 1, 1, 5, 5, 2, 2)
    assert [line[6:8] for line in rolls(t, "Wound")] == ["2+", "4+", "4+", "4+", "4+"]


@differs("concussive", having="out", lacking="down")
def test_a_bludgeon_takes_out_whom_it_puts_down(hive):
    return melee(with_a_friend(hive, cultist("bludgeon"), veteran(gap=0)), 4, 3, 4, 1, 2, 1, 1, 4, 3, 3).lot()


def test_a_bludgeons_flesh_wound_is_only_that():
    assert melee(Hive(cultist("bludgeon"), veteran(gap=0)), 4, 3, 4, 1, 1).lot() == "flesh wounds"


def runtherd(**more):
    """Two Attacks, Strength 3, and only the grabba stikk to fight with."""
    return fighter("orks", "Runtherd", without=["slugga", "squig-hide-whip"], **more)


def grabbing(hive, test, *dice):
    t = melee(hive(runtherd(), boy(gap=0), asks=["ability"]), test, *dice)
    return t.do("use") if t.pending.kind == "ability" else t


@differs("gotcha", having=[2, 1], lacking=[2, 2])
def test_a_grabba_stikk_leaves_the_opponent_one_die(hive):
    return handfuls(grabbing(hive, 3, 3, 3, 3))


def test_a_grab_needs_a_strength_test():
    assert handfuls(grabbing(Hive, 4, 3, 3, 3, 3)) == [2, 2]


@differs("grabbed", having=[1, 1], lacking=[3, 3])
def test_a_grabbed_fighter_has_one_die_against_everyone(hive):
    t = hive(ogryn(), [runtherd(gap=0), boy(at=(10, 30))])
    engage(t[0], t[2])
    return handfuls(melee(t, side=1).do("use"))[1::2]


@differs("grappling", having=0, lacking=3)
def test_a_fighter_that_grabs_lands_no_hits(hive):
    return len(rolls(grabbing(hive, 3, 6, 2, 3), "Wound"))


def test_a_disarmed_runtherd_cannot_grab():
    t = Hive(veteran(skills=["disarm"]), runtherd(gap=0), asks=["ability"])
    assert handfuls(melee(t, 3, 4, 3, 3)) == [1, 2]


def herded(hive, gap=3, tokens=()):
    """A gretchin sees its friend fall, and fails its first test."""
    grots = [fighter("orks", "Gretchin", at=(x, 24)) for x in (20, 22)]
    herder = fighter("orks", "Runtherd", at=(22 + 0.492 + 0.63 + gap, 24), tokens=tokens)
    return hive(scout("boltgun"), [*grots, herder]).shoot("boltgun", dice=[4, 4, 6, 6, 6, 1, 1]).lot(2)


@differs("keepin-order", having="fine", lacking="broken")
def test_a_whip_makes_gretchin_retake_a_leadership_test(hive):
    return herded(hive)


@pytest.mark.parametrize(("gap", "tokens"), [(3.1, []), (3, ["down"]), (3, ["broken"])])
def test_a_whip_must_be_near_and_in_steady_hands(gap, tokens):
    assert herded(Hive, gap, tokens) == "broken"


@differs("entangled", having=[2, 1], lacking=[2, 2])
def test_a_shardnet_leaves_the_opponent_a_knife(hive):
    return handfuls(melee(hive(wych("shardnet-and-impaler"), veteran("laspistol", gap=0)), 5, 3, 3, 3))


def test_a_six_fails_to_entangle_even_at_initiative_six():
    assert handfuls(melee(Hive(wych("shardnet-and-impaler"), veteran("laspistol", gap=0)), 6, 3, 3, 3, 3)) == [2, 2]


def test_a_disarmed_wych_has_no_net_to_throw():
    t = Hive(veteran("laspistol", skills=["disarm"]), wych("shardnet-and-impaler", gap=0))
    assert handfuls(melee(t, 3, 3, 3, 3)) == [2, 1]


@differs("entangling-lash", having=[1, 1], lacking=[1, 2])
def test_a_whip_takes_a_die_from_the_opponent(hive):
    return handfuls(melee(hive(neophyte("metamorph-whip"), boy(gap=0)), 3, 3, 3))


def test_a_lash_entangles_one_opponent_of_the_players_choice():
    t = Hive(neophyte("metamorph-whip"), [boy(gap=0), boy(at=(10 - 1.122, 24))])
    assert handfuls(melee(t).do([2]))[1::2] == [2, 2]


def razored(hive, *test):
    t = hive(armed("craftworld-eldar", "Dire Avenger", "diresword"), fighter("orks", "Boss Nob", gap=0))
    return melee(t, 4, 3, 3, 3, 5, *test).lot()


@differs("soulrazor", having="out", lacking="fine")
def test_a_diresword_takes_out_a_wounded_fighter_that_fails_its_test(hive):
    return razored(hive, 4, 4)


def test_a_fighter_that_passes_survives_a_diresword():
    assert razored(Hive, 4, 3) == "fine"


@differs("metamorph-strikes", having=[7, 8], lacking=[6, 6])
def test_each_metamorph_talon_adds_to_weapon_skill(hive):
    return [scores(melee(hive(neophyte(*["metamorph-talon"] * n), veteran(gap=0)), 3, 3, 3))[0] for n in (1, 2)]


@differs("scything-strikes", having=[8, 9, 10], lacking=[8, 8, 8])
def test_more_pairs_of_scything_talons_add_to_weapon_skill(hive):
    def score(pairs):
        t = hive(fighter("tyranid-warriors", "Ravener", without=[TALONS] * (3 - pairs)), veteran(gap=0))
        return scores(melee(t, 3, 3, 3, 3, 3))[0]

    return [score(pairs) for pairs in (1, 2, 3)]


@differs("ward", having=["Save 3+: 1"], lacking=["Save 4+: 1"])
def test_a_warding_stave_saves_on_a_three_whatever_the_modifier(hive):
    t = hive(scout(), knight("nemesis-warding-stave", gap=0), asks=["ability"])
    return rolls(melee(t, 4, 3, 4).do("pass"), "Save")


def test_a_warding_stave_stops_no_shot():
    assert Hive(scout("boltgun"), knight("nemesis-warding-stave")).aim().needs("boltgun")["Save"] == "4+"


@differs("poisonous", having=["Wound 4+: 1"], lacking=["Wound 6+: 1"])
def test_a_caress_wounds_an_ogryn_on_a_four(hive):
    return rolls(melee(hive(mime("harlequins-caress"), ogryn(gap=0)), 4, 4, 3, 3, 3), "Wound")


def test_a_caress_keeps_a_better_roll():
    t = Hive(mime("harlequins-caress"), fighter("orks", "Gretchin", gap=0, without=["grot-blasta"]))
    assert rolls(melee(t, 2, 2, 3), "Wound") == ["Wound 3+: 1"]


def embraced(hive, *tokens):
    t = hive(mime("harlequins-embrace", tokens=tokens), scout(gap=0))
    return rolls(melee(t, 3, 3, 3, 4), ("Wound", "Save"))


@differs("embrace-of-death", having=["Wound 2+: 4"], lacking=["Wound 5+: 4"])
def test_an_embrace_charges_at_strength_six_which_leaves_a_scout_no_save(hive):
    return embraced(hive, "charged")


def test_an_embrace_is_no_stronger_without_a_charge():
    assert embraced(Hive) == ["Wound 5+: 4"]


def kissed(hive, wound):
    t = hive(mime("harlequins-kiss"), fighter("tyranid-warriors", "Tyranid New-spawn", gap=0))
    return melee(t, 4, 4, 3, 3, 3, 3, wound, 4)[1].wounds, len(rolls(t, "Save"))


@differs("kiss-of-death", having=(1, 0), lacking=(2, 1))
def test_a_kiss_that_wounds_on_a_six_does_d3_damage_through_armour(hive):
    return kissed(hive, 6)


def test_a_kiss_that_wounds_on_a_five_is_ordinary():
    assert kissed(Hive, 5) == (2, 1)


@differs("mental-assault", having=["Wound 3+: 5"], lacking=["Wound 5+: 5", "Save 4+: 1"])
def test_a_miststave_sets_leadership_nine_against_eight_and_ignores_armour(hive):
    return rolls(melee(hive(mime("miststave"), scout(gap=0)), 4, 4, 3, 5), ("Wound", "Save"))


@differs("transonic", having=[1, 0], lacking=[1, 1])
def test_a_transonic_six_cuts_through_scout_armour(hive):
    return [len(rolls(melee(hive(ranger("transonic-razor"), scout(gap=0)), 5, 3, n), "Save")) for n in (5, 6)]


@differs("taser", having=10, lacking=8)
def test_a_taser_gains_two_for_each_fumble(hive):
    return scores(melee(hive(ranger("taser-goad"), boy(gap=0)), 3, 1, 1))[0]


def test_a_hand_flamer_tests_its_ammo_after_a_fight():
    t = Hive(neophyte("hand-flamer"), veteran(gap=0)).phase("melee", dice=[3, 3, *ONES])
    assert rolls(t, "Ammo") == ["Ammo 5+: 1 1"]
