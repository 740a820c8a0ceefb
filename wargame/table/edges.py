"""The edges of upper levels that a model can fall from, and what it would fall on to."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from wargame.table.geometry import TOLERANCE, XY, Body, bearing, flat, polar
from wargame.table.terrain import Prism, Role, Terrain

LEAST_DROP = 1.0
GUARD = 0.25
"""A wall or a deck this near an edge lies along it."""
BEYOND = 0.02
"""How far a falling base clears the deck."""
_SEAM = 0.01

Segment = tuple[XY, XY]


class _Brink(NamedTuple):
    edge: Segment
    clear: list[Segment]
    """Where the centre of a base can be that has just gone over it."""


def floor_below(terrain: Terrain, x: float, y: float, z: float) -> float:
    """The highest surface at or below z."""
    return max((top for top in terrain.surfaces(x, y) if top <= z + TOLERANCE), default=0.0)


def over_the_edge(terrain: Terrain, body: Body, within: float) -> XY | None:
    """The nearest place just clear of the deck, past an open edge that is within this distance of the base's rim."""
    if body.z < LEAST_DROP:
        return None
    centre, limit = (body.x, body.y), body.radius + within + TOLERANCE
    places = [
        _nearest(segment, centre)
        for edge, clear in _brinks(terrain, body.z, body.radius)
        if flat(centre, _nearest(edge, centre)) <= limit
        for segment in clear
    ]
    return min(places, key=lambda place: flat(centre, place), default=None)


@lru_cache(maxsize=128)
def open_edges(terrain: Terrain, z: float) -> tuple[Segment, ...]:
    """The unguarded edges of one level, each with the deck on its right."""
    if z < LEAST_DROP:
        return ()
    guards = shapely.union_all([block.polygon.buffer(GUARD, join_style="mitre") for block in _guards(terrain, z)])
    edges = []
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(_level(terrain, z)))):
        for a, b in _segments(ring):
            for start, end in _segments(LineString([a, b]).difference(guards)):
                edges.append((start, end) if flat(a, start) < flat(a, end) else (end, start))
    return tuple(edge for edge in edges if flat(*edge) > GUARD)


def _level(terrain: Terrain, z: float) -> BaseGeometry:
    """The decks of one height as one shape."""
    decks = [deck.polygon.buffer(_SEAM, join_style="mitre") for deck in terrain.decks if deck.top == z]
    return shapely.union_all(decks).buffer(-_SEAM, join_style="mitre").simplify(_SEAM / 10)


def _guards(terrain: Terrain, z: float) -> list[Prism]:
    """What rises beside the level, and the decks that are only a step down from it."""
    return [
        block
        for block in terrain.blocks
        if block.bottom < z + LEAST_DROP
        and (
            (block.role is Role.WALL and block.top > z + TOLERANCE)
            or (block.role is Role.DECK and block.top != z and block.top > z - LEAST_DROP + TOLERANCE)
        )
    ]


@lru_cache(maxsize=256)
def _brinks(terrain: Terrain, z: float, radius: float) -> list[_Brink]:
    solid = shapely.union_all([_level(terrain, z), *(block.polygon for block in _guards(terrain, z))])
    table = shapely.box(radius, radius, terrain.width - radius, terrain.depth - radius)
    air = table.difference(solid.buffer(radius + BEYOND / 2))
    brinks = []
    for edge in open_edges(terrain, z):
        beyond = LineString([polar(end, bearing(*edge) - math.pi / 2, radius + BEYOND) for end in edge])
        brinks.append(_Brink(edge, _segments(beyond.intersection(air))))
    return brinks


def _segments(lines: BaseGeometry) -> list[Segment]:
    return [((a[0], a[1]), (b[0], b[1])) for line in shapely.get_parts(lines) for a, b in pairwise(line.coords)]


def _nearest(segment: Segment, point: XY) -> XY:
    (x, y), (bx, by) = segment
    dx, dy = bx - x, by - y
    t = min(1.0, max(0.0, ((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy + 1e-18)))
    return x + dx * t, y + dy * t
