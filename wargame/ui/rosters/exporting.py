"""The dialog that exports a roster."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wargame.files.drafts import Draft
from wargame.files.exports import export, roster_as_text
from wargame.ui import theme
from wargame.ui.browser import open_in_browser
from wargame.ui.canvas import Action, Canvas, Scroll
from wargame.ui.dialogs import frame
from wargame.ui.typed import copy_text
from wargame.ui.widgets import Button, buttons, footer_of


class ExportDialog:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.text, self._scroll = draft, roster_as_text(draft), Scroll()
        self.saved: Path | None = None
        self.report = "Datacards are a web page, to print from your browser."

    def _save(self, as_html: bool) -> None:
        self.saved = export(self.draft, as_html)
        self.report = f"Saved as {self.saved}"

    def _copy(self) -> None:
        self.saved = None
        self.report = "Copied, ready to paste." if copy_text(self.text) else "There is no clipboard. Save it instead."

    def draw(self, canvas: Canvas, close: Action) -> None:
        rect = frame(canvas, "Export", (820, 700), close)
        area = FRect(rect.topleft, (rect.width, rect.height - 100))
        canvas.box(area, theme.INK, 6)
        area.inflate_ip(0, -20)
        lines = [(24 * (len(line) - len(line.lstrip())) // 4, line.strip()) for line in self.text.splitlines()]
        heights = [canvas.height_of(line or " ", area.width - 32 - indent) for indent, line in lines]
        y = self._scroll.watch(canvas, "preview", area, sum(heights))
        with canvas.clipped(area):
            for (indent, line), height in zip(lines, heights, strict=True):
                ink = theme.MUTED if indent else theme.TEXT
                canvas.paragraph(line, (area.x + 16 + indent, y), area.width - 32 - indent, 13, ink)
                y += height
        report = FRect(rect.x, rect.bottom - 84, rect.width, 30)
        canvas.text(self.report, report.midleft, 12.5, theme.MUTED, anchor="midleft", room=report.width - 100)
        if self.saved:
            buttons(canvas, report, [Button("open export", "Open it", partial(open_in_browser, self.saved))], 12.5, 84)
        row = [
            Button("copy text", "Copy the text", self._copy),
            Button("save text", "Save as text", partial(self._save, False)),
            Button("save datacards", "Save datacards", partial(self._save, True)),
            Button("close", "Done", close, primary=True, key=pygame.K_RETURN),
        ]
        buttons(canvas, footer_of(rect), row)
