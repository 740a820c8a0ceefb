"""Sends each kind of decision to the part that knows it."""

from random import Random
from typing import Any

from wargame.ai.kill_team.veteran import charging, deploying, spending
from wargame.ai.kill_team.veteran.attacking import Attacks, next_to_attack
from wargame.ai.kill_team.veteran.board import Board
from wargame.ai.kill_team.veteran.foresight import foresight
from wargame.ai.kill_team.veteran.moving import Moves
from wargame.ai.kill_team.veteran.reflex import quick_move, quick_target
from wargame.ai.kill_team.veteran.stands import Mover
from wargame.ai.kill_team.veteran.weighing import lead
from wargame.ai.kill_team.veteran.weights import Weights
from wargame.ai.mind import Foresight, Mind
from wargame.ai.plans import Plan, Term, routine
from wargame.editions.kill_team.basics import models
from wargame.editions.kill_team.tactical_reroll import SecondChance
from wargame.engine.attacks import Attack
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.moves import Move, along
from wargame.engine.placing import Place
from wargame.engine.scene import Scene
from wargame.engine.views import View
from wargame.table.geometry import gap

WON = 200.0
FREE_MOVES = ("move", "advance", "fall back", "extra move")
CLOSING = ("charge", "pile in", "consolidate")


class Veteran(Mind[Weights]):
    def _board(self, view: View, exact: bool = False) -> Board:
        assert view.decision
        return Board(view, view.decision.player, self.weights, exact)

    def plans(self, view: View, rng: Random, thorough: bool = False) -> list[Plan]:
        decision = view.decision
        assert decision
        if isinstance(decision, Move):
            found = self._moves(view, decision, thorough)
        elif isinstance(decision, Attack):
            found = Attacks(self._board(view, thorough), decision).plans(thorough)
        elif isinstance(decision, ChooseModels):
            found = self._models(view, decision, thorough)
        elif isinstance(decision, Place):
            found = deploying.deploy(view, decision, self.weights, rng) if decision.kind == "deploy" else None
        else:
            found = self._options(view, decision, rng)
        return found or routine(view, decision.default, "the usual choice")

    def _moves(self, view: View, decision: Move, thorough: bool) -> list[Plan] | None:
        model = view.state.models[decision.actor]
        if model.side != decision.player or not model.on_table:
            return None
        if decision.kind in FREE_MOVES:
            board = self._board(view, thorough)
            found = Moves(board, decision, thorough).plans()
            helps = [o for o in decision.legal_options if o.cost and spending.worth_trying(board, o)]
            if helps and (found[0].answer == "advance" or decision.kind == "advance"):
                return [
                    Plan(helps[0].id, f"Use {helps[0].label}", (*found[0].terms, Term("it helps an Advance", 0.1))),
                    *found,
                ]
            return found
        if decision.kind == "retreat" and (back := charging.way_back(view, model, decision.reach)):
            return [Plan(along(back), "Retreat", (Term("as far from the charger as it can", 0.0),))]
        return charging.close_in(self._board(view), decision) if decision.kind in CLOSING else None

    def _models(self, view: View, decision: ChooseModels, thorough: bool) -> list[Plan] | None:
        if decision.kind == "move":
            foes = view.enemies(decision.player)
            first = min(
                models(view, list(decision.models)),
                key=lambda model: min((gap(model.body, foe.body) for foe in foes), default=0),
            )
            return [Plan([first.id], f"Move {view.name(first)}", (Term("those nearest the enemy go first", 0.0),))]
        if decision.kind == "charge" and decision.actor is not None:
            return charging.charges(Mover(self._board(view, thorough), view.state.models[decision.actor]), thorough)
        return next_to_attack(self._board(view), decision) if decision.kind in ("shoot", "fight") else None

    def _options(self, view: View, decision: Decision, rng: Random) -> list[Plan] | None:
        if isinstance(decision, SecondChance):
            return spending.reroll(view, decision, self.weights)
        match decision.kind:
            case "tactic":
                return spending.tactics(view, decision, self.weights)
            case "react":
                return charging.react(view, decision, self.weights)
            case "failed charge":
                return charging.fall_short(self._board(view), decision)
            case "zone" | "divide":
                return deploying.zone(view, decision)
            case "withdraw" if decision.default == "withdraw":
                return routine(view, "withdraw", "the battle is lost, and the survivors will be needed")
            case "strategy":
                return routine(view, rng.choice(decision.options).id, "picked at random, so that it cannot be guessed")
        return None

    def price(self, view: View, answer: Answer) -> Plan | None:
        decision = view.decision
        assert decision
        if isinstance(decision, Attack):
            return Attacks(self._board(view), decision).price(answer)
        if decision.actor is None or view.state.models[decision.actor].side != decision.player:
            return None
        if isinstance(decision, Move) and decision.kind in FREE_MOVES:
            return Moves(self._board(view), decision).price(answer)
        if isinstance(decision, Move) and decision.kind in CLOSING and not isinstance(answer, str):
            return charging.close_in(self._board(view), decision, decision.read(answer))[0]
        if decision.kind == "charge" and isinstance(answer, list):
            mover = Mover(self._board(view), view.state.models[decision.actor])
            return charging.charges_at(mover, [models(view, answer)])[0]
        if decision.kind in ("react", "failed charge", "re-roll"):
            return next((plan for plan in self.plans(view, Random(0)) if plan.answer == answer), None)
        return None

    def outlook(self, scene: Scene[Any], side: int) -> float:
        if result := scene.state.result:
            return 0.0 if result.winner is None else WON if result.winner == side else -WON
        return lead(Board(scene, side, self.weights))

    def foresight(self, view: View, plans: list[Plan]) -> Foresight | None:
        return foresight(view, plans)

    def reflex(self, view: View, rng: Random) -> Answer:
        decision = view.decision
        assert decision
        if isinstance(decision, Move) and decision.kind in FREE_MOVES:
            return quick_move(self._board(view), decision)
        if isinstance(decision, ChooseModels) and decision.kind == "charge":
            return quick_target(self._board(view), decision)
        return self.plans(view, rng)[0].answer if isinstance(decision, ChooseModels) else decision.default


MIND = Veteran(Weights())
