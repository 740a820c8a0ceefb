"""What the desktop package holds."""

import configparser
import os
import shlex
from pathlib import Path

import pygame

from shipping import licences
from shipping.trials.player import Player


def test_it_is_under_160_megabytes(folder: Path) -> None:
    megabytes = sum(path.lstat().st_size for path in folder.rglob("*")) / 1e6
    print(f"\nUnpacked: {megabytes:.1f} MB")
    assert megabytes < 160


def test_the_player_cannot_write_to_it(player: Player, folder: Path) -> None:
    assert player.run("/bin/sh", "-c", 'test -w "$0" || echo refused', folder) == "refused\n"


def test_it_has_the_licences(folder: Path) -> None:
    assert (folder / "LICENSE.txt").read_text("utf-8").startswith("MIT License")
    text = (folder / licences.FILE).read_text("utf-8")
    holders = ("Python Software Foundation", "Noto Project", "Sam Lantinga", "GEOS", "OpenBLAS", "Victor Blomqvist")
    assert [holder for holder in holders if holder not in text] == []
    assert licences.NOT_FOUND not in text


def test_the_menu_entry_leads_to_the_program_and_its_icon(player: Player, folder: Path) -> None:
    player.run(folder / "add-to-menu", PATH=os.defpath)
    file = configparser.ConfigParser(interpolation=None)
    file.read(player.files.parent / "applications" / "wargame.desktop", "utf-8")
    entry = file["Desktop Entry"]
    assert (entry["Name"], shlex.split(entry["Exec"])) == ("Wargame", [str(player.program)])
    assert pygame.image.load(entry["Icon"]).size == (256, 256)


def test_it_plays_with_no_streams_to_print_to(player: Player) -> None:
    """As the program without a console does on Windows."""
    script = '"$0" sim --games 2 --jobs 2 --seed 1 --players random random --record "$HOME" >&- 2>&-'
    player.run("/bin/sh", "-c", script, player.program)
    assert sorted(path.name for path in player.home.glob("*.json")) == ["game-1.json", "game-2.json"]
