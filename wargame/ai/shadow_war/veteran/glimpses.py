"""The cover between many places at once, from nine rays a pair. It sees walls and floors, but no models or woods."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wargame.table.geometry import Body, half_planes
from wargame.table.rays import circles
from wargame.table.sight import EYE, ROWS
from wargame.table.terrain import Terrain

Array = NDArray[Any]
UNSEEN = 3
"""The level of cover after none, partial and full."""
BATCH = 1200
"""The pairs whose rays fit in the processor's cache."""

_FROM, _TO = (np.array([-1, 0, 1], np.float32)[index.ravel(), None] for index in np.indices((3, 3)))
_ROWS_IN = np.array([bin(mask).count("1") for mask in range(1 << len(ROWS))], np.uint8)
_LEVEL = np.array([0] + [1] * 7 + [2] * 7 + [UNSEEN])
"""By how many of a body's fifteen points are hidden."""


def figures(bodies: Iterable[Body]) -> Array:
    """A row for each: x, y, z, girth, height and radius."""
    return np.array([(b.x, b.y, b.z, b.girth, b.height, b.radius) for b in bodies], float).reshape(-1, 6)


def figures_at(body: Body, points: Array) -> Array:
    return np.column_stack((points, np.tile((body.girth, body.height, body.radius), (len(points), 1))))


def gaps(a: Array, b: Array) -> Array:
    """From base to base, for each of the one and each of the other."""
    across = np.hypot(a[:, None, 0] - b[:, 0], a[:, None, 1] - b[:, 1]) - a[:, None, 5] - b[:, 5]
    found: Array = np.hypot(np.maximum(across, 0), a[:, None, 2] - b[:, 2])
    return found


class _Slabs:
    def __init__(self, terrain: Terrain) -> None:
        quads, heights = [], []
        for prism in terrain.screens:
            for k in range(1, len(prism.corners) - 1, 2):
                quads.append((prism.corners[0], *prism.corners[k : k + 3]))
                heights.append((prism.bottom, prism.top))
        corners = np.array([(quad * 2)[:4] for quad in quads]).reshape(-1, 4, 2).T
        self.corners, self.circles = corners.astype(np.float32), circles(*corners).astype(np.float32)
        self.planes = np.array([(half_planes(quad) * 2)[:4] for quad in quads], np.float32).reshape(-1, 4, 3).T.copy()
        self.heights = np.array(heights, np.float32).reshape(-1, 2).T.copy()


_slabs = lru_cache(maxsize=16)(_Slabs)


def _in_corridors(slabs: _Slabs, a: Array, b: Array, ux: Array, uy: Array, length: Array) -> tuple[Array, Array]:
    """Each pair with each slab that reaches between the two, in the order of the pairs."""
    x, y, radius = slabs.circles
    width = np.maximum(a[3], b[3])
    across = ux[:, None] * y
    across -= uy[:, None] * x
    across -= (ux * a[1] - uy * a[0])[:, None]
    pair, slab = np.divmod(np.flatnonzero(np.abs(across, out=across) < radius + width.max()), len(x))
    along = (x[slab] - a[0][pair]) * ux[pair] + (y[slab] - a[1][pair]) * uy[pair]
    keep = (along > -radius[slab]) & (along < length[pair] + radius[slab])
    keep &= slabs.heights[0][slab] < np.maximum(a[2] + a[4], b[2] + b[4])[pair]
    keep &= slabs.heights[1][slab] > np.minimum(a[2], b[2])[pair]
    pair, slab = pair[keep], slab[keep]
    cx, cy = slabs.corners.take(slab, 2)
    sides = (cy - a[1][pair]) * ux[pair] - (cx - a[0][pair]) * uy[pair]
    keep = (sides.min(0) < width[pair]) & (sides.max(0) > -width[pair])
    return pair[keep], slab[keep]


