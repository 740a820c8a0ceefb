import pygame
import pytest

from tests.ui.test_handling import moving
from wargame.ui.editor.screen import EditorScreen
from wargame.ui.learn.lessons import LessonsScreen
from wargame.ui.learn.reference import ReferenceScreen
from wargame.ui.menu import MenuScreen
from wargame.ui.practice.sandbox import SandboxScreen
from wargame.ui.saves.screen import SavesScreen

ENTRIES = {
    "learn": LessonsScreen,
    "saved games": SavesScreen,
    "battlefields": EditorScreen,
    "sandbox": SandboxScreen,
    "rules": ReferenceScreen,
}


@pytest.mark.parametrize("name", ENTRIES)
def test_an_entry_opens_its_screen_and_escape_comes_back(mouse, name):
    assert isinstance(mouse.click(name).screen, ENTRIES[name])
    assert isinstance(mouse.key(pygame.K_ESCAPE).screen, MenuScreen)


def test_enter_takes_a_newcomer_to_the_lessons_and_anybody_else_back_to_the_battle(mouse):
    assert isinstance(mouse.key(pygame.K_RETURN).screen, LessonsScreen)
    left = mouse.key(pygame.K_ESCAPE).click("quick battle").wait().battle.state.copy()
    assert mouse.click("menu", "main menu").key(pygame.K_RETURN).battle.state == left


def test_f1_opens_the_reference_over_a_screen_that_stays_open(mouse):
    battle, closed = moving(mouse).screen, []
    battle.close = lambda: closed.append(True)
    mouse.click("menu", "settings")
    assert isinstance(mouse.key(pygame.K_F1).screen, ReferenceScreen)
    assert mouse.key(pygame.K_F1).screen is battle
    assert mouse.spot("volume")
    assert not closed
    mouse.key(pygame.K_F1).app.close()
    assert closed
