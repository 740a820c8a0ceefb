"""The panels on which a list is changed: what may be added, the list, the options of what is selected, its datacard."""

from abc import abstractmethod
from functools import partial
from random import Random
from typing import Any

import pygame
from pygame import FRect

from wargame.editions.base import Place
from wargame.editions.workshop import Row
from wargame.files.drafts import Draft
from wargame.files.name_lists import with_name
from wargame.files.setups import fresh_seed
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Scroll
from wargame.ui.dialogs import Dialog
from wargame.ui.rosters.bench import Bench
from wargame.ui.rosters.datacard import DatacardPanel
from wargame.ui.rosters.listing import Listing
from wargame.ui.rosters.offers import draw_recruits, draw_shelf, shelf_height
from wargame.ui.rosters.rows import draw_figure
from wargame.ui.screen import Screen, Window
from wargame.ui.text_field import text_field
from wargame.ui.widgets import Button, buttons, footer_of, page_of

COLUMNS = (246, 334, 440, 320)
_PARADE = 16


def _why(refusal: str) -> str:
    return f"Not allowed, as this would follow: {refusal}" * bool(refusal)


class Workbench(Screen):
    bound = False
    """The rules may forbid removing and renaming, too."""

    def __init__(self, window: Window, draft: Draft, side: int = 0) -> None:
        super().__init__(window)
        self.draft, self.side = draft, side
        self.bench, self.rng = Bench(draft), Random(fresh_seed())
        self.dialog: Dialog | None = None
        self.remark = ""
        self._listing, self._datacard = Listing(side, self.bound), DatacardPanel()
        self._recruits, self._options = Scroll(), Scroll()

    @abstractmethod
    def _draw_header(self, canvas: Canvas, page: FRect) -> None: ...

    @abstractmethod
    def _draw_team(self, canvas: Canvas, rect: FRect) -> None:
        """In place of the options, while no row is selected."""

    @abstractmethod
    def _draw_footer(self, canvas: Canvas, rect: FRect) -> None: ...

    def _select(self, place: Place) -> None:
        if place != self.bench.place:
            self._datacard, self._options = DatacardPanel(), Scroll()
        self.bench, self.remark = Bench(self.draft, place), ""

    def _take(self, team: Any, place: Place | None = None) -> None:
        self.draft.change(team)
        self._select(self.bench.place if place is None else place)

    def _take_if_allowed(self, team: Any) -> None:
        if self.bound and (refusal := self.bench.refusal(team)):
            self.remark = _why(refusal)
        else:
            self._take(team)

    def _step(self, step: Action) -> None:
        step()
        self._select(self.bench.place)

    def _undo_buttons(self) -> list[Button]:
        draft = self.draft
        return [
            Button("undo", "Undo", partial(self._step, draft.undo) if draft.can_undo else None, "Ctrl+Z"),
            Button("redo", "Redo", partial(self._step, draft.redo) if draft.can_redo else None, "Ctrl+Y"),
        ]

    def handle(self, event: pygame.Event) -> None:
        mods = getattr(event, "mod", 0)
        if event.type == pygame.KEYDOWN and mods & (pygame.KMOD_CTRL | pygame.KMOD_META) and not self.dialog:
            again = event.key == pygame.K_y or (event.key == pygame.K_z and mods & pygame.KMOD_SHIFT)
            if again and self.draft.can_redo:
                self._step(self.draft.redo)
            elif not again and event.key == pygame.K_z and self.draft.can_undo:
                self._step(self.draft.undo)

    def draw(self, canvas: Canvas) -> None:
        page, bench = page_of(canvas), self.bench
        recruits, listing, options, card = (
            FRect(page.x + sum(COLUMNS[:n]) + 12 * n, page.y + 52, width, page.height - 102)
            for n, width in enumerate(COLUMNS)
        )
        spare = None if bench.budget is None else bench.budget - bench.points
        self._draw_header(canvas, page)
        draw_recruits(canvas, recruits, self._recruits, bench.recruits, self._take, spare)
        self._listing.draw(canvas, listing, bench, self._select)
        canvas.box(options, theme.BAR, 10)
        canvas.box(card, theme.BAR, 10)
        if bench.selected:
            self._draw_selected(canvas, options, bench.selected, spare)
        else:
            self._draw_team(canvas, options)
        above = 12 if bench.selected else self._draw_parade(canvas, card)
        self._datacard.draw(canvas, FRect(card.x, card.y + above, card.width - 1, card.height - above - 8), bench.sheet)
        self._draw_footer(canvas, footer_of(page))
        if self.dialog:
            self.dialog(canvas, partial(setattr, self, "dialog", None))

    def _draw_selected(self, canvas: Canvas, rect: FRect, row: Row, spare: int | None) -> None:
        bench, shop = self.bench, self.draft.shop
        x, width = rect.x + 12, rect.width - 24

        hint = "Name one of them" if row.size > 1 and not row.inner else f"Name this {row.kind}"

        def rename(name: str) -> None:
            self._take_if_allowed(shop.renamed(bench.team, row.place, name or None))

        def roll_name() -> None:
            self._take_if_allowed(with_name(shop, bench.team, row, self.rng))

        text_field(canvas, "name", FRect(x, rect.y + 12, width - 78, 36), row.given, rename, hint, 16)
        roll = Button("roll name", "Roll", roll_name, "Roll a name")
        buttons(canvas, FRect(x, rect.y + 12, width, 36), [roll], 13, 70)
        twin, place, refusal = bench.copy
        stays = bench.why_not_remove if self.bound else ""
        line = FRect(x, rect.y + 56, width, 28)
        edits = [
            Button("copy", "Copy", None if refusal else partial(self._take, twin, place), _why(refusal)),
            Button("remove", "Remove", None if stays else lambda: self._take(*bench.after_removal()), _why(stays)),
        ]
        left = buttons(canvas, line, edits, 12.5, 70)
        canvas.text(row.role, line.midleft, 12.5, theme.MUTED, anchor="midleft", room=left - x - 8)
        area = FRect(rect.x, line.bottom + 10, rect.width - 1, rect.bottom - line.bottom - 18)
        height = shelf_height(canvas, bench.options, width, 2)
        note = (
            "Select its models in the list to name and equip them."
            if row.inner
            else ""
            if height
            else "It has no options."
        )
        top = self._options.watch(canvas, "options", area, height + 24 * bool(note))
        with canvas.clipped(area):
            draw_shelf(canvas, "option", FRect(x, top, width, 0), bench.options, 2, self._take, spare)
            canvas.text(note, (x, top + height + 2), 12.5, theme.MUTED)

    def _draw_parade(self, canvas: Canvas, rect: FRect) -> float:
        """Shows the colours. Returns the height."""
        rows = self.bench.on_parade[:_PARADE]
        for place, row in enumerate(rows):
            centre = rect.x + 46 + 76 * (place % 4), rect.y + 48 + 72 * (place // 4)
            draw_figure(canvas, row, self.bench.colours, centre, 24, self.side)
        return 24 + 72 * -(-len(rows) // 4)
