"""Hits on vehicles and bunkers: facings, penetration and the damage tables."""

import math
from collections import Counter
from enum import StrEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from wargame.editions.third.basics import View, card, hulks, moved
from wargame.editions.third.marches import turn_between
from wargame.editions.third.modifiers import CRUISING, SHOT, find
from wargame.editions.third.needs import NEVER, Blow
from wargame.editions.third.words import Sort, Stat, Token
from wargame.engine.plan import Line
from wargame.engine.state import Model
from wargame.table.cover import hull_down
from wargame.table.geometry import Point, bearing

FACINGS = ("front", "side", "rear")
FRONT, REAR = 0, 2


class Damage(StrEnum):
    SHAKEN = "Shaken"
    STUNNED = "Stunned"
    IMMOBILISED = "Immobilised"
    ARMAMENT = "Armament destroyed"
    DAMAGED = "Damaged"
    WRECKED = "Destroyed"
    SLEWED = "Destroyed, and thrown aside"
    EXPLODES = "Explodes"
    ANNIHILATED = "Annihilated"
    COLLAPSE = "Collapses"
    SMASHED = "Smashed"
    NOTHING = "No effect"


_D = Damage
FATAL = frozenset({_D.WRECKED, _D.SLEWED, _D.EXPLODES, _D.ANNIHILATED, _D.COLLAPSE, _D.SMASHED})
_GLANCING = (_D.SHAKEN, _D.SHAKEN, _D.STUNNED, _D.IMMOBILISED, _D.ARMAMENT, _D.WRECKED)
_PENETRATING = (_D.STUNNED, _D.IMMOBILISED, _D.ARMAMENT, _D.WRECKED, _D.SLEWED, _D.EXPLODES)
_ORDNANCE = (_D.STUNNED, _D.IMMOBILISED, _D.ARMAMENT, _D.SLEWED, _D.EXPLODES, _D.ANNIHILATED)
_BUNKER_GLANCING = (_D.SHAKEN, _D.SHAKEN, _D.STUNNED, _D.STUNNED, _D.DAMAGED, _D.COLLAPSE)
_BUNKER_PENETRATING = (_D.STUNNED, _D.STUNNED, _D.DAMAGED, _D.DAMAGED, _D.COLLAPSE, _D.COLLAPSE)
_WORTH = {_D.SHAKEN: 0.12, _D.STUNNED: 0.18, _D.IMMOBILISED: 0.35, _D.ARMAMENT: 0.35, _D.DAMAGED: 0.2, _D.NOTHING: 0}
"""What a result short of destruction costs, as a share of the vehicle."""


def facing_to(model: Model, point: Point) -> int:
    """Front, side or rear, divided by the hull's diagonals."""
    hull = model.body.hull
    corner = math.atan2(hull.width, hull.length) if hull else math.pi / 4
    off = turn_between(bearing(model.body.point, point), hull.angle if hull else model.facing)
    return 0 if off <= corner else 2 if off > math.pi - corner else 1


class Piercing(NamedTuple):
    """One kind of hit against one facing."""

    strength: int
    dice: int
    highest: bool
    times: int
    armour: int
    facing: int
    glances: str | None
    """Why it cannot penetrate."""
    volatile: bool
    reasons: tuple[str, ...]
    sure: tuple[int, int] = (NEVER, NEVER)
    """The faces of the die that glance, and that penetrate, whatever the armour."""
    rends: bool = False
    """A 6 adds one more die."""

    def total(self, dice: list[int] | tuple[int, ...]) -> int:
        return self.strength + self.times * (max(dice) if self.highest else sum(dice))

    def penetrates(self, dice: list[int] | tuple[int, ...]) -> bool | None:
        """None if it bounces off, and False if it glances."""
        total = max(self.total(dice), self.armour - 1 + sum(max(dice) >= face for face in self.sure))
        return None if total < self.armour else self.volatile or (total > self.armour and not self.glances)

    @property
    def words(self) -> tuple[str, ...]:
        dice = "the higher of 2D6" if self.highest else f"{self.dice if self.dice > 1 else ''}D6"
        sum_ = f"{self.strength} + {dice}" + f" × {self.times}" * (self.times > 1)
        glances = [f"{self.glances}: glances only"] if self.glances else []
        if not self.strength and min(self.sure) < NEVER:
            return (f"glances on {self.sure[0]}+, whatever the armour", *self.reasons, *glances)
        return (f"{sum_} against {FACINGS[self.facing]} armour {self.armour}", *self.reasons, *glances)

    def line(self) -> Line:
        least = math.ceil((self.armour - self.strength) / self.times)
        least = min(least, self.sure[0]) if self.sure[0] < NEVER else least
        return Line("Armour", f"{max(least, 1)}+" if any(_shares(self)) else "none", self.words)


