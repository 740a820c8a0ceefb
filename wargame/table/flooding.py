"""About what it costs to get to every cell of every level: `paths`, roughly, for a whole army at once."""

import math
from collections.abc import Generator, Iterator, Sequence

import numpy as np

from wargame.table.battlefield import SLAB
from wargame.table.geometry import TOLERANCE, Body
from wargame.table.grid import Grid
from wargame.table.ground import Ground
from wargame.table.rays import Floats, Indices
from wargame.table.terrain import Prism, Role

_STEPS = np.array([(across, down) for across in range(-2, 3) for down in range(-2, 3) if math.gcd(across, down) == 1])
_SHORTER = 0.987
"""A path in sixteen directions is up to 2.7% too long. This shares the error out."""
_BARRED = 1e4
"""The height of what cannot be crossed, and the cost of what cannot be climbed."""


class Relief:
    """The grid as one base and gait meet it. A place is a level times the grid's size, plus a cell."""

    def __init__(self, grid: Grid, ground: Ground) -> None:
        self.grid, self.ground, self.gait = grid, ground, ground.gait
        self.levels = np.array(grid.terrain.levels)
        self.stands = grid.floors.copy()
        rims = np.array([grid.grown(floor, grid.cell) for floor in grid.floors]) & grid.on_table
        self._rims = rims & ~grid.floors
        self._heights = np.where(rims | (self.gait.flies & grid.on_table), self.levels[:, None], _BARRED)
        """At which a model passes each place: that of its level, or the top of what stands there."""
        self._firm = rims
        self._rates = np.ones(self._heights.shape)
        self._ladders, self._walls = (np.repeat([[_BARRED], [-_BARRED]], grid.size, axis=1) for _ in range(2))
        """The bottom and the top of the holds at each cell."""

    def survey(self, obstacles: Sequence[Prism]) -> Iterator[None]:
        """Fills it in, a prism at a time."""
        grid, ground, gait = self.grid, self.ground, self.gait
        # With the whole radius, a doorway could fall between two cells.
        margin = max(ground.radius - grid.cell / 2, 0.6 * grid.cell)
        stopping = {hull.prism for hull in ground.in_the_way} | set(() if gait.flies else obstacles)
        for prism in (*(hull.prism for hull in ground.solids), *obstacles):
            cells, crossable = grid.under(prism, margin), prism.role in (Role.WALL, Role.DECK)
            for level in np.flatnonzero((self.levels < prism.top) & (prism.bottom < self.levels + ground.height)):
                self.stands[level, cells] = False
                if prism in stopping:
                    raised = cells[self._heights[level, cells] < (top := prism.top if crossable else _BARRED)]
                    self._heights[level, raised], self._firm[level, raised] = top, prism.role is Role.DECK
            if crossable and gait.scales:
                self._add_hold(self._walls, prism)
            yield None
        for ladder in grid.terrain.ladders:
            self._add_hold(self._ladders, ladder)
        for area in (hull.prism for hull in ground.in_the_way if hull.is_area and gait.slow_rate > 1):
            if area.piece not in gait.at_home_in:
                cells = grid.under(area, 0.0 if gait.slowed_at_centre else margin)
                self._rates[0, cells] = np.maximum(self._rates[0, cells], gait.slow_rate**area.steps)
                yield None

    def _add_hold(self, holds: Floats, prism: Prism) -> None:
        cells = self.grid.under(prism, self.ground.radius + self.gait.reach)
        holds[:, cells] = np.minimum(holds[0, cells], prism.bottom), np.maximum(holds[1, cells], prism.top)

    def _climbs(self, start: Indices, end: Indices) -> Floats:
        """What the change of height costs between each two places."""
        gait, size = self.gait, self.grid.size
        before, after = self._heights.take(start), self._heights.take(end)
        costs = np.where(after < _BARRED, 0.0, _BARRED)
        steep = (abs(after - before) > max(gait.leap - TOLERANCE, 0)) & (after < _BARRED)
        if not steep.any():
            return costs
        start, end, after = np.broadcast_to(start, steep.shape)[steep], end[steep], after[steep]
        before = self._heights.take(start)
        low, high = np.minimum(before, after), np.maximum(before, after)
        rise, foot = high - low, np.where(before < after, start, end) % size

        def holds(spans: Floats) -> Floats:
            return np.where((spans[0, foot] <= low + SLAB) & (spans[1, foot] >= high - SLAB - TOLERANCE), 0, _BARRED)

        ways = [
            np.where(rise <= gait.clamber, gait.clamber_cost / 2, _BARRED),
            np.where((before > after) & (rise < gait.drop) & self._firm.take(start), rise * gait.drop_rate, _BARRED),
            rise * gait.climb_rate + holds(self._ladders),
            rise * (gait.wall_rate or gait.climb_rate) + holds(self._walls) * gait.needs_holds,
        ]
        costs[steep] = (rise * gait.soars if gait.flies else np.min(ways, axis=0)) if gait.climbs else _BARRED
        return costs

    def _onward(self, places: Indices) -> tuple[Indices, Floats]:
        """For each place, its neighbours on its own level and on the others, and the cost of going there."""
        grid, here = self.grid, places[:, None]
        ends: Indices = here + _STEPS @ (1, grid.columns)
        halfway: Indices = here + (_STEPS / 2).astype(np.intp) @ (1, grid.columns)
        lengths = np.hypot(*_STEPS.T) * grid.cell * _SHORTER
        costs = lengths * self._rates.take(ends) + self._climbs(here, halfway) + self._climbs(halfway, ends)
        if len(self.levels) == 1:
            return ends, costs
        others = here % grid.size + np.arange(len(self.levels)) * grid.size
        # Without a ladder, the way to a floor is round its edge.
        free = self._rims.take(np.maximum(here, others)) | (self._ladders[1, here % grid.size] > 0) | self.gait.flies
        free |= self._heights.take(others) == self._heights.take(here)
        lifts = np.where(free, self._climbs(here, others), _BARRED)
        return np.hstack((ends, others)), np.hstack((costs, lifts))

    def flood(self, bodies: Sequence[Body], limit: float) -> Generator[None, None, Floats]:
        """The cost from the nearest of the bodies, by level and cell. It is infinite past the limit."""
        grid, costs = self.grid, np.full(self._heights.size, np.inf)
        for body in bodies:
            level, cells = int(abs(self.levels - body.z).argmin()), grid.around((*body.point[:2],) * 2, 1.2 * grid.cell)
            cells = cells[self.stands[level, cells]]
            np.minimum.at(costs, level * grid.size + cells, np.hypot(grid.x[cells] - body.x, grid.y[cells] - body.y))
        front = np.flatnonzero(costs <= limit)
        while len(front):
            ends, more = self._onward(front)
            more += costs[front, None]
            better = (more <= limit) & (more < costs[ends] - 0.02)
            np.minimum.at(costs, ends[better], more[better])
            front = np.unique(ends[better])
            yield None
        return costs.reshape(self._heights.shape)
