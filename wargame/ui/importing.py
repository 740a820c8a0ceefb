"""Importing a roster in the window: choose the file, see what it becomes, and keep it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wargame.errors import DataError
from wargame.files.foreign import SUFFIXES, Imported, import_file
from wargame.names import plural
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.dialogs import button_row, draw_message
from wargame.ui.file_dialog import FileDialog
from wargame.ui.screen import Screen, Window
from wargame.ui.widgets import page_of

_FINDINGS = 440


class ImportScreen(Screen):
    """`done` gets the path of the saved roster, or None if the player gives up."""

    def __init__(self, window: Window, path: Path | None, done: Callable[[Path | None], None]) -> None:
        super().__init__(window)
        self._done = done
        self.imported: Imported | None = None
        self.refusal = ""
        self.dialog = FileDialog(SUFFIXES, self.read, path.parent if path else None)
        if path:
            self.read(path)

    def read(self, path: Path) -> None:
        self._models, self._findings = Scroll(), Scroll()
        try:
            self.imported, self.refusal = import_file(path), ""
        except DataError as error:
            self.imported, self.refusal = None, str(error).encode(errors="replace").decode()

    def _save(self, imported: Imported) -> None:
        path = imported.save()
        self.window.edition = imported.edition.id
        self._done(path)

    def handle(self, event: pygame.Event) -> None:
        if not self.imported and not self.refusal:
            self.dialog.handle(self.window.canvas, event)

    def draw(self, canvas: Canvas) -> None:
        page = page_of(canvas)
        body = FRect(page.x, page.y + 84, page.width, page.height - 138)
        cancel = Hotspot("cancel", FRect(page.x, page.bottom - 38, 110, 38), partial(self._done, None))
        cancel.key = pygame.K_ESCAPE
        canvas.button(cancel, "Cancel", size=14)
        if imported := self.imported:
            self._draw_heading(canvas, page, imported)
            self._draw_models(canvas, FRect(body.topleft, (body.width - _FINDINGS - 16, body.height)), imported)
            self._draw_findings(canvas, FRect(body.right - _FINDINGS, body.y, _FINDINGS, body.height), imported)
            again, save = partial(setattr, self, "imported", None), partial(self._save, imported)
            button_row(canvas, page, [("another file", "Another file", again), ("save", "Save to my rosters", save)])
        else:
            canvas.text("Import a roster", page.topleft, 26, bold=True)
            about = "Choose a BattleScribe .ros or .rosz, or New Recruit's JSON. You can also drop it on this window."
            canvas.text(about, (page.x, page.y + 44), 14, theme.MUTED)
            self.dialog.draw(canvas, body)
        if self.refusal:
            draw_message(canvas, self.refusal, partial(setattr, self, "refusal", ""))

    def _draw_heading(self, canvas: Canvas, page: FRect, imported: Imported) -> None:
        room = page.width - _FINDINGS - 16
        canvas.text(imported.team.name, page.topleft, 26, bold=True, room=room)
        about = f"{imported.faction.name} · {imported.edition.name}"
        canvas.text(about, (page.x, page.y + 44), 14, theme.MUTED, room=room)
        differs = theme.TEXT if imported.points == imported.record.points else theme.TONES["warning"]
        figures = (
            (imported.models, "models", theme.TEXT),
            (imported.points, "our points", theme.GOLD),
            (imported.record.points, "the file's points", differs),
        )
        width = (_FINDINGS + 8) / len(figures)
        for place, (figure, caption, colour) in enumerate(figures):
            box = FRect(page.right - _FINDINGS + place * width, page.y, width - 8, 70)
            canvas.box(box, theme.BAR, 8)
            canvas.text(str(figure), (box.centerx, box.y + 26), 26, colour, True, "center", box.width - 8)
            canvas.text(caption, (box.centerx, box.y + 54), 12, theme.MUTED, anchor="center")

    def _draw_models(self, canvas: Canvas, rect: FRect, imported: Imported) -> None:
        canvas.box(rect, theme.BAR, 8)
        ours, theirs, width = rect.right - 110, rect.right - 28, rect.width - 200
        canvas.text("What arrives", (rect.x + 20, rect.y + 20), 12, theme.MUTED, True, "midleft")
        canvas.text("Ours", (ours, rect.y + 20), 12, theme.MUTED, True, "midright")
        canvas.text("File", (theirs, rect.y + 20), 12, theme.MUTED, True, "midright")
        inner = FRect(rect.x, rect.y + 38, rect.width - 2, rect.height - 46)
        heights = [38 + canvas.height_of(each.detail, width, 12) for each, _ in imported.arrivals]
        with canvas.clipped(inner):
            y = self._models.watch(canvas, "arrivals", inner, sum(heights))
            for (each, points), height in zip(imported.arrivals, heights, strict=True):
                if y + height > inner.top and y < inner.bottom:
                    canvas.box(FRect(rect.x + 8, y, rect.width - 20, height - 4), theme.CARD, 6)
                    taken = canvas.text(
                        each.name, (rect.x + 20, y + 16), 14, bold=True, anchor="midleft", room=width - 70
                    )
                    if each.guest:
                        canvas.pill("guest", (rect.x + 54 + taken, y + 16), theme.INK, theme.LINK, 11)
                    canvas.paragraph(each.detail, (rect.x + 20, y + 27), width, 12, theme.MUTED)
                    colour = theme.MUTED if points == each.file_points else theme.TONES["warning"]
                    canvas.text(str(points), (ours, y + 16), 14, bold=True, anchor="midright")
                    canvas.text(f"{each.file_points:g}", (theirs, y + 16), 14, colour, anchor="midright")
                y += height

    def _draw_findings(self, canvas: Canvas, rect: FRect, imported: Imported) -> None:
        canvas.box(rect, theme.BAR, 8)
        record, problems, tones = imported.record, imported.problems, theme.TONES
        legal = ("Legal", tones["good"], "It keeps to every rule for choosing a force.", ())
        illegal = (
            plural(len(problems), "problem"),
            tones["bad"],
            "You can save it, and play it in open play.",
            problems,
        )
        others = (
            ("Guests", theme.LINK, "Our list for this army lacks these, so they play from the file.", record.guests),
            (
                "Not automated",
                tones["warning"],
                "These rules do nothing in battle. A weapon here still has its figures.",
                record.not_automated,
            ),
            ("Notes", theme.TEXT, "", record.notes),
        )
        blocks: list[tuple[str, float, theme.Colour, float]] = []
        for title, colour, about, lines in (illegal if problems else legal, *(each for each in others if each[3])):
            blocks += [(title, 16, colour, 14 if blocks else 4), (about, 12, theme.MUTED, 0)]
            sentences = title == "Notes" or lines is problems
            blocks += [(line, 13, theme.TEXT, 5) for line in (lines if sentences or not lines else [" · ".join(lines)])]
        inner, width = rect.inflate(-4, -16), rect.width - 44
        heights = [canvas.height_of(text, width, size, size > 14) + gap for text, size, _, gap in blocks]
        with canvas.clipped(inner):
            y = self._findings.watch(canvas, "findings", inner, sum(heights) + 8)
            for (text, size, ink, gap), height in zip(blocks, heights, strict=True):
                if y + height > inner.top and y < inner.bottom:
                    canvas.paragraph(text, (rect.x + 20, y + gap), width, size, ink, size > 14)
                y += height
