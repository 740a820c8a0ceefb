"""A squad's move into base contact."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import numpy as np

from wargame.engine.seating import beyond, seat_one, with_room
from wargame.table.coherency import gaps
from wargame.table.geometry import TOLERANCE, XY, Body, bearing, flat, gap, polar, within
from wargame.table.lanes import Flags, Floats, Survey
from wargame.table.overlaps import overlaps, rim_point
from wargame.table.pausing import finished
from wargame.table.ways import rounded

if TYPE_CHECKING:
    from wargame.engine.march import March, Places

HAIR = TOLERANCE / 3
"""The gap left between bases in contact. Rounding makes it neither an overlap nor a miss."""
PITCH = 0.35
"""The distance between the spots that are tried round a target."""
TOGETHER = 2.0
"""How near its mates a model likes to be, when the march demands no coherency."""


def close_in(march: March, targets: Sequence[Body], taken: Collection[int]) -> Places:
    if march.sets_down:
        return march.staying()
    apart = gaps(march.bodies, targets)
    nearest = apart.min(axis=1).tolist()
    places, touched = march.staying(), np.array([target.id in taken for target in targets])
    touched |= (apart <= TOLERANCE).any(axis=0)
    order = [march.bodies[index] for index in sorted(range(len(nearest)), key=nearest.__getitem__)]
    gap_of = {body.id: far for body, far in zip(march.bodies, nearest, strict=True)}
    arrived = [body for body in order if within(gap_of[body.id], 0.0)]
    waiting = [body for body in order if not within(gap_of[body.id], 0.0)]
    hopeful = [body for body in waiting if within(gap_of[body.id], march.ways.most(body) + body.radius)]
    kinds: dict[tuple[float, float], _Contacts] = {}
    # A model can be kept from a spot by a mate that has yet to move, so those left over have a second turn.
    for _ in range(2):
        before = len(arrived)
        for body in hopeful:
            if places[body.id] is not body:
                continue
            others = [other for other in places.values() if other.id != body.id]
            if body.hull:
                there = _ram(march, body, sorted(targets, key=lambda target: gap(body, target))[:3], others)
            else:
                key = body.radius, body.height
                if key not in kinds:
                    alike = [other for other in hopeful if not other.hull and (other.radius, other.height) == key]
                    kinds[key] = _Contacts(march, alike, targets, list(places.values()))
                there = kinds[key].best(body, touched)
            if there:
                places[body.id] = there
                arrived.append(there)
                touched |= [within(gap(there, target), 0.0) for target in targets]
                for contacts in kinds.values():
                    contacts.move(body, there)
        if len(arrived) == before:
            break
    for body in waiting:
        if places[body.id] is body:
            others = [other for other in places.values() if other.id != body.id]
            places[body.id] = _draw_near(march, body, targets, others, [*march.anchors, *arrived])
            arrived.append(places[body.id])
    return places


def _ring(target: Body, radius: float) -> list[XY]:
    """Spots all round the target, where a base of this radius touches it."""
    if target.hull:
        rim = target.outline.buffer(radius, quad_segs=3).exterior.segmentize(PITCH)
        return [rim_point(target, x, y, radius + HAIR) for x, y, *_ in rim.coords[:-1]]
    reach = target.radius + radius + HAIR
    count = math.ceil(math.tau * reach / PITCH)
    return [polar(target.point, math.tau * k / count, reach) for k in range(count)]


class _Contacts:
    """The spots where bases of one size would touch a target, and what it costs each model to get to each."""

    def __init__(self, march: March, bodies: list[Body], targets: Sequence[Body], squad: list[Body]) -> None:
        self._march, self._probe = march, bodies[0]
        self._rows = {body.id: row for row, body in enumerate(bodies)}
        radius, ways = bodies[0].radius, march.ways
        starts = np.array([(body.x, body.y) for body in bodies], dtype=float)
        limits = np.array([ways.limits[body.id] for body in bodies], dtype=float)
        most = np.array([ways.most(body) for body in bodies]) + TOLERANCE
        away = beyond(targets, starts) - radius
        # Each entry is a spot, its target, and the one model that it lies straight ahead of, or -1.
        entries = [
            (*spot, index, -1)
            for index in (away <= most).any(axis=1).nonzero()[0].tolist()
            for spot in _ring(targets[index], radius)
        ]
        for index, row in np.argwhere((away <= most) & (away <= away.min(axis=0) + 2)).tolist():
            entries.append((*rim_point(targets[index], bodies[row].x, bodies[row].y, radius + HAIR), index, row))
        table = np.array(entries, dtype=float).reshape(-1, 4).round(4)
        levels = np.array([target.z for target in targets], dtype=float)[table[:, 2].astype(int)]
        free = np.zeros(len(table), dtype=bool)
        for z in set(levels.tolist()):
            free[levels == z] = with_room(march, self._probe.at((0.0, 0.0, z)), table[levels == z, :2])
        self._spots, self._levels = table[free, :2], levels[free]
        self._targets, owners = table[free, 2].astype(int), table[free, 3]
        self._crow = np.hypot(self._spots[:, 0] - starts[:, :1], self._spots[:, 1] - starts[:, 1:])
        self._crow[(self._crow > most[:, None]) | ((owners >= 0) & (owners != np.arange(len(bodies))[:, None]))] = (
            np.inf
        )
        grounded = np.array([not body.z for body in bodies])[:, None] & (self._levels == 0)
        froms, tos = (np.isfinite(self._crow) & grounded).nonzero()
        self._survey = finished(Survey(ways.lanes(self._probe), starts, limits, self._spots, froms, tos).run())
        self._trips = np.zeros(self._crow.shape, dtype=int)
        self._costs = np.full(self._crow.shape, np.inf)
        self._trips[froms, tos], self._costs[froms, tos] = np.arange(len(froms)), self._survey.costs
        self._covered = self._under(squad)
        self._squad = {body.id: row for row, body in enumerate(squad)}

    def move(self, body: Body, there: Body) -> None:
        self._covered[self._squad[body.id]] = self._under([there])[0]

    def best(self, body: Body, touched: Flags) -> Body | None:
        march, row = self._march, self._rows[body.id]
        free = self._covered.sum(axis=0) == self._covered[self._squad[body.id]]
        penalty = np.where(free, touched[self._targets] * 1000.0, np.inf)
        for spot in _ranked(self._costs[row] + penalty):
            there, route = self._at(body, spot), self._survey.route(self._trips[row, spot])
            if route and not march.why_not_end(there) and march.ways.offer((body, there), route):
                return there
        # With no way on the flat, it may climb to the nearest few.
        for spot in _ranked(np.where(np.isinf(self._costs[row]), self._crow[row] + penalty, np.inf))[:6:2]:
            there = self._at(body, spot)
            route = None if march.why_not_end(there) else march.ways.climb(body, there, march.ways.limits[body.id])
            if route and march.ways.find([(body, there)])[0]:
                return there
        return None

    def _at(self, body: Body, spot: int) -> Body:
        x, y = self._spots[spot].tolist()
        return body.at((x, y, float(self._levels[spot])))

    def _under(self, bodies: Sequence[Body]) -> Flags:
        """Which spots each of the bodies keeps a base from."""
        spans = np.array([(body.z, body.z + body.height) for body in bodies], dtype=float)
        level = (self._levels < spans[:, 1:]) & (spans[:, :1] < self._levels + self._probe.height)
        under: Flags = level & (beyond(bodies, self._spots) < self._probe.radius - TOLERANCE / 2)
        return under


def _ranked(scores: Floats) -> list[int]:
    """The indices of the finite scores, lowest first."""
    finite = np.isfinite(scores).nonzero()[0]
    ranked: list[int] = finite[scores[finite].argsort(kind="stable")].tolist()
    return ranked


def _is_legal(march: March, body: Body, there: Body, others: Sequence[Body]) -> bool:
    if any(overlaps(there, other) for other in others) or march.why_not_end(there):
        return False
    return march.ways.find([(body, there)])[0] is not None


def _ram(march: March, body: Body, targets: Sequence[Body], others: Sequence[Body]) -> Body | None:
    """A hull turns to face a target, and drives straight into it."""
    for target in targets:
        angle = round(bearing(body.point, rim_point(target, body.x, body.y)), 4)
        there = body.turned(angle)
        for _ in range(12):
            there = there.at((*polar(there.point, angle, gap(there, target) - HAIR), body.z))
        there = rounded(there, there.point)
        if within(gap(there, target), 0.0) and _is_legal(march, body, there, others):
            return there
    return None


def _draw_near(march: March, body: Body, targets: Sequence[Body], others: list[Body], mates: list[Body]) -> Body:
    """As close to a target as the model can get, and within coherency of its mates if it can be."""
    target = min(targets, key=lambda target: gap(body, target))
    aim = rim_point(target, body.x, body.y, body.hull.length / 2 if body.hull else body.radius)
    angle, length = bearing(body.point, aim), min(flat(body.point, aim), march.ways.most(body))
    wanted = rounded(body, march.at_level((*polar(body.point, angle, length), target.z))).turned(round(angle, 4))
    distance = TOGETHER if march.coherency is None else march.coherency
    together = not mates or any(within(gap(wanted, mate), distance) for mate in reversed(mates))
    if together and _is_legal(march, body, wanted, others):
        return wanted

    def score(spots: Floats) -> Floats:
        nearest: Floats = beyond(targets, spots).min(axis=0)
        return nearest + np.hypot(spots[:, 0] - body.x, spots[:, 1] - body.y) / 20

    there = finished(seat_one(march, wanted, others, mates, distance, score)) if mates else None
    if there and (gap(there, target) <= gap(body, target) or not any(within(gap(body, m), distance) for m in mates)):
        return there
    there = there or finished(seat_one(march, wanted, others, score=score))
    return there if there and min(gap(there, other) for other in targets) < gap(body, target) else body
