"""Changing roster cards, and the Leadership tests that it costs."""

import pytest

from tests.campaigning import rig, until
from tests.editions.third.campaign.warring import GUARD, ORKS, THIRD, filing, ladder, numbered, tactical, unit
from wargame.editions.campaign.questions import Refit, Selection
from wargame.editions.third.campaign.changes import Change, changes, leadership
from wargame.editions.third.lists import Choice
from wargame.errors import IllegalAnswer
from wargame.files.library import library

PASS, FAIL = [1, 1], [6, 6]
FACTIONS = library(THIRD).factions
SERGEANT, RHINO = ("Sergeant", 1), unit("Rhino", ("Rhino", 1))


def squad(*models, **keys):
    return unit("Tactical Squad", *models, **keys)


def russ(*options, **keys):
    return unit("Leman Russ", ("Leman Russ", 1, *options), **keys)


def armed(*wargear, without=()):
    sergeant = {"model": "Veteran Sergeant", "wargear": wargear, "without": without}
    return Choice(unit="Tactical Squad", models=[sergeant, {"model": "Space Marine", "count": 4}])


@pytest.mark.parametrize(
    ("old", "new", "made"),
    [
        (tactical(), tactical(name="Another name"), []),
        (tactical(6), tactical(4), [Change.NUMBERS] * 2),
        (tactical(), squad(SERGEANT, ("Space Marine", 3), ("Space Marine", 1, "flamer")), [Change.EQUIPMENT]),
        (armed(), armed("power-fist", without=["boltgun"]), [Change.EQUIPMENT]),
        (armed("power-fist", "bolt-pistol"), armed(), [Change.EQUIPMENT] * 2),
        (tactical(), tactical(attached=[RHINO]), [Change.TRANSPORT]),
        (tactical(attached=[RHINO]), tactical(), [Change.TRANSPORT]),
        (tactical(), armed(), [Change.LEADER]),
    ],
)
def test_what_counts_as_a_change(old, new, made):
    assert list(changes(FACTIONS["space-marines"], old, new)) == made


def test_a_leader_who_joins_is_no_change_in_numbers():
    old, new = unit("Slugga Boyz", ("Ork Boy", 10)), unit("Slugga Boyz", ("Ork Boy", 10), ("Nob", 1))
    assert list(changes(FACTIONS["orks"], old, new)) == [Change.LEADER]


def refit(old, teams=None):
    campaign = filing(ladder(teams=teams) if teams else ladder(), old)
    return campaign, until(campaign, Refit)


def handing_in(asked, card):
    return asked.team.model_copy(update={"units": (card, *asked.team.units[1:])}).plain()


def changed(old, new, dice, teams=None):
    campaign, asked = refit(old, teams)
    was = numbered(campaign, 1)
    rig(campaign, *dice)
    campaign.answer(handing_in(asked, was.model_copy(update={"models": new.models, "attached": new.attached})))
    assert campaign.run.dice.fixed == []
    return numbered(campaign, 1)


def test_the_example_of_the_tactical_squad():
    new = squad(("Sergeant", 1, "frag-grenades"), ("Space Marine", 9, "frag-grenades"))
    now = changed(tactical(6, experience=885), new, [*PASS, 4, 4, *PASS, 4, 5])
    assert (now.size, now.experience) == (10, 785)


def test_the_example_of_the_leman_russ():
    old, new = russ("hull-heavy-bolter", experience=945), russ("hull-lascannon", "heavy-bolter-sponsons")
    assert changed(old, new, [4, 4, 4, 4], (GUARD, ORKS)).experience == 745


def test_a_transport_costs_100():
    assert changed(tactical(experience=500), tactical(attached=[RHINO]), FAIL).experience == 400


@pytest.mark.parametrize(("die", "left"), [(1, 400), (4, 300), (5, 200)])
def test_a_new_leader_costs_d3_hundred(die, left):
    assert changed(tactical(experience=500), armed(), [*FAIL, die]).experience == left


def test_a_change_can_cost_an_honour():
    assert changed(tactical(experience=1000, honours=["Steadfast"]), tactical(5), FAIL).honours == ()


def test_the_workshop_warns_of_the_tests_to_come():
    _, asked = refit(tactical(experience=500))
    recruit = next(
        o for group in asked.shop.options(asked.team, (0,)) for o in group.options if o.label == "Space Marine"
    )
    assert "takes 1 Leadership test on 8" in asked.shop.notes(recruit.more)[-1]
    assert "Leadership" not in " ".join(asked.shop.notes(asked.team))


def test_a_raw_unit_takes_no_test():
    campaign, asked = refit(tactical())
    campaign.answer(handing_in(asked, numbered(campaign, 1).model_copy(update={"models": tactical(5).models})))
    assert (numbered(campaign, 1).size, campaign.run.ledger.dice_rolled) == (6, 0)


@pytest.mark.parametrize(
    ("faction", "needs"),
    {
        "chaos-space-marines": 8,
        "dark-eldar": 8,
        "eldar": 8,
        "imperial-guard": 7,
        "orks": 7,
        "sisters-of-battle": 8,
        "space-marines": 8,
    }.items(),
)
def test_vehicles_leadership(faction, needs):
    of = FACTIONS[faction]
    entry = next(each for each in of.units if of.kind(each.models[0].model).armour)
    assert leadership(of, unit(entry.name, (entry.models[0].model, 1))) == needs


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"experience": 900}, "not what is on file"),
        ({"card": None}, "not what is on file"),
        ({"card": 77}, "not what is on file"),
        ({"models": tactical(12).models}, "at most 9"),
    ],
)
def test_a_card_that_is_forged_or_illegal_is_refused(keys, words):
    campaign, asked = refit(tactical(experience=500))
    with pytest.raises(IllegalAnswer, match=words):
        campaign.answer(handing_in(asked, numbered(campaign, 1).model_copy(update=keys)))


def test_a_veteran_cannot_be_doubled_and_its_copy_is_raw():
    campaign, asked = refit(tactical(experience=500))
    with pytest.raises(IllegalAnswer, match="same roster card"):
        campaign.answer(asked.team.model_copy(update={"units": asked.team.units * 2}).plain())
    campaign.answer(asked.shop.copied(asked.team, (0,))[0].plain())
    old, copy = campaign.run.force(0).cards[:2]
    assert (old.experience, copy.experience, bool(copy.name), copy.card > 1) == (500, 0, True, True)


def test_the_file_must_still_make_an_army():
    campaign, asked = refit(tactical())
    with pytest.raises(IllegalAnswer, match="make no army"):
        campaign.answer(asked.team.model_copy(update={"units": asked.team.units[:1]}).plain())


def test_the_file_may_outgrow_the_chart_but_the_army_may_not():
    campaign = filing(ladder(), unit("Leader", ("Leader", 1)), *[tactical()] * 7)
    asked = until(campaign, Refit)
    assert all(not asked.shop.refusal([], o.more) for o in asked.shop.recruits(asked.team)[2].options)
    asked = until(campaign, Selection)
    assert asked.faults(range(8))[0] == "It has 7 Troops choices, and may have at most 6."
    assert asked.faults([0, 1, 2]) == []
