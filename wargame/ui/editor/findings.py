"""The survey of a table, done a little in each frame."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from wargame.editions.tabletop import Tabletop
from wargame.table.terrain import Terrain
from wargame.ui import theme
from wargame.ui.editor.form import Form
from wargame.worlds.survey import Finding, survey

_SLICE = 0.008
"""Seconds of a frame."""


class Findings:
    def __init__(self, terrain: Terrain, tabletop: Tabletop) -> None:
        self.found: list[Finding] = []
        self.done = False
        self._work = survey(terrain, tabletop.gait, tabletop.lane)

    def advance(self) -> None:
        until = perf_counter() + _SLICE
        for finding in self._work:
            if finding:
                self.found.append(finding)
            if perf_counter() > until:
                return
        self.done = True

    def draw(self, form: Form, select: Callable[[int], object] | None = None) -> None:
        form.heading("Checks")
        for place, (text, piece) in enumerate(self.found):
            form.note(f"finding:{place}", text, partial(select, piece) if select and piece is not None else None)
        if not self.done:
            form.words("Checking…")
        elif not self.found:
            form.words("Nothing is wrong: every floor can be reached, and no ground is shut off.", theme.TONES["good"])
