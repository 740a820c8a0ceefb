"""Text in which the names of rules are underlined, and answer the mouse."""

from collections.abc import Callable
from functools import lru_cache, partial

from pygame import FRect

from wargame.files.glossary import Glossary, Mention, Term
from wargame.ui import lettering, theme
from wargame.ui.canvas import XY, Canvas, Hotspot

LEADING = 1.35
_CLEAR = 1.5
"""An underline is so much below the words, or it would make a g look like a q."""


@lru_cache(maxsize=2048)
def _stretches(
    text: str, lines: tuple[str, ...], mentions: tuple[Mention, ...], pixels: int, bold: bool
) -> tuple[tuple[int, int, int, Term], ...]:
    """The row of each mention, and the pixels at which it starts and ends. One that is wrapped has two."""
    found, offset = [], 0
    for row, line in enumerate(lines):
        offset = text.find(line, offset)
        for start, end, term in mentions:
            first, last = max(0, start - offset), min(len(line), end - offset)
            if first < last:
                left, right = (lettering.width(line[:place], pixels, bold) for place in (first, last))
                found.append((row, left, right, term))
        offset += len(line)
    return tuple(found)


class Prose:
    """Without a glossary it writes plain text."""

    def __init__(self, glossary: Glossary | None = None, explain: Callable[[Term], object] = lambda _: None) -> None:
        self.glossary, self._explain = glossary, explain

    def spot(self, canvas: Canvas, rect: FRect, term: Term, name: str = "") -> bool:
        """Makes a place explain the term. Returns whether the mouse is on it."""
        name = name or f"rule:{term.name}:{rect.x:.0f},{rect.y:.0f}"
        action = partial(self._explain, term) if self.glossary else None
        return canvas.spot(Hotspot(name, rect, action, f"{term.name}\n{term.text}"))

    def underline(self, canvas: Canvas, at: XY, width: float, colour: theme.Colour, hovered: bool) -> None:
        """`colour` is that of the words."""
        if self.glossary:
            line = FRect(at[0], at[1] + _CLEAR, width, max(1, round(canvas.scale)) / canvas.scale)
            canvas.box(line, theme.LINK if hovered else theme.shade(colour, 0.55))

    def write(
        self,
        canvas: Canvas,
        text: str,
        at: XY,
        width: float,
        size: float,
        colour: theme.Colour = theme.TEXT,
        bold: bool = False,
        label: bool = False,
        about: Term | None = None,
    ) -> float:
        """A paragraph, or the `label` of a roll. What it is `about` is not linked. Returns its height."""
        height = canvas.paragraph(text, at, width, size, colour, bold)
        if self.glossary and (mentions := (self.glossary.in_label if label else self.glossary.in_text)(text)):
            lines, scale = canvas.lines(text, width, size, bold), canvas.scale
            for row, left, right, term in _stretches(text, lines, mentions, round(size * scale), bold):
                if about is None or term.name != about.name:
                    x, y, length = at[0] + left / scale, at[1] + row * size * LEADING, (right - left) / scale
                    hovered = self.spot(canvas, FRect(x, y, length, size * LEADING), term)
                    self.underline(canvas, (x, y + size * LEADING - 1), length, colour, hovered)
        return height


PLAIN = Prose()
