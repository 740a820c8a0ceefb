"""The routes of a squad's models: each within its own allowance, and a shorter one where the going is rough."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

from wargame.table.geometry import TOLERANCE, Body, Point, convex_parts, flat
from wargame.table.ground import Gait, Ground, Hull, ground_for
from wargame.table.lanes import Floats, Lanes, Survey, grown, route_through
from wargame.table.legs import Disc, Stride, cross, keep_of, spans
from wargame.table.overlaps import hull_corners, polygon_push, waist
from wargame.table.paths import Paths
from wargame.table.pausing import Pausable, finished
from wargame.table.routes import Route
from wargame.table.terrain import Prism, Terrain

Trip = tuple[Body, Body]
"""A model where it starts, and where it ends."""

HORIZON = 3.0
"""Blockers further than this beyond every model's reach are ignored."""
FEW = 5
"""So many lines are tested sooner one by one than in a batch."""


@lru_cache(maxsize=64)
def _convex(rough: tuple[Prism, ...]) -> tuple[Prism, ...]:
    return tuple(replace(prism, corners=part) for prism in rough for part in convex_parts(prism.corners))


@lru_cache(maxsize=256)
def _patches(rough: tuple[Prism, ...], radius: float) -> list[Hull]:
    return [Hull(prism, radius - 2 * TOLERANCE) for prism in rough]


def standing(body: Body) -> Route:
    return Route((Stride(body.point, 0.0),))


def _joined(first: Route, second: Route) -> Route:
    def later(strides: Sequence[Stride]) -> tuple[Stride, ...]:
        return tuple([stride._replace(cost=first.cost + stride.cost) for stride in strides])

    return Route(first.strides + later(second.strides[1:]), first.turns + later(second.turns))


