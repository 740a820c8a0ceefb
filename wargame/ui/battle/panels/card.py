"""The card at the top right, which a tool fills row by row with what the decision offers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from wargame.engine.attacks import Forecast
from wargame.engine.decisions import Option
from wargame.ui import theme
from wargame.ui.battle.panels.reasons import draw_plan, plan_height
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.learn.prose import PLAIN, Prose

PAD = 13
BACK = 46
"""The width of the button that puts a model down."""


class Chip(NamedTuple):
    id: str
    label: str
    action: Action | None
    tip: str = ""
    chosen: bool = False


def percent(probability: float) -> str:
    return "<1%" if 0 < probability <= 0.005 else ">99%" if 0.995 <= probability < 1 - 1e-9 else f"{probability:.0%}"


def percents(probabilities: Sequence[float]) -> list[str]:
    """They add up to 100. The first is rounded as it would be alone, since the target wears it too."""
    shares = [round(100 * each) for each in probabilities]
    words = [percent(each) for each in probabilities]
    spare = [place for place, share in enumerate(shares) if place and 1 < share < 99]
    off = round(100 * sum(probabilities)) - sum(shares)
    step = 1 if off > 0 else -1
    for place in sorted(spare, key=lambda place: step * (shares[place] - 100 * probabilities[place]))[: abs(off)]:
        words[place] = f"{shares[place] + step}%"
    return words


class Card:
    """Rows are gathered first, since the background has to be drawn before them and be as tall as they are."""

    def __init__(self, canvas: Canvas, room: FRect, prose: Prose = PLAIN) -> None:
        self.canvas, self.room, self._write = canvas, room, partial(prose.write, canvas)
        self.left, self.width = room.x + PAD, room.width - 2 * PAD
        self._rows: list[tuple[float, Callable[[float], object]]] = []
        self._options = 0
        self.back: Action | None = None
        """It gets a button beside the next title."""

    @property
    def _content(self) -> float:
        return sum(height for height, _ in self._rows) + 2 * PAD - 6 if self._rows else 0

    @property
    def height(self) -> float:
        return min(self._content, self.room.height)

    def draw(self, scroll: Scroll) -> None:
        if not self._rows:
            return
        rect = FRect(self.room.topleft, (self.room.width, self.height))
        self.canvas.box(rect, theme.CARD, 8)
        y = scroll.watch(self.canvas, "card", rect, self._content) + PAD - 3
        with self.canvas.clipped(rect):
            for height, paint in self._rows:
                paint(y)
                y += height

    def _paragraph(self, text: str, size: float, colour: theme.Colour, bold: bool, width: float) -> None:
        height = self.canvas.height_of(text, width, size, bold) + 7
        self._rows.append((height, lambda y: self._write(text, (self.left, y), width, size, colour, bold)))

    def title(self, text: str, colour: theme.Colour = theme.TEXT) -> None:
        back, self.back = self.back, None

        def paint(y: float) -> None:
            rect = FRect(self.left + self.width - BACK, y, BACK, 22)
            spot = Hotspot("put down", rect, back, "Take this back, and choose again (Esc, or a right-click).")
            self.canvas.button(spot, "Back", size=11.5, fill=theme.BAR)

        if back:
            self._rows.append((0, paint))
        self._paragraph(text, 16, colour, True, self.width - (BACK + 4 if back else 0))

    def rule(self) -> None:
        """Parts the rows so far from those that follow, if any do."""
        count = len(self._rows) + 1

        def paint(y: float) -> None:
            if len(self._rows) > count:
                self.canvas.box(FRect(self.room.x, y + 1, self.room.width, 3), theme.BAR)

        self._rows.append((12, paint))

    def plan(self, label: str, reasons: list[str], name: str = "", tip: str = "") -> None:
        """With a name, it answers the mouse."""
        height = plan_height(self.canvas, label, reasons, self.width, 12)

        def paint(y: float) -> None:
            rect = FRect(self.left - 5, y - 2, self.width + 10, height + 5)
            if name and self.canvas.spot(Hotspot(name, rect, tip=tip)):
                self.canvas.box(rect, theme.HOVER, 5)
            draw_plan(self.canvas, label, reasons, (self.left, y), self.width, 12)

        self._rows.append((height + 8, paint))

    def note(self, text: str, colour: theme.Colour = theme.MUTED) -> None:
        self._paragraph(text, 12, colour, False, self.width)

    def chips(self, chips: list[Chip]) -> None:
        x, row, places = 0.0, 0, []
        for chip in chips:
            width = min(self.width, self.canvas.width_of(chip.label, 12, True) + 18)
            if x + width > self.width:
                x, row = 0.0, row + 1
            places.append(FRect(self.left + x, row * 29, width, 25))
            x += width + 4

        def paint(y: float) -> None:
            for chip, place in zip(chips, places, strict=True):
                spot = Hotspot(chip.id, place.move(0, y), chip.action, chip.tip)
                self.canvas.button(spot, chip.label, chosen=chip.chosen, size=12, fill=theme.BAR)
                if chip.chosen:
                    self.canvas.box(FRect(place.x + 7, y + place.bottom - 3, place.width - 14, 2), theme.GOLD)

        self._rows.append(((row + 1) * 29 + 5, paint))

    def slider(self, numbers: range, value: int, change: Callable[[int], object]) -> None:
        """It is dragged, or stepped with the wheel, its buttons and the + and - keys."""
        canvas, span = self.canvas, len(numbers) - 1

        def paint(y: float) -> None:
            middle, track = self.left + self.width / 2, FRect(self.left + 8, y + 36, self.width - 16, 24)
            canvas.text(str(value), (middle, y + 16), 24, theme.GOLD, True, "center")
            for name, sign, step, key in (("less", "-", -1, pygame.K_MINUS), ("more", "+", 1, pygame.K_EQUALS)):
                rect = FRect(middle + 62 * step - 18, y + 2, 36, 28)
                canvas.button(
                    Hotspot(name, rect, partial(change, value + step), key=key), sign, size=16, fill=theme.BAR
                )
            spot = Hotspot("slider", track, drag=lambda share: change(numbers[round(share * span)]))
            spot.scroll = lambda notches: change(value + round(notches))
            canvas.spot(spot)
            x = track.x + track.width * (value - numbers[0]) / span
            canvas.box(FRect(track.x, track.centery - 3, track.width, 6), theme.BAR, 3)
            canvas.box(FRect(track.x, track.centery - 3, x - track.x, 6), theme.GOLD, 3)
            canvas.box(FRect(x - 8, track.centery - 8, 16, 16), theme.TEXT, 8)

        self._rows.append((68, paint))

    def forecast(self, forecast: Forecast) -> None:
        canvas, left, room = self.canvas, self.left, self.width - 100
        # Where one line is too long for the columns, each has its reasons on a row of their own.
        stacked = any(len(line.needs) > 11 or canvas.width_of(line.name, 13) > 70 for line in forecast.lines)
        for line in forecast.lines:
            reasons = ", ".join(line.reasons)
            if stacked:
                self._stacked(line.name, line.needs, reasons)
                continue

            def paint(y: float, name: str = line.name, needs: str = line.needs, reasons: str = reasons) -> None:
                self._write(name, (left, y), 100, 13, theme.MUTED, label=True)
                canvas.text(needs, (left + 75, y + 9), 15 if len(needs) < 4 else 12, theme.GOLD, True, "center")
                self._write(reasons, (left + 100, y + 1), room, 12)

            self._rows.append((max(17, canvas.height_of(reasons, room, 12)) + 7, paint))

        if not forecast.chances:
            return

        def paint_bar(y: float) -> None:
            x = left
            canvas.box(FRect(left, y + 3, self.width, 13), theme.CHOSEN, 4)
            for chance in (
                each for each in forecast.chances if each.tone != "plain" or each is not forecast.chances[-1]
            ):
                with canvas.clipped(FRect(x, y, self.width * chance.probability, 20)):
                    canvas.box(FRect(left, y + 3, self.width, 13), theme.TONES[chance.tone], 4)
                x += self.width * chance.probability

        self._rows.append((22, paint_bar))
        x = 0.0
        labels: list[list[tuple[float, str, theme.Colour]]] = [[]]
        figures = percents([each.probability for each in forecast.chances])
        figures += [percent(each.probability) for each in forecast.risks]
        for chance, figure in zip((*forecast.chances, *forecast.risks), figures, strict=True):
            text = f"{figure} {chance.label}"
            width = canvas.width_of(text, 12, True)
            if x + width > self.width:
                x = 0.0
                labels.append([])
            labels[-1].append((x, text, theme.TONES[chance.tone]))
            x += width + 14
        for row in labels:
            self._rows.append((19, partial(self._labels, row)))
        self._rows.append((5, lambda _: None))

    def _stacked(self, name: str, needs: str, reasons: str) -> None:
        """What is needed stands beside the name, or under it if both do not fit."""
        canvas, left, width = self.canvas, self.left, self.width
        down = 17 * (canvas.width_of(name, 13) + canvas.width_of(needs, 13, True) + 6 > width)

        def paint(y: float) -> None:
            canvas.text(name, (left, y), 13, room=width)
            at = (left, y + down) if down else (left + width, y)
            canvas.text(needs, at, 13, theme.GOLD, True, "topleft" if down else "topright", width)
            self._write(reasons, (left, y + down + 17), width, 11.5, theme.MUTED)

        self._rows.append((down + 20 + canvas.height_of(reasons, width, 11.5), paint))

    def _labels(self, row: list[tuple[float, str, theme.Colour]], y: float) -> None:
        for x, text, colour in row:
            self.canvas.text(text, (self.left + x, y), 12, colour, True)

    def confirm(self, confirmation: tuple[str, Action | None] | None, primary: bool = True) -> None:
        if confirmation:
            label, action = confirmation

            def paint(y: float) -> None:
                spot = Hotspot("confirm", FRect(self.left, y, self.width, 34), action, key=pygame.K_RETURN)
                self.canvas.button(
                    spot, f"{label}   (Enter)", primary=primary, size=14, fill=theme.CHOSEN if action else theme.BAR
                )

            self._rows.append((40, paint))

    def button(self, name: str, label: str, action: Action, tip: str = "", key: int | None = None) -> None:
        def paint(y: float) -> None:
            spot = Hotspot(name, FRect(self.left, y, self.width, 28), action, tip, key)
            self.canvas.button(spot, label, fill=theme.BAR)

        self._rows.append((34, paint))

    def option(self, option: Option, action: Action) -> bool:
        """Returns whether the mouse is on it."""
        canvas, room, name = self.canvas, self.width - 20, f"option:{option.id}"
        self._options += 1
        number, text = self._options, "" if option.passes else option.text
        height = 28 + canvas.height_of(text, room, 11.5) + (2 if text else 0)

        def paint(y: float) -> None:
            rect = FRect(self.left, y, self.width, height)
            key = pygame.K_0 + number if number < 10 else None
            tip = option.why_not or (option.text if option.passes else "")
            hovered = canvas.spot(Hotspot(name, rect, None if option.why_not else action, tip, key))
            canvas.box(rect, theme.HOVER if hovered and not option.why_not else theme.BAR, 6)
            ink = theme.FAINT if option.why_not else theme.GOLD if option.cost else theme.TEXT
            if key:
                cap = FRect(rect.right - 23, y + 6, 17, 17)
                canvas.box(cap, theme.CARD if option.why_not else theme.CHOSEN, 4)
                canvas.text(str(number), cap.center, 11, theme.FAINT if option.why_not else theme.TEXT, True, "center")
            taken = 12 + canvas.text(option.cost, (rect.right - 29, y + 14), 12, ink, True, "midright")
            canvas.text(option.label, (rect.x + 10, y + 14), 13, ink, True, "midleft", room - taken - 12)
            canvas.paragraph(text, (rect.x + 10, y + 24), room, 11.5, theme.FAINT if option.why_not else theme.MUTED)

        self._rows.append((height + 4, paint))
        return canvas.is_under_mouse(name)
