"""What a mission file says: set-up, length and scoring, each put together from parts."""

from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from wargame.editions import base
from wargame.schema import Name, Schema, Text, Word, tidy_tag

P = TypeVar("P")
Inches = Annotated[float, Field(ge=0, le=60)]
Share = Annotated[float, Field(ge=0, le=1)]
Points = Annotated[int, Field(ge=0, le=99)]


class Layout(Word):
    SHORT_EDGES = "short edges"
    DIVIDED = "divided"


class Advantage(Schema):
    part: Literal["strategic advantage"]


class FixedMarkers(Schema):
    part: Literal["fixed markers"]
    at: Annotated[tuple[tuple[Share, Share], ...], Field(max_length=12)]
    """As shares of the table's width and depth."""


class PlacedMarkers(Schema):
    part: Literal["placed markers"]
    each: Annotated[int, Field(ge=1, le=6)]
    apart: Inches
    from_edge: Inches


class Zones(Schema):
    part: Literal["zones"]
    layout: Layout
    depth: Annotated[float, Field(ge=2, le=60)] = 6


class Deploy(Schema):
    part: Literal["deploy"]
    from_enemy_zone: Inches = 0


class RollObjective(Schema):
    part: Literal["roll objective"]


SetUpPart = Advantage | FixedMarkers | PlacedMarkers | Zones | Deploy | RollObjective


class HeldMarkers(Schema):
    part: Literal["held markers"]
    points: Points
    in_enemy_zone: bool = False


class Kills(Schema):
    part: Literal["kills"]
    points: Points


ScoringPart = HeldMarkers | Kills
Scoring = tuple[Annotated[ScoringPart, Field(discriminator="part"), tidy_tag("part")], ...]


class Objective(Schema):
    name: Name
    text: Text
    scoring: Scoring
    one_marker: bool = False
    """All but one marker, chosen at random, are removed."""


class Length(Schema):
    rounds: Annotated[int, Field(ge=1, le=20)]
    more_on: tuple[Annotated[int, Field(ge=2, le=6)], ...] = ()
    """The D6 score needed for each further round."""
    last_unbroken_wins: bool = False


class Ties(Word):
    LEAST_ADVANTAGE = "least advantage"
    LOWER_FORCE = "lower force"


class Mission(base.Mission):
    setup: tuple[Annotated[SetUpPart, Field(discriminator="part"), tidy_tag("part")], ...]
    length: Length
    scoring: Scoring = ()
    objectives: Annotated[tuple[Objective, ...], Field(max_length=6)] = ()
    ties: Ties

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        parts = [type(part) for part in self.setup]
        if parts.count(Zones) != 1 or parts.count(Deploy) != 1 or parts.index(Zones) > parts.index(Deploy):
            raise ValueError('setup needs one "zones" part and, after it, one "deploy" part')
        if (RollObjective in parts) != bool(self.objectives):
            raise ValueError('objectives and the "roll objective" part go together')
        return self

    def part(self, kind: type[P]) -> P:
        return next(part for part in self.setup if isinstance(part, kind))
