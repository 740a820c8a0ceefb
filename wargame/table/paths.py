"""Shortest paths for one base, round terrain and models and over whatever it can climb."""

import heapq
import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count

from wargame.table.geometry import TOLERANCE, XY, Body, Point, flat
from wargame.table.ground import CLEARANCE, Bend, Ground, Hull
from wargame.table.legs import Disc, Obstacle, Span, Stride, cross, keep_of, spans
from wargame.table.routes import Route
from wargame.table.storeys import SLACK, storeys_of

STEP = 0.5
"""The two ends of a climb are no further apart than the base's radius and this."""
RIM = 1.1
"""A disc's bends are within this many radii of its centre."""


class Paths:
    """Routes for one mover among the others as they stand. `berth` is kept from every body in `shunned`."""

    def __init__(
        self, ground: Ground, mover: Body, others: Iterable[Body], shunned: Iterable[Body] = (), berth: float = 0.0
    ) -> None:
        self.ground, self.mover = ground, mover
        self.start = Route((Stride(mover.point, 0.0),))
        self._others, self._shunned, self._berth = tuple(others), tuple(shunned), berth

    def through(self, waypoints: Sequence[Point], limit: float) -> Route | None:
        """The shortest route that visits the waypoints in order, if it costs no more than the limit."""
        route: Route | None = self.start
        for waypoint in waypoints:
            if route:
                route = self.to_any([waypoint], limit, route)
        return route

    def seek(self, waypoints: Sequence[Point], limit: float) -> Generator[None, None, Route | None]:
        """The same as `through`, but yields as it goes, to be paused."""
        route: Route | None = self.start
        for waypoint in waypoints:
            if not route or not self.ground.on_table(waypoint[0], waypoint[1]) or self.ground.is_walled_in(waypoint):
                return None
            route = yield from _Search(self, route, [waypoint], limit).creep()
        return route

    def to_any(
        self,
        goals: Sequence[Point],
        limit: float,
        so_far: Route | None = None,
        allowed: Callable[[Point], bool] = lambda _: True,
    ) -> Route | None:
        """The shortest route to the nearest allowed goal. Goals should lie close together."""
        goals = [goal for goal in goals if self.ground.on_table(goal[0], goal[1])]
        if all(self.ground.is_walled_in(goal) for goal in goals):
            return None
        return _Search(self, so_far or self.start, goals, limit).run(allowed)

    def flood(self, points: Iterable[Point], limit: float) -> Iterator[float | None]:
        """The cost of reaching each point, infinite past the limit. Yields None while it prepares, to be paused."""
        search = _Search(self, self.start, [], limit)
        yield from search.settle_everything()
        for point in points:
            yield search.cost_of(point)

    def is_clear(self, point: Point) -> bool:
        """Whether the point is on the table and outside every model's keep."""
        return _is_clear(self.ground, self.discs, point)

    @cached_property
    def discs(self) -> list[Disc]:
        return self._keeps(self._others)

    def discs_within(self, west: float, north: float, east: float, south: float) -> list[Disc]:
        """At least those that reach into the box, or have a bend there."""
        margin = self.mover.radius + self._berth
        return self._keeps(
            [
                body
                for body in self._others
                if west - (reach := RIM * (body.radius + margin)) < body.x < east + reach
                and north - reach < body.y < south + reach
            ]
        )

    def _keeps(self, bodies: Sequence[Body]) -> list[Disc]:
        mover = self.mover
        others = [] if self.ground.gait.flies else [body for body in bodies if body.id != mover.id]
        rings = [keep_of(body, mover, self._berth) for body in others if body in self._shunned]
        return [keep_of(body, mover) for body in others] + rings


def _is_clear(ground: Ground, discs: list[Disc], point: Point) -> bool:
    x, y, z = point
    head = z + ground.height
    for disc in discs:
        dx, dy = x - disc.x, y - disc.y
        if dx * dx + dy * dy < disc.radius * disc.radius and z < disc.top and disc.bottom < head and disc.holds(x, y):
            return False
    return ground.on_table(x, y)


def _grazes(bend: Bend, dx: float, dy: float) -> bool:
    """Whether a line through the bend stays on the outside of its obstacle, as a shortest path must."""
    px, py, nx, ny = bend.sides
    before, after = dx * py - dy * px, dx * ny - dy * nx
    if before * after >= -1e-9:
        return True
    # A base that touches the obstacle is a hair inside the line of its bends.
    slack = 4 * CLEARANCE * CLEARANCE
    return before * before <= slack * (px * px + py * py) or after * after <= slack * (nx * nx + ny * ny)


