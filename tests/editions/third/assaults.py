"""What the tests of assaults and morale share."""

from tests.army import Table, guardsmen, model, squad
from wargame.editions.third.basics import STEPS
from wargame.editions.third.morale import morale_check, pinning_test
from wargame.editions.third.retreat import fall_back

EAST = (50, 10)
"""From about here the second side falls back due east. From the usual place, the first falls back due west."""
ONES = [1] * 60
"""Every blow misses, the tiebreaker is drawn, and every Leadership test is passed."""
FAIL = [6, 6]


def marine(name, *wargear, count=1, without=(), **more):
    return squad("space-marines", model(name, *wargear, count=count, without=without), **more)


def guard(name, *wargear, count=1, without=(), **more):
    return squad("imperial-guard", model(name, *wargear, count=count, without=without), **more)


def ork(name, *wargear, count=1, without=(), **more):
    return squad("orks", model(name, *wargear, count=count, without=without), **more)


def band(kind, west, east, **more):
    return {"kind": kind, "outline": [[west, 1], [east, 1], [east, 47], [west, 47]], **more}


def fight(t, *dice, side=0):
    """Plays an Assault phase. Once these dice are used, the rest come up 1."""
    t.dice.clear()
    return t.phase("assault", side, [*dice, *ONES])


def blows(t):
    """Each roll to hit in order, as who made it, how many dice it had, and what it needed."""
    return [(label.split(":")[0], len(dice), label.split()[-1]) for label, dice in t.rolls(": to hit")]


def labels(t, words):
    return [label for label, _ in t.rolls(words)]


def said(t, words):
    return any(words in line for line in t.log)


def routed(*dice, winners=None, losers=None, others=(), make=Table, **more):
    """Three on the first side kill one of three Guardsmen, who fail their check. The dice go on from there."""
    winners = winners or guardsmen(3, at=EAST)
    t = make(winners, [losers or guardsmen(3, gap=0), *others], **more)
    return t.phase("assault", dice=[4, 1, 1, 4, 1, 1, 1, 1, *FAIL, *dice])


@STEPS.add
def check_for_the_test(play, unit):
    held = yield from morale_check(play, play.rules.units[unit], "casualties")
    play.note("It holds." if held else "It breaks.")


@STEPS.add
def pin_for_the_test(play, unit):
    yield from pinning_test(play, play.rules.units[unit])


@STEPS.add
def run_for_the_test(play, unit):
    yield from fall_back(play, play.rules.units[unit])


def holds(t, *dice, unit=0):
    """Whether the unit passes a Morale check, which has to use just these dice."""
    t.steps(check_for_the_test(unit), dice=dice)
    assert not t.dice
    return t.log[-1] == "It holds."


def run(t, *dice, unit=0):
    return t.steps(run_for_the_test(unit), dice=dice)
