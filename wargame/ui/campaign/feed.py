"""Entries of the journal, with their dice."""

import math
from collections.abc import Sequence
from functools import lru_cache

from pygame import FRect, Surface

from wargame.editions.campaign.ledger import Entry, Line
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.art.pen import Pen
from wargame.ui.canvas import XY, Canvas, Scroll

_TITLE, _MARGIN, _GAP = 34, 14, 6


@lru_cache(maxsize=8)
def _kite(pixels: int) -> Surface:
    pen = Pen(40)
    pen.shape([(0, -1), (0.98, -0.2), (0.98, 0.3), (0, 1), (-0.98, 0.3), (-0.98, -0.2)], (178, 184, 192))
    pen.shape([(0, -1), (0.8, 0.3), (0, 0.74), (-0.8, 0.3)], (238, 238, 234))
    return pen.shrunk(pixels)


def _draw_die(canvas: Canvas, face: int, sides: int, at: XY, size: float) -> None:
    if sides == 6:
        canvas.image(glyphs.die(face, True, round(size * canvas.scale)), at)
    else:
        canvas.image(_kite(round(1.1 * size * canvas.scale)), at)
        canvas.text(str(face), at, size * 0.5, theme.INK, True, "center")


class Feed:
    def __init__(self, name: str, size: float, die: float) -> None:
        self._name, self._size, self._die = name, size, die
        self.scroll = Scroll()
        self._page = self._below = 0.0
        self._heights: dict[tuple[str, int, float, float], float] = {}

    def turn_page(self) -> bool:
        """Scrolls on, if there is more below."""
        more = self._below > _MARGIN
        self.scroll.offset, self._below = self.scroll.offset + more * (self._page - _TITLE), 0.0
        return more

    def _dice_across(self, count: int, width: float) -> int:
        return min(count, int(0.55 * width / (self._die + 4)))

    def _room(self, line: Line, width: float) -> float:
        return width - (self._die + 4) * self._dice_across(len(line.dice), width) - 6

    def _height(self, canvas: Canvas, line: Line, width: float) -> float:
        key = line.text, len(line.dice), width, canvas.scale
        if key not in self._heights:
            rows = math.ceil(len(line.dice) / max(1, self._dice_across(len(line.dice), width)))
            words = canvas.height_of(line.text, self._room(line, width), self._size)
            self._heights[key] = max(words, rows * (self._die + 2)) + 4
        return self._heights[key]

    def draw(
        self, canvas: Canvas, area: FRect, entries: Sequence[Entry], names: Sequence[str], shown: float = math.inf
    ) -> None:
        """So many lines are `shown`. A fraction of one is a roll whose dice still tumble."""
        width = area.width - 10 - 2 * _MARGIN
        heights = [[self._height(canvas, line, width) for line in entry.lines] for entry in entries]
        y = self.scroll.watch(canvas, self._name, area, sum(_TITLE + sum(each) + 6 + _GAP for each in heights) - _GAP)
        with canvas.clipped(area):
            for entry, lines in zip(entries, heights, strict=True):
                card = FRect(area.x, y, area.width - 10, _TITLE + sum(lines) + 6)
                if shown >= 0 and card.colliderect(area):
                    self._draw_entry(canvas, card, entry, lines, names, shown)
                y, shown = card.bottom + _GAP, shown - len(lines)
        self._page, self._below = area.height, y - _GAP - area.bottom

    def _draw_entry(
        self, canvas: Canvas, card: FRect, entry: Entry, heights: list[float], names: Sequence[str], shown: float
    ) -> None:
        colour, x, width = theme.side_colour(entry.seat), card.x + _MARGIN, card.width - 2 * _MARGIN
        canvas.box(card, theme.CARD, 6)
        canvas.box(FRect(card.x, card.y + 6, 3, card.height - 12), theme.FAINT if entry.seat is None else colour, 1)
        taken = canvas.text(entry.title, (x, card.y + 18), 14, bold=True, anchor="midleft", room=width)
        if entry.seat is not None and names[entry.seat] not in entry.title and taken < width - 60:
            canvas.text(names[entry.seat], (x + width, card.y + 18), 12, colour, True, "midright", width - taken - 12)
        y = card.y + _TITLE
        for place, (line, height) in enumerate(zip(entry.lines, heights, strict=True)):
            if place <= shown:
                self._draw_line(canvas, FRect(x, y, width, height - 4), line, min(1.0, shown - place))
            y += height

    def _draw_line(self, canvas: Canvas, rect: FRect, line: Line, settled: float) -> None:
        room, pitch = self._room(line, rect.width), self._die + 4
        ink = theme.TONES[line.tone] if line.dice or line.tone != "plain" else theme.TEXT
        top = rect.centery - canvas.height_of(line.text, room, self._size) / 2
        canvas.paragraph(line.text, (rect.x, top), room, self._size, ink)
        across = self._dice_across(len(line.dice), rect.width)
        for place, face in enumerate(line.dice):
            row, column = divmod(place, across)
            hop = 5 * (1 - settled) * abs(math.sin(9 * settled + place))
            at = rect.right - pitch * (across - column - 0.5), rect.y + (pitch - 2) * (row + 0.5) - hop
            showing = face if settled >= 1 else 1 + hash((place, int(7 * settled), face)) % line.sides
            _draw_die(canvas, showing, line.sides, at, self._die)
