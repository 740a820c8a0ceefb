"""What like models of a unit may be given: their entry's options, and their armoury."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from wargame.editions.third import armies
from wargame.editions.third.armies import Carried, Entry, Faction
from wargame.editions.third.lists import Member, Team, kit
from wargame.editions.third.recruitment import given_up_twice, has_too_many_weapons, may_buy, repeats
from wargame.editions.third.workshop.sheets import about, name_of
from wargame.editions.workshop import VITAL, Group, Option, spliced
from wargame.names import squash

_ENOUGH = 3
"""A list that is filled buys a model no more items from the armoury than this."""


def takes(option: armies.Option, model: str) -> bool:
    return not option.models or model in option.models


def title_of(option: armies.Option) -> str:
    return option.name[0].upper() + option.name[1:]


def cheapest(option: armies.Option) -> tuple[str, ...]:
    """The picks of a model that has to make some."""
    keys = sorted(option.offers, key=lambda key: option.offers[key].points)
    return tuple(keys[:1] * option.least if repeats(option) else keys[: option.least])


def counting(member: Member, count: int) -> Member:
    return member.model_copy(update={"count": count})


def apart(member: Member, *new: Member) -> tuple[Member, ...]:
    """One of several like models becomes this, or goes."""
    return (*(counting(each, 1) for each in new), counting(member, member.count - 1))


class Catalogue:
    """A faction's options by name, and the ways of changing one `Member`."""

    def __init__(self, faction: Faction) -> None:
        self.faction = faction
        self.about = lru_cache(maxsize=None)(lambda *texts: about(faction, texts))

    def offered(self, option: armies.Option, key: str, prefix: str = "") -> Option:
        gives = option.offers[key].gives
        if key in self.faction.wargear:
            label = self.faction.wargear[key].name
        elif gives and len(gives) == 1 and Carried.parse(gives[0]).upgrades:
            label = name_of(self.faction, Carried.parse(gives[0]))
        else:
            label = key.replace("-", " ").capitalize()
        return Option(prefix + key, label, self.about(*((key,) if gives is None else gives)))

    @staticmethod
    def picks(entry: Entry, member: Member, option: armies.Option) -> list[str]:
        spelt, model = {squash(key): key for key in option.offers}, entry.line(member.model).model
        return [spelt[squash(key)] for key in member.options if entry.offer(key, model)[0] is option]

    def picking(self, entry: Entry, member: Member, option: armies.Option, picks: Sequence[str]) -> Member:
        """With these picks of one option. Another that replaces the same weapon gives way."""
        model = entry.line(member.model).model
        others = [key for key in member.options if entry.offer(key, model)[0] is not option]
        changed = member.model_copy(update={"options": (*others, *picks)})
        for key in others if picks and others else ():
            fewer = changed.model_copy(update={"options": tuple(each for each in changed.options if each != key)})
            twice = given_up_twice(self.faction, entry, changed)
            if twice and not entry.offer(key, model)[0].least and given_up_twice(self.faction, entry, fewer) != twice:
                changed = fewer
        return changed

    def pick_groups(
        self, option: armies.Option, picks: list[str], title: str, change: Callable[[Sequence[str]], Team]
    ) -> Iterator[Group]:
        """A row of choices for each pick that has to be made, or else one row to tick."""
        if option.least == option.picks:
            for slot in range(min(option.picks, len(picks) + 1)):
                now, options = picks[slot] if slot < len(picks) else None, []
                for key, offer in option.offers.items():
                    shown = self.offered(option, key, f"{slot + 1}:" * (option.picks > 1))
                    better = now is None or offer.points > option.offers[now].points
                    more = None if key == now else change(spliced(picks, slot, key)[: option.picks])
                    options.append(shown._replace(taken=int(key == now), more=more, appeal=float(better)))
                yield Group(title + f": {slot + 1} of {option.picks}" * (option.picks > 1), options)
            return
        options = []
        for key in option.offers:
            shown = self.offered(option, key)._replace(
                taken=picks.count(key), stacks=option.picks > 1 and repeats(option)
            )
            if shown.taken and len(picks) > option.least:
                shown = shown._replace(less=change(spliced(picks, picks.index(key))))
            if not shown.taken or shown.stacks:
                more = change([key] if option.picks == 1 else [*picks, key])
                shown = shown._replace(more=more, appeal=0.6 * (len(picks) < option.picks))
            options.append(shown)
        yield Group(title + f": up to {option.picks}" * (option.picks > 1), options)

    def options(self, entry: Entry, member: Member, change: Callable[..., Team]) -> Iterator[Group]:
        """Without those that are for the whole unit. `change` takes the members that stand in its place."""
        for option in entry.options:
            if option.all or not takes(option, entry.line(member.model).model):
                continue
            for_one = option.most is not None and option.most < member.count

            def picked(picks: Sequence[str], option: armies.Option = option, for_one: bool = for_one) -> Team:
                armed = self.picking(entry, member, option, picks)
                return change(*apart(member, armed)) if for_one else change(armed)

            title = title_of(option) + ", for one of them" * for_one
            # A list that is filled arms a squad through its unit, and displaces nothing.
            idle = not option.least and (member.count > 1 or bool(option.replaces and member.options))
            for group in self.pick_groups(option, self.picks(entry, member, option), title, picked):
                yield group._replace(options=[each._replace(appeal=0) for each in group.options]) if idle else group

    def _with_hands_free(self, entry: Entry, member: Member) -> Member:
        """A standard weapon goes to make room for one from the armoury: a like one, or else the bulkiest."""
        faction, kind = self.faction, self.faction.kind(member.model)
        if kind.armour or not has_too_many_weapons(faction, kit(faction, entry, member)):
            return member
        standard = [each.item for each in map(Carried.parse, kind.wargear) if not each.mount]
        newest = faction.wargear[Carried.parse(member.wargear[-1]).item]
        sorts = {profile.type for profile in newest.profiles}
        weapons = [key for key in standard if faction.wargear[key].held and key not in member.without]
        weapons.sort(
            key=lambda key: (
                sorts.isdisjoint(p.type for p in faction.wargear[key].profiles),
                -faction.wargear[key].held,
            )
        )
        for key in weapons:
            lighter = member.model_copy(update={"without": (*member.without, key)})
            if not has_too_many_weapons(faction, kit(faction, entry, lighter)):
                return lighter
        return member

    def armoury(self, entry: Entry, member: Member, change: Callable[[Member], Team]) -> Iterator[Group]:
        faction, line = self.faction, entry.line(member.model)
        if not (line.armoury or member.wargear or member.without):
            return
        spelt = {squash(key): key for key in faction.wargear}
        bought = [spelt[squash(Carried.parse(text).item)] for text in member.wargear]
        carried = kit(faction, entry, member)
        unarmed = not any(faction.wargear[each.item].profiles for each in carried)

        def having(**keys: Any) -> Member:
            return member.model_copy(update=keys)

        def sold(key: str) -> Team:
            rest = spliced(member.wargear, bought.index(key))
            last = not any(faction.wargear[each].held for each in spliced(bought, bought.index(key)))
            return change(having(wargear=rest, without=() if last and faction.wargear[key].held else member.without))

        def item(key: str) -> Option:
            wargear = faction.wargear[key]
            shown = Option(f"armoury:{key}", wargear.name, self.about(key), bought.count(key), stacks=wargear.held == 1)
            if shown.taken:
                shown = shown._replace(less=sold(key))
            if not shown.taken or shown.stacks:
                more = having(wargear=(*member.wargear, key))
                armed = any(faction.wargear[each].held for each in bought)
                dull = wargear.sort or key in (each.item for each in carried) or (wargear.held and armed)
                keen = VITAL if unarmed and wargear.profiles else 0.4
                appeal = 0 if dull or len(bought) >= _ENOUGH else keen if wargear.held else 0.15
                shown = shown._replace(more=change(self._with_hands_free(entry, more) if wargear.held else more))
                shown = shown._replace(appeal=appeal)
            return shown

        yield self._standard(entry, member, change)
        listed: dict[str, None] = {}
        for name in line.armoury:
            keys = [key for key in faction.armouries[name] if key not in listed]
            keys = [key for key in keys if may_buy(faction, line, carried, faction.wargear[key])]
            listed |= dict.fromkeys(keys)
            title = f"Armoury: {name.replace('-', ' ')}"
            yield Group(title, [item(key) for key in keys if not faction.wargear[key].upgrade])
        yield Group(
            "Not from its armoury",
            [item(key)._replace(more=None) for key in dict.fromkeys(bought) if key not in listed],
        )
        for place, key in enumerate(bought):
            now, options = Carried.parse(member.wargear[place]), []
            upgrades = [each for each in listed if faction.wargear[each].upgrade and faction.wargear[key].held]
            for upgrade in dict.fromkeys([*upgrades, *(spelt[squash(each)] for each in now.upgrades)]):
                kept = [each for each in now.upgrades if squash(each) != squash(upgrade)]
                has = len(kept) < len(now.upgrades)
                text = " + ".join([key, *kept, *[upgrade] * (not has)]) + f" @ {now.mount}" * bool(now.mount)
                team = change(having(wargear=spliced(member.wargear, place, text)))
                shown = Option(f"{place}:{key}+{upgrade}", faction.wargear[upgrade].name, self.about(upgrade))
                options.append(shown._replace(taken=1, less=team) if has else shown._replace(more=team))
            yield Group(f"For its {faction.wargear[key].name.lower()}", options)

    def _standard(self, entry: Entry, member: Member, change: Callable[[Member], Team]) -> Group:
        faction, options = self.faction, []
        gone = [squash(Carried.parse(text).item) for text in member.without]
        issued = kit(faction, entry, member.model_copy(update={"wargear": (), "without": ()}))
        troops = not faction.kind(member.model).armour
        for key, mount in {each.item: each.mount for each in issued}.items():
            shown = Option(f"standard:{key}", faction.wargear[key].name, self.about(key))
            if squash(key) in gone:
                back = member.model_copy(update={"without": spliced(member.without, gone.index(squash(key)))})
                options.append(shown._replace(more=change(back)))
            elif troops and not mount and faction.wargear[key].held:
                dropped = member.model_copy(update={"without": (*member.without, key)})
                options.append(shown._replace(taken=1, less=change(dropped)))
        return Group("Standard weapons", options)
