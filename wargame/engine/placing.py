"""The decision to set a model or a marker on the table."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.engine.decisions import Answer, Decision
from wargame.engine.moves import read_point
from wargame.engine.scene import Scene
from wargame.engine.state import Model
from wargame.errors import IllegalAnswer, MalformedAnswer
from wargame.table.geometry import XY, Body, Point, polar
from wargame.table.ground import Gait, ground_for


@dataclass(kw_only=True)
class Place(Decision):
    """Answer with `{"model": id, "at": [x, y, z]}`, or with `{"at": [x, y, z]}` for a marker."""

    scene: Scene[Any]
    region: BaseGeometry
    """To shade on the table. Every legal point lies in it."""
    refusal: Callable[[int | None, Point], str | None]
    region_of: Callable[[int | None], BaseGeometry] | None = None
    """The part of it for one model, where they differ."""
    models: tuple[int, ...] = ()
    """Those that may be placed now. None, if a marker is being placed."""

    shape = "place"
    rings: tuple[tuple[float, str], ...] = ()
    """Distances to show round the spot, with their names."""
    risk: Callable[[int | None, Point], str] | None = None
    """A few words on what is unwise about a legal spot, if anything is."""

    def region_for(self, model: int | None) -> BaseGeometry:
        return self.region_of(model) if self.region_of else self.region

    def spots(self, model: int | None, rng: Random, thorough: bool = True) -> Iterator[Point]:
        """Legal places at random, then those of a fine grid, so that a cramped region still gives some."""
        if self.region_for(model).is_empty:
            return
        west, north, east, south = self.region_for(model).bounds
        # The last tries are the same for every caller, so that all find a place if one does.
        for own in (True, False):
            source = rng if own else Random(0)
            for _ in range(400):
                yield from self._legal(model, source.uniform(west, east), source.uniform(north, south), source)
        for row in range(int((south - north) * 5) + 1 if thorough else 0):
            for column in range(int((east - west) * 5) + 1):
                yield from self._legal(model, west + column / 5, north + row / 5, None)

    def has_room(self, model: int | None, thorough: bool = True) -> bool:
        """If so, `spots` finds a place whatever its source of chance."""
        return any(self.spots(model, Random(0), thorough))

    def _legal(self, model: int | None, x: float, y: float, rng: Random | None) -> Iterator[Point]:
        if shapely.intersects_xy(self.region, x, y):
            levels = self.scene.rules.terrain.surfaces(x, y)
            yield from (
                (x, y, z) for z in ([rng.choice(levels)] if rng else levels) if not self.refusal(model, (x, y, z))
            )

    def _read(self, answer: object) -> tuple[int | None, Point]:
        if not isinstance(answer, dict) or set(answer) != ({"model", "at"} if self.models else {"at"}):
            model_key = '"model": id, ' if self.models else ""
            raise MalformedAnswer(f'A placement is given as {{{model_key}"at": [x, y, z]}}.')
        model, point = answer.get("model"), read_point(answer["at"])
        if self.models and (type(model) is not int or model not in self.models):
            raise IllegalAnswer("That model cannot be placed now.")
        if reason := self.refusal(model, point):
            raise IllegalAnswer(reason)
        return model, point

    def _breadth(self) -> float:
        return 4

    def _sample(self, rng: Random) -> Answer | None:
        model = rng.choice(self.models) if self.models else None
        return next((placement(model, point) for point in self.spots(model, rng)), None)


def placement(model: int | None, point: Point) -> Answer:
    return {"at": list(point)} if model is None else {"model": model, "at": list(point)}


def around(centre: Point | XY, inches: float) -> BaseGeometry:
    return shapely.Point(centre[:2]).buffer(inches + 0.01)


def best_of(decision: Place, model: int | None, score: Callable[[Point], float]) -> Answer:
    """The best of some legal places."""
    state = decision.scene.state
    seed = f"{model} {state.markers} {state.notes}"
    some = list(islice(decision.spots(model, Random(seed), thorough=False), 24))
    return placement(model, max(some or islice(decision.spots(model, Random(seed)), 24), key=score))


def nearest_standing(
    scene: Scene[Any], model: Model, point: Point, allowed: Callable[[Body], bool] = lambda _: True
) -> Point | None:
    """As close to the point as the model can stand, on the same level if it can."""
    ground, crowd = ground_for(scene.rules.terrain, model.body, Gait(flies=True)), scene.crowd()
    for step in range(120):
        for k in range(16 if step else 1):
            x, y = polar(point, math.tau * k / 16, step / 8)
            there = model.body.at((x, y, max(z for z in scene.rules.terrain.surfaces(x, y) if z <= point[2])))
            if not scene.why_not_stand(there, ground, crowd) and allowed(there):
                return there.point
    return None
