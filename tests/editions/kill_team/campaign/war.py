"""A Kill Team campaign in a test. Every seat has a squad of 99 points unless it is given another team.

On its roster 0 is the Leader, 1 to 3 are Sniper, Heavy and Comms, and 4 to 6 are the Tactical Marine fire team.
"""

from functools import cache

from tests.campaigning import enter, settle, until
from wargame.editions.campaign.campaign import Campaign
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Refit
from wargame.editions.kill_team.words import Specialism
from wargame.files.charters import Entering, charter, entrant, supplies

MARINES = "Tactical Marine"
TROOPERS = (4, 5, 6)
FLESH_WOUND, OUT = 1, 2


@cache
def player(name, team=None):
    found = entrant("kill-team", Entering(team or "adeptus-astartes", "recruit", name))
    models = [*found.team["models"][:6], {"name": "Gaius", "model": MARINES}]
    return found if team else found.model_copy(update={"team": found.team | {"models": models}})


def war(*teams, seats=2, seed=1, first=None, **options):
    """`first` is a whole entrant for seat 0."""
    table = "hab-block" if seats == 2 else "grand-concourse"
    agreed = charter("kill-team", "Test", seed, {key: str(value) for key, value in options.items()}, table)
    players = [player(f"Team {seat}", *teams[seat : seat + 1]) for seat in range(seats)]
    return Campaign(agreed, [first or players[0], *players[1:]], supplies("kill-team"))


def amend(campaign, seat, key, value):
    campaign.answer({"do": "amend", "seat": seat, "key": key, "value": value})


def set_resources(campaign, seat, **amounts):
    for name, amount in amounts.items():
        amend(campaign, seat, f"resource:{name.title()}", amount)


def resources(campaign, seat):
    """Intelligence, Materiel, Morale and Territory."""
    return tuple(int(figure) for _, figure in campaign.course.standing(campaign.run, seat)[:4])


def operative(campaign, number, seat=0):
    return campaign.run.force(seat).roster[number]


def train(campaign, specialism, *abilities, seat=0):
    """Makes operative 1 such a specialist, and drops a Marine to pay for it."""
    force = campaign.run.force(seat)
    each, force.roster = force.roster[1], force.roster[:6]
    each.member = each.member.model_copy(update={"specialism": Specialism(specialism), "abilities": abilities})
    each.experience = (0, 3, 7, 12)[len(abilities)]


def begin(campaign, seats=None):
    """From a lull to the choice of mission."""
    lull = campaign.pending
    assert isinstance(lull, Lull)
    campaign.answer([match.seats for match in lull.matches].index(seats) if seats else 0)
    until(campaign, "The mission")
    return campaign


def picking(campaign, mission="sweep-and-clear", seats=None):
    """From a lull to the first side's pick."""
    begin(campaign, seats).answer(mission)
    assert isinstance(campaign.pending, Refit)
    return campaign.pending


def lineup(question, *numbers, new=(), **more):
    """An answer with these operatives of the roster, and new models."""
    listed = [question.shop.muster.cards[number].member.plain() for number in numbers]
    return question.team.plain() | {"models": [*listed, *new]} | more


def battle(campaign, winner=0, facts=(), dice=(), mission="sweep-and-clear", seats=None, team=None, new=()):
    """One battle, as far as the first question after it. `team` and `new` are seat 0's, and else the computer picks."""
    question = picking(campaign, mission, seats)
    if team:
        campaign.answer(lineup(question, *team, new=new))
    return enter(campaign, winner, facts, dice)


def battles(campaign, *winners, **more):
    for winner in winners:
        battle(campaign, winner, **more)
        settle(campaign)
    return campaign


def out(*numbers, seat=0, fate=OUT):
    return {f"{seat}.{number}.fate": fate for number in numbers}
