"""One target's chart: close combat as bars, and each gun as a line over the ranges."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pygame import FRect

from wargame.editions.lab import COVERS, Cover
from wargame.ui import theme
from wargame.ui.canvas import XY, Canvas
from wargame.ui.lab.bench import Outcome
from wargame.ui.lab.study import Band, Study
from wargame.ui.theme import Colour

PALETTE = theme.SIDES
_GRID = (42, 48, 59)
_DASHES = ((9.0, 5.0), (2.5, 4.0))
"""Ink and gap, for the two covers that are not the chosen one."""
_MELEE = 84.0
"""The width of the close combat column."""


class Probe(NamedTuple):
    """The point that the details are about."""

    target: int
    weapon: int
    inches: int
    """0 for close combat."""


def figure(study: Study, target: Band, value: float) -> str:
    """A measure as the charts' axes show it."""
    return f"{value:.1%}" if study.any_effect or target.number == 1 else f"{value:.2f}"


def dashes(study: Study, cover: Cover) -> tuple[float, float] | None:
    others = [each for each in COVERS if each != study.cover]
    return _DASHES[others.index(cover)] if cover in others else None


def stroke(canvas: Canvas, start: XY, length: float, colour: Colour, dash: tuple[float, float] | None) -> None:
    """A level line."""
    (x, y), (ink, gap), thickness = start, dash or (length, 1), 1.8 if dash else 2.8
    for place in range(math.ceil(length / (ink + gap))):
        along = place * (ink + gap)
        canvas.box(FRect(x + along, y - thickness / 2, min(ink, length - along), thickness), colour)


def _tick(span: float, most: int) -> float:
    """The least round step that covers the span in so many."""
    return next(s for power in range(-3, 3) for n in (1, 2, 5) if (s := n * 10.0**power) * most >= span - 1e-9)


