"""A column of labelled controls, which scrolls if it is too long."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pygame import FRect

from wargame.errors import DataError
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.text_field import text_field
from wargame.ui.widgets import Button, heading

_ROW, _LABEL, _MARGIN = 33, 104, 14


def _number(text: str) -> float:
    try:
        number = float(text.strip('"”″°+ ').replace(",", ".").replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number) or abs(number) > 1000:
        raise DataError(f'"{text}" is not a number that fits here')
    return number


class Form:
    def __init__(self, attempt: Callable[[Callable[[], object]], object]) -> None:
        """Every change goes through `attempt`, which says why if it is refused."""
        self._attempt, self._scroll = attempt, Scroll()
        self._height = self.x = self.y = self.width = 0.0

    @contextmanager
    def on(self, canvas: Canvas, rect: FRect) -> Iterator[None]:
        self.canvas = canvas
        canvas.box(rect, theme.BAR)
        top = self._scroll.watch(canvas, "form", rect, self._height)
        self.x, self.y, self.width = rect.x + _MARGIN, top + 4, rect.width - 2 * _MARGIN
        with canvas.clipped(rect):
            yield
        self._height = self.y - top + 10

    def _do(self, action: Callable[..., object], *arguments: object) -> None:
        self._attempt(partial(action, *arguments))

    def _row(self, label: str = "") -> FRect:
        indent = _LABEL * bool(label)
        rect, self.y = FRect(self.x + indent, self.y, self.width - indent, _ROW - 5), self.y + _ROW
        self.canvas.text(label, (self.x, rect.centery), 13, anchor="midleft", room=_LABEL - 4)
        return rect

    def heading(self, text: str) -> None:
        heading(self.canvas, text, (self.x, self.y + 8), self.width)
        self.y += 28

    def words(self, text: str, colour: theme.Colour = theme.MUTED, bold: bool = False) -> None:
        if text:
            self.y += 6 + self.canvas.paragraph(text, (self.x, self.y), self.width, 12.5, colour, bold)

    def note(self, name: str, text: str, action: Callable[[], object] | None) -> None:
        """A warning, which may lead to its cause."""
        rect = FRect(self.x, self.y, self.width, self.canvas.height_of(text, self.width - 22, 12) + 12)
        hovered = self.canvas.spot(Hotspot(name, rect.copy(), action, "Click to select it." * bool(action)))
        self.canvas.box(rect, theme.HOVER if hovered and action else theme.CARD, 6)
        self.canvas.box(FRect(rect.x + 5, rect.y + 6, 3, rect.height - 12), theme.TONES["warning"], 1)
        self.canvas.paragraph(text, (rect.x + 15, rect.y + 6), self.width - 22, 12)
        self.y += rect.height + 5

    def text(self, name: str, text: str, commit: Callable[[str], object], placeholder: str, longest: int = 80) -> None:
        text_field(self.canvas, name, self._row(), text, partial(self._do, commit), placeholder, 13, longest)

    def dial(
        self, name: str, label: str, value: float, step: float, commit: Callable[[float], object], unit: str = '"'
    ) -> None:
        """A number to step or to type."""
        rect, shown = self._row(label), f"{round(value, 2):g}{unit}"
        for way, sign, x in (("less", -1, rect.x), ("more", 1, rect.right - 32)):
            action = partial(self._do, commit, round(value + sign * step, 3))
            self.canvas.button(Hotspot(f"{name}:{way}", FRect(x, rect.y, 32, rect.height), action), "−+"[sign > 0])

        def typed(text: str) -> None:
            if text != shown:
                commit(_number(text))

        text_field(self.canvas, name, rect.inflate(-72, 0), shown, partial(self._do, typed), size=13, longest=12)

    def options(
        self,
        name: str,
        label: str,
        options: Sequence[str],
        chosen: Collection[str],
        pick: Callable[[str], object],
        across: int = 4,
    ) -> None:
        for first in range(0, len(options), across):
            rect = self._row(label if not first else " " * bool(label))
            width = (rect.width + 3) / min(across, len(options))
            for place, option in enumerate(options[first : first + across]):
                cell = FRect(rect.x + width * place, rect.y, width - 3, rect.height)
                spot = Hotspot(f"{name}:{option}", cell, partial(self._do, pick, option))
                on = option in chosen
                self.canvas.button(spot, option.capitalize(), chosen=on, size=11.5)
                if on:
                    self.canvas.box(FRect(cell.x + 8, cell.bottom - 3, cell.width - 16, 2), theme.GOLD)

    def switch(self, name: str, label: str, on: bool, commit: Callable[[bool], object]) -> None:
        self.options(name, label, ("no", "yes"), ("yes" if on else "no",), lambda word: commit(word == "yes"))

    def swatches(self, name: str, colours: Sequence[str], chosen: str, pick: Callable[[str], object]) -> None:
        rect = self._row("Colour")
        width = (rect.width + 3) / len(colours)
        for place, colour in enumerate(colours):
            cell = FRect(rect.x + width * place, rect.y, width - 3, rect.height)
            self.canvas.spot(Hotspot(f"{name}:{place}", cell.copy(), partial(self._do, pick, colour)))
            self.canvas.box(cell, theme.shade(colour, 1), 5, theme.GOLD if colour == chosen else None)

    def buttons(self, *row: Button) -> None:
        rect = self._row()
        width = (rect.width + 4) / len(row)
        for place, button in enumerate(row):
            cell = FRect(rect.x + width * place, rect.y, width - 4, rect.height)
            action = partial(self._do, button.action) if button.action else None
            self.canvas.button(Hotspot(button.id, cell, action, button.tip, button.key), button.label, size=12)
