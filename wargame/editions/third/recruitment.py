"""What an army costs, and whether it is legal."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wargame.editions.base import Breach, Place
from wargame.editions.third.armies import Bond, Carried, Entry, Faction, Line, Option, Wargear
from wargame.editions.third.honours import ELITE_AT, PER_HONOUR
from wargame.editions.third.lists import Choice, Member, Team, kit
from wargame.editions.third.words import Slot, Stat
from wargame.names import plural, slug, squash
from wargame.schema import lookup

LARGE_GAME = 2000
Chart = Mapping[Slot, tuple[int, int]]


def _bought(member: Member) -> list[str]:
    return [key for carried in map(Carried.parse, member.wargear) for key in (carried.item, *carried.upgrades)]


def prices_for(faction: Faction, line: Line) -> dict[str, int]:
    return {squash(key): points for name in line.armoury for key, points in faction.armouries[name].items()}


def _spent(faction: Faction, line: Line, member: Member) -> int:
    prices = prices_for(faction, line)
    return sum(prices.get(squash(key), 0) for key in _bought(member))


def model_points(faction: Faction, entry: Entry, member: Member) -> int:
    line = entry.line(member.model)
    options = sum(entry.offer(key, line.model)[1].points for key in member.options)
    return line.points + options + _spent(faction, line, member)


def unit_points(faction: Faction, choice: Choice) -> int:
    """Without what is attached to it."""
    entry = faction.entry(choice.unit)
    basic = entry.points + sum(member.count * model_points(faction, entry, member) for member in choice.models)
    return seasoned(basic, choice)


def seasoned(basic: int, choice: Choice) -> int:
    """Each whole 1,000 experience points add a tenth, rounded up, to what the unit costs."""
    return basic + choice.experience // PER_HONOUR * -(-basic // 10)


def slot_of(entry: Entry, choice: Choice) -> Slot | None:
    """What is attached to a unit goes with it."""
    return Slot.ELITES if choice.experience >= ELITE_AT and entry.slot not in (None, Slot.HQ) else entry.slot


def points(faction: Faction, team: Team) -> int:
    return sum(unit_points(faction, choice) for choice in team.everything())


def _between(least: int, most: int) -> str:
    return str(least) if least == most else f"{least} to {most}"


def _allowance(count: int, least: int, most: int) -> str:
    if count < least:
        return f"needs {least}" if least == most else f"needs at least {least}"
    return f"may have at most {most}" if most else "may have none"


def _off(count: int, least: int, most: int) -> int:
    return max(0, least - count, count - most)


def _sizes(entry: Entry, choice: Choice) -> Iterator[Breach]:
    counts: Counter[str] = Counter()
    for member in choice.models:
        line = entry.line(member.model)
        counts.update(dict.fromkeys(filter(None, (line.model, line.instead)), member.count))
    for line in entry.models:
        if off := _off(count := counts[line.model], line.least, line.most):
            yield Breach(
                f"it has {count} of {line.model}, and {_allowance(count, line.least, line.most)}.", "size", off
            )


def repeats(option: Option) -> bool:
    """Whether a model may pick the same offer again: for a fixed number of mounts, or where there is no other."""
    return option.least == option.picks or len(option.offers) == 1


def _options(entry: Entry, choice: Choice) -> Iterator[Breach]:
    for option in entry.options:
        takers, picked = 0, set()
        for member in choice.models:
            model = entry.line(member.model).model
            if option.models and model not in option.models:
                continue
            picks = sorted(squash(key) for key in member.options if entry.offer(key, model)[0] is option)
            takers += member.count * bool(picks)
            picked.add(tuple(picks))
            if off := _off(len(picks), option.least, option.picks):
                text = f"{model} takes {_between(option.least, option.picks)} of {option.name}, not {len(picks)}."
                yield Breach(text, "picks", off * member.count)
            elif len(set(picks)) < len(picks) and not repeats(option):
                yield Breach(f"{model} takes the same one of {option.name} twice.", "picks", member.count)
        if option.most is not None and takers > option.most:
            text = f"{option.name} is for at most {plural(option.most, 'model')}, not {takers}."
            yield Breach(text, option.name, takers - option.most)
        if option.all and len(picked) > 1:
            yield Breach(f"{option.name} is for the whole unit, or for none of it.", "all")


def given_up_twice(faction: Faction, entry: Entry, member: Member) -> list[str]:
    """The wargear that more of its options replace than the model has."""
    model = entry.line(member.model).model
    picks = [(key, *entry.offer(key, model)) for key in member.options]
    had = [*faction.kind(model).wargear] if picks else []
    had += [text for key, _, offer in picks for text in ((key,) if offer.gives is None else offer.gives)]
    gone = [
        text for _, option, offer in picks for text in (option.replaces if offer.replaces is None else offer.replaces)
    ]
    owned, spent = (Counter(Carried.parse(text).item for text in texts) for texts in (had, gone))
    return [item for item in spent - owned if owned[item]]


def may_buy(faction: Faction, line: Line, carried: list[Carried], item: Wargear) -> bool:
    """Whether an item of its armoury is for a model of its sort."""
    if not item.only:
        return True
    kind = faction.kind(line.model)
    words = {*kind.keywords, slug(kind.name), slug(kind.sort), slug(kind.character or ""), *(c.item for c in carried)}
    return not words.isdisjoint(item.only)


def has_too_many_weapons(faction: Faction, carried: list[Carried]) -> bool:
    hands = [held for each in carried if not each.mount and (held := faction.wargear[each.item].held)]
    return len(hands) > 2 or hands.count(2) > 1


def _armoury(faction: Faction, entry: Entry, member: Member, carried: list[Carried]) -> Iterator[Breach]:
    line = entry.line(member.model)
    for key in given_up_twice(faction, entry, member):
        yield Breach(f"{line.model} can exchange its {faction.wargear[key].name} only once.", "exchange", member.count)
    if not member.wargear:
        return
    prices = prices_for(faction, line)
    bought = [(key, lookup(key, faction.wargear, "wargear"), n) for key, n in Counter(_bought(member)).items()]
    for key, item, count in bought:
        if squash(key) not in prices or not may_buy(faction, line, carried, item):
            yield Breach(f"{line.model} may not take {item.name}.", "armoury", member.count)
        elif count > 1 and not item.held:
            yield Breach(f"{line.model} has {item.name} twice.", "twice", member.count)
    if line.budget is not None and (spent := _spent(faction, line, member)) > line.budget:
        text = f"{line.model} has {spent} points from the armoury, and may have {line.budget}."
        yield Breach(text, "budget", spent - line.budget)
    rearmed = any(item.held for _, item, _ in bought) and not faction.kind(line.model).armour
    if rearmed and has_too_many_weapons(faction, carried):
        yield Breach(f"{line.model} may carry two weapons, and only one of them two-handed.", "hands", member.count)


def _bulk(faction: Faction, entry: Entry, member: Member) -> int:
    """The places that one model takes in a transport."""
    worn = [key for each in kit(faction, entry, member) for key in faction.wargear[each.item].rules]
    rules = [faction.rules[key] for key in (*faction.kind(member.model).rules, *entry.rules, *worn)]
    return max((each.set or 1 for rule in rules for each in rule.effects if each.on is Stat.BULK), default=1)


def _parts(faction: Faction, entry: Entry, choice: Choice) -> Iterator[Breach]:
    for part in entry.parts:
        taken = [each for each in choice.attached if entry.part(each.unit) is part]
        if off := _off(len(taken), part.least, part.most):
            allowed = _allowance(len(taken), part.least, part.most)
            yield Breach(f"it has {len(taken)} of {' or '.join(part.units)}, and {allowed}.", "parts", off)
        for each in taken if part.bond is Bond.TRANSPORT else ():
            needed = sum(member.count * _bulk(faction, entry, member) for member in choice.models)
            if needed > (room := capacity(faction, faction.entry(each.unit), each.models[0])):
                text = f"its {each.unit} has room for {room}, and the unit needs {needed}."
                yield Breach(text, "room", needed - room)


def _past(entry: Entry, choice: Choice) -> Iterator[Breach]:
    if (had := len(choice.honours)) > (earned := choice.experience // PER_HONOUR):
        yield Breach(f"it has {plural(had, 'Battle Honour')}, and its experience earns {earned}.", "honours")
    if any(each.experience and entry.part(each.unit).bond is Bond.TRANSPORT for each in choice.attached):
        yield Breach("its transport cannot have experience.", "honours")


def capacity(faction: Faction, entry: Entry, member: Member) -> int:
    kind = faction.kind(member.model)
    changed = [entry.offer(key, kind.name)[1].capacity for key in member.options]
    return min((each for each in changed if each is not None), default=kind.capacity)


class _Inspected(NamedTuple):
    """A choice with all that is attached to it."""

    points: int
    faults: list[Breach]
    """Placed from the choice itself."""
    entries: list[str]
    relics: list[str]
    """The items of which an army may have one."""


class Inspector:
    """Keeps what it finds in each unit, since a list that is being built changes one unit at a time."""

    def __init__(self, faction: Faction) -> None:
        self.faction = faction
        self._known: dict[Choice, _Inspected] = {}

    def unit(self, choice: Choice) -> _Inspected:
        if (known := self._known.get(choice)) is None:
            known = self._known[choice] = self._inspect(choice)
        return known

    def _inspect(self, choice: Choice) -> _Inspected:
        faction, entry = self.faction, self.faction.entry(choice.unit)
        faults, relics = [*_sizes(entry, choice), *_options(entry, choice), *_parts(faction, entry, choice)], []
        faults += _past(entry, choice)
        for member in choice.models:
            carried = kit(faction, entry, member)
            faults += _armoury(faction, entry, member, carried)
            relics += [key for key in {each.item for each in carried} if faction.wargear[key].unique] * member.count
        faults = [each._replace(text=f"{choice.name or entry.name}: {each.text}") for each in faults]
        cost, entries = unit_points(faction, choice), [entry.name]
        for place, part in enumerate(map(self.unit, choice.attached)):
            cost, entries, relics = cost + part.points, entries + part.entries, relics + part.relics
            faults += _placed(part.faults, (place,))
        return _Inspected(cost, faults, entries, relics)

    def points(self, team: Team) -> int:
        return sum(self.unit(choice).points for choice in team.units)

    def breaches(self, team: Team, chart: Chart, specials: bool = False, whole: bool = True) -> list[Breach]:
        """An army that is not yet `whole` may lack its required units."""
        faction, times, units = self.faction, team.detachments, list(map(self.unit, team.units))
        found, total = [], sum(unit.points for unit in units)
        if times > 1 and (team.points or total) <= LARGE_GAME:
            text = f"Only an army of over {LARGE_GAME} points may have several detachments."
            found.append(Breach(text, "detachments", times - 1))
        chosen = [faction.entry(choice.unit) for choice in team.units]
        for place, entry in enumerate(chosen):
            if not entry.slot:
                found.append(Breach(f"{entry.name} comes only as part of another unit.", "part", place=(place,)))
        slots = list(map(slot_of, chosen, team.units))
        for slot, (least, most) in chart.items():
            if off := _off(count := slots.count(slot), least * times, most * times):
                text = (
                    f"It has {plural(count, f'{slot} choice')}, and {_allowance(count, least * times, most * times)}."
                )
                found.append(Breach(text, slot, off, passing=count < least * times))
        every = Counter(name for unit in units for name in unit.entries)
        for entry in faction.units:
            count = every[entry.name]
            limit = 1 if entry.special else None if entry.limit is None else entry.limit * times
            if limit is not None and count > limit:
                text = f"It has {count} of {entry.name}, and may have at most {limit}."
                found.append(Breach(text, entry.name, count - limit))
            if entry.special and count and not specials:
                found.append(Breach(f"{entry.name} is a special character, and those are switched off.", "specials"))
            if entry.required and whole and not count and chart.get(entry.slot or Slot.HQ, (0, 1))[1]:
                found.append(Breach(f"It needs a {entry.name}.", "required", passing=True))
        found += [fault for place, unit in enumerate(units) for fault in _placed(unit.faults, (place,))]
        for key, count in Counter(key for unit in units for key in unit.relics).items():
            if count > 1:
                found.append(Breach(f"An army may have only one {faction.wargear[key].name}.", key, count - 1))
        if team.points and total > team.points:
            found.append(Breach(f"It costs {total} points, and may cost {team.points}.", "points", passing=True))
        return found


def _placed(faults: list[Breach], under: Place) -> list[Breach]:
    return [fault._replace(place=under + fault.place) for fault in faults]


def breaches(team: Team, faction: Faction, chart: Chart, specials: bool = False) -> list[str]:
    return list(dict.fromkeys(each.text for each in Inspector(faction).breaches(team, chart, specials)))
