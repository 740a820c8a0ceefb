"""The table under construction. It is painted when it changes, and whatever is in hand is drawn over that."""

import math
from collections.abc import Hashable

import pygame
import shapely
from pygame import FRect, Rect, Surface

from wargame.table.battlefield import Battlefield, Ladder, Piece, Ruin, Run
from wargame.table.geometry import XY
from wargame.table.terrain import terrain_of
from wargame.ui import theme
from wargame.ui.art.scenery import master_ppi, scenery
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.panels.floors import draw_floors
from wargame.ui.canvas import Canvas
from wargame.ui.editor.pictures import cut_out
from wargame.worlds.fitting import Group, decks_of
from wargame.worlds.frames import ground_of, shape_of

_RIM = 26
"""Layout units round the table, which leave room for the handles of a piece at its edge."""
_LARGEST_GHOST = 2_000_000
"""Pixels. A larger one is only outlined."""
_OVERSAMPLED = 1.4


class Board:
    def __init__(self, table: Battlefield) -> None:
        self.table, self.camera = table, Camera(terrain_of(table))
        self.room = FRect()
        self._view = Surface((1, 1))
        self._view_key: Hashable = None
        self._panning = self._hasty = False

    def show(self, table: Battlefield) -> None:
        """The view stays as it is, and on the top floor if it was there."""
        if table is self.table:
            return
        old, camera = self.camera, Camera(terrain_of(table))
        camera.viewport = old.viewport
        if table.size == self.table.size:
            camera.zoom, camera.centre = old.zoom, old.centre
        if old.floor != old.floors[-1]:
            camera.show_floor(max(floor for floor in camera.floors if floor <= old.floor))
        self.table, self.camera, self._view_key = table, camera, None

    def pointer(self, canvas: Canvas) -> XY:
        """The mouse, in inches."""
        return self.camera.inches((canvas.mouse[0] * canvas.scale, canvas.mouse[1] * canvas.scale))

    def is_pointed_at(self, canvas: Canvas) -> bool:
        return self.room.collidepoint(canvas.mouse) and canvas.at_mouse(lambda spot: not spot.passes) is None

    def kept_on(self, point: XY) -> XY:
        return min(max(point[0], 0), self.table.size[0]), min(max(point[1], 0), self.table.size[1])

    def handle(self, canvas: Canvas, event: pygame.Event) -> None:
        """The wheel zooms, and the right button pans."""
        if event.type == pygame.MOUSEWHEEL and self.is_pointed_at(canvas):
            self.camera.zoom_at(self.camera.pixel(self.pointer(canvas)), event.y)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button != pygame.BUTTON_LEFT:
            held = event.type == pygame.MOUSEBUTTONDOWN and event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
            self._panning = held and self.is_pointed_at(canvas)
        elif event.type == pygame.MOUSEMOTION and self._panning:
            self.camera.pan(event.rel)

    def piece_at(self, point: XY, slack: float) -> int | None:
        """What is seen on top there: the highest piece that is not lifted off, and of those the smallest."""
        spot, ranked = shapely.Point(point), []
        for index, piece in enumerate(self.table.terrain):
            shape, bottom = shape_of(piece), getattr(piece, "bottom", 0.0)
            if shape.distance(spot) > slack:
                continue
            decks = [deck for deck in decks_of(piece) if deck.shape.distance(spot) <= slack]
            level = max([bottom, *(deck.top for deck in decks if deck.top <= self.camera.floor or not deck.overhangs)])
            level = math.inf if isinstance(piece, Ladder) else level
            ranked.append((bottom > self.camera.floor, -level, shape.area, index))
        return min(ranked)[-1] if ranked else None

    def draw(self, canvas: Canvas, room: FRect) -> Brush:
        camera, area = self.camera, canvas.pixels(room)
        self.room, camera.viewport = room, canvas.pixels(room.inflate(-2 * _RIM, -2 * _RIM))
        if camera.key != self._view_key or (self._hasty and not self._panning):
            self._view_key, self._hasty = camera.key, self._panning
            self._scale(area)
        canvas.surface.blit(self._view, area)
        return Brush(canvas, camera)

    def draw_floors(self, canvas: Canvas) -> None:
        draw_floors(canvas, self.room, self.camera)

    def _scale(self, area: Rect) -> None:
        camera, finest = self.camera, master_ppi(*self.table.size)
        if self._view.size != area.size:
            self._view = Surface(area.size)
        self._view.fill(theme.BACKDROP)
        # A view of the whole table needs a coarser picture than a battle's, and that is quicker to paint after an edit.
        ppi = finest if camera.zoom > 1.5 else min(finest, round(_OVERSAMPLED * camera.ppi / camera.zoom))
        master, board = scenery(self.table, ppi, camera.floor), camera.board
        seen, ratio = board.clip(area), master.width / board.width
        part = Rect((seen.x - board.x) * ratio, (seen.y - board.y) * ratio, seen.width * ratio, seen.height * ratio)
        scale = pygame.transform.scale if self._hasty else pygame.transform.smoothscale
        self._view.blit(scale(master.subsurface(part.clip(master.get_rect())), seen.size), seen.move(-area.x, -area.y))

    def draw_ghost(self, brush: Brush, group: Group, colour: theme.Colour, painted: bool = True) -> None:
        west, north, east, south = ground_of(group).bounds
        if painted and (east - west + 1) * (south - north + 1) * self.camera.ppi**2 < _LARGEST_GHOST:
            picture, corner = cut_out(group, self.table.soil, self.camera.ppi)
            brush.surface.blit(picture, brush.pixel(corner))
        else:
            shade(brush, group, theme.alpha(colour, 70))
            for ruin in (each for each in group if isinstance(each, Ruin)):
                for run in ruin.walls:
                    brush.line(run.line, theme.TEXT, 3)
                for floor in ruin.floors:
                    brush.loop(floor.outline, theme.TEXT)
        for piece in group:
            outline(brush, piece, colour)


def _rings(piece: Piece) -> list[list[XY]]:
    shape = shape_of(piece).buffer(0.05, join_style="mitre") if isinstance(piece, Run) else shape_of(piece)
    return [shapely.get_coordinates(part.exterior).tolist() for part in shapely.get_parts(shape)]


def outline(brush: Brush, piece: Piece, colour: theme.Colour, width: float = 2) -> None:
    for ring in _rings(piece):
        brush.line(ring, colour, width)


def shade(brush: Brush, group: Group, colour: theme.Colour) -> None:
    for ring in (ring for piece in group for ring in _rings(piece)):
        brush.wash(ring, colour, colour)
