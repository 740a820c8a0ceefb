"""Barricades, razorwire and tank traps. They are models of neither side, so that they can be placed and removed."""

from collections.abc import Sequence
from functools import lru_cache

from wargame.editions.third.basics import View, card
from wargame.editions.third.words import Sort, Work
from wargame.engine.state import Model
from wargame.table.cover import Cover, behind
from wargame.table.geometry import Body, Point, corners_of
from wargame.table.terrain import Prism, Role

_SAVES = {Work.BARRICADE: 4, Work.TANK_TRAP: 5}


def works(scene: View, sort: Work) -> list[Model]:
    """Those on the table."""
    placed = (scene.state.models[each] for each in scene.rules.works.get(sort, ()))
    return [model for model in placed if model.on_table]


def traps_for(scene: View, models: Sequence[Model]) -> list[Body]:
    """The tank traps, if they stop these models."""
    stopped = any((of := card(scene, model)).armour and not of.skims for model in models)
    return [model.body for model in works(scene, Work.TANK_TRAP)] if stopped else []


@lru_cache(maxsize=64)
def _tangle(body: Body) -> Prism:
    return Prism(-1, "razorwire", Role.DIFFICULT, corners_of(body.outline), 0, 0)


def wire_for(scene: View, models: Sequence[Model]) -> list[Prism]:
    """The razorwire, if it hinders these models."""
    caught = any(card(scene, model).sort in (Sort.INFANTRY, Sort.CAVALRY, Sort.BIKE) for model in models)
    return [_tangle(model.body) for model in works(scene, Work.WIRE)] if caught else []


def works_cover(scene: View, model: Model, origin: Point) -> Cover | None:
    for sort, save in _SAVES.items():
        if behind(origin, model.body, [each.body for each in works(scene, sort)]):
            return save, sort.value
    return None
