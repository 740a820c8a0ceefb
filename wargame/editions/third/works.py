"""Barricades, razorwire and tank traps. They are models of neither side, so that they can be placed and removed."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wargame.editions.third.basics import View, card
from wargame.editions.third.grounds import map_of
from wargame.editions.third.words import Sort, Work
from wargame.engine.state import Model
from wargame.table.cover import Cover, behind
from wargame.table.geometry import XY, Body, Point, corners_of, polar
from wargame.table.terrain import Prism, Role

_SAVES = {Work.BARRICADE: 4, Work.TANK_TRAP: 5}


def works(scene: View, sort: Work) -> list[Model]:
    """Those on the table."""
    placed = (scene.state.models[each] for each in scene.rules.works.get(sort, ()))
    return [model for model in placed if model.on_table]


class Lee(NamedTuple):
    """The sheltered side of a barricade."""

    wall: Body
    back: float
    """The direction away from the enemy."""

    def ranks(self, bodies: Sequence[Body]) -> dict[int, Body]:
        """The squad in close ranks along it, with the first rank touching it."""
        assert self.wall.hull
        length, width, _ = self.wall.hull
        pitch, places = 2 * max(body.radius for body in bodies) + 0.02, {}
        abreast = max(1, round(length / pitch))
        for n, body in enumerate(bodies):
            rank, file = divmod(n, abreast)
            across = (file - (min(abreast, len(bodies) - rank * abreast) - 1) / 2) * pitch
            depth = width / 2 + (rank * pitch + pitch / 2 if rank else body.radius + 0.005)
            x, y = polar(polar(self.wall.point, self.back, depth), self.back + math.pi / 2, across)
            places[body.id] = body.at((round(x, 3), round(y, 3), 0.0))
        return places


def lees(scene: View, side: int) -> dict[XY, Lee]:
    """For each barricade, by a spot close behind it as this side faces."""
    found, forward = {}, map_of(scene).forward(side)
    for wall in works(scene, Work.BARRICADE):
        back = min(wall.facing + math.pi / 2, wall.facing - math.pi / 2, key=lambda each: math.cos(each - forward))
        found[polar(wall.body.point, back, 1.0)] = Lee(wall.body, back)
    return found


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
