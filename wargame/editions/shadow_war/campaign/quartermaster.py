"""How the computer spends its points at the Resupply step."""

from collections.abc import Sequence
from random import Random

from wargame.editions.shadow_war.armies import Faction, Member, Team, parts
from wargame.editions.shadow_war.campaign.depot import Depot
from wargame.editions.shadow_war.words import Role, Sort
from wargame.editions.workshop import VITAL, Option

_A_WEAPON = VITAL / 2
"""The appeal of an item that a fighter should not go without."""
_WORTH_HAVING = 0.3
_SECOND_BEST = 0.25
"""A newcomer makes do with a weapon that has this share of the best one's appeal."""


def _offers(shop: Depot, team: Team, place: int) -> list[Option]:
    return [option for group in shop.options(team, (place,)) for option in group.options if option.more]


def _is_pointless(faction: Faction, member: Member) -> bool:
    """It has a sight on a weapon that never rolls to hit."""
    fitted = [[faction.wargear[faction.item(part)] for part in parts(carried)] for carried in member.wargear]
    sighted = [weapon for weapon, *fittings in fitted if any(each.sort is Sort.SIGHT for each in fittings)]
    return any(not any(profile.range for profile in weapon.profiles) for weapon in sighted)


def _wishes(shop: Depot, team: Team, place: int) -> list[Option]:
    liked = (option for option in _offers(shop, team, place) if option.appeal >= _WORTH_HAVING)
    return [option for option in liked if not _is_pointless(shop.faction, option.more.models[place])]


def _draw(shop: Depot, team: Team, options: list[Option], rng: Random) -> Team | None:
    """By their appeal, one that is legal, costs something and throws nothing away."""
    spent = shop.points(team)
    for option in sorted(options, key=lambda each: rng.expovariate(each.appeal)):
        bill = shop.bill(option.more)
        if spent < bill.total <= shop.limit(team) and not bill.spare and not shop.review(option.more):
            chosen: Team = option.more
            return chosen
    return None


def _armed(shop: Depot, team: Team, rng: Random) -> Team | None:
    """With a proper weapon for its last fighter, if that needs one and it can be paid for."""
    place, armoury = len(team.models) - 1, shop.faction.wargear
    if shop.faction.kind(team.models[place].model).role is Role.SPECIALIST:
        big = [key for key, item in armoury.items() if item.sort in (Sort.SPECIAL, Sort.HEAVY)]
        if guns := [option._replace(appeal=1) for option in _offers(shop, team, place) if option.id in big]:
            return _draw(shop, team, guns, rng)
    wishes = _wishes(shop, team, place)
    best = max((option.appeal for option in wishes), default=0)
    if best < _A_WEAPON:
        return team
    return _draw(shop, team, [each for each in wishes if each.appeal >= max(_A_WEAPON, _SECOND_BEST * best)], rng)


def _recruited(shop: Depot, team: Team, rng: Random) -> Team:
    """As many armed newcomers as it can pay for, the better sorts first."""
    options = [option for group in shop.recruits(team) for option in group.options if option.appeal]
    for option in sorted(options, key=lambda each: -each.appeal):
        if not shop.review(option.more) and (armed := _armed(shop, option.more, rng)):
            return _recruited(shop, armed, rng)
    return team


def _equipped(shop: Depot, team: Team, places: Sequence[int], rng: Random) -> Team:
    """One item at a time for each, round and round."""
    waiting = list(places)
    while waiting and shop.points(team) < shop.limit(team):
        place = waiting.pop(0)
        if better := _draw(shop, team, _wishes(shop, team, place), rng):
            team = better
            waiting.append(place)
    return team


def resupplied(shop: Depot, depleted: bool, rng: Random) -> Team:
    """It recruits if it can, and else rearms. A `depleted` team trades a cache if that brings one more fighter."""
    before = shop.team
    team = _recruited(shop, before, rng)
    if depleted and shop.may_trade:
        team = max(team, _recruited(shop, shop.traded(before), rng), key=lambda each: len(each.models))
    if len(team.models) > len(before.models):
        return _equipped(shop, team, range(len(before.models), len(team.models)), rng)
    rows = shop.rows(team)
    return _equipped(shop, team, sorted(range(len(rows)), key=lambda n: rng.expovariate(rows[n].points + 1)), rng)
