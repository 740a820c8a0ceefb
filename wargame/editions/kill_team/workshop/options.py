"""What one model may be given: its wargear options, its mark, its specialism and its levels."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from wargame.editions.kill_team.armies import Team
from wargame.editions.kill_team.battle_forged import Way, abilities_at, chosen_abilities, way_of
from wargame.editions.kill_team.cards import Card
from wargame.editions.kill_team.words import Specialism, WeaponType
from wargame.editions.kill_team.workshop.sheets import about
from wargame.editions.workshop import LAST_RESORT, VITAL, Group, Option, spliced, tallied

Change = Callable[..., Team]
"""The team, with these keys of the model changed."""
_LEVELS = (2, 3, 4)


def _exchanged(carried: Iterable[str], old: Iterable[str], new: Iterable[str]) -> list[str] | None:
    kept = list(carried)
    if Counter(old) - Counter(kept):
        return None
    first = min(map(kept.index, old), default=len(kept))
    for item in old:
        kept.remove(item)
    return [*kept[:first], *new, *kept[first:]]


def _built(of: Card, way: Way) -> list[str] | None:
    carried: list[str] | None = list(of.sheet.issue(of.kind))
    for place, items in sorted(way):
        carried = None if carried is None else _exchanged(carried, of.kind.options[place].replace, items)
    return carried


def _keeping(of: Card, wanted: Way, others: Way) -> Way:
    """With as many of the others as still have something to replace."""
    for other in others:
        if all(other[0] != place for place, _ in wanted) and _built(of, (*wanted, other)) is not None:
            wanted = (*wanted, other)
    return wanted


def _wargear_option(of: Card, place: int, items: tuple[str, ...], change: Change) -> Option:
    swap, way, issue = of.kind.options[place], way_of(of), Counter(of.sheet.issue(of.kind))
    appeal = 0.0
    if way is None:
        # Guests and hand-written wargear come by no option, and stay where they are.
        chosen = not Counter(items) - Counter(of.wargear) and bool(Counter(items) - Counter(swap.replace))
        carried = _exchanged(of.wargear, *((items, swap.replace) if chosen else (swap.replace, items)))
    elif chosen := (place, items) in way:
        carried = _built(of, _keeping(of, (), tuple(each for each in way if each[0] != place)))
    else:
        wanted: Way = ((place, items),)
        kept = _keeping(of, wanted, way)
        carried = _built(of, kept)
        its_purpose = not way and of.kind.max and Specialism.LEADER not in of.kind.specialisms
        dear = any(of.faction.points[item] for item in items) and any(of.faction.wargear[i].profiles for i in items)
        appeal = 0 if len(kept) <= len(way) else 20 * VITAL if its_purpose and dear else 1
    if carried is None or Counter(carried) == Counter(of.wargear):
        team = None
    else:
        team = change(wargear=None if Counter(carried) == issue else tuple(carried))
    label, text = tallied(of.faction.wargear[item].name for item in items) or "Nothing", about(of.faction, items)
    more, less = (None, team) if chosen else (team, None)
    return Option(f"{place}:{'+'.join(items)}", label, text, int(chosen), more, less, appeal=appeal)


def _wargear(of: Card, change: Change) -> Iterator[Group]:
    """Options that replace the same things are one group, unless they are there to be taken twice."""
    groups: list[Group] = []
    for place, swap in enumerate(of.kind.options):
        if swap.needs and swap.needs not in of.keywords:
            continue
        given_up = " and ".join(of.faction.wargear[item].name.lower() for item in swap.replace)
        title = f"Instead of {given_up}" if given_up else "Extra wargear"
        options = [_wargear_option(of, place, items, change) for items in swap.take]
        labels = {each.label for each in options}
        like = (each for each in groups if each.title == title and labels.isdisjoint(o.label for o in each.options))
        if group := next(like, None):
            group.options.extend(options)
        else:
            groups.append(Group(title, options))
    if way_of(of) is None:
        issue = about(of.faction, of.sheet.issue(of.kind))
        yield Group("Start again", [Option("issue", "Standard wargear", issue, more=change(wargear=None))])
    yield from groups


def _suits(of: Card, specialism: Specialism) -> bool:
    if specialism is Specialism.HEAVY:
        return any(gun.type in (WeaponType.HEAVY, WeaponType.ASSAULT) for gun in of.guns)
    if specialism in (Specialism.SNIPER, Specialism.DEMOLITIONS):
        return any(gun.type not in (WeaponType.PISTOL, WeaponType.GRENADE) for gun in of.guns)
    return specialism not in (Specialism.COMBAT, Specialism.ZEALOT) or len(of.blades) > 1


def _specialisms(of: Card, change: Change) -> Iterator[Group]:
    faction, own = of.faction, of.member.specialism
    open_to = {own, *of.sheet.specialisms, *of.kind.specialisms, *(s for o in of.kind.options for s in o.specialisms)}
    options = []
    for specialism in (each for each in Specialism if each in open_to):
        first = faction.rules[faction.specialisms[specialism].first]
        option = Option(f"specialism:{specialism}", specialism, f"{first.name}: {first.text}")
        if specialism is own:
            options.append(option._replace(taken=1, less=change(specialism=None, abilities=())))
        else:
            appeal = VITAL if _suits(of, specialism) else 0.1
            appeal = LAST_RESORT * (specialism is Specialism.LEADER) if own else appeal
            options.append(
                option._replace(more=change(specialism=specialism, abilities=(), advances=()), appeal=appeal)
            )
    yield Group("Specialism", options)
    chosen = chosen_abilities(of)
    for level in _LEVELS[: len(chosen) + 1] if own else ():
        earlier, now, options = tuple(chosen[: level - 2]), chosen[level - 2 : level - 1], []
        for key in dict.fromkeys([*abilities_at(level, faction.specialisms[own or Specialism.LEADER], earlier), *now]):
            option = Option(f"level {level}:{key}", faction.rules[key].name, faction.rules[key].text)
            if key in now:
                options.append(option._replace(taken=1, less=change(abilities=earlier)))
            else:
                options.append(option._replace(more=change(abilities=(*earlier, key))))
        yield Group(f"Level {level} ability", options)


def options_of(of: Card, change: Change) -> list[Group]:
    marks = [
        Option(f"mark:{mark}", mark.title(), taken=1, less=change(mark=None))
        if mark == of.member.mark
        else Option(f"mark:{mark}", mark.title(), more=change(mark=mark))
        for mark in of.sheet.marks
    ]
    specialisms, *levels = _specialisms(of, change)
    gained, rules = of.member.advance_rules(of.faction), of.faction.rules
    advances = [
        Option(
            f"advance:{key}", rules[key].name, rules[key].text, taken=1, less=change(advances=spliced(gained, place))
        )
        for place, key in enumerate(gained)
    ]
    groups = [specialisms, Group("Mark", marks), *_wargear(of, change), *levels, Group("Advances", advances)]
    return [group for group in groups if group.options]
