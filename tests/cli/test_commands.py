import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from wargame.ai import matches
from wargame.ai.matches import Game
from wargame.cli import main
from wargame.files.setups import Choices

MARINE_AT_BOY = ["--attacker", "adeptus-astartes/Tactical Marine", "--weapon", "Boltgun", "--target", "orks/Ork Boy"]
RANDOM = ["--players", "random", "random", "--seed", "5"]
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples" / "kill-team"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["wargame", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert stop.value.code == status, err
        return err if status else json.loads(out) if "--json" in arguments else out

    return run


def test_a_fault_of_our_own_gets_a_plain_message_and_a_report_with_the_seed(run, monkeypatch, home):
    monkeypatch.setattr(matches, "play_out", lambda battle: 1 / 0)
    said = run("sim", *RANDOM, status=70)
    (path,) = (home / "faults").iterdir()
    assert str(path) in said and "Traceback" not in said
    report = json.loads(path.read_text())
    assert report["command"] == ["sim", *RANDOM]
    assert report["traceback"][-2:] == ["ZeroDivisionError: division by zero", "In the game with seed 5"]


def test_odds_of_a_boltgun_are_the_books(run):
    found = run("odds", *MARINE_AT_BOY, "--range", 10, "--json")
    needs = {step["name"]: step["needs"] for step in found["steps"]}
    assert needs == {"Shots": "2", "Hit": "3+", "Wound": "4+", "Save": "6+", "Injury": "4+"}
    out = (1 - (1 - 2 / 3 * 1 / 2 * 5 / 6) ** 2) / 2
    assert found["removed"] == pytest.approx([1 - out, out])


def test_heavy_cover_spoils_the_hit_and_the_injury(run):
    found = run("odds", *MARINE_AT_BOY, "--range", 20, "--cover", "HEAVY", "--json")
    assert found["removed"][1] == pytest.approx(1 / 3 * 1 / 2 * 5 / 6 * 1 / 3)


def test_several_attackers_spread_over_several_targets(run):
    removed = run("odds", *MARINE_AT_BOY, "--range", 10, "--attackers", 2, "--targets", 3, "--json")["removed"]
    assert removed[2:] == pytest.approx([((1 - (13 / 18) ** 2) / 2) ** 2, 0])


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["odds", *MARINE_AT_BOY, "--range", "30"], "Out of range"),
        (["odds", *MARINE_AT_BOY], "give --range"),
        (["odds", *MARINE_AT_BOY, "--range", "5", "--charged"], "tried to charge"),
        (["sim", "--teams", "orcs"], 'Did you mean "orks"'),
        (["sim", "--unaligned", "dragon"], "archivist"),
        (["sim", "--switch", "scuting=on"], 'Did you mean "scouting"'),
        (["sim", "--switch", "scouting=maybe"], "Known: off, on"),
        (["sim", "--players", "human"], "wargame play"),
        (["sim", "--mission", "missing.toml"], "missing.toml"),
        (["list", "models", "-e", "chess"], "kill-team"),
        (["render", "missing.json", "-o", "a.png"], "missing.json"),
    ],
)
def test_bad_input_is_refused_with_its_cause(run, arguments, says):
    assert says in run(*arguments, status=1)


def test_wrong_usage_has_its_own_status(run):
    assert "--games" in run("sim", "--games", "0", status=2)


@pytest.mark.parametrize("setting", ["scouting", "=on", "scouting=", "Scouting=off"])
def test_a_switch_needs_a_name_and_one_value(run, setting):
    assert "--switch" in run("sim", "--scouting", "--switch", setting, status=2)


def test_switches_are_listed_with_their_values(run):
    assert "off|ambull|archivist" in run("list", "switches")
    assert {"id": "scouting", "values": ["off", "on"]}.items() <= run("list", "switches", "--json")[1].items()


def test_sim_gives_the_same_games_whatever_the_jobs(run):
    one, two = (run("sim", *RANDOM, "--games", 3, "--jobs", jobs, "--json") for jobs in (1, 2))
    assert one["games"] == two["games"]
    assert set(one) == {"wins", "draws", "seconds", "games"}
    assert set(one["games"][0]) == {"seed", "winner", "rounds", "decisions", "fallbacks"}
    assert sum(one["wins"]) + one["draws"] == 3


def test_the_switches_reach_the_battle(run, tmp_path):
    flags = [
        "--unaligned",
        "archivist",
        "--switch",
        "scouting=on",
        "--switch=Open Play=on",
        "--no-advanced-terrain",
        "--teams",
        "orks",
        "necrons",
        "tyranids",
    ]
    assert (
        len(run("sim", *RANDOM, "--players", "random", *flags, "--games", 1, "--record", tmp_path, "--json")["wins"])
        == 3
    )
    switches = json.loads((tmp_path / "game-5.json").read_text())["setup"]["switches"]
    assert [switches[key] for key in ("unaligned", "scouting", "advanced-terrain")] == ["archivist", "on", "off"]
    assert switches["open-play"] == "on"


def test_a_recorded_game_renders(run, tmp_path):
    assert "95% interval" in run("sim", *RANDOM, "--games", 1, "--record", tmp_path)
    run("render", tmp_path / "game-5.json", "-o", tmp_path / "a.png")
    picture = pygame.image.load(tmp_path / "a.png")
    assert len({tuple(picture.get_at((x, 400))) for x in range(picture.width)}) > 100


