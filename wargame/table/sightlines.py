"""Whether each of many lookers sees anything of each of many targets, all at once.

Each pair gets five rays seen from above, between the middles and the sides of the two bodies, at three slopes. The rays
are the same from either end, so sight is mutual.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wargame.table.geometry import TOLERANCE, Body, Corners, half_planes
from wargame.table.rays import Floats, Indices, Rings, circles, landscape_of
from wargame.table.sight import EYE
from wargame.table.terrain import Terrain

WAIST = 0.4
_FROM_SIDE, _TO_SIDE = np.array(((0.0, 0.0), (1, 1), (-1, -1), (1, -1), (-1, 1))).T[:, :, None]
_FROM_LEVEL, _TO_LEVEL = np.array(((EYE, EYE), (EYE, WAIST), (WAIST, EYE))).T[:, :, None]
_INSET = 0.98
"""Keeps the corners of a hull clear of whatever it touches."""
_BATCH = 1200
"""Pairs that are traced together. With more, the arrays outgrow the processor's cache."""

_ID, _X, _Y, _RADIUS, _Z, _HEIGHT, _GIRTH, _COS, _SIN, _HALF_LENGTH, _HALF_WIDTH = range(11)
_CIRCLE = slice(_X, _RADIUS + 1)

# Once a block this big has been freed, glibc keeps a batch's memory for the next. Asking the system for it afresh
# each time would take as long as the tracing.
np.empty(8 << 20, np.uint8)


@lru_cache(maxsize=4096)
def _row(terrain: Terrain, body: Body) -> tuple[float, ...]:
    place = (body.id, body.x, body.y, body.radius, body.z + terrain.elevation(body.x, body.y))
    if not body.radius:
        return *place, 0, 0, 1, 0, 0, 0
    if not body.hull:
        return *place, body.height, body.girth, 1, 0, 0, 0
    length, width, angle = body.hull
    return *place, body.height, 0, math.cos(angle), math.sin(angle), length / 2, width / 2


def _columns(terrain: Terrain, bodies: Sequence[Body]) -> Floats:
    return np.array([_row(terrain, body) for body in bodies], float).T


def quads(corners: Corners) -> list[Corners]:
    """A convex outline as a fan of parts with four corners, or three."""
    return [(corners[0], *corners[k : k + 3]) for k in range(1, len(corners) - 1, 2)]


class _Solids:
    """The terrain's screens as arrays of four-sided prisms."""

    def __init__(self, terrain: Terrain) -> None:
        parts = [(quad, prism) for prism in terrain.screens for quad in quads(prism.corners)]
        self.planes = np.array([(half_planes(quad) * 2)[:4] for quad, _ in parts]).reshape(-1, 4, 3).T.copy()
        self.heights = np.array([(prism.bottom, prism.top) for _, prism in parts]).reshape(-1, 2).T.copy()
        self.circles = circles(*np.array([(quad * 2)[:4] for quad, _ in parts]).reshape(-1, 4, 2).T)


_solids = lru_cache(maxsize=16)(_Solids)


def _extent(body: Floats, ux: Floats, uy: Floats) -> tuple[Floats, Floats, Floats]:
    """The offset in x and y to one side of each body as seen along u, and how far its rim is along u."""
    x, y = -uy * body[_GIRTH], ux * body[_GIRTH]
    if not body[_HALF_LENGTH].any():
        return x, y, body[_RADIUS]
    cos, sin, length, width = body[_COS:]
    along, across = ux * cos + uy * sin, uy * cos - ux * sin
    forward, aside = np.sign(-across) * length * _INSET, np.sign(along) * width * _INSET
    rim = np.minimum(length / (abs(along) + 1e-12), width / (abs(across) + 1e-12))
    return x + forward * cos - aside * sin, y + forward * sin + aside * cos, np.where(length, rim, body[_RADIUS])


