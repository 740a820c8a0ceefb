"""Drafts of pieces, and the table on which they are laid out."""

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.table.geometry import XY, Corners, corners_of, polar, rectangle
from wargame.worlds.generators import Draft

_TURNING = ("container", "tower", "ladder", "building", "bunker")
PAINTS = ("#8a4a38", "#43707a", "#56704a", "#96803c", "#6a5a72")


def moved(drafts: Iterable[Draft], to: XY, degrees: float = 0.0, about: XY = (0.0, 0.0)) -> list[Draft]:
    """Turned about one point, which then goes to the other."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def spot(point: XY) -> XY:
        x, y = point[0] - about[0], point[1] - about[1]
        return round(to[0] + x * cos - y * sin, 3) + 0.0, round(to[1] + x * sin + y * cos, 3) + 0.0

    def move(draft: Draft) -> Draft:
        new: dict[str, Any] = {key: [spot(p) for p in draft[key]] for key in ("outline", "line") if key in draft}
        new |= {key: [move(part) for part in draft[key]] for key in ("walls", "floors") if key in draft}
        new |= {"at": spot(draft["at"])} if "at" in draft else {}
        new |= {"angle": (draft.get("angle", 0) + degrees) % 360} if draft.get("kind") in _TURNING else {}
        return draft | new

    return [move(draft) for draft in drafts]


def _shape(draft: Draft) -> BaseGeometry:
    if "outline" in draft:
        return shapely.Polygon(draft["outline"])
    if "line" in draft:
        return shapely.LineString(draft["line"]).buffer(draft.get("width", 0.6) / 2, quad_segs=1)
    if "size" in draft or "length" in draft:
        length, width = draft.get("size") or (draft["length"], draft["width"])
        return shapely.Polygon(rectangle(draft["at"], length, width, math.radians(draft.get("angle", 0))))
    return shapely.Point(draft["at"]).buffer(draft.get("radius", 0.5), quad_segs=3)


def footprint(drafts: Iterable[Draft]) -> BaseGeometry:
    return shapely.union_all([_shape(draft) for draft in drafts])


def between(rng: Random, span: Sequence[float]) -> float:
    return round(rng.uniform(*span), 1)


def blob(rng: Random, length: float, width: float, at: XY = (0.0, 0.0)) -> Corners:
    """An uneven oval that fills these bounds. It is convex, so that it is one prism."""
    points = [polar((0, 0), math.tau * (k + rng.uniform(-0.3, 0.3)) / 13, rng.uniform(0.8, 1)) for k in range(13)]
    hull = shapely.Polygon(points).convex_hull
    assert isinstance(hull, shapely.Polygon)
    west, north, east, south = hull.bounds
    return tuple(
        (at[0] + ((x - west) / (east - west) - 0.5) * length, at[1] + ((y - north) / (south - north) - 0.5) * width)
        for x, y in corners_of(hull)
    )


def ruin(rng: Random, length: float, width: float, storeys: int) -> list[Draft]:
    """A tall corner, with any floor in it, and a low one across from it. The gaps between them pass a 50 mm base."""
    x, y = length / 2, width / 2
    tall = {"line": [(-x, y - rng.choice((0, 1.2))), (-x, -y), (x - rng.choice((0, 1.2)), -y)], "windows": True}
    low = {"line": [(x, min(y - 1, 2.6 - y)), (x, y), (max(2.6 - x, x - between(rng, (1.5, 3))), y)]}
    walls = [tall | {"height": 3 * storeys - between(rng, (0.2, 0.8))}, low | {"height": rng.choice((0.9, 1.3, 2.4))}]
    draft: Draft = {"kind": "ruin", "outline": rectangle((0, 0), length, width, 0), "walls": walls}
    if storeys == 1:
        return [draft]
    east, south = min(x - 1.6, between(rng, (3.6, 4.6)) - x), min(y - 2.3, 3.2 - y)
    floor = [(-x, -y), (east, -y), (east, south - 1.1), (east - 1.1, south), (-x, south)]
    return [draft | {"floors": [{"outline": floor}]}, {"kind": "ladder", "at": (1.4 - x, south + 0.1)}]


def barricade(rng: Random) -> list[Draft]:
    half = between(rng, (1.1, 1.6))
    return [{"kind": "barricade", "line": [(-half, 0), (half, 0)]}]


def container(rng: Random) -> list[Draft]:
    return [{"kind": "container", "at": (0, 0), "size": (between(rng, (4, 4.8)), 2.1), "colour": rng.choice(PAINTS)}]


def crate(rng: Random) -> list[Draft]:
    size = (side := between(rng, (1.2, 1.5)), side)
    return [{"kind": "container", "name": "crate", "at": (0, 0), "size": size, "height": 1.1, "colour": "#a08a4c"}]


class Plot:
    """Whatever is added is repeated, so that the table looks the same from `folds` sides."""

    def __init__(self, size: XY, folds: int = 1, rim: float = 0.0) -> None:
        self.size, self.folds, self.middle = size, folds, (size[0] / 2, size[1] / 2)
        self.room = shapely.box(rim, rim, size[0] - rim, size[1] - rim)
        self.pieces: list[Draft] = []
        self.storm: Draft | None = None
        self._taken: list[tuple[BaseGeometry, float]] = []

    def copies(self, drafts: list[Draft]) -> list[list[Draft]]:
        return [moved(drafts, self.middle, 360 * k / self.folds, self.middle) for k in range(self.folds)]

    def reserve(self, shape: BaseGeometry, gap: float = 0.0) -> None:
        self._taken.append((shape, gap))

    def is_free(self, shape: BaseGeometry, gap: float) -> bool:
        """Two things keep the smaller of their gaps, so a way stays open wherever both would block it."""
        return self.room.covers(shape) and all(shape.distance(other) > min(gap, own) for other, own in self._taken)

    def fits(self, drafts: list[Draft], gap: float) -> bool:
        shape = footprint(drafts)
        if not self.is_free(shape, gap):
            return False
        return all(shape.distance(footprint(copy)) > gap for copy in self.copies(drafts)[1:])

    def add(self, drafts: list[Draft], gap: float | None) -> None:
        """Without a gap, it takes no room."""
        for copy in self.copies(drafts):
            self.pieces += copy
            if gap is not None:
                self.reserve(footprint(copy), gap)

    def scatter(self, rng: Random, drafts: list[Draft], gap: float, step: int = 5, tries: int = 40) -> list[Draft]:
        """Somewhere free, turned by a multiple of `step` degrees. Returns it as it stands, or nothing."""
        for _ in range(tries):
            to = between(rng, (0, self.size[0])), between(rng, (0, self.size[1]))
            if self.fits(placed := moved(drafts, to, rng.randrange(0, 360, step)), gap):
                self.add(placed, gap)
                return placed
        return []
