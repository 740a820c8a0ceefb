"""The dialog that shows a battle report, and exports it."""

from functools import partial
from itertools import pairwise
from pathlib import Path

import pygame
from pygame import FRect

from wargame.engine.charting import plot
from wargame.engine.report import ABOUT_DEEDS, Chart, Report, Row, figure, victims_of
from wargame.engine.timeline import Timeline
from wargame.files.reports import export_report, report_as_html, report_as_text
from wargame.ui import theme
from wargame.ui.browser import open_in_browser
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import Buttons, button_row, frame
from wargame.ui.replay.pictures import pictures_of

ROW = 23
_DEEDS = (10, 300, 366, 432, 506, 560)
"""Where each column is. The first and the last start there, and the others are centred."""
_VERDICTS = {"lucky": "good", "unlucky": "bad"}


class ReportDialog:
    def __init__(self, timeline: Timeline, close: Action) -> None:
        self.report, self.close = Report(timeline), close
        self.side = 0
        """Whose deeds are listed."""
        self.saved: Path | None = None
        self._news, self._scroll = "", Scroll()
        self._luck, self._luck_note = self.report.luck_table(), self.report.luck_note()

    def draw(self, canvas: Canvas) -> None:
        report = self.report
        rect = frame(canvas, report.title, (1340, 784), self.close)
        winner = report.state.result and report.state.result.winner
        x = rect.right
        for side in reversed(report.sides):
            colour = theme.side_colour(side)
            x -= canvas.text(report.names[side], (x, rect.y + 2), 13, colour, True, "midright", 140) + 40
            canvas.box(FRect(x + 16, rect.y + 1, 18, 3), colour, 1)
        canvas.text(report.outcome, (rect.x, rect.y + 2), 14, theme.side_colour(winner), False, "midleft", x - rect.x)
        top = FRect(rect.x, rect.y + 22, rect.width, 196)
        width = (top.width + 12) / max(1, len(report.charts))
        for place, chart in enumerate(report.charts):
            self._draw_chart(canvas, FRect(top.x + width * place, top.y, width - 12, top.height), chart)
        if not report.charts:
            canvas.box(top, theme.CARD, 8)
            canvas.text("There is no score before the first round.", top.center, 14, theme.MUTED, anchor="center")
        deeds = FRect(rect.x, top.bottom + 12, 790, rect.bottom - top.bottom - 62)
        self._draw_deeds(canvas, deeds)
        self._draw_luck(canvas, FRect(deeds.right + 12, deeds.y, rect.right - deeds.right - 12, deeds.height))
        canvas.paragraph(self._news, (rect.x, rect.bottom - 36), 730, 12.5, theme.MUTED)
        buttons: Buttons = [
            *([("open export", "Open it", partial(open_in_browser, self.saved))] if self.saved else []),
            ("save text", "Save as text", partial(self._save, False)),
            ("save page", "Save as a web page", partial(self._save, True)),
            ("close", "Back", self.close),
        ]
        button_row(canvas, rect, buttons)

    def _draw_chart(self, canvas: Canvas, rect: FRect, chart: Chart) -> None:
        report = self.report
        canvas.box(rect, theme.CARD, 8)
        title = f"{chart.name}, by {report.rules.round_name}"
        canvas.text(title, (rect.x + 12, rect.y + 8), 14, bold=True, room=rect.width - 24)
        area = FRect(rect.x + 50, rect.y + 42, rect.width - 72, rect.height - 72)
        levels, columns, lines = plot(chart, report.milestones)
        for share, label in levels:
            y = area.y + area.height * share
            canvas.box(FRect(area.x, y, area.width, 1.2), theme.FAINT if label == "0" else theme.HOVER)
            canvas.text(label, (area.x - 10, y), 11, theme.MUTED, anchor="midright")
        pitch = area.width / (len(columns) - 1)
        for place, (share, label) in enumerate(columns):
            x = area.x + area.width * share
            canvas.text(label, (x, area.bottom + 16), 11, theme.MUTED, anchor="center")
            values = (f"{name}: {figure(line[place])}" for name, line in zip(report.names, chart.lines, strict=True))
            tip = "\n".join((f"{chart.name} · {report.milestones[place].caption}", *values))
            band = FRect(x - pitch / 2, area.y, pitch, area.height + 24).clip(rect)
            if canvas.spot(Hotspot(f"chart:{chart.name}:{place}", band, tip=tip)):
                canvas.box(FRect(x - 0.6, area.y, 1.2, area.height), theme.MUTED)
        for side, line in enumerate(lines):
            # Each is thinner than the last, so that sides that are level can both be seen.
            points = [
                ((area.x + area.width * x) * canvas.scale, (area.y + area.height * y) * canvas.scale) for x, y in line
            ]
            thick, colour = (len(lines) - side - 1) / (len(lines) - 1), theme.side_colour(side)
            for start, end in pairwise(points):
                pygame.draw.aaline(canvas.surface, colour, start, end, round((2 + 1.5 * thick) * canvas.scale))
            for point in points if pitch > 14 else ():
                pygame.draw.aacircle(canvas.surface, colour, point, (3 + 2 * thick) * canvas.scale)

    def _draw_deeds(self, canvas: Canvas, rect: FRect) -> None:
        report, table = self.report, self.report.deeds_table(self.side)
        canvas.box(rect, theme.CARD, 8)
        canvas.text("Deeds", (rect.x + 12, rect.y + 22), 14, bold=True, anchor="midleft")
        width = min(190, (rect.width - 90) / len(report.deeds))
        for place, side in enumerate(report.deeds):
            tab = FRect(rect.x + 80 + width * place, rect.y + 8, width - 6, 28)
            spot = Hotspot(f"deeds:{side}", tab, partial(self._list, side))
            canvas.button(spot, report.rules.side_names[side], chosen=side == self.side, size=12.5, fill=theme.BAR)
            canvas.box(FRect(tab.x + 10, tab.bottom - 3, tab.width - 20, 2), theme.side_colour(side))
        _draw_deeds_row(canvas, FRect(rect.x + 4, rect.y + 42, rect.width - 14, ROW), table.head, theme.MUTED)
        area = FRect(rect.x, rect.y + 42 + ROW, rect.width, rect.height - 86 - ROW)
        top = self._scroll.watch(canvas, "deeds", area, ROW * len(table.rows))
        best = max((len(deeds.victims) for deeds in report.deeds[self.side]), default=0)
        with canvas.clipped(area):
            for place, (row, deeds) in enumerate(zip(table.rows, report.deeds[self.side], strict=True)):
                line = FRect(rect.x + 4, top + ROW * place, rect.width - 14, ROW)
                tip = f"{deeds.name} took out\n{victims_of(deeds)}" * bool(deeds.victims)
                hovered = canvas.spot(Hotspot(f"deed:{place}", line.copy(), tip=tip))
                if hovered or not place % 2:
                    canvas.box(line, theme.HOVER if hovered else theme.BAR, 4)
                ink = theme.GOLD if best and len(deeds.victims) == best else theme.TEXT
                _draw_deeds_row(canvas, line, row, ink, theme.TONES["bad"] if deeds.ill else theme.MUTED)
        note = f"{ABOUT_DEEDS} Gold marks the deadliest. {report.deeds_note(self.side)}"
        canvas.paragraph(note, (rect.x + 14, area.bottom + 6), rect.width - 28, 11.5, theme.MUTED)

    def _draw_luck(self, canvas: Canvas, rect: FRect) -> None:
        _, head, rows = self._luck
        canvas.box(rect, theme.CARD, 8)
        canvas.text("Luck", (rect.x + 12, rect.y + 22), 14, bold=True, anchor="midleft")
        pitch = (rect.width - 150) / len(self.report.sides)
        middles = [rect.x + 144 + pitch * (side + 0.5) for side in self.report.sides]
        for side, (name, x) in enumerate(zip(head[1:], middles, strict=True)):
            canvas.text(
                name, (x, rect.y + 22), min(13, pitch / 7.5), theme.side_colour(side), True, "center", pitch - 2
            )
        line = FRect(rect.x + 4, rect.y + 42, rect.width - 8, ROW + 3)
        for place, (name, *cells) in enumerate(rows):
            if not place % 2:
                canvas.box(line, theme.BAR, 4)
            canvas.text(name, (line.x + 10, line.centery), 12.5, theme.MUTED, anchor="midleft")
            for cell, x in zip(cells, middles, strict=True):
                tone = _VERDICTS.get(cell.lower().rpartition(" ")[2])
                ink = theme.TONES[tone] if tone else theme.TEXT
                canvas.text(cell, (x, line.centery), 12.5, ink, bool(tone), "center", pitch)
            line = line.move(0, ROW + 3)
        canvas.paragraph(self._luck_note, (rect.x + 14, line.y + 10), rect.width - 28, 12.5, theme.MUTED)

    def _list(self, side: int) -> None:
        self.side, self._scroll.offset = side, 0

    def _save(self, as_html: bool) -> None:
        report = self.report
        content = report_as_html(report, pictures_of(report)) if as_html else report_as_text(report)
        self.saved = export_report(report, content, ".html" if as_html else ".txt")
        self._news = f"Saved in {self.saved.parent}\nas {self.saved.name}"


def _draw_deeds_row(canvas: Canvas, line: FRect, row: Row, ink: theme.Colour, fate: theme.Colour = theme.MUTED) -> None:
    canvas.text(row[0], (line.x + _DEEDS[0], line.centery), 13, ink, True, "midleft", _DEEDS[1] - 44)
    for cell, x in zip(row[1:-1], _DEEDS[1:-1], strict=True):
        canvas.text(cell, (line.x + x, line.centery), 12.5, theme.FAINT if cell == "0" else ink, anchor="center")
    canvas.text(row[-1], (line.x + _DEEDS[-1], line.centery), 12.5, fate, False, "midleft", line.width - _DEEDS[-1] - 6)
