"""Which part of the table is in view, and which floor."""

import math

from pygame import Rect

from wargame.table.geometry import XY, Point
from wargame.table.terrain import Terrain

MOST_ZOOM = 4.0
CLOSE_UP = 2.2


class Camera:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.viewport = Rect(0, 0, 1, 1)
        self.headroom = 0
        """The pixels along the top that the whole table leaves free for buttons."""
        self.zoom = 1.0
        self.centre: XY = (terrain.width / 2, terrain.depth / 2)
        self.overhangs = [deck for deck in terrain.decks if deck.bottom > 0]
        self.floors = sorted({0.0, *(deck.top for deck in self.overhangs)})
        self.floor = self.floors[-1]
        """Floors above this one are lifted off."""
        self._chosen_floor = self.floor
        self._goal: XY | None = None

    @property
    def ppi(self) -> float:
        """Pixels an inch."""
        view, terrain = self.viewport, self.terrain
        return self.zoom * min(view.width / terrain.width, (view.height - self.headroom) / terrain.depth)

    @property
    def key(self) -> tuple[object, ...]:
        return tuple(self.viewport), self.zoom, self.centre, self.floor

    @property
    def board(self) -> Rect:
        """The whole table, in the window's pixels."""
        (left, top), (right, bottom) = self.pixel((0, 0)), self.pixel((self.terrain.width, self.terrain.depth))
        return Rect(round(left), round(top), round(right - left), round(bottom - top))

    def pixel(self, point: Point | XY) -> XY:
        ppi = self.ppi
        return (
            self.viewport.centerx + (point[0] - self.centre[0]) * ppi,
            self.viewport.centery + self.headroom // 2 + (point[1] - self.centre[1]) * ppi,
        )

    def inches(self, pixel: XY) -> XY:
        return (
            self.centre[0] + (pixel[0] - self.viewport.centerx) / self.ppi,
            self.centre[1] + (pixel[1] - self.viewport.centery - self.headroom // 2) / self.ppi,
        )

    def surface_at(self, x: float, y: float) -> Point:
        """The highest surface in view at this spot."""
        lifted = {deck.top for deck in self.overhangs if deck.top > self.floor}
        return x, y, max(z for z in self.terrain.surfaces(x, y) if z not in lifted)

    def is_under_floor(self, point: Point) -> bool:
        x, y, z = point
        return any(z < deck.top <= self.floor and deck.covers(x, y) for deck in self.overhangs)

    def is_lifted_off(self, point: Point) -> bool:
        return point[2] > self.floor and point[2] in self.floors

    def show_floor(self, floor: float) -> None:
        self.floor = self._chosen_floor = floor

    def reveal(self, point: Point | None) -> None:
        """Goes back to the floor that the player chose, or to the point's own if it cannot be seen from there."""
        self.floor = self._chosen_floor
        if point and (self.is_under_floor(point) or self.is_lifted_off(point)):
            self.floor = max(floor for floor in self.floors if floor <= point[2])

    def zoom_at(self, pixel: XY, notches: float) -> None:
        before = self.inches(pixel)
        self.zoom = min(MOST_ZOOM, max(1.0, self.zoom * math.pow(1.2, notches)))
        after = self.inches(pixel)
        self.look_at(self.centre[0] + before[0] - after[0], self.centre[1] + before[1] - after[1])

    def pan(self, pixels: XY) -> None:
        self.look_at(self.centre[0] - pixels[0] / self.ppi, self.centre[1] - pixels[1] / self.ppi)

    @property
    def gliding(self) -> bool:
        return self._goal is not None

    def show(self, point: Point | XY) -> None:
        """Glides to a point that is out of view, or near the edge, where the small map may hide it."""
        inner = self.viewport.scale_by(0.7)
        if self.zoom > 1 and not inner.collidepoint(self.pixel(point)):
            self._goal = point[0], point[1]

    def glide(self, seconds: float) -> None:
        if goal := self._goal:
            (x, y), share = self.centre, min(1.0, 9 * seconds)
            self.look_at(x + (goal[0] - x) * share, y + (goal[1] - y) * share)
            self._goal = goal if not share or math.dist((x, y), self.centre) > 0.3 * share else None

    def toggle_close_up(self, point: Point | XY) -> None:
        self.zoom = CLOSE_UP if self.zoom == 1 else 1.0
        self.look_at(point[0], point[1])

    def fit(self, centre: XY, size: XY) -> None:
        """Shows at least this much of the table, and as little as may be of what lies beyond its edge."""
        view, terrain = self.viewport, self.terrain
        self.zoom = max(1.0, self.zoom / self.ppi * min(view.width / size[0], view.height / size[1]))
        across, down = min(view.width / self.ppi, terrain.width) / 2, min(view.height / self.ppi, terrain.depth) / 2
        self.centre = (
            min(max(centre[0], across), terrain.width - across),
            min(max(centre[1], down), terrain.depth - down),
        )

    def look_at(self, x: float, y: float) -> None:
        """The closer the view, the further its middle may stray from the table's."""
        self._goal = None
        width, depth, slack = self.terrain.width, self.terrain.depth, min(1.0, 1.3 * (1 - 1 / self.zoom)) / 2
        self.centre = (
            min(max(x, width * (0.5 - slack)), width * (0.5 + slack)),
            min(max(y, depth * (0.5 - slack)), depth * (0.5 + slack)),
        )
