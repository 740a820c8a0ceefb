"""What the veteran would do in a player's place."""

import logging
from itertools import pairwise
from random import Random
from typing import NamedTuple

from wargame.ai import mind_of
from wargame.ai.plans import Plan
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.depiction import Depiction, depict, mates
from wargame.engine.views import View
from wargame.errors import IllegalAnswer

MOST_STEPS = 5
_log = logging.getLogger(__name__)


class Shown(NamedTuple):
    plan: Plan
    depiction: Depiction


class Advice(NamedTuple):
    """For one decision."""

    asked: tuple[object, ...]
    """The decision's `signature`."""
    best: Shown
    runner_up: Shown | None
    aside: bool
    """It only picks who acts, or turns an interruption down."""


def signature(decision: Decision) -> tuple[object, ...]:
    """Enough to know a decision again when the real battle comes to it."""
    return decision.player, decision.shape, decision.kind, decision.actor


def picks(decision: Decision) -> bool:
    return isinstance(decision, ChooseModels) and decision.activates


def hint(view: View, seed: int) -> list[Advice]:
    """Nothing where a distance has to be guessed, as the veteran's choice would give it away, or if it fails."""
    assert view.decision
    try:
        return [] if view.decision.blind else advise(view, seed)
    except Exception:
        _log.exception("The veteran has no hint for '%s'", view.decision.title)
        return []


def advise(view: View, seed: int) -> list[Advice]:
    """For the view's decision, and for those that it leads straight on to with no die and no other player between."""
    found, battle = [_advice(view, seed)], None
    while len(found) < MOST_STEPS and _leads_on(view, answer := found[-1].best.plan.answer):
        battle = battle or view.imagine(seed)
        learnt = battle.learnt
        try:
            battle.answer(answer)
        except IllegalAnswer:
            # A guess at a secret can stand in the way of what is really legal.
            break
        later = battle.pending
        if later is None or later.player != view.player or later.blind or picks(later) or battle.learnt != learnt:
            break
        actors = {each.best.depiction.actor for each in found} - {None}
        if not any(later.actor in mates(view, actor) for actor in actors if actor is not None):
            break
        view = battle.view(view.player)
        found.append(_advice(view, seed))
    return found


def told(advice: list[Advice]) -> list[Plan]:
    """The plans worth reading. An option such as "Run" is left out where the next plan says where to."""
    plans = [each.best.plan for each in advice if not each.aside] or [advice[0].best.plan]

    def is_refined(plan: Plan, later: Plan) -> bool:
        same_order = plan.label.split()[:1] == later.label.split()[:1]
        return same_order and isinstance(plan.answer, str) and not isinstance(later.answer, str)

    return [*(plan for plan, later in pairwise(plans) if not is_refined(plan, later)), plans[-1]]


def fork_of(advice: list[Advice]) -> Advice:
    """The first part that had a real alternative, if any had."""
    return next((each for each in advice if each.runner_up and not each.aside), main_of(advice))


def main_of(advice: list[Advice]) -> Advice:
    """The part that the rest leads up to."""
    return next((each for each in reversed(advice) if not each.aside), advice[0])


def _advice(view: View, seed: int) -> Advice:
    decision = view.decision
    assert decision
    best, *others = mind_of(view.rules.setup.edition).plans(view, Random(seed))
    second = next((plan for plan in others if plan.answer != best.answer and not decision.why_not(plan.answer)), None)
    best = best.over(second) if second else best
    aside = (
        isinstance(best.answer, list)
        if picks(decision)
        else bool(decision.interruption) and passes(decision, best.answer)
    )
    runner_up = Shown(second, depict(view, second.answer)) if second else None
    return Advice(signature(decision), Shown(best, depict(view, best.answer)), runner_up, aside)


def passes(decision: Decision, answer: Answer) -> bool:
    return any(option.passes and option.id == answer for option in decision.options)


def _leads_on(view: View, answer: Answer) -> bool:
    """A pick does, and so may an option such as "Charge". A move or an attack is the thing itself."""
    decision = view.decision
    assert decision
    if picks(decision):
        return isinstance(answer, list)
    return isinstance(answer, str) and (decision.interruption is not None or not passes(decision, answer))
