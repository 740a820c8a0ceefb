"""For the commander: how a battle stands, which choices deserve a look ahead, and quick answers on the way."""

import numpy as np

from wargame.ai.mind import Foresight
from wargame.ai.plans import Plan
from wargame.ai.shadow_war.appraisal import open_task
from wargame.ai.shadow_war.veteran.arsenal import health
from wargame.ai.shadow_war.veteran.stakes import Stakes, carried
from wargame.ai.shadow_war.veteran.survey import Survey
from wargame.ai.shadow_war.veteran.weights import Weights
from wargame.editions.shadow_war.basics import View as Scene
from wargame.editions.shadow_war.basics import active, attacker, card, fighters, taking_part
from wargame.editions.shadow_war.damage import Fate
from wargame.editions.shadow_war.missions import SORTIES, Plot
from wargame.editions.shadow_war.victory import CAPTIVE, noted, secret, structure
from wargame.editions.shadow_war.words import Phase, Token
from wargame.engine.attacks import Attack
from wargame.engine.battle import Battle
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.state import Model, Status
from wargame.engine.views import View

WON = 12.0
"""A won battle, in fighters. No lead is worth as much."""
RACE = 3.0
"""The whole race to the bottle test, in fighters."""
CLOSE = 0.025
WEIGHTY = 0.25
"""In fighters: how near two plans must be, and how much the better must promise, for the choice to be played out."""


def _strength(scene: Scene, model: Model) -> float:
    if model.status is Status.OUT:
        return 0.0
    fit = health(Fate.of(model), card(scene, model).wounds) * (0.7 if Token.BROKEN in model.tokens else 1)
    return float(fit * scene.rules.worth(model))


def _fire_to_come(scene: Scene, side: int, weights: Weights) -> float:
    """What the enemy's best replies should cost this side."""
    if not fighters(scene, side) or not fighters(scene, 1 - side):
        return 0.0
    survey = Survey(scene, side, weights)
    return float(np.maximum(survey.lures, survey.baits).max(0) @ survey.ready)


def _mission(scene: Scene, side: int, stakes: Stakes) -> float:
    plot = scene.rules.mission.plot
    if plot is Plot.SCAVENGE:
        return stakes.counter * (carried(scene, side) - carried(scene, 1 - side)) / 2
    if plot not in SORTIES:
        return 0.0
    raiders, prize, captive = attacker(scene), structure(scene), noted(scene, CAPTIVE)
    if plot is Plot.HIT_AND_RUN:
        done = secret(scene) is not None and open_task(scene, raiders) is None
    else:
        done = bool(prize and prize.status is Status.OUT) or bool(captive and Token.CAPTIVE not in captive.tokens)
    return RACE * stakes.unit * done * (1 if side == raiders else -1)


def outlook(scene: Scene, side: int, weights: Weights) -> float:
    stakes, result = Stakes(scene, side, weights), scene.state.result
    if result:
        return 0.0 if result.winner is None else WON * stakes.unit * (1 if result.winner == side else -1)
    lead = RACE * stakes.unit * (stakes.chance - 0.5) + _mission(scene, side, stakes)
    for each, sign in ((side, 1), (1 - side, -1)):
        strength = sum(_strength(scene, model) for model in taking_part(scene, each))
        # Whoever's turn it is has to sit out the other's before it shoots again.
        soon = 0.6 if active(scene) == each else 0.3
        lead += sign * (0.5 * strength - soon * _fire_to_come(scene, each, weights))
    return float(np.clip(lead, -0.9 * WON * stakes.unit, 0.9 * WON * stakes.unit))


def _shot_is_over(battle: Battle) -> bool:
    return battle.state.phase != Phase.SHOOTING or (
        isinstance(battle.pending, ChooseModels) and battle.pending.activates
    )


def foresight(view: View, plans: list[Plan], weights: Weights) -> Foresight | None:
    """Dice show what the scores leave out: break tests, falls, and who is left to reply."""
    decision = view.decision
    assert decision
    if not (isinstance(decision, Attack) and decision.kind == "shoot" and decision.matters):
        return None
    targets = {plan.answer["targets"][0]: plan for plan in reversed(plans) if isinstance(plan.answer, dict)}
    rivals = [plan for plan in plans if plan in targets.values()]
    unit = Stakes(view, decision.player, weights).unit
    rivals = [plan for plan in rivals if plan.score > plans[0].score - CLOSE * unit][:2]
    if len(rivals) < 2 or rivals[0] is not plans[0] or plans[0].score < WEIGHTY * unit:
        return None
    return Foresight(rivals, _shot_is_over, samples=6, work=40, doubt=0.06 * unit)


def reflex(decision: Decision) -> Answer:
    """Nobody else acts, so that the copies differ only by the plan that is tried. Any weapon in hand will do."""
    if isinstance(decision, ChooseModels) and decision.activates:
        return "end"
    if isinstance(decision, Attack) and decision.kind == "weapons":
        return {"weapon": decision.weapons[0].id, "targets": [decision.enemies[0]]}
    return decision.default
