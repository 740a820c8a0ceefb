"""What it costs to follow one straight line, seen from above, climbing whatever lies on it."""

import math
from itertools import pairwise
from typing import NamedTuple

from wargame.table.geometry import TOLERANCE, Body, Point, polar
from wargame.table.ground import CLEARANCE, GAP_RISE, Bend, Ground, Hull, bends_round
from wargame.table.terrain import Prism, Role


class Disc:
    """Another model's base, or the ring round it that must not be entered, grown by the mover's radius."""

    __slots__ = ("bottom", "radius", "top", "x", "y", "z")
    crossable = False
    is_area = False

    def __init__(self, other: Body, mover: Body, berth: float = 0.0) -> None:
        self.x, self.y, self.z = other.x, other.y, other.z
        self.radius = other.radius + mover.radius + berth - TOLERANCE
        self.bottom = other.z - berth + mover.height if berth else other.z
        self.top = other.z + (berth or other.height)

    def bends(self) -> list[Bend]:
        count = 12 if self.radius < 1.6 else 16
        reach = (self.radius + CLEARANCE) / math.cos(math.pi / count)
        return bends_round(tuple(polar((self.x, self.y), math.tau * k / count, reach) for k in range(count)), self.z)


Obstacle = Hull | Disc
Span = tuple[float, float, Obstacle]


class Stride(NamedTuple):
    """A straight piece of a path: where it ends, the cost so far, and the dangerous ground that it runs over."""

    end: Point
    cost: float
    hazard: Prism | None = None


def spans(a: Point, b: Point, hulls: list[Hull], discs: list[Disc]) -> list[Span]:
    """Everything that the line from a to b runs over, at whatever height."""
    x, y = a[0], a[1]
    dx, dy = b[0] - x, b[1] - y
    west, east = (x, x + dx) if dx > 0 else (x + dx, x)
    north, south = (y, y + dy) if dy > 0 else (y + dy, y)
    found: list[Span] = []
    for hull in hulls:
        if hull.west < east and hull.east > west and hull.north < south and hull.south > north:
            span = hull.span(x, y, dx, dy)
            if span:
                found.append((span[0], span[1], hull))
    square = dx * dx + dy * dy + 1e-18
    for disc in discs:
        cx, cy = disc.x - x, disc.y - y
        across = cx * dy - cy * dx
        room = disc.radius * disc.radius * square - across * across
        if room > 0:
            middle, half = (cx * dx + cy * dy) / square, math.sqrt(room) / square
            enter, leave = max(middle - half, 0.0), min(middle + half, 1.0)
            if enter < leave and (square > 1e-12 or math.hypot(cx, cy) < disc.radius):
                found.append((enter, leave, disc))
    return found


def cross(ground: Ground, a: Point, b: Point, over: list[Span]) -> tuple[Stride, ...] | None:
    """The cheapest way along the line, or None. Costs count from a."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    length = math.hypot(dx, dy)
    if ground.gait.flies:
        return None if over else (Stride(b, length),)
    if not over:
        return (Stride(b, length),) if a[2] == b[2] == 0 else None

    # The line falls into stretches with the same things underfoot and overhead. Each stretch offers a few
    # heights to walk at, and the height can change only where two stretches meet.
    head = ground.height
    ways: dict[float, tuple[Stride, ...]] = {a[2]: (Stride(a, 0.0),)}
    # Leaps under way: the height, the way to the take-off, and how far along the line that was.
    leaps: list[tuple[float, tuple[Stride, ...], float]] = []
    longest_leap = ground.gait.gap - 2 * ground.radius
    behind = [thing for enter, _, thing in over if enter <= 0 and not thing.is_area]
    for start, stop in pairwise(sorted({0.0, 1.0, *(span[0] for span in over), *(span[1] for span in over)})):
        here = [thing for enter, leave, thing in over if enter <= start and stop <= leave]
        solid = [thing for thing in here if not thing.is_area]
        x, y = a[0] + dx * start, a[1] + dy * start
        onward: dict[float, tuple[Stride, ...]] = {}
        for z in {0.0, *(thing.top for thing in solid if thing.crossable)}:
            if any(z < thing.top and thing.bottom < z + head for thing in solid):
                continue
            way = _step_to(ground, ways, (x, y, z), behind, solid)
            for height, before, took_off in leaps if _is_deck(solid, z) else ():
                landed = before[-1].cost + (start - took_off) * length
                if -ground.gait.drop < z - height < GAP_RISE and (way is None or landed < way[-1].cost):
                    way = (*before, Stride((x, y, z), landed))
            if way:
                areas = [h.prism for h in here if isinstance(h, Hull) and h.is_area and h.top == z]
                slow = any(area.piece not in ground.gait.at_home_in for area in areas)
                cost = way[-1].cost + (stop - start) * length * (ground.gait.slow_rate if slow else 1.0)
                hazard = next((area for area in areas if area.role is Role.DANGEROUS), None)
                end = (b[0], b[1], z) if stop == 1.0 else (a[0] + dx * stop, a[1] + dy * stop, z)
                onward[z] = (*way, Stride(end, cost, hazard))
        if longest_leap > 0 and (leaps or len(ways) > 1 or 0.0 not in ways):
            leaps += [(z, way, start) for z, way in ways.items() if _is_deck(behind, z) and z not in onward]
            leaps = [
                (z, way, took_off)
                for z, way, took_off in leaps
                if (stop - took_off) * length < longest_leap
                and not any(z < thing.top and thing.bottom < z + head for thing in solid)
            ]
        if not onward and not leaps:
            return None
        ways, behind = onward, solid
    return ways[b[2]][1:] if b[2] in ways else None


def _is_deck(things: list[Obstacle], z: float) -> bool:
    return any(isinstance(thing, Hull) and thing.top == z and thing.prism.role is Role.DECK for thing in things)


def _step_to(
    ground: Ground, ways: dict[float, tuple[Stride, ...]], point: Point, behind: list[Obstacle], ahead: list[Obstacle]
) -> tuple[Stride, ...] | None:
    """The cheapest of the ways so far, with the climb that brings it to this point's height."""
    x, y, z = point
    best = ways.get(z)
    for other, way in ways.items():
        if other == z:
            continue
        low, high, shaft = (other, z, behind) if other < z else (z, other, ahead)
        if any(low < thing.top and thing.bottom < high + ground.height for thing in shaft):
            continue
        jumps = 0 < other - z < ground.gait.drop and _is_deck(behind, other)
        climb = 0.0 if jumps else ground.climb_cost(x, y, low, high)
        if climb is not None and (best is None or way[-1].cost + climb < best[-1].cost):
            best = (*way, Stride(point, way[-1].cost + climb))
    return best
