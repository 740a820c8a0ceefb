"""How a faction's file describes an ability, a weapon's rule or a tactic."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from wargame.editions.effects import Dice
from wargame.editions.kill_team.basics import CONDITIONS, SCRIPTS
from wargame.editions.kill_team.words import At, Backfire, Penalty, Phase, Purse, Reroll, Special, Stat, To, Until, Who
from wargame.schema import Id, Name, Schema, Text, lookup


def _known_condition(text: str) -> str:
    CONDITIONS.parse(text)
    return text


def _roll(text: str) -> str:
    if not re.fullmatch(r"[1-6][+-]?|natural [1-6]", text.lower()):
        raise ValueError(f'"{text}" is not a roll such as "6+" or "natural 1"')
    return text.lower()


Conditions = tuple[Annotated[str, AfterValidator(_known_condition)], ...]
ScriptName = Annotated[str, AfterValidator(lambda name: lookup(name, {key: key for key in SCRIPTS}, "script"))]
Inches = Annotated[float, Field(gt=0, le=120)]
Small = Annotated[int, Field(ge=-60, le=60)]


class Effect(Schema):
    on: Stat
    when: Conditions = ()

    # Whom it affects. By default, the bearer.
    against: bool = False
    """It affects whoever attacks the bearer."""
    for_friends: bool = False
    """With `against`, only if they are of the side whose rule it is."""
    aura: Inches | None = None
    affects: Who = Who.FRIENDS
    while_shaken: bool = False
    """The aura works even while its bearer is shaken."""

    # What it does.
    add: Small = 0
    scaled: bool = False
    """`add` is multiplied by the rule's `amount`."""
    least: Small | None = None
    """`add` takes the value no lower than this."""
    times: Annotated[int, Field(ge=1, le=4)] = 1
    set: Small | None = None
    uses: Stat | None = None
    """Shots: as many as this characteristic. Wound: against this characteristic, if it is lower than Toughness."""
    becomes: Dice | None = None
    reroll: Reroll | None = None
    extra_dice: Annotated[int, Field(ge=0, le=3)] = 0
    """Roll this many more and keep the best."""
    lowest: bool = False
    """Of several Injury dice, the lowest counts."""
    special: Special | None = None
    ignore: Penalty | None = None
    automatic: bool = False
    forbid: bool = False

    # What a hit or a wound does besides. With `roll`, only on those dice.
    roll: Annotated[str, AfterValidator(_roll)] | None = None
    extra_hits: Annotated[int, Field(ge=0, le=5)] = 0
    extra_attack: bool = False
    mortal: Dice | None = None
    instead: bool = False
    """The mortal wounds replace the normal damage."""
    inflicts: Id | None = None
    """Uses this rule on the target or, with `against`, on the attacker."""
    backfire: Backfire | None = None

    def triggers(self, face: int, modifier: int) -> bool:
        if self.roll is None:
            return True
        if self.roll.startswith("natural"):
            return face == int(self.roll[-1])
        over = face + modifier - int(self.roll[0])
        return over >= 0 if self.roll.endswith("+") else over <= 0 if self.roll.endswith("-") else over == 0


class Pick(Schema):
    """The model that a tactic or an ability is used on."""

    who: Who = Who.FRIENDS
    within: Inches | None = None
    """Of the bearer, of the model whose moment it is, or else of any model of the team."""
    when: Conditions = ()
    each: bool = False
    """It is used on all that qualify."""
    forced: bool = False
    """An ability that may not be skipped."""


class Rule(Schema):
    name: Name
    text: Text
    effects: tuple[Effect, ...] = ()
    """In force all the time, for a model or a weapon that has the rule."""

    cost: Annotated[int, Field(ge=0, le=9)] | None = None
    """In Command Points. A rule with a cost is a tactic; one that costs 0 is an ability that a player may decline."""
    at: At | None = None
    phases: tuple[Phase, ...] = ()
    when: Conditions = ()
    subject: Pick | None = None
    """Whose moment it may be. By default the bearer's or, for a team's tactic, any friend's."""
    rolls: tuple[Stat, ...] = ()
    """For a re-roll, the kinds of roll that it takes."""
    once: Until | None = None
    not_with: Id | None = None
    """Not in the same round as this one."""
    while_shaken: bool = False
    pick: Pick | None = None
    matters: Conditions = ()
    """When a player who has asked not to be pestered is still offered it."""
    urgent: Conditions = ()
    """What must hold as well before that player is stopped for it. The computer does not ask these."""
    choices: tuple[Id, ...] = ()
    """Other rules, for a script to offer."""

    weapons: tuple[str, ...] = ()
    """The weapons that a script uses or, without one, that can be loaded with the `choices`."""
    kind: Name | None = None
    """The kind of model that a script brings in or looks for."""

    # What it does, in this order.
    needs: Annotated[int, Field(ge=2, le=6)] | None = None
    """On a D6, or nothing happens but `otherwise`."""
    beats_leadership: Dice | None = None
    otherwise: Dice | None = None
    """Mortal wounds."""
    amount: Dice = "1"
    to: To | None = None
    grants: tuple[Effect, ...] = ()
    until: Until = Until.PHASE
    gains: Purse | None = None
    """`amount` Command Points."""
    wounds: bool = False
    """`amount` mortal wounds."""
    later: bool = False
    """They are suffered once the attacks under way are over."""
    script: ScriptName | None = None
    each_time: bool = False
    """An inflicted rule is used for every die that triggers it."""
    campaign: bool = False
    """It acts only between the battles of a campaign."""
    automated: bool = True
    """If not, it is only shown: a guest's rule, which the players apply."""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        acts = self.effects or self.grants or self.script or self.gains or self.wounds or self.rolls or self.weapons
        if not acts and not self.campaign and self.automated:
            raise ValueError("the rule does nothing: give it effects, grants or a script")
        if self.cost is not None and self.at is None:
            raise ValueError('a tactic needs "at"')
        return self

    @property
    def mentions(self) -> list[str]:
        """The other rules that this one needs."""
        named = [*self.choices, self.not_with, *(effect.inflicts for effect in self.effects + self.grants)]
        return [other for other in named if other]