def _rows_hidden(looker: Array, target: Array, enter: Array, leave: Array, heights: Array) -> Array:
    """A bit for each row of the target that a slab hides, which a ray crosses from `enter` to `leave` of its way."""
    eye = looker[2] + np.float32(EYE) * looker[4]
    below, above = heights - eye
    enter, leave = 1 / np.maximum(enter, np.float32(1e-6)), 1 / np.maximum(leave, np.float32(1e-6))
    low, high = np.minimum(below * enter, below * leave), np.maximum(above * enter, above * leave)
    bits = np.zeros(enter.shape, np.uint8)
    for number, row in enumerate(ROWS):
        rise = target[2] + np.float32(row) * target[4] - eye
        bits += ((low < rise) & (rise < high)).view(np.uint8) * np.uint8(1 << number)
    return bits


def covers(terrain: Terrain, ours: Array, theirs: Array) -> tuple[Array, Array]:
    """Ours by theirs: the level of cover that the second has from the first, and that the first has from the second."""
    shape, slabs = (len(ours), len(theirs)), _slabs(terrain)
    levels = np.zeros((2, shape[0] * shape[1]), np.intp)
    if levels.size and terrain.screens:
        a, b = ours.T.astype(np.float32).repeat(shape[1], 1), np.tile(theirs.T.astype(np.float32), shape[0])
        length = np.maximum(np.hypot(b[0] - a[0], b[1] - a[1]), np.float32(1e-6))
        ux, uy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
        pair, slab = _in_corridors(slabs, a, b, ux, uy, length)
        if len(pair):
            firsts = np.flatnonzero(np.diff(pair, prepend=-1))
            hidden = _hidden(slabs, slab, a.take(pair, 1), b.take(pair, 1), ux[pair], uy[pair])
            out, back = (_ROWS_IN[np.bitwise_or.reduceat(bits, firsts, 1)].reshape(3, 3, -1) for bits in hidden)
            levels[:, pair[firsts]] = _LEVEL[out.sum(1).min(0)], _LEVEL[back.sum(0).min(0)]
            # Whoever sees is seen.
            levels = np.where(levels.min(0) < UNSEEN, np.minimum(levels, 2), levels)
    return levels[0].reshape(shape), levels[1].reshape(shape)


@lru_cache(maxsize=48)
def _seen_from(terrain: Terrain, theirs: bytes) -> dict[bytes, Array]:
    """Filled as our figures are asked about."""
    return {}


def known_covers(terrain: Terrain, ours: Array, theirs: Array) -> tuple[Array, Array]:
    """The same, but remembered: a move is weighed several times before it is made."""
    known, keys = _seen_from(terrain, theirs.tobytes()), [row.tobytes() for row in ours]
    new, batch = [n for n, key in enumerate(keys) if key not in known], 1 + BATCH // len(theirs)
    for start in range(0, len(new), batch):
        some = new[start : start + batch]
        levels = np.stack(covers(terrain, ours[some], theirs), 1).astype(np.int8)
        known.update(zip((keys[n] for n in some), levels, strict=True))
    found = np.array([known[key] for key in keys], np.intp).reshape(len(ours), 2, len(theirs))
    return found[:, 0], found[:, 1]


def _hidden(slabs: _Slabs, slab: Array, a: Array, b: Array, ux: Array, uy: Array) -> tuple[Array, Array]:
    lean = _FROM * a[3]
    spread = _TO * b[3] - lean
    enter, leave = np.zeros_like(lean), np.ones_like(lean)
    for nx, ny, offset in slabs.planes.take(slab, 2).swapaxes(0, 1):
        aside = ux * ny - uy * nx
        speed = (b[0] - a[0]) * nx + (b[1] - a[1]) * ny + spread * aside + np.float32(1e-12)
        t = (offset - a[0] * nx - a[1] * ny - lean * aside) / speed
        entering = speed < 0
        np.maximum(enter, t * entering, out=enter)
        np.minimum(leave, t * ~entering + entering, out=leave)
    crossed, heights = enter < leave, slabs.heights.take(slab, 1)
    return (
        _rows_hidden(a, b, enter, leave, heights) * crossed,
        _rows_hidden(b, a, 1 - leave, 1 - enter, heights) * crossed,
    )
