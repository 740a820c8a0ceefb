"""The beginner's opponent."""

from random import Random

from wargame.engine.decisions import Answer
from wargame.engine.views import View


def recruit(view: View, rng: Random) -> Answer:
    assert view.decision
    return view.decision.default
