import pygame
import pytest
import shapely

from tests.parade import FOOT
from tests.skirmish import BOY, MARINE, Skirmish, model
from tests.teacher import Teacher
from tests.ui.stage import ASKED, asking
from tests.ui.test_shapes import face, move, path_point, reserves, turncoat
from wargame.ai.hints import fork_of
from wargame.engine.decisions import Decision, Number, Option
from wargame.engine.march import March
from wargame.engine.placing import Place
from wargame.engine.squads import SquadMove
from wargame.ui.battle.depictions import ADVISED

EAST = {"path": [[9, 11, 0]]}


def option(play):
    options = (Option("here", "Here"), Option("there", "There", regions=(shapely.box(8, 2, 11, 5),)))
    return Decision(**ASKED, suggest="here", options=options)


def place(play):
    return Place(
        **ASKED, suggest={"at": [1, 1, 0]}, scene=play, region=shapely.box(0, 0, 15, 15), refusal=lambda *_: None
    )


def squad(play):
    march = March(play, [play.state.models[1].body], FOOT, 6)
    return SquadMove(**ASKED, suggest={"places": []}, actor=1, march=march)


def number(play, blind=False):
    return Number(**ASKED, suggest=3, least=1, most=48, actor=0, blind=blind)


def marked_near(mouse, point):
    x, y = mouse.screen.camera.pixel(point)
    near = mouse.app.surface.subsurface(pygame.Rect(x - 25, y - 25, 50, 50))
    return pygame.mask.from_threshold(near, ADVISED, (12, 12, 12)).count() > 0


def moving(mouse, monkeypatch, *then):
    """The teacher would move the first Marine."""
    Teacher(monkeypatch, lambda view: [([0], 5)] if view.decision.actor is None else then)
    t = Skirmish([model(MARINE), model(MARINE, at=(5, 5))], model(BOY, gap=20), phase="Movement")
    mouse.app.show_battle(t.battle)
    mouse.wait()
    return t


@pytest.mark.parametrize(
    ("make", "answer", "goal"),
    [
        (option, "there", (8, 3)),
        (reserves, [1, 3], (13, 17)),
        (number, 17, (5, 11)),
        (move(0, 6), EAST, (9, 11)),
        (squad, {"places": [[1, 9, 5, 0]]}, (9, 5)),
        (place, {"at": [10, 3, 0]}, (10, 3)),
        (turncoat, {"weapon": "w2", "targets": [4]}, (14, 15)),
        (face, {"facing": 0.0}, (8, 11)),
        (path_point, 4, (10, 11)),
    ],
)
def test_each_shape_of_decision_gets_a_hint_on_the_table_that_can_be_followed(mouse, monkeypatch, make, answer, goal):
    asking(mouse, make)
    Teacher(monkeypatch, lambda view: [(answer, 2.5)])
    assert not marked_near(mouse, goal)
    mouse.hint()
    assert marked_near(mouse, goal)
    assert "Plan 1 +2.5 it pays" in mouse.words()
    battle = mouse.battle
    mouse.click("follow hint")
    assert battle.controller.position.answers == (answer,)


def test_a_pick_goes_on_to_the_move_and_one_undo_takes_both_back(mouse, monkeypatch):
    moving(mouse, monkeypatch, (EAST, 4), ({"path": [[5, 16, 0]]}, 1))
    assert [each.best.plan.answer for each in mouse.hint()] == [[0], EAST]
    assert "3.0 points behind" in mouse.words()
    assert (marked_near(mouse, (9, 11)), mouse.battle.undo_depth) == (True, 0)
    mouse.hover("runner-up")
    mouse.frame()
    assert not marked_near(mouse, (9, 11))
    assert mouse.key(pygame.K_d).wait().battle.state.models[0].body.x == 9
    assert mouse.click("undo").battle.undo_depth == 0


def test_a_hint_stops_at_a_die(mouse, monkeypatch):
    t = moving(mouse, monkeypatch, ("advance", 4))
    assert [each.best.plan.answer for each in mouse.hint()] == [[0], "advance"]
    assert not t.state.dice_rolled


def test_a_hint_goes_with_its_decision(mouse, monkeypatch):
    moving(mouse, monkeypatch, (EAST, 4))
    mouse.click("hint").click_model(1)
    assert not mouse.spot("follow hint")
    assert not marked_near(mouse, (9, 11))
    mouse.key(pygame.K_ESCAPE)
    assert not mouse.spot("follow hint")


def test_the_veteran_is_not_asked_about_a_distance_that_has_to_be_guessed(mouse, monkeypatch):
    asking(mouse, lambda play: number(play, blind=True))
    teacher = Teacher(monkeypatch, lambda view: [(17, 1)])
    assert (mouse.hint(), teacher.views) == ([], [])
    assert "Judge it by eye" in mouse.words()


def test_a_veteran_that_fails_is_logged_and_gives_no_hint(mouse, monkeypatch, caplog):
    moving(mouse, monkeypatch, ("nonsense", 1))
    assert mouse.hint() == []
    assert "no advice" in mouse.words()
    assert '"nonsense" is not an option' in caplog.text


def test_an_option_goes_on_to_its_target_and_the_runner_up_is_the_other_order(mouse, monkeypatch):
    opinions = {"models": [([0], 5)], "move": [("charge", 4), ("ready", 1)]}
    Teacher(monkeypatch, lambda view: [([2], 4)] if view.decision.kind == "charge" else opinions[view.decision.shape])
    enemies = [model(BOY, gap=4), model(BOY, at=(9, 16))]
    mouse.app.show_battle(Skirmish([model(MARINE), model(MARINE, at=(5, 5))], enemies, phase="Movement").battle)
    advice = mouse.wait().hint()
    assert [each.best.plan.answer for each in advice] == [[0], "charge", [2]]
    assert (advice[-1].best.depiction.targets, fork_of(advice).runner_up.plan.answer) == ((2,), "ready")
    assert mouse.words().count("Plan 1") == 1
