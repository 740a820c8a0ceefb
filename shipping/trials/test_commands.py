"""These hold for the desktop package and for an installed wheel alike."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from shipping import ROOT, VERSION
from shipping.trials.player import PATIENCE, Player

NAME = "ŁΩЖ龍あ한"
"""Latin, Greek, Cyrillic, Chinese, Japanese and Korean, and short enough to be shown whole."""


def imported(player: Player) -> Path:
    """A team that bears the name, as its leader does."""
    roster = (ROOT / "tests" / "files" / "rosters" / "kill-team.ros").read_text("utf-8")
    roster = re.sub('customName="[^"]*"', f'customName="{NAME}"', roster.replace("Rust Ladz", NAME), count=1)
    (file := player.home / "Список 名单.ros").write_text(roster, "utf-8")
    report = json.loads(player.wargame("import", file, "--json"))
    assert (report["name"], report["models"], report["points"]) == (NAME, 5, 57)
    return Path(report["roster"])


def drawn_by_the_checkout(save: Path, scratch: Path) -> bytes:
    command = (sys.executable, "-m", "wargame", "render", save, "-o", scratch / "picture.png")
    subprocess.run(command, env=os.environ | {"WARGAME_HOME": str(scratch)}, check=True)
    return (scratch / "picture.png").read_bytes()


def test_it_knows_its_version(player: Player) -> None:
    assert player.wargame("--version") == f"wargame {VERSION}\n"


def test_help_and_tables_are_printed(player: Player) -> None:
    assert "Usage: wargame" in player.wargame("--help")
    assert "Shadow War" in player.wargame("list", "editions")


def test_a_wrong_flag_is_explained(player: Player) -> None:
    with player.running(player.program, "sim", "--gaems") as process:
        complaint = process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, "No such option" in complaint) == (2, True), complaint


@pytest.mark.parametrize("edition", ["kill-team", "shadow-war", "40k-third"])
def test_worker_processes_play_the_edition(player: Player, edition: str) -> None:
    flags = "--games 2 --jobs 2 --seed 1 --players veteran random --json"
    games = json.loads(player.wargame("sim", "-e", edition, *flags.split()))["games"]
    assert [(game["seed"], game["decisions"] > 20, game["fallbacks"]) for game in games] == [(1, True, 0), (2, True, 0)]


def test_an_import_goes_to_the_players_own_folder(player: Player) -> None:
    assert [imported(player)] == list((player.files / "rosters").iterdir())


def test_a_name_in_six_scripts_is_drawn_as_the_checkout_draws_it(player: Player, tmp_path: Path) -> None:
    """tests/ui/test_lettering.py shows that the checkout has the letters."""
    save, picture, renamed = player.home / "game-1.json", player.home / "picture.png", tmp_path / "renamed.json"
    flags = "--games 1 --seed 1 --players random random --open-play"
    player.wargame("sim", *flags.split(), "--teams", imported(player), "orks", "--record", player.home)
    player.wargame("render", save, "-o", picture)
    text = json.dumps(json.loads(save.read_text("utf-8")), ensure_ascii=False)
    renamed.write_text(text.replace(NAME, NAME[:-1] + "글"), "utf-8")
    same = [drawn_by_the_checkout(each, tmp_path) == picture.read_bytes() for each in (save, renamed)]
    assert same == [True, False], "The pictures must match, and show the name to its last letter"
