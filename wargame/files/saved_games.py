"""The saves folder as a list. A save's name is that of its file, with what a file name cannot hold escaped."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from wargame.errors import DataError
from wargame.files.autosave import AUTOSAVE, is_finished
from wargame.files.documents import blaming
from wargame.files.filing import rename
from wargame.files.folders import saves_folder
from wargame.files.storing import write

LONGEST_NAME = 60
_UNSAFE = re.compile(rf'[<>:"/\\|?*%]|^\.|^(?={AUTOSAVE}|(con|prn|aux|nul|com\d|lpt\d)\s*(\.|$)).', re.IGNORECASE)
"""What some system refuses in a file's name, or would hide, or this program would take for an autosave."""


class SavedGame(NamedTuple):
    path: Path
    modified: float
    stamp: str
    """Changes with the contents, and not with the name."""
    finished: bool

    @property
    def name(self) -> str:
        """Empty for an autosave."""
        return "" if self.path.name.startswith(AUTOSAVE) else unquote(self.path.stem)


def saved_games() -> list[SavedGame]:
    """The latest first. None is parsed."""
    found = []
    with suppress(OSError), os.scandir(saves_folder()) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.name.lower().endswith(".json") and entry.name[0] != "." and entry.is_file():
                    path, state = Path(entry.path), entry.stat()
                    stamp = f"{entry.inode()}-{state.st_mtime_ns}-{state.st_size}"
                    found.append(SavedGame(path, state.st_mtime, stamp, is_finished(path)))
    return sorted(found, key=lambda each: (-each.modified, each.path))


def looks_like_a_save(path: Path) -> bool:
    with suppress(OSError):
        if path.suffix.lower() == ".json" and path.is_file():
            with path.open("rb") as file:
                return b'"wargame-save"' in file.read(4096).replace(b"\0", b"")
    return False


def give_name(game: SavedGame, name: str) -> None:
    """An autosave is copied, as its battle may go on in it. Any other is renamed."""
    if not name:
        raise DataError("A saved game needs a name.")
    path = saves_folder() / (_UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name) + ".json")
    with blaming(game.path):
        taken = path.exists() and not (game.name and path.samefile(game.path))
        content = b"" if game.name else game.path.read_bytes()
    if taken:
        raise DataError(f'Another saved game is called "{name}". Choose a different name.')
    if game.name:
        rename(game.path, path)
    else:
        write(path, content)
