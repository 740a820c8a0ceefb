"""The panel that says what is to be done next. Its main button is always in one place, and has the Enter key."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from wargame.ui import theme
from wargame.ui.campaign.sitting import Sitting
from wargame.ui.campaign.widgets import draw_dossier_figure
from wargame.ui.canvas import Action, Canvas
from wargame.ui.widgets import Button, spread

Page = Callable[[Canvas, FRect], object]


class Panel(ABC):
    restless = False

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.board = sitting, sitting.board
        self.pages: dict[str, Page] = {}
        """Tabs of its own, by their labels."""
        self.showing = ""
        """The tab that is open for as long as this panel lasts, if any."""
        self.sites: dict[int, Action] = {}
        """What a click on each of the atlas's does."""

    @abstractmethod
    def draw(self, canvas: Canvas, rect: FRect) -> None: ...

    def update(self, seconds: float) -> None:  # noqa: B027
        """Time has passed."""

    @property
    def chosen_site(self) -> int | None:
        return None

    def head(self, canvas: Canvas, rect: FRect, who: int | str, title: str, prompt: str = "") -> None:
        """Takes its room from the top of `rect`. `who` is a seat, or a few words."""
        label, colour = (who, theme.GOLD) if isinstance(who, str) else (self.board.names[who], theme.side_colour(who))
        canvas.text(label, rect.topleft, 13, colour, True, room=rect.width)
        y = rect.y + 22
        y += 6 + canvas.paragraph(title, (rect.x, y), rect.width, 21, bold=True)
        y += 8 * bool(prompt) + canvas.paragraph(prompt, (rect.x, y), rect.width, 13.5, theme.MUTED)
        rect.top, rect.height = y + 4, rect.bottom - y - 4

    def foot(self, canvas: Canvas, rect: FRect, main: Button | None, *others: Button) -> None:
        """Takes its room from the bottom of `rect`."""
        if main:
            button = main._replace(primary=True, key=pygame.K_RETURN)
            spread(canvas, FRect(rect.x, rect.bottom - 50, rect.width, 50), [button], 16)
            rect.height -= 58
        if others:
            spread(canvas, FRect(rect.x, rect.bottom - 36, rect.width, 36), others)
            rect.height -= 44
        rect.height -= 2

    def draw_sides(self, canvas: Canvas, rect: FRect, seats: Sequence[int]) -> None:
        board, pitch = self.board, min(104.0, rect.height / len(seats))
        for place, seat in enumerate(seats):
            card = FRect(rect.x, rect.y + pitch * place, rect.width, pitch - 30)
            if place:
                canvas.text("against", (card.centerx, card.y - 15), 13, theme.MUTED, anchor="center")
            canvas.box(card, theme.CARD, 6)
            for leader in board.dossiers(seat)[:1]:
                draw_dossier_figure(canvas, leader, seat, (card.x + 40, card.centery), min(24.0, card.height / 2 - 4))
            x, room = card.x + 82, card.width - 92
            canvas.text(board.names[seat], (x, card.centery - 10), 17, theme.side_colour(seat), True, "midleft", room)
            canvas.text(board.about(seat), (x, card.centery + 12), 12.5, theme.MUTED, anchor="midleft", room=room)

    def verdict(self, canvas: Canvas, rect: FRect, faults: Sequence[str]) -> None:
        """Why the main button is greyed out. Takes its room from the bottom of `rect`."""
        if faults:
            text, tone = "\n".join(faults[:5]), theme.TONES["warning"]
            height = canvas.height_of(text, rect.width - 24, 13) + 20
            box = FRect(rect.x, rect.bottom - height, rect.width, height)
            canvas.box(box, theme.INK, 6, theme.shade(tone, 0.55))
            canvas.paragraph(text, (box.x + 12, box.y + 10), rect.width - 24, 13, tone)
            rect.height -= height + 8
