"""What one fighter may be given: items from its lists, fittings for its weapons, and skills."""

from collections.abc import Callable, Iterable, Iterator

from wargame.editions.shadow_war.armies import Faction, Kind, Offer, Team
from wargame.editions.shadow_war.cards import Card, Item
from wargame.editions.shadow_war.recruitment import fits, has_replaced, replaceable, skill_tables
from wargame.editions.shadow_war.words import FITTINGS, RAISABLE, RANKS, Role, Sort
from wargame.editions.shadow_war.workshop.sheets import about
from wargame.editions.workshop import VITAL, Group, Option, spliced
from wargame.names import squash

Change = Callable[..., Team]
"""The team, with these keys of the fighter changed."""
_WELL_ARMED = 6
"""A list that is filled buys no more items for a fighter than this."""
_GUNS = (Sort.PISTOL, Sort.BASIC, Sort.SPECIAL, Sort.HEAVY)


def offers_for(faction: Faction, kind: Kind, lists: Iterable[str], sub_faction: str) -> list[Offer]:
    """Without those that are for other fighters or other sub-factions."""
    found: dict[str, Offer] = {}
    for offer in (offer for name in lists for offer in faction.lists[name]):
        if (not offer.only or kind.name in offer.only) and squash(offer.sub_faction or sub_faction) == squash(
            sub_faction
        ):
            found.setdefault(offer.item, offer)
    return list(found.values())


