"""The beginner's opponent: it plays for the mission, takes its best shot and assaults when that pays."""

from collections.abc import Callable
from random import Random
from typing import Any

from wargame.ai.third import deploying, fighting, moving
from wargame.ai.third.bands import Field
from wargame.engine.decisions import Answer
from wargame.engine.views import View

_ANSWERS: dict[tuple[str, str], Callable[[Field, Any], Answer]] = {
    ("divide", "option"): deploying.divide,
    ("deploy", "squad"): deploying.set_down,
    ("arrive", "squad"): deploying.set_down,
    ("mover", "models"): moving.next_mover,
    ("move", "squad"): moving.move,
    ("disembark", "squad"): moving.disembark,
    ("embark", "option"): moving.embark,
    ("consolidate", "squad"): moving.step,
    ("run", "squad"): moving.step,
    ("jump again", "squad"): moving.step,
    ("hide", "place"): deploying.hide,
    ("shooter", "models"): fighting.next_shooter,
    ("shoot", "attack"): fighting.shoot,
    ("assault", "option"): fighting.assault,
    ("follow up", "option"): fighting.follow_up,
}
"""By the decision's kind and shape. Any other takes its default."""


def recruit(view: View, rng: Random) -> Answer:
    decision = view.decision
    assert decision
    answer = _ANSWERS.get((decision.kind, decision.shape))
    return answer(Field(view, decision.player), decision) if answer else decision.default
