"""From a wish for a whole squad to legal places: each model advances, the bases settle, and misfits are reseated."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterable, Iterator, Mapping
from statistics import median_low
from typing import TYPE_CHECKING

import numpy as np
import shapely

from wargame.engine.seating import bounds_of, lattice, seat_all, shrunk, with_room
from wargame.table.geometry import XY, Body, Point, bearing, between, flat, polar
from wargame.table.lanes import Floats
from wargame.table.overlaps import waist
from wargame.table.pausing import Pausable, finished
from wargame.table.routes import Route
from wargame.table.settling import Leash, settle
from wargame.table.ways import Trip, rounded

if TYPE_CHECKING:
    from wargame.engine.march import March, Places

SPACING = 0.6
SITE = 11.0
"""The distance between the other places where a squad is tried, when it cannot be set down as wished."""
FORESIGHT = 12.0
"""How far past its allowance the leading model looks for the way."""
DETOURS = (1.5, 6.0, 18.0)
"""How much longer than a straight line that way may be. The search widens by these steps, since most are short."""
ASIDE = 3.0
"""The same for each of the other models, on the way to its place in the formation."""

_AROUND = lattice((-9, -9, 9, 9), (0, 0), 0.6)
_AROUND = _AROUND[np.hypot(_AROUND[:, 0], _AROUND[:, 1]).argsort(kind="stable")]

Wishes = Mapping[int, Point]


def toward(
    march: March, point: Point, grip: int | None, facing: float | None, spacing: float | None
) -> Pausable[Places | None]:
    if march.sets_down:
        for site in _sites(march, point):
            if places := (yield from _set_down(march, site, facing, SPACING if spacing is None else spacing)):
                return places
        return None
    leader = march.starts.get(-1 if grip is None else grip)
    if leader is None:
        x, y = _centre(body.point for body in march.bodies)
        leader = min(march.bodies, key=lambda body: flat(body.point, (x, y)))
        point = march.at_level((point[0] + leader.x - x, point[1] + leader.y - y, point[2]))
    end = yield from _head_for(march, leader, point)
    dx, dy = end[0] - leader.x, end[1] - leader.y
    wishes = {body.id: march.at_level((body.x + dx, body.y + dy, end[2])) for body in march.bodies}
    return (yield from fit(march, wishes, facing, end))


def shift(march: March, angle: float, distance: float | None) -> Places | None:
    if march.sets_down:
        return None
    terrain, wishes = march.ways.terrain, {}
    for body in march.bodies:
        length = march.ways.limits[body.id] if distance is None else min(distance, march.ways.limits[body.id])
        room = length + FORESIGHT
        for at, speed, size in ((body.x, math.cos(angle), terrain.width), (body.y, math.sin(angle), terrain.depth)):
            if abs(speed) > 1e-9:
                edge = body.hull.length / 2 if body.hull else body.radius
                room = min(room, max(((size - edge if speed > 0 else edge) - at) / speed, 0.0))
        # A model that would end inside something aims at the first open ground beyond it.
        ground, length = march.ways.ground(body), min(length, room)
        while length < room and ground.is_walled_in((*polar(body.point, angle, length), 0.0)):
            length = min(length + 0.5, room)
        wishes[body.id] = *polar(body.point, angle, length), 0.0
    return finished(fit(march, wishes, most=math.inf if distance is None else distance, aside=DETOURS[1] * 2))


def fit(
    march: March,
    wishes: Wishes,
    facing: float | None = None,
    rally: Point | None = None,
    most: float = math.inf,
    aside: float = ASIDE,
) -> Pausable[Places | None]:
    for attempt in _attempts(march, wishes, rally):
        yield None
        wanted, leashes = yield from _advance(march, attempt, facing, most, aside, rally)
        if (yield from march.vet(wanted)):
            return wanted
        laggard = max(wanted, key=lambda model: flat(wanted[model].point, attempt[model]))
        wanted = yield from _settled(march, wanted, leashes)
        if (yield from march.vet(wanted)):
            return wanted
        seated = yield from seat_all(march, wanted, laggard)
        if seated and (yield from march.vet(seated)):
            return seated
    return march.staying() if not march.sets_down and march.allows({}) else None


def _attempts(march: March, wishes: Wishes, rally: Point | None) -> Iterator[Wishes]:
    """The wishes themselves, and then ones that give up the squad's shape or some of its progress."""
    yield wishes
    rally = rally or march.at_level(_centre(wishes.values()))
    if len(wishes) > 1 and march.coherency is not None:
        yield _huddle(march, wishes, rally)
    if march.sets_down:
        return
    for part in (0.5, 0.2):
        yield {body.id: march.at_level(between(body.point, wishes[body.id], part)) for body in march.bodies}
    if march.coherency is not None and not march.allows({}):
        points = {body.id: body.point for body in march.bodies}
        yield points
        xs, ys, _ = zip(*(body.point for body in march.anchors or march.bodies), strict=True)
        yield _huddle(march, points, ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, 0.0))


