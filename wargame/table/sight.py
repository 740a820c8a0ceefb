"""Who sees whom, how much of them, and what is in the way."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wargame.table.geometry import Body, half_planes
from wargame.table.terrain import Prism, Terrain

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
    """The terrain's sight-stopping prisms as arrays, padded to one corner count."""

    def __init__(self, terrain: Terrain) -> None:
        self.prisms = terrain.screens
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


_screens = lru_cache(maxsize=16)(_Screens)


def sight(terrain: Terrain, looker: Body, target: Body, others: Iterable[Body] = ()) -> Sight:
    """The looker's best view of the target, past the terrain and the bodies of `others`."""
    dx, dy = target.x - looker.x, target.y - looker.y
    length = math.hypot(dx, dy)
    ux, uy = (dx / length, dy / length) if length > 1e-9 else (1.0, 0.0)
    width = max(looker.girth, target.girth)
    screening = []
    for other in others:
        ox, oy = other.x - looker.x, other.y - looker.y
        if (
            abs(oy * ux - ox * uy) < width + other.girth
            and -other.girth < ox * ux + oy * uy < length + other.girth
            and other.id != looker.id
            and other.id != target.id
        ):
            screening.append(other)
    return _trace(terrain, looker, target, tuple(screening), ux, uy, length)


@lru_cache(maxsize=4096)
def _trace(terrain: Terrain, a: Body, b: Body, bodies: tuple[Body, ...], ux: float, uy: float, length: float) -> Sight:
    screens = _screens(terrain)
    margin = 1e-6
    near = screens.in_corridor(a, ux, uy, length + margin, max(a.girth, b.girth) + margin)
    if not len(near) and not bodies:
        return CLEAR
    hidden = _hidden(screens, near, bodies, a, b, ux, uy).reshape(len(LEANS), _POINTS, -1)
    counts = hidden.any(2).sum(1).tolist()
    best = counts.index(min(counts))
    if counts[best] == 0:
        return CLEAR
    fraction = 1 - counts[best] / _POINTS
    if fraction == 0 and not _hidden(screens, near, bodies, b, a, -ux, -uy).any(2).all():
        fraction = GLIMPSE
    things: list[Prism | Body] = [*(screens.prisms[index] for index in near.tolist()), *bodies]
    shares = hidden[best].sum(0).tolist()
    order = sorted((index for index, share in enumerate(shares) if share), key=lambda index: -shares[index])
    return Sight(fraction, tuple(things[index] for index in order))


def _hidden(
    screens: _Screens, near: NDArray[np.intp], bodies: tuple[Body, ...], a: Body, b: Body, ux: float, uy: float
) -> NDArray[np.bool_]:
    """For each ray seen from above, each row of the target and each obstacle: is that point behind it?"""
    lean = _RAY_LEAN * a.girth
    spread = _RAY_COLUMN * b.girth - lean
    ox, oy = a.x - uy * lean, a.y + ux * lean
    dx, dy = b.x - a.x - uy * spread, b.y - a.y + ux * spread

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
