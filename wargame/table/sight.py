"""Who sees whom, how much of them, and what is in the way."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wargame.table.geometry import Body, half_planes, rectangle
from wargame.table.rays import Floats, landscape_of, to_rim
from wargame.table.terrain import Prism, Role, Terrain

EYE = 0.9
"""The eye's height, as a share of the model's."""
LEANS = (0.0, -1.0, 1.0)
COLUMNS = (-1.0, -0.5, 0.0, 0.5, 1.0)
"""Offsets across the line of sight, in girths."""
ROWS = (0.1, 0.3, 0.5, 0.7, 0.9)
GLIMPSE = 0.02
"""The visible fraction of a model that is only seen because it can see the looker."""
OPEN = 0.95

_RAYS = len(LEANS) * len(COLUMNS)
_FAN = np.array(((1.0,) * _RAYS, np.repeat(LEANS, len(COLUMNS)), np.tile(COLUMNS, len(LEANS))))
"""For each ray: one, its lean and its column."""
_POINTS = len(COLUMNS) * len(ROWS)


class Sight(NamedTuple):
    fraction: float
    in_the_way: tuple[Prism | Body, ...] = ()
    """What hides part of the target from the best view, the biggest screen first."""

    @property
    def visible(self) -> bool:
        return self.fraction > 0

    @property
    def obscured(self) -> bool:
        return self.fraction <= OPEN


CLEAR = Sight(1.0)


class _Screens:
    """Sight-stopping prisms as arrays, padded to one corner count."""

    def __init__(self, prisms: Sequence[Prism]) -> None:
        self.prisms = prisms
        size = max((len(prism.corners) for prism in self.prisms), default=3)
        planes = [half_planes(prism.corners) for prism in self.prisms]
        corners = [prism.corners for prism in self.prisms]
        inward = [[(-nx, -ny, c + 1e-9) for nx, ny, c in p + p[:1] * (size - len(p))] for p in planes]
        # Corner-major, so that reducing over a prism's corners runs along contiguous rows.
        self.planes = np.array(inward).reshape(-1, size, 3).swapaxes(0, 1).copy()
        """Each gives how far inside it a point `(x, y, 1)` lies."""
        self.heights = np.array([(prism.bottom, prism.top) for prism in prisms]).reshape(-1, 2).T.copy()
        self.corners = np.empty((3, size, len(prisms)))
        self.corners[:2] = np.array([c + c[:1] * (size - len(c)) for c in corners]).reshape(-1, size, 2).T
        # One corner at the bottom and the others at the top are enough to give a prism's extent.
        self.corners[2, 0], self.corners[2, 1:] = self.heights

    def in_corridor(self, a: Body, b: Body, ux: float, uy: float, length: float) -> NDArray[np.intp]:
        """Those that reach into the box which holds both bodies."""
        along, across, width = a.x * ux + a.y * uy, a.y * ux - a.x * uy, max(a.girth, b.girth) + 1e-6
        box = np.array(
            (
                *(ux, uy, 0.0, along + 1e-12),
                *(-ux, -uy, 0.0, -along - length - 1e-6),
                *(-uy, ux, 0.0, across - width),
                *(uy, -ux, 0.0, -across - width),
                *(0.0, 0.0, 1.0, min(a.z, b.z)),
                *(0.0, 0.0, -1.0, -max(a.z + a.height, b.z + b.height)),
            )
        ).reshape(6, 4)
        reach = box[:, :3].dot(self.corners.reshape(3, -1)).reshape(6, *self.corners.shape[1:])
        inside: NDArray[np.bool_] = np.logical_and.reduce(np.maximum.reduce(reach, 1) > box[:, 3:])
        return inside.nonzero()[0]


@lru_cache(maxsize=16)
def _screens(terrain: Terrain) -> _Screens:
    return _Screens(terrain.screens)


def hull_prism(terrain: Terrain, body: Body) -> Prism:
    """What a body with a hull is to sight."""
    assert body.hull
    bottom = body.z + terrain.elevation(body.x, body.y)
    return Prism(-1, "hull", Role.SCREEN, rectangle((body.x, body.y), *body.hull), bottom, bottom + body.height)


def _as_seen(terrain: Terrain, body: Body, ux: float, uy: float) -> Body:
    """Lifted by the hill beneath it. A hull becomes the cylinder that is as wide from this direction."""
    if body.hull:
        length, width, angle = body.hull
        turn = math.atan2(uy, ux) - angle
        girth = (abs(math.sin(turn)) * length + abs(math.cos(turn)) * width) / 2
        body = body._replace(girth=girth, radius=to_rim(body.hull, turn + angle))
    elif not body.radius:
        body = body._replace(girth=0.0, height=0.0)
    return body._replace(z=body.z + terrain.elevation(body.x, body.y)) if terrain.terraces else body


def sight(terrain: Terrain, looker: Body, target: Body, others: Iterable[Body] = ()) -> Sight:
    """The looker's best view of the target, past the terrain and the bodies of `others`."""
    return _trace(terrain, looker, target, *screening(looker, target, others))


