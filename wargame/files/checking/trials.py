"""Faults that a file's schema lets through, and that would otherwise come out in a battle."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from wargame.editions.base import Faction, Json, Plan, Setting, Team
from wargame.editions.lab import Conditions, lab_of
from wargame.engine.battle import Battle
from wargame.engine.scene import Scene
from wargame.errors import DataError, WargameError
from wargame.files.checking.faults import Fault
from wargame.files.checking.outline import Node
from wargame.files.library import Library
from wargame.files.setups import Choices
from wargame.files.starters import starter_team
from wargame.names import squash
from wargame.table.battlefield import Battlefield
from wargame.worlds import Generator, generate

_SEED = 1
_MOST_DECISIONS = 2000


def _attempt(what: str, work: Callable[[], object], node: Node | None = None) -> list[Fault]:
    try:
        work()
    except WargameError as error:
        return [Fault.at(node, f"{what}: {error}")]
    except Exception as error:
        # Data can ask for something that no rule of ours expects, and the player must hear of it here.
        return [Fault.at(node, f"{what} stops the game ({type(error).__name__}: {error})")]
    return []


def _battle(shelves: Library, side: Json | None = None, **changes: Any) -> None:
    """The usual battle with these changes, through its set-up and into its first round."""
    setup = dict(Choices(shelves.edition.id).rules(seed=_SEED).setup) | changes
    setup["sides"] = [side or setup["sides"][0], setup["sides"][1]]
    battle = Battle(rules := shelves.edition.rules(setup), _SEED)
    for _ in range(_MOST_DECISIONS):
        if not battle.pending or battle.state.round:
            break
        battle.answer(battle.pending.default)
    else:
        raise DataError("its set-up never ends")
    scene = Scene(rules, battle.state)
    for model in battle.state.models:
        rules.datacard(scene, model)
        rules.figure(model)
    rules.briefing(scene)


def _entry(root: Node, named: Callable[[str], bool]) -> Node | None:
    """The model or unit with such a name, the longest first. Without a name, a kind serves if it is the only one."""
    for keys in (("name",), ("model", "unit")):
        found = [n for n in root.walk() if squash(str(n.key)) in keys and n.parent is not root and named(str(n.value))]
        longest = [node for node in found if len(node.value) == max(len(each.value) for each in found)]
        if len(longest) == 1 or (longest and keys == ("name",)):
            return longest[-1].parent
    return None


def _fielded(shelves: Library, team: Team, faction: Faction) -> tuple[Team, list[str]]:
    """As it would play the usual mission with the usual rules, and why it may not."""
    edition = shelves.edition
    mission, switches = shelves.missions[edition.default_mission], Choices(edition.id).all_switches()
    pick = edition.pick(team, faction, mission, 0, switches, None)
    team, breaches = (pick.team, pick.faults) if pick else (team, [])
    return team, list(dict.fromkeys([*breaches, *edition.breaches(team, faction, mission, 0, switches)]))


def team_faults(shelves: Library, team: Team, root: Node | None) -> list[Fault]:
    faction, faults = shelves.faction_of(team), []
    team, breaches = _fielded(shelves, team, faction)
    for breach in breaches:
        node = root and (_entry(root, breach.__contains__) or root.child("models") or root.child("units"))
        faults.append(Fault.at(node, f"not legal: {breach}"))
    return faults or _attempt("a battle with it", lambda: _battle(shelves, {"faction": faction, "team": team}))


def _twins(root: Node) -> Iterator[Fault]:
    """Only one of two models or units with one name could ever be chosen."""
    seen: dict[tuple[str, str], Node] = {}
    for entry in root.walk():
        listed = squash(str(entry.parent.key)) if entry.parent else ""
        if listed in ("models", "fighters", "units") and (name := entry.child("name")):
            first = seen.setdefault((listed, squash(str(name.value))), name)
            if first is not name:
                yield Fault.at(name, f'"{name.value}" is the name on line {first.line} too')


def _attacks(shelves: Library, faction: Faction, root: Node) -> Iterator[Fault]:
    """Each model attacks its own kind with each of its weapons."""
    lab = lab_of(shelves.edition.id)

    def attack(subject: Any) -> None:
        for weapon in lab.weapons(subject):
            with suppress(DataError):
                lab.odds(weapon, subject, Conditions(weapon.reach and weapon.reach * 0.75))

    for subject in (each for each in lab.issued(faction) if not each.mixed):
        node = _entry(root, subject.name.__eq__)
        yield from _attempt(f"an attack by {subject.name}", partial(attack, subject), node)


def faction_faults(shelves: Library, faction: Faction, root: Node) -> list[Fault]:
    faults = list(_twins(root))
    faults += _attempt("arming its models", lambda: faults.extend(_attacks(shelves, faction, root)))

    def muster() -> None:
        team, breaches = _fielded(shelves, starter_team(shelves, faction, "trial"), faction)
        if breaches:
            raise DataError(f"the best team that the game can make of it is not legal. {' '.join(breaches)}")
        _battle(shelves, {"faction": faction, "team": team})

    return faults or _attempt("a battle with it", muster)


def mission_faults(shelves: Library, mission: Any, root: Node) -> list[Fault]:
    return _attempt("a battle of it", lambda: _battle(shelves, mission=mission))


def plan_faults(shelves: Library, plan: Plan, root: Node) -> list[Fault]:
    """Each mission is set up on each table that the plan pairs it with."""

    def set_up(setting: Setting) -> None:
        table = shelves.battlefield(setting.battlefield or shelves.edition.default_battlefield, _SEED)
        _battle(shelves, mission=shelves.missions[setting.mission], battlefield=table)

    faults = []
    for setting in {(each.mission, each.battlefield): each for each in plan.settings()}.values():
        listed = root.child(setting.key)
        faults += _attempt("a battle of it", partial(set_up, setting), listed and listed.child(setting.place))
    return faults


def _strays(battlefield: Battlefield, root: Node) -> Iterator[Fault]:
    (width, depth), terrain = battlefield.size, root.child("terrain")
    for piece, node in zip(battlefield.terrain, terrain.children if terrain else (), strict=True):
        data = piece.model_dump()
        xs, ys = zip(*(data.get("outline") or data.get("line") or [data["at"]]), strict=True)
        if max(xs) < 0 or max(ys) < 0 or min(xs) > width or min(ys) > depth:
            yield Fault.at(node, f'it is off the table, which is {width:g}" by {depth:g}"')


def battlefield_faults(shelves: Library, battlefield: Battlefield, root: Node) -> list[Fault]:
    return [*_strays(battlefield, root), *_attempt("a battle on it", lambda: _battle(shelves, battlefield=battlefield))]


def generator_faults(shelves: Library, generator: Generator, root: Node) -> list[Fault]:
    return _attempt("making a table", lambda: _battle(shelves, battlefield=generate(generator, _SEED)))
