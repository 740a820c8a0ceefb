"""Which weapons of a unit may fire at a target, and how often."""

import math
from enum import StrEnum
from functools import cached_property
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
)
from wargame.editions.third.cards import Arms, Unit
from wargame.editions.third.holds import gone
from wargame.editions.third.lanes import Circle, Front, Lanes, Sighting
from wargame.editions.third.marches import DRIVE
from wargame.editions.third.modifiers import CRUISING, HALF_RANGE, SHOT, Situation, find
from wargame.editions.third.sections import is_indoors, stand_ins
from wargame.editions.third.words import SHORT_RANGE, Area, Sort, Stat, Token, Trait, Type
from wargame.engine.dice import Amount
from wargame.engine.state import Model, Status
from wargame.table.coherency import touching
from wargame.table.geometry import TOLERANCE, Body, within
from wargame.table.templates import FLAME_LENGTH

ALL = 99
_SLOW = (Type.HEAVY, Type.RAPID_FIRE, Type.ORDNANCE)
SHELTERED = 6.0
"""A character this near another target cannot be picked out."""
_LONGEST_CHARGE = 12.0
_IDLE = {
    Token.ACTED: "It has had its turn.",
    Token.PINNED: "It is pinned.",
    Token.UNAWARE: "The alarm has not been raised.",
    Token.SCATTERED: "It is out of coherency.",
}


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


def has_cast(scene: View, model: Model) -> bool:
    """It has used all the psychic powers that it may this turn."""
    return Token.CAST in model.tokens and model.tokens[Token.CAST] > find(scene, Stat.POWERS, model).added


def usable(scene: View, model: Model) -> list[Arms]:
    """Its guns, without those that are lost or that its speed rules out."""
    of = card(scene, model)
    if Token.SHAKEN in model.tokens or Token.SMOKE in model.tokens or find(scene, Stat.NO_SHOOTING, model):
        return []
    guns = [arms for arms in of.guns if arms.lost not in model.tokens]
    if has_cast(scene, model):
        guns = [arms for arms in guns if Stat.PSYCHIC not in arms.shelves.own]
    if of.armour and Token.MOVED in model.tokens:
        guns = [arms for arms in guns if arms.type is not Type.ORDNANCE]
        if not weapons_allowed(scene, model):
            return [arms for arms in guns if find(scene, Stat.FIRES_AT_SPEED, Situation(model, arms=arms))]
    return guns


def is_locked(scene: View, unit: Unit) -> bool:
    """It is in close combat, and did not get there by a sweeping advance."""
    return bool(opponents(scene, unit)) and not has(present(scene, unit), Token.SWEPT)


def _free(scene: View, models: list[Model], engaged_with: list[Unit]) -> list[Model]:
    """Those that are not in base contact with these units. A fight for a building keeps everyone busy."""
    enemies = [model for other in engaged_with for model in present(scene, other)]
    if not enemies or not models:
        return models
    if has(models + enemies, Token.SECTION):
        return []
    busy = {own for own, _ in touching(bodies(models), bodies(enemies))}
    return [model for model in models if model.id not in busy]


def firing_places(scene: View, unit: Unit) -> int:
    """How many of its models can fire at once."""
    models = members(scene, unit)
    holder = holder_of(scene, models[0])
    enclosed = is_indoors(models[0]) or (holder is not None and not card(scene, holder).open_topped)
    return math.ceil(len(models) / 2) if enclosed else len(models)


def on_the_move(scene: View, unit: Unit) -> bool:
    models = members(scene, unit)
    holder = holder_of(scene, models[0])
    return (
        has(models, Token.MOVED) or has(models, Token.FLEEING) or (holder is not None and Token.MOVED in holder.tokens)
    )


def is_steady(scene: View, model: Model, arms: Arms) -> bool:
    """It fires the weapon as if it stood still, whatever its unit has done."""
    of = card(scene, model)
    return bool(of.armour or (of.biker and arms.mount) or find(scene, Stat.STABLE, model))


def reach_for(scene: View, model: Model, arms: Arms, moving: bool) -> float | None:
    """None if it cannot be fired on the move."""
    if not moving or arms.type is Type.ASSAULT or is_steady(scene, model, arms):
        return reach_of(arms)
    return None if arms.type in (Type.HEAVY, Type.ORDNANCE) else min(reach_of(arms), SHORT_RANGE)


