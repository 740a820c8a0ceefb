"""What each kind of model should do to each other kind, at every range, as arrays."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wargame.ai.third.odds import IN_FRONT, Kit, Odds
from wargame.editions.third.armour import damage_odds, harm_of
from wargame.editions.third.cards import Arms, Card
from wargame.editions.third.missions import Special
from wargame.editions.third.needs import blow_of, to_save
from wargame.editions.third.rules import Third
from wargame.editions.third.words import SHORT_RANGE, Type
from wargame.table.terrain import USUAL_COVER

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
INCHES = np.arange(80)
"""The last stands for any range that is too long, and for a target that is out of sight."""
GAITS = (0, 6, 12, 18)
OPEN, OTHERWISE, BLIND, TEMPLATES = range(4)
"""Fire at troops in the open or a vehicle's front; in cover or at its side; needing no sight; and from templates."""
_THROWS = np.add.outer(np.arange(1, 7), np.arange(1, 7)).ravel()
_IN_A_STORM = 0.3


def chance_within(score: ArrayLike) -> Floats:
    """That two dice total no more."""
    return np.asarray((np.asarray(score)[..., None] >= _THROWS).mean(-1))


def soft(lead: Floats | float, width: Floats | float) -> Floats:
    """From 0 to 1, and a half where there is no lead."""
    return np.asarray(0.5 + 0.5 * np.tanh(lead / (2 * width)))


def inch(distances: Floats) -> Ints:
    return np.asarray(np.minimum(np.maximum(distances + 0.995, 0), INCHES[-1]), np.intp)


def gait(gone: Floats) -> Ints:
    return np.minimum(np.ceil(gone / GAITS[1] - 0.001), len(GAITS) - 1).astype(np.intp)


def wound_of(of: Card) -> float:
    """In the points that the odds count. A vehicle is one wound."""
    return (of.points or 100) if of.armour else max(of.points, 3) / of.wounds


class Gunnery(Odds):
    """Harm is in wounds."""

    def __init__(self, rules: Third) -> None:
        super().__init__(rules)
        self._curves, self._effect = cache(self._work_out_curves), cache(self._work_out_effect)
        self.table = lru_cache(maxsize=4)(self._table)
        self._haze = (INCHES[-1] > INCHES).astype(float)
        if Special.NIGHT_FIGHTING in rules.mission.rules:
            self._haze *= 1 - chance_within(np.ceil(INCHES / 3) - 1)
        if (storm := rules.terrain.battlefield.storm) and not storm.edge:
            self._haze[storm.clear_to < INCHES] *= _IN_A_STORM

    def _work_out_effect(self, of: Card, arms: Arms, foe: Card, close: bool) -> Floats:
        scene, s, target = self._scene, self._aimed(of, arms, foe, close), self._models[foe]
        plain, blow = self._shot(of, arms, foe, close) / wound_of(foe), blow_of(scene, s, IN_FRONT)
        if foe.armour:
            other = self._hits(s) * harm_of(damage_odds(scene, blow, target, 1))
        else:
            bare, covered = (1 - to_save(scene, blow, target, cover).chance for cover in (None, (USUAL_COVER, "")))
            other = plain * covered / bare if bare and not blow.no_cover else plain
        return np.array([plain, other, plain * arms.profile.guess, plain * bool(arms.profile.template)])

    def _firing(self, kit: Kit, foe: Card, gone: int) -> Floats:
        (guns, most), ordnance = self._guns(kit, gone), np.zeros((len(INCHES), 4))
        weapons: dict[int, Floats] = {}
        for arms, reach, doubles in guns:
            curve = np.zeros_like(ordnance)
            curve[: int(reach) + 1] = self._effect(kit.card, arms, foe, False)
            if foe.armour:
                curve[: int(reach / 2) + 1] = self._effect(kit.card, arms, foe, True)
            curve[: int(SHORT_RANGE) + 1] *= 1 + doubles
            curve[: int(arms.profile.least)] = 0
            curve[:, [OPEN, OTHERWISE, TEMPLATES]] *= self._haze[:, None]
            if arms.type is Type.ORDNANCE:
                ordnance = np.maximum(ordnance, curve)
            else:
                weapons[arms.number] = np.maximum(weapons.get(arms.number, 0.0), curve)
        return np.maximum(ordnance, np.sort(list(weapons.values()), 0)[-most:].sum(0)) if weapons else ordnance

    def _work_out_curves(self, kit: Kit, foe: Card) -> Floats:
        curves = [self._firing(kit, foe, gone) for gone in GAITS[: None if kit.card.armour else 2]]
        return np.array(curves + curves[-1:] * (len(GAITS) - len(curves)))

    def _table(self, kits: tuple[Kit, ...], foes: tuple[Card, ...]) -> Floats:
        """By kit, foe, gait, inch and kind of fire."""
        return np.array([[self._curves(kit, foe) for foe in foes] for kit in kits])


@lru_cache(maxsize=2)
def gunnery_for(rules: Third) -> Gunnery:
    return Gunnery(rules)


def volley(
    table: Floats, kit: Ints, foe: Ints, pace: Ints | int, seen: Floats, plain: Floats | None, cover: Floats
) -> tuple[Floats, Floats]:
    """Each model's fire, and the part of it that is templates. `seen` is the range to what it sees, `plain` to any."""
    rows, first = table.reshape(-1, 4), ((kit * table.shape[1] + foe) * len(GAITS) + pace) * len(INCHES)
    found = rows.take(first + inch(seen), 0)
    fire = found[..., OPEN] + cover * (found[..., OTHERWISE] - found[..., OPEN])
    if plain is None:
        return fire, found[..., TEMPLATES]
    blind = rows[:, BLIND][first + inch(plain)]
    return np.maximum(fire, blind), np.maximum(found[..., TEMPLATES], blind)
