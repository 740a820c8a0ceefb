"""What a campaign's screens have in common."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect, Vector2

from wargame.editions.campaign.display import Dossier
from wargame.errors import DataError
from wargame.names import signed
from wargame.ui import theme
from wargame.ui.art.figures import portrait
from wargame.ui.canvas import XY, Action, Canvas, Hotspot
from wargame.ui.rosters.widgets import Button
from wargame.ui.text_field import text_field

Dialog = Callable[[Canvas, Action], object]
"""It is given the means to close itself."""


def line(canvas: Canvas, start: XY, end: XY, colour: theme.Colour, width: float) -> None:
    if along := Vector2(end) - start:
        aside = along.rotate(90).normalize() * max(0.1, width - 1 / canvas.scale) / 2
        shape(canvas, [start + aside, end + aside, end - aside, start - aside], colour)


def shape(canvas: Canvas, corners: Sequence[Vector2], colour: theme.Colour) -> None:
    pixels = [corner * canvas.scale for corner in corners]
    pygame.draw.aalines(canvas.surface, colour, True, pixels)
    pygame.draw.polygon(canvas.surface, colour, [(round(x), round(y)) for x, y in pixels])


def dot(canvas: Canvas, at: XY, radius: float, colour: theme.Colour) -> None:
    canvas.box(FRect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius), colour, radius)


def draw_dossier_figure(canvas: Canvas, dossier: Dossier, seat: int, centre: XY, radius: float) -> None:
    canvas.image(portrait(dossier.figure, seat, dossier.body, radius * canvas.scale), centre)


def draw_nothing(canvas: Canvas, rect: FRect, title: str, advice: str) -> None:
    canvas.text(title, (rect.centerx, rect.centery - 20), 22, bold=True, anchor="center")
    canvas.text(advice, (rect.centerx, rect.centery + 16), 14, theme.MUTED, anchor="center", room=rect.width - 40)


def draw_back(canvas: Canvas, footer: FRect, back: Action) -> None:
    canvas.button(Hotspot("back", FRect(footer.topleft, (110, 38)), back, key=pygame.K_ESCAPE), "Back", size=14)


def spread(canvas: Canvas, rect: FRect, row: Sequence[Button], size: float = 13) -> None:
    """Buttons that share the whole width."""
    needs, x = [canvas.width_of(each.label, size, True) + 24 for each in row], rect.x
    for (name, label, action, tip, primary, key), need in zip(row, needs, strict=True):
        width = (rect.width + 8) * need / sum(needs)
        spot = Hotspot(name, FRect(x, rect.y, width - 8, rect.height), action, tip, key)
        canvas.button(spot, label, primary=primary, size=size)
        x += width


def seat_tabs(
    canvas: Canvas,
    name: str,
    rect: FRect,
    tabs: Sequence[tuple[int | None, str]],
    chosen: int | None,
    pick: Callable[[int | None], object],
) -> float:
    """Each is a seat, or None for all of them, and its label. Returns the height, as many take two lines."""
    lines = 1 + (rect.width / len(tabs) < 150)
    across = -(-len(tabs) // lines)
    width, pitch = min(220.0, (rect.width + 6) / across), rect.height + 4
    for place, (seat, label) in enumerate(tabs):
        tab = FRect(rect.x + width * (place % across), rect.y + pitch * (place // across), width - 6, rect.height)
        tip = label * (canvas.width_of(label, 12.5, True) > tab.width - 8)
        canvas.button(Hotspot(f"{name}:{seat}", tab, partial(pick, seat), tip), label, chosen=seat == chosen, size=12.5)
        colour = theme.shade(theme.side_colour(seat), 1 if seat == chosen else 0.6)
        canvas.box(FRect(tab.x + 10, tab.bottom - 3, tab.width - 20, 3), colour, 1)
    return pitch * lines


def counter(canvas: Canvas, name: str, rect: FRect, value: int, span: range, change: Callable[[int], object]) -> None:
    """A number to type, or to step through the span."""
    least, most = span.start, span.stop - 1

    def typed(text: str) -> None:
        digits = text.replace(",", "").replace(" ", "").replace("−", "-")
        if not digits.removeprefix("-").isdecimal() or not least <= int(digits) <= most:
            raise DataError(f'"{text}" does not fit here. Type a whole number from {least:,} to {most:,}.')
        change(int(digits))

    side = min(rect.height, 34.0)
    field = rect.inflate(-2 * side - 4, 0)
    text_field(canvas, name, field, str(value), typed, size=rect.height * 0.48, longest=11)
    for word, step, x in (("less", -span.step, rect.x), ("more", span.step, rect.right - side)):
        new = max(least, min(most, value + step))
        spot = Hotspot(f"{name}:{word}", FRect(x, rect.y, side, rect.height), partial(change, new))
        spot.action = None if new == value else spot.action
        canvas.button(spot, signed(step)[0], size=15, fill=theme.BAR if rect.height < 30 else theme.CARD)
