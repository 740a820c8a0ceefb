"""The ground that a model cannot see, as a shape for the sight overlay."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from wargame.table.geometry import Body
from wargame.table.sight import EYE, LEANS, ROWS
from wargame.table.terrain import Terrain

_FAR = 400.0
_CUTS = np.linspace(0, 1, 3, endpoint=False)[:, None, None]


def unseen_ground(terrain: Terrain, looker: Body) -> Iterator[BaseGeometry]:
    """Where terrain hides the whole middle line of a model of the looker's height that stands on the ground.

    Yields ever smaller shapes, so that the work can be spread over frames. The last is the answer.
    """
    unseen: BaseGeometry = shapely.box(0, 0, terrain.width, terrain.depth)
    for row in (ROWS[-1], ROWS[2], ROWS[0]):
        for lean in LEANS:
            shadows = []
            for shadow in _shadows(terrain, looker, lean, row * looker.height):
                shadows.append(shadow)
                yield unseen
            cast = shapely.union_all(shadows)
            yield unseen
            unseen = unseen.intersection(cast)
            yield unseen


def _shadows(terrain: Terrain, looker: Body, lean: float, height: float) -> Iterator[BaseGeometry]:
    """Every prism, projected from the eye on to the level plane at `height`."""
    centre = np.array([looker.x, looker.y])
    eye_height = looker.z + EYE * looker.height
    rise = height - eye_height
    for prism in terrain.screens:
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
