"""Seeded dice. The nth die of a battle depends on the seed and n alone, so their state is one counter."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_MASK = (1 << 64) - 1


def mix(seed: int, counter: int) -> int:
    """The SplitMix64 output at this place in the seed's sequence."""
    return _scramble((_scramble(seed & _MASK) + (counter + 1) * 0x9E3779B97F4A7C15) & _MASK)


def _scramble(z: int) -> int:
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
    return z ^ (z >> 31)


class Dice:
    """The dice of one step. `fixed` come first: that is how a step is replayed. A typed die is kept as negative."""

    def __init__(self, seed: int, fixed: Iterable[int] = ()) -> None:
        self.seed = seed
        self.fixed = list(fixed)
        self.rolled: list[int] = []

    def roll(self, counter: int, sides: int) -> int:
        face = self.fixed.pop(0) if self.fixed else mix(self.seed, counter) % sides + 1
        self.rolled.append(face)
        return abs(face)

    @property
    def last_was_typed(self) -> bool:
        return bool(self.rolled) and self.rolled[-1] < 0


class Amount(NamedTuple):
    """A number as the books print it: `3`, `D3`, `2D6` or `D3+1`."""

    dice: int = 0
    sides: int = 6
    plus: int = 0

    @classmethod
    def parse(cls, text: str | int) -> "Amount":
        bare = str(text).upper().replace(" ", "")
        if re.fullmatch(r"[0-9]{1,2}", bare):
            return cls(plus=int(bare))
        match = re.fullmatch(r"([1-6]?)D([36])(?:\+([0-9]))?", bare)
        if not match:
            raise ValueError(f'"{text}" is not a number or a roll such as D3, 2D6 or D6+1')
        return cls(int(match[1] or 1), int(match[2]), int(match[3] or 0))

    def face_value(self, face: int) -> int:
        """A D3 is a halved D6."""
        return face if self.sides == 6 else (face + 1) // 2

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice if self.dice > 1 else ''}D{self.sides}" + (f"+{self.plus}" if self.plus else "")
