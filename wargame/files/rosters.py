"""The user's rosters on disk."""

from pathlib import Path

from wargame.errors import DataError
from wargame.files.documents import Json, header
from wargame.files.filing import unused_path
from wargame.files.folders import rosters_folder
from wargame.files.storing import store
from wargame.files.toml_layout import lines
from wargame.limits import LARGEST_TOML


def roster_text(edition: str, data: Json) -> str:
    text = "\n".join(lines(header("team") | {"edition": edition} | data)) + "\n"
    if len(text) > LARGEST_TOML:
        raise DataError(f"The roster would be larger than {LARGEST_TOML >> 20} MB, which is the most for its file.")
    return text


def save_roster(edition: str, data: Json, path: Path | None = None) -> Path:
    """Without a path it becomes a new file in the user's folder."""
    path = path or unused_path(rosters_folder(), data["name"])
    store(path, roster_text(edition, data))
    return path
