"""What the roster screens have in common."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from wargame.editions.workshop import Row
from wargame.ui import theme
from wargame.ui.art.figures import portrait
from wargame.ui.canvas import LAYOUT, XY, Action, Canvas, Hotspot

Colours = tuple[str, str, str]


class Button(NamedTuple):
    id: str
    label: str
    action: Action | None
    tip: str = ""
    primary: bool = False
    key: int | None = None


def page_of(canvas: Canvas) -> FRect:
    """Clears the screen."""
    canvas.box(canvas.area, theme.BACKDROP)
    page = FRect((0, 0), LAYOUT).inflate(-64, -48)
    page.center = canvas.area.center
    return page


def buttons(canvas: Canvas, room: FRect, row: Sequence[Button], size: float = 14, least: float = 110) -> float:
    """As tall as the room, and against its right edge. Returns where they begin."""
    x = room.right + 8
    for name, label, action, tip, primary, key in reversed(row):
        width = max(least, canvas.width_of(label, size, True) + 2 * size)
        x -= width + 8
        canvas.button(
            Hotspot(name, FRect(x, room.y, width, room.height), action, tip, key), label, primary=primary, size=size
        )
    return x


def footer_of(room: FRect) -> FRect:
    return FRect(room.x, room.bottom - 38, room.width, 38)


def heading(canvas: Canvas, text: str, at: XY, room: float = 0) -> None:
    canvas.text(text.upper(), at, 11, theme.MUTED, True, room=room)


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


def draw_meter(canvas: Canvas, rect: FRect, spent: int, limit: int) -> None:
    canvas.box(rect, theme.CARD, 3)
    if spent > 0:
        colour = theme.TONES["bad"] if spent > limit else theme.GOLD
        canvas.box(FRect(rect.topleft, (rect.width * min(1.0, spent / max(1, limit)), rect.height)), colour, 3)
