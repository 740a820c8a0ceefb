"""Abilities that steady, heal or frighten, and those that take a fighter's will away."""

import pytest

from tests.hive import Hive, boy, differs, fighter, scout, veteran
from wargame.editions.shadow_war.modifiers import grant
from wargame.editions.shadow_war.turns import get_up
from wargame.editions.shadow_war.words import Until


def guard(model, *wargear, **more):
    return fighter("astra-militarum", model, *wargear, **more)


def nid(model, *wargear, **more):
    return fighter("tyranid-warriors", model, *wargear, **more)


def gets_up(hive, team, roll):
    return hive(team, boy(at=(44, 44))).turn(dice=[roll]).lot(0) == "fine"


def pinned_pair(faction, model, *wargear):
    return [fighter(faction, model, tokens=["pinned"]), fighter(faction, model, *wargear, at=(8, 24))]


def break_test(hive, faction, model, *others):
    """What the second fighter needs as the first goes out of action."""
    team = [fighter(faction, model), fighter(faction, model, at=(8, 24)), *others]
    t = hive(team, scout("meltagun", gap=5)).shoot("meltagun", 0, [5, 6, 1, 6, 1, 1], shooter=len(team))
    return int(next(line for line in t.log if line.startswith("Break test")).split()[2])


@differs("leader", having=(True, True, 8), lacking=(False, False, 7))
def test_a_leader_tests_alone_and_lends_initiative_and_leadership(hive):
    sergeant = guard("Veteran Sergeant", at=(9, 30.8))
    return (
        gets_up(hive, guard("Veteran Sergeant", tokens=["pinned"]), 4),
        gets_up(hive, [*pinned_pair("astra-militarum", "Veteran Guardsman"), sergeant], 4),
        break_test(hive, "astra-militarum", "Veteran Guardsman", sergeant),
    )


@pytest.mark.parametrize("sergeant", [{"at": (8, 31.1)}, *({"at": (8, 29), "tokens": [t]} for t in ("down", "broken"))])
def test_a_leader_lends_nothing_from_afar_or_while_down_or_broken(sergeant):
    assert break_test(Hive, "astra-militarum", "Veteran Guardsman", guard("Veteran Sergeant", **sergeant)) == 7


@differs("brood-command", having=[9, 8], lacking=[8, 8])
def test_a_neophyte_leader_is_heeded_at_twelve_inches(hive):
    leaders = [fighter("genestealer-cult", "Neophyte Leader", at=(8, y)) for y in (36.9, 37.1)]
    return [break_test(hive, "genestealer-cult", "Neophyte Hybrid", leader) for leader in leaders]


@differs("fear-me-but-follow", having=(9, "move"), lacking=(7, "bottle"))
def test_a_commissar_lends_leadership_and_allows_no_retreat(hive):
    commissar = guard("Officio Prefectus Commissar", at=(8, 30))
    t = hive([veteran(tokens=["down"]), commissar], boy(gap=30)).turn()
    return break_test(hive, "astra-militarum", "Veteran Guardsman", commissar), t.pending.kind


def test_a_broken_commissar_stops_no_bottle_test():
    team = [veteran(tokens=["down"]), guard("Officio Prefectus Commissar", at=(8, 30), tokens=["broken"])]
    assert Hive(team, boy(gap=30)).turn().pending.kind == "bottle"


def tethered(hive, *tokens):
    alpha = fighter("skitarii", "Skitarii Ranger Alpha", at=(4, 4), tokens=tokens)
    team = [*pinned_pair("skitarii", "Skitarii Ranger", "enhanced-data-tether"), alpha]
    t = hive(team, boy(at=(44, 44)), skips=["flee"]).turn(dice=[4, 1, 1])
    return t.lot(0)


@differs("data-tether", having="fine", lacking="pinned")
def test_a_data_tether_lends_the_initiative_of_a_distant_leader(hive):
    return tethered(hive)


def test_a_data_tether_lends_nothing_from_a_broken_leader():
    assert tethered(Hive, "broken") == "pinned"


@differs("and-they-shall-know-no-fear", having=(True, [1]), lacking=(False, []))
def test_a_scout_tests_alone_and_knows_no_fear(hive):
    t = hive(scout(), fighter("harlequins", "Player", gap=3)).charge(dice=[6, 6])
    return gets_up(hive, scout(tokens=["pinned"]), 4), t.engaged(0)


@differs("redemptive-rage", having=True, lacking=False)
def test_a_repentia_always_gets_up(hive):
    return gets_up(hive, fighter("adepta-sororitas", "Sister Repentia", tokens=["pinned"]), 6)


@differs("useless-grots", having=False, lacking=True)
def test_a_gretchin_encourages_nobody(hive):
    return gets_up(hive, [boy(tokens=["pinned"]), fighter("orks", "Gretchin", at=(8, 24))], 1)


@differs("mob-rule", having=[7, 8, 8, 9], lacking=[7, 7, 7, 7])
def test_mob_rule_counts_standing_orks_against_all_enemies(hive):
    def leadership(standing, down):
        mob = [boy(at=(4, 2 * n + 2), tokens=["down"] * (n < down)) for n in range(standing + down - 1)]
        troupe = [fighter("harlequins", "Player", gap=3), fighter("harlequins", "Player", at=(44, 44))]
        t = hive([boy(), *mob], troupe).charge(0, len(mob) + 1, dice=[1, 1])
        return int(next(line for line in t.log if line.startswith("Fear"))[len("Fear: ")])

    return [leadership(2, 2), leadership(3, 0), leadership(3, 1), leadership(4, 0)]


def tended(hive, casualty, healer, roll):
    return hive([casualty, healer], veteran(at=(44, 44))).phase("recovery", dice=[roll]).lot(0)


