"""What a mission file says: set-up, special rules, length and scoring, each put together from parts."""

from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from wargame.editions import base
from wargame.editions.kill_team.effects import Rule
from wargame.editions.kill_team.words import Resource
from wargame.schema import Id, Name, Schema, Text, Word, tidy_tag

P = TypeVar("P")
Inches = Annotated[float, Field(ge=0, le=60)]
Share = Annotated[float, Field(ge=0, le=1)]
Points = Annotated[int, Field(ge=0, le=99)]
Score = Annotated[int, Field(ge=2, le=6)]


class Role(Word):
    """The first side attacks, and the second defends."""

    ATTACKER = "attacker"
    DEFENDER = "defender"

    @property
    def side(self) -> int:
        return list(Role).index(self)


class Part(Schema):
    side: Role | None = None
    """The one side that the part is for. Left out, it is for all."""

    def serves(self, side: int) -> bool:
        return self.side is None or self.side.side == side


# Set-up


class Layout(Word):
    SHORT_EDGES = "short edges"
    ANY_EDGE = "any edge"
    DIVIDED = "divided"
    WHOLE_TABLE = "whole table"


class Advantage(Schema):
    part: Literal["strategic advantage"]


class FixedMarkers(Schema):
    part: Literal["fixed markers"]
    at: Annotated[tuple[tuple[Share, Share], ...], Field(max_length=12)]
    """As shares of the table's width and depth."""


class PlacedMarkers(Part):
    part: Literal["placed markers"]
    each: Annotated[int, Field(ge=1, le=6)]
    apart: Inches
    from_edge: Inches = 0
    first: Role | None = None
    in_territory: bool = False


class Zones(Schema):
    part: Literal["zones"]
    layout: Layout
    depth: Annotated[float, Field(ge=2, le=60)] = 6
    first: Role | None = None
    """Who chooses first, if not the side with the greatest advantage."""


class Scouting(Schema):
    part: Literal["scouting"]


class Deploy(Part):
    part: Literal["deploy"]
    from_enemy_zone: Inches = 0
    first: Role | None = None
    """Who starts, if not the side with the least advantage."""
    defenders_leader_within: Annotated[float, Field(ge=2, le=60)] | None = None
    """Of the centre of its zone."""
    drop: Inches | None = None
    """Each model lands in a random quarter, further than this from the enemy."""


class RollObjective(Schema):
    part: Literal["roll objective"]


SetUpPart = Advantage | FixedMarkers | PlacedMarkers | Zones | Scouting | Deploy | RollObjective


# Special rules


class Escape(Part):
    """By the edge opposite the side's own zone."""

    part: Literal["escape"]


class Sabotage(Part):
    """At the end of a round, each model within 1" of a marker may destroy it."""

    part: Literal["sabotage"]
    needs: Score


class Search(Schema):
    """At the end of a Movement phase, a searched marker may turn out to be the only real one."""

    part: Literal["search"]
    needs: Score


class Tactic(Part):
    part: Literal["tactic"]
    id: Id
    rule: Rule

    @model_validator(mode="after")
    def _stands_alone(self) -> Self:
        if self.rule.cost is None or self.rule.mentions or self.rule.kind:
            raise ValueError("a mission's tactic needs a cost, and cannot name other rules or models")
        return self


RulePart = Escape | Sabotage | Search | Tactic


# Scoring


class HeldMarkers(Part):
    part: Literal["held markers"]
    points: Points
    centre: Points | None = None
    nearest_own_zone: Points | None = None
    in_enemy_zone: bool = False
    once_found: bool = False
    each_round: bool = False


class Kills(Part):
    part: Literal["kills", "specialist kills", "leader kills"]
    points: Points


class Captures(Part):
    part: Literal["captures"]
    points: Points
    leader: Points


class Counted(Part):
    part: Literal["destroyed markers", "standing markers", "escaped", "enemies not escaped", "enemy broken"]
    points: Points


ScoringPart = HeldMarkers | Kills | Captures | Counted
Scoring = tuple[Annotated[ScoringPart, Field(discriminator="part"), tidy_tag("part")], ...]


class Objective(Schema):
    name: Name
    text: Text
    scoring: Scoring
    one_marker: bool = False
    """All but one marker, chosen at random, are removed."""


class Ending(Word):
    LAST_UNBROKEN = "last unbroken"
    DEFENDER_SPENT = "defender spent"
    DEFENDERS_LEADER_OUT = "defender's leader out"


class Length(Schema):
    rounds: Annotated[int, Field(ge=1, le=20)]
    more_on: Annotated[tuple[Score, ...], Field(max_length=20)] = ()
    """The D6 score needed for each further round."""
    ends_when: Ending | None = None


class Ties(Word):
    LEAST_ADVANTAGE = "least advantage"
    LOWER_FORCE = "lower force"
    ATTACKER = "attacker"
    DEFENDER = "defender"


class Loss(Part):
    """What defeat costs in a campaign."""

    intelligence: Points = 0
    materiel: Points = 0
    morale: Points = 0
    territory: Points = 0


class Mission(base.Mission):
    open_play: bool = False
    """Its teams need not be Battle-forged."""
    defenders_extra_points: Annotated[int, Field(ge=0, le=500)] = 0
    setup: tuple[Annotated[SetUpPart, Field(discriminator="part"), tidy_tag("part")], ...]
    rules: tuple[Annotated[RulePart, Field(discriminator="part"), tidy_tag("part")], ...] = ()
    length: Length
    scoring: Scoring = ()
    objectives: Annotated[tuple[Objective, ...], Field(max_length=6)] = ()
    ties: Ties
    losses: tuple[Loss, ...] = ()

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        kinds = [type(part) for part in self.setup]
        if kinds.count(Zones) != 1 or Deploy not in kinds or kinds.index(Zones) > kinds.index(Deploy):
            raise ValueError('setup needs one "zones" part and, after it, a "deploy" part')
        if not all(any(isinstance(p, Deploy) and p.serves(side) for p in self.setup) for side in (0, 1)):
            raise ValueError('each side needs a "deploy" part')
        if kinds.count(Scouting) > 1 or Scouting in kinds[kinds.index(Deploy) :]:
            raise ValueError('"scouting" comes once, before "deploy"')
        if any(getattr(part, "in_territory", False) for part in self.setup[: kinds.index(Zones)]):
            raise ValueError('markers that are placed in a territory come after "zones"')
        if (RollObjective in kinds) != bool(self.objectives):
            raise ValueError('objectives and the "roll objective" part go together')
        layout = self.part(Zones).layout
        if any(isinstance(part, Escape) for part in self.rules) and layout in (Layout.DIVIDED, Layout.WHOLE_TABLE):
            raise ValueError('"escape" needs zones that lie along an edge')
        parts = self.setup + self.rules + self.scoring + self.losses
        sided = any(getattr(p, "side", None) or getattr(p, "first", None) for p in parts)
        if self.most_players > 2 and (
            sided or layout is Layout.ANY_EDGE or self.ties in (Ties.ATTACKER, Ties.DEFENDER)
        ):
            raise ValueError("a mission with an attacker and a defender is for two players")
        return self

    def cost_of_defeat(self, side: int) -> dict[Resource, int]:
        own = [loss for loss in self.losses if loss.serves(side)]
        return {each: lost for each in Resource if (lost := sum(getattr(loss, each.lower()) for loss in own))}

    def part(self, kind: type[P]) -> P:
        return next(part for part in self.setup if isinstance(part, kind))
