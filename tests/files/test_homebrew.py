import shutil
from pathlib import Path

import pytest

from wargame.errors import DataError
from wargame.files import library as module
from wargame.files.folders import installed
from wargame.files.library import Library, library
from wargame.files.setups import Choices

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
FACTIONS = {"kill-team": "void-miners", "shadow-war": "sump-rats", "40k-third": "frontier-militia"}


def example(name):
    return next(EXAMPLES.glob(f"*/{name}.toml")).read_text("utf-8")


@pytest.fixture
def put(home):
    def put(name, text):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")
        return home / name

    return put


@pytest.mark.parametrize(
    "name", ["Claim Jumpers.TOML", "Factions/old/claim_jumpers.toml.txt", "rosters/claim-jumpers.toml"]
)
def test_a_file_is_shelved_by_what_it_says_that_it_is(put, name):
    put(name, example("claim-jumpers"))
    assert library().missions.ids()[-1] == "claim-jumpers"
    assert Choices(mission="Claim Jumpers").rules().title == "Claim Jumpers"
    assert "claim-jumpers" not in library("shadow-war").missions.ids()
    assert library().troubles() == library("shadow-war").troubles() == []


def test_a_file_without_an_edition_is_for_each_game_that_can_read_it(put):
    put("dock.toml", example("ore-dock").replace('edition = "kill-team"', ""))
    put("turf.toml", example("turf-war").replace('edition = "shadow-war"', ""))
    found = {key: library(key) for key in FACTIONS}
    assert all("dock" in each.battlefields.ids() and not each.troubles() for each in found.values())
    assert [key for key, each in found.items() if "turf" in each.missions.ids()] == ["shadow-war"]


def test_homebrew_never_replaces_what_is_installed(put):
    feint, orks = library().missions["feint"], library().team("orks")
    put("feint.toml", example("claim-jumpers"))
    copy = put("orks.toml", (installed("assets") / "armies/kill-team/orks.toml").read_text("utf-8"))
    put("teams/orks.toml", (installed("scenarios") / "kill-team/teams/gorfangs-mob.toml").read_text("utf-8"))
    shelves = library()
    assert shelves.missions["feint"] is feint
    assert shelves.team("orks") is orks
    assert shelves.missions["claim-jumpers"].name == "Claim Jumpers"
    assert len(shelves.troubles()) == 2
    assert shelves.troubles()[0].startswith(f'{copy}: there is a faction "orks" already')


@pytest.mark.parametrize(("edition", "faction"), FACTIONS.items())
def test_a_faction_on_its_own_gets_a_legal_team(put, edition, faction):
    put(f"{faction}.toml", "\n".join(line for line in example(faction).split("\n") if not line.startswith("team =")))
    shelves = library(edition)
    assert shelves.factions[faction].team == shelves.teams.ids()[-1] == f"{faction}-starter"
    assert Choices(edition, teams=[faction]).rules().setup.sides[0].faction.name == shelves.factions[faction].name


def test_a_faction_stands_for_the_team_that_it_names(home, put):
    shutil.copytree(EXAMPLES / "kill-team", home)
    put("a-team.toml", example("shift-nine").replace("Shift Nine", "Another"))
    assert library().team("Void Miners").name == "Shift Nine"
    (home / "shift-nine.toml").unlink()
    assert library().team("Void Miners").name == "Another"


def test_a_broken_file_is_left_off_until_it_is_mended(put):
    path = put("ore-dock.toml", example("ore-dock").replace("barricade", "baricade"))
    put("notes.toml", "\0 = [")
    before = library()
    assert "ore-dock" not in before.battlefields.ids()
    assert [Path(each.partition(": ")[0]).name for each in before.troubles()] == ["notes.toml", "ore-dock.toml"]
    with pytest.raises(DataError, match=r'ore-dock.toml: terrain\[3\].*Did you mean "barricade"'):
        Choices(battlefield="Ore Dock").rules()
    put(path.name, example("ore-dock"))
    assert Choices(battlefield="Ore Dock").rules().setup.battlefield.size == (30, 22)
    assert len(library().troubles()) == 1


def test_a_team_of_a_broken_faction_has_the_factions_fault(put):
    put("void-miners.toml", example("void-miners").replace("base = 25", "base = 2"))
    put("shift-nine.toml", example("shift-nine"))
    for name in ("void-miners", "shift-nine"):
        with pytest.raises(DataError, match=r"void-miners.toml: datasheets\[1\].base"):
            library().team(name)


def test_an_open_screens_library_keeps_a_file_that_has_gone(put):
    path = put("claim-jumpers.toml", example("claim-jumpers"))
    held = library()
    path.unlink()
    assert "claim-jumpers" not in library().missions.ids()
    assert held.missions.get("claim-jumpers").name == "Claim Jumpers"


def test_another_home_reads_no_installed_file_again(put, monkeypatch, tmp_path):
    orks = library().factions["orks"]
    put("claim-jumpers.toml", example("claim-jumpers"))
    monkeypatch.setattr(module, "read", None)
    assert library().factions["orks"] is orks
    assert library() is library()
    monkeypatch.setenv("WARGAME_HOME", str(tmp_path / "other"))
    assert "claim-jumpers" not in library().missions.ids()


def test_a_roster_is_found_by_id_or_name_and_is_not_on_the_shelves(put):
    put("void-miners.toml", example("void-miners"))
    put("rosters/Mine.toml", example("shift-nine"))
    assert library().team("mine").name == library().team("shift nine").name == "Shift Nine"
    assert "mine" not in library().teams.ids()
    assert library().kindred(library().team("mine")) == []


def test_kindred_go_by_faction_and_only_they_are_parsed(put):
    shelves = Library("shadow-war")
    assert [team.name for team in shelves.kindred(shelves.team("orks"))] == ["Skarrug's Ladz"]
    assert list(shelves.teams._loaded) == ["skarrugs-ladz"]
    put("eldar-raid.toml", (installed("scenarios") / "40k-third/teams/orks-500.toml").read_text("utf-8"))
    shelves = library("40k-third")
    assert [team.faction for team in shelves.kindred(shelves.team("eldar-raid"))] == ["orks"] * 4
    assert [team.faction for team in shelves.kindred(shelves.team("orks"))] == ["orks"] * 3
