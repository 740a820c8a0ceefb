"""A path that has been found: its strides, its cost, and the point at any cost along it."""

from dataclasses import dataclass
from itertools import pairwise

from wargame.table.geometry import Point, between
from wargame.table.legs import Stride


@dataclass(frozen=True)
class Route:
    strides: tuple[Stride, ...]
    """The first is the start, at no cost."""
    turns: tuple[Stride, ...] = ()
    """The ends of its straight legs. Routing through these again gives this route."""

    @property
    def cost(self) -> float:
        return self.strides[-1].cost

    @property
    def end(self) -> Point:
        return self.strides[-1].end

    @property
    def points(self) -> list[Point]:
        return [stride.end for stride in self.strides]

    @property
    def waypoints(self) -> list[Point]:
        return [turn.end for turn in self.turns]

    def extended(self, leg: tuple[Stride, ...]) -> "Route":
        spent = self.cost
        added = tuple([Stride(end, spent + cost, hazard, feat, span) for end, cost, hazard, feat, span in leg])
        return Route(self.strides + added, self.turns + added[-1:])

    def cut(self, cost: float) -> "Route":
        """The first part of the route. It may end anywhere, in mid-climb too."""
        for index, (before, after) in enumerate(pairwise(self.strides), start=1):
            if after.cost > cost:
                end = between(before.end, after.end, (cost - before.cost) / (after.cost - before.cost))
                last = after._replace(end=end, cost=cost)
                return Route((*self.strides[:index], last), (*(turn for turn in self.turns if turn.cost < cost), last))
        return self
