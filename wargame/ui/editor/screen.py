"""The battlefield editor."""

import re
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wargame.editions.tabletop import tabletop
from wargame.errors import DataError
from wargame.files.battlefields import TableDraft, battlefields_folder, saved_tables
from wargame.files.library import library
from wargame.files.setups import fresh_seed
from wargame.names import plural
from wargame.table.battlefield import Battlefield, Side, Soil
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas
from wargame.ui.dialogs import Dialog, deletion, edition_row, not_saved
from wargame.ui.editor.board import Board
from wargame.ui.editor.findings import Findings
from wargame.ui.editor.form import Form
from wargame.ui.editor.inspector import Inspector
from wargame.ui.editor.layout import draw_bottom, draw_top, lay_out
from wargame.ui.editor.palette import GRID, TURN, Palette, stamps_for
from wargame.ui.editor.probe import Probe
from wargame.ui.editor.selection import Selection
from wargame.ui.picker import Entry, Picker
from wargame.ui.screen import Screen, Window
from wargame.ui.setup import SetupScreen
from wargame.ui.widgets import Button
from wargame.worlds.fitting import Group, changed
from wargame.worlds.frames import name_of

_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_STORMS = ("none", "all over", *Side)


def _plainly(refusal: str) -> str:
    """A file's fault, without the place in the file."""
    words = re.sub(r"^(terrain|walls|floors)\[\d+\][.:] ?|, not '.*", "", refusal.split("\n")[0])
    words = re.sub(r"(\[\d+\])*: (Input|String|The list) should", " should", words).rstrip(".")
    return f"Not changed: {words}."


