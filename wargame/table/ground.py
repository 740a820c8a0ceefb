"""The terrain as one size of base meets it: every shape grown by the base's radius, so that a model is a point."""

import math
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import shapely

from wargame.table.battlefield import SLAB
from wargame.table.geometry import TOLERANCE, XY, Body, Corners, Point, bearing, flat, grow, half_planes, polar
from wargame.table.overlaps import hull_corners, polygon_push, waist
from wargame.table.terrain import Prism, Role, Terrain

CLEARANCE = 0.004
"""How far outside an obstacle a path's bends lie."""
GAP_RISE = 1.0
NEIGHBOURHOOD = 1.0
LEDGE_SPACING = 1.9
"""The least distance between two listed places for climbing a wall to a ledge."""
CELL = 4.0
"""The side of the squares by which solids are looked up."""
OVERHANG = 0.1
"""On a ledge, a path leaves the deck for no longer than the base's radius and this."""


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
    slowed_at_centre: bool = False
    """Ground slows a base while its centre is in it, and not as soon as it touches."""
    flies: bool = False
    gap: float = 0.0
    """A gap narrower than this can be leapt, to a deck that is less than `GAP_RISE` higher."""
    drop: float = 0.0
    """A drop from a deck that is shorter than this needs no climb."""
    needs_holds: bool = True
    hazards: tuple[Prism, ...] = ()
    """Ground that is dangerous to this model, besides the battlefield's own."""
    at_home_in: frozenset[int] = frozenset()
    """The pieces that do not slow it."""
    scales: bool = True
    """Whether walls and the sides of containers are holds, as ladders are."""
    wall_rate: float | None = None
    """The cost of an inch climbed on such a hold, where that is not `climb_rate`."""
    clamber: float = 0.0
    """A wall or a deck that is no higher than this can be climbed without a hold."""
    clamber_cost: float = 0.0
    """What that costs: half on the way up, and half on the way down."""
    soars: bool = False
    """A flier that crosses impassable ground too, and pays for its change of height."""
    hovers: bool = False
    """A flier that may stop over impassable ground, where that is flat."""
    drop_rate: float = 0.0
    """The cost of an inch dropped."""
    climbs: bool = True
    """Whether it can change level at all, by more than a leap."""
    wades: bool = True
    """Whether it can be in ground that is for legs only."""

    @property
    def prefers_ladders(self) -> bool:
        return self.needs_holds and not self.flies and (not self.scales or self.wall_rate is not None)


