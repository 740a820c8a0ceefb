"""The decisions to face a direction, and to pick the point of another model's move at which to act."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from wargame.engine.attacks import Forecast
from wargame.engine.decisions import Answer, Decision
from wargame.errors import IllegalAnswer, MalformedAnswer
from wargame.table.geometry import Point


def facing(angle: float) -> Answer:
    """The answer that faces this way."""
    return {"facing": round(angle, 3)}


@dataclass(kw_only=True)
class Face(Decision):
    """Answer with `{"facing": radians}`. 0 is along the x axis, and a quarter turn along the y axis."""

    actor: int
    arc: float
    """The width in radians of the wedge to draw. 0 draws an arrow."""
    length: float
    """How far to draw it, in inches."""

    shape = "face"

    def _read(self, answer: object) -> float:
        angle = answer.get("facing") if isinstance(answer, dict) and len(answer) == 1 else None
        if not isinstance(angle, int | float) or isinstance(angle, bool) or not abs(angle) < 1e6:
            raise MalformedAnswer('A facing is given as {"facing": radians}.')
        return round(float(angle), 3)

    def _breadth(self) -> float:
        return 4

    def _sample(self, rng: Random) -> Answer:
        return facing(rng.uniform(-math.pi, math.pi))


@dataclass(kw_only=True)
class PathPoint(Decision):
    """Answer with an index into `points`."""

    actor: int
    """The model that watches."""
    mover: int
    path: tuple[Point, ...]
    """The whole move, to draw."""
    points: tuple[Point, ...]
    """The places on it that may be picked."""
    predict: Callable[[int], Forecast]
    _forecasts: dict[int, Forecast] = field(default_factory=dict)

    shape = "path point"

    def forecast(self, index: int) -> Forecast:
        if index not in self._forecasts:
            self._forecasts[index] = self.predict(index)
        return self._forecasts[index]

    def _read(self, answer: object) -> int:
        if type(answer) is not int:
            raise MalformedAnswer("A point of the path is given as its index, a whole number.")
        if not self.points:
            raise IllegalAnswer("No point of the path can be picked.")
        if not 0 <= answer < len(self.points):
            raise IllegalAnswer(f"The index must be from 0 to {len(self.points) - 1}.")
        return answer

    def _breadth(self) -> float:
        return min(len(self.points), 4)

    def _sample(self, rng: Random) -> Answer:
        return rng.randrange(len(self.points))

    def _only(self) -> Answer | None:
        return 0 if len(self.points) == 1 else None