class Ways:
    """Whether a trip is legal depends on that trip alone, so a result that is found here can be checked anywhere."""

    def __init__(
        self,
        terrain: Terrain,
        gait: Gait,
        movers: Sequence[Body],
        limits: Mapping[int, float],
        blockers: Sequence[Body],
        rough: Sequence[Prism],
        rough_allowance: float | None,
        level: float | None = None,
        foothold: float = 0.0,
    ) -> None:
        self.terrain, self.gait, self.limits = terrain, gait, limits
        self.rough, self.rough_allowance = _convex(tuple(rough)), rough_allowance if rough else None
        self._level, self._foothold = level, 0.0 if gait.flies else foothold
        reach = max((limits[body.id] + body.radius for body in movers), default=0.0) + HORIZON
        xs, ys = [body.x for body in movers] or [0.0], [body.y for body in movers] or [0.0]
        self.bounds = min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
        self.blockers = [body for body in self.nearby(blockers) if body.id not in limits]
        self._grounds: dict[tuple[float, float], Ground] = {}
        self._lanes: dict[tuple[Ground, bool], Lanes] = {}
        self._paths: dict[Body, Paths] = {}
        self._obstacles: dict[Ground, tuple[list[Hull], list[Disc]]] = {}
        self._patches: dict[float, list[Hull]] = {}
        self._found: dict[Body, Route | None] = {}

    def nearby(self, bodies: Sequence[Body], margin: float = 0.0) -> list[Body]:
        """Those that a mover could come within the margin of."""
        west, north, east, south = self.bounds
        return [
            body
            for body in bodies
            if west - (reach := body.radius + margin) < body.x < east + reach and north - reach < body.y < south + reach
        ]

    def ground(self, body: Body) -> Ground:
        key = waist(body), body.height
        if key not in self._grounds:
            self._grounds[key] = ground_for(self.terrain, body, self.gait)
        return self._grounds[key]

    def lanes(self, body: Body, skirting: bool = False) -> Lanes:
        key = self.ground(body), skirting
        if key not in self._lanes:
            self._lanes[key] = Lanes(key[0], self.blockers, self.rough if skirting else ())
        return self._lanes[key]

    def find(self, trips: Sequence[Trip]) -> list[Route | None]:
        """The legal route of each trip, where there is one."""
        return finished(self.seek_legal(trips))

    def seek_legal(self, trips: Sequence[Trip]) -> Pausable[list[Route | None]]:
        """The same as `find`."""
        if len(self._found) > 20_000:
            self._found.clear()
        new = [trip for trip in trips if trip[1] not in self._found]
        if new:
            yield from self._search(new)
        return [self._found[there] for _, there in trips]

    def _search(self, new: Sequence[Trip]) -> Pausable[None]:
        shortest = yield from self.seek(new, [self.limits[body.id] for body, _ in new])
        slowed = [trip for trip, route in zip(new, shortest, strict=True) if not self.admit(trip, route) and route]
        # The way round the rough may be in reach when the way through it is not.
        slowed = [trip for trip in slowed if not self.gait.flies and not any(map(self.is_in_rough, trip))]
        limits = [self.limits[body.id] for body, _ in slowed]
        for trip, route in zip(slowed, (yield from self._on_the_flat(slowed, limits, skirting=True)), strict=True):
            self.admit(trip, route)

    def through(
        self, bodies: Sequence[Body], stops: Mapping[int, Sequence[Point]], spare: float = 0.0
    ) -> Pausable[list[Route | None]]:
        """The shortest route of each through its stops, within its allowance and the spare. Heedless of the rough."""
        routes = {body: standing(body) for body in bodies}
        for leg in range(max(map(len, stops.values()), default=0)):
            going = [body for body in routes if leg < len(stops.get(body.id, ()))]
            trips = [(body.at(routes[body].end), body.at(stops[body.id][leg])) for body in going]
            limits = [self.limits[body.id] + spare - routes[body].cost for body in going]
            for body, more in zip(going, (yield from self.seek(trips, limits)), strict=True):
                so_far = routes.pop(body)
                if more:
                    routes[body] = _joined(so_far, more)
        return [routes.get(body) for body in bodies]

    def admit(self, trip: Trip, route: Route | None) -> bool:
        """Notes the trip's shortest route within its allowance, and says whether the rough permits it."""
        if trip[0].point == trip[1].point:
            route = standing(trip[0])
        self._found[trip[1]] = route if route and self.permits(trip, route) else None
        return self._found[trip[1]] is not None

    def offer(self, trip: Trip, route: Route) -> bool:
        """`admit`, but a route that the rough forbids leaves it open whether there is a way round."""
        return self.permits(trip, route) and self.admit(trip, route)

    def permits(self, trip: Trip, route: Route) -> bool:
        if self.rough_allowance is None or route.cost <= self.rough_allowance + TOLERANCE:
            return True
        if self._foothold and route.cost <= self._entry(trip[0], route) + self._foothold + TOLERANCE:
            return True
        return not self.meets_rough(trip, route)

    def seek(self, trips: Sequence[Trip], limits: Sequence[float]) -> Pausable[list[Route | None]]:
        """The shortest routes, heedless of the rough. A way on the flat is preferred to a climb."""
        yield None
        found = yield from self._on_the_flat(trips, limits)
        for index, (trip, limit) in enumerate(zip(trips, limits, strict=True)):
            if found[index] is None:
                yield None
                found[index] = self.climb(*trip, limit)
        return found

    def climb(self, body: Body, there: Body, limit: float) -> Route | None:
        """A way between levels, or straight over what stands on the ground."""
        if flat(body.point, there.point) > limit + TOLERANCE:
            return None
        if body.point == there.point:
            return standing(body)
        start, end = body.point, there.point
        if there.z == self._level and (body.z == there.z or self.gait.flies):
            leg: tuple[Stride, ...] | None = (Stride(end, math.dist(start, end)),)
        elif body.z or there.z:
            if body not in self._paths:
                self._paths[body] = Paths(self.ground(body), body, self.blockers)
            return self._paths[body].through([end], limit)
        else:
            over = spans(start, end, *self._in_the_way(body))
            crossable = any(thing.crossable or thing.is_area for _, _, thing in over)
            leg = cross(self.ground(body), start, end, over) if crossable else None
        return standing(body).extended(leg) if leg and leg[-1].cost <= limit + TOLERANCE else None

    def straight(self, body: Body, end: Point) -> Route | None:
        """The straight way on the ground, if it is plainly clear. `Lanes` passes every line that this does."""
        if body.z or end[2] or not self.ground(body).on_table(end[0], end[1]):
            return None
        if any(thing.bottom < body.height for _, _, thing in spans(body.point, end, *self._in_the_way(body))):
            return None
        return route_through([(body.x, body.y), (end[0], end[1])])

    def furthest(self, body: Body, route: Route, most: float = math.inf, skirting: bool = True) -> Route:
        """As much of the route as the model may cover, or a way to its end that avoids the rough."""
        limit = min(self.limits[body.id], most)
        if self.rough_allowance is not None and min(limit, route.cost) > self.rough_allowance:
            if self.gait.flies:
                clear = 0.0 if self.is_in_rough(body) or self.is_in_rough(body.at(route.cut(limit).end)) else limit
            else:
                nose = body.radius - waist(body) + 0.01
                clear = 0.0 if self.is_in_rough(body) else self._entry(body, route) + self._foothold - nose
            if skirting and 0 < clear < route.cost <= limit and not self.is_in_rough(there := body.at(route.end)):
                around = finished(self._on_the_flat([(body, there)], [limit], skirting=True))[0]
                if around:
                    return around
            limit = min(limit, max(self.rough_allowance, clear))
        return route.cut(limit)

    def most(self, body: Body) -> float:
        """How far the model can go at best."""
        if self.rough_allowance is not None and self.is_in_rough(body):
            return min(self.limits[body.id], self.rough_allowance)
        return self.limits[body.id]

    def unslowed(self, body: Body, spots: Floats) -> Floats:
        """The spots, less those in the rough that are too far off for a move that ends there."""
        if self.rough_allowance is None or not self._rough_for(waist(body)):
            return spots
        x, y = spots[:, 0], spots[:, 1]
        near = np.hypot(x - body.x, y - body.y) <= self.rough_allowance + TOLERANCE
        kept: Floats = spots[near | ~shapely.intersects_xy(grown(self.rough, waist(body) - 2 * TOLERANCE), x, y)]
        return kept

    def meets_rough(self, trip: Trip, route: Route) -> bool:
        """A flier meets it only where it takes off or lands."""
        if self.gait.flies or trip[0].hull:
            at_an_end = self.is_in_rough(trip[0]) or self.is_in_rough(trip[1])
            if at_an_end or self.gait.flies:
                return at_an_end
        return self._entry(trip[0], route) < math.inf if route.turns else self.is_in_rough(trip[0])

    def is_in_rough(self, body: Body) -> bool:
        x, y = body.x, body.y
        if body.hull is None:
            return any(patch.holds(x, y) for patch in self._rough_for(body.radius))
        near = (patch.prism for patch in self._rough_for(body.radius) if patch.holds(x, y))
        return any(polygon_push(hull_corners(body), prism.corners)[0] > 2 * TOLERANCE for prism in near)

    def _in_the_way(self, body: Body) -> tuple[list[Hull], list[Disc]]:
        ground = self.ground(body)
        if ground not in self._obstacles:
            hulls = [hull for hull in ground.in_the_way if not hull.is_area or self.gait.slow_rate != 1]
            self._obstacles[ground] = hulls, [] if self.gait.flies else [keep_of(one, body) for one in self.blockers]
        return self._obstacles[ground]

    def _rough_for(self, radius: float) -> list[Hull]:
        if radius not in self._patches:
            west, north, east, south = self.bounds
            across = (patch for patch in _patches(self.rough, radius) if patch.west < east and patch.east > west)
            self._patches[radius] = [patch for patch in across if patch.north < south and patch.south > north]
        return self._patches[radius]

    def _entry(self, body: Body, route: Route) -> float:
        """The cost at which the route first touches the rough."""
        patches = self._rough_for(waist(body))
        for before, after in pairwise(route.strides):
            if over := spans(before.end, after.end, patches, []):
                return before.cost + min(span[0] for span in over) * (after.cost - before.cost)
        return math.inf

    def _on_the_flat(
        self, trips: Sequence[Trip], limits: Sequence[float], skirting: bool = False
    ) -> Pausable[list[Route | None]]:
        found: list[Route | None] = [None] * len(trips)
        batches: dict[Lanes, list[int]] = {}
        for index, (body, there) in enumerate(trips):
            if body.z == there.z == 0 and (body.x != there.x or body.y != there.y):
                route = self.straight(body, there.point) if len(trips) <= FEW and not skirting else None
                if route is None:
                    batches.setdefault(self.lanes(body, skirting), []).append(index)
                elif route.cost <= limits[index] + TOLERANCE:
                    found[index] = route
        for lanes, batch in batches.items():
            rows = np.array([(*trips[k][0][1:3], *trips[k][1][1:3], limits[k]) for k in batch], dtype=float)
            each = np.arange(len(batch))
            survey = yield from Survey(lanes, rows[:, :2], rows[:, 4], rows[:, 2:4], each, each).run()
            for trip, index in enumerate(batch):
                found[index] = survey.route(trip)
        return found


def rounded(body: Body, point: Point) -> Body:
    """The body at a point that is short to write down, and near enough to keep base contact."""
    return body.at((round(point[0], 4), round(point[1], 4), point[2]))
