"""A stand-in for the veteran, whose opinions a test lays down."""

from wargame.ai import hints, review
from wargame.ai.plans import Plan, Term


class Teacher:
    def __init__(self, monkeypatch, opinions):
        """`opinions` gives a view's answers with their scores, the best first. Any other answer scores nothing."""
        self.opinions, self.views = opinions, []
        for module in (hints, review):
            monkeypatch.setattr(module, "mind_of", lambda edition: self)

    def plans(self, view, rng):
        self.views.append(view)
        found = self.opinions(view) or [(view.decision.default, 0)]
        return [Plan(answer, f"Plan {n}", (Term("it pays", score),)) for n, (answer, score) in enumerate(found, 1)]

    def price(self, view, answer):
        return next((plan for plan in self.plans(view, None) if plan.answer == answer), Plan(answer, "Yours"))
