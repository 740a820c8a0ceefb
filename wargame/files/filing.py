"""Naming the user's files, renaming them and putting them away. Nothing is ever deleted."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from wargame.files.documents import blaming, previous_of
from wargame.files.storing import write
from wargame.names import slug

ATTIC = "_old"
"""A folder for what was deleted, and for hand-written files as they were before the game saved over them."""
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
"""Windows has no files of these names."""
_LONGEST_STEM = 48


def file_stem(name: str, kind: str = "roster") -> str:
    """Safe on every platform, and in a locale that lacks some of its letters."""
    encoding = sys.getfilesystemencoding()
    stem = slug(slug(name).encode(encoding, "ignore").decode(encoding))[:_LONGEST_STEM].strip("-") or kind
    return f"{stem}-{kind}" if _DEVICES.fullmatch(stem) else stem


def unused_path(folder: Path, stem: str, suffix: str = ".toml", taken: Callable[[str], bool] | None = None) -> Path:
    stems = (f"{file_stem(stem)}{f'-{n}' * (n > 1)}" for n in count(1))
    paths = (folder / f"{each}{suffix}" for each in stems if not (taken and taken(each)))
    with blaming(folder):
        return next(path for path in paths if not path.exists())


def rename(path: Path, new: Path) -> Path:
    """Its previous version goes with it."""
    with blaming(path):
        new.parent.mkdir(parents=True, exist_ok=True)
        path.rename(new)
    with suppress(OSError):
        previous_of(path).replace(previous_of(new))
    return new


def _in_attic(path: Path, folder: Path | None) -> Path:
    stem, suffix = (path.name, "") if path.is_dir() else (path.stem, path.suffix)
    return unused_path((folder or path.parent) / ATTIC, stem, suffix)


def put_away(path: Path, folder: Path | None = None) -> Path:
    """Moves a file or a folder to the attic of `folder`, or else to the one beside it."""
    return rename(path, _in_attic(path, folder))


def keep_a_copy(path: Path, folder: Path | None = None) -> None:
    with blaming(path):
        content = path.read_bytes()
    write(_in_attic(path, folder), content)
