"""The factions, teams, missions, battlefields and generators of one edition, found by id, name or path."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from wargame import editions
from wargame.editions.base import Faction, Mission, Plan, Team
from wargame.errors import DataError
from wargame.files.documents import Json, blaming, read, read_for, take, text_of
from wargame.files.folders import installed
from wargame.files.foreign import foreign_team
from wargame.files.guests import with_guests
from wargame.files.homebrew import Homebrew
from wargame.files.user_files import UserFile, factions_among, glimpse, user_files
from wargame.files.vetting import locating
from wargame.names import did_you_mean, find, nearest, slug, squash
from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.worlds import Generator, generate

T = TypeVar("T", Faction, Team, Mission, Battlefield, Generator, Plan)


def as_path(wanted: str) -> Path | None:
    """The path, if the text is one and not a name."""
    path = Path(wanted)
    return path if path.suffix.lower() in (".toml", ".json", ".ros", ".rosz") or len(path.parts) > 1 else None


class Shelf(Generic[T]):
    """The files of one kind: the installed ones, each read when it is first needed, and then the user's."""

    def __init__(self, kind: str, folder: Path, build: Callable[[Json], T], edition: str) -> None:
        self.kind, self._edition = kind, edition
        self.build: Callable[[Json], T] = build
        self._paths = {path.stem: path for path in sorted(folder.glob("*.toml")) if not path.name.startswith("_")}
        self._loaded: dict[str, T] = {}
        self.homebrew: dict[str, T] = {}
        self.broken: dict[str, str] = {}
        """The fault of each of the user's files that is left off, by the names that it would have had."""

    def share(self, other: "Shelf[T]") -> None:
        """An installed file that either has read is not read again."""
        self._loaded = other._loaded

    def ids(self) -> list[str]:
        return [*self._paths, *self.homebrew]

    def __getitem__(self, key: str) -> T:
        if key in self.homebrew:
            return self.homebrew[key]
        if key not in self._paths:
            return self[self.id_of(key)]
        if key not in self._loaded:
            self._loaded[key] = self.load(self._paths[key])
        return self._loaded[key]

    def items(self) -> list[tuple[str, T]]:
        return [(key, self[key]) for key in self.ids()]

    def key_of(self, thing: T) -> str | None:
        """Its id, if it came from here. Reads no file."""
        return next((key for key, each in (self._loaded | self.homebrew).items() if each is thing), None)

    def installed_with(self, key: str, value: str) -> list[T]:
        """The installed ones that have this text under a key of their first table. The others are not parsed."""
        return [self[each] for each, path in self._paths.items() if _glimpsed(path, key) == squash(value)]

    def match(self, wanted: str) -> str | None:
        """The id that is spelled like this. Reads no file."""
        bare = squash(wanted)
        return next((key for key in self.ids() if key == wanted or squash(key) == bare), None)

    def refuse_broken(self, wanted: str) -> None:
        if fault := self.broken.get(squash(wanted)):
            raise DataError(fault)

    def id_of(self, wanted: str) -> str:
        if found := self.match(wanted):
            return found
        self.refuse_broken(wanted)
        return find(wanted, [(name, key) for key, thing in self.items() for name in (key, thing.name)], self.kind)

    def get(self, wanted: str) -> T:
        path = as_path(wanted)
        return self.load(path) if path else self[self.id_of(wanted)]

    def load(self, path: Path) -> T:
        with blaming(path):
            data = read_for(path, self.kind, self._edition)
            with locating(data):
                return self.build(data)


@cache
def _glimpsed(path: Path, key: str) -> str:
    return squash(glimpse(text_of(path), key))


def _with_common_names(fault: str, data: Json, common: Json) -> str:
    """An edition suggests only names that the faction has. A misspelt one may have been meant for a common one."""
    found = re.match(r'Unknown (wargear|rule) "(.+?)"\.', fault)
    if not found:
        return fault
    table = "rules" if found[1] == "rule" else "wargear"
    own, shared = take(dict(data), table) or {}, common.get(table, {})
    if found[2] in shared and take(dict(data), "points") is not None:
        return f'the wargear "{found[2]}" needs a price in [points], even if that is 0'
    near = nearest(found[2], [*map(slug, own), *shared])
    return f"{found[0]} {did_you_mean(near)}" if near else fault


@lru_cache(maxsize=16)
def _generated(shelf: Shelf[Generator], key: str, seed: int, large: bool) -> Battlefield:
    return generate(shelf[key], seed, large)


