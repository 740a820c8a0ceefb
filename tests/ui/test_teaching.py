"""The hint and the review, with each edition's own veteran."""

import pytest

from tests.army import Table, boyz, marines
from tests.hive import Hive, boy, veteran
from tests.skirmish import BOY, MARINE, Skirmish, model
from wargame.ai.hints import main_of
from wargame.ai.review import review
from wargame.engine.battle import Battle
from wargame.engine.controller import Position
from wargame.engine.replay import record_of

CLEAR_SHOTS = {
    "kill-team": lambda: Skirmish([model(MARINE), model(MARINE, at=(5, 5))], model(BOY, gap=6)),
    "shadow-war": lambda: Hive(veteran("lasgun"), boy(gap=6)).phase("shooting"),
    "40k-third": lambda: Table(marines(5), boyz(5)).phase("shooting"),
}


@pytest.fixture(params=CLEAR_SHOTS)
def battle(request):
    """It is the first side's turn to pick who shoots, and the dice are real."""
    t = CLEAR_SHOTS[request.param]()
    return Battle(t.rules, 1, Position(t.battle.controller.position.checkpoint))


def sides_of(battle, depiction):
    return [battle.state.models[target].side for target in depiction.targets]


def test_the_hint_is_to_take_a_clear_shot(mouse, battle):
    mouse.app.show_battle(battle)
    plan, depiction = main_of(mouse.wait().hint()).best
    assert sides_of(battle, depiction) == [1]
    assert plan.score > 0
    assert plan.label in mouse.words()
    mouse.click("follow hint")
    assert battle.state.dice_rolled


def test_the_review_faults_a_clear_shot_that_was_passed_up(battle):
    battle.answer("end")
    *_, found = review(battle.rules, record_of(battle), [0])
    (fault,) = found.verdicts[0].faults
    assert (fault.done.plan.answer, sides_of(battle, fault.better.depiction)) == ("end", [1])
    assert fault.better.plan.reasons
