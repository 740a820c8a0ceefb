"""The Heroes of the Imperium, and the special characters and lances of the first armies, each with and without."""

import pytest

from tests.army import Table, boyz, differs, guardsmen, marines, model, squad
from tests.editions.third.assaults import (
    FAIL,
    ONES,
    band,
    blows,
    check_for_the_test,
    fight,
    guard,
    labels,
    marine,
    ork,
    pin_for_the_test,
)
from wargame.editions.third.faith import faith
from wargame.editions.third.modifiers import value
from wargame.editions.third.turns import end_turn
from wargame.editions.third.words import Stat, Token
from wargame.files.library import library

FAR = boyz(at=(60, 40))
SIXES = [6] * 8
ROUNDS = ("shield-breaker-round", "turbo-penetrator-round", "hellfire-round")


def stands(t, unit=0):
    return t.steps(check_for_the_test(unit), dice=FAIL).log[-1] == "It holds."


def is_pinned(t):
    return Token.PINNED in t.steps(pin_for_the_test(0), dice=FAIL)[0].tokens


def armed(weapon):
    return marines(1, weapon, without=("boltgun",))


def vindicare(**more):
    return marine("Vindicare Assassin", without=("exitus-pistol",), **more)


def sniping(t, *dice):
    """With ordinary rounds."""
    for arms in t.rules.cards[0].guns:
        t[0].tokens |= {arms.lost: 1} if arms.item in ROUNDS else {}
    return t.shoot(1, dice)


def save(table, target, weapon="lasgun"):
    target.gap = 15
    return labels(table(guardsmen(1, weapon, without=("lasgun",)), target).shoot(1, SIXES), "Save")


@pytest.mark.parametrize("army", ["space-marines", "imperial-guard", "sisters-of-battle"])
def test_the_imperial_armies_may_take_heroes(army):
    entries = {entry.name for entry in library("40k-third").factions[army].units}
    assert {"Assassin", "Inquisitor", "Priestly Delegation"} <= entries


@pytest.mark.parametrize("wargear", ["terminator-armour", "jump-pack"])
def test_wargear_lets_a_character_deep_strike(wargear):
    cards = Table([marine("Commander", wargear), marine("Commander")], FAR).rules.cards
    assert ["deep-strike" in card.keywords for card in cards[:2]] == [True, False]


@differs("sacred-rites", having=1, lacking=0)
def test_sacred_rites(table):
    return faith(table(guard("Preacher"), FAR).play, 0)


@differs("high-rites", having=2, lacking=0)
def test_high_rites(table):
    return faith(table(guard("Missionary"), FAR).play, 0)


@differs("fanatical", having=True, lacking=False)
def test_fanatical(table):
    t = table(squad("imperial-guard", "Guardsman", "Confessor"), boyz(gap=3))
    return bool(t.charge(0, 2, ONES).rolls("Fanatical") or t.rolls("Re-roll"))


@differs("book-of-st-lucius", having=["Morale: 9 or less"], lacking=["Morale: 7 or less"])
def test_book_of_st_lucius(table):
    t = table([guardsmen(), guard("Missionary", "book-of-st-lucius", gap=5)], FAR)
    stands(t)
    return labels(t, "Morale")


@differs("storm-shield", having=(["Save 4+"], []), lacking=([], []))
def test_storm_shield(table):
    struck = fight(table(marines(1, "power-weapon"), marines(1, "storm-shield", gap=0)), 6, 6)
    return labels(struck, "Save"), save(table, marines(1, "storm-shield"), "lascannon")


@differs("flak-armour", having=["Save 5+"], lacking=[])
def test_flak_armour(table):
    return save(table, guard("Preacher", "flak-armour"))


@differs("power-armour", having=["Save 3+"], lacking=["Save 4+"])
def test_power_armour(table):
    return save(table, guard("Inquisitor", "power-armour"))


@differs("unbending", having=(True, False), lacking=(False, True))
def test_unbending(table):
    unit = squad("imperial-guard", "Guardsman", "Inquisitor")
    return stands(table(unit, FAR)), is_pinned(table(unit, FAR))


def hammering(table):
    t = table(guard("Inquisitor", "hammerhand"), boyz(gap=0))
    if t.phase("assault", dice=[3, 4, 6, *ONES]).pending.kind == "power":
        t.do("use")
    return labels(t, "To wound")


