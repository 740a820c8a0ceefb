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

    def __init__(self, *others: str) -> None:
        """`others` are the words that put a condition to somebody else, such as `foe`."""
        self.others = others
        self.tests: dict[str, Test] = {}

    def add(self, test: Test) -> Test:
        """Lets data files ask this by its name, with spaces for underscores. The text after a colon is passed in."""
        self.tests[test.__name__.removesuffix("_").replace("_", " ")] = test
        return test

    def parse(self, text: str) -> Clause:
        name, _, argument = " ".join(text.lower().split()).partition(":")
        wanted, name = not name.startswith("not "), name.removeprefix("not ")
        about = next((word for word in self.others if name.startswith(f"{word} ")), "")
        test = lookup(name.removeprefix(about).strip(), self.tests, "condition")
        return Clause(wanted, about, test, argument.strip())

    def check(self, texts: tuple[str, ...]) -> tuple[str, ...]:
        """For a schema: it refuses an unknown condition."""
        for text in texts:
            self.parse(text)
        return texts
