"""The user's rosters on disk."""

import re
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import tomli_w

from wargame.files.documents import Json, blaming, header, write
from wargame.files.folders import rosters_folder
from wargame.names import slug

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
"""Windows has no files of these names."""
_LONGEST_STEM = 48
_WIDEST_TABLE = 160


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in value.items() if each is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": value})[4:-1]


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(isinstance(each, dict) for each in value)


def _needs_heading(value: Any) -> bool:
    """A model fits on a line. A unit, which has models, does not."""
    if isinstance(value, dict):
        return len(_inline(value)) > _WIDEST_TABLE
    return _is_list_of_tables(value) and any(_is_list_of_tables(each) for row in value for each in row.values())


def _lines(table: Json, path: str = "") -> Iterator[str]:
    """The roster's own tables, such as its guests, come after its models however short they are."""
    headed = {key: each for key, each in table.items() if _needs_heading(each) or (not path and isinstance(each, dict))}
    for key, value in table.items():
        if key in headed or value is None:
            continue
        long_list = isinstance(value, list | tuple) and len(_inline(value)) > _WIDEST_TABLE
        if long_list or (_is_list_of_tables(value) and len(value) > 1):
            yield from (f"{_key(key)} = [", *(f"    {_inline(each)}," for each in value), "]")
        else:
            yield f"{_key(key)} = {_inline(value)}"
    for key in sorted(headed, key=lambda key: isinstance(headed[key], dict)):
        name, value = path + _key(key), headed[key]
        for each in [value] if isinstance(value, dict) else value:
            if each is not value or not each or not all(map(_needs_heading, each.values())):
                yield from ("", f"[{name}]" if each is value else f"[[{name}]]")
            yield from _lines(each, f"{name}.")


def roster_text(edition: str, data: Json) -> str:
    return "\n".join(_lines(header("team") | {"edition": edition} | data)) + "\n"


def file_stem(name: str) -> str:
    """Safe on every platform, and in a locale that lacks some of its letters."""
    encoding = sys.getfilesystemencoding()
    stem = slug(slug(name).encode(encoding, "ignore").decode(encoding))[:_LONGEST_STEM].strip("-") or "roster"
    return f"{stem}-roster" if _DEVICES.fullmatch(stem) else stem


def unused_path(folder: Path, name: str, suffix: str = ".toml") -> Path:
    paths = (folder / f"{file_stem(name)}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
    with blaming(folder):
        return next(path for path in paths if not path.exists())


def save_roster(edition: str, data: Json, path: Path | None = None) -> Path:
    """Without a path it becomes a new file in the user's folder."""
    path = path or unused_path(rosters_folder(), data["name"])
    write(path, roster_text(edition, data))
    return path


def attic() -> Path:
    """Holds the rosters that were deleted, and hand-written files as they were before the builder saved them."""
    return rosters_folder() / "_old"


def keep_a_copy(path: Path) -> None:
    with blaming(path):
        content = path.read_bytes()
    write(unused_path(attic(), path.stem), content)


def delete_roster(path: Path) -> None:
    with blaming(path):
        attic().mkdir(parents=True, exist_ok=True)
        path.replace(unused_path(attic(), path.stem))
