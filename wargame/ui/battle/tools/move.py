"""Moving: the reach, the path to the pointer, and who would see the model there."""

import time
from collections.abc import Hashable, Iterator
from itertools import pairwise

from wargame.engine.moves import Move, along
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
"""The same off the ground, where the whole route is sought. A longer search would stall the window."""
WAY_ROUND = 20.0
"""How much longer than the straight line a route between levels may be."""
REST = 0.25
"""Seconds for which the pointer must rest before a route of several moves is sought, as that is slow."""


class MoveTool(Tool[Move]):
    aims = True

    def __init__(self, decision: Move, bench: Bench) -> None:
        super().__init__(decision, bench)
        self.mover, self.reach = self.models[decision.actor], decision.reach
        self.waypoints: list[Point] = []
        self.route: Route | None = None
        self.journey: Route | None = None
        """The whole way to the pointer, where `route` is only as much of it as this move covers."""
        self._plot_at: float | None = None
        """When the plot that has been put off is due."""
        self.seen_by: dict[int, Sight] = {}
        self.floor = bench.camera.floor
        self.map = ReachMap(self.reach, bench.camera, theme.shade(theme.side_colour(decision.player), 1.3))
        self._mapping = self.map.work()

    def chores(self) -> Iterator[object]:
        while self._plot_at and time.perf_counter() < self._plot_at:
            yield None
        if self._plot_at:
            self._plot()
        if self.route:
            there, terrain = self.mover.body.at(self.route.end), self.view.rules.terrain
            for foe in self.view.enemies(self.mover.side):
                self.seen_by[foe.id] = sight(terrain, foe.body, there, self.reach.crowd)
                yield None
        # Not `yield from`, which would close the mapping when these chores are dropped for new ones.
        for _ in self._mapping:
            yield None

    @property
    def watchers(self) -> list[tuple[Model, Sight]]:
        return [(self.models[foe], seen) for foe, seen in self.seen_by.items() if seen.visible]

    def point(self, pointer: Pointer) -> None:
        moved = pointer.at != self.pointer.at
        super().point(pointer)
        if self.floor != self.bench.camera.floor:
            self.floor, self.map.picture = self.bench.camera.floor, None
            self._mapping, self._chores = self.map.work(), self.chores()
        if moved and pointer.at and self._takes_a_journey(pointer.at):
            self._plot_at, self._chores = time.perf_counter() + REST, self.chores()
        elif moved:
            self._plot()
            self._chores = self.chores()

    def _takes_a_journey(self, at: Point) -> bool:
        if self.pointer.model or not (self._off_the_ground(at) and self._off_the_ground(self._cut(at, HORIZON))):
            return False
        aim = self.reach.nudge(at)
        return not (aim and self.reach.route([*self.waypoints, aim]))

    def _off_the_ground(self, at: Point) -> bool:
        return bool(at[2] or self.mover.body.z)

    def _plot(self) -> None:
        at, model, _ = self.pointer
        self.route = self.journey = self._plot_at = None
        on_friend = model and model.side == self.mover.side and model is not self.mover and self.session.activation
        start = self.mover.body.point
        if at is None or on_friend or self.option_at_pointer() or (model is self.mover and flat(at, start) < 0.25):
            return
        if model and model.side != self.mover.side and not self.waypoints:
            self.route = self.reach.approach(model.body, 0, self.reach.allowance)
        if self.route is None and self._off_the_ground(at) and self._off_the_ground(aim := self._cut(at, HORIZON)):
            self._plot_journey(aim)
        self.route = self.route or self.reach.toward(self._cut(at, OVERSHOOT), self.waypoints)

    def _cut(self, at: Point, overshoot: float) -> Point:
        """The point itself, or one in its direction that is this far past the allowance."""
        start, far = self.mover.body.point, self.reach.allowance + overshoot
        if flat(start, at) <= far:
            return at
        x, y = polar(start, bearing(start, at), far)
        # A far pointer should not send the model up whatever happens to lie in between.
        below = None if at[2] and start[2] else self.reach.nudge((x, y, 0.0))
        return below or self.bench.camera.surface_at(x, y)

    def _plot_journey(self, at: Point) -> None:
        """By the ladders, however many moves that takes."""
        reach, start = self.reach, self.mover.body.point
        if aim := reach.nudge(at):
            limit = max(flat(start, aim) + abs(aim[2] - start[2]) + WAY_ROUND, reach.allowance)
            whole = reach.paths.through([*self.waypoints, aim], limit)
            self.route = reach.shorten(whole) if whole else None
            if whole and self.route and whole.cost > self.route.cost + 0.1:
                self.journey = whole

    def click(self) -> bool:
        if super().click():
            return True
        if self._plot_at:
            self._plot()
        if self.route is None:
            return False
        if self.pointer.shift:
            self.waypoints = self.route.waypoints
        elif not self.decision.why_not(along(self.route)):
            self.session.answer(along(self.route))
        return True

    def cancel(self) -> bool:
        had, self.waypoints = bool(self.waypoints), []
        self._plot()
        self._chores = self.chores()
        return had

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
                    brush.line([before.end, after.end], theme.TONES["warning"], 4)
                    brush.dot(after.end, theme.TONES["warning"], 4)
                elif after.hazard:
                    brush.line([before.end, after.end], theme.TONES["bad"], 3.5)
        for waypoint in self.waypoints:
            brush.disc(waypoint, 0.12, theme.GOLD)

    def draw_over(self, brush: Brush) -> None:
        at, model, _ = self.pointer
        if (option := self.option_at_pointer()) and model:
            brush.link(self.mover.body, model.body, theme.GOLD)
            brush.over(model.body, option.label, theme.INK, theme.GOLD)
        elif self.route:
            self._draw_ghost(brush, self.route)
        elif at and not model and not self._plot_at:
            brush.canvas.tip = self.reach.why_not_end(at) or "No legal path leads there."

    def _draw_ghost(self, brush: Brush, route: Route) -> None:
        for foe, seen in self.watchers:
            words = f"{seen.fraction:.0%}" if seen.obscured else "all"
            tone = theme.TONES["warning" if seen.obscured else "bad"]
            brush.canvas.pill(words, brush.units((foe.body.x, foe.body.y - foe.body.radius), -10), tone, size=10)
        there = self.mover.body.at(route.end)
        behind = next((point for point in reversed(route.points) if flat(point, route.end) > 0.01), route.end)
        brush.model(self.view.rules.figure(self.mover), self.mover.side, there, bearing(behind, route.end), 190)
        hazard = next((stride.hazard.name for stride in route.strides if stride.hazard), None)
        notes = [f'{route.cost:.1f}" of {self.reach.allowance:g}"', f'{there.z:.2g}" up' if there.z else None]
        brush.over(there, " · ".join(filter(None, notes)), theme.GOLD)
        feats = ", ".join(f'{stride.feat} of {stride.span:.1f}"' for stride in route.strides if stride.feat)
        remarks = [(hazard and f"dangerous: {hazard}", theme.TONES["bad"]), (feats, theme.TONES["warning"])]
        if self.journey:
            height = self.journey.end[2]
            goal = f'{height:.2g}" up' if height else "the ground"
            remarks.append((f'on the way to {goal}: {self.journey.cost - route.cost:.1f}" more', theme.TEXT))
        for row, (words, colour) in enumerate((words, colour) for words, colour in remarks if words):
            brush.pill(words, (there.x, there.y + there.radius), colour, down=15 + 21 * row)

    def fill_card(self, card: Card) -> None:
        card.title(self.decision.title)
        card.note("Each enemy shows how much it would see of the model. Shift-click adds a waypoint.")
        card.confirm(self.confirmation, primary=False)
        self.add_options(card)
