"""What one unit can see and reach of another, weapon by weapon."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wargame.editions.third.basics import View, bodies, can_drive, card, foes, holder_of, hulks, present, targets_for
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


class Circle(NamedTuple):
    """Holds some shapes, seen from above."""

    x: float
    y: float
    radius: float

    @classmethod
    def around(cls, shapes: Sequence[Body]) -> "Circle":
        if not shapes:
            return cls(0.0, 0.0, math.inf)
        x, y = sum(body.x for body in shapes) / len(shapes), sum(body.y for body in shapes) / len(shapes)
        return cls(x, y, max(math.hypot(body.x - x, body.y - y) + body.radius for body in shapes))

    def gap(self, other: "Circle") -> float:
        """Nothing in one is nearer than this to anything in the other."""
        return math.hypot(self.x - other.x, self.y - other.y) - self.radius - other.radius


class Quarry:
    """A unit as a target."""

    def __init__(self, scene: View, unit: Unit) -> None:
        self.models = present(scene, unit)
        self.indoors = is_indoors(self.models[0])
        self.shapes = tuple(stand_ins(scene, self.models[0]) if self.indoors else bodies(self.models))
        """Models that are indoors all show at the same openings."""
        self.circle = Circle.around(self.shapes)


class Front:
    """What all of a side's units have before them. It is good until a model moves or falls."""

    def __init__(self, scene: View, side: int) -> None:
        self.scene, self.side = scene, side

    @cached_property
    def targets(self) -> dict[Unit, Quarry]:
        return {unit: Quarry(self.scene, unit) for unit in targets_for(self.scene, self.side)}

    @cached_property
    def blockers(self) -> list[Body]:
        """Vehicles block sight, and so do enemy troops, up to twice their height."""
        troops = [model.body for model in foes(self.scene, self.side) if not card(self.scene, model).armour]
        return bodies(hulks(self.scene)) + [body._replace(height=2 * body.height) for body in troops]


class Lanes:
    def __init__(self, front: Front, shooters: list[Model], target: Unit) -> None:
        self.scene, self.front, self.shooters = front.scene, front, shooters
        quarry = front.targets[target]
        self.models, self._shapes, self._indoors = quarry.models, quarry.shapes, quarry.indoors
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
    def _distances(self) -> list[list[float]]:
        if not self._lookers or not self._shapes:
            return [[] for _ in self._lookers]
        # A vehicle's gun measures along the ground, and a window from its own height.
        level = [body._replace(z=0.0) if not body.radius and body.id >= 0 else body for body in self._lookers]
        found: list[list[float]] = gaps(level, self._shapes).tolist()
        return found

    @cached_property
    def _next_door(self) -> bool:
        return bool(self.shooters) and are_neighbours(self.scene, self.shooters[0], self.models[0])

    @cached_property
    def nearest(self) -> float:
        if self._next_door:
            return NEXT_DOOR
        return min((min(row) for row in self._distances if row), default=math.inf)

    def _in_the_way(self) -> tuple[Body, ...]:
        """Neither unit blocks the view, and nor does the firers' transport."""
        ends, own = (*self._lookers, *self._shapes), {model.id for model in (*self.models, *self.shooters)}
        if holder := holder_of(self.scene, self.shooters[0]):
            own.add(holder.id)
        west, east = min(b.x - b.radius for b in ends), max(b.x + b.radius for b in ends)
        north, south = min(b.y - b.radius for b in ends), max(b.y + b.radius for b in ends)
        between = [
            b
            for b in self.front.blockers
            if west - b.radius < b.x < east + b.radius and north - b.radius < b.y < south + b.radius
        ]
        return tuple([body for body in between if body.id not in own])

    @cached_property
    def _visible(self) -> list[list[bool]]:
        if not self._lookers or not self._shapes:
            return [[] for _ in self._lookers]
        seen = _seen(self.scene.rules.terrain, tuple(self._lookers), self._shapes, self._in_the_way())
        found: list[list[bool]] = seen.tolist()
        return found

    @property
    def all_hidden(self) -> bool:
        return not self._next_door and not any(map(any, self._visible))

    def sightings(self, model: Model, arms: Arms) -> list[Sighting]:
        """Each model of the target that is in the weapon's arc, nearest first."""
        key = (model.id if model.on_table else None, arms.mount if model.body.hull else None)
        if key not in self._rows:
            self._rows[key] = sorted(self._sight(model, arms), key=lambda each: each.distance)
        return self._rows[key]

    def _sight(self, model: Model, arms: Arms) -> list[Sighting]:
        if self._next_door:
            return [Sighting(NEXT_DOOR, each, model.body, True) for each in self.models]
        turn, width = arc_of(self.scene, model, arms.mount)
        best: dict[int, tuple[bool, float, Body]] = {}
        for origin in self._origins(model, arms.mount):
            row = self._lookers[origin]
            for column, (seen, distance) in enumerate(zip(self._visible[row], self._distances[row], strict=True)):
                in_arc = width == math.tau or _in_arc(origin, self._shapes[column], model.facing + turn, width)
                if in_arc and (column not in best or (not seen, distance) < best[column][:2]):
                    best[column] = (not seen, distance, origin)
        if self._indoors and best:
            best = dict.fromkeys(range(len(self.models)), min(best.values()))
        return [
            Sighting(distance, self.models[n], origin, not hidden) for n, (hidden, distance, origin) in best.items()
        ]
