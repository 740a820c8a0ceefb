"""What an army costs, and whether it is legal."""

from collections import Counter
from collections.abc import Iterator, Mapping

from wargame.editions.third.armies import Bond, Carried, Entry, Faction, Line
from wargame.editions.third.lists import Choice, Member, Team, kit
from wargame.editions.third.words import Slot, Stat
from wargame.names import plural, slug, squash

LARGE_GAME = 2000
Chart = Mapping[Slot, tuple[int, int]]


def _bought(member: Member) -> list[str]:
    return [key for carried in map(Carried.parse, member.wargear) for key in (carried.item, *carried.upgrades)]


def _prices(faction: Faction, line: Line) -> dict[str, int]:
    return {squash(key): points for name in line.armoury for key, points in faction.armouries[name].items()}


def _spent(faction: Faction, line: Line, member: Member) -> int:
    prices = _prices(faction, line)
    return sum(prices.get(squash(key), 0) for key in _bought(member))


def model_points(faction: Faction, entry: Entry, member: Member) -> int:
    line = entry.line(member.model)
    options = sum(entry.offer(key, line.model)[1].points for key in member.options)
    return line.points + options + _spent(faction, line, member)


def unit_points(faction: Faction, choice: Choice) -> int:
    """Without what is attached to it."""
    entry = faction.entry(choice.unit)
    return entry.points + sum(member.count * model_points(faction, entry, member) for member in choice.models)


def points(faction: Faction, team: Team) -> int:
    return sum(unit_points(faction, choice) for choice in team.everything())


def _between(least: int, most: int) -> str:
    return str(least) if least == most else f"{least} to {most}"


def _allowance(count: int, least: int, most: int) -> str:
    if count < least:
        return f"needs {least}" if least == most else f"needs at least {least}"
    return f"may have at most {most}" if most else "may have none"


def _sizes(entry: Entry, choice: Choice) -> Iterator[str]:
    counts: Counter[str] = Counter()
    for member in choice.models:
        line = entry.line(member.model)
        counts.update(dict.fromkeys(filter(None, (line.model, line.instead)), member.count))
    for line in entry.models:
        if not line.least <= (count := counts[line.model]) <= line.most:
            yield f"it has {count} of {line.model}, and {_allowance(count, line.least, line.most)}."


def _options(entry: Entry, choice: Choice) -> Iterator[str]:
    for option in entry.options:
        takers, picked = 0, set()
        for member in choice.models:
            model = entry.line(member.model).model
            if option.models and model not in option.models:
                continue
            picks = sorted(squash(key) for key in member.options if entry.offer(key, model)[0] is option)
            takers += member.count * bool(picks)
            picked.add(tuple(picks))
            if not option.least <= len(picks) <= option.picks:
                yield f"{model} takes {_between(option.least, option.picks)} of {option.name}, not {len(picks)}."
        if option.most is not None and takers > option.most:
            yield f"{option.name} is for at most {plural(option.most, 'model')}, not {takers}."
        if option.all and len(picked) > 1:
            yield f"{option.name} is for the whole unit, or for none of it."


def _armoury(faction: Faction, entry: Entry, member: Member) -> Iterator[str]:
    line = entry.line(member.model)
    kind, prices = faction.kind(line.model), _prices(faction, line)
    wargear = {squash(key): item for key, item in faction.wargear.items()}
    carried = kit(faction, entry, member)
    words = {*kind.keywords, slug(kind.name), slug(kind.sort), slug(kind.character or ""), *(c.item for c in carried)}
    for key, count in Counter(map(squash, _bought(member))).items():
        item = wargear[key]
        if key not in prices or (item.only and words.isdisjoint(item.only)):
            yield f"{kind.name} may not take {item.name}."
        elif count > 1 and not item.held:
            yield f"{kind.name} has {item.name} twice."
    if line.budget is not None and (spent := _spent(faction, line, member)) > line.budget:
        yield f"{kind.name} has {spent} points from the armoury, and may have {line.budget}."
    hands = [held for each in carried if not each.mount and (held := faction.wargear[each.item].held)]
    rearmed = not kind.armour and any(wargear[squash(key)].held for key in _bought(member))
    if rearmed and (len(hands) > 2 or hands.count(2) > 1):
        yield f"{kind.name} may carry two weapons, and only one of them two-handed."


