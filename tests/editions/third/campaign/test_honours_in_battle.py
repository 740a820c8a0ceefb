"""Each Battle Honour, in one position with it and without it."""

import pytest

from tests.army import Table, boyz, guardsmen, marines, model, squad
from tests.editions.third.assaults import fight, holds, labels
from tests.editions.third.missions.staging import hold, kill, staged, until
from tests.editions.third.motors import FAR, astartes, band, guard, hit, ork, results
from wargame.ai import choose
from wargame.editions.third.armour import Damage, damage_odds
from wargame.editions.third.basics import stragglers
from wargame.editions.third.blasts import on_target
from wargame.editions.third.marches import speed
from wargame.editions.third.modifiers import Situation, anyone
from wargame.editions.third.needs import Blow
from wargame.editions.third.retreat import why_not_regroup
from wargame.editions.third.volleys import usable, weapons_allowed
from wargame.editions.third.words import Honour, Stat

TESTED = set()


def differs(honour, having, lacking):
    assert having != lacking
    TESTED.add(honour)

    def decorate(play):
        def test():
            assert (play((honour,)), play(())) == (having, lacking)

        return test

    return decorate


def bikers(honours, count=1, **more):
    return astartes("Biker", count=count, honours=honours, **more)


def russ(honours, *guns):
    return guard("Leman Russ", *guns, honours=honours)


@differs("Street Fighters", ["Save 4+"], ["Save 5+"])
def test_street_fighters(honours):
    t = Table(marines(), boyz(gap=15, honours=honours), [band(25, 30, "rubble")])
    return labels(t.shoot(1, dice=[6, 6, 6]), "Save")


def test_street_fighters_have_no_save_in_the_open():
    t = Table(marines(), boyz(gap=15, honours=["Street Fighters"])).shoot(1, dice=[6, 6])
    assert (labels(t, "Save"), t.left(1)) == ([], 0)


@differs("Hardened Fighters", True, False)
def test_hardened_fighters_under_half_strength(honours):
    return holds(kill(Table(guardsmen(5, honours=honours), boyz(at=FAR)), 0, 1, 2), 3, 4)


@differs("Hardened Fighters", ["Morale: 7 or less"], ["Morale: 6 or less"])
def test_hardened_fighters_outnumbered(honours):
    t = Table(guardsmen(3), guardsmen(3, gap=0, honours=honours))
    return labels(fight(t, 4, 1, 1, 4, 1, 1, 1, 1, 3, 3), "Morale")


@differs("Steadfast", None, "it is under half strength")
def test_steadfast(honours):
    t = kill(Table(guardsmen(5, honours=honours), boyz(at=FAR)), 0, 1, 2)
    return why_not_regroup(t.play, t.rules.units[0])


@differs("Guerrillas", 3, 2)
def test_guerrillas(honours):
    t = Table(guardsmen(honours=honours), boyz(at=FAR), [band(5, 30)]).move(0, (1, 0), dice=[6, 6, 6])
    return len(t.rolls("Difficult terrain")[0][1])


@pytest.mark.parametrize("hunter", [marines, lambda n, gun, **more: russ(more["honours"], f"{gun} @ hull")])
def test_tank_hunters_pierce_with_one_less(hunter):
    def glances(honours):
        t = Table(hunter(1, "lascannon", without=["boltgun"], honours=honours), guard("Leman Russ"))
        gun = next(arms for arms in t.rules.cards[0].guns if arms.item == "lascannon")
        blow = Blow("", 0, 9, t[0].body.point, by=Situation(t[0], t[1], gun))
        return sum(damage_odds(t.play, blow, t[1], 0).values())

    assert (glances(["Tank Hunters"]), glances([])) == pytest.approx((3 / 6, 2 / 6))


def shocked(vehicle, target, *dice):
    t = Table(vehicle, target).move(0, "shock 1")
    return t.do(t.pending.default, dice=dice) if t.pending.kind == "tank shock" else t