def screening(looker: Body, target: Body, others: Iterable[Body]) -> tuple[tuple[Body, ...], float, float, float]:
    """The bodies that could be in the way, the direction of the look in x and y, and its length."""
    dx, dy = target.x - looker.x, target.y - looker.y
    length = math.hypot(dx, dy)
    ux, uy = (dx / length, dy / length) if length > 1e-9 else (1.0, 0.0)
    width = max(looker.radius if looker.hull else looker.girth, target.radius if target.hull else target.girth)
    found, x, y = [], looker.x, looker.y
    for other in others:
        ox, oy = other.x - x, other.y - y
        aside = abs(oy * ux - ox * uy) - width
        if aside < other.radius and other.id != looker.id and other.id != target.id:
            girth = other.radius if other.hull else other.girth
            if aside < girth and -girth < ox * ux + oy * uy < length + girth:
                found.append(other)
    return tuple(found), ux, uy, length


@lru_cache(maxsize=4096)
def _trace(terrain: Terrain, a: Body, b: Body, bodies: tuple[Body, ...], ux: float, uy: float, length: float) -> Sight:
    screens = _screens(terrain)
    plain = not (terrain.woods or terrain.terraces or a.hull or b.hull) and a.radius and b.radius
    if not plain:
        a, b = _as_seen(terrain, a, ux, uy), _as_seen(terrain, b, ux, uy)
    near = screens.in_corridor(a, b, ux, uy, length)
    if plain and not len(near) and not bodies:
        return CLEAR
    look: Callable[..., NDArray[np.bool_]] = _hidden
    if not plain or any(body.hull for body in bodies):
        look, bodies = partial(_hidden_by_anything, terrain), tuple(sorted(bodies, key=lambda body: bool(body.hull)))
    hidden = look(screens, near, bodies, a, b, ux, uy).reshape(len(ROWS), -1, len(LEANS), len(COLUMNS))
    counts = np.add.reduce(np.logical_or.reduce(hidden, 1), (0, 2)).tolist()
    best = counts.index(min(counts))
    if counts[best] == 0:
        return CLEAR
    fraction = 1 - counts[best] / _POINTS
    if fraction == 0 and not np.logical_or.reduce(look(screens, near, bodies, b, a, -ux, -uy), 1).all():
        fraction = GLIMPSE
    things: list[Prism | Body] = [
        *(screens.prisms[index] for index in near.tolist()),
        *bodies,
        *terrain.woods,
        *terrain.terraces,
    ]
    shares = np.add.reduce(hidden[:, :, best], (0, 2)).tolist()
    order = sorted((index for index, share in enumerate(shares) if share), key=lambda index: -shares[index])
    return Sight(fraction, tuple(things[index] for index in order))


def _rays(a: Body, b: Body, ux: float, uy: float) -> Floats:
    """Seen from above: each one's start as `(x, y, 1)`, and then its run as `(x, y, 0)`."""
    ax, ay, bx, by = -uy * a.girth, ux * a.girth, -uy * b.girth, ux * b.girth
    starts = (*(a.x, ax, 0.0), *(a.y, ay, 0.0), *(1.0, 0.0, 0.0))
    runs = (*(b.x - a.x, -ax, bx), *(b.y - a.y, -ay, by), *(0.0, 0.0, 0.0))
    rays: Floats = np.array(starts + runs).reshape(6, 3).dot(_FAN)
    return rays


