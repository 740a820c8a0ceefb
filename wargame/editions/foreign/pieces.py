"""A selection of wargear as the single items that it stands for."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from wargame.editions.foreign.matching import words
from wargame.editions.foreign.tree import Profile, Selection

Find = Callable[[str], str | None]
_JOINS = re.compile(r"\s*,\s*(?:and\s+)?|\s+(?:and|&|\+|with)\s+|\s+w/\s*", re.IGNORECASE)
_COUNT = re.compile(r"(?:(two|pair of|du[ae]l)|([1-9])\s*x?)\s+(?=[^\W\d])", re.IGNORECASE)
_VERB = re.compile(r"^(?:add|additional|replace .* (?:w/|with))\s+", re.IGNORECASE)


class Piece(NamedTuple):
    name: str
    item: str | None
    """Ours, if we have it."""
    profiles: tuple[Profile, ...] = ()
    cost: float = 0
    fitted: tuple["Piece", ...] = ()
    """What was chosen under it."""

    @property
    def weapons(self) -> list[Profile]:
        return [profile for profile in self.profiles if profile.is_weapon]


def flat(some: Iterable[Piece]) -> Iterator[Piece]:
    for piece in some:
        yield piece
        yield from flat(piece.fitted)


def _counted(name: str, profiles: tuple[Profile, ...], find: Find) -> list[Piece]:
    if (item := find(name)) or not (count := _COUNT.match(name)):
        return [Piece(re.sub(r"^\d\.\s+", "", name), item, profiles)]
    rest = name[count.end() :]
    return [Piece(rest, find(rest), profiles)] * int(count[2] or 2)


def _named(name: str, profiles: tuple[Profile, ...], find: Find) -> list[Piece]:
    name = name if find(name) else _VERB.sub("", name)
    whole, parts = _counted(name, profiles, find), [part for part in _JOINS.split(name) if words(part)]
    each_one = [Piece(profile.name, find(profile.name), (profile,)) for profile in profiles]
    sorts = all(piece.item and set(words(name)) < set(words(piece.name)) for piece in each_one)
    if not whole[0].item and sorts and len({piece.item for piece in each_one}) > 1:
        # "Grenades" stands for each sort that it has a profile of.
        return each_one
    if whole[0].item or len(parts) < 2:
        return whole
    found: list[Piece] = []
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        # In "frag and krak grenades", the last word belongs to both.
        longer = " ".join([part, *following.split()[-1:]])
        if find(longer) or any(words(longer) == words(profile.name) for profile in profiles):
            part = longer
        own = tuple(profile for profile in profiles if set(words(part)) <= set(words(profile.name)))
        found += _counted(part, own, find)
    spare = tuple(profile for profile in profiles if all(profile not in piece.profiles for piece in found))
    if not any(piece.item for piece in found) and (spare or not all(piece.profiles for piece in found)):
        return whole
    return [piece if piece.item or piece.profiles else piece._replace(profiles=spare) for piece in found]


def _single(selection: Selection, find: Find) -> list[Piece]:
    inner = [piece for child in selection.children for piece in pieces(child, find)]
    name, profiles = selection.name, selection.profiles
    heading = inner and not find(name) and not any(profile.is_weapon for profile in profiles)
    if heading and (_JOINS.search(name) or not (profiles or selection.cost)):
        own = [Piece(profile.name, find(profile.name), (profile,)) for profile in profiles]
        return [inner[0]._replace(cost=inner[0].cost + selection.cost), *inner[1:], *own]
    first, *rest = _named(name, profiles, find)
    twins = [piece for piece in inner if piece.item and piece.item in (each.item for each in (first, *rest))]
    fitted = [piece for piece in inner if piece not in twins] + [each for twin in twins for each in twin.fitted]
    return [first._replace(cost=selection.cost + sum(twin.cost for twin in twins), fitted=tuple(fitted)), *rest]


def pieces(selection: Selection, find: Find) -> list[Piece]:
    """Where one price covers several items, the first has it."""
    return [piece for single in selection.singles() for piece in _single(single, find)]


def mode(weapon: str, profile: str) -> str:
    """What tells one of a weapon's profiles from the others: `Plasma gun - Standard` gives `standard`."""
    own = set(words(weapon))
    left = [word for word in re.split(r"[\s()]+", profile) if not set(words(word)) <= own and not word[:1].isdigit()]
    return " ".join(left or [profile]).lower()
