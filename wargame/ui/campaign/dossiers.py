"""A list of fighters or units with their records, beside the datacard of one of them."""

from collections.abc import Callable, Container, Sequence
from functools import partial

from pygame import FRect

from wargame.editions.campaign.display import Dossier
from wargame.engine.display import Blurb
from wargame.ui import theme
from wargame.ui.campaign.widgets import draw_dossier_figure
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.rosters.datacard import DatacardPanel
from wargame.ui.widgets import draw_nothing

_CARD, _ROW, _MARKS = 290, 46, 20


def _height(dossier: Dossier) -> float:
    return _ROW + _MARKS * bool(dossier.marks or dossier.absent)


class Dossiers:
    def __init__(self, seat: int) -> None:
        self.seat, self.shown = seat, 0
        self._scroll, self._datacard = Scroll(), DatacardPanel()

    def show(self, place: int) -> None:
        if place != self.shown:
            self.shown, self._datacard = place, DatacardPanel()

    def reveal(self, dossiers: Sequence[Dossier], place: int) -> None:
        self.show(place)
        self._scroll.offset = sum(_height(each) + 4 for each in dossiers[: max(0, place - 3)])

    def draw(
        self,
        canvas: Canvas,
        rect: FRect,
        dossiers: Sequence[Dossier],
        toggle: Callable[[int], object] | None = None,
        picked: Container[int] = (),
    ) -> None:
        """With `toggle`, each has a box to tick, and the datacard follows the mouse."""
        if not dossiers:
            draw_nothing(canvas, rect, "Nobody is left", "This force has no members.")
            return
        self.shown = min(self.shown, len(dossiers) - 1)
        area = FRect(rect.x, rect.y + 22, rect.width - _CARD - 2, rect.height - 22)
        columns, right = list[FRect](), area.right - 16
        for n, (name, _) in reversed(list(enumerate(dossiers[0].cells))):
            figures = (canvas.width_of(each.cells[n][1], 13.5, True) for each in dossiers if n < len(each.cells))
            width = min(92.0, max(canvas.width_of(name, 11), *figures) + 14)
            canvas.text(name, (right - width / 2, rect.y + 2), 11, theme.MUTED, anchor="midtop", room=width - 2)
            columns.insert(0, FRect(right - width, 0, width, 0))
            right -= width
        y = self._scroll.watch(canvas, "dossiers", area, sum(_height(each) + 4 for each in dossiers) - 4)
        with canvas.clipped(area):
            for place, dossier in enumerate(dossiers):
                row = FRect(area.x, y, area.width - 10, _height(dossier))
                action = (None if dossier.absent else partial(toggle, place)) if toggle else partial(self.show, place)
                hovered = canvas.spot(Hotspot(f"dossier:{place}", row.copy(), action))
                if hovered and toggle:
                    self.show(place)
                lit = place in picked if toggle else place == self.shown
                fill = theme.HOVER if lit or (hovered and action) else theme.CARD
                canvas.box(row, fill, 6, theme.GOLD if lit else None)
                if toggle:
                    box = FRect(row.x + 10, row.y + 16, 14, 14)
                    canvas.box(box, theme.GOLD if lit else theme.BAR, 4, None if lit else theme.FAINT)
                    row.x, row.width = row.x + 24, row.width - 24
                if row.colliderect(area):
                    self._draw_row(canvas, row, dossier, columns, hovered)
                y = row.bottom + 4
        self._draw_card(canvas, FRect(rect.right - _CARD, rect.y, _CARD, rect.height), dossiers[self.shown])

    def _draw_row(self, canvas: Canvas, row: FRect, dossier: Dossier, columns: list[FRect], hovered: bool) -> None:
        ink, x, y = theme.FAINT if dossier.absent else theme.TEXT, row.x + 52, row.y + _ROW / 2
        room = (columns[0].x if columns else row.right) - x - 4
        draw_dossier_figure(canvas, dossier, self.seat, (row.x + 26, y), 15)
        canvas.text(dossier.name, (x, y - 8), 13.5, ink, True, "midleft", room)
        canvas.text(dossier.role, (x, y + 9), 11.5, theme.MUTED, anchor="midleft", room=room)
        for column, (_, figure) in zip(columns, dossier.cells, strict=False):
            canvas.text(figure, (column.centerx, y), 13.5, ink, True, "center", column.width - 4)
        marks = [(dossier.absent, "", "bad")] * bool(dossier.absent) + list(dossier.marks)
        for place, (name, text, tone) in enumerate(marks):
            width, colour = canvas.width_of(name, 10.5, True) + 12, theme.TONES[tone]
            if place and x + width > row.right - 30:
                canvas.text(f"+{len(marks) - place}", (x, y + 29), 10.5, theme.MUTED, True, "midleft")
                break
            pill = canvas.pill(name, (x + width / 2, y + 29), colour, theme.INK, 10.5)
            if hovered and text and pill.collidepoint(canvas.mouse):
                canvas.tip = f"{name}\n{text}"
            x += width + 4

    def _draw_card(self, canvas: Canvas, card: FRect, dossier: Dossier) -> None:
        canvas.box(card, theme.INK, 8)
        draw_dossier_figure(canvas, dossier, self.seat, (card.x + 38, card.y + 40), 22)
        x, room = card.x + 76, card.width - 86
        y = card.y + 18 + canvas.paragraph(dossier.name, (x, card.y + 16), room, 15, bold=True)
        y = max(card.y + 80, y + 10 + canvas.paragraph(dossier.role, (x, y), room, 12, theme.MUTED))
        listed = {each.name for each in dossier.sheet.abilities}
        gained = tuple(Blurb(mark.name, mark.text) for mark in dossier.marks if mark.name not in listed)
        sheet = dossier.sheet._replace(abilities=(*gained, *dossier.sheet.abilities))
        self._datacard.draw(canvas, FRect(card.x, y, card.width - 1, card.bottom - y - 8), sheet)
