"""What a battlefield file says: the table's size and the pieces that stand on it."""

import math
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator
from shapely import Polygon

from wargame.limits import LONGEST_TABLE, MOST_CORNERS, MOST_CORNERS_IN_ALL, MOST_PIECES
from wargame.schema import Colour, Name, Schema, Text, Word, tidy_tag
from wargame.table.features import Going, Hazard, Look, Storm
from wargame.table.features import Side as Side
from wargame.table.geometry import XY, Corners, bearing, flat, polar, rectangle

Inches = Annotated[float, Field(ge=-LONGEST_TABLE, le=LONGEST_TABLE)]
Length = Annotated[float, Field(ge=0.05, le=LONGEST_TABLE)]
Span = Annotated[float, Field(ge=1, le=LONGEST_TABLE)]
Edge = Annotated[float, Field(ge=12, le=LONGEST_TABLE)]
Height = Annotated[float, Field(ge=0.1, le=36)]
Level = Annotated[float, Field(ge=0, le=36)]
Angle = Annotated[float, Field(ge=-3600, le=3600)]
Spot = tuple[Inches, Inches]
Save = Annotated[int, Field(ge=2, le=6)]

SLAB = 0.2
"""How thick a floor is."""
PARAPET = (0.9, 0.2)
"""Its height and its thickness."""
LEG = 0.4
STOREY = 3.0


def _simple(corners: Corners) -> Corners:
    polygon = Polygon(corners)
    if not polygon.is_valid or polygon.area < 0.01:
        raise ValueError("the outline crosses itself or has no area")
    return corners


def _spaced(line: Corners) -> Corners:
    if any(flat(a, b) < 0.05 for a, b in pairwise(line)):
        raise ValueError("two neighbouring points of the line are the same")
    return line


Outline = Annotated[tuple[Spot, ...], Field(min_length=3, max_length=MOST_CORNERS), AfterValidator(_simple)]
Line = Annotated[tuple[Spot, ...], Field(min_length=2, max_length=MOST_CORNERS), AfterValidator(_spaced)]


class Covering(Schema):
    """Something that can give cover. Without a `cover` save, it gives what is usual for its kind."""

    cover: Save | None = None


class Underfoot(Covering):
    """Something that models move over or through, and that can have rules of its own for them."""

    going: Going | None = None
    hazards: Annotated[tuple[Hazard, ...], Field(max_length=4)] = ()


class Run(Underfoot):
    """A stretch of wall, which rises `height` from `bottom`."""

    line: Line
    height: Height = 3.0
    thickness: Length = 0.3
    windows: bool = False
    bottom: Level = 0.0

    @property
    def top(self) -> float:
        return self.bottom + self.height


class Floor(Schema):
    outline: Outline
    height: Annotated[float, Field(ge=0.5, le=36)] = 3.0


class Ruin(Covering):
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


class Hedge(Run):
    kind: Literal["hedge"]
    name: Name = "hedge"
    height: Height = 0.9
    thickness: Length = 0.6


class Fence(Run):
    kind: Literal["fence"]
    name: Name = "fence"
    height: Height = 0.8
    thickness: Length = 0.15


class Pipe(Run):
    kind: Literal["pipe"]
    name: Name = "pipe"
    height: Height = 1.5
    thickness: Length = 0.6
    colour: Colour = "#8c6a48"


class Hand(Word):
    LEFT = "left"
    RIGHT = "right"


def _parapet(a: XY, b: XY, bottom: float) -> Run:
    """Just inside the edge from a to b of a clockwise outline."""
    height, thickness = PARAPET
    along, half = bearing(a, b), thickness / 2
    ends = (polar(polar(end, along, step), along + math.pi / 2, half) for end, step in ((a, half), (b, -half)))
    return Run.model_construct(line=tuple(ends), height=height, thickness=thickness, bottom=bottom)


