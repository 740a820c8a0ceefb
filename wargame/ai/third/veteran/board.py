"""Both armies as one side has them, and what each unit could do to each other in its next turn."""

from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np
from shapely import Point

from wargame.ai.third.bands import Band, Field
from wargame.ai.third.paths import nearest_in
from wargame.ai.third.veteran.armies import Army, arrival, gone_of, turns_after
from wargame.ai.third.veteran.brawls import Brawl, brawls
from wargame.ai.third.veteran.campaigns import Campaign, campaign_for
from wargame.ai.third.veteran.ground import ground_of
from wargame.ai.third.veteran.gunnery import Floats, Ints, gait, gunnery_for, soft, volley
from wargame.ai.third.veteran.stakes import Stakes
from wargame.ai.third.veteran.weights import Weights
from wargame.editions.third.basics import View, hulks, members, present
from wargame.editions.third.grounds import map_of
from wargame.editions.third.setting_down import is_summoned, spots_in, waiting
from wargame.editions.third.words import Phase, Token
from wargame.table.geometry import Body
from wargame.table.sightlines import lines_of_sight

US, THEM = 0, 1
HIDDEN = 999.0
"""The range to what cannot be seen."""
FLANKED = 0.25
"""How often a vehicle that faces the enemy is hit in the side all the same."""


class Attacks(NamedTuple):
    """By target and attacking unit."""

    fire: Floats
    charge: Floats
    """Both in points, for the better of staying and advancing."""

    @property
    def points(self) -> Floats:
        return self.fire + self.charge


class Targets(NamedTuple):
    """Units, or places for one unit."""

    which: Ints
    plain: Floats
    seen: Floats
    """From each to every attacking model: the range to its nearest model, and to the nearest that is seen."""
    cover: Floats
    """From each attacking unit, as are the last three."""
    crowding: Floats | float = 1.0
    """How many of it a template covers, against the usual number."""
    showing: Floats | float = 1.0
    """The share of its models that are seen."""
    masked: Floats | float = 1.0
    peek: Floats | None = None
    """The chance that a move brings it into sight, where that has been worked out."""


def capped(wounds: Floats, showing: Floats | float, whole: Floats) -> Floats:
    """Casualties come only from the models that are seen. Fire at a unit that is wholly hidden is a barrage."""
    most = showing * whole + 1e-9
    return np.where((showing > 0) & (showing < 1), most * np.tanh(wounds / most), wounds)


