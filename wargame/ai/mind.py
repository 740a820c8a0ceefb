"""What the veteran and the commander need to know about one edition."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from wargame.ai.plans import Plan
from wargame.engine.battle import Battle
from wargame.engine.decisions import Answer
from wargame.engine.scene import Scene
from wargame.engine.views import View

W = TypeVar("W")


class Foresight(NamedTuple):
    """How to look ahead from one decision."""

    plans: list[Plan]
    """The few that are worth trying. They should differ in more than a hand's breadth."""
    far_enough: Callable[[Battle], bool]
    """Asked of the copy before each answer."""
    samples: int
    """The most copies to play for each plan."""
    work: int
    """The most answers to give in all the copies together."""
    doubt: float
    """By how many points the veteran's scores may well be off. The noisier the copies, the less they count."""
    carried_out: Callable[[Battle], bool] | None = None
    """Whether the plan itself is over. If given, only what changes after that counts, so its own dice add no noise."""


class Mind(ABC, Generic[W]):
    """It keeps nothing from one decision to the next that could change an answer."""

    def __init__(self, weights: W) -> None:
        self.weights = weights
        """A frozen dataclass of positive numbers, which `tuning.tune` searches."""

    @abstractmethod
    def plans(self, view: View, rng: Random, thorough: bool = False) -> list[Plan]:
        """At least one legal plan for the view's decision, the best first. The commander asks for a thorough search."""

    @abstractmethod
    def price(self, view: View, answer: Answer) -> Plan | None:
        """Somebody's legal answer, scored as `plans` would score it. None where a rule of thumb decides."""

    @abstractmethod
    def outlook(self, scene: Scene[Any], side: int) -> float:
        """How far ahead a side is, in points, at any moment. A battle that is won outweighs any lead."""

    @abstractmethod
    def foresight(self, view: View, plans: list[Plan]) -> Foresight | None:
        """None if the choice is not worth a look ahead."""

    @abstractmethod
    def reflex(self, view: View, rng: Random) -> Answer:
        """A quick and sensible answer, for either side of an imagined battle."""
