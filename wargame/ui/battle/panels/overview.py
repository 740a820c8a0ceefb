"""A small map of a large table, shown while the view is zoomed in. A click on it goes there."""

from collections.abc import Callable

import pygame
from pygame import FRect, Surface

from wargame.table.geometry import Point
from wargame.ui import theme
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.facts import Facts
from wargame.ui.canvas import Canvas, Hotspot

WIDTH = 168
BERTH = 90
"""The action comes no nearer to the map than this."""


class Overview:
    def __init__(self, camera: Camera) -> None:
        self._camera, self._east = camera, False

    def _place(self, table: FRect) -> FRect:
        terrain = self._camera.terrain
        rect = FRect(0, 0, WIDTH, WIDTH * terrain.depth / terrain.width)
        rect.bottomleft = table.right - WIDTH - 8 if self._east else table.x + 8, table.bottom - 8
        return rect

    def give_way(self, canvas: Canvas, table: FRect, action: Point) -> None:
        """Changes corners, unless the mouse is on it."""
        (x, y), rect = self._camera.pixel(action), self._place(table)
        near = rect.inflate(2 * BERTH, 2 * BERTH).collidepoint(x / canvas.scale, y / canvas.scale)
        self._east ^= near and not rect.collidepoint(canvas.mouse)

    def draw(self, canvas: Canvas, table: FRect, facts: Facts, picture: Callable[[tuple[int, int]], Surface]) -> None:
        camera, rect = self._camera, self._place(table)
        canvas.spot(Hotspot("overview", rect, drag=lambda _: self._go(canvas, rect)))
        canvas.box(rect.inflate(4, 4), theme.INK, 3)
        area = canvas.pixels(rect)
        canvas.surface.blit(picture(area.size), area)
        ppi = area.width / camera.terrain.width
        for model in facts.view.state.models:
            if model.on_table:
                body, size = model.body, max(3.0, 2 * model.body.girth * ppi)
                dot = (area.x + body.x * ppi - size / 2, area.y + body.y * ppi - size / 2, size, size)
                canvas.surface.fill(theme.side_colour(model.side), dot)
        (west, north), (east, south) = map(camera.inches, (camera.viewport.topleft, camera.viewport.bottomright))
        seen = pygame.Rect(area.x + west * ppi, area.y + north * ppi, (east - west) * ppi, (south - north) * ppi)
        pygame.draw.rect(canvas.surface, theme.WHITE, seen.clip(area), max(1, round(canvas.scale)))

    def _go(self, canvas: Canvas, rect: FRect) -> None:
        inches = self._camera.terrain.width / rect.width
        self._camera.look_at((canvas.mouse[0] - rect.x) * inches, (canvas.mouse[1] - rect.y) * inches)
