"""The commander: it tries the veteran's best plans on imagined battles."""

from collections import Counter
from random import Random
from statistics import fmean, variance
from typing import Any

from wargame.ai.mind import Foresight, Mind
from wargame.ai.plans import Plan, Term, chosen, ranked
from wargame.engine.dice import Dice, mix
from wargame.engine.views import View
from wargame.errors import IllegalAnswer

FEWEST_SAMPLES = 2
HOPELESS = 1.5
"""A plan that trails by this many standard errors is tried no further."""


def command(mind: Mind[Any], view: View, rng: Random) -> Plan:
    plans = mind.plans(view, rng, thorough=True)
    foresight = mind.foresight(view, plans) if len(plans) > 1 else None
    if foresight is None or len(foresight.plans) < 2:
        return chosen(plans)
    return _Trial(mind, view, foresight).best(rng)


class _Flipped(Dice):
    """Every other sample has the last one's dice upside down, so that good luck and bad cancel out."""

    def roll(self, counter: int, sides: int) -> int:
        return sides + 1 - super().roll(counter, sides)


class _Trial:
    """Every plan meets the same series of dice and of guesses at the enemy's secrets."""

    def __init__(self, mind: Mind[Any], view: View, foresight: Foresight) -> None:
        self.mind, self.view, self.foresight = mind, view, foresight
        self.work = foresight.work
        self.outcomes: dict[int, list[float]] = {number: [] for number in range(len(foresight.plans))}

    def best(self, rng: Random) -> Plan:
        plans, judged, seed = self.foresight.plans, None, 0
        for sample in range(1, self.foresight.samples + 1):
            seed = rng.getrandbits(48) if sample % 2 else seed
            if not self._try_all(seed, flipped=not sample % 2):
                break
            if sample >= FEWEST_SAMPLES:
                judged, error = self._judge()
                top = max(plan.score for plan in judged.values())
                self.outcomes = {n: self.outcomes[n] for n in judged if judged[n].score >= top - HOPELESS * error}
                if len(self.outcomes) == 1:
                    break
        if not judged:
            return chosen(plans)
        best = chosen(ranked(judged.values()))
        return best._replace(label=f"{best.label}, the best of {len(plans)} played out")

    def _try_all(self, seed: int, flipped: bool) -> bool:
        """False if the budget ran out first, and then nothing is kept."""
        found = {}
        for number in self.outcomes:
            if (outcome := self._play(self.foresight.plans[number], seed, flipped)) is None:
                return False
            found[number] = outcome
        level = fmean(found.values())
        for number, outcome in found.items():
            self.outcomes[number].append(outcome - level)
        return True

    def _play(self, plan: Plan, seed: int, flipped: bool) -> float | None:
        battle, rng = self.view.imagine(seed), Random(seed)
        assert self.view.player is not None and self.view.decision
        if flipped:
            battle.controller.play.dice = _Flipped(seed)
        try:
            battle.answer(plan.answer)
        except IllegalAnswer:
            # A guess at a secret can stand in the way of what is really legal.
            return None
        self.work -= 1
        carried_out, luck, actor, turns = self.foresight.carried_out, 0.0, self.view.decision.actor, Counter[int]()
        while battle.pending and not self.foresight.far_enough(battle):
            if carried_out and carried_out(battle):
                carried_out, luck = None, self.mind.outlook(battle.controller.play, self.view.player) - plan.score
            if self.work <= 0:
                return None
            self.work -= 1
            if battle.pending.actor not in (None, actor):
                # Each model has dice of its own, so that it rolls the same after every plan.
                actor = battle.pending.actor or 0
                turns[actor] += 1
                battle.state.dice_rolled = mix(actor, turns[actor]) >> 16
            battle.answer(self.mind.reflex(battle.view(battle.pending.player), rng))
        if self.work < 0:
            return None
        return plan.score if carried_out else self.mind.outlook(battle.controller.play, self.view.player) - luck

    def _judge(self) -> tuple[dict[int, Plan], float]:
        """The plans with the veteran's scores moved toward what came of them, and the standard error of a gap."""
        plans, outcomes, doubt = self.foresight.plans, self.outcomes, self.foresight.doubt**2
        count, samples = len(outcomes), len(next(iter(outcomes.values())))
        scatter = fmean(variance(values) for values in outcomes.values()) * count / (count - 1)
        # A few samples can agree by luck, so the doubt counts as one more.
        noise = (scatter * (samples - 1) + doubt) / samples / samples
        trust = doubt / (doubt + noise)
        gaps = {number: fmean(values) - plans[number].score for number, values in outcomes.items()}
        usual, text = fmean(gaps.values()), "what follows"
        judged = {
            number: plans[number]._replace(terms=(*plans[number].terms, Term(text, trust * (gap - usual))))
            for number, gap in gaps.items()
        }
        return judged, (2 * trust * noise) ** 0.5