@differs("hammerhand", having=["To wound 2+"], lacking=["To wound 5+"])
def test_hammerhand(table):
    return hammering(table)


@differs("hammer-blows", having=["To wound 2+"], lacking=["To wound 5+"])
def test_hammer_blows(table):
    return hammering(table)


@differs("pierces-fields", having=[], lacking=["Save 4+"])
def test_pierces_fields(table):
    t = table(armed("psycannon"), guard("Preacher", "rosarius", gap=15))
    return labels(t.shoot(1, [6, 1, 1, 6, 6]), "Save")


def served(table, henchman, stat):
    t = table(squad("imperial-guard", "Inquisitor", henchman), FAR)
    return [value(t.play, stat, t[n]) for n in (0, 1)]


@differs("warrior-henchman", having=[5, 3], lacking=[4, 3])
def test_warrior(table):
    return served(table, "Warrior Henchman", Stat.WS)


@differs("sage-henchman", having=[5, 3], lacking=[4, 3])
def test_sage(table):
    return served(table, "Sage", Stat.BS)


@differs("hierophant-henchman", having=[9, 8], lacking=[8, 8])
def test_hierophant(table):
    return served(table, "Hierophant", Stat.LD)


@differs("familiar-henchman", having=[5, 3], lacking=[4, 3])
def test_familiar(table):
    return served(table, "Familiar", Stat.I)


def nerve(table, name):
    return stands(table(guard(name), FAR)), is_pinned(table(guard(name), FAR)), save(table, guard(name), "lascannon")


@differs("temple-trained", having=(True, False, ["Save 4+"]), lacking=(False, True, []))
def test_temple_trained(table):
    return nerve(table, "Callidus Assassin")


@differs("death-cult", having=(True, False, ["Save 5+"]), lacking=(False, True, []))
def test_death_cult(table):
    return nerve(table, "Death-cult Assassin")


@differs("toxin", having=["To wound 4+"], lacking=[])
def test_toxin(table):
    return labels(table(armed("needle-pistol"), boyz()).shoot(1, [6, 1, 6]), "To wound")


@differs("marksman", having=[True, False], lacking=[False, True])
def test_a_marksman_picks_his_victim(table):
    t = sniping(table(vindicare(), squad("imperial-guard", "Guardsman", "Sergeant")), 6, 6, 1, 1)
    return [t.alive(1), t.alive(2)]


@differs("marksman", having=["Save 6+"], lacking=["Save 5+"])
def test_a_marksman_sees_through_cover(table):
    return labels(sniping(table(vindicare(), guardsmen(gap=8), [band("ruin", 18, 30)]), 6, 6, 6), "Save")


@differs("marksman", having=True, lacking=False)
def test_a_marksman_picks_out_a_character(table):
    t = table(vindicare(), [ork("Warboss", gap=20), boyz(at=(30, 28))]).aim()
    return t.pending.refusal("best", [1]) is None


@differs("stealth-suit", having=["Save 3+"], lacking=["Save 4+"])
def test_stealth_suit(table):
    return save(table, vindicare())


@differs("exitus-rifle", having=["To wound 4+"], lacking=[])
def test_exitus_rifle(table):
    return labels(sniping(table(vindicare(), boyz()), 2, 4), "To wound")


@differs("hellfire-round", having=["To wound 2+"], lacking=["To wound 4+"])
def test_hellfire_round(table):
    return labels(table(armed("hellfire-round"), boyz()).shoot(1, SIXES), "To wound")


@differs("turbo-penetrator", having=(1, 3), lacking=(2, 0))
def test_turbo_penetrator(table):
    boss = table(armed("turbo-penetrator-round"), ork("Warboss")).shoot(1, [6, 6, *ONES])
    tank = table(armed("turbo-penetrator-round"), marine("Rhino")).shoot(1, [6, *ONES])
    return boss[1].wounds, sum(len(dice) for _, dice in tank.rolls("penetration"))


@differs("frenzon", having=("charger", 10), lacking=("paused", 5))
def test_frenzon(table):
    reach = table(guard("Eversor Assassin"), boyz(gap=11)).phase("assault").pending.kind
    return reach, blows(table(guard("Eversor Assassin"), boyz(gap=3)).charge(0, 1, [6, *ONES]))[0][1]


