"""What every part of the rules asks about turns, units and their models."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from wargame.editions.third.cards import Card, Unit
from wargame.editions.third.words import COHERENCY, Sort, Stat, Token, Work
from wargame.engine.play import Play
from wargame.engine.scene import Scene
from wargame.engine.state import Model, Status
from wargame.engine.steps import StepBook
from wargame.table.coherency import strays
from wargame.table.geometry import Body, Point, gap

if TYPE_CHECKING:
    from wargame.editions.third.rules import Third

Game: TypeAlias = "Play[Third]"
View: TypeAlias = "Scene[Third]"
STEPS = StepBook()
TURN, FIGHTS = "turn", "fights"
# Looking up an enum's member is slow, and these are wanted for every model at every step.
_ON_TABLE, _WAITING, _LEFT = Status.ON_TABLE, Status.WAITING, Status.LEFT
_UNIT, _WRECK, _FLED, _ABOARD = Token.UNIT, Token.WRECK, Token.FLED, Token.ABOARD


def turn(scene: View) -> int:
    """Player turns count from 1."""
    return scene.state.notes.get(TURN, (0,))[0]


def active(scene: View) -> int:
    return scene.state.order[(turn(scene) - 1) % 2]


def next_turn_of(scene: View, side: int) -> int:
    return turn(scene) + 1 + (active(scene) == side)


def card(scene: View, model: Model) -> Card:
    return scene.rules.cards[model.card]


def unit_of(scene: View, model: Model) -> Unit:
    return scene.rules.units[model.tokens.get(Token.UNIT, scene.rules.homes[model.id])]


def is_alive(model: Model) -> bool:
    if model.status is _ON_TABLE:
        return _WRECK not in model.tokens
    return model.status is _WAITING or (model.status is _LEFT and _FLED not in model.tokens)


def roll_call(scene: View, unit: Unit) -> list[Model]:
    """Its models and those that have joined it, fallen or not."""
    models, number = scene.state.models, unit.id
    everyone = unit.models + scene.state.notes.get(f"guests {number}", ())
    return [model for each in everyone if (model := models[each]).tokens.get(_UNIT, number) == number]


def members(scene: View, unit: Unit) -> list[Model]:
    return [m for m in roll_call(scene, unit) if (m.status is _ON_TABLE and _WRECK not in m.tokens) or is_alive(m)]


def present(scene: View, unit: Unit) -> list[Model]:
    """Those that have arrived, whether they are on the table or inside something."""
    return [model for model in roll_call(scene, unit) if model.status is not _WAITING and is_alive(model)]


def is_present(scene: View, unit: Unit) -> bool:
    """Whether any of it is. Its first model usually settles that."""
    first = scene.state.models[unit.models[0]]
    settled = first.status is _ON_TABLE and _WRECK not in first.tokens and _UNIT not in first.tokens
    return settled or bool(present(scene, unit))


def standing(scene: View, unit: Unit) -> list[Model]:
    """Those that are on the table."""
    return [model for model in roll_call(scene, unit) if model.status is _ON_TABLE and _WRECK not in model.tokens]


def units(scene: View, side: int) -> list[Unit]:
    """Those that have a model present."""
    return [unit for unit in scene.rules.units if unit.side == side and is_present(scene, unit)]


def transfer(scene: View, model: Model, to: Unit) -> None:
    notes = scene.state.notes
    if Token.UNIT in model.tokens:
        key = f"guests {model.tokens.pop(Token.UNIT)}"
        notes[key] = tuple([each for each in notes[key] if each != model.id])
    if to.id != scene.rules.homes[model.id]:
        model.tokens[Token.UNIT] = to.id
        notes[f"guests {to.id}"] = (*notes.get(f"guests {to.id}", ()), model.id)


def strength(scene: View, unit: Unit) -> tuple[int, int]:
    """How many models are left, and how many it started with. Characters that have joined do not count."""
    everyone = roll_call(scene, unit)
    counted = [model for model in everyone if not card(scene, model).independent]
    if not any(map(is_alive, counted)):
        counted = [model for model in everyone if is_alive(model)] or counted or everyone
    return sum(map(is_alive, counted)), len(counted)


def below_half(scene: View, unit: Unit) -> bool:
    left, start = strength(scene, unit)
    return 2 * left < start


def is_armoured(scene: View, unit: Unit) -> bool:
    return scene.rules.cards[unit.models[0]].armour is not None


def is_character(scene: View, unit: Unit) -> bool:
    """It is independent characters and nobody else."""
    return all(card(scene, model).independent for model in members(scene, unit))


def has(models: Iterable[Model], token: str) -> bool:
    # Asked of every unit at every step, and a generator would double its cost.
    for model in models:  # noqa: SIM110
        if token in model.tokens:
            return True
    return False


def mark(models: Iterable[Model], token: str, value: int = 1) -> None:
    for model in models:
        model.tokens[token] = value


def unmark(models: Iterable[Model], *tokens: str) -> None:
    for model in models:
        model.drop(*tokens)


def moved(model: Model) -> float:
    """How far it went in its last Movement phase."""
    return model.tokens.get(Token.MOVED, 0) / 100


def note_move(models: Iterable[Model], inches: float) -> None:
    for model in models:
        model.tokens[Token.MOVED] = max(model.tokens.get(Token.MOVED, 1), round(inches * 100))


def can_drive(model: Model) -> bool:
    return Token.IMMOBILE not in model.tokens and Token.STUNNED not in model.tokens


def bodies(models: Iterable[Model]) -> list[Body]:
    return [model.body for model in models]


def centre(models: Sequence[Model]) -> Point:
    return sum(m.body.x for m in models) / len(models), sum(m.body.y for m in models) / len(models), 0.0


def apart(these: Iterable[Model], those: Sequence[Model]) -> float:
    """Between the closest two."""
    return min((gap(a.body, b.body) for a in these for b in those), default=float("inf"))


def foes(scene: View, side: int) -> list[Model]:
    """The enemy's models on the table, without wrecks."""
    enemy = 1 - side
    return [m for m in scene.state.models if m.side == enemy and m.status is _ON_TABLE and _WRECK not in m.tokens]


