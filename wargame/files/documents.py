"""Reading and writing the project's files: encodings, the format header, and errors that name the file."""

import codecs
import json
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from wargame.errors import MISFITS, DataError
from wargame.files.migrations import MIGRATIONS, migrated, version_of
from wargame.files.vetting import TOO_DEEP, vetted
from wargame.limits import DEEPEST, LARGEST_FILE, LARGEST_TOML, MOST_DIGITS
from wargame.names import squash

Json = dict[str, Any]

VERSIONS = {kind: version_of(kind) for kind in MIGRATIONS}
_FENCED = re.compile(r"\A(\s*+)```\w*+(.*)```\s*+\Z", re.DOTALL)
"""As an example is copied from a page."""
_DOTTED = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]{{0,99}}+"|'[^'\n]{{0,99}}+')[ \t]*+){{{DEEPEST}}}""")
"""The time that TOML takes over a dotted key grows with the square of its depth."""
_HEADER = re.compile(r"""format"?\s*[=:]\s*["']wargame-(\w+)["'].*?\bversion"?\s*[=:]\s*(\d{1,9})\b""", re.DOTALL)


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
    return {"format": f"wargame-{kind}", "version": version_of(kind)}


def json_object(parts: dict[str, str]) -> str:
    """From values that are JSON already. Each key begins a line."""
    return "{" + ",\n".join(f'"{key}": {text}' for key, text in parts.items()) + "}\n"


def text_of(path: Path) -> str:
    with path.open("rb") as file:
        raw = b"" if (large := path.stat().st_size > LARGEST_FILE) else file.read(LARGEST_FILE + 1)
    if large or len(raw) > LARGEST_FILE:
        raise DataError(f"the file is larger than {LARGEST_FILE >> 20} MB")
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        with suppress(UnicodeDecodeError):
            text = raw.decode(encoding).replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
            return _FENCED.sub(r"\1\2", unicodedata.normalize("NFC", text))
    raise DataError("the file is not text")


def take(data: Json, key: str) -> Any:
    """Removes a key, whatever its case, and returns its value."""
    return next((data.pop(found) for found in list(data) if squash(found) == key), None)


def _table(pairs: list[tuple[str, Any]]) -> Json:
    if len(table := dict(pairs)) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"the key {json.dumps(twice)} is given twice in one table")
    return table


def unvetted(text: str, is_json: bool = False) -> Json:
    """TOML, or JSON if it looks like that."""
    if not text.strip():
        raise DataError("the file is empty")
    is_json = is_json or text.lstrip().startswith("{")
    if not is_json and len(text) > LARGEST_TOML:
        raise DataError(f"the file is larger than {LARGEST_TOML >> 20} MB, which is the most for TOML")
    if not is_json and _DOTTED.search(text):
        raise DataError(TOO_DEEP)
    try:
        data = json.loads(text, object_pairs_hook=_table) if is_json else tomllib.loads(text)
    except RecursionError:
        raise DataError(TOO_DEEP) from None
    except ValueError as error:
        cause = f"a number has over {MOST_DIGITS} digits" if "int_max_str_digits" in str(error) else error
        raise DataError(f"the {'JSON' if is_json else 'TOML'} cannot be read ({cause})") from None
    return data if isinstance(data, dict) else {}


def decode(text: str, is_json: bool = False) -> Json:
    return vetted(unvetted(text, is_json))


def _refuse_version(kind: str, version: int) -> None:
    latest = version_of(kind)
    if version > latest:
        raise DataError(f"it is from a newer release (version {version}; this one reads up to {latest})")


def refuse_newer(path: Path) -> None:
    """Told from the file's first lines, as a newer release writes them, whatever follows."""
    with suppress(OSError), path.open("rb") as file:
        if (found := _HEADER.search(file.read(512).decode(errors="replace"))) and found[1] in MIGRATIONS:
            _refuse_version(found[1], int(found[2]))


def previous_of(path: Path) -> Path:
    """Where the version before the last is kept."""
    return path.with_name(f"{path.name}.bak")


def _decoded(path: Path, kind: str) -> Json:
    text, is_record = text_of(path), kind in ("save", "campaign")
    if not is_record and len(text) > LARGEST_TOML:
        raise DataError(f"the file is larger than {LARGEST_TOML >> 20} MB, which is the most for a {kind}")
    return decode(text, is_record)


def read(path: Path, kind: str) -> Json:
    """A file's contents without its header, as of today's version. Call it inside `blaming`."""
    try:
        document = _decoded(path, kind)
    except DataError as error:
        refuse_newer(path)
        if (previous := previous_of(path)).is_file():
            raise DataError(f"{error}. The version before it is kept as {previous.name}") from None
        raise
    return without_header(document, kind)


def read_for(path: Path, kind: str, edition: str) -> Json:
    """As `read`, and without the edition that the file may name. One that names another is refused."""
    data = read(path, kind)
    said = take(data, "edition")
    if said is not None and squash(str(said)) != squash(edition):
        raise DataError(f'it is for the edition "{said}", not {edition}')
    return data


def read_or_previous(path: Path, kind: str) -> tuple[Json, str]:
    """A file that is cut short or garbled gives way to the version before it, and then there is a word on that."""
    try:
        document = _decoded(path, kind)
    except DataError as error:
        refuse_newer(path)
        with suppress(DataError, OSError):
            return read(previous_of(path), kind), f"{path}: {error}. The version before it is opened instead."
        raise
    return without_header(document, kind), ""


def without_header(document: Json, kind: str) -> Json:
    data, latest = dict(document), version_of(kind)
    found = take(data, "format")
    if squash(str(found)) != f"wargame{kind}":
        says = f'its format is "{found}"' if found else f'it lacks format = "wargame-{kind}"'
        raise DataError(f"not a {kind} file: {says}")
    version = str(take(data, "version")).strip().removesuffix(".0")
    if not version.isdecimal() or len(version) > 9 or int(version) < 1:
        raise DataError(f"it needs a whole number as its version, such as {latest}")
    _refuse_version(kind, int(version))
    try:
        return migrated(data, kind, int(version))
    except MISFITS as error:
        raise DataError(f"it is not a sound file of version {version}, so it cannot be updated ({error!r})") from None
