"""Experience, the medal, the three tables of Battle Honours, and what experience does to a unit's cost and place."""

import pytest

from tests.campaigning import enter, journal, rig, settle, until
from tests.editions.third.campaign.warring import (
    GUARD,
    ORKS,
    THIRD,
    amend,
    filing,
    ladder,
    next_rules,
    numbered,
    tactical,
    unit,
)
from wargame.editions.campaign.questions import Choice, Selection
from wargame.editions.third.lists import Team
from wargame.editions.third.recruitment import breaches, unit_points
from wargame.editions.third.words import Slot
from wargame.files.library import library

LEADER = unit("Leader", ("Leader", 1))
BIKES = unit("Bike Squadron", ("Biker Sergeant", 1), ("Biker", 2))
TANK = unit("Predator Destructor", ("Predator Destructor", 1))
RHINO = unit("Rhino", ("Rhino", 1))
FACTIONS = library(THIRD).factions


def marines(mission="cleanse", experience=500, defending=False, **keys):
    """Card 1 is the squad that the test is about."""
    battle = {"mission": mission, "attacker": "Defenders" if defending else "Invaders"}
    cards = tactical(experience=experience, **keys), tactical(), LEADER, TANK
    return filing(ladder(battle, {}), *cards)


def earned(facts=(), winner=1, dice=(), **how):
    campaign, side = marines(**how), int(how.get("defending", False))
    enter(campaign, winner, {f"{side}.1.{key}": value for key, value in dict(facts).items()}, dice)
    return numbered(campaign, 1).experience - how.get("experience", 500)


@pytest.mark.parametrize(
    ("facts", "winner", "dice", "gain"),
    [
        ({}, 1, [], 100),
        ({}, None, [], 100),
        ({}, 0, [], 200),
        ({"assaults": 2}, 1, [], 300),
        ({"vehicles": 1}, 1, [], 200),
        ({"mauled": 1, "assaults": 2}, 0, [2], 300),
        ({"mauled": 1, "assaults": 2}, 0, [3], 200),
        ({"mauled": 1, "assaults": 2}, 0, [6], 100),
        ({"mauled": 1}, 1, [6], 0),
        ({"fate": 1, "assaults": 3}, 0, [], -100),
        ({"fate": 2}, 0, [], 0),
    ],
)
def test_awards_and_losses(facts, winner, dice, gain):
    assert earned(facts, winner, dice) == gain


def test_the_rulebooks_example():
    assert earned({"objective": 100, "mauled": 1}, 0, [4], mission="recon") == 100


def test_experience_stops_at_nothing():
    assert earned({"fate": 1}, experience=30) == -30


@pytest.mark.parametrize(
    ("mission", "defending", "fact", "bonus"),
    [
        ("cleanse", False, 1, 50),
        ("night-fight", True, 1, 50),
        ("rescue", False, 1, 100),
        ("take-and-hold", True, 1, 100),
        ("sabotage", False, 1, 100),
        ("breakout", False, 1, 100),
        ("recon", False, 200, 200),
        ("blitz", False, 300, 300),
        ("bunker-assault", True, 150, 150),
        ("ambush", True, 1, 75),
    ],
)
def test_each_missions_bonus(mission, defending, fact, bonus):
    assert earned({"objective": fact}, mission=mission, defending=defending) == 100 + bonus


def test_a_meat_grinders_last_replacement_gets_a_card_of_its_own():
    campaign = marines("meat-grinder", attached=[RHINO])
    before = len(next_rules(campaign) and campaign.run.force(0).cards)
    enter(campaign, 0, {"0.1.fate": 1, "0.1.replacement.fate": 0, "0.1.replacement.assaults": 1})
    (new,) = campaign.run.force(0).cards[before:]
    assert (numbered(campaign, 1).experience, new.experience, new.size, new.attached) == (400, 300, 5, ())
    assert new.name != numbered(campaign, 1).name


def test_a_squads_transport_earns_nothing_but_a_tank_does():
    campaign = marines(attached=[RHINO])
    fight = enter(campaign, 0)
    (rhino,) = numbered(campaign, 1).attached
    assert (rhino.experience, numbered(campaign, 4).experience) == (0, 200)
    assert rhino.name not in [row.label for row in fight.form]


def test_a_card_that_stays_at_home_earns_nothing():
    campaign = marines()
    until(campaign, Selection)
    campaign.answer([0, 1, 2])
    enter(campaign, 0)
    assert [numbered(campaign, n).experience for n in (2, 4)] == [200, 0]


@pytest.mark.parametrize(("die", "gain"), [(2, 5), (3, 10), (6, 15)])
def test_the_medal(die, gain):
    campaign = marines()
    enter(campaign, 1, {"0.2.fate": 1})
    assert "2" not in [option.id for option in campaign.pending.options]
    rig(campaign, die)
    campaign.answer("3")
    assert (numbered(campaign, 3).experience, campaign.run.force(0).records[3].medals) == (100 + gain, 1)


def test_the_computer_gives_the_medal_where_it_may_bring_an_honour():
    campaign = marines(experience=890)
    enter(campaign, 1, {"0.2.assaults": 3})
    assert campaign.pending.default == "1"


def honoured(card, *dice, teams=None):
    campaign = filing(ladder(teams=teams) if teams else ladder(), card)
    return list(amend(campaign, 1, 1000, *dice).honours)


def rows(*names):
    return pytest.mark.parametrize(("die", "honour"), list(enumerate(names, 1)))


