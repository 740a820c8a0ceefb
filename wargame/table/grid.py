"""The table as small square cells, for overlays that must be quick rather than exact. A cell goes by one number."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from wargame.table.geometry import XY
from wargame.table.rays import Floats, Indices
from wargame.table.terrain import Prism, Terrain

Mask = NDArray[np.bool_]
Loops = list[tuple[list[XY], bool]]
"""Outlines, each with whether it is a hole, in the order to paint them."""
CELLS = 14_000
FINEST = 0.3
BORDER = 3
"""Cells beyond each edge of the table, so that a cell on it has all its neighbours."""
SPECK = 1.5
"""Square inches. A smaller hole hides no base, and is not outlined."""
_SMOOTHING = np.array((1, 2, 3, 2, 1)) / 9


class Grid:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.cell = max(FINEST, math.sqrt(terrain.width * terrain.depth / CELLS))
        self._xs, self._ys = (
            (np.arange(round(length / self.cell) + 2 * BORDER) - BORDER + 0.5) * self.cell
            for length in (terrain.width, terrain.depth)
        )
        self.columns, self.rows = len(self._xs), len(self._ys)
        self.size = self.columns * self.rows
        self.x, self.y = np.tile(self._xs, self.rows), np.repeat(self._ys, self.columns)
        self.on_table: Mask = (self.x > 0) & (self.x < terrain.width) & (self.y > 0) & (self.y < terrain.depth)

    def around(self, bounds: tuple[float, float, float, float], margin: float) -> Indices:
        """The cells of a box that is grown by the margin."""
        west, north, east, south = bounds
        columns = np.arange(*np.searchsorted(self._xs, (west - margin, east + margin)))
        rows = np.arange(*np.searchsorted(self._ys, (north - margin, south + margin)))
        return np.asarray(rows[:, None] * self.columns + columns).ravel()

    def under(self, prism: Prism, margin: float = 0.0) -> Indices:
        cells = self.around(prism.bounds, margin)
        shape = prism.polygon.buffer(margin, quad_segs=3) if margin else prism.polygon
        return cells[shapely.intersects_xy(shape, self.x[cells], self.y[cells])]

    def grown(self, mask: Mask, inches: float) -> Mask:
        """By `BORDER` cells at most."""
        reach, grown = min(BORDER + 0.5, inches / self.cell + 0.3), mask.copy()
        steps = range(-int(reach), int(reach) + 1)
        for across, down in ((a, d) for a in steps for d in steps if 0 < math.hypot(a, d) <= reach):
            grown |= np.roll(mask, down * self.columns + across)
        return grown

    @cached_property
    def floors(self) -> Mask:
        """For each of the terrain's levels, where it has something to stand on."""
        floors = np.zeros((len(self.terrain.levels), self.size), bool)
        floors[0] = True
        for deck in self.terrain.decks:
            floors[self.terrain.levels.index(deck.top), self.under(deck)] = True
        return floors & self.on_table

    @cached_property
    def elevation(self) -> Floats:
        elevation = np.zeros(self.size)
        for terrace in reversed(self.terrain.terraces):
            elevation[self.under(terrace)] = terrace.top
        return elevation

    def in_view(self, floor: float) -> Indices:
        """The level of each cell's highest surface, once the floors above this one are lifted off."""
        lifted = {deck.top for deck in self.terrain.decks if deck.bottom > 0 and deck.top > floor}
        shown = np.zeros(self.size, np.intp)
        for level, height in enumerate(self.terrain.levels):
            if height not in lifted:
                shown[self.floors[level]] = level
        return shown

    def outlines(self, mask: Mask) -> Loops:
        """Smooth loops round the marked cells. What touches the table's edge runs on a little beyond it."""
        table = mask.reshape(self.rows, self.columns)[BORDER:-BORDER, BORDER:-BORDER]
        found = []
        for loop in _loops(np.pad(np.pad(table, BORDER - 1, "edge"), 1)):
            rows, columns = np.divmod(np.array(loop[-2:] + loop + loop[:2]), self.columns)
            x, y = ((np.convolve(each, _SMOOTHING, "valid") - BORDER) * self.cell for each in (columns, rows))
            area = float(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
            if not -SPECK < area < SPECK / 4:
                found.append((abs(area), list(zip(x.tolist(), y.tolist(), strict=True)), area < 0))
        return [(loop, hole) for _, loop, hole in sorted(found, key=lambda each: -each[0])]


def _loops(picture: Mask) -> Iterator[list[int]]:
    """Clockwise round what is marked, by corners. A corner has the number of the cell below it and to its right."""
    marked, row = picture.ravel(), picture.shape[1]
    onward: dict[int, list[int]] = {}
    for beside, start, end in ((-row, 0, 1), (1, 1, row + 1), (row, row + 1, row), (-1, row, 0)):
        for cell in np.flatnonzero(marked & ~np.roll(marked, -beside)).tolist():
            onward.setdefault(cell + start, []).append(cell + end)
    for corner in list(onward):
        loop, at = [], corner
        while onward[at]:
            loop.append(at)
            at = onward[at].pop()
        if loop:
            yield loop


@lru_cache(maxsize=4)
def grid_of(terrain: Terrain) -> Grid:
    return Grid(terrain)
