"""An answer together with what speaks for and against it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wargame.engine.decisions import Answer
from wargame.engine.views import View

TERMS_TOLD = 4
NEGLIGIBLE = 0.05


class Term(NamedTuple):
    text: str
    """A few words in lower case, such as "holds the objective"."""
    points: float
    """On the scale of the models' own points values."""


class Plan(NamedTuple):
    answer: Answer
    label: str
    """What is done, as an order with no full stop: "Advance to the ruin"."""
    terms: tuple[Term, ...] = ()
    edge: Term | None = None
    """Where it does better than a rival. That is told first, and is no part of the score."""

    @property
    def score(self) -> float:
        return sum(term.points for term in self.terms)

    @property
    def weightiest(self) -> list[Term]:
        told = [term for term in self.terms if not 0 < abs(term.points) < NEGLIGIBLE]
        return sorted(told, key=lambda term: -abs(term.points))[:TERMS_TOLD]

    @property
    def reasons(self) -> list[str]:
        """A term that is worth nothing at all is a remark, and stands without a figure."""
        told = [self.edge, *self.weightiest][:TERMS_TOLD] if self.edge else self.weightiest
        return [f"{text} {points:+.1f}".replace(" -", " −") if points else text for text, points in told]

    def over(self, rival: "Plan", called: str = "the next best") -> "Plan":
        """The same plan. If its reasons would all speak against it, they begin with why it beats the rival."""
        priced = [term.points for term in self.weightiest if term.points]
        if not priced or max(priced) > 0:
            return self._replace(edge=None)
        gains: dict[str, float] = defaultdict(float)
        for sign, plan in ((1, self), (-1, rival)):
            for text, points in plan.terms:
                gains[text] += sign * points
        text = max(gains, key=gains.__getitem__)
        if gains[text] < NEGLIGIBLE:
            return self._replace(edge=Term(f"as good as {called}", 0.0))
        return self._replace(edge=Term(f"better than {called} on “{text}”", gains[text]))

    @property
    def why(self) -> str:
        return f"{self.label}: {'; '.join(self.reasons)}." if self.reasons else f"{self.label}."


def terms(*pairs: tuple[str, float]) -> tuple[Term, ...]:
    """Those that count for anything."""
    return tuple([Term(text, float(points)) for text, points in pairs if points])


def ranked(plans: Iterable[Plan]) -> list[Plan]:
    """The best first. Equals keep their order."""
    return sorted(plans, key=lambda plan: -plan.score)


def chosen(plans: Sequence[Plan]) -> Plan:
    """The first, told against the next that answers otherwise."""
    rival = next((plan for plan in plans if plan.answer != plans[0].answer), None)
    return plans[0].over(rival) if rival else plans[0]


def label_of(view: View, answer: Answer) -> str:
    """Any answer to the view's decision, in a few words."""
    decision, models = view.decision, view.state.models
    assert decision
    if isinstance(answer, str):
        return next(option.label for option in decision.options if option.id == answer)
    if isinstance(answer, list):
        return "Choose " + (", ".join(view.name(models[number]) for number in answer) or "nobody")
    if isinstance(answer, dict) and "targets" in answer:
        return "Attack " + " and ".join(view.name(models[number]) for number in answer["targets"])
    return f"{decision.title}: {answer}" if isinstance(answer, int) else decision.title


def routine(view: View, answer: Answer, reason: str) -> list[Plan]:
    """The one plan for a decision that is settled by a rule of thumb."""
    return [Plan(answer, label_of(view, answer), (Term(reason, 0.0),))]
