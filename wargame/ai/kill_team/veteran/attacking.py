"""Who attacks next, with what, at whom, and whether a tactic pays."""

from dataclasses import replace

import numpy as np

from wargame.ai.kill_team.veteran.board import Board
from wargame.ai.kill_team.veteran.lethality import SILENT
from wargame.ai.kill_team.veteran.spending import cost_of, rule_of, worth_trying
from wargame.ai.kill_team.veteran.weighing import worth_of_each
from wargame.ai.plans import Plan, Term, ranked, terms
from wargame.editions.kill_team.basics import card, is_shaken
from wargame.editions.kill_team.fighter import MIXED, Fighter
from wargame.editions.kill_team.objectives import RESCUE
from wargame.editions.kill_team.shooter import Shooter
from wargame.editions.kill_team.words import ENGAGED, Token
from wargame.engine.attacks import Attack, Forecast
from wargame.engine.decisions import Answer, ChooseModels, Option
from wargame.engine.state import Lasting, Model
from wargame.table.geometry import gap

TARGETS = 4
"""How many get the exact odds."""
MARKED = 0.12
"""What a markerlight or the like is worth of its target."""
FREE_TACTIC = 0.5
"""A free tactic is kept for another model unless it adds this much."""


def next_to_attack(board: Board, decision: ChooseModels) -> list[Plan]:
    """Whoever has the most to lose by waiting."""
    scene, ours, pairs = board.scene, board.ours, board.pairs
    if decision.kind == "shoot":
        dealt, taken = pairs.fire_dealt, pairs.fire_taken
    else:
        locked = pairs.gap <= ENGAGED + 0.001
        dealt, taken = board.dealt.melee * locked, board.taken.melee * locked * board.theirs.fights
    blow = (dealt * (board.theirs.worth + board.theirs.bounty + 1)).max(1, initial=0)
    danger = 1 - np.exp(-taken.sum(1) / 2)
    plans = []
    for number in decision.models:
        model, place = scene.state.models[number], ours.index[number]
        marks = decision.kind == "shoot" and "markerlight" in card(scene, model).wargear
        found = terms(
            ("it has a good attack", 0.25 * blow[place]),
            ("it may not live to attack later", blow[place] * danger[place]),
            ("its markerlight helps the rest", 2.0 * marks),
        )
        plans.append(Plan([number], f"Attack with {scene.name(model)}", found))
    return ranked(plans)


class Attacks:
    """A target is worth what its loss gains, so fire falls on the dangerous, the hurt and those that hold markers."""

    def __init__(self, board: Board, decision: Attack) -> None:
        self.board, self.decision, self.scene = board, decision, board.scene
        self.model, me = board.scene.state.models[decision.actor], board.ours.index.get(decision.actor)
        self.rough = np.ones(len(board.theirs)) if me is None else board.pairs.fire_dealt[me] + 0.02
        if me is not None:
            # What it is about to do must not be counted as still to come.
            board.pairs.fire_dealt[me], board.ours.stance[me] = 0, SILENT
            board.ours.fights[me] *= decision.ranged
        out, flesh = worth_of_each(board, ours=False)
        self.out, self.flesh = np.maximum(out, 0.5), np.maximum(flesh, 0.15)

    def plans(self, thorough: bool) -> list[Plan]:
        decision, index = self.decision, self.board.theirs.index
        pairs = [(weapon, target) for weapon, target in decision.pairs() if weapon != MIXED]
        likely = sorted(
            {t for _, t in pairs}, key=lambda t: (-self.rough[index[t]] * self.out[index[t]] if t in index else 0, t)
        )
        found = ranked(self.attack(w, t) for w, t in pairs if thorough or t in likely[:TARGETS])
        tactics = [self._with_tactic(option, found[0]) for option in decision.legal_options if option.cost and found]
        holding = [
            Plan(o.id, o.label, (Term("no attack is worth its risk", 0.0),)) for o in decision.legal_options if o.passes
        ]
        return ranked([*filter(None, tactics), *found, *holding])

    def price(self, answer: Answer) -> Plan | None:
        if isinstance(answer, dict):
            plain = len(answer["targets"]) == 1 and answer["weapon"] != MIXED
            return self.attack(answer["weapon"], answer["targets"][0]) if plain else None
        return next((plan for plan in self.plans(False) if plan.answer == answer), None)

    def attack(self, weapon: str, target: int) -> Plan:
        victim, label = self.scene.state.models[target], next(w.label for w in self.decision.weapons if w.id == weapon)
        verb = "Shoot" if self.decision.ranged else "Strike"
        found = self._terms(self.decision.forecast(weapon, target), victim)
        return Plan({"weapon": weapon, "targets": [target]}, f"{verb} {self.scene.name(victim)} ({label})", found)

    def _terms(self, forecast: Forecast, victim: Model) -> tuple[Term, ...]:
        board, chance = self.board, {each.label: each.probability for each in forecast.chances}
        place, me = board.theirs.index.get(victim.id), board.ours.index.get(self.model.id)
        if place is None:
            return terms(("harm it deals", forecast.worth))
        out, flesh, own = (
            self.out[place],
            self.flesh[place],
            0 if me is None else board.ours.worth[me] + board.ours.bounty[me],
        )
        rescuers = [o for o in self.scene.enemies_near(self.model, RESCUE) if o is not victim and not is_shaken(o)]
        captures = not rescuers and gap(self.model.body, victim.body) <= ENGAGED + 0.001
        risk, mark = (sum(r.probability for r in forecast.risks if r.tone == tone) for tone in ("bad", "good"))
        silent = Token.ACTED in victim.tokens or is_shaken(victim)
        return terms(
            (f"{chance['out']:.0%} to take it out{'' if silent else ' before it acts'}", chance["out"] * out),
            ("a prisoner", chance["out"] * board.theirs.ransom[place] * captures),
            (f"{chance.get('flesh wound', 0):.0%} chance of a flesh wound", chance.get("flesh wound", 0) * flesh),
            ("wearing it down", chance.get("wounded", 0) * 0.3 * out),
            ("the weapon's effect on it", mark * MARKED * out),
            ("the weapon may harm its bearer", -risk * (own + 1)),
        )

    def _with_tactic(self, option: Option, best: Plan) -> Plan | None:
        """The best attack again with the tactic in force, if it is one that the odds can show."""
        scene, side = self.scene, self.decision.player
        rule, price = rule_of(scene, side, option), cost_of(self.board, option)
        if not rule.grants or rule.needs or rule.pick:
            return (
                Plan(option.id, option.label, (*best.terms, Term("the tactic suits this attack", 0.3)))
                if worth_trying(self.board, option) and best.score > 1.5
                else None
            )
        assert isinstance(best.answer, dict)
        weapon, (target,) = best.answer["weapon"], best.answer["targets"]
        helped = scene.sketch()
        helped.state.lasting += (
            Lasting(f"{side}:{option.id.partition(':')[0]}", side, self.model.id, rule.until.value),
        )
        model = helped.state.models[self.model.id]
        attacker = Shooter(helped, model) if self.decision.ranged else replace(Fighter(helped, model))
        gain = (
            sum(t.points for t in self._terms(attacker.forecast(weapon, target), scene.state.models[target]))
            - best.score
        )
        found = terms(
            ("the tactic adds", gain), ("Command Points" if price else "another may need it", -(price or FREE_TACTIC))
        )
        return Plan(option.id, f"Use {option.label}", (*best.terms, *found))
