"""A battlefield that is being built: saved at every change as an ordinary file, with undo."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import tomli_w

from wargame.editions import DEFAULT_EDITION
from wargame.errors import DataError
from wargame.files.documents import Json, blaming, header, read, take, write
from wargame.files.folders import home
from wargame.files.library import library
from wargame.files.rosters import file_stem, unused_path
from wargame.files.undoing import Undoable
from wargame.files.user_files import user_files
from wargame.names import slug, squash
from wargame.schema import parse
from wargame.table.battlefield import Battlefield


def battlefields_folder() -> Path:
    return home() / "battlefields"


def attic() -> Path:
    """Holds the tables that were deleted, and hand-written files as they were before the editor saved them."""
    return battlefields_folder() / "_old"


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_value(each)}' for key, each in value.items())} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return tomli_w.dumps({"v": int(value) if isinstance(value, float) and value.is_integer() else value})[4:-1]


def _lines(table: Json) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict):
            yield from (f"{key} = [", *(f"    {_value(each)}," for each in value), "]")
        else:
            yield f"{key} = {_value(value)}"


def battlefield_text(table: Battlefield, edition: str | None) -> str:
    """Laid out like the installed files. Without an edition, every game offers it."""
    data = table.plain()
    pieces = data.pop("terrain", [])
    lines = list(_lines(header("battlefield") | ({"edition": edition} if edition else {}) | data))
    for piece in pieces:
        lines += ["", "[[terrain]]", *_lines({key: piece[key] for key in ("kind", "name") if key in piece} | piece)]
    return "\n".join(lines) + "\n"


class TableDraft(Undoable[Battlefield]):
    def __init__(self, edition: str | None, table: Battlefield, path: Path | None = None) -> None:
        super().__init__(table, path)
        self.edition = edition

    @property
    def table(self) -> Battlefield:
        return self._now

    @classmethod
    def open(cls, path: Path) -> "TableDraft":
        with blaming(path):
            data = read(path, "battlefield")
            edition = take(data, "edition")
            return cls(str(edition) if edition else None, parse(Battlefield, data), path)

    def change(self, table: Battlefield) -> None:
        if table != self.table:
            self._become(table)

    def _free_path(self) -> Path:
        """Its stem is the table's id, which no other table and no generator may have."""
        shelves = library(self.edition or DEFAULT_EDITION)
        taken = {squash(key) for key in (*shelves.battlefields.ids(), *shelves.generators.ids())}
        stem = file_stem(self.table.name) if slug(self.table.name) else "battlefield"
        paths = (battlefields_folder() / f"{stem}{f'-{n}' * (n > 1)}.toml" for n in count(1))
        with blaming(battlefields_folder()):
            return next(path for path in paths if squash(path.stem) not in taken and not path.exists())

    def _keep_what_is_not_ours(self, path: Path) -> None:
        """Saving would lose its comments, or an edit made meanwhile."""
        with blaming(path):
            content = path.read_bytes() if path.exists() else None
        if content is not None and content != battlefield_text(self._on_disk, self.edition).encode():
            write(unused_path(attic(), path.stem), content)

    def save(self) -> None:
        try:
            if self.path:
                self._keep_what_is_not_ours(self.path)
            path = self.path or self._free_path()
            write(path, battlefield_text(self.table, self.edition))
            # A file that the player may already have named on a command line keeps its name.
            if self.path and self._is_new and file_stem(self.table.name) != file_stem(self._on_disk.name):
                with suppress(OSError):
                    path = path.rename(self._free_path())
            self.path, self._on_disk, self.unsaved = path, self.table, ""
        except DataError as error:
            self.unsaved = str(error)

    def delete(self) -> None:
        if self.path:
            with blaming(self.path):
                if self.path.exists():
                    write(unused_path(attic(), self.path.stem), self.path.read_bytes())
                    self.path.unlink()
        self.path = None


def saved_tables(edition: str) -> list[tuple[Path, Battlefield | str]]:
    """The user's, each with its table or else the reason why it cannot be opened."""
    found: list[tuple[Path, Battlefield | str]] = []
    for file in (each for each in user_files() if each.kind == "battlefield" and each.may_be_for(edition)):
        try:
            found.append((file.path, TableDraft.open(file.path).table))
        except DataError as error:
            found.append((file.path, str(error).removeprefix(f"{file.path}: ")))
    return found
