"""Each rule of the Chaos Space Marines, with it and without it."""

import pytest

from tests.army import Table, boyz, differs, guardsmen, marines, model, squad
from tests.editions.third.assaults import FAIL, ONES, blows, check_for_the_test, fight, labels, marine, ork
from wargame.editions.third.charges import why_not_assault
from wargame.editions.third.marches import charge_range
from wargame.editions.third.morale import leadership
from wargame.editions.third.words import Token
from wargame.engine.state import Status

FAR = marines(at=(60, 40))
DAZED = {Token.STUNNED: 1}
"""It strikes no blows."""


def chaos(name, *wargear, count=1, without=(), **more):
    return squad("chaos-space-marines", model(name, *wargear, count=count, without=without), **more)


def attacks(table, unit):
    return blows(fight(table(unit, boyz(gap=0, tokens=DAZED))))[0][1]


def when_shot(table, unit, words, gun="boltgun"):
    return labels(table(marines(1, gun, without=("boltgun",)), unit).shoot(1, [6] * 12), words)


def may_assault(t):
    return why_not_assault(t.play, t.rules.units[0]) is None


@differs("chaos-undivided", having="It holds.", lacking="It breaks.")
def test_chaos_undivided(table):
    t = table(chaos("Aspiring Champion", "chaos-undivided"), FAR)
    return t.steps(check_for_the_test(0), dice=[*FAIL, 1, 1]).log[-1]


@differs("mark-of-khorne", having=["To wound 3+"], lacking=["To wound 4+"])
def test_mark_of_khorne(table):
    return labels(fight(table(chaos("Mighty Champion", "mark-of-khorne"), marines(gap=0)), 6), "To wound")


@differs("mark-of-nurgle", having=["To wound 5+"], lacking=["To wound 4+"])
def test_mark_of_nurgle(table):
    return when_shot(table, chaos("Mighty Champion", "mark-of-nurgle"), "To wound")


@differs("mark-of-slaanesh", having=4, lacking=3)
def test_mark_of_slaanesh(table):
    return attacks(table, chaos("Mighty Champion", "mark-of-slaanesh"))


@differs("sorcery", having=[1, 0], lacking=[0, 0])
def test_sorcery_and_the_mark_of_tzeentch(table):
    tables = (table(chaos("Chaos Sorcerer", "doom-bolt", *mark), marines()) for mark in ((), ("mark-of-tzeentch",)))
    return [len(t.shoot(1, [2, *ONES]).rolls("Psychic test")) for t in tables]


@differs("daemonic-aura", having=["Save 5+"], lacking=[])
def test_daemonic_aura(table):
    return when_shot(table, chaos("Bloodletter"), "Save", "lascannon")


def called(table, caller, daemon, dice):
    """The second turn, with the daemon in reserve."""
    t = table([caller, daemon], FAR, skips=("arrive",))
    t[1].status, t[1].tokens = Status.WAITING, {Token.RESERVE: 1}
    return t.turn(round=2, dice=dice)


@differs("summoned", having=(True, False), lacking=(False, False))
def test_summoned(table):
    t = called(table, chaos("Chaos Space Marine", at=(50, 35)), chaos("Bloodletter"), [4, 5])
    return t[1].on_table and abs(t[1].body.x - 53) < 1, Token.LANDED in t[1].tokens


@pytest.mark.parametrize(("caller", "daemon"), [("Nurglings", "Bloodletter"), ("Cultist", "Bloodthirster")])
def test_a_daemon_that_nobody_can_bring_stays_in_reserve(caller, daemon):
    assert called(Table, chaos(caller), chaos(daemon), [4])[1].status is Status.WAITING


def test_daemons_are_not_deployed():
    t = Table([chaos("Cultist"), chaos("Bloodletter")], FAR).prepare([6, 1, 6, 1, 6, 1])
    while not t.state.round:
        t.do(t.pending.default)
    assert (t[0].status, t[1].status) == (Status.ON_TABLE, Status.WAITING)


@differs("possession", having=(False, True), lacking=(True, False))
def test_possession(table):
    t = called(table, chaos("Aspiring Champion", at=(50, 35)), chaos("Keeper of Secrets"), [4])
    return t.alive(0), abs(t[1].body.x - 50) < 1


@differs("fearsome", having=[["Morale: 5 or less"], ["Morale: 7 or less"]], lacking=[["Morale: 7 or less"]] * 2)
def test_fearsome(table):
    tables = (table(guardsmen(), chaos("Keeper of Secrets", gap=gap)) for gap in (0, 2))
    return [labels(t.steps(check_for_the_test(0), dice=[1, 1]), "Morale") for t in tables]


@differs("all-is-dust", having=[[], ["To wound 3+"]], lacking=[["To wound 4+"], ["To wound 3+"]])
def test_all_is_dust(table):
    return [when_shot(table, chaos("Thousand Son"), "To wound", gun) for gun in ("boltgun", "heavy-bolter")]


@differs("slow-and-purposeful", having=(False, 2), lacking=(True, 1))
def test_slow_and_purposeful(table):
    t = table(chaos("Thousand Son", tokens={Token.MOVED: 600}), marines(gap=4))
    return may_assault(t), blows(t.shoot(1, ONES))[0][1]


@differs("may-not-charge", having=False, lacking=True)
def test_may_not_charge(table):
    return may_assault(table(chaos("Obliterator"), marines(gap=4)))


