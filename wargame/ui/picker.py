"""A dialog in which to pick one of many, each with a few words about it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pygame import FRect

from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import frame
from wargame.ui.widgets import draw_swatches, heading

_HEADING = 28
_MOST_LINES = 6


class Entry(NamedTuple):
    key: str
    name: str
    text: str
    heading: str = ""
    usable: bool = True
    colours: Sequence[str] = ()


def _text_height(canvas: Canvas, entry: Entry, width: float) -> float:
    return canvas.height_of("\n".join(canvas.lines(entry.text, width, 12)[:_MOST_LINES]), width, 12)


class Picker:
    def __init__(
        self, title: str, entries: Sequence[Entry], choose: Callable[[str], object], chosen: str | None = None
    ) -> None:
        """`chosen` is the key of the one that is in use."""
        self.title, self.entries, self.choose, self._scroll = title, entries, choose, Scroll()
        self._chosen = chosen

    def draw(self, canvas: Canvas, close: Action) -> None:
        columns = 1 if len(self.entries) < 5 else 3
        width = 520 if columns == 1 else 400
        sections = [(title, list(group)) for title, group in groupby(self.entries, lambda entry: entry.heading)]
        pitches = [46 + max(_text_height(canvas, each, width - 34) for each in entries) for _, entries in sections]
        heights = [
            _HEADING * bool(title) + pitch * -(-len(entries) // columns)
            for (title, entries), pitch in zip(sections, pitches, strict=True)
        ]
        rect = frame(canvas, self.title, (columns * width + 40, min(760, sum(heights) + 76)), close)
        canvas.button(Hotspot("close picker", FRect(rect.right - 80, rect.y - 42, 80, 28), close), "Cancel", size=12)
        top = self._scroll.watch(canvas, "picker", rect.inflate(20, 0), sum(heights) - 8)
        with canvas.clipped(rect):
            for (title, entries), pitch, height in zip(sections, pitches, heights, strict=True):
                heading(canvas, title, (rect.x, top + 6))
                for place, entry in enumerate(entries):
                    y = top + _HEADING * bool(title) + pitch * (place // columns)
                    self._draw_entry(canvas, FRect(rect.x + width * (place % columns), y, width - 8, pitch - 8), entry)
                top += height

    def _draw_entry(self, canvas: Canvas, row: FRect, entry: Entry) -> None:
        action = partial(self.choose, entry.key) if entry.usable else None
        lines, room = canvas.lines(entry.text, row.width - 26, 12), row.width - 26 - 40 * bool(entry.colours)
        hovered = canvas.spot(Hotspot(f"pick:{entry.key}", row.copy(), action, entry.text * (len(lines) > _MOST_LINES)))
        canvas.box(
            row, theme.HOVER if hovered and action else theme.CARD, 6, theme.GOLD if entry.key == self._chosen else None
        )
        canvas.text(entry.name, (row.x + 13, row.y + 8), 15, theme.TEXT if action else theme.FAINT, True, room=room)
        if entry.colours:
            draw_swatches(canvas, FRect(row.right - 44, row.y + 10, 32, 16), entry.colours)
        ink = theme.MUTED if action else theme.TONES["bad"]
        canvas.paragraph("\n".join(lines[:_MOST_LINES]), (row.x + 13, row.y + 30), row.width - 26, 12, ink)
