"""Where a squad would end its move, what the rules say to that, and how it is drawn."""

from copy import copy
from dataclasses import replace
from functools import cached_property

from wargame.engine.march import Places
from wargame.engine.squads import SquadMove
from wargame.table.coherency import strays
from wargame.table.geometry import TOLERANCE, Body, Point, bearing, flat, polar
from wargame.table.overlaps import overlaps
from wargame.table.routes import Route
from wargame.ui import theme
from wargame.ui.battle.brush import Brush, crown
from wargame.ui.battle.facts import Facts
from wargame.ui.battle.guides import draw_arcs, draw_faces
from wargame.ui.battle.troops import draw_strays


class Ghosts:
    def __init__(self, decision: SquadMove, places: Places, suspects: frozenset[int] = frozenset()) -> None:
        """`suspects` have been put down by hand. The others are where the rules put them."""
        self.decision, self.march, self.suspects = decision, decision.march, suspects
        self.places = self.march.unmoved | places
        self.bodies = tuple(self.places.values())
        self.refusal = self.march.why_not(self.places)
        self.routes: dict[int, Route] = {} if self.refusal else self.march.check(self.places)
        self.trails = [route.points for route in self.routes.values() if route.cost]
        self.longest = max((route.cost for route in self.routes.values()), default=0.0)

    def slid(self, dx: float, dy: float) -> "Ghosts":
        """A sketch of them a little further on, which the rules have not been asked about. It is only to be drawn."""
        sketch, starts = copy(self), self.march.starts
        sketch.bodies = tuple([body.at((body.x + dx, body.y + dy, body.z)) for body in self.bodies])
        if not self.march.sets_down:
            sketch.trails = [[starts[body.id].point, body.point] for body in sketch.bodies]
            sketch.longest = min(max(flat(*trail) for trail in sketch.trails), self.march.allowance or 0.0)
        return sketch

    @cached_property
    def description(self) -> str:
        describe = self.decision.describe
        return describe(self.places, self.routes) if describe and not self.refusal else ""

    @cached_property
    def faults(self) -> list[Body]:
        doubtful = [self.places[model] for model in self.suspects] if self.refusal else []
        return [body for body in doubtful if self.march.why_not_one(body, self.places)]

    @cached_property
    def strays(self) -> tuple[int, ...]:
        march = self.march
        apart = self.refusal and march.coherency is not None and strays([*march.anchors, *self.bodies], march.coherency)
        return tuple(apart or ())

    def at(self, point: Point, slack: float) -> Body | None:
        nearest = min(self.bodies, key=lambda body: body.beyond(point[0], point[1]), default=None)
        return nearest if nearest and nearest.beyond(point[0], point[1]) <= slack else None

    def with_one(self, body: Body) -> "Ghosts":
        return Ghosts(self.decision, self.places | {body.id: body}, self.suspects | {body.id})

    def shifted(self, model: int, point: Point) -> "Ghosts":
        """One of them goes to the point, or as near as its allowance and its neighbours' bases let it."""
        march = self.march
        start, body = march.starts[model], self.places[model].at(march.at_level(point))
        if march.allowance is not None:
            most = march.each.get(model, march.allowance) - TOLERANCE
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
            brush.line(trail, theme.TEXT, 2.5 if len(self.bodies) == 1 else 0.6)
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
        top, lift = crown(self.bodies), -34 if self.bodies[0].hull else -15
        if self.refusal:
            brush.pill(self.refusal, top, theme.INK, theme.TONES["bad"], lift)
        elif self.longest and self.march.allowance and not brush.blind:
            brush.pill(f'{self.longest:.1f}" of {self.march.allowance:g}"', top, theme.GOLD, down=lift)
            lift -= 21
        if remark and len(remark) < 80 and not self.refusal:
            brush.pill(remark, top, down=lift)

    def _facing(self, facts: Facts, body: Body) -> float:
        if body.hull:
            return body.hull.angle
        start, terrain = self.march.starts[body.id], facts.view.rules.terrain
        if self.march.sets_down:
            return bearing(self.bodies[0].point, (terrain.width / 2, terrain.depth / 2))
        moved = flat(start.point, body.point) > 0.01
        return bearing(start.point, body.point) if moved else facts.view.state.models[body.id].facing
