"""What the third edition's commander adds to the veteran."""

from random import Random

import pytest

from tests.ai.third.positions import MIND, start, view_of
from tests.army import Table, boyz, guardsmen, marines
from wargame.ai.commander import command
from wargame.editions.third.words import Token
from wargame.engine.state import Result


def test_a_close_choice_of_assault_is_played_out():
    t = Table(boyz(10, "slugga", "choppa"), [guardsmen(4, at=(14, 24)), guardsmen(4, at=(6, 24))], mission="patrol")
    plan = command(MIND, view_of(t.turn().do("end", "end", [0])), Random(0))
    assert plan.answer in ("1", "2")
    assert "played out" in plan.label


def test_a_thorough_look_knows_that_its_own_troops_hide_those_behind_them():
    screen = guardsmen(20, at=(24, 14), spacing=0.0, tokens=(Token.ACTED,))
    ours = [guardsmen(1, "lascannon", at=(18, 24), points=200), screen]
    t = Table(ours, marines(1, "lascannon", at=(50, 24)), mission="patrol")
    view = view_of(start(t, "movement").do([0]))

    def feared(thorough):
        stay = next(plan for plan in MIND.plans(view, Random(0), thorough) if plan.answer == "stay")
        return -sum(term.points for term in stay.terms if "fire from" in term.text)

    assert feared(thorough=True) < feared(thorough=False) / 2


def test_the_outlook_favours_the_stronger_side_and_a_win_above_all():
    t = Table(marines(10), guardsmen(3, gap=20), mission="patrol")
    lead = MIND.outlook(t.play, 0)
    assert lead > 0
    assert MIND.outlook(t.play, 1) == pytest.approx(-lead)
    t.state.result = Result(1, "")
    assert MIND.outlook(t.play, 1) > lead


def test_a_close_choice_of_pursuit_is_played_out():
    theirs = [guardsmen(1, gap=0), guardsmen(5, "lasgun", at=(42, 20))]
    t = Table(boyz(6, "slugga", "choppa", at=(30, 20)), theirs, mission="patrol")
    dice = Random(0)
    t.play.dice.roll = lambda _, sides: dice.randint(1, sides)
    t.turn()
    while "end" in t.options:
        t.do("end")
    assert t.pending.kind == "follow up"
    assert "played out" in command(MIND, view_of(t), Random(0)).label