@rows("Street Fighters", "Hardened Fighters", "Steadfast", "Guerrillas", "Tank Hunters", "Counter-attack")
def test_the_infantry_table(die, honour):
    assert honoured(unit("Ratling Snipers", ("Ratling", 5)), die, teams=(GUARD, ORKS)) == [honour]


@rows("Skilled Riders", "Rapid Deployment", "Hardened Fighters", "Resolute", "Counter-attack", "Lightning Charge")
def test_the_bike_table(die, honour):
    assert honoured(BIKES, die) == [honour]


@rows("Terrifying", "Fast", "Reinforced Armour", "Tank Hunters", "Hardened Crew", "Skilled Gunnery")
def test_the_vehicle_table(die, honour):
    assert honoured(TANK, die) == [honour]


@pytest.mark.parametrize(
    ("card", "die", "then"),
    [
        (tactical(), 2, "Street Fighters"),
        (unit("Assault Squad", ("Assault Sergeant", 1), ("Assault Marine", 4)), 4, "Street Fighters"),
        (unit("Land Speeder Squadron", ("Land Speeder", 1)), 2, "Terrifying"),
        (unit("Dreadnought", ("Dreadnought", 1)), 2, "Terrifying"),
    ],
)
def test_some_roll_again(card, die, then):
    assert honoured(card, die, die, 1) == [then]


def test_a_repeat_is_a_choice_of_the_others():
    campaign = filing(ladder(), tactical(experience=1000, honours=["Steadfast"]))
    amend(campaign, 1, 2000, 3)
    assert isinstance(campaign.pending, Choice) and campaign.pending.seat == 0
    offered = {option.id for option in campaign.pending.options}
    assert offered == {"street-fighters", "guerrillas", "tank-hunters", "counter-attack"}
    campaign.answer("guerrillas")
    assert numbered(campaign, 1).honours == ("Steadfast", "Guerrillas")


def test_a_unit_stops_at_the_end_of_its_table():
    campaign = filing(ladder(), tactical())
    amend(campaign, 1, 9000)
    settle(campaign)
    assert len(set(numbered(campaign, 1).honours)) == 5


@pytest.mark.parametrize(("die", "kept"), [(1, "Guerrillas"), (2, "Steadfast")])
def test_an_honour_is_lost_at_random(die, kept):
    campaign = filing(ladder(), tactical(experience=2000, honours=["Steadfast", "Guerrillas"]))
    assert amend(campaign, 1, 1999, die).honours == (kept,)


def test_a_character_rolls_apart_from_his_squad():
    retinue = unit("Command Squad", ("Command Sergeant", 1), ("Veteran", 4), experience=900)
    campaign = filing(
        ladder(), unit("Leader", ("Leader", 1), experience=900, attached=[retinue]), tactical(), tactical()
    )
    enter(campaign, 1)
    rig(campaign, 1, 1, 3)
    settle(campaign)
    assert [numbered(campaign, n).honours for n in (1, 2)] == [("Street Fighters",), ("Steadfast",)]


def test_an_honour_won_in_one_battle_is_on_the_datacards_and_in_the_price_of_the_next():
    campaign = marines(experience=900)
    first = enter(campaign, 1).rules
    rig(campaign, 1, 5)
    second = next_rules(campaign)
    for rules, cost, has in ((first, 75, False), (second, 83, True)):
        squad = next(each for each in rules.units if (each.side, each.card) == (0, 1))
        assert (squad.points, "penetration" in rules.cards[squad.models[0]].shelves.own) == (cost, has)
    assert "Tank Hunters" in journal(campaign)


@pytest.mark.parametrize(("experience", "cost"), [(999, 150), (1000, 165), (2999, 180), (3000, 195)])
def test_the_cost_of_ten_space_marines(experience, cost):
    assert unit_points(FACTIONS["space-marines"], tactical(9, experience=experience)) == cost


def test_at_3000_a_squad_is_chosen_and_deployed_as_elite():
    def slot_and_faults(experience):
        campaign = filing(ladder(), tactical(experience=experience), tactical(), LEADER)
        faults = until(campaign, Selection).faults([0, 1, 2])
        return next(each.slot for each in next_rules(campaign).units if each.card == 1), faults

    assert slot_and_faults(2999) == (Slot.TROOPS, [])
    assert slot_and_faults(3000) == (Slot.ELITES, ["It has 1 Troops choice, and needs at least 2."])


def test_a_commander_stays_headquarters():
    campaign = filing(ladder(), unit("Leader", ("Leader", 1), experience=3000), tactical(), tactical())
    assert next(each.slot for each in next_rules(campaign).units if each.card == 1) is Slot.HQ


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (tactical(honours=["Steadfast"]), "its experience earns 0"),
        (tactical(attached=[unit("Rhino", ("Rhino", 1), experience=1000)]), "its transport cannot have experience"),
    ],
)
def test_a_roster_cannot_claim_what_it_has_not_earned(card, words):
    team = Team(name="Army", faction="space-marines", units=[card])
    assert words in breaches(team, FACTIONS["space-marines"], {})[0]


def test_the_roster_takes_its_veterans_into_single_battles():
    campaign = marines(experience=3000, honours=["Steadfast", "Guerrillas", "Tank Hunters"])
    team = campaign.course.roster(campaign.run, 0)
    read = library(THIRD).team_from(team.plain())
    assert breaches(read, FACTIONS["space-marines"], library(THIRD).missions["cleanse"].chart(0)) == []
    assert [(len(each.honours), each.card) for each in read.units if each.experience] == [(3, None)]
