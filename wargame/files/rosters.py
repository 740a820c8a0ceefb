"""The user's rosters on disk."""

from pathlib import Path

from wargame.files.documents import Json, header
from wargame.files.filing import unused_path
from wargame.files.folders import rosters_folder
from wargame.files.storing import store
from wargame.files.toml_layout import lines


def roster_text(edition: str, data: Json) -> str:
    return "\n".join(lines(header("team") | {"edition": edition} | data)) + "\n"


def save_roster(edition: str, data: Json, path: Path | None = None) -> Path:
    """Without a path it becomes a new file in the user's folder."""
    path = path or unused_path(rosters_folder(), data["name"])
    store(path, roster_text(edition, data))
    return path
