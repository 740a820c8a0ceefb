"""Turning a model to face the pointer, and picking a point on another model's path."""

import math
from functools import partial
from itertools import pairwise

from wargame.engine.aiming import Face, PathPoint, facing
from wargame.table.geometry import Point, bearing, flat
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.panels.card import Card, percent
from wargame.ui.battle.tools.tool import Bench, Tool
from wargame.ui.canvas import Action


class FaceTool(Tool[Face]):
    aims = True

    def __init__(self, decision: Face, bench: Bench) -> None:
        super().__init__(decision, bench)
        self.model, default = self.models[decision.actor], decision.default
        self.suggested: float = default["facing"] if isinstance(default, dict) else self.model.facing

    @property
    def angle(self) -> float:
        at, here = self.aimed_at, self.model.body.point
        return bearing(here, at) if at and flat(here, at) > 0.05 else self.suggested

    def click(self) -> bool:
        if super().click():
            return True
        if self.aimed_at:
            self.session.answer(facing(self.angle))
        return self.aimed_at is not None

    @property
    def confirmation(self) -> tuple[str, Action | None]:
        return self.suggestion("Face as suggested")

    def draw_under(self, brush: Brush) -> None:
        body, arc, length = self.model.body, self.decision.arc, self.decision.length
        colour = theme.shade(theme.side_colour(self.model.side), 1.3)
        if arc:
            with brush.on_table():
                brush.wedge(body.point, self.angle, arc, body.radius + length, theme.alpha(colour, 56), colour)
        else:
            brush.arrow(body, self.angle, length, theme.WHITE, 3)
        brush.arrow(body, self.suggested, min(length, 1.5), theme.GOLD)
        super().draw_under(brush)

    def draw_over(self, brush: Brush) -> None:
        brush.model(self.view.rules.figure(self.model), self.model.side, self.model.body, self.angle)

    def fill_card(self, card: Card) -> None:
        card.title(self.decision.title)
        card.note("Click where the model should face. The gold arrow is the suggestion.")
        card.confirm(self.confirmation, primary=False)
        self.add_options(card)


class PathPointTool(Tool[PathPoint]):
    aims = True

    def __init__(self, decision: PathPoint, bench: Bench) -> None:
        super().__init__(decision, bench)
        self.watcher, self.mover = self.models[decision.actor], self.models[decision.mover]
        self.suggested = decision.default if isinstance(decision.default, int) else None

    @property
    def shown(self) -> int | None:
        """The point nearest the mouse, or the suggested one while the mouse is off the table."""
        at, points = self.pointer.at, self.decision.points
        if at is None or not points:
            return self.suggested
        return min(range(len(points)), key=lambda n: (round(flat(points[n], at), 2), abs(points[n][2] - at[2])))

    def click(self) -> bool:
        if super().click():
            return True
        if self.pointer.at is None or self.shown is None:
            return False
        self.session.answer(self.shown)
        return True

    @property
    def confirmation(self) -> tuple[str, Action | None]:
        return self.suggestion("The suggested point")

    def draw_under(self, brush: Brush) -> None:
        super().draw_under(brush)
        brush.line(self.decision.path, theme.side_colour(self.mover.side), 2.5)
        for index, point in sorted(enumerate(self.decision.points), key=lambda each: each[0] == self.suggested):
            brush.dot(point, *((theme.GOLD, 4) if index == self.suggested else (theme.WHITE, 2)))

    def draw_over(self, brush: Brush) -> None:
        if (shown := self.shown) is None:
            return
        there = self.mover.body.at(self.decision.points[shown])
        brush.link(self.watcher.body, there, theme.GOLD)
        brush.model(self.view.rules.figure(self.mover), self.mover.side, there, self._heading(there.point), 200)
        brush.halo(there, theme.WHITE, 1.2, 1)
        odds = percent(self.decision.forecast(shown).chances[0].probability)
        brush.over(there, f'{odds} · {there.z:.2g}" up' if there.z else odds, theme.INK, theme.GOLD)

    def _heading(self, point: Point) -> float:
        """The way that the path runs at this point of it."""
        path, detour = self.decision.path, partial(math.dist, point)
        legs = [(a, b) for a, b in pairwise(path) if flat(a, b) > 0.01]
        leg = min(legs, key=lambda leg: sum(map(detour, leg)) - math.dist(*leg), default=None)
        return bearing(*leg) if leg else self.mover.facing

    def fill_card(self, card: Card) -> None:
        card.title(self.decision.title)
        card.note(f"Click a dot on the path of {self.view.name(self.mover)}.")
        if (shown := self.shown) is not None:
            card.forecast(self.decision.forecast(shown))
        card.confirm(self.confirmation, primary=False)
        self.add_options(card)
