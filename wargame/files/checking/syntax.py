"""Slips in TOML or JSON itself. The usual ones are mended, so that the check can go on past them."""

import re
from collections.abc import Callable, Iterator

from wargame.errors import DataError
from wargame.files.checking.faults import Fault
from wargame.files.documents import Json, unvetted

_MOST = 20
_LONGEST = 1 << 18
"""Each mend that is tried reads the whole text again."""
_Mend = Callable[[str], str]


def _swap(pattern: str, new: str | Callable[[re.Match[str]], str], count: int = 1) -> _Mend:
    return lambda line: re.sub(pattern, new, line, count=count)


_IN_THE_LINE: tuple[tuple[str, _Mend], ...] = (
    ("Quotes must be straight ones", _swap("[“”„]", '"', 0)),
    ("Quotes must be straight ones", _swap("‘([^’]*)’", r'"\1"', 0)),
    ("true and false are in lower case", _swap(r"=\s*(True|False|TRUE|FALSE)\b", lambda found: found[0].lower())),
    ("A key and its value have = between them", _swap(r"^(\s*[\w-]+)\s*:", r"\1 =")),
    ("A number takes no + or inch mark after it", _swap(r'(=\s*\d+)[+"](?=\s*(?:[,}]|$))', r"\1", 0)),
    ("A decimal has a point, not a comma", _swap(r"(=\s*\d+),(\d+\s*)$", r"\1.\2")),
    ("The closing quote is missing", _swap(r'^([^"]*"[^"]*?)\s*$', r'\1"')),
    (
        "Text needs quotes",
        _swap(r"(=\s*)(?!true\b|false\b)((?:#|\d*[^\W\d])[^,\]}\"=]*?)(?=\s*(?:[,\]}]|$))", r'\1"\2"'),
    ),
    ("Text with an inch mark goes in single quotes", _swap(r"""^(\s*[\w-]+\s*=\s*)"([^']*"[^']*)"\s*$""", r"\1'\2'")),
    ("A comma is missing", _swap(r"""(["\d\]}])(\s+[\w-]+\s*=)""", r"\1,\2")),
    ("A comma is missing", _swap(r'(\w")(\s+"\w)', r"\1,\2")),
    ("No comma goes before a closing brace", _swap(r",\s*}", " }")),
    ("A closing bracket is missing", lambda line: line.rstrip() + "]"),
    ("A closing brace is missing", _swap(r"\s*(,?)\s*$", r" }\1")),
)
_IN_THE_LINE_BEFORE: tuple[tuple[str, _Mend], ...] = (
    ("A comma is missing at its end", lambda line: line.rstrip() + ","),
    ("A closing bracket is missing", lambda line: line.rstrip() + "]"),
    ("No comma goes after the last entry", _swap(r",\s*$", "")),
)


def _failure(lines: list[str]) -> tuple[int, str] | None:
    """The row at which the parser stops, and its words."""
    try:
        unvetted("\n".join(lines))
    except DataError as error:
        found = re.search(r"line (\d+)", str(error))
        return int(found[1]) - 1 if found else len("\n".join(lines).rstrip().split("\n")) - 1, str(error)
    return None


def _mends(lines: list[str], row: int) -> Iterator[tuple[int, str, str]]:
    before = next((n for n in reversed(range(row)) if lines[n].strip()[:1] not in ("", "#")), row)
    for place, mends in ((row, _IN_THE_LINE), (before, _IN_THE_LINE_BEFORE)):
        for advice, mend in mends if len(lines[place]) < 2000 else ():
            if (new := mend(lines[place])) != lines[place]:
                yield place, advice, new


def parsed(text: str) -> tuple[str, Json | None, list[Fault]]:
    """The text as it was mended, its contents if it then reads, and the slips."""
    lines, faults = text.split("\n"), list[Fault]()
    while failure := _failure(lines):
        row, message = failure
        if text.strip() and "cannot be read" not in message:
            raise DataError(message)
        best: tuple[int, int, str, str] | None = None
        for place, advice, new in _mends(lines, row) if len(faults) < _MOST and len(text) < _LONGEST else ():
            after = _failure([*lines[:place], new, *lines[place + 1 :]])
            reached = after[0] if after else len(lines)
            if reached > (best[0] if best else row):
                best = reached, place, advice, new
        if best is None:
            twice = ". A key or a table is given twice" * bool(re.search("Cannot (overwrite|declare)", message))
            return text, None, [*faults, Fault(message + twice, row + 1 if text.strip() else None)]
        _, place, advice, lines[best[1]] = best
        meant = lines[place].strip()
        faults.append(Fault(f"the line cannot be read. {advice}: {meant}", place + 1, meant=meant))
    return (text := "\n".join(lines)), unvetted(text), faults
