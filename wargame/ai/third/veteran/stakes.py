"""What each unit is worth to its side, and what so many wounds would take from that."""

import math
from functools import cache

import numpy as np

from wargame.ai.third.bands import Band
from wargame.ai.third.veteran.armies import Army, has_rule, turns_after
from wargame.ai.third.veteran.gunnery import Bools, Floats, Ints
from wargame.ai.third.veteran.weights import Weights
from wargame.editions.third.basics import active, card, strength
from wargame.editions.third.missions import Aim
from wargame.editions.third.shooting import STRENGTHS
from wargame.editions.third.words import Stat, Token

_SHARES = np.linspace(0, 3, 31)
"""Wounds to expect, as shares of those that a unit has."""
_A_VOLLEY = 4
"""The share at which a wound is given its usual price."""


@cache
def _scatter(wounds: int) -> Floats:
    """For each share to expect, the chance of losing each number of wounds."""
    mean, counts = _SHARES[:, None] * wounds + 1e-9, np.arange(wounds)
    some = np.exp(counts * np.log(mean) - mean - [math.lgamma(count + 1) for count in counts])
    return np.hstack([some, 1 - some.sum(1, keepdims=True)])


def to_halve(band: Band) -> int:
    """The wounds that would leave it at half strength."""
    if band.card.armour:
        return len(band.models)
    left, start = strength(band.scene, band.unit)
    if start == 1:
        return band.models[0].wounds - band.card.wounds // 2
    return (left - start // 2) * band.card.wounds


def lasts(margin: Floats | float, wounds: float, turns: float, weights: Weights) -> Floats:
    """The chance that so many of the enemy's turns cost a unit less than the margin."""
    return np.asarray(1 - np.exp(-np.maximum(margin, 0) / (weights.attrition * turns * (wounds + 1) + 1e-6)))


class Stakes:
    """`held` is what each unit scores if it ends over half strength, and `alive` if it is left at all."""

    def __init__(self, army: Army, side: int, held: Floats, alive: Floats, keen: Floats, weights: Weights) -> None:
        self.army, self._weights, scene = army, weights, army.scene
        self._force = 0.04 + weights.force * math.tanh(turns_after(scene, side) / 3)
        self._turns = max(0.0, turns_after(scene, 1 - side) - (active(scene) == side)) + 0.25
        values = [self._values(n, held[n], alive[n]) * keen[n] for n in range(len(army.bands))]
        for number, band in enumerate(army.bands):
            riders = [n for n, each in enumerate(army.bands) if each.holder is band.models[0]]
            values[number] = values[number] + 0.25 * sum(values[n][0] for n in riders) * (values[number] > 0)
        self.total: Floats = np.array([each[0] for each in values]) + 1e-6
        self.strength = self._force * sum(band.worth for band in army.bands)
        """What they are worth for the fighting alone."""
        lost = np.arange(army.wounds.max() + 1)[:, None] * army.sizes / army.wounds
        beneath = army.each(to_halve) < np.arange(len(lost))[:, None]
        breaks = (
            army.breaks(army.sizes - lost, -beneath.astype(float)) * (lost >= self._until_a_check() - 0.01) * (lost > 0)
        )
        self.rout = self._rout(beneath)
        """By wounds lost, the share of what is left that falling back costs."""
        shaken = [each * (1 - (breaks * self.rout)[: len(each), n]) for n, each in enumerate(values)]
        self._plain, self._shot = (
            np.array([each[0] - _scatter(len(each) - 1) @ each for each in table]) for table in (values, shaken)
        )
        self.rate: Floats = self._shot[:, _A_VOLLEY] / (_SHARES[_A_VOLLEY] * army.wounds)
        """What one wound usually costs."""

    def _values(self, number: int, held: float, alive: float) -> Floats:
        """By the wounds lost. The cheapest models fall first."""
        band, wounds, weights = self.army.bands[number], int(self.army.wounds[number]), self._weights
        lost = np.arange(wounds + 1.0)
        costs = sorted(card(band.scene, model).points or band.worth / len(band.models) for model in band.models)
        points = sum(costs) - np.interp(lost * len(costs) / wounds, range(len(costs) + 1), np.cumsum([0, *costs]))
        turns = self._turns * (1.5 if band.card.armour else 1.0)
        values = self._force * (points + band.worth * (1 - lost / wounds)) / 2
        values += held * lasts(to_halve(band) - lost, wounds, turns, weights)
        values += alive * lasts(wounds - lost, wounds, 1.3 * turns, weights)
        if band.has(Token.FLEEING):
            values *= 0.6 if to_halve(band) >= 0 else 0.1
        return np.asarray(values)

    def _until_a_check(self) -> Floats:
        """How many more models each has to lose to shooting in this phase."""
        before = self.army.scene.state.notes.get(STRENGTHS)
        began = self.army.each(lambda band: max(before[band.unit.id] if before else 0, len(band.models)))
        return np.asarray(np.ceil(began / 4) - (began - self.army.sizes))

    def _rout(self, beneath: Bools) -> Floats:
        army = self.army
        lost_for_good = self._turns < 1 and army.scene.rules.mission.aim is not Aim.QUARTERS
        share = np.where(beneath, 0.9, 0.35 + 0.4 * lost_for_good)
        share = np.where(army.each(lambda band: has_rule(band, Stat.NO_FEAR)), 0.1, share)
        return np.maximum(share, 0.7 * army.each(lambda band: band.has(Token.PRIZE)))

    def loss(self, wounds: Floats, which: Ints | None = None, shot: bool = True) -> Floats:
        """What it costs when so many wounds are to be expected. Shooting may also break the unit."""
        which = np.arange(len(self.total)) if which is None else which
        at = np.minimum(wounds / self.army.wounds[which] / _SHARES[1], len(_SHARES) - 1.001)
        table, low = (self._shot if shot else self._plain).ravel(), at.astype(np.intp)
        first = which * len(_SHARES) + low
        return np.asarray(table[first] + (at - low) * (table[first + 1] - table[first]))

    def toll(self, wounds: Floats, which: Ints | None = None) -> Floats:
        """The same, when others may be firing at the unit too."""
        total, rate = (self.total, self.rate) if which is None else (self.total[which], self.rate[which])
        return np.asarray((self.loss(wounds, which) + total * np.tanh(rate * wounds / total)) / 2)