def shot_at(scene: View, model: Model, arms: Arms, sightings: list[Sighting], moving: bool) -> Shot | None:
    profile, reach = arms.profile, reach_for(scene, model, arms, moving)
    if reach is None:
        return None
    least, most = profile.least - TOLERANCE, reach + TOLERANCE
    seen = [each for each in sightings if (each.visible or profile.guess) and least <= each.distance <= most]
    if not seen:
        return None
    shots, nearest, steady = arms.shots, seen[0], is_steady(scene, model, arms)
    if (steady or not moving) and arms.type in (Type.PISTOL, Type.RAPID_FIRE) and within(nearest.distance, SHORT_RANGE):
        shots = Amount(2 * shots.dice, shots.sides, 2 * shots.plus)
    if more := find(scene, Stat.SHOTS, Situation(model, nearest.model, arms)).added:
        shots = Amount(shots.dice, shots.sides, shots.plus + more)
    tags = (SHOT, HALF_RANGE) if within(nearest.distance, profile.range / 2) else (SHOT,)
    braces = arms.type in _SLOW and not moving and not steady
    return Shot(Situation(model, nearest.model, arms, tags), arms, shots, seen, braces)


class Battery:
    """A unit's guns, whatever they are aimed at. `sight` is how far it can see."""

    def __init__(self, front: Front, unit: Unit, sight: float = math.inf) -> None:
        self.scene, self.front, self.unit, self.sight = front.scene, front, unit, sight
        self.models = members(self.scene, unit)
        self._lanes: dict[Unit, Lanes] = {}

    @cached_property
    def moving(self) -> bool:
        return on_the_move(self.scene, self.unit)

    @cached_property
    def guns(self) -> dict[int, list[Arms]]:
        return {model.id: usable(self.scene, model) for model in self.models}

    @cached_property
    def _opponents(self) -> list[Unit]:
        return opponents(self.scene, self.unit)

    @cached_property
    def shooters(self) -> list[Model]:
        """Those that may fire at something."""
        armed = [model for model in self.models if self.guns[model.id] and model.status is not Status.WAITING]
        return _free(self.scene, armed, [other for other in self._opponents if is_locked(self.scene, other)])

    def shooters_at(self, target: Unit) -> list[Model]:
        """Those in base contact with a unit that has swept into them may fire at that unit only."""
        return _free(self.scene, self.shooters, [other for other in self._opponents if other is not target])

    @cached_property
    def weapons(self) -> list[tuple[Model, Arms]]:
        """Each kind of gun that may fire, with a model that has it."""
        return list({arms: (model, arms) for model in self.shooters for arms in self.guns[model.id]}.values())

    @cached_property
    def reaches(self) -> dict[Arms, float]:
        """Without those that cannot be fired on the move."""
        found = {arms: reach_for(self.scene, model, arms, self.moving) for model, arms in self.weapons}
        return {arms: reach for arms, reach in found.items() if reach is not None}

    @cached_property
    def reach(self) -> float:
        return max(self.reaches.values(), default=0.0)

    @cached_property
    def slow(self) -> bool:
        """It has stood still, and firing to full effect would keep it from assaulting."""
        unsteady = (arms.type in _SLOW and not is_steady(self.scene, model, arms) for model, arms in self.weapons)
        return not self.moving and any(unsteady)

    @cached_property
    def _circle(self) -> Circle:
        return Circle.around([shape for model in self.shooters for shape in stand_ins(self.scene, model)])

    def least_range(self, target: Unit) -> float:
        """A quick figure that is never too high."""
        return self._circle.gap(self.front.targets[target].circle)

    @cached_property
    def _near(self) -> dict[Unit, float]:
        """The targets that may be in range, each with its `least_range`."""
        gap, reach = self._circle.gap, self.reach + TOLERANCE
        return {each: far for each, quarry in self.front.targets.items() if (far := gap(quarry.circle)) <= reach}

    def why_not_fire(self) -> str | None:
        scene, models = self.scene, self.models
        for token, reason in _IDLE.items():
            if has(models, token):
                return reason
        holder = holder_of(scene, models[0])
        if holder and not within(gone(scene, holder), DRIVE):
            return 'Its transport has moved over 12".'
        if holder and card(scene, holder).sort is Sort.BUNKER and Token.SHAKEN in holder.tokens:
            return "Its bunker is shaken."
        if self.shooters:
            return None if self.reaches else "Heavy weapons cannot fire on the move."
        if self._opponents:
            return "It is in close combat."
        if barred := find(scene, Stat.NO_SHOOTING, models[0]):
            return f"{barred.name}: it cannot shoot this turn."
        if has(models, Token.SHAKEN):
            return "Its crew is shaken."
        if card(scene, models[0]).guns and has(models, Token.MOVED):
            return "It has moved too fast to fire."
        return "It has no gun."

    def volley(self, target: Unit) -> "Volley":
        if target not in self._lanes:
            self._lanes[target] = Lanes(self.front, self.shooters_at(target), target)
        return Volley(self, target, self._lanes[target])

    def _viable(self, target: Unit) -> bool:
        return not is_locked(self.scene, target) and self.volley(target).can_fire()

    def _why_sheltered(self, target: Unit) -> str | None:
        scene, targets = self.scene, self.front.targets
        models = targets[target].models
        if not is_character(scene, target) or "monstrous-creature" in card(scene, models[0]).rules:
            return None
        if all(find(scene, Stat.PICKS_VICTIM, model) for model in self.models):
            return None
        distance, others = self.volley(target).lanes.nearest, [each for each in self._near if each is not target]
        nearer = (each for each in others if self.volley(each).lanes.nearest < distance)
        if within(distance, SHORT_RANGE) and not any(map(self._viable, nearer)):
            return None
        for each in others:
            beside = within(apart(models, targets[each].models), SHELTERED)
            if beside and not is_character(scene, each) and self._viable(each):
                return f'A character within 6" of {each.name} can only be shot as the closest target, within 12".'
        return None

    def why_not(self, target: Unit, light: bool = False) -> str | None:
        if is_locked(self.scene, target):
            return "It is in close combat."
        return self.volley(target).why_not_reach(light) or self._why_sheltered(target)

    def why_not_try(self, target: Unit) -> str | None:
        """The same, for a player who may not measure first."""
        if is_locked(self.scene, target):
            return "It is in close combat."
        if not any(arms.profile.guess for arms in self.reaches) and not self.volley(target).in_sight():
            return "It is out of sight."
        return self._why_sheltered(target)

    def has_target(self) -> bool:
        near = sorted(self._near, key=self._near.__getitem__)
        return any(self._viable(each) and not self._why_sheltered(each) for each in near)

    def could_assault(self) -> bool:
        return self.models[0].on_table and within(apart(self.models, foes(self.scene, self.unit.side)), _LONGEST_CHARGE)


