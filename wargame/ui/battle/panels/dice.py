"""Rolls of many dice, counted by face, and the tray that shows the latest rolls over the table."""

from collections import Counter

from pygame import FRect

from wargame.engine.events import Rolled
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.canvas import XY, Canvas

FEW = 7
"""So many are shown one by one."""
ROW = 27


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


def draw_tray(canvas: Canvas, table: FRect, rolls: list[Rolled], low: bool) -> None:
    """At the top of the table, or at its foot if `low`."""
    rect = FRect(0, 0, 540, ROW * len(rolls) + 10)
    rect.midtop = (table.centerx, table.bottom - rect.height - 6 if low else table.top + 6)
    canvas.box(rect, theme.INK, 8, theme.CHOSEN)
    for row, roll in enumerate(rolls):
        y, x = rect.y + 5 + ROW * (row + 0.5), rect.x + 186
        canvas.text(roll.label, (rect.x + 12, y), 12.5, theme.TEXT, True, "midleft", 168)
        if len(roll.dice) > FEW:
            draw_heaps(canvas, roll, (x, y), 282, 21)
            canvas.text(score(roll), (rect.right - 12, y), 12.5, theme.GOLD, True, "midright")
            continue
        for place, (face, lit) in enumerate(zip(roll.dice, roll.lit, strict=False)):
            canvas.image(glyphs.die(face, lit, round(21 * canvas.scale)), (x + 10.5 + 25 * place, y))
