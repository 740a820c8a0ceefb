"""Legal places for a squad's models, one at a time, from grids of spots."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from wargame.table.coherency import circles_of, gaps
from wargame.table.geometry import TOLERANCE, XY, Body, flat, gap, polar, rectangle, within
from wargame.table.lanes import Flags, Floats, Survey, grown
from wargame.table.overlaps import overlaps
from wargame.table.pausing import Pausable
from wargame.table.terrain import Prism, Terrain
from wargame.table.ways import FEW

if TYPE_CHECKING:
    from wargame.engine.march import March, Places

NEARBY = 2.0
"""The radius of the first and finest grid that is searched for a model."""
_PAIRS = 20_000
"""More pairs of a spot and a model than this are tested in two halves, each with the models that are near it."""
Score = Callable[[Floats], Floats]


def lattice(bounds: tuple[float, float, float, float], origin: XY, pitch: float) -> Floats:
    """The spots within the bounds of a hexagonal grid that has one at the origin."""
    (west, north, east, south), (x, y), rise = bounds, origin, pitch * math.sqrt(3) / 2
    rows = np.arange(math.ceil((north - y) / rise), math.floor((south - y) / rise) + 1)[:, None]
    columns = np.arange(math.floor((west - x) / pitch), math.floor((east - x) / pitch) + 1)
    xs = x + (columns + rows % 2 / 2) * pitch
    return np.column_stack([xs.ravel(), np.repeat(y + rows * rise, len(columns))])


_SQUARE = lattice((-1, -1, 1, 1), (0, 0), 1 / 7)
_DISC = _SQUARE[np.hypot(_SQUARE[:, 0], _SQUARE[:, 1]) <= 1 + 1e-9]


def beyond(bodies: Sequence[Body], spots: Floats) -> Floats:
    """`Body.beyond` for every spot, with a row for each body."""
    x, y, _, radius = circles_of(bodies)[:, :, None]
    dx, dy = spots[:, 0] - x, spots[:, 1] - y
    found: Floats = np.sqrt(dx * dx + dy * dy) - radius
    for row, body in enumerate(bodies):
        if body.hull:
            cos, sin = math.cos(body.hull.angle), math.sin(body.hull.angle)
            along = np.abs(dx[row] * cos + dy[row] * sin) - body.hull.length / 2
            across = np.abs(dy[row] * cos - dx[row] * sin) - body.hull.width / 2
            found[row] = np.where((along > 0) & (across > 0), np.hypot(along, across), np.maximum(along, across))
    return found


@lru_cache(maxsize=64)
def shrunk(region: BaseGeometry, radius: float) -> BaseGeometry:
    inner = region.buffer(TOLERANCE / 2 - radius)
    shapely.prepare(inner)
    return inner


@lru_cache(maxsize=256)
def _solids(terrain: Terrain, z: float, height: float, wades: bool) -> tuple[Prism, ...]:
    blocks = terrain.blocks if wades else terrain.blocks + terrain.depths
    return tuple(block for block in blocks if z < block.top and block.bottom < z + height)


def with_room(march: March, body: Body, spots: Floats, others: Sequence[Body] = ()) -> Flags:
    """Where the body seems to have room on its level. A hull is tried only at some circles within it."""
    free = np.zeros(len(spots), dtype=bool)
    if not len(spots):
        return free
    (west, north), (east, south) = (
        (spots.min(axis=0) - body.radius).tolist(),
        (spots.max(axis=0) + body.radius).tolist(),
    )
    near = [
        (other, berth)
        for other, berth in (*march.fixed_between(west, east), *((other, 0.0) for other in others))
        if west - (size := other.radius + berth) < other.x < east + size
        and north - size < other.y < south + size
        and body.z < other.z + other.height
        and other.z < body.z + body.height
    ]
    if len(near) * len(spots) > _PAIRS and len(spots) > 1:
        return np.concatenate([with_room(march, body, half, others) for half in np.array_split(spots, 2)])
    terrain, left = march.ways.terrain, np.arange(len(spots))
    bodies, berths = [other for other, _ in near], np.array([berth for _, berth in near])[:, None]
    for offset, radius in _probes(body):
        at = spots[left] + offset
        x, y, edge = at[:, 0], at[:, 1], radius - TOLERANCE / 2
        clear = (x >= edge) & (x <= terrain.width - edge) & (y >= edge) & (y <= terrain.depth - edge)
        if near:
            clear &= (beyond(bodies, at) >= berths + edge).all(axis=0)
        if march.region is not None:
            clear[clear] = shapely.intersects_xy(shrunk(march.region, radius), x[clear], y[clear])
        if march.level is None:
            solid = grown(_solids(terrain, body.z, body.height, march.gait.wades), radius * 0.9 if body.hull else edge)
            clear[clear] = ~shapely.intersects_xy(solid, x[clear], y[clear])
        left = left[clear]
        if not len(left):
            break
    free[left] = True
    if body.z and march.level is None:
        decks = grown(tuple(deck for deck in terrain.decks if deck.top == body.z), 1e-6)
        free &= shapely.intersects_xy(decks, spots[:, 0], spots[:, 1])
    return free


def _probes(body: Body) -> list[tuple[XY, float]]:
    """Circles that fill most of the base or hull, by their offsets and radii."""
    if body.hull is None:
        return [((0.0, 0.0), body.radius)]
    length, width, angle = body.hull
    radius = min(length, width) / 2
    ends = [(polar((0.0, 0.0), angle, way * (length / 2 - radius)), radius) for way in (1, -1, 0)]
    corners = rectangle((0.0, 0.0), length - radius / 2, width - radius / 2, angle)
    tips = rectangle((0.0, 0.0), length - 0.02, width - 0.02, angle)
    return [*ends, *((corner, radius / 4) for corner in corners), *((tip, 0.01) for tip in tips)]


def seat_one(
    march: March,
    wanted: Body,
    others: Sequence[Body],
    mates: Sequence[Body] = (),
    distance: float = 0.0,
    score: Score | None = None,
) -> Pausable[Body | None]:
    """The legal place nearest to the wanted one, or with the lowest score, that is clear of the others.

    If there are mates, it is within the distance of one of them.
    """
    start = march.starts[wanted.id]
    if mates and not march.sets_down:
        reach = march.ways.most(start) + distance + start.radius
        mates = [mate for mate in mates if flat(mate.point, start.point) <= reach + mate.radius + TOLERANCE]
        if not mates:
            return None
    for grid in _grids(march, start, wanted):
        yield None
        spots = grid.round(4)
        if not march.sets_down:
            spots = spots[np.hypot(spots[:, 0] - start.x, spots[:, 1] - start.y) <= march.ways.most(start) + 1e-4]
            spots = march.ways.unslowed(start, spots)
        if mates:
            spots = spots[(beyond(mates, spots) <= distance + wanted.radius).any(axis=0)]
        if wanted.hull and not wanted.z and not start.z:
            # However a hull turns, it covers the circle in its middle.
            middle = wanted._replace(radius=min(wanted.hull[:2]) / 2, hull=None)
            spots = spots[with_room(march, middle, spots, others)]
        for pose in _poses(march, start, wanted) if len(spots) else ():
            free = spots
            if mates and (pose.z or any(mate.z for mate in mates)):
                rises = np.array([mate.z - pose.z for mate in mates])[:, None]
                across = np.maximum(beyond(mates, spots) - pose.radius, 0.0)
                free = spots[(across * across + rises * rises <= distance * distance).any(axis=0)]
            free = free[with_room(march, pose, free, others)]
            if not len(free):
                continue
            yield None
            scores = score(free) if score else np.hypot(free[:, 0] - wanted.x, free[:, 1] - wanted.y)
            for there in _reached(march, start, pose, free[scores.argsort(kind="stable")]):
                if there is None:
                    yield None
                elif march.why_not_end(there) or any(overlaps(there, other) for other in others):
                    continue
                elif not there.hull or not mates or any(within(gap(there, mate), distance) for mate in mates):
                    return there
    return None


def _grids(march: March, start: Body, wanted: Body) -> Iterator[Floats]:
    yield _DISC * NEARBY + (wanted.x, wanted.y)
    if not march.sets_down:
        yield _DISC * march.ways.most(start) + (start.x, start.y)
        return
    yield _DISC * 3 * NEARBY + (wanted.x, wanted.y)
    bounds = bounds_of(march)
    area = (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])
    yield lattice(bounds, (wanted.x, wanted.y), max(math.sqrt(area / 4000), 0.1))


def bounds_of(march: March) -> tuple[float, float, float, float]:
    """Of the part of the table that the squad may end in."""
    terrain = march.ways.terrain
    if march.region is None:
        return 0.0, 0.0, terrain.width, terrain.depth
    west, north, east, south = (0.0, 0.0, 0.0, 0.0) if march.region.is_empty else march.region.bounds
    west, north = max(west, 0.0), max(north, 0.0)
    return west, north, max(min(east, terrain.width), west), max(min(south, terrain.depth), north)


def _poses(march: March, start: Body, wanted: Body) -> Iterator[Body]:
    """The levels and facings to try, the best first."""
    levels = [wanted.z] if march.level is not None else [wanted.z, 0.0, 0.0 if march.sets_down else start.z]
    angles = [0.0]
    if wanted.hull and start.hull:
        turned = (math.remainder(wanted.hull.angle + eighths * math.tau / 8, math.tau) for eighths in (1, -1, 2))
        square = round(wanted.hull.angle / (math.pi / 2)) * math.pi / 2
        others = (square, math.remainder(square + math.pi / 2, math.tau), *turned)
        angles = [wanted.hull.angle, start.hull.angle, *(round(angle, 4) for angle in others)]
        angles = [angles[0], *angles[2:]] if march.sets_down else angles
    for z in dict.fromkeys(levels):
        for angle in dict.fromkeys(angles):
            yield wanted.at((wanted.x, wanted.y, z)).turned(angle)


def _reached(march: March, start: Body, pose: Body, spots: Floats) -> Iterator[Body | None]:
    """The body at those of the spots that it has a legal route to, in order. None is a chance to pause."""
    ways = march.ways
    if march.sets_down:
        yield from (pose.at((x, y, pose.z)) for x, y in spots[:300].tolist())
        return
    if start.z or pose.z:
        # A search between levels is dear, so only a spread of the spots is tried.
        for index in (0, 2, 6, 14, 30, 60):
            for x, y in spots[index : index + 1].tolist():
                if (yield from ways.seek_legal([(start, there := pose.at((x, y, pose.z)))]))[0]:
                    yield there
        return
    tried = 0
    for x, y in spots[:FEW].tolist():
        there = pose.at((x, y, 0.0))
        route = ways.straight(start, there.point)
        if route is None:
            break
        tried += 1
        if ways.offer((start, there), route):
            yield there
    origin, limit = np.array([[start.x, start.y]], dtype=float), np.array([ways.limits[start.id]], dtype=float)
    for batch in (spots[tried:24], spots[24:]):
        if not len(batch):
            return
        trips = np.arange(len(batch))
        survey = yield from Survey(ways.lanes(start), origin, limit, batch, np.zeros_like(trips), trips).run()
        for trip in np.isfinite(survey.costs).nonzero()[0].tolist():
            x, y = batch[trip].tolist()
            there, route = pose.at((x, y, 0.0)), survey.route(trip)
            if route and ways.offer((start, there), route):
                yield there


def seat_all(march: March, wanted: Places, first: int) -> Pausable[Places | None]:
    """Grows the squad from one model, or from its anchors. Those that are legal where they are wanted stay there."""
    yield None
    sound = [body for body in wanted.values() if not march.why_not_end(body)]
    if not march.sets_down:
        routes = yield from march.ways.seek_legal([(march.starts[body.id], body) for body in sound])
        sound = [body for body, route in zip(sound, routes, strict=True) if route]
    yield None
    kept: Places = {}
    for body in sorted(sound, key=lambda body: body.id != first):
        if not any(overlaps(body, other) for other in kept.values()):
            kept[body.id] = body
    places, left_out = yield from _grow(march, wanted, dict(kept), first)
    if left_out is not None and left_out != first and not march.anchors:
        places, left_out = yield from _grow(march, wanted, kept, left_out)
    return {model: places[model] for model in wanted} if left_out is None else None


def _grow(march: March, wanted: Places, kept: Places, first: int) -> Pausable[tuple[Places, int | None]]:
    """The places found, and a model for which there was none."""
    distance = math.inf if march.coherency is None else march.coherency
    seated: Places = {}
    group = list(march.anchors)
    waiting = sorted(wanted, key=lambda model: model != first)
    stuck: set[int] = set()
    failures = 0
    while waiting:
        yield None
        order = waiting
        if group:
            apart = gaps([wanted[model] for model in waiting], group, distance).min(axis=1).tolist()
            joining = [model for model, far in zip(waiting, apart, strict=True) if model in kept and far <= distance]
            if joining:
                seated |= {model: kept.pop(model) for model in joining}
                group += [seated[model] for model in joining]
                waiting, stuck = [model for model in waiting if model not in seated], set()
                continue
            ranked = sorted(zip(apart, waiting, strict=True), key=lambda entry: (entry[1] in kept, entry[0]))
            order = [model for _, model in ranked if model not in stuck]
        if not order or failures > 6:
            return seated, min(stuck, default=waiting[0])
        model = order[0]
        there = None if group else kept.pop(model, None)
        if there is None:
            others = [*seated.values(), *(body for body in kept.values() if body.id != model)]
            there = yield from seat_one(march, wanted[model], others, group if distance < math.inf else (), distance)
        if there:
            kept.pop(model, None)
            seated[model] = there
            group.append(there)
            waiting.remove(model)
        elif not group:
            return seated, model
        else:
            stuck.add(model)
            failures += 1
    return seated, None
