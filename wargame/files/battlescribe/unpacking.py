"""From a file, zipped or not, in XML or JSON, to the roster's tables as New Recruit's JSON has them."""

import codecs
import json
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from wargame.errors import DataError
from wargame.files.documents import Json
from wargame.limits import DEEPEST, LARGEST_IMPORT
from wargame.names import squash

_GLANCE = 1 << 16
"""So many letters from each end of a large file show most faults, without the wait for all of it."""
_LISTS = frozenset(
    ("forces", "selections", "profiles", "characteristics", "rules", "categories", "costs", "costlimits")
)
_DATA_FILES = {"catalogue": "a catalogue", "gamesystem": "a game system", "dataindex": "an index of catalogues"}
_TOO_LARGE = f"it is over {LARGEST_IMPORT >> 20} MB unpacked, which no roster is"
_TOO_DEEP = f"it is nested over {DEEPEST} levels deep, which no roster is"
_CUT_SHORT = "the file is truncated: it ends in the middle of the roster. Save or download it again"


def _limited(file: IO[bytes]) -> bytes:
    if len(raw := file.read(LARGEST_IMPORT + 1)) > LARGEST_IMPORT:
        raise DataError(_TOO_LARGE)
    return raw


def _unzipped(file: IO[bytes]) -> bytes:
    try:
        with zipfile.ZipFile(file) as archive:
            files = [e for e in archive.infolist() if not e.is_dir() and not re.search(r"(^|/)\.", e.filename)]
            rosters = [entry for entry in files if entry.filename.lower().endswith((".ros", ".json"))] or files
            if not files:
                raise DataError("the zip is empty: it holds no roster")
            if sum(entry.file_size for entry in files) > LARGEST_IMPORT:
                raise DataError(_TOO_LARGE)
            if len(rosters) > 1:
                raise DataError(f"the zip holds {len(rosters)} files. Unpack it, and import one roster at a time")
            if rosters[0].flag_bits & 1:
                raise DataError("the zip is locked with a password")
            if rosters[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise DataError("the zip is packed in an unusual way. Unpack it, and import the roster")
            with archive.open(rosters[0]) as inner:
                return _limited(inner)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
        raise DataError("the zip is truncated or damaged. Save or download it again") from None


def _decoded(raw: bytes) -> str:
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        with suppress(UnicodeDecodeError):
            # A file that is cut in the middle of a letter is then refused as truncated.
            return codecs.getincrementaldecoder(encoding)().decode(raw)
    raise DataError("not a roster: the file is not text")


def _check_root(name: str) -> None:
    if what := _DATA_FILES.get(squash(name)):
        raise DataError(f"it is {what}, not a roster. Build a list from it in BattleScribe, and import that")
    if squash(name) != "roster":
        raise DataError(f'not a BattleScribe roster: it starts with "{name[:40]}"')


class _Tables:
    """Takes the parser's events. It stops at the first tag of a file that is not wanted."""

    def __init__(self, check: Callable[[Json], object]) -> None:
        self._check = check
        self._open: list[tuple[str, Any, list[str]]] = []
        self.roster: Json = {}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition("}")[2].lower()
        node: Any = [] if name in _LISTS else {key.lower(): value for key, value in attributes.items()}
        if not self._open:
            _check_root(name)
            self._check(node)
            self.roster = node
        elif len(self._open) >= DEEPEST:
            raise DataError(_TOO_DEEP)
        self._open.append((name, node, []))

    def data(self, text: str) -> None:
        self._open[-1][2].append(text)

    def end(self, tag: str) -> None:
        name, node, texts = self._open.pop()
        if isinstance(node, dict) and (text := "".join(texts).strip()):
            node["$text"] = text
        if self._open and isinstance(parent := self._open[-1][1], list):
            parent.append(node)
        elif self._open:
            parent[name] = parent[name] + node if isinstance(parent.get(name), list) and name in _LISTS else node

    def close(self) -> None:
        """The parser wants a target to have this."""


def _from_xml(text: str, check: Callable[[Json], object]) -> Json:
    tables = _Tables(check)
    parser = DefusedXMLParser(target=tables)
    try:
        parser.feed(text[:_GLANCE])
        if len(text) > _GLANCE and "roster>" not in "".join(text[-_GLANCE:].lower().split()):
            raise DataError(_CUT_SHORT)
        parser.feed(text[_GLANCE:])
    except DefusedXmlException:
        raise DataError("its XML declares entities, which no roster does") from None
    except ParseError as error:
        raise DataError(f"the XML cannot be read ({error})") from None
    try:
        parser.close()
    except ParseError:
        raise DataError(_CUT_SHORT) from None
    return tables.roster


def _check_depth(document: object) -> None:
    level = [document]
    for _ in range(DEEPEST):
        inside = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [each for some in inside for each in some if isinstance(each, dict | list)]
    if level:
        raise DataError(_TOO_DEEP)


def _from_json(text: str, check: Callable[[Json], object]) -> Json:
    try:
        document = json.loads(text, object_pairs_hook=lambda pairs: {k.strip().lower(): v for k, v in pairs})
    except RecursionError:
        raise DataError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        cut = "Unterminated" in error.msg or not re.search(r"[\]},]", text[error.pos :])
        raise DataError(
            _CUT_SHORT if cut and error.msg != "Extra data" else f"the JSON cannot be read ({error})"
        ) from None
    except ValueError:
        raise DataError("the JSON cannot be read: it holds a number that is too long") from None
    _check_depth(document)
    top = document if isinstance(document, dict) else {}
    for name in top.keys() & _DATA_FILES.keys():
        _check_root(name)
    roster = top.get("roster", top if "forces" in top else None)
    if not isinstance(roster, dict):
        ours = str(top.get("format")).startswith("wargame")
        raise DataError("it is one of Wargame's own files" if ours else 'not a New Recruit roster: it has no "roster"')
    check(roster)
    return roster


def unpack(path: Path, check: Callable[[Json], object]) -> Json:
    """Keys are in lower case. `check` sees the roster's own as early as can be, and may refuse it."""
    with path.open("rb") as file:
        raw = _unzipped(file) if file.peek(2).startswith(b"PK") else _limited(file)
    text = _decoded(raw).strip("\ufeff\x00\x1a \t\r\n")
    if not text:
        raise DataError("the file is empty")
    if text[0] not in "<{[":
        ours = re.search(r"wargame-\w+", text[:2000])
        raise DataError("it is one of Wargame's own files" if ours else "not a roster: it is neither XML nor JSON")
    return (_from_xml if text[0] == "<" else _from_json)(text, check)
