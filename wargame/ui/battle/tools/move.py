"""Moving: the reach, the path to the pointer, and who would see the model there."""

import time
from collections.abc import Generator, Hashable, Iterator
from itertools import pairwise

from wargame.engine.moves import Move, along
from wargame.engine.reach import LADDER_DETOUR
from wargame.engine.state import Model
from wargame.table.geometry import Point, bearing, flat, polar
from wargame.table.routes import Route
from wargame.table.sight import Sight, sight
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.panels.card import Card
from wargame.ui.battle.tools.reach_map import ReachMap
from wargame.ui.battle.tools.tool import Bench, Pointer, Tool
from wargame.ui.canvas import Action

OVERSHOOT = 1.0
"""A pointer further than this past the allowance only gives the direction, if both ends are on the ground."""
HORIZON = 14.0
"""The same off the ground, where the whole route is sought."""
WAY_ROUND = 20.0
"""How much longer than the straight line a route between levels may be, for a model that needs no ladder."""
SLICE = 0.01
"""Seconds of a frame that go on seeking a route between levels, which can take many frames."""
PATIENCE = 0.25
"""Seconds after which the player is told that the search goes on."""


class MoveTool(Tool[Move]):
    aims = True

    def __init__(self, decision: Move, bench: Bench) -> None:
        super().__init__(decision, bench)
        self.mover, self.reach = self.models[decision.actor], decision.reach
        self.waypoints: list[Point] = []
        self.route: Route | None = None
        self.journey: Route | None = None
        """The whole way to the pointer, where `route` is only as much of it as this move covers."""
        self._plotting: Iterator[None] | None = None
        """The search for a route to the pointer, until it has ended."""
        self._plot_began = 0.0
        self._risk = ""
        self.seen_by: dict[int, Sight] = {}
        self.floor = bench.camera.floor
        self.map = ReachMap(self.reach, bench.camera, theme.shade(theme.side_colour(decision.player), 1.3))
        self._mapping = self.map.work()

    def chores(self) -> Iterator[object]:
        while self._plotting:
            yield None
            self._plot_on()
        if self.committed:
            self.committed = False
            self._take_route()
        if self.route:
            there, rules = self.mover.body.at(self.route.end), self.view.rules
            for foe in self.view.enemies(self.mover.side):
                if rules.keeps_watch(self.view, foe):
                    self.seen_by[foe.id] = sight(rules.terrain, foe.body, there, self.reach.crowd)
                    yield None
        # Not `yield from`, which would close the mapping when these chores are dropped for new ones.
        for _ in self._mapping:
            yield None

    @property
    def watchers(self) -> list[tuple[Model, Sight]]:
        return [(self.models[foe], seen) for foe, seen in self.seen_by.items() if seen.visible]

    def point(self, pointer: Pointer) -> None:
        if self.committed:
            return
        moved = pointer[:2] != self.pointer[:2]
        super().point(pointer)
        if self.floor != self.bench.camera.floor:
            self.floor, self.map.picture = self.bench.camera.floor, None
            self._mapping, self._chores = self.map.work(), self.chores()
        if moved:
            self._plot()

    def _off_the_ground(self, at: Point) -> bool:
        return bool(at[2] or self.mover.body.z)

    def _plot(self) -> None:
        self._plotting, self._plot_began, self._chores = self._search(), time.perf_counter(), self.chores()
        self._plot_on()

    def _plot_on(self) -> None:
        deadline = time.perf_counter() + SLICE
        for _ in self._plotting or ():
            if time.perf_counter() > deadline:
                return
        self._plotting = None

    def _search(self) -> Iterator[None]:
        """The last route stays on show until this one is known."""
        (at, model, _), reach, start = self.pointer, self.reach, self.mover.body.point
        on_friend = model and model.side == self.mover.side and model is not self.mover and self.session.activation
        if at is None or on_friend or self.option_at_pointer() or (model is self.mover and flat(at, start) < 0.25):
            self.route = self.journey = None
            return
        route = whole = None
        if model and model.side != self.mover.side and not self.waypoints:
            route = reach.approach(model.body, 0, reach.allowance)
        if route is None and self._off_the_ground(at) and self._off_the_ground(far := self._cut(at, HORIZON)):
            detour = abs(far[2] - start[2]) + WAY_ROUND if reach.gait.scales else LADDER_DETOUR
            whole = yield from self._seek(reach.nudge(far), detour)
            route = whole and reach.shorten(whole)
        journey = whole if whole and route and whole.cost > route.cost + 0.1 else None
        if route is None:
            near = self._cut(at, OVERSHOOT)
            if self._off_the_ground(near) and not reach.gait.scales:
                way = yield from self._seek(reach.nudge(near), LADDER_DETOUR)
                route = way and reach.shorten(way)
            else:
                route = reach.toward(near, self.waypoints)
        self.route, self.journey = route, journey
        self._risk = self.decision.risk(route) if route and self.decision.risk else ""

    def _cut(self, at: Point, overshoot: float) -> Point:
        """The point itself, or one in its direction that is this far past the allowance."""
        start, far = self.mover.body.point, self.reach.allowance + overshoot
        if flat(start, at) <= far:
            return at
        x, y = polar(start, bearing(start, at), far)
        # A far pointer should not send the model up whatever happens to lie in between.
        below = None if at[2] and start[2] else self.reach.nudge((x, y, 0.0))
        return below or self.bench.camera.surface_at(x, y)

    def _seek(self, aim: Point | None, detour: float) -> Generator[None, None, Route | None]:
        """The whole way there, however many moves that takes."""
        if aim is None:
            return None
        limit = max(flat(self.mover.body.point, aim) + detour, self.reach.allowance)
        return (yield from self.reach.paths.seek([*self.waypoints, aim], limit))

    def click(self) -> bool:
        if self.committed or super().click():
            return True
        self.committed = self._plotting is not None
        return self.committed or self._take_route()

    def _take_route(self) -> bool:
        if self.route is None:
            return False
        if self.pointer.shift:
            self.waypoints = self.route.waypoints
        elif not self.decision.why_not(along(self.route)):
            self.session.answer(along(self.route))
        return True

    def cancel(self) -> bool:
        had = self.committed or bool(self.waypoints)
        self.waypoints, self.committed = [], False
        self._plot()
        return had

    def wants(self, model: Model) -> bool:
        return model is self.mover or super().wants(model)

    @property
    def confirmation(self) -> tuple[str, Action | None] | None:
        if any(option.passes for option in self.decision.legal_options) and not self.decision.interruption:
            return None
        return "Auto", self.take_default

    @property
    def shading_key(self) -> Hashable:
        return self.map.picture

    def shade(self, brush: Brush) -> None:
        self.map.shade(brush)

    def draw_under(self, brush: Brush) -> None:
        super().draw_under(brush)
        if self.route:
            there = self.mover.body.at(self.route.end)
            for foe, seen in self.watchers:
                brush.link(
                    foe.body, there, theme.shade(theme.TONES["warning" if seen.obscured else "bad"], 0.85), 1, False
                )
            if self.journey:
                brush.line(self.journey.points, theme.TEXT, 1)
                brush.halo(self.mover.body.at(self.journey.end), theme.TEXT, 1.5, 0, dashed=True)
            brush.line(self.route.points, theme.WHITE, 2.5)
            for before, after in pairwise(self.route.strides):
                if after.feat:
                    colour = theme.TONES["warning"] if self._risk else theme.WHITE
                    brush.line([before.end, after.end], colour, 4)
                    brush.dot(after.end, colour, 4)
                elif after.hazard:
                    brush.line([before.end, after.end], theme.TONES["bad"], 3.5)
        for waypoint in self.waypoints:
            brush.disc(waypoint, 0.12, theme.GOLD)

    def draw_over(self, brush: Brush) -> None:
        at, model, _ = self.pointer
        if self.draw_offer(brush):
            return
        if at and self._plotting and time.perf_counter() > self._plot_began + PATIENCE:
            brush.pill("Finding the way…", at, down=-18)
        elif self.route:
            self._draw_ghost(brush, self.route)
        elif at and not model and not self._plotting:
            brush.canvas.tip = (
                self.reach.why_not_end(at) or f"No legal path leads there. {self.decision.no_way}".strip()
            )

    def _draw_ghost(self, brush: Brush, route: Route) -> None:
        there = self.mover.body.at(route.end)
        behind = next((point for point in reversed(route.points) if flat(point, route.end) > 0.01), route.end)
        brush.model(self.view.rules.figure(self.mover), self.mover.side, there, bearing(behind, route.end), 190)
        brush.keep_clear(route.points)
        hazard = next((stride.hazard.name for stride in route.strides if stride.hazard), None)
        notes = [f'{route.cost:.1f}" of {self.reach.allowance:g}"', f'{there.z:.2g}" up' if there.z else None]
        brush.over(there, " · ".join(filter(None, notes)), theme.GOLD)
        feats = ", ".join(f'{stride.feat} of {stride.span:.1f}"' for stride in route.strides if stride.feat)
        remarks = [
            (hazard and f"dangerous: {hazard}", theme.TONES["bad"]),
            (" · ".join(filter(None, (feats, self._risk))), theme.TONES["warning"] if self._risk else theme.TEXT),
            (self.journey and f'{self.journey.cost - route.cost:.1f}" short of the pointer', theme.TEXT),
        ]
        for words, colour in remarks:
            if words:
                brush.over(there, words, colour)
        for foe, seen in self.watchers:
            words = f"sees {seen.fraction:.0%}" if seen.obscured else "sees all"
            brush.over(foe.body, words, theme.TONES["warning" if seen.obscured else "bad"], size=10)

    def fill_card(self, card: Card) -> None:
        card.title(self.decision.title)
        card.note(f"{self.decision.prompt} Shift-click adds a waypoint.")
        card.confirm(self.confirmation, primary=False)
        self.add_options(card)
