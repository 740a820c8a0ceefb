"""The veteran's moves on a shoestring, for the battles that the commander imagines."""

import numpy as np

from wargame.ai.kill_team.veteran.board import Board
from wargame.ai.kill_team.veteran.charging import SHORT, rough_charges
from wargame.ai.kill_team.veteran.lethality import ADVANCED
from wargame.ai.kill_team.veteran.moving import BOTHER, Moves
from wargame.ai.kill_team.veteran.stands import Mover, Stand
from wargame.ai.kill_team.veteran.troop import reals
from wargame.engine.decisions import Answer, ChooseModels
from wargame.engine.moves import Move, along

USUAL_ADVANCE = 3.0
MOST_SPOTS = 24


def _some(moves: Moves, least: float, most: float, stance: int) -> list[Stand]:
    spots = np.flatnonzero(moves.open & moves.board.survey.sparse & (moves.way >= least) & (moves.way <= most))
    spots = np.append(spots[:: 1 + len(spots) // MOST_SPOTS], moves.by_markers(least, most))
    return [Stand(moves.board.survey.spots[spot], stance) for spot in spots.tolist()]


def quick_move(board: Board, decision: Move) -> Answer:
    moves = Moves(board, decision)
    reach, options = decision.reach, moves.options
    if "leave" in options:
        return "leave"
    walks = _some(moves, 0.3, reach.allowance, moves.moving)
    far = reach.allowance + USUAL_ADVANCE
    runs = _some(moves, far - 2, far, ADVANCED) if "advance" in options else []
    scores = moves.mover.weigh([Stand(moves.model.body.point, moves.standing, "ready" in options), *walks, *runs]).sum(
        1
    )
    scores[1:] -= BOTHER
    best = int(scores.argmax())
    if (
        "charge" in options
        and board.pairs.charge[moves.mover.place].max() > 0.3
        and _best_charge(moves.mover)[1] > scores[best]
    ):
        return "charge"
    if best > len(walks):
        return "advance"
    if (
        best
        and (route := reach.paths.through([walks[best - 1].point], reach.allowance + 1.5))
        and (part := reach.shorten(route))
    ):
        return along(part)
    return "ready" if "ready" in options else "stay"


def _best_charge(mover: Mover) -> tuple[int, float]:
    targets, chances, scores = rough_charges(mover)
    scores = scores - SHORT * (1 - reals(chances)) ** 2
    return targets[scores.argmax()].id, float(scores.max())


def quick_target(board: Board, decision: ChooseModels) -> Answer:
    assert decision.actor is not None
    if len(decision.models) == 1:
        return list(decision.models)
    return [_best_charge(Mover(board, board.scene.state.models[decision.actor]))[0]]
