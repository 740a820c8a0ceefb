"""The goal, the standings, and a chart of each measure over the battles."""

import math
from collections import defaultdict
from itertools import pairwise

from pygame import FRect

from wargame.ui import theme
from wargame.ui.campaign.board import Board, Series, Standing
from wargame.ui.campaign.widgets import draw_dossier_figure
from wargame.ui.canvas import XY, Canvas, Hotspot
from wargame.ui.shapes import dot, line


def draw_standings(canvas: Canvas, rect: FRect, board: Board) -> None:
    canvas.text("GOAL", (rect.x, rect.y + 3), 11, theme.GOLD, True)
    y = rect.y + 12 + canvas.paragraph(board.goal, (rect.x + 46, rect.y), rect.width - 46, 14)
    rows, right, columns = board.standings, rect.right - 8, dict[str, FRect]()
    for name in reversed(list(dict.fromkeys(name for row in rows for name, _ in row.cells))):
        figures = (canvas.width_of(dict(row.cells).get(name, ""), 15, True) for row in rows)
        width = min(112.0, max(canvas.width_of(name, 11), *figures) + 22)
        columns[name], right = FRect(right - width, y, width, 0), right - width
        canvas.text(name, columns[name].midtop, 11, theme.MUTED, anchor="midtop", room=width - 4)
    y, pitch = y + 20, 54 if len(rows) < 5 else 46 if len(rows) < 7 else 40
    for place, row in enumerate(rows):
        _draw_row(canvas, FRect(rect.x, y + pitch * place, rect.width, pitch - 4), board, place, row, columns)
    y += pitch * len(rows) + 8
    _draw_charts(canvas, FRect(rect.x, y, rect.width + 8, rect.bottom - y + 8), board)


def _draw_charts(canvas: Canvas, room: FRect, board: Board) -> None:
    trends = list(board.trends.items())
    half = len(trends) // 2 if len(trends) > 5 or (len(trends) > 2 and room.height > 320) else 0
    rows = [row for row in (trends[:half], trends[half:]) if row]
    for number, row in enumerate(rows):
        width, height = room.width / len(row), room.height / len(rows)
        for place, (name, series) in enumerate(row):
            chart = FRect(room.x + width * place, room.y + height * number, width - 8, height - 8)
            Chart(chart, name, series, len(board.run.ledger.battles)).draw(canvas, board.names)


def _draw_row(canvas: Canvas, rect: FRect, board: Board, place: int, row: Standing, columns: dict[str, FRect]) -> None:
    seat, y, x = row.seat, rect.centery, rect.x + 82
    active, room = board.run.ledger.seats[seat].active, min(each.x for each in columns.values()) - x
    canvas.box(rect, theme.CARD, 6)
    canvas.text(str(place + 1), (rect.x + 18, y), 16, theme.MUTED if place else theme.GOLD, True, "center")
    for leader in board.dossiers(seat)[:1]:
        draw_dossier_figure(canvas, leader, seat, (rect.x + 54, y), min(16.0, rect.height / 2 - 5))
    colour = theme.shade(theme.side_colour(seat), 1 if active else 0.6)
    badge = (canvas.width_of(row.status, 10.5, True) + 20) * bool(row.status)
    taken = canvas.text(board.names[seat], (x, y - 8), 14, colour, True, "midleft", max(60.0, room - badge))
    if row.status:
        canvas.pill(row.status, (x + taken + badge / 2 + 2, y - 8), theme.TONES["warning"], theme.INK, 10.5)
    canvas.text(board.about(seat), (x, y + 9), 11.5, theme.MUTED, anchor="midleft", room=room)
    for name, figure in row.cells:
        ink, column = theme.TEXT if active else theme.FAINT, columns[name]
        canvas.text(figure, (column.centerx, y), 15, ink, True, "center", column.width - 4)


def _stride(span: int, most: float) -> int:
    """The least round whole step that covers the span in so many."""
    return next(step for power in range(12) for n in (1, 2, 5) if (step := n * int(10**power)) * max(1, most) >= span)


class Chart:
    def __init__(self, rect: FRect, name: str, series: Series, battles: int) -> None:
        self.rect, self.name, self.series = rect, name, series
        values = [value for points in series.values() for _, value in points]
        # Large figures that change little would be one flat line from nought.
        low = min(values) if min(values) > max(50, max(values) / 2) else min(0, *values)
        high = max(low + max(4, low // 5), *values)
        self.step = _stride(high - low, min(6, (rect.height - 58) // 26))
        self.low, self.high = self.step * (low // self.step), self.step * math.ceil(high / self.step)
        left = 20 + 7 * len(f"{self.high:,}")
        self.plot = FRect(rect.x + left, rect.y + 38, rect.width - left - 18, rect.height - 64)
        self.fought, self.battles = battles, max(4, battles)

    def _at(self, battles: float, value: float) -> XY:
        plot, share = self.plot, (value - self.low) / (self.high - self.low)
        return plot.x + plot.width * battles / self.battles, plot.bottom - plot.height * share

    def _beside(self, point: tuple[int, int], place: int, count: int) -> XY:
        """Lines with the same value lie side by side, so that none hides another."""
        x, y = self._at(*point)
        return x, y + (place - (count - 1) / 2) * min(3.5, 14 / count)

    def draw(self, canvas: Canvas, names: tuple[str, ...]) -> None:
        rect, plot = self.rect, self.plot
        canvas.box(rect, theme.INK, 8)
        taken = canvas.text(
            self.name, (rect.x + 12, rect.y + 17), 13, bold=True, anchor="midleft", room=rect.width - 24
        )
        if taken < rect.width - 84:
            canvas.text("by battle", (rect.right - 12, rect.y + 17), 11, theme.FAINT, anchor="midright")
        for value in range(self.low, self.high + 1, self.step):
            y = self._at(0, value)[1]
            canvas.box(FRect(plot.x, y, plot.width, 1.2), theme.CARD if value else theme.CHOSEN)
            canvas.text(f"{value:,}", (plot.x - 9, y), 11, theme.MUTED, anchor="midright")
        for battle in range(0, self.battles + 1, _stride(self.battles, plot.width // 34)):
            canvas.text(str(battle), (self._at(battle, 0)[0], plot.bottom + 6), 11, theme.MUTED, anchor="midtop")
        if canvas.spot(Hotspot(f"chart:{self.name}", rect)):
            self._probe(canvas, names)
        ties = defaultdict[tuple[int, int], list[int]](list)
        for seat, points in self.series.items():
            for point in points:
                ties[point].append(seat)
        for seat, points in self.series.items():
            spots = [self._beside(point, ties[point].index(seat), len(ties[point])) for point in points]
            for start, end in pairwise(spots):
                line(canvas, start, end, theme.side_colour(seat), 2)
            for spot in spots if plot.width / self.battles > 24 else spots[-1:]:
                dot(canvas, spot, 3.5, theme.side_colour(seat))

    def _probe(self, canvas: Canvas, names: tuple[str, ...]) -> None:
        plot = self.plot
        battle = max(0, min(self.fought, round((canvas.mouse[0] - plot.x) / plot.width * self.battles)))
        canvas.box(FRect(self._at(battle, 0)[0] - 1, plot.y, 2, plot.height), theme.CHOSEN)
        found = [(value, seat) for seat, points in self.series.items() for when, value in points if when == battle]
        lines = [f"{names[seat]}: {value:,}" for value, seat in sorted(found, key=lambda each: -each[0])]
        canvas.tip = "\n".join((f"{self.name} {f'after battle {battle}' if battle else 'at the start'}", *lines))
