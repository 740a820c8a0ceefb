"""The list itself, and what is wrong with it."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import FRect

from wargame.editions.base import Place
from wargame.editions.workshop import Row
from wargame.names import plural
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.rosters.bench import Bench
from wargame.ui.rosters.rows import draw_row
from wargame.ui.widgets import draw_swatches, heading

Select = Callable[[Place], object]
_HEADING, _INDENT = 22, 14
_MOST_VERDICT = 170
_EMPTY = "Nobody yet. Add from the left"


def row_id(place: Place) -> str:
    return "row:" + ".".join(map(str, place))


def _shown(bench: Bench) -> Iterator[tuple[Row, float, float, bool]]:
    """Each with its top, its height, and whether a heading is above it. Only the selected unit shows its models."""
    y, last = 0.0, ""
    for row in bench.rows:
        opened = bench.place in (each.place for each in (row, *row.inner))
        headed, last = row.heading != last, row.heading
        y += _HEADING * headed
        for each in (row, *row.inner * opened):
            height = 54 if each.kit and each.about else 42
            yield each, y, height, headed and each is row
            y += height + 4


class Listing:
    def __init__(self, side: int = 0, bound: bool = False) -> None:
        """A list that is `bound` keeps its colours, and has no open play to fall back on."""
        self._side, self._bound = side, bound
        self._rows, self._faults = Scroll(), Scroll()
        self._revealed: Place = ()

    def draw(self, canvas: Canvas, rect: FRect, bench: Bench, select: Select) -> None:
        canvas.box(rect, theme.BAR, 10)
        own = FRect(rect.x + 10, rect.y + 10, rect.width - 20, 44)
        self._draw_box(canvas, own, None, bench, select)
        draw_swatches(canvas, FRect(own.x + 9, own.y + 11, 29, 22), bench.colours)
        canvas.text("The whole list", (own.x + 48, own.y + 14), 13.5, bold=True, anchor="midleft")
        if not self._bound:
            canvas.text("Colours and more", (own.right - 10, own.y + 14), 11.5, theme.LINK, anchor="midright")
        canvas.text(bench.summary, (own.x + 48, own.y + 30), 11.5, theme.MUTED, anchor="midleft", room=own.width - 56)
        bottom = self._draw_verdict(canvas, rect, bench, select)
        self._draw_rows(canvas, FRect(rect.x, own.bottom + 8, rect.width - 1, bottom - own.bottom - 16), bench, select)

    def _draw_box(self, canvas: Canvas, rect: FRect, row: Row | None, bench: Bench, select: Select) -> None:
        """A unit's own models are sunk, to tell them from the units that are attached to it."""
        place, tip = (row.place, f"{row.name}\n{row.kit}" * bool(row.kit)) if row else ((), "")
        hovered = canvas.spot(Hotspot(row_id(place), rect.copy(), partial(select, place), tip))
        fill = theme.HOVER if hovered else theme.INK if row and row not in bench.rows else theme.CARD
        canvas.box(rect, fill, 6, theme.GOLD if place == bench.place else None)

    def _draw_rows(self, canvas: Canvas, area: FRect, bench: Bench, select: Select) -> None:
        shown, faulty = list(_shown(bench)), {fault.place for fault in bench.faults}
        if not shown:
            advice = _EMPTY + ', or choose "Fill for me"' * (not self._bound) + "."
            canvas.paragraph(advice, (area.x + 14, area.y + 6), area.width - 28, 13, theme.MUTED)
            return
        for row, y, height, _ in shown if bench.place != self._revealed else ():
            if row.place == bench.place:
                below = height + 46 * len(row.inner)
                self._rows.offset = min(y - _HEADING, max(self._rows.offset, y + below - area.height))
        self._revealed = bench.place
        top = self._rows.watch(canvas, "rows", area, shown[-1][1] + shown[-1][2])
        with canvas.clipped(area):
            for row, y, height, headed in shown:
                if headed:
                    heading(canvas, row.heading, (area.x + 12, top + y - _HEADING + 2))
                indent = _INDENT * row.depth
                rect = FRect(area.x + 10 + indent, top + y, area.width - 19 - indent, height)
                self._draw_box(canvas, rect, row, bench, select)
                if rect.colliderect(area):
                    ink = theme.TONES["bad"] if row.place in faulty else theme.TEXT
                    draw_row(canvas, rect, row, bench.colours, ink, self._side)

    def _draw_verdict(self, canvas: Canvas, panel: FRect, bench: Bench, select: Select) -> float:
        """At the foot of the panel. Returns its top."""
        width, tone = panel.width - 46, theme.TONES["warning" if bench.faults else "good"]
        lines = [(fault.text, fault.place, theme.TEXT) for fault in bench.faults]
        lines += [(note, (), theme.MUTED) for note in bench.notes]
        heights = [canvas.height_of(text, width, 12) + 5 for text, _, _ in lines]
        height = min(_MOST_VERDICT, 36 + sum(heights))
        rect = FRect(panel.x + 10, panel.bottom - 10 - height, panel.width - 20, height)
        canvas.box(rect, theme.INK, 6, theme.shade(tone, 0.55))
        problems = plural(len(bench.faults), "problem") + ": open play only" * (not self._bound)
        title = problems if bench.faults else "Legal"
        canvas.text(title, (rect.x + 12, rect.y + 18), 13.5, tone, True, "midleft")
        area = FRect(rect.x, rect.y + 32, rect.width, rect.height - 35)
        y = self._faults.watch(canvas, "faults", area, sum(heights) - 5)
        with canvas.clipped(area):
            for number, ((text, place, ink), tall) in enumerate(zip(lines, heights, strict=True)):
                spot = Hotspot(f"fault:{number}", FRect(area.x, y, width + 12, tall), partial(select, place))
                canvas.paragraph(text, (area.x + 12, y), width, 12, theme.LINK if place and canvas.spot(spot) else ink)
                y += tall
        return rect.y
