"""The lab's small controls."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wargame.ui import theme
from wargame.ui.canvas import XY, Canvas, Hotspot


def heading(canvas: Canvas, text: str, at: XY) -> None:
    canvas.text(text.upper(), at, 11, theme.MUTED, True)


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


def stepper(canvas: Canvas, name: str, rect: FRect, number: int, most: int, change: Callable[[int], object]) -> None:
    """A number from 1 up. The wheel turns it too, and with Shift a click is worth five."""

    def add(steps: float) -> None:
        change(max(1, min(most, number + round(steps) * (5 if canvas.shift else 1))))

    canvas.spot(Hotspot(name, rect, scroll=add, tip="The wheel changes it too."))
    canvas.text(str(number), rect.center, 14, bold=True, anchor="center")
    for word, sign, steps, x in (("fewer", "−", -1, rect.x), ("more", "+", 1, rect.right - rect.height)):
        action = partial(add, steps) if 1 <= number + steps <= most else None
        canvas.button(Hotspot(f"{name}:{word}", FRect(x, rect.y, rect.height, rect.height), action), sign, size=15)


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