@differs("magic-flames", having=[(2, "4+")], lacking=[])
def test_magic_flames(table):
    return [each[1:] for each in blows(table(chaos("Horror"), marines()).shoot(1, ONES))]


@differs("corruption", having=(["To wound 4+"], []), lacking=(["To wound 6+"], ["Save 3+"]))
def test_corruption(table):
    t = table(chaos("Great Unclean One", "mark-of-tzeentch"), marines(gap=5)).shoot(1, [6] * 6)
    return labels(t, "To wound"), labels(t, "Save")


@differs("deafening", having=1, lacking=0)
def test_deafening(table):
    gunner = chaos("Noise Marine", "blastmaster", without=("sonic-blaster",), tokens={Token.MOVED: 100})
    return len(table(gunner, guardsmen(5)).shoot(1, [6, 1, 6, *ONES]).rolls("Pinning"))


@differs("lightning-claw", having=False, lacking=True)
def test_lightning_claw(table):
    return fight(table(chaos("Chaos Space Marine", "lightning-claw"), boyz(gap=0)), 6, 1, 4).alive(1)


@differs("drachnyen", having=([3, 1], False), lacking=([3], True))
def test_drachnyen(table):
    """Three attacks with the Talon, then the sword's."""
    t = fight(table(chaos("Abaddon"), ork("Warboss", gap=0, tokens=DAZED)), 1, 1, 1, 6)
    return [count for _, count, _ in blows(t)], t.alive(1)


@differs("talon-of-horus", having=[7, 8, 7], lacking=[8, 8, 7])
def test_talon_of_horus(table):
    tables = [table(chaos("Abaddon"), foe) for foe in (marines(gap=6), marines(gap=6.1), boyz(gap=2))]
    return [leadership(t.play, t.rules.units[1])[0] for t in tables]


@differs("chaos-armour", having=["Save 2+"], lacking=["Save 3+"])
def test_chaos_armour(table):
    return when_shot(table, chaos("Mighty Champion", "chaos-armour"), "Save")


@differs("daemonic-armour", having=["Save 3+"], lacking=["Save 5+"])
def test_daemonic_armour(table):
    return when_shot(table, chaos("Daemon Prince", "daemonic-armour"), "Save")


@differs("spiky-bits", having=(1, 0), lacking=(0, 0))
def test_spiky_bits(table):
    unit = chaos("Aspiring Champion", "spiky-bits")
    tables = fight(table(unit, boyz(gap=0))), table(unit, boyz()).shoot(1, ONES)
    return tuple(len(t.rolls("Re-roll")) for t in tables)


@differs("eye-of-tzeentch", having=1, lacking=0)
def test_eye_of_tzeentch(table):
    return len(fight(table(chaos("Daemon Prince", "eye-of-tzeentch"), boyz(gap=0))).rolls("Re-roll"))


@differs("daemon-weapon", having=["To wound 2+"], lacking=["To wound 3+"])
def test_daemon_weapon(table):
    return labels(fight(table(chaos("Daemon Prince", "daemon-weapon"), marines(gap=0)), 6), "To wound")


@differs("lashing-tongue", having=1, lacking=2)
def test_lashing_tongue(table):
    return blows(fight(table(chaos("Daemon Prince", "lashing-tongue"), marine("Veteran Sergeant", gap=0))))[1][1]


@differs("juggernaut", having=(5, ["To wound 6+"]), lacking=(3, ["To wound 4+"]))
def test_juggernaut(table):
    rider = chaos("Mighty Champion", "juggernaut")
    return attacks(table, rider), when_shot(table, rider, "To wound")


@differs("steed-of-slaanesh", having=(4, 12), lacking=(3, 12))
def test_steed_of_slaanesh(table):
    t = table(rider := chaos("Mighty Champion", "steed-of-slaanesh"), FAR)
    return attacks(table, rider), charge_range(t.play, t[0])


@differs("daemonic-possession", having=False, lacking=True)
def test_daemonic_possession(table):
    t = table(marines(1, "lascannon"), chaos("Chaos Predator", "daemonic-possession", gap=26)).shoot(1, [6, 6, 1])
    return bool(t[1].tokens.keys() & {Token.SHAKEN, Token.STUNNED})


@differs("warp-amp", having=[5, 6, 7, 8], lacking=[8] * 4)
def test_warp_amp(table):
    tables = [table(chaos("Chaos Rhino", "warp-amp"), marines(gap=gap)) for gap in (6, 12, 18, 18.1)]
    return [leadership(t.play, t.rules.units[1])[0] for t in tables]


@differs("crazed", having=(9, 6), lacking=(0, 3))
def test_crazed_rage(table):
    t = table(chaos("Chaos Dreadnought"), marines(gap=20)).turn(dice=[1, 3])
    locked = table(chaos("Chaos Dreadnought", tokens=(Token.RAGING,)), marines(gap=0))
    return round(t[0].body.x - 10), blows(fight(locked))[0][1]


def test_a_frenzied_dreadnought_stands_and_fires_twice():
    t = Table(chaos("Chaos Dreadnought"), marines(gap=4), skips=("shooter",)).turn(dice=[6, *ONES])
    assert (t.pending.kind, t[0].body.x) == ("shoot", 10)
    assert not may_assault(t)
    assert len(blows(t.do({"weapon": "best", "targets": [1]}))) == 2
