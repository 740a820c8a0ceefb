"""A rule as the data files give it: effects with conditions, or the name of a script."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from wargame.editions.effects import Dice, Small
from wargame.editions.shadow_war.words import At, Stat, Table
from wargame.engine.clauses import Conditions
from wargame.engine.hooks import Flow
from wargame.schema import Id, Name, Schema, Text, Word, lookup

if TYPE_CHECKING:
    from wargame.editions.shadow_war.basics import Game, Moment, Situation, View

Deed = Callable[["Game", "Moment"], Flow[None] | None]


class Script(NamedTuple):
    name: str
    moments: tuple[At, ...]
    run: Deed
    possible: Callable[["View", "Situation"], bool]
    """For a script that the player picks from a list: whether it is on offer."""
    for_team: bool
    """It runs once for the team, however many fighters have the rule."""


CONDITIONS = Conditions("foe", "bearer")
condition = CONDITIONS.add
SCRIPTS: dict[str, Script] = {}


def script(
    *moments: At, possible: Callable[["View", "Situation"], bool] = lambda *_: True, for_team: bool = False
) -> Callable[[Deed], Deed]:
    def register(run: Deed) -> Deed:
        name = run.__name__.replace("_", "-")
        SCRIPTS[name] = Script(name, moments, run, possible, for_team)
        return run

    return register


class To(Word):
    SELF = "self"
    FOE = "foe"
    """Whoever attacks the bearer, or is attacked by it."""
    FRIENDS = "friends"
    ENEMIES = "enemies"


class Again(Word):
    FAILED = "failed"
    ONES = "ones"
    ANY = "any"


class Lend(Word):
    OWN = "own"
    LEADERS = "leaders"


class Effect(Schema):
    on: Stat
    add: Small = 0
    set: Small | None = None
    times: Annotated[float, Field(gt=0, le=4)] = 1
    dice: Dice | None = None
    again: Again | None = None
    lend: Lend | None = None
    """The fighter may use the bearer's characteristic, or the leader's, in place of its own."""
    each: bool = False
    """It counts once for each weapon that has it."""
    to: To = To.SELF
    within: Annotated[float, Field(ge=0, le=999)] = 0
    when: Annotated[tuple[Name, ...], Field(max_length=8), AfterValidator(CONDITIONS.check)] = ()


class Rule(Schema):
    name: Name
    text: Text
    effects: Annotated[tuple[Effect, ...], Field(max_length=16)] = ()
    script: Id | None = None
    amount: Annotated[int, Field(ge=0, le=20)] = 0
    """A figure for the script."""
    grants: Annotated[tuple[Id, ...], Field(max_length=4)] = ()
    """The rules that the script puts in force."""
    skill: Table | None = None
    tables: tuple[Table, ...] | None = None
    """As a trooper, its bearer learns from these, in place of its faction's."""
    campaign: bool = False
    """It acts only between battles."""
    automated: bool = True
    """If not, it is only shown: a guest's rule, which the players apply."""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.script:
            lookup(self.script, SCRIPTS, "script")
        if self.automated and not (self.effects or self.script or self.campaign):
            raise ValueError("a rule needs effects or a script")
        return self
