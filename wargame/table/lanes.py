"""Shortest ways on the ground floor for many bases of one size at once, round everything that is in the way."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from wargame.table.geometry import TOLERANCE, XY, Body, Corners, flat, grow
from wargame.table.ground import CLEARANCE, Ground
from wargame.table.legs import Stride
from wargame.table.overlaps import hull_corners
from wargame.table.pausing import Pausable
from wargame.table.routes import Route
from wargame.table.terrain import Prism

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

INSIDE_BENDS = 0.12
"""How far inside the line of an obstacle's bends a base that touches it can be."""
_SIDES = 12
_BATCH = 400
"""So many lines or spots are tested at once."""


def _bends(corners: Corners) -> Floats:
    """A row for each corner: x, y, and the unit vectors along its two sides."""
    points = np.array(corners)
    sides = [np.roll(points, step, axis=0) - points for step in (1, -1)]
    return np.hstack([points, *(side / np.hypot(side[:, :1], side[:, 1:]) for side in sides)])


_ROUND = _bends(tuple((math.cos(math.tau * k / _SIDES), math.sin(math.tau * k / _SIDES)) for k in range(_SIDES)))


@lru_cache(maxsize=256)
def grown(prisms: tuple[Prism, ...], margin: float) -> BaseGeometry:
    """Their union, each grown as `Ground` grows it, prepared for many tests."""
    union = shapely.union_all([shapely.Polygon(grow(prism.corners, margin)) for prism in prisms])
    shapely.prepare(union)
    return union


@lru_cache(maxsize=256)
def _terrain_bends(prisms: tuple[Prism, ...], radius: float) -> Floats:
    bends = np.vstack([np.empty((0, 6)), *(_bends(grow(prism.corners, radius + CLEARANCE)) for prism in prisms)])
    outside: Floats = bends[~shapely.intersects_xy(grown(prisms, radius - TOLERANCE), bends[:, 0], bends[:, 1])]
    return outside


@lru_cache(maxsize=256)
def _hull_keep(body: Body, radius: float) -> tuple[BaseGeometry, Floats]:
    keep = body.outline.buffer(radius - 2 * TOLERANCE, quad_segs=6)
    shapely.prepare(keep)
    return keep, _bends(grow(hull_corners(body), radius + CLEARANCE))


@lru_cache(maxsize=256)
def _obstacles(ground: Ground) -> tuple[Prism, ...]:
    slows = ground.gait.slow_rate != 1
    low = (hull for hull in ground.in_the_way if hull.bottom < ground.height)
    return tuple(hull.prism for hull in low if slows or not hull.is_area)


def route_through(points: Sequence[XY]) -> Route:
    strides = [Stride((points[0][0], points[0][1], 0.0), 0.0)]
    for x, y in points[1:]:
        strides.append(Stride((x, y, 0.0), strides[-1].cost + flat(strides[-1].end, (x, y))))
    return Route(tuple(strides), tuple(strides[1:]))


