"""Has a computer player play on in a position of `tests.army`."""

from random import Random

from tests.army import squad
from wargame.ai import mind_of

MIND = mind_of("40k-third")


def vehicle(name, faction="space-marines", **more):
    return squad(faction, name, points=100, **more)


def square(x, y, half):
    return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]


def view_of(t):
    return t.battle.view(t.pending.player)


def start(t, phase, round=1, side=0):
    """The dice are free from here on."""
    rng = Random(0)
    t.play.dice.roll, t.state.round = lambda _, sides: rng.randint(1, sides), round
    return t.phase(phase, side)


def play(t, *phases, round=1, side=0, thorough=False):
    """The veteran plays these phases for both sides. Returns its plans, by kind of decision."""
    plans = {}
    for phase in phases:
        start(t, phase, round, side)
        while t.pending and t.pending.kind != "paused":
            plan = MIND.plans(view_of(t), Random(0), thorough)[0]
            plans.setdefault(t.pending.kind, []).append(plan)
            t.do(plan.answer)
    return plans


def answers(plans, kind):
    return [plan.answer for plan in plans.get(kind, [])]
