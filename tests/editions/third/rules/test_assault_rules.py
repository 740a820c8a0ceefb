"""Each rule that acts on close combat, Leadership or morale, with it and without it."""

from tests.army import boyz, differs, guardsmen, marines, model, squad
from tests.editions.third.assaults import (
    EAST,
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
    run,
    said,
)
from wargame.editions.third.words import Token

FAR = marines(at=(60, 40))


def stands(t, *dice):
    return t.steps(check_for_the_test(0), dice=dice).log[-1] == "It holds."


def armour_dice(t):
    return len(t.rolls("penetration")[0][1])


@differs("frag-grenades", having="Assault Marine", lacking="Guardsman")
def test_frag_grenades(table):
    """Those who strike together are rolled for in the order of their units."""
    return blows(table(marine("Assault Marine"), guardsmen(gap=3), [band("crops", 13, 20)]).charge(0, 1, ONES))[0][0]


@differs("power-weapon", having=[], lacking=["Save 3+"])
def test_power_weapon(table):
    return labels(fight(table(marines(1, "power-weapon"), marines(gap=0)), 6, 6), "Save")


@differs("power-fist", having=(False, ["To wound 2+"], []), lacking=(True, ["To wound 4+"], ["Save 6+"]))
def test_power_fist(table):
    first = "Space Marine" in blows(fight(table(marines(1, "power-fist"), boyz(gap=0))))[0][0]
    t = fight(table(marines(1, "power-fist"), boyz(gap=0, tokens={Token.STUNNED: 1})), 6, 6)
    return first, labels(t, "To wound"), labels(t, "Save")


@differs("dreadnought-weapon", having=(["To wound 2+"], []), lacking=(["To wound 3+"], ["Save 5+"]))
def test_dreadnought_weapon(table):
    t = fight(table(marine("Dreadnought"), ork("Cybork", gap=0)), 6, 1, 6)
    return labels(t, "To wound"), labels(t, "Save")


@differs("lightning-claws", having=(3, False), lacking=(2, True))
def test_lightning_claws(table):
    t = fight(table(marine("Assault Terminator"), boyz(gap=0)), 6, 1, 1, 1, 4)
    return blows(t)[0][1], t.alive(1)


@differs("terminator-honours", having=2, lacking=1)
def test_terminator_honours(table):
    return blows(fight(table(marines(1, "terminator-honours"), boyz(gap=0))))[0][1]


@differs("chainfist", having=6, lacking=3)
def test_chainfist(table):
    unit = marine("Terminator", "chainfist", without=("power-fist",))
    return armour_dice(table(unit, marine("Land Raider", gap=3)).charge(0, 1, ONES))


@differs("melta-bomb", having=2, lacking=1)
def test_melta_bomb(table):
    return armour_dice(table(marines(1, "melta-bombs"), marine("Land Raider", gap=3)).charge(0, 1, ONES))


@differs("tankbusta-bombz", having=True, lacking=False)
def test_tankbusta_bombz(table):
    t = table(ork("Tankbusta"), marine("Rhino", gap=3)).charge(0, 1, [3, *ONES])
    return Token.STUNNED in t[1].tokens


@differs("burna", having=([], ["Save 5+"]), lacking=(["Save 5+"], ["Save 5+"]))
def test_burna(table):
    burna = ork("Burna Boy", "burna", without=("slugga", "choppa"))
    standing = fight(table(burna, guardsmen(gap=0)), 1, 6, 1, 6)
    charging = table(burna, guardsmen(gap=3)).charge(0, 1, [1, 6, 1, 1, 6, *ONES])
    return labels(standing, "Save"), labels(charging, "Save")


@differs("urty-syringe", having=["To wound 4+"], lacking=["To wound 5+"])
def test_urty_syringe(table):
    return labels(fight(table(ork("Mad Dok", "urty-syringe"), marines(gap=0)), 1, 6), "To wound")


def with_a_relic(table):
    t = fight(table(marines(1, "holy-relic"), boyz(gap=0)))
    return blows(t.do("use") if t.pending.kind == "power" else t)[0][1]


@differs("holy-relic", having=2, lacking=1)
def test_holy_relic(table):
    return with_a_relic(table)


@differs("inspired", having=2, lacking=1)
def test_inspired(table):
    return with_a_relic(table)


@differs("standard", having=False, lacking=True)
def test_standard(table):
    ours = [marines(), marine("Standard Bearer", "sacred-standard", at=(10, 31.2))]
    return said(fight(table(ours, boyz(gap=0))), "drawn")


@differs("leadership", having=True, lacking=False)
def test_leadership(table):
    return stands(table([guardsmen(), guard("Colonel", gap=10)], FAR), 4, 5)


@differs("summary-execution", having=(True, False), lacking=(False, True))
def test_summary_execution(table):
    t = table(squad("imperial-guard", "Sergeant", "Guardsman", "Commissar"), FAR)
    return stands(t, *FAIL), t.alive(0)


@differs("company-standard", having=True, lacking=False)
def test_company_standard(table):
    return stands(table([guardsmen(), guard("Standard Bearer", gap=10)], FAR), *FAIL, 1, 1)


@differs("mob-rule", having=True, lacking=False)
def test_mob_rule(table):
    return stands(table(boyz(8), FAR), *FAIL, 4, 4)


@differs("mobs-up", having=4, lacking=2)
def test_mobs_up(table):
    return run(table([boyz(2), boyz(2, at=(3, 24))], FAR), 1, 1, 1, 1).left(1)


@differs("bosspole", having=3, lacking=1)
def test_bosspole(table):
    return run(table([boyz(2), ork("Nob", "bosspole", at=(3, 24))], FAR), 1, 1, *FAIL, 1, 1).left(1)


@differs("iron-gob", having=["Morale: 8 or less"], lacking=["Morale: 7 or less"])
def test_iron_gob(table):
    t = table(squad("orks", "Ork Boy", model("Nob", "iron-gob")), FAR)
    stands(t, 1, 1)
    return labels(t, "Morale")


@differs("squighound", having=True, lacking=False)
def test_squighound(table):
    return stands(table(squad("orks", "Gretchin", model("Slaver", "squighound")), FAR), *FAIL, 1, 1)


@differs("speed-freeks", having=(True, False), lacking=(False, True))
def test_speed_freeks(table):
    pinned = table(ork("Warbiker"), FAR).steps(pin_for_the_test(0), dice=FAIL)
    return stands(table(ork("Warbiker"), FAR), *FAIL), Token.PINNED in pinned[0].tokens


@differs("no-fear", having=False, lacking=True)
def test_no_fear(table):
    return Token.FLEEING in run(table(marines(2), FAR), 2, 2)[0].tokens


@differs("purity-seals", having=["8", "3"], lacking=["go", "on"])
def test_purity_seals(table):
    return run(table(marines(1, "purity-seals", at=(20, 30)), FAR, asks=("fall back dice",)), 1, 2, 6).options


@differs("terminator-armour", having="consolidate", lacking="follow up")
def test_terminators_do_not_advance(table):
    t = table(marine("Terminator Sergeant", at=EAST), ork("Gretchin", gap=0))
    return fight(t, 6, 1, 6).pending.kind


@differs("tank-hunters", having=True, lacking=False)
def test_tank_hunters_in_an_assault(table):
    t = table(ork("Skarboy", rules=("tank-hunters",)), marine("Rhino", gap=3)).charge(0, 1, [6, *ONES])
    return Token.SHAKEN in t[1].tokens
