"""Whether a team is Battle-forged: its size, cost, specialists, limits and wargear."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from wargame.editions.base import Breach
from wargame.editions.kill_team.armies import Faction, Force, Team, Tree
from wargame.editions.kill_team.cards import Card, cards_of
from wargame.editions.kill_team.words import Specialism
from wargame.names import a_or_an, plural

POINTS = 100
FEWEST, MOST = 3, 20
SPECIALISTS = 3
Way = tuple[tuple[int, tuple[str, ...]], ...]
"""Options in the datasheet's order: the place of each, and the set that is taken."""


@lru_cache(maxsize=1024)
def way_of(of: Card) -> Way | None:
    """The options, each used once, that turn the model's issue into what it carries. Limited ones are spared."""
    wanted, swaps = Counter(of.wargear), of.kind.options
    found: list[Way] = []

    def search(carried: Counter[str], first: int, taken: Way) -> None:
        if carried == wanted:
            found.append(taken)
        for place, swap in enumerate(swaps[first:], start=first):
            if (swap.needs is None or swap.needs in of.keywords) and not Counter(swap.replace) - carried:
                for items in swap.take:
                    if all(item in wanted for item in items):
                        search(carried - Counter(swap.replace) + Counter(items), place + 1, (*taken, (place, items)))

    search(Counter(of.sheet.issue(of.kind)), 0, ())
    return min(found, key=lambda way: (sum(bool(swaps[place].limit) for place, _ in way), len(way)), default=None)


def abilities_at(level: int, tree: Tree, earlier: Sequence[str]) -> list[str]:
    """What a specialist may choose at a level, after its choices from Level 2 on."""
    listed = tree.branches if level == 2 else tree.branches.get(earlier[0], ()) if level == 3 else tree.abilities[1:]
    return [ability for ability in listed if ability not in earlier]


def chosen_abilities(of: Card) -> list[str]:
    return of.member.specialist_rules(of.faction)[1 : 1 + len(of.member.abilities)]


@lru_cache(maxsize=1024)
def own_faults(of: Card) -> tuple[Breach, ...]:
    """What is wrong with a model whoever is beside it."""
    way, found = way_of(of), []
    if way is None:
        carried = ", ".join(of.faction.wargear[item].name.lower() for item in of.wargear) or "none"
        found.append(
            Breach(f"No options of {a_or_an(of.kind.name)} give {of.name} this wargear: {carried}.", "wargear")
        )
    if specialism := of.member.specialism:
        opened = [each for place, _ in way or () for each in of.kind.options[place].specialisms]
        if specialism not in (*of.sheet.specialisms, *of.kind.specialisms, *opened):
            keys = [swap.take[0][0] for swap in of.kind.options if specialism in swap.specialisms]
            why = f" without its {of.faction.wargear[keys[0]].name.lower()}" if keys else f": no {of.kind.name} can"
            found.append(Breach(f"{of.name} cannot be a {specialism} specialist{why}.", "specialism"))
        chosen = chosen_abilities(of)
        for level, ability in enumerate(chosen, start=2):
            if ability not in abilities_at(level, of.faction.specialisms[specialism], chosen[: level - 2]):
                text = f"{of.name} cannot take {of.faction.rules[ability].name} at Level {level}."
                found.append(Breach(text, "abilities"))
    if advances := of.member.advance_rules(of.faction):
        if not of.fire_team:
            found.append(Breach(f"{of.name} is in no fire team, and cannot have advances.", "advances"))
        elif sum(not set(row).isdisjoint(advances) for row in of.faction.advances) < len(advances):
            found.append(Breach(f"{of.name} has an advance twice.", "advances"))
    return tuple(found)


def model_faults(cards: Sequence[Card]) -> list[Breach]:
    return [fault._replace(place=(place,)) for place, of in enumerate(cards) for fault in own_faults(of)]


def _specialist_faults(cards: Sequence[Card]) -> Iterator[Breach]:
    specialisms = Counter(of.member.specialism for of in cards if of.member.specialism)
    if (leaders := specialisms.pop(Specialism.LEADER, 0)) != 1:
        yield Breach(f"It needs one Leader, and has {leaders}.", "leader", abs(leaders - 1), passing=not leaders)
    if (others := specialisms.total()) > SPECIALISTS:
        text = f"It has {others} specialists besides its Leader, and may have {SPECIALISTS}."
        yield Breach(text, "specialists", others - SPECIALISTS)
    for name, count in specialisms.items():
        if count > 1:
            yield Breach(f"It has {count} {name} specialists, and may have one.", name, count - 1)


def _limit_faults(cards: Sequence[Card]) -> Iterator[Breach]:
    maxima = {of.kind.name: of.kind.max for of in cards}
    for kind, count in Counter(of.kind.name for of in cards).items():
        if (most := maxima[kind]) and count > most:
            yield Breach(f"It has {count} of {kind}, and may have {most}.", kind, count - most)
    takers: dict[object, list[tuple[Card, int, str]]] = {}
    for of in cards:
        for place, items in way_of(of) or ():
            if (swap := of.kind.options[place]).limit:
                key = (of.sheet.name, swap.group or swap, items if swap.limit_each else ())
                takers.setdefault(key, []).append((of, swap.limit, of.faction.wargear[items[0]].name))
    for taken in takers.values():
        if len(taken) > (limit := taken[0][1]):
            what, who = " or ".join(dict.fromkeys(item for *_, item in taken)), [of.name for of, *_ in taken]
            yield Breach(f"Only {limit} may take {what}, but {' and '.join(who)} do.", "option", len(taken) - limit)


def team_faults(cards: Sequence[Card], points: int) -> list[Breach]:
    """What is wrong with these models together."""
    found, size = [], len(cards)
    if (off := max(FEWEST - size, size - MOST)) > 0:
        text = f"It has {plural(size, 'model')}, and needs {FEWEST} to {MOST}."
        found.append(Breach(text, "size", off, passing=size < FEWEST))
    if (force := sum(of.points for of in cards)) > points:
        found.append(Breach(f"It costs {force} points, and the limit is {points}.", "points", passing=True))
    found += [*_specialist_faults(cards), *_limit_faults(cards)]
    for place, of in enumerate(cards):
        if of.kind.needs and not any(other.keywords.intersection(of.kind.needs) for other in cards):
            text = f"{of.name} needs {a_or_an(' or '.join(map(str.title, of.kind.needs)))} in the team."
            found.append(Breach(text, "company", place=(place,)))
        if of.kind.accompanies and not any(other.kind.name == of.kind.accompanies for other in cards):
            found.append(
                Breach(f"{of.name} needs {a_or_an(of.kind.accompanies)} to accompany.", "company", place=(place,))
            )
    return found


def breaches(team: Team, faction: Faction, points: int = POINTS) -> list[str]:
    cards = cards_of(Force.model_construct(faction=faction, team=team))
    return [each.text for each in (*team_faults(cards, points), *model_faults(cards))]
