"""What a team costs, and whether it may be recruited."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from wargame.editions.base import Breach
from wargame.editions.shadow_war.armies import Access, Faction, Offer, Team
from wargame.editions.shadow_war.cards import Card, cards_of
from wargame.editions.shadow_war.words import RANKS, Role, Sort, Table
from wargame.names import plural, squash

POINTS = 1000
SKILL = 25
ADVANCE = 15
"""What a skill and a raised characteristic add to a fighter's cost in a new team."""


def _offers(card: Card, item: str) -> list[Offer]:
    names = (*card.kind.lists, *(name for names in card.kind.one_of for name in names))
    return [offer for name in names for offer in card.faction.lists[name] if offer.item == item]


def price(faction: Faction, item: str, first: list[Offer] | None = None) -> int:
    """By the offers given, or else by any list of the faction."""
    offers = first or [offer for offers in faction.lists.values() for offer in offers if offer.item == item]
    return offers[0].points if offers else 0


def purchases(card: Card) -> Iterator[tuple[str, int]]:
    """Each item and fitting that it has paid for, with its price. A reload goes by its weapon's id too."""
    faction = card.faction
    for item in card.bought:
        base = price(faction, item.id, _offers(card, item.id))
        if not card.is_standard(item):
            yield item.id, base
        for fitting in item.fittings:
            if faction.wargear[fitting].sort is Sort.RELOAD:
                yield f"{item.id} + {fitting}", faction.reloads.get(item.id, -(-base // 2))
            else:
                yield fitting, price(faction, fitting, _offers(card, fitting))


@lru_cache(maxsize=512)
def points(card: Card) -> int:
    gained = SKILL * len(card.member.skills) + ADVANCE * len(card.member.advances)
    return card.kind.points + sum(cost for _, cost in purchases(card)) + gained


def skill_tables(card: Card, sub_faction: str | None, role: Role | None = None) -> tuple[Table, ...]:
    faction = card.faction
    found = [access for name, access in faction.sub_factions.items() if squash(name) == squash(sub_faction or "")]
    access: Access = next(iter(found or faction.sub_factions.values()), faction.skills)
    own = (faction.rules[key].tables for key in card.kind.abilities)
    trooper = next((tables for tables in own if tables is not None), access.trooper)
    tables = {Role.LEADER: access.leader, Role.SPECIALIST: access.specialist, Role.TROOPER: trooper}
    return tables.get(role or card.role, ())


def _why_not_buy(card: Card, item: str, sub_faction: str, weapon: str | None = None) -> str | None:
    armoury = card.faction.wargear
    name, reasons = armoury[item].name, []
    for offer in _offers(card, item):
        if offer.only and card.kind.name not in offer.only:
            reasons.append(f"{name} is only for: {', '.join(offer.only)}")
        elif offer.sub_faction and squash(offer.sub_faction) != squash(sub_faction):
            reasons.append(f"{name} is only for {offer.sub_faction}")
        elif offer.needs and all(each.id != offer.needs for each in card.kit):
            reasons.append(f"{name} needs {armoury[offer.needs].name}")
        elif weapon and not fits(card.faction, offer, weapon):
            reasons.append(f"{name} cannot be fitted to {armoury[weapon].name}")
        else:
            return None
    return reasons[0] if reasons else f"{name} is not in its lists"


def fits(faction: Faction, offer: Offer, weapon: str) -> bool:
    if offer.fits:
        return weapon in offer.fits
    gun = faction.wargear[weapon]
    if faction.wargear[offer.item].sort is Sort.RELOAD:
        return any(profile.ammo and not profile.once for profile in gun.profiles)
    return gun.sort in (Sort.PISTOL, Sort.BASIC, Sort.SPECIAL)


def replaceable(card: Card) -> str | None:
    """The standard weapon in whose place a veteran may have a second item from the lists that it must take one of."""
    if "bio-adaptation" not in card.kind.abilities or not card.kind.one_of:
        return None
    listed = {offer.item for name in card.kind.one_of[0] for offer in card.faction.lists[name]}
    return next((item for item in card.kind.wargear if item in listed), None)


def has_replaced(card: Card) -> bool:
    return [card.read(carried).id for carried in card.member.without] == [replaceable(card)]


def _standard_kit_breaches(card: Card) -> Iterator[str]:
    armoury = card.faction.wargear
    if card.member.without and not has_replaced(card):
        yield "it cannot give up its standard kit"
    fitted = Counter(item.id for item in card.bought if card.is_standard(item))
    for key in fitted - Counter(card.kind.wargear):
        yield f"{armoury[key].name} is listed twice; join all its fittings to it with +"
    for offer in (offer for item in card.bought for offer in _offers(card, item.id)):
        if offer.replaces and offer.replaces in fitted:
            yield f"{armoury[offer.item].name} replaces its {armoury[offer.replaces].name}"


def _wargear_breaches(card: Card, sub_faction: str) -> Iterator[str | None]:
    armoury = card.faction.wargear
    yield from _standard_kit_breaches(card)
    for item in card.bought:
        yield None if card.is_standard(item) else _why_not_buy(card, item.id, sub_faction)
        yield from (_why_not_buy(card, fitting, sub_faction, item.id) for fitting in item.fittings)
        if len(set(item.fittings)) < len(item.fittings):
            yield f"{armoury[item.id].name} has the same fitting twice"
    if sum(armoury[item.id].sort is Sort.HEAVY for item in card.kit) > 1:
        yield "it can carry only one heavy weapon"
    if sum(armoury[item.id].sort is Sort.ARMOUR for item in card.bought) > 1:
        yield "it can wear only one suit of armour"
    for key, count in Counter(item.id for item in card.bought).items():
        if count > 1 and armoury[key].sort is Sort.EQUIPMENT:
            yield f"it has {armoury[key].name} twice"


def _skill_breaches(card: Card, sub_faction: str) -> Iterator[str]:
    if len(set(map(squash, card.member.skills))) < len(card.member.skills):
        yield "it has the same skill twice"
    born_with, first = (*card.kind.abilities, *card.faction.abilities), card.recruited_as.role
    held = (card.role, Role.TROOPER if card.member.role and first is Role.NEW_RECRUIT else first)
    tables = [table for role in held for table in skill_tables(card, sub_faction, role)]
    for key, rule in card.abilities.items():
        if rule.skill and key not in born_with and rule.skill not in tables:
            yield f"{rule.name} is a {rule.skill} skill, which it cannot learn"


def _career_breaches(card: Card) -> Iterator[str]:
    first = card.recruited_as
    if card.member.advances and card.role not in RANKS:
        yield f"a {card.role} has no advances"
    if card.role is not first.role:
        may_lead = card.role is Role.LEADER and first.role is not Role.NEW_RECRUIT
        if not may_lead and not first.promotion.keeps_profile:
            yield f"{first.name} does not become a {card.role} as it is"


@lru_cache(maxsize=1024)
def _own_breaches(card: Card, sub_faction: str) -> tuple[Breach, ...]:
    faction, kind = card.faction, card.kind
    if kind.role in (Role.OPERATIVE, Role.RETINUE):
        return (Breach("special operatives are hired with caches as the battle starts, and not recruited", "kind"),)
    found = [Breach(text, "wargear") for text in _wargear_breaches(card, sub_faction) if text]
    found += [Breach(text, "skills") for text in _skill_breaches(card, sub_faction)]
    found += [Breach(text, "career") for text in _career_breaches(card)]
    if squash(sub_faction) in map(squash, kind.barred_to):
        found.append(Breach(f"{sub_faction} cannot recruit a {kind.name}", "kind"))
    for place, names in enumerate(kind.one_of):
        listed = {offer.item: faction.wargear[offer.item].name for name in names for offer in faction.lists[name]}
        second = not place and has_replaced(card)
        if (taken := sum(item.id in listed for item in card.bought) - second) != 1:
            count = "two items" if second else "one item"
            text = f"it must take exactly {count} from {' or '.join(names)} ({', '.join(listed.values())})"
            found.append(Breach(text, "one of", abs(taken - 1)))
    return tuple(found)


def _team_breaches(cards: Sequence[Card], faction: Faction, limit: int) -> Iterator[Breach]:
    roles, size = Counter(card.role for card in cards), sum(card.fights for card in cards)
    most, leaders, green = faction.most_fighters, roles[Role.LEADER], roles[Role.NEW_RECRUIT]
    if (cost := sum(map(points, cards))) > limit:
        yield Breach(f"It costs {cost} points; the limit is {limit}.", "points", passing=True)
    if (off := max(3 - size, size - most)) > 0:
        yield Breach(f"It has {plural(size, 'fighter')}; it needs 3 to {most}.", "size", off, passing=size < 3)
    if leaders != 1:
        text = f"It has {plural(leaders, 'leader')}; it needs exactly one."
        yield Breach(text, "leader", abs(leaders - 1), passing=not leaders)
    for role, allowed in ((Role.SPECIALIST, faction.most_specialists), (Role.DRONE, faction.most_drones)):
        if roles[role] > allowed:
            yield Breach(f"It may have at most {plural(allowed, role)}.", role, roles[role] - allowed)
    if 2 * green > size:
        text = "No more than half of it may be new recruits."
        yield Breach(text, "new recruits", 2 * green - size, passing=2 * green <= most)
    if (spare := roles[Role.PLATFORM] - min(1, roles[Role.SPECIALIST])) > 0:
        yield Breach("It may have one weapon platform, and needs a gunner for it.", "platform", spare)
    carried = Counter(item.id for card in cards for item in card.bought)
    rationed = {offer.item: offer.most for offers in faction.lists.values() for offer in offers if offer.most}
    for key, allowed in rationed.items():
        if carried[key] > allowed:
            yield Breach(f"It may have at most {allowed} of {faction.wargear[key].name}.", key, carried[key] - allowed)


def inspect(cards: Sequence[Card], team: Team, faction: Faction, limit: int = POINTS) -> list[Breach]:
    return [
        *_team_breaches(cards, faction, limit),
        *(
            fault._replace(text=f"{card.name}: {fault.text}.", place=(place,))
            for place, card in enumerate(cards)
            for fault in _own_breaches(card, team.sub_faction or "")
        ),
    ]


def breaches(team: Team, faction: Faction) -> list[str]:
    return [each.text for each in inspect(cards_of(faction, team.models), team, faction)]