class Tower(Covering):
    """A deck at `height`, on four legs or a solid block that rise from `bottom`. Sides are named before it turns."""

    kind: Literal["tower"]
    name: Name = "tower"
    at: Spot
    size: tuple[Span, Span] = (6, 6)
    angle: Angle = 0.0
    bottom: Level = 0.0
    height: Annotated[float, Field(ge=0.5, le=36)] = 3.0
    solid: bool = False
    parapets: Annotated[tuple[Side, ...], Field(max_length=4)] = ()

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.height <= self.bottom + SLAB:
            raise ValueError("a tower's height must be above its bottom")
        return self

    @property
    def outline(self) -> Corners:
        return rectangle(self.at, *self.size, math.radians(self.angle))

    @property
    def legs(self) -> list[Corners]:
        angle = math.radians(self.angle)
        feet = () if self.solid else rectangle(self.at, self.size[0] - LEG, self.size[1] - LEG, angle)
        return [rectangle(foot, LEG, LEG, angle) for foot in feet]

    @property
    def walls(self) -> list[Run]:
        edges = zip(Side, pairwise(self.outline + self.outline[:1]), strict=True)
        return [_parapet(a, b, self.height) for side, (a, b) in edges if side in self.parapets]


class Walkway(Covering):
    """A straight bridge. Left and right are as seen from the first point of its line."""

    kind: Literal["walkway"]
    name: Name = "walkway"
    line: Annotated[tuple[Spot, Spot], AfterValidator(_spaced)]
    width: Annotated[float, Field(ge=0.5, le=LONGEST_TABLE)] = 2.4
    height: Annotated[float, Field(ge=0.5, le=36)] = 3.0
    parapets: Annotated[tuple[Hand, ...], Field(max_length=2)] = ()

    @property
    def outline(self) -> Corners:
        a, b = self.line
        return rectangle(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), flat(a, b), self.width, bearing(a, b))

    @property
    def walls(self) -> list[Run]:
        edges = zip(Hand, (self.outline[:2], self.outline[2:]), strict=True)
        return [_parapet(a, b, self.height) for hand, (a, b) in edges if hand in self.parapets]


class Tank(Covering):
    """An upright drum with a top that can be stood on."""

    kind: Literal["tank"]
    name: Name = "tank"
    at: Spot
    radius: Annotated[float, Field(ge=0.3, le=12)] = 1.5
    height: Height = 2.4
    colour: Colour = "#8a8f86"

    @property
    def outline(self) -> Corners:
        return tuple(polar(self.at, math.tau * (k + 0.5) / 8, self.radius) for k in range(8))


class Container(Covering):
    """A solid box with a top that can be stood on."""

    kind: Literal["container"]
    name: Name = "container"
    at: Spot
    size: tuple[Length, Length] = (4.8, 2.2)
    angle: Angle = 0.0
    height: Height = 2.4
    colour: Colour = "#8a4a38"

    @property
    def outline(self) -> Corners:
        return rectangle(self.at, *self.size, math.radians(self.angle))


class Crater(Underfoot):
    """Difficult ground inside a low rim."""

    kind: Literal["crater"]
    name: Name = "crater"
    at: Spot
    radius: Annotated[float, Field(ge=0.5, le=12)] = 1.5
    rim: Height = 0.35

    @property
    def outline(self) -> Corners:
        return tuple(polar(self.at, math.tau * k / 8, self.radius) for k in range(8))


class Ladder(Schema):
    """Set against the edge of a floor, with its rungs along `angle`."""

    kind: Literal["ladder"]
    name: Name = "ladder"
    at: Spot
    angle: Angle = 0.0
    bottom: Level = 0.0
    top: Height = 3.0

    @property
    def outline(self) -> Corners:
        return rectangle(self.at, 0.7, 0.2, math.radians(self.angle))


class Manhole(Schema):
    """A way into the tunnels, where a battle has them."""

    kind: Literal["manhole"]
    name: Name = "manhole"
    at: Spot


class Patch(Underfoot):
    """An area of ground. Only impassable ground has a height, and then it blocks sight too."""

    kind: Literal[
        "open", "difficult", "very difficult", "dangerous", "impassable", "road", "crops", "rubble", "trench", "water"
    ]
    name: Name | None = None
    look: Look | None = None
    outline: Outline
    height: Annotated[float, Field(ge=0, le=36)] = 0.0


