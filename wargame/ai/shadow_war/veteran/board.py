"""The table as a net of places worth standing on, with rough walking distances between them."""

from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from wargame.ai.shadow_war.veteran.glimpses import Array, figures_at
from wargame.ai.walking import shortest_walks
from wargame.editions.shadow_war.falling import BRINK
from wargame.editions.shadow_war.hiding import HUGGING, cover_on
from wargame.editions.shadow_war.moving import ON_FOOT
from wargame.table.edges import open_edges
from wargame.table.geometry import Body, Point
from wargame.table.ground import ground_for
from wargame.table.terrain import Prism, Terrain

WALKER = Body(-1, 0.0, 0.0, 0.0, 0.63, 0.441, 1.4)
"""The net is made for the commonest base."""
SPACING = 1.5
NOOK = 0.17
LINK = 2.3
MOST_LINKS = 14
CLAMBER = 3.0
"""About what it costs to get over a barrier."""
NO_WAY = 30.0
"""Added to the straight distance where the net knows no way."""


def _union(prisms: list[Prism]) -> BaseGeometry:
    return shapely.union_all([prism.polygon for prism in prisms])


def _inside(shape: BaseGeometry, points: Array) -> Array:
    shapely.prepare(shape)
    found: Array = shapely.contains_xy(shape, points[..., 0], points[..., 1])
    return found


def _along(shape: BaseGeometry, step: float = 1.2) -> Array:
    """Points round its outlines."""
    rings = shapely.get_rings(shapely.get_parts(shape))
    steps = [np.linspace(0, ring.length, int(ring.length / step) + 1, endpoint=False) for ring in rings]
    found = [shapely.get_coordinates(shapely.line_interpolate_point(r, s)) for r, s in zip(rings, steps, strict=True)]
    return np.concatenate([np.zeros((0, 2)), *found])


