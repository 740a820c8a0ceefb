"""Plays one position with a rule and without it."""

from tests.differs import Ledger
from tests.skirmish import Skirmish

LEDGER = Ledger(Skirmish)
differs = LEDGER.differs


def use(t, tactic, *answers, dice=()):
    """Plays on until the tactic is offered, and uses it. In a position without it, does nothing."""
    if tactic in t.without:
        return t
    while tactic not in t.options:
        assert t.pending.interruption, f"{tactic} was not offered before: {t.pending.title}"
        t.do(t.pending.default)
    return t.do(tactic, *answers, dice=dice)