@differs("Tank Hunters", False, True)
def test_tank_hunters_stand_before_a_tank(honours):
    return "fleeing" in shocked(astartes("Rhino"), guardsmen(gap=5, honours=honours), 6, 6, 1, 1)[1].tokens


@differs("Counter-attack", (0, 1), (2, 0))
def test_counter_attack(honours):
    t = fight(Table(guardsmen(), guardsmen(gap=0, honours=honours)))
    return len(labels(t, "Tiebreaker")), len(labels(t, "Morale"))


def test_counter_attack_on_both_sides_is_rolled_off():
    both = ["Counter-attack"]
    assert len(labels(fight(Table(guardsmen(honours=both), guardsmen(gap=0, honours=both))), "Tiebreaker")) == 2


@differs("Skilled Riders", 1, 0)
def test_skilled_riders(honours):
    return Table(bikers(honours), boyz(at=FAR), [band(14, 30)]).move(0, (8, 0), dice=[1, 2]).left(0)


@differs("Rapid Deployment", "arrive", "mover")
def test_rapid_deployment_from_reserve(honours):
    t = hold(staged("patrol", [bikers(honours), marines(at=(20, 5))], boyz(at=FAR)), 0)
    return t.turn(0, round=2, dice=[3]).pending.kind


def deploying(honours):
    t = Table(bikers(honours), boyz()).prepare([6, 1, 6, 1])
    return until(t, "head start", "first turn")


@differs("Rapid Deployment", "head start", "first turn")
def test_rapid_deployment_comes_before_the_first_turn(honours):
    return deploying(honours).pending.kind


@pytest.mark.parametrize("player", ["recruit", "veteran"])
def test_the_computer_makes_its_rapid_deployment_of_six_inches(player):
    t = deploying(["Rapid Deployment"])
    start = t[0].body
    assert t.pending.march.allowance == 6
    choice = choose(t.battle.view(0), 1, player)
    assert not choice.fell_back
    t.do(choice.answer)
    assert 5 < abs(complex(t[0].body.x - start.x, t[0].body.y - start.y)) < 6.01 and "moved" not in t[0].tokens


@differs("Resolute", "It holds.", "It breaks.")
def test_resolute(honours):
    t = Table(bikers(honours), boyz(at=FAR))
    holds(t, 6, 6, *[1, 1] * len(honours))
    return t.log[-1]


def won_by_riders(honours, tokens):
    t = Table(bikers(honours, tokens=tokens), guardsmen(2, gap=0))
    return labels(fight(t, 6, *[1] * len(tokens), 6, *[1, 2] * 8), "Morale")


@differs("Lightning Charge", ["Morale: 6 or less"], ["Morale: 7 or less"])
def test_lightning_charge(honours):
    return won_by_riders(honours, ["charged"])


def test_lightning_charge_needs_a_charge():
    assert won_by_riders(["Lightning Charge"], []) == ["Morale: 7 or less"]


@differs("Terrifying", ["Morale: 6 or less"], ["Morale: 7 or less"])
def test_a_terrifying_tank(honours):
    return labels(shocked(astartes("Rhino", honours=honours), guardsmen(gap=5), 1, 1), "Morale")


@pytest.mark.parametrize(
    "vehicle",
    [
        lambda **more: ork("Wartrukk", **more),
        lambda **more: astartes("Dreadnought", **more),
        lambda **more: astartes("Land Speeder", count=2, **more),
    ],
    ids=["truck", "walker", "squadron"],
)
def test_any_other_terrifying_vehicle_shocks_as_a_tank_does(vehicle):
    assert "shock 1" not in Table(vehicle(), guardsmen(gap=3)).move(0).options
    t = shocked(vehicle(honours=["Terrifying"]), guardsmen(gap=3), 1, 1)
    assert labels(t, "Morale") == ["Morale: 7 or less"]
    assert t[0].body.x > 12 and not stragglers(t.play, t.rules.units[0])