class Lanes:
    def __init__(self, ground: Ground, blockers: Sequence[Body], avoided: tuple[Prism, ...] = ()) -> None:
        self.ground, radius = ground, ground.radius
        self._prisms = _obstacles(ground) + avoided
        low = [] if ground.gait.flies else [body for body in blockers if body.z < ground.height]
        self._keeps = [_hull_keep(body, radius) for body in low if body.hull]
        self._shapes = [keep for keep, _ in self._keeps]
        if self._prisms:
            self._shapes.append(grown(self._prisms, radius - TOLERANCE))
        discs = [(body.x, body.y, body.radius + radius - 2 * TOLERANCE) for body in low if not body.hull]
        self._discs: Floats = np.array(discs).reshape(-1, 3)

    def clear(self, starts: Floats, ends: Floats) -> Flags:
        """Which of the straight lines meet nothing."""
        clear = np.ones(len(starts), dtype=bool)
        if len(self._discs):
            x, y, radius = self._discs.T[:, :, None]
            dx, dy = ends[:, 0] - starts[:, 0], ends[:, 1] - starts[:, 1]
            cx, cy = x - starts[:, 0], y - starts[:, 1]
            along = ((cx * dx + cy * dy) / (dx * dx + dy * dy + 1e-18)).clip(0.0, 1.0)
            cx -= along * dx
            cy -= along * dy
            clear &= (cx * cx + cy * cy >= radius * radius).all(axis=0)
        if self._shapes and len(left := clear.nonzero()[0]):
            lines = shapely.linestrings(np.hstack([starts[left], ends[left]]).reshape(-1, 2, 2))
            for shape in self._shapes:
                clear[left[shapely.intersects(shape, lines)]] = False
        return clear

    def open_at(self, spots: Floats) -> Flags:
        """Which of the spots are on the table and outside every obstacle."""
        x, y, edge, terrain = spots[:, 0], spots[:, 1], self.ground.radius - TOLERANCE, self.ground.terrain
        free: Flags = (x >= edge) & (x <= terrain.width - edge) & (y >= edge) & (y <= terrain.depth - edge)
        if len(self._discs):
            cx, cy, radius = self._discs.T[:, :, None]
            among = (x > (cx - radius).min()) & (x < (cx + radius).max())
            among = (among & (y > (cy - radius).min()) & (y < (cy + radius).max())).nonzero()[0]
            for batch in (among[first : first + _BATCH] for first in range(0, len(among), _BATCH)):
                free[batch] &= ((cx - x[batch]) ** 2 + (cy - y[batch]) ** 2 >= radius * radius).all(axis=0)
        for shape in self._shapes:
            free &= ~shapely.intersects_xy(shape, x, y)
        return free

    @cached_property
    def bends(self) -> Floats:
        rings = np.tile(_ROUND, (len(self._discs), 1, 1))
        reach = (self._discs[:, None, 2:] + CLEARANCE) / math.cos(math.pi / _SIDES)
        rings[..., :2] = self._discs[:, None, :2] + rings[..., :2] * reach
        fixed = _terrain_bends(self._prisms, self.ground.radius)
        bends = np.vstack([fixed, rings.reshape(-1, 6), *(bends for _, bends in self._keeps)])
        return bends[self.open_at(bends)]


def _grazing(bends: Floats, dx: Floats, dy: Floats, slack: float) -> Flags:
    """Whether a line through the bend stays on the outside of its obstacle, as a shortest way must."""
    before, after = dx * bends[:, 3] - dy * bends[:, 2], dx * bends[:, 5] - dy * bends[:, 4]
    grazing: Flags = (before * after >= 0) | (np.minimum(np.abs(before), np.abs(after)) <= slack)
    return grazing


