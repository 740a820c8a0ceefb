"""Moving: the reach, the path to the pointer, and who would see the model there."""

from collections.abc import Hashable, Iterator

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
"""A pointer further than this past the allowance only gives the direction."""


class MoveTool(Tool[Move]):
    def __init__(self, decision: Move, bench: Bench) -> None:
        super().__init__(decision, bench)
        self.mover, self.reach = self.models[decision.actor], decision.reach
        self.waypoints: list[Point] = []
        self.route: Route | None = None
        self.seen_by: dict[int, Sight] = {}
        self.floor = bench.camera.floor
        self.map = ReachMap(self.reach, bench.camera, theme.shade(theme.side_colour(decision.player), 1.3))
        self._mapping = self.map.work()

    def chores(self) -> Iterator[object]:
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
        if moved:
            self._plot()

    def _plot(self) -> None:
        at, model, _ = self.pointer
        self.route = None
        on_friend = model and model.side == self.mover.side and model is not self.mover and self.session.activation
        start = self.mover.body.point
        if at is None or on_friend or self.option_at_pointer() or (model is self.mover and flat(at, start) < 0.25):
            return
        if model and model.side != self.mover.side and not self.waypoints:
            self.route = self.reach.approach(model.body, 0, self.reach.allowance)
        far = self.reach.allowance + OVERSHOOT
        if flat(start, at) > far:
            at = self.bench.camera.surface_at(*polar(start, bearing(start, at), far))
        self.route = self.route or self.reach.toward(at, self.waypoints)
        if self.route:
            self._chores = self.chores()

    def click(self) -> bool:
        if super().click():
            return True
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
        return had

    @property
    def confirmation(self) -> tuple[str, Action | None] | None:
        if any(option.passes for option in self.decision.options) and not self.decision.interruption:
            return None
        return "Auto", lambda: self.session.answer(self.decision.default)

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
            brush.line(self.route.points, theme.WHITE, 2.5)
            for before, after in zip(self.route.strides, self.route.strides[1:], strict=False):
                if after.hazard:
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
        elif at and not model:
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
        if hazard:
            brush.under(there, f"dangerous: {hazard}", theme.TONES["bad"])

    def fill_card(self, card: Card) -> None:
        card.title(self.decision.title)
        card.note("Each enemy shows how much it would see of the model. Shift-click adds a waypoint.")
        card.confirm(self.confirmation, primary=False)
        self.add_options(card)
