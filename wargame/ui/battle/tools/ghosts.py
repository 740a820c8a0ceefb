"""Where a squad would end its move, what the rules say to that, and how it is drawn."""

import time
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from wargame.engine.march import DIRECT, Places, Via
from wargame.engine.moves import MOST_WAYPOINTS
from wargame.engine.squads import SquadMove
from wargame.engine.waypoints import onward
from wargame.table.coherency import strays
from wargame.table.geometry import TOLERANCE, XY, Body, Point, bearing, flat, polar
from wargame.table.overlaps import overlaps
from wargame.table.pausing import Pausable
from wargame.table.routes import Route
from wargame.ui import theme
from wargame.ui.battle.brush import Brush, topmost
from wargame.ui.battle.facts import Facts
from wargame.ui.battle.guides import draw_arcs, draw_faces
from wargame.ui.battle.troops import draw_strays

BRIEF = 44
"""A longer remark is only on the card."""


def usual_facing(decision: SquadMove) -> float | None:
    """A hull that is set down starts as the game would turn it, so that works line up."""
    march, usual = decision.march, decision.default
    if not (march.sets_down and march.bodies and march.bodies[0].hull) or isinstance(usual, str):
        return None
    marched = decision.read(usual)
    hull = None if isinstance(marched, str) else next(iter(marched.places.values())).hull
    return hull.angle if hull else None


class Course:
    """A squad's waypoints so far."""

    def __init__(self, decision: SquadMove, via: Via = DIRECT) -> None:
        self.decision, self.via = decision, via
        self.leg = onward(decision.march, via)
        """What is left of the move."""

    def through(self, places: Places) -> "Course":
        via = dict(self.via)
        for model, body in places.items():
            if body.point != self.leg.starts[model].point:
                via[model] = (*via.get(model, ()), body.point)
        return self if any(len(points) > MOST_WAYPOINTS for points in via.values()) else Course(self.decision, via)

    def in_reach(self, aim: Point | None, grip: int | None) -> XY:
        """About where the gripped model, or the squad's middle, gets to. With no aim, where it sets out from."""
        leg = self.leg
        if aim and leg.sets_down:
            return aim[:2]
        held = leg.bodies if grip is None else [leg.starts[grip]]
        start = sum(body.x for body in held) / len(held), sum(body.y for body in held) / len(held)
        return polar(start, bearing(start, aim), min(flat(start, aim), leg.allowance or 0.0)) if aim else start

    def draw(self, brush: Brush) -> None:
        for points in self.via.values():
            for point in points:
                brush.disc(point, 0.12, theme.GOLD)