class Board(Field):
    def __init__(self, scene: View, side: int, weights: Weights, thorough: bool = False) -> None:
        super().__init__(scene, side)
        self.weights, self.thorough = weights, thorough
        self.ground, self.gunnery = ground_of(scene.rules.terrain), gunnery_for(scene.rules)
        self.newcomers: list[Band] = []
        """Units that are being set down."""

    @cached_property
    def _reserves(self) -> list[Band]:
        """The enemy's that may move on in its next turn, each where its edge comes nearest to one of ours."""
        scene, other = self.scene, 1 - self.side
        due = [unit for unit in waiting(scene, other) if members(scene, unit) and not is_summoned(scene, unit)]
        if scene.rules.mission.roles or not (due and self.friends and self.foes and arrival(scene, other)):
            return []
        chart = map_of(scene)
        edge = chart.table.exterior.intersection(chart.from_home(other, 0.001, chart.ground(other).enters))
        near = sorted(self.friends, key=lambda band: edge.distance(Point(band.at)))[:2]
        return [Band(scene, unit, nearest_in(edge, near[n % len(near)].at)) for n, unit in enumerate(due)]

    @cached_property
    def enemies(self) -> list[Band]:
        """With those aboard, and reserves. Until the enemy has shown itself, the rest is imagined about its zone."""
        scene, other = self.scene, 1 - self.side
        aboard = [self.band(unit) for unit in scene.rules.units if unit.side == other and present(scene, unit)]
        found = list(dict.fromkeys([*self.foes, *(band for band in aboard if band.holder)]))
        if found and scene.state.round:
            return found + self._reserves
        chart, unseen = map_of(scene), [unit for unit in waiting(scene, other) if members(scene, unit)]
        spots = spots_in(chart.zone(other).buffer(-2) or chart.table, Random(0), len(unseen) + 1)
        return found + [Band(scene, unit, spots[n % len(spots)]) for n, unit in enumerate(unseen)]

    @cached_property
    def armies(self) -> tuple[Army, Army]:
        return Army(self.scene, self.friends + self.newcomers), Army(self.scene, self.enemies, self._reserves)

    def number(self, band: Band, who: int = US) -> int:
        return [each.unit for each in self.armies[who].bands].index(band.unit)

    @cached_property
    def campaign(self) -> Campaign:
        return campaign_for(self, self.armies, self.weights)

    @cached_property
    def stakes(self) -> list[Stakes]:
        campaign = self.campaign
        return [
            Stakes(army, campaign.sides[who], *campaign.worth(who), campaign.keen(who), self.weights)
            for who, army in enumerate(self.armies)
        ]

    @cached_property
    def turns(self) -> list[float]:
        return [turns_after(self.scene, side) for side in (self.side, 1 - self.side)]

    @cached_property
    def tables(self) -> list[Floats]:
        return [self.gunnery.table(self.armies[who].kits, self.armies[1 - who].cards) for who in (US, THEM)]

    @cached_property
    def brawls(self) -> list[Brawl]:
        return [brawls(self.stakes[who], self.stakes[1 - who], self.campaign.sides[who]) for who in (US, THEM)]

    @cached_property
    def hulls(self) -> list[Body]:
        return [model.body for model in hulks(self.scene)]

    @cached_property
    def marks(self) -> tuple[list[Body], Ints]:
        """The enemy's models at which sight is tried."""
        return self.armies[THEM].sample(2 + self.thorough)

    def ranges(self, points: Floats, girth: Floats | float) -> Floats:
        """From bases at these points to each of the enemy's models."""
        foes = self.armies[THEM]
        x, y, z = (points[..., n, None] - foes.points[:, n] for n in range(3))
        return np.asarray(np.sqrt(x * x + y * y + z * z) - foes.girth - girth)

    @cached_property
    def _lines(self) -> tuple[Floats, Floats]:
        ours = self.armies[US]
        (lookers, looker), (marks, mark) = ours.sample(2 + self.thorough), self.marks
        plain = self.ranges(ours.points, ours.girth[:, None])
        seen = lines_of_sight(self.scene.rules.terrain, lookers, marks, self.hulls)[looker][:, mark]
        return plain, np.where(seen, plain, HIDDEN)

    @cached_property
    def gaps(self) -> Floats:
        """By own unit and foe."""
        return self.armies[US].least(self.armies[THEM].least(self._lines[0]), 0)

    def attacks_on(self, targets: Targets, who: int) -> Attacks:
        """Those of this side's units, in their next turn."""
        army, foes, stakes = self.armies[who], self.armies[1 - who], self.stakes[1 - who]
        which, owner = targets.which[:, None], army.owner
        cover = np.where(foes.armoured[which], FLANKED, targets.cover[:, owner])

        def fire(gaits: Ints | int, seen: Floats, plain: Floats | None) -> Floats:
            every, templates = volley(self.tables[who], army.kit, foes.card[which], gaits, seen, plain, cover)
            return army.total(np.maximum(every + templates * (targets.crowding - 1), 0)) * targets.masked

        closer, gaits = army.stride[owner], army.gait[owner]
        standing, known = fire(0, targets.seen, targets.plain) * army.guns, fire(gaits, targets.seen - closer, None)
        standing = capped(standing * army.arrived, targets.showing, foes.wounds[which])
        peek = self.weights.peek if targets.peek is None else targets.peek
        moving = (known + peek * np.maximum(fire(gaits, targets.plain - closer, None) - known, 0)) * (army.guns > 0)
        exposed = foes.exposed[which] * (1 - 0.8 * foes.locked[which])
        still, advancing = stakes.toll(np.stack([standing, moving]), which) * exposed
        brawl, sheltered = self.brawls[who], np.minimum(targets.cover, 1)
        bare, covered = np.maximum(brawl.dealt - brawl.taken, 0).swapaxes(1, 2)[:, targets.which]
        reaches = soft(army.rush - 0.6 - 1.5 * sheltered - army.least(targets.plain), 0.35 + 0.5 * sheltered)
        charge = (bare + sheltered * (covered - bare)) * reaches * (foes.exposed[which] > 0)
        charge *= self.weights.dread if who == THEM else 1.0
        stays = still > advancing + charge
        return Attacks(np.where(stays, still, advancing) * army.ready, charge * ~stays * army.ready)

    def _everyone(self, who: int) -> Attacks:
        foes = self.armies[1 - who]
        plain, seen = (foes.least(each if who == THEM else each.T, 0) for each in self._lines)
        cover = np.repeat(foes.cover[:, None], len(self.armies[who].bands), 1)
        return self.attacks_on(Targets(np.arange(len(foes.bands)), plain, seen, cover), who)

    @cached_property
    def threats(self) -> Attacks:
        return self._everyone(THEM)

    @cached_property
    def chances(self) -> Attacks:
        return self._everyone(US)

    @cached_property
    def menace(self) -> Floats:
        """What it is worth to spoil the next attack of each of the enemy's units."""
        return np.asarray(self.weights.menace * self.threats.points.max(0) * min(1.0, self.turns[THEM]))

    def volleys(self) -> Floats:
        """By own unit and foe, the wounds that it should do if it has yet to fire in this turn."""
        ours, foes = self.armies
        plain, seen = (foes.least(each) for each in self._lines)
        gaits, cover = gait(ours.each(gone_of))[ours.owner, None], np.where(foes.armoured, FLANKED, foes.cover)
        each, _ = volley(self.tables[US], ours.kit[:, None], foes.card, gaits, seen, plain, cover)
        shooting = self.scene.state.phase == Phase.SHOOTING.value
        able = ours.guns * (ours.ready == 1) * ours.each(lambda band: not (shooting and band.has(Token.ACTED)))
        return np.asarray(ours.total(each, 0) * able[:, None] * foes.exposed * (1 - foes.locked))

    def harm(self, wounds: Floats) -> Floats:
        """What so many wounds on each of the enemy's units are worth, in all."""
        return self.stakes[THEM].loss(wounds) + self.menace * np.tanh(wounds / self.armies[THEM].wounds)

    def with_the_rest(self, band: Band | None, wounds: Floats) -> Floats:
        """Each row of wounds, when the units other than this have added theirs where they do most."""
        others = np.delete(self.volleys(), [self.number(band)] if band else [], 0)
        rows, dealt = np.arange(len(wounds)), wounds.copy()
        for each in sorted(others[others.any(1)], key=lambda each: -each.max()):
            picks = (self.harm(dealt + each) - self.harm(dealt)).argmax(1)
            dealt[rows, picks] += each[picks]
        return dealt
