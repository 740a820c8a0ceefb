"""A battlefield's pieces as convex prisms: one set that stops sight, one that stops bases."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import pairwise

import shapely
from shapely import LineString, Polygon

from wargame.table.battlefield import (
    SLAB,
    Battlefield,
    Container,
    Crater,
    Ladder,
    Manhole,
    Patch,
    Piece,
    Ruin,
    Run,
    Tank,
    Tower,
    Walkway,
)
from wargame.table.geometry import XY, Body, Corners, bearing, convex_parts, flat, polar, rectangle

STOREY = 3.0
SILL = 0.75
LINTEL = 2.1
WINDOW = 1.0
BAY = 2.2
RIM = 0.35
MANHOLE = 0.5
"""Its radius."""


class Role(Enum):
    WALL = auto()
    """Can be climbed over, but not stood on."""
    DECK = auto()
    """Can be stood on."""
    IMPASSABLE = auto()
    DIFFICULT = auto()
    DANGEROUS = auto()
    LADDER = auto()
    SCREEN = auto()
    """Stops sight only."""


@dataclass(frozen=True, eq=False)
class Prism:
    piece: int
    name: str
    role: Role
    corners: Corners
    bottom: float
    top: float
    steps: int = 1
    """How many times over it slows a base: 2 for very difficult ground."""

    @cached_property
    def polygon(self) -> Polygon:
        return Polygon(self.corners)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        return self.polygon.bounds

    def covers(self, x: float, y: float) -> bool:
        west, north, east, south = self.bounds
        return west <= x <= east and north <= y <= south and bool(shapely.intersects_xy(self.polygon, x, y))

    def distance(self, body: Body) -> float:
        """From the base's rim, diagonally."""
        across = max(0.0, self.polygon.distance(shapely.Point(body.x, body.y)) - body.radius)
        return math.hypot(across, max(0.0, self.bottom - body.z, body.z - self.top))


def stretch(a: XY, b: XY, start: float, end: float, thickness: float) -> Corners:
    """The part of a wall from `start` to `end` inches along it."""
    angle = bearing(a, b)
    return rectangle(polar(a, angle, (start + end) / 2), end - start, thickness, angle)


def windows(run: Run, a: XY, b: XY) -> list[tuple[float, float]]:
    """Where the windows of one straight wall start and end, in inches along it."""
    length = flat(a, b)
    count = int(length / BAY) if run.windows and run.height > LINTEL else 0
    middles = [length * (k + 0.5) / count for k in range(count)]
    return [(middle - WINDOW / 2, middle + WINDOW / 2) for middle in middles]


