"""The user's rosters on disk."""

from itertools import count
from pathlib import Path

import tomli_w

from wargame.files.documents import Json, header, write
from wargame.files.folders import rosters_folder
from wargame.names import slug


def roster_text(edition: str, data: Json) -> str:
    return tomli_w.dumps(header("team") | {"edition": edition} | data)


def save_roster(edition: str, data: Json, path: Path | None = None) -> Path:
    """Without a path it becomes a new file in the user's folder."""
    if path is None:
        stem = slug(data["name"]) or "roster"
        names = (rosters_folder() / f"{stem}{f'-{n}' * (n > 1)}.toml" for n in count(1))
        path = next(name for name in names if not name.exists())
    write(path, roster_text(edition, data))
    return path