class _Storey:
    def __init__(self, terrain: Terrain, z: float) -> None:
        self.z, radius = z, WALKER.radius
        table = shapely.box(radius, radius, terrain.width - radius, terrain.depth - radius)
        self.floor = _union([deck for deck in terrain.decks if deck.top == z]).buffer(0.01) if z else table
        blocks = [block for block in terrain.blocks if block.top > z and block.bottom < z + WALKER.height]
        low = [block for block in blocks if block.top - z <= ON_FOOT.clamber]
        self.walls = _union([block for block in blocks if block not in low]).buffer(0.45, quad_segs=2)
        self.barriers = _union([block for block in low if block.top - z >= ON_FOOT.leap]).buffer(0.3, quad_segs=2)
        self.rough = _union([area for area in terrain.areas if area.top == z])
        taken = _union(blocks).buffer(radius + 0.01, quad_segs=4)
        hugged = cover_on(terrain, z).buffer(radius + 0.04, quad_segs=4)
        rims, nooks = _along(hugged), _along(hugged, NOOK)
        nooks = nooks[_inside(self.floor, nooks) & _inside(table, nooks) & ~_inside(taken, nooks)]
        self.nooks = np.column_stack((nooks.round(3), np.full(len(nooks), z)))
        if z:
            rims = np.concatenate((rims, _along(self.floor.buffer(-0.7)), _along(self.floor.buffer(-radius - 1.05))))
        grid = np.mgrid[0.75 : terrain.width : SPACING, 0.75 : terrain.depth : SPACING].reshape(2, -1).T
        points = np.concatenate((rims, grid))
        points = points[_inside(self.floor, points) & _inside(table, points) & ~_inside(taken, points)]
        points = points[np.sort(np.unique((points // 0.75) @ (1, 1000), return_index=True)[1])]
        self.points = np.column_stack((points.round(3), np.full(len(points), z)))

    def costs(self, a: Array, b: Array) -> Array:
        way = a + np.array((0.25, 0.5, 0.75))[:, None, None] * (b - a)
        cost = np.hypot(*(b - a)[:, :2].T) * (1 + _inside(self.rough, way).mean(0))
        cost += CLAMBER * _inside(self.barriers, way).any(0)
        blocked = _inside(self.walls, way) | ~_inside(self.floor.buffer(0.3), way)
        return np.where(blocked.any(0), np.inf, cost)


class Board:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        storeys = [_Storey(terrain, z) for z in terrain.levels]
        climbs = np.array(ground_for(terrain, WALKER, ON_FOOT).climbs).reshape(-1, 2, 3)
        climbs = climbs[climbs[:, 1, 2] - climbs[:, 0, 2] > ON_FOOT.clamber]
        self.points = points = np.concatenate((climbs.reshape(-1, 3), *(storey.points for storey in storeys)))
        self.nooks = np.concatenate([storey.nooks for storey in storeys])
        """Places all along the cover, too close together for the net. A few of them see round a corner unseen."""
        dots = np.asarray(shapely.points(points[:, :2]))
        a, b = shapely.STRtree(dots).query(dots, "dwithin", LINK)
        a, b = a[a < b], b[a < b]
        rise = abs(points[a, 2] - points[b, 2])
        cost = np.where(rise <= ON_FOOT.clamber, np.hypot(*(points[a] - points[b])[:, :2].T) + CLAMBER / 2, np.inf)
        for storey in storeys:
            level = (rise == 0) & (points[a, 2] == storey.z)
            cost[level] = storey.costs(points[a[level]], points[b[level]])
        ladder = (b < 2 * len(climbs)) & (a // 2 == b // 2)
        cost[ladder] = rise[ladder] + WALKER.radius
        self._link(*(each[np.isfinite(cost)] for each in (a, b, cost, ladder)))
        self.field = lru_cache(maxsize=1024)(self._field)

    def _link(self, a: Array, b: Array, cost: Array, ladder: Array) -> None:
        """A column for each place: itself, and then its neighbours. A crowded place keeps an even sample of them."""
        start, end, cost = np.r_[a, b], np.r_[b, a], np.r_[cost, cost]
        order = np.lexsort(((start + end) * 7919 % 101, ~np.r_[ladder, ladder], start))
        start, end, cost = start[order], end[order], cost[order]
        rank = np.arange(len(start)) - np.searchsorted(start, start) + 1
        self.links = np.tile(np.arange(len(self.points)), (MOST_LINKS + 1, 1))
        self.costs = np.zeros(self.links.shape, np.float32)
        kept = rank <= MOST_LINKS
        self.links[rank[kept], start[kept]], self.costs[rank[kept], start[kept]] = end[kept], cost[kept]

    def from_any(self, starts: Array) -> Array:
        """The walk to each place from the nearest of some."""
        return shortest_walks(np.where(starts, 0, np.inf).astype(np.float32), self.links, self.costs)

    def _field(self, place: int) -> Array:
        """The walk from there to every other."""
        found = self.from_any(np.arange(len(self.points)) == place)
        straight = np.linalg.norm(self.points - self.points[place], axis=1)
        return np.where(np.isfinite(found), found, straight + NO_WAY).astype(np.float32)

    @cached_property
    def afoot(self) -> Array:
        """For each place, whether a fighter can get there without wings."""
        found: Array = np.isfinite(self.from_any(self.points[:, 2] == 0))
        return found

    def nearest(self, points: Array) -> Array:
        low, high = points.min(0)[:2] - LINK, points.max(0)[:2] + LINK
        x, y, z = self.points.T
        near = np.flatnonzero((x > low[0]) & (x < high[0]) & (y > low[1]) & (y < high[1]))
        near = near if len(near) else np.arange(len(x))
        apart = (points[:, :1] - x[near]) ** 2 + (points[:, 1:2] - y[near]) ** 2 + 9 * (points[:, 2:] - z[near]) ** 2
        found: Array = near[apart.argmin(1)]
        return found


board_of = lru_cache(maxsize=8)(Board)


@lru_cache(maxsize=4096)
def _entry(board: Board, point: Point) -> tuple[int, float]:
    place = int(board.nearest(np.array([point]))[0])
    return place, float(np.linalg.norm(board.points[place] - point))


def flight(points: Array, start: Point) -> Array:
    found: Array = np.hypot(points[:, 0] - start[0], points[:, 1] - start[1]) + abs(points[:, 2] - start[2])
    return found


def walks(board: Board, start: Point, flies: bool = False) -> Array:
    """To every place of the net. It errs on the short side."""
    straight = flight(board.points, start)
    if flies:
        return straight
    place, offset = _entry(board, start)
    return np.maximum(straight, 0.96 * board.field(place) - offset)


def is_afoot(board: Board, point: Point) -> bool:
    return bool(board.afoot[_entry(board, point)[0]])


@lru_cache(maxsize=256)
def spread_out(board: Board, start: Point, inches: float, flies: bool, count: int) -> Array:
    """So many places within a walk, each as far as can be from the start and from those before it."""
    near = np.concatenate(([start], board.points[walks(board, start, flies) <= inches + 0.2]))
    apart, found = flight(near, start), []
    for _ in range(count):
        found.append(near[apart.argmax()])
        apart = np.minimum(apart, flight(near, tuple(found[-1])))
    return np.array(found)


@lru_cache(maxsize=64)
def _edges(terrain: Terrain, z: float) -> BaseGeometry:
    return shapely.MultiLineString(open_edges(terrain, z))


class Places:
    """Some points at which one body might stand."""

    def __init__(self, board: Board, body: Body, points: Array) -> None:
        self.board, self.body, self.points = board, body, points
        self.figures = figures_at(body, points)

    @cached_property
    def _ways_in(self) -> tuple[Array, Array]:
        board = self.board
        nearest = board.nearest(self.points)
        links = board.links[:, nearest]
        ends = board.points[links]
        extra = board.costs[:, nearest] - np.linalg.norm(ends - ends[0], axis=2)
        return links, np.linalg.norm(ends - self.points, axis=2) + extra

    def walk(self, start: Point, flies: bool = False) -> Array:
        straight = flight(self.points, start)
        if flies:
            return straight
        (links, costs), (place, offset) = self._ways_in, _entry(self.board, start)
        return np.asarray(np.maximum(straight, 0.96 * (self.board.field(place)[links] + costs).min(0) - offset))

    @cached_property
    def by_cover(self) -> Array:
        return self._near([cover_on(self.board.terrain, z) for z in self.points[:, 2].tolist()], HUGGING)

    @cached_property
    def drop(self) -> Array:
        """How far it might fall if it is hit."""
        heights = self.points[:, 2]
        found: Array = heights * self._near([_edges(self.board.terrain, z) for z in heights.tolist()], BRINK)
        return found

    def _near(self, shapes: list[BaseGeometry], distance: float) -> Array:
        found: Array = shapely.dwithin(shapes, shapely.points(self.points[:, :2]), distance + self.body.radius)
        return found
