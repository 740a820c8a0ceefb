"""What a charge should come to, for every pair of units at once."""

from typing import NamedTuple

import numpy as np

from wargame.ai.third.bands import Band
from wargame.ai.third.veteran.armies import Army, has_rule, turns_after
from wargame.ai.third.veteran.gunnery import Floats, soft, wound_of
from wargame.ai.third.veteran.stakes import Stakes
from wargame.editions.third.words import Stat, Token

_CAUGHT = 0.45
"""The chance that an advance cuts down those who run."""


class Brawl(NamedTuple):
    """Each is by whether the defenders are in cover, by attacker and by defender."""

    dealt: Floats
    taken: Floats
    """Both in points."""
    lasts: Floats
    """The chance that the two are still locked after the first round."""


def _blows(band: Band, foe: Band, charging: bool) -> float:
    """In wounds. The larger a unit, the more of it is left out of the fight."""
    if not band.card.fights:
        return 0.0
    total = sum([count * band.odds.blows(kit.card, foe.card, charging) for kit, count in band.kits.items()])
    if not foe.card.fights:
        went = foe.models[0].tokens.get(Token.MOVED, 0)
        total *= 1.0 if foe.card.skims else 0.2 if went > 600 else 0.5 if went else 1.0
    return total / wound_of(foe.card) / (1 + 0.045 * (len(band.models) - 1))


def blows_between(army: Army, foes: Army, charging: bool) -> Floats:
    return np.array([[_blows(band, foe, charging) for foe in foes.bands] for band in army.bands])


def _exchange(dealt: Floats, taken: Floats, lead: Floats, ours: Floats, theirs: Floats) -> tuple[Floats, Floats]:
    """Those who strike first thin out the reply."""
    return (
        dealt * np.where(lead < 0, np.maximum(1 - 0.9 * taken / ours, 0.1), 1),
        taken * np.where(lead > 0, np.maximum(1 - 0.9 * dealt / theirs, 0.1), 1),
    )


def _routs(stakes: Stakes, lost: Floats, against: Floats) -> tuple[Floats, Floats]:
    """The chance that a beaten unit runs, and the share of it that this costs. Units are along the last axis."""
    army = stakes.army
    left = np.maximum(army.sizes * (1 - lost / army.wounds), 0.5)
    runs = army.breaks(left, -np.minimum(4, np.floor(against / left)) * (against > left))
    cost = stakes.rout[np.minimum(lost + 0.5, len(stakes.rout) - 1).astype(int), np.arange(len(army.bands))]
    caught = _CAUGHT * army.each(lambda band: not has_rule(band, Stat.NO_FEAR))
    return runs, caught + (1 - caught) * cost


def brawls(ours: Stakes, theirs: Stakes, side: int) -> Brawl:
    """Two rounds, if the battle lasts that long. `side` is that of the attackers."""
    army, foes = ours.army, theirs.army
    quick = [each.each(lambda band: band.card.profile[Stat.I]) for each in (army, foes)]
    lead = quick[0][:, None] - quick[1]
    frag = army.each(lambda band: has_rule(band, Stat.FRAG))[:, None]
    negates = army.each(lambda band: has_rule(band, Stat.NEGATES_COVER) or has_rule(band, Stat.STRIKES_FIRST))
    leads = np.stack([lead, np.where(negates[:, None] + foes.locked, lead, frag - 1)])
    reply, wounds = blows_between(foes, army, False).T * (1 - 0.6 * foes.locked), army.wounds[:, None]
    contested = foes.each(lambda foe: foe.card.fights) * army.each(lambda band: band.card.fights)[:, None]
    own = np.arange(len(army.bands))[:, None]
    dealt, taken, gain, loss = (np.zeros(leads.shape) for _ in range(4))
    going, lasts = np.ones(leads.shape), []
    for charging in (True, False):
        left, foes_left = np.maximum(1 - taken / wounds, 0), np.maximum(1 - dealt / foes.wounds, 0)
        blows = blows_between(army, foes, charging) * left
        hit, hurt = _exchange(blows, reply * foes_left, leads if charging else lead, wounds, foes.wounds)
        before = theirs.loss(dealt, shot=False), ours.loss(taken, own, shot=False)
        dealt, taken = dealt + hit, taken + hurt
        after = theirs.loss(dealt, shot=False), ours.loss(taken, own, shot=False)
        wins = soft(hit - hurt, 0.55 * np.sqrt(hit + hurt + 0.2))
        runs, cost = _routs(theirs, dealt, np.maximum(1 - taken / wounds, 0) * army.sizes[:, None])
        facing: Floats = np.maximum(1 - dealt / foes.wounds, 0) * foes.sizes.astype(float)
        flees, price = (each.swapaxes(1, 2) for each in _routs(ours, taken.swapaxes(1, 2), facing.swapaxes(1, 2)))
        runs, flees = runs * wins * contested, flees * (1 - wins) * contested
        gain += going * (after[0] - before[0] + runs * cost * (theirs.total - after[0]))
        loss += going * (after[1] - before[1] + flees * price * (ours.total[:, None] - after[1]))
        standing = soft(foes.wounds - dealt, 0.7) * soft(wounds - taken, 0.7)
        lasts.append(contested * (1 - runs - flees) * standing)
        going = 0.8 * lasts[0] * min(1.0, turns_after(army.scene, 1 - side))
    fleeing = foes.each(lambda foe: foe.has(Token.FLEEING)) * contested
    return Brawl(np.maximum(gain, 0.4 * fleeing * theirs.total), loss, lasts[0])