@lru_cache(maxsize=1024)
def _shares(piercing: Piercing) -> tuple[float, float]:
    """The chances to glance and to penetrate."""
    first, most = piercing.dice, piercing.dice + piercing.rends
    throws = (each if 6 in each[:first] else each[:first] for each in product(range(1, 7), repeat=most))
    counts = Counter(map(piercing.penetrates, throws))
    return counts[False] / 6**most, counts[True] / 6**most


def _why_glancing(scene: View, blow: Blow, model: Model) -> str | None:
    of = card(scene, model)
    if blow.only_glances:
        return blow.name.lower()
    if of.skims and moved(model) > CRUISING:
        return "a skimmer moving fast"
    if not blow.by or SHOT not in blow.by.tags or of.sort in (Sort.BUNKER, Sort.WORK):
        return None
    if Token.SMOKE in model.tokens:
        return "smoke"
    wrecks = [each.body for each in hulks(scene) if Token.WRECK in each.tokens]
    behind = hull_down(scene.rules.terrain, blow.origin, model.body, wrecks)
    return f"hull down ({behind})" if behind else None


def piercing_of(scene: View, blow: Blow, model: Model, facing: int | None = None) -> Piercing:
    armour, facing = card(scene, model).armour, facing_to(model, blow.origin) if facing is None else facing
    assert armour
    bonus, dice = blow.effects(scene, Stat.PENETRATION, model), blow.effects(scene, Stat.PENETRATION_DICE, model)
    strength = blow.effects(scene, Stat.PENETRATION_STRENGTH, model)
    rending = blow.effects(scene, Stat.RENDING, model)
    cap, glance, pierce = (
        blow.effects(scene, stat, model) for stat in (Stat.ARMOUR_CAP, Stat.GLANCES_ON, Stat.PENETRATES_ON)
    )
    return Piercing(
        strength.applied_to(blow.strength) + bonus.added,
        2 if blow.ordnance else min(4, 1 + dice.added),
        blow.ordnance,
        math.prod(each.effect.times for each in bonus),
        min([armour[facing], *cap.settings]),
        facing,
        _why_glancing(scene, blow, model),
        bool(find(scene, Stat.VOLATILE, model)),
        tuple([each.name for each in (*bonus, *dice, *strength, *cap, *glance, *rending)]),
        (min(glance.settings, default=NEVER), min(pierce.settings, default=NEVER)),
        bool(rending),
    )


def damage_table(scene: View, model: Model, penetrated: bool, ordnance: bool) -> tuple[Damage, ...]:
    """What each face of the die does, with the modifiers for this vehicle."""
    of = card(scene, model)
    table: tuple[Damage, ...]
    if of.sort is Sort.WORK:
        return (Damage.SMASHED if penetrated else Damage.NOTHING,) * 6
    if of.sort is Sort.BUNKER:
        table, plus = _BUNKER_PENETRATING if penetrated else _BUNKER_GLANCING, model.tokens.get(Token.DAMAGE, 0)
    else:
        table, plus = (_ORDNANCE if ordnance else _PENETRATING) if penetrated else _GLANCING, int(of.open_topped)
    plus += 0 if penetrated else find(scene, Stat.GLANCING, model).added
    return tuple([table[max(0, min(5, face + plus))] for face in range(6)])


def as_suffered(scene: View, model: Model, damage: Damage) -> Damage:
    if damage in (Damage.SHAKEN, Damage.STUNNED) and find(scene, Stat.NEVER_SHAKEN, model):
        return Damage.NOTHING
    if damage is Damage.STUNNED and find(scene, Stat.NEVER_STUNNED, model):
        return Damage.SHAKEN
    return Damage.WRECKED if damage is Damage.IMMOBILISED and card(scene, model).skims else damage


def saved_on(scene: View, stat: Stat, model: Model) -> int:
    return min(find(scene, stat, model).settings, default=7)


def damage_odds(scene: View, blow: Blow, model: Model, facing: int | None = None) -> dict[Damage, float]:
    """What one hit does. The rest of the chance is that it does nothing."""
    odds: dict[Damage, float] = dict.fromkeys(Damage, 0.0)
    lands = (saved_on(scene, Stat.SHRUGS_OFF, model) - 1) / 6
    keeps = (7 - saved_on(scene, Stat.KEEPS_TRACKS, model)) / 6
    lower = find(scene, Stat.LOWER_DAMAGE, model)
    for penetrated, share in enumerate(_shares(piercing_of(scene, blow, model, facing))):
        for face, damage in enumerate(damage_table(scene, model, bool(penetrated), blow.ordnance) if share else ()):
            chance = share * lands * ((11 - 2 * face) / 36 if lower else 1 / 6)
            spared = keeps if damage is Damage.IMMOBILISED else 0.0
            odds[as_suffered(scene, model, damage)] += chance * (1 - spared)
            odds[as_suffered(scene, model, Damage.STUNNED)] += chance * spared
    return odds


def harm_of(odds: dict[Damage, float]) -> float:
    """As a share of the vehicle's worth."""
    return sum(chance * _WORTH.get(damage, 1.0) for damage, chance in odds.items())
