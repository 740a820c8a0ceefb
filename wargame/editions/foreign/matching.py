"""Finding our name for a thing that a catalogue spells in its own way."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Generic, TypeVar

from wargame.names import slug

T = TypeVar("T")
_FILLERS = frozenset(("and", "with", "w", "of", "the", "both"))
_SPELLINGS = {"armor": "armour", "honor": "honour", "guardsmen": "guardsman", "wyche": "wych", "buggie": "buggy"}


def _stem(word: str) -> str:
    single = word[:-1] if len(word) > 3 and word[-1] in "sz" and word[-2] != "s" else word
    return _SPELLINGS.get(single, single)


@lru_cache(maxsize=8192)
def words(name: str) -> tuple[str, ...]:
    """Its words that matter, in the singular and without accents."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return tuple(_stem(word) for word in slug(plain).split("-") if word and word not in _FILLERS)


def bare(name: str) -> str:
    """Without a number before it, or a remark in brackets."""
    return re.sub(r"^\d\s*[-.:]\s+|\s*\([^()]*\)", "", name).strip() or name


def _is_slip(one: str, other: str) -> bool:
    if min(len(one), len(other)) < 5 or abs(len(one) - len(other)) > 1:
        return False
    return sorted(one) == sorted(other) or SequenceMatcher(None, one, other).ratio() >= 0.84


class Names(Generic[T]):
    """Matches whatever the order of the words, their number, or a slip in one of them. It makes no wider guess."""

    def __init__(
        self, known: Iterable[tuple[str, T]], aliases: Mapping[str, str] | None = None, idle: Iterable[str] = ()
    ) -> None:
        """`aliases` gives our name for another. `idle` holds the words that a name may have or lack."""
        self._idle = frozenset(word for text in idle for word in words(text))
        self._joined: dict[str, T] = {}
        self._whole: dict[frozenset[str], T] = {}
        self._short: dict[frozenset[str], T] = {}
        for name, thing in known:
            self._add(name, thing)
        for alias, name in (aliases or {}).items():
            if (key := "".join(words(name))) in self._joined:
                self._add(alias, self._joined[key])

    def _add(self, name: str, thing: T) -> None:
        if found := words(name):
            self._joined.setdefault("".join(found), thing)
            self._whole.setdefault(frozenset(found), thing)
            if short := frozenset(found) - self._idle:
                self._short.setdefault(short, thing)

    def find(self, name: str) -> T | None:
        for text in dict.fromkeys((name, bare(name))):
            found = frozenset(words(text))
            for thing in (
                self._joined.get("".join(words(text))),
                self._whole.get(found),
                self._short.get(found - self._idle),
            ):
                if thing is not None:
                    return thing
        for wanted, names in ((found - self._idle, self._short), (found, self._whole)):
            for known, thing in names.items():
                if len(known) == len(wanted) and len(odd := known ^ wanted) == 2 and _is_slip(*odd):
                    return thing
        return None