class Chart:
    def __init__(self, study: Study, row: int, rect: FRect) -> None:
        self.study, self.row, self.target = study, row, study.targets[row]
        self.plot = FRect(rect.x + 50, rect.y + 24, rect.width - 62, rect.height - 46)
        reaches = [reach for weapon in study.charted if (reach := study.arms[weapon].reach) is not None]
        self.blades = [weapon for weapon in study.charted if study.arms[weapon].reach is None]
        self.guns = [weapon for weapon in study.charted if weapon not in self.blades]
        self.stride = next((step for step in (1, 2, 3, 6, 12, 24) if step * 12 >= max(reaches, default=12)), 48)
        self.furthest = self.stride * math.ceil(max([1, *reaches] if reaches else [12]) / self.stride)
        values = [v for weapon in study.charted for cover in COVERS for v in self._values(weapon, cover) if v]
        highest = max(values, default=1.0)
        self.step = _tick(highest, max(2, min(8, int(self.plot.height // 28))))
        self.top = self.step * max(1, math.ceil(highest / self.step - 1e-9))
        self.zero = self.plot.x + _MELEE + 14

    def _value(self, outcome: Outcome | None) -> float | None:
        return None if outcome is None or isinstance(outcome, str) else self.study.measure(outcome)

    def _values(self, weapon: int, cover: Cover) -> Iterator[float | None]:
        for _, same in groupby(self.study.curve(weapon, self.target, cover), id):
            run = list(same)
            yield from [self._value(run[0])] * len(run)

    def x(self, inches: float) -> float:
        return self.zero + (self.plot.right - self.zero) * inches / self.furthest

    def y(self, value: float) -> float:
        return self.plot.bottom - self.plot.height * value / self.top

    def _bar(self, weapon: int) -> FRect:
        width = min(26.0, (_MELEE - 8) / len(self.blades))
        left = self.plot.x + _MELEE / 2 + width * (self.blades.index(weapon) - len(self.blades) / 2)
        value = next(self._values(weapon, self.study.cover), None) or 0.0
        height = max(2.0, self.plot.bottom - self.y(value))
        return FRect(left + 1, self.plot.bottom - height, width - 2, height)

    def probe(self, mouse: XY, old: Probe) -> Probe:
        """The range under the mouse, and the weapon whose line is nearest to it."""
        x, y = mouse
        if x < self.zero - 7:
            nearest = min(self.blades, key=lambda each: abs(self._bar(each).centerx - x), default=old.weapon)
            return Probe(self.row, nearest, 0)
        inches = max(1, min(self.furthest, math.ceil((x - self.zero) / (self.x(1) - self.zero))))

        def distance(weapon: int) -> tuple[float, bool]:
            value = self._value(self.study.outcome(weapon, self.target, self.study.cover, inches))
            return math.inf if value is None else abs(
                self.y(value) - self._lift(weapon, inches) - y
            ), weapon != old.weapon

        return Probe(self.row, min(self.guns, key=distance, default=old.weapon), inches)

    def _lift(self, weapon: int, inches: int) -> float:
        """Lines with the same odds are drawn side by side, so that none hides another. Nought stays nought."""

        def at(gun: int) -> float | None:
            value = self._value(self.study.outcome(gun, self.target, self.study.cover, inches))
            return value if value is None else round(value, 9)

        earlier = self.guns[: self.guns.index(weapon)]
        return 3.0 * min(3, [at(gun) for gun in earlier].count(own)) if (own := at(weapon)) else 0.0

    def draw(self, canvas: Canvas, probe: Probe) -> None:
        study, plot = self.study, self.plot
        if probe.target == self.row:
            left, right = (
                (self.x(probe.inches - 1), self.x(probe.inches)) if probe.inches else (plot.x, plot.x + _MELEE)
            )
            canvas.box(FRect(left, plot.y, max(2.0, right - left), plot.height).clip(plot), theme.CARD)
        self._draw_axes(canvas)
        for weapon in self.blades:
            if study.curve(weapon, self.target, study.cover):
                possible = next(self._values(weapon, study.cover)) is not None
                canvas.box(self._bar(weapon), PALETTE[study.charted[weapon]] if possible else theme.FAINT)
        for cover in (each for each in COVERS if each != study.cover and probe.weapon in self.guns):
            self._draw_line(canvas, probe.weapon, cover)
        for weapon in self.guns:
            self._draw_line(canvas, weapon, study.cover)
        if probe.target == self.row and probe.weapon in study.charted:
            self._draw_point(canvas, probe)
        if note := self._note():
            lines = canvas.lines(note, plot.right - self.zero - 40, 14)
            for place, line in enumerate(lines):
                at = (self.zero + plot.right) / 2, plot.centery + 19 * (place - (len(lines) - 1) / 2)
                canvas.text(line, at, 14, theme.MUTED, anchor="center")

    def _note(self) -> str:
        """Why there is no line."""
        curves = [self.study.curve(weapon, self.target, self.study.cover) for weapon in self.guns]
        if not curves:
            return "No gun is ticked." if any(arm.reach is not None for arm in self.study.arms) else "It has no gun."
        if not any(curves):
            return "Working it out…"
        refusals = [each for curve in curves for each in curve if isinstance(each, str)]
        return refusals[len(curves[0]) // 2] if all(curves) and len(refusals) == sum(map(len, curves)) else ""

    def _draw_axes(self, canvas: Canvas) -> None:
        study, plot = self.study, self.plot
        shares = study.any_effect or self.target.number == 1
        for place in range(round(self.top / self.step) + 1):
            value = place * self.step
            for left, right in ((plot.x, plot.x + _MELEE), (self.zero, plot.right)):
                canvas.box(FRect(left, self.y(value), right - left, 1.2), _GRID if place else theme.FAINT)
            label = f"{round(100 * value, 3):g}%" if shares else f"{round(value, 3):g}"
            canvas.text(label, (plot.x - 7, self.y(value)), 11.5, theme.MUTED, anchor="midright")
        for inches in range(0, self.furthest + 1, self.stride):
            canvas.box(FRect(self.x(inches), plot.bottom, 1.2, 4), theme.FAINT)
            canvas.text(f'{inches}"', (self.x(inches), plot.bottom + 4), 11.5, theme.MUTED, anchor="midtop")
        canvas.text("Close combat", (plot.x + _MELEE / 2, plot.bottom + 4), 11.5, theme.MUTED, anchor="midtop")
        what = f"Chance that it is {study.lab.removed}" if shares else f"Models {study.lab.removed}, on average"
        what = "Chance of any effect" if study.any_effect else what
        canvas.text(f"{what}, by range", (plot.x, plot.y - 13), 11.5, theme.MUTED, anchor="midleft")

    def _draw_line(self, canvas: Canvas, weapon: int, cover: Cover) -> None:
        colour, dash = PALETTE[self.study.charted[weapon]], dashes(self.study, cover)
        inches, before = 0, None
        for value, run in groupby(self._values(weapon, cover)):
            first, left, inches = inches + 1, self.x(inches), inches + len(list(run))
            lift = 0 if dash else max(self._lift(weapon, first), self._lift(weapon, inches))
            y = None if value is None else self.y(value) - lift
            if y is not None:
                stroke(canvas, (left, y), self.x(inches) - left, colour, dash)
                if before is not None and not dash:
                    canvas.box(FRect(left - 0.7, min(y, before), 1.4, abs(y - before)), colour)
            before = y

    def _draw_point(self, canvas: Canvas, probe: Probe) -> None:
        value = self._value(self.study.outcome(probe.weapon, self.target, self.study.cover, probe.inches))
        if value is None:
            return
        colour = PALETTE[self.study.charted[probe.weapon]]
        if probe.inches:
            x, y = self.x(probe.inches - 0.5), self.y(value) - self._lift(probe.weapon, probe.inches)
            canvas.box(FRect(x - 6, y - 6, 12, 12), colour, 6, theme.WHITE)
        else:
            x, y = self._bar(probe.weapon).midtop
        at = min(x, self.plot.right - 20), y - 19 if y - 28 > self.plot.y else y + 20
        canvas.pill(figure(self.study, self.target, value), at, colour, size=11.5)
