"""Blast markers and the flame teardrop, and how much of a base they cover."""

import math
from typing import Literal, NamedTuple

import shapely
from shapely import Polygon

from wargame.table.geometry import TOLERANCE, Body, Point, bearing, flat, polar

FLAME_LENGTH = 8.0
FLAME_HEAD = 2.5
Covered = Literal["wholly", "partly"] | None


def _by_depth(inside: float, radius: float) -> Covered:
    """For a base whose centre is this far inside the outline."""
    return "wholly" if inside >= radius - TOLERANCE else "partly" if inside > TOLERANCE - radius else None


class Blast(NamedTuple):
    """It reaches as far up and down as it does sideways."""

    centre: Point
    across: float

    @property
    def outline(self) -> Polygon:
        return shapely.Point(self.centre[:2]).buffer(self.across / 2, quad_segs=12)

    def covers(self, body: Body) -> Covered:
        if abs(body.z - self.centre[2]) > self.across / 2:
            return None
        return _by_depth(self.across / 2 - flat(self.centre, body.point), body.radius)


class Flame:
    """From the rim of one base, tilted so that its middle line runs through another's centre."""

    def __init__(self, shooter: Body, target: Body) -> None:
        angle = bearing(shooter.point, target.point)
        self.tip, self.z = polar(shooter.point, angle, shooter.radius), shooter.z
        self.slope = (target.z - shooter.z) / self._reach(target)
        length = FLAME_LENGTH / math.hypot(1, self.slope)
        radius = min(FLAME_HEAD, length) / 2
        head = shapely.Point(polar(self.tip, angle, length - radius)).buffer(radius, quad_segs=16)
        outline = shapely.union(head, shapely.Point(self.tip)).convex_hull
        assert isinstance(outline, Polygon)
        self.outline = outline

    def _reach(self, body: Body) -> float:
        """Seen from above. The least keeps a flame from standing upright, where it would have no outline."""
        return max(flat(self.tip, body.point), 0.5)

    def covers(self, body: Body) -> Covered:
        if abs(self.z + self.slope * self._reach(body) - body.z) > FLAME_HEAD / 2:
            return None
        centre = shapely.Point(body.x, body.y)
        depth = self.outline.exterior.distance(centre)
        return _by_depth(depth if self.outline.contains(centre) else -depth, body.radius)
