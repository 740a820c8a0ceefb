"""Where one model may go with one move."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from wargame.engine.scene import Scene
from wargame.errors import IllegalAnswer
from wargame.table.geometry import TOLERANCE, Body, Point, bearing, flat, gap, polar, within
from wargame.table.ground import Gait, Ground, ground_for
from wargame.table.paths import Paths
from wargame.table.routes import Route

DETOUR = 8.0
"""How far past its allowance a route is followed, to say how long it is or to head along it."""
LADDER_DETOUR = 60.0
"""The same, where only ladders lead from one level to another."""


@dataclass
class Reach:
    scene: Scene[Any]
    body: Body
    allowance: float
    gait: Gait
    shunned: Sequence[Body] = ()
    berth: float = 0.0
    """The model stays more than this far from every shunned body, all the way."""
    rule: Callable[[Body], str | None] | None = None
    """Why the move may not end there."""
    vet: Callable[[Route], bool] | None = None
    """Whether a route that the allowance covers may be taken."""
    _routes: dict[tuple[Point, ...], Route] = field(default_factory=dict, init=False)

    @cached_property
    def ground(self) -> Ground:
        return ground_for(self.scene.rules.terrain, self.body, self.gait)

    @cached_property
    def crowd(self) -> tuple[Body, ...]:
        return self.scene.crowd()

    @cached_property
    def paths(self) -> Paths:
        return Paths(self.ground, self.body, self.crowd, self.shunned, self.berth)

    def why_not_end(self, point: Point) -> str | None:
        there = self.body.at(point)
        x, y, rough = point[0], point[1], there.radius + self.berth + 2 * TOLERANCE
        for other in self.shunned:
            if math.hypot(other.x - x, other.y - y) < rough + other.radius and within(gap(there, other), self.berth):
                name = self.scene.name(self.scene.state.models[other.id])
                return f'The move may not come within {self.berth:g}" of {name}.'
        return (self.rule and self.rule(there)) or self.scene.why_not_stand(there, self.ground, self.crowd)

    def permits(self, route: Route) -> bool:
        return not self.vet or self.vet(route)

    def route(self, waypoints: Sequence[Point]) -> Route | None:
        """The legal route through the waypoints, if there is one."""
        key = tuple(waypoints)
        if key not in self._routes:
            route = None if self.why_not_end(key[-1]) else self.paths.through(key, self.allowance)
            if route is None or not self.permits(route):
                return None
            self._routes[key] = route
        return self._routes[key]

    def require(self, waypoints: Sequence[Point]) -> Route:
        route = self.route(waypoints)
        if route:
            return route
        if reason := self.why_not_end(waypoints[-1]):
            raise IllegalAnswer(reason)
        route = self.paths.through(waypoints, self.allowance + DETOUR)
        if route and self.vet and route.cost <= self.allowance:
            raise IllegalAnswer("The model cannot go so far that way.")
        length = f'That path is {route.cost:.2f}" long' if route else "No path leads there in time"
        raise IllegalAnswer(f'{length}: the model may move {self.allowance:g}".')

    def shorten(self, route: Route, why_not: Callable[[Point], str | None] | None = None) -> Route | None:
        """As much of the route as the allowance covers and may be ended on."""
        cost = min(route.cost, self.allowance)
        while cost > 0.01:
            part = route.cut(cost)
            if not (why_not or self.why_not_end)(part.end) and (why_not or self.permits(part)):
                return part
            cost -= 0.08
        return None

    def nudge(self, point: Point) -> Point | None:
        """The point itself if the move may end there, else such a point close by."""
        if not self.why_not_end(point):
            return point
        pushed = (*self.scene.bases.push_clear(self.body.at(point), self.crowd), point[2])
        ring = ((*polar(point, math.tau * k / 12, r), point[2]) for r in (0.15, 0.3, 0.5, 0.75, 1.0) for k in range(12))
        return next((spot for spots in ([pushed], ring) for spot in spots if not self.why_not_end(spot)), None)

    def toward(self, point: Point, via: Sequence[Point] = ()) -> Route | None:
        """The legal move that best serves a wish to go to the point."""
        aim = self.nudge(point) or point
        by_ladders = not self.gait.scales and (aim[2] or self.body.z)
        far = flat(self.body.point, aim) + (LADDER_DETOUR if by_ladders else DETOUR)
        route = self.paths.through([*via, aim], max(far, self.allowance))
        part = self.shorten(route) if route else None
        if route and route.cost > self.allowance and (part is None or part.cost < self.allowance - 2):
            # The shortest way would end in mid-climb, so see how far the way round gets.
            way = replace(self, gait=replace(self.gait, climb_rate=1e3, clamber=0)).paths.through([*via, aim], far)
            around = self.shorten(way) if way else None
            if around and (part is None or flat(around.end, aim) < flat(part.end, aim) + 2):
                return self.route(around.waypoints) or part
        return part

    def approach(self, target: Body, near: float, limit: float, end_near: bool = True) -> Route | None:
        """The shortest route that ends at most `near` from the target's base. It may cost more than the allowance.

        With `end_near` off the route only shows the way, and need not be one that may be ended on.
        """
        straight = bearing(target.point, self.body.point)
        goals: list[Point] = []
        for z in self.scene.rules.terrain.levels:
            if abs(z - target.z) <= near:
                across = math.sqrt(near**2 - (z - target.z) ** 2)
                touching = target.radius + self.body.radius + TOLERANCE / 2
                rings = [(across + touching - TOLERANCE, 24), (touching, 8)] if across > 0.1 else [(touching, 16)]
                for radius, count in rings:
                    goals += [(*polar(target.point, straight + math.tau * k / count, radius), z) for k in range(count)]
        why_not = self.why_not_end if end_near else self.ground.why_not_stand
        return self.paths.to_any(goals, limit, allowed=lambda point: not why_not(point))
