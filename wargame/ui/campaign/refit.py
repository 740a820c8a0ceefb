"""Changing a force between battles, on the roster builder's panels."""

from functools import partial

import pygame
from pygame import FRect

from wargame.editions.campaign.questions import Refit
from wargame.editions.workshop import Row
from wargame.files.drafts import Draft
from wargame.ui import theme
from wargame.ui.campaign.panel import Panel
from wargame.ui.campaign.sitting import Sitting
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.rosters.bench import Bench
from wargame.ui.rosters.offers import draw_shelf, shelf_height
from wargame.ui.rosters.rows import draw_row
from wargame.ui.rosters.workbench import COLUMNS, Workbench
from wargame.ui.widgets import Button, draw_foot, draw_meter, heading, wide

_ADVICE = "Add from the left, or select one in the list to see what can be changed. Nothing counts until you are done."


class _Unfiled(Draft):
    def save(self) -> None:
        """The campaign keeps the team, once it is the answer."""


class RefitScreen(Workbench):
    bound = True

    def __init__(self, sitting: Sitting, question: Refit, draft: Draft, back: Action) -> None:
        super().__init__(sitting.window, draft, question.seat or 0)
        self._sitting, self.question, self._back = sitting, question, back

    def _done(self) -> None:
        self._back()
        self._sitting.answer(self.draft.team.plain())

    def _suggest(self) -> None:
        before = self.draft.team
        self._take(self.question.read(self.question.default))
        self.remark = "The computer would change nothing here." * (self.draft.team is before)

    def _draw_header(self, canvas: Canvas, page: FRect) -> None:
        bench, name = self.bench, self._sitting.board.names[self.side]
        taken = canvas.text(self.question.title, page.topleft, 26, bold=True, room=700)
        if name not in self.question.title:
            at, colour = (page.x + taken + 16, page.y + 21), theme.side_colour(self.side)
            canvas.text(name, at, 15, colour, True, "midleft", 1020 - taken)
        meter = FRect(page.right - COLUMNS[-1], page.y + 32, COLUMNS[-1], 6)
        ink = theme.TONES["bad"] if bench.budget is not None and bench.points > bench.budget else theme.GOLD
        taken = canvas.text(f"{bench.points:,}", (meter.x, page.y + 14), 22, ink, True, "midleft")
        words = "points in all" if bench.budget is None else f"of {bench.budget:,} points"
        canvas.text(words, (meter.x + taken + 7, page.y + 17), 12.5, theme.MUTED, anchor="midleft")
        if bench.budget is not None:
            draw_meter(canvas, meter, bench.points, bench.budget)

    def _draw_team(self, canvas: Canvas, rect: FRect) -> None:
        x, width, area, prompt = rect.x + 12, rect.width - 24, rect.inflate(0, -24), self.question.prompt
        words = canvas.height_of(prompt, width, 15) + canvas.height_of(_ADVICE, width) + 28
        y = self._options.watch(canvas, "options", area, words + shelf_height(canvas, self.bench.options, width, 2))
        with canvas.clipped(area):
            below = y + canvas.paragraph(prompt, (x, y), width, 15) + 10 * bool(prompt)
            canvas.paragraph(_ADVICE, (x, below), width, 13, theme.MUTED)
            draw_shelf(canvas, "option", FRect(x, y + words, width, 0), self.bench.options, 2, self._take)

    def _draw_footer(self, canvas: Canvas, rect: FRect) -> None:
        fault = next((each.text for each in self.bench.faults), "")
        changed = self.draft.team.plain() != self.question.team.plain()
        row = [
            *self._undo_buttons(),
            Button("start again", "Start again", partial(self._take, self.question.team) if changed else None),
            Button("suggest", "Suggest", self._suggest, "What the computer would do. You can change it, or undo it."),
            Button("done", "Done", None if fault else self._done, fault, True, pygame.K_RETURN),
        ]
        draw_foot(canvas, rect, self._back, row, self.remark or fault, theme.TONES["warning"])


def _changes(before: Bench, after: Bench) -> list[tuple[str, list[Row]]]:
    """The rows that differ, under headings, and then the others. A row is known by its name."""
    old, new = ({(row.name, row.role, row.kit, row.points) for row in each.rows} for each in (before, after))
    were, are = ({row.name for row in each.rows} for each in (before, after))
    fresh = [row for row in after.rows if (row.name, row.role, row.kit, row.points) not in old]
    gone = [row for row in before.rows if (row.name, row.role, row.kit, row.points) not in new and row.name not in are]
    groups = [
        ("The computer would add", [row for row in fresh if row.name not in were]),
        ("The computer would change", [row for row in fresh if row.name in were]),
        ("The computer would leave out", gone),
        ("Unchanged" if fresh or gone else before.summary, [row for row in after.rows if row not in fresh]),
    ]
    return [(title, rows) for title, rows in groups if rows]


class RefitPanel(Panel):
    """It holds the draft, so that a look at the campaign loses no work."""

    def __init__(self, sitting: Sitting, question: Refit, back: Action) -> None:
        super().__init__(sitting)
        self.question, self._back, self._scroll = question, back, Scroll()
        draft = partial(_Unfiled, sitting.campaign.charter.edition, question.shop)
        self._draft = draft(question.team)
        self._now, self._advised = Bench(self._draft), Bench(draft(question.read(question.default)))
        self._changes = _changes(self._now, self._advised)

    def _open(self) -> None:
        self.sitting.window.show(RefitScreen(self.sitting, self.question, self._draft, self._back))

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        question, answer = self.question, self.sitting.answer
        self.head(canvas, rect, question.seat or 0, question.title, question.prompt)
        fault = next((each.text for each in self._now.faults), "")
        others = [
            Button("unchanged", "Change nothing", None if fault else partial(answer, question.team.plain()), fault)
        ]
        if self._advised.team.plain() != question.team.plain():
            others.append(Button("suggested", "Do as the computer would", partial(answer, question.default)))
        label = "Go on with your changes" if self._draft.can_undo else "Make your changes"
        self.foot(canvas, rect, Button("refit", label, self._open), *others)
        y = self._scroll.watch(canvas, "changes", wide(rect), sum(26 + 58 * len(rows) for _, rows in self._changes))
        with canvas.clipped(rect):
            for title, rows in self._changes:
                heading(canvas, title, (rect.x, y + 4), rect.width)
                y += 26
                for row in rows:
                    card = FRect(rect.x, y, rect.width, 54)
                    canvas.spot(Hotspot(f"kit:{y:.0f}", card.copy(), tip=f"{row.name}\n{row.kit}" * bool(row.kit)))
                    canvas.box(card, theme.CARD, 6)
                    draw_row(canvas, card, row, self._now.colours, side=question.seat or 0)
                    y += 58
