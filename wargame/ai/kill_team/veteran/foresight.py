"""Which of the veteran's choices the commander plays out, and how far."""

from wargame.ai.kill_team.veteran.troop import has_yet_to_move
from wargame.ai.mind import Foresight
from wargame.ai.plans import Plan
from wargame.editions.kill_team.movement import why_not_move
from wargame.editions.kill_team.words import Phase
from wargame.engine.battle import Battle
from wargame.engine.moves import Move
from wargame.engine.views import View
from wargame.table.geometry import flat

PLANS = 3
MARGIN = 3.5
"""A plan that trails by more is not tried."""
DIFFERENT = 3.0
"""How far apart two moves must end to be worth trying both."""
HORIZON = 9
"""The most models whose moves are played out."""
SAMPLES = 2
WORK = 220
DOUBT = 4.0


def _distinct(decision: Move, plans: list[Plan]) -> list[Plan]:
    start, found = decision.reach.body.point, dict[object, Plan]()
    for plan in plans:
        if isinstance(plan.answer, dict) or plan.answer in ("stay", "ready"):
            end = tuple(plan.answer["path"][-1]) if isinstance(plan.answer, dict) else start
            if all(not isinstance(other, tuple) or flat(other, end) >= DIFFERENT for other in found):
                found[end] = plan
        elif plan.answer in ("advance", "charge", "leave"):
            found[plan.answer] = plan
    return [plan for plan in found.values() if plan.score >= plans[0].score - MARGIN][:PLANS]


def foresight(view: View, plans: list[Plan]) -> Foresight | None:
    """The veteran's weakest guess is what the others will do, so a move is followed by theirs."""
    decision = view.decision
    if (
        not isinstance(decision, Move)
        or decision.kind not in ("move", "advance", "fall back")
        or view.state.phase != Phase.MOVEMENT
    ):
        return None
    sides = [side for side in view.state.order if has_yet_to_move(view, side)]
    waiting = sum(not why_not_move(view, model) for side in sides for model in view.team(side)) - 1
    if waiting < 1 or any(option.cost and option.id == plans[0].answer for option in decision.options):
        return None

    def far_enough(battle: Battle) -> bool:
        moved = sum(step.before.agenda[0].name == "move_with" for step in battle.controller.history)  # type: ignore[union-attr]
        return battle.state.phase != Phase.MOVEMENT or moved > HORIZON

    def carried_out(battle: Battle) -> bool:
        return bool(battle.controller.history)

    return Foresight(_distinct(decision, plans), far_enough, SAMPLES, WORK, DOUBT, carried_out)
