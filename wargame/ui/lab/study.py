"""What the player has set up in the lab, and the answers that have come in for it."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import NamedTuple

from wargame.editions.base import OddsReport
from wargame.editions.lab import COVERS, Conditions, Cover, lab_of
from wargame.ui.lab.bench import Arm, Armoury, Curve, Origin, Outcome, Pick, Question, Source, work
from wargame.ui.lab.worker import Worker

MOST_TARGETS = 4
MOST_WEAPONS = 8
_KEPT = 3000
"""Curves, before the old ones are forgotten."""
_visits = count()


class Band(NamedTuple):
    """So many of one pick."""

    pick: Pick
    number: int

    @property
    def title(self) -> str:
        return self.pick.name if self.number == 1 or self.pick.mixed else f"{self.number} × {self.pick.name}"


def mean_removed(report: OddsReport) -> float:
    return sum(number * chance for number, chance in enumerate(report.removed))


def chance_of_effect(report: OddsReport) -> float:
    return sum(chance.probability for chance in report.first_target if chance.tone != "plain")


class Study:
    def __init__(self, edition: str, worker: Worker) -> None:
        self.edition, self.lab, self.worker = edition, lab_of(edition), worker
        self.sources: dict[Origin, Source] = {}
        self.attacker: Band | None = None
        self.targets: list[Band] = []
        self.charted: dict[int, int] = {}
        """The weapons on the charts, each with the number of its colour."""
        self.cover: Cover = "none"
        self.moved = self.charged = self.any_effect = False
        self._armouries: dict[Pick, tuple[Arm, ...]] = {}
        self._curves: dict[Question, tuple[Outcome, ...]] = {}
        self._visit = next(_visits)
        self._asked: object = None

    @property
    def arms(self) -> tuple[Arm, ...]:
        return self._armouries.get(self.attacker.pick, ()) if self.attacker else ()

    @property
    def measure(self) -> Callable[[OddsReport], float]:
        return chance_of_effect if self.any_effect else mean_removed

    def attack_with(self, pick: Pick) -> None:
        self.attacker = self.band(pick)
        self._chart_usual()

    def band(self, pick: Pick) -> Band:
        return Band(pick, pick.size if pick.mixed else min(pick.size, self.lab.most))

    def _chart_usual(self) -> None:
        """Its guns and its first few ways to fight. One that is issued no gun gets the first that it could take."""
        guns = [n for n, arm in enumerate(self.arms) if arm.reach is not None]
        blades = [n for n, arm in enumerate(self.arms) if arm.reach is None and arm.carried][:3]
        guns = [n for n in guns if self.arms[n].carried] or guns[:3]
        usual = guns[: MOST_WEAPONS - len(blades[:2])] + blades
        self.charted = {weapon: colour for colour, weapon in enumerate(usual[:MOST_WEAPONS])}

    def toggle(self, weapon: int) -> None:
        if self.charted.pop(weapon, None) is None:
            self.charted[weapon] = min(set(range(MOST_WEAPONS)) - set(self.charted.values()))

    def question(self, weapon: int, target: Band, cover: Cover) -> Question:
        assert self.attacker
        conditions = Conditions(None, cover, self.moved, self.charged, self.attacker.number, target.number)
        return Question(self.attacker.pick, weapon, target.pick, conditions)

    def curve(self, weapon: int, target: Band, cover: Cover) -> tuple[Outcome, ...]:
        """Empty until it has been worked out."""
        return self._curves.get(self.question(weapon, target, cover), ())

    def outcome(self, weapon: int, target: Band, cover: Cover, inches: int) -> Outcome | None:
        """0 inches is close combat. None until it has been worked out."""
        reach, curve = self.arms[weapon].reach, self.curve(weapon, target, cover)
        if reach is None and inches:
            return "It is for close combat only."
        if reach is not None and not inches:
            return "It cannot be fired in close combat."
        if reach is not None and inches > max(1, reach):
            return f'Out of range: it reaches {reach:g}".'
        return curve[max(0, inches - 1)] if curve else None

    def questions(self) -> list[Question]:
        """The chosen cover first."""
        covers = sorted(COVERS, key=lambda cover: cover != self.cover)
        return [self.question(w, target, cover) for cover in covers for target in self.targets for w in self.charted]

    @property
    def busy(self) -> bool:
        return self.worker.busy or self._asked != self._wanted()

    def _wanted(self) -> tuple[Pick | None, list[Question]]:
        return (
            self.attacker.pick if self.attacker and self.attacker.pick not in self._armouries else None,
            self.questions(),
        )

    def update(self) -> None:
        if (wanted := self._wanted()) != self._asked:
            self._asked, (unarmed, questions) = wanted, wanted
            if len(self._curves) > _KEPT:
                self._curves = {each: self._curves[each] for each in questions if each in self._curves}
            unanswered = [each for each in dict.fromkeys(questions) if each not in self._curves]
            self.worker.start(partial(work, self.edition, self._visit, len(self.sources), unarmed, unanswered))
        for result in self.worker.poll():
            if isinstance(result, Curve):
                self._curves[result.question] = result.outcomes
            elif isinstance(result, Armoury) and result.attacker not in self._armouries:
                self._armouries[result.attacker] = result.arms
                if self.attacker and self.attacker.pick == result.attacker:
                    self._chart_usual()
            elif isinstance(result, Source) and result.origin not in self.sources:
                self._list(result)

    def _list(self, source: Source) -> None:
        """The first two give the attacker and the target that the lab opens with."""
        self.sources[source.origin] = source
        if len(self.sources) == 1:
            self.attack_with(max(source.picks, key=lambda pick: (pick.mixed, pick.size)))
        elif len(self.sources) == 2:
            rank_and_file = (pick for pick in reversed(source.picks) if not pick.mixed)
            self.targets = [self.band(max(rank_and_file, key=lambda pick: pick.size))]
