"""What any screen is made of: its page, headings, buttons and foot."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import FRect

from wargame.ui import theme
from wargame.ui.canvas import LAYOUT, XY, Action, Canvas, Hotspot

_TALLEST = 1200


class Button(NamedTuple):
    id: str
    label: str
    action: Action | None
    tip: str = ""
    primary: bool = False
    key: int | None = None


def page_of(canvas: Canvas) -> FRect:
    """Clears the screen. A page has one width, and grows taller with the window, so that its lists show more."""
    canvas.box(canvas.area, theme.BACKDROP)
    page = FRect(0, 0, LAYOUT[0], min(canvas.area.height, _TALLEST)).inflate(-64, -48)
    page.center = canvas.area.center
    return page


def footer_of(room: FRect) -> FRect:
    return FRect(room.x, room.bottom - 38, room.width, 38)


def wide(rect: FRect) -> FRect:
    """With room at its right for a scroll bar."""
    return FRect(rect.topleft, (rect.width + 10, rect.height))


def heading(canvas: Canvas, text: str, at: XY, room: float = 0, colour: theme.Colour = theme.MUTED) -> None:
    canvas.text(text.upper(), at, 11, colour, True, room=room)


def button_width(canvas: Canvas, label: str, size: float = 14, least: float = 110) -> float:
    return max(least, canvas.width_of(label, size, True) + 2 * size)


def buttons(canvas: Canvas, room: FRect, row: Sequence[Button], size: float = 14, least: float = 110) -> float:
    """As tall as the room, and against its right edge. Returns where they begin."""
    x = room.right + 8
    for name, label, action, tip, primary, key in reversed(row):
        width = button_width(canvas, label, size, least)
        x -= width + 8
        canvas.button(
            Hotspot(name, FRect(x, room.y, width, room.height), action, tip, key), label, primary=primary, size=size
        )
    return x


def spread(canvas: Canvas, rect: FRect, row: Sequence[Button], size: float = 13) -> None:
    """Buttons that share the whole width."""
    needs, x = [canvas.width_of(each.label, size, True) + 24 for each in row], rect.x
    for (name, label, action, tip, primary, key), need in zip(row, needs, strict=True):
        width = (rect.width + 8) * need / sum(needs)
        spot = Hotspot(name, FRect(x, rect.y, width - 8, rect.height), action, tip, key)
        canvas.button(spot, label, primary=primary, size=size)
        x += width


def draw_foot(
    canvas: Canvas,
    rect: FRect,
    back: Action,
    row: Sequence[Button] = (),
    status: str = "",
    ink: theme.Colour = theme.MUTED,
    tip: str = "",
) -> None:
    """The way back at the left, the row at the right, and a line of status between them."""
    canvas.button(Hotspot("back", FRect(rect.topleft, (110, 38)), back, key=pygame.K_ESCAPE), "Back", size=14)
    room = FRect(rect.x + 124, rect.y, buttons(canvas, rect, row, least=96) - rect.x - 136, rect.height)
    if tip := tip or status * (canvas.width_of(status, 12.5) > room.width):
        canvas.spot(Hotspot("status", room.copy(), tip=tip))
    canvas.text(status, room.midleft, 12.5, ink, anchor="midleft", room=room.width)


def row_button(canvas: Canvas, spot: Hotspot, name: str, about: str = "", link: str = "", chosen: bool = False) -> None:
    """A name over a line about it. What does not fit is in the tip."""
    rect, room = spot.rect, spot.rect.width - 24 - (canvas.width_of(link, 12) + 6) * bool(link)
    if canvas.width_of(about, 12) > rect.width - 24 or canvas.width_of(name, 14, True) > room:
        spot.tip = f"{name}\n{about}" if about else name
    hovered = canvas.spot(spot) and spot.action
    canvas.box(rect, theme.CHOSEN if chosen else theme.HOVER if hovered else theme.CARD, 6)
    y = rect.centery - 9 * bool(about)
    canvas.text(name, (rect.x + 12, y), 14, theme.TEXT if spot.action else theme.FAINT, True, "midleft", room)
    canvas.text(link, (rect.right - 12, y), 12, theme.LINK, anchor="midright")
    canvas.text(
        about.partition("\n")[0], (rect.x + 12, y + 19), 12, theme.MUTED, anchor="midleft", room=rect.width - 24
    )


def tick_box(
    canvas: Canvas, spot: Hotspot, label: str, ticked: bool, colour: theme.Colour = theme.GOLD, note: str = ""
) -> bool:
    """Returns whether the mouse is on it."""
    rect = spot.rect
    if hovered := canvas.spot(spot):
        canvas.box(rect, theme.CARD, 5)
    box = FRect(rect.x + 6, round(rect.centery - 7), 14, 14)
    canvas.box(box, colour if ticked else theme.BAR, 4, None if ticked else theme.FAINT)
    taken = canvas.text(note, (rect.right - 6, rect.centery), 12, theme.MUTED, anchor="midright")
    ink = theme.TEXT if ticked else theme.MUTED
    canvas.text(label, (rect.x + 28, rect.centery), 13, ink, ticked, "midleft", rect.width - 40 - taken)
    return hovered


def draw_nothing(canvas: Canvas, rect: FRect, title: str, advice: str) -> None:
    canvas.text(title, (rect.centerx, rect.centery - 20), 22, bold=True, anchor="center")
    canvas.text(advice, (rect.centerx, rect.centery + 16), 14, theme.MUTED, anchor="center", room=rect.width - 40)


def draw_meter(canvas: Canvas, rect: FRect, spent: int, limit: int) -> None:
    canvas.box(rect, theme.CARD, 3)
    if spent > 0:
        colour = theme.TONES["bad"] if spent > limit else theme.GOLD
        canvas.box(FRect(rect.topleft, (rect.width * min(1.0, spent / max(1, limit)), rect.height)), colour, 3)


def draw_swatches(canvas: Canvas, rect: FRect, colours: Sequence[str]) -> None:
    """On a light ground, so that a black one shows."""
    canvas.box(rect.inflate(3, 3), theme.CHOSEN, 3)
    width = (rect.width + 1) / len(colours)
    for place, colour in enumerate(colours):
        canvas.box(FRect(rect.x + width * place, rect.y, width - 1, rect.height), theme.shade(colour, 1), 2)
