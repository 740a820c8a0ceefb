"""Matching names the way people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from wargame.errors import DataError

T = TypeVar("T")


@lru_cache(maxsize=2048)
def slug(name: str) -> str:
    """The id for a name: `T'au Empire` becomes `tau-empire`."""
    bare = re.sub(r"['’‘`]", "", unicodedata.normalize("NFKC", name).casefold())
    return re.sub(r"[\W_]+", "-", bare).strip("-")


def squash(name: str) -> str:
    """What is left of a name without its case, spacing and punctuation."""
    return slug(name).replace("-", "")


def nearest(wanted: str, known: Iterable[str]) -> list[str]:
    """Up to three names that may have been meant, the likeliest first."""
    key, names = squash(wanted), dict[str, str]()
    for name in known:
        names.setdefault(squash(name), name)
    near = difflib.get_close_matches(key, names, n=3, cutoff=0.6)
    near += [other for other in names if key and key in other and other not in near]
    return [names[other] for other in near[:3]]


def did_you_mean(names: Sequence[str]) -> str:
    return "Did you mean " + " or ".join(f'"{name}"' for name in names) + "?"


def find(wanted: str, known: Iterable[tuple[str, T]], what: str) -> T:
    """The first thing whose name matches. An unknown name is refused with the nearest ones."""
    key = squash(wanted)
    names: dict[str, str] = {}
    for name, thing in known:
        if squash(name) == key:
            return thing
        names.setdefault(squash(name), name)
    if near := nearest(wanted, names.values()):
        hint = did_you_mean(near)
    else:
        hint = "Known: " + (", ".join(list(names.values())[:16]) or "none") + (", ..." if len(names) > 16 else ".")
    raise DataError(f'Unknown {what} "{wanted}". {hint}')


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def a_or_an(noun: str) -> str:
    return f"{'an' if noun[:1].upper() in 'AEIO' else 'a'} {noun}"


def numbered(names: Sequence[str]) -> list[str]:
    """Names that are shared get a number each."""
    return [f"{name} {names[: n + 1].count(name)}" if names.count(name) > 1 else name for n, name in enumerate(names)]


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−")