def _hidden_by_anything(
    terrain: Terrain,
    screens: _Screens,
    near: NDArray[np.intp],
    bodies: Sequence[Body],
    a: Body,
    b: Body,
    ux: float,
    uy: float,
) -> NDArray[np.bool_]:
    """As `_hidden`, with hulls after the round bodies, and then the landscape."""
    rounds = [_as_seen(terrain, body, ux, uy) for body in bodies if not body.hull]
    parts = [_hidden(screens, near, rounds, a, b, ux, uy)]
    if hulls := [hull_prism(terrain, body) for body in bodies if body.hull]:
        parts.append(_hidden(_Screens(hulls), np.arange(len(hulls)), (), a, b, ux, uy))
    return np.concatenate((*parts, _hidden_by_landscape(terrain, a, b, ux, uy)), axis=1)


def _hidden_by_landscape(terrain: Terrain, a: Body, b: Body, ux: float, uy: float) -> NDArray[np.bool_]:
    """As `_hidden`, for every wood and then every terrace."""
    woods, terraces = landscape_of(terrain)
    rays = _rays(a, b, ux, uy)[(0, 1, 3, 4), :, None]
    count = len(terrain.woods)
    hidden = np.zeros((len(ROWS), count + len(terrain.terraces), _RAYS), bool)
    hidden[:, :count] = woods.too_deep(np.arange(count), rays.repeat(count, 2), a.radius, b.radius).T
    ray, step, t = terraces.crossings(np.arange(len(terrain.terraces)), rays.repeat(len(terrain.terraces), 2))
    eye = a.z + EYE * a.height
    under = eye + t * _rises(eye, b)[:, None] < terraces.tops[step]
    row, hit = np.nonzero(under & (t > 0) & (t < 1))
    hidden[row, count + step[hit], ray[hit]] = True
    return hidden


def _hidden(
    screens: _Screens, near: NDArray[np.intp], bodies: Sequence[Body], a: Body, b: Body, ux: float, uy: float
) -> NDArray[np.bool_]:
    """For each row of the target, each obstacle and each ray seen from above: is that point behind it?"""
    rays, count = _rays(a, b, ux, uy), len(near)
    ends, heights = np.empty((2, count + len(bodies), _RAYS)), screens.heights.take(near, 1)
    if count:
        planes = screens.planes.take(near, 1).reshape(-1, 3)
        speed = planes.dot(-rays[3:]) + 1e-30
        t, entering = (planes.dot(rays[:3]) / speed).reshape(-1, count, _RAYS), (speed < 0).reshape(-1, count, _RAYS)
        np.maximum.reduce(t * entering, out=ends[0, :count])
        t[entering] = 1.0
        np.minimum.reduce(t, out=ends[1, :count])
    if bodies:
        rounds = np.array([(o.x, o.y, o.girth, o.z, o.z + o.height) for o in bodies]).T
        x, y, dx, dy = rounds[0, :, None] - rays[0], rounds[1, :, None] - rays[1], rays[3], rays[4]
        square = dx * dx + dy * dy + 1e-18
        middle = (x * dx + y * dy) / square
        half = np.sqrt(np.maximum(middle * middle - (x * x + y * y - rounds[2, :, None] ** 2) / square, 0.0))
        ends[0, count:], ends[1, count:] = middle - half, middle + half
        heights = np.concatenate((heights, rounds[3:]), axis=1)
    enter, leave = np.maximum(ends[0], 0.0), np.minimum(ends[1], 1.0)

    eye = a.z + EYE * a.height
    rise = _rises(eye, b)[:, None, None]
    z_in, z_out = eye + enter * rise, eye + leave * rise
    bottom, top = heights.repeat(_RAYS, 1).reshape(2, -1, _RAYS)
    hidden: NDArray[np.bool_] = (enter < leave) & (np.minimum(z_in, z_out) < top) & (np.maximum(z_in, z_out) > bottom)
    return hidden


def _rises(eye: float, target: Body) -> Floats:
    return np.array([target.z + row * target.height - eye for row in ROWS])