def _circle_round(goals: Sequence[Point]) -> tuple[XY, float]:
    if len(goals) == 1:
        return goals[0][:2], 0.0
    centre = sum(goal[0] for goal in goals) / len(goals), sum(goal[1] for goal in goals) / len(goals)
    return centre, max(flat(centre, goal) for goal in goals)


class _Search:
    """A* over a tangent visibility graph that is built lazily.

    An edge is priced only when its best case reaches the front of the queue, and an obstacle's corners join the
    graph only when some edge has run into it.
    """

    def __init__(self, paths: Paths, so_far: Route, goals: Sequence[Point], limit: float) -> None:
        self.ground, self.limit = paths.ground, limit + TOLERANCE
        x, y, z = start = so_far.end
        self.targets, self.goals = goals, len(goals)
        self.centre, self.spread = _circle_round(goals) if goals else ((x, y), math.inf)
        self.hulls, self.discs = self._obstacles(paths, x, y, self.limit - so_far.cost)
        self.bends = [Bend(goal) for goal in goals]
        self.remaining = [0.0] * len(goals)
        self.open = set(range(len(goals)))
        self.settled: list[tuple[Bend, Route]] = []
        self.met: set[Obstacle] = set()
        self.queue: list[tuple[float, int, int, Route, tuple[Stride, ...] | None]] = []
        self.order = count()
        self.changes_level = not self.ground.gait.flies and (z != 0 or not goals or any(goal[2] for goal in goals))
        guided = goals and self.changes_level and self.ground.ledges
        self.storeys = storeys_of(self.ground) if guided else None
        self.most_hope = self.limit + (SLACK if guided else 0.0)
        self._settle(Bend(start), so_far)

    def _obstacles(self, paths: Paths, x: float, y: float, reach: float) -> tuple[list[Hull], list[Disc]]:
        """Those that matter: a path that is short enough stays in an ellipse round its start and its goals."""
        (cx, cy), string = self.centre, reach + self.spread + 8 * CLEARANCE
        wide = math.sqrt(max(0.0, string**2 - (cy - y) ** 2)) / 2
        deep = math.sqrt(max(0.0, string**2 - (cx - x) ** 2)) / 2
        west, east = max(x - reach, (x + cx) / 2 - wide), min(x + reach, (x + cx) / 2 + wide)
        north, south = max(y - reach, (y + cy) / 2 - deep), min(y + reach, (y + cy) / 2 + deep)
        hulls = [
            hull
            for hull in self.ground.in_the_way
            if hull.west < east and hull.east > west and hull.north < south and hull.south > north
        ]
        discs = [
            disc
            for disc in paths.discs_within(west, north, east, south)
            if (apart := math.hypot(disc.x - x, disc.y - y)) < reach + disc.radius
            and apart + math.hypot(disc.x - cx, disc.y - cy) < string + 2 * RIM * disc.radius
        ]
        return hulls, discs

    def run(self, allowed: Callable[[Point], bool]) -> Route | None:
        vetted: set[int] = set()
        while self.queue:
            index = self.queue[0][2]
            if index < self.goals and index not in vetted:
                vetted.add(index)
                if not allowed(self.bends[index].point):
                    self.open.discard(index)
                    if len(vetted) == self.goals and self.open.isdisjoint(vetted):
                        return None
            arrived = self._advance()
            if arrived:
                return arrived
        return None

    def creep(self) -> Generator[None, None, Route | None]:
        while self.queue:
            if arrived := self._advance():
                return arrived
            yield None
        return None

    def settle_everything(self) -> Iterator[None]:
        self._meet([*self.hulls, *self.discs])
        while self.queue:
            self._advance()
            yield None

    def cost_of(self, point: Point) -> float:
        best = math.inf
        hopes = []
        for index, (bend, route) in enumerate(self.settled):
            dx, dy = point[0] - bend.point[0], point[1] - bend.point[1]
            hope = route.cost + math.hypot(dx, dy)
            if hope <= self.limit and _grazes(bend, dx, dy):
                hopes.append((hope, index))
        for hope, index in sorted(hopes):
            if hope >= best:
                break
            route = self.settled[index][1]
            leg = cross(self.ground, route.end, point, spans(route.end, point, self.hulls, self.discs))
            if leg:
                best = min(best, route.cost + leg[-1].cost)
        return best if best <= self.limit else math.inf

    def _advance(self) -> Route | None:
        """Works on the most hopeful edge. Returns the route if that reached a goal."""
        hope, _, index, route, leg = heapq.heappop(self.queue)
        if index not in self.open:
            return None
        bend = self.bends[index]
        if leg is None:
            over = spans(route.end, bend.point, self.hulls, self.discs)
            leg = cross(self.ground, route.end, bend.point, over)
            total = route.cost + leg[-1].cost + self.remaining[index] if leg else math.inf
            if leg is None or total > hope + 1e-9:
                self._meet([thing for _, _, thing in over] if leg is None else self._alternatives(over))
                if total <= self._most(index):
                    heapq.heappush(self.queue, (total, next(self.order), index, route, leg))
                return None
        self.open.discard(index)
        if index < self.goals:
            return route.extended(leg)
        self._settle(bend, route.extended(leg))
        return None

    def _alternatives(self, over: list[Span]) -> list[Obstacle]:
        """What can be crossed at a price may be cheaper to cross from another obstacle's corner."""
        if not self.ground.ledges:
            return [*self.hulls, *self.discs]
        # A table of ledges is crowded, so only the neighbours are tried.
        crossed = [thing for _, _, thing in over if isinstance(thing, Hull) and thing.bottom < self.ground.height]
        near = [other for hull in crossed for other in self.ground.neighbours(hull)]
        return [*(thing for _, _, thing in over), *near]

    def _most(self, index: int) -> float:
        return self.limit if index < self.goals else self.most_hope

    def _settle(self, bend: Bend, route: Route) -> None:
        self.settled.append((bend, route))
        self._link(bend, route, sorted(self.open))

    def _meet(self, obstacles: Iterable[Obstacle]) -> None:
        found: list[Bend] = []
        if self.changes_level:
            self.changes_level = False
            found += self.ground.ways_up
        new = list(obstacles)
        for thing in new:
            if thing not in self.met:
                self.met.add(thing)
                found += thing.bends() if isinstance(thing, Disc) else self.ground.bends(thing)
                new += () if isinstance(thing, Disc) else self.ground.hiding(thing)
        first, covering = len(self.bends), []
        start = self.settled[0][1]
        (sx, sy, _), budget, (cx, cy), spread = start.end, self.limit - start.cost, self.centre, self.spread
        for bend in found:
            x, y, _ = bend.point
            remaining = math.hypot(x - cx, y - cy) - spread
            if remaining < 0:
                remaining = 0.0
            if math.hypot(x - sx, y - sy) + remaining > budget:
                continue
            if _is_clear(self.ground, self.discs, bend.point):
                self.bends.append(bend)
                self.remaining.append(remaining)
            else:
                covering += [d for d in self.discs if d not in self.met and math.hypot(x - d.x, y - d.y) < d.radius]
        added = range(first, len(self.bends))
        if added:
            if self.storeys:
                points = [bend.point for bend in self.bends[first:]]
                self.remaining[first:] = self.storeys.estimates(points, self.targets, self.centre, self.spread)
            self.open.update(added)
            for bend, route in self.settled:
                self._link(bend, route, added)
        if covering:
            self._meet(covering)

    def _link(self, source: Bend, route: Route, targets: Iterable[int]) -> None:
        x, y, z = source.point
        spent, ledges, step = route.cost, self.ground.ledges, self.ground.radius + STEP
        bends, remaining, goals = self.bends, self.remaining, self.goals
        for index in targets:
            bend = bends[index]
            to_x, to_y, to_z = bend.point
            dx, dy = to_x - x, to_y - y
            length = math.hypot(dx, dy)
            hope = spent + length + remaining[index]
            if hope > self.most_hope or (hope > self.limit and index < goals):
                continue
            # Both ends of a climb to a ledge are bends, so no long edge between bends has to hold one.
            if to_z != z and length > step and index >= goals and (z in ledges or to_z in ledges):
                continue
            # A goal on the rim of an obstacle lies just inside the line of its bends.
            last_step = index < goals and length < STEP
            if (last_step or _grazes(source, dx, dy)) and _grazes(bend, dx, dy):
                heapq.heappush(self.queue, (hope, next(self.order), index, route, None))
