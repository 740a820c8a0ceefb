"""Shadow War campaigns for tests. Seat 0 has the Scouts and seat 1 the Orks, unless others are named."""

from tests.campaigning import campaign_of, enter, rig, until
from tests.hive import Hive, fighter
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight
from wargame.editions.shadow_war.campaign.roster import card_of
from wargame.names import slug

DOWN, OUT, AWAY = 1, 2, 3
ATTACKED = ("hit-and-run", "the-raid", "ambush")


def war(*teams, caches=(), **options):
    """People play every seat."""
    campaign = campaign_of("shadow-war", *teams, players=["human"] * 8, battlefield="promethium-sprawl", **options)
    for seat, count in enumerate(caches):
        team(campaign, seat).caches = count
    return campaign


def team(campaign, seat=0):
    return campaign.run.force(seat)


def caches(campaign):
    return tuple(seat.force.caches for seat in campaign.run.ledger.seats)


def one(campaign, kind, seat=0):
    """The first of this kind on the roster."""
    return next(each for each in team(campaign, seat).fighters if each.member.model == kind)


def card(campaign, who, seat=0):
    return card_of(campaign.run, seat, who)


def lot(who, state=OUT, seat=0):
    return {f"{seat}.{who.number}.lot": state}


def two_dice(total):
    return [total // 2, total - total // 2]


def options(campaign):
    return [option.id for option in campaign.pending.options if not option.why_not]


def start(campaign, mission="kill-team-fight", subplots=(7, 7), hire=(), dice=()):
    """From a lull to its battle, or to a question on the way. Seat 0 attacks, and `hire` has pairs of seat and kind."""
    wanted = list(hire)
    if isinstance(campaign.pending, Lull):
        campaign.answer(next(n for n, match in enumerate(campaign.pending.matches) if match.seats == (0, 1)))
    while campaign.pending.title == "Special operatives":
        mine = bool(wanted) and wanted[0][0] == campaign.pending.seat
        campaign.answer(f"hire-{slug(wanted.pop(0)[1])}" if mine else "nobody")
    assert not wanted
    rig(campaign, *[6, 1] * (mission in ATTACKED), *two_dice(subplots[0]), *two_dice(subplots[1]), *dice)
    campaign.answer(f"play-{mission}")
    return campaign.pending


def fought(campaign, winner=None, facts=(), dice=(), before_dice=(), **before):
    """Up to the first question after the battle."""
    start(campaign, dice=before_dice, **before)
    enter(campaign, winner, facts, dice)
    return campaign


def rest(campaign):
    """On to the next lull. Nothing is bought."""
    while campaign.pending and not isinstance(campaign.pending, Lull):
        question = campaign.pending
        campaign.answer(question.team.plain() if question.title == "Resupply" else question.default)
    return campaign


def asked(campaign, title, seat=0):
    while (question := until(campaign, title)).seat != seat:
        campaign.answer(question.default)
    return question


def names(fight, side=0):
    return [member.name for member in fight.rules.forces[side].team.models]


def as_fielded(fight, who, side=0, **where):
    """The fighter as that battle has it, for a `Hive`."""
    force = fight.rules.forces[side]
    member = next(each for each in force.team.models if each.name == who.name).plain()
    return fighter(force.team.faction, member.pop("model"), *member.pop("wargear", ()), **member, **where)


def staged(fight, **more):
    """The whole battle on an empty table, in two rows that are 6" apart."""
    assert isinstance(fight, Fight)
    sides = [
        [as_fielded(fight, each, side, at=(4 + 4 * n, 10 + 6 * side)) for n, each in enumerate(force.team.models)]
        for side, force in enumerate(fight.rules.forces)
    ]
    return Hive(*sides, mission=slug(fight.rules.title), campaign=fight.rules.campaign, **more)
