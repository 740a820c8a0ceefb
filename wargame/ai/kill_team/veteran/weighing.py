"""What is likely to come of a position: the rest of this round, the next one, and the score at the end."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wargame.ai.kill_team.veteran.board import Board, Pairs, Variations
from wargame.ai.kill_team.veteran.holding import Contest, escapes
from wargame.ai.kill_team.veteran.survey import Reals
from wargame.ai.kill_team.veteran.troop import CHARGING, UNMOVED, Troop, reals
from wargame.editions.kill_team.missions import Ending
from wargame.editions.kill_team.words import ENGAGED

DEALT, TAKEN, NEXT_ROUND, PRISONERS, MARKERS, ESCAPE, NERVE = ASPECTS = range(7)
OUTRIGHT = 0.74
"""The share of harm that is a kill and not a flesh wound."""
WOUNDING = 1.45
"""How much likelier a model is to be hurt at all than its hazard says."""
ANSWER = 0.6
"""How often a model that is charged lives to strike back."""
GUARDED = 0.35
"""How often a model with a friend beside it can be taken prisoner."""
LONE_LATER = 0.5
"""How often a model that falls in a later round can be taken prisoner, wherever it stands now."""
STALKING = 7.0
"""How near a team that needs prisoners brings all its models."""
BROKEN = 0.2
"""A broken team where that does not end the battle, against one where it does."""


class Onslaught(NamedTuple):
    """One camp's attacks, by variation, attacker and target."""

    fire: Reals
    blows: Reals
    charges: Reals
    """The chance of a charge that has yet to be made."""
    when: Reals


_contest = lru_cache(maxsize=2)(Contest)


def _shares(appeal: Reals) -> Reals:
    """Each attacker goes for its best target, and now and then for one that is nearly as good."""
    appeal = appeal * appeal
    appeal *= appeal
    found: Reals = appeal / (appeal.sum(2, keepdims=True) + np.float32(1e-20))
    return found


def _onslaught(board: Board, troop: Troop, we: Variations, foe: Troop, they: Variations, *between: Reals) -> Onslaught:
    locked, charge, fire, melee = between
    busy, pinned = 1 - locked.max(2, keepdims=True, initial=0), 1 - locked.max(1, keepdims=True, initial=0)
    charge = charge * (we.free * np.float32(board.weights.charging))[..., None] * busy
    fire, blows = fire * busy * pinned, melee * troop.fights[:, None] * (locked + charge)
    worth = ((foe.worth + foe.bounty + 1) * they.present)[:, None]
    shot, struck = fire * worth, blows * (worth + foe.ransom * they.present[:, None])
    close, share = struck > shot, _shares(np.maximum(shot, struck))
    share *= we.present[..., None]
    fighting = share * close
    shoots = np.where(we.free, UNMOVED, we.shoots_at)
    strikes = np.where(busy[..., 0], CHARGING, we.strikes_at)
    when = shoots + (strikes - shoots) * np.maximum(fighting.sum(2), 1 - busy[..., 0])
    return Onslaught(fire * (share - fighting), blows * fighting, charge * fighting, when.astype(np.float32))


def _met(own: Onslaught, other: Onslaught, melee: Reals) -> tuple[Reals, Reals]:
    """A model that is charged does not shoot, but strikes back."""
    charged = other.charges.swapaxes(1, 2)
    return own.fire * np.exp(-charged.sum(2, keepdims=True)), own.blows + charged * melee * np.float32(ANSWER)


def _isolation(troop: Troop, we: Variations) -> Reals:
    offset = we.xyz[:, :, None] - we.xyz[:, None]
    gaps = np.sqrt((offset * offset).sum(3)) - troop.radius - troop.radius[:, None] + 9 * np.eye(len(troop), dtype="f4")
    guard = np.clip((2.5 - gaps) / 2, 0, 1) * we.present[:, None]
    found: Reals = (1 - np.float32(1 - GUARDED) * guard).prod(2) ** 0.75
    return found


def _prisoners(troop: Troop, we: Variations, fire: Reals, blows: Reals, stand: Reals, soon: Reals) -> Reals:
    """The worth of those that the troop is likely to lose."""
    alone = _isolation(troop, we)
    now = we.present * np.exp(-fire.sum(1)) * (1 - np.exp(-blows.sum(1))) * alone
    # Friends can still close up before the next round, so a huddle far from the enemy is worth little.
    later = stand * (1 - np.exp(-soon.sum(1))) * (LONE_LATER + 0.2 * alone)
    return reals(OUTRIGHT * ((now + later) * troop.ransom).sum(1))


