"""How a plan's reasons are told."""

from types import SimpleNamespace

from tests.skirmish import BOY, MARINE, Skirmish, model
from wargame.ai import choose, hints
from wargame.ai.plans import Plan, chosen, terms

STAY = Plan("stay", "Stay", terms(("is far from its friends", -1.2)))
RUN = Plan("advance", "Run", terms(("is far from its friends", -1.0), ("faces overwatch", -3.0)))
TOLD = "Stay: better than the next best on “faces overwatch” +3.0; is far from its friends −1.2."


def test_a_choice_with_only_reasons_against_it_is_told_against_the_next_best():
    plan = chosen([STAY, STAY._replace(label="The same answer"), RUN])
    assert (plan.why, plan.answer, plan.score) == (TOLD, "stay", STAY.score)


def test_a_choice_that_has_a_reason_for_it_or_no_rival_is_told_as_it_is():
    keen = STAY._replace(terms=(*STAY.terms, *terms(("holds the marker", 0.5))))
    assert (chosen([keen, RUN]), chosen([STAY])) == (keen, STAY)


def test_a_tie_is_called_one():
    assert chosen([STAY, STAY._replace(answer="ready")]).reasons[0] == "as good as the next best"


def test_the_log_and_the_hint_both_tell_it(monkeypatch):
    mind = SimpleNamespace(plans=lambda view, rng: [STAY, RUN])
    monkeypatch.setattr(hints, "mind_of", lambda edition: mind)
    view = Skirmish(model(MARINE), model(BOY, gap=20), phase="Movement").do(0).battle.view(0)
    assert choose(view, 1, "veteran", mind).why == hints.hint(view, 1)[0].best.plan.why == TOLD
