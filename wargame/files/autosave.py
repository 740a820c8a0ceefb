"""Keeps a battle on disk as it is played, without holding up the window."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from wargame.engine.battle import Battle
from wargame.errors import DataError
from wargame.files.folders import saves_folder
from wargame.files.saves import dumps
from wargame.files.storing import OwnFile

AUTOSAVE = "autosave-"


def _new_path() -> Path:
    return saves_folder() / f"{AUTOSAVE}{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}.json"


class Autosave:
    def __init__(self, file: OwnFile | None = None) -> None:
        """Each battle has a file of its own, so starting one never costs another."""
        self._file = file or OwnFile(_new_path(), _new_path)
        self.trouble: str | None = None
        """Why the last write failed."""
        self._latest = ""
        self._writer = ThreadPoolExecutor(1, "autosave")

    @classmethod
    def of(cls, path: Path) -> "Autosave":
        """It goes on in that file, unless another running copy does so first."""
        return cls(OwnFile(path, _new_path))

    @property
    def path(self) -> Path:
        return self._file.path

    def keep(self, battle: Battle) -> None:
        self._latest = dumps(battle)
        self._writer.submit(self._write, self._latest)

    def _write(self, text: str) -> None:
        if text is self._latest:
            try:
                self._file.store(text)
                self.trouble = None
            except DataError as error:
                # The cause comes first, as a long path may be cut off.
                self.trouble = f"Not saved. {str(error).removeprefix(f'{self.path}: ')}: {self.path}"

    def close(self) -> None:
        """Waits for the last write. The battle may yet be come back to, from its replay."""
        self._writer.shutdown()
        self._writer = ThreadPoolExecutor(1, "autosave")


def is_autosave(path: Path) -> bool:
    return path.match(f"{AUTOSAVE}*.json") and path.resolve().parent == saves_folder().resolve()


def is_finished(path: Path) -> bool:
    """Told from the file's first lines."""
    with suppress(OSError), path.open("rb") as file:
        return b'"finished": true' in file.read(200)
    return False


def latest_unfinished() -> Path | None:
    found = []
    for path in saves_folder().glob(f"{AUTOSAVE}*.json"):
        with suppress(OSError):
            found.append((path.stat().st_mtime_ns, path))
    return next((path for _, path in sorted(found, reverse=True) if not is_finished(path)), None)
