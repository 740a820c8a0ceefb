"""What one unit can see and reach of another, weapon by weapon."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wargame.editions.third.basics import View, bodies, can_drive, card, foes, holder_of, hulks, present
from wargame.editions.third.cards import Arms, Unit
from wargame.editions.third.marches import turn_between
from wargame.editions.third.sections import are_neighbours, is_indoors, stand_ins
from wargame.editions.third.words import Sort, Token
from wargame.engine.display import Mount
from wargame.engine.state import Model
from wargame.table.coherency import gaps
from wargame.table.geometry import Body, bearing, flat, polar
from wargame.table.sightlines import lines_of_sight
from wargame.table.terrain import Terrain

NEXT_DOOR = 3.0
"""The range from one section of a building to the next."""
_JAMMED = math.radians(10)
_MOUNTS = {
    Mount.TURRET: (0.0, math.tau),
    Mount.PINTLE: (0.0, math.tau),
    Mount.HULL: (0.0, math.pi / 2),
    Mount.LEFT: (-math.pi / 2, math.pi),
    Mount.RIGHT: (math.pi / 2, math.pi),
}


def muzzle(model: Model, mount: Mount | None) -> Body:
    """Where a weapon's sight and range are taken from."""
    body, hull = model.body, model.body.hull
    if not hull or not mount:
        return body
    turn, width = _MOUNTS[mount]
    out = 0.0 if width == math.tau else 0.45 * hull.length if mount is Mount.HULL else hull.width / 2
    x, y = polar(body.point, hull.angle + turn, out)
    return Body(body.id, x, y, body.z + body.height * (0.55 if out else 0.95), 0.0, 0.0, 0.0)


def arc_of(scene: View, model: Model, mount: Mount | None) -> tuple[float, float]:
    """Its middle, from the model's facing, and its width. A walker that can move turns to its target."""
    sort = card(scene, model).sort
    if sort is Sort.WALKER:
        return 0.0, math.tau if can_drive(model) else math.pi
    if sort is not Sort.VEHICLE or not mount:
        return 0.0, math.tau
    turn, width = _MOUNTS[mount]
    if model.tokens.get(Token.IMMOBILE, 0) > 1 and mount not in (Mount.HULL, Mount.PINTLE):
        aim = math.radians(model.tokens[Token.AIM]) - model.facing if Token.AIM in model.tokens else 0.0
        return aim if turn_between(aim, turn) <= width / 2 else 0.0, _JAMMED
    return turn, width


def _in_arc(origin: Body, target: Body, middle: float, width: float) -> bool:
    spread = math.atan2(target.girth, max(flat(origin.point, target.point), 0.01))
    return turn_between(bearing(origin.point, target.point), middle) <= width / 2 + spread


@lru_cache(maxsize=512)
def _seen(
    terrain: Terrain, lookers: tuple[Body, ...], targets: tuple[Body, ...], blockers: tuple[Body, ...]
) -> NDArray[np.bool_]:
    return lines_of_sight(terrain, lookers, targets, blockers)


class Sighting(NamedTuple):
    """One model of the target, as one weapon has it."""

    distance: float
    model: Model
    origin: Body
    visible: bool


class Lanes:
    def __init__(self, scene: View, shooters: list[Model], target: Unit) -> None:
        self.scene, self.shooters, self.target = scene, shooters, target
        self.models = present(scene, target)
        self._rows: dict[tuple[object, ...], list[Sighting]] = {}

    def _origins(self, model: Model, mount: Mount | None) -> list[Body]:
        return [muzzle(model, mount)] if model.on_table else stand_ins(self.scene, model)

    @cached_property
    def _lookers(self) -> dict[Body, int]:
        every = (
            origin
            for model in self.shooters
            for mount in {arms.mount for arms in card(self.scene, model).guns} or [None]
            for origin in self._origins(model, mount)
        )
        return {body: index for index, body in enumerate(sorted(set(every)))}

    @cached_property
    def _shapes(self) -> tuple[Body, ...]:
        """Models that are indoors all show at the same openings."""
        indoors = self.models and is_indoors(self.models[0])
        return tuple(stand_ins(self.scene, self.models[0]) if indoors else bodies(self.models))

    @cached_property
    def _distances(self) -> list[list[float]]:
        level = [body._replace(z=0.0) if not body.radius and body.id >= 0 else body for body in self._lookers]
        found: list[list[float]] = gaps(level, self._shapes).tolist() if level and self._shapes else [[] for _ in level]
        return found

    @cached_property
    def nearest(self) -> float:
        if self.models and are_neighbours(self.scene, self.shooters[0], self.models[0]):
            return NEXT_DOOR
        return min((min(row, default=math.inf) for row in self._distances), default=math.inf)

    @cached_property
    def _visible(self) -> list[list[bool]]:
        """Vehicles block sight, and so do other enemy troops, up to twice their height."""
        scene, ends = self.scene, (*self._lookers, *self._shapes)
        if not self._lookers or not self._shapes:
            return [[] for _ in self._lookers]
        own = {model.id for model in (*self.models, *self.shooters)}
        own |= {holder.id for model in self.shooters[:1] if (holder := holder_of(scene, model))}
        solid = [model.body for model in hulks(scene) if model.id not in own]
        troops = [m.body for m in foes(scene, self.shooters[0].side) if m.id not in own and not card(scene, m).armour]
        west, east = min(b.x - b.radius for b in ends), max(b.x + b.radius for b in ends)
        north, south = min(b.y - b.radius for b in ends), max(b.y + b.radius for b in ends)

        def matters(body: Body) -> bool:
            return (
                west - body.radius < body.x < east + body.radius and north - body.radius < body.y < south + body.radius
            )

        blockers = (
            *filter(matters, solid),
            *(body._replace(height=2 * body.height) for body in troops if matters(body)),
        )
        found: list[list[bool]] = _seen(scene.rules.terrain, tuple(self._lookers), self._shapes, blockers).tolist()
        return found

    def sightings(self, model: Model, arms: Arms) -> list[Sighting]:
        """Each model of the target that is in the weapon's arc, nearest first."""
        key = (model.id if model.on_table else None, arms.mount if model.body.hull else None)
        if key not in self._rows:
            self._rows[key] = sorted(self._sight(model, arms), key=lambda each: each.distance)
        return self._rows[key]

    def _sight(self, model: Model, arms: Arms) -> list[Sighting]:
        if are_neighbours(self.scene, model, self.models[0]):
            return [Sighting(NEXT_DOOR, each, model.body, True) for each in self.models]
        turn, width = arc_of(self.scene, model, arms.mount)
        best: dict[int, tuple[bool, float, Body]] = {}
        for origin in self._origins(model, arms.mount):
            row = self._lookers[origin]
            for column, (seen, distance) in enumerate(zip(self._visible[row], self._distances[row], strict=True)):
                in_arc = width == math.tau or _in_arc(origin, self._shapes[column], model.facing + turn, width)
                if in_arc and (column not in best or (not seen, distance) < best[column][:2]):
                    best[column] = (not seen, distance, origin)
        if is_indoors(self.models[0]) and best:
            best = dict.fromkeys(range(len(self.models)), min(best.values()))
        return [
            Sighting(distance, self.models[n], origin, not hidden) for n, (hidden, distance, origin) in best.items()
        ]
