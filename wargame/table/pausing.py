"""Work that yields wherever it can be paused, so that a window can spread it over frames."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Pausable: TypeAlias = Generator[None, None, T]


def finished(work: Pausable[T]) -> T:
    """Its result, with no pause."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
