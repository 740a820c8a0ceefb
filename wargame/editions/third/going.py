"""Difficult terrain: how far it lets troops go, and what it does to those who ride or drive."""

from dataclasses import dataclass, replace

import shapely

from wargame.editions.third.armour import Damage
from wargame.editions.third.asking import adjust
from wargame.editions.third.basics import Game, View, card, is_alive, is_character, members, note_move
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import Hits, slay, take_wounds
from wargame.editions.third.marches import go
from wargame.editions.third.modifiers import CRUISING, everyone, find
from wargame.editions.third.needs import Blow, Needs, throw
from wargame.editions.third.perils import perils_ahead, trail
from wargame.editions.third.words import Sort, Stat, Token
from wargame.editions.third.wrecking import suffer
from wargame.engine.hooks import Flow
from wargame.engine.march import March
from wargame.engine.rolls import Roll, roll
from wargame.engine.squads import Marched
from wargame.engine.state import Model
from wargame.engine.waypoints import cut_short, passed
from wargame.names import signed
from wargame.table.battlefield import Hill
from wargame.table.geometry import Body, within
from wargame.table.routes import Route
from wargame.table.terrain import Prism, Role
from wargame.table.ways import standing

FOOTHOLD = 0.25
"""How far into difficult terrain a model gets when its roll would leave it short of the edge."""


@dataclass(frozen=True)
class Slowed:
    """A hook, announced when a unit has rolled for its distance."""

    unit: Unit
    dice: list[int]


@dataclass(frozen=True)
class Crossing:
    """A hook, announced before a move or a charge is made. A listener adds each vehicle that sticks, and in what."""

    marched: Marched
    stuck: dict[int, list[Prism]]


@dataclass(frozen=True)
class Crossed:
    """A hook, announced once it is made."""

    unit: Unit
    marched: Marched


def _under(march: March, body: Body) -> list[Prism]:
    """The difficult terrain that it stands in. To touch the edge is not enough."""
    if not march.ways.is_in_rough(body):
        return []
    return [area for area in march.rough if body.z <= area.top + 0.5 and area.polygon.intersects(body.outline)]


def _is_slowed(scene: View, model: Model) -> bool:
    return card(scene, model).sort in (Sort.INFANTRY, Sort.WALKER)


def slowed_models(scene: View, march: March, routes: dict[int, Route]) -> list[Model]:
    """Those that would have to roll for their distance."""
    models, rough = scene.state.models, march.in_rough(routes)
    moving = [models[each] for each, route in routes.items() if route.turns]
    return [m for m in moving if _is_slowed(scene, m) and (m.id in rough or find(scene, Stat.SLOW, m))]


def endangered(scene: View, march: March, marched: Marched) -> list[Model]:
    """Those that would have to test for a crash."""
    found = []
    for model in (scene.state.models[each] for each in march.in_rough(marched.routes)):
        if card(scene, model).flies:
            if _under(march, march.starts[model.id]) or _under(march, marched.places[model.id]):
                found.append(model)
        elif not _is_slowed(scene, model):
            found.append(model)
    return found


def _sinking(scene: View, march: March, marched: Marched) -> list[Model]:
    """The troops that end their move in dangerous ground."""
    if all(area.role is not Role.DANGEROUS for area in march.rough):
        return []
    movers = (scene.state.models[each] for each, route in marched.routes.items() if route.turns)
    troops = [model for model in movers if is_alive(model) and not card(scene, model).armour]
    return [m for m in troops if any(area.role is Role.DANGEROUS for area in _under(march, marched.places[m.id]))]


def difficulty_ahead(scene: View, march: March, routes: dict[int, Route]) -> str:
    """What the player should know before committing to the move."""
    marched = Marched({each: march.starts[each].at(route.end) for each, route in routes.items()}, routes)
    warnings = {
        "difficult terrain: roll for distance": slowed_models(scene, march, routes),
        "difficult terrain: crashes on a roll of 1": endangered(scene, march, marched),
        "dangerous ground: save or be wounded": _sinking(scene, march, marched),
        **perils_ahead(scene, marched),
    }
    return " · ".join(warning for warning, models in warnings.items() if models)


def _dice_for(scene: View, area: Prism) -> int:
    if area.role is Role.DANGEROUS:
        return 1
    hillside = area.piece >= 0 and isinstance(scene.rules.terrain.battlefield.terrain[area.piece], Hill)
    return 3 if hillside and not area.going else area.dice


