"""Which weapons of a unit may fire at a target, and how often."""

import math
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from wargame.editions.third.basics import (
    View,
    apart,
    bodies,
    card,
    foes,
    has,
    holder_of,
    is_character,
    members,
    opponents,
    present,
    targets_for,
)
from wargame.editions.third.cards import Arms, Unit
from wargame.editions.third.holds import gone
from wargame.editions.third.lanes import Lanes, Sighting
from wargame.editions.third.marches import DRIVE
from wargame.editions.third.modifiers import CRUISING, HALF_RANGE, SHOT, Situation, find
from wargame.editions.third.sections import is_indoors
from wargame.editions.third.words import SHORT_RANGE, Area, Sort, Stat, Token, Trait, Type
from wargame.engine.dice import Amount
from wargame.engine.state import Model
from wargame.table.coherency import touching
from wargame.table.geometry import TOLERANCE, Body, within
from wargame.table.templates import FLAME_LENGTH

ALL = 99
_SLOW = (Type.HEAVY, Type.RAPID_FIRE, Type.ORDNANCE)
SHELTERED = 6.0
"""A character this near another target cannot be picked out."""


class Mode(StrEnum):
    BEST = "best"
    LIGHT = "light"
    """As if it had moved, so that it may still assault."""
    CHOOSE = "choose"


class Shot(NamedTuple):
    """One weapon of one model, with a target in its sights."""

    s: Situation
    arms: Arms
    shots: Amount
    seen: list[Sighting]
    """The models that it can hit, nearest first."""
    braces: bool
    """Its unit cannot assault afterwards."""

    @property
    def origin(self) -> Body:
        return self.seen[0].origin


def reach_of(arms: Arms) -> float:
    return FLAME_LENGTH if arms.profile.template is Area.FLAME else arms.profile.range


def weapons_allowed(scene: View, model: Model) -> int:
    of = card(scene, model)
    if not of.armour:
        return max(find(scene, Stat.WEAPONS, model).settings, default=1)
    far = gone(scene, model)
    if not far or of.sort is Sort.WALKER:
        return 2 if far else ALL
    limits = (CRUISING, DRIVE) if Trait.FAST in of.kind.types else (0.0, CRUISING)
    return ALL if within(far, limits[0]) else int(within(far, limits[1]))


def usable(scene: View, model: Model) -> list[Arms]:
    """Its guns, without those that are lost or that its speed rules out."""
    of = card(scene, model)
    if Token.SHAKEN in model.tokens or Token.SMOKE in model.tokens:
        return []
    guns = [arms for arms in of.guns if arms.lost not in model.tokens]
    if Token.CAST in model.tokens:
        guns = [arms for arms in guns if Stat.PSYCHIC not in arms.shelves.own]
    if of.armour and Token.MOVED in model.tokens:
        guns = [arms for arms in guns if arms.type is not Type.ORDNANCE]
        if not weapons_allowed(scene, model):
            return [arms for arms in guns if find(scene, Stat.FIRES_AT_SPEED, Situation(model, arms=arms))]
    return guns


def shooters(scene: View, unit: Unit) -> list[Model]:
    """Those in base contact cannot fire, unless it is at a unit that has swept into them."""
    models = [model for model in present(scene, unit) if usable(scene, model)]
    locked = [other for other in opponents(scene, unit) if not has(present(scene, other), Token.SWEPT)]
    if not locked:
        return models
    if has(models, Token.SECTION):
        return []
    enemies = [body for other in locked for model in present(scene, other) for body in bodies([model])]
    busy = {own for own, _ in touching(bodies(models), enemies)}
    return (
        []
        if any(has(present(scene, other), Token.SECTION) for other in locked)
        else [m for m in models if m.id not in busy]
    )


def firing_places(scene: View, unit: Unit) -> int:
    """How many of its models can fire at once."""
    models = members(scene, unit)
    holder = holder_of(scene, models[0])
    enclosed = is_indoors(models[0]) or (holder is not None and not card(scene, holder).open_topped)
    return math.ceil(len(models) / 2) if enclosed else len(models)


def why_not_fire(scene: View, unit: Unit) -> str | None:
    models = members(scene, unit)
    holder = holder_of(scene, models[0])
    for token, reason in ((Token.ACTED, "It has had its turn."), (Token.PINNED, "It is pinned.")):
        if has(models, token):
            return reason
    if has(models, Token.UNAWARE):
        return "The alarm has not been raised."
    if has(models, Token.SCATTERED):
        return "It is out of coherency."
    if holder and not within(gone(scene, holder), DRIVE):
        return 'Its transport has moved over 12".'
    if holder and card(scene, holder).sort is Sort.BUNKER and Token.SHAKEN in holder.tokens:
        return "Its bunker is shaken."
    if shooters(scene, unit):
        return None
    if opponents(scene, unit):
        return "It is in close combat."
    if has(models, Token.SHAKEN):
        return "Its crew is shaken."
    return (
        "It has moved too fast to fire."
        if card(scene, models[0]).guns and has(models, Token.MOVED)
        else "It has no gun."
    )


def on_the_move(scene: View, unit: Unit) -> bool:
    models = members(scene, unit)
    holder = holder_of(scene, models[0])
    return (
        has(models, Token.MOVED) or has(models, Token.FLEEING) or (holder is not None and Token.MOVED in holder.tokens)
    )