class _Pairs:
    """The rays of every pair, and which of them nothing has stopped yet."""

    def __init__(self, lookers: Floats, targets: Floats) -> None:
        self.a = a = lookers.repeat(targets.shape[1], 1)
        self.b = b = np.tile(targets, lookers.shape[1])
        dx, dy = b[_X] - a[_X], b[_Y] - a[_Y]
        dx[(dx == 0) & (dy == 0)] = 1e-9
        length = np.sqrt(dx * dx + dy * dy)
        ux, uy = dx / length, dy / length
        (ax, ay, a_rim), (bx, by, b_rim) = _extent(a, ux, uy), _extent(b, ux, uy)
        ox, oy = a[_X] + _FROM_SIDE * ax, a[_Y] + _FROM_SIDE * ay
        self.rays = np.array((ox, oy, b[_X] + _TO_SIDE * bx - ox, b[_Y] + _TO_SIDE * by - oy))
        # A ray to the corner of a hull already ends at its rim.
        self.rims = np.array(
            (a_rim * ((_FROM_SIDE == 0) | (a[_GIRTH] > 0)), b_rim * ((_TO_SIDE == 0) | (b[_GIRTH] > 0)))
        )
        self.start = a[_Z] + _FROM_LEVEL * a[_HEIGHT]
        self.rise = b[_Z] + _TO_LEVEL * b[_HEIGHT] - self.start
        self.clear = np.ones((len(_FROM_LEVEL), len(_FROM_SIDE), len(dx)), bool)

        width = np.maximum(abs(ay * ux - ax * uy), abs(by * ux - bx * uy)) + TOLERANCE
        middle = (a[_X] + dx / 2) * ux + (a[_Y] + dy / 2) * uy
        reach = length / 2 + np.maximum(a[_RADIUS], b[_RADIUS])
        self.corridors = np.array((ux, uy, a[_Y] * ux - a[_X] * uy, width, middle, reach), np.float32)
        self.lowest = np.minimum(a[_Z], b[_Z])
        self.highest = np.maximum(a[_Z] + a[_HEIGHT], b[_Z] + b[_HEIGHT])
        ends = np.concatenate((lookers[_CIRCLE], targets[_CIRCLE]), 1)
        self.low, self.high = (ends[:2] - ends[2]).min(1)[:, None], (ends[:2] + ends[2]).max(1)[:, None]

    def near(self, rounds: Floats) -> tuple[Indices, Indices]:
        """Each pair that is still in sight, with each of these circles that reaches into its corridor."""
        inside = (rounds[:2] + rounds[2] >= self.low) & (rounds[:2] - rounds[2] <= self.high)
        things = np.flatnonzero(inside[0] & inside[1])
        if not len(things):
            return things, things
        pairs = np.flatnonzero(self.clear.any((0, 1)))
        x, y, radius = rounds.take(things, 1).astype(np.float32)
        ux, uy, offset, width, middle, reach = self.corridors.take(pairs, 1)
        across = y[:, None] * ux
        across -= x[:, None] * uy
        across -= offset
        np.abs(across, out=across)
        across -= width
        thing, pair = np.divmod(np.flatnonzero(across < radius[:, None]), max(len(pairs), 1))
        along = abs(x[thing] * ux[pair] + y[thing] * uy[pair] - middle[pair]) < reach[pair] + radius[thing]
        return pairs[pair[along]], things[thing[along]]

    def near_others(self, bodies: Floats) -> tuple[Indices, Indices]:
        pair, thing = self.near(bodies[_CIRCLE])
        ids = bodies[_ID][thing]
        other = (ids != self.a[_ID][pair]) & (ids != self.b[_ID][pair])
        return pair[other], thing[other]

    def stop(self, pair: Indices, enter: Floats, leave: Floats, heights: Floats) -> None:
        """Stops the rays that are between a bottom and a top somewhere from `enter` to `leave` of their way."""
        enter, leave = np.maximum(enter, 0.0), np.minimum(leave, 1.0)
        hit = np.flatnonzero(enter < leave)
        ray, bundle = np.divmod(hit, len(pair))
        pair = pair[bundle]
        bottom, top = heights.take(bundle, 1)
        start, rise = self.start.take(pair, 1), self.rise.take(pair, 1)
        z_in, z_out = start + enter.take(hit) * rise, start + leave.take(hit) * rise
        self._stop(ray, pair, (np.minimum(z_in, z_out) < top) & (np.maximum(z_in, z_out) > bottom))

    def _stop(self, ray: Indices, pair: Indices, stopped: NDArray[np.bool_]) -> None:
        line = ray * self.clear.shape[2] + pair
        for level, lines in zip(self.clear, stopped, strict=True):
            level.put(line[lines], False)

    def past_woods(self, woods: Rings) -> None:
        pair, wood = self.near(woods.circles)
        if len(pair):
            ray, bundle = np.nonzero(woods.too_deep(wood, self.rays.take(pair, 2), *self.rims.take(pair, 2)))
            self.clear[:, ray, pair[bundle]] = False

    def past_hills(self, terraces: Rings) -> None:
        pair, step = self.near(terraces.circles)
        if len(pair):
            ray, bundle, t = terraces.crossings(step, self.rays.take(pair, 2))
            pair = pair[bundle]
            under = self.start.take(pair, 1) + t * self.rise.take(pair, 1) < terraces.tops[step[bundle]]
            self._stop(ray, pair, under & (t > 0) & (t < 1))

    def past_solids(self, solids: _Solids) -> None:
        pair, solid = self.near(solids.circles)
        bottom, top = solids.heights.take(solid, 1)
        level = (bottom <= self.highest[pair]) & (top >= self.lowest[pair])
        pair, solid = pair[level], solid[level]
        if len(pair):
            ox, oy, dx, dy = self.rays.take(pair, 2)
            enter, leave = np.zeros_like(ox), np.ones_like(ox)
            for nx, ny, offset in solids.planes.take(solid, 2).swapaxes(0, 1):
                speed = dx * nx + dy * ny + 1e-30
                t = (offset + 1e-9 - ox * nx - oy * ny) / speed
                entering = speed < 0
                np.maximum(enter, t * entering, out=enter)
                np.minimum(leave, np.where(entering, 1.0, t), out=leave)
            self.stop(pair, enter, leave, solids.heights.take(solid, 1))

    def past_hulls(self, hulls: Floats) -> None:
        pair, index = self.near_others(hulls)
        if len(pair):
            ox, oy, dx, dy = self.rays.take(pair, 2)
            _, x, y, _, z, height, _, cos, sin, length, width = hulls.take(index, 1)
            x, y = x - ox, y - oy
            speed = np.array((dx * cos + dy * sin, dy * cos - dx * sin)) + 1e-12
            middle = np.array((x * cos + y * sin, y * cos - x * sin)) / speed
            half = np.array((length, width))[:, None] / abs(speed)
            self.stop(pair, (middle - half).max(0), (middle + half).min(0), np.array((z, z + height)))

    def past_bases(self, bodies: Floats) -> None:
        pair, index = self.near_others(bodies)
        if len(pair):
            ox, oy, dx, dy = self.rays.take(pair, 2)
            x, y, radius, z, height = bodies[_X : _HEIGHT + 1].take(index, 1)
            x, y, square = x - ox, y - oy, dx * dx + dy * dy + 1e-18
            middle = (x * dx + y * dy) / square
            # The tolerance closes the seam between two bases that touch.
            half = np.sqrt(np.maximum(middle * middle - (x * x + y * y - (radius + TOLERANCE) ** 2) / square, 0.0))
            self.stop(pair, middle - half, middle + half, np.array((z, z + height)))


def lines_of_sight(
    terrain: Terrain, lookers: Sequence[Body], targets: Sequence[Body], blockers: Sequence[Body]
) -> NDArray[np.bool_]:
    """Lookers by targets. A body of radius 0 is a bare point, and hills lift it as they do any other.

    A blocker is as wide as its base or its hull, and does not count for a pair that has its id.
    """
    if not lookers or not targets:
        return np.zeros((len(lookers), len(targets)), bool)
    starts, ends = _columns(terrain, lookers), _columns(terrain, targets)
    hulls = _columns(terrain, [body for body in blockers if body.hull])
    bases = _columns(terrain, [body for body in blockers if not body.hull])
    woods, terraces = landscape_of(terrain)
    seen, step = np.empty((len(lookers), len(targets)), bool), max(1, _BATCH // len(targets))
    for first in range(0, len(lookers), step):
        pairs = _Pairs(starts[:, first : first + step], ends)
        pairs.past_woods(woods)
        pairs.past_hills(terraces)
        if hulls.size:
            pairs.past_hulls(hulls)
        pairs.past_solids(_solids(terrain))
        if bases.size:
            pairs.past_bases(bases)
        seen[first : first + step] = pairs.clear.any((0, 1)).reshape(-1, len(targets))
    return seen
