import json

import pygame
import pytest

from tests.files.test_reading import sample
from tests.reproduce import reproduce
from wargame.engine.steps import Steps
from wargame.errors import DataError
from wargame.files import saves
from wargame.files.autosave import latest_unfinished
from wargame.ui.battle.screen import BattleScreen
from wargame.ui.guard import Guard
from wargame.ui.menu import MenuScreen

RUN = Steps.run


def broken(*_):
    raise ZeroDivisionError("a fault")


def the_report(home):
    (path,) = (home / "faults").iterdir()
    return path


def test_a_rule_that_fails_leaves_a_message_a_save_from_before_it_and_a_report_that_brings_it_back(
    mouse, home, monkeypatch
):
    battle, guard = saves.load(sample("save")), Guard(mouse.app)
    mouse.app.show_battle(battle)
    session, step = mouse.screen.session, battle.controller.position.checkpoint.agenda[0]

    def answer(seconds):
        before[:] = battle.state.copy(), battle.place
        session.answer(battle.pending.default)

    before = []
    with monkeypatch.context() as patch:
        patch.setattr(Steps, "run", lambda book, play, due: (RUN if due == step else broken)(book, play, due))
        patch.setattr(session, "update", answer)
        while isinstance(mouse.screen, BattleScreen):
            guard.frame([], 0.1)
        with pytest.raises(ZeroDivisionError):
            reproduce(the_report(home))
    assert str(the_report(home)) in mouse.app.message and "Traceback" not in mouse.app.message
    saved = saves.load(latest_unfinished())
    assert [saved.state, saved.place] == before and not saved.notice
    assert mouse.click("close", "continue").battle.state.round == 2


def test_a_fault_in_drawing_leaves_a_menu_that_works_and_the_last_input(mouse, home, monkeypatch):
    mouse.app.show_battle(saves.load(sample("save")))
    mouse.app.show_reference()
    monkeypatch.setattr(mouse.screen, "draw", broken)
    Guard(mouse.app).frame([pygame.Event(pygame.MOUSEWHEEL, x=0, y=1)], 0)
    report = json.loads(the_report(home).read_text())
    assert (report["screen"], report["input"]) == ("ReferenceScreen", [[pygame.MOUSEWHEEL, {"x": 0, "y": 1}]])
    assert report["traceback"][-1] == "ZeroDivisionError: a fault" and "answer" not in report
    reproduce(the_report(home))
    assert isinstance(mouse.click("close", "continue").screen, BattleScreen)


def test_a_rule_that_refuses_to_go_on_says_why_and_is_not_tried_again_and_again(mouse, monkeypatch):
    def refuse(*_):
        raise DataError("There is no room to set it up.")

    monkeypatch.setattr(Steps, "run", lambda book, play, step: (refuse if play.state.round else RUN)(book, play, step))
    mouse.click("quick battle")
    for _ in range(200):
        mouse.frame()
    assert isinstance(mouse.screen, MenuScreen) and mouse.app.message == "There is no room to set it up."


def test_a_menu_that_fails_ends_the_program(mouse, monkeypatch):
    monkeypatch.setattr(MenuScreen, "draw", broken)
    with pytest.raises(ZeroDivisionError):
        Guard(mouse.app).frame([], 0)


def test_with_nowhere_to_save_the_table_says_so_and_play_goes_on(mouse, home):
    home.mkdir(exist_ok=True)
    (home / "saves").write_text("a file where the folder should be")
    mouse.click("quick battle").wait().screen.session.autosave.close()
    assert "Not saved" in mouse.words()
    place = mouse.battle.place
    mouse.give(mouse.decision.default)
    assert mouse.wait().battle.place > place
