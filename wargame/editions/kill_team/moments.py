"""The hooks that the phases announce, and that tactics and abilities name with `at`."""

from dataclasses import dataclass
from typing import ClassVar

from wargame.editions.kill_team.basics import Situation
from wargame.editions.kill_team.words import At


@dataclass
class Moment:
    side: int | None = None
    """Whose moment it is. Otherwise every side's, in initiative order."""
    situation: Situation | None = None

    at: ClassVar[At]


class PhaseStarts(Moment):
    at = At.PHASE_START


class ChosenToAttack(Moment):
    """Not announced: its tactics are offered on the attack's own decision."""

    at = At.CHOSEN_TO_ATTACK


class BeforeNerveTests(Moment):
    at = At.BEFORE_NERVE_TESTS
