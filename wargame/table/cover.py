"""Cover saves: what a model stands in, and what it stands behind.

A looker is the point that a shot comes from. Its height matters only to the crests of hills.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely

from wargame.table.geometry import TOLERANCE, XY, Body, Corners, Point, gap, rectangle
from wargame.table.terrain import USUAL_COVER, Prism, Role, Terrain

TOUCH = 0.5
"""How near to something a base must be, to count as touching it."""
HULL_TOUCH = 1.5
"""How near to something a hull must be, to count as behind it."""
LOW = 0.2
SUBSTANTIAL = 0.7
"""How far above a base something must rise to give cover, and to mask a hull."""
KNEE = 0.3
"""The share of a model's height that a crest must hide."""
LOWEST_EYE = 1.0
_BASE_RAYS = (0.0, -1.0, 1.0)
_HULL_RAYS = (0.0, -0.45, 0.45, -0.9, 0.9)
_MASKED = 2
"""How many of the rays to a hull must be stopped."""

Cover = tuple[int, str]


class _Edge(NamedTuple):
    """Something to stand behind. A shot crosses it only below `crest`."""

    save: int
    name: str
    corners: Corners
    crest: float = math.inf


class _Surroundings(NamedTuple):
    ground: float
    """The height of the base, counting hills."""
    within: tuple[Prism, ...]
    beside: tuple[_Edge, ...]
    """Both have the best save first."""


@lru_cache(maxsize=16)
def _index(terrain: Terrain) -> tuple[list[Prism], shapely.STRtree]:
    prisms = [*terrain.shelters, *terrain.screens, *terrain.terraces]
    return prisms, shapely.STRtree([prism.polygon for prism in prisms])


@lru_cache(maxsize=4096)
def _surroundings(terrain: Terrain, body: Body, touch: float, rise: float) -> _Surroundings:
    prisms, tree = _index(terrain)
    shape, reach = (body.outline, touch) if body.hull else (shapely.Point(body.x, body.y), body.radius + touch)
    near = sorted(tree.query(shape, "dwithin", reach + TOLERANCE).tolist(), key=lambda k: (prisms[k].cover, k))
    ground = body.z + terrain.elevation(body.x, body.y)
    within, beside = [], []
    for prism in (prisms[k] for k in near):
        if prism.role is Role.SHELTER:
            # Flat shelters, such as crops and rubble, are too low to mask a hull.
            if not prism.bottom - TOLERANCE <= body.z <= prism.top + TOLERANCE or (rise > LOW and not prism.top):
                continue
            if prism.covers(body.x, body.y):
                within.append(prism)
            beside.append(_Edge(prism.cover, prism.name, prism.corners))
        elif prism in terrain.terraces:
            beside.append(_Edge(prism.cover, f"{prism.name} crest", prism.corners, prism.top))
        elif prism.top >= ground + rise and prism.bottom <= ground + body.height / 2:
            beside.append(_Edge(prism.cover, prism.name, prism.corners))
    return _Surroundings(ground, tuple(within), tuple(beside))


def _hulls_beside(target: Body, looker: Point, hulls: Sequence[Body], touch: float, name: str) -> Iterator[_Edge]:
    """Never the target's own hull, nor the one that the shot comes from."""
    for other in hulls:
        reach = target.radius + other.radius + touch
        if (
            abs(other.x - target.x) <= reach
            and abs(other.y - target.y) <= reach
            and other.hull
            and other.id != target.id
            and other.beyond(looker[0], looker[1]) > TOLERANCE
            and gap(target, other) <= touch + TOLERANCE
        ):
            yield _Edge(USUAL_COVER, name, rectangle((other.x, other.y), *other.hull))


def _aims(looker: Point, target: Body, shares: Sequence[float]) -> list[XY]:
    """Spots across the target as the looker sees it, from its middle at 0 to its sides at 1 and -1."""
    angle = math.atan2(target.y - looker[1], target.x - looker[0])
    nx, ny = -math.sin(angle), math.cos(angle)
    x, y = nx * target.girth, ny * target.girth
    if target.hull:
        x, y = max(rectangle((0, 0), *target.hull), key=lambda corner: corner[0] * nx + corner[1] * ny)
    return [(target.x + x * share, target.y + y * share) for share in shares]


def _crosses(edge: _Edge, eye: Point, aim: XY, knee: float, target: Body) -> bool:
    ox, oy, z = eye
    dx, dy = aim[0] - ox, aim[1] - oy
    ax, ay = edge.corners[-1]
    before = (ax - ox) * dy - (ay - oy) * dx
    for bx, by in edge.corners:
        side = (bx - ox) * dy - (by - oy) * dx
        if (side > 0) != (before > 0):
            t = ((ax - ox) * (by - ay) - (ay - oy) * (bx - ax)) / (before - side)
            # The corner of a hull can reach into the slope behind it.
            if 0 < t < 1 and z + t * (knee - z) < edge.crest and target.beyond(ox + t * dx, oy + t * dy) > -0.05:
                return True
        ax, ay, before = bx, by, side
    return False


def _eye(terrain: Terrain, looker: Point) -> Point:
    x, y, z = looker
    return x, y, max(z, LOWEST_EYE) + terrain.elevation(x, y)


def shelter_at(terrain: Terrain, body: Body) -> Cover | None:
    """The best save of the areas that hold the middle of the base, and that area's name."""
    within = _surroundings(terrain, body, TOUCH, LOW).within
    return (within[0].cover, within[0].name) if within else None


def cover_of(terrain: Terrain, looker: Point, target: Body, hulls: Sequence[Body] = ()) -> Cover | None:
    """The best save, and what gives it: an area that the target is in, or what it touches and the shot crosses."""
    ground, within, beside = _surroundings(terrain, target, TOUCH, LOW)
    best = (within[0].cover, within[0].name) if within else None
    edges = [*beside, *_hulls_beside(target, looker, hulls, TOUCH, "vehicle")]
    edges = [edge for edge in edges if best is None or edge.save < best[0]]
    if edges:
        eye, aims, knee = _eye(terrain, looker), _aims(looker, target, _BASE_RAYS), ground + KNEE * target.height
        for edge in sorted(edges, key=lambda edge: edge.save):
            if any(_crosses(edge, eye, aim, knee, target) for aim in aims):
                return edge.save, edge.name
    return best


def hull_down(terrain: Terrain, looker: Point, target: Body, wrecks: Sequence[Body] = ()) -> str | None:
    """The name of the substantial cover that a vehicle is in, or that masks a good part of it from close by."""
    ground, within, beside = _surroundings(terrain, target, HULL_TOUCH, SUBSTANTIAL)
    if within and within[0].cover <= USUAL_COVER:
        return within[0].name
    edges = [edge for edge in beside if edge.save <= USUAL_COVER]
    edges += _hulls_beside(target, looker, wrecks, HULL_TOUCH, "wreck")
    if not edges:
        return None
    eye, knee = _eye(terrain, looker), ground + KNEE * target.height
    masks = [
        mask
        for aim in _aims(looker, target, _HULL_RAYS)
        if (mask := next((edge for edge in edges if _crosses(edge, eye, aim, knee, target)), None))
    ]
    return masks[0].name if len(masks) >= _MASKED else None


def behind(looker: Point, target: Body, hulls: Sequence[Body]) -> bool:
    """Whether the target touches one of these that the shot crosses."""
    edges = _hulls_beside(target, looker, hulls, TOUCH, "")
    return any(_crosses(edge, looker, aim, 0.0, target) for edge in edges for aim in _aims(looker, target, _BASE_RAYS))
