"""Whether two models see each other at all. It traces the rays of `sight` singly, up to the first clear one."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from wargame.table.geometry import Body, half_planes
from wargame.table.sight import COLUMNS, EYE, LEANS, ROWS, screening, sight
from wargame.table.terrain import Prism, Terrain

_SIDES = sorted(product(LEANS, COLUMNS), key=lambda sides: -abs(sum(sides)))
"""The outermost rays first: they are the likeliest to get round something."""


class _Screen:
    __slots__ = ("bottom", "east", "north", "planes", "radius", "south", "top", "west", "x", "y")

    def __init__(self, prism: Prism) -> None:
        self.west, self.north, self.east, self.south = prism.bounds
        self.x, self.y = (self.west + self.east) / 2, (self.north + self.south) / 2
        self.radius = math.hypot(self.east - self.x, self.south - self.y)
        self.bottom, self.top = prism.bottom, prism.top
        self.planes = [(nx, ny, offset + 1e-9) for nx, ny, offset in half_planes(prism.corners)]

    def cut(self, x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
        """Where a ray enters and leaves, from 0 at its start to 1 at its end. If it misses, it leaves no later."""
        enter, leave = 0.0, 1.0
        for nx, ny, offset in self.planes:
            speed = nx * dx + ny * dy + 1e-30
            t = (offset - nx * x - ny * y) / speed
            if speed < 0:
                if t > enter:
                    enter = t
            elif t < leave:
                leave = t
        return enter, leave


class _Bystander:
    __slots__ = ("body", "bottom", "top")

    def __init__(self, body: Body) -> None:
        self.body, self.bottom, self.top = body, body.z, body.z + body.height

    def cut(self, x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
        x, y, square = self.body.x - x, self.body.y - y, dx * dx + dy * dy + 1e-18
        middle = (x * dx + y * dy) / square
        half = math.sqrt(max(middle * middle - (x * x + y * y - self.body.girth**2) / square, 0.0))
        return max(middle - half, 0.0), min(middle + half, 1.0)


@lru_cache(maxsize=16)
def _screens(terrain: Terrain) -> list[_Screen]:
    """The tallest first: they are the likeliest to stop a ray."""
    return sorted(map(_Screen, terrain.screens), key=lambda screen: screen.bottom - screen.top)


def sees(terrain: Terrain, a: Body, b: Body, others: Iterable[Body] = ()) -> bool:
    """The same as `sight(...).visible`, and like that it is mutual."""
    if b.id < a.id:
        a, b = b, a
    bodies, ux, uy, _ = screening(a, b, others)
    if terrain.woods or terrain.terraces or any(body.hull or not body.radius for body in (a, b, *bodies)):
        return sight(terrain, a, b, bodies).visible
    return _glance(terrain, a, b, bodies, ux, uy)


@lru_cache(maxsize=4096)
def _glance(terrain: Terrain, a: Body, b: Body, bodies: tuple[Body, ...], ux: float, uy: float) -> bool:
    width = max(a.girth, b.girth) + 1e-6
    west, east = min(a.x, b.x) - width, max(a.x, b.x) + width
    north, south = min(a.y, b.y) - width, max(a.y, b.y) + width
    low, high, line = min(a.z, b.z), max(a.z + a.height, b.z + b.height), a.y * ux - a.x * uy
    things: list[_Screen | _Bystander] = [
        s
        for s in _screens(terrain)
        if s.west < east and s.east > west and s.north < south and s.south > north
        if s.bottom < high and s.top > low and abs(s.y * ux - s.x * uy - line) < s.radius + width
    ]
    outermost = _ray(a, b, ux, uy, -1, -1), _ray(a, b, ux, uy, 1, 1)
    for wall in things:
        # What is convex and meets both outermost rays meets all that lie between them.
        if wall.bottom <= low and wall.top >= high:
            enter, leave = wall.cut(*outermost[0])
            if enter < leave:
                enter, leave = wall.cut(*outermost[1])
                if enter < leave:
                    return False
    things += map(_Bystander, bodies)
    return _any_ray_clear(things, a, b, ux, uy) or _any_ray_clear(things, b, a, -ux, -uy)


def _ray(a: Body, b: Body, ux: float, uy: float, lean: float, column: float) -> tuple[float, float, float, float]:
    lean *= a.girth
    spread = column * b.girth - lean
    return a.x - uy * lean, a.y + ux * lean, b.x - a.x - uy * spread, b.y - a.y + ux * spread


def _any_ray_clear(things: list[_Screen | _Bystander], a: Body, b: Body, ux: float, uy: float) -> bool:
    eye = a.z + EYE * a.height
    rises = [b.z + row * b.height - eye for row in ROWS]
    for lean, column in _SIDES:
        (x, y, dx, dy), clear = _ray(a, b, ux, uy, lean, column), rises
        for place, thing in enumerate(things):
            enter, leave = thing.cut(x, y, dx, dy)
            if enter < leave:
                top, bottom = thing.top, thing.bottom
                clear = [
                    rise
                    for rise in clear
                    if (eye + enter * rise >= top and eye + leave * rise >= top)
                    or (eye + enter * rise <= bottom and eye + leave * rise <= bottom)
                ]
                if not clear:
                    # What stopped this ray will probably stop the next.
                    things.insert(0, things.pop(place))
                    break
        else:
            return True
    return False
