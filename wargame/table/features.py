"""What a piece of terrain can have besides its shape: a look, a going and hazards. And the weather over it all."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from wargame.schema import Name, Schema, Word

Face = Annotated[int, Field(ge=1, le=6)]


class Side(Word):
    """In the order of a rectangle's edges."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


class Look(Word):
    """How an area, a wood or a hill is painted. It has no bearing on play."""

    TOXIC = "toxic"
    SLUDGE = "sludge"
    CHEMICALS = "chemicals"
    DEEP_WATER = "deep water"
    MARSH = "marsh"
    MUD = "mud"
    TAR = "tar"
    ICE = "ice"
    GLACIER = "glacier"
    CREVASSE = "crevasse"
    HIDDEN_CREVASSE = "hidden crevasse"
    DETRITUS = "detritus"
    ROCKS = "rocks"
    BOULDERS = "boulders"
    CRUMBLE = "crumble"
    CLIFF = "cliff"
    BRIDGE = "bridge"
    RAILS = "rails"
    VINES = "vines"
    OVERGROWTH = "overgrowth"
    MANTRAP = "mantrap"
    LAIR = "lair"
    DUNES = "dunes"
    PLANTATION = "plantation"
    CONIFERS = "conifers"
    CRYSTALS = "crystals"
    JUNGLE = "jungle"
    CACTI = "cacti"


class Mover(Word):
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    BIKES = "bikes"
    VEHICLES = "vehicles"


Movers = Annotated[tuple[Mover, ...], Field(max_length=4)]
EVERYONE = tuple(Mover)


class Going(Schema):
    """Difficult ground, in place of whatever is usual for the piece's kind."""

    slows: Movers = EVERYONE
    dice: Annotated[int, Field(ge=1, le=3)] = 2
    """Troops move as far as the highest of so many."""
    legs_only: bool = False
    """Only troops on foot and cavalry may be in it."""


class When(Word):
    ENTERING = "entering"
    MOVING = "moving"
    """Into it, out of it, through it or about in it."""
    STANDING = "standing"
    """At the end of a move, or of a turn without one."""
    DOUBLE = "double"
    """Moving, after a double on the dice for distance."""
    STRANDED = "stranded"
    """Immobilised in it as a turn begins."""


class Harm(Word):
    HIT = "hit"
    WOUND = "wound"
    """A hit that needs no roll to wound."""
    SAVE_OR_DIE = "save or die"
    LOST = "lost"
    IMMOBILISED = "immobilised"


class Hazard(Schema):
    when: When
    harm: Harm
    to: Movers = EVERYONE
    reach: Annotated[float, Field(ge=0, le=24)] = 0.0
    """How far beyond the piece's outline it strikes."""
    on: Annotated[tuple[Face, ...], Field(min_length=1, max_length=6)] = (1, 2, 3, 4, 5, 6)
    """The faces of a D6 on which it strikes."""
    per_unit: bool = False
    """One roll for the unit, and not one for each model."""
    d6_times: bool = False
    strength: Annotated[int, Field(ge=1, le=10)] = 4
    rear: bool = False
    """It hits a vehicle's rear armour, and not the side that faces it."""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.d6_times and not self.per_unit:
            raise ValueError("d6_times needs per_unit")
        if self.harm is Harm.IMMOBILISED and set(self.to) != {Mover.VEHICLES}:
            raise ValueError('only vehicles can be immobilised: add to = ["vehicles"]')
        return self


class Storm(Schema):
    """Difficult ground that spoils the aim. It covers the table, unless it advances from an `edge`."""

    name: Name = "storm"
    edge: Side | None = None
    speed: Annotated[float, Field(ge=1, le=200)] = 12.0
    """Inches in each game turn."""
    clear_to: Annotated[float, Field(ge=0, le=200)] = 12.0
    """The range beyond which only sixes hit."""
