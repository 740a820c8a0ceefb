"""A rule as the data files give it: effects with conditions, and a power that can be used."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from wargame.editions.effects import Dice, Small, Sourced
from wargame.editions.third.words import Phase, Stat
from wargame.engine.clauses import Conditions
from wargame.schema import Id, Name, Schema, Text, Word

CONDITIONS = Conditions("foe", "bearer")


class To(Word):
    SELF = "self"
    UNIT = "unit"
    FOE = "foe"
    """Whoever attacks the bearer, or is attacked by it."""
    FRIENDS = "friends"
    """Every friendly unit with a model within reach."""
    ENEMIES = "enemies"


class Effect(Schema):
    on: Stat
    add: Small = 0
    set: Small | None = None
    times: Annotated[int, Field(ge=1, le=4)] = 1
    halves: bool = False
    """Rounding up."""
    cap: Small | None = None
    """The most that a characteristic can be."""
    again: bool = False
    """A failure is rolled again."""
    lend: bool = False
    """The bearer's characteristic may be used."""
    to: To = To.SELF
    within: Annotated[float, Field(ge=0, le=999)] = 0
    when: Annotated[tuple[Name, ...], Field(max_length=8), AfterValidator(CONDITIONS.check)] = ()


class Power(Schema):
    """Used as a phase begins. It puts another rule in force on the friends around, until the turn ends."""

    phase: Phase
    grants: Id
    within: Dice = "0"
    once: bool = False
    psychic: bool = False
    any_turn: bool = False
    picks: bool = False
    """It is for one friendly unit with a model within reach."""
    duel: bool = False
    """It is a contest of Leadership with an enemy in sight and within reach. What it grants is for its user alone."""
    doses: Annotated[tuple[Id, ...], Field(max_length=8)] = ()
    """More rules for its user to take, with or instead of the one that it grants, at the risk of an overdose."""
    turns: Annotated[int, Field(ge=1, le=2)] = 1
    """The player turns that it lasts."""


class Moment(Word):
    REGROUPING = "regrouping"
    SHOOTING = "shooting"
    ENEMY_FIRE = "enemy fire"
    COMBAT = "combat"


class Act(Schema):
    """A Faith point puts another rule in force on a faithful unit, until the turn ends."""

    before: Moment
    grants: Id


class Rule(Schema):
    name: Name
    text: Text
    effects: Annotated[tuple[Effect, ...], Field(max_length=16)] = ()
    power: Power | None = None
    table: Annotated[tuple[Id, ...], Field(min_length=6, max_length=6)] | tuple[()] = ()
    """A D6 gives each unit one of these rules for the battle."""
    acts: Annotated[tuple[Act, ...], Field(max_length=16)] = ()
    campaign: bool = False
    """It acts only between battles."""
    automated: bool = True
    """If not, it is only shown: a guest's rule, which the players apply."""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.automated and not (self.effects or self.power or self.table or self.campaign):
            raise ValueError("a rule needs effects or a power")
        return self


class Shelves:
    """The effects of some rules, by whom they reach and what they act on."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.own: dict[Stat, list[Sourced[Effect]]] = defaultdict(list)
        self.on_foe: dict[Stat, list[Sourced[Effect]]] = defaultdict(list)
        self.shared: dict[Stat, list[Sourced[Effect]]] = defaultdict(list)
        for rule in rules:
            for effect in rule.effects:
                shelf = {To.SELF: self.own, To.FOE: self.on_foe}.get(effect.to, self.shared)
                shelf[effect.on].append(Sourced(rule.name, effect, tuple(map(CONDITIONS.parse, effect.when))))
