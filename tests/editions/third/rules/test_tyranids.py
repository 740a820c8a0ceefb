"""Each rule of the Tyranids, with it and without it."""

import pytest

from tests.army import Table, boyz, differs, guardsmen, marines, model, squad
from tests.editions.third.assaults import (
    FAIL,
    ONES,
    band,
    blows,
    check_for_the_test,
    fight,
    labels,
    marine,
    pin_for_the_test,
    run,
)
from wargame.editions.base import OddsQuery
from wargame.editions.third.marches import charge_range, speed
from wargame.editions.third.odds import odds
from wargame.editions.third.scoring import quarters
from wargame.editions.third.turns import end_turn
from wargame.editions.third.words import Token
from wargame.files.library import library

FAR = marines(at=(60, 40))
DAZED = {Token.STUNNED: 1}
"""It strikes no blows."""


def bug(name, *wargear, count=1, without=(), **more):
    return squad("tyranids", model(name, *wargear, count=count, without=without), **more)


def stands(t, *dice, unit=0):
    return t.steps(check_for_the_test(unit), dice=dice).log[-1] == "It holds."


def removed(attacker, weapon, faction, target, targets=1, **more):
    factions = library("40k-third").factions
    query = OddsQuery(
        attackers_faction=factions["tyranids"],
        attacker=attacker,
        weapon=weapon,
        targets_faction=factions[faction],
        target=target,
        targets=targets,
        **{"attackers": 1, "range": None, "cover": "none", "moved": False, "charged": False, **more},
    )
    return odds(query)[2]


@differs("synapse-creature", having=[True, False], lacking=[False, False])
def test_synapse_creature(table):
    return [stands(table([bug("Termagant"), bug("Tyranid Warrior", gap=gap)], FAR), *FAIL) for gap in (12, 12.1)]


@differs("synapse-creature", having=False, lacking=True)
def test_synapse_rallies_a_brood(table):
    t = table([bug("Termagant", count=3, at=(30, 24), tokens=(Token.FLEEING,)), bug("Hive Tyrant")], FAR)
    return Token.FLEEING in t.phase("movement", dice=[*FAIL, 1, 1])[0].tokens


def test_synapse_does_not_prevent_pinning():
    t = Table([bug("Termagant"), bug("Tyranid Warrior", gap=2)], FAR).steps(pin_for_the_test(0), dice=FAIL)
    assert Token.PINNED in t[0].tokens


@differs("the-horror", having=(True, []), lacking=(False, [1]))
def test_the_horror(table):
    t = table(guardsmen(3, at=(30, 24)), bug("Hive Tyrant", gap=3)).charge(0, 3, [*FAIL, *ONES])
    return Token.FLEEING in t[0].tokens, t.fighting(0)


def test_a_unit_that_masters_the_horror_assaults():
    t = Table(guardsmen(3), bug("Hive Tyrant", gap=3)).charge(0, 3, ONES)
    assert (labels(t, "Morale"), t.fighting(0)) == (["Morale: 7 or less"], [1])


@differs("rending", having=(1, 1, 1), lacking=(2, 2, 2))
def test_rending(table):
    """Of a 6 and a 5 to hit, only the 5 is rolled to wound and to save."""
    t = fight(table(bug("Genestealer"), marines(2, gap=0, tokens=DAZED)), 6, 5, 6, 6, 6, 6)
    return t.left(1), *(sum(len(dice) for _, dice in t.rolls(words)) for words in ("To wound", "Save"))


@differs("rending", having=["Penetrating hit"], lacking=[])
def test_rending_armour(table):
    """4 + 6 + 5 beats armour 14."""
    t = table(bug("Genestealer"), marine("Land Raider", gap=2)).charge(0, 1, [6, 5, 5, 5, *ONES])
    return labels(t, "Penetrating hit")


def test_odds_of_rending():
    each = 1 / 6 + 3 / 6 * 1 / 2 * 1 / 3
    assert removed("Genestealer", "rending claws", "space-marines", "Space Marine", 2)[2] == pytest.approx(each**2)
    each = 1 / 6 * (1 / 6 * 1 / 6 + 2 / 6 * 1 / 2)
    assert removed("Genestealer", "rending claws", "space-marines", "Land Raider")[0] == pytest.approx((1 - each) ** 2)


