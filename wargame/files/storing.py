"""Writing files so that nothing is lost: not to a crash, a full disk or another running copy."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from wargame.files.documents import blaming, previous_of, refuse_newer

_DRAFT = ".wargame-{}.tmp"
_ABANDONED = 3600
"""Seconds after which a draft can only be that of a process that died."""


@lru_cache(maxsize=64)
def _sweep(folder: Path) -> None:
    """Once for each folder."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFT.format("*")):
            if time.time() - draft.stat().st_mtime > _ABANDONED:
                draft.unlink()


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """It takes the file's place in one move, if all goes well."""
    draft = path.with_name(_DRAFT.format(os.urandom(6).hex()))
    try:
        yield draft
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _keep_previous(path: Path) -> None:
    with _draft_of(previous_of(path)) as draft:
        try:
            os.link(path, draft)
        except OSError:
            # Memory sticks and some network drives have no links.
            shutil.copyfile(path, draft)


def _put(path: Path, content: bytes, keep_previous: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    _sweep(path.parent)
    # A link goes on pointing where it did.
    with _draft_of(target := Path(os.path.realpath(path))) as draft:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        if keep_previous:
            _keep_previous(path)


def _update(path: Path, old: bytes | None, new: bytes) -> None:
    """Writing the same again would cost the version before."""
    if old != new:
        _put(path, new, keep_previous=old is not None)


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def write(path: Path, content: str | bytes) -> None:
    """The file is either as it was or wholly new, whenever the process dies. For what can be made again."""
    with blaming(path):
        _put(path, content.encode() if isinstance(content, str) else content, keep_previous=False)


def store(path: Path, text: str) -> None:
    """Like `write`, and what the file held before is kept beside it. A newer release's file is left alone."""
    with blaming(path):
        refuse_newer(path)
        _update(path, _contents(path), text.encode())


class OwnFile:
    """One that is stored again and again. If anything else changes it, it is left so, and storing goes `elsewhere`."""

    def __init__(self, path: Path, elsewhere: Callable[[], Path]) -> None:
        self.path, self._elsewhere = path, elsewhere
        self._known: bytes | None = None
        with suppress(OSError):
            self._known = _contents(path)

    def store(self, text: str) -> None:
        with blaming(self.path):
            old = _contents(self.path)
        if old not in (None, self._known):
            self.path, old = self._elsewhere(), None
        with blaming(self.path):
            _update(self.path, old, new := text.encode())
        self._known = new
