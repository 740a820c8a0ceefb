"""The terrain as one size of base meets it: every shape grown by the base's radius, so that a model is a point."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import shapely

from wargame.table.geometry import TOLERANCE, Body, Corners, Point, flat, grow, half_planes
from wargame.table.terrain import SLAB, Prism, Role, Terrain

CLEARANCE = 0.004
"""How far outside an obstacle a path's bends lie."""
GAP_RISE = 1.0


@dataclass(frozen=True)
class Gait:
    """How a model gets about. The edition supplies the figures."""

    leap: float = 0.0
    """A barrier lower and thinner than this, or a step lower than this, costs nothing."""
    reach: float = 1.0
    """How near a wall or a ladder must be to serve for climbing to a floor."""
    climb_rate: float = 1.0
    slow_rate: float = 2.0
    """The cost of an inch of difficult or dangerous ground."""
    flies: bool = False
    gap: float = 0.0
    """A gap narrower than this can be leapt, to a deck that is less than `GAP_RISE` higher."""
    drop: float = 0.0
    """A drop from a deck that is shorter than this costs nothing."""
    needs_holds: bool = True
    hazards: tuple[Prism, ...] = ()
    """Ground that is dangerous to this model, besides the battlefield's own."""
    at_home_in: frozenset[int] = frozenset()
    """The pieces that do not slow it."""


class Hull:
    """A grown prism."""

    __slots__ = ("bottom", "crossable", "east", "is_area", "north", "planes", "prism", "south", "top", "west")

    def __init__(self, prism: Prism, margin: float) -> None:
        corners = grow(prism.corners, margin)
        self.prism = prism
        self.planes = half_planes(corners)
        self.bottom, self.top = prism.bottom, prism.top
        self.crossable = prism.role in (Role.WALL, Role.DECK)
        self.is_area = prism.role in (Role.DIFFICULT, Role.DANGEROUS)
        self.west, self.east = min(x for x, _ in corners), max(x for x, _ in corners)
        self.north, self.south = min(y for _, y in corners), max(y for _, y in corners)

    def holds(self, x: float, y: float) -> bool:
        if not (self.west < x < self.east and self.north < y < self.south):
            return False
        return all(nx * x + ny * y < c for nx, ny, c in self.planes)

    def span(self, x: float, y: float, dx: float, dy: float) -> tuple[float, float] | None:
        """The part of the segment that lies inside, from 0 at its start to 1 at its end."""
        enter, leave = 0.0, 1.0
        for nx, ny, c in self.planes:
            room, speed = c - nx * x - ny * y, nx * dx + ny * dy
            if speed > 0:
                if room < leave * speed:
                    leave = room / speed
            elif speed < 0:
                if room < enter * speed:
                    enter = room / speed
            elif room <= 0:
                return None
            if enter >= leave:
                return None
        return enter, leave


class Bend(NamedTuple):
    """A place where a shortest path may turn. The two sides lead along the obstacle; both are zero at a climb."""

    point: Point
    sides: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)


def bends_round(corners: Corners, z: float) -> list[Bend]:
    neighbours = zip(corners[-1:] + corners[:-1], corners, corners[1:] + corners[:1], strict=True)
    return [Bend((x, y, z), (px - x, py - y, nx - x, ny - y)) for (px, py), (x, y), (nx, ny) in neighbours]


