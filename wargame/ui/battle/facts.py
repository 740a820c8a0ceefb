"""What the edition says about one view, asked once."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from wargame.engine.display import Arc, Badge, Figure, Objective, Squad, Zone
from wargame.engine.state import Model
from wargame.engine.views import View
from wargame.table.geometry import Body, Point, polar

COUNTER = 0.75
"""A counter's radius."""


class Counter(NamedTuple):
    """Stands for a squad that is inside something."""

    squad: Squad
    point: Point
    carrier: int | None
    place: int
    """Among the counters on the same spot."""


class Facts:
    """Each is worked out when it is first wanted, from the state as it was. `view` has the models as they are shown."""

    def __init__(self, view: View) -> None:
        self.view, self._scene = view, view.sketch()
        rules, scene, models = view.rules, self._scene, self._scene.state.models
        self.badges = cache(lambda model: rules.badges(scene, models[model]))
        self.datacard = cache(lambda model: rules.datacard(scene, models[model]))
        self.fire_arcs = cache(lambda model: rules.fire_arcs(scene, models[model]))
        self.threats = cache(lambda model: rules.threats(scene, models[model]))
        self.army = cache(lambda side: rules.squads(scene, side))
        self.standing = cache(lambda side: rules.standing(scene, side))
        self._own_badges: dict[int, list[Badge]] = {}
        self.arcs: list[Arc] = rules.arcs(scene)
        self.active_side = rules.active_side(scene)

    def holds_for(self, view: View) -> bool:
        state, other = self._scene.state, view.state
        return state == replace(other, agenda=state.agenda, dice_rolled=state.dice_rolled)

    def gather(self) -> Iterator[object]:
        """Works them out ahead of need, a little at a time."""
        for side in range(len(self._scene.state.sides)):
            yield self.army(side)
            yield self.standing(side)
        yield self.zones
        yield self.figures
        yield [self.own_badges(model.id) for model in self._scene.state.models if model.on_table]

    @cached_property
    def figures(self) -> list[Figure]:
        return [self.view.rules.figure(model) for model in self._scene.state.models]

    @cached_property
    def zones(self) -> list[Zone]:
        return self.view.rules.zones(self._scene)

    @cached_property
    def objectives(self) -> list[Objective]:
        return self.view.rules.objectives(self._scene)

    @cached_property
    def obstacles(self) -> tuple[Body, ...]:
        return tuple(self.view.rules.obstacles(self._scene))

    @cached_property
    def squads(self) -> list[Squad]:
        """Empty in a game of single models."""
        return [squad for side in range(len(self._scene.state.sides)) for squad in self.army(side)]

    @cached_property
    def squad_of(self) -> dict[int, Squad]:
        return {model: squad for squad in self.squads for model in squad.models}

    def mates(self, model: int) -> tuple[int, ...]:
        """Its squad, leader first, or else the model alone."""
        squad = self.squad_of.get(model)
        return squad.models if squad else (model,)

    def name(self, model: Model) -> str:
        """Its squad's, if it has one."""
        squad = self.squad_of.get(model.id)
        return squad.name if squad else self.view.name(model)

    def own_badges(self, model: int) -> list[Badge]:
        """Those that its squad does not wear for it."""
        if model not in self._own_badges:
            squad = self.squad_of.get(model)
            self._own_badges[model] = [each for each in self.badges(model) if not squad or each not in squad.badges]
        return self._own_badges[model]

    @cached_property
    def counters(self) -> dict[int, Counter]:
        """By the squad's leader."""
        hulls = [body for body in self._scene.crowd() if body.hull]
        counters: dict[int, Counter] = {}
        for squad in self.squads:
            if point := squad.counter:
                carrier = next((body.id for body in hulls if body.beyond(point[0], point[1]) < 0), None)
                place = sum(other.point == point for other in counters.values())
                counters[squad.models[0]] = Counter(squad, point, carrier, place)
        return counters

    def counter_body(self, counter: Counter) -> Body:
        """It rides at the back of a hull, which leaves the rest to be clicked."""
        (x, y, z), angle, along = counter.point, 0.0, 0.0
        if counter.carrier is not None:
            body = self.view.state.models[counter.carrier].body
            assert body.hull
            (x, y, z), angle, along = body.point, body.hull.angle, COUNTER - body.hull.length / 2
        across = 2 * COUNTER * ((counter.place + 1) // 2) * (-1) ** counter.place
        x, y = polar(polar((x, y), angle, along), angle + 1.571, across)
        return Body(counter.squad.models[0], x, y, z, COUNTER, 0, 0)

    def bodies(self, models: tuple[int, ...]) -> tuple[Body, ...]:
        """What is to be seen of these models: their bodies on the table, and their squads' counters."""
        every = self.view.state.models
        seen = [every[model].body for model in models if every[model].on_table]
        return (*seen, *(self.counter_body(each) for leader, each in self.counters.items() if leader in models))
