"""Closed buildings and bunkers: where they are entered, and where those inside look out."""

import math
from itertools import pairwise
from typing import NamedTuple

from wargame.table.battlefield import STOREY, House, Side
from wargame.table.geometry import XY, Point, bearing, flat, polar

STANDOFF = 0.1
"""How far outside its wall an opening's point is."""
EYE_LEVEL = 1.3
WINDOW_SPACING = 3.0


class Bunker(NamedTuple):
    name: str
    at: XY
    angle: float
    length: float
    width: float
    height: float


class Opening(NamedTuple):
    at: XY
    outward: float


def _spread(a: XY, b: XY, count: int) -> list[Opening]:
    """Evenly along the wall from a to b of a clockwise outline."""
    along = bearing(a, b)
    spots = (polar(a, along, flat(a, b) * (k + 0.5) / count) for k in range(count))
    return [Opening(polar(spot, along - math.pi / 2, STANDOFF), along - math.pi / 2) for spot in spots]


class Building:
    def __init__(self, house: House, cover: int) -> None:
        self.name, self.outline, self.height, self.storeys = house.name, house.outline, house.height, house.storeys
        self.roof, self.fortified, self.cover = house.roof, house.fortified, cover
        self.doors: list[Opening] = []
        self.windows: list[Opening] = []
        for side, (a, b) in zip(Side, pairwise(self.outline + self.outline[:1]), strict=True):
            if side in house.doors:
                self.doors += _spread(a, b, 1)
            if side in house.windows:
                self.windows += _spread(a, b, max(1, int(flat(a, b) / WINDOW_SPACING + 1e-6)))
        self.doorways: tuple[XY, ...] = tuple(door.at for door in self.doors)

    def openings(self, storey: int) -> tuple[Point, ...]:
        """Where those on this storey look from and are seen: its windows, and on the ground the doorways too."""
        spots = [window.at for window in self.windows]
        if storey == 0:
            spots = [*self.doorways, *(spot for spot in spots if all(flat(spot, door) > 0.5 for door in self.doorways))]
        return tuple((x, y, storey * STOREY + EYE_LEVEL) for x, y in spots)