def _bulk(faction: Faction, entry: Entry, member: Member) -> int:
    """The places that one model takes in a transport."""
    worn = [key for each in kit(faction, entry, member) for key in faction.wargear[each.item].rules]
    rules = [faction.rules[key] for key in (*faction.kind(member.model).rules, *entry.rules, *worn)]
    return max((each.set or 1 for rule in rules for each in rule.effects if each.on is Stat.BULK), default=1)


def _parts(faction: Faction, entry: Entry, choice: Choice) -> Iterator[str]:
    for part in entry.parts:
        taken = [each for each in choice.attached if entry.part(each.unit) is part]
        if not part.least <= len(taken) <= part.most:
            names = " or ".join(part.units)
            yield f"it has {len(taken)} of {names}, and {_allowance(len(taken), part.least, part.most)}."
        for each in taken if part.bond is Bond.TRANSPORT else ():
            needed = sum(member.count * _bulk(faction, entry, member) for member in choice.models)
            if needed > (room := capacity(faction, faction.entry(each.unit), each.models[0])):
                yield f"its {each.unit} has room for {room}, and the unit needs {needed}."


def capacity(faction: Faction, entry: Entry, member: Member) -> int:
    kind = faction.kind(member.model)
    changed = [entry.offer(key, kind.name)[1].capacity for key in member.options]
    return min((each for each in changed if each is not None), default=kind.capacity)


def breaches(team: Team, faction: Faction, chart: Chart, specials: bool = False, whole: bool = True) -> list[str]:
    """An army that is not yet `whole` may lack its required units."""
    found, times = [], team.detachments
    if times > 1 and (team.points or points(faction, team)) <= LARGE_GAME:
        found.append(f"Only an army of over {LARGE_GAME} points may have several detachments.")
    chosen = [faction.entry(choice.unit) for choice in team.units]
    found += [f"{entry.name} comes only as part of another unit." for entry in chosen if not entry.slot]
    for slot, (least, most) in chart.items():
        if not least * times <= (count := sum(entry.slot is slot for entry in chosen)) <= most * times:
            allowed = _allowance(count, least * times, most * times)
            found.append(f"It has {plural(count, f'{slot} choice')}, and {allowed}.")
    every = Counter(faction.entry(choice.unit).name for choice in team.everything())
    for entry in faction.units:
        limit = 1 if entry.special else None if entry.limit is None else entry.limit * times
        if limit is not None and every[entry.name] > limit:
            found.append(f"It has {every[entry.name]} of {entry.name}, and may have at most {limit}.")
        if entry.special and every[entry.name] and not specials:
            found.append(f"{entry.name} is a special character, and those are switched off.")
        if entry.required and whole and not every[entry.name] and chart.get(entry.slot or Slot.HQ, (0, 1))[1]:
            found.append(f"It needs a {entry.name}.")
    held: Counter[str] = Counter()
    for choice in team.everything():
        entry = faction.entry(choice.unit)
        faults = [*_sizes(entry, choice), *_options(entry, choice), *_parts(faction, entry, choice)]
        for member in choice.models:
            faults += _armoury(faction, entry, member)
            held.update({each.item: member.count for each in kit(faction, entry, member)})
        found += [f"{choice.name or entry.name}: {fault}" for fault in faults]
    items = faction.wargear
    found += [f"An army may have only one {items[key].name}." for key, n in held.items() if items[key].unique and n > 1]
    if team.points and (total := points(faction, team)) > team.points:
        found.append(f"It costs {total} points, and may cost {team.points}.")
    return list(dict.fromkeys(found))
