"""The strokes that scenery is painted with, in inches."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from random import Random

import pygame
import shapely
from pygame import Surface

from wargame.table.battlefield import Battlefield, Run
from wargame.table.geometry import XY, Corners, corners_of, flat, polar, rectangle
from wargame.table.terrain import stretch
from wargame.ui.art.ground import SOILS, bare_ground
from wargame.ui.theme import Colour, shade

SUN = (0.13, 0.16)
"""How far a shadow falls for each inch of height."""
DARK = (34, 33, 31)

Caster = tuple[Corners, float, float]
"""An outline, and how far its bottom and its top are above what its shadow falls on."""


class Easel:
    def __init__(self, battlefield: Battlefield, ppi: float) -> None:
        self.field, self.ppi = battlefield, ppi
        self.surface = bare_ground(battlefield, ppi)
        self.rng = Random(battlefield.name)
        self.soil = SOILS[battlefield.soil]

    @property
    def table(self) -> Corners:
        width, depth = self.field.size
        return (0, 0), (width, 0), (width, depth), (0, depth)

    def px(self, points: Iterable[XY]) -> list[XY]:
        return [(x * self.ppi, y * self.ppi) for x, y in points]

    def fill(self, corners: Iterable[XY], colour: Colour, surface: Surface | None = None) -> None:
        pygame.draw.polygon(surface or self.surface, colour, self.px(corners))

    def line(self, a: XY, b: XY, colour: Colour, width: float, surface: Surface | None = None) -> None:
        self.fill(stretch(a, b, 0, flat(a, b), max(width, 0.6 / self.ppi)), colour, surface)

    def grown(self, corners: Corners, margin: float) -> Corners:
        shape = shapely.Polygon(corners).buffer(margin, join_style="mitre")
        return corners_of(shape) if isinstance(shape, shapely.Polygon) and not shape.is_empty else corners

    def inside(self, outline: Corners, count: int) -> list[XY]:
        shape = shapely.Polygon(outline)
        west, north, east, south = shape.bounds
        points = [(self.rng.uniform(west, east), self.rng.uniform(north, south)) for _ in range(count)]
        return [point for point in points if shapely.contains_xy(shape, *point)]

    def blend(self, outline: Corners, layer_painter: Callable[[Surface], None]) -> None:
        """Paints with translucent colours, within the outline's bounds."""
        west, north, east, south = (edge * self.ppi for edge in shapely.Polygon(outline).bounds)
        area = pygame.Rect(west, north, east - west + 2, south - north + 2).clip(self.surface.get_rect())
        self.layer.fill((0, 0, 0, 0), area)
        layer_painter(self.layer)
        self.surface.blit(self.layer, area, area)

    @cached_property
    def layer(self) -> Surface:
        return Surface(self.surface.size, pygame.SRCALPHA)

    def ruled(self, outline: Corners, angle: float, spacing: float, colour: Colour, width: float) -> None:
        """Parallel lines, cut to the outline."""
        shape = shapely.Polygon(outline)
        centre, reach = (shape.centroid.x, shape.centroid.y), shape.length / 2

        def rule(layer: Surface) -> None:
            for k in range(-int(reach / spacing), int(reach / spacing) + 1):
                middle = polar(centre, angle + math.pi / 2, k * spacing)
                cut = shape.intersection(
                    shapely.LineString([polar(middle, angle, -reach), polar(middle, angle, reach)])
                )
                for part in shapely.get_parts(cut):
                    if part.length > 0.01:
                        self.line(part.coords[0], part.coords[-1], colour, width, layer)

        self.blend(outline, rule)

    def tiled(self, outline: Corners, colour: Colour, joints: Colour, size: float) -> None:
        self.blend(outline, lambda layer: self.fill(outline, colour, layer))
        for angle in (0, math.pi / 2):
            self.ruled(outline, angle, size, joints, 0.035)

    def stones(self, points: Iterable[XY], colour: Colour, size: float) -> None:
        for point in points:
            side, angle = size * self.rng.uniform(0.35, 1), self.rng.uniform(0, math.pi)
            self.fill(rectangle((point[0] + 0.03, point[1] + 0.04), side, side * 0.75, angle), shade(self.soil, 0.5))
            self.fill(rectangle(point, side, side * 0.75, angle), shade(colour, self.rng.uniform(0.6, 1)))

    def block(self, outline: Corners, colour: Colour) -> None:
        self.fill(self.grown(outline, 0.035), DARK)
        self.fill(outline, shade(colour, 1.18))
        self.fill([(x + 0.02, y + 0.02) for x, y in self.grown(outline, -0.05)], colour)

    def disc(self, centre: XY, radius: float, colour: Colour, surface: Surface | None = None) -> None:
        pygame.draw.circle(surface or self.surface, colour, self.px([centre])[0], radius * self.ppi)

    def dashed(self, outline: Corners, colour: Colour, width: float = 0.06) -> None:
        for a, b in pairwise(outline + outline[:1]):
            for k in range(int(flat(a, b) / 0.4)):
                self.fill(stretch(a, b, k * 0.4, k * 0.4 + 0.22, width), colour)

    def slab(self, run: Run, a: XY, b: XY, margin: float = 0.0) -> Corners:
        half = run.thickness / 2 + margin
        return stretch(a, b, -half, flat(a, b) + half, 2 * half)

    def shadows(self, casters: Sequence[Caster], onto: Sequence[Corners] = ()) -> None:
        """On everything painted so far, or only within the outlines of `onto`."""
        if not casters:
            return
        small = Surface((self.surface.width // 4, self.surface.height // 4))
        small.fill((255, 255, 255))
        for corners, bottom, top in casters:
            low, high = ([(x + SUN[0] * z, y + SUN[1] * z) for x, y in corners] for z in (bottom, top))
            sides = [(low[k - 1], low[k], high[k], high[k - 1]) for k in range(len(corners))]
            for shape in (low, high, *sides):
                self.fill([(x / 4, y / 4) for x, y in shape], (132, 132, 142), small)
        if onto:
            mask = Surface(small.size)
            mask.fill((255, 255, 255))
            for outline in onto:
                self.fill([(x / 4, y / 4) for x, y in outline], (0, 0, 0), mask)
            small.blit(mask, (0, 0), special_flags=pygame.BLEND_RGB_MAX)
        soft = pygame.transform.box_blur(small, max(1, round(self.ppi / 45)))
        self.surface.blit(
            pygame.transform.smoothscale(soft, self.surface.size), (0, 0), special_flags=pygame.BLEND_RGB_MULT
        )
