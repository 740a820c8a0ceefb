"""Smooth lines, polygons and dots, in layout units."""

from collections.abc import Sequence

import pygame
from pygame import FRect, Vector2

from wargame.ui import theme
from wargame.ui.canvas import XY, Canvas


def line(canvas: Canvas, start: XY, end: XY, colour: theme.Colour, width: float) -> None:
    if along := Vector2(end) - start:
        aside = along.rotate(90).normalize() * max(0.1, width - 1 / canvas.scale) / 2
        shape(canvas, [start + aside, end + aside, end - aside, start - aside], colour)


def shape(canvas: Canvas, corners: Sequence[Vector2], colour: theme.Colour) -> None:
    pixels = [corner * canvas.scale for corner in corners]
    pygame.draw.aalines(canvas.surface, colour, True, pixels)
    pygame.draw.polygon(canvas.surface, colour, [(round(x), round(y)) for x, y in pixels])


def dot(canvas: Canvas, at: XY, radius: float, colour: theme.Colour) -> None:
    canvas.box(FRect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius), colour, radius)
