"""Where a squad may go with one move, or be set down."""

import math
from bisect import bisect_left
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.engine import closing, formation
from wargame.engine.scene import Scene
from wargame.errors import IllegalAnswer
from wargame.table.coherency import strays
from wargame.table.geometry import TOLERANCE, XY, Body, Point, gap, rectangle, within
from wargame.table.ground import Gait
from wargame.table.overlaps import overlaps
from wargame.table.pausing import Pausable, finished
from wargame.table.routes import Route
from wargame.table.terrain import Prism
from wargame.table.ways import Ways, standing

Places = dict[int, Body]
Via = Mapping[int, tuple[Point, ...]]
"""The waypoints of those models that have any, in order."""
DIRECT: Via = MappingProxyType({})
_Refusal = Callable[["March"], str]
"""It is handed the march that keeps it, since a cycle would keep the march until the collector comes."""
_Verdict = dict[int, Route] | _Refusal

DETOUR = 8.0
"""How far past its allowance a route is followed, to say how long it is."""


@dataclass
class March:
    """It reads the table once, so it serves for one decision. A model that stays put is never at fault for its place,
    unless that is outside the region."""

    scene: Scene[Any]
    bodies: Sequence[Body]
    gait: Gait
    allowance: float | None
    """None sets the models down, wherever they are now."""
    coherency: float | None = 2.0
    anchors: Sequence[Body] = ()
    """Squad mates that stay put, and count for coherency."""
    blockers: Sequence[Body] = ()
    """The models that routes must go round."""
    shunned: Sequence[Body] = ()
    berth: float = 0.0
    """Every move ends more than this far from every shunned body."""
    rough: Sequence[Prism] = ()
    rough_allowance: float | None = None
    """How far a model may go if its route touches the rough."""
    foothold: float = 0.0
    """How far into the rough a model may go, when that allowance would leave it short of the edge."""
    region: BaseGeometry | None = None
    """Every base or hull ends wholly inside it."""
    region_text: str = ""
    level: float | None = None
    """The height to end at, on top of something. The terrain is not consulted."""
    each: Mapping[int, float] = field(default_factory=dict)
    """The allowances of single models, where they differ."""
    rule: Callable[[Places], str | None] | None = None
    """Why the squad may not end like that."""

    def check(self, places: Places, via: Via = DIRECT) -> dict[int, Route]:
        """The route of every model, or none when setting down. Raises if the places are refused."""
        verdict = finished(self._verdict(places, via))
        if callable(verdict):
            raise IllegalAnswer(verdict(self))
        return dict(verdict)

    def allows(self, places: Places, via: Via = DIRECT) -> bool:
        return finished(self.vet(places, via))

    def vet(self, places: Places, via: Via = DIRECT) -> Pausable[bool]:
        """The same as `allows`."""
        return not callable((yield from self._verdict(places, via)))

    def why_not(self, places: Places, via: Via = DIRECT) -> str | None:
        verdict = finished(self._verdict(places, via))
        return verdict(self) if callable(verdict) else None

    def why_not_one(self, body: Body, places: Places, via: Via = DIRECT) -> str | None:
        """What is wrong with one model's ending as this body while the others take their places, coherency aside."""
        if body.id not in self.starts:
            return "That model is not one of those that move."
        if reason := self.why_not_end(body):
            return reason
        if self.stays(body) and body.id not in via:
            return None
        for other in (self.unmoved | places).values():
            if other.id != body.id and overlaps(body, other):
                return self._overlap(body, other)
        return None if self.sets_down or finished(self._routes([body], via))[body] else self._too_far(body, via)

    def in_rough(self, routes: Mapping[int, Route]) -> list[int]:
        """The models that go somewhere by a route that touches the rough."""
        found = []
        for model, route in routes.items():
            body = self.starts[model]
            there = self._ends.get((model, route.end)) or body.at(route.end)
            if route.turns and self.ways.meets_rough((body, there), route):
                found.append(model)
        return found

    def staying(self) -> Places:
        return dict(self.starts)

    def toward(
        self, point: Point | XY, grip: int | None = None, facing: float | None = None, spacing: float | None = None
    ) -> Places | None:
        """The squad dragged as one, by the gripped model or by its centre. `spacing` is for setting down."""
        return finished(self.seek(point, grip, facing, spacing))

    def seek(
        self, point: Point | XY, grip: int | None, facing: float | None, spacing: float | None
    ) -> Pausable[Places | None]:
        """The same as `toward`."""
        return (yield from formation.toward(self, self.at_level(point), grip, facing, spacing)) if self.bodies else {}

    def fit(self, wishes: Mapping[int, Point]) -> Places | None:
        """The legal places that best serve a wished point for each model. One without a wish would like to stay."""
        points = {model: self.at_level(wishes.get(model, body.point)) for model, body in self.starts.items()}
        return finished(formation.fit(self, points)) if self.bodies else {}

    def shift(self, angle: float, distance: float | None = None) -> Places | None:
        """Everyone goes that way as far as they may, or by the distance, and stops at the table's edge."""
        return formation.shift(self, angle, distance) if self.bodies else {}

    def close_in(self, targets: Sequence[Body], taken: Collection[int] = ()) -> Places:
        """Into base contact or as near as may be, the closest first. Targets not yet touched or `taken` come first."""
        return closing.close_in(self, targets, taken) if self.bodies and targets else self.staying()

    @property
    def sets_down(self) -> bool:
        return self.allowance is None

    @cached_property
    def starts(self) -> Places:
        return {body.id: body for body in self.bodies}

    @cached_property
    def unmoved(self) -> Places:
        """Those that have a place to stay in."""
        models = self.scene.state.models
        return {body.id: body for body in self.bodies if not self.sets_down or models[body.id].on_table}

    @cached_property
    def ways(self) -> Ways:
        most = self.allowance
        limits = {model: math.inf if most is None else self.each.get(model, most) for model in self.starts}
        terrain, rough = self.scene.rules.terrain, (self.rough, self.rough_allowance)
        return Ways(terrain, self.gait, self.bodies, limits, self.blockers, *rough, self.level, self.foothold)

    @cached_property
    def fixed(self) -> list[tuple[Body, float]]:
        """The other models that a mover could meet, from west to east, each with the distance to keep from it."""
        berths = {body.id: (body, 0.0) for body in self.ways.nearby((*self.scene.crowd(), *self.anchors))}
        berths |= {body.id: (body, self.berth + 2 * TOLERANCE) for body in self.ways.nearby(self.shunned, self.berth)}
        others = (entry for model, entry in berths.items() if model not in self.starts)
        return sorted(others, key=lambda entry: entry[0].x)

    def fixed_between(self, west: float, east: float) -> list[tuple[Body, float]]:
        """Those whose berth may reach into this band of the table."""
        xs, widest = self._eastings
        return self.fixed[bisect_left(xs, west - widest) : bisect_left(xs, east + widest)]

    def at_level(self, point: Point | XY) -> Point:
        """The point on the table, at the highest level that is no higher than its own."""
        terrain = self.scene.rules.terrain
        x, y = min(max(point[0], 0.0), terrain.width), min(max(point[1], 0.0), terrain.depth)
        z = point[2] if len(point) == 3 and (self.gait.climbs or self.gait.flies) else 0.0
        if self.level is not None:
            return x, y, self.level
        return x, y, max(level for level in terrain.surfaces(x, y) if level <= z + TOLERANCE) if z > 0 else 0.0

    def stays(self, body: Body) -> bool:
        return self.unmoved.get(body.id) == body

    def why_not_end(self, body: Body) -> str | None:
        """What is wrong with the place, whatever the route and wherever the other movers go."""
        if body not in self._faults:
            if len(self._faults) > 20_000:
                self._faults.clear()
            self._faults[body] = self._fault(body)
        return self._faults[body]

    @cached_property
    def _faults(self) -> dict[Body, str | None]:
        return {}

    @cached_property
    def _eastings(self) -> tuple[list[float], float]:
        """The x of each fixed model, and the furthest that any of them keeps a base's rim from its centre."""
        widest = max((body.radius + berth for body, berth in self.fixed), default=0.0)
        return [body.x for body, _ in self.fixed], widest

    def _fault(self, body: Body) -> str | None:
        if self.stays(body):
            return self._why_not_region(body)
        if reason := self._why_not_ground(body) or self._why_not_region(body):
            return reason
        x, y, radius = body.x, body.y, body.radius
        for other, berth in self.fixed_between(x - radius, x + radius):
            reach = radius + other.radius + berth
            if -reach < other.x - x < reach and -reach < other.y - y < reach:
                if overlaps(body, other):
                    return self._overlap(body, other)
                if berth and within(gap(body, other), self.berth):
                    near = f'within {self.berth:g}" of' if self.berth else "in contact with"
                    return f"The model may not end {near} {self._name(other.id)}."
        return None

    @cached_property
    def _verdicts(self) -> dict[Hashable, _Verdict]:
        return {}

    @cached_property
    def _ends(self) -> dict[tuple[int, Point], Body]:
        """How each hull faced when it was last found to end legally at a point."""
        return {}

    def _verdict(self, places: Places, via: Via) -> Pausable[_Verdict]:
        """The routes, or the means to word the refusal: that can cost more than to find the fault."""
        if not places.keys() | via.keys() <= self.starts.keys():
            return lambda _: "That model is not one of those that move."
        for model in self.starts:
            if model not in places and model not in self.unmoved:
                return lambda march: f"{march._name(model)} must be set down too."
        ends = tuple([places.get(model, body) for model, body in self.starts.items()])
        key = ends, *via.items()
        if key not in self._verdicts:
            if len(self._verdicts) > 256:
                self._verdicts.clear()
                self._ends.clear()
            self._verdicts[key] = yield from self._judge(ends, via)
        verdict = self._verdicts[key]
        if not callable(verdict):
            self._ends.update({(body.id, body.point): body for body in ends if body.hull})
        return verdict

    def _judge(self, ends: tuple[Body, ...], via: Via) -> Pausable[_Verdict]:
        yield None
        for body in ends:
            if reason := self.why_not_end(body) or (body.id in via and self._why_not_pass(body, via[body.id])):
                return self._blame(body, lambda _: reason)
        in_order, widest = sorted(ends, key=lambda body: body.x), max((body.radius for body in ends), default=0.0)
        for index, body in enumerate(in_order):
            for other in in_order[index + 1 :]:
                if other.x - body.x > body.radius + widest:
                    break
                if overlaps(body, other) and not (self.stays(body) and self.stays(other)):
                    return self._blame(body, lambda march: march._overlap(body, other))  # noqa: B023
        routes = {} if self.sets_down else {model: standing(body) for model, body in self.starts.items()}
        moving = [body for body in ends if not self.sets_down and (body.id in via or not self.stays(body))]
        for body, route in (yield from self._routes(moving, via)).items():
            if route is None:
                return self._blame(body, lambda march: march._too_far(body, via))  # noqa: B023
            routes[body.id] = route
        yield None
        if self.coherency is not None and (apart := strays([*self.anchors, *ends], self.coherency)):
            who = self._name(apart[0]) + (f" and {len(apart) - 1} more" if apart[1:] else "")
            return lambda march: f'{who} would be more than {march.coherency:g}" from the rest of the squad.'
        refusal = self.rule and self.rule({body.id: body for body in ends})
        return (lambda _: refusal) if refusal else routes

    def _routes(self, ends: Sequence[Body], via: Via) -> Pausable[dict[Body, Route | None]]:
        """The legal route to each. One with waypoints does not go round the rough unless they lead it round."""
        direct, steered = [body for body in ends if body.id not in via], [body for body in ends if body.id in via]
        ways, starts = self.ways, self.starts
        routes = yield from ways.seek_legal([(starts[body.id], body) for body in direct])
        found = dict(zip(direct, routes, strict=True))
        stops = {body.id: (*via[body.id], body.point) for body in steered}
        routes = yield from ways.through([starts[model] for model in stops], stops)
        for body, route in zip(steered, routes, strict=True):
            found[body] = route if route and ways.permits((starts[body.id], body), route) else None
        return found

    def _why_not_pass(self, body: Body, waypoints: Sequence[Point]) -> str | None:
        reason = next(filter(None, map(self.ways.ground(body).why_not_stand, waypoints)), None)
        return reason and f"A waypoint cannot be there. {reason}"

    def _blame(self, body: Body, reason: _Refusal) -> _Refusal:
        return reason if len(self.bodies) == 1 else lambda march: f"{march._name(body.id)}: {reason(march)}"

    def _why_not_ground(self, body: Body) -> str | None:
        ground = self.ways.ground(body)
        if self.level is None:
            if body.z and self.sets_down and not (self.gait.climbs or self.gait.flies):
                return "The model must be set down on the ground."
            return ground.why_not_place(body)
        if body.z != self.level:
            return f'The model must be set down at a height of {self.level:g}".'
        return None if ground.holds_whole(body) else "The model would be off the table."

    def _why_not_region(self, body: Body) -> str | None:
        if self.region is None:
            return None
        if body.hull:
            length, width, angle = body.hull
            corners = rectangle((body.x, body.y), length - 2 * TOLERANCE, width - 2 * TOLERANCE, angle)
            inside = self.region.covers(shapely.polygons(corners))
        else:
            centre = shapely.points(body.x, body.y)
            inside = self.region.intersects(centre) and self._border.distance(centre) >= body.radius - TOLERANCE
        return None if inside else self.region_text or "The model must be wholly inside the shaded area."

    @cached_property
    def _border(self) -> BaseGeometry:
        assert self.region is not None
        parts = shapely.get_parts(self.region)
        return shapely.MultiLineString(list(shapely.get_rings(parts[shapely.area(parts) > 0])))

    def _too_far(self, there: Body, via: Via) -> str:
        trip, limit = (self.starts[there.id], there), self.ways.limits[there.id]
        route = finished(self.ways.through(trip[:1], {there.id: (*via.get(there.id, ()), there.point)}, DETOUR))[0]
        if route and self.rough_allowance is not None and self.ways.meets_rough(trip, route):
            most = min(limit, self.rough_allowance)
            return f'That path is {route.cost:.2f}" long: through difficult terrain the model may move {most:g}".'
        length = f'That path is {route.cost:.2f}" long' if route else "No path leads there in time"
        return f'{length}: the model may move {limit:g}".'

    def _overlap(self, body: Body, other: Body) -> str:
        return f"The {'hull' if body.hull else 'base'} would overlap {self._name(other.id)}."

    def _name(self, model: int) -> str:
        return self.scene.name(self.scene.state.models[model])
