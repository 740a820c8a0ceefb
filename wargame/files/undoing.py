"""Something that is being built: saved at every change, with undo."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")


class Undoable(ABC, Generic[T]):
    def __init__(self, first: T, path: Path | None) -> None:
        """Without a path it gets a file at its first change."""
        self.path = path
        self.unsaved = ""
        """Why the last change is not on disk."""
        self._is_new = path is None
        self._now = self._on_disk = first
        self._undo: list[T] = []
        self._redo: list[T] = []

    @abstractmethod
    def save(self) -> None: ...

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
