"""A mission's file: its charts, its ground, the stages of its set-up, its scenario rules and its aim."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from wargame.editions import base
from wargame.editions.third.armies import Count
from wargame.editions.third.words import Slot
from wargame.schema import Schema, Word

Depth = Annotated[float, Field(ge=0, le=100)]
Chart = dict[Slot, tuple[Count, Count]]
"""The least and the most choices from each part of the army list."""


class Scenario(Word):
    STANDARD = "standard"
    BATTLE = "battle"
    RAID = "raid"
    BREAKTHROUGH = "breakthrough"


class Special(Word):
    """A scenario rule."""

    DEEP_STRIKE = "deep strike"
    FORTIFICATIONS = "fortifications"
    HIDDEN_SET_UP = "hidden set-up"
    INFILTRATORS = "infiltrators"
    NIGHT_FIGHTING = "night fighting"
    OBSTACLES = "obstacles"
    BOMBARDMENT = "preliminary bombardment"
    RANDOM_LENGTH = "random game length"
    RESERVES = "reserves"
    SENTRIES = "sentries"
    SUSTAINED_ATTACK = "sustained attack"
    VICTORY_POINTS = "victory points"


class Aim(Word):
    QUARTERS = "quarters"
    ATTRITION = "attrition"
    ENEMY_ZONE = "enemy zone"
    PRIZE = "prize"
    OBJECTIVE = "objective"
    ANNIHILATE = "annihilate"
    TAKE_BUNKERS = "take bunkers"
    DESTROY_BUNKERS = "destroy bunkers"
    SABOTAGE = "sabotage"
    CONVOY = "convoy"
    DELAY = "delay"
    BREAK_OUT = "break out"
    SECOND_LINE = "second line"


class Home(Word):
    """What each side is given, opposite the other."""

    QUARTER = "quarter"
    LONG_EDGE = "long edge"
    EDGE_OR_CORNER = "long edge or corner"
    SHORT_EDGE = "short edge"


class Shape(Word):
    """Of a deployment zone."""

    HOME = "home"
    """The quarter, or `depth` in from the edge or corner."""
    OBJECTIVE = "objective"
    SQUARE = "square"
    MIDDLE = "middle"
    """Within `depth` of the line between the middles of the long edges."""
    COLUMN = "column"
    CLEAR = "clear"
    """All that is `depth` or more from the enemy's zone."""
    HALVES = "halves"


class Edges(Word):
    HOME = "home"
    ANY = "any"
    LONG = "long"
    SHORT = "short"
    OTHERS = "others"
    """All but the enemy's."""
    RANDOM = "random"
    CENTRE = "centre"
    """No edge, but the middle of the table."""


class Ground(Schema):
    shape: Shape = Shape.HOME
    depth: Depth = 12
    retreat: Edges = Edges.HOME
    enters: Edges = Edges.HOME


class Who(Word):
    BOTH = "both"
    """In turn, from the loser of the last roll-off."""
    ATTACKER = "attacker"
    DEFENDER = "defender"
    LOSER = "loser"
    WINNER = "winner"
    CHANCE = "chance"


class Do(Word):
    ROLL_OFF = "roll off"
    PICK_HOME = "pick home"
    PICK_OBJECTIVE = "pick objective"
    COUNTERS = "counters"
    INSTALLATION = "installation"
    FORTIFY = "fortify"
    OBSTACLES = "obstacles"
    SENTRIES = "sentries"
    DEPLOY = "deploy"
    HIDE = "hide"
    REVEAL = "reveal"
    INFILTRATE = "infiltrate"
    STEAL_A_MARCH = "steal a march"
    MOVE_ON = "move on"
    AMBUSHERS = "ambushers"
    HALVE = "halve"
    WAVES = "waves"
    FORCES = "forces"
    BOMBARD = "bombard"
    FIRST_TURN = "first turn"


class Take(Word):
    ALL = "all"
    SOME = "some"
    """At least one. The others are in reserve."""
    ANY = "any"
    ONE = "one"


