"""The panels that ask nothing: the walk through what has happened, the computer at work, and the winner."""

import math
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from wargame.editions.campaign.ledger import Ending, Entry
from wargame.editions.campaign.questions import Fight
from wargame.files.settings import Speed
from wargame.names import plural
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.battle.playback import PACE
from wargame.ui.campaign.feed import Feed
from wargame.ui.campaign.panel import Panel
from wargame.ui.campaign.sitting import Sitting
from wargame.ui.campaign.widgets import draw_dossier_figure
from wargame.ui.canvas import Action, Canvas
from wargame.ui.widgets import Button, draw_meter, wide

_FEW_LINES = 8
_TUMBLE, _LONGEST = 0.5, 2.0
"""Seconds that one roll takes, and all those of a page."""
_LATEST = 40


def first_page(entries: Sequence[Entry], people: Sequence[int]) -> list[Entry]:
    """It ends with a person's roll. The computer's affairs run together, however long they are."""
    page: list[Entry] = []
    for entry in entries:
        own = entry.seat in people
        if sum(len(each.lines) for each in page) >= _FEW_LINES and (own or page[-1].seat in people):
            break
        page.append(entry)
        if own and any(line.dice for line in entry.lines):
            break
    return page


class WalkPanel(Panel):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        unseen = self.board.after(sitting.kept.seen)
        self.page = first_page(unseen, self.board.people)
        self._more, self._feed = len(unseen) > len(self.page), Feed("walk", 14, 30)
        self._lines = [line for entry in self.page for line in entry.lines]
        self._tumble = min(_TUMBLE, _LONGEST / max(1, sum(bool(line.dice) for line in self._lines)))
        self._shown = 0.0
        self.update(0)

    def update(self, seconds: float) -> None:
        speed, lines = self.sitting.window.settings.speed, self._lines
        self._shown += math.inf if speed is Speed.INSTANT else seconds * PACE[speed] / self._tumble
        while self._shown < len(lines) and not lines[int(self._shown)].dice:
            self._shown = int(self._shown) + 1
        self.restless = self._shown < len(lines)

    def _next(self) -> None:
        """Dice that still tumble are settled first, and a person's long page is read to its end."""
        own = self.page[-1].seat in self.board.people
        if self._shown < len(self._lines):
            self._shown = math.inf
        elif not (own and self._feed.turn_page()):
            self.sitting.see(len(self._lines))

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        battles = self.page[-1].battles
        self.head(canvas, rect, f"After battle {battles}" if battles else "Before the first battle", "What happens")
        tip = "It all stays in the journal."
        skip = Button("skip", "Skip the rest", partial(self.sitting.see, self.board.lines), tip)
        self.foot(
            canvas, rect, Button("next", "Next", self._next), *[skip] * (self._more or len(self._lines) > _FEW_LINES)
        )
        self._feed.draw(canvas, wide(rect), self.page, self.board.names, self._shown)


class BusyPanel(Panel):
    restless = True

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._latest, self._feed = self.board.run.log[-_LATEST:], Feed("latest", 12.5, 22)
        self._feed.scroll.offset = math.inf

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        sitting, question, unseen = self.sitting, self.sitting.campaign.pending, self.sitting.unseen
        if isinstance(question, Fight):
            self.head(canvas, rect, "The computer is fighting it out", question.title, question.prompt)
            share, text = unseen.progress if unseen else (0.0, "")
            draw_meter(canvas, FRect(rect.x, rect.y, rect.width, 10), round(1000 * share), 1000)
            canvas.text(text[:1].upper() + text[1:], (rect.x, rect.y + 16), 12.5, theme.MUTED, room=rect.width)
            rect.top, rect.height = rect.y + 46, rect.height - 46
        else:
            self.head(canvas, rect, "Between battles", "The computer sees to its forces")
        cancel = Button("cancel", "Cancel", sitting.cancel if unseen else None, "The battle stays as it was.")
        toggle = partial(setattr, sitting, "paused", not sitting.paused)
        label = "Pausing after this battle: run on" if sitting.paused else "Pause"
        pause = Button("pause", label, toggle, "It stops before the next battle.", key=pygame.K_SPACE)
        self.foot(canvas, rect, None, cancel, *[pause] * (not self.board.people))
        if not self.board.people:
            self._feed.draw(canvas, wide(rect), self._latest, self.board.names)


class FaultPanel(Panel):
    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.head(canvas, rect, "That did not work", "The computer cannot go on", self.sitting.fault)
        self.foot(canvas, rect, Button("try again", "Try again", partial(setattr, self.sitting, "fault", "")))


class EndPanel(Panel):
    def __init__(self, sitting: Sitting, ending: Ending, leave: Action) -> None:
        super().__init__(sitting)
        self._ending, self._leave = ending, leave

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        board, winner, x = self.board, self._ending.winner, rect.centerx
        self.foot(canvas, rect, Button("leave", "Back to the campaigns", self._leave))
        colour = theme.side_colour(winner)
        star = glyphs.badge("star", theme.FAINT if winner is None else theme.GOLD, round(80 * canvas.scale))
        canvas.image(star, (x, rect.y + 80))
        lines: list[tuple[str, float, theme.Colour, bool]] = [
            ("Nobody wins" if winner is None else board.names[winner], 28, colour, True),
            ("The campaign is over" if winner is None else "wins the campaign", 18, theme.TEXT, True),
            (f"after {plural(len(board.run.ledger.battles), 'battle')}. {self._ending.reason}", 14, theme.MUTED, False),
        ]
        y = rect.y + 140
        for text, size, ink, bold in lines:
            for line in canvas.lines(text, rect.width, size, bold):
                canvas.text(line, (x, y), size, ink, bold, "midtop", rect.width)
                y += size * 1.4
            y += 6
        if winner is None:
            return
        parade = [each for each in board.dossiers(winner) if not each.absent][: 5 * int((rect.bottom - y - 20) // 72)]
        for place, dossier in enumerate(parade):
            row, column = divmod(place, 5)
            across = min(5, len(parade) - 5 * row)
            draw_dossier_figure(canvas, dossier, winner, (x + 76 * (column - (across - 1) / 2), y + 56 + 72 * row), 24)
