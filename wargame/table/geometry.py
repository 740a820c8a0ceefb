"""Points, bodies and distances, in inches. x runs right, y runs down the table, z runs up."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely import Polygon

TOLERANCE = 0.001
MM = 1 / 25.4

XY = tuple[float, float]
Point = tuple[float, float, float]
Corners = tuple[XY, ...]


class Box(NamedTuple):
    """A hull seen from above. Its length lies along `angle`, which is the way that it faces."""

    length: float
    width: float
    angle: float


class Body(NamedTuple):
    """A model's shape: a round base, and an upright cylinder of radius `girth` standing on it.

    One with a hull is that box instead, and its radius is the circle's that holds the box.
    """

    id: int
    x: float
    y: float
    z: float
    radius: float
    girth: float
    height: float
    hull: Box | None = None

    @property
    def point(self) -> Point:
        return self.x, self.y, self.z

    def at(self, point: Point) -> "Body":
        return Body(self.id, point[0], point[1], point[2], self.radius, self.girth, self.height, self.hull)

    def turned(self, angle: float) -> "Body":
        return self._replace(hull=self.hull._replace(angle=angle)) if self.hull else self

    @property
    def outline(self) -> Polygon:
        return _outline(self.x, self.y, self.radius, self.hull)

    def beyond(self, x: float, y: float) -> float:
        """How far a spot is from the rim, seen from above. Negative inside."""
        dx, dy = x - self.x, y - self.y
        if self.hull is None:
            return math.hypot(dx, dy) - self.radius
        cos, sin = math.cos(self.hull.angle), math.sin(self.hull.angle)
        along, across = abs(dx * cos + dy * sin) - self.hull.length / 2, abs(dy * cos - dx * sin) - self.hull.width / 2
        return math.hypot(along, across) if along > 0 and across > 0 else max(along, across)


def hulled(model: int, length: float, width: float, height: float) -> Body:
    radius = round(math.hypot(length, width) / 2, 3)
    return Body(model, 0.0, 0.0, 0.0, radius, width / 2, height, Box(length, width, 0.0))


@lru_cache(maxsize=1024)
def _outline(x: float, y: float, radius: float, hull: Box | None) -> Polygon:
    return Polygon(rectangle((x, y), *hull)) if hull else shapely.Point(x, y).buffer(radius, quad_segs=8)


def within(distance: float, limit: float) -> bool:
    return distance <= limit + TOLERANCE


def flat(a: Point | XY, b: Point | XY) -> float:
    """The distance seen from above."""
    return math.hypot(a[0] - b[0], a[1] - b[1])


def gap(a: Body, b: Body) -> float:
    """The distance between the closest points of two bases, diagonally."""
    if a.hull is None:
        across = (b.beyond(a.x, a.y) if b.hull else math.hypot(a.x - b.x, a.y - b.y) - b.radius) - a.radius
    else:
        across = a.outline.distance(b.outline) if b.hull else a.beyond(b.x, b.y) - b.radius
    if across < 0:
        across = 0.0
    return across if a.z == b.z else math.hypot(across, a.z - b.z)


def gap_to(body: Body, point: Point) -> float:
    return math.hypot(max(body.beyond(point[0], point[1]), 0.0), body.z - point[2])


def bearing(start: Point | XY, end: Point | XY) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def last_bearing(path: Sequence[Point], end: Point) -> float | None:
    """The way that a model faces when it has come along the path to the end. None if it has hardly moved."""
    for point in reversed(path):
        if flat(point, end) > 0.01:
            return bearing(point, end)
    return None


def polar(centre: Point | XY, angle: float, distance: float) -> XY:
    return centre[0] + math.cos(angle) * distance, centre[1] + math.sin(angle) * distance


def between(a: Point, b: Point, t: float) -> Point:
    return a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t


def rectangle(centre: XY, length: float, width: float, angle: float) -> Corners:
    cos, sin = math.cos(angle), math.sin(angle)
    offsets = ((-length, -width), (length, -width), (length, width), (-length, width))
    return tuple((centre[0] + (u * cos - v * sin) / 2, centre[1] + (u * sin + v * cos) / 2) for u, v in offsets)


def corners_of(polygon: Polygon) -> Corners:
    """The outline with a positive signed area, without the closing corner."""
    ring = shapely.orient_polygons(polygon).exterior.coords
    return tuple((float(x), float(y)) for x, y in list(ring)[:-1])


def convex_parts(outline: Corners) -> list[Corners]:
    """Convex polygons that tile the outline."""
    polygon = Polygon(outline).simplify(0)
    assert isinstance(polygon, Polygon)
    if polygon.convex_hull.area - polygon.area < 1e-9:
        return [corners_of(polygon)]
    return [corners_of(part) for part in shapely.get_parts(shapely.constrained_delaunay_triangles(polygon))]


def half_planes(corners: Corners) -> tuple[tuple[float, float, float], ...]:
    """`(nx, ny, c)` for each edge of a convex polygon: inside is `nx * x + ny * y < c`."""
    planes = []
    for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1], strict=True):
        length = math.hypot(bx - ax, by - ay)
        nx, ny = (by - ay) / length, (ax - bx) / length
        planes.append((nx, ny, nx * ax + ny * ay))
    return tuple(planes)


def grow(corners: Corners, margin: float) -> Corners:
    """A convex polygon that holds every point within `margin` of this one. Corners turn by 45° at most."""
    normals = [math.atan2(ny, nx) for nx, ny, _ in half_planes(corners)]
    grown = []
    for index, corner in enumerate(corners):
        start = normals[index - 1]
        turn = (normals[index] - start) % math.tau
        count = max(1, math.ceil(turn / (math.pi / 4) - 1e-6))
        step = turn / count
        grown += [polar(corner, start + step * (k + 0.5), margin / math.cos(step / 2)) for k in range(count)]
    return tuple(grown)
