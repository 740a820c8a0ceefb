"""The parts of the table that a mission gives each side."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.basics import View
from wargame.table.geometry import Body, Point

CORNERS = ("top left", "top right", "bottom right", "bottom left")
EAST, SOUTH, WEST, NORTH = (k * math.pi / 2 for k in range(4))
_EDGES = ((NORTH, WEST), (NORTH, EAST), (SOUTH, EAST), (SOUTH, WEST))
HOME = "home"


def quarter(scene: View, corner: int) -> BaseGeometry:
    width, depth = scene.rules.terrain.width / 2, scene.rules.terrain.depth / 2
    x, y = width * (corner in (1, 2)), depth * (corner > 1)
    return shapely.box(x, y, x + width, y + depth)


def quarter_at(scene: View, point: Point) -> int:
    right, bottom = point[0] > scene.rules.terrain.width / 2, point[1] > scene.rules.terrain.depth / 2
    return 3 - right if bottom else int(right)


def home(scene: View, side: int) -> int:
    return scene.state.notes[HOME][side]


def zone(scene: View, side: int) -> BaseGeometry:
    return quarter(scene, home(scene, side))


def room_to_edge(scene: View, body: Body, angle: float) -> float:
    """How far the base can go that way."""
    terrain, rooms = scene.rules.terrain, []
    for step, at, size in ((math.cos(angle), body.x, terrain.width), (math.sin(angle), body.y, terrain.depth)):
        if abs(step) > 1e-6:
            rooms.append(((size - at if step > 0 else at) - body.radius) / abs(step))
    return min(rooms)


def line_of_retreat(scene: View, side: int, point: Point) -> float:
    """Toward the nearest table edge of the side's zone."""
    spot = Body(-1, *point, 0.0, 0.0, 0.0)
    return min(_EDGES[home(scene, side)], key=lambda angle: room_to_edge(scene, spot, angle))
