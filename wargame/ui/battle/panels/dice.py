"""Rolls of many dice, counted by face, and the tray that shows the latest roll over the table."""

from collections import Counter

from pygame import FRect

from wargame.engine.events import Rolled
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.canvas import XY, Canvas

FEW = 7
"""So many are shown one by one."""


def heaps(roll: Rolled) -> list[tuple[int, bool, int]]:
    """Each face, highest first, whether it is lit, and how many there are."""
    counts = Counter(zip(roll.dice, roll.lit, strict=False))
    return [(face, lit, count) for (face, lit), count in sorted(counts.items(), reverse=True)]


def score(roll: Rolled) -> str:
    return f"{sum(roll.lit)} of {len(roll.dice)}"


def draw_heaps(canvas: Canvas, roll: Rolled, at: XY, width: float, size: float) -> None:
    """`at` is the middle of the row's left end."""
    piles = heaps(roll)
    for place, (face, lit, count) in enumerate(piles):
        x = at[0] + place * width / max(6, len(piles))
        canvas.image(glyphs.die(face, lit, round(size * canvas.scale)), (x + size / 2, at[1]))
        ink = theme.TEXT if lit else theme.FAINT
        canvas.text(f"\N{MULTIPLICATION SIGN}{count}", (x + size + 1, at[1]), 11.5, ink, lit, "midleft")


def draw_tray(canvas: Canvas, table: FRect, roll: Rolled) -> None:
    many, label = len(roll.dice) > FEW, min(320.0, canvas.width_of(roll.label, 13, True))
    rect = FRect(0, 0, label + 32 + (350 if many else 25 * len(roll.dice)), 29)
    rect.midtop = table.midtop
    canvas.box(rect, theme.INK, 8, theme.CHOSEN)
    canvas.text(roll.label, (rect.x + 12, rect.centery), 13, theme.TEXT, True, "midleft", 321)
    x = rect.x + label + 24
    if many:
        draw_heaps(canvas, roll, (x, rect.centery), 282, 21)
        canvas.text(score(roll), (rect.right - 12, rect.centery), 13, theme.GOLD, True, "midright")
        return
    for place, (face, lit) in enumerate(zip(roll.dice, roll.lit, strict=False)):
        canvas.image(glyphs.die(face, lit, round(21 * canvas.scale)), (x + 10.5 + 25 * place, rect.centery))
