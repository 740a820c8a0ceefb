"""The storeys of buildings and the tops of bunkers, and where those inside anything are seen and reached."""

import math
from functools import lru_cache
from typing import NamedTuple

from shapely import Polygon

from wargame.editions.third.basics import View, bunkers, card, holder_of, is_alive
from wargame.editions.third.words import Token
from wargame.engine.state import Model
from wargame.table.battlefield import House
from wargame.table.buildings import Building
from wargame.table.geometry import Body, Box, bearing, flat
from wargame.table.terrain import FORTIFIED

ROOM = 12
"""How many models a section holds."""
_LEVELS = 32
_DOOR, _EAVES = 0.3, 0.2
_BUNKERS = 100_000
"""The top of a bunker is a section too. Its piece is this and the bunker's id."""


@lru_cache(maxsize=32)
def _blockhouse(name: str, body: Body) -> Building:
    assert body.hull
    length, width, angle = body.hull
    shape = House.model_construct(
        kind="building", name=name, at=(body.x, body.y), size=(length, width), angle=math.degrees(angle), roof=True
    )
    building = Building(shape, FORTIFIED)
    building.height = body.height
    return building


class Section(NamedTuple):
    piece: int
    storey: int
    """The roof comes after the top storey."""

    @property
    def number(self) -> int:
        return self.piece * _LEVELS + self.storey

    def bunker(self, scene: View) -> Model | None:
        """The bunker that it is the top of."""
        return scene.state.models[self.piece - _BUNKERS] if self.piece >= _BUNKERS else None

    def building(self, scene: View) -> Building:
        if bunker := self.bunker(scene):
            return _blockhouse(card(scene, bunker).name, bunker.body)
        return scene.rules.terrain.buildings[self.piece]

    def is_roof(self, scene: View) -> bool:
        return self.storey == self.building(scene).storeys

    def name(self, scene: View) -> str:
        part = "roof" if self.is_roof(scene) else f"floor {self.storey}" if self.storey else "ground floor"
        return f"{self.building(scene).name}, {part}"

    def adjacent(self, scene: View) -> list["Section"]:
        building = self.building(scene)
        storeys = range(0 if self.bunker(scene) else building.storeys + building.roof)
        return [Section(self.piece, storey) for storey in (self.storey - 1, self.storey + 1) if storey in storeys]

    def occupants(self, scene: View) -> list[Model]:
        return [m for m in scene.state.models if m.tokens.get(Token.SECTION) == self.number and is_alive(m)]

    def outline(self, scene: View) -> Polygon:
        return Polygon(self.building(scene).outline)

    def ways_in(self, scene: View, model: int = -1) -> list[Body]:
        """What an attacker outside has to touch: the openings of the ground floor, or the walls below a roof."""
        building = self.building(scene)
        if self.is_roof(scene):
            a, b, c = building.outline[:3]
            box = Box(flat(a, b) + 2 * _EAVES, flat(b, c) + 2 * _EAVES, bearing(a, b))
            x, y = (a[0] + c[0]) / 2, (a[1] + c[1]) / 2
            return [Body(model, x, y, 0.0, flat(a, c) / 2 + 2 * _EAVES, box.width / 2, building.height, box)]
        return [] if self.storey else [Body(model, x, y, 0.0, _DOOR, _DOOR, 1.0) for x, y, _ in building.openings(0)]


def top_of(bunker: Model) -> Section:
    return Section(_BUNKERS + bunker.id, 1)


def roofs(scene: View) -> list[Section]:
    """Everything flat that a unit could stand on top of."""
    flat_topped = [Section(piece, each.storeys) for piece, each in scene.rules.terrain.buildings.items() if each.roof]
    return flat_topped + [top_of(bunker) for bunker in bunkers(scene)]


def section_of(model: Model) -> Section | None:
    return Section(*divmod(model.tokens[Token.SECTION], _LEVELS)) if Token.SECTION in model.tokens else None


def building_of(scene: View, model: Model) -> Building | None:
    section = section_of(model)
    return section.building(scene) if section else None


def is_indoors(model: Model) -> bool:
    return Token.SECTION in model.tokens and not model.on_table


def are_neighbours(scene: View, a: Model, b: Model) -> bool:
    """They are in adjacent sections of one building."""
    section = section_of(a)
    return section is not None and section_of(b) in section.adjacent(scene)


def stand_ins(scene: View, model: Model) -> list[Body]:
    """The shapes that its range and sight are taken from."""
    if model.on_table:
        return [model.body]
    if holder := holder_of(scene, model):
        return [holder.body]
    section = section_of(model)
    openings = section.building(scene).openings(section.storey) if section else ()
    return [Body(-1, x, y, z, 0.0, 0.0, 0.0) for x, y, z in openings]