class Ghosts:
    def __init__(self, course: Course, places: Places, suspects: frozenset[int] = frozenset()) -> None:
        """`suspects` have been put down by hand. The others are where the rules put them."""
        self.course, self.suspects = course, suspects
        self.decision, self.march = course.decision, course.decision.march
        self.places = self.march.unmoved | places
        self.bodies = tuple(self.places.values())
        self.refusal = self.march.why_not(self.places, course.via)
        self.routes: dict[int, Route] = {} if self.refusal else self.march.check(self.places, course.via)
        self.trails = [route.points for route in self.routes.values() if route.cost]
        self.longest = max((route.cost for route in self.routes.values()), default=0.0)

    def slid(self, dx: float, dy: float) -> "Ghosts":
        """A sketch of them a little further on, which the rules have not been asked about. It is only to be drawn."""
        sketch, starts, via = copy(self), self.march.starts, self.course.via
        sketch.bodies = tuple([body.at((body.x + dx, body.y + dy, body.z)) for body in self.bodies])
        if not self.march.sets_down:
            sketch.trails = [[starts[body.id].point, *via.get(body.id, ()), body.point] for body in sketch.bodies]
            longest = max(sum(flat(*leg) for leg in pairwise(trail)) for trail in sketch.trails)
            sketch.longest = min(longest, self.march.allowance or 0.0)
        return sketch

    @cached_property
    def description(self) -> str:
        describe = self.decision.describe
        return describe(self.places, self.routes) if describe and not self.refusal else ""

    @cached_property
    def faults(self) -> list[Body]:
        doubtful = [self.places[model] for model in self.suspects] if self.refusal else []
        return [body for body in doubtful if self.march.why_not_one(body, self.places, self.course.via)]

    @cached_property
    def strays(self) -> tuple[int, ...]:
        march = self.march
        apart = self.refusal and march.coherency is not None and strays([*march.anchors, *self.bodies], march.coherency)
        return tuple(apart or ())

    def at(self, point: Point, slack: float) -> Body | None:
        nearest = min(self.bodies, key=lambda body: body.beyond(point[0], point[1]), default=None)
        return nearest if nearest and nearest.beyond(point[0], point[1]) <= slack else None

    def with_one(self, body: Body) -> "Ghosts":
        return Ghosts(self.course, self.places | {body.id: body}, self.suspects | {body.id})

    def shifted(self, model: int, point: Point) -> "Ghosts":
        """One of them goes to the point, or as near as its allowance and its neighbours' bases let it."""
        march = self.course.leg
        start, body = march.starts[model], self.places[model].at(march.at_level(point))
        if march.allowance is not None:
            most = max(march.each.get(model, march.allowance) - TOLERANCE, 0.0)
            if flat(start.point, point) > most:
                body = body.at(march.at_level((*polar(start.point, bearing(start.point, point), most), point[2])))
        others = [other for other in (*self.bodies, *(each for each, _ in march.fixed)) if other.id != model]
        for _ in range(0 if body.hull else 8):
            if (other := next((each for each in others if overlaps(body, each)), None)) is None:
                break
            depth = body.radius - other.beyond(body.x, body.y) + TOLERANCE / 2
            body = body.at((*polar(body.point, bearing(other.point, body.point), depth), body.z))
        return self.with_one(body)

    def draw_under(self, brush: Brush, facts: Facts) -> None:
        for trail in self.trails:
            brush.line(trail, theme.TEXT, 2.5 if len(self.bodies) == 1 else 1)
        for body in self.bodies:
            if body.hull:
                model = replace(facts.view.state.models[body.id], body=body, facing=body.hull.angle)
                draw_arcs(brush, model, facts.view.rules.fire_arcs(facts.view, model))
                if model.side == self.decision.player:
                    draw_faces(brush, model)

    def draw_over(self, brush: Brush, facts: Facts, standing: bool, remark: str) -> None:
        for body in self.bodies:
            model = facts.view.state.models[body.id]
            brush.model(facts.figures[body.id], model.side, body, self._facing(facts, body), 255 if standing else 205)
        brush.halos(self.bodies, theme.GOLD if standing else theme.WHITE, 1.2)
        draw_strays(brush, (*self.march.anchors, *self.bodies), self.strays, measured=True)
        for body in self.faults:
            brush.halo(body, theme.TONES["bad"], 2.5, 1)
        if not self.bodies:
            return
        top = topmost(self.bodies)
        if self.refusal:
            brush.over(top, self.refusal, theme.INK, theme.TONES["bad"])
        elif self.longest and self.march.allowance and not brush.blind:
            brush.over(top, f'{self.longest:.1f}" of {self.march.allowance:g}"', theme.GOLD)
        if remark and len(remark) <= BRIEF and not self.refusal:
            brush.over(top, remark)

    def _facing(self, facts: Facts, body: Body) -> float:
        if body.hull:
            return body.hull.angle
        start, terrain = self.course.leg.starts[body.id], facts.view.rules.terrain
        if self.march.sets_down:
            return bearing(self.bodies[0].point, (terrain.width / 2, terrain.depth / 2))
        moved = flat(start.point, body.point) > 0.01
        return bearing(start.point, body.point) if moved else facts.view.state.models[body.id].facing


class Pursuit:
    """Seats the ghosts where the pointer is, a little in each frame.

    A search runs to its end while the pointer moves on, so that a squad that is slow to seat still takes shape.
    """

    def __init__(self, seat: Callable[[Point], Pausable[Ghosts | None]], show: Callable[[Ghosts | None], None]) -> None:
        self._seat, self._show = seat, show
        self.aim: Point | None = None
        """Where the ghosts are wanted, until they are there."""
        self.reached: Point | None = None
        """The aim of those that were last shown."""
        self._sought: Point | None = None
        self._search: Iterator[None] | None = None

    def stop(self) -> None:
        self.aim = self.reached = self._search = None

    def rest(self) -> None:
        """Gives up a search for a place that the pointer has left."""
        if self._sought != self.aim:
            self._search = None

    def run(self, deadline: float) -> None:
        if self.aim is None:
            return
        if self._search is None:
            self._sought, self._search = self.aim, self._seek(self.aim)
        for _ in self._search:
            if time.perf_counter() > deadline:
                return
        self._search = None

    def _seek(self, aim: Point) -> Iterator[None]:
        ghosts = yield from self._seat(aim)
        self.reached, self.aim = aim, None if aim == self.aim else self.aim
        self._show(ghosts)
