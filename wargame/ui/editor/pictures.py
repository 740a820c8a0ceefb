"""Pieces painted by themselves: for the palette, and to follow the mouse without the whole table being repainted."""

from functools import lru_cache

import pygame
import shapely
from pygame import Surface

from wargame.table.battlefield import Battlefield, Soil
from wargame.table.geometry import XY
from wargame.ui import theme
from wargame.ui.art.scenery import scenery
from wargame.worlds.fitting import Group
from wargame.worlds.frames import Frame, ground_of, warped

_MARGIN = 0.5
_FINEST = 48
"""Pixels an inch. A closer view gets the same picture, enlarged."""
_ORIGIN = Frame((0, 0), 0, 0, 0)


def _shifted(group: Group, east: float, south: float) -> Group:
    return tuple(warped(piece, _ORIGIN, _ORIGIN.shifted(east, south)) for piece in group)


def _alone(group: Group, soil: Soil, size: XY, ppi: float) -> Surface:
    return scenery(Battlefield.model_construct(name="Alone", size=size, soil=soil, terrain=group), ppi)


@lru_cache(maxsize=32)
def _cut_out(group: Group, soil: Soil, ppi: float) -> Surface:
    shape, fine = ground_of(group).buffer(0.08, quad_segs=1), min(ppi, _FINEST)
    ground = _alone(group, soil, (shape.bounds[2] + _MARGIN, shape.bounds[3] + _MARGIN), fine)
    picture, mask = Surface(ground.size, pygame.SRCALPHA), Surface(ground.size, pygame.SRCALPHA)
    picture.blit(ground)
    for part in shapely.get_parts(shape):
        pygame.draw.polygon(
            mask, theme.alpha(theme.WHITE, 235), (shapely.get_coordinates(part.exterior) * fine).tolist()
        )
    picture.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return picture if fine == ppi else pygame.transform.smoothscale_by(picture, ppi / fine)


def cut_out(group: Group, soil: Soil, ppi: float) -> tuple[Surface, XY]:
    """With the place of its top left corner. It is the same picture wherever the group is."""
    west, north, _, _ = ground_of(group).bounds
    corner = west - _MARGIN, north - _MARGIN
    return _cut_out(_shifted(group, -corner[0], -corner[1]), soil, ppi), corner


@lru_cache(maxsize=256)
def thumbnail(group: Group, soil: Soil, pixels: tuple[int, int]) -> Surface:
    west, north, east, south = ground_of(group).bounds
    ppi = min(pixels[0] / max(2.5, 1.2 * (east - west)), pixels[1] / max(1.5, 1.2 * (south - north)))
    size = pixels[0] / ppi, pixels[1] / ppi
    centred = _shifted(group, (size[0] - west - east) / 2, (size[1] - north - south) / 2)
    return pygame.transform.smoothscale(_alone(centred, soil, size, 2 * ppi), pixels)
