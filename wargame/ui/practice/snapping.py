"""Finds where a model that is dropped by hand is meant to go."""

import math
from collections.abc import Iterator

from wargame.engine.corrections import Draft, Put
from wargame.table.geometry import TOLERANCE, Body, Point, bearing, gap, polar

PULL = 0.2
"""A base that is dropped this near to an enemy's goes into contact with it."""


def _touching(body: Body, other: Body) -> Point:
    """On the line from the other's centre."""
    angle, near, far = bearing(other.point, body.point), 0.0, body.radius + other.radius + 1
    for _ in range(20):
        middle = (near + far) / 2
        apart = gap(body.at((*polar(other.point, angle, middle), other.z)), other) > TOLERANCE / 4
        near, far = (near, middle) if apart else (middle, far)
    return *polar(other.point, angle, far), other.z


def _spots(draft: Draft, wish: Put) -> Iterator[Point]:
    model, (x, y, z) = draft.play.state.models[wish.model], wish.point
    body = model.body.at(wish.point).turned(wish.facing)
    enemies = [other.body for other in draft.play.near(body, PULL) if other.side != model.side]
    yield from (_touching(body, other) for other in sorted(enemies, key=lambda other: other.beyond(x, y)))
    yield round(x, 3), round(y, 3), z
    yield from ((*polar(wish.point, math.tau * k / 12, r), z) for r in (0.2, 0.45, 0.75) for k in range(12))


def snapped(draft: Draft, wish: Put) -> Put | None:
    tries = (wish._replace(point=spot) for spot in _spots(draft, wish))
    return next((put for put in tries if not draft.referee.why_not_put(draft.play, put)), None)
