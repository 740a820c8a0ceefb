"""A state together with its rules, and the questions about the table that every edition asks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Generic, TypeVar

from wargame.engine.state import ON_TABLE, Model, State
from wargame.table.bases import Bases
from wargame.table.geometry import TOLERANCE, Body, gap
from wargame.table.glances import sees
from wargame.table.ground import Ground
from wargame.table.sight import Sight, sight

if TYPE_CHECKING:
    from wargame.engine.rules import Rules

R = TypeVar("R", bound="Rules", covariant=True)


def _near(body: Body, distance: float, models: list[Model], but_side: int | None) -> Iterator[Model]:
    limit, x, y = distance + TOLERANCE, body.x, body.y
    rough = limit + body.radius + TOLERANCE
    for model in models:
        if model.side != but_side and model.status is ON_TABLE:
            other = model.body
            reach = rough + other.radius
            close = -reach <= other.x - x <= reach and -reach <= other.y - y <= reach
            if close and other.id != body.id and gap(body, other) <= limit:
                yield model


class Scene(Generic[R]):
    def __init__(self, rules: R, state: State, bases: Bases | None = None) -> None:
        self.rules, self.state = rules, state
        self.bases = bases or Bases()
        self._sights: dict[tuple[Body, Body], Sight] = {}
        self._glances: dict[tuple[Body, Body], bool] = {}
        self._sights_among: tuple[Body, ...] = ()

    def sketch(self) -> "Scene[R]":
        """A copy in which to try something out."""
        return Scene(self.rules, self.state.copy(), self.bases)

    def name(self, model: Model) -> str:
        return self.rules.name(model)

    def crowd(self) -> tuple[Body, ...]:
        return tuple([model.body for model in self.state.models if model.status is ON_TABLE])

    def team(self, side: int) -> list[Model]:
        """A side's models on the table."""
        return [model for model in self.state.models if model.side == side and model.status is ON_TABLE]

    def enemies(self, side: int) -> list[Model]:
        return [model for model in self.state.models if model.side != side and model.status is ON_TABLE]

    def near(self, body: Body, distance: float) -> Iterator[Model]:
        """The other models on the table within this distance of a base."""
        return _near(body, distance, self.state.models, None)

    def enemies_near(self, model: Model, distance: float) -> list[Model]:
        return list(_near(model.body, distance, self.state.models, model.side))

    def friends_near(self, model: Model, distance: float) -> list[Model]:
        return list(_near(model.body, distance, self.team(model.side), None))

    def sight(self, looker: Body, target: Body) -> Sight:
        """Past the terrain and every other model."""
        crowd = self._onlookers()
        seen = self._sights.get((looker, target))
        if seen is None:
            seen = self._sights[looker, target] = sight(self.rules.terrain, looker, target, crowd)
        return seen

    def sees(self, looker: Body, target: Body) -> bool:
        """Whether `sight` would show anything. This is quicker."""
        crowd = self._onlookers()
        seen = self._glances.get((looker, target))
        if seen is None:
            seen = self._glances[looker, target] = sees(self.rules.terrain, looker, target, crowd)
        return seen

    def _onlookers(self) -> tuple[Body, ...]:
        """The crowd. What was seen is forgotten if that has changed."""
        crowd = self.crowd()
        if crowd != self._sights_among:
            self._sights, self._glances, self._sights_among = {}, {}, crowd
        return crowd

    def in_the_way(self, seen: Sight) -> str:
        thing = seen.in_the_way[0]
        return self.name(self.state.models[thing.id]) if isinstance(thing, Body) else thing.name

    def why_not_stand(self, body: Body, ground: Ground, crowd: tuple[Body, ...]) -> str | None:
        reason = ground.why_not_place(body) if body.hull else ground.why_not_stand(body.point)
        if reason:
            return reason
        for other in self.bases.overlapping(body, crowd):
            return f"The {'hull' if body.hull else 'base'} would overlap {self.name(self.state.models[other.id])}."
        return None
