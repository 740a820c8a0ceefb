"""Third-edition campaigns for tests."""

from functools import cache

from tests.campaigning import campaign_of, until
from wargame.editions.campaign.campaign import Campaign
from wargame.editions.campaign.questions import Fight
from wargame.editions.third.campaign.cardfile import put_on_file, units_in
from wargame.editions.third.lists import Choice
from wargame.files.campaigns import supplies
from wargame.files.library import library

THIRD = "40k-third"
MARINES, ORKS, GUARD = "space-marines-500", "orks-500", "imperial-guard-500"
HEADER = f'format = "wargame-plan"\nversion = 1\nedition = "{THIRD}"\n'


@cache
def _founded(teams):
    return campaign_of(THIRD, *teams, battlefield="orchard-road")


def war(plan="sable-marches", teams=(MARINES, ORKS)):
    """From a plan's id, or its contents."""
    usual, shelves = _founded(teams), library(THIRD)
    read = shelves.plans[plan] if isinstance(plan, str) else shelves.plan_from({"name": "Plan", "text": ""} | plan)
    return Campaign(usual.charter.model_copy(update={"plan": read.plain()}), usual.entrants, supplies(THIRD))


def ladder(*battles, teams=(MARINES, ORKS), kind="ladder", **keys):
    """The battles are named A, B, C..., and are Cleanse unless they say otherwise."""
    named = [{"name": chr(65 + n), "mission": "cleanse"} | each for n, each in enumerate(battles or ({}, {}))]
    return war({"kind": kind, "battles": named, **keys}, teams)


def unit(entry, *models, **keys):
    """Each of the models is `(kind, count, *options)`."""
    members = [{"model": kind, "count": count, "options": options} for kind, count, *options in models]
    return Choice(unit=entry, models=members, **keys)


def tactical(marines=4, **keys):
    return unit("Tactical Squad", ("Sergeant", 1), ("Space Marine", marines), **keys)


def filing(campaign, *cards, seat=0):
    """Puts these cards in the place of the seat's own."""
    file = campaign.run.force(seat)
    file.issued = 0
    put_on_file(campaign.run, seat, file, cards)
    file.army = [card.card for card in file.cards]
    return campaign


def numbered(campaign, number, seat=0):
    return next(each for each in units_in(campaign.run.force(seat).cards) if each.card == number)


def amend(campaign, number, experience, *dice):
    campaign.run.dice.fixed = list(dice)
    campaign.answer({"do": "amend", "seat": 0, "key": str(number), "value": experience})
    return numbered(campaign, number)


def next_rules(campaign):
    return until(campaign, Fight).rules
