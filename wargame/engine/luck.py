"""How a side's dice fell, against how they could be expected to."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from wargame.engine.events import Event, Rolled


class Luck(NamedTuple):
    faces: tuple[int, ...]
    """How many ones it rolled, how many twos, and so on."""
    tests: int
    """Throws that passed or failed. A 2D6 is one, and a re-roll is another."""
    passed: int
    expected: float
    """The sum of the tests' chances."""
    spread: float
    """The standard deviation of the number passed."""

    @property
    def dice(self) -> int:
        return sum(self.faces)

    @property
    def average(self) -> float | None:
        return sum(face * count for face, count in enumerate(self.faces, 1)) / self.dice if self.dice else None

    @property
    def surplus(self) -> float:
        return self.passed - self.expected

    @property
    def verdict(self) -> str:
        if not self.spread:
            return "Untested"
        if abs(self.surplus) <= self.spread:
            return "Ordinary"
        word = "lucky" if self.surplus > 0 else "unlucky"
        return f"Very {word}" if abs(self.surplus) > 2 * self.spread else word.capitalize()


def luck_of(log: Iterable[Event], side: int | None) -> Luck:
    """Of the dice that everybody saw. Without a side, of those that the record gives to nobody."""
    faces, tests, passed, expected, variance = [0] * 6, 0, 0, 0.0, 0.0
    for roll in log:
        if not isinstance(roll, Rolled) or roll.side != side or roll.only_for is not None:
            continue
        for face in roll.dice:
            faces[face - 1] += 1
        if roll.ways is not None:
            throws = [any(roll.lit[first : first + roll.each]) for first in range(0, len(roll.lit), roll.each)]
            chance = roll.ways / 6**roll.each
            tests, passed = tests + len(throws), passed + sum(throws)
            expected += len(throws) * chance
            variance += len(throws) * chance * (1 - chance)
    return Luck(tuple(faces), tests, passed, expected, math.sqrt(variance))
