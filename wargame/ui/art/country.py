"""Open country: hills, woods, fields and water."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pygame
import shapely
from pygame import Surface
from shapely.geometry.base import BaseGeometry

from wargame.table.battlefield import Hill, Run, Soil, Wood
from wargame.table.features import Look
from wargame.table.geometry import XY, Corners, bearing, flat, polar, rectangle
from wargame.table.terrain import terraces
from wargame.ui.art.easel import DARK, Caster, Easel
from wargame.ui.art.flora import GROWTHS
from wargame.ui.theme import Colour, alpha, shade

LEAVES = ((50, 88, 46), (60, 98, 48), (44, 80, 50), (72, 104, 48))
FRUIT_TREE = (84, 126, 58)
WHEAT = (190, 166, 90)
EARTH = (136, 116, 84)
TIMBER = (128, 98, 62)
WATER = (72, 112, 124)
RELIEF = 10
"""Pixels to an inch of the map from which hills are shaded."""

Tree = tuple[XY, float]


def rings(shape: BaseGeometry) -> Iterator[Corners]:
    for part in shapely.get_parts(shape):
        if not part.is_empty:
            yield tuple(part.exterior.coords)


def _rounded(outline: Corners, margin: float = 0.0) -> Iterator[Corners]:
    shape = shapely.Polygon(outline)
    core = shape.buffer(-0.8)
    return rings(core.buffer(0.8 + margin) if core.area > 0.2 * shape.area else shape.buffer(margin))


def wash(easel: Easel, outline: Corners, colour: Colour) -> None:
    easel.blend(outline, lambda layer: easel.fill(outline, colour, layer))


def _rim(easel: Easel, ring: Corners, colour: Colour, width: float) -> None:
    pixels = max(1, round(width * easel.ppi))
    easel.blend(easel.grown(ring, 0.2), lambda layer: _lines(layer, colour, easel.px(ring), pixels))


def _lines(layer: Surface, colour: Colour, points: list[XY], pixels: int) -> None:
    pygame.draw.lines(layer, colour, True, points, pixels)


def lengthwise(outline: Corners) -> float:
    return bearing(*max(pairwise(outline + outline[:1]), key=lambda side: flat(*side)))


def meadow(easel: Easel) -> None:
    """Tufts, and patches of drier and lusher grass."""
    (width, depth), rng = easel.field.size, easel.rng
    noise = np.random.default_rng(3).random((int(width / 4) + 2, int(depth / 4) + 2, 1))
    tints = pygame.surfarray.make_surface((noise**2 * (26, 12, 4)).astype(np.uint8))
    easel.surface.blit(pygame.transform.smoothscale(tints, easel.surface.size), special_flags=pygame.BLEND_RGB_ADD)
    for spot in easel.inside(rectangle((width / 2, depth / 2), width, depth, 0), int(width * depth * 0.7)):
        colour = shade(easel.soil, rng.choice((0.68, 0.74, 0.96)))
        for lean in (-0.5, 0.0, 0.5):
            root, tip = easel.px((spot, polar(spot, lean - math.pi / 2, 0.17)))
            pygame.draw.line(easel.surface, colour, root, tip)


def hills(easel: Easel, pieces: list[Hill]) -> None:
    """Lighter with height, lit from the north-west, with a contour round each terrace."""
    steps = sorted((step for hill in pieces for step in terraces(hill)), key=lambda step: step[1])
    if not steps:
        return
    relief = Surface([round(side * RELIEF) for side in easel.field.size])
    highest = max(3.0, steps[-1][1])
    for outline, top in steps:
        pygame.draw.polygon(relief, [round(255 * top / highest)] * 3, [(x * RELIEF, y * RELIEF) for x, y in outline])
    height = pygame.surfarray.array_red(pygame.transform.gaussian_blur(relief, 7)) * (3 / 255)
    east, south = np.gradient(height)
    light = (east * 0.65 + south * 0.8) * RELIEF * 38 + height * 14 - np.hypot(east, south) * RELIEF * 16
    snowy = easel.field.soil is Soil.SNOW
    sun, shadow = ((0.8, 0.7, 0.6), (1.3, 1, 0.6)) if snowy else ((1, 0.92, 0.7), (1, 1, 0.8))
    for sign, tint, mode in ((1, sun, pygame.BLEND_RGB_ADD), (-1, shadow, pygame.BLEND_RGB_SUB)):
        layer = pygame.surfarray.make_surface((np.clip(sign * light, 0, 90)[:, :, None] * tint).astype(np.uint8))
        easel.surface.blit(pygame.transform.smoothscale(layer, easel.surface.size), special_flags=mode)
    for outline, _ in steps:
        for ring in _rounded(outline):
            _rim(easel, ring, (70, 96, 136, 130) if snowy else (52, 42, 24, 110), 0.06)
    for hill in pieces:
        if hill.steep:
            easel.stones(easel.inside(hill.outline, int(shapely.Polygon(hill.outline).area * 4)), easel.soil, 0.3)


def track(easel: Easel, outline: Corners) -> None:
    """An unmade road, with two ruts."""
    road = shapely.Polygon(outline)
    # Where it leaves the table it runs on, so that the ruts do not turn back.
    edge = shapely.box(0, 0, *easel.field.size).exterior
    half = shapely.maximum_inscribed_circle(road).length
    shape = road.union(road.intersection(edge).buffer(2 * half, cap_style="flat"))
    for margin, colour in ((0.2, alpha(EARTH, 70)), (0.0, alpha(EARTH, 130)), (-0.25, alpha(EARTH, 170))):
        for ring in rings(shape.buffer(margin)):
            wash(easel, ring, colour)
    for ring in rings(shape.buffer(-0.55 * half)):
        _rim(easel, ring, (70, 54, 34, 70), 0.36)
    for ring in rings(shape.buffer(-0.86 * half)):
        wash(easel, ring, alpha(easel.soil, 80))
    easel.stones(easel.inside(outline, int(shape.envelope.area)), EARTH, 0.16)


def crops(easel: Easel, outline: Corners) -> None:
    wash(easel, easel.grown(outline, 0.18), (84, 66, 40, 170))
    easel.fill(outline, shade(WHEAT, 0.88))
    easel.ruled(outline, lengthwise(outline), 0.5, (92, 70, 30, 110), 0.13)
    for spot in easel.inside(easel.grown(outline, -0.1), int(shapely.Polygon(outline).area * 26)):
        easel.disc(spot, 0.05, shade(WHEAT, easel.rng.uniform(0.9, 1.25)))


def water(easel: Easel, outline: Corners) -> None:
    for ring in _rounded(outline, 0.28):
        wash(easel, ring, (70, 60, 40, 160))
    for step in range(6):
        for ring in _rounded(outline, -0.14 * step):
            easel.fill(ring, shade(WATER, 1.14 - 0.06 * step))
    for x, y in easel.inside(easel.grown(outline, -0.7), int(shapely.Polygon(outline).area)):
        easel.line((x - 0.2, y), (x + 0.2, y), shade(WATER, 1.25), 0.03)


def rubble(easel: Easel, outline: Corners) -> None:
    area = shapely.Polygon(outline).area
    wash(easel, outline, (44, 40, 36, 120))
    easel.stones(easel.inside(outline, int(area * 10)), (156, 122, 100), 0.35)
    easel.stones(easel.inside(outline, int(area * 6)), (190, 184, 170), 0.55)


def ruin_floor(easel: Easel, outline: Corners) -> None:
    """Flagstones, some of them gone, under what has fallen on them."""
    area, angle, rng = shapely.Polygon(outline).area, lengthwise(outline), easel.rng
    wash(easel, easel.grown(outline, 0.2), (40, 36, 30, 70))
    wash(easel, outline, (142, 136, 122, 215))
    for turn in (0, math.pi / 2):
        easel.ruled(outline, angle + turn, 1.0, alpha(DARK, 50), 0.04)
    for spot in easel.inside(easel.grown(outline, -0.6), int(area / 5)):
        scar = tuple(polar(spot, math.tau * k / 7, rng.uniform(0.25, 0.8)) for k in range(7))
        wash(easel, scar, alpha(shade(easel.soil, 0.6), 120))
        easel.stones(easel.inside(scar, 7), (190, 180, 164), 0.3)
    for spot in easel.inside(easel.grown(outline, -1.1), int(area / 12)):
        easel.block(rectangle(spot, rng.uniform(1.2, 2), 0.13, rng.uniform(0, math.pi)), shade(TIMBER, 0.6))


def trench(easel: Easel, outline: Corners) -> None:
    for ring in rings(shapely.Polygon(outline).buffer(0.4)):
        wash(easel, ring, alpha(EARTH, 190))
    easel.fill(easel.grown(outline, 0.08), shade(TIMBER, 0.9))
    easel.fill(outline, (44, 38, 32))
    floor = easel.grown(outline, -0.3)
    easel.fill(floor, shade(TIMBER, 0.66))
    easel.ruled(floor, lengthwise(outline) + math.pi / 2, 0.35, (20, 16, 12, 130), 0.06)


def crag(easel: Easel, outline: Corners) -> None:
    """Faces that meet at a peak, each as bright as the sun makes it."""
    middle = shapely.Polygon(outline).representative_point()
    peak = (middle.x - 0.2, middle.y - 0.15)
    easel.fill(easel.grown(outline, 0.05), DARK)
    for a, b in pairwise(outline + outline[:1]):
        facing = bearing(peak, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))
        easel.fill((a, b, peak), shade((150, 146, 138), 0.85 - 0.3 * math.cos(facing - 0.9)))


def undergrowth(easel: Easel, wood: Wood) -> None:
    """The wood's true outline, which the crowns only suggest."""
    tone: Colour = (40, 34, 30) if easel.field.soil is Soil.ASH else (28, 50, 26) if wood.dense else (52, 92, 40)
    tone = GROWTHS[wood.look].floor if wood.look in GROWTHS else tone
    wash(easel, wood.outline, alpha(tone, 160 if wood.dense else 110))
    _rim(easel, wood.outline, alpha(shade(tone, 0.6), 170), 0.07)
    for spot in easel.inside(wood.outline, int(shapely.Polygon(wood.outline).area * (6 if wood.dense else 1))):
        easel.disc(spot, easel.rng.uniform(0.05, 0.16), shade(tone, easel.rng.uniform(1.08, 1.24)))


