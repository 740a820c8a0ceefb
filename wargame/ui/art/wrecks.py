"""Turns the picture of a machine into that of its wreck."""

import math
from random import Random

import pygame

from wargame.table.geometry import polar
from wargame.ui.art.parts import FLAME
from wargame.ui.art.pen import Pen


def burn(pen: Pen, x: float, y: float) -> None:
    """It reaches `x` ahead and `y` to either side."""
    pen.surface = pygame.transform.grayscale(pen.surface)
    pen.surface.fill((190, 165, 145), special_flags=pygame.BLEND_RGB_MULT)
    pen.surface.fill((16, 14, 12), special_flags=pygame.BLEND_RGB_ADD)
    rng = Random(round(100 * x))
    for along in (-0.55, 0.1, 0.6):
        at, size = (x * along, y * rng.uniform(-0.45, 0.45)), y * rng.uniform(0.3, 0.5)
        for share, colour in ((1.0, (18, 17, 17)), (0.5, (176, 62, 24)), (0.24, FLAME))[: 1 if along > 0.5 else 3]:
            pen.shape([polar(at, math.tau * k / 11, size * share * rng.uniform(0.55, 1.2)) for k in range(11)], colour)