class Terrain:
    def __init__(self, battlefield: Battlefield) -> None:
        self.battlefield = battlefield
        self.width, self.depth = battlefield.size
        self.screens: list[Prism] = []
        self.blocks: list[Prism] = []
        self.areas: list[Prism] = []
        self.ladders: list[Prism] = []
        self.manholes: list[XY] = []
        for index, piece in enumerate(battlefield.terrain):
            self._add(index, piece)
        self.decks = [block for block in self.blocks if block.role is Role.DECK]
        self.levels = sorted({0.0, *(deck.top for deck in self.decks)})

    def surfaces(self, x: float, y: float) -> list[float]:
        """The heights at which this spot has something to stand on, lowest first."""
        return sorted({0.0, *(deck.top for deck in self.decks if deck.covers(x, y))})

    @cached_property
    def footprints(self) -> dict[int, Polygon]:
        """For each piece that stops or slows a base, the convex outline of the ground that it takes."""
        corners: dict[int, list[XY]] = {}
        for prism in (*self.blocks, *self.areas):
            corners.setdefault(prism.piece, []).extend(prism.corners)
        hulls: dict[int, object] = {piece: LineString(points).convex_hull for piece, points in sorted(corners.items())}
        return {piece: hull for piece, hull in hulls.items() if isinstance(hull, Polygon)}

    def piece_name(self, index: int) -> str:
        piece = self.battlefield.terrain[index]
        return piece.name or f"{piece.kind} ground"

    def separates(self, a: Body, b: Body) -> Prism | None:
        """What keeps two bases from touching: a barrier between them, or the deck that one stands on."""
        line = LineString([(a.x, a.y), (b.x, b.y)])
        low, high = sorted((a.z, b.z))
        return next((p for p in self.blocks if p.top > low and p.bottom <= high and p.polygon.intersects(line)), None)

    def _add(self, index: int, piece: Piece) -> None:
        name = self.piece_name(index)
        if isinstance(piece, Ruin):
            for run in piece.walls:
                self._add_run(index, f"{name} wall", run)
            for floor in piece.floors:
                self._add_solid(index, f"{name} floor", Role.DECK, floor.outline, floor.height - SLAB, floor.height)
        elif isinstance(piece, Run):
            self._add_run(index, name, piece)
        elif isinstance(piece, Tower | Walkway):
            self._add_gantry(index, name, piece)
        elif isinstance(piece, Container | Tank):
            self._add_solid(index, name, Role.DECK, piece.outline, 0, piece.height)
        elif isinstance(piece, Ladder):
            self.ladders.append(Prism(index, name, Role.LADDER, piece.outline, piece.bottom, piece.top))
        elif isinstance(piece, Manhole):
            self.manholes.append(piece.at)
        elif isinstance(piece, Crater):
            self.areas.append(Prism(index, name, Role.DIFFICULT, piece.outline, 0, 0))
            for a, b in pairwise(piece.outline + piece.outline[:1]):
                self.screens.append(Prism(index, f"{name} rim", Role.SCREEN, stretch(a, b, 0, flat(a, b), 0.2), 0, RIM))
        else:
            self._add_patch(index, name, piece)

    def _add_gantry(self, index: int, name: str, piece: Tower | Walkway) -> None:
        underside = piece.height - SLAB
        if isinstance(piece, Tower):
            for leg in piece.legs:
                self._add_solid(index, f"{name} leg", Role.WALL, leg, piece.bottom, underside)
            if piece.solid:
                underside = piece.bottom
        self._add_solid(index, name, Role.DECK, piece.outline, underside, piece.height)
        for run in piece.walls:
            self._add_run(index, f"{name} parapet", run)

    def _add_patch(self, index: int, name: str, patch: Patch) -> None:
        for part in convex_parts(patch.outline):
            if patch.kind == "impassable":
                self.blocks.append(Prism(index, name, Role.IMPASSABLE, part, 0, math.inf))
                if patch.height:
                    self.screens.append(Prism(index, name, Role.SCREEN, part, 0, patch.height))
            elif patch.kind != "road":
                role = Role.DANGEROUS if patch.kind == "dangerous" else Role.DIFFICULT
                self.areas.append(Prism(index, name, role, part, 0, 0, 2 if patch.kind == "very difficult" else 1))

    def _add_solid(self, index: int, name: str, role: Role, outline: Corners, bottom: float, top: float) -> None:
        for part in convex_parts(outline):
            prism = Prism(index, name, role, part, bottom, top)
            self.blocks.append(prism)
            self.screens.append(prism)

    def _add_run(self, index: int, name: str, run: Run) -> None:
        half = run.thickness / 2
        for a, b in pairwise(run.line):
            end = flat(a, b) + half
            whole = stretch(a, b, -half, end, run.thickness)
            openings = windows(run, a, b)
            if not openings:
                self._add_solid(index, name, Role.WALL, whole, run.bottom, run.top)
                continue
            # A base cannot pass through a window, so only sight gets the pillars and bands.
            self.blocks.append(Prism(index, name, Role.WALL, whole, run.bottom, run.top))
            edges = [-half, *(edge for opening in openings for edge in opening), end]
            for start, stop in zip(edges[::2], edges[1::2], strict=True):
                pillar = stretch(a, b, start, stop, run.thickness)
                self.screens.append(Prism(index, name, Role.SCREEN, pillar, run.bottom, run.top))
            for storey in range(math.ceil((run.height - LINTEL) / STOREY) + 1):
                bottom = max(0.0, storey * STOREY - STOREY + LINTEL)
                top = min(run.height, storey * STOREY + SILL)
                self.screens.append(Prism(index, name, Role.SCREEN, whole, run.bottom + bottom, run.bottom + top))


@lru_cache(maxsize=16)
def terrain_of(battlefield: Battlefield) -> Terrain:
    """Battles on the same battlefield share one terrain, and with it everything cached on that."""
    return Terrain(battlefield)
