"""A plan in words: what is done, and a line for each reason with its worth in points."""

import re
from collections.abc import Sequence

from wargame.ui import theme
from wargame.ui.canvas import XY, Canvas

FIGURE = 44
"""The width of the column of figures."""
ABOUT_POINTS = "These points are estimates on the scale of what models cost, not the battle's score."
_PRICED = re.compile(r"(.*) ([+−][0-9]+\.[0-9])")


def _parts(reason: str) -> tuple[str, str]:
    priced = _PRICED.fullmatch(reason)
    return (priced[1], priced[2]) if priced else (reason, "")


def draw_why(canvas: Canvas, why: str, at: XY, width: float, colour: theme.Colour) -> float:
    """A plan that has been kept as one sentence. Returns its height."""
    first, *rest = why.removesuffix(".").split("; ")
    label, _, reason = first.rpartition(": ")
    if not _PRICED.fullmatch(reason):
        return canvas.paragraph(why, at, width, 12, colour)
    y = at[1] + canvas.paragraph(label, at, width, 12, colour)
    return _draw_reasons(canvas, [reason, *rest], (at[0] + 8, y), width - 8, 11.5, theme.shade(colour, 0.8)) - at[1]


def plan_height(canvas: Canvas, label: str, reasons: Sequence[str], width: float, size: float) -> float:
    lines = sum(canvas.height_of(_parts(reason)[0], width - FIGURE, size) + 1 for reason in reasons)
    return canvas.height_of(label, width, size + 1, True) + 3 + lines


def draw_plan(canvas: Canvas, label: str, reasons: Sequence[str], at: XY, width: float, size: float) -> None:
    y = at[1] + canvas.paragraph(label, at, width, size + 1, bold=True) + 3
    _draw_reasons(canvas, reasons, (at[0], y), width, size, theme.MUTED)


def _draw_reasons(
    canvas: Canvas, reasons: Sequence[str], at: XY, width: float, size: float, ink: theme.Colour
) -> float:
    """Returns where they end."""
    x, y = at
    for text, figure in map(_parts, reasons):
        canvas.text(figure, (x + width, y), size, theme.TONES["good" if "+" in figure else "bad"], True, "topright")
        y += canvas.paragraph(text, (x, y), width - FIGURE, size, ink) + 1
    return y
