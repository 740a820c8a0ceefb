"""The bare table: mottled soil, and the noise that roughens everything on it."""

import numpy as np
import pygame
from pygame import Surface

from wargame.table.battlefield import Battlefield, Soil
from wargame.ui.theme import Colour

SOILS: dict[Soil, Colour] = {
    Soil.CITY: (122, 116, 102),
    Soil.ASH: (116, 118, 118),
    Soil.RUST: (134, 112, 90),
    Soil.HIVE: (122, 116, 108),
    Soil.GRASS: (122, 140, 88),
    Soil.SNOW: (226, 234, 244),
    Soil.JUNGLE: (88, 92, 58),
}


def mottle(surface: Surface, grain: float, depth: int, seed: int) -> None:
    """Darkens the surface by up to `depth` in 255, in blotches `grain` pixels across."""
    size = (int(surface.width / grain) + 2, int(surface.height / grain) + 2)
    grey = np.random.default_rng(seed).integers(255 - depth, 256, size, dtype=np.uint8)
    noise = pygame.surfarray.make_surface(np.repeat(grey[:, :, None], 3, axis=2))
    surface.blit(pygame.transform.smoothscale(noise, surface.size), (0, 0), special_flags=pygame.BLEND_RGB_MULT)


def bare_ground(battlefield: Battlefield, ppi: float) -> Surface:
    size = (round(battlefield.size[0] * ppi), round(battlefield.size[1] * ppi))
    rough = Surface((size[0] // 4, size[1] // 4))
    rough.fill(SOILS[battlefield.soil])
    for seed, (inches, depth) in enumerate(((5, 30), (1.7, 26), (0.6, 20), (0.2, 16))):
        mottle(rough, max(1.0, inches * ppi / 4), depth // 3 if battlefield.soil is Soil.SNOW else depth, seed)
    return pygame.transform.smoothscale(rough, size)