def hulks(scene: View) -> list[Model]:
    """Vehicles, wrecks and bunkers."""
    models = scene.state.models
    return [models[each] for each in scene.rules.armoured if models[each].status is _ON_TABLE]


def bunkers(scene: View) -> list[Model]:
    return [model for model in hulks(scene) if card(scene, model).sort is Sort.BUNKER and is_alive(model)]


def passengers(scene: View, holder: Model) -> list[Model]:
    if not card(scene, holder).capacity:
        return []
    return [model for model in scene.state.models if _ABOARD in model.tokens and model.tokens[_ABOARD] == holder.id]


def garrison(scene: View, holder: Model) -> list[Model]:
    """Its passengers, and those that stand on top of a bunker."""
    top = holder.body
    up = (m for m in scene.state.models if m.body.z == top.height and m.on_table and Token.SECTION in m.tokens)
    return passengers(scene, holder) + [model for model in up if top.beyond(model.body.x, model.body.y) < 0]


def holder_of(scene: View, model: Model) -> Model | None:
    return scene.state.models[model.tokens[Token.ABOARD]] if Token.ABOARD in model.tokens else None


def targets_for(scene: View, side: int, assault: bool = False) -> list[Unit]:
    """The enemy's units, but for those aboard something, and the bunkers and works that are in this side's way."""
    theirs = (unit for unit in scene.rules.units if unit.side == 1 - side)
    found = [unit for unit in theirs if (models := present(scene, unit)) and not has(models, _ABOARD)]
    storming = scene.rules.mission.roles and side == scene.rules.attacker
    built = [
        b
        for b in bunkers(scene)
        if any(m.side != side for m in garrison(scene, b)) or (storming and not garrison(scene, b))
    ]
    for sort in (Work.TANK_TRAP, Work.INSTALLATION)[: 1 + assault] if storming else ():
        built += [scene.state.models[each] for each in scene.rules.works.get(sort, ())]
    return found + [unit_of(scene, model) for model in built if model.on_table]


@lru_cache(maxsize=256)
def _strays(placed: tuple[Body, ...]) -> tuple[int, ...]:
    return tuple(strays(placed, COHERENCY))


def stragglers(scene: View, unit: Unit) -> list[int]:
    """The models that are out of coherency. A squadron may leave behind those that cannot move."""
    return list(_strays(tuple(bodies(filter(can_drive, standing(scene, unit))))))


def fights(scene: View) -> list[tuple[int, int]]:
    """The pairs of units that are locked in close combat."""
    flat = scene.state.notes.get(FIGHTS, ())
    return list(zip(flat[::2], flat[1::2], strict=True))


def opponents(scene: View, unit: Unit) -> list[Unit]:
    if unit.id not in scene.state.notes.get(FIGHTS, ()):
        return []
    others = [scene.rules.units[a + b - unit.id] for a, b in fights(scene) if unit.id in (a, b)]
    return [other for other in others if present(scene, other)]


def set_fights(scene: View, pairs: Iterable[tuple[int, int]]) -> None:
    scene.state.notes[FIGHTS] = tuple([each for pair in sorted({(min(p), max(p)) for p in pairs}) for each in pair])


def disengage(scene: View, unit: Unit) -> None:
    set_fights(scene, [pair for pair in fights(scene) if unit.id not in pair])


def is_swift(scene: View, unit: Unit) -> bool:
    """It falls back and advances 3D6"."""
    cards = {card(scene, model) for model in members(scene, unit)}
    return all(of.sort not in (Sort.INFANTRY, Sort.WALKER) or Stat.SWIFT in of.shelves.own for of in cards)
