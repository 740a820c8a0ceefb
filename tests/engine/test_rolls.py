"""What the log is told of a roll."""

import pytest

from tests.skirmish import BOY, MARINE, Skirmish, model
from wargame.engine.dice import Amount
from wargame.engine.luck import luck_of
from wargame.engine.plan import Stage, walk
from wargame.engine.rolls import amount


def logged(rule, *faces):
    play = Skirmish(model(MARINE), model(BOY, gap=20), phase="Movement").scene
    play.dice.fixed += faces
    assert not list(rule(play))
    return play.log[-1]


def rolling(label, **keys):
    stage = Stage(kind="other", label=label, side=0, model=None, faces=((),) * 11, **keys)
    return lambda play: walk(play, (stage,), 1)


@pytest.mark.parametrize(("asked", "reasons"), [("2D3", ("counts as 1 + 2",)), ("2D6", ())])
def test_a_d3_says_what_it_counts_as(asked, reasons):
    roll = logged(lambda play: amount(play, "Shots", Amount.parse(asked), 0), 2, 4)
    assert (roll.dice, roll.reasons) == ((2, 4), reasons)


def test_of_two_dice_for_a_d3_the_higher_is_lit_and_counted():
    roll = logged(rolling("Damage D3", dice=2), 2, 5)
    assert (roll.lit, roll.reasons) == ((False, True), ("counts as 3",))


@pytest.mark.parametrize(
    ("faces", "keys", "lit"),
    [
        ((1, 5, 5), {}, (False, True, False)),
        ((1, 2, 2), {}, (False, False, False)),
        ((5, 6, 3), {"keep_lowest": True}, (False, False, True)),
        ((2, 3), {"summed": True}, (True, True)),
    ],
)
def test_only_the_dice_that_count_are_lit_and_the_throw_is_still_one_test(faces, keys, lit):
    roll = logged(rolling("Injury 3+", dice=len(faces), wanted=frozenset({3, 4, 5, 6}), **keys), *faces)
    luck = luck_of([roll], 0)
    assert (roll.lit, luck.tests, luck.passed) == (lit, 1, any(lit))
