"""How a faction's file describes an ability, a weapon's rule or a tactic."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from wargame.editions.kill_team.basics import CONDITIONS, SCRIPTS
from wargame.editions.kill_team.words import At, Backfire, Penalty, Phase, Reroll, Stat, Until, Who
from wargame.engine.dice import Amount
from wargame.schema import Id, Name, Schema, Text, lookup


def split_condition(text: str) -> tuple[bool, str, str]:
    """`not target is: PSYKER` gives `(False, "target is", "PSYKER")`."""
    name, _, argument = text.partition(":")
    name = " ".join(name.lower().split())
    wanted = not name.startswith("not ")
    return wanted, lookup(name.removeprefix("not "), {key: key for key in CONDITIONS}, "condition"), argument.strip()


def _known_condition(text: str) -> str:
    split_condition(text)
    return text


def _roll(text: str) -> str:
    if not re.fullmatch(r"[2-6]\+|natural [1-6]", text.lower()):
        raise ValueError(f'"{text}" is not a roll such as "6+" or "natural 1"')
    return text.lower()


Conditions = tuple[Annotated[str, AfterValidator(_known_condition)], ...]
Dice = Annotated[str, BeforeValidator(lambda value: str(Amount.parse(value)))]
ScriptName = Annotated[str, AfterValidator(lambda name: lookup(name, {key: key for key in SCRIPTS}, "script"))]
Inches = Annotated[float, Field(gt=0, le=120)]
Small = Annotated[int, Field(ge=-60, le=60)]


class Effect(Schema):
    on: Stat
    when: Conditions = ()

    # Whom it affects. By default, the bearer.
    against: bool = False
    """It affects whoever attacks the bearer."""
    aura: Inches | None = None
    affects: Who = Who.FRIENDS
    while_shaken: bool = False
    """The aura works even while its bearer is shaken."""

    # What it does.
    add: Small = 0
    set: Small | None = None
    becomes: Dice | None = None
    reroll: Reroll | None = None
    extra_dice: Annotated[int, Field(ge=0, le=3)] = 0
    """Roll this many more and keep the best."""
    ignore: Penalty | None = None
    automatic: bool = False
    forbid: bool = False

    # What a hit or a wound does besides. With `roll`, only on those dice.
    roll: Annotated[str, AfterValidator(_roll)] | None = None
    mortal: Dice | None = None
    instead: bool = False
    """The mortal wounds replace the normal damage."""
    inflicts: Id | None = None
    """Puts this rule's `grants` on the target."""
    backfire: Backfire | None = None

    def triggers(self, face: int, modifier: int) -> bool:
        if self.roll is None:
            return True
        return face + modifier >= int(self.roll[0]) if self.roll.endswith("+") else face == int(self.roll[-1])


class Pick(Schema):
    """The model that a tactic or an ability is used on."""

    who: Who = Who.FRIENDS
    within: Inches | None = None
    when: Conditions = ()


class Rule(Schema):
    name: Name
    text: Text
    effects: tuple[Effect, ...] = ()
    """In force all the time, for a model or a weapon that has the rule."""

    cost: Annotated[int, Field(ge=0, le=9)] | None = None
    """In Command Points. A rule with a cost is a tactic."""
    at: At | None = None
    phases: tuple[Phase, ...] = ()
    when: Conditions = ()
    pick: Pick | None = None
    matters: Conditions = ()
    """When a player who has asked not to be pestered is still offered it."""
    choices: tuple[Id, ...] = ()
    """Other rules, for a script to offer."""

    grants: tuple[Effect, ...] = ()
    until: Until = Until.PHASE
    script: ScriptName | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.effects or self.grants or self.script or self.at is At.AFTER_ROLL):
            raise ValueError("the rule does nothing: give it effects, grants or a script")
        if self.cost is not None and self.at is None:
            raise ValueError('a tactic needs "at"')
        return self

    @property
    def mentions(self) -> list[str]:
        """The other rules that this one needs."""
        return [*self.choices, *(effect.inflicts for effect in self.effects + self.grants if effect.inflicts)]
