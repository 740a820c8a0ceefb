"""Bases that overlap things, jostled apart in a pymunk space while they stay in reach and together."""

import math
from collections.abc import Iterable, Mapping, Sequence

import pymunk

from wargame.table.bases import fixed_shape
from wargame.table.coherency import links
from wargame.table.geometry import XY, Body, flat, gap
from wargame.table.pausing import Pausable
from wargame.table.terrain import Terrain

SKIN = 0.02
"""The room left round each base, so that what the solver leaves unsolved is no overlap."""
ROAM = 2.5
"""Only things within this distance of the bases take part."""
STEPS = 24
_EDGE = 50.0

Leash = tuple[XY, float]
"""The last bend of a model's route, and how much of its move is left there."""


def settle(
    terrain: Terrain,
    bodies: Sequence[Body],
    leashes: Mapping[int, Leash],
    fixed: Iterable[tuple[Body, float]],
    anchors: Sequence[Body],
    coherency: float | None,
) -> Pausable[list[XY]]:
    """Where bodies of one level come to rest. Each fixed body comes with the berth to keep from it.

    The result is likely to be legal, and must be checked.
    """
    yield None
    space = pymunk.Space()
    space.damping, space.collision_slop, space.collision_bias, space.iterations = 0.0, 0.0, 0.2, 8
    space.add(*_scenery(space, terrain, bodies, fixed))
    pucks: dict[int, pymunk.Body] = {}
    parts: list[pymunk.Body | pymunk.Shape | pymunk.Constraint] = []
    for index, body in enumerate(bodies):
        yield None
        puck = pucks[body.id] = pymunk.Body(1.0, math.inf)
        # Bases on the very same spot would have no direction to part in.
        puck.position = body.x + math.cos(index * 2.4) * 1e-4, body.y + math.sin(index * 2.4) * 1e-4
        if body.hull:
            puck.angle = body.hull.angle
            parts += puck, pymunk.Poly.create_box(puck, body.hull[:2], SKIN)
        else:
            parts += puck, pymunk.Circle(puck, body.radius + SKIN)
        if body.id in leashes:
            pivot, length = leashes[body.id]
            if flat(pivot, body.point) > length - ROAM / 2:
                parts.append(_rope(space.static_body, pivot, puck, max(length - SKIN, 0.0)))
    for a, b in links([*anchors, *bodies], math.inf) if coherency is not None else ():
        a, b = (b, a) if b.id not in pucks else (a, b)
        # A short link is seldom strained, and ropes are most of the cost.
        if coherency is not None and b.id in pucks and gap(a, b) > coherency / 2:
            rims = flat(a.point, b.point) - gap(a, b) if a.hull or b.hull else a.radius + b.radius
            holder, at = (pucks[a.id], (0.0, 0.0)) if a.id in pucks else (space.static_body, (a.x, a.y))
            parts.append(_rope(holder, at, pucks[b.id], max(rims, a.girth + b.girth) + coherency * 0.95))
    yield None
    space.add(*parts)
    for _ in range(STEPS):
        space.step(1.0)
        yield None
    return [(x, y) for x, y in (puck.position for puck in pucks.values())]


def _rope(holder: pymunk.Body, at: XY, puck: pymunk.Body, length: float) -> pymunk.Constraint:
    rope = pymunk.SlideJoint(holder, puck, at, (0.0, 0.0), 0.0, length)
    rope.error_bias, rope.max_bias = 0.4, 1.0
    return rope


def _scenery(
    space: pymunk.Space, terrain: Terrain, bodies: Sequence[Body], fixed: Iterable[tuple[Body, float]]
) -> list[pymunk.Shape]:
    reach = max(body.radius for body in bodies) + ROAM
    west, east = min(body.x for body in bodies) - reach, max(body.x for body in bodies) + reach
    north, south = min(body.y for body in bodies) - reach, max(body.y for body in bodies) + reach
    z, head = bodies[0].z, bodies[0].z + max(body.height for body in bodies)
    shapes: list[pymunk.Shape] = []
    for block in terrain.blocks:
        left, top, right, bottom = block.bounds
        if left < east and right > west and top < south and bottom > north and z < block.top and block.bottom < head:
            # `Ground` cuts a grown corner less closely than a circle does.
            shapes.append(pymunk.Poly(space.static_body, block.corners, radius=0.05))
    for body, berth in fixed:
        size = body.radius + berth
        near = west - size < body.x < east + size and north - size < body.y < south + size
        if near and z < body.z + body.height and body.z < head:
            shapes.append(fixed_shape(space, body, berth))
    width, depth = terrain.width, terrain.depth
    for near, a, b in (
        (west < 0, (-_EDGE, 0.0), (-_EDGE, depth)),
        (east > width, (width + _EDGE, 0.0), (width + _EDGE, depth)),
        (north < 0, (0.0, -_EDGE), (width, -_EDGE)),
        (south > depth, (0.0, depth + _EDGE), (width, depth + _EDGE)),
    ):
        if near:
            shapes.append(pymunk.Segment(space.static_body, a, b, _EDGE))
    return shapes
