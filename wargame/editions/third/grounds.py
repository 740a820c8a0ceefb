"""The parts of the table that a mission gives each side."""

import math
from dataclasses import dataclass

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.basics import View
from wargame.editions.third.missions import Aim, Edges, Ground, Home, Mission, Shape
from wargame.table.geometry import XY, Body, Point, bearing, flat
from wargame.table.terrain import Terrain

PLACES = (
    *(f"{name} corner" for name in ("top left", "top right", "bottom right", "bottom left")),
    *(f"{name} edge" for name in ("top", "right", "bottom", "left")),
)
"""What a side's home can be."""
TOP, RIGHT, BOTTOM, LEFT = range(4)
_OUTWARD = (-math.pi / 2, 0.0, math.pi / 2, math.pi)
HOME, OBJECTIVE = "home", "objective"
HOMES = {
    Home.QUARTER: (0, 1, 2, 3),
    Home.LONG_EDGE: (4, 6),
    Home.EDGE_OR_CORNER: (4, 6, 0, 1, 2, 3),
    Home.SHORT_EDGE: (7, 5),
}
INSTALLATION = (3.0, 3.0)
_CONVOY_START, _CORNER_EXIT = 36.0, 12.0


def opposite(home: int) -> int:
    return home - home % 4 + (home + 2) % 4


def homes_for(side: int, home: int) -> tuple[int, int]:
    """Both sides' homes, if this side has that one."""
    return (opposite(home), home) if side else (home, opposite(home))


def quarter_name(corner: int) -> str:
    return PLACES[corner].replace("corner", "quarter")


def outline_of(terrain: Terrain, piece: int) -> Polygon | None:
    corners = getattr(terrain.battlefield.terrain[piece], "outline", None)
    return terrain.footprints.get(piece) or (Polygon(corners) if corners else None)


def features(terrain: Terrain) -> dict[int, Polygon]:
    """The outline of each piece of terrain but the roads."""
    pieces = enumerate(terrain.battlefield.terrain)
    return {n: shape for n, piece in pieces if piece.kind != "road" and (shape := outline_of(terrain, n))}