class Survey:
    """The shortest way for each trip, from `starts[froms[k]]` to `ends[tos[k]]`, if it is within that start's limit.

    A trip's way does not depend on which other trips are surveyed with it. It is read once `run` has ended.
    """

    def __init__(
        self, lanes: Lanes, starts: Floats, limits: Floats, ends: Floats, froms: Indices, tos: Indices
    ) -> None:
        self._starts, self._ends, self._froms, self._tos = starts, ends, froms, tos
        self._lanes, self._most = lanes, limits[froms] + TOLERANCE
        a, b = starts[froms], ends[tos]
        self.costs: Floats = np.hypot(a[:, 0] - b[:, 0], a[:, 1] - b[:, 1])
        """Infinite where there is no way."""
        self._last = np.full(len(froms), -1)

    def run(self) -> Pausable["Survey"]:
        lanes, ends, tos, most = self._lanes, self._ends, self._tos, self._most
        near = (self.costs <= most).nonzero()[0]
        blocked = near[~lanes.clear(self._starts[self._froms[near]], ends[tos[near]])]
        self.costs[blocked] = np.inf
        if len(blocked) and len(blocked := blocked[lanes.open_at(ends)[tos[blocked]]]):
            yield from self._go_round(lanes, blocked, most[blocked])
        self.costs[self.costs > most] = np.inf
        return self

    def route(self, trip: int) -> Route | None:
        if self.costs[trip] == np.inf:
            return None
        start, bend = self._froms[trip], self._last[trip]
        points = [self._ends[self._tos[trip]].tolist()]
        while bend >= 0:
            points.append(self._bends[bend, :2].tolist())
            bend = self._before[start, bend]
        return route_through([self._starts[start].tolist(), *reversed(points)])

    def _go_round(self, lanes: Lanes, trips: Indices, most: Floats) -> Pausable[None]:
        yield None
        starts, ends, froms, tos, bends = self._starts, self._ends, self._froms[trips], self._tos[trips], lanes.bends
        sx, sy = bends[:, 0] - starts[:, :1], bends[:, 1] - starts[:, 1:]
        out = np.sqrt(sx * sx + sy * sy)
        near = (out <= most.max()).any(axis=0)
        bends, sx, sy, out = bends[near], sx[:, near], sy[:, near], out[:, near]
        ex, ey = bends[:, 0] - ends[:, :1], bends[:, 1] - ends[:, 1:]
        home = np.sqrt(ex * ex + ey * ey)
        hopeful = out[froms] + home[tos] <= most[:, None]
        used = hopeful.any(axis=0)
        if not used.any():
            return
        yield None
        self._bends = bends = bends[used]
        out, home, hopeful = out[:, used], home[:, used], hopeful[:, used]
        firsts = _any_of(hopeful, froms, len(starts)) & _grazing(bends, sx[:, used], sy[:, used], INSIDE_BENDS)
        lasts = _any_of(hopeful, tos, len(ends)) & _grazing(bends, ex[:, used], ey[:, used], INSIDE_BENDS)
        dx, dy = bends[:, 0] - bends[:, :1], bends[:, 1] - bends[:, 1:2]
        apart = np.sqrt(dx * dx + dy * dy)
        grazing = _grazing(bends, dx, dy, 1e-6) & (apart > 1e-9)
        (s, sb), (e, eb), (i, j) = firsts.nonzero(), lasts.nonzero(), np.triu(grazing & grazing.T, 1).nonzero()
        spots = bends[:, :2]
        tails, heads = np.vstack([starts[s], ends[e], spots[i]]), spots[np.concatenate([sb, eb, j])]
        clear = np.empty(len(tails), dtype=bool)
        for batch in (slice(first, first + _BATCH) for first in range(0, len(tails), _BATCH)):
            yield None
            clear[batch] = lanes.clear(tails[batch], heads[batch])
        yield None
        firsts[s, sb], lasts[e, eb], joined = clear[: len(s)], clear[len(s) : len(s) + len(e)], clear[len(s) + len(e) :]
        i, j = i[joined], j[joined]
        reached = self._spread(np.where(firsts, out, np.inf), i, j, apart[i, j])
        totals = reached[froms] + np.where(lasts, home, np.inf)[tos]
        self._last[trips], self.costs[trips] = totals.argmin(axis=1), totals.min(axis=1)

    def _spread(self, reached: Floats, i: Indices, j: Indices, lengths: Floats) -> Floats:
        """The least cost from each start to each bend, given the first legs and the edges between bends."""
        count = reached.shape[1]
        self._before = np.full(reached.shape, -1)
        if not len(i):
            return reached
        # Row n of the tables lists the edges into bend n, padded with endless ones.
        sources, sinks = np.concatenate([i, j]), np.concatenate([j, i])
        order = np.lexsort((sources, sinks))
        sources, sinks = sources[order], sinks[order]
        slots = np.arange(len(sinks)) - np.searchsorted(sinks, sinks)
        origin = np.zeros((count, slots.max() + 1), dtype=np.intp)
        length = np.full(origin.shape, np.inf)
        origin[sinks, slots], length[sinks, slots] = sources, np.concatenate([lengths, lengths])[order]
        direct = reached
        while True:
            onward = reached.T[origin.T] + length.T[:, :, None]
            best = np.minimum(onward.min(axis=0).T, reached)
            if not (best < reached).any():
                break
            reached = best
        self._before = np.where(reached < direct, origin[np.arange(count), onward.argmin(axis=0).T], -1)
        return reached


def _any_of(flags: Flags, owners: Indices, count: int) -> Flags:
    """For each owner, the columns that are set in any of its rows."""
    found = np.zeros((count, flags.shape[1]), dtype=bool)
    rows, columns = flags.nonzero()
    found[owners[rows], columns] = True
    return found