@pytest.mark.parametrize("what", ["editions", "factions", "missions", "battlefields", "teams", "models", "weapons"])
def test_every_list_has_ids_and_names(run, what):
    entries = run("list", what, "--json")
    assert entries[0]["id"] in run("list", what)
    assert all(entry["id"] and entry["name"] for entry in entries)


def test_models_are_listed_with_the_books_columns(run):
    boy = run("list", "models", "--faction", " ORKS ", "--json")[0]
    assert (boy["name"], boy["faction"], boy["points"]) == ("Ork Boy", "orks", 6)
    assert list(boy["profile"]) == ["M", "WS", "BS", "S", "T", "W", "A", "Ld", "Sv"]


@pytest.mark.parametrize("arguments", [[], ["play"]])
def test_without_a_display_it_names_sim(arguments):
    environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    done = subprocess.run(
        [sys.executable, "-m", "wargame", *arguments], env=environment, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, "wargame sim" in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def test_check_names_each_fault_and_fails_if_any_file_has_one(run, tmp_path):
    good, bad = EXAMPLES / "ore-dock.toml", tmp_path / "void-miners.toml"
    text = (EXAMPLES / bad.name).read_text("utf-8").replace('= ["rivet-gun", ', '= ["rivit-gun", ')
    bad.write_text(text.replace("base =", "bases =").replace("WS = 4", "WS = 44"), "utf-8")
    faults = run("check", good, bad, status=1).replace(f"{tmp_path}{os.sep}", "")
    assert faults.count("\n") == 3
    assert faults in (EXAMPLES.parents[1] / "files.md").read_text("utf-8")
    assert run("check", good) == f'{good}: OK (kill-team battlefield "Ore Dock")\n'
    assert [(each["ok"], each["kind"], each["faults"]) for each in run("check", good, "--json")] == [
        (True, "battlefield", [])
    ]
    assert "No such file" in run("check", tmp_path / "none.toml", status=1)


def test_check_reads_another_programs_roster(run, tmp_path):
    (path := tmp_path / "a.ros").write_text('<roster gameSystemName="Age of Sigmar"><forces/></roster>')
    assert "Age of Sigmar" in run("check", path, status=1)


def test_the_users_files_are_listed_and_a_broken_one_stops_nothing(run, home):
    shutil.copytree(EXAMPLES, home / "mine")
    (home / "rosters").mkdir()
    (home / "mine/shift-nine.toml").rename(home / "rosters/night.toml")
    (home / "torn.toml").write_text("[")
    teams = run("list", "teams", "--faction", "void miners", "--json")
    assert [team["id"] for team in teams] == ["void-miners-starter", "night"]
    assert run("sim", "--teams", "night", "night", *RANDOM, "--games", 1).count("Void Miners") == 2
    assert "torn.toml: the TOML cannot be read" in run("sim", "--mission", "torn", status=1)


def test_each_game_of_a_simulation_rolls_its_own_mission(run, monkeypatch):
    titles = []
    monkeypatch.setattr(matches, "play_out", lambda battle: titles.append(battle.rules.title) or Game(0, 0, 1, 1, 0))
    flags = ["-e", "40k-third", "--teams", "orks-500", "orks-500", "--switch", "mission-choice=table", "--games", 4]
    assert run("sim", *flags, "--seed", 1).startswith("Rolled missions")
    choices = Choices("40k-third", teams=["orks-500"] * 2, switches={"mission-choice": "table"})
    assert titles == [choices.rules(seed=seed).title for seed in (1, 2, 3, 4)]
    assert len(set(titles)) > 1


SHORT_CAMPAIGN = ["campaign", "sim", "--teams", "harlequins", "grey-knights", "--battlefield", "hab-block", "--seed", 2]


def test_a_campaign_is_played_to_a_winner_and_recorded(run, tmp_path):
    found = run(*SHORT_CAMPAIGN, "--switch", "resources=2", "--record", tmp_path, "--json")
    battles = sorted(path.name for path in tmp_path.glob("battle-*.json"))
    assert found["winner"] in (0, 1) and len(battles) == found["battles"] > 0
    assert all(each["ok"] for each in run("check", tmp_path / "campaign.json", tmp_path / battles[0], "--json"))
    assert "already" in run(*SHORT_CAMPAIGN, "--record", tmp_path, status=1)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--players", "human"], '"human" cannot play'),
        (["--switch", "resorces=2"], 'Did you mean "resources"'),
        (["--plan", "road-to-karsk"], "takes no plan"),
        (["--players", "recruit", "recruit", "recruit"], "3 players were named for 2 teams"),
    ],
)
def test_a_campaign_that_cannot_be_played_is_refused(run, flags, cause):
    assert cause in run(*SHORT_CAMPAIGN, *flags, status=1)


@pytest.mark.parametrize("edition", ["kill-team", "shadow-war", "40k-third"])
def test_a_bare_number_in_a_profile_is_a_number_in_every_edition(run, edition):
    values = [value for entry in run("list", "models", "-e", edition, "--json") for value in entry["profile"].values()]
    assert 4 in values
    assert not [value for value in values if isinstance(value, str) and value.isdecimal()]
