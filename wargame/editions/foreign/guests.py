"""What a roster brings that we lack, gathered in the form of a faction's file."""

import re
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from wargame.editions.base import Json
from wargame.editions.foreign.matching import Names, bare, words
from wargame.editions.foreign.tree import Profile, Roster, Selection
from wargame.engine.dice import Amount
from wargame.errors import DataError
from wargame.names import slug

_COLOURS = (
    ("#b08d2f", "#8a1f24", "#d8b85a"),
    ("#5d7f8c", "#d9d2bd", "#86a7b3"),
    ("#7a3f6e", "#c9b26b", "#a4659a"),
    ("#47703f", "#d7c9a0", "#6f9a62"),
)


class Shelves(NamedTuple):
    """What is installed of one edition."""

    names: Mapping[str, str]
    """The id of a faction for each of its names."""
    faction: Callable[[str], Any]
    common: Json


class Arrival(NamedTuple):
    """A model or a unit, as the player is told of it."""

    name: str
    detail: str
    models: int
    file_points: float
    guest: bool


class Conversion(NamedTuple):
    team: Json
    arrivals: list[Arrival]


class Importer(Protocol):
    """An edition's `importing` module."""

    def claims(self, system_id: str, system_name: str) -> bool:
        """Whether a roster of this game system is for the edition."""

    def convert(self, roster: Roster, shelves: Shelves) -> Conversion: ...

    def prices(self, team: Any, faction: Any) -> list[int]:
        """Our points for each arrival."""


def label(name: str, most: int = 80) -> str:
    """As much of a name as our files hold."""
    return name if len(name) <= most else name[: most - 1] + "…"


def key_for(name: str) -> str:
    return slug(name)[:60].strip("-") or f"x{zlib.crc32(name.encode()):x}"


def named(tables: list[Json], name: str, key: str = "name") -> Json:
    """The table that has this name. It is added if there is none."""
    if not any(table[key] == name for table in tables):
        tables.append({key: name})
    return next(table for table in tables if table[key] == name)


def include(some: list[Any], *things: Any) -> None:
    for thing in things:
        if thing not in some:
            some.append(thing)


def unused(name: str, taken: Iterable[str]) -> str:
    slugs = set(map(slug, taken))
    tries = (label(name) if n == 1 else f"{label(name, 74)} ({n})" for n in range(1, len(slugs) + 2))
    return next(each for each in tries if slug(each) not in slugs)


