"""After a battle: the choices that cost a side most, by the veteran's reckoning."""

import logging
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from wargame.ai import mind_of
from wargame.ai.hints import Shown, advise, main_of, passes, picks, told
from wargame.ai.plans import label_of
from wargame.engine.controller import plain
from wargame.engine.decisions import Answer, ChooseModels
from wargame.engine.depiction import depict, known_as, mates
from wargame.engine.record import Json
from wargame.engine.replay import Moment, Record, Replay
from wargame.engine.rules import Rules
from wargame.engine.views import View

FAULTS_TOLD = 3
TRIFLE = 0.5
"""A choice that costs fewer points than this is not faulted."""
_log = logging.getLogger(__name__)


class Fault(NamedTuple):
    view: Json
    """The table as the side saw it then, for `View.from_json`."""
    when: str
    who: str
    done: Shown
    better: Shown
    cost: float


class _Pair(NamedTuple):
    done: Shown
    better: Shown
    cost: float


class Verdict(NamedTuple):
    side: int
    weighed: int
    """How many of its choices the veteran could put a price on."""
    faults: list[Fault]
    """The costliest first."""


class Review(NamedTuple):
    verdicts: list[Verdict]
    skipped: int
    """Steps that did not replay, and choices at which the veteran failed."""


def review(rules: Rules, record: Record, sides: Sequence[int]) -> Iterator[float | Review]:
    """The share of the work that is done, time and again, and at last the review."""
    replay, failed = Replay(rules, record), 0
    weighed = dict.fromkeys(sides, 0)
    worst: dict[int, dict[Hashable, Fault]] = {side: {} for side in sides}
    for moment in replay.moments(sides):
        side = moment.view.player
        assert side is not None
        try:
            fault = _judge(moment)
        except Exception:
            _log.exception("The veteran cannot review step %d", moment.step)
            failed, fault = failed + 1, None
        weighed[side] += fault is not None
        if fault and fault.cost >= TRIFLE:
            activation = _activation(moment, fault)
            worst[side][activation] = max(worst[side].get(activation, fault), fault, key=lambda each: each.cost)
        yield moment.step / len(record.steps)
    verdicts = [
        Verdict(side, weighed[side], sorted(worst[side].values(), key=lambda fault: -fault.cost)[:FAULTS_TOLD])
        for side in sides
    ]
    yield Review(verdicts, replay.skipped + failed)


def _judge(moment: Moment) -> Fault | None:
    """A choice beside the veteran's, whatever it cost. None if it was hardly a choice, or has no price."""
    step, view, answer = moment
    decision, state = view.decision, view.state
    assert decision
    # The game gives these answers itself, in a quick battle and where the settings say so.
    if (decision.interruption or not state.round) and answer == plain(decision.default):
        return None
    if not picks(decision):
        found = _compare(view, answer, step)
    elif passes(decision, answer):
        found = _left_idle(view, answer, step)
    else:
        # The order in which models act loses none of them its turn.
        return None
    if found is None:
        return None
    actor = found.done.depiction.actor
    when = view.rules.when(state.round, state.phase) if state.round else "Set-up"
    return Fault(view.to_json(), when, decision.title if actor is None else known_as(view, actor), *found)


def _compare(view: View, answer: Answer, seed: int) -> _Pair | None:
    """A guess is left alone, as it was made without measuring."""
    assert view.decision
    done = None if view.decision.blind else mind_of(view.rules.setup.edition).price(view, answer)
    if done is None:
        return None
    advice = advise(view, seed)
    best, (first, *later) = advice[0].best.plan, [plan.label for plan in told(advice)]
    label = ", then ".join([first, *map(_lowered, later)])
    better = Shown(best._replace(label=label).over(done, "yours"), main_of(advice).best.depiction)
    cost = 0.0 if plain(best.answer) == answer else best.score - done.score
    return _Pair(Shown(done, depict(view, answer)), better, cost)


def _left_idle(view: View, answer: Answer, seed: int) -> _Pair | None:
    """Ending a phase costs what it cost the model or squad that had most to do."""
    decision, pairs = view.decision, []
    assert isinstance(decision, ChooseModels)
    for model in {mates(view, model): model for model in decision.models}.values():
        battle = view.imagine(seed)
        learnt = battle.learnt
        battle.answer([model])
        later = battle.pending
        if later is None or later.player != view.player or later.actor not in mates(view, model):
            continue
        idle = next((option.id for option in later.legal_options if option.passes), None)
        if idle and battle.learnt == learnt and (pair := _compare(battle.view(view.player), idle, seed)):
            plan = pair.done.plan._replace(
                answer=answer, label=f"{label_of(view, answer)}, and so {_lowered(pair.done.plan.label)}"
            )
            pairs.append(pair._replace(done=pair.done._replace(plan=plan)))
    return max(pairs, key=lambda pair: pair.cost, default=None)


def _lowered(label: str) -> str:
    return label[:1].lower() + label[1:]


def _activation(moment: Moment, fault: Fault) -> Hashable:
    """All that one model or squad does in a phase counts as one."""
    actor = fault.done.depiction.actor
    if actor is None:
        return moment.step
    return fault.when, fault.who if len(mates(moment.view, actor)) > 1 else actor
