"""Reading other programs' files, whatever the game."""

import csv
import json
import tomllib
from pathlib import Path

import pytest

from tests.foreign import (
    KILL_TEAM,
    ODD_NAME,
    as_json,
    as_xml,
    force,
    model,
    pick,
    roster,
    zipped,
)
from wargame.ai.matches import play_out
from wargame.engine.battle import Battle
from wargame.errors import DataError
from wargame.files import saves
from wargame.files.foreign import import_file
from wargame.files.library import library
from wargame.files.setups import Choices

OWN = Path(__file__).parent / "rosters"
SHARED = Path(__file__).parents[3] / "shared" / "rosters"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the players' rosters in ../shared are absent")
LIST = roster(KILL_TEAM, force("Orks", model("Ork Boy", pick("Shoota", n=2), n=2, pts=12, called=ODD_NAME)))
XML = as_xml(LIST)


def battle_of(edition, path, opponent=None):
    teams = [str(path), str(opponent or path)]
    return Battle(Choices(edition, None, teams, ["random"] * 2, None, {"open-play": "on"}).rules(seed=1), 1)


def sources():
    if not SHARED.is_dir():
        return []
    with (SHARED / "sources.tsv").open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if row["file"].startswith("kill-team/")]


@needs_shared
@pytest.mark.parametrize("row", sources(), ids=lambda row: Path(row["file"]).name)
def test_a_players_roster_arrives_whole_and_plays(row):
    found = import_file(SHARED / row["file"])
    points = float(row["points"].split()[0])
    assert (found.faction.name, len(found.team.models)) == (row["faction"], int(row["models"]))
    assert (found.models, found.points, found.record.points) == (int(row["models"]), points, points)
    game = play_out(battle_of("kill-team", found.save(), OWN / "kill-team.ros"))
    assert (game.rounds >= 1, game.fallbacks) == (True, 0)


@needs_shared
@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("40k-eighth.ros", "8th Edition"),
        ("kill-team-2021.rosz", r"Kill Team \(2021\)"),
        ("new-recruit-export.json", "Age of Sigmar"),
        ("new-recruit-export.ros", "Age of Sigmar"),
    ],
)
def test_a_players_roster_for_another_game_is_refused_by_its_name(name, game):
    with pytest.raises(DataError, match=f'{name}: it is a roster for "[^"]*{game}'):
        import_file(SHARED / "other-games" / name)


@pytest.mark.parametrize(
    ("name", "models", "points", "guest", "rule"),
    [
        ("kill-team.ros", 5, 57, "Scrap Hauler", "Magnet Hands"),
        ("shadow-war.ros", 4, 718, "Ash Warden", "Smoke Sense"),
        ("40k-third.json", 13, 397, "Siege Crawler", "Grinding Tracks"),
    ],
)
def test_a_roster_of_each_game_is_saved_shown_played_and_reloaded(tmp_path, name, models, points, guest, rule):
    found = import_file(OWN / name)
    assert (found.edition.id, found.models, found.points, found.record.points) == (
        Path(name).stem,
        models,
        points,
        points,
    )
    assert (guest in found.record.guests, found.record.not_automated, found.problems) == (True, (rule,), [])
    battle = battle_of(found.edition.id, found.save())
    cards = [battle.rules.datacard(battle.view(0), each) for each in battle.state.models if each.side == 0]
    assert any(ODD_NAME in card.name for card in cards)
    shown = [blurb.name for card in cards if guest in card.name for blurb in card.abilities]
    assert f"{rule} (not automated)" in shown
    assert play_out(battle).fallbacks == 0
    saves.save(battle, tmp_path / "battle.json")
    assert saves.load(tmp_path / "battle.json").state == battle.state


