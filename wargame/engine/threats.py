"""What a model could do in its next turn, and the ground that this puts in danger."""

import math
from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wargame.table.flooding import Relief
from wargame.table.geometry import Body, Point
from wargame.table.grid import Mask, grid_of
from wargame.table.ground import Gait, ground_for
from wargame.table.rays import Floats
from wargame.table.sight import EYE, hull_prism
from wargame.table.terrain import Role, Terrain
from wargame.table.viewsheds import Viewshed

_COMPASS = np.array([(math.cos(k * math.tau / 16), math.sin(k * math.tau / 16), 0) for k in range(16)])
_MORE_VANTAGES = 10
"""Besides the furthest place in each direction of the compass."""


class Fire(NamedTuple):
    """One way to shoot."""

    after: float
    """The longest move that allows it."""
    reach: float
    least: float = 0.0
    needs_sight: bool = True
    arc: tuple[float, float] = (0.0, math.tau)
    """Its middle, as a bearing on the table, and its width."""

    def covers(self, other: "Fire") -> bool:
        further = self.after >= other.after and self.reach >= other.reach and self.least <= other.least
        return further and self.needs_sight <= other.needs_sight and (self.arc[1] >= math.tau or self.arc == other.arc)


class Threat(NamedTuple):
    """With the best dice. A model may pose several, such as one on foot and one on the wing."""

    body: Body
    gait: Gait
    move: float = 0.0
    charge: float = 0.0
    """All that it can travel in a turn that ends with a charge."""
    fire: tuple[Fire, ...] = ()
    engages: float = 0.0
    """How near a charge has to end."""
    declares: float = math.inf
    """How near the target of a charge has to be, as the crow flies."""


class Danger(NamedTuple):
    """A base is in danger if any part of it is on one of these cells."""

    move: Mask
    charge: Mask
    shoot: Mask


Band = tuple[Threat, tuple[Body, ...]]
"""Models that pose the same threat from different places."""


def best_fire(ways: Iterable[Fire]) -> tuple[Fire, ...]:
    """Without those that add nothing."""
    distinct = sorted(set(ways))
    return tuple([way for way in distinct if not any(other != way and other.covers(way) for other in distinct)])


def bands_of(threats: Iterable[Threat]) -> list[Band]:
    places: dict[Threat, dict[Body, None]] = {}
    for threat in threats:
        body = threat.body._replace(id=-1).turned(0.0)
        places.setdefault(threat._replace(body=body.at((0.0, 0.0, 0.0))), {})[body] = None
    return [(threat, tuple(bodies)) for threat, bodies in places.items()]


class Surveyor:
    """Works out dangers, to whoever stands on the highest surface in view. Its generators can be paused."""

    def __init__(self, terrain: Terrain, floor: float, obstacles: Sequence[Body]) -> None:
        self.grid = grid_of(terrain)
        self._shown = self.grid.in_view(floor)
        self._viewshed = Viewshed(self.grid, self._shown, [body for body in obstacles if body.hull])
        self._obstacles = [replace(hull_prism(terrain, b), role=Role.IMPASSABLE) for b in obstacles if b.hull]
        self._reliefs: dict[tuple[float, float, Gait], Relief] = {}

    def _relief(self, body: Body, gait: Gait) -> Generator[None, None, Relief]:
        if (key := (body.radius, body.height, gait)) not in self._reliefs:
            relief = Relief(self.grid, ground_for(self.grid.terrain, body, gait))
            yield from relief.survey(self._obstacles)
            self._reliefs[key] = relief
        return self._reliefs[key]

    def danger(self, band: Band) -> Generator[None, None, Danger]:
        (threat, bodies), grid = band, self.grid
        rim = threat.body.hull.length / 2 if threat.body.hull else threat.body.radius
        danger, costs = Danger(*np.zeros((3, grid.size), bool)), np.zeros(0)
        if furthest := max(threat.move, threat.charge):
            relief = yield from self._relief(threat.body, threat.gait)
            costs = np.where(relief.stands, (yield from relief.flood(bodies, furthest + rim)), np.inf)
            in_view = costs[self._shown, np.arange(grid.size)]
            danger.move[:] = in_view <= threat.move + rim if threat.move else False
            if threat.charge:
                danger.charge[:] = grid.grown(in_view <= threat.charge + rim, threat.engages)
            if threat.declares < math.inf:
                nearest = np.min([np.hypot(grid.x - body.x, grid.y - body.y) for body in bodies], axis=0)
                danger.charge[nearest > threat.declares + rim] = False
        for fire in threat.fire:
            eyes = (
                self._vantages(costs <= fire.after, threat.body) if fire.after else map(self._viewshed.eye_of, bodies)
            )
            for eye in eyes:
                yield None
                self._shoot(danger.shoot, eye, fire, rim)
        return danger

    def _vantages(self, reached: Mask, body: Body) -> list[Point]:
        """A few of the places that it can get to, far apart."""
        grid, (levels, cells) = self.grid, np.nonzero(reached)
        heights = np.array(grid.terrain.levels)[levels] + grid.elevation[cells] + EYE * body.height
        eyes: Floats = np.column_stack((grid.x[cells], grid.y[cells], heights))
        if not len(eyes):
            return []
        # An inch of height changes the view more than an inch across.
        spread, chosen = eyes * (1, 1, 3), list(dict.fromkeys((eyes @ _COMPASS.T).argmax(axis=0).tolist()))
        apart = np.min([((spread - spread[each]) ** 2).sum(axis=1) for each in chosen], axis=0)
        for _ in range(_MORE_VANTAGES):
            chosen.append(int(apart.argmax()))
            apart = np.minimum(apart, ((spread - spread[chosen[-1]]) ** 2).sum(axis=1))
        return [(x, y, z) for x, y, z in eyes[chosen].tolist()]

    def _shoot(self, hit: Mask, eye: Point, fire: Fire, rim: float) -> None:
        grid = self.grid
        cells = np.flatnonzero(grid.on_table & ~hit)
        dx, dy = grid.x[cells] - eye[0], grid.y[cells] - eye[1]
        distances, (middle, width) = np.sqrt(dx * dx + dy * dy), fire.arc
        able = (distances <= fire.reach + rim) & (distances >= (fire.least and fire.least + rim))
        if width < math.tau:
            able &= dx * math.cos(middle) + dy * math.sin(middle) >= distances * math.cos(width / 2)
        cells = cells[able]
        hit[cells] = self._viewshed.seen(eye, cells) if fire.needs_sight else True
