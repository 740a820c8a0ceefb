"""One side's units and models as arrays."""

from collections.abc import Callable, Collection
from functools import cached_property

import numpy as np

from wargame.ai.third.bands import Band
from wargame.ai.third.goals import turns_left
from wargame.ai.third.veteran.ground import ground_of
from wargame.ai.third.veteran.gunnery import Floats, Ints, chance_within, gait
from wargame.editions.third.basics import View, active, card, moved, turn
from wargame.editions.third.marches import DRIVE, EMBARKING, WALK
from wargame.editions.third.missions import Special
from wargame.editions.third.needs import takes_cover
from wargame.editions.third.sections import is_indoors, stand_ins
from wargame.editions.third.victory import SURE_TURNS
from wargame.editions.third.words import Phase, Sort, Stat, Token
from wargame.table.geometry import Body

_OVERTIME = (1.75, 1.1, 0.7, 0.4)
"""The further turns to expect of a game of random length, from its last sure turn on."""
_TROOPS = 100_000
"""All of a unit's troops go by this id and its own, so that they do not hide one another."""
_IDLE = ((Token.UNAWARE, 0.0), (Token.PINNED, 0.0), (Token.FLEEING, 0.3))


def turns_after(scene: View, side: int) -> float:
    """How many turns of its own the side has yet to begin."""
    now, rounds = scene.state.round, float(turns_left(scene) - 1)
    if Special.RANDOM_LENGTH in scene.rules.mission.rules:
        rounds += _OVERTIME[min(max(now - SURE_TURNS, 0), len(_OVERTIME) - 1)]
    return rounds + (not now or (active(scene) != side and turn(scene) % 2 == 1))


def arrival(scene: View, side: int) -> float:
    """The chance that a reserve comes on in the side's next turn."""
    then = scene.state.round + (turn(scene) % 2 == 0 or active(scene) == side)
    return (min(then, 4) + 1) / 6 * min(1.0, turns_after(scene, side)) if then > 1 else 0.0


def moves_left(band: Band) -> float:
    scene, side = band.scene, band.unit.side
    now = active(scene) == side and scene.state.phase == Phase.MOVEMENT.value and not band.has(Token.ACTED)
    return max(0.0, turns_after(scene, side) + now - (band.locked or band.has(Token.PINNED) or band.has(Token.FLEEING)))


def gone_of(band: Band) -> float:
    """How far it counts as having moved."""
    return max(moved(model) for model in (band.models[0], band.holder) if model)


def has_rule(band: Band, stat: Stat) -> bool:
    return stat in band.card.shelves.own


def shelter(band: Band, cover: Floats) -> Floats:
    """Of the unit, from that of each model along the last axis. Those in the open fall first."""
    if not takes_cover(band.scene, band.models[0]):
        return np.zeros(cover.shape[:-1])
    mean = cover.mean(-1)
    return np.asarray(mean * np.minimum(mean, 1) ** 0.5)


def stride_of(band: Band) -> float:
    """How far it goes and still shoots well."""
    if band.holder:
        return min(band.speed, DRIVE) + EMBARKING
    return min(band.speed, WALK if band.card.armour and band.speed <= DRIVE else DRIVE)


