"""How the editor and the placing screen share out the window."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from wargame.ui import theme
from wargame.ui.canvas import Canvas
from wargame.ui.widgets import Button, buttons

_BAR, _PALETTE, _FORM = 56, 270, 300


class Layout(NamedTuple):
    top: FRect
    palette: FRect
    table: FRect
    form: FRect
    bottom: FRect


def lay_out(canvas: Canvas) -> Layout:
    width, height = canvas.area.size
    middle = height - 2 * _BAR
    return Layout(
        FRect(0, 0, width, _BAR),
        FRect(0, _BAR, _PALETTE, middle),
        FRect(_PALETTE, _BAR, width - _PALETTE - _FORM, middle),
        FRect(width - _FORM, _BAR, _FORM, middle),
        FRect(0, height - _BAR, width, _BAR),
    )


def draw_top(canvas: Canvas, rect: FRect, title: str, row: Sequence[Button]) -> float:
    """Returns where the title ends."""
    canvas.box(rect, theme.BAR)
    canvas.box(FRect(rect.x, rect.bottom - 1, rect.width, 1), theme.CARD)
    buttons(canvas, rect.inflate(-28, -22), row, 13, 72)
    return rect.x + 14 + canvas.text(title, (rect.x + 14, rect.centery), 22, bold=True, anchor="midleft")


def draw_bottom(
    canvas: Canvas, rect: FRect, lead: str, colour: theme.Colour, advice: str, row: Sequence[Button]
) -> None:
    canvas.box(rect, theme.BAR)
    canvas.box(FRect(rect.x, rect.y, rect.width, 1), theme.CARD)
    room = buttons(canvas, rect.inflate(-28, -18), row) - 32
    canvas.text(lead, (rect.x + 14, rect.centery - 10), 14, colour, True, "midleft", room)
    canvas.text(advice, (rect.x + 14, rect.centery + 10), 12.5, theme.MUTED, anchor="midleft", room=room)
