"""The form on which the result of a game on a real table is entered."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import pygame
from pygame import FRect, Vector2

from wargame.editions.base import Json
from wargame.editions.campaign.questions import Blank, Fight, FormRow
from wargame.errors import IllegalAnswer, MalformedAnswer
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.counters import counter
from wargame.ui.shapes import shape

_LABEL, _LINE, _HEADING, _WORD, _GAP = 170, 48, 30, 28, 14


def _need(canvas: Canvas, blank: Blank) -> float:
    words = max((canvas.width_of(word, 12, True) + 38 for word in blank.words), default=0)
    return max(words or (48 if blank.most == 1 else 76 + 9 * len(str(blank.most))), canvas.width_of(blank.label, 11))


def _cells(canvas: Canvas, row: FormRow, columns: dict[str, float], width: float) -> list[FRect]:
    """From the row's corner. If its columns do not fit, the blanks close up, and go on to another line."""
    cells = [FRect(columns[blank.label], 0, _need(canvas, blank), _LINE) for blank in row.blanks]
    if any(cell.right > width for cell in cells) or any(a.right > b.x for a, b in pairwise(cells)):
        x, y = float(_LABEL), 0.0
        for cell in cells:
            cell.width = min(cell.width, width - _LABEL)
            cell.topleft = (x, y) if x + cell.width <= width else (_LABEL, y + _LINE)
            x, y = cell.right + _GAP, cell.y
    return cells


class Form:
    def __init__(self, fight: Fight, names: Sequence[str]) -> None:
        self.fight, self.facts = fight, {blank.key: blank.default for blank in fight.blanks}
        self._names = [*(names[seat] for seat in fight.seats), *fight.rules.side_names[len(fight.seats) :]]
        self.winner: int | None = None
        self.doubt = "Say who won."
        """Why it cannot be handed in."""
        self.decided = False
        self._scroll = Scroll()
        self._open: tuple[Blank, FRect] | None = None

    @property
    def answer(self) -> Json:
        return {"winner": self.winner, "facts": self.facts, "how": "entered"}

    def name_winner(self, side: int | None) -> None:
        self.winner, self.decided = side, True
        self._judge()

    def _set(self, key: str, value: int) -> None:
        self.facts[key], self._open = value, None
        self._judge()

    def _judge(self) -> None:
        if self.decided:
            try:
                self.fight.read(self.answer)
                self.doubt = ""
            except (IllegalAnswer, MalformedAnswer) as refusal:
                self.doubt = str(refusal)

    def _columns(self, canvas: Canvas) -> dict[str, float]:
        """Where each label begins, so that like blanks stand under each other."""
        starts: dict[str, float] = {}
        for row in 3 * list(self.fight.form):
            x = float(_LABEL)
            for blank in row.blanks:
                starts[blank.label] = max(x, starts.get(blank.label, 0))
                x = starts[blank.label] + _need(canvas, blank) + _GAP
        return starts

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        fight, area = self.fight, FRect(rect.topleft, (rect.width + 10, rect.height))
        columns, by_side = self._columns(canvas), sorted(fight.form, key=lambda row: row.side)
        rows = [(row, _cells(canvas, row, columns, rect.width - 8)) for row in by_side]
        heights = [max((cell.bottom for cell in cells), default=_LINE) + 2 for _, cells in rows]
        content = sum(heights) + 4 * len(rows) + _HEADING * len({row.side for row in fight.form})
        y, side = self._scroll.watch(canvas, "form", area, content), -1
        with canvas.clipped(area):
            for (row, cells), height in zip(rows, heights, strict=True):
                colour = theme.side_colour(fight.seats[row.side] if row.side < len(fight.seats) else None)
                if row.side != side:
                    canvas.text(self._names[row.side], (rect.x, y + 4), 15, colour, True, room=rect.width)
                    y, side = y + _HEADING, row.side
                canvas.box(FRect(rect.x, y, rect.width, height), theme.CARD, 6)
                canvas.box(FRect(rect.x, y + 6, 3, height - 12), colour, 1)
                lines = canvas.lines(row.label, _LABEL - 22, 12.5, True)[:2]
                at = rect.x + 12, y + 25 - 8.5 * len(lines)
                canvas.paragraph("\n".join(lines), at, _LABEL - 22, 12.5, bold=True)
                for blank, cell in zip(row.blanks, cells, strict=True):
                    self._draw_blank(canvas, cell.move(rect.x, y), blank)
                y += height + 4

    def _draw_blank(self, canvas: Canvas, cell: FRect, blank: Blank) -> None:
        value, name, change = self.facts[blank.key], f"blank:{blank.key}", partial(self._set, blank.key)
        ink = theme.MUTED if value == blank.default else theme.GOLD
        canvas.text(blank.label, (cell.x, cell.y + 3), 11, ink, room=cell.width + 2)
        rect = FRect(cell.x, cell.y + 20, cell.width, 25)
        if blank.words:
            if self._open and self._open[0] == blank:
                # The window may have been resized since.
                self._open = blank, rect.copy()
            spot = Hotspot(name, rect, partial(setattr, self, "_open", (blank, rect.copy())))
            canvas.button(spot, blank.words[value], chosen=value != blank.default, size=12, fill=theme.BAR)
            tip = Vector2(rect.right - 10, rect.centery + 3)
            shape(canvas, [tip, tip + Vector2(-3.5, -5), tip + Vector2(3.5, -5)], theme.MUTED)
        elif blank.most == 1:
            hovered = canvas.spot(Hotspot(name, cell, partial(change, 1 - value)))
            box = FRect(rect.topleft, (25, 25))
            canvas.box(box, theme.INK, 6, theme.GOLD if value else theme.MUTED if hovered else theme.FAINT)
            if value:
                canvas.image(glyphs.badge("done", theme.GOLD, round(21 * canvas.scale)), box.center)
        else:
            rect.width = min(rect.width, 120)
            counter(canvas, name, rect, value, range(0, blank.most + 1, blank.step), change)

    def draw_words(self, canvas: Canvas) -> None:
        """The list that a blank of words drops, over everything else."""
        if not self._open:
            return
        blank, under = self._open
        canvas.hotspots = [Hotspot("veil", canvas.area, partial(setattr, self, "_open", None), key=pygame.K_ESCAPE)]
        rect = FRect(under.x - 4, under.bottom + 2, under.width + 8, _WORD * len(blank.words) + 6).clamp(canvas.area)
        canvas.box(rect, theme.INK, 6, theme.CHOSEN)
        for place, word in enumerate(blank.words):
            row = FRect(rect.x + 4, rect.y + 4 + _WORD * place, rect.width - 8, _WORD - 2)
            spot = Hotspot(f"word:{place}", row, partial(self._set, blank.key, place))
            canvas.button(spot, word, chosen=place == self.facts[blank.key], size=12, fill=theme.INK)