class Guests:
    """The tally of one import: our faction if we have it, what is added to it, and what the player must be told."""

    def __init__(self, roster: Roster, shelves: Shelves, aliases: Mapping[str, str], idle: Iterable[str] = ()) -> None:
        self.roster, self.shelves = roster, shelves
        self.data: Json = {}
        self.names: list[str] = []
        self.not_automated: list[str] = []
        self.notes = [f"Your note: {roster.notes}"] * bool(roster.notes)
        for each in (each for top in roster.selections for each in top.walk() if each.notes):
            include(self.notes, f"Your note on {each.custom_name or each.name}: {each.notes}")
        name = label(bare(roster.catalogue))
        found = Names(shelves.names.items(), aliases, idle).find(roster.catalogue)
        self.faction_id = found or key_for(name)
        self.host = shelves.faction(found) if found else None
        if not found:
            colours = _COLOURS[zlib.crc32(name.encode()) % len(_COLOURS)]
            self.data |= {"name": name, "team": self.faction_id, "colours": list(colours)}
            self.names.append(name)

    @cached_property
    def factions(self) -> list[Any]:
        """All of the edition's, with our own first. They are read only when a guest needs them."""
        return [*filter(None, [self.host]), *map(self.shelves.faction, dict.fromkeys(self.shelves.names.values()))]

    @cached_property
    def rules(self) -> dict[str, Any]:
        return {key: rule for faction in reversed(self.factions) for key, rule in faction.rules.items()}

    def table(self, key: str) -> Json:
        found: Json = self.data.setdefault(key, {})
        return found

    def listed(self, key: str) -> list[Json]:
        found: list[Json] = self.data.setdefault(key, [])
        return found

    def welcome(self, name: str) -> None:
        include(self.names, name)

    def tell(self, name: str) -> None:
        """Of a rule that has no place on any datacard."""
        include(self.not_automated, name)

    @cached_property
    def _own_names(self) -> list[str]:
        return [each.name for each in (*self.host.rules.values(), *self.host.wargear.values())] if self.host else []

    def has_rule(self, name: str) -> bool:
        """Whether one of our faction's rules or items goes by this name, or by a longer or shorter form of it."""
        wanted, known = set(words(name)), (set(words(own)) for own in self._own_names)
        if any(wanted == own or (len(own & wanted) > 1 and (own < wanted or wanted < own)) for own in known):
            return True
        return bool(Names((own, True) for own in self._own_names).find(name))

    def skip(self, selection: Selection) -> None:
        """A selection that is neither a model nor on one."""
        chosen = [each.name + f" {each.number}" * (each.number > 1) for each in selection.walk()]
        self.tell(f"{chosen[0]}: {', '.join(chosen[1:])}" if selection.children else chosen[0])
        if selection.total:
            include(self.notes, f"{selection.name} costs {selection.total:g} in the file, and nothing here.")

    def unautomated(self, name: str, text: str = "") -> str:
        """The id of a rule that only shows on the datacard."""
        name = re.sub(r"^\d\.\s+", "", name)
        self.tell(name)
        key = f"guest-{key_for(name)}"
        self.table("unautomated").setdefault(key, {"name": label(name, 60), "text": label(text, 900)})
        return key

    def borrow(self, key: str, mentions: Callable[[Any], Iterable[str]]) -> str:
        """Copies in a rule of another faction, with those that it needs."""
        known = key in self.shelves.common["rules"] or (self.host and key in self.host.rules)
        if not known and key not in self.data.get("rules", {}):
            self.table("rules")[key] = self.rules[key].plain()
            for other in mentions(self.rules[key]):
                self.borrow(other, mentions)
        return key

    def figure(self, profile: Profile, columns: str, least: int, most: int, blank: int) -> int:
        """A cell as a number that our rules can use. The player is told if that changes it."""
        text = profile.cell(*columns.split()).replace("−", "-").replace("–", "-")
        roll = re.match(r"([1-6]?D[36](?:\+\d)?)", text.replace(" ", ""), re.IGNORECASE)
        digits = re.search(r"-?\d{1,4}", text)
        if roll:
            amount = Amount.parse(roll[1])
            value = amount.plus + amount.dice * (amount.sides + 1) // 2
        else:
            value = int(digits[0]) if digits else blank
        kept = max(least, min(most, value))
        if roll or kept != value or (not digits and text.strip("- ")):
            self.changed(profile, columns, str(kept))
        return kept

    def dice(self, profile: Profile, columns: str, blank: str = "1") -> str:
        text = profile.cell(*columns.split()).strip('-"” ')
        try:
            return str(Amount.parse(text or blank))
        except ValueError:
            self.changed(profile, columns, blank)
            return blank

    def changed(self, profile: Profile, columns: str, played: str) -> None:
        column, was = columns.split()[0], label(profile.cell(*columns.split()), 30)
        heading = column.upper() if len(column) <= 2 else column
        include(self.notes, f'{profile.name}: its {heading} is "{was}" in the file, and is played as {played}.')

    def body_of(self, selection: Selection, stand_in: Profile) -> Profile:
        if selection.bodies:
            return Names((body.name, body) for body in selection.bodies).find(selection.name) or selection.bodies[0]
        include(self.notes, f"{selection.name} has no profile in the file, so it plays with an ordinary trooper's.")
        return stand_in

    def conversion(self, team: Json, arrivals: list[Arrival]) -> Conversion:
        if not arrivals:
            raise DataError("the roster has no models")
        points = round(self.roster.points, 2)
        record = {"guests": self.names, "not_automated": self.not_automated, "notes": self.notes}
        imported = {"points": int(points) if points == int(points) else points} | {k: v for k, v in record.items() if v}
        head = {"name": label(self.roster.name), "faction": self.faction_id}
        size = {"points": self.roster.limit} if self.roster.limit else {}
        return Conversion(head | size | team | {"guests": {"imported": imported} | self.data}, arrivals)