class Ground:
    def __init__(self, terrain: Terrain, radius: float, height: float, gait: Gait) -> None:
        self.terrain, self.radius, self.height, self.gait = terrain, radius, height, gait
        self.solids = [Hull(block, radius - TOLERANCE / 2) for block in terrain.blocks]
        self.areas = [Hull(area, radius - TOLERANCE / 2) for area in (*terrain.areas, *gait.hazards)]
        if gait.flies:
            self.in_the_way = [hull for hull in self.solids if hull.prism.role is Role.IMPASSABLE]
        else:
            self.in_the_way = [hull for hull in self.solids if not self._leapt(hull.prism)] + self.areas
        holds = terrain.ladders + [block for block in terrain.blocks if block.role is not Role.IMPASSABLE]
        self._holds = [Hull(prism, radius + gait.reach) for prism in holds]
        self._bends: dict[Hull, list[Bend]] = {}
        self._hiding: dict[Hull, list[Hull]] = {}

    def on_table(self, x: float, y: float) -> bool:
        edge = self.radius - TOLERANCE
        return edge <= x <= self.terrain.width - edge and edge <= y <= self.terrain.depth - edge

    def why_not_stand(self, point: Point) -> str | None:
        x, y, z = point
        if not self.on_table(x, y):
            return "The base would be off the table."
        for hull in self.solids:
            if z < hull.top and hull.bottom < z + self.height and hull.holds(x, y):
                return f"The base would be inside the {hull.prism.name}."
        if z != 0 and z not in self.terrain.surfaces(x, y):
            return "There is nothing to stand on there."
        return None

    def hazard_at(self, point: Point) -> Prism | None:
        for hull in self.areas:
            if hull.prism.role is Role.DANGEROUS and hull.top == point[2] and hull.holds(point[0], point[1]):
                return hull.prism
        return None

    def climb_cost(self, x: float, y: float, low: float, high: float) -> float | None:
        """What it costs to go up or down here, or None if there is nothing to climb."""
        if high - low < self.gait.leap:
            return 0.0
        if not self.gait.needs_holds:
            return (high - low) * self.gait.climb_rate
        for hull in self._holds:
            if hull.bottom <= low + TOLERANCE and hull.top >= high - SLAB - TOLERANCE and hull.holds(x, y):
                return (high - low) * self.gait.climb_rate
        return None

    def bends(self, hull: Hull) -> list[Bend]:
        """The corners of one obstacle, on each level where it is one."""
        if hull not in self._bends:
            corners = grow(hull.prism.corners, self.radius + CLEARANCE)
            if self.gait.flies:
                levels = [0.0]
            elif hull.is_area:
                levels = [hull.top]
            else:
                levels = [z for z in self.terrain.levels if z < hull.top and hull.bottom < z + self.height]
            self._bends[hull] = [b for z in levels for b in bends_round(corners, z) if self._passable(b.point)]
        return self._bends[hull]

    def hiding(self, hull: Hull) -> list[Hull]:
        """The obstacles that cover a corner of this one. A way round it may have to go round them."""
        if hull not in self._hiding:
            corners = grow(hull.prism.corners, self.radius + CLEARANCE)
            solid = (other for other in self.in_the_way if not other.is_area and other.bottom < self.height)
            self._hiding[hull] = [other for other in solid if any(other.holds(x, y) for x, y in corners)]
        return self._hiding[hull]

    @cached_property
    def ways_up(self) -> list[Bend]:
        """Places at the edge of a floor from which it can be climbed, and corners where two decks meet."""
        ways = []
        for deck in self.terrain.decks:
            if deck.bottom == 0:
                continue
            rim = grow(deck.corners, self.radius + CLEARANCE)
            for a, b in pairwise(rim + rim[:1]):
                count = math.ceil(flat(a, b) / 0.5)
                for k in range(count):
                    x, y = a[0] + (b[0] - a[0]) * k / count, a[1] + (b[1] - a[1]) * k / count
                    z = max(z for z in self.terrain.surfaces(x, y) if z < deck.top)
                    if self._passable((x, y, z), up_to=deck.top) and (
                        deck.top - z < self.gait.drop or self.climb_cost(x, y, z, deck.top) is not None
                    ):
                        ways.append(Bend((x, y, z)))
        for z in self.terrain.levels[1:]:
            decks = [deck for deck in self.terrain.decks if deck.top == z]
            level = shapely.union_all([shapely.Polygon(grow(d.corners, self.radius - CLEARANCE)) for d in decks])
            for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(level))):
                for bend in bends_round(tuple((x, y) for x, y in ring.coords)[:-1], z):
                    px, py, nx, ny = bend.sides
                    if px * ny - py * nx > 1e-6 and self._passable(bend.point):
                        ways.append(bend)
        return ways

    def _passable(self, point: Point, up_to: float = 0.0) -> bool:
        x, y, z = point
        head = max(z, up_to) + self.height
        here = [hull for hull in self.in_the_way if not hull.is_area and hull.holds(x, y)]
        if not self.on_table(x, y) or any(z < hull.top and hull.bottom < head for hull in here):
            return False
        return z == 0 or any(hull.top == z for hull in here)

    def _leapt(self, block: Prism) -> bool:
        thickness = min(flat(a, b) for a, b in pairwise(block.corners))
        return block.role is Role.WALL and block.top < self.gait.leap and thickness <= self.gait.leap


_ground = lru_cache(maxsize=128)(Ground)


def ground_for(terrain: Terrain, body: Body, gait: Gait) -> Ground:
    return _ground(terrain, body.radius, body.height, gait)
