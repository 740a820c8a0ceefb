"""The datacard of whatever is selected."""

from collections.abc import Sequence
from itertools import groupby

from pygame import FRect

from wargame.editions.workshop import Cells, Sheet
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Scroll
from wargame.ui.widgets import heading


def _table(canvas: Canvas, at: FRect, rows: Sequence[tuple[str, Cells, str]], size: float) -> float:
    """Each name has a line of its own, above its figures. Returns the height."""
    y = at.y
    for headings, group in groupby(rows, lambda row: [name for name, _ in row[1]]):
        alike = list(group)
        needs = [
            max(canvas.width_of(name, 10.5), *(canvas.width_of(cells[n][1], size, True) for _, cells, _ in alike))
            for n, name in enumerate(headings)
        ]
        slack = (at.width - sum(needs)) / len(needs)
        middles = [at.x + sum(needs[:n]) + slack * (n + 0.5) + need / 2 for n, need in enumerate(needs)]
        for name, x in zip(headings, middles, strict=True):
            canvas.text(name, (x, y), 10.5, theme.MUTED, anchor="midtop")
        y += 17
        for name, cells, notes in alike:
            height = 44 + canvas.height_of(notes, at.width - 16, 11.5)
            canvas.box(FRect(at.x, y, at.width, height), theme.CARD, 6)
            canvas.text(name, (at.x + 8, y + 4), 12, theme.LINK, room=at.width - 16)
            for (_, figure), x in zip(cells, middles, strict=True):
                canvas.text(figure, (x, y + 30), size, bold=True, anchor="center")
            canvas.paragraph(notes, (at.x + 8, y + 40), at.width - 16, 11.5, theme.MUTED)
            y += height + 4
        y += 8
    return y - at.y


class DatacardPanel:
    def __init__(self) -> None:
        self._scroll, self._height = Scroll(), 0.0

    def draw(self, canvas: Canvas, area: FRect, sheet: Sheet) -> None:
        top = self._scroll.watch(canvas, "datacard", area, self._height)
        at = FRect(area.x + 12, top, area.width - 23, 0)
        with canvas.clipped(area):
            at.y += _table(canvas, at, [(name, cells, "") for name, cells in sheet.profiles], 14)
            at.y += _table(canvas, at, sheet.weapons, 12.5)
            if sheet.abilities:
                heading(canvas, "Rules", at.topleft)
                at.y += 20
            for name, text in sheet.abilities:
                canvas.text(name, at.topleft, 12.5, bold=True, room=at.width)
                at.y += 24 + canvas.paragraph(text, (at.x, at.y + 18), at.width, 11.5, theme.MUTED)
        self._height = at.y - top
