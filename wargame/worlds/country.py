"""Open country: 2D6 on the generator's entries for each feature, and each placed so as to even out the cover."""

import math
from functools import cache
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.table.features import Side
from wargame.table.geometry import XY
from wargame.table.terrain import Terrain
from wargame.worlds.fairness import HALVES, QUARTERS, SKIRT, Floats, by_quarter, cover_map, landmarks, ratios
from wargame.worlds.generators import SQUARE, Draft, Feature, Generator, Shape
from wargame.worlds.plots import Plot, between, footprint, moved
from wargame.worlds.shapes import BUILDERS, river

CLEARING = 3.2
"""The radius of the open ground at the very centre."""
MIDDLE = 7.0
"""One feature comes this near to the centre."""
ELBOW_ROOM = 7.0
LANE, PATH = 5.0, 2.0
"""The gap between two features that stop or harm a tank, and between any others."""
CHOICES, TRIES, LAYOUTS = 8, 100, 6
STORM_CHANCE = 1 / 3


class _Sketch:
    """A drafted feature, with what the layout needs to know of it."""

    def __init__(self, drafts: list[Draft]) -> None:
        terrain = Terrain(parse(Battlefield, {"name": "Sketch", "size": (12, 12), "terrain": drafts}))
        self.drafts, self.reach = drafts, max((peril.hazard.reach for peril in terrain.perils), default=0.0)
        self.shape = footprint(drafts)
        self.ring = shapely.get_coordinates(self.shape.convex_hull)
        self.stops_tanks = bool(terrain.blocks or terrain.depths or terrain.perils)
        self.spots, self.worth = cover_map(terrain, self.shape.buffer(SKIRT).bounds)


class _Layout:
    def __init__(self, size: XY) -> None:
        self.plot, self.cover = Plot(size, rim=1.0), np.zeros(4)
        self.placed: list[tuple[_Sketch, BaseGeometry]] = []
        self.landmarks = shapely.MultiPoint(landmarks(*size))

    def cover_of(self, sketch: _Sketch, to: XY, degrees: int) -> Floats:
        return by_quarter(sketch.spots @ _turn(degrees) + to, sketch.worth, self.plot.middle)

    def put(self, sketch: _Sketch, shape: BaseGeometry, to: XY, degrees: int) -> None:
        self.plot.add(moved(sketch.drafts, to, degrees), None)
        self.placed.append((sketch, shape))
        self.cover += self.cover_of(sketch, to, degrees)

    def place(self, sketch: _Sketch, central: bool, rng: Random) -> bool:
        """At the best of a few free places: the one that evens out the cover, and is furthest from its neighbours."""
        (x, y), poses = self.plot.middle, []
        spread = (12.0, 12.0) if central else (x - 4, y - 4)
        for _ in range(TRIES):
            to = x + between(rng, (-spread[0], spread[0])), y + between(rng, (-spread[1], spread[1]))
            poses.append((to, rng.randrange(0, 360, 15)))
        shapes = np.asarray(shapely.polygons(np.array([sketch.ring @ _turn(degrees) + to for to, degrees in poses])))
        away = shapely.distance(shapes, shapely.Point(x, y)) - sketch.reach
        free = shapely.covers(self.plot.room, shapes) & (away > CLEARING) & (away < (MIDDLE if central else math.inf))
        if sketch.stops_tanks:
            free &= shapely.distance(shapes, self.landmarks) > sketch.reach
        room = np.full(TRIES, ELBOW_ROOM)
        for other, shape in self.placed:
            apart, reaches = shapely.distance(shapes[free], shape), sketch.reach + other.reach
            room[free] = np.minimum(room[free], apart - reaches)
            free[free] = apart > (LANE + reaches if sketch.stops_tanks and other.stops_tanks else PATH + reaches / 4)

        def fault(n: int) -> float:
            return _unevenness(self.cover + self.cover_of(sketch, *poses[n])) - 4 * float(room[n])

        best = min(np.flatnonzero(free)[:CHOICES].tolist(), key=fault, default=None)
        if best is not None:
            self.put(sketch, shapes[best], *poses[best])
        return best is not None


@cache
def _turn(degrees: int) -> Floats:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])


def roll_features(generator: Generator, size: XY, rng: Random) -> list[Feature]:
    """A table has at most one river and one storm. Another of either is rolled again, as is a storm that blows over."""
    squares = round(size[0] * size[1] / SQUARE**2)
    features: list[Feature] = []
    count = sum(rng.randint(*generator.rolls) for _ in range(squares))
    while len(features) < count:
        feature = rng.choice(generator.entries[rng.randint(1, 6) + rng.randint(1, 6) - 2].features)
        again = feature.shape not in BUILDERS and any(each.shape is feature.shape for each in features)
        if not again and (feature.shape is not Shape.STORM or rng.random() < STORM_CHANCE):
            features.append(feature)
    return features


def _unevenness(quarters: Floats) -> float:
    a, b, c, d = quarters.tolist()
    return float(abs(a - d) + abs(b - c) + 0.3 * abs(a + d - b - c))


def _arrange(size: XY, rivers: list[_Sketch], sketches: list[_Sketch], rng: Random) -> Plot | None:
    """The largest go first, after one for the middle. One that finds no room is left out."""
    layout = _Layout(size)
    for each in rivers:
        layout.put(each, each.shape, (0, 0), 0)
    central = rng.choice([each for each in sketches if each.worth.size] or sketches)
    if not layout.place(central, True, rng):
        return None
    for sketch in sorted(sketches, key=lambda each: -each.shape.area - 6 * each.reach):
        if sketch is not central:
            layout.place(sketch, False, rng)
    halves, quarters = ratios(layout.cover)
    return layout.plot if halves <= HALVES and quarters <= QUARTERS else None


def lay_out(generator: Generator, size: XY, rng: Random) -> Plot | None:
    features = roll_features(generator, size, rng)
    rivers = [_Sketch(river(rng, each, size)) for each in features if each.shape is Shape.RIVER]
    sketches = [_Sketch(BUILDERS[each.shape](rng, each)) for each in features if each.shape in BUILDERS]
    if not sketches or any(each.shape.distance(shapely.Point(size[0] / 2, size[1] / 2)) <= CLEARING for each in rivers):
        return None
    for _ in range(LAYOUTS):
        if plot := _arrange(size, rivers, sketches, rng):
            for storm in (each for each in features if each.shape is Shape.STORM):
                plot.storm = storm.piece | {"edge": rng.choice([*Side, None])}
            return plot
    return None