class Army:
    """An array has an entry for each unit, unless it is said to have one for each model."""

    def __init__(self, scene: View, bands: list[Band], reserves: Collection[Band] = ()) -> None:
        """`reserves` are those of the units that are only foreseen."""
        self.scene, self.bands = scene, bands
        self.arrived = self.each(lambda band: band not in reserves)
        self.sizes: Ints = np.array([len(band.models) for band in bands])
        self.starts: Ints = self.sizes.cumsum() - self.sizes
        self.owner: Ints = np.repeat(np.arange(len(bands)), self.sizes)
        """For each model, as are the next three."""
        self.bodies = [self._body(band, n) for band in bands for n in range(len(band.models))]
        self.points: Floats = np.array([body.point for body in self.bodies])
        kits = [band.odds.kit_of(model) for band in bands for model in band.models]
        self.kits, self.cards = tuple(dict.fromkeys(kits)), tuple(dict.fromkeys(band.card for band in bands))
        self.kit: Ints = np.array([self.kits.index(kit) for kit in kits])
        self.card: Ints = np.array([self.cards.index(band.card) for band in bands])
        self.girth: Floats = self.each(lambda band: band.girth)[self.owner]
        self.wounds = self.each(lambda band: len(band.models) if band.card.armour else self._wounds(band))
        self.centres: Floats = np.array([band.at for band in bands])

    def _body(self, band: Band, number: int) -> Body:
        model = band.models[number]
        if not (shapes := stand_ins(self.scene, model)):
            return model.body.at((*band.at, 0.0))
        body = shapes[number % len(shapes)]
        return body if band.card.armour or band.holder else body._replace(id=_TROOPS + band.unit.id)

    @staticmethod
    def _wounds(band: Band) -> int:
        return sum(model.wounds for model in band.models)

    def each(self, figure: Callable[[Band], float]) -> Floats:
        return np.array([figure(band) for band in self.bands], float)

    def models_of(self, number: int) -> slice:
        return slice(self.starts[number], self.starts[number] + self.sizes[number])

    def least(self, values: Floats, axis: int = -1) -> Floats:
        """Of each unit's models."""
        return np.minimum.reduceat(values, self.starts, axis)

    def total(self, values: Floats, axis: int = -1) -> Floats:
        return np.add.reduceat(values, self.starts, axis)

    def sample(self, most: int) -> tuple[list[Body], Ints]:
        """Up to so many models of each unit, well apart, and for every model the one that stands for it."""
        bodies: list[Body] = []
        stand = np.zeros(len(self.bodies), np.intp)
        for number, first in enumerate(self.starts):
            picks, nearest = spread_out(self.points[self.models_of(number)], most)
            stand[self.models_of(number)] = len(bodies) + nearest
            bodies += [self.bodies[first + pick] for pick in picks]
        return bodies, stand

    @cached_property
    def cover(self) -> Floats:
        each = ground_of(self.scene.rules.terrain).cover(self.points)
        found = [shelter(band, each[self.models_of(n)]) for n, band in enumerate(self.bands)]
        return np.maximum(found, self.each(lambda band: band.has(Token.SECTION)))

    @cached_property
    def armoured(self) -> Floats:
        return self.each(lambda band: band.card.armour is not None)

    @cached_property
    def pace(self) -> Floats:
        return self.each(lambda band: band.pace)

    @cached_property
    def lunge(self) -> Floats:
        return self.each(lambda band: band.lunge)

    @cached_property
    def stride(self) -> Floats:
        return self.each(stride_of)

    @cached_property
    def gait(self) -> Ints:
        return gait(self.stride)

    @cached_property
    def rush(self) -> Floats:
        """How far off it can charge a unit in one turn."""
        return np.maximum(self.stride, np.minimum(self.pace, DRIVE + 3)) + self.lunge

    @cached_property
    def ready(self) -> Floats:
        """The chance that it is free to act in its next turn."""
        free = self.each(lambda b: min([0.3 if b.locked else 1.0, *(each for token, each in _IDLE if b.has(token))]))
        return np.where(self.arrived, free, arrival(self.scene, self.bands[0].unit.side))

    @cached_property
    def guns(self) -> Floats:
        """The share of its guns that can fire from where they are."""

        def share(band: Band) -> float:
            enclosed = band.holder and not card(self.scene, band.holder).open_topped
            return 0.0 if band.has(Token.SHAKEN) else 0.5 if enclosed or is_indoors(band.models[0]) else 1.0

        return self.each(share)

    @cached_property
    def exposed(self) -> Floats:
        """The share of an attack that can be aimed at it."""

        def share(band: Band) -> float:
            hides = band.is_character and "monstrous-creature" not in band.card.rules
            screens = (b for b in self.bands if not (b.is_character or b.holder))
            return 0.0 if band.holder else 0.2 if hides and any(band.gap(each) < 5 for each in screens) else 1.0

        return self.each(share) * self.arrived

    @cached_property
    def locked(self) -> Floats:
        return self.each(lambda band: band.locked)

    @cached_property
    def _nerve(self) -> tuple[Floats, Floats, Floats]:
        return (
            self.each(lambda band: max(kit.card.profile[Stat.LD] for kit in band.kits)),
            self.each(lambda band: not band.card.armour and not has_rule(band, Stat.FEARLESS)),
            self.each(lambda band: has_rule(band, Stat.MOB_RULE)),
        )

    def breaks(self, left: Floats, modifier: Floats | float = 0.0) -> Floats:
        """The chance of failing a Morale check with so many models left. Units are along the last axis."""
        leadership, mortal, mob = self._nerve
        return np.asarray(mortal * (1 - chance_within(leadership + modifier)) * (1 - mob * chance_within(left)))


def spread_out(points: Floats, most: int) -> tuple[list[int], Ints]:
    """Some of the points that are far from each other, and for each point which of those is nearest."""
    if len(points) <= most:
        return list(range(len(points))), np.arange(len(points))
    flat = points[:, 0] + 1j * points[:, 1]
    apart, picks = abs(flat[:, None] - flat), [int(abs(flat - flat.mean()).argmax())]
    while len(picks) < most:
        picks.append(int(apart[picks].min(0).argmax()))
    return picks, apart[picks].argmin(0)


def is_tank(band: Band) -> bool:
    return band.card.sort is Sort.VEHICLE
