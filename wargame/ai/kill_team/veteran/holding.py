"""The victory points to expect from where models stand and can get to: markers, and the way off the table."""

import math

import numpy as np

from wargame.ai.kill_team.veteran.board import Board, Variations
from wargame.ai.kill_team.veteran.survey import Reals, Whole
from wargame.ai.kill_team.veteran.troop import Troop, reals
from wargame.editions.kill_team.exits import exit_of

Survivors = tuple[Troop, Variations, Reals, Reals, Reals]
"""A camp with, for each model, its hazard this round, and its chance to outlast this round and the next."""

ADVANCE = 2.5
"""What a model can count on adding to its move."""
STAYS = 0.9
"""The most that a model which has yet to move is counted on."""
SURE = (0.95, 0.7)
"""How far our models, and theirs, are expected to go for the marker that suits them best."""
SPARE = 0.1
"""The weight of the markers that a model is not going for."""


def _gets_there(distance: Reals, move: Reals, moves: Reals, doubt: float = 1.0) -> Reals:
    spare = (moves * (move + ADVANCE * (move > 0)) - distance) / (0.01 + 1.2 * moves + moves * moves / 3) / doubt
    found: Reals = np.where(distance <= 0, 1, (0.5 + 0.5 * np.tanh(spare)) * (moves > 0)).astype(np.float32)
    return found


def _counts(presence: Reals) -> tuple[Reals, Reals, Reals, Reals]:
    """By horizon, variation and marker, the chances of no model, one, two and more."""
    presence = np.minimum(presence, 0.995)
    odds, none = presence / (1 - presence), (1 - presence).prod(2)
    total = odds.sum(2)
    one, two = none * total, none * (total * total - (odds * odds).sum(2)) / 2
    return none, one, two, 1 - none - one - two


def _control(ours: Reals, theirs: Reals) -> tuple[Reals, Reals]:
    (a0, a1, a2, a3), (b0, b1, b2, b3) = _counts(ours), _counts(theirs)
    edge = np.tanh((ours.sum(2) - theirs.sum(2)) / 1.2)
    crowd = a3 * b3 * (0.35 + 0.15 * edge * edge)
    return (
        a1 * b0 + a2 * (b0 + b1) + a3 * (1 - b3) + crowd * (1 + edge),
        b1 * a0 + b2 * (a0 + a1) + b3 * (1 - a3) + crowd * (1 - edge),
    )


def _chances(
    board: Board, troop: Troop, xyz: Reals, spot: Whole, free: Reals, touch: float, who: slice = slice(None)
) -> Reals:
    """By horizon, variation, model and marker: the chance to be there if it tries, as this round ends and later."""
    survey, laid = board.survey, board.scene.state.markers
    offset = xyz[:, :, None] - reals([marker.point for marker in laid])
    across = np.maximum(np.hypot(offset[..., 0], offset[..., 1]) - troop.radius[who, None], 0)
    short = np.hypot(across, offset[..., 2]) - touch
    detours = reals([survey.detour(survey.nearest(marker.point)) for marker in laid]).T[spot]
    distance = np.where(short > 0, short + detours * troop.walks[who, None] * np.minimum(short / 2, 1), 0)
    rounds = max(1, board.time.sure) if any(board.aims.at_the_end) else 1.3
    moves = free[None, ..., None] + reals((0, rounds))[:, None, None, None]
    keen = np.exp(-board.weights.haste * distance) * np.where(moves > 0, np.float32(STAYS), np.float32(1))
    found: Reals = _gets_there(distance, troop.move[who, None], moves) * keen
    return found


def _share_out(chances: list[list[list[float]]], worth: list[float], blur: float) -> list[list[int]]:
    """A marker for each model of both camps. Each in turn goes where it changes most, until that settles."""
    crowds = [[0.0] * len(worth) for _ in chances]
    going = [[-1] * len(camp) for camp in chances]
    turns = sorted((-max(row), n, camp) for camp, rows in enumerate(chances) for n, row in enumerate(rows))
    for _, model, camp in turns * 2:
        row, own, other = chances[camp][model], crowds[camp], crowds[1 - camp]
        if (old := going[camp][model]) >= 0:
            own[old] -= row[old]
        gains = [
            w * (math.tanh((a + p - b) / blur) - math.tanh((a - b) / blur) + 0.01 * p)
            for w, p, a, b in zip(worth, row, own, other, strict=True)
        ]
        going[camp][model] = new = gains.index(max(gains))
        own[new] += row[new]
    return going


