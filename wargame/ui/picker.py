"""A dialog in which to pick one of many, each with a few words about it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pygame import FRect

from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import frame

_HEADING = 28
_MOST_LINES = 6


class Entry(NamedTuple):
    key: str
    name: str
    text: str
    heading: str = ""
    usable: bool = True
    colours: Sequence[str] = ()


class Picker:
    def __init__(self, title: str, entries: Sequence[Entry], choose: Callable[[str], object]) -> None:
        self.title, self.entries, self.choose, self._scroll = title, entries, choose, Scroll()

    def draw(self, canvas: Canvas, close: Action) -> None:
        columns = 1 if len(self.entries) < 5 else 3
        width = 520 if columns == 1 else 400
        sections = [(heading, list(group)) for heading, group in groupby(self.entries, lambda entry: entry.heading)]
        pitches = [
            46
            + 12
            * 1.35
            * min(
                _MOST_LINES, max(len(canvas.lines(entry.text, width - 34, 12)) * bool(entry.text) for entry in entries)
            )
            for _, entries in sections
        ]
        heights = [
            _HEADING * bool(heading) + pitch * -(-len(entries) // columns)
            for (heading, entries), pitch in zip(sections, pitches, strict=True)
        ]
        rect = frame(canvas, self.title, (columns * width + 40, min(760, sum(heights) + 76)), close)
        canvas.button(Hotspot("close picker", FRect(rect.right - 80, rect.y - 42, 80, 28), close), "Cancel", size=12)
        top = self._scroll.watch(canvas, "picker", rect.inflate(20, 0), sum(heights) - 8)
        with canvas.clipped(rect):
            for (heading, entries), pitch, height in zip(sections, pitches, heights, strict=True):
                canvas.text(heading.upper(), (rect.x, top + 6), 11, theme.MUTED, True)
                for place, entry in enumerate(entries):
                    y = top + _HEADING * bool(heading) + pitch * (place // columns)
                    self._draw_entry(canvas, FRect(rect.x + width * (place % columns), y, width - 8, pitch - 8), entry)
                top += height

    def _draw_entry(self, canvas: Canvas, row: FRect, entry: Entry) -> None:
        action, lines = (
            partial(self.choose, entry.key) if entry.usable else None,
            canvas.lines(entry.text, row.width - 26, 12),
        )
        hovered = canvas.spot(Hotspot(f"pick:{entry.key}", row.copy(), action, entry.text * (len(lines) > _MOST_LINES)))
        canvas.box(row, theme.HOVER if hovered and action else theme.CARD, 6)
        canvas.text(
            entry.name, (row.x + 13, row.y + 8), 15, theme.TEXT if action else theme.FAINT, True, room=row.width - 26
        )
        for place, colour in enumerate(reversed(entry.colours)):
            canvas.box(FRect(row.right - 22 - 11 * place, row.y + 10, 10, 18), theme.shade(colour, 1), 2)
        ink = theme.MUTED if action else theme.TONES["bad"]
        canvas.paragraph("\n".join(lines[:_MOST_LINES]), (row.x + 13, row.y + 30), row.width - 26, 12, ink)
