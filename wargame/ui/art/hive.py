"""The floor of a hive and the plant that stands on it."""

import math
from itertools import pairwise

import shapely
from pygame import Surface

from wargame.table.battlefield import Pipe, Run, Tank
from wargame.table.geometry import XY, Corners, bearing, flat, polar, rectangle
from wargame.table.terrain import stretch
from wargame.ui.art.easel import DARK, Easel
from wargame.ui.theme import alpha, shade

PLATE = 4.0
STEEL = (190, 186, 172)
SLUDGE = (66, 92, 38)
EMBER = (226, 88, 30)
STAINS = ((16, 14, 12), (16, 14, 12), (120, 62, 28))


def plating(easel: Easel) -> None:
    """Riveted plates, with vents, oil and rust."""
    (width, depth), rng = easel.field.size, easel.rng
    table = rectangle((width / 2, depth / 2), width, depth, 0)
    columns, rows = range(math.ceil(width / PLATE)), range(math.ceil(depth / PLATE))

    def plates(layer: Surface) -> None:
        for middle in (((i + 0.5) * PLATE, (j + 0.5) * PLATE) for i in columns for j in rows):
            easel.fill(rectangle(middle, PLATE, PLATE, 0), (12, 12, 12, 84), layer)
            easel.fill(rectangle(middle, PLATE - 0.09, PLATE - 0.09, 0), (14, 14, 18, rng.randrange(34)), layer)
            for rivet in rectangle(middle, PLATE - 0.5, PLATE - 0.5, 0):
                easel.disc(rivet, 0.06, (210, 204, 190, 60), layer)
            if rng.random() < 0.13:
                angle = rng.choice((0, math.pi / 2))
                for k in range(-4, 5):
                    easel.fill(rectangle(polar(middle, angle, k * 0.28), 0.13, 1.5, angle), (8, 8, 8, 84), layer)

    easel.blend(table, plates)
    for spot in easel.inside(table, int(width * depth / 36)):
        stain(easel, spot, rng.uniform(0.7, 2.2))


def stain(easel: Easel, spot: XY, size: float) -> None:
    colour = easel.rng.choice(STAINS)
    lobes = [polar(spot, easel.rng.uniform(0, math.tau), size * 0.45) for _ in range(3)]

    def spread(layer: Surface) -> None:
        for step in range(1, 10):
            for lobe in lobes:
                easel.disc(lobe, size * (1 - step / 10), alpha(colour, 6 * step), layer)

    easel.blend(rectangle(spot, 3 * size, 3 * size, 0), spread)


def sludge(easel: Easel, outline: Corners) -> None:
    pool = shapely.Polygon(outline)
    shore = pool.buffer(-0.45).buffer(0.5)
    for step, tone in enumerate((0.35, 1.14, 1.0, 0.88, 0.78, 0.7)):
        for part in shapely.get_parts((pool if shore.is_empty else shore).buffer(0.1 - 0.12 * step)):
            if not part.is_empty:
                easel.fill(part.exterior.coords, shade(SLUDGE, tone))
    for bubble in easel.inside(easel.grown(outline, -0.35), int(pool.area * 3)):
        size = easel.rng.uniform(0.06, 0.17)
        easel.disc(bubble, size, (136, 172, 70))
        easel.disc((bubble[0] + 0.02, bubble[1] + 0.02), size * 0.68, SLUDGE)


def shaft(easel: Easel, outline: Corners) -> None:
    """A hole in the floor, with a fire far down it."""
    easel.fill(easel.grown(outline, 0.05), DARK)
    easel.fill(outline, (204, 196, 184))
    easel.ruled(outline, math.pi / 4, 0.5, (176, 40, 32, 255), 0.27)
    pit = easel.grown(outline, -0.2)
    easel.fill(pit, (8, 6, 6))
    for step in range(1, 9):
        inner = easel.grown(pit, -0.065 * step)
        if inner is not pit:
            easel.fill(inner, shade(EMBER, (step / 9) ** 2))


def tank(easel: Easel, drum: Tank) -> None:
    colour, (x, y), radius = shade(drum.colour, 1), drum.at, drum.radius
    easel.block(drum.outline, shade(colour, 0.62))
    easel.disc(drum.at, radius * 0.88, DARK)
    for step in range(10):
        lit = radius * 0.016 * step
        easel.disc((x - lit, y - lit), radius * (0.85 - 0.062 * step), shade(colour, 0.76 + 0.042 * step))
    for k in range(8):
        angle = math.tau * k / 8
        easel.line(drum.at, polar(drum.at, angle, radius * 0.85), shade(colour, 0.62), 0.035)
    for size, tone in ((0.27, 0.35), (0.22, 1.1), (0.08, 0.4)):
        easel.disc(drum.at, radius * size, shade(colour, tone))


def pipe(easel: Easel, run: Pipe) -> None:
    colour, half = shade(run.colour, 1), run.thickness / 2
    for a, b in pairwise(run.line):
        length = flat(a, b)
        easel.fill(easel.slab(run, a, b, 0.04), DARK)
        for share, tone in ((1.0, 0.6), (0.74, 0.85), (0.46, 1.05), (0.16, 1.35)):
            easel.fill(stretch(a, b, -half, length + half, run.thickness * share), shade(colour, tone))
        count = max(1, round(length / 1.4))
        for k in range(count + 1):
            along = (length + half) * k / count - half / 2
            easel.fill(stretch(a, b, along - 0.13, along + 0.13, run.thickness + 0.2), DARK)
            easel.fill(stretch(a, b, along - 0.08, along + 0.08, run.thickness + 0.12), shade(STEEL, 0.85))


def barricade(easel: Easel, run: Run) -> None:
    """Steel panels on splayed feet."""
    for a, b in pairwise(run.line):
        length, angle = flat(a, b), bearing(a, b)
        count = max(1, round(length / 0.9))
        for k in range(count + 1):
            easel.fill(rectangle(polar(a, angle, length * k / count), 0.16, run.thickness + 0.3, angle), DARK)
        easel.fill(easel.slab(run, a, b, 0.04), DARK)
        size, half = (length + run.thickness) / count, run.thickness / 2
        for k in range(count):
            panel = stretch(a, b, k * size - half + 0.03, (k + 1) * size - half - 0.03, run.thickness)
            easel.fill(panel, shade(STEEL, easel.rng.uniform(0.9, 1.2)))
