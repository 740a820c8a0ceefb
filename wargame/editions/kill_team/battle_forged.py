"""Whether a team is Battle-forged: its size, cost, specialists, limits and wargear."""

from collections import Counter
from collections.abc import Iterator

from wargame.editions.kill_team.armies import Faction, Force, Swap, Team, Tree
from wargame.editions.kill_team.cards import Card, cards_of
from wargame.editions.kill_team.words import Specialism

POINTS = 100
Choice = tuple[Swap, tuple[str, ...]]


def _ways(of: Card) -> list[frozenset[Choice]]:
    """Every set of options, each used once, that turns the model's issue into what it carries."""
    wanted, found = Counter(of.wargear), []
    swaps = [swap for swap in of.kind.options if swap.needs is None or swap.needs in of.keywords]

    def search(carried: Counter[str], rest: list[Swap], taken: frozenset[Choice]) -> None:
        if carried == wanted:
            found.append(taken)
        for place, swap in enumerate(rest):
            if not Counter(swap.replace) - carried:
                for items in swap.take:
                    if all(item in wanted for item in items):
                        after = carried - Counter(swap.replace) + Counter(items)
                        search(after, rest[place + 1 :], taken | {(swap, items)})

    search(Counter(of.sheet.issue(of.kind)), swaps, frozenset())
    return sorted(found, key=lambda way: (sum(bool(swap.limit) for swap, _ in way), len(way)))


def _tree_faults(of: Card, tree: Tree) -> Iterator[str]:
    chosen = of.member.specialist_rules(of.faction)[1 : 1 + len(of.member.abilities)]
    for level, ability in enumerate(chosen, start=2):
        allowed = (
            list(tree.branches) if level == 2 else tree.branches.get(chosen[0], ()) if level == 3 else tree.abilities
        )
        if ability not in allowed or ability in chosen[: level - 2]:
            yield f"{of.name} cannot take {of.faction.rules[ability].name} at Level {level}."


def _model_faults(of: Card, way: frozenset[Choice] | None, team: list[Card]) -> Iterator[str]:
    if way is None:
        yield f"No options of a {of.kind.name} give {of.name} this wargear: {', '.join(of.wargear) or 'none'}."
    if specialism := of.member.specialism:
        opened = [each for swap, _ in way or () for each in swap.specialisms]
        if specialism not in (*of.sheet.specialisms, *of.kind.specialisms, *opened):
            yield f"{of.name}, a {of.kind.name}, cannot be a {specialism} specialist."
        yield from _tree_faults(of, of.faction.specialisms[specialism])
    if of.kind.needs and not any(other.keywords.intersection(of.kind.needs) for other in team):
        yield f"{of.name} needs a {' or '.join(of.kind.needs).title()} in the team."
    if of.kind.accompanies and not any(other.kind.name == of.kind.accompanies for other in team):
        yield f"{of.name} needs a {of.kind.accompanies} to accompany."


def breaches(team: Team, faction: Faction, points: int = POINTS) -> list[str]:
    cards = cards_of(Force.model_construct(faction=faction, team=team))
    specialisms = Counter(of.member.specialism for of in cards if of.member.specialism)
    leaders = specialisms.pop(Specialism.LEADER, 0)
    faults = {
        f"It has {len(cards)} models, and needs 3 to 20.": not 3 <= len(cards) <= 20,
        f"It costs {team.force(faction)} points, and the limit is {points}.": team.force(faction) > points,
        f"It needs one Leader, and has {leaders}.": leaders != 1,
        f"It has {specialisms.total()} specialists besides its Leader, and may have 3.": specialisms.total() > 3,
    }
    found = [fault for fault, holds in faults.items() if holds]
    found += [
        f"It has {count} {name} specialists, and may have one." for name, count in specialisms.items() if count > 1
    ]
    for kind, count in Counter(of.kind.name for of in cards).items():
        most = faction.kinds[kind][1].max
        if most and count > most:
            found.append(f"It has {count} of {kind}, and may have {most}.")
    takers: dict[object, list[tuple[str, Choice]]] = {}
    for of in cards:
        way = next(iter(_ways(of)), None)
        found += _model_faults(of, way, cards)
        for swap, items in way or ():
            key = (of.sheet.name, swap.group or swap, items if swap.limit_each else ())
            takers.setdefault(key, []).append((of.name, (swap, items)))
    for taken in takers.values():
        names, swap = [name for name, _ in taken], taken[0][1][0]
        if swap.limit and len(names) > swap.limit:
            what = " or ".join(dict.fromkeys(faction.wargear[items[0]].name for _, (_, items) in taken))
            found.append(f"Only {swap.limit} may take {what}, but {' and '.join(names)} do.")
    return found