class Outfitter:
    def __init__(self, of: Card, sub_faction: str, change: Change) -> None:
        self.of, self.sub_faction, self.change = of, sub_faction, change
        self.faction, self.armoury = of.faction, of.faction.wargear
        listed = {offer.item for names in of.kind.one_of[:1] for name in names for offer in of.faction.lists[name]}
        picks = [place for place, item in enumerate(of.bought) if item.id in listed]
        self.second = picks[-1] if picks[1:] and has_replaced(of) else None
        """The place of the weapon that it has in place of a standard one."""
        self.others = [item for place, item in enumerate(of.bought) if place != self.second]
        self.purchases = [item for item in self.others if not of.is_standard(item)]
        self.offers = self._offers(of.kind.lists)

    def _offers(self, lists: Iterable[str]) -> list[Offer]:
        return offers_for(self.faction, self.of.kind, lists, self.sub_faction)

    def _carrying(self, items: Iterable[Item], **more: object) -> Team:
        return self.change(wargear=tuple(" + ".join((item.id, *item.fittings)) for item in items), **more)

    def _option(self, key: str, prefix: str = "") -> Option:
        count = sum(item.id == key for item in self.purchases)
        return Option(prefix + key, self.armoury[key].name, about(self.faction, key), count)

    def _without(self, key: str) -> Team:
        """The copy with the fewest fittings goes."""
        spare = min((item for item in self.purchases if item.id == key), key=lambda item: len(item.fittings))
        return self._carrying(spliced(self.of.bought, self.of.bought.index(spare)))

    def _appeal(self, sort: Sort) -> float:
        of, bought = self.of, {self.armoury[item.id].sort for item in self.purchases}
        if len(of.bought) >= _WELL_ARMED or sort in bought - {Sort.EQUIPMENT}:
            return 0
        if sort not in _GUNS:
            brawler = sort is Sort.MELEE and not of.has_long_gun
            return VITAL / 2 if brawler else 0.4 if sort is Sort.MELEE else 2
        if of.has_long_gun or Sort.PISTOL in of.sorts:
            return 0.3 if sort is Sort.PISTOL and sort not in of.sorts else 0
        special = of.role is Role.SPECIALIST and sort in (Sort.SPECIAL, Sort.HEAVY)
        return VITAL * (30 if special else 4 if sort is Sort.BASIC and of.role is not Role.LEADER else 1)

    def _item(self, key: str) -> Option:
        option, sort, bought = self._option(key), self.armoury[key].sort, self.of.bought
        stacks = bool(self.armoury[key].profiles) and sort in (Sort.MELEE, Sort.PISTOL)
        if option.taken:
            option = option._replace(less=self._without(key), stacks=stacks)
            return option._replace(more=self._carrying([*bought, Item(key)])) if stacks else option
        only_one = sort in (Sort.ARMOUR, Sort.HEAVY)
        kept = [
            each for each in bought if not (only_one and each in self.purchases and self.armoury[each.id].sort is sort)
        ]
        appeal = 0 if key in self.of.kind.wargear else self._appeal(sort)
        return option._replace(more=self._carrying([*kept, Item(key)]), appeal=appeal)

    def _one_of(self, names: tuple[str, ...]) -> Group:
        listed = {offer.item for name in names for offer in self.faction.lists[name]}
        kept = [item for place, item in enumerate(self.of.bought) if item.id not in listed or place == self.second]
        has_one, options = len(kept) < len(self.of.bought), []
        for offer in self._offers(names):
            option = self._option(offer.item)
            if not option.taken or len(kept) + 1 < len(self.of.bought):
                option = option._replace(more=self._carrying([Item(offer.item), *kept]), appeal=0 if has_one else VITAL)
            options.append(option)
        return Group(f"{' or '.join(names)}: one", options)

    def _lists(self) -> Iterator[Group]:
        kind = self.of.kind
        listed = {offer.item for names in kind.one_of for name in names for offer in self.faction.lists[name]}
        for name in kind.lists:
            keys = [offer.item for offer in self._offers([name]) if offer.item not in listed]
            listed.update(keys)
            yield Group(name, [self._item(key) for key in keys if self.armoury[key].sort not in FITTINGS])
        listed = {offer.item for names in (kind.lists, *kind.one_of) for offer in self._offers(names)}
        others = dict.fromkeys(item.id for item in self.purchases if item.id not in listed)
        yield Group("Not from its lists", [self._option(key)._replace(less=self._without(key)) for key in others])

    def _fittings(self) -> Iterator[Group]:
        of = self.of
        named, carried = {item.id for item in of.bought if of.is_standard(item)}, {item.id for item in of.kit}
        weapons = [(len(of.bought), Item(key)) for key in dict.fromkeys(of.kind.wargear) if key in carried - named]
        # A bought twin of a standard weapon cannot be told from it once it has a fitting.
        weapons += [(n, item) for n, item in enumerate(of.bought) if item.fittings or item.id not in of.kind.wargear]
        offers = [offer for offer in self.offers if self.armoury[offer.item].sort in FITTINGS]
        for place, weapon in weapons:
            gun, options = self.armoury[weapon.id], []
            suited = [offer.item for offer in offers if gun.profiles and fits(self.faction, offer, weapon.id)]
            for key in dict.fromkeys([*suited, *weapon.fittings]):
                fitted = key in weapon.fittings
                after = Item(weapon.id, tuple(k for k in weapon.fittings if k != key) + (key,) * (not fitted))
                bare = not after.fittings and of.is_standard(weapon)
                team = self._carrying(spliced(of.bought, place, *[after] * (not bare)))
                option = self._option(key, f"{place}:{weapon.id}+")
                sighted = any(self.armoury[each].sort is self.armoury[key].sort for each in weapon.fittings)
                appeal = 0 if sighted else 0.1 if gun.sort is Sort.GRENADE else 1.5
                options.append(
                    option._replace(taken=1, less=team) if fitted else option._replace(more=team, appeal=appeal)
                )
            yield Group(f"Fitted to its {gun.name.lower()}", options)

    def _skills(self) -> Iterator[Group]:
        of, tables = self.of, skill_tables(self.of, self.sub_faction)
        known, groups = [squash(key) for key in of.member.skills], dict[str, list[Option]]()
        for key, rule in self.faction.rules.items():
            if not rule.skill or not (rule.skill in tables or squash(key) in known):
                continue
            option = Option(f"skill:{key}", rule.name, rule.text)
            if squash(key) in known:
                option = option._replace(
                    taken=1, less=self.change(skills=spliced(of.member.skills, known.index(squash(key))))
                )
            elif key in of.abilities:
                continue
            else:
                appeal = 0 if rule.campaign or len(known) > 1 else 0.005
                option = option._replace(more=self.change(skills=(*of.member.skills, key)), appeal=appeal)
            groups.setdefault(rule.skill, []).append(option)
        return (Group(f"{table} skills", options) for table, options in groups.items())

    def _advances(self) -> Group:
        had, options = self.of.member.advances, []
        for stat in RAISABLE if self.of.role in RANKS else had:
            option = Option(f"advance:{stat}", f"+1 {stat}", "For a veteran of an earlier campaign.")
            if stat in had:
                options.append(option._replace(taken=1, less=self.change(advances=spliced(had, had.index(stat)))))
            else:
                options.append(option._replace(more=self.change(advances=(*had, stat))))
        return Group("Advances", options)

    def _rank(self) -> Group:
        """A veteran may step down again, to make way for another leader."""
        of = self.of
        if of.member.role is not Role.LEADER:
            return Group("Rank", [])
        former = Role.TROOPER if of.recruited_as.role is Role.NEW_RECRUIT else None
        text = "It took over from a fallen leader."
        return Group("Rank", [Option("rank", "Leader", text, 1, less=self.change(role=former))])

    def replacements(self) -> list[Group]:
        """For a fighter that may have its standard weapon replaced between missions."""
        if not (standard := replaceable(self.of)):
            return []
        options, had = [], None if self.second is None else self.of.bought[self.second].id
        for key in (offer.item for offer in self._offers(self.of.kind.one_of[0]) if had or offer.item != standard):
            more = None if key == had else self._carrying([*self.others, Item(key)], without=(standard,))
            options.append(self._option(key, "instead:")._replace(taken=int(key == had), more=more))
        return [Group(f"In place of its standard {self.armoury[standard].name.lower()}", options)]

    def equipment(self) -> list[Group]:
        restored = self._carrying(self.others, without=()) if self.of.member.without else None
        given_up = [Option("kit", "Take it back", more=restored)] * bool(restored)
        groups = [Group("Standard kit", given_up), *map(self._one_of, self.of.kind.one_of), *self._lists()]
        return [group for group in (*groups, *self._fittings()) if group.options]

    def groups(self) -> list[Group]:
        career = (*self._skills(), self._advances(), self._rank())
        return self.equipment() + [group for group in career if group.options]