def plant(easel: Easel, wood: Wood) -> list[Tree]:
    """An open wood on farmland is an orchard, and grows in rows, as a plantation does."""
    shape, rng = shapely.Polygon(wood.outline), easel.rng
    if wood.look is Look.PLANTATION or (not wood.dense and easel.field.soil is Soil.GRASS):
        pitch = 1.8 if wood.dense else 2.5
        angle, middle, inner = lengthwise(wood.outline), shape.centroid.coords[0], shape.buffer(-0.6)
        span = range(-int(shape.length / 8) - 1, int(shape.length / 8) + 2)
        rows = (polar((middle[0], middle[1]), angle + math.pi / 2, pitch * k) for k in span)
        spots = [polar(row, angle, pitch * (k + 0.5)) for row in rows for k in span]
        return [(spot, rng.uniform(0.75, 0.95)) for spot in spots if shapely.contains_xy(inner, *spot)]
    trees: list[Tree] = []
    for spot in easel.inside(easel.grown(wood.outline, -0.7), min(2000, int(shape.area * 9))):
        if all(flat(spot, other) > (1.5 if wood.dense else 2.1) for other, _ in trees):
            trees.append((spot, rng.uniform(0.85, 1.25 if wood.dense else 1.0)))
    return sorted(trees, key=lambda tree: tree[1])


