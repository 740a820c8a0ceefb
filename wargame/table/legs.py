"""What it costs to follow one straight line, seen from above, climbing whatever lies on it."""

import math
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from wargame.table.geometry import TOLERANCE, Body, Point, flat, grow, polar
from wargame.table.ground import CLEARANCE, GAP_RISE, OVERHANG, Bend, Ground, Hull, bends_round
from wargame.table.overlaps import hull_corners, waist
from wargame.table.terrain import Prism, Role


class Disc:
    """Another model's base, or the ring round it that must not be entered, grown by the mover's radius."""

    __slots__ = ("bottom", "radius", "top", "x", "y", "z")
    crossable = False
    is_area = False
    is_round = True

    def __init__(self, other: Body, mover: Body, berth: float = 0.0) -> None:
        self.x, self.y, self.z = other.x, other.y, other.z
        self.radius = other.radius + waist(mover) + berth - TOLERANCE
        self.bottom = other.z - berth + mover.height if berth else other.z
        self.top = other.z + (berth or other.height)

    def bends(self) -> list[Bend]:
        return _bends_of_circle(self.x, self.y, self.z, self.radius)

    def holds(self, x: float, y: float) -> bool:
        """Whether a spot within the radius is inside."""
        return True

    def span(self, x: float, y: float, dx: float, dy: float) -> tuple[float, float] | None:
        """The part of the segment that lies inside, from 0 at its start to 1 at its end."""
        return _through_circle(self.x - x, self.y - y, self.radius, dx, dy)


class Lozenge(Disc):
    """The same for a model with a hull: a box with rounded corners, which lies within the disc."""

    __slots__ = ("margin", "other")
    is_round = False

    def __init__(self, other: Body, mover: Body, berth: float = 0.0) -> None:
        super().__init__(other, mover, berth)
        self.other, self.margin = other, waist(mover) + berth - TOLERANCE

    def bends(self) -> list[Bend]:
        return bends_round(grow(hull_corners(self.other), self.margin + CLEARANCE), self.z)

    def holds(self, x: float, y: float) -> bool:
        return self.other.beyond(x, y) < self.margin

    def span(self, x: float, y: float, dx: float, dy: float) -> tuple[float, float] | None:
        assert self.other.hull
        length, width, angle = self.other.hull
        cos, sin, x, y = math.cos(angle), math.sin(angle), x - self.x, y - self.y
        u, v, du, dv = x * cos + y * sin, y * cos - x * sin, dx * cos + dy * sin, dy * cos - dx * sin
        a, b, margin = length / 2, width / 2, self.margin
        parts = [_through_circle(cu - u, cv - v, margin, du, dv) for cu in (a, -a) for cv in (b, -b)]
        parts += [_through_box(u, v, du, dv, a + margin, b), _through_box(u, v, du, dv, a, b + margin)]
        inside = [part for part in parts if part]
        return (min(part[0] for part in inside), max(part[1] for part in inside)) if inside else None


@lru_cache(maxsize=256)
def _bends_of_circle(x: float, y: float, z: float, radius: float) -> list[Bend]:
    count = 12 if radius < 1.6 else 16
    reach = (radius + CLEARANCE) / math.cos(math.pi / count)
    return bends_round(tuple([polar((x, y), math.tau * k / count, reach) for k in range(count)]), z)


def keep_of(other: Body, mover: Body, berth: float = 0.0) -> Disc:
    return Lozenge(other, mover, berth) if other.hull else Disc(other, mover, berth)


def _through_circle(cx: float, cy: float, radius: float, dx: float, dy: float) -> tuple[float, float] | None:
    square = dx * dx + dy * dy
    if square < 1e-12:
        return (0.0, 1.0) if math.hypot(cx, cy) < radius else None
    room = radius * radius * square - (cx * dy - cy * dx) ** 2
    middle, half = (cx * dx + cy * dy) / square, math.sqrt(max(room, 0.0)) / square
    enter, leave = max(middle - half, 0.0), min(middle + half, 1.0)
    return (enter, leave) if enter < leave else None


def _through_box(u: float, v: float, du: float, dv: float, a: float, b: float) -> tuple[float, float] | None:
    enter, leave = 0.0, 1.0
    for start, speed, half in ((u, du, a), (v, dv, b)):
        if speed:
            first, last = sorted(((-half - start) / speed, (half - start) / speed))
            enter, leave = max(enter, first), min(leave, last)
        elif abs(start) >= half:
            return None
    return (enter, leave) if enter < leave else None


