"""The numbers that self-play tunes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    caution: float = 0.5
