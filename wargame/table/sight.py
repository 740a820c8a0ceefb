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

_RAY_LEAN = np.repeat(LEANS, len(COLUMNS))[:, None]
_RAY_COLUMN = np.tile(COLUMNS, len(LEANS))[:, None]
_ROWS = np.array(ROWS)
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
        # Corner-major, so that reducing over a prism's corners runs along contiguous rows.
        self.planes = np.array([p + p[:1] * (size - len(p)) for p in planes]).reshape(-1, size, 3).T.copy()
        self.corners = np.array([c + c[:1] * (size - len(c)) for c in corners]).reshape(-1, size, 2).T.copy()
        self.heights = np.array([(prism.bottom, prism.top) for prism in self.prisms]).reshape(-1, 2)

    def in_corridor(self, a: Body, ux: float, uy: float, length: float, width: float) -> NDArray[np.intp]:
        x, y = self.corners[0] - a.x, self.corners[1] - a.y
        along, across = x * ux + y * uy, y * ux - x * uy
        return np.flatnonzero(
            (across.min(0) < width) & (across.max(0) > -width) & (along.max(0) > 0) & (along.min(0) < length)
        )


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
    dx, dy = target.x - looker.x, target.y - looker.y
    length = math.hypot(dx, dy)
    ux, uy = (dx / length, dy / length) if length > 1e-9 else (1.0, 0.0)
    width = max(looker.radius if looker.hull else looker.girth, target.radius if target.hull else target.girth)
    screening = []
    for other in others:
        ox, oy = other.x - looker.x, other.y - looker.y
        aside = abs(oy * ux - ox * uy) - width
        if aside < other.radius and other.id != looker.id and other.id != target.id:
            girth = other.radius if other.hull else other.girth
            if aside < girth and -girth < ox * ux + oy * uy < length + girth:
                screening.append(other)
    return _trace(terrain, looker, target, tuple(screening), ux, uy, length)


@lru_cache(maxsize=4096)
def _trace(terrain: Terrain, a: Body, b: Body, bodies: tuple[Body, ...], ux: float, uy: float, length: float) -> Sight:
    screens = _screens(terrain)
    margin = 1e-6
    plain = not (terrain.woods or terrain.terraces or a.hull or b.hull) and a.radius and b.radius
    if not plain:
        a, b = _as_seen(terrain, a, ux, uy), _as_seen(terrain, b, ux, uy)
    near = screens.in_corridor(a, ux, uy, length + margin, max(a.girth, b.girth) + margin)
    if plain and not len(near) and not bodies:
        return CLEAR
    look: Callable[..., NDArray[np.bool_]] = _hidden
    if not plain or any(body.hull for body in bodies):
        look, bodies = partial(_hidden_by_anything, terrain), tuple(sorted(bodies, key=lambda body: bool(body.hull)))
    hidden = look(screens, near, bodies, a, b, ux, uy).reshape(len(LEANS), _POINTS, -1)
    counts = hidden.any(2).sum(1).tolist()
    best = counts.index(min(counts))
    if counts[best] == 0:
        return CLEAR
    fraction = 1 - counts[best] / _POINTS
    if fraction == 0 and not look(screens, near, bodies, b, a, -ux, -uy).any(2).all():
        fraction = GLIMPSE
    things: list[Prism | Body] = [
        *(screens.prisms[index] for index in near.tolist()),
        *bodies,
        *terrain.woods,
        *terrain.terraces,
    ]
    shares = hidden[best].sum(0).tolist()
    order = sorted((index for index, share in enumerate(shares) if share), key=lambda index: -shares[index])
    return Sight(fraction, tuple(things[index] for index in order))


def _rays(a: Body, b: Body, ux: float, uy: float) -> tuple[Floats, Floats, Floats, Floats]:
    """Seen from above: where each starts, and how far it runs in x and y."""
    lean = _RAY_LEAN * a.girth
    spread = _RAY_COLUMN * b.girth - lean
    return a.x - uy * lean, a.y + ux * lean, b.x - a.x - uy * spread, b.y - a.y + ux * spread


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
    return np.concatenate((*parts, _hidden_by_landscape(terrain, a, b, ux, uy)), axis=2)


def _hidden_by_landscape(terrain: Terrain, a: Body, b: Body, ux: float, uy: float) -> NDArray[np.bool_]:
    """As `_hidden`, for every wood and then every terrace."""
    woods, terraces = landscape_of(terrain)
    rays = np.array(_rays(a, b, ux, uy))
    count = len(terrain.woods)
    hidden = np.zeros((len(_RAY_LEAN), len(ROWS), count + len(terrain.terraces)), bool)
    hidden[:, :, :count] = woods.too_deep(np.arange(count), rays.repeat(count, 2), a.radius, b.radius)[:, None]
    ray, step, t = terraces.crossings(np.arange(len(terrain.terraces)), rays.repeat(len(terrain.terraces), 2))
    eye = a.z + EYE * a.height
    under = eye + t * (b.z + _ROWS * b.height - eye)[:, None] < terraces.tops[step]
    row, hit = np.nonzero(under & (t > 0) & (t < 1))
    hidden[ray[hit], row, count + step[hit]] = True
    return hidden


def _hidden(
    screens: _Screens, near: NDArray[np.intp], bodies: Sequence[Body], a: Body, b: Body, ux: float, uy: float
) -> NDArray[np.bool_]:
    """For each ray seen from above, each row of the target and each obstacle: is that point behind it?"""
    ox, oy, dx, dy = _rays(a, b, ux, uy)
    nx, ny, offset = screens.planes[:, :, None, near]
    room = offset + 1e-9 - ox * nx - oy * ny
    speed = dx * nx + dy * ny
    speed[speed == 0] = 1e-30
    t = room / speed
    entering = speed < 0
    enter = np.where(entering, t, 0.0).max(0)
    leave = np.where(entering, 1.0, t).min(0)
    heights = screens.heights[near]
    if bodies:
        cx, cy, girth, bottom, top = np.array([(o.x, o.y, o.girth, o.z, o.z + o.height) for o in bodies]).T
        cx, cy = cx - ox, cy - oy
        square = dx * dx + dy * dy + 1e-18
        middle = (cx * dx + cy * dy) / square
        half = np.sqrt(np.maximum(middle * middle - (cx * cx + cy * cy - girth * girth) / square, 0.0))
        enter = np.concatenate((enter, middle - half), axis=1)
        leave = np.concatenate((leave, middle + half), axis=1)
        heights = np.concatenate((heights, np.stack((bottom, top), axis=1)))
    enter, leave = np.maximum(enter, 0.0)[:, None], np.minimum(leave, 1.0)[:, None]

    eye = a.z + EYE * a.height
    rise = (b.z + _ROWS * b.height - eye)[:, None]
    z_in, z_out = eye + enter * rise, eye + leave * rise
    hidden: NDArray[np.bool_] = (
        (enter < leave) & (np.minimum(z_in, z_out) < heights[:, 1]) & (np.maximum(z_in, z_out) > heights[:, 0])
    )
    return hidden