def _huddle(march: March, wishes: Wishes, rally: Point) -> Wishes:
    """Everyone makes for the open ground nearest to one point."""
    body = max(march.bodies, key=waist)
    spots = _AROUND * max(waist(body) / 0.28, 1.0) + rally[:2]
    free = spots[: 6 * len(wishes)][march.ways.lanes(body).open_at(spots[: 6 * len(wishes)])][: len(wishes)]
    if len(free) < len(wishes):
        return dict.fromkeys(wishes, rally)
    found = {}
    for model in sorted(wishes, key=lambda model: -flat(wishes[model], rally)):
        index = np.hypot(free[:, 0] - wishes[model][0], free[:, 1] - wishes[model][1]).argmin()
        x, y = free[index].tolist()
        found[model], free[index] = march.at_level((x, y, rally[2])), np.inf
    return found


def _centre(points: Iterable[Point]) -> XY:
    xs, ys, _ = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _head_for(march: March, body: Body, point: Point) -> Pausable[Point]:
    """Where one model gets to on its way to the point."""
    ways, far = march.ways, flat(body.point, point)
    limit = ways.limits[body.id]
    if far > limit + FORESIGHT:
        point = (*polar(body.point, bearing(body.point, point), limit + FORESIGHT), 0.0)
    if route := ways.straight(body, point):
        return ways.furthest(body, route).end
    if not point[2] and not ways.lanes(body).open_at(np.array([point[:2]], dtype=float))[0]:
        spots = _AROUND + point[:2]
        spots = spots[ways.lanes(body).open_at(spots)][:40]
        if len(spots):
            off, away = (np.hypot(spots[:, 0] - x, spots[:, 1] - y) for x, y, _ in (point, body.point))
            x, y = spots[(off + away / 4).argmin()].tolist()
            point = x, y, 0.0
    far = flat(body.point, point)
    for detour in DETOURS[1:2] if body.z or point[2] else DETOURS:
        (route,) = yield from ways.seek([(body, body.at(point))], [max(far + detour, limit)])
        if route and (route.cost <= limit or body.z or point[2] or not any(z for _, _, z in route.points)):
            end = ways.furthest(body, route).end
            return march.at_level(end)
    return march.at_level((*polar(body.point, bearing(body.point, point), min(far, ways.most(body))), point[2]))


