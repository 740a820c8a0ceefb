"""A battlefield as a net of spots worth standing on, with the walking distances between them."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from wargame.ai.walking import shortest_walks
from wargame.editions.kill_team.moving import ON_FOOT
from wargame.table.geometry import XY, Body, Point, flat, grow
from wargame.table.ground import ground_for
from wargame.table.legs import cross, spans
from wargame.table.terrain import Terrain

Reals = NDArray[np.float32]
Whole = NDArray[np.intp]
Flags = NDArray[np.bool_]

TYPICAL = Body(-1, 0.0, 0.0, 0.0, 0.63, 0.4, 1.4)
MOST_SPOTS = 1000
NEIGHBOURS = 1.95
"""In steps of the lattice. It spans a wall and the bases on both sides."""
ZIGZAG = 1.07
"""How much longer the net makes a straight walk."""
FAR = 99.0


class Survey:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self.ground = terrain, ground_for(terrain, TYPICAL, ON_FOOT)
        self.step = max(1.0, math.sqrt(terrain.width * terrain.depth / MOST_SPOTS))
        cells: dict[tuple[int, int, float], Point] = {}
        # A cell's spot lies against a wall if it can, where the cover is.
        for x, y in (*self._against_walls(), *self._lattice()):
            for z in terrain.surfaces(x, y):
                cell = int(x / self.step), int(y / self.step), z
                if cell not in cells and not self.ground.why_not_stand((x, y, z)):
                    cells[cell] = (round(x, 3), round(y, 3), z)
        cells = cells or {(0, 0, 0.0): (terrain.width / 2, terrain.depth / 2, 0.0)}
        self.spots = list(cells.values())
        self.xyz: Reals = np.array(self.spots, np.float32)
        column, row = np.array([cell[:2] for cell in cells]).T
        self.sparse: Flags = (column % 2 == 0) & ((row + column // 2) % 2 == 0)
        """A quarter of them, for a first look."""
        self.posts: Whole = np.flatnonzero((column % 3 == 1) & (row % 3 == 1))
        """A ninth of them, where an enemy is supposed to go."""
        self.risky: Flags = np.array([bool(self.ground.hazard_at(spot)) for spot in self.spots])
        self.nearest = lru_cache(maxsize=4096)(self._nearest)
        self.walk = lru_cache(maxsize=1024)(self._walk)
        self.detour = lru_cache(maxsize=1024)(self._detour)

    def _against_walls(self) -> Iterator[XY]:
        for block in self.terrain.blocks:
            rim = grow(block.corners, TYPICAL.radius + 0.03)
            for a, b in pairwise(rim + rim[:1]):
                count = math.ceil(flat(a, b) / 0.7)
                yield from ((a[0] + (b[0] - a[0]) * k / count, a[1] + (b[1] - a[1]) * k / count) for k in range(count))

    def _lattice(self) -> Iterator[XY]:
        edge = TYPICAL.radius + 0.02
        xs, ys = (
            np.clip(np.arange(self.step / 2, size, self.step), edge, size - edge).tolist()
            for size in (self.terrain.width, self.terrain.depth)
        )
        return ((x, y) for x in xs for y in ys)

    def _nearest(self, point: Point) -> int:
        return int((((self.xyz - np.array(point, np.float32)) ** 2) * (1, 1, 4)).sum(1).argmin())

    def straight(self, point: Point) -> Reals:
        """From a point to every spot, seen from above."""
        found: Reals = np.hypot(self.xyz[:, 0] - point[0], self.xyz[:, 1] - point[1])
        return found

    @cached_property
    def _edges(self) -> tuple[Whole, Reals]:
        """For each spot, those from which it is a short walk, and how long that is."""
        x, y = self.xyz[:, 0], self.xyz[:, 1]
        into: list[list[tuple[int, float]]] = [[(spot, 0.0)] for spot in range(len(self.spots))]
        span, hulls = NEIGHBOURS * self.step, self.ground.in_the_way
        for first, a in enumerate(self.spots):
            near = [h for h in hulls if h.west - span < a[0] < h.east + span and h.north - span < a[1] < h.south + span]
            for second in np.flatnonzero(np.hypot(x[:first] - a[0], y[:first] - a[1]) < span).tolist():
                b = self.spots[second]
                there = cross(self.ground, a, b, spans(a, b, near, []))
                back = there if a[2] == b[2] else cross(self.ground, b, a, spans(b, a, near, []))
                for leg, start, end in ((there, first, second), (back, second, first)):
                    if leg:
                        into[end].append((start, leg[-1].cost))
        most = max(map(len, into))
        table = np.array([row + row[:1] * (most - len(row)) for row in into]).T
        return table[0].astype(np.intp), table[1].astype(np.float32)

    def _walk(self, *starts: int) -> Reals:
        """From the nearest of these spots to every spot."""
        found = np.full(len(self.spots), FAR, np.float32)
        found[list(starts)] = 0
        return shortest_walks(found, *self._edges) / np.float32(ZIGZAG)

    def _detour(self, start: int) -> Reals:
        """What the terrain adds to the straight line from this spot to every other."""
        found: Reals = np.maximum(self.walk(start) - self.straight(self.spots[start]), 0)
        return found


survey_of = lru_cache(maxsize=8)(Survey)
