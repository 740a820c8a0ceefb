"""Blast markers and the flame teardrop, and how much of a base they cover."""

import math
from typing import Literal, NamedTuple

import shapely
from shapely import Polygon

from wargame.table.geometry import TOLERANCE, Body, Point, bearing, flat, polar, rectangle, within
from wargame.table.rays import to_rim

SMALL_BLAST, LARGE_BLAST = 3.0, 5.0
"""Across."""
FLAME_LENGTH = 8.0
FLAME_HEAD = 2.5
MOUNT = 3.0
"""The highest that a gun is taken to be above the surface on which its bearer stands."""
Covered = Literal["wholly", "partly"] | None


def _by_depth(inside: float, radius: float) -> Covered:
    """For a base whose centre is this far inside the outline."""
    return "wholly" if inside >= radius - TOLERANCE else "partly" if inside > TOLERANCE - radius else None


def _by_outline(template: Polygon, body: Body) -> Covered:
    """For a hull."""
    core = body.outline.buffer(-TOLERANCE, join_style="mitre")
    return "wholly" if template.contains(core) else "partly" if template.intersects(core) else None


class Blast(NamedTuple):
    """It reaches as far up and down as it does sideways."""

    centre: Point
    across: float

    @property
    def outline(self) -> Polygon:
        return shapely.Point(self.centre[:2]).buffer(self.across / 2, quad_segs=12)

    def covers(self, body: Body) -> Covered:
        radius = self.across / 2
        if body.hull:
            x, y, z = self.centre
            if not body.z - radius <= z <= body.z + body.height + radius or body.beyond(x, y) >= radius - TOLERANCE:
                return None
            corners = rectangle((body.x, body.y), *body.hull)
            return "wholly" if all(within(flat(self.centre, corner), radius) for corner in corners) else "partly"
        if abs(body.z - self.centre[2]) > radius:
            return None
        return _by_depth(radius - flat(self.centre, body.point), body.radius)


class Flame:
    """From the rim of one base, tilted so that its middle line runs through another's centre.

    A shooter of radius 0 is a gun at that very point, and its flame falls as far as `MOUNT` without tilting.
    """

    def __init__(self, shooter: Body, target: Body) -> None:
        angle = bearing(shooter.point, target.point)
        self.tip = polar(shooter.point, angle, shooter.radius if shooter.hull is None else to_rim(shooter.hull, angle))
        self.z = shooter.z if shooter.radius else min(shooter.z, max(target.z, shooter.z - MOUNT))
        self.slope = (target.z - self.z) / self._reach(target)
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
        above = self.z + self.slope * self._reach(body) - body.z
        if body.hull:
            return _by_outline(self.outline, body) if -FLAME_HEAD / 2 <= above <= body.height + FLAME_HEAD / 2 else None
        if abs(above) > FLAME_HEAD / 2:
            return None
        centre = shapely.Point(body.x, body.y)
        depth = self.outline.exterior.distance(centre)
        return _by_depth(depth if self.outline.contains(centre) else -depth, body.radius)
