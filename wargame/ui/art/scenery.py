"""A battlefield seen from above. Pieces are painted from the ground up, each after its shadow."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import pairwise
from random import Random

import pygame
import shapely
from pygame import Surface

from wargame.table.battlefield import (
    Barricade,
    Battlefield,
    Container,
    Crater,
    Floor,
    Ladder,
    Manhole,
    Patch,
    Ruin,
    Run,
)
from wargame.table.geometry import XY, Corners, bearing, corners_of, flat, polar, rectangle
from wargame.table.terrain import MANHOLE, stretch, windows
from wargame.ui.art.ground import SOILS, bare_ground, mottle
from wargame.ui.theme import Colour, alpha, shade

SUN = (0.13, 0.16)
"""How far a shadow falls for each inch of height."""
STONE = (206, 199, 182)
DECK = (116, 124, 140)
SANDBAG = (168, 148, 98)
DARK = (34, 33, 31)


@lru_cache(maxsize=12)
def scenery(battlefield: Battlefield, ppi: float, up_to: float = math.inf) -> Surface:
    """Floors higher than `up_to` are only outlined, to show what is beneath."""
    return _Painter(battlefield, ppi).paint(up_to)


class _Painter:
    def __init__(self, battlefield: Battlefield, ppi: float) -> None:
        self.field, self.ppi = battlefield, ppi
        self.surface = bare_ground(battlefield, ppi)
        self.rng = Random(battlefield.name)
        self.soil = SOILS[battlefield.soil]

    def paint(self, up_to: float) -> Surface:
        pieces = self.field.terrain
        ruins = [piece for piece in pieces if isinstance(piece, Ruin)]
        runs = [piece for piece in pieces if isinstance(piece, Run)] + [run for ruin in ruins for run in ruin.walls]
        floors = sorted((floor for ruin in ruins for floor in ruin.floors), key=lambda floor: floor.height)
        boxes = [piece for piece in pieces if isinstance(piece, Container)]
        patches = sorted((piece for piece in pieces if isinstance(piece, Patch)), key=lambda p: p.kind != "road")

        for patch in patches:
            self.patch(patch)
        for ruin in ruins:
            self.tiled(ruin.outline, alpha(shade(self.soil, 1.12), 150), alpha(DARK, 36), 1.0)
        for piece in pieces:
            if isinstance(piece, Crater):
                self.crater(piece)
            elif isinstance(piece, Manhole):
                self.manhole(piece)
        self.litter(runs)
        self.shadows(
            [(self.slab(run, a, b), 0, run.height) for run in runs for a, b in pairwise(run.line)]
            + [(box.outline, 0, box.height) for box in boxes]
            + [(floor.outline, floor.height * 0.6, floor.height) for floor in floors]
            + [(patch.outline, 0, patch.height) for patch in patches if patch.height]
        )
        for box in boxes:
            self.container(box)
        for floor in floors:
            self.floor(floor, floor.height <= up_to)
        for patch in patches:
            if patch.height:
                self.block(patch.outline, shade(STONE, 0.8))
        for run in sorted(runs, key=lambda run: run.height):
            (self.barricade if isinstance(run, Barricade) else self.wall)(run)
        for piece in pieces:
            if isinstance(piece, Ladder):
                self.ladder(piece)
        mottle(self.surface, max(1.5, self.ppi / 26), 16, 9)
        return self.surface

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

    def litter(self, runs: list[Run]) -> None:
        width, depth = self.field.size
        self.stones(
            self.inside(((0, 0), (width, 0), (width, depth), (0, depth)), int(width * depth / 3)), self.soil, 0.12
        )
        for run in runs:
            for a, b in pairwise(run.line if not isinstance(run, Barricade) else ()):
                along = [polar(a, bearing(a, b), self.rng.uniform(0, flat(a, b))) for _ in range(int(flat(a, b) * 5))]
                self.stones(((x + self.rng.gauss(0, 0.4), y + self.rng.gauss(0, 0.4)) for x, y in along), STONE, 0.2)

    def patch(self, patch: Patch) -> None:
        outline, area = patch.outline, shapely.Polygon(patch.outline).area
        if patch.kind == "road":
            self.blend(outline, lambda layer: self.fill(outline, (40, 41, 43, 130), layer))
            sides = list(pairwise(corners_of(shapely.Polygon(outline).oriented_envelope) * 2))[:4]  # type: ignore[arg-type]
            a, b = (((p[0] + q[0]) / 2, (p[1] + q[1]) / 2) for p, q in sorted(sides, key=lambda s: flat(*s))[:2])
            for k in range(int(flat(a, b) / 2)):
                self.fill(stretch(a, b, 2 * k + 0.5, 2 * k + 1.5, 0.12), (146, 134, 92))
        elif patch.kind == "difficult":
            self.blend(outline, lambda layer: self.fill(outline, (46, 36, 28, 130), layer))
            self.stones(self.inside(outline, int(area * 22)), (150, 120, 96), 0.42)
        elif patch.kind == "dangerous":
            self.fill(self.grown(outline, 0.08), (52, 46, 28))
            for step in range(5):
                self.fill(self.grown(outline, -0.04 - step * 0.16), (116 + step * 9, 108 + step * 10, 38 + step * 2))
            self.ruled(outline, math.pi / 4, 0.55, (30, 24, 8, 70), 0.2)
        elif not patch.height:
            self.fill(self.grown(outline, 0.1), shade(self.soil, 1.1))
            for step in range(7):
                self.fill(self.grown(outline, -step * 0.08), shade(self.soil, 0.42 - step * 0.055))

    def crater(self, crater: Crater) -> None:
        def rings(layer: Surface) -> None:
            centre, radius = self.px([crater.at])[0], crater.radius * self.ppi
            for step in range(8):
                pygame.draw.circle(
                    layer, alpha(shade(self.soil, 1.25), 14 * step), centre, radius * (1.2 - step * 0.03)
                )
            for step in range(20):
                offset = (centre[0] - step * radius * 0.006, centre[1] - step * radius * 0.007)
                pygame.draw.circle(layer, (22, 20, 18, 70 + 5 * step), offset, radius * (0.93 - step * 0.04))

        self.blend(rectangle(crater.at, crater.radius * 2.6, crater.radius * 2.6, 0), rings)
        rim = (
            polar(crater.at, self.rng.uniform(0, math.tau), crater.radius * self.rng.uniform(0.92, 1.1))
            for _ in range(46)
        )
        self.stones(rim, shade(self.soil, 1.3), 0.22)

    def manhole(self, manhole: Manhole) -> None:
        for size, colour in ((1.1, DARK), (1.0, (120, 112, 98)), (0.82, DARK), (0.76, (84, 80, 74))):
            pygame.draw.circle(self.surface, colour, self.px([manhole.at])[0], size * MANHOLE * self.ppi)
        for offset in (-0.18, 0.0, 0.18):
            self.fill(rectangle((manhole.at[0], manhole.at[1] + offset), 0.52 - abs(offset), 0.06, 0), DARK)

    def shadows(self, casters: list[tuple[Corners, float, float]]) -> None:
        small = Surface((self.surface.width // 4, self.surface.height // 4))
        small.fill((255, 255, 255))
        for corners, bottom, top in casters:
            low, high = ([(x + SUN[0] * z, y + SUN[1] * z) for x, y in corners] for z in (bottom, top))
            sides = [(low[k - 1], low[k], high[k], high[k - 1]) for k in range(len(corners))]
            for shape in (low, high, *sides):
                self.fill([(x / 4, y / 4) for x, y in shape], (132, 132, 142), small)
        soft = pygame.transform.box_blur(small, max(1, round(self.ppi / 45)))
        self.surface.blit(
            pygame.transform.smoothscale(soft, self.surface.size), (0, 0), special_flags=pygame.BLEND_RGB_MULT
        )

    def block(self, outline: Corners, colour: Colour) -> None:
        self.fill(self.grown(outline, 0.035), DARK)
        self.fill(outline, shade(colour, 1.18))
        self.fill([(x + 0.02, y + 0.02) for x, y in self.grown(outline, -0.05)], colour)

    def container(self, box: Container) -> None:
        colour, inner = shade(box.colour, 1), self.grown(box.outline, -0.16)
        self.block(box.outline, colour)
        if box.size[0] > 1.5 * box.size[1]:
            self.ruled(inner, math.radians(box.angle) + math.pi / 2, 0.3, (0, 0, 0, 62), 0.11)
        else:
            self.fill(inner, shade(colour, 0.8))
            for a, b in zip(inner[:2], inner[2:], strict=False):
                self.line(a, b, shade(colour, 1.08), 0.13)

    def floor(self, floor: Floor, solid: bool) -> None:
        if solid:
            self.block(floor.outline, shade(DECK, 1 + min(0.3, (floor.height - 3) * 0.05)))
            self.ruled(floor.outline, math.pi / 2, 0.5, (0, 0, 0, 38), 0.04)
            return
        for a, b in pairwise(floor.outline + floor.outline[:1]):
            for k in range(int(flat(a, b) / 0.4)):
                self.fill(stretch(a, b, k * 0.4, k * 0.4 + 0.22, 0.06), shade(DECK, 1.4))

    def slab(self, run: Run, a: XY, b: XY, margin: float = 0.0) -> Corners:
        half = run.thickness / 2 + margin
        return stretch(a, b, -half, flat(a, b) + half, 2 * half)

    def wall(self, run: Run) -> None:
        colour = shade(STONE, min(1.0, 0.76 + run.height * 0.05))
        for margin, paint in ((0.04, DARK), (0.0, colour)):
            for a, b in pairwise(run.line):
                self.fill(self.slab(run, a, b, margin), paint)
        for a, b in pairwise(run.line):
            for start, end in windows(run, a, b):
                self.fill(stretch(a, b, start, end, run.thickness), shade(colour, 0.42))
                self.fill(stretch(a, b, start, end, run.thickness * 0.3), (150, 176, 190))

    def barricade(self, run: Run) -> None:
        for a, b in pairwise(run.line):
            self.fill(self.slab(run, a, b, 0.035), DARK)
            half, length = run.thickness / 2, flat(a, b) + run.thickness
            count = max(1, round(length / 0.5))
            for k in range(count):
                start, end = length * k / count - half + 0.015, length * (k + 1) / count - half - 0.015
                self.fill(stretch(a, b, start, end, run.thickness), shade(SANDBAG, self.rng.uniform(0.85, 1)))
                self.fill(stretch(a, b, start + 0.06, end - 0.06, run.thickness * 0.45), shade(SANDBAG, 1.16))

    def ladder(self, ladder: Ladder) -> None:
        angle = math.radians(ladder.angle)
        self.fill(rectangle(ladder.at, 0.76, 0.62, angle), DARK)
        for offset in (-0.2, 0.0, 0.2):
            self.fill(rectangle(polar(ladder.at, angle + math.pi / 2, offset), 0.62, 0.07, angle), (222, 186, 84))
        for offset in (-0.31, 0.31):
            self.fill(rectangle(polar(ladder.at, angle, offset), 0.08, 0.58, angle), (222, 186, 84))
