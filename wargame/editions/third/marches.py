"""How each sort of unit gets about: its gait, its speed, and what is in its way."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.basics import Game, View, bodies, card, foes, hulks, passengers
from wargame.editions.third.modifiers import find
from wargame.editions.third.words import BERTH, COHERENCY, Sort, Stat, Token, Trait
from wargame.editions.third.works import traps_for, wire_for
from wargame.engine.events import Moved
from wargame.engine.march import March, Places
from wargame.engine.placing import nearest_standing
from wargame.engine.squads import Marched, carry_out
from wargame.engine.state import Model
from wargame.table.geometry import Body, gap, within
from wargame.table.ground import Gait, ground_for
from wargame.table.overlaps import overlaps
from wargame.table.terrain import Prism, Role

ON_FOOT = Gait(leap=1.5, slow_rate=1)
DRIVING = Gait(leap=1.0, slow_rate=1, scales=False, climbs=False)
STRIDING = replace(DRIVING, leap=1.5)
FLYING = Gait(flies=True, soars=True)
HOVERING = replace(FLYING, climbs=False)
WALK, DRIVE, RACE = 6.0, 12.0, 24.0
EMBARKING = 2.0


def gait_of(scene: View, models: Sequence[Model]) -> Gait:
    cards = {card(scene, model) for model in models}
    if all(of.flies for of in cards):
        return FLYING if all(of.sort is Sort.JUMP_PACK for of in cards) else HOVERING
    if all(of.sort in (Sort.INFANTRY, Sort.JUMP_PACK) for of in cards):
        return ON_FOOT
    return DRIVING if any(of.biker or of.sort is Sort.VEHICLE for of in cards) else STRIDING


def speed(scene: View, model: Model) -> float:
    of = card(scene, model)
    if of.sort is Sort.VEHICLE:
        inches = RACE if Trait.FAST in of.kind.types and Token.LOADED not in model.tokens else DRIVE
    else:
        inches = DRIVE if of.biker or of.sort is Sort.JUMP_PACK else WALK
    return inches + find(scene, Stat.MOVE, model).added


def charge_range(scene: View, model: Model) -> float:
    return DRIVE if card(scene, model).sort is Sort.CAVALRY else WALK


def rough_for(scene: View, models: Sequence[Model]) -> list[Prism]:
    areas = [area for area in scene.rules.terrain.areas if area.role in (Role.DIFFICULT, Role.DANGEROUS)]
    return areas + wire_for(scene, models)


def march_of(scene: View, models: Sequence[Model], allowance: float | None, **changes: Any) -> March:
    """A coherent move that keeps away from the enemy. Friendly troops make way."""
    moving, side = {model.id for model in models}, models[0].side
    enemies = foes(scene, side)
    solid = {model.id: model.body for model in (*hulks(scene), *enemies) if model.id not in moving}
    gait = gait_of(scene, models)
    usual: dict[str, Any] = {
        "coherency": COHERENCY,
        "blockers": () if gait.flies else [*solid.values(), *traps_for(scene, models)],
        "shunned": bodies(enemies),
        "berth": BERTH,
        "rough": rough_for(scene, models),
    }
    return March(scene, bodies(models), gait, allowance, **(usual | changes))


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


def make_way(play: Game, vehicle: Model) -> None:
    """Troops that are under the vehicle step aside."""
    for model in [each for each in play.near(vehicle.body, 0) if overlaps(each.body, vehicle.body)]:
        enemies = [each.body for each in foes(play, model.side) if within(gap(each.body, model.body), 8)]
        start = model.body.point
        clear = lambda body: not any(within(gap(body, other), BERTH) for other in enemies)  # noqa: B023, E731
        if point := nearest_standing(play, model, start, clear) or nearest_standing(play, model, start):
            model.body = model.body.at(point)
            play.log.append(Moved(model.id, (start, point)))


def turn_between(a: float, b: float) -> float:
    """The smaller angle between two directions."""
    return abs((a - b + math.pi) % math.tau - math.pi)
