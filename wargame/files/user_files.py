"""The files in the user's folder, and what each says that it is."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from wargame import editions
from wargame.errors import DataError
from wargame.files.documents import VERSIONS, Json, blaming, decode, refuse_newer, take, text_of
from wargame.files.folders import home, rosters_folder
from wargame.files.settings import settings_path
from wargame.names import find, slug

SHELVED = ("faction", "team", "mission", "battlefield", "generator", "plan")
SUFFIX = re.compile(r"\.toml(\.txt)?\s*$", re.IGNORECASE)
"""Notepad adds its own."""
_DEEPEST = 5


def glimpse(text: str, key: str) -> str:
    """The text under a key of the first table, found without parsing, and so in a broken file too."""
    head = re.split(r"(?m)^[ \t]*\[", text, maxsplit=1)[0]
    found = re.search(rf"""(?mi)^[ \t{{]*"?{key}"?[ \t]*[=:][ \t]*["'“]?([^"”\n#]*)""", head)
    return found[1].strip(" \t',") if found else ""


def kind_named(said: object) -> str:
    """The kind of file that a `format` stands for."""
    if not said:
        raise DataError('it does not say what it is: begin it with a line such as format = "wargame-faction"')
    return find(str(said), ((f"wargame-{kind}", kind) for kind in VERSIONS), "format")


@dataclass(frozen=True, eq=False)
class UserFile:
    """One state of one file."""

    path: Path
    kind: str = ""
    """Empty if that cannot be told, as is the edition."""
    edition: str = ""
    name: str = ""
    document: Json = field(default_factory=dict)
    fault: str = ""

    @cached_property
    def id(self) -> str:
        return slug(SUFFIX.sub("", self.path.name))

    @cached_property
    def is_roster(self) -> bool:
        return self.kind in ("team", "") and self.path.parent == rosters_folder()

    def may_be_for(self, edition: str) -> bool:
        return self.edition in ("", edition)


@lru_cache(maxsize=2048)
def _opened(path: Path, stamp: tuple[int, ...]) -> UserFile:
    """`stamp` changes when the file does."""
    text = kind = edition = fault = ""
    document: Json = {}
    try:
        with blaming(path):
            text = text_of(path)
            refuse_newer(path)
            document = decode(text)
    except DataError as error:
        fault = str(error)
    said = {key: take(dict(document), key) or glimpse(text, key) for key in ("format", "edition", "name")}
    try:
        with blaming(path):
            kind = kind_named(said["format"])
            edition = editions.edition(str(said["edition"])).id if said["edition"] else ""
    except DataError as error:
        fault = fault or str(error)
    return UserFile(path, kind, edition, str(said["name"]), document, fault)


def _stamp(state: os.stat_result) -> tuple[int, ...]:
    return state.st_mtime_ns, state.st_ctime_ns, state.st_size


def _walk(folder: str, depth: int) -> Iterator[tuple[Path, tuple[int, ...]]]:
    """A name that begins with a dot or an underscore is passed over."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted((each for each in listing if each.name[0] not in "._"), key=lambda each: each.name)
    except OSError:
        return
    for entry in entries:
        with suppress(OSError):
            if entry.is_dir() and depth < _DEEPEST:
                yield from _walk(entry.path, depth + 1)
            elif SUFFIX.search(entry.name) and entry.is_file():
                yield Path(entry.path), _stamp(entry.stat())


def files_under(folder: Path) -> list[Path]:
    return [path for path, _ in _walk(str(folder), 0)]


def factions_among(paths: Iterable[Path]) -> Iterator[UserFile]:
    """Wherever they are."""
    for path in (path for path in paths if SUFFIX.search(path.name)):
        with suppress(OSError):
            if (file := _opened(path.resolve(), _stamp(path.stat()))).kind == "faction":
                yield file


def user_files() -> list[UserFile]:
    """Those that may belong on a shelf, and the rosters. Only a file that has changed is read again."""
    found = (_opened(path, stamp) for path, stamp in _walk(str(home()), 0))
    return [each for each in found if each.kind in SHELVED or (not each.kind and each.path != settings_path())]