@differs("neuro-gauntlet", having=(["To wound 4+"], []), lacking=(["To wound 5+"], ["Save 3+"]))
def test_neuro_gauntlet(table):
    t = table(guardsmen(1, "neuro-gauntlet"), marines(gap=0))
    return labels(fight(t, 1, 6, 6), "To wound"), labels(t, "Save")


@differs("bio-meltdown", having=False, lacking=True)
def test_bio_meltdown(table):
    t = table(armed("lascannon"), [guard("Eversor Assassin"), guardsmen(at=(22.5, 24.5))])
    return t.shoot(1, [6, 6, 1, 6, 1]).alive(2)


@differs("neural-shredder", having=(["To wound 5+"], 2), lacking=(["To wound 2+"], 0))
def test_neural_shredder(table):
    t = table(armed("neural-shredder"), ork("Warboss", gap=3)).shoot(1, [6, 6, *ONES])
    return labels(t, "To wound"), t[1].wounds


@differs("hidden-blades", having=[3, 1], lacking=[3])
def test_hidden_blades(table):
    t = fight(table(guard("Callidus Assassin", without=("phase-sword",)), boyz(gap=0)))
    return [dice for who, dice, _ in blows(t) if "Callidus" in who]


@differs("break-away", having=True, lacking=False)
def test_hit_and_run(table):
    t = table(guard("Callidus Assassin"), [boyz(gap=0), FAR])
    return t.steps(end_turn()).pending.kind == "break off"


@differs("soulless", having=[10, 7, 7, 5, 8], lacking=[10, 8, 9, 5, 8])
def test_soulless(table):
    ours = [marine("Culexus Assassin"), marines(gap=5)]
    theirs = [ork("Warboss", gap=11), ork("Gretchin", at=(10, 30))]
    t = table([*ours, marines(gap=20)], theirs)
    return [value(t.play, Stat.LD, t[n]) for n in (0, 1, 3, 4, 2)]


@differs("etherium", having=False, lacking=True)
def test_etherium(table):
    t = table(boyz(), guard("Culexus Assassin", gap=3)).charge(0, 1, [4, 4, *ONES])
    return bool(blows(t))


@differs("chastisement", having=2, lacking=3)
def test_chastisement(table):
    return blows(fight(table(guard("Preacher", "flail-of-chastisement"), boyz(gap=0))))[1][1]


@differs("admonition", having=["Morale: 7 or less"], lacking=["Morale: 8 or less"])
def test_admonition(table):
    t = table(marines(), guard("Preacher", "blade-of-admonition", gap=0))
    stands(t)
    return labels(t, "Morale")


@differs("never-falls-back", having=True, lacking=False)
def test_calgar_never_falls_back(table):
    return stands(table(squad("space-marines", "Space Marine", "Marneus Calgar"), FAR))


@differs("lance-charge", having=(["To wound 3+"], [], True), lacking=(["To wound 5+"], ["Save 6+"], False))
def test_a_hunting_lance_strikes_hard_once(table):
    t = table(guard("Rough Rider", "hunting-lance", without=("laspistol",)), boyz(gap=3))
    t.charge(0, 1, [6, 1, 6, *ONES])
    return labels(t, "To wound"), labels(t, "Save"), any(token.startswith("lost") for token in t[0].tokens)


@differs("yarricks-will", having=(False, True), lacking=(True, False))
def test_yarricks_will(table):
    shot = table(armed("lascannon"), guard("Commissar Yarrick")).shoot(1, [6, 6, 1])
    return is_pinned(table(guard("Commissar Yarrick"), FAR)), Token.DOWN in shot[1].tokens


@differs("bale-eye", having=False, lacking=True)
def test_bale_eye(table):
    return fight(table(guardsmen(1, "bale-eye"), ork("Gretchin", gap=0)), 1, 2).alive(1)


def roused(table):
    mob = squad("orks", model("Ork Boy"), at=(3, 3))
    t = table([ork("Ghazghkull Thraka"), mob], marines(1, "power-fist", gap=0))
    if t.phase("assault", dice=[1] * 4 + [6, 6, 6, *ONES]).pending.kind == "power":
        t.do("use")
    return labels(t, "Save")


@differs("great-waaagh", having=["Save 2+"], lacking=[])
def test_great_waaagh(table):
    return roused(table)


@differs("roused", having=["Save 2+"], lacking=[])
def test_roused(table):
    return roused(table)
