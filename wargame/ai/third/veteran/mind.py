"""Sends each kind of decision to the part that knows it."""

from collections.abc import Callable
from random import Random
from typing import Any

from wargame.ai.mind import Foresight, Mind
from wargame.ai.plans import Plan, routine
from wargame.ai.third.recruit import recruit
from wargame.ai.third.veteran import deploying, details, fighting, moving
from wargame.ai.third.veteran.board import Board
from wargame.ai.third.veteran.outlook import foresight, outlook
from wargame.ai.third.veteran.weights import Weights
from wargame.editions.third.basics import active, unit_of
from wargame.engine.decisions import Answer
from wargame.engine.scene import Scene
from wargame.engine.views import View

Planner = Callable[[Board, View, Any], list[Plan]]
_WEIGHED = ("mover", "move", "disembark", "assault", "consolidate")
_PLANNERS: dict[tuple[str, str], Planner] = {
    ("zone", "option"): deploying.pick_home,
    ("counter", "place"): deploying.counter,
    ("first turn", "option"): deploying.first_turn,
    ("deploy", "squad"): deploying.set_down,
    ("arrive", "squad"): deploying.set_down,
    ("mover", "models"): moving.next_mover,
    ("move", "squad"): moving.move,
    ("slowed", "squad"): moving.slowed,
    ("run", "squad"): moving.move,
    ("reform", "squad"): moving.move,
    ("jump again", "squad"): moving.move,
    ("consolidate", "squad"): moving.move,
    ("disembark", "squad"): moving.disembark,
    ("shooter", "models"): fighting.next_shooter,
    ("shoot", "attack"): fighting.shoot,
    ("assault", "option"): fighting.assault,
    ("follow up", "option"): fighting.follow_up,
    ("casualties", "models"): details.casualties,
    ("join", "option"): details.join,
}
"""By the decision's kind and shape. Any other is answered as the recruit would."""
_PRICERS: dict[object, Callable[[Board, View, Any, Answer], Plan | None]] = {
    deploying.set_down: deploying.price_site,
    moving.move: moving.price_move,
    moving.disembark: moving.price_exit,
    fighting.shoot: fighting.price_shot,
}
"""By planner, where an answer may be none of its plans."""
_LISTED: tuple[Planner, ...] = (fighting.assault, fighting.follow_up)


class Veteran(Mind[Weights]):
    def _sit_down(self, view: View, thorough: bool = False) -> tuple[Board, Planner | None]:
        """There is nothing to weigh for a sentry, or with nobody to fight."""
        decision = view.decision
        assert decision
        board = Board(view, decision.player, self.weights, thorough)
        planner = _PLANNERS.get((decision.kind, decision.shape))
        on_watch = decision.actor is not None and unit_of(view, view.state.models[decision.actor]).sentry
        return board, planner if planner and not on_watch and board.enemies else None

    def plans(self, view: View, rng: Random, thorough: bool = False) -> list[Plan]:
        board, planner = self._sit_down(view, thorough)
        if planner is None:
            return routine(view, recruit(view, rng), "the usual choice")
        return planner(board, view, view.decision)

    def price(self, view: View, answer: Answer) -> Plan | None:
        board, planner = self._sit_down(view)
        if planner in _PRICERS:
            return _PRICERS[planner](board, view, view.decision, answer)
        plans = planner(board, view, view.decision) if planner and planner in _LISTED else []
        return next((plan for plan in plans if plan.answer == answer and len(plans) > 1), None)

    def outlook(self, scene: Scene[Any], side: int) -> float:
        mover = active(scene)
        return outlook(Board(scene, mover, self.weights)) * (1 if side == mover else -1)

    def foresight(self, view: View, plans: list[Plan]) -> Foresight | None:
        board, planner = self._sit_down(view)
        return foresight(board, view, plans) if planner else None

    def reflex(self, view: View, rng: Random) -> Answer:
        """Moves are the veteran's own, since the look-ahead is there to see how they fit together."""
        assert view.decision
        return self.plans(view, rng)[0].answer if view.decision.kind in _WEIGHED else recruit(view, rng)


MIND = Veteran(Weights())