@differs("holds-no-ground", having=1, lacking=2)
def test_holds_no_ground(table):
    return sum(side is not None for side in quarters(table(bug("Ripper Swarm", at=(10, 10)), FAR).play))


@differs("bounding-leap", having=(12, 3, 4), lacking=(6, 2, 3))
def test_bounding_leap(table):
    t = table(bug("Hormagaunt", count=2), marines(gap=0))
    fled = run(table(bug("Hormagaunt", at=(30, 24)), FAR), 1, 1, 1)
    return charge_range(t.play, t[0]), len(fled.rolls("Fall back")[0][1]), blows(fight(t, side=1))[0][1]


@differs("slithering", having=(9, 9, 3), lacking=(6, 6, 2))
def test_slithering(table):
    t = table(bug("Ravener", at=(30, 24)), FAR)
    return speed(t.play, t[0]), charge_range(t.play, t[0]), len(run(t, 1, 1, 1).rolls("Fall back")[0][1])


@differs("chameleon-skin", having=[["Save 5+"], ["Save 3+"]], lacking=[[], ["Save 5+"]])
def test_chameleon_skin(table):
    tables = (table(marines(), bug("Lictor", gap=14), terrain) for terrain in ([], [band("wood", 24, 30)]))
    return [labels(t.shoot(1, [6, 6, 6]), "Save") for t in tables]


@differs("swarm", having=(["Save 4+"], 2, 1), lacking=(["Save 5+"], 2, 2))
def test_swarm(table):
    shot = table(marines(), bug("Ripper Swarm", gap=14), [band("wood", 24, 30)]).shoot(1, [6, 6, 1])
    burnt = table(marines(1, "flamer", without=("boltgun",)), bug("Ripper Swarm", gap=5)).shoot(1, [6, 6])
    return labels(shot, "Save"), shot[1].wounds, burnt[1].wounds


@differs("scything-talons", having=2, lacking=1)
def test_scything_talons(table):
    return blows(fight(table(bug("Hormagaunt"), boyz(gap=0))))[0][1]


@differs("more-scything-talons", having=5, lacking=4)
def test_more_scything_talons(table):
    return blows(fight(table(bug("Ravener", "scything-talons", "more-scything-talons"), boyz(gap=0))))[0][1]


@differs("lash-whip", having=[1, 1], lacking=[2, 1])
def test_lash_whip(table):
    foes = (marine("Veteran Sergeant", gap=0), marines(gap=0))
    return [blows(fight(table(bug("Tyrant Guard"), foe)))[1][1] for foe in foes]


@differs("implant-attack", having=(1, 1), lacking=(2, 1))
def test_implant_attack(table):
    """The second wound does not carry over."""
    foes = (marine("Force Commander", gap=0), marines(2, gap=0, tokens=DAZED))
    hero, men = (fight(table(bug("Genestealer", "implant-attack"), foe), 5, 1, 6, 1) for foe in foes)
    return hero[1].wounds, men.left(1)


def test_odds_of_double_wounds():
    """Two unsaved wounds from templates kill a swarm. A deathspitter's Strength would do it with one."""
    each = 1 / 2 * 2 / 3
    slain = removed("Carnifex", "barbed strangler", "tyranids", "Ripper Swarm", attackers=2, range=10)[1]
    assert slain == pytest.approx(each**2)


@differs("extended-carapace", having=["Save 5+"], lacking=["Save 6+"])
def test_extended_carapace(table):
    return labels(table(guardsmen(), bug("Genestealer", "extended-carapace", gap=14)).shoot(1, [6, 6, 6]), "Save")


@differs("warp-field", having=["Save 2+"], lacking=["Save 3+"])
def test_warp_field(table):
    return labels(table(marines(), bug("Hive Tyrant", "warp-field", gap=14)).shoot(1, [6, 6, 6]), "Save")


