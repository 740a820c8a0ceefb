"""The window says that a file is a newer release's, and no screen writes over it."""

import pygame
import pytest

from tests.campaigning import campaign_of, until
from tests.files.test_newer import newer
from tests.mouse import Mouse
from tests.ui.campaign.clicks import go_to, settle
from wargame.editions.campaign.questions import Fight
from wargame.files.campaigns import Kept
from wargame.files.drafts import Draft
from wargame.files.settings import settings_path


@pytest.fixture
def later(home):
    """Puts a newer release's file there, and sees at the end that it is as it was."""
    files = {}

    def put(kind, name, folder=""):
        path = newer(kind, home / name, folder)
        files[path] = path.read_bytes()
        return path

    yield put
    assert {path: path.read_bytes() for path in files} == files


def test_settings_that_are_found_at_the_start(later):
    later("settings", settings_path())
    mouse = Mouse()
    assert "newer release" in mouse.app.message
    assert mouse.click("close").key(pygame.K_F11).app.settings.full_screen


def test_settings_that_come_while_it_runs(later, mouse):
    later("settings", settings_path())
    assert "newer release" in mouse.key(pygame.K_F11).app.message


def test_an_autosave_is_not_continued_and_a_new_battle_goes_elsewhere(later):
    path = later("save", "saves/autosave-1.json")
    mouse = Mouse().click("continue")
    assert "newer release" in mouse.app.message
    mouse.click("close", "saved games")
    while mouse.screen.restless:
        mouse.frame()
    assert "newer release" in mouse.words()
    assert mouse.click("back", "quick battle").screen.session.autosave.path != path
    mouse.app.close()


def test_a_campaign_is_listed_as_such_and_one_of_its_name_goes_elsewhere(later, mouse):
    path = later("campaign", "campaigns/test/campaign.json")
    assert "newer release" in mouse.click("campaigns").words() and not mouse.spot("open:test")
    assert Kept.new(campaign_of("kill-team")).folder != path.parent


def test_a_campaigns_battle_can_be_neither_played_nor_resolved(later, mouse):
    until(campaign := campaign_of("kill-team", players=["human"]), Fight)
    later("save", Kept.new(campaign).battle_path())
    assert "newer release" in go_to(settle(mouse.click("campaigns", "open:test")), Fight).words()
    assert not mouse.spot("play") and not mouse.spot("resolve")
    mouse.app.close()


def test_a_roster_is_listed_as_such_and_one_of_its_name_goes_elsewhere(later, mouse):
    path = later("team", "rosters/my-orks.toml")
    assert "newer release" in mouse.click("rosters").words()
    (draft := Draft.blank("kill-team", "orks")).save()
    assert draft.path.name == "my-orks-2.toml"
    mouse.frame(pygame.Event(pygame.DROPFILE, file=str(path)))
    assert "newer release" in mouse.app.message


@pytest.mark.parametrize("kind", ["faction", "mission", "battlefield", "generator", "plan"])
def test_homebrew_is_left_off_with_the_reason(later, mouse, kind):
    later(kind, f"{kind}s/later.toml", "40k-third")
    mouse.app.edition = "40k-third"
    assert "newer release" in mouse.words()
    assert mouse.click("dismiss", "new battle").spot("back")
