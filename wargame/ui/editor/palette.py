"""The palette, and the piece that has been taken from it and not yet put down."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

import pygame
from pygame import FRect

from wargame.editions.tabletop import tabletop
from wargame.errors import DataError
from wargame.files.library import library
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.editor.board import Board
from wargame.ui.editor.form import Form
from wargame.ui.editor.pictures import thumbnail
from wargame.ui.widgets import Button, heading
from wargame.worlds.fitting import Group, reframed, settled
from wargame.worlds.frames import frame_of
from wargame.worlds.stamps import Stamp, wild_stamps

GRID, TURN = 0.25, 15
"""The steps in which things move and turn, unless Shift is held."""
_COLUMNS, _ROW, _HEADING = 3, 72, 26


def stepped(value: float, step: float) -> float:
    return round(value / step) * step


def stamps_for(edition: str) -> list[Stamp]:
    """A generator of the user's whose pieces cannot be read adds none."""
    found = {stamp.id: stamp for stamp in tabletop(edition).stamps()}
    for _, generator in library(edition).generators.items() if tabletop(edition).cover_saves else ():
        with suppress(DataError):
            found |= {stamp.id: stamp for stamp in wild_stamps([generator]) if stamp.id not in found}
    return list(found.values())


class Palette:
    def __init__(self, board: Board, stamps: Sequence[Stamp], put: Callable[[Group], object]) -> None:
        self.board, self.stamps, self._put = board, stamps, put
        self.held: Stamp | None = None
        self._angle = 0.0
        self._dragging = False
        """The button has been down since the piece was taken, so letting go over the table puts it there."""
        self._scroll = Scroll()

    def _take(self, stamp: Stamp) -> None:
        self.held, self._angle, self._dragging = None if stamp is self.held else stamp, 0.0, True

    def drop(self) -> None:
        self.held = None

    def ghost(self, canvas: Canvas) -> Group | None:
        """The piece in hand as a click would leave it."""
        board = self.board
        if not self.held or not board.is_pointed_at(canvas):
            return None
        frame, step = frame_of(self.held.group[0]), 0.01 if canvas.shift else GRID
        x, y = (stepped(each, step) for each in board.kept_on(board.pointer(canvas)))
        try:
            group = reframed(self.held.group, frame._replace(centre=(x, y), angle=frame.angle + self._angle))
            return group if canvas.shift else settled(group, board.table.terrain, board.camera.floor)
        except DataError:
            return None

    def handle(self, canvas: Canvas, event: pygame.Event) -> bool:
        """Returns whether the event was for the piece in hand."""
        if not self.held:
            return False
        if event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            self._angle += -TURN if canvas.shift else TURN
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.drop()
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == pygame.BUTTON_LEFT:
            puts, self._dragging = self._dragging or event.type == pygame.MOUSEBUTTONDOWN, False
            if puts and (group := self.ghost(canvas)):
                self._put(group)
        else:
            return False
        return True

    def draw_form(self, form: Form) -> None:
        if self.held:
            form.heading(self.held.name)
            form.words(self.held.text)
            form.dial("angle", "Angle", self._angle % 360, TURN, partial(setattr, self, "_angle"), "°")
            form.buttons(Button("put back", "Put it back", self.drop, "Esc"))

    def draw(self, canvas: Canvas, rect: FRect, usable: bool = True) -> None:
        key = self.held and self.held.id, self.board.table.soil, usable, self._scroll.offset, id(self)
        canvas.kept("palette", rect, key, partial(self._draw, canvas, rect, usable))

    def _draw(self, canvas: Canvas, rect: FRect, usable: bool) -> None:
        canvas.box(rect, theme.BAR)
        shelves = [(shelf, list(stamps)) for shelf, stamps in groupby(self.stamps, lambda stamp: stamp.shelf)]
        heights = [_HEADING + _ROW * -(-len(stamps) // _COLUMNS) for _, stamps in shelves]
        top, width = self._scroll.watch(canvas, "palette", rect, sum(heights) + 10), (rect.width - 16) / _COLUMNS
        with canvas.clipped(rect):
            for (shelf, stamps), height in zip(shelves, heights, strict=True):
                heading(canvas, shelf, (rect.x + 12, top + 7))
                for place, stamp in enumerate(stamps):
                    x, y = rect.x + 10 + width * (place % _COLUMNS), top + _HEADING + _ROW * (place // _COLUMNS)
                    self._draw_stamp(canvas, FRect(x, y, width - 5, _ROW - 5), stamp, usable)
                top += height

    def _draw_stamp(self, canvas: Canvas, cell: FRect, stamp: Stamp, usable: bool) -> None:
        take = partial(self._take, stamp) if usable else None
        spot = Hotspot(f"stamp:{stamp.id}", cell.copy(), take, f"{stamp.name}\n{stamp.text}")
        hovered = canvas.spot(spot)
        if not spot.rect.height:
            return
        canvas.box(
            cell, theme.HOVER if hovered and usable else theme.CARD, 6, theme.GOLD if stamp is self.held else None
        )
        window = FRect(cell.x + 4, cell.y + 4, cell.width - 8, cell.height - 23)
        pixels = round(window.width * canvas.scale), round(window.height * canvas.scale)
        canvas.image(thumbnail(stamp.group, self.board.table.soil, pixels), window.center)
        ink = theme.TEXT if usable else theme.FAINT
        canvas.text(stamp.name, (cell.centerx, cell.bottom - 10), 11, ink, anchor="center", room=cell.width - 4)
