"""Wargame's public API. Everything that is not exported here is private and free to change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wargame.errors import DataError, IllegalAnswer, MalformedAnswer, WargameError

if TYPE_CHECKING:
    from wargame.api import Battle, Decision, load, start

__all__ = ["Battle", "DataError", "Decision", "IllegalAnswer", "MalformedAnswer", "WargameError", "load", "start"]


def __getattr__(name: str) -> Any:
    """The engine is imported on first use, so that the command line starts quickly."""
    if name in __all__:
        return getattr(import_module("wargame.api"), name)
    raise AttributeError(f"module 'wargame' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
