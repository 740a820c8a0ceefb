"""Something that is being built: saved at every change, with undo."""

from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from wargame.errors import DataError
from wargame.files.documents import blaming
from wargame.files.filing import file_stem, keep_a_copy, put_away, rename
from wargame.files.storing import store


class _Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=_Named)


class Undoable(ABC, Generic[T]):
    def __init__(self, first: T, folder: Path, path: Path | None) -> None:
        """Without a path it gets a file in the folder at its first change."""
        self.folder, self.path = folder, path
        self.unsaved = ""
        """Why the last change is not on disk."""
        self._is_new = path is None
        self._now = self._on_disk = first
        self._undo: list[T] = []
        self._redo: list[T] = []

    @abstractmethod
    def _text_of(self, state: T) -> str: ...

    @abstractmethod
    def _free_path(self) -> Path: ...

    def _is_ours(self, path: Path) -> bool:
        """Otherwise it has comments, or edits made meanwhile, that saving would lose."""
        with blaming(path):
            return not path.exists() or path.read_bytes() == self._text_of(self._on_disk).encode()

    def save(self) -> None:
        try:
            if self.path and not self._is_ours(self.path):
                keep_a_copy(self.path, self.folder)
            store(path := self.path or self._free_path(), self._text_of(self._now))
            stem = file_stem(self._now.name)
            # A file that the player may already have named on a command line keeps its name.
            if self.path and self._is_new and stem not in (file_stem(self._on_disk.name), path.stem):
                with suppress(DataError):
                    path = rename(path, self._free_path())
            self.path, self._on_disk, self.unsaved = path, self._now, ""
        except DataError as error:
            self.unsaved = str(error)

    def delete(self) -> None:
        if self.path and self.path.exists():
            put_away(self.path, self.folder)
        self.path = None

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def _become(self, changed: T) -> None:
        self._undo.append(self._now)
        self._now, self._redo = changed, []
        self.save()

    def undo(self) -> None:
        self._redo.append(self._now)
        self._now = self._undo.pop()
        self.save()

    def redo(self) -> None:
        self._undo.append(self._now)
        self._now = self._redo.pop()
        self.save()