@differs("field-medic", having=["flesh wounds", "down", "out"], lacking=["down", "out", "out"])
def test_an_apothecary_takes_two_from_injury_rolls_within_three_inches(hive):
    def lot(y, roll):
        return tended(hive, scout(tokens=["down"]), fighter("space-marine-scouts", "Apothecary", at=(10, y)), roll)

    return [lot(28.2, 3), lot(28.2, 6), lot(28.3, 6)]


def test_an_apothecary_tends_the_comatose_too():
    apothecary = fighter("space-marine-scouts", "Apothecary", at=(10, 26))
    assert tended(Hive, scout(tokens=["down", "comatose"]), apothecary, 6) == "comatose"


@differs("wardok", having=("flesh wounds", True), lacking=("down", False))
def test_a_painboy_heals_and_lends_initiative(hive):
    painboy = fighter("orks", "Painboy", at=(10, 26))
    return tended(hive, boy(tokens=["down"]), painboy, 3), gets_up(hive, [boy(tokens=["pinned"]), painboy], 3)


def dares(hive, charger, target):
    return hive(charger, target).charge(dice=[6, 6]).engaged(0) == [1]


@differs("fear", having=False, lacking=True)
def test_a_harlequins_mask_causes_fear(hive):
    return dares(hive, veteran(), fighter("harlequins", "Player", gap=3))


def test_a_haemonculus_causes_fear_and_a_tyranid_feels_none():
    haemonculus = fighter("dark-eldar", "Haemonculus", gap=3)
    assert [dares(Hive, each, haemonculus) for each in (veteran(), nid("Tyranid Warrior"))] == [False, True]


@differs("terror", having=["broken", "fine"], lacking=["fine", "fine"])
def test_a_prime_terrifies_within_eight_inches(hive):
    return [hive(nid("Tyranid Prime"), veteran(gap=gap)).turn(dice=[4, 4, 1, 1]).lot() for gap in (8, 8.1)]


@differs(
    "neurostatic-aura",
    having=("Pinning: 3 or less: 1", "Fear: 6 or less: 1 1"),
    lacking=("Pinning: 4 or less: 1", "Fear: 7 or less: 1 1"),
)
def test_an_infiltrator_takes_one_from_initiative_and_leadership(hive):
    infiltrator = fighter("skitarii", "Sicarian Infiltrator", gap=6)
    rising = hive(scout(tokens=["pinned"]), infiltrator).turn(dice=[1])
    fearsome = fighter("skitarii", "Skitarii Ranger", at=(10, 28), skills=["killer-reputation"])
    return rising.log[1], hive(veteran(), [infiltrator, fearsome]).charge(0, 2, dice=[1, 1]).log[1]


@differs("frenzy", having=[1], lacking=[])
def test_a_frenzied_fighter_must_charge_the_closest_enemy_however_fearsome(hive):
    troupe = [fighter("harlequins", "Player", gap=3), fighter("harlequins", "Player", at=(10, 30))]
    return hive(veteran(frenzy=True), troupe).phase("movement").do("end").engaged(0)


def test_a_frenzied_fighter_doubles_its_attacks_and_cannot_parry():
    t = Hive(scout("chainsword", frenzy=True), veteran(gap=0)).phase("melee", dice=[2, 2, 2, 6, 1, 1, 1])
    assert t.log[1:3] == ["Scout: 2 2 2", "Veteran Guardsman: 6"]
    assert not any("Re-roll" in line for line in t.log)


@pytest.mark.parametrize(("test", "charges"), [([3, 4], False), ([4, 4], True)])
def test_a_leadership_test_calms_a_frenzy(test, charges):
    t = Hive(veteran(frenzy=True), boy(gap=3)).turn().do("use", "end", dice=[*test, *[2] * 30])
    assert ("Veteran Guardsman charges Boy" in t.log) == charges


@differs("sentry", having=("paused", "Scout scores 5"), lacking=("shoot", "Scout scores 7"))
def test_a_sentry_cannot_shoot_and_fights_at_half_skill(hive):
    def posted(gap):
        t = hive(veteran(), scout("boltgun", gap=gap))
        grant(t.play, "sentry", t[1], t[1], Until.FREED)
        return t

    log = posted(0).phase("melee", dice=[3, 3, 1]).log
    return posted(5).phase("shooting", 1).pending.kind, next(line for line in log if "Scout scores" in line)[:14]


def stray(hive, *friends):
    return hive([nid("Ravener", "devourer"), *friends], veteran(gap=20)).turn()


def is_free(t):
    return t.pending.kind == "move" and 0 in t.pending.models


@differs("instinctive-behaviour", having=False, lacking=True)
def test_a_ravener_out_of_synapse_is_not_its_players_to_move(hive):
    return is_free(stray(hive))


def test_a_ravener_out_of_synapse_rushes_at_a_distant_enemy():
    assert stray(Hive)[0].body.x >= 21.9


@differs("feral", having=True, lacking=False)
def test_a_ravener_out_of_synapse_must_charge(hive):
    t = hive(nid("Ravener"), veteran(gap=8)).steps(get_up(0))
    return t.phase("movement").do("end").engaged(0) == [1]


@pytest.mark.parametrize(
    ("friend", "guided"),
    [
        (nid("Tyranid Warrior", at=(10, 37.7)), True),
        (nid("Tyranid Warrior", at=(10, 37.8)), False),
        (nid("Ravener", at=(10, 28)), False),
    ],
)
def test_any_tyranid_but_another_ravener_guides_one_within_twelve_inches(friend, guided):
    assert is_free(stray(Hive, friend)) == guided
    t = Hive(veteran("lasgun", at=(2, 24)), [nid("Ravener", at=(10, 24)), friend]).shoot("lasgun", dice=[5, 1])
    assert (t.lot() == "fine") == guided
