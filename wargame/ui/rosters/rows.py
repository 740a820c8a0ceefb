"""How a row of a roster is drawn."""

from pygame import FRect

from wargame.editions.workshop import Row
from wargame.ui import theme
from wargame.ui.art.figures import portrait
from wargame.ui.canvas import XY, Canvas

Colours = tuple[str, str, str]


def draw_figure(canvas: Canvas, row: Row, colours: Colours, centre: XY, radius: float, side: int = 0) -> None:
    canvas.image(portrait(row.figure._replace(colours=colours), side, row.body, radius * canvas.scale), centre)


def draw_row(
    canvas: Canvas, rect: FRect, row: Row, colours: Colours, ink: theme.Colour = theme.TEXT, side: int = 0
) -> None:
    """Its figure, its name and its points, and as many lines about it as the height allows."""
    lines = [line for line in (row.about, row.kit) if line]
    lines = lines[: int(rect.height - 24) // 14]
    top, left = rect.centery - 7.5 * len(lines), rect.x + 48
    draw_figure(canvas, row, colours, (rect.x + 24, rect.centery), min(15.0, rect.height / 2 - 6), side)
    right = rect.right - 16 - canvas.text(f"{row.points:,}", (rect.right - 10, top), 13, theme.GOLD, True, "midright")
    width = canvas.text(row.name, (left, top), 13.5, ink, True, "midleft", right - left - 50 * row.guest)
    if row.guest:
        canvas.pill("guest", (left + width + 27, top), theme.INK, theme.LINK, 10.5)
    for number, line in enumerate(lines, start=1):
        canvas.text(
            line, (left, top + 1 + 15 * number), 11.5, theme.MUTED, anchor="midleft", room=rect.right - left - 8
        )