def shot_at(scene: View, model: Model, arms: Arms, sightings: list[Sighting], moving: bool) -> Shot | None:
    of, profile = card(scene, model), arms.profile
    steady = bool(of.armour or (of.biker and arms.mount) or find(scene, Stat.STABLE, model))
    hurried = moving and not steady
    if hurried and arms.type in (Type.HEAVY, Type.ORDNANCE):
        return None
    reach = min(reach_of(arms), SHORT_RANGE) if hurried and arms.type is not Type.ASSAULT else reach_of(arms)
    seen = [
        each
        for each in sightings
        if (each.visible or profile.guess) and profile.least <= each.distance <= reach + TOLERANCE
    ]
    if not seen:
        return None
    shots = arms.shots
    if not hurried and arms.type in (Type.PISTOL, Type.RAPID_FIRE) and within(seen[0].distance, SHORT_RANGE):
        shots = Amount(2 * shots.dice, shots.sides, 2 * shots.plus)
    tags = (SHOT, HALF_RANGE) if within(seen[0].distance, profile.range / 2) else (SHOT,)
    return Shot(
        Situation(model, seen[0].model, arms, tags), arms, shots, seen, arms.type in _SLOW and not moving and not steady
    )


class Volley:
    """One unit's fire at another. `sight` is how far it can see."""

    def __init__(self, scene: View, unit: Unit, target: Unit, sight: float = math.inf) -> None:
        self.scene, self.unit, self.target, self.sight = scene, unit, target, sight
        self.lanes = Lanes(scene, shooters(scene, unit), target)
        self.moving = on_the_move(scene, unit)
        self.reach = max((reach_of(arms) for m in self.lanes.shooters for arms in usable(scene, m)), default=0.0)

    def _shot(self, model: Model, arms: Arms, light: bool) -> Shot | None:
        sight = math.inf if arms.profile.guess else self.sight
        if not within(self.lanes.nearest, min(reach_of(arms), sight)):
            return None
        seen = [each for each in self.lanes.sightings(model, arms) if each.distance <= sight]
        return shot_at(self.scene, model, arms, seen, self.moving or (light and arms.type in _SLOW))

    def options(self, model: Model, light: bool = False) -> list[Shot]:
        return [shot for arms in usable(self.scene, model) if (shot := self._shot(model, arms, light))]

    def every_option(self, light: bool = False) -> Iterator[Shot]:
        if within(self.lanes.nearest, self.reach):
            for model in self.lanes.shooters:
                yield from self.options(model, light)

    def why_not_reach(self, light: bool = False) -> str | None:
        if next(self.every_option(light), None):
            return None
        if not within(self.lanes.nearest, self.reach):
            return "It is out of range."
        return "No weapon that may fire has it in range." if self.in_sight() else "It is out of sight."

    def in_sight(self) -> bool:
        rows = (self.lanes.sightings(m, arms) for m in self.lanes.shooters for arms in usable(self.scene, m))
        return any(each.visible for row in rows for each in row)


class Targets:
    """The units that one unit might fire at."""

    def __init__(self, scene: View, unit: Unit, sight: float = math.inf) -> None:
        self.scene, self.unit, self.sight = scene, unit, sight
        self.units = targets_for(scene, unit.side)
        self._volleys: dict[Unit, Volley] = {}

    def volley(self, target: Unit) -> Volley:
        if target not in self._volleys:
            self._volleys[target] = Volley(self.scene, self.unit, target, self.sight)
        return self._volleys[target]

    def _engaged(self, target: Unit) -> bool:
        return bool(opponents(self.scene, target)) and not has(present(self.scene, target), Token.SWEPT)

    def _viable(self, target: Unit) -> bool:
        return not self._engaged(target) and not self.volley(target).why_not_reach()

    def why_not_choose(self, target: Unit) -> str | None:
        """What forbids the target, range aside."""
        scene, models = self.scene, present(self.scene, target)
        if self._engaged(target):
            return "It is in close combat."
        if not is_character(scene, target) or "monstrous-creature" in card(scene, models[0]).rules:
            return None
        others, distance = [each for each in self.units if each is not target], self.volley(target).lanes.nearest
        if within(distance, SHORT_RANGE) and not any(
            self.volley(each).lanes.nearest < distance and self._viable(each) for each in others
        ):
            return None
        for each in others:
            if (
                not is_character(scene, each)
                and within(apart(models, present(scene, each)), SHELTERED)
                and self._viable(each)
            ):
                return f'A character within 6" of {each.name} can only be shot as the closest target, within 12".'
        return None

    def why_not(self, target: Unit, light: bool = False) -> str | None:
        return (
            (self._engaged(target) and "It is in close combat.")
            or self.volley(target).why_not_reach(light)
            or self.why_not_choose(target)
        )

    def any(self) -> bool:
        own = members(self.scene, self.unit)[:1]
        nearest_first = sorted(self.units, key=lambda each: apart(own, present(self.scene, each)[:1]))
        return any(not self.why_not(each) for each in nearest_first)

    def could_assault(self) -> bool:
        models = members(self.scene, self.unit)
        return models[0].on_table and within(apart(models, foes(self.scene, self.unit.side)), 2 * CRUISING)