@differs("Fast", (24, 1, False), (12, 0, False))
def test_fast(honours):
    tank = guard("Leman Russ", "lascannon @ hull", honours=honours, tokens={"moved": 1000})
    t = Table(tank, boyz())
    ordnance = any(arms.type == "ordnance" for arms in usable(t.play, t[0]))
    return speed(t.play, t[0]), weapons_allowed(t.play, t[0]), ordnance


@pytest.mark.parametrize(
    ("vehicle", "how", "die", "having", "lacking"),
    [
        (astartes, "glancing", 6, set(), {"wreck"}),
        (astartes, "glancing", 3, {"shaken"}, {"shaken", "stunned"}),
        (astartes, "glancing", 1, {"shaken"}, {"shaken"}),
        (astartes, "penetrating", 2, {"immobile"}, {"immobile"}),
        (ork, "glancing", 3, {"shaken", "stunned"}, {"immobile"}),
        (ork, "penetrating", 1, {"immobile"}, {"immobile"}),
    ],
)
def test_reinforced_armour(vehicle, how, die, having, lacking):
    def suffered(honours):
        name = "Rhino" if vehicle is astartes else "Wartrukk"
        return results(hit(Table(vehicle(name, honours=honours), marines(at=FAR)), how, die))

    assert (suffered(["Reinforced Armour"]), suffered([])) == (having, lacking)


@differs("Reinforced Armour", 0, 1)
def test_the_odds_know_of_reinforced_armour(honours):
    t = Table(astartes("Rhino", honours=honours), boyz())
    return round(36 * damage_odds(t.play, Blow("", 1, 5, t[1].body.point), t[0], 0)[Damage.WRECKED])


@differs("Hardened Crew", {"shaken"}, {"shaken", "stunned"})
def test_hardened_crew(honours):
    return results(hit(Table(astartes("Rhino", honours=honours), boyz(at=FAR)), "glancing", 3))


def gunners(honours):
    tank = squad(
        "imperial-guard", model("Leman Russ", "lascannon @ hull", "heavy-bolter @ turret", without=["battle-cannon"])
    )
    tank.honours = honours
    return Table(tank, boyz(gap=15)).phase("shooting")


@pytest.mark.parametrize(("gun", "misses"), [("Lascannon", 1), ("Heavy bolter", 3)])
def test_skilled_gunnery_is_for_the_weapon_that_is_named(gun, misses):
    assert gunners([]).pending.kind != "nominate"
    t = gunners(["Skilled Gunnery"])
    t.do(next(option.id for option in t.pending.options if option.label == gun))
    t.shoot(1, dice=[1] * 10)
    assert [len(dice) for _, dice in t.rolls("Re-roll")] == [misses]


@differs("Skilled Gunnery", (2, 5 / 9), (1, 3 / 9))
def test_skilled_gunnery_rolls_the_scatter_dice_again(honours):
    t = Table(russ(honours), boyz(gap=20))
    chance = on_target(t.play, Situation(t[0], t[1], t.rules.cards[0].guns[0]))
    return len(t.shoot(1, dice=[1, 5, 1, 1, 1, 1]).rolls("Scatter dice")), round(chance * 9) / 9


def test_the_replacements_in_a_sustained_attack_have_no_honours():
    t = staged("meat-grinder", guardsmen(honours=["Resolute"]), marines(at=FAR))
    assert holds(t, 6, 6, 1, 1) and "Resolute" in dict(t.rules.datacard(t.play, t[0]).abilities)
    until(kill(t, 0).turn(0, round=2), "mover", "shooter", "paused", "assault", "arrive").do(t.pending.default)
    assert t.left(0) == 1 and "Resolute" not in dict(t.rules.datacard(t.play, t[0]).abilities)
    assert not anyone(t.play, Stat.MORALE, t.rules.units[0])


def test_every_honour_is_played_with_and_without():
    assert set(Honour) == TESTED
