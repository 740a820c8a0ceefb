"""Units as the player sizes them up: where they are, what they are worth, and what they could do to each other."""

import math
from collections import Counter
from functools import cached_property

from wargame.ai.third.odds import odds_for
from wargame.editions.third.basics import (
    View,
    can_drive,
    card,
    centre,
    holder_of,
    members,
    passengers,
    present,
    targets_for,
    unit_of,
    units,
)
from wargame.editions.third.cards import Card, Unit
from wargame.editions.third.marches import charge_range, speed
from wargame.editions.third.needs import terrain_cover
from wargame.editions.third.scoring import holding
from wargame.editions.third.volleys import is_locked, reach_of
from wargame.editions.third.words import Sort, Stat, Token
from wargame.table.geometry import XY, flat

_A_BUILDING = 100
_A_RUN = 3.0
_IN_THE_FIGHT = 0.75
"""The share of a unit's attacks that get made, since not every model reaches base contact."""


class Band:
    """One unit, for one decision."""

    def __init__(self, scene: View, unit: Unit, at: XY | None = None) -> None:
        """`at` is for a unit that has yet to be set down."""
        self.scene, self.unit, self.odds = scene, unit, odds_for(scene.rules)
        self.models = members(scene, unit) if at else present(scene, unit)
        self.at: XY = at or centre(self.models)[:2]
        self.kits = Counter(self.odds.kit_of(model) for model in self.models)
        self.card = self.kits.most_common(1)[0][0].card
        """That of most of its models."""
        self.worth = sum(kit.card.points * count for kit, count in self.kits.items()) or _A_BUILDING
        self.holder = holder_of(scene, self.models[0])
        self.spots = [at] if at else [model.body.point[:2] for model in self.models]
        self.girth = (self.holder or self.models[0]).body.girth
        self._fires: dict[tuple[Card, int, int, bool], float] = {}

    def has(self, token: Token) -> bool:
        return token in self._tokens

    @cached_property
    def _tokens(self) -> set[str]:
        return {token for model in self.models for token in model.tokens}

    def gap_to(self, point: XY) -> float:
        x, y = point
        return min([math.hypot(x - a, y - b) for a, b in self.spots]) - self.girth

    def gap(self, other: "Band") -> float:
        return self.gap_to(other.nearest(self.at)) - other.girth

    def nearest(self, point: XY) -> XY:
        return min(self.spots, key=lambda spot: flat(spot, point))

    @cached_property
    def spread(self) -> float:
        """From its middle to its front."""
        return self.girth + sum(flat(spot, self.at) for spot in self.spots) / len(self.spots)

    @cached_property
    def speed(self) -> float:
        movers = [self.holder] if self.holder and card(self.scene, self.holder).sort is Sort.VEHICLE else self.models
        return min((speed(self.scene, model) for model in movers if can_drive(model)), default=0.0)

    @cached_property
    def pace(self) -> float:
        """How far it gets in a turn, if it runs instead of shooting."""
        return self.speed + _A_RUN * (not self.holder and all(Stat.FLEET in kit.card.shelves.own for kit in self.kits))

    @cached_property
    def lunge(self) -> float:
        return charge_range(self.scene, self.models[0]) if self.card.fights else 0.0

    @cached_property
    def reach(self) -> float:
        return max((reach_of(a) for kit in self.kits for a in kit.card.guns if a.lost not in kit.lost), default=0.0)

    @cached_property
    def locked(self) -> bool:
        return is_locked(self.scene, self.unit)

    @cached_property
    def holds_ground(self) -> bool:
        return bool(holding(self.scene, self.unit)) and not self.has(Token.FLEEING)

    @property
    def is_character(self) -> bool:
        return all(kit.card.independent for kit in self.kits)

    @cached_property
    def riders(self) -> "Band | None":
        inside = passengers(self.scene, self.models[0])
        return Band(self.scene, unit_of(self.scene, inside[0])) if inside else None

    def fire(self, foe: "Band", inches: float, gone: int = 0, seen: bool = True) -> float:
        """The points that its shooting should cost the foe."""
        if inches > self.reach:
            return 0.0
        key = foe.card, max(2, 2 * math.ceil(inches / 2)), gone, seen
        if key not in self._fires:
            self._fires[key] = sum([count * self.odds.fire(kit, *key) for kit, count in self.kits.items()])
        return min(foe.worth, self._fires[key])

    def blows(self, foe: "Band", charging: bool) -> float:
        total = sum([n * self.odds.blows(kit.card, foe.card, charging) for kit, n in self.kits.items()])
        dodges = 0.4 if not foe.card.fights and foe.has(Token.MOVED) else 1.0
        return total * dodges * (_IN_THE_FIGHT if len(self.models) > 3 else 1.0)

    def assault(self, foe: "Band", careful: bool = False) -> float:
        """The points to be gained by charging the foe, less those to be lost. `careful` looks for its cover."""
        if not self.card.fights:
            return 0.0
        dealt, taken = self.blows(foe, True), foe.blows(self, False) * (0.4 if foe.locked else 1.0)
        lead = self.card.profile[Stat.I] - foe.card.profile[Stat.I]
        if careful and not foe.locked and terrain_cover(self.scene, foe.models[0], (*self.at, 1.2)):
            lead = 0 if Stat.FRAG in self.card.shelves.own else -1
        if lead > 0:
            taken *= max(0.0, 1 - dealt / foe.worth)
        elif lead < 0:
            dealt *= max(0.0, 1 - taken / self.worth)
        dealt, taken = min(dealt, foe.worth), min(taken, self.worth)
        if not foe.card.fights:
            return dealt
        # The side that loses more wounds may break, and be cut down.
        ours, theirs = (toll / band._wound for toll, band in ((dealt, foe), (taken, self)))
        edge = (ours - theirs) / (ours + theirs + 1)
        rout = 0.3 * edge * (foe.worth - dealt if edge > 0 else self.worth - taken)
        return dealt - taken + (foe.worth / 2 if foe.has(Token.FLEEING) else rout)

    @property
    def _wound(self) -> float:
        return max(1.0, self.card.points / self.card.wounds)