class EditorScreen(Screen):
    def __init__(self, window: Window, leave: Action) -> None:
        super().__init__(window)
        self.leave, self.form = leave, Form(self._attempt)
        self.dialog: Dialog | None = None
        self._pick_edition(window.edition)

    def _pick_edition(self, edition: str) -> None:
        self.window.edition = self.edition = edition
        self.tabletop, self._stamps = tabletop(edition), stamps_for(edition)
        self._start_from("empty:")

    def _start_from(self, key: str) -> None:
        """An installed table is copied. The table that is left has been saved already."""
        shelves, (source, _, name) = library(self.edition), key.partition(":")
        usual = shelves.battlefields[shelves.edition.default_battlefield]
        if source == "file":
            draft = TableDraft.open(Path(name))
        elif source == "generator":
            draft = TableDraft(self.edition, shelves.battlefield(name, fresh_seed() % 10**5))
        elif source == "installed":
            draft = self._copy_of(shelves.battlefields[name])
        else:
            draft = TableDraft(self.edition, Battlefield(name="My battlefield", size=usual.size, soil=usual.soil))
        self._open(draft, key if source == "generator" else "")

    def _copy_of(self, table: Battlefield) -> TableDraft:
        return TableDraft(self.edition, changed(table, name=f"{table.name[:73]} (copy)"))

    def _open(self, draft: TableDraft, generator: str = "") -> None:
        self.draft, self.board, self.dialog, self._generator = draft, Board(draft.table), None, generator
        self.selection = Selection(self.board, self._change)
        self.palette = Palette(self.board, self._stamps, self._put)
        self.probe: Probe | None = None
        self._refresh()

    def _refresh(self) -> None:
        self.board.show(self.draft.table)
        self.findings, self.refusal = Findings(self.board.camera.terrain, self.tabletop), ""
        if self.probe:
            self.probe.settle()

    def _attempt(self, action: Action) -> None:
        try:
            self.refusal = ""
            action()
        except DataError as error:
            self.refusal = _plainly(str(error))

    def _change(self, table: Battlefield) -> None:
        if table != self.draft.table:
            self.draft.change(table)
            self._refresh()

    def _set(self, key: str, value: object) -> None:
        self._change(changed(self.draft.table, **{key: value}))

    def _put(self, group: Group) -> None:
        self.selection.add(group)
        self.palette.drop()

    def _step(self, step: Action) -> None:
        """Undo or redo. The selection lasts unless pieces come or go."""
        count, selected = len(self.draft.table.terrain), self.selection.places[:1]
        step()
        self._refresh()
        self.selection.select(selected[0] if selected and count == len(self.draft.table.terrain) else None)

    def _toggle_probe(self) -> None:
        self.probe = None if self.probe else Probe(self.board, self.edition)
        self.palette.drop()
        self.selection.select(None)

    def _show_sources(self) -> None:
        shelves = library(self.edition)
        entries = [Entry("empty:", "An empty table", "Of the usual size for this game.", "Afresh")]
        for key, each in shelves.generators.items():
            entries.append(Entry(f"generator:{key}", f"{each.name} (generated)", each.text, "Afresh"))
        for path, table in saved_tables(self.edition):
            if isinstance(table, str):
                entries.append(Entry(f"file:{path}", path.name, table, "Your tables", usable=False))
            else:
                about = '{:g}" by {:g}", '.format(*table.size) + plural(len(table.terrain), "piece")
                entries.append(Entry(f"file:{path}", table.name, f"{about}. {path.name}", "Your tables"))
        for key, table in shelves.battlefields.items():
            if key not in shelves.battlefields.homebrew:
                entries.append(Entry(f"installed:{key}", table.name, table.text, "A copy of an installed table"))
        self.dialog = Picker("Start from", entries, self._start_from).draw

    def _delete(self) -> None:
        self.draft.delete()
        self._start_from("empty:")

    def _duplicate(self) -> None:
        self._open(self._copy_of(self.draft.table))
        self.draft.save()

    def _play(self) -> None:
        self.window.edition = self.edition
        self.window.show(SetupScreen(self.window, table=self.draft.table, leave=partial(self.window.show, self)))

    @property
    def restless(self) -> bool:
        return not self.findings.done

    def update(self, seconds: float) -> None:
        if not self.findings.done and not self.selection.drag:
            self.findings.advance()

    def handle(self, event: pygame.Event) -> None:
        if self.dialog:
            return
        self.board.handle(self.window.canvas, event)
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            refusal = self.refusal * (event.type == pygame.MOUSEBUTTONUP)
            self._attempt(partial(self._act, self.window.canvas, event))
            self.refusal = self.refusal or refusal
        elif event.type == pygame.MOUSEMOTION and self.probe:
            self.probe.move(self.board.pointer(self.window.canvas))
        elif event.type == pygame.MOUSEMOTION:
            self.selection.move(self.window.canvas)

    def _act(self, canvas: Canvas, event: pygame.Event) -> None:
        if self.palette.handle(canvas, event):
            return
        if event.type == pygame.KEYDOWN:
            self._key(event.key, bool(getattr(event, "mod", 0) & (pygame.KMOD_CTRL | pygame.KMOD_META)), canvas.shift)
        elif event.button != pygame.BUTTON_LEFT:
            return
        elif event.type == pygame.MOUSEBUTTONUP and self.probe:
            self.probe.held = None
        elif event.type == pygame.MOUSEBUTTONUP:
            self.selection.release()
        elif self.board.is_pointed_at(canvas) and self.probe:
            self.probe.press(self.board.pointer(canvas))
        elif self.board.is_pointed_at(canvas):
            self.selection.press(canvas)

    def _key(self, key: int, command: bool, shift: bool) -> None:
        selection, draft = self.selection, self.draft
        if command and key == pygame.K_z and not shift and draft.can_undo:
            self._step(draft.undo)
        elif command and key == (pygame.K_z if shift else pygame.K_y) and draft.can_redo:
            self._step(draft.redo)
        elif command and key == pygame.K_s:
            draft.save()
        elif key == pygame.K_ESCAPE and selection.places:
            selection.select(selection.places[0] if selection.drag else None)
        elif key == pygame.K_ESCAPE:
            self._toggle_probe() if self.probe else self._leave()
        elif selection.places and command and key == pygame.K_d:
            selection.copy()
        elif selection.places and key == pygame.K_r:
            selection.turn(-TURN if shift else TURN)
        elif selection.places and key in _ARROWS:
            selection.nudge(*(way * (0.05 if shift else GRID) for way in _ARROWS[key]))

    def _leave(self) -> None:
        self._unless_lost(self.leave)

    def _unless_lost(self, action: Action) -> None:
        """Asks first if the table could not be saved."""
        if self.draft.unsaved:
            self.dialog = not_saved("table", self.draft.unsaved, action)
        else:
            action()

    def draw(self, canvas: Canvas) -> None:
        layout, board = lay_out(canvas), self.board
        if self.palette.held and (self.probe or self.selection.places):
            self.probe = None
            self.selection.select(None)
        self._draw_top(canvas, layout.top)
        self.palette.draw(canvas, layout.palette)
        with self.form.on(canvas, layout.form):
            self._draw_form()
        brush = board.draw(canvas, layout.table)
        board.draw_floors(canvas)
        with canvas.clipped(layout.table):
            if ghost := self.palette.ghost(canvas):
                board.draw_ghost(brush, ghost, theme.GOLD)
            elif self.probe:
                self.probe.draw(brush)
            else:
                self.selection.draw(brush, hovers=not self.dialog)
        self._draw_bottom(canvas, layout.bottom)
        if self.dialog:
            self.dialog(canvas, partial(setattr, self, "dialog", None))

    def _draw_top(self, canvas: Canvas, rect: FRect) -> None:
        draft, saved = self.draft, self.draft.path and not self.draft.unsaved
        row = [
            Button("start from", "New or open", partial(self._unless_lost, self._show_sources)),
            Button("undo", "Undo", partial(self._step, draft.undo) if draft.can_undo else None, "Ctrl+Z"),
            Button("redo", "Redo", partial(self._step, draft.redo) if draft.can_redo else None, "Ctrl+Y"),
            Button(
                "probe",
                "Sight lines",
                self._toggle_probe,
                "Try what two models would see (L)",
                bool(self.probe),
                pygame.K_l,
            ),
            Button(
                "save", "Saved" if saved else "Save", None if saved else draft.save, "Every change is saved at once."
            ),
        ]
        x = draw_top(canvas, rect, "Battlefield editor", row)

        def pick(edition: str) -> None:
            if edition != self.edition:
                self._unless_lost(partial(self._pick_edition, edition))

        edition_row(canvas, (max(x + 20, 270), rect.y + 11), self.edition, pick)

    def _draw_form(self) -> None:
        if self.probe:
            self.probe.draw_form(self.form)
            return
        if self.selection.places:
            Inspector(self.form, self.selection, self.tabletop.cover_saves).draw(self.board.camera.terrain)
        elif self.palette.held:
            self.palette.draw_form(self.form)
        else:
            self._draw_table_form(self.form, self.draft.table)
        self.findings.draw(self.form, None if self.palette.held else self.selection.select)

    def _draw_table_form(self, form: Form, table: Battlefield) -> None:
        form.heading("The table")
        form.text("name", table.name, partial(self._set, "name"), "Name")
        form.text("text", table.text, partial(self._set, "text"), "A few words about it", 1000)
        form.dial("table width", "Width", table.size[0], 2, lambda width: self._set("size", (width, table.size[1])))
        form.dial("table depth", "Depth", table.size[1], 2, lambda depth: self._set("size", (table.size[0], depth)))
        form.heading("Soil")
        form.options("soil", "", list(Soil), (table.soil,), partial(self._set, "soil"))
        if self.tabletop.cover_saves:
            own = table.storm.plain() if table.storm else {}

            def storm(word: str) -> None:
                self._set("storm", None if word == "none" else own | {"edge": None if word == "all over" else word})

            form.heading("Storm, and where it comes from")
            form.options("storm", "", _STORMS, (table.storm.edge or "all over" if table.storm else "none",), storm, 3)
        form.heading("File")
        path = self.draft.path
        form.words(f"Saved as {path.name} in your folder." if path else "It is saved at its first change.")
        if self._generator:
            again = partial(self._unless_lost, partial(self._start_from, self._generator))
            form.buttons(Button("roll table", "Roll another table", again, "The same generator, with a new seed"))
        if path:
            ask = partial(setattr, self, "dialog", deletion(table.name, battlefields_folder(), self._delete))
            form.buttons(
                Button("duplicate", "Work on a copy", self._duplicate), Button("discard", "Delete the table", ask)
            )

    def _draw_bottom(self, canvas: Canvas, rect: FRect) -> None:
        selection, colour = self.selection, theme.TEXT
        if self.palette.held:
            lead = f"Click the table to place: {self.palette.held.name.lower()}"
            advice = "R turns it. Shift places it freely. Esc puts it back."
        elif self.probe:
            lead, advice = "Drag either figure", "It stands on the highest floor in view. Esc goes back to building."
        elif selection.places:
            lead = f"Drag the {name_of(selection.group[0])}, or one of its handles"
            advice = "R turns it, and the arrows nudge it. Shift moves it freely. Esc lets go of it."
        else:
            lead = "Take a piece from the palette, or click one on the table"
            advice = "The wheel zooms, and the right button pans."
        refusal = _plainly(selection.drag.refusal) if selection.drag and selection.drag.refusal else self.refusal
        if trouble := refusal or (self.draft.unsaved and f"Not saved: {self.draft.unsaved}"):
            lead, colour = trouble, theme.TONES["bad"]
        row = [Button("back", "Back", self._leave), Button("play", "Play on it", self._play, primary=True)]
        draw_bottom(canvas, rect, lead, colour, advice, row)
