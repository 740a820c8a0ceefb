"""A battlefield's pieces as convex prisms: one set that stops sight, one that stops bases.

Woods, the terraces of hills and shelters keep their whole outlines, which need not be convex.
"""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from wargame.table.battlefield import (
    SLAB,
    STOREY,
    Battlefield,
    BunkerSite,
    Container,
    Covering,
    Crater,
    Hill,
    House,
    Ladder,
    Manhole,
    Patch,
    Piece,
    Ruin,
    Run,
    Tank,
    Tower,
    Underfoot,
    Walkway,
    Wood,
)
from wargame.table.buildings import Building, Bunker
from wargame.table.features import EVERYONE, Going, Hazard, Mover
from wargame.table.geometry import XY, Body, Corners, bearing, convex_parts, corners_of, flat, polar, rectangle

SILL = 0.75
LINTEL = 2.1
WINDOW = 1.0
BAY = 2.2
MANHOLE = 0.5
"""Its radius."""
TERRACE = (1.0, 2.0)
"""The most that one step of a hill rises, and the most that it is set back from the step below."""
MOST_TERRACES = 6
USUAL_COVER = 5
FORTIFIED = 4
_COVER = {"hedge": 6, "fence": 6, "crops": 6, "trench": FORTIFIED}
_SHELTERING = ("crops", "rubble", "trench")
_SLOWING = {"difficult": 1, "very difficult": 2, "rubble": 1, "water": 1}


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
    SHELTER = auto()
    """Gives cover to whoever stands in it."""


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
    cover: int = USUAL_COVER
    """The save that it gives, in a game with cover saves."""
    going: Going | None = None

    @property
    def slows(self) -> tuple[Mover, ...]:
        return self.going.slows if self.going else EVERYONE

    @property
    def dice(self) -> int:
        """How many are rolled for a move through it, in a game that rolls."""
        return self.going.dice if self.going else 1 if self.steps > 1 else 2

    @cached_property
    def polygon(self) -> Polygon:
        return Polygon(self.corners)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        return self.polygon.bounds

    def covers(self, x: float, y: float) -> bool:
        west, north, east, south = self.bounds
        inside = west <= x <= east and north <= y <= south
        return inside and (self._fills_bounds or bool(shapely.intersects_xy(self.polygon, x, y)))

    @cached_property
    def _fills_bounds(self) -> bool:
        return self.polygon.equals(self.polygon.envelope)

    def distance(self, body: Body) -> float:
        """From the base's rim, diagonally."""
        if body.hull:
            across = self.polygon.distance(body.outline)
        else:
            across = max(0.0, self.polygon.distance(shapely.Point(body.x, body.y)) - body.radius)
        return math.hypot(across, max(0.0, self.bottom - body.z, body.z - self.top))


class Peril(NamedTuple):
    """A hazard, and where it lies."""

    name: str
    outline: BaseGeometry
    parts: list[Prism]
    hazard: Hazard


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


def terraces(hill: Hill) -> list[tuple[Corners, float]]:
    """The outline and the top of each step, lowest first. A narrow hill has narrow steps, so that it keeps a top."""
    foot = Polygon(hill.outline)
    count = min(math.ceil(hill.height / TERRACE[0]), MOST_TERRACES)
    tread = min(TERRACE[1], shapely.maximum_inscribed_circle(foot).length / count)
    return [
        (corners_of(part), hill.height * (step + 1) / count)
        for step in range(count)
        for part in shapely.get_parts(foot.buffer(-tread * step, join_style="mitre"))
        if not part.is_empty
    ]


