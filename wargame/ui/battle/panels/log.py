"""The battle log, newest entry first. Only the entries in view are laid out."""

from functools import partial

import pygame
from pygame import FRect

from wargame.engine.events import Note, Rolled
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.battle.journal import Entry, Journal
from wargame.ui.battle.panels.dice import FEW, draw_heaps, score
from wargame.ui.battle.panels.reasons import ABOUT_POINTS, draw_why
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.learn.prose import PLAIN, Prose
from wargame.ui.widgets import heading

REASON = theme.shade(theme.LINK, 1.35)
DIE = 18
LABEL = 84
SMALL = 11
TOGGLE = 62
"""The width of the button that shows the reasons."""
ABOUT_WHY = (
    "Why\nShows why the computer did each thing. While it holds a secret, it keeps its reasons to itself. "
    + ABOUT_POINTS
)


class LogPanel:
    def __init__(self, prose: Prose = PLAIN) -> None:
        self._prose = prose
        self.skipped = 0
        """How many of the newest entries have been scrolled past."""
        self._length = 0
        self._why = False

    def draw(self, canvas: Canvas, rect: FRect, journal: Journal, why: bool, toggle: Action | None) -> None:
        """Without `toggle` no side has reasons to give, and there is no button."""
        entries, self._why = journal.explained if why else journal.entries, why
        if self.skipped:
            self.skipped += len(entries) - self._length
        self._length = len(entries)
        self.skipped = max(0, min(self.skipped, self._length - 1))
        canvas.spot(Hotspot("log", rect, scroll=self._turn))
        y, when = rect.y, None
        if self.skipped:
            spot = Hotspot("newest", FRect(rect.x, y, rect.width - (TOGGLE + 4 if toggle else 0), 20), self.show_newest)
            canvas.button(spot, f"{self.skipped} newer: back to the top", primary=True, size=11)
            y += 26
        with canvas.clipped(rect):
            for index in reversed(range(self._length - self.skipped)):
                entry = entries[index]
                if y > rect.bottom:
                    break
                if entry.when != when:
                    title, room = (
                        f"Battle log · {entry.when}",
                        rect.width - (TOGGLE + 4 if toggle and y == rect.y else 0),
                    )
                    if when or canvas.width_of(title.upper(), 11, True) > room:
                        title = entry.when
                    heading(canvas, title, (rect.x, y + 2), room)
                    y, when = y + 24, entry.when
                y += self._entry(canvas, entry, index, FRect(rect.x, y, rect.width, 0)) + 9
        if toggle:
            spot = Hotspot("why", FRect(rect.right - TOGGLE, rect.y, TOGGLE, 20), toggle, ABOUT_WHY, pygame.K_w)
            canvas.button(spot, "Why  (W)", chosen=why, size=11)

    def show_newest(self) -> None:
        self.skipped = 0

    def _turn(self, notches: float) -> None:
        self.skipped = max(0, self.skipped - round(notches))

    def _entry(self, canvas: Canvas, entry: Entry, index: int, at: FRect) -> float:
        left, width = at.x + 11, at.width - 11
        first, write = len(canvas.hotspots), self._prose.write
        y = at.y + write(canvas, entry.heading.text, (left, at.y), width, 13, bold=True)
        for reason in entry.reasons if self._why else ():
            if not reason.routine:
                y += draw_why(canvas, reason.text, (left, y + 2), width, REASON) + 2
        told: dict[str, tuple[str, ...]] = {}
        for number, row in enumerate(entry.rows):
            if isinstance(row, Note):
                y += write(canvas, row.text, (left, y + 2), width, 12.5, theme.TONES[row.tone]) + 2
            else:
                again, told[row.label] = told.get(row.label) == row.reasons, row.reasons
                y += self._roll(canvas, row, f"roll:{index}:{number}", FRect(left, y + 2, width, 0), again)
        if entry.reasons:
            tip = "\n".join(("Why", *(reason.text for reason in entry.reasons)))
            canvas.spot(Hotspot(f"why:{index}", FRect(at.topleft, (at.width, y - at.y)), tip=tip))
            # It goes beneath the rolls and the rules' names, which have tips of their own.
            canvas.hotspots.insert(first, canvas.hotspots.pop())
        side = entry.heading.side
        canvas.box(FRect(at.x, at.y + 2, 3, y - at.y), theme.FAINT if side is None else theme.side_colour(side), 1)
        return y - at.y

    def _roll(self, canvas: Canvas, roll: Rolled, name: str, at: FRect, again: bool) -> float:
        """The reasons of a roll that is made `again` are only in its tip, unless they fit beside the dice."""
        many, label = len(roll.dice) > FEW, canvas.width_of(roll.label, 12) + 8
        first, reasons, end = len(canvas.hotspots), ", ".join(roll.reasons), at.right
        write = partial(
            self._prose.write, canvas, roll.label, (at.x, at.y + 1), size=12, colour=theme.MUTED, label=True
        )
        if many:
            taken = canvas.text(score(roll), (at.right, at.y + 1), 12, theme.TEXT, True, "topright")
            above = write(at.width - taken - 6) + 2
            draw_heaps(canvas, roll, (at.x, at.y + above + DIE / 2), at.width, DIE)
        else:
            left, above = max(LABEL, label), 0.0
            if left + (DIE + 3) * len(roll.dice) > at.width + 3:
                left, above = LABEL, write(at.width) + 2
            else:
                write(at.width)
            end = at.x + left + (DIE + 3) * len(roll.dice) + 4
            for place, (face, lit) in enumerate(zip(roll.dice, roll.lit, strict=False)):
                centre = at.x + left + place * (DIE + 3) + DIE / 2, at.y + above + DIE / 2
                canvas.image(glyphs.die(face, lit, round(DIE * canvas.scale)), centre)
        height = above + DIE + 3
        if reasons:
            if canvas.width_of(reasons, SMALL) + 2 < at.right - end:
                self._prose.write(canvas, reasons, (end, at.y + above + 2), at.right - end, SMALL, theme.MUTED)
            elif not again:
                below = at.x + 10, at.y + height - 1
                height += self._prose.write(canvas, reasons, below, at.width - 10, SMALL, theme.MUTED) + 2
            tip = "\n".join((roll.label, *roll.reasons))
            canvas.spot(Hotspot(name, FRect(at.topleft, (at.width, height)), tip=tip))
            canvas.hotspots.insert(first, canvas.hotspots.pop())
        return height
