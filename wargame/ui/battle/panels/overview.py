"""A small map of a large table, shown while the view is zoomed in. A click on it goes there."""

from collections.abc import Callable

import pygame
from pygame import FRect, Surface

from wargame.ui import theme
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.facts import Facts
from wargame.ui.canvas import Canvas, Hotspot

WIDTH = 168


def draw_overview(
    canvas: Canvas, table: FRect, camera: Camera, facts: Facts, picture: Callable[[tuple[int, int]], Surface]
) -> None:
    terrain = camera.terrain
    rect = FRect(0, 0, WIDTH, WIDTH * terrain.depth / terrain.width)
    rect.bottomleft = table.x + 8, table.bottom - 8
    canvas.spot(Hotspot("overview", rect, drag=lambda _: _go(canvas, camera, rect)))
    canvas.box(rect.inflate(4, 4), theme.INK, 3)
    area = canvas.pixels(rect)
    canvas.surface.blit(picture(area.size), area)
    ppi = area.width / terrain.width
    for model in facts.view.state.models:
        if model.on_table:
            body, size = model.body, max(3.0, 2 * model.body.girth * ppi)
            dot = (area.x + body.x * ppi - size / 2, area.y + body.y * ppi - size / 2, size, size)
            canvas.surface.fill(theme.side_colour(model.side), dot)
    (west, north), (east, south) = camera.inches(camera.viewport.topleft), camera.inches(camera.viewport.bottomright)
    seen = pygame.Rect(area.x + west * ppi, area.y + north * ppi, (east - west) * ppi, (south - north) * ppi)
    pygame.draw.rect(canvas.surface, theme.WHITE, seen.clip(area), 1)


def _go(canvas: Canvas, camera: Camera, rect: FRect) -> None:
    inches = camera.terrain.width / rect.width
    camera.look_at((canvas.mouse[0] - rect.x) * inches, (canvas.mouse[1] - rect.y) * inches)