FORMS = {
    "version 2.01": as_xml(LIST, "2.01").encode(),
    "JSON": as_json(LIST).encode(),
    "bare JSON": json.dumps(LIST).encode(),
    "a BOM and CRLF": b"\xef\xbb\xbf" + XML.replace("\n", "\r\n").encode(),
    "UTF-16": XML.encode("utf-16"),
    "Windows' encoding": XML.encode("cp1252"),
    "blank lines first": b"\n\n " + XML.encode(),
    "no namespace": XML.replace("xmlns", "source").encode(),
    "odd spelling": XML.replace("Ork Boy", " ORK  boy ").replace('number="2"', 'number=" 2.0"').encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("packed", [False, True])
def test_every_form_of_a_file_reads_alike(tmp_path, form, packed):
    path = tmp_path / "list.ros"
    if packed:
        zipped(path, list_ros=FORMS[form], readme_txt="Hello")
    else:
        path.write_bytes(FORMS[form])
    found = import_file(path)
    assert [(each.name, each.model) for each in found.team.models] == [(ODD_NAME, "Ork Boy")] * 2
    assert (found.team.models[1].wargear, found.record.points) == (("shoota", "stikkbomb"), 12)


def deep(levels):
    return XML.replace("<forces>", "<forces>" + "<a>" * levels + "</a>" * levels, 1)


REFUSED = {
    'a roster for "Mordheim"': as_xml(LIST | {"gameSystemName": "Mordheim"}),
    'for "Warhammer 40,000: Kill Team .2024."': as_json(
        LIST | {"gameSystemName": "Warhammer 40,000: Kill Team (2024)"}
    ),
    "a catalogue, not a roster": '<catalogue name="Orks"><sharedRules/></catalogue>',
    "a game system, not a roster": '{"gameSystem": {"name": "Kill Team"}}',
    "truncated: it ends": XML[:-200],
    "truncated: it ends in": as_json(LIST)[:-40],
    "truncated: it ends in the middle": XML.replace("<forces>", "<forces>" + " " * 200_000)[:-20],
    "the file is empty": " \n",
    "over 100 levels": deep(99),
    "over 100 levels deep": '{"roster": ' + "[" * 100 + "]" * 100 + "}",
    "nested over 100": "[" * 100_000,
    "declares entities": '<!DOCTYPE r [<!ENTITY a "b">]><roster name="&a;"/>',
    "neither XML nor JSON": "Boss Nob, 10 points",
    "one of Wargame's own files": 'format = "wargame-team"',
    "has no models": as_xml(roster(KILL_TEAM, force("Orks", pick("List Configuration")))),
    'Ork Boy: its number is "many"': XML.replace('number="2"', 'number="many"'),
    "models and items": XML.replace('number="2"', 'number="900000000"'),
    "41 models": as_xml(roster(KILL_TEAM, force("Orks", model("Gretchin", n=41)))),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_is_no_roster_of_ours_is_refused_with_its_cause(tmp_path, cause):
    (path := tmp_path / "list.ros").write_text(REFUSED[cause], encoding="utf-8")
    with pytest.raises(DataError, match=f"list.ros: .*{cause}"):
        import_file(path)


def test_a_hundred_levels_are_allowed(tmp_path):
    (path := tmp_path / "list.ros").write_text(deep(98), encoding="utf-8")
    assert import_file(path).models == 2


def test_bad_zips_and_huge_files_are_refused_with_their_cause(tmp_path):
    huge = XML + " " * (20 << 20)
    (tmp_path / "huge.ros").write_text(huge, encoding="utf-8")
    (tmp_path / "cut.rosz").write_bytes(zipped(tmp_path / "whole.rosz", a_ros=XML).read_bytes()[:-60])
    for path, cause in {
        zipped(tmp_path / "empty.rosz"): "the zip is empty",
        zipped(tmp_path / "two.rosz", a_ros=XML, b_ros=XML): "holds 2 files",
        zipped(tmp_path / "huge.rosz", a_ros=huge): "over 20 MB unpacked",
        tmp_path / "huge.ros": "over 20 MB",
        tmp_path / "cut.rosz": "truncated or damaged",
        tmp_path / "missing.rosz": "No such file",
    }.items():
        with pytest.raises(DataError, match=f"{path.name}: .*{cause}"):
            import_file(path)


def test_teams_takes_a_file_directly_and_tells_of_its_guests_once(tmp_path, capsys):
    (path := tmp_path / "list.ros").write_bytes((OWN / "kill-team.ros").read_bytes())
    assert library().team(str(path)).name == library().team(str(path)).name == "Rust Ladz"
    assert capsys.readouterr().err.splitlines() == [
        f"{path}: guests: Rivet cannon; Scrap Hauler",
        f"{path}: not automated: Magnet Hands",
    ]
    with pytest.raises(DataError, match=r"for Kill Team, not Shadow War.*-e kill-team"):
        library("shadow-war").team(str(path))


def test_one_of_our_rosters_in_json_is_not_taken_for_another_programs(tmp_path):
    saved = import_file(OWN / "kill-team.ros").save()
    (path := tmp_path / "ours.json").write_text(json.dumps(tomllib.loads(saved.read_text("utf-8"))))
    assert library().team(str(path)) == library().team(str(saved))


def test_saving_writes_over_nothing_but_an_earlier_import(tmp_path, home):
    (source := tmp_path / "list.xml").write_text(XML, encoding="utf-8")
    (notes := tmp_path / "notes.toml").write_text("mine = true")
    found = import_file(source)
    assert [found.save(), found.save()] == [home / "rosters" / f"practice-list{n}.toml" for n in ("", "-2")]
    for path, cause in ((source, "the file being imported"), (notes, "no import made it")):
        before = path.read_bytes()
        with pytest.raises(DataError, match=cause):
            found.save(path)
        assert path.read_bytes() == before
    again = import_file(OWN / "kill-team.ros").save(home / "rosters" / "practice-list.toml")
    assert library().team(str(again)).name == "Rust Ladz"
