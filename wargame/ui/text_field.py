"""A field for one line of text. The canvas holds what is being typed, and the window gives it the keys."""

from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame import FRect

from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot
from wargame.ui.typed import Typing

_MARGIN = 10


def text_field(
    canvas: Canvas,
    name: str,
    rect: FRect,
    text: str,
    commit: Callable[[str], object],
    placeholder: str = "",
    size: float = 15,
    longest: int = 80,
) -> None:
    """`commit` gets the new text on Enter, on Tab, or on a click elsewhere. The first click selects all of it."""
    typing = canvas.typing if canvas.typing and canvas.typing.name == name else None
    inner = rect.inflate(-2 * _MARGIN, 0)

    def x_of(shown: str, place: int) -> float:
        return canvas.width_of(shown[:place], size, True)

    def under_mouse(typed: Typing) -> int:
        x = canvas.mouse[0] - inner.x + typed.scrolled
        return min(range(len(typed.text) + 1), key=lambda place: abs(x_of(typed.text, place) - x))

    def click() -> None:
        if typing:
            typing.move(under_mouse(typing), canvas.shift)
        else:
            canvas.start_typing(Typing(name, text, commit, longest, caret=len(text)))
            with suppress(pygame.error):
                pygame.key.set_text_input_rect(canvas.pixels(rect))

    def drag(_: float) -> None:
        if typing:
            typing.move(under_mouse(typing), selecting=True)

    hovered = canvas.spot(Hotspot(name, rect.copy(), click, drag=drag))
    canvas.box(rect, theme.INK, 6, theme.GOLD if typing else theme.FAINT if hovered else theme.HOVER)
    if not typing:
        canvas.text(
            text or placeholder, inner.midleft, size, theme.TEXT if text else theme.FAINT, True, "midleft", inner.width
        )
        return
    typing.commit, canvas.typing_shown = commit, True
    start, end = typing.selection
    shown = typing.text[:start] + typing.composing + typing.text[end:] if typing.composing else typing.text
    end = start + len(typing.composing) if typing.composing else end
    caret = x_of(shown, end if typing.composing else typing.caret)
    hidden = max(0.0, x_of(shown, len(shown)) - inner.width)
    typing.scrolled = max(caret - inner.width, min(typing.scrolled, caret, hidden))
    left, top, height = inner.x - typing.scrolled, rect.centery - size * 0.7, size * 1.4
    with canvas.clipped(rect.inflate(-8, 0)):
        if start < end:
            marked = FRect(left + x_of(shown, start), top, x_of(shown, end) - x_of(shown, start), height)
            canvas.box(marked, theme.shade(theme.LINK, 0.5))
        canvas.text(
            shown or placeholder, (left, rect.centery), size, theme.TEXT if shown else theme.FAINT, True, "midleft"
        )
        canvas.box(FRect(left + caret, top, 1.5, height), theme.GOLD)
