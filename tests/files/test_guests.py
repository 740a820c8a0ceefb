import re
from pathlib import Path

import pytest

from wargame.errors import DataError
from wargame.files.guests import with_guests
from wargame.files.library import library

DOC = Path(__file__).parents[2] / "docs" / "reference" / "import.md"


def test_the_documented_roster_is_legal_and_leaves_the_installed_faction_alone(tmp_path):
    (path := tmp_path / "roster.toml").write_text(re.findall(r"```toml\n(.*?)```", DOC.read_text("utf-8"), re.S)[0])
    shelves = library()
    team, installed = shelves.team(str(path)), shelves.factions["orks"]
    faction = shelves.faction_of(team)
    assert shelves.edition.breaches(team, faction, shelves.missions[shelves.edition.default_mission], 0, {}) == []
    assert shelves.edition.muster(team, faction).points == 10 + 6 + 2 + 20 + 5
    assert faction.kinds.keys() - installed.kinds.keys() == {"Scrap Hauler"}
    assert len(faction.kind("Ork Boy")[1].options) == len(installed.kind("Ork Boy")[1].options) + 1
    assert faction.tactics == installed.tactics
    assert shelves.faction_of(team) is faction


def test_a_record_alone_leaves_the_faction_as_installed():
    assert with_guests(library(), "orks", {"Imported": {"points": 3}}) is library().factions["orks"]


@pytest.mark.parametrize(
    ("guests", "cause"),
    [
        ("some", "it must be a table"),
        ({"wargear": {"net": {"name": "Net", "rules": ["tangles"]}}, "points": {"net": 1}}, 'Unknown rule "tangles"'),
        ({"unautomated": {"net": {"text": "It tangles."}}}, "unautomated.net.name"),
    ],
)
def test_faulty_guests_are_refused_with_their_place(guests, cause):
    with pytest.raises(DataError, match=f"guests: .*{cause}"):
        with_guests(library(), "orks", guests)
