"""Batches of rays against woods and hills, whose outlines need not be convex.

A batch is an array of shape (4, rays, bundles): each ray's start in x and y, and how far it runs in each.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wargame.table.geometry import TOLERANCE, Box
from wargame.table.terrain import Prism, Terrain

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

WOOD_SIGHT = 6.0
"""How far sight reaches in a wood."""


def to_rim(hull: Box, angle: float) -> float:
    """From a hull's middle to its rim, in this direction."""
    turn = angle - hull.angle
    return 0.5 / max(abs(math.cos(turn)) / hull.length, abs(math.sin(turn)) / hull.width)


def circles(x: Floats, y: Floats) -> Floats:
    """The x, y and radius of a circle round each outline, from corners of shape (corners, outlines)."""
    cx, cy = (x.min(0) + x.max(0)) / 2, (y.min(0) + y.max(0)) / 2
    return np.array((cx, cy, np.hypot(x - cx, y - cy).max(0)))


class Rings:
    """Closed outlines as arrays, padded to one corner count."""

    def __init__(self, prisms: Sequence[Prism]) -> None:
        size = max((len(prism.corners) for prism in prisms), default=3) + 1
        padded = [prism.corners + prism.corners[:1] * (size - len(prism.corners)) for prism in prisms]
        self.x, self.y = np.array(padded, float).reshape(-1, size, 2).T.copy()
        self.tops = np.array([prism.top for prism in prisms])
        self.circles = circles(self.x, self.y)

    def crossings(self, which: Indices, rays: Floats) -> tuple[Indices, Indices, Floats]:
        """Where the endless lines of bundle n cross outline `which[n]`: the ray, the bundle, and how far along."""
        ox, oy, dx, dy = rays
        side = self.x.take(which, 1)[:, None] * dy
        side -= self.y.take(which, 1)[:, None] * dx
        left = side > ox * dy - oy * dx
        corner, line = np.divmod(np.flatnonzero(left[1:] != left[:-1]), max(ox.size, 1))
        ray, bundle = np.divmod(line, max(len(which), 1))
        start = corner * len(self.tops) + which[bundle]
        ax, ay = self.x.take(start), self.y.take(start)
        ex, ey = self.x.take(start + len(self.tops)) - ax, self.y.take(start + len(self.tops)) - ay
        ox, oy, dx, dy = rays.reshape(4, -1).take(line, 1)
        return ray, bundle, ((ax - ox) * ey - (ay - oy) * ex) / (dx * ey - dy * ex + 1e-30)

    def too_deep(self, which: Indices, rays: Floats, near: Floats | float, far: Floats | float) -> NDArray[np.bool_]:
        """For each ray, whether it runs right through its wood, or too far inside it.

        `near` and `far` are how much of each end lies within a base, which does not count.
        """
        ray, bundle, t = self.crossings(which, rays)
        line, shape = ray * len(which) + bundle, rays.shape[1:]
        between = (t > 0) & (t < 1)
        starts_in = np.bincount(line[t <= 0], minlength=rays[0].size).reshape(shape) & 1
        crossed = np.bincount(line[between], minlength=rays[0].size).reshape(shape)
        edge = np.bincount(line[between], t[between], rays[0].size).reshape(shape)
        ends_in = (starts_in + crossed) & 1
        share = np.where(ends_in, np.where(starts_in, 1.0, 1 - edge), edge)
        depth = share * np.sqrt(rays[2] ** 2 + rays[3] ** 2) - starts_in * near - ends_in * far
        hidden: NDArray[np.bool_] = (crossed > starts_in + ends_in) | (depth > WOOD_SIGHT + TOLERANCE)
        return hidden


@lru_cache(maxsize=16)
def landscape_of(terrain: Terrain) -> tuple[Rings, Rings]:
    """The woods, and the terraces."""
    return Rings(terrain.woods), Rings(terrain.terraces)
