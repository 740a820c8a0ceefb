import os
import shutil
from pathlib import Path

import pygame
import pytest

from wargame.files.saved_games import give_name, saved_games
from wargame.files.saves import load
from wargame.ui.menu import MenuScreen
from wargame.ui.replay.screen import ReplayScreen
from wargame.ui.saves import previews
from wargame.ui.saves.screen import SavesScreen

SAMPLES = Path(__file__).parent.parent / "samples"
SAVE = SAMPLES / "save-1.json"
AWKWARD = '<b>Ørk & "Söns"</b>'


@pytest.fixture
def saves(home):
    (home / "saves").mkdir(parents=True)
    shutil.copy(SAVE, home / "saves" / "autosave-1.json")
    return home / "saves"


@pytest.fixture
def opened(monkeypatch):
    """The saves that have been read for their previews."""
    paths = []
    monkeypatch.setattr(previews, "load_or_previous", lambda path: paths.append(path) or load(path))
    return paths


def listed(mouse):
    mouse.click("saved games")
    while mouse.screen.restless:
        mouse.frame()
    return mouse


def type_in(mouse, text):
    mouse.frame(pygame.Event(pygame.TEXTINPUT, text=text))
    return mouse


def test_a_save_of_each_edition_is_told_of_and_pictured(saves, mouse):
    for edition in ("shadow-war", "40k-third"):
        shutil.copy(SAMPLES / edition / "save-1.json", saves / f"{edition}.json")
    os.utime(saves / "autosave-1.json", (1_750_000_000,) * 2)
    words = listed(mouse).words()
    for told in ("Sweep and Clear", "Grey Knights Astartes (AI)", "Round 2 of", "2025-06-1", "Hit and Run", "Blitz"):
        assert told in words
    assert mouse.screen.games[-1].path.name == "autosave-1.json"
    shapes = {mouse.screen.previews.picture(game, (300, 300)).size for game in mouse.screen.games}
    assert {round(width / height, 1) for width, height in shapes} == {round(30 / 22, 1), 1.0, 1.5}


def test_a_preview_is_made_again_only_when_its_save_has_changed(saves, mouse, opened):
    listed(listed(mouse).click("back")).click("back")
    assert len(opened) == 1
    shutil.copy(SAMPLES / "shadow-war" / "save-1.json", saves / "autosave-1.json")
    assert "Hit and Run" in listed(mouse).words()
    assert len(list((saves / ".previews").iterdir())) == 1


def test_of_300_saves_only_those_in_view_are_read(saves, mouse, opened):
    for number in range(299):
        (saves / f"{number}.json").write_text("{}")
    assert "300 saved games" in listed(mouse).words()
    assert 8 <= len(opened) <= 10


def test_a_save_is_watched_and_then_continued(saves, mouse):
    assert isinstance(listed(mouse).click("replay:autosave-1").screen, ReplayScreen)
    assert isinstance(mouse.click("leave").screen, SavesScreen)
    assert mouse.click("continue:autosave-1").screen.session.autosave.path == saves / "autosave-1.json"


def test_a_named_game_stays_as_it_was_kept(saves, mouse):
    type_in(listed(mouse).click("name:autosave-1"), AWKWARD).key(pygame.K_RETURN)
    (kept,) = (game for game in saved_games() if game.name)
    assert kept.name == AWKWARD
    assert AWKWARD in mouse.click("show:named").words()
    mouse.click(f"continue:{kept.path.stem}").wait()
    mouse.give(mouse.decision.default)
    mouse.app.show_menu()
    assert kept.path.read_bytes() == SAVE.read_bytes()
    assert len(saved_games()) == 3


def test_renaming_waits_for_the_button_and_refuses_a_name_in_use(saves, mouse):
    for name in ("One", "Two"):
        shutil.copy(SAVE, saves / f"{name}.json")
    type_in(mouse.click("saved games", "name:One"), "Three").click("close")
    type_in(mouse.click("name:One"), "Two").click("keep")
    assert 'called "Two"' in mouse.app.message
    type_in(mouse.click("close", "name"), "Four").click("keep")
    assert {game.name for game in saved_games()} == {"", "Two", "Four"}


@pytest.mark.parametrize("name", ["../up", "a\\b: 100%20?", ".hidden", "autosave-2", "NUL", "\U0001f480" * 60])
def test_any_name_comes_back_as_it_was_typed(saves, name):
    give_name(saved_games()[0], name)
    assert {game.name for game in saved_games()} == {"", name}


def test_a_broken_file_is_listed_with_its_cause_and_deleted_to_old(saves, mouse):
    (saves / "cut.json").write_bytes(SAVE.read_bytes()[:5000])
    assert "The JSON cannot be read" in listed(mouse).words()
    assert not mouse.spot("continue:cut").action
    mouse.click("delete:cut", "confirm delete")
    assert not mouse.spot("delete:cut")
    assert (saves / "_old" / "cut.json").read_bytes() == SAVE.read_bytes()[:5000]


def test_a_save_whose_last_answer_is_refused_can_be_watched_and_played_on(saves, mouse):
    (saves / "odd.json").write_text(SAVE.read_text().replace('"answers": ["pass"]', '"answers": ["nonsense"]'))
    assert isinstance(listed(mouse).click("replay:odd").screen, ReplayScreen)
    mouse.click("close").app.show_menu()
    mouse.frame()
    assert "It is played again" in listed(mouse).click("continue:odd").words()
    assert mouse.battle.state.round == 2 and not mouse.battle.controller.position.answers


def test_a_save_from_elsewhere_is_opened_by_the_file_dialog(mouse):
    type_in(mouse.click("saved games", "open a file"), str(SAVE)).click("open")
    assert mouse.battle.rules.title == "Sweep and Clear"
    assert mouse.screen.session.autosave.path != SAVE


def test_a_dropped_save_is_opened_and_a_damaged_one_is_explained(mouse, tmp_path):
    (tmp_path / "cut.json").write_bytes(SAVE.read_bytes()[:5000])
    mouse.frame(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "cut.json")))
    assert "cut.json: the JSON cannot be read" in mouse.app.message
    assert isinstance(mouse.screen, MenuScreen)
    mouse.frame(pygame.Event(pygame.DROPFILE, file=str(SAVE)))
    assert (mouse.app.message, mouse.battle.rules.title) == ("", "Sweep and Clear")