@differs("toxin-sacs", having=["To wound 3+"], lacking=["To wound 4+"])
def test_toxin_sacs(table):
    return labels(fight(table(bug("Genestealer", "toxin-sacs"), marines(gap=0)), 5), "To wound")


@differs("psychic-scream", having=[False, True, True], lacking=[True, True, True])
def test_psychic_scream(table):
    screamers = [bug("Zoanthrope", "psychic-scream", gap=gap) for gap in (12, 12.1, 2)]
    tables = [table(guardsmen(), each) for each in screamers[:2]] + [table([bug("Termagant"), screamers[2]], FAR)]
    return [stands(t, *dice) for t, dice in zip(tables, [(3, 4), (3, 4), (2, 3)], strict=True)]


def strikers_after_catalyst(table):
    """The Commander kills the Termagant before its turn comes."""
    t = table([bug("Termagant"), bug("Zoanthrope", "catalyst", at=(4, 34))], marine("Commander", gap=0))
    t.skips = ("follow up", "consolidate")
    psychic_test = [1, 2] * bool(t.rules.empowered)
    t.phase("assault", dice=[*psychic_test, 6, 1, 1, 6, *ONES])
    if t.pending.kind == "power":
        t.do("0")
    assert not t.alive(0)
    return [who for who, _, _ in blows(t)]


@differs("catalyst", having=["Commander", "Termagant"], lacking=["Commander"])
def test_catalyst(table):
    return strikers_after_catalyst(table)


@differs("catalysed", having=["Commander", "Termagant"], lacking=["Commander"])
def test_catalysed(table):
    return strikers_after_catalyst(table)


@differs("bio-plasma", having=([2, 3, 2], ["To wound 4+"]), lacking=([3, 2], ["To wound 3+"]))
def test_bio_plasma(table):
    """At Initiative 8 it comes before the Commander's blows, even from the Gargoyle that is out of contact."""
    t = fight(table(bug("Gargoyle", count=2), marine("Commander", gap=0)), 4, 1, 1)
    return [count for _, count, _ in blows(t)], labels(t, "To wound")


def test_a_monster_allows_a_save_against_its_bio_plasma():
    t = fight(Table(bug("Hive Tyrant", "bio-plasma"), marines(gap=0)), 4, 2, 6)
    assert labels(t, "Save") == ["Save 3+"]


@differs("poison-spores", having=["To wound 4+"], lacking=["To wound 6+"])
def test_poison_spores(table):
    t = table(bug("Biovore", "poison-spore-mines"), marines(gap=20)).shoot(1, [6, *ONES])
    return labels(t.do(20), "To wound")


@differs("crushing-claws", having=5, lacking=1)
def test_crushing_claws(table):
    return blows(fight(table(bug("Old One Eye"), marines(gap=0, tokens=DAZED)), 4))[0][1]


@differs("regeneration", having=(3, True), lacking=(2, False))
def test_regeneration(table):
    hurt, slain = table(bug("Old One Eye"), FAR), table(marines(1, "lascannon"), bug("Old One Eye"))
    hurt[0].wounds, slain[1].wounds = 2, 1
    slain.shoot(1, [6, 6]).phase("movement", 1, [4])
    return hurt.steps(end_turn())[0].wounds, slain.alive(1)


@differs("monstrous-creature", having=([], 6), lacking=(["Save 3+"], 3))
def test_monstrous_creature(table):
    """Each of a Carnifex's three hits on the charge rolls 2D6 against armour."""
    troops = fight(table(bug("Carnifex"), marines(gap=0, tokens=DAZED)), 6, 1, 6)
    tank = table(bug("Carnifex"), marine("Land Raider", gap=2)).charge(0, 1, ONES)
    return labels(troops, "Save"), len(tank.rolls("penetration")[0][1])


def test_a_monster_out_of_base_contact_leaves_armour_its_save():
    brood = bug("Carnifex", count=2, at=[(10, 24), (10, 26.5)])
    t = fight(Table(brood, marines(gap=0)), 1, 1, 1, 6, 6, 3, side=1)
    assert (labels(t, "Save"), t.left(1)) == (["Save 3+"], 1)