def _advance(
    march: March, wishes: Wishes, facing: float | None, most: float, aside: float, rally: Point | None
) -> Pausable[tuple[Places, dict[int, Leash]]]:
    """Each model as far along its way as it may go, heedless of the others."""
    ways = march.ways
    trips = [(body, rounded(body, wishes[body.id])) for body in march.bodies]
    if march.sets_down:
        return {body.id: there.turned(_facing(march, there.point, facing)) for body, there in trips}, {}
    wanted, leashes = {}, {}
    limits = [max(flat(body.point, there.point) + aside, ways.limits[body.id]) for body, there in trips]
    routes = yield from ways.seek(trips, limits)
    if rally and len(trips) > 1:
        lost = [k for k, (trip, route) in enumerate(zip(trips, routes, strict=True)) if _is_lost(march, trip, route)]
        following = [(trips[k][0], rounded(trips[k][0], rally)) for k in lost]
        limits = [flat(body.point, rally) + DETOURS[1] for body, _ in following]
        for k, trip, route in zip(lost, following, (yield from ways.seek(following, limits)), strict=True):
            if route:
                trips[k], routes[k] = trip, route
    for (body, there), route in zip(trips, routes, strict=True):
        limit, pivot, spent = min(ways.most(body), most), body.point, 0.0
        if flat(body.point, there.point) < 1e-4 and body.z == there.z:
            there = body
        elif route is None:
            length = min(flat(body.point, there.point), limit)
            there = rounded(body, march.at_level((*polar(pivot, bearing(pivot, there.point), length), there.z)))
        else:
            part = ways.furthest(body, route, most)
            if part is not route:
                there, limit = rounded(body, march.at_level(part.end)), part.cost
            elif not (body.hull or ways.gait.slow_rate != 1 or any(z for _, _, z in route.points)):
                ways.offer((body, there), route)
            pivot, spent = part.strides[-2:][0][:2]
        if body.hull and (facing is not None or flat(pivot, there.point) > 0.05):
            there = there.turned(round(bearing(pivot, there.point) if facing is None else facing, 4))
        wanted[body.id], leashes[body.id] = there, (pivot[:2], limit - spent)
        yield None
    return wanted, leashes


def _is_lost(march: March, trip: Trip, route: Route | None) -> bool:
    """Whether the model's place in the formation lies behind an obstacle, so that it had better follow the leader."""
    body, there = trip
    if body.z or there.z:
        return False
    if route:
        return route.cost > max(flat(body.point, there.point), march.ways.limits[body.id]) + ASIDE / 2
    # One that only brushes against something is eased off it when the bases settle.
    short = body.at(between(there.point, body.point, min(waist(body) / max(flat(body.point, there.point), 1e-6), 1.0)))
    return march.ways.straight(body, short.point) is None


def _facing(march: March, point: Point, facing: float | None) -> float:
    terrain = march.ways.terrain
    return round(bearing(point, (terrain.width / 2, terrain.depth / 2)) if facing is None else facing, 4)


def _settled(march: March, wanted: Places, leashes: Mapping[int, Leash]) -> Pausable[Places]:
    settled = dict(wanted)
    for z in sorted({body.z for body in wanted.values()}):
        bodies = [body for body in wanted.values() if body.z == z]
        spots = yield from settle(march.ways.terrain, bodies, leashes, march.fixed, march.anchors, march.coherency)
        for body, spot in zip(bodies, spots, strict=True):
            if flat(body.point, spot) > 1e-3:
                settled[body.id] = rounded(body, march.at_level((*spot, z)))
    return settled


def _sites(march: March, point: Point) -> Iterator[Point]:
    """The point, and then others in a wide region, in case it lies by a pocket that holds only some of the squad."""
    yield point
    if len(march.bodies) > 1 and not march.anchors:
        west, north, east, south = bounds_of(march)
        columns, rows = int((east - west) / SITE), int((south - north) / SITE)
        xs, ys = np.linspace(west, east, 2 * columns + 1)[1::2], np.linspace(north, south, 2 * rows + 1)[1::2]
        sites = (march.at_level((x, y)) for x in xs.tolist() for y in ys.tolist())
        yield from sorted(sites, key=lambda site: flat(site, point))[:6]


