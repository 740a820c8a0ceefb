"""How far it is to somewhere, going round what is in the way: a coarse map, for choosing a direction."""

import math
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from wargame.table.features import Mover
from wargame.table.geometry import XY
from wargame.table.terrain import Terrain

Floats = NDArray[np.float64]
_CELL = 1.5
_WALL = 8.0
_STEPS = [(dx, dy, _CELL * math.hypot(dx, dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


@lru_cache(maxsize=4)
def _nodes(terrain: Terrain) -> NDArray[np.object_]:
    xs, ys = (np.arange(0, size + _CELL, _CELL) for size in (terrain.width, terrain.depth))
    return np.asarray(shapely.points(*np.meshgrid(xs, ys, indexing="ij")))


@lru_cache(maxsize=16)
def _going(terrain: Terrain, mover: Mover) -> Floats:
    """What an inch costs at each node."""
    nodes, walks = _nodes(terrain), mover in (Mover.INFANTRY, Mover.CAVALRY)
    width = 1.5 if mover is Mover.VEHICLES else 0.6
    rough = [area.polygon for area in terrain.areas if mover in area.slows]
    walls = [block.polygon for block in terrain.blocks if block.bottom < 1 and block.top > (1.5 if walks else 1.0)]
    walls += [pool.polygon for pool in terrain.pools]
    costs = np.ones(nodes.shape)
    for shapes, cost in ((rough, 1.5 if walks else 3.5), (walls, _WALL)):
        if shapes:
            costs[shapely.dwithin(shapely.union_all(shapes), nodes, width)] = cost
    return costs


@lru_cache(maxsize=128)
def _detours(terrain: Terrain, mover: Mover, region: BaseGeometry) -> Floats:
    """How much further it is from each node than it would be on a bare table."""
    straight, going = shapely.distance(region, _nodes(terrain)), _going(terrain, mover)
    costs = np.stack([going, np.ones(going.shape)])
    wide, deep = going.shape
    padded = np.full((2, wide + 2, deep + 2), np.inf)
    far = padded[:, 1:-1, 1:-1]
    far[:] = np.where(straight <= straight.min() + _CELL, straight, np.inf)
    steps = [(padded[:, 1 + dx : 1 + dx + wide, 1 + dy : 1 + dy + deep], costs * size) for dx, dy, size in _STEPS]
    for _ in range(wide + deep):
        before = far.copy()
        for neighbours, cost in steps:
            np.minimum(far, neighbours + cost, out=far)
        if np.array_equal(before, far):
            break
    return np.asarray(far[0] - far[1])


def nearest_in(region: BaseGeometry, point: XY) -> XY:
    found = nearest_points(region, shapely.Point(point))[0]
    return found.x, found.y


def distances(terrain: Terrain, mover: Mover | None, region: BaseGeometry, points: list[XY]) -> list[float]:
    """From each point to the region. With no kind of mover, as the crow flies."""
    found = shapely.distance(region, shapely.points(points))
    if mover is not None:
        rough = (
            shapely.Point(2 * round(region.x / 2), 2 * round(region.y / 2))
            if isinstance(region, shapely.Point)
            else region
        )
        extra = _detours(terrain, mover, rough)
        cells = np.clip(np.array(points) / _CELL, 0, np.array(extra.shape) - 1.001)
        (i, j), (u, v) = cells.astype(int).T, (cells % 1).T
        near, beyond = ((1 - v) * extra[row, j] + v * extra[row, j + 1] for row in (i, i + 1))
        found = found + np.minimum((1 - u) * near + u * beyond, 2 * found)
    return [float(each) for each in found]