class Terrain:
    def __init__(self, battlefield: Battlefield) -> None:
        self.battlefield = battlefield
        self.width, self.depth = battlefield.size
        self.screens: list[Prism] = []
        self.blocks: list[Prism] = []
        self.areas: list[Prism] = []
        self.pools: list[Prism] = []
        """The blocks that are impassable ground with no height."""
        self.ladders: list[Prism] = []
        self.manholes: list[XY] = []
        self.woods: list[Prism] = []
        self.terraces: list[Prism] = []
        self.shelters: list[Prism] = []
        self.buildings: dict[int, Building] = {}
        self.bunkers: list[Bunker] = []
        self.depths: list[Prism] = []
        """Impassable to those that cannot wade."""
        self.perils: list[Peril] = []
        for index, piece in enumerate(battlefield.terrain):
            self._add(index, piece)
        self.terraces.sort(key=lambda terrace: -terrace.top)
        if self.terraces:
            self.screens = [self._lifted(screen) for screen in self.screens]
        self.decks = [block for block in self.blocks if block.role is Role.DECK]
        self.levels = sorted({0.0, *(deck.top for deck in self.decks)})

    def surfaces(self, x: float, y: float) -> list[float]:
        """The heights at which this spot has something to stand on, lowest first."""
        return sorted({0.0, *[deck.top for deck in self.decks if deck.covers(x, y)]})

    def elevation(self, x: float, y: float) -> float:
        """How far hills lift whatever is at this spot. Only sight counts it: a base on a hill still has a z of 0."""
        for terrace in self.terraces:
            if terrace.covers(x, y):
                return terrace.top
        return 0.0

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
        return piece.name or (piece.kind if piece.kind in (*_SHELTERING, "water") else f"{piece.kind} ground")

    def separates(self, a: Body, b: Body) -> Prism | None:
        """What keeps two bases from touching: a barrier between them, or the deck that one stands on."""
        line = LineString([(a.x, a.y), (b.x, b.y)])
        low, high = sorted((a.z, b.z))
        return next((p for p in self.blocks if p.top > low and p.bottom <= high and p.polygon.intersects(line)), None)

    def _lifted(self, screen: Prism) -> Prism:
        """All of a piece that stands on a hill rises by as much as its middle does."""
        piece = self.battlefield.terrain[screen.piece]
        middle = (screen.polygon if isinstance(piece, Run) else self._middles[screen.piece]).centroid
        lift = self.elevation(middle.x, middle.y)
        return replace(screen, bottom=screen.bottom and screen.bottom + lift, top=screen.top + lift) if lift else screen

    @cached_property
    def _middles(self) -> dict[int, shapely.Point]:
        corners: dict[int, list[XY]] = {}
        for screen in self.screens:
            corners.setdefault(screen.piece, []).extend(screen.corners)
        return {piece: LineString(points).envelope.centroid for piece, points in corners.items()}

    def _cover(self, index: int) -> int:
        piece = self.battlefield.terrain[index]
        usual = FORTIFIED if isinstance(piece, House) and piece.fortified else _COVER.get(piece.kind, USUAL_COVER)
        return piece.cover if isinstance(piece, Covering) and piece.cover else usual

    def _prism(self, index: int, name: str, role: Role, corners: Corners, bottom: float, top: float) -> Prism:
        return Prism(index, name, role, corners, bottom, top, cover=self._cover(index))

    def _add(self, index: int, piece: Piece) -> None:
        name = self.piece_name(index)
        if isinstance(piece, Underfoot) and (piece.going or piece.hazards):
            self._add_own_rules(index, name, piece)
        if isinstance(piece, Ruin):
            self.shelters.append(self._prism(index, name, Role.SHELTER, piece.outline, 0, math.inf))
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
            if not piece.going:
                self.areas.append(self._prism(index, name, Role.DIFFICULT, piece.outline, 0, 0))
            self.shelters.append(self._prism(index, name, Role.SHELTER, piece.outline, 0, 0))
            for a, b in pairwise(piece.outline + piece.outline[:1]):
                rim = stretch(a, b, 0, flat(a, b), 0.2)
                self.screens.append(self._prism(index, f"{name} rim", Role.SCREEN, rim, 0, piece.rim))
        elif isinstance(piece, Wood):
            self.woods.append(self._prism(index, name, Role.SHELTER, piece.outline, 0, math.inf))
            self.shelters.append(self.woods[-1])
            if piece.dense and not piece.going:
                self._add_slowing(index, name, piece.outline)
        elif isinstance(piece, Hill):
            self.terraces += [self._prism(index, name, Role.SCREEN, step, 0, top) for step, top in terraces(piece)]
            if piece.steep and not piece.going:
                self._add_slowing(index, name, piece.outline)
        elif isinstance(piece, House):
            self.buildings[index] = Building(piece, self._cover(index))
            self._add_solid(index, name, Role.IMPASSABLE, piece.outline, 0, piece.height)
            if piece.roof:
                roof = self._prism(index, f"{name} roof", Role.SHELTER, piece.outline, piece.height, piece.height)
                self.shelters.append(roof)
        elif isinstance(piece, BunkerSite):
            self.bunkers.append(
                Bunker(name, piece.at, math.radians(piece.angle), piece.length, piece.width, piece.height)
            )
        else:
            self._add_patch(index, name, piece)

    def _add_own_rules(self, index: int, name: str, piece: Run | Crater | Patch | Wood | Hill) -> None:
        if isinstance(piece, Run):
            half = piece.thickness / 2
            outlines = [stretch(a, b, -half, flat(a, b) + half, piece.thickness) for a, b in pairwise(piece.line)]
        else:
            outlines = [piece.outline]
        parts = [part for outline in outlines for part in convex_parts(outline)]
        for hazard in piece.hazards:
            whole = shapely.union_all([Polygon(outline) for outline in outlines])
            self.perils.append(Peril(name, whole, [Prism(index, name, Role.DANGEROUS, p, 0, 0) for p in parts], hazard))
        if (going := piece.going) is None:
            return
        for part in parts:
            if going.slows:
                steps = 2 if going.dice == 1 else 1
                self.areas.append(Prism(index, name, Role.DIFFICULT, part, 0, 0, steps, self._cover(index), going))
            if going.legs_only:
                self.depths.append(Prism(index, name, Role.IMPASSABLE, part, 0, math.inf))

    def _add_slowing(self, index: int, name: str, outline: Corners, steps: int = 1) -> None:
        cover = self._cover(index)
        self.areas += [Prism(index, name, Role.DIFFICULT, part, 0, 0, steps, cover) for part in convex_parts(outline)]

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
        if patch.kind in _SHELTERING or (patch.cover and patch.kind != "impassable"):
            self.shelters.append(self._prism(index, name, Role.SHELTER, patch.outline, 0, 0))
        if patch.kind in _SLOWING and not patch.going:
            self._add_slowing(index, name, patch.outline, _SLOWING[patch.kind])
        for part in convex_parts(patch.outline):
            if patch.kind == "impassable":
                self.blocks.append(self._prism(index, name, Role.IMPASSABLE, part, 0, math.inf))
                if patch.height:
                    self.screens.append(self._prism(index, name, Role.SCREEN, part, 0, patch.height))
                else:
                    self.pools.append(self.blocks[-1])
            elif patch.kind == "dangerous":
                self.areas.append(self._prism(index, name, Role.DANGEROUS, part, 0, 0))

    def _add_solid(self, index: int, name: str, role: Role, outline: Corners, bottom: float, top: float) -> None:
        for part in convex_parts(outline):
            prism = self._prism(index, name, role, part, bottom, top)
            self.blocks.append(prism)
            self.screens.append(prism)

    def _add_run(self, index: int, name: str, run: Run) -> None:
        half, cover = run.thickness / 2, run.cover or self._cover(index)
        for a, b in pairwise(run.line):
            end = flat(a, b) + half
            whole = stretch(a, b, -half, end, run.thickness)
            openings = windows(run, a, b)
            if not openings:
                self.blocks.append(
                    Prism(index, name, Role.WALL, convex_parts(whole)[0], run.bottom, run.top, cover=cover)
                )
                self.screens.append(self.blocks[-1])
                continue
            # A base cannot pass through a window, so only sight gets the pillars and bands.
            self.blocks.append(Prism(index, name, Role.WALL, whole, run.bottom, run.top, cover=cover))
            edges = [-half, *(edge for opening in openings for edge in opening), end]
            for start, stop in zip(edges[::2], edges[1::2], strict=True):
                pillar = stretch(a, b, start, stop, run.thickness)
                self.screens.append(Prism(index, name, Role.SCREEN, pillar, run.bottom, run.top, cover=cover))
            for storey in range(math.ceil((run.height - LINTEL) / STOREY) + 1):
                bottom = run.bottom + max(0.0, storey * STOREY - STOREY + LINTEL)
                top = run.bottom + min(run.height, storey * STOREY + SILL)
                self.screens.append(Prism(index, name, Role.SCREEN, whole, bottom, top, cover=cover))


@lru_cache(maxsize=16)
def terrain_of(battlefield: Battlefield) -> Terrain:
    """Battles on the same battlefield share one terrain, and with it everything cached on that."""
    return Terrain(battlefield)