def roll_distance(play: Game, unit: Unit, march: March, routes: dict[int, Route]) -> Flow[March]:
    """The march as the dice leave it. The worst ground on the way says how many are rolled."""
    trails = [trail(march.starts[each], route) for each, route in routes.items() if route.turns]
    crossed = [area for area in march.rough if shapely.intersects(area.polygon, trails).any()] if trails else []
    extra = everyone(play, Stat.TERRAIN_DICE, unit)
    asked = Roll(
        kind="difficult terrain",
        label="Difficult terrain: the highest",
        side=unit.side,
        dice=max(1, min((_dice_for(play, area) for area in crossed), default=2) + extra.added),
        reasons=(f"{extra.name}: {signed(extra.added)} D6",) if extra.added else tuple(extra.reasons),
        keeps=max,
        may_again=extra.again or ("Independent character" if is_character(play, unit) else None),
    )
    (dice,) = yield from roll(play, asked)
    yield from play.announce(Slowed(unit, dice))
    most = float(max(dice))
    play.note(f'Models that cross difficult terrain may move {most:g}".')
    plodding = {model.id: most for model in members(play, unit) if find(play, Stat.SLOW, model)}
    return replace(march, rough_allowance=most, each={**march.each, **plodding})


def _bog_down(march: March, marched: Marched, model: Model) -> Marched:
    """The move with this vehicle stopped where it first meets the terrain."""
    route, start, end = marched.routes[model.id], march.starts[model.id], marched.places[model.id]
    loose = replace(march, coherency=None, rule=None)
    half_inches = 0 if _under(march, start) else int(route.cost * 2)
    parts = [route.cut(step / 2) for step in range(1, half_inches + 1)]
    stops = [(end.at(part.end), part) for part in parts]
    first = next((n for n, (body, _) in enumerate(stops) if _under(march, body)), len(stops) - 1)
    for body, part in (*reversed(stops[: first + 1]), (start, standing(start))):
        places, via = marched.places | {model.id: body}, passed(marched.via, model.id, part)
        if loose.allows(places, via):
            return marched._replace(places=places, via=via)
    return marched


def crash_tests(play: Game, unit: Unit, tested: list[Model], marched: Marched) -> Flow[list[Model]]:
    """Returns those that fail."""
    failed = []
    for again in dict.fromkeys(_second_chance(play, model, marched) for model in tested):
        alike = [model for model in tested if _second_chance(play, model, marched) == again]
        faces = yield from throw(
            play, "difficult terrain", "Difficult terrain", Needs(2, (), again), len(alike), unit.side
        )
        failed += [model for model, face in zip(alike, faces, strict=True) if face == 1]
    return failed


def _sink(play: Game, march: March, marched: Marched) -> Flow[None]:
    if caught := _sinking(play, march, marched):
        play.note("Each model that stops in dangerous ground takes a wound, unless it saves.", "warning")
        blow = Blow("Dangerous ground", None, 0, caught[0].body.point)
        yield from take_wounds(play, Hits(blow, len(caught), caught), len(caught))


def crashes(play: Game, unit: Unit, march: March, marched: Marched) -> Flow[Marched]:
    """Makes the move, with a test for each model that rides or drives through difficult terrain."""
    yield from play.announce(crossing := Crossing(marched, {}))
    tested = [model for model in endangered(play, march, marched) if model.id not in crossing.stuck]
    failed = [play.state.models[each] for each in crossing.stuck]
    failed += yield from crash_tests(play, unit, tested, marched)
    for model in failed:
        if card(play, model).armour and not card(play, model).skims:
            places, _, via = _bog_down(replace(march, rough=crossing.stuck.get(model.id, march.rough)), marched, model)
            marched = Marched(places, replace(march, coherency=None, rule=None).check(places, via), via)
    go(play, marched)
    for model in failed:
        if card(play, model).armour:
            yield from suffer(play, model, Damage.IMMOBILISED)
        else:
            play.note(f"{play.name(model)} crashes.", "bad", model, "Crashes")
            yield from slay(play, model)
    yield from _sink(play, march, marched)
    yield from play.announce(Crossed(unit, marched))
    return marched


def _second_chance(scene: View, model: Model, marched: Marched) -> str | None:
    """The rule that lets it take a failed test again, at the speed of this move."""
    moving, far = model.copy(), marched.routes[model.id].cost
    moving.tokens[Token.MOVED] = round(100 * (CRUISING if within(far, CRUISING) else far))
    own = "Independent character" if card(scene, model).independent else None
    return find(scene, Stat.TERRAIN_TEST, moving).again or own


def rough_going(play: Game, unit: Unit, march: March, marched: Marched) -> Flow[Marched]:
    """Makes a move that was declared before the dice for difficult terrain. If they cut it short, it is asked again."""
    if slowed_models(play, march, marched.routes):
        march = replace((yield from roll_distance(play, unit, march, marched.routes)), foothold=FOOTHOLD)
        if not march.allows(marched.places, marched.via):
            usual, via = cut_short(march, *marched)
            if usual is None:
                march, usual = replace(march, coherency=None, rule=None), march.staying()
            prompt = f'{unit.name} may move only {march.rough_allowance:g}" in difficult terrain.'
            marched = yield from adjust(unit.side, "slowed", "Difficult terrain", prompt, march, usual, via)
            note_move(members(play, unit), 0)
    return (yield from crashes(play, unit, march, marched))
