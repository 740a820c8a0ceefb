"""Plays one position with a rule and without it, and sees to it that no rule goes untested."""

from functools import partial
from importlib import import_module
from pathlib import Path


class Ledger:
    def __init__(self, position):
        self.position, self.tested = position, set()

    def differs(self, rule, *, having, lacking):
        """Makes a test of a function that is given a maker of positions and returns what it saw."""
        assert having != lacking
        self.tested.add(rule)

        def decorate(play):
            def test():
                assert play(self.position) == having
                assert play(partial(self.position, without=(rule,))) == lacking

            test.__name__ = play.__name__
            return test

        return decorate

    def check(self, beside, rules):
        """That the test files beside this one hold a test for each rule, but for those that act between battles."""
        folder = Path(beside).parent
        package = ".".join(folder.relative_to(Path(__file__).parent.parent).parts)
        for path in folder.glob("test_*.py"):
            import_module(f"{package}.{path.stem}")
        assert {key for key, rule in rules if not rule.campaign} == self.tested
