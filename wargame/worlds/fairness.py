"""Whether a table is fit to play on: even cover, and a way to everywhere."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from wargame.table.geometry import XY
from wargame.table.terrain import Terrain

HALVES, QUARTERS = 1.2, 1.3
"""The most cover that one may have, for each unit of its opposite's."""
LEAST_COVER = 0.03
"""The share of each quarter that is in cover, at the least."""
SKIRT = 1.0
"""How far from something that stops sight the ground counts as covered."""
CELL = 0.5
HILL = 0.5
POCKET = 0.5
"""Square inches. A smaller scrap of open ground is no place to set a model."""

Floats = NDArray[np.float64]


def cover_map(terrain: Terrain, bounds: tuple[float, float, float, float]) -> tuple[Floats, Floats]:
    """The middles of the cells that have cover, and the square inches that each counts for. A 5+ save counts as 1."""
    west, north, east, south = bounds
    x, y = np.meshgrid(np.arange(west + CELL / 2, east, CELL), np.arange(north + CELL / 2, south, CELL))
    x, y, worth = x.ravel(), y.ravel(), np.zeros(x.size)
    shapes: dict[float, list[BaseGeometry]] = {HILL: [terrace.polygon for terrace in terrain.terraces]}
    for prism in (each for each in terrain.shelters if not each.bottom):
        shapes.setdefault((7 - prism.cover) / 2, []).append(prism.polygon)
    for prism in (each for each in terrain.screens if not each.bottom):
        shapes.setdefault((7 - prism.cover) / 2, []).append(prism.polygon.buffer(SKIRT, quad_segs=2))
    for value in sorted(shapes):
        worth[shapely.intersects_xy(shapely.union_all(shapes[value]), x, y)] = value
    return np.column_stack([x, y])[worth > 0], worth[worth > 0] * CELL**2


def by_quarter(spots: Floats, worth: Floats, middle: XY) -> Floats:
    """Top left, top right, bottom left, bottom right."""
    quarter = (spots[:, 0] > middle[0]) + 2 * (spots[:, 1] > middle[1])
    return np.bincount(quarter, worth, 4).astype(np.float64)


def cover_by_quarter(terrain: Terrain) -> Floats:
    return by_quarter(*cover_map(terrain, (0, 0, terrain.width, terrain.depth)), (terrain.width / 2, terrain.depth / 2))


def ratios(quarters: Floats) -> tuple[float, float]:
    """The worst between opposite halves, and between opposite quarters."""
    a, b, c, d = (quarters + 1e-9).tolist()
    halves, corners = ((a + b, c + d), (a + c, b + d)), ((a, d), (b, c))
    return max(max(pair) / min(pair) for pair in halves), max(max(pair) / min(pair) for pair in corners)


def is_fair(terrain: Terrain) -> bool:
    quarters = cover_by_quarter(terrain)
    halves, corners = ratios(quarters)
    enough = float(quarters.min()) >= LEAST_COVER * terrain.width * terrain.depth / 4
    return enough and halves <= HALVES and corners <= QUARTERS


def _open_ground(terrain: Terrain, lane: float, obstacles: list[BaseGeometry]) -> list[BaseGeometry]:
    """Where the middle of something so wide can be, in separate parts, the largest first."""
    half = lane / 2
    table = shapely.box(half, half, terrain.width - half, terrain.depth - half)
    parts = shapely.get_parts(table.difference(shapely.union_all(obstacles).buffer(half + 0.02)))
    return sorted(parts, key=lambda part: -part.area)


def landmarks(width: float, depth: float) -> list[XY]:
    """The centre, and a spot just inside each corner and the middle of each edge."""
    inset = min(width, depth) / 8
    return [(x, y) for x in (inset, width / 2, width - inset) for y in (inset, depth / 2, depth - inset)]


def _solids(terrain: Terrain) -> list[BaseGeometry]:
    solid: list[BaseGeometry] = [p.polygon for p in (*terrain.blocks, *terrain.depths) if p.bottom < 2]
    return solid + [shapely.Polygon(site.outline) for site in terrain.battlefield.terrain if site.kind == "bunker"]


def walled_off(terrain: Terrain, lane: float) -> list[BaseGeometry]:
    """The patches of open ground that no lane joins to the rest, the largest first."""
    return [part for part in _open_ground(terrain, lane, _solids(terrain))[1:] if part.area > POCKET]


def is_open(terrain: Terrain, lane: float) -> bool:
    """Nowhere is walled off, and lanes clear of hazards join the landmarks."""
    if walled_off(terrain, lane):
        return False
    harmful = [peril.outline.buffer(peril.hazard.reach) for peril in terrain.perils]
    lanes = _open_ground(terrain, lane, _solids(terrain) + harmful)[0]
    return all(lanes.distance(shapely.Point(spot)) <= lane for spot in landmarks(terrain.width, terrain.depth))
