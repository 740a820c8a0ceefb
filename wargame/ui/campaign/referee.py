"""The dialog in which one of a force's figures is corrected."""

from collections.abc import Iterator
from functools import partial

import pygame
from pygame import FRect

from wargame.editions.campaign.display import Amendable
from wargame.ui import theme
from wargame.ui.campaign.sitting import Sitting
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.counters import counter
from wargame.ui.dialogs import frame
from wargame.ui.widgets import Button, buttons, footer_of, wide

_WIDTH, _OWNER, _PITCH = 1000, 210, 34


class RefereeDialog:
    def __init__(self, sitting: Sitting, seat: int) -> None:
        self._sitting, self._seat, self._scroll = sitting, seat, Scroll()
        self._chosen: Amendable | None = None
        self._value = 0
        self._look()

    def _look(self) -> None:
        board = self._sitting.board
        self._figures, self._chosen = board.course.amendables(board.run, self._seat), None

    def _choose(self, figure: Amendable) -> None:
        self._chosen, self._value = figure, figure.value

    def _correct(self, figure: Amendable, close: Action) -> None:
        """It stays open for the next, unless something follows from this one."""
        self._sitting.order("amend", seat=self._seat, key=figure.key, value=self._value)
        self._look()
        if not self._sitting.in_a_lull:
            close()

    def _laid_out(self, canvas: Canvas) -> Iterator[tuple[Amendable, FRect, bool]]:
        """Each with its place, and whether it is its owner's first."""
        x, y, owner = 0.0, -float(_PITCH), None
        for figure in self._figures:
            width = canvas.width_of(figure.label, 12.5) + 8 * max(2, len(f"{figure.value:,}")) + 32
            if figure.owner != owner or x + width > _WIDTH:
                x, y = _OWNER, y + _PITCH
            yield figure, FRect(x, y, width, _PITCH - 5), figure.owner != owner
            x, owner = x + width + 6, figure.owner

    def draw(self, canvas: Canvas, close: Action) -> None:
        name, chips = self._sitting.board.names[self._seat], list(self._laid_out(canvas))
        content = max((chip.bottom for _, chip, _ in chips), default=0)
        rect = frame(canvas, f"Referee's edit: {name}", (_WIDTH + 48, min(content, 560) + 144), close)
        area = FRect(rect.topleft, (rect.width, rect.height - 58))
        top = self._scroll.watch(canvas, "figures", wide(area), content)
        with canvas.clipped(area):
            for figure, place, first in chips:
                chip, chosen = place.move(rect.x, top), figure == self._chosen
                if first:
                    at = rect.x, chip.centery
                    canvas.text(figure.owner or "The force", at, 13, bold=True, anchor="midleft", room=_OWNER - 10)
                hovered = canvas.spot(Hotspot(f"figure:{figure.key}", chip.copy(), partial(self._choose, figure)))
                canvas.box(chip, theme.HOVER if chosen or hovered else theme.CARD, 6, theme.GOLD if chosen else None)
                canvas.text(figure.label, (chip.x + 10, chip.centery), 12.5, anchor="midleft")
                canvas.text(f"{figure.value:,}", (chip.right - 10, chip.centery), 13, theme.GOLD, True, "midright")
        self._draw_editor(canvas, footer_of(rect), close)

    def _draw_editor(self, canvas: Canvas, foot: FRect, close: Action) -> None:
        figure = self._chosen
        correct = partial(self._correct, figure, close) if figure and figure.value != self._value else None
        record = Button("correct", "Record the correction", correct, primary=True, key=pygame.K_RETURN)
        left = buttons(canvas, foot, [Button("close", "Close", close), record])
        if figure is None:
            advice = self._sitting.remark or "Click the figure that is wrong. Each correction goes into the journal."
            canvas.text(advice, foot.midleft, 13.5, theme.MUTED, anchor="midleft", room=left - foot.x - 12)
            return
        text = f"{figure.owner + ': ' if figure.owner else ''}{figure.label} from {figure.value:,} to"
        taken = canvas.text(text, foot.midleft, 15, bold=True, anchor="midleft", room=left - foot.x - 200)
        span, change = range(figure.least, figure.most + 1, figure.step), partial(setattr, self, "_value")
        counter(canvas, "value", FRect(foot.x + taken + 12, foot.y + 2, 160, 34), self._value, span, change)
