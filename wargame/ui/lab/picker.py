"""The dialog that picks a model or a squad."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import choice_row, frame
from wargame.ui.lab.bench import GROUPS, ROSTERS, Origin, Pick, Source
from wargame.ui.widgets import Button, buttons, footer_of, row_button

Row = tuple[str, str, str, Action | None]
"""An id, a name, a line about it, and what a click does."""
_SIZE, _PITCH = (1120, 720), 56


def _draw_rows(
    canvas: Canvas, name: str, rect: FRect, rows: Sequence[Row], columns: int, scroll: Scroll, chosen: str = ""
) -> None:
    pitch, width = _PITCH if any(about for _, _, about, _ in rows) else 35, (rect.width - 6) / columns
    top = scroll.watch(canvas, name, rect, pitch * -(-len(rows) // columns))
    with canvas.clipped(rect):
        for place, (key, title, about, action) in enumerate(rows):
            cell = FRect(rect.x + width * (place % columns), top + pitch * (place // columns), width - 6, pitch - 5)
            row_button(canvas, Hotspot(key, cell, action), title, about, chosen=key == chosen)


def _source_id(origin: Origin) -> str:
    return f"pick:{Path(origin.key).stem if origin.group == ROSTERS else origin.key}"


class ModelPicker:
    """The factions, teams or rosters on the left, and the models of one of them on the right."""

    def __init__(
        self,
        sources: Mapping[Origin, Source],
        start: Origin,
        attacker: bool,
        choose: Callable[[Pick], object],
        close: Action,
    ) -> None:
        self.sources, self.attacker, self.choose, self.close = sources, attacker, choose, close
        self.group, self.origin = start.group, start
        above = [each.origin for each in self._listed()].index(start)
        self._left, self._right = Scroll(_PITCH * (above - 4)), Scroll()

    def _listed(self) -> list[Source]:
        found = [each for each in self.sources.values() if each.origin.group == self.group]
        return sorted(found, key=lambda each: (each.about.partition(" · ")[0], each.name))

    def _open(self, origin: Origin) -> None:
        self.origin, self._right = origin, Scroll()

    def _show(self, group: str) -> None:
        self.group, self._left = group, Scroll()
        if listed := self._listed():
            self._open(listed[0].origin)

    def draw(self, canvas: Canvas) -> None:
        rect = frame(canvas, "The attacker" if self.attacker else "A target", _SIZE, self.close)
        choice_row(canvas, "group", FRect(rect.x, rect.y, 380, 32), GROUPS, self.group, self._show)
        left = FRect(rect.x, rect.y + 42, 392, rect.height - 42)
        right = FRect(left.right + 12, rect.y, rect.right - left.right, rect.height - 46)
        rows = [(_source_id(s.origin), s.name, s.about, partial(self._open, s.origin)) for s in self._listed()]
        _draw_rows(canvas, "sources", left, rows, 1, self._left, _source_id(self.origin))
        source = self.sources[self.origin]
        if not rows:
            canvas.paragraph(
                "None yet. Rosters that you build or import are listed here.", left.topleft, 380, 13, theme.MUTED
            )
        elif not source.picks:
            canvas.paragraph(source.about, right.topleft, right.width - 12, 14, theme.TONES["warning"])
        elif self.origin.group == self.group:
            picks = [
                (
                    f"model:{each.place}",
                    each.name + f" × {each.size}" * (each.size > 1 and not each.mixed),
                    each.about,
                    partial(self.choose, each),
                )
                for each in source.picks
                if self.attacker or not each.mixed
            ]
            _draw_rows(canvas, "roster", right, picks, 2, self._right)
        buttons(canvas, footer_of(rect), [Button("close", "Cancel", self.close)])
