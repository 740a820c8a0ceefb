"""Sends each kind of decision to the part that knows it."""

from random import Random
from typing import Any

from wargame.ai.kill_team.recruit import recruit
from wargame.ai.kill_team.veteran.weights import Weights
from wargame.ai.mind import Foresight, Mind
from wargame.ai.plans import Plan, routine
from wargame.engine.decisions import Answer
from wargame.engine.scene import Scene
from wargame.engine.views import View


class Veteran(Mind[Weights]):
    def plans(self, view: View, rng: Random, thorough: bool = False) -> list[Plan]:
        return routine(view, recruit(view, rng), "the usual choice")

    def price(self, view: View, answer: Answer) -> Plan | None:
        return None

    def outlook(self, scene: Scene[Any], side: int) -> float:
        return len(scene.team(side)) - len(scene.enemies(side))

    def foresight(self, view: View, plans: list[Plan]) -> Foresight | None:
        return None

    def reflex(self, view: View, rng: Random) -> Answer:
        return recruit(view, rng)


MIND = Veteran(Weights())
