"""Sight against shapely, among 200 models on a table of three levels."""

import math
import statistics
import time
from itertools import product
from random import Random

import pytest
import shapely

from wargame.files.library import library
from wargame.table.geometry import TOLERANCE, Body, flat, gap
from wargame.table.glances import sees
from wargame.table.ground import Gait, ground_for
from wargame.table.sight import COLUMNS, EYE, GLIMPSE, LEANS, ROWS, sight
from wargame.table.sightlines import WAIST, lines_of_sight
from wargame.table.terrain import terrain_of

LEVELS = (0.0, 0.0, 0.0, 3.0, 3.0, 6.0)
TERRAIN = terrain_of(library("shadow-war").battlefields["promethium-sprawl"])


def crowd(rng):
    """Half on the ground, and the others on the two levels above it."""
    bodies = []
    while len(bodies) < 200:
        x, y = rng.uniform(0, TERRAIN.width), rng.uniform(0, TERRAIN.depth)
        z = LEVELS[len(bodies) % len(LEVELS)]
        body = Body(len(bodies), x, y, z, 0.49, 0.35, rng.choice((1.0, 1.3, 1.5)))
        if not ground_for(TERRAIN, body, Gait()).why_not_stand(body.point) and all(gap(body, b) for b in bodies):
            bodies.append(body)
    return bodies


class RayByRay:
    """Its shapes are built and indexed beforehand, and rays that are one seen from above share their cuts."""

    def __init__(self, bodies, width):
        self.things = [*TERRAIN.screens, *bodies]
        self.width = width
        squares = [shapely.Point(body.x, body.y).buffer(width(body), cap_style="square") for body in bodies]
        self.tree = shapely.STRtree([prism.polygon for prism in TERRAIN.screens] + squares)

    def cuts(self, a, b, from_side, to_side):
        """Where the ray enters and leaves each thing, with that thing's bottom and top."""
        apart = flat(a.point, b.point)
        nx, ny = (a.y - b.y) / apart, (b.x - a.x) / apart
        x, y = start = a.x + nx * from_side * a.girth, a.y + ny * from_side * a.girth
        end = b.x + nx * to_side * b.girth, b.y + ny * to_side * b.girth
        ray, length = shapely.LineString([start, end]), flat(start, end)
        for index in self.tree.query(ray, "intersects").tolist():
            thing = self.things[index]
            if not isinstance(thing, Body):
                ends = shapely.get_coordinates(ray.intersection(thing.polygon)).tolist()
                yield flat(start, ends[0]) / length, flat(start, ends[-1]) / length, thing.bottom, thing.top
            elif thing is not a and thing is not b:
                # A polygon that was round enough to give the same answers would be slower than this.
                along = ((thing.x - x) * (end[0] - x) + (thing.y - y) * (end[1] - y)) / length
                half = math.sqrt(max(0.0, self.width(thing) ** 2 + along**2 - flat(start, thing.point) ** 2))
                enter, leave = max(0.0, along - half) / length, min(length, along + half) / length
                if enter < leave:
                    yield enter, leave, thing.z, thing.z + thing.height

    def clear(self, a, b, sides, slopes):
        """The slopes at which nothing stops the ray. It gives up when none is left."""
        left = [(a.z + eye * a.height, b.z + aim * b.height) for eye, aim in slopes]
        for enter, leave, bottom, top in self.cuts(a, b, *sides):
            heights = [sorted((eye + enter * (aim - eye), eye + leave * (aim - eye))) for eye, aim in left]
            left = [each for each, (low, high) in zip(left, heights, strict=True) if low >= top or high <= bottom]
            if not left:
                break
        return len(left)

    def sees(self, a, b):
        slopes = (EYE, EYE), (EYE, WAIST), (WAIST, EYE)
        return any(self.clear(a, b, sides, slopes) for sides in ((0, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)))

    def fraction(self, a, b):
        slopes, best = [(EYE, row) for row in ROWS], 0
        for lean in LEANS:
            best = max(best, sum(self.clear(a, b, (lean, column), slopes) for column in COLUMNS))
            if best == len(COLUMNS) * len(ROWS):
                break
        glimpsed = not best and any(self.clear(b, a, sides, slopes) for sides in product(LEANS, COLUMNS))
        return GLIMPSE if glimpsed else best / (len(COLUMNS) * len(ROWS))


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


def test_a_batch(figure):
    bodies = crowd(Random(1))
    lookers, targets = bodies[:100], bodies[100:]
    plain = RayByRay(bodies, lambda body: body.radius + TOLERANCE)
    lines_of_sight(TERRAIN, lookers[:1], targets[:1], ())
    runs = [timed(lambda: lines_of_sight(TERRAIN, lookers, targets, bodies)) for _ in range(10)]
    seen, ours = runs[0][0], statistics.mean(seconds for _, seconds in runs)
    expected, theirs = timed(lambda: [[plain.sees(a, b) for b in targets] for a in lookers])
    assert seen.tolist() == expected
    assert 0.1 < seen.mean() < 0.9
    figure("Sight, 100 by 100 in a batch: a pair", ours / seen.size * 1e6, "µs")
    figure("Sight, 100 by 100 in a batch: against shapely", theirs / ours, "times", over=100)


def test_one_pair_at_a_time(figure):
    """No pair comes twice, so no answer is remembered."""
    rng = Random(2)
    bodies = tuple(crowd(rng))
    first, *pairs = rng.sample(list(product(bodies[:100], bodies[100:])), 1001)
    plain = RayByRay(bodies, lambda body: body.girth)
    sight(TERRAIN, *first)
    seen, ours = timed(lambda: [sight(TERRAIN, a, b, bodies).fraction for a, b in pairs])
    expected, theirs = timed(lambda: [plain.fraction(a, b) for a, b in pairs])
    assert seen == pytest.approx(expected)
    assert [sees(TERRAIN, a, b, bodies) for a, b in pairs] == [fraction > 0 for fraction in expected]
    assert {0, GLIMPSE, 1} < set(seen)
    figure("Sight, one pair", ours / len(pairs) * 1e6, "µs")
    figure("Sight, one pair: against shapely", theirs / ours, "times", over=10)