class Hull:
    """A grown prism."""

    __slots__ = ("bottom", "core", "crossable", "east", "is_area", "north", "planes", "prism", "south", "top", "west")

    def __init__(self, prism: Prism, margin: float) -> None:
        corners = grow(prism.corners, margin)
        self.prism = prism
        self.planes = half_planes(corners)
        self.core = half_planes(prism.corners) if prism.role is Role.DECK else ()
        """The sides of a deck as it was before it grew."""
        self.bottom, self.top = prism.bottom, prism.top
        self.crossable = prism.role in (Role.WALL, Role.DECK)
        self.is_area = prism.role in (Role.DIFFICULT, Role.DANGEROUS)
        self.west, self.east = min(x for x, _ in corners), max(x for x, _ in corners)
        self.north, self.south = min(y for _, y in corners), max(y for _, y in corners)

    def holds(self, x: float, y: float) -> bool:
        if not (self.west < x < self.east and self.north < y < self.south):
            return False
        for nx, ny, c in self.planes:  # noqa: SIM110 (a generator takes twice as long)
            if nx * x + ny * y >= c:
                return False
        return True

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

    def footing(self, x: float, y: float, dx: float, dy: float) -> tuple[float, float] | None:
        """Where the endless line runs over the deck itself, on the scale of `span`."""
        enter, leave = -math.inf, math.inf
        for nx, ny, c in self.core:
            room, speed = c - nx * x - ny * y, nx * dx + ny * dy
            if speed > 1e-12:
                leave = min(leave, room / speed)
            elif speed < -1e-12:
                enter = max(enter, room / speed)
            elif room < -1e-9:
                return None
        return (enter, leave) if enter <= leave else None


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
        blocks = terrain.blocks if gait.wades else terrain.blocks + terrain.depths
        blocks = [block for block in blocks if not (gait.hovers and block in terrain.pools)]
        self.solids = [Hull(block, radius - TOLERANCE / 2) for block in blocks]
        margin = TOLERANCE / 100 if gait.slowed_at_centre else radius - TOLERANCE / 2
        self.areas = [Hull(area, margin) for area in (*terrain.areas, *gait.hazards)]
        if gait.flies:
            self.in_the_way = [hull for hull in self.solids if hull.prism.role is Role.IMPASSABLE and not gait.soars]
        else:
            self.in_the_way = [hull for hull in self.solids if not self._leapt(hull.prism)] + self.areas
        walls = [block for block in terrain.blocks if gait.scales and block.role is not Role.IMPASSABLE]
        self._ladders = [Hull(prism, radius + gait.reach) for prism in terrain.ladders]
        self._walls = [Hull(prism, radius + gait.reach) for prism in walls]
        high = (deck for deck in terrain.decks if deck.top > max(gait.clamber, gait.leap))
        careful = gait.prefers_ladders and not gait.drop and not gait.gap
        self.ledges = frozenset(deck.top for deck in high if careful and (deck.bottom or not gait.scales))
        """The levels on which a path keeps the base's centre over the deck, so that a move can stop on the way."""
        self.rails = [hull for hull in self.solids if hull.bottom in self.ledges and self._is_rail(hull.prism)]
        """The parapets along their edges. They are crossed for nothing, but a move cannot stop on one."""
        self._original = self
        self._cells: dict[tuple[float, float, float], list[Hull]] = {}
        self._bends: dict[Hull, list[Bend]] = {}
        self._hiding: dict[Hull, list[Hull]] = {}
        self._neighbours: dict[Hull, list[Hull]] = {}

    def priced(self, gait: Gait) -> "Ground":
        """The same ground, with all that is cached on it, for a gait that differs only in its costs."""
        twin = copy(self)
        twin.gait = gait
        return twin

    def on_table(self, x: float, y: float) -> bool:
        edge = self.radius - TOLERANCE
        return edge <= x <= self.terrain.width - edge and edge <= y <= self.terrain.depth - edge

    def why_not_stand(self, point: Point) -> str | None:
        x, y, z = point
        if not self.on_table(x, y):
            return "The base would be off the table."
        for hull in self._solids_near(x, y):
            if z < hull.top and hull.bottom < z + self.height and hull.holds(x, y):
                return f"The base would be inside the {hull.prism.name}."
        if z != 0 and z not in self.terrain.surfaces(x, y):
            return "There is nothing to stand on there."
        return None

    def why_not_place(self, body: Body) -> str | None:
        """`why_not_stand` for a base, and the same for the whole of a hull."""
        x, y, z = body.point
        if body.hull is None:
            return self.why_not_stand((x, y, z))
        if not self.holds_whole(body):
            return "The hull would be off the table."
        corners, reach = hull_corners(body), body.radius
        for solid in self._solids_near(x, y, reach):
            if z < solid.top and solid.bottom < z + self.height:
                west, north, east, south = solid.prism.bounds
                near = west - reach < x < east + reach and north - reach < y < south + reach
                if near and polygon_push(corners, solid.prism.corners)[0] > TOLERANCE / 2:
                    return f"The hull would be inside the {solid.prism.name}."
        if z != 0 and z not in self.terrain.surfaces(x, y):
            return "There is nothing to stand on there."
        return None

    def holds_whole(self, body: Body) -> bool:
        """Whether all of the base or hull is over the table."""
        if body.hull is None:
            return self.on_table(body.x, body.y)
        east, south = self.terrain.width + TOLERANCE, self.terrain.depth + TOLERANCE
        return all(-TOLERANCE <= x <= east and -TOLERANCE <= y <= south for x, y in hull_corners(body))

    def is_walled_in(self, point: Point) -> bool:
        """Whether no path can end there, for what is in the way."""
        x, y, z = point
        head = z + self.height
        near = self._solids_near(x, y)
        return any(z < h.top and h.bottom < head and h.holds(x, y) and h in self.in_the_way for h in near)

    def hazard_at(self, point: Point) -> Prism | None:
        for hull in self.areas:
            if hull.prism.role is Role.DANGEROUS and hull.top == point[2] and hull.holds(point[0], point[1]):
                return hull.prism
        return None

    def climb_cost(self, x: float, y: float, low: float, high: float, firm: bool = True) -> float | None:
        """What it costs to go up or down here, or None if there is nothing to climb. A wall's top is not `firm`."""
        gait, rise = self.gait, high - low
        if rise < gait.leap:
            return 0.0
        if not gait.climbs:
            return None
        costs = [gait.clamber_cost / 2] if firm and rise <= gait.clamber + 1e-9 else []
        if self._ladders and _offers_hold(self._ladders, x, y, low, high):
            costs.append(rise * gait.climb_rate)
        if not gait.needs_holds or _offers_hold(self._walls, x, y, low, high):
            costs.append(rise * (gait.climb_rate if gait.wall_rate is None else gait.wall_rate))
        return min(costs, default=None)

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

    def neighbours(self, hull: Hull) -> list[Hull]:
        """The obstacles that leave little more than a base's width between them and this one."""
        if hull not in self._neighbours:
            shape, near = hull.prism.polygon, 2 * self.radius + NEIGHBOURHOOD
            self._neighbours[hull] = [other for other in self.in_the_way if shape.distance(other.prism.polygon) < near]
        return self._neighbours[hull]

    @property
    def ways_up(self) -> list[Bend]:
        """Places at the edge of a floor from which it can be climbed, and corners where two decks meet."""
        return self._original._ways_up

    @property
    def climbs(self) -> list[tuple[Point, Point]]:
        """Each place from which a deck can be climbed, with the nearest place on that deck."""
        return self._original._climbs

    @cached_property
    def _climbs(self) -> list[tuple[Point, Point]]:
        climbs = []
        for deck in self.terrain.decks:
            # Any line that meets a box which can be climbed on every side finds its own way up.
            feet = list(self._feet(deck)) if deck.bottom or deck.top in self.ledges else []
            for x, y, z in feet + list(self._ladder_feet(deck) if self.gait.prefers_ladders else ()):
                ex, ey = shapely.shortest_line(deck.polygon, shapely.Point(x, y)).coords[0]
                climbs.append(((x, y, z), (*polar((ex, ey), bearing((x, y), (ex, ey)), CLEARANCE), deck.top)))
        return climbs

    def _feet(self, deck: Prism) -> Iterator[Point]:
        gait = self.gait
        holds = self._walls if gait.prefers_ladders else self._ladders + self._walls
        spacing, last = LEDGE_SPACING if deck.top in self.ledges else 0.0, (math.inf, math.inf)
        for x, y in self._rim(deck):
            if flat((x, y), last) < spacing:
                continue
            z = max(z for z in self.terrain.surfaces(x, y) if z < deck.top)
            rise = deck.top - z
            unaided = not gait.needs_holds or rise < max(gait.drop, gait.leap) or rise <= gait.clamber + 1e-9
            if (unaided or _offers_hold(holds, x, y, z, deck.top)) and self._passable((x, y, z), up_to=deck.top):
                last = x, y
                yield x, y, z

    def _ladder_feet(self, deck: Prism) -> Iterator[Point]:
        """One place for each ladder, as near to its middle as there is room."""
        rim = shapely.LinearRing(grow(deck.corners, self.radius + CLEARANCE))
        for ladder in self._ladders:
            middle = ladder.prism.polygon.centroid
            if not ladder.bottom < deck.top <= ladder.top + SLAB or deck.polygon.distance(middle) > 1:
                continue
            ahead = shapely.shortest_line(rim, middle).coords[0]
            for x, y in sorted([(ahead[0], ahead[1]), *self._rim(deck)], key=lambda xy: flat(xy, (middle.x, middle.y))):
                z = max(z for z in self.terrain.surfaces(x, y) if z < deck.top)
                if _offers_hold([ladder], x, y, z, deck.top) and self._passable((x, y, z), up_to=deck.top):
                    yield x, y, z
                    break

    def _rim(self, deck: Prism) -> Iterator[XY]:
        """Points all round a deck, where a base just clears it."""
        rim = grow(deck.corners, self.radius + CLEARANCE)
        for a, b in pairwise(rim + rim[:1]):
            count = math.ceil(flat(a, b) / 0.5)
            yield from ((a[0] + (b[0] - a[0]) * k / count, a[1] + (b[1] - a[1]) * k / count) for k in range(count))

    @cached_property
    def _ways_up(self) -> list[Bend]:
        ways = [Bend(foot) for foot, _ in self.climbs]
        ways += [Bend(head) for _, head in self.climbs if head[2] in self.ledges and self._passable(head)]
        for rail in self.rails:
            corners = bends_round(grow(rail.prism.corners, self.radius + CLEARANCE), rail.bottom)
            ways += [bend for bend in corners if not self.why_not_stand(bend.point)]
        for z in self.terrain.levels[1:]:
            decks = [deck for deck in self.terrain.decks if deck.top == z]
            margin = CLEARANCE if z in self.ledges else self.radius - CLEARANCE
            level = shapely.union_all([shapely.Polygon(grow(d.corners, margin)) for d in decks])
            if z in self.ledges:
                level = level.buffer(-2 * CLEARANCE, join_style="mitre").simplify(CLEARANCE / 2)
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

    def _solids_near(self, x: float, y: float, margin: float = 0.0) -> list[Hull]:
        key = x // CELL, y // CELL, margin
        if key not in self._cells:
            west, north, side = key[0] * CELL - margin, key[1] * CELL - margin, CELL + 2 * margin
            across = (hull for hull in self.solids if hull.west <= west + side and hull.east >= west)
            self._cells[key] = [hull for hull in across if hull.north <= north + side and hull.south >= north]
        return self._cells[key]

    def _is_rail(self, block: Prism) -> bool:
        if not self._leapt(block):
            return False
        level = shapely.union_all([d.polygon.buffer(CLEARANCE) for d in self.terrain.decks if d.top == block.bottom])
        return not level.contains(block.polygon.centroid.buffer(0.5))

    def _leapt(self, block: Prism) -> bool:
        thickness = min(flat(a, b) for a, b in pairwise(block.corners))
        return block.role is Role.WALL and block.top - block.bottom < self.gait.leap and thickness <= self.gait.leap


def _offers_hold(holds: list[Hull], x: float, y: float, low: float, high: float) -> bool:
    low, high = low + TOLERANCE, high - SLAB - TOLERANCE
    return any(h for h in holds if h.west < x < h.east and h.bottom <= low and h.top >= high and h.holds(x, y))


_unpriced = lru_cache(maxsize=128)(Ground)


@lru_cache(maxsize=512)
def _ground(terrain: Terrain, radius: float, height: float, gait: Gait) -> Ground:
    wall_rate = None if gait.wall_rate is None else 1.0
    plain = replace(gait, climb_rate=1.0, wall_rate=wall_rate, clamber_cost=0.0, drop_rate=0.0)
    return _unpriced(terrain, radius, height, plain).priced(gait)


def ground_for(terrain: Terrain, body: Body, gait: Gait) -> Ground:
    return _ground(terrain, waist(body), body.height, gait)
