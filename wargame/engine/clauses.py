"""The conditions that data files put on a rule's effects."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wargame.schema import lookup

Test = Callable[[Any, Any, str], bool]
"""It is given the scene, the edition's account of the situation, and the clause's argument."""


class Clause(NamedTuple):
    """A condition as it is written: `not foe is:ork|gretchin`."""

    wanted: bool
    about: str
    test: Test
    argument: str


class Conditions:
    """Those that one edition knows."""

    def __init__(self) -> None:
        self.tests: dict[str, Test] = {}

    def add(self, test: Test) -> Test:
        self.tests[test.__name__.removesuffix("_").replace("_", " ")] = test
        return test

    def parse(self, text: str) -> Clause:
        name, _, argument = " ".join(text.lower().split()).partition(":")
        wanted, name = not name.startswith("not "), name.removeprefix("not ")
        about = next((word for word in ("foe", "bearer") if name.startswith(f"{word} ")), "")
        test = lookup(name.removeprefix(about).strip(), self.tests, "condition")
        return Clause(wanted, about, test, argument.strip())
