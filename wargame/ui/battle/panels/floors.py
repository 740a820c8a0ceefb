"""The floor selector, above the table."""

from functools import partial

import pygame
from pygame import FRect

from wargame.ui import theme
from wargame.ui.art.scenery import level_colour
from wargame.ui.battle.camera import Camera
from wargame.ui.canvas import Canvas, Hotspot

TIP = "Show this floor (Page Up, Page Down). Clicks go to the highest surface in view."
_WIDTH = 62


def draw_floors(canvas: Canvas, table: FRect, camera: Camera) -> None:
    if len(camera.floors) < 2:
        return
    shown = camera.floors.index(camera.floor)
    keys = {shown + 1: pygame.K_PAGEUP, shown - 1: pygame.K_PAGEDOWN}
    for level, floor in enumerate(camera.floors):
        rect = FRect(table.right - 2 - (_WIDTH + 4) * (len(camera.floors) - level), table.y + 3, _WIDTH, 24)
        spot = Hotspot(f"floor:{floor:g}", rect, partial(camera.show_floor, floor), TIP, keys.get(level))
        canvas.button(spot, f'{floor:g}" up' if floor else "Ground", chosen=level == shown, size=11.5, fill=theme.BAR)
        if floor:
            canvas.box(FRect(rect.x + 4, rect.y + 5, 4, 14), level_colour(floor), 2)