def tree_shadows(easel: Easel, trees: list[Tree]) -> list[Caster]:
    spread = 0.25 if easel.field.soil is Soil.ASH else 0.9
    return [(tuple(polar(at, math.tau * k / 10, size * spread) for k in range(10)), 1, 3) for at, size in trees]


def tree(easel: Easel, at: XY, size: float, wood: Wood) -> None:
    wild = wood.dense and wood.look is not Look.PLANTATION
    if wood.look in GROWTHS:
        GROWTHS[wood.look].plant(easel, at, size)
        return
    if easel.field.soil is Soil.ASH:
        _dead_tree(easel, at, size)
        return
    rng = easel.rng
    _foliage(easel, at, size, rng.choice(LEAVES) if wild else FRUIT_TREE)
    for _ in range(0 if wild or easel.field.soil is not Soil.GRASS else 7):
        easel.disc(polar(at, rng.uniform(0, math.tau), size * rng.uniform(0.2, 0.8)), 0.055, (206, 84, 56))


def _foliage(easel: Easel, at: XY, size: float, colour: Colour) -> None:
    rng = easel.rng
    for reach, shift, tone in ((1.0, 0.0, 0.6), (0.9, 0.04, 0.88), (0.66, 0.14, 1.04), (0.36, 0.26, 1.13)):
        middle, turn = (at[0] - shift * size, at[1] - shift * size), rng.uniform(0, math.tau)
        easel.disc(middle, size * reach * 0.6, shade(colour, tone))
        for k in range(8):
            lobe = polar(middle, turn + math.tau * k / 8, size * reach * rng.uniform(0.55, 0.7))
            easel.disc(lobe, size * reach * rng.uniform(0.28, 0.38), shade(colour, tone))


def _dead_tree(easel: Easel, at: XY, size: float) -> None:
    rng, turn = easel.rng, easel.rng.uniform(0, math.tau)
    limbs = []
    for k in range(6):
        angle = turn + math.tau * k / 6 + rng.uniform(-0.3, 0.3)
        fork = polar(at, angle, size * rng.uniform(0.4, 0.6))
        limbs += [(at, fork, 0.11), *((fork, polar(fork, angle + side, size * 0.45), 0.05) for side in (-0.5, 0.45))]
    for extra, colour in ((0.07, (24, 22, 20)), (0.0, (158, 142, 120))):
        for a, b, width in limbs:
            easel.line(a, b, colour, width + extra)
        easel.disc(at, 0.17 + extra / 2, colour)


def _along(run: Run, spacing: float) -> Iterator[XY]:
    for a, b in pairwise(run.line):
        count = max(1, round(flat(a, b) / spacing))
        yield from (polar(a, bearing(a, b), flat(a, b) * k / count) for k in range(count + 1))


def hedge(easel: Easel, run: Run) -> None:
    for spot in _along(run, max(0.2, run.thickness * 0.6)):
        _foliage(easel, spot, run.thickness * easel.rng.uniform(0.6, 0.75), easel.rng.choice(LEAVES))


def fence(easel: Easel, run: Run) -> None:
    for a, b in pairwise(run.line):
        easel.fill(easel.slab(run, a, b, 0.02), DARK)
        easel.line(a, b, shade(TIMBER, 1.2), run.thickness * 0.7)
    for post in _along(run, 1.0):
        easel.block(rectangle(post, 0.2, 0.2, 0), TIMBER)
