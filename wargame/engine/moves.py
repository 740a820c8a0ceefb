"""The decision to move along a path, and the walk that follows it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from wargame.engine.decisions import Answer, Decision
from wargame.engine.events import Moved
from wargame.engine.hooks import Flow
from wargame.engine.play import Play
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.errors import MalformedAnswer
from wargame.table.geometry import Point, last_bearing, polar
from wargame.table.routes import Route

MOST_WAYPOINTS = 64


def read_point(value: object) -> Point:
    if (
        isinstance(value, list | tuple)
        and len(value) in (2, 3)
        and all(isinstance(number, int | float) and not isinstance(number, bool) for number in value)
        and all(abs(number) < 1e6 for number in value)
    ):
        return float(value[0]), float(value[1]), float(value[2]) if len(value) == 3 else 0.0
    raise MalformedAnswer("A point is [x, y] or [x, y, z], in inches.")


def along(route: Route) -> Answer:
    """The answer that moves along this route."""
    return {"path": [list(point) for point in route.waypoints]}


@dataclass(kw_only=True)
class Move(Decision):
    """Answer with `{"path": [[x, y, z], ...]}`. The model takes the shortest legal way through those points."""

    actor: int
    reach: Reach
    risk: Callable[[Route], str] | None = None
    """A few words on what could go wrong along a route, if anything could."""
    no_way: str = ""
    """What else to try, where no path leads."""

    shape = "move"

    def _read(self, answer: object) -> Route:
        path = answer.get("path") if isinstance(answer, dict) and len(answer) == 1 else None
        if not isinstance(path, list | tuple) or not 1 <= len(path) <= MOST_WAYPOINTS:
            raise MalformedAnswer(
                f'A move is given as {{"path": [[x, y, z], ...]}}, with 1 to {MOST_WAYPOINTS} points.'
            )
        return self.reach.require([read_point(point) for point in path])

    def _breadth(self) -> float:
        return 4

    def _sample(self, rng: Random) -> Answer | None:
        reach = self.reach
        for _ in range(12):
            x, y = polar(reach.body.point, rng.random() * math.tau, reach.allowance * math.sqrt(rng.random()))
            point = (x, y, rng.choice(reach.scene.rules.terrain.surfaces(x, y)))
            if reach.route([point]):
                return {"path": [list(point)]}
        return None


class Stop(NamedTuple):
    cost: float
    happens: Callable[[], Flow[None]]


@dataclass
class Walking:
    """A hook, announced before a model sets off. Whatever would happen on the way adds a stop."""

    model: Model
    route: Route
    reach: Reach
    stops: list[Stop] = field(default_factory=list)
    halted: bool = False
    """Set by a stop that ends the move."""


def walk_route(play: Play[Any], model: Model, route: Route, reach: Reach) -> Flow[None]:
    walking = Walking(model, route, reach)
    yield from play.announce(walking)
    done = 0.0
    for stop in sorted(walking.stops, key=lambda stop: stop.cost):
        # A model waits for what happens at the last place where it can stand.
        part = reach.shorten(
            route.cut(stop.cost), lambda point: play.why_not_stand(model.body.at(point), reach.ground, reach.crowd)
        )
        if part and part.cost > done:
            _go(play, model, part, done)
            done = part.cost
        waiting = model.body
        yield from stop.happens()
        if walking.halted or not model.on_table or model.body != waiting:
            return
    _go(play, model, route, done)


def _go(play: Play[Any], model: Model, route: Route, done: float) -> None:
    path = [model.body.point, *(stride.end for stride in route.strides[1:] if stride.cost >= done)]
    model.body = model.body.at(route.end)
    if (facing := last_bearing(path, route.end)) is not None:
        model.facing = round(facing, 3)
    play.log.append(Moved(model.id, tuple([(round(x, 3), round(y, 3), z) for x, y, z in path])))
