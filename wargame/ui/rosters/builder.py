"""The roster builder: the workbench, on a list that is saved as it changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from wargame.editions.filling import filled
from wargame.errors import DataError
from wargame.files.drafts import Draft
from wargame.files.library import library
from wargame.files.name_lists import with_all_named, with_team_name
from wargame.names import signed
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot
from wargame.ui.dialogs import not_saved
from wargame.ui.picker import Entry, Picker
from wargame.ui.rosters import paints
from wargame.ui.rosters.exporting import ExportDialog
from wargame.ui.rosters.offers import draw_shelf, shelf_height
from wargame.ui.rosters.workbench import COLUMNS, Workbench
from wargame.ui.screen import Window
from wargame.ui.text_field import text_field
from wargame.ui.widgets import Button, buttons, draw_foot, draw_meter

_HIGHEST_LIMIT = 20_000


class BuilderScreen(Workbench):
    """`leave` and `play` get the roster's file. It has none if a new roster was left as it began."""

    def __init__(
        self, window: Window, draft: Draft, leave: Callable[[Path | None], object], play: Callable[[Path], object]
    ) -> None:
        super().__init__(window, draft)
        self._leave, self._play = leave, play
        self._edition = library(draft.edition).edition.name

    def _set(self, **keys: Any) -> None:
        self._take(self.draft.team.model_copy(update=keys))

    def _fill(self) -> None:
        before = self.draft.team
        self._take(filled(self.draft.shop, before, self.rng))
        if self.bench.faults:
            self.remark = "Adding to this list cannot make it legal. Take something away, or raise the limit."
        elif self.draft.team is before:
            self.remark = "There is no room for anything more."

    def _name_all(self) -> None:
        self._take(with_all_named(self.draft.shop, self.draft.team, self.rng))

    def _set_limit(self, text: str) -> None:
        digits = text.replace(",", "").replace(" ", "")
        if not digits.isdecimal() or not 0 < int(digits) <= _HIGHEST_LIMIT:
            raise DataError(f'"{text}" is not a points limit. Type a whole number from 1 to {_HIGHEST_LIMIT:,}.')
        if int(digits) != self.bench.limit:
            self._set(points=int(digits))

    def _back(self) -> None:
        """Not without a word, if the last change could not be saved."""
        if self.draft.unsaved:
            self.draft.save()
        if self.draft.unsaved:
            why = f"{self.draft.unsaved}\nExport can still copy it as text."
            self.dialog = not_saved("roster", why, partial(self._leave, self.draft.path))
        else:
            self._leave(self.draft.path)

    def _to_battle(self) -> None:
        """A battle reads the roster from its file."""
        draft = self.draft
        if draft.unsaved or not draft.path:
            draft.save()
        if draft.unsaved or not draft.path:
            raise DataError(f"It cannot be played until it is saved. {draft.unsaved}")
        self._play(draft.path)

    def _pick_mission(self) -> None:
        def choose(key: str) -> None:
            mission, _, side = key.rpartition(":")
            self.dialog = None
            self._step(partial(self.draft.check_for, mission, int(side)))

        entries = [
            Entry(f"{key}:{side}", mission.name, role or "Either side")
            for key, mission in library(self.draft.edition).missions.items()
            for side, role in enumerate(mission.roles or ("",))
        ]
        self.dialog = Picker("Check the list for", entries, choose).draw

    def _draw_header(self, canvas: Canvas, page: FRect) -> None:
        bench, shop, y = self.bench, self.draft.shop, page.y + 20
        field = FRect(page.x, page.y, 514, 40)
        text_field(
            canvas, "team name", field, bench.team.name, lambda name: self._set(name=name or bench.team.name), size=20
        )
        roll = Hotspot("roll team name", FRect(field.right + 8, page.y, 70, 40), tip="Roll a name for the whole list")
        roll.action = lambda: self._take(with_team_name(bench.team, self.rng))
        canvas.button(roll, "Roll")
        canvas.text(shop.faction.name, (field.right + 92, y - 9), 15, bold=True, anchor="midleft", room=420)
        canvas.text(self._edition, (field.right + 92, y + 10), 12, theme.MUTED, anchor="midleft", room=420)
        meter = FRect(page.right - COLUMNS[-1], page.y + 32, 150, 6)
        over = bench.budget is not None and bench.points > bench.budget
        taken = canvas.text(
            f"{bench.points:,}", (meter.x, y - 6), 22, theme.TONES["bad"] if over else theme.GOLD, True, "midleft"
        )
        if bench.budget is None:
            canvas.text("points in all", (meter.x + taken + 7, y - 3), 12.5, theme.MUTED, anchor="midleft")
            canvas.text("The team's limit:", (meter.right, y + 14), 11, theme.MUTED, anchor="midright")
        else:
            canvas.text("points of", (meter.x + taken + 7, y - 3), 12.5, theme.MUTED, anchor="midleft")
            draw_meter(canvas, meter, bench.points, bench.budget)
        text_field(
            canvas, "limit", FRect(page.right - 122, page.y + 3, 86, 34), f"{bench.limit:,}", self._set_limit, longest=6
        )
        for name, step, x in (
            ("lower limit", -shop.step, page.right - 158),
            ("raise limit", shop.step, page.right - 32),
        ):
            limit = bench.limit + step
            action = partial(self._set, points=limit) if 0 < limit <= _HIGHEST_LIMIT else None
            canvas.button(
                Hotspot(name, FRect(x, page.y + 3, 32, 34), action, f"{signed(step)} points"), signed(step)[0], size=16
            )

    def _draw_footer(self, canvas: Canvas, rect: FRect) -> None:
        draft, rows = self.draft, self.bench.rows
        name_all = None if all(each.given for each in rows) else self._name_all
        row = [
            *self._undo_buttons(),
            Button("roll names", "Roll names", name_all, "For all that have none"),
            Button("fill", "Fill for me", self._fill, "Completes a legal list to the limit, and takes nothing away"),
            Button("export", "Export", (lambda: setattr(self, "dialog", ExportDialog(draft).draw)) if rows else None),
            Button("play", "Play", self._to_battle if rows else None, primary=True),
        ]
        status, ink = f"Saved as {draft.path.name}" if draft.path else "It is saved as you go.", theme.MUTED
        if draft.unsaved or self.remark:
            status = f"Not saved: {draft.unsaved}" if draft.unsaved else self.remark
            ink = theme.TONES["bad" if draft.unsaved else "warning"]
        draw_foot(canvas, rect, self._back, row, status, ink, draft.unsaved or self.remark or str(draft.path or ""))

    def _draw_team(self, canvas: Canvas, rect: FRect) -> None:
        bench, shop = self.bench, self.draft.shop
        x, width, area = rect.x + 12, rect.width - 24, rect.inflate(0, -24)
        settings = shelf_height(canvas, bench.options, width, 2)
        y = self._options.watch(canvas, "options", area, settings + paints.HEIGHT + 32 + 46 * shop.follows_mission)
        with canvas.clipped(area):
            if shop.follows_mission:
                role = "".join(f", {name.lower()}" for name in shop.mission.roles[shop.side : shop.side + 1])
                tip = "Missions differ in the units that they allow."
                spot = Hotspot("checked for", FRect(x, y, width, 34), self._pick_mission, tip)
                canvas.button(spot, f"Checked for {shop.mission.name}{role}")
                y += 46
            draw_shelf(canvas, "option", FRect(x, y, width, 0), bench.options, 2, self._take)
            paints.draw_paints(
                canvas, FRect(x, y + settings, width, 0), bench.colours, lambda new: self._set(colours=new)
            )
            usual = partial(self._set, colours=None) if bench.team.colours else None
            line = FRect(x, y + settings + paints.HEIGHT, width, 30)
            buttons(canvas, line, [Button("usual colours", "The faction's colours", usual)], 12.5)
