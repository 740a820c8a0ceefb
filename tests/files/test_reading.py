"""`tests/samples` holds one file of each format and version. Once a version is released, its sample never changes."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from wargame.ai.matches import play_out
from wargame.engine.events import Reasoned
from wargame.errors import DataError
from wargame.files import saves
from wargame.files.documents import VERSIONS, blaming, read
from wargame.files.library import Library, library
from wargame.files.settings import Settings, Speed
from wargame.files.setups import Choices
from wargame.schema import parse

SAMPLES = Path(__file__).parent.parent / "samples"


def read_settings(path):
    with blaming(path):
        return parse(Settings, read(path, "settings"))


READERS = {
    "team": lambda path: library().teams.load(path),
    "mission": lambda path: library().missions.load(path),
    "battlefield": lambda path: library().battlefields.load(path),
    "faction": lambda path: library().factions.load(path),
    "settings": read_settings,
    "save": lambda path: saves.dumps(saves.load(path)),
}
AS_PEOPLE_SAVE = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "stray spaces": lambda text: ("\n\n" + text.replace("\n", "  \n ")).encode(),
    "code fence": lambda text: f"```toml\n{text}```\n".encode(),
    "capital keys": lambda text: re.sub(r"(?m)^(\w+) =", lambda key: f"{key[1].upper()} =", text).encode(),
}


def sample(kind):
    return next(SAMPLES.glob(f"{kind}-{VERSIONS[kind]}.*"))


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("how", AS_PEOPLE_SAVE)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, kind, how):
    path = tmp_path / sample(kind).name
    path.write_bytes(AS_PEOPLE_SAVE[how](sample(kind).read_text("utf-8")))
    assert READERS[kind](path) == READERS[kind](sample(kind))


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda text: "", "empty"),
        (lambda text: text[: len(text) // 2] + '\n["', "cannot be read"),
        (lambda text: re.sub(r'(version"?\s*[=:] )\d+', r"\g<1>99", text, count=1), "newer release"),
        (lambda text: text.replace("wargame-", "other-", 1), "its format is"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_cause(tmp_path, kind, spoil, says):
    path = tmp_path / f"bad{sample(kind).suffix}"
    path.write_text(spoil(sample(kind).read_text("utf-8")), "utf-8")
    with pytest.raises(DataError, match=f"(?s){path.name}.*{says}"):
        READERS[kind](path)


def test_a_misspelt_weapon_gets_its_place_and_the_nearest_name(tmp_path):
    path = tmp_path / "team.toml"
    path.write_text(sample("team").read_text("utf-8").replace("power-klaw", "power-claw"))
    with pytest.raises(DataError, match=r"models\[1\].*Power klaw"):
        READERS["team"](path)


def test_the_shadow_war_samples_open_whole():
    files = {path.name.partition("-")[0]: str(path) for path in (SAMPLES / "shadow-war").iterdir()}
    rules = Choices("shadow-war", files["mission"], [files["team"]], battlefield=files["battlefield"]).rules()
    assert (rules.title, rules.terrain.levels[-1], rules.side_names[0]) == ("Scavengers", 9, "Necrons")
    assert library("shadow-war").factions.load(Path(files["faction"])).kind("Deathmark").points == 120
    battle = saves.load(files["save"])
    assert (battle.rules.title, battle.state.round, bool(battle.state.sides[0].secrets)) == ("Hit and Run", 2, True)
    assert play_out(battle).fallbacks == 0


def test_the_third_edition_samples_open_whole():
    files = {path.name.partition("-")[0]: str(path) for path in (SAMPLES / "40k-third").iterdir()}
    teams, open_play = [files["team"]] * 2, {"open-play": "on"}
    rules = Choices("40k-third", files["mission"], teams, (), files["battlefield"], open_play).rules()
    assert (rules.title, bool(rules.terrain.buildings), rules.side_names[0]) == ("Blitz", True, "Marines 1")
    assert library("40k-third").generators.load(Path(files["generator"])).name == "Ice World"
    assert library("40k-third").factions.load(Path(files["faction"])).kind("Ork Boy").profile.T == 4
    battle = saves.load(files["save"])
    assert (battle.rules.title, battle.state.round, bool(battle.state.sides[1].secrets)) == ("Blitz", 0, True)
    assert play_out(battle).fallbacks == 0


def test_the_samples_with_guests_and_reasons_open_whole():
    rules = Choices(teams=[str(SAMPLES / "guests" / "team-1.toml")], switches={"open-play": "on"}).rules()
    assert (rules.cards[4].kind.name, rules.cards[4].points) == ("Scrap Hauler", 25)
    battle = saves.load(SAMPLES / "guests" / "save-1.json")
    assert battle.rules.cards[0].name == '<b>Ørk & "Söns"</b>'
    reasons = [event.text for event in battle.view(0).events() if isinstance(event, Reasoned)]
    assert reasons[0].startswith("Deploy") and reasons[-1].startswith("Advance toward Berric")


def test_a_rule_in_two_common_files_is_refused(tmp_path):
    shelves = Library("shadow-war")
    shelves._armies = tmp_path
    (tmp_path / "_common").mkdir()
    for name in ("a", "b"):
        (tmp_path / "_common" / f"{name}.toml").write_text('format = "wargame-common"\nversion = 1\n[rules.parry]\n')
    with pytest.raises(DataError, match=r"b.toml: rules.parry is in another common file"):
        shelves.factions["orks"]


def test_the_samples_open_whole():
    files = {kind: str(sample(kind)) for kind in READERS}
    rules = Choices(mission=files["mission"], teams=[files["team"]], battlefield=files["battlefield"]).rules()
    assert (rules.title, rules.setup.battlefield.name, rules.cards[0].name) == ("Covert War", "Hab Block", "Gorfang")
    assert read_settings(sample("settings")).speed is Speed.FAST
    battle, rng = saves.load(files["save"]), Random(1)
    assert battle.state.round == 2
    while battle.pending:
        battle.answer(battle.pending.sample(rng))
    assert battle.result


@pytest.mark.parametrize(
    "damage",
    [
        lambda save: save["state"]["models"][0].update(card=99),
        lambda save: save["state"].update(agenda=[["no such step", []]]),
        lambda save: save["state"].update(models="none"),
        lambda save: save.update(dice=[0, 99]),
        lambda save: save["setup"].update(players=["human"]),
        lambda save: save["setup"].pop("mission"),
    ],
)
def test_a_damaged_save_is_refused(tmp_path, damage):
    data = json.loads(sample("save").read_text("utf-8"))
    damage(data)
    (tmp_path / "a.json").write_text(json.dumps(data))
    with pytest.raises(DataError, match=r"a\.json"):
        saves.load(tmp_path / "a.json")
