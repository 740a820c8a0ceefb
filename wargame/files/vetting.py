"""The values that no file may hold, and finding the place of what a refusal names."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from wargame.errors import DataError
from wargame.limits import DEEPEST, MOST_DIGITS
from wargame.names import squash
from wargame.schema import PLACED, Keys, place_of

TOO_DEEP = f"it is nested too deeply: over {DEEPEST} levels"
PARTS = re.compile(r"(\s*[+@:|]\s*)")
"""What joins the names in `lascannon + twin-linked @ turret`, or in a condition."""
PROSE = ("name", "text", "short")
_TOO_LONG = 10**MOST_DIGITS
_HALF_A_LETTER = re.compile("[\ud800-\udfff]")
_UNKNOWN = re.compile(r"""Unknown (?!key)[^"]*"([^"]+)"|KeyError\('([^']+)'\)""")


def oddities(inside: dict[str, Any] | list[Any], keys: Keys = ()) -> Iterator[tuple[Keys, str]]:
    """What the parsers let through, and no schema should have to meet."""
    if len(keys) >= DEEPEST:
        yield keys[:3], TOO_DEEP
        return
    if isinstance(inside, dict) and _HALF_A_LETTER.search("".join(inside)):
        yield keys, "a key holds half of a letter"
        return
    for key, value in inside.items() if isinstance(inside, dict) else enumerate(inside):
        kind = type(value)
        if kind is dict or kind is list:
            yield from oddities(value, (*keys, key))
        elif kind is float and not math.isfinite(value):
            yield (*keys, key), f"Input should be a finite number, not '{value}'"
        elif kind is int and abs(value) >= _TOO_LONG:
            yield (*keys, key), f"the number has over {MOST_DIGITS} digits"
        elif kind is str and not value.isascii() and _HALF_A_LETTER.search(value):
            yield (*keys, key), "the text holds half of a letter"


def vetted(document: dict[str, Any]) -> dict[str, Any]:
    if found := list(islice(oddities(document), 8)):
        raise DataError("\n  ".join(f"{place_of(keys)}: {fault}" if keys else fault for keys, fault in found))
    return document


def _mentions(inside: Any, name: str, keys: Keys = ()) -> Iterator[Keys]:
    if isinstance(inside, str) and squash(str(keys[-1])) not in PROSE:
        if name in map(squash, (inside, *PARTS.split(inside))):
            yield keys
    elif isinstance(inside, dict | list):
        for key, value in inside.items() if isinstance(inside, dict) else enumerate(inside):
            yield from [(*keys, key)] if squash(str(key)) == name else _mentions(value, name, (*keys, key))


def _with_place(line: str, data: dict[str, Any]) -> str:
    """Of several mentions, the first under the place that the line has already."""
    if not (unknown := _UNKNOWN.search(line)) or " It is at " in line:
        return line
    places = [place_of(keys) for keys in _mentions(data, squash(unknown[1] or unknown[2]))]
    known = found[0][:-2] if (found := PLACED.match(line)) else ""
    best = next((place for place in places if place.startswith(known)), places[0] if places else known)
    return line if best == known else f"{line} It is at {best}."


@contextmanager
def locating(data: dict[str, Any]) -> Iterator[None]:
    """Names are looked up far from the file that gave them. A refusal of one gets its place among these contents."""
    try:
        yield
    except DataError as error:
        raise DataError("\n  ".join(_with_place(line, data) for line in str(error).split("\n  "))) from None
