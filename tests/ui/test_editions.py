import copy

import pytest

from wargame import editions
from wargame.editions.base import Switch
from wargame.files import glossary, library


@pytest.fixture
def other(monkeypatch):
    """A second edition: Kill Team under another name, with ten switches and missions for two."""
    real, shelves = library.library(), library.Library("kill-team")
    edition = shelves.edition = copy.copy(real.edition)
    values = [("off", "on"), ("off", "some", "all"), ("off", "by-the-book", "rolled", "always")]
    edition.id, edition.name = "other", "Shadows of Another War"
    edition.switches = tuple(Switch(f"rule-{n}", f"Optional rule {n}", "", values[n % 3]) for n in range(10))
    edition.breaches = lambda *_: []
    edition.rules = lambda setup: real.edition.rules(setup | {"switches": {}})
    for key, mission in shelves.missions.items():
        shelves.missions._loaded[key] = mission.model_copy(update={"most_players": 2})
    both = {"kill-team": real, "other": shelves}
    monkeypatch.setattr(editions, "_MODULES", dict.fromkeys(both))
    monkeypatch.setattr(editions, "edition", lambda name: both[name].edition)
    monkeypatch.setattr(library, "_library", both.get)
    monkeypatch.setattr(glossary, "written", lambda _, written=glossary.written: written("kill-team"))


def test_a_quick_battle_is_of_the_picked_edition(other, mouse):
    assert mouse.click("edition:other", "quick battle").battle.rules.setup.edition == "other"


def test_the_set_up_screen_changes_edition_and_fits_ten_switches(other, mouse):
    assert mouse.click("new battle").spot("add side")
    mouse.click("edition:other", "rule-8:by-the-book", "rule-9:on")
    assert mouse.screen.choices.switches == {"rule-8": "by-the-book", "rule-9": "on"}
    assert not mouse.spot("add side")
    assert mouse.click("edition:kill-team").spot("scouting:on")
