"""What a team costs, and whether it may be recruited."""

from collections import Counter
from collections.abc import Iterator

from wargame.editions.shadow_war.armies import Access, Faction, Offer, Team
from wargame.editions.shadow_war.cards import Card, Item, cards_of
from wargame.editions.shadow_war.words import Role, Sort, Table
from wargame.names import plural, squash

POINTS = 1000
SKILL = 25
"""What a skill adds to a fighter's cost in a new team."""


def _offers(card: Card, item: str) -> list[Offer]:
    names = (*card.kind.lists, *(name for names in card.kind.one_of for name in names))
    return [offer for name in names for offer in card.faction.lists[name] if offer.item == item]


def price(faction: Faction, item: str, first: list[Offer] | None = None) -> int:
    """By the offers given, or else by any list of the faction."""
    offers = first or [offer for offers in faction.lists.values() for offer in offers if offer.item == item]
    return offers[0].points if offers else 0


def _cost(card: Card, item: Item) -> int:
    faction = card.faction
    base = price(faction, item.id, _offers(card, item.id))
    total = 0 if card.is_standard(item) else base
    for fitting in item.fittings:
        reload = faction.wargear[fitting].sort is Sort.RELOAD
        total += (
            faction.reloads.get(item.id, -(-base // 2)) if reload else price(faction, fitting, _offers(card, fitting))
        )
    return total


def points(card: Card) -> int:
    return card.kind.points + sum(_cost(card, item) for item in card.bought) + SKILL * len(card.member.skills)


def skill_tables(card: Card, sub_faction: str | None) -> tuple[Table, ...]:
    faction = card.faction
    found = [access for name, access in faction.sub_factions.items() if squash(name) == squash(sub_faction or "")]
    access: Access = next(iter(found or faction.sub_factions.values()), faction.skills)
    tables = {Role.LEADER: access.leader, Role.SPECIALIST: access.specialist, Role.TROOPER: access.trooper}
    return tables.get(card.role, ())


def _why_not_buy(card: Card, item: str, team: Team, weapon: str | None = None) -> str | None:
    armoury = card.faction.wargear
    name, reasons = armoury[item].name, []
    for offer in _offers(card, item):
        if offer.only and card.kind.name not in offer.only:
            reasons.append(f"{name} is only for: {', '.join(offer.only)}")
        elif offer.sub_faction and squash(offer.sub_faction) != squash(team.sub_faction or ""):
            reasons.append(f"{name} is only for {offer.sub_faction}")
        elif offer.needs and all(each.id != offer.needs for each in card.kit):
            reasons.append(f"{name} needs {armoury[offer.needs].name}")
        elif weapon and not _fits(card.faction, offer, weapon):
            reasons.append(f"{name} cannot be fitted to {armoury[weapon].name}")
        else:
            return None
    return reasons[0] if reasons else f"{name} is not in its lists"


def _fits(faction: Faction, offer: Offer, weapon: str) -> bool:
    if offer.fits:
        return weapon in offer.fits
    gun = faction.wargear[weapon]
    if faction.wargear[offer.item].sort is Sort.RELOAD:
        return any(profile.ammo and not profile.once for profile in gun.profiles)
    return gun.sort in (Sort.PISTOL, Sort.BASIC, Sort.SPECIAL)


def _standard_kit_breaches(card: Card) -> Iterator[str]:
    armoury = card.faction.wargear
    if card.member.without:
        yield "it cannot give up its standard kit"
    fitted = Counter(item.id for item in card.bought if card.is_standard(item))
    for key in fitted - Counter(card.kind.wargear):
        yield f"{armoury[key].name} is listed twice; join all its fittings to it with +"
    for offer in (offer for item in card.bought for offer in _offers(card, item.id)):
        if offer.replaces and offer.replaces in fitted:
            yield f"{armoury[offer.item].name} replaces its {armoury[offer.replaces].name}"


def _own_breaches(card: Card, team: Team) -> Iterator[str | None]:
    faction, kind = card.faction, card.kind
    if kind.role in (Role.OPERATIVE, Role.RETINUE):
        yield "special operatives are hired with caches as the battle starts, and not recruited"
        return
    if squash(team.sub_faction or "") in map(squash, kind.barred_to):
        yield f"{team.sub_faction} cannot recruit a {kind.name}"
    yield from _standard_kit_breaches(card)
    for item in card.bought:
        yield None if card.is_standard(item) else _why_not_buy(card, item.id, team)
        yield from (_why_not_buy(card, fitting, team, item.id) for fitting in item.fittings)
        if len(set(item.fittings)) < len(item.fittings):
            yield f"{faction.wargear[item.id].name} has the same fitting twice"
    for names in kind.one_of:
        listed = {offer.item: faction.wargear[offer.item].name for name in names for offer in faction.lists[name]}
        if sum(item.id in listed for item in card.bought) != 1:
            yield f"it must take exactly one item from {' or '.join(names)} ({', '.join(listed.values())})"
    if sum(faction.wargear[item.id].sort is Sort.HEAVY for item in card.kit) > 1:
        yield "it can carry only one heavy weapon"
    if sum(faction.wargear[item.id].sort is Sort.ARMOUR for item in card.bought) > 1:
        yield "it can wear only one suit of armour"
    if len(set(map(squash, card.member.skills))) < len(card.member.skills):
        yield "it has the same skill twice"
    for key, rule in card.abilities.items():
        if rule.skill and key not in (*kind.abilities, *faction.abilities):
            known = rule.skill in skill_tables(card, team.sub_faction)
            yield None if known else f"{rule.name} is a {rule.skill} skill, which it cannot learn"


def breaches(team: Team, faction: Faction) -> list[str]:
    cards = cards_of(faction, team.models)
    roles, size = Counter(card.role for card in cards), sum(card.fights for card in cards)
    cost = sum(map(points, cards))
    most, specialists, drones = faction.most_fighters, faction.most_specialists, faction.most_drones
    spare_platform = roles[Role.PLATFORM] > min(1, roles[Role.SPECIALIST])
    limits = {
        f"It costs {cost} points; the limit is {POINTS}.": cost > POINTS,
        f"It has {plural(size, 'fighter')}; it needs 3 to {most}.": not 3 <= size <= most,
        f"It has {plural(roles[Role.LEADER], 'leader')}; it needs exactly one.": roles[Role.LEADER] != 1,
        f"It may have at most {plural(specialists, 'specialist')}.": roles[Role.SPECIALIST] > specialists,
        f"It may have at most {plural(drones, 'drone')}.": roles[Role.DRONE] > drones,
        "No more than half of it may be new recruits.": 2 * roles[Role.NEW_RECRUIT] > size,
        "It may have one weapon platform, and needs a gunner for it.": spare_platform,
    }
    found = [text for text, broken in limits.items() if broken]
    carried = Counter(item.id for card in cards for item in card.bought)
    for offer in (offer for offers in faction.lists.values() for offer in offers):
        if offer.most and carried[offer.item] > offer.most:
            found.append(f"It may have at most {offer.most} of {faction.wargear[offer.item].name}.")
    return found + [f"{card.name}: {fault}." for card in cards for fault in _own_breaches(card, team) if fault]