class Volley:
    """One unit's fire at another."""

    def __init__(self, battery: Battery, target: Unit, lanes: Lanes) -> None:
        self.battery, self.scene, self.unit, self.target = battery, battery.scene, battery.unit, target
        self.lanes = lanes

    @cached_property
    def _in_range(self) -> bool:
        reach = self.battery.reach
        return within(self.battery.least_range(self.target), reach) and within(self.lanes.nearest, reach)

    def _shot(self, model: Model, arms: Arms, light: bool) -> Shot | None:
        battery, guessed = self.battery, arms.profile.guess
        sight = math.inf if guessed else battery.sight
        if arms not in battery.reaches or not within(self.lanes.nearest, min(battery.reaches[arms], sight)):
            return None
        if not guessed and self.lanes.all_hidden:
            return None
        seen = [each for each in self.lanes.sightings(model, arms) if each.distance <= sight]
        return shot_at(self.scene, model, arms, seen, battery.moving or (light and arms.type in _SLOW))

    def options(self, model: Model, light: bool = False) -> list[Shot]:
        return [shot for arms in self.battery.guns[model.id] if (shot := self._shot(model, arms, light))]

    def can_fire(self, light: bool = False) -> bool:
        return self._in_range and any(self.options(model, light) for model in self.lanes.shooters)

    def why_not_reach(self, light: bool = False) -> str | None:
        if self.can_fire(light):
            return None
        if not self.lanes.shooters:
            return "Those in base contact can only fire at the unit that swept into them."
        if not self._in_range:
            return "It is out of range."
        return "No weapon that may fire has it in range." if self.in_sight() else "It is out of sight."

    def in_sight(self) -> bool:
        lanes, guns = self.lanes, self.battery.guns
        rows = (lanes.sightings(model, arms) for model in lanes.shooters for arms in guns[model.id])
        return not lanes.all_hidden and any(each.visible for row in rows for each in row)