class Contest:
    """The struggle for the markers: what each is worth at the two horizons, and who is heading for which."""

    def __init__(self, board: Board) -> None:
        self.board, time, both = board, board.time, (board.aims, board.their_aims)
        rounds, later = min(time.later, 0.8 + time.later / 3), board.weights.prospects
        shares = reals(((1, time.ends_now), (rounds * later, (1 - time.ends_now) * later)))
        self.worth = [(shares[:, :, None] * reals((aims.each_round, aims.at_the_end))).sum(1) for aims in both]
        """For each camp, by horizon and marker."""
        troops, count = (board.ours, board.theirs), len(board.scene.state.markers)
        self.matters = bool(self.worth[0].any() or self.worth[1].any())
        if not self.matters:
            return
        self.chances = [
            _chances(board, troop, troop.xyz[None], troop.spot[None], troop.free[None], aims.touch)
            for troop, aims in zip(troops, both, strict=True)
        ]
        stakes = (self.worth[0] + self.worth[1]).sum(0).tolist()
        far = max(1, time.sure) if any(board.aims.at_the_end) else 1
        self.blur, self.fluid = 1 + 0.6 * far, far / (far + 1.5)
        """The further off the count, the less one model tips it, and the more it goes by numbers alone."""
        going = [
            _share_out([camp[when, 0].tolist() for camp in self.chances], stakes, (1, self.blur)[when])
            for when in (0, 1)
        ]
        self.heading = []
        for camp, (troop, chances) in enumerate(zip(troops, self.chances, strict=True)):
            chosen = np.eye(count, dtype=np.float32)[np.array([each[camp] for each in going], np.intp)][:, None]
            draw = chances * chances + 1e-12
            heading = SURE[camp] * chosen + (1 - SURE[camp]) * draw / draw.sum(3, keepdims=True)
            heading[0, 0, troop.free == 0] = 1
            self.heading.append(heading)

    def points(self, ours: Survivors, theirs: Survivors, mover: int | None) -> Reals | float:
        """The mover goes for whichever marker suits each variation."""
        if not self.matters:
            return 0.0
        lives = []
        for troop, we, hazard, stand, last in (ours, theirs):
            tested = 1 if troop.broken else 1 - (1 - we.hurt) * np.exp(-hazard / 2)
            lives.append((reals((stand, (stand + last) / 2)) * (1 - troop.shakes * tested))[..., None])
        mine, yours = (a * b * c for a, b, c in zip(self.chances, self.heading, lives, strict=True))
        if mover is None:
            return reals(self._score(mine, yours).sum((0, 2)))
        troop, we = ours[:2]
        mine[:, :, mover] = 0
        without = self._score(mine, yours)
        me = slice(mover, mover + 1)
        there = _chances(self.board, troop, we.xyz[:, me], we.spot[:, me], we.free[:, me], self.board.aims.touch, me)
        mine[:, :, mover] = there[:, :, 0] * lives[0][:, :, mover]
        gain = self._score(mine, yours) - without
        return reals(without.sum((0, 2)) + (gain.max(2) * (1 - SPARE) + gain.mean(2) * SPARE).sum(0))

    def _score(self, mine: Reals, yours: Reals) -> Reals:
        held, lost = _control(mine, yours)
        edge = np.tanh((mine[1].sum(1) - yours[1].sum(1)) / self.blur) / 2
        held[1] += self.fluid * (0.5 + edge - held[1])
        lost[1] += self.fluid * (0.5 - edge - lost[1])
        return reals(held * self.worth[0][:, None] - lost * self.worth[1][:, None])


def way_out(board: Board, side: int) -> Reals | None:
    """From each spot to the edge that the side may leave by: straight, and on foot."""
    if (edge := exit_of(board.scene, side)) is None:
        return None
    survey, axis = board.survey, int(edge[0][0] != edge[1][0])
    straight = abs(survey.xyz[:, axis] - edge[0][axis])
    rim = straight.min() + survey.step / 2
    walk = survey.walk(*np.flatnonzero(straight < rim).tolist()) * 1.05 + straight.min()
    return reals((straight, np.maximum(straight, walk)))


def escapes(board: Board, ours: Survivors, theirs: Survivors) -> Reals | float:
    total: Reals | float = 0.0
    time = board.time
    for aims, sign, side, (troop, we, _, stand, last) in (
        (board.aims, 1, board.side, ours),
        (board.their_aims, -1, board.foe, theirs),
    ):
        if aims.escape and (ways := way_out(board, side)) is not None:
            distance = ways[troop.walks.astype(np.intp), we.spot] + troop.radius
            soon, late = (
                _gets_there(distance, troop.move, we.free + time.sure + extra, 1 / aims.hurry**0.5) for extra in (0, 1)
            )
            chance = soon + (late - soon) * min(1.0, time.later - time.sure) * 0.7 / aims.hurry**0.5
            # One that is a move from the edge has only this round to live through.
            lives = last + (stand - last) * _gets_there(distance, troop.move, we.free + 1)
            # A team that has to run meets the enemy's fire sooner or later, so dodging it now saves little.
            lives = we.present * (lives / np.maximum(we.present, 1e-6)) ** (1 / aims.hurry**1.5)
            chance *= lives * 0.95 * np.exp(-board.weights.flight * aims.hurry * distance / 6)
            total = total + sign * aims.escape * (chance + 1 - we.present - we.lost).sum(1)
    return total
