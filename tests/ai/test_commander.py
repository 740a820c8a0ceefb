"""The look-ahead alone, with a mind whose scores mislead it."""

from random import Random

from tests.skirmish import BOY, MARINE, Skirmish, model
from wargame.ai.commander import command
from wargame.ai.mind import Foresight, Mind
from wargame.ai.plans import Plan, Term

STAY = Plan("stay", "Stay", (Term("it looks better", 1.0),))
RUN = Plan("advance", "Run")


class Runner(Mind):
    """It is ahead by as far as its model has got to the right. Its weights are its budget."""

    def __init__(self, work):
        super().__init__(work)
        self.answers, self.reached = 0, []

    def plans(self, view, rng, thorough=False):
        return [STAY, RUN]

    def price(self, view, answer):
        return None

    def outlook(self, scene, side):
        self.reached.append(round(scene.state.models[0].body.x))
        return scene.state.models[0].body.x

    def foresight(self, view, plans):
        return Foresight(plans, lambda battle: battle.pending.player != 0, 2, self.weights, 5.0)

    def reflex(self, view, rng):
        self.answers += 1
        return {"path": [[5 + view.decision.reach.allowance, 11]]}


def position():
    return Skirmish(model(MARINE), model(BOY, at=(38, 2)), phase="Movement").do(0)


def test_what_comes_of_a_plan_overrules_its_score_and_the_battle_is_untouched():
    s = position()
    before = s.state.copy()
    plan = command(Runner(100), s.battle.view(0), Random(1))
    assert plan.answer == "advance" and "played out" in plan.why
    assert s.state == before and s.pending.kind == "move"


def test_the_second_sample_has_the_first_ones_dice_upside_down():
    mind = Runner(100)
    command(mind, position().battle.view(0), Random(1))
    assert sum(x - 5 - 6 for x in mind.reached if x > 5) == 7


def test_out_of_budget_it_stops_and_takes_the_veterans_plan():
    mind = Runner(3)
    assert command(mind, position().battle.view(0), Random(1)) == STAY
    assert mind.answers == 1