class Library:
    """The user's files are on its shelves as they were when it was made, so nothing goes from under an open screen."""

    def __init__(self, name: str, plain: "Library | None" = None, files: tuple[UserFile, ...] = ()) -> None:
        """`plain` is the same edition's library without the user's files."""
        self._plain = plain
        self.edition = edition = editions.edition(name)
        self._armies, scenarios = installed("assets") / "armies" / edition.id, installed("scenarios") / edition.id
        self.factions = Shelf("faction", self._armies, self.faction_from, edition.id)
        self.teams = Shelf("team", scenarios / "teams", self.team_from, edition.id)
        self.missions = Shelf("mission", scenarios / "missions", edition.mission, edition.id)
        self.battlefields = Shelf(
            "battlefield", scenarios / "battlefields", lambda d: parse(Battlefield, d), edition.id
        )
        self.generators = Shelf("generator", scenarios / "generators", lambda data: parse(Generator, data), edition.id)
        self.plans = Shelf("plan", scenarios / "plans", self.plan_from, edition.id)
        self.shelves: dict[str, Shelf[Any]] = {
            shelf.kind: shelf
            for shelf in (self.factions, self.teams, self.missions, self.battlefields, self.generators, self.plans)
        }
        for kind, shelf in plain.shelves.items() if plain else ():
            self.shelves[kind].share(shelf)
        self._homebrew = Homebrew(self, files)
        self._homebrew.shelve()

    def troubles(self) -> list[str]:
        """Why each of the user's files that is meant for these shelves is not on them."""
        return self._homebrew.troubles(lambda name: library(name)._homebrew)

    def trouble_with(self, path: Path) -> str | None:
        """Why this file is left off the shelves, if it is one of the user's."""
        faults = self._homebrew.faults.items()
        return next(
            (fault.removeprefix(f"{file.path}: ") for file, fault in faults if file.path.resolve() == path.resolve()),
            None,
        )

    def generator_in(self, wanted: str) -> tuple[str, int | None] | None:
        """The generator that a choice of battlefield names, if any, and the seed after its colon."""
        name, colon, seed = wanted.partition(":")
        if as_path(wanted) or not (key := self.generators.match(name)):
            return None
        if colon and not re.fullmatch(r"-?[0-9]{1,30}", seed.strip()):
            raise DataError(f'"{wanted}": the seed after the colon must be a whole number, as in {key}:7.')
        return key, int(seed) if colon else None

    def battlefield(self, wanted: str, seed: int, large: bool = False) -> Battlefield:
        """A file, a designed table, or a generator's table for its own seed or else this one."""
        if found := self.generator_in(wanted):
            return _generated(self.generators, found[0], seed if found[1] is None else found[1], large)
        if as_path(wanted) or self.battlefields.match(wanted):
            return self.battlefields.get(wanted)
        name, colon, _ = wanted.partition(":")
        if colon and self.battlefields.match(name):
            known = ", ".join(self.generators.ids()) or "none"
            raise DataError(f'"{name}" is a fixed battlefield, and takes no seed. The generators: {known}.')
        self.battlefields.refuse_broken(name)
        self.generators.refuse_broken(name)
        names = [(name, key) for key, field in self.battlefields.items() for name in (key, field.name)]
        return self.battlefield(
            find(wanted, names + [(key, key) for key in self.generators.ids()], "battlefield"), seed
        )

    @cached_property
    def common(self) -> Json:
        """The common files as one. Their tables are merged."""
        if self._plain:
            return self._plain.common
        merged: Json = {}
        for path in sorted(self._armies.glob("_common/*.toml")):
            with blaming(path):
                data = read(path, "common")
                for key, new in data.items():
                    if isinstance(new, dict) and (twice := sorted(merged.get(key, {}).keys() & new.keys())):
                        raise DataError(f"{key}.{twice[0]} is in another common file too")
            take(data, "edition")
            merged |= {key: merged.get(key, {}) | new if isinstance(new, dict) else new for key, new in data.items()}
        return merged

    def faction_from(self, data: Json) -> Faction:
        """A faction's contents, without their header. It need not name a team."""
        data = dict(data)
        team = take(data, "team")
        try:
            return self.edition.faction(data | {"team": "none" if team is None else team}, self.common)
        except DataError as error:
            raise DataError(_with_common_names(str(error), data, self.common)) from None

    def faction_for(self, data: Json) -> Faction:
        """The faction of a roster's contents, with its guests."""
        faction, guests = (take(dict(data), key) for key in ("faction", "guests"))
        if faction is None:
            raise DataError("faction: Field required")
        return with_guests(self, str(faction), guests) if guests else self.factions[self.factions.id_of(str(faction))]

    def team_from(self, data: Json) -> Team:
        """A roster's contents, without their header."""
        return self.edition.team(data, self.faction_for(data))

    def _require_table(self, wanted: str) -> None:
        """One that is on the shelves. It is not generated, which takes time."""
        if as_path(wanted):
            raise DataError(f'"{wanted}" is a path. Put the file in your folder, and give its id.')
        if not self.generator_in(wanted):
            self.battlefield(wanted, 0)

    def plan_from(self, data: Json) -> Plan:
        """A plan's contents, without their header. What it names has to be on the shelves."""
        plan = self.edition.plan(data)
        for setting in plan.settings():
            for key, require in (("mission", self.missions.id_of), ("battlefield", self._require_table)):
                try:
                    if wanted := getattr(setting, key):
                        require(wanted)
                except DataError as error:
                    raise DataError(f"{setting.key}[{setting.place + 1}].{key}: {error}") from None
        return plan

    def team(self, wanted: str) -> Team:
        """A faction's default team, a ready-made team, a roster of the user's, or a file: ours or another program's."""
        if (path := as_path(wanted)) and (imported := foreign_team(self, path)):
            return imported
        if as_path(wanted) or self.teams.match(wanted):
            return self.teams.get(wanted)
        if faction := self.factions.match(wanted):
            return self.teams[self.factions[faction].team]
        rosters = self.rosters()
        if roster := next((path for key, path in rosters.items() if squash(key) == squash(wanted)), None):
            return self.teams.load(roster)
        self.teams.refuse_broken(wanted)
        self.factions.refuse_broken(wanted)
        names = [(name, faction.team) for key, faction in self.factions.items() for name in (key, faction.short or key)]
        names += [(name, key) for key, team in self.teams.items() for name in (key, team.name)]
        names += [(name, str(each.path)) for each in self._rosters() for name in (each.id, each.name) if name]
        names += [(faction.name, faction.team) for _, faction in self.factions.items()]
        return self.teams.get(find(wanted, names, "team or faction"))

    def _rosters(self) -> list[UserFile]:
        return [each for each in user_files() if each.is_roster and each.may_be_for(self.edition.id)]

    def rosters(self) -> dict[str, Path]:
        """The user's rosters as they are now, by id. They are not on the shelves, and may be broken."""
        return {each.id: each.path for each in self._rosters()}

    def kindred(self, team: Team) -> list[Team]:
        """The ready-made teams of its faction, if it is one of them. Homebrew is no kin to an installed team."""
        if team.guests or (key := self.teams.key_of(team)) is None:
            return []
        faction, own = self.factions.id_of(team.faction), self.teams.homebrew
        kin = [each for each in own.values() if not each.guests and self.factions.id_of(each.faction) == faction]
        return self.teams.installed_with("faction", faction) + (kin if key in own else [])

    def third_party(self, switch: str, value: str) -> Json:
        """The team that a switch brings in, with its faction, as a set-up holds them."""
        faction = self.factions.load(self._armies / f"_{switch}.toml")
        path = installed("scenarios") / self.edition.id / switch / f"{value}.toml"
        shelf = Shelf("team", path.parent, lambda data: self.edition.team(data, faction), self.edition.id)
        return {"faction": faction, "team": shelf[value]}

    def faction_of(self, team: Team) -> Faction:
        return self.faction_for({"faction": team.faction, "guests": team.guests})


@cache
def _library(edition: str) -> Library:
    return Library(edition)


@lru_cache(maxsize=6)
def _with_homebrew(edition: str, files: tuple[UserFile, ...]) -> Library:
    return Library(edition, _library(edition), files)


def library(name: str = editions.DEFAULT_EDITION, also: Sequence[Path] = ()) -> Library:
    """With the user's files as they are now, and ahead of them any factions among the files `also`."""
    edition = editions.edition(name).id
    found = [*factions_among(also), *user_files()]
    files = tuple(each for each in found if not each.is_roster and each.may_be_for(edition))
    return _with_homebrew(edition, files) if files else _library(edition)
