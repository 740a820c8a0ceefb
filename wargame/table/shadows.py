"""The ground that a model cannot see, as a shape for the sight overlay."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from wargame.table.geometry import Body, convex_parts
from wargame.table.rays import WOOD_SIGHT, landscape_of
from wargame.table.sight import EYE, LEANS, ROWS, hull_prism
from wargame.table.terrain import Prism, Terrain

_FAR = 400.0
_CUTS = np.linspace(0, 1, 3, endpoint=False)[:, None, None]
_FAN = np.linspace(0, 2 * np.pi, 1440, endpoint=False)[:, None]
INFANTRY = 1.3
"""How tall a target the overlay supposes for a looker that is a hull or a bare point."""


def unseen_ground(terrain: Terrain, looker: Body, others: Sequence[Body] = ()) -> Iterator[BaseGeometry]:
    """Where terrain, or a hull among `others`, hides the whole middle line of a model as tall as the looker.

    Yields shapes on the way, so that the work can be spread over frames. The last is the answer.
    """
    table = shapely.box(0, 0, terrain.width, terrain.depth)
    height = looker.height if looker.radius and not looker.hull else INFANTRY
    eye = looker if looker.radius else looker._replace(girth=0.0, height=0.0)
    eye = eye._replace(z=eye.z + terrain.elevation(eye.x, eye.y))
    prisms = [*terrain.screens, *(hull_prism(terrain, body) for body in others if body.hull and body.id != looker.id)]
    prisms += [replace(step, corners=part) for step in terrain.terraces for part in convex_parts(step.corners)]
    parts = []
    for level, region in _levels(terrain, table):
        unseen = region
        for unseen in _unseen_within(region, prisms, eye, level, height):
            yield unseen
        parts.append(unseen)
    for wood in _behind_woods(terrain, looker):
        parts.append(table.intersection(wood))
        yield unseen
    if parts[1:]:
        yield shapely.union_all(parts)


def _levels(terrain: Terrain, table: BaseGeometry) -> Iterator[tuple[float, BaseGeometry]]:
    """Each height at which a base can stand on hills, with the ground that is so high."""
    for top in sorted({step.top for step in terrain.terraces}, reverse=True):
        level = shapely.union_all([step.polygon for step in terrain.terraces if step.top == top])
        yield top, table.intersection(level)
        table = table.difference(level)
    yield 0.0, table


def _behind_woods(terrain: Terrain, looker: Body) -> Iterator[BaseGeometry]:
    """For each wood, what lies outside a fan of rays that go as far as it lets them."""
    woods, _ = landscape_of(terrain)
    dx, dy = np.cos(_FAN), np.sin(_FAN)
    rays = np.array((np.full_like(dx, looker.x), np.full_like(dx, looker.y), dx, dy))
    for index in range(len(terrain.woods)):
        ray, _, t = woods.crossings(np.array([index]), rays)
        ray, t = ray[t > 0], t[t > 0]
        inside = np.bincount(ray, minlength=len(_FAN)) % 2 == 1
        first, second = np.full((2, len(_FAN)), _FAR)
        np.minimum.at(first, ray, t)
        np.minimum.at(second, ray[t > first[ray]], t[t > first[ray]])
        outward = WOOD_SIGHT + looker.radius
        from_inside = np.where(first > outward, outward, np.maximum(second, outward))
        reach = np.where(inside, from_inside, np.minimum(first + WOOD_SIGHT, second))[:, None]
        fan = shapely.Polygon(np.hstack((looker.x + dx * reach, looker.y + dy * reach))).simplify(0.02)
        yield shapely.box(-_FAR, -_FAR, _FAR, _FAR).difference(fan)


def _unseen_within(
    unseen: BaseGeometry, prisms: Sequence[Prism], looker: Body, level: float, height: float
) -> Iterator[BaseGeometry]:
    for row in (ROWS[-1], ROWS[2], ROWS[0]):
        for lean in LEANS if looker.girth else LEANS[:1]:
            shadows = []
            for shadow in _shadows(prisms, looker, lean, level + row * height):
                shadows.append(shadow)
                yield unseen
            cast = shapely.union_all(shadows)
            yield unseen
            unseen = unseen.intersection(cast)
            yield unseen


def _shadows(prisms: Sequence[Prism], looker: Body, lean: float, height: float) -> Iterator[BaseGeometry]:
    """Every prism, projected from the eye on to the level plane at `height`."""
    centre = np.array([looker.x, looker.y])
    eye_height = looker.z + EYE * looker.height
    rise = height - eye_height
    for prism in prisms:
        # The stretch of each ray, from 0 at the eye to 1 at the plane, that is level with the prism.
        if abs(rise) < 1e-9:
            first, last = (0.0, 1.0) if prism.bottom < eye_height < prism.top else (1.0, 0.0)
        else:
            first, last = sorted(((prism.bottom - eye_height) / rise, (prism.top - eye_height) / rise))
        first, last = max(first, 1 / _FAR), min(last, 1.0)
        if first >= last:
            continue
        corners = np.array(prism.corners)
        rim = (corners + (np.roll(corners, -1, axis=0) - corners) * _CUTS).reshape(-1, 2)
        outward = rim - centre
        sideways = outward[:, ::-1] * (-1, 1) / (np.hypot(*outward.T)[:, None] + 1e-9)
        eyes = centre + sideways * lean * looker.girth
        cloud = np.concatenate((eyes + (rim - eyes) / first, eyes + (rim - eyes) / last))
        yield shapely.LineString(cloud).convex_hull
