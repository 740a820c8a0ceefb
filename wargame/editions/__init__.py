"""The games. Everything above this package reaches them through `Edition`."""

from importlib import import_module
from types import ModuleType

from wargame.editions.base import Edition
from wargame.engine.rules import Rules
from wargame.errors import DataError
from wargame.names import find

_MODULES = {
    "kill-team": "wargame.editions.kill_team",
    "shadow-war": "wargame.editions.shadow_war",
    "40k-third": "wargame.editions.third",
}
DEFAULT_EDITION = "kill-team"
IN_WORDS = "Kill Team (2018), Shadow War: Armageddon and 40,000 third edition"


def part(name: str, module: str) -> ModuleType:
    """One of the modules that every edition has. It is loaded when it is first needed."""
    return import_module(f"{find(name, _MODULES.items(), 'edition')}.{module}")


def edition(name: str) -> Edition:
    found: Edition = part(name, "edition").EDITION
    return found


def editions() -> list[Edition]:
    return [edition(name) for name in _MODULES]


def rules_from(setup: object) -> Rules:
    """The rules for a set-up as a save holds it."""
    if not isinstance(setup, dict) or not isinstance(setup.get("edition"), str):
        raise DataError("the set-up names no edition")
    return edition(setup["edition"]).rules(setup)
