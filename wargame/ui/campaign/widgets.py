"""How a campaign's pages show its players and their fighters."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from wargame.editions.campaign.display import Dossier
from wargame.ui import theme
from wargame.ui.art.figures import portrait
from wargame.ui.canvas import XY, Canvas, Hotspot


def draw_dossier_figure(canvas: Canvas, dossier: Dossier, seat: int, centre: XY, radius: float) -> None:
    canvas.image(portrait(dossier.figure, seat, dossier.body, radius * canvas.scale), centre)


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
