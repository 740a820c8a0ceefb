"""An estimate of the cost between two levels that knows where the climbs are, to steer the path search."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from wargame.table.geometry import XY, Point
from wargame.table.ground import Ground

SLACK = 2.5
"""How far the estimate may be too high, because a climb can begin a little to one side of its listed place."""

Costs = NDArray[np.float64]


class Storeys:
    """The ledges as islands, with the cost between the ends of any two climbs if nothing were in the way."""

    def __init__(self, ground: Ground) -> None:
        self._islands = [
            (z, island)
            for z in sorted(ground.ledges)
            for island in shapely.get_parts(
                shapely.union_all([d.polygon.buffer(ground.radius) for d in ground.terrain.decks if d.top == z])
            )
        ]
        self._ends = np.array([end for climb in ground.climbs for end in climb]).reshape(-1, 3)
        self._homes = self._homes_of(self._ends)
        costs = self._walks(self._ends, self._homes)
        for k, ((x, y, low), (_, _, high)) in enumerate(ground.climbs):
            climb = (ground.climb_cost(x, y, low, high) or 0.0) + ground.radius
            costs[2 * k, 2 * k + 1] = costs[2 * k + 1, 2 * k] = min(climb, costs[2 * k, 2 * k + 1])
        for k in range(len(costs)):
            np.minimum(costs, costs[:, k, None] + costs[k], out=costs)
        self._costs = costs

    def estimates(self, points: Sequence[Point], goals: Sequence[Point], centre: XY, spread: float) -> list[float]:
        """From each point to the goals, which lie within `spread` of the centre."""
        places = np.array(points).reshape(-1, 3)
        homes, wanted = self._homes_of(places), set(self._homes_of(np.array(goals)).tolist())
        last = np.maximum(np.hypot(*(self._ends[:, :2] - centre).T) - spread, 0.0)
        last[[home not in wanted for home in self._homes.tolist()]] = np.inf
        onward = (self._costs + last).min(1, initial=np.inf)
        climbing = (self._walks(places, homes) + onward).min(1, initial=np.inf)
        straight = np.maximum(np.hypot(*(places[:, :2] - centre).T) - spread, 0.0)
        found: list[float] = np.where([home in wanted for home in homes.tolist()], straight, climbing).tolist()
        return found

    def _homes_of(self, places: Costs) -> NDArray[np.intp]:
        """The island that each place is on. The ground, with all that is low, is 0."""
        homes = np.zeros(len(places), np.intp)
        levels = set(places[:, 2].tolist())
        for number, (z, island) in enumerate(self._islands, start=1):
            if z in levels:
                homes[(places[:, 2] == z) & shapely.contains_xy(island, places[:, 0], places[:, 1])] = number
        return homes

    def _walks(self, places: Costs, homes: NDArray[np.intp]) -> Costs:
        """From each place straight to each end of a climb on the same island."""
        apart = np.hypot(places[:, 0, None] - self._ends[:, 0], places[:, 1, None] - self._ends[:, 1])
        return np.where(homes[:, None] == self._homes, apart, np.inf)


storeys_of = lru_cache(maxsize=128)(Storeys)
