"""Sends each kind of decision to the part that knows it."""

from random import Random
from typing import Any

from wargame.ai.mind import Foresight, Mind
from wargame.ai.plans import Plan, routine
from wargame.ai.shadow_war.recruit import recruit
from wargame.ai.shadow_war.veteran import charging, outlook, setting_up, shooting, turn
from wargame.ai.shadow_war.veteran.survey import Survey
from wargame.ai.shadow_war.veteran.weights import Weights
from wargame.ai.shadow_war.veteran.wording import discreet
from wargame.editions.shadow_war.basics import card, fighters
from wargame.editions.shadow_war.words import Token
from wargame.engine.aiming import Face, PathPoint
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.moves import Move
from wargame.engine.placing import Place
from wargame.engine.scene import Scene
from wargame.engine.views import View

MOVES = ("move", "run", "crawl", "free run", "extra move")
SHOTS = ("shoot", "overwatch")


class Veteran(Mind[Weights]):
    def plans(self, view: View, rng: Random, thorough: bool = False) -> list[Plan]:
        decision = view.decision
        assert decision
        if isinstance(decision, Place):
            found = self._placing(view, decision, thorough)
        elif decision.kind == "edge" and not view.state.round:
            found = setting_up.edge_plans(view, decision)
        elif fighters(view, 1 - decision.player):
            found = self._fighting(view, decision, thorough)
        else:
            found = routine(view, recruit(view, rng), "no enemy is on the table")
        found = found or routine(view, decision.default, turn.usual_reason(decision))
        return [discreet(view, decision.player, plan) for plan in found]

    def _placing(self, view: View, decision: Place, thorough: bool) -> list[Plan]:
        if decision.kind == "loot":
            return setting_up.loot_plans(view, decision)
        if decision.kind == "platform":
            return setting_up.platform_plans(view, decision)
        model = view.state.models[decision.models[0]]
        own = model.side == decision.player and card(view, model).fights
        return setting_up.deployment_plans(view, decision, self.weights, thorough) if own else []

    def _fighting(self, view: View, decision: Decision, thorough: bool) -> list[Plan]:
        def survey() -> Survey:
            return Survey(view, decision.player, self.weights, thorough)

        kind, actor = decision.kind, None if decision.actor is None else view.state.models[decision.actor]
        if isinstance(decision, ChooseModels):
            if kind == "pick" and actor and actor.tokens.get(shooting.MARKING):
                return shooting.mark_plans(survey(), decision, actor)
            pick = {"opening": charging.opening_plans, "move": turn.next_mover, "shoot": shooting.next_shooter}
            return pick[kind](view, decision) if kind in pick else []
        if flying := turn.taking_wing(view, decision):
            return flying
        if kind == "charge":
            return charging.charge_plans(survey(), decision)
        if isinstance(decision, Move) and kind == "sentry":
            return turn.sentry_plans(view, decision)
        if isinstance(decision, Move) and kind == "follow-up":
            return charging.follow_up_plans(survey(), decision)
        if isinstance(decision, Move) and kind in MOVES:
            return turn.movement_plans(survey(), decision)
        if isinstance(decision, PathPoint):
            return shooting.reaction_plans(survey(), decision)
        if kind in SHOTS:
            return shooting.shot_plans(survey(), decision)
        if isinstance(decision, Face) and kind == "face" and actor and Token.OVERWATCH in actor.tokens:
            return shooting.watch_plans(view, survey(), actor)
        return turn.bottle_plans(survey()) if kind == "bottle" else []

    def price(self, view: View, answer: Answer) -> Plan | None:
        decision = view.decision
        assert decision
        if not view.state.round or not fighters(view, 1 - decision.player) or isinstance(decision, ChooseModels):
            return None
        survey, plan = Survey(view, decision.player, self.weights), None
        if decision.kind == "charge":
            plan = charging.price_charge(survey, decision, answer)
        elif isinstance(decision, Move) and decision.kind in MOVES:
            plan = turn.price_move(survey, decision, answer)
        elif isinstance(decision, PathPoint):
            plan = (
                shooting.reaction(survey, decision, answer)
                if isinstance(answer, int)
                else shooting.waiting(survey, decision)
            )
        elif decision.kind in SHOTS:
            plan = shooting.price_shot(survey, decision, answer)
        elif decision.kind == "bottle":
            plan = next(each for each in turn.bottle_plans(survey) if each.answer == answer)
        return plan and discreet(view, decision.player, plan)

    def outlook(self, scene: Scene[Any], side: int) -> float:
        return outlook.outlook(scene, side, self.weights)

    def foresight(self, view: View, plans: list[Plan]) -> Foresight | None:
        return outlook.foresight(view, plans, self.weights)

    def reflex(self, view: View, rng: Random) -> Answer:
        assert view.decision
        return outlook.reflex(view.decision)


MIND = Veteran(Weights())