Obstacle = Hull | Disc
Span = tuple[float, float, Obstacle]


class Stride(NamedTuple):
    """A straight piece of a path: where it ends, the cost so far, and the dangerous ground that it runs over."""

    end: Point
    cost: float
    hazard: Prism | None = None
    feat: Literal["", "drop", "leap"] = ""
    """What the stride is, if not a walk or a climb. The stride before it ends at the take-off."""
    span: float = 0.0
    """The height of a drop, or the width of a leap from deck to deck."""


class _Leap(NamedTuple):
    """A leap under way: its height, the way to the take-off, how far along the line that was, and what it left."""

    z: float
    way: tuple[Stride, ...]
    took_off: float
    behind: list[Obstacle]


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
            if not disc.is_round:
                if span := disc.span(x, y, dx, dy):
                    found.append((span[0], span[1], disc))
            elif enter < leave and (square > 1e-12 or math.hypot(cx, cy) < disc.radius):
                found.append((enter, leave, disc))
    return found


def cross(ground: Ground, a: Point, b: Point, over: list[Span]) -> tuple[Stride, ...] | None:
    """The cheapest way along the line, or None. Costs count from a."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    length = math.hypot(dx, dy)
    if ground.gait.flies:
        return None if over else _soar(a, b, length) if ground.gait.soars else (Stride(b, length),)
    if not over:
        return (Stride(b, length),) if a[2] == b[2] == 0 else None

    if _is_barred(over, ground.height):
        return None

    # The line falls into stretches with the same things underfoot and overhead. Each stretch offers a few
    # heights to walk at, and the height can change only where two stretches meet.
    head = ground.height
    ways: dict[float, tuple[Stride, ...]] = {a[2]: (Stride(a, 0.0),)}
    leaps: list[_Leap] = []
    longest_leap = ground.gait.gap - 2 * ground.radius
    behind = [thing for enter, _, thing in over if enter <= 0 and not thing.is_area]
    cuts = {0.0, 1.0}
    for enter, leave, _ in over:
        cuts.update((enter, leave))
    for start, stop in pairwise(sorted(cuts)):
        solid: list[Obstacle] = []
        slowing: list[Hull] = []
        heights = {0.0}
        for enter, leave, thing in over:
            if enter <= start and stop <= leave:
                if thing.is_area and isinstance(thing, Hull):
                    slowing.append(thing)
                else:
                    solid.append(thing)
                    if thing.crossable:
                        heights.add(thing.top)
        x, y = a[0] + dx * start, a[1] + dy * start
        onward: dict[float, tuple[Stride, ...]] = {}
        for z in heights:
            if _any_between(solid, z, z + head):
                continue
            way = _step_to(ground, ways, (x, y, z), behind, solid)
            for leap in leaps if leaps and _is_deck(solid, z) else ():
                if z - leap.z < GAP_RISE and (z >= leap.z or leap.z - z < ground.gait.drop):
                    landed = _land(ground, leap, (x, y, z), (start - leap.took_off) * length, solid)
                    if way is None or landed[-1].cost < way[-1].cost:
                        way = landed
            if way:
                rate, hazard = _going(ground, slowing, z) if slowing else (1.0, None)
                cost = way[-1].cost + (stop - start) * length * rate
                end = (b[0], b[1], z) if stop == 1.0 else (a[0] + dx * stop, a[1] + dy * stop, z)
                onward[z] = (*way, Stride(end, cost, hazard))
        if longest_leap > 0 and (leaps or len(ways) > 1 or 0.0 not in ways):
            leaps += [
                _Leap(z, way, start, behind) for z, way in ways.items() if _is_deck(behind, z) and z not in onward
            ]
            leaps = [
                leap
                for leap in leaps
                if (stop - leap.took_off) * length < longest_leap and not _any_between(solid, leap.z, leap.z + head)
            ]
        if not onward and not leaps:
            return None
        ways, behind = onward, solid
    way = ways.get(b[2])
    return way[1:] if way and (not ground.ledges or _keeps_footing(ground, way, over)) else None


def _is_barred(over: list[Span], head: float) -> bool:
    """Whether something that cannot be climbed stands in the way at every height that the line offers."""
    highest = max([thing.top for _, _, thing in over if thing.crossable], default=0.0)
    return _any_between([thing for _, _, thing in over if not thing.crossable and not thing.is_area], highest, head)


def _any_between(things: list[Obstacle], low: float, high: float) -> bool:
    for thing in things:  # noqa: SIM110 (a generator takes twice as long)
        if low < thing.top and thing.bottom < high:
            return True
    return False


def _going(ground: Ground, slowing: list[Hull], z: float) -> tuple[float, Prism | None]:
    """The cost of an inch at this height, and the dangerous ground there."""
    areas = [hull.prism for hull in slowing if hull.top == z]
    steps = max([0] + [area.steps for area in areas if area.piece not in ground.gait.at_home_in])
    return ground.gait.slow_rate**steps, next((area for area in areas if area.role is Role.DANGEROUS), None)


def _soar(a: Point, b: Point, length: float) -> tuple[Stride, ...]:
    """Level at the lower of the two heights."""
    rise = b[2] - a[2]
    if not rise:
        return (Stride(b, length),)
    turn = Stride((b[0], b[1], a[2]), length) if rise > 0 else Stride((a[0], a[1], b[2]), -rise)
    return turn, Stride(b, length + abs(rise))


def _keeps_footing(ground: Ground, way: tuple[Stride, ...], over: list[Span]) -> bool:
    """Whether, on every ledge, the base is off the deck or on a parapet for no longer than it takes to step across."""
    a, b = way[0].end, way[-1].end
    dx, dy = b[0] - a[0], b[1] - a[1]
    length = math.hypot(dx, dy)
    if length <= ground.radius + OVERHANG:
        return True
    most = (ground.radius + OVERHANG) / length
    for z, strides in groupby(way, key=lambda stride: stride.end[2]):
        if z not in ground.ledges:
            continue
        along = [flat(a, stride.end) / length for stride in strides]
        under = [
            thing.footing(a[0], a[1], dx, dy) if thing.core else (enter, leave)
            for enter, leave, thing in over
            if thing.top == z and isinstance(thing, Hull) and thing.crossable
        ]
        reached = along[0]
        for enter, leave in sorted(filter(None, under)):
            if enter - reached <= most:
                reached = max(reached, leave)
        if along[-1] - reached > most:
            return False
        for rail in ground.rails:
            astride = rail.span(a[0], a[1], dx, dy) if rail.bottom == z else None
            if astride and (min(astride[1], along[-1]) - max(astride[0], along[0])) * length > 2 * ground.radius + 1:
                return False
    return True


def _land(ground: Ground, leap: _Leap, point: Point, flight: float, ahead: list[Obstacle]) -> tuple[Stride, ...]:
    """The way that ends the leap at this point. Where drops have a cost, it drops to a lower deck at its end."""
    (x, y, z), (start, spent, *_) = point, leap.way[-1]
    ux, uy = (x - start[0]) / (flight or 1.0), (y - start[1]) / (flight or 1.0)
    back = _to_edge(leap.behind, start, -ux, -uy, ground.radius)
    span = max(0.0, back + flight + _to_edge(ahead, point, ux, uy, ground.radius))
    across = Stride(point, spent + flight, None, "leap" if span else "", span)
    fall = leap.z - z
    if not ground.gait.drop_rate or fall <= 0 or fall < ground.gait.leap:
        return *leap.way, across
    down = Stride(point, across.cost + fall * ground.gait.drop_rate, None, "drop", fall)
    return *leap.way, across._replace(end=(x, y, leap.z)), down


def _to_edge(things: list[Obstacle], point: Point, ux: float, uy: float, radius: float) -> float:
    """How far ahead the deck that bears a base begins: the base's radius, if the line passes beside it."""
    x, y, z = point
    decks = (thing for thing in things if isinstance(thing, Hull) and thing.core and thing.top == z)
    return min((part[0] for deck in decks if (part := deck.footing(x, y, ux, uy))), default=radius)


def _is_deck(things: list[Obstacle], z: float) -> bool:
    return z in [thing.top for thing in things if isinstance(thing, Hull) and thing.core]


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
        if _any_between(shaft, low, high + ground.height):
            continue
        spent, fall = way[-1].cost, other - z
        if best is not None and best[-1].cost <= spent:
            continue
        climb = ground.climb_cost(x, y, low, high, firm=low == 0 or _is_deck(shaft, low))
        step = None if climb is None else Stride(point, spent + climb)
        drop = fall * ground.gait.drop_rate
        if 0 < fall < ground.gait.drop and (climb is None or drop < climb) and _is_deck(behind, other):
            step = Stride(point, spent + drop, None, "drop", fall)
        if step and (best is None or step.cost < best[-1].cost):
            best = (*way, step)
    return best
