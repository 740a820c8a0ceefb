"""Reading and writing the project's files: encodings, the format header, and errors that name the file."""

import codecs
import json
import os
import re
import tempfile
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from wargame.errors import DataError
from wargame.names import squash

Json = dict[str, Any]

VERSIONS = {
    "common": 1,
    "faction": 1,
    "team": 1,
    "mission": 1,
    "battlefield": 1,
    "save": 1,
    "settings": 1,
    "generator": 1,
    "plan": 1,
    "campaign": 1,
}
LARGEST = 64 * 1024 * 1024
_FENCED = re.compile(r"\A(\s*)```\w*(.*)```\s*\Z", re.DOTALL)
"""As an example is copied from a page."""


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Puts the file's name on any refusal from within."""
    try:
        yield
    except DataError as error:
        raise DataError(f"{path}: {error}") from None
    except OSError as error:
        raise DataError(f"{path}: {error.strerror or error}") from None


def header(kind: str) -> Json:
    return {"format": f"wargame-{kind}", "version": VERSIONS[kind]}


def text_of(path: Path) -> str:
    with path.open("rb") as file:
        raw = file.read(LARGEST + 1)
    if len(raw) > LARGEST:
        raise DataError(f"the file is larger than {LARGEST >> 20} MB")
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        with suppress(UnicodeDecodeError):
            text = raw.decode(encoding).replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
            return _FENCED.sub(r"\1\2", unicodedata.normalize("NFC", text))
    raise DataError("the file is not text")


def take(data: Json, key: str) -> Any:
    """Removes a key, whatever its case, and returns its value."""
    return next((data.pop(found) for found in list(data) if squash(found) == key), None)


def decode(text: str, is_json: bool = False) -> Json:
    """TOML, or JSON if it looks like that."""
    if not text.strip():
        raise DataError("the file is empty")
    is_json = is_json or text.lstrip().startswith("{")
    try:
        data = json.loads(text) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise DataError(f"the {'JSON' if is_json else 'TOML'} cannot be read ({error})") from None
    return data if isinstance(data, dict) else {}


def read(path: Path, kind: str) -> Json:
    """A file's contents without its header. Call it inside `blaming`."""
    return without_header(decode(text_of(path), kind in ("save", "campaign")), kind)


def without_header(document: Json, kind: str) -> Json:
    data = dict(document)
    found = take(data, "format")
    if squash(str(found)) != f"wargame{kind}":
        says = f'its format is "{found}"' if found else f'it lacks format = "wargame-{kind}"'
        raise DataError(f"not a {kind} file: {says}")
    version = str(take(data, "version")).strip().removesuffix(".0")
    if not version.isdecimal() or len(version) > 9 or int(version) < 1:
        raise DataError(f"it needs a whole number as its version, such as {VERSIONS[kind]}")
    if int(version) > VERSIONS[kind]:
        raise DataError(f"it is from a newer release (version {version}; this one reads up to {VERSIONS[kind]})")
    return data


def write(path: Path, content: str | bytes) -> None:
    """The file is either as it was or wholly new, whenever the process dies."""
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".wargame-", suffix=".tmp")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            os.chmod(draft, 0o644)
            os.replace(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)
