import shutil
from pathlib import Path

import pygame
import pytest

from tests.foreign import ODD_NAME
from tests.mouse import Mouse
from wargame.files.library import library
from wargame.ui.importing import ImportScreen

ROSTERS = Path(__file__).parents[1] / "files" / "rosters"


@pytest.fixture(scope="module")
def window():
    mouse = Mouse(think_in_process=False)
    yield mouse
    mouse.app.close()


def opened(mouse, path):
    results = []
    mouse.app.show(ImportScreen(mouse.app, path, results.append))
    mouse.frame()
    return results


def test_a_file_is_found_looked_over_and_saved_by_mouse(window, tmp_path, monkeypatch):
    shutil.copytree(ROSTERS, tmp_path / "lists")
    (tmp_path / "lists" / "notes.txt").write_text("No roster")
    monkeypatch.chdir(tmp_path)
    results = opened(window, None)
    window.click("place:Working folder", "file:lists")
    assert not window.spot("file:notes.txt")
    window.click("all files", "file:notes.txt")
    assert "neither XML nor JSON" in window.words()
    window.click("close", "file:shadow-war.ros")
    words = window.words()
    assert all(
        text in words for text in (ODD_NAME, "718", "guest", "Legal", "Smoke Sense", "Cinder rifle · Ash Warden")
    )
    window.click("save")
    assert (window.app.edition, library("shadow-war").team(str(results[0])).name) == ("shadow-war", "Ember Patrol")


def test_a_dropped_file_shows_its_problems_and_cancelling_saves_nothing(window, tmp_path, home):
    path = tmp_path / "list.ros"
    path.write_text((ROSTERS / "kill-team.ros").read_text("utf-8").replace('"Leader"', '"Combat"'), "utf-8")
    results = opened(window, path)
    assert "1 problem" in window.words()
    window.click("cancel")
    assert (results, (home / "rosters").exists()) == ([None], False)


def test_a_typed_path_opens(window):
    opened(window, None)
    window.frame(pygame.Event(pygame.TEXTINPUT, text=f'"{ROSTERS / "40k-third.json"}"x'))
    window.key(pygame.K_BACKSPACE).key(pygame.K_RETURN)
    assert "Third Company" in window.words()


def test_typing_narrows_the_list_at_once_and_a_pasted_path_keeps_its_spaces(window, tmp_path, monkeypatch):
    path = shutil.copy(ROSTERS / "40k-third.json", tmp_path / "two  spaces.json")
    opened(window, None)
    window.screen.dialog.open(ROSTERS)
    window.frame(pygame.Event(pygame.TEXTINPUT, text="shadow"))
    assert window.spot("file:shadow-war.ros") and not window.spot("file:kill-team.ros")
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: str(path))
    window.key(pygame.K_a, pygame.KMOD_CTRL).key(pygame.K_v, pygame.KMOD_CTRL).click("open")
    assert "Third Company" in window.words()
