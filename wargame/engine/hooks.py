"""Typed hooks. A phase announces what is happening, and abilities, tactics and missions subscribe."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from wargame.engine.decisions import Decision

T = TypeVar("T")
H = TypeVar("H")

Flow = Generator["Decision", Any, T]
"""A rule: it yields each decision and is sent the answer."""


class Priority(IntEnum):
    CORE_RULE = 0
    ABILITY = 1
    TACTIC = 2
    SCORING = 3


class Hooks:
    def __init__(self) -> None:
        self._listeners: defaultdict[type, list[tuple[Priority, Callable[[Any, Any], Flow[None] | None]]]]
        self._listeners = defaultdict(list)

    def subscribe(self, hook: type[H], priority: Priority, listener: Callable[[Any, H], Flow[None] | None]) -> None:
        """The listener gets the battle in play and the hook. Equal priorities run in the order of subscription."""
        self._listeners[hook].append((priority, listener))
        self._listeners[hook].sort(key=lambda entry: entry[0])

    def listeners(self, hook: object) -> Iterable[Callable[[Any, Any], Flow[None] | None]]:
        return (listener for _, listener in self._listeners.get(type(hook), ()))