def _breaks(board: Board, troop: Troop, we: Variations, now: Reals, later: Reals) -> Reals:
    """The chance that the team breaks, this round or in the next."""
    if troop.broken:
        return np.ones(len(now), np.float32)
    whole = np.ones(len(now), np.float32)
    for hazard, tests in ((now, 1.0), (now + 2 * later, min(2.0, board.time.later))):
        hurt = we.lost + we.present * (1 - (1 - we.hurt) * np.exp(-WOUNDING * hazard))
        count, spread = troop.casualties + hurt.sum(1), np.sqrt((hurt * (1 - hurt)).sum(1) + 0.05)
        half, everyone = (
            0.5 + 0.5 * np.tanh(0.85 * (count - n) / spread) for n in (troop.size // 2 + 0.5, troop.size - 0.5)
        )
        whole = whole * (1 - half * (1 - (1 - troop.bolts) ** tests)) * (1 - everyone * min(1.0, tests))
    found: Reals = 1 - whole
    return found


def weigh(board: Board, we: Variations, they: Variations, pairs: Pairs, mover: int | None = None) -> Reals:
    """For each variation, points by `ASPECTS`."""
    ours, theirs, weights = board.ours, board.theirs, board.weights
    gap, charge, fire_dealt, fire_taken, later_dealt, later_taken, blows_dealt, blows_taken = pairs
    locked = reals((gap <= ENGAGED + 0.001) & (we.present > 0)[..., None] & (they.present > 0)[:, None])
    melee, their_melee = board.dealt.melee, board.taken.melee.T
    mine = _onslaught(board, ours, we, theirs, they, locked, charge, fire_dealt, melee)
    yours = _onslaught(
        board, theirs, they, ours, we, *(a.swapaxes(1, 2) for a in (locked, charge, fire_taken)), their_melee
    )
    (fire, blows), (their_fire, their_blows) = _met(mine, yours, melee), _met(yours, mine, their_melee)
    dealt, taken = fire + blows, their_fire + their_blows

    # Whoever strikes later may not live to.
    first = np.clip((yours.when[:, None] - mine.when[..., None]) / 2 + 0.5, 0, 1)
    we_live = np.exp(-(taken * (1 - first).swapaxes(1, 2)).sum(1))[..., None]
    they_live = np.exp(-(dealt * first).sum(1))[..., None]
    on_them, on_us = (dealt * we_live).sum(1), (taken * they_live).sum(1)
    we_stand, they_stand = we.present * np.exp(-on_us), they.present * np.exp(-on_them)

    ahead = np.float32(weights.future * min(board.time.later, 1 + board.time.later / 4))
    prize, their_prize = theirs.worth + theirs.bounty, ours.worth + ours.bounty
    aim = _shares(later_dealt * (they_stand * (prize + 1))[:, None]) * (we_stand * ahead)[..., None]
    their_aim = _shares(later_taken.swapaxes(1, 2) * (we_stand * (their_prize + 1))[:, None])
    their_aim *= (they_stand * ahead)[..., None]
    soon_on_them, soon_on_us = (later_dealt * aim).sum(1), (later_taken.swapaxes(1, 2) * their_aim).sum(1)
    we_last, they_last = we_stand * np.exp(-soon_on_us), they_stand * np.exp(-soon_on_them)

    found = np.zeros((len(gap), len(ASPECTS)), np.float32)
    found[:, DEALT] = ((they.lost + they.present - they_stand) * prize).sum(1)
    found[:, TAKEN] = -weights.caution * ((we.lost + we.present - we_stand) * their_prize).sum(1)
    found[:, NEXT_ROUND] = ((they_stand - they_last) * prize).sum(1)
    found[:, NEXT_ROUND] -= weights.caution * ((we_stand - we_last) * their_prize).sum(1)
    if theirs.ransom.any() or ours.ransom.any():
        soon, their_soon = blows_dealt * aim, blows_taken.swapaxes(1, 2) * their_aim
        taking = _prisoners(theirs, they, fire, blows * we_live, they_stand, soon)
        losing = _prisoners(ours, we, their_fire, their_blows * they_live, we_stand, their_soon)
        # Prisoners are few, so the side that is not ahead has to gamble, and the other need not.
        ease = 0.6 * math.tanh((board.score - 0.75) / (0.5 + board.time.later / 4))
        found[:, PRISONERS] = (1 - ease) * taking - (1 + ease) * losing
        if board.score <= 0 and board.time.later and gap.size:
            found[:, PRISONERS] -= weights.hunger * np.maximum(gap.min(2) - STALKING, 0).sum(1)
    ours_left, theirs_left = (ours, we, on_us, we_stand, we_last), (theirs, they, on_them, they_stand, they_last)
    found[:, MARKERS] = board.victory_point * _contest(board).points(ours_left, theirs_left, mover)
    found[:, ESCAPE] = board.victory_point * escapes(board, ours_left, theirs_left)
    rout = weights.rout * (
        1 if board.scene.rules.mission.length.ends_when is Ending.LAST_UNBROKEN else BROKEN * min(1, board.time.later)
    )
    found[:, NERVE] = (rout + board.victory_point * board.aims.breaking) * _breaks(
        board, theirs, they, on_them, soon_on_them
    )
    found[:, NERVE] -= (rout + board.victory_point * board.their_aims.breaking) * _breaks(
        board, ours, we, on_us, soon_on_us
    )
    return found


def as_it_stands(board: Board, count: int = 1) -> tuple[Variations, Variations, Pairs]:
    """So many copies, to be changed and then weighed."""
    pairs = Pairs(*(table[None].repeat(count, 0) for table in board.pairs))
    return Variations.of(board.ours, count), Variations.of(board.theirs, count), pairs


def lead(board: Board) -> float:
    """How far ahead the side is, with what is likely to come."""
    score = board.victory_point * board.score
    standing = board.weights.caution * board.ours.worth.sum() - board.theirs.worth.sum()
    return float(score + standing + weigh(board, *as_it_stands(board)).sum())


def worth_of_each(board: Board, ours: bool) -> tuple[Reals, Reals]:
    """What the side gains if each model of one camp is taken out now, and if it takes a flesh wound."""
    count = len(board.ours if ours else board.theirs)
    we, they, pairs = as_it_stands(board, 2 * count + 1)
    who, each = we if ours else they, np.arange(count)
    who.present[each, each], who.lost[each, each] = 0, 1
    who.present[count + each, each], who.lost[count + each, each], who.hurt[count + each, each] = 0.7, 0.3, 1
    gains = weigh(board, we, they, pairs).sum(1)
    return gains[:count] - gains[-1], gains[count:-1] - gains[-1]