NEEDS = {
    Do.FORTIFY: Special.FORTIFICATIONS,
    Do.OBSTACLES: Special.OBSTACLES,
    Do.SENTRIES: Special.SENTRIES,
    Do.HIDE: Special.HIDDEN_SET_UP,
    Do.INFILTRATE: Special.INFILTRATORS,
    Do.STEAL_A_MARCH: Special.INFILTRATORS,
    Do.BOMBARD: Special.BOMBARDMENT,
}
_AIM_NEEDS = {
    Aim.PRIZE: Do.COUNTERS,
    Aim.OBJECTIVE: Do.PICK_OBJECTIVE,
    Aim.SABOTAGE: Do.INSTALLATION,
    Aim.TAKE_BUNKERS: Do.FORTIFY,
    Aim.DESTROY_BUNKERS: Do.FORTIFY,
}
_BY_LOT = (Do.PICK_HOME, Do.FIRST_TURN)


class Stage(Schema):
    do: Do
    who: Who = Who.BOTH
    take: Take = Take.ALL
    slots: Annotated[tuple[Slot, ...], Field(max_length=5)] = ()
    """Left out, all."""
    in_order: bool = False
    """Heavy Support first, and Fast Attack last."""
    apart: Depth = 0
    """How far it keeps from the enemy, or for works and sentries how far outside the zone they may be."""
    depth: Depth | None = None
    """For infiltrators, how far in from their edge. For bunkers, the least distance from any edge."""

    def takes(self, slot: Slot | None) -> bool:
        return not self.slots or slot in self.slots


class Mission(base.Mission):
    scenario: Scenario = Scenario.STANDARD
    rolls: Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], Field(max_length=6)] = ()
    """Its place in its scenario's mission table."""
    aim: Aim = Aim.QUARTERS
    bonus: Annotated[tuple[Annotated[int, Field(ge=0, le=9999)], ...], Field(max_length=2)] = ()
    """The victory points that the aim gives."""
    turns: Annotated[int, Field(ge=1, le=40)] = 6
    after_alarm: bool = False
    """The turns are counted from the alarm."""
    rules: Annotated[tuple[Special, ...], Field(max_length=12)] = ()
    charts: Annotated[tuple[Chart, ...], Field(min_length=1, max_length=2)] = ({},)
    home: Home = Home.QUARTER
    grounds: Annotated[tuple[Ground, ...], Field(min_length=1, max_length=2)] = (Ground(),)
    """This and `charts` have one entry for both sides, or the attacker's and the defender's."""
    setup: Annotated[tuple[Stage, ...], Field(min_length=1, max_length=24)] = (Stage(do=Do.FIRST_TURN),)

    def chart(self, role: int) -> Chart:
        return self.charts[role % len(self.charts)]

    def ground(self, role: int) -> Ground:
        return self.grounds[role % len(self.grounds)]

    def stage(self, do: Do) -> Stage | None:
        return next((each for each in self.setup if each.do is do), None)

    def points(self, which: int) -> int:
        return self.bonus[which % len(self.bonus)] if self.bonus else 0

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        stages = [stage.do for stage in self.setup]
        if self.most_players != 2:
            raise ValueError("a third-edition mission is for 2 players")
        for slot, (least, most) in (row for chart in self.charts for row in chart.items()):
            if least > most:
                raise ValueError(f"a chart asks for at least {least} {slot} choices, but allows only {most}")
        if stages.count(Do.HIDE) + (Do.COUNTERS in stages) > 1:
            raise ValueError(f'a set-up has one set of markers: one stage "{Do.HIDE}", or "{Do.COUNTERS}"')
        if any(stage.who is Who.CHANCE and stage.do not in _BY_LOT for stage in self.setup):
            raise ValueError(f'only the stages "{Do.PICK_HOME}" and "{Do.FIRST_TURN}" can be left to {Who.CHANCE}')
        for do in stages:
            if do in NEEDS and NEEDS[do] not in self.rules:
                raise ValueError(f'the stage "{do}" needs the rule "{NEEDS[do]}"')
        if stages.count(Do.FIRST_TURN) != 1 or stages[-1] is not Do.FIRST_TURN:
            raise ValueError(f'the set-up ends with the stage "{Do.FIRST_TURN}"')
        if (needed := _AIM_NEEDS.get(self.aim)) and needed not in stages:
            raise ValueError(f'the aim "{self.aim}" needs the stage "{needed}"')
        if self.after_alarm and Do.SENTRIES not in stages:
            raise ValueError("turns can only be counted from the alarm if there are sentries")
        return self
