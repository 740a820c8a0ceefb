"""How each sort of unit gets about: its gait, its speed, and what is in its way."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.basics import Game, View, bodies, card, foes, hulks, passengers
from wargame.editions.third.modifiers import find
from wargame.editions.third.storms import stormy_ground
from wargame.editions.third.words import BERTH, COHERENCY, Sort, Stat, Token, Trait
from wargame.editions.third.works import traps_for, wire_for
from wargame.engine.events import Moved
from wargame.engine.march import March, Places
from wargame.engine.placing import nearest_standing
from wargame.engine.squads import Marched, carry_out
from wargame.engine.state import Model
from wargame.table.features import Mover
from wargame.table.geometry import Body, flat, gap, within
from wargame.table.ground import Gait, ground_for
from wargame.table.overlaps import overlaps
from wargame.table.terrain import Prism

ON_FOOT = Gait(leap=1.5, slow_rate=1)
DRIVING = Gait(leap=1.0, slow_rate=1, scales=False, climbs=False, wades=False)
STRIDING = replace(DRIVING, leap=1.5)
RIDING = replace(STRIDING, wades=True)
FLYING = Gait(flies=True, soars=True, wades=False)
HOVERING = replace(FLYING, climbs=False)
SKIMMING = replace(HOVERING, hovers=True)
WALK, DRIVE, RACE = 6.0, 12.0, 24.0
EMBARKING = 2.0
_ROUGHLY = 1.0
"""How far a vehicle may fall short of its squadron's band of speed."""


def gait_of(scene: View, models: Sequence[Model]) -> Gait:
    cards = {card(scene, model) for model in models}
    if all(of.skims for of in cards):
        return SKIMMING
    if all(of.flies for of in cards):
        return FLYING if all(of.sort is Sort.JUMP_PACK for of in cards) else HOVERING
    if all(of.sort in (Sort.INFANTRY, Sort.JUMP_PACK) for of in cards):
        return ON_FOOT
    if not any(of.biker or of.armour for of in cards):
        return RIDING
    return DRIVING if any(of.biker or of.sort is Sort.VEHICLE for of in cards) else STRIDING


def speed(scene: View, model: Model) -> float:
    of = card(scene, model)
    if of.sort is Sort.VEHICLE:
        inches = RACE if Trait.FAST in of.kind.types and Token.LOADED not in model.tokens else DRIVE
    else:
        inches = DRIVE if of.biker or of.sort is Sort.JUMP_PACK else WALK
    return inches + find(scene, Stat.MOVE, model).added


def charge_range(scene: View, model: Model) -> float:
    return max(
        find(scene, Stat.CHARGE, model).settings, default=DRIVE if card(scene, model).sort is Sort.CAVALRY else WALK
    )


def mover_of(scene: View, model: Model) -> Mover:
    of = card(scene, model)
    if of.armour or of.biker:
        return Mover.VEHICLES if of.armour else Mover.BIKES
    return Mover.CAVALRY if of.sort is Sort.CAVALRY else Mover.INFANTRY


def rough_for(scene: View, models: Sequence[Model]) -> list[Prism]:
    """A skimmer that stops over impassable ground treats it as difficult."""
    terrain, movers = scene.rules.terrain, {mover_of(scene, model) for model in models}
    areas = [area for area in terrain.areas if movers.intersection(area.slows)]
    pools = terrain.pools if card(scene, models[0]).skims else []
    return areas + pools + stormy_ground(scene) + wire_for(scene, models)


def _in_the_way(scene: View, models: Sequence[Model], enemies: Sequence[Model]) -> list[Body]:
    """Friendly troops make way for troops and walkers, but not for vehicles."""
    solid = [*hulks(scene), *enemies]
    if card(scene, models[0]).sort is Sort.VEHICLE:
        solid += scene.team(models[0].side)
    moving = {model.id for model in models}
    return [*{model.id: model.body for model in solid if model.id not in moving}.values(), *traps_for(scene, models)]


def march_of(scene: View, models: Sequence[Model], allowance: float | None, **changes: Any) -> March:
    """A coherent move that keeps away from the enemy. With no allowance, it sets the models down."""
    enemies, gait, routed = foes(scene, models[0].side), gait_of(scene, models), allowance is not None
    usual: dict[str, Any] = {
        "coherency": COHERENCY,
        "blockers": _in_the_way(scene, models, enemies) if routed and not gait.flies else (),
        "shunned": bodies(enemies),
        "berth": BERTH,
        "rough": rough_for(scene, models) if routed else (),
    }
    gait = HOVERING if gait is SKIMMING and not routed else gait
    return March(scene, bodies(models), gait, allowance, **(usual | changes))


def why_not_keep_pace(starts: Places, places: Places) -> str | None:
    """A squadron's vehicles all go up to 6", all up to 12", or all further."""
    lengths = [flat(body.point, places[model].point) for model, body in starts.items()]
    floor = max((band for band in (WALK, DRIVE) if not within(max(lengths), band)), default=0.0)
    if min(lengths) < floor - _ROUGHLY:
        return f'A squadron moves at one speed: if one vehicle goes over {floor:g}", they all must.'
    return None


def ring_round(shapes: Sequence[Body], models: Sequence[Model]) -> BaseGeometry:
    """Where a base may stand to be within 2" of one of the shapes."""
    reach = EMBARKING + 2 * min(model.body.radius for model in models)
    return shapely.union_all([body.outline.buffer(reach, quad_segs=6) for body in shapes])


def longest(marched: Marched) -> float:
    return max((route.cost for route in marched.routes.values()), default=0.0)


def go(play: Game, marched: Marched) -> None:
    """Makes the move. Passengers go along."""
    carry_out(play, marched)
    play.rules.after_move(play, marched)
    for model in (play.state.models[each] for each in marched.places):
        for rider in passengers(play, model):
            rider.body = rider.body.at(model.body.point)


def put(play: Game, march: March, places: Places) -> Marched:
    marched = Marched(march.staying() | places, march.check(places))
    go(play, marched)
    return marched


def fits(scene: View, hull: Body) -> bool:
    """Whether a vehicle could stand there if troops made way."""
    return not ground_for(scene.rules.terrain, hull, DRIVING).why_not_place(hull) and not any(
        overlaps(hull, other.body) for other in hulks(scene) if other.id != hull.id
    )


def _clear_of(enemies: Sequence[Body], body: Body) -> bool:
    return not any(within(gap(body, other), BERTH) for other in enemies)


def make_way(play: Game, vehicle: Model) -> None:
    """Troops that are under the vehicle step aside, to more than 1" from their enemies if they can."""
    for model in [each for each in play.near(vehicle.body, 0) if overlaps(each.body, vehicle.body)]:
        enemies = [each.body for each in foes(play, model.side) if within(gap(each.body, model.body), 8)]
        start = model.body.point
        point = nearest_standing(play, model, start, partial(_clear_of, enemies))
        if point := point or nearest_standing(play, model, start):
            model.body = model.body.at(point)
            play.log.append(Moved(model.id, (start, point)))


def turn_between(a: float, b: float) -> float:
    """The smaller angle between two directions."""
    return abs((a - b + math.pi) % math.tau - math.pi)