class Field:
    """Both armies, as one side has them."""

    def __init__(self, scene: View, side: int) -> None:
        self.scene, self.side = scene, side
        self._bands: dict[Unit, Band] = {}

    def band(self, unit: Unit) -> Band:
        if unit not in self._bands:
            self._bands[unit] = Band(self.scene, unit)
        return self._bands[unit]

    def band_of(self, model: int) -> Band:
        return self.band(unit_of(self.scene, self.scene.state.models[model]))

    @cached_property
    def friends(self) -> list[Band]:
        return [self.band(unit) for unit in units(self.scene, self.side) if not unit.sentry]

    @cached_property
    def foes(self) -> list[Band]:
        """What can be attacked: the enemy's units that are not aboard anything, and bunkers."""
        found = (self.band(unit) for unit in targets_for(self.scene, self.side) if present(self.scene, unit))
        return [band for band in found if band.card.sort is not Sort.WORK]

    def is_brawler(self, band: Band) -> bool:
        """It does better to close in than to stand and shoot."""
        troops = [foe for foe in self.foes if foe.card.fights and not foe.card.armour]
        if not band.card.fights or not troops:
            return band.card.fights and band.reach <= 12
        blows = sum(max(0.0, min(band.blows(foe, True), 2 * band.assault(foe))) for foe in troops)
        return band.reach <= 12 or blows > 2.5 * sum(band.fire(foe, 18) for foe in troops)

    def is_battery(self, band: Band) -> bool:
        """Most of its use is in long guns that must stand still."""
        still = sum(band.fire(foe, 26) for foe in self.foes)
        return still > 0.12 * band.worth * len(self.foes) and still > 2 * sum(band.fire(f, 26, 6) for f in self.foes)
