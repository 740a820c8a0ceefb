"""About which cells an eye can see: `sight`, roughly, for the whole table at once."""

import math
from collections.abc import Sequence

import numpy as np

from wargame.table.geometry import Body, Point, corners_of, half_planes
from wargame.table.grid import Grid, Mask
from wargame.table.rays import WOOD_SIGHT, Floats, Indices
from wargame.table.shadows import INFANTRY
from wargame.table.sight import EYE, hull_prism

RAYS = 720
_FAR = 1000.0
_ANGLES = np.arange(RAYS) * math.tau / RAYS
_COS, _SIN = np.cos(_ANGLES), np.sin(_ANGLES)


def _runs(firsts: Indices, counts: Indices) -> Indices:
    """Runs of whole numbers, end to end."""
    return np.asarray(np.arange(counts.sum()) + np.repeat(firsts - np.cumsum(counts) + counts, counts))


class Viewshed:
    """A cell is seen if the head of a trooper there is. Hills and woods count by their convex outlines."""

    def __init__(self, grid: Grid, shown: Indices, hulls: Sequence[Body]) -> None:
        """`shown` is the level on which the trooper stands, in each cell."""
        self.grid, terrain = grid, grid.terrain
        self._heads = np.array(terrain.levels)[shown] + grid.elevation + EYE * INFANTRY
        prisms = [*terrain.screens, *terrain.terraces, *(hull_prism(terrain, body) for body in hulls), *terrain.woods]
        planes = [half_planes(corners_of(prism.polygon.convex_hull)) for prism in prisms]  # type: ignore[arg-type]
        self._planes = np.array([plane for each in planes for plane in each]).reshape(-1, 3).T
        self._sides = np.array([len(each) for each in planes], np.intp)
        self._firsts = np.cumsum(self._sides) - self._sides
        self._woods = np.arange(len(prisms)) >= len(prisms) - len(terrain.woods)
        west, north, east, south = np.array([prism.bounds for prism in prisms]).reshape(-1, 4).T
        self._circles = (west + east) / 2, (north + south) / 2, np.hypot(east - west, south - north) / 2
        self._bottoms, self._tops = np.array([(prism.bottom, prism.top) for prism in prisms]).reshape(-1, 2).T

    def eye_of(self, body: Body) -> Point:
        return body.x, body.y, body.z + self.grid.terrain.elevation(body.x, body.y) + EYE * body.height

    def _crossings(self, eye: Point, rays: Indices, reach: float) -> tuple[Indices, Indices, Floats, Floats]:
        """Each ray and prism that meet, seen from above, and how far out the ray enters and leaves."""
        (x, y, _), (cx, cy, radii), wanted = eye, self._circles, np.bincount(rays, minlength=RAYS) > 0
        distances = np.hypot(cx - x, cy - y)
        half = np.where(distances > radii, np.arcsin(radii / np.maximum(distances, radii)), math.pi) * RAYS / math.tau
        firsts = np.ceil(np.arctan2(cy - y, cx - x) * RAYS / math.tau - half).astype(np.intp)
        counts = np.minimum(2 * half + 1, RAYS).astype(np.intp) * (distances - radii < reach)
        ray, prism = _runs(firsts, counts) % RAYS, np.repeat(np.arange(len(counts)), counts)
        ray, prism = ray[wanted[ray]], prism[wanted[ray]]
        sides, (nx, ny, c) = self._sides[prism], self._planes
        plane, each, starts = _runs(self._firsts[prism], sides), np.repeat(ray, sides), np.cumsum(sides) - sides
        speed = nx[plane] * _COS[each] + ny[plane] * _SIN[each] + 1e-12
        cut = (c - nx * x - ny * y)[plane] / speed
        enter = np.maximum.reduceat(np.where(speed < 0, cut, 0.0), starts).clip(0)
        leave = np.minimum.reduceat(np.where(speed < 0, _FAR, cut), starts)
        met = enter < leave
        return ray[met], prism[met], enter[met], leave[met]

    def seen(self, eye: Point, cells: Indices) -> Mask:
        """Which of these cells. What the eye is inside hides nothing."""
        dx, dy, heads = self.grid.x[cells] - eye[0], self.grid.y[cells] - eye[1], self._heads[cells]
        rays, distances = np.rint(np.arctan2(dy, dx) * RAYS / math.tau).astype(np.intp) % RAYS, np.hypot(dx, dy)
        ray, prism, enter, leave = self._crossings(eye, rays, distances.max(initial=0))
        bottoms, tops, wood = self._bottoms[prism] - eye[2], self._tops[prism] - eye[2], self._woods[prism]
        inside = (enter == 0) & (bottoms < 0) & (tops > 0)
        in_wood = np.where(inside, WOOD_SIGHT, np.minimum(enter + WOOD_SIGHT, leave))
        counts, seen = ~inside | (wood & (leave > WOOD_SIGHT)), np.ones(len(cells), bool)
        for head in np.unique(heads).tolist():
            # The share of the way to the head, at which a line comes level with the prism and at which it ceases to be.
            rise = head - eye[2] or 1e-6
            first, last = ((each / rise).clip(1e-6, 1) for each in ((bottoms, tops) if rise > 0 else (tops, bottoms)))
            near, far = np.where(wood, in_wood, enter / last), np.where(wood, _FAR, leave / first).clip(0, _FAR - 1)
            cast = counts & (wood | (first < last)) & (near < far)
            # With the rays laid end to end, one search finds the shadow that each cell might lie in.
            near, far = (np.append(-1, ray[cast] * _FAR + each[cast]) for each in (near, far))
            order, level = near.argsort(), heads == head
            along = rays[level] * _FAR + distances[level]
            seen[level] = np.maximum.accumulate(far[order])[np.searchsorted(near[order], along) - 1] < along
        return seen