class Wood(Underfoot):
    """It can be seen into and out of, but not through. A dense one is difficult ground."""

    kind: Literal["wood"]
    name: Name = "wood"
    look: Look | None = None
    outline: Outline
    dense: bool = True


class Hill(Underfoot):
    """It rises in terraces, which matter to sight alone. A steep one is difficult ground."""

    kind: Literal["hill"]
    name: Name = "hill"
    look: Look | None = None
    outline: Outline
    height: Height = 2.0
    steep: bool = False


class House(Covering):
    """A closed building. `doors` and `windows` name its sides before it turns, and `roof` makes the top flat."""

    kind: Literal["building"]
    name: Name = "building"
    at: Spot
    size: tuple[Annotated[float, Field(ge=2, le=48)], Annotated[float, Field(ge=2, le=48)]] = (6, 6)
    angle: Angle = 0.0
    storeys: Annotated[int, Field(ge=1, le=8)] = 1
    doors: Annotated[tuple[Side, ...], Field(max_length=4)] = (Side.SOUTH,)
    windows: Annotated[tuple[Side, ...], Field(max_length=4)] = tuple(Side)
    roof: bool = False
    fortified: bool = False
    colour: Colour = "#8f5a44"

    @property
    def height(self) -> float:
        return self.storeys * STOREY

    @property
    def outline(self) -> Corners:
        return rectangle(self.at, *self.size, math.radians(self.angle))


class BunkerSite(Schema):
    """Where a bunker stands, in a game that has them. Its length lies along `angle`."""

    kind: Literal["bunker"]
    name: Name = "bunker"
    at: Spot
    angle: Angle = 0.0
    length: Annotated[float, Field(ge=1, le=24)] = 5.0
    width: Annotated[float, Field(ge=1, le=24)] = 4.0
    height: Height = 2.0

    @property
    def outline(self) -> Corners:
        return rectangle(self.at, self.length, self.width, math.radians(self.angle))


Piece = (
    Ruin | Wall | Barricade | Hedge | Fence | Pipe | Tower | Walkway | Container | Tank | Crater | Ladder | Manhole
    | Patch | Wood | Hill | House | BunkerSite
)  # fmt: skip


def _corners(part: Piece | Run | Floor) -> float:
    if isinstance(part, Run):
        return len(part.line) + part.windows * sum(flat(a, b) for a, b in pairwise(part.line))
    if isinstance(part, Ruin):
        return len(part.outline) + sum(map(_corners, part.walls)) + sum(map(_corners, part.floors))
    return len(part.outline) if isinstance(part, Floor | Patch | Wood | Hill) else 4


class Soil(Word):
    CITY = "city"
    ASH = "ash"
    RUST = "rust"
    HIVE = "hive"
    GRASS = "grass"
    SNOW = "snow"
    JUNGLE = "jungle"


class Battlefield(Schema):
    name: Name
    text: Text = ""
    size: tuple[Edge, Edge]
    soil: Soil = Soil.CITY
    storm: Storm | None = None
    terrain: Annotated[
        tuple[Annotated[Piece, Field(discriminator="kind"), tidy_tag("kind")], ...], Field(max_length=MOST_PIECES)
    ] = ()

    @model_validator(mode="after")
    def _ladders_rise(self) -> Self:
        for index, piece in enumerate(self.terrain):
            if isinstance(piece, Ladder) and piece.top <= piece.bottom:
                raise ValueError(f"terrain[{index + 1}]: a ladder's top must be above its bottom")
        return self

    @model_validator(mode="after")
    def _is_not_too_intricate(self) -> Self:
        if (corners := sum(map(_corners, self.terrain))) > MOST_CORNERS_IN_ALL:
            raise ValueError(f"terrain: it has {corners:.0f} corners, and a table has at most {MOST_CORNERS_IN_ALL}")
        return self
