"""A battlefield that is being built: saved at every change as an ordinary file, with undo."""

from pathlib import Path

from wargame.editions import DEFAULT_EDITION
from wargame.errors import DataError
from wargame.files.documents import blaming, header, read, take
from wargame.files.filing import file_stem, unused_path
from wargame.files.folders import home
from wargame.files.library import library
from wargame.files.toml_layout import pairs
from wargame.files.undoing import Undoable
from wargame.files.user_files import user_files
from wargame.names import squash
from wargame.schema import parse
from wargame.table.battlefield import Battlefield


def battlefields_folder() -> Path:
    return home() / "battlefields"


def battlefield_text(table: Battlefield, edition: str | None) -> str:
    """Laid out like the installed files. Without an edition, every game offers it."""
    data = table.plain()
    pieces = data.pop("terrain", [])
    lines = list(pairs(header("battlefield") | ({"edition": edition} if edition else {}) | data))
    for piece in pieces:
        lines += ["", "[[terrain]]", *pairs({key: piece[key] for key in ("kind", "name") if key in piece} | piece)]
    return "\n".join(lines) + "\n"


class TableDraft(Undoable[Battlefield]):
    def __init__(self, edition: str | None, table: Battlefield, path: Path | None = None) -> None:
        super().__init__(table, battlefields_folder(), path)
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

    def _text_of(self, state: Battlefield) -> str:
        return battlefield_text(state, self.edition)

    def _free_path(self) -> Path:
        """Its stem is the table's id, which no other table and no generator may have."""
        shelves = library(self.edition or DEFAULT_EDITION)
        ids = {squash(key) for key in (*shelves.battlefields.ids(), *shelves.generators.ids())}
        return unused_path(self.folder, file_stem(self.table.name, "battlefield"), taken=lambda id: squash(id) in ids)


def saved_tables(edition: str) -> list[tuple[Path, Battlefield | str]]:
    """The user's, each with its table or else the reason why it cannot be opened."""
    found: list[tuple[Path, Battlefield | str]] = []
    for file in (each for each in user_files() if each.kind == "battlefield" and each.may_be_for(edition)):
        try:
            found.append((file.path, TableDraft.open(file.path).table))
        except DataError as error:
            found.append((file.path, str(error).removeprefix(f"{file.path}: ")))
    return found
