"""What a battlefield file says: the table's size and the pieces that stand on it."""

import math
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator
from shapely import Polygon

from wargame.schema import Colour, Name, Schema, Text, Word, tidy_tag
from wargame.table.geometry import Corners, flat, polar, rectangle

Inches = Annotated[float, Field(ge=-200, le=200)]
Length = Annotated[float, Field(ge=0.05, le=200)]
Height = Annotated[float, Field(ge=0.1, le=36)]
Spot = tuple[Inches, Inches]


def _simple(corners: Corners) -> Corners:
    polygon = Polygon(corners)
    if not polygon.is_valid or polygon.area < 0.01:
        raise ValueError("the outline crosses itself or has no area")
    return corners


def _spaced(line: Corners) -> Corners:
    if any(flat(a, b) < 0.05 for a, b in pairwise(line)):
        raise ValueError("two neighbouring points of the line are the same")
    return line


Outline = Annotated[tuple[Spot, ...], Field(min_length=3, max_length=64), AfterValidator(_simple)]
Line = Annotated[tuple[Spot, ...], Field(min_length=2, max_length=64), AfterValidator(_spaced)]


class Run(Schema):
    """A stretch of wall."""

    line: Line
    height: Height = 3
    thickness: Length = 0.3
    windows: bool = False


class Floor(Schema):
    outline: Outline
    height: Annotated[float, Field(ge=0.5, le=36)] = 3


class Ruin(Schema):
    kind: Literal["ruin"]
    name: Name = "ruin"
    outline: Outline
    walls: Annotated[tuple[Run, ...], Field(max_length=32)] = ()
    floors: Annotated[tuple[Floor, ...], Field(max_length=16)] = ()


class Wall(Run):
    kind: Literal["wall"]
    name: Name = "wall"


class Barricade(Run):
    kind: Literal["barricade"]
    name: Name = "barricade"
    height: Height = 0.9


class Container(Schema):
    """A solid box with a top that can be stood on."""

    kind: Literal["container"]
    name: Name = "container"
    at: Spot
    size: tuple[Length, Length] = (4.8, 2.2)
    angle: float = 0
    height: Height = 2.4
    colour: Colour = "#8a4a38"

    @property
    def outline(self) -> Corners:
        return rectangle(self.at, *self.size, math.radians(self.angle))


class Crater(Schema):
    """Difficult ground inside a low rim."""

    kind: Literal["crater"]
    name: Name = "crater"
    at: Spot
    radius: Annotated[float, Field(ge=0.5, le=12)] = 1.5

    @property
    def outline(self) -> Corners:
        return tuple(polar(self.at, math.tau * k / 8, self.radius) for k in range(8))


class Ladder(Schema):
    """Set against the edge of a floor, with its rungs along `angle`."""

    kind: Literal["ladder"]
    name: Name = "ladder"
    at: Spot
    angle: float = 0
    bottom: Annotated[float, Field(ge=0, le=36)] = 0
    top: Height = 3

    @property
    def outline(self) -> Corners:
        return rectangle(self.at, 0.7, 0.2, math.radians(self.angle))


class Manhole(Schema):
    """A way into the tunnels, where a battle has them."""

    kind: Literal["manhole"]
    name: Name = "manhole"
    at: Spot


class Patch(Schema):
    """An area of ground. Only impassable ground has a height, and then it blocks sight too."""

    kind: Literal["difficult", "dangerous", "impassable", "road"]
    name: Name | None = None
    outline: Outline
    height: Annotated[float, Field(ge=0, le=36)] = 0


Piece = Ruin | Wall | Barricade | Container | Crater | Ladder | Manhole | Patch


class Soil(Word):
    CITY = "city"
    ASH = "ash"
    RUST = "rust"


class Battlefield(Schema):
    name: Name
    text: Text = ""
    size: tuple[Annotated[float, Field(ge=12, le=200)], Annotated[float, Field(ge=12, le=200)]]
    soil: Soil = Soil.CITY
    terrain: Annotated[
        tuple[Annotated[Piece, Field(discriminator="kind"), tidy_tag("kind")], ...], Field(max_length=400)
    ] = ()

    @model_validator(mode="after")
    def _ladders_rise(self) -> Self:
        for index, piece in enumerate(self.terrain):
            if isinstance(piece, Ladder) and piece.top <= piece.bottom:
                raise ValueError(f"terrain[{index + 1}]: a ladder's top must be above its bottom")
        return self