@dataclass(frozen=True)
class Map:
    mission: Mission
    terrain: Terrain
    attacker: int
    homes: tuple[int, ...]
    piece: int = -1
    """The piece of terrain that is the objective. Otherwise that is the middle of the table."""

    @property
    def table(self) -> Polygon:
        return shapely.box(0, 0, self.terrain.width, self.terrain.depth)

    @property
    def corners(self) -> list[XY]:
        return [(0, 0), (self.terrain.width, 0), (self.terrain.width, self.terrain.depth), (0, self.terrain.depth)]

    @property
    def centre(self) -> XY:
        return self.terrain.width / 2, self.terrain.depth / 2

    @property
    def objective(self) -> BaseGeometry:
        (x, y), (length, width) = self.centre, INSTALLATION
        chosen = outline_of(self.terrain, self.piece) if self.piece >= 0 else None
        return chosen or shapely.box(x - length / 2, y - width / 2, x + length / 2, y + width / 2)

    def ground(self, side: int) -> Ground:
        return self.mission.ground(side != self.attacker)

    def forward(self, side: int) -> float:
        """The direction from the side's home to the enemy's."""
        home = self.homes[side]
        if home >= 4:
            return math.remainder(_OUTWARD[home - 4] + math.pi, math.tau)
        return bearing(self.corners[home], self.centre)

    def edge(self, edge: int) -> LineString:
        return LineString([self.corners[edge], self.corners[(edge + 1) % 4]])

    def quarter(self, corner: int) -> Polygon:
        width, depth = self.centre
        x, y = width * (corner in (1, 2)), depth * (corner > 1)
        return shapely.box(x, y, x + width, y + depth)

    def quarter_at(self, point: Point) -> int:
        right, bottom = point[0] > self.centre[0], point[1] > self.centre[1]
        return 3 - right if bottom else int(right)

    def home_edges(self, side: int) -> tuple[int, ...]:
        home = self.homes[side]
        return (home - 4,) if home >= 4 else ((home - 1) % 4, home)

    def edges(self, side: int, which: Edges) -> tuple[int, ...]:
        if which is Edges.OTHERS:
            return tuple([edge for edge in range(4) if edge not in self.home_edges(1 - side)])
        listed = {Edges.LONG: (TOP, BOTTOM), Edges.SHORT: (RIGHT, LEFT), Edges.HOME: self.home_edges(side)}
        return listed.get(which, (TOP, RIGHT, BOTTOM, LEFT))

    def strip(self, edges: tuple[int, ...], depth: float) -> BaseGeometry:
        bands = [self.edge(edge).buffer(depth, cap_style="flat") for edge in edges]
        return shapely.union_all(bands).intersection(self.table)

    def from_home(self, side: int, depth: float, which: Edges = Edges.HOME) -> BaseGeometry:
        """A corner reaches halfway along each of its edges."""
        band, home = self.strip(self.edges(side, which), depth), self.homes[side]
        return band.intersection(self.quarter(home)) if home < 4 and which is Edges.HOME else band

    def column(self, side: int, half_width: float) -> BaseGeometry:
        """Along the middle of the table, well back from the enemy's edge."""
        y = self.centre[1]
        road = shapely.box(0, y - half_width, self.terrain.width, y + half_width).intersection(self.table)
        return road.difference(self.from_home(1 - side, min(_CONVOY_START, self.centre[0])))

    def zone(self, side: int) -> BaseGeometry:
        ground, (x, y) = self.ground(side), self.centre
        depth = ground.depth
        match ground.shape:
            case Shape.HOME if self.mission.home is Home.QUARTER:
                return self.quarter(self.homes[side])
            case Shape.HOME:
                return self.from_home(side, depth)
            case Shape.OBJECTIVE:
                return self.objective.buffer(depth).intersection(self.table)
            case Shape.SQUARE:
                across = shapely.box(x - depth / 2, 0, x + depth / 2, 2 * y)
                return self.from_home(side, depth).intersection(across)
            case Shape.MIDDLE:
                return shapely.box(x - depth, 0, x + depth, 2 * y).intersection(self.table)
            case Shape.COLUMN:
                return self.column(side, depth)
            case Shape.CLEAR if self.ground(1 - side).shape is not Shape.CLEAR:
                return self.table.difference(self.zone(1 - side).buffer(depth))
        return self.table

    def exits(self, side: int) -> BaseGeometry | None:
        """The stretches of edge by which the side may leave."""
        if self.mission.aim is Aim.CONVOY and side != self.attacker:
            return self.edge(self.home_edges(self.attacker)[0])
        if self.mission.aim is Aim.BREAK_OUT and side == self.attacker:
            return self.table.exterior.intersection(self.strip((LEFT, RIGHT), _CORNER_EXIT))
        return None

    def third(self, side: int) -> BaseGeometry:
        """The third of the table at the side's own edge."""
        return self.from_home(side, self.terrain.width / 3)


def map_of(scene: View) -> Map:
    rules, notes = scene.rules, scene.state.notes
    usual = HOMES[rules.mission.home][0]
    homes = notes.get(HOME, (usual, opposite(usual)))
    return Map(rules.mission, rules.terrain, rules.attacker, homes, notes.get(OBJECTIVE, (-1,))[0])


def room_to_edge(scene: View, body: Body, angle: float) -> float:
    """How far the base can go that way."""
    terrain, rooms = scene.rules.terrain, []
    for step, at, size in ((math.cos(angle), body.x, terrain.width), (math.sin(angle), body.y, terrain.depth)):
        if abs(step) > 1e-6:
            rooms.append(((size - at if step > 0 else at) - body.radius) / abs(step))
    return min(rooms)


def rally_point(scene: View, side: int) -> XY | None:
    """Where its units fall back to and regroup, if that is not an edge."""
    chart = map_of(scene)
    return chart.centre if chart.ground(side).retreat is Edges.CENTRE else None


def line_of_retreat(scene: View, side: int, point: Point) -> float:
    if rally := rally_point(scene, side):
        return bearing(point, rally) if flat(point, rally) else 0.0
    chart, spot = map_of(scene), Body(-1, *point, 0.0, 0.0, 0.0)
    edges = chart.edges(side, chart.ground(side).retreat)
    return min((_OUTWARD[edge] for edge in edges), key=lambda angle: room_to_edge(scene, spot, angle))
