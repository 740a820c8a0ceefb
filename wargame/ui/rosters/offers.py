"""Offers as things to click: the recruits, and the options of whatever is selected."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from pygame import FRect

from wargame.editions.base import Place
from wargame.names import signed
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.rosters.bench import Offer, Shelf
from wargame.ui.widgets import heading

Take = Callable[[Any, Place | None], object]
"""Is given the new team, and what to select in it."""
_PITCH, _TITLE, _GAP = 33, 22, 8
_STEP = 26


def _tip(offer: Offer, refusal: str) -> str:
    lines = (f"Not allowed, as this would follow: {refusal}" * bool(refusal), offer.option.text)
    return "\n".join((offer.option.label, *filter(None, lines))) if any(lines) else offer.option.label


def _price(offer: Offer) -> str:
    if not offer.price:
        return ""
    return str(offer.price) if offer.option.place or (offer.option.taken and offer.price > 0) else signed(offer.price)


def _draw_chip(canvas: Canvas, name: str, rect: FRect, offer: Offer, take: Take, spare: int | None) -> None:
    option = offer.option
    more = None if option.more is None else partial(take, option.more, option.place)
    less = None if option.less is None else partial(take, option.less, None)
    stepped = option.stacks and option.taken > 0
    action, refusal = (less, offer.why_not_less) if option.taken else (more, offer.why_not_more)
    if stepped:
        action, refusal = None, ""
    elif option.taken and not less and not refusal:
        action = more
    hovered = canvas.spot(Hotspot(name, rect.copy(), action, _tip(offer, refusal)))
    fill = theme.CHOSEN if option.taken else theme.HOVER if hovered and action else theme.CARD
    canvas.box(rect, fill, 6, theme.GOLD if option.taken else None)
    right = rect.right - 9
    if stepped:
        for label, key, x, step, why in (
            ("+", "more", rect.right - _STEP - 3, more, offer.why_not_more),
            ("−", "less", rect.right - 2 * _STEP - 25, less, offer.why_not_less),
        ):
            spot = Hotspot(f"{name}:{key}", FRect(x, rect.y + 3, _STEP, rect.height - 6), step, _tip(offer, why))
            canvas.button(spot, label, size=14)
        canvas.text(str(option.taken), (rect.right - _STEP - 14, rect.centery), 13, bold=True, anchor="center")
        right -= 2 * _STEP + 22
    live = bool(option.taken or action)
    if price := _price(offer):
        dear = spare is not None and not option.taken and (offer.price or 0) > max(0, spare)
        ink = theme.FAINT if not live else theme.TONES["bad"] if dear else theme.GOLD
        right -= 6 + canvas.text(price, (right, rect.centery), 12, ink, True, "midright")
    ink = theme.TEXT if live else theme.FAINT
    canvas.text(option.label, (rect.x + 10, rect.centery), 12.5, ink, False, "midleft", right - rect.x - 10)


def _laid_out(canvas: Canvas, offers: list[Offer], width: float, columns: int) -> Iterator[tuple[Offer, FRect]]:
    """From (0, 0). A group with a long label or a counter has a line for each, so that no click moves a chip."""
    half = (width + 6) / columns - 6
    if any(each.option.stacks or canvas.width_of(each.option.label, 12.5) + 52 > half for each in offers):
        columns, half = 1, width
    for place, offer in enumerate(offers):
        yield offer, FRect((half + 6) * (place % columns), _PITCH * (place // columns), half, _PITCH - 4)


def shelf_height(canvas: Canvas, shelf: Shelf, width: float, columns: int) -> float:
    return sum(
        _TITLE + _GAP + 4 + max(r.bottom for _, r in _laid_out(canvas, offers, width, columns)) for _, offers in shelf
    )


def draw_shelf(
    canvas: Canvas, name: str, at: FRect, shelf: Shelf, columns: int, take: Take, spare: int | None = None
) -> None:
    """Downward from the top of `at`. `spare` are the points that are left, past which a price is red."""
    y, seen = at.y, set[str]()
    for title, offers in shelf:
        heading(canvas, title, (at.x, y + 2), at.width)
        for offer, rect in _laid_out(canvas, offers, at.width, columns):
            key = f"{name}:{offer.option.id}"
            while key in seen:
                key += "'"
            seen.add(key)
            _draw_chip(canvas, key, rect.move(at.x, y + _TITLE), offer, take, spare)
        y += _TITLE + _GAP + 4 + rect.bottom


def draw_recruits(canvas: Canvas, rect: FRect, scroll: Scroll, shelf: Shelf, take: Take, spare: int | None) -> None:
    canvas.box(rect, theme.BAR, 10)
    canvas.text("Add", (rect.x + 12, rect.y + 12), 16, bold=True)
    area, width = FRect(rect.x, rect.y + 44, rect.width - 1, rect.height - 52), rect.width - 24
    top = scroll.watch(canvas, "recruits", area, shelf_height(canvas, shelf, width, 1))
    if not shelf:
        canvas.paragraph("Nobody can be added just now.", (rect.x + 12, top), width, 13, theme.MUTED)
    with canvas.clipped(area):
        draw_shelf(canvas, "add", FRect(rect.x + 12, top, width, 0), shelf, 1, take, spare)
