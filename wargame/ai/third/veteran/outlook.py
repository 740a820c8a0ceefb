"""For the commander: how the battle stands, and which choices are worth playing out."""

import math
from typing import NamedTuple

import numpy as np

from wargame.ai.mind import Foresight
from wargame.ai.plans import Plan
from wargame.ai.third.veteran.board import THEM, US, Board
from wargame.ai.third.veteran.campaigns import army_cost
from wargame.ai.third.veteran.gunnery import Floats, soft
from wargame.editions.third.basics import TURN
from wargame.editions.third.words import Phase, Token
from wargame.engine.battle import Battle
from wargame.engine.views import View

WON = 3.0
"""As a multiple of an army's cost. No lead reaches it."""
_A_SMALL_ARMY, _A_FEW_MODELS = 500, 60


class _Depth(NamedTuple):
    doubt: float
    """As a share of a small army's cost."""
    samples: int
    work: int
    """With few models on the table. More of them make each answer dearer."""


_A_LAST_MOVE = _Depth(0.01, 2, 40)
_DEPTHS = {"assault": _Depth(0.05, 16, 190), "follow up": _Depth(0.06, 12, 90)}
"""By the kind of decision."""


def _toll(total: Floats, attacks: Floats) -> Floats:
    """What each unit loses of its total, when each attacker in turn picks the target that is worth most."""
    remains = total.copy()
    for points in attacks.T:
        gains = np.minimum(points, total) * np.sqrt(remains / total)
        remains[gains.argmax()] -= min(gains.max(), 0.85 * remains[gains.argmax()])
    return np.asarray(total - remains)


def _rest_of_turn(board: Board) -> Floats:
    """What each foe should lose to the shots and charges that are still to come, now that the moves are made."""
    ours, brawl, total = board.armies[US], board.brawls[US], board.stakes[THEM].total
    shot = np.zeros((1, len(total)))
    if board.scene.state.phase == Phase.SHOOTING.value:
        shot = board.stakes[THEM].loss(board.with_the_rest(None, shot))
    free = ours.each(lambda band: not (band.locked or band.holder or band.has(Token.FOUGHT)))
    gains = np.maximum(brawl.dealt - brawl.taken, 0).mean(0) * soft(ours.lunge[:, None] - 1 - board.gaps, 0.5)
    charged = _toll(total, gains.T * free * ours.ready)
    return np.asarray(total - (total - shot[0]) * (1 - charged / total))


def _exchanges(board: Board) -> float:
    """This turn's attacks, the fights that go on, and the replies of what is left."""
    ours, theirs = (stakes.total for stakes in board.stakes)
    moving = board.scene.state.phase == Phase.MOVEMENT.value
    dealt = _toll(theirs, board.chances.points) if moving else _rest_of_turn(board)
    reply = _toll(ours, board.threats.points * (1 - dealt / theirs)).sum() * min(1.0, board.turns[THEM])
    locked = (board.gaps < 0.2) * board.armies[US].locked[:, None] * board.armies[THEM].locked
    fights = (locked * (board.brawls[US].dealt[0] - board.brawls[THEM].dealt[0].T)).sum()
    return float(dealt.sum() - board.weights.caution * reply + 0.5 * fights)


def outlook(board: Board) -> float:
    """For the board's side, whose turn it should be."""
    scene, most = board.scene, WON * army_cost(board.scene)
    if result := scene.state.result:
        return 0.0 if result.winner is None else most if result.winner == board.side else -most
    if not board.friends or not board.enemies:
        return most / 2 * (bool(board.friends) - bool(board.enemies))
    return most * math.tanh((board.campaign.lead(*board.stakes) + _exchanges(board)) / most)


def foresight(board: Board, view: View, plans: list[Plan]) -> Foresight | None:
    """An assault or a pursuit is fought out. A last move is followed by the others, which share out the ground."""
    decision, now = view.decision, view.state.notes.get(TURN)
    assert decision
    last = decision.kind == "move" and view.state.round > 0 and not board.turns[US]
    if not (depth := _A_LAST_MOVE if last else _DEPTHS.get(decision.kind)):
        return None
    doubt = depth.doubt * min(army_cost(view), _A_SMALL_ARMY)
    close = [plan for plan in plans[:3] if plan.score > plans[0].score - doubt]
    if len(close) < 2 or all(abs(term.points) < doubt for plan in close for term in plan.terms):
        return None

    def far_enough(battle: Battle) -> bool:
        return battle.state.notes[TURN] != now or (last and battle.state.phase != Phase.MOVEMENT.value)

    work = depth.work * _A_FEW_MODELS // max(_A_FEW_MODELS, len(view.crowd()))
    return Foresight(close, far_enough, depth.samples, work, doubt)
