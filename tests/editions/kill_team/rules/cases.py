"""Plays one position with a rule and without it."""

from functools import partial

from tests.skirmish import Skirmish

TESTED = set()


def differs(rule, *, having, lacking):
    """Makes a test of a function that is given a maker of positions and returns what it saw."""
    assert having != lacking
    TESTED.add(rule)

    def decorate(play):
        def test():
            assert play(Skirmish) == having
            assert play(partial(Skirmish, without=(rule,))) == lacking

        test.__name__ = play.__name__
        return test

    return decorate


def use(t, tactic, *answers, dice=()):
    """Plays on until the tactic is offered, and uses it. In a position without it, does nothing."""
    if tactic in t.without:
        return t
    while tactic not in t.options:
        assert t.pending.interruption, f"{tactic} was not offered before: {t.pending.title}"
        t.do(t.pending.default)
    return t.do(tactic, *answers, dice=dice)
