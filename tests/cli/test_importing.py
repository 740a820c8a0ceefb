import json
from pathlib import Path

from tests.foreign import ODD_NAME
from wargame.cli.importing import import_roster
from wargame.files.library import library

FILE = Path(__file__).parents[1] / "files" / "rosters" / "kill-team.ros"


def test_the_json_has_the_keys_that_scripts_rely_on(capsys, home):
    import_roster(FILE, None, as_json=True)
    assert json.loads(capsys.readouterr().out) == {
        "edition": "kill-team",
        "faction": "orks",
        "models": 5,
        "points": 57,
        "file_points": 57,
        "guests": ["Rivet cannon", "Scrap Hauler"],
        "not_automated": ["Magnet Hands"],
        "problems": [],
        "name": "Rust Ladz",
        "notes": [],
        "roster": str(home / "rosters" / "rust-ladz.toml"),
    }
    assert library().team("rust-ladz").models[0].name == ODD_NAME


def test_the_report_shows_names_as_typed_and_says_when_it_replaces_a_file(capsys, tmp_path):
    import_roster(FILE, tmp_path / "out.toml", as_json=False)
    out, err = capsys.readouterr()
    assert all(text in out for text in (ODD_NAME, "57 points (57 in the file)", "Scrap Hauler (guest)", "Magnet Hands"))
    assert not err
    import_roster(FILE, tmp_path / "out.toml", as_json=True)
    assert "takes the place of the earlier one" in capsys.readouterr().err