def _set_down(march: March, point: Point, facing: float | None, spacing: float) -> Pausable[Places | None]:
    point = _into_region(march, point)
    angle = _facing(march, point, facing)
    if march.coherency is not None:
        spacing = min(spacing, march.coherency - 0.01)
    spacing = max(spacing, 0.01)
    if not any(body.hull for body in march.bodies) and len(march.bodies) > 1:
        for apart in dict.fromkeys((spacing, min(spacing, 0.05))):
            wishes = yield from _block(march, point, apart)
            if wishes and (places := (yield from fit(march, wishes))):
                return places
    pitch = 2 * max(map(waist, march.bodies)) + spacing
    middle = (len(march.bodies) - 1) / 2
    abreast = {
        body.id: march.at_level((*polar(point, angle + math.pi / 2, (index - middle) * pitch), point[2]))
        for index, body in enumerate(march.bodies)
    }
    return (yield from fit(march, abreast, facing if len(abreast) == 1 else angle))


def _into_region(march: March, point: Point) -> Point:
    """The nearest point at which the region could hold one of the models."""
    if march.region is None:
        return point
    inner = shrunk(march.region, min(map(waist, march.bodies)))
    if inner.is_empty or shapely.intersects_xy(inner, point[0], point[1]):
        return point
    x, y = shapely.shortest_line(inner, shapely.Point(point[:2])).coords[0]
    return march.at_level((x, y, point[2]))


def _block(march: March, point: Point, spacing: float) -> Pausable[Wishes | None]:
    """Neighbouring spots of a grid, as near to the point as there is room for them all."""
    largest = max(body.radius for body in march.bodies)
    usual = median_low(body.radius for body in march.bodies)
    radius = largest if largest - usual < 0.3 else usual
    probe = next(body for body in march.bodies if body.radius == radius)
    pitch, count = 2 * radius + spacing, len(march.bodies)
    west, north, east, south = bounds = bounds_of(march)
    x = min(max(point[0], west + radius), east - radius)
    y = min(max(point[1], north + radius), south - radius)
    if march.anchors:
        x, y = min((body.point for body in march.anchors), key=lambda there: flat(there, point))[:2]
    step = pitch * 1.01 if march.coherency is None else max(2 * radius + march.coherency * 0.95, pitch * 1.001)
    size = pitch * (math.sqrt(count) + 1)
    close = max(x - size, west), max(y - size, north), min(x + size, east), min(y + size, south)
    for window, z in dict.fromkeys(((close, point[2]), (bounds, point[2] if march.level is not None else 0.0))):
        yield None
        spots = lattice(window, (x, y), pitch)
        spots = spots[with_room(march, probe.at((x, y, z)), spots)]
        yield None
        if chosen := _cluster(spots, (x, y), count, step):
            ranked = sorted(march.bodies, key=lambda body: -body.radius)
            return {body.id: (*spot, z) for body, spot in zip(ranked, chosen, strict=True)}
    return None


def _cluster(spots: Floats, point: XY, count: int, step: float) -> list[XY] | None:
    """So many spots that are joined by steps, grown from the nearest one to the point that has enough neighbours."""
    off = np.hypot(spots[:, 0] - point[0], spots[:, 1] - point[1])
    unseen = np.ones(len(spots), dtype=bool)
    for seed in off.argsort(kind="stable").tolist():
        if not unseen[seed]:
            continue
        unseen[seed] = False
        ranks = np.hypot(spots[:, 0] - spots[seed, 0], spots[:, 1] - spots[seed, 1]).round(6).tolist()
        front, chosen = [(0.0, seed)], []
        while front:
            x, y = spots[heapq.heappop(front)[1]].tolist()
            chosen.append((x, y))
            if len(chosen) == count:
                return chosen
            for index in (unseen & (np.hypot(spots[:, 0] - x, spots[:, 1] - y) <= step)).nonzero()[0].tolist():
                unseen[index] = False
                heapq.heappush(front, (ranks[index], index))
    return None
