"""The decision to set a model or a marker on the table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.engine.decisions import Answer, Decision
from wargame.engine.moves import read_point
from wargame.engine.scene import Scene
from wargame.errors import IllegalAnswer, MalformedAnswer
from wargame.table.geometry import Point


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

    def region_for(self, model: int | None) -> BaseGeometry:
        return self.region_of(model) if self.region_of else self.region

    def spots(self, model: int | None, rng: Random) -> Iterator[Point]:
        """Legal places at random, then those of a fine grid, so that a cramped region still gives some."""
        if self.region_for(model).is_empty:
            return
        west, north, east, south = self.region_for(model).bounds
        # The last tries are the same for every caller, so that all find a place if one does.
        for source in (rng, Random(0)):
            for _ in range(400):
                yield from self._legal(model, source.uniform(west, east), source.uniform(north, south), source)
        for row in range(int((south - north) * 5) + 1):
            for column in range(int((east - west) * 5) + 1):
                yield from self._legal(model, west + column / 5, north + row / 5, None)

    def has_room(self, model: int | None) -> bool:
        """If so, `spots` finds a place whatever its source of chance."""
        return any(self.spots(model, Random(0)))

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
