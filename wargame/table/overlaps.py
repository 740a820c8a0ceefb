"""How far one base or hull reaches into another."""

import math

from wargame.table.geometry import TOLERANCE, XY, Body, Corners, half_planes, rectangle

Push = tuple[float, float, float]
"""A depth, which is negative for shapes that are apart, and the direction that takes the first shape out."""


def hull_corners(body: Body) -> Corners:
    assert body.hull
    return rectangle((body.x, body.y), *body.hull)


def waist(body: Body) -> float:
    """The radius of the circle that is routed for it. A hull pivots freely, so it passes wherever its width does."""
    return body.hull.width / 2 if body.hull else body.radius


def polygon_push(a: Corners, b: Corners) -> Push:
    """For two convex polygons."""
    pushes = [(c - min([nx * x + ny * y for x, y in a]), nx, ny) for nx, ny, c in half_planes(b)]
    return min(pushes + [(c - min([nx * x + ny * y for x, y in b]), -nx, -ny) for nx, ny, c in half_planes(a)])


def rim_point(body: Body, x: float, y: float, beyond: float = 0.0) -> XY:
    """The nearest spot to this one that is so far beyond the body's rim."""
    dx, dy = x - body.x, y - body.y
    if body.hull is None:
        length = math.hypot(dx, dy)
        ux, uy = (dx / length, dy / length) if length else (1.0, 0.0)
        return body.x + ux * (body.radius + beyond), body.y + uy * (body.radius + beyond)
    cos, sin = math.cos(body.hull.angle), math.sin(body.hull.angle)
    u, v = dx * cos + dy * sin, dy * cos - dx * sin
    half_u, half_v = body.hull.length / 2, body.hull.width / 2
    out_u, out_v = abs(u) - half_u, abs(v) - half_v
    if out_u > 0 and out_v > 0:
        scale = beyond / math.hypot(out_u, out_v)
        u, v = math.copysign(half_u + out_u * scale, u), math.copysign(half_v + out_v * scale, v)
    elif out_u > out_v:
        u = math.copysign(half_u + beyond, u)
    else:
        v = math.copysign(half_v + beyond, v)
    return body.x + u * cos - v * sin, body.y + u * sin + v * cos


def push(a: Body, b: Body) -> Push:
    """Seen from above."""
    if a.hull and b.hull:
        return polygon_push(hull_corners(a), hull_corners(b))
    if a.hull:
        depth, nx, ny = push(b, a)
        return depth, -nx, -ny
    (x, y), (out_x, out_y) = rim_point(b, a.x, a.y), rim_point(b, a.x, a.y, 1.0)
    return a.radius - b.beyond(a.x, a.y), out_x - x, out_y - y


def overlaps(a: Body, b: Body) -> bool:
    """Whether each is in the other's space. Touching is not overlapping."""
    if math.hypot(a.x - b.x, a.y - b.y) >= a.radius + b.radius - TOLERANCE:
        return False
    if a.z >= b.z + b.height or b.z >= a.z + a.height:
        return False
    return not (a.hull or b.hull) or push(a, b)[0] > TOLERANCE
