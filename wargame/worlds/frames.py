"""Moving, turning, stretching and reshaping one piece. Whatever comes back is as valid as a file's."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.schema import parse
from wargame.table.battlefield import (
    Battlefield,
    BunkerSite,
    Container,
    Crater,
    House,
    Ladder,
    Manhole,
    Piece,
    Ruin,
    Run,
    Tank,
    Tower,
    Walkway,
)
from wargame.table.geometry import XY, Corners, bearing, rectangle
from wargame.table.terrain import MANHOLE
from wargame.worlds.generators import Draft

_THIN = 0.05
_GRADES = ("open", "difficult", "very difficult", "dangerous", "impassable")


class Frame(NamedTuple):
    """The box round a piece. Its length lies along its angle, which is in degrees."""

    centre: XY
    angle: float
    length: float
    width: float

    @property
    def corners(self) -> Corners:
        return rectangle(self.centre, self.length, self.width, math.radians(self.angle))

    def local(self, point: XY) -> XY:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        return x * cos + y * sin, y * cos - x * sin

    def world(self, point: XY) -> XY:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return self.centre[0] + point[0] * cos - point[1] * sin, self.centre[1] + point[0] * sin + point[1] * cos

    def shifted(self, east: float, south: float) -> "Frame":
        return self._replace(centre=(self.centre[0] + east, self.centre[1] + south))


def frame_of(piece: Piece) -> Frame:
    """One that has no angle of its own lies along its first side, which turning and stretching both keep true."""
    if isinstance(piece, Tower | Container | House):
        return Frame(piece.at, piece.angle, *piece.size)
    if isinstance(piece, BunkerSite):
        return Frame(piece.at, piece.angle, piece.length, piece.width)
    if isinstance(piece, Tank | Crater):
        return Frame(piece.at, 0, 2 * piece.radius, 2 * piece.radius)
    if isinstance(piece, Ladder):
        return Frame(piece.at, piece.angle, 0.8, 0.6)
    if isinstance(piece, Manhole):
        return Frame(piece.at, 0, 2 * MANHOLE, 2 * MANHOLE)
    points = piece.line if isinstance(piece, Run | Walkway) else piece.outline
    axes = Frame((0, 0), round(math.degrees(bearing(points[0], points[1])), 1) % 360, 0, 0)
    along, across = zip(*map(axes.local, points), strict=True)
    middle = (min(along) + max(along)) / 2, (min(across) + max(across)) / 2
    return Frame(axes.world(middle), axes.angle, max(along) - min(along), max(across) - min(across))


@lru_cache(maxsize=1024)
def shape_of(piece: Piece) -> BaseGeometry:
    """The ground that it takes."""
    if isinstance(piece, Run):
        return shapely.LineString(piece.line).buffer(piece.thickness / 2, cap_style="square", join_style="mitre")
    if isinstance(piece, Ladder):
        return shapely.Polygon(frame_of(piece).corners)
    if isinstance(piece, Manhole):
        return shapely.Point(piece.at).buffer(MANHOLE, quad_segs=4)
    if isinstance(piece, Ruin):
        walls = [shapely.LineString(run.line).buffer(run.thickness / 2, join_style="mitre") for run in piece.walls]
        outlines = [piece.outline, *(floor.outline for floor in piece.floors)]
        return shapely.union_all([*map(shapely.Polygon, outlines), *walls])
    return shapely.Polygon(piece.outline)


def ground_of(pieces: Iterable[Piece]) -> BaseGeometry:
    return shapely.union_all([shape_of(piece) for piece in pieces])


def name_of(piece: Piece) -> str:
    return piece.name or (f"{piece.kind} ground" if piece.kind in _GRADES else piece.kind)


def pieces_of(drafts: Iterable[Draft]) -> tuple[Piece, ...]:
    return parse(Battlefield, {"name": "Pieces", "size": (12, 12), "terrain": list(drafts)}).terrain


def altered(piece: Piece, **keys: Any) -> Piece:
    return parse(type(piece), piece.plain() | keys)


def tidy(point: XY) -> XY:
    return round(point[0], 3) + 0.0, round(point[1], 3) + 0.0


def _mapped(draft: Draft, move: Callable[[XY], XY]) -> Draft:
    """Neighbouring corners that come to one place become one corner."""
    new: Draft = {key: [_mapped(part, move) for part in draft[key]] for key in ("walls", "floors") if key in draft}
    for key in ("outline", "line"):
        if key in draft:
            points = [point for point, _ in groupby(tidy(move(tuple(each))) for each in draft[key])]
            new[key] = points[:-1] if key == "outline" and points[0] == points[-1] else points
    return draft | new | ({"at": tidy(move(draft["at"]))} if "at" in draft else {})


def warped(piece: Piece, old: Frame, new: Frame) -> Piece:
    """As it would be if it were fixed to a frame that changed from the old to the new."""
    along, across = (after / before if before > _THIN else 1.0 for before, after in zip(old[2:], new[2:], strict=True))

    def move(point: XY) -> XY:
        x, y = old.local(point)
        return new.world((x * along, y * across))

    draft, own = _mapped(piece.plain(), move), frame_of(piece)
    askew = abs(math.sin(math.radians(own.angle - old.angle))) > 0.7
    size = round(own.length * (across if askew else along), 3), round(own.width * (along if askew else across), 3)
    if isinstance(piece, Tower | Container | House | BunkerSite | Ladder):
        draft["angle"] = round(piece.angle + new.angle - old.angle, 1) % 360
    if isinstance(piece, Tower | Container | House):
        draft["size"] = size
    elif isinstance(piece, BunkerSite):
        draft["length"], draft["width"] = size
    elif isinstance(piece, Tank | Crater):
        draft["radius"] = max(size) / 2
    return parse(type(piece), draft)


def corners_in(piece: Piece) -> list[XY]:
    """Those that can be moved one by one. A ruin's walls and floors have theirs."""
    draft = piece.plain()
    parts = [draft, *draft.get("walls", ()), *draft.get("floors", ())]
    return list(dict.fromkeys(tuple(each) for part in parts for each in part.get("outline", part.get("line", ()))))


def reshaped(piece: Piece, corner: XY, to: XY) -> Piece:
    return parse(type(piece), _mapped(piece.plain(), lambda point: to if point == corner else point))


def sides_of(piece: Piece) -> list[tuple[XY, XY]]:
    """Those that can take another corner."""
    if isinstance(piece, Run):
        return list(zip(piece.line, piece.line[1:], strict=False))
    if isinstance(piece, Ladder | Manhole) or "outline" not in type(piece).model_fields:
        return []
    return list(zip(piece.outline, piece.outline[1:] + piece.outline[:1], strict=True))


def with_corner(piece: Piece, side: int, at: XY) -> Piece:
    key = "line" if isinstance(piece, Run) else "outline"
    points = getattr(piece, key)
    return altered(piece, **{key: [*points[: side + 1], tidy(at), *points[side + 1 :]]})
