"""The installed factions, teams, missions, battlefields and generators of one edition, found by id, name or path."""

import re
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Generic, TypeVar

from wargame import editions
from wargame.editions.base import Faction, Mission, Team
from wargame.errors import DataError
from wargame.files.documents import Json, blaming, read, take
from wargame.files.folders import installed
from wargame.files.foreign import foreign_team
from wargame.files.guests import with_guests
from wargame.names import find, squash
from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.worlds import Generator, generate

T = TypeVar("T", Faction, Team, Mission, Battlefield, Generator)


def as_path(wanted: str) -> Path | None:
    """The path, if the text is one and not a name."""
    path = Path(wanted)
    return path if path.suffix.lower() in (".toml", ".json", ".ros", ".rosz") or len(path.parts) > 1 else None


class Shelf(Generic[T]):
    """The files of one kind in one folder. A file is read when it is first needed."""

    def __init__(self, kind: str, folder: Path, build: Callable[[Json], T], edition: str) -> None:
        self.kind, self._edition = kind, edition
        self._build: Callable[[Json], T] = build
        self._paths = {path.stem: path for path in sorted(folder.glob("*.toml")) if not path.name.startswith("_")}
        self._loaded: dict[str, T] = {}

    def ids(self) -> list[str]:
        return list(self._paths)

    def __getitem__(self, key: str) -> T:
        if key not in self._loaded:
            self._loaded[key] = self.load(self._paths[key])
        return self._loaded[key]

    def items(self) -> list[tuple[str, T]]:
        return [(key, self[key]) for key in self._paths]

    def match(self, wanted: str) -> str | None:
        """The id that is spelled like this. Reads no file."""
        return next((key for key in self._paths if squash(key) == squash(wanted)), None)

    def id_of(self, wanted: str) -> str:
        return self.match(wanted) or find(
            wanted, [(name, key) for key, thing in self.items() for name in (key, thing.name)], self.kind
        )

    def get(self, wanted: str) -> T:
        path = as_path(wanted)
        return self.load(path) if path else self[self.id_of(wanted)]

    def load(self, path: Path) -> T:
        with blaming(path):
            data = read(path, self.kind)
            edition = take(data, "edition")
            if edition is not None and squash(str(edition)) != squash(self._edition):
                raise DataError(f'it is for the edition "{edition}", not {self._edition}')
            return self._build(data)


@lru_cache(maxsize=16)
def _generated(shelf: Shelf[Generator], key: str, seed: int, large: bool) -> Battlefield:
    return generate(shelf[key], seed, large)


class Library:
    def __init__(self, name: str) -> None:
        self.edition = edition = editions.edition(name)
        self._armies, scenarios = installed("assets") / "armies" / edition.id, installed("scenarios") / edition.id
        self.factions = Shelf("faction", self._armies, lambda data: edition.faction(data, self.common), edition.id)
        self.teams = Shelf("team", scenarios / "teams", self.team_from, edition.id)
        self.missions = Shelf("mission", scenarios / "missions", edition.mission, edition.id)
        self.battlefields = Shelf(
            "battlefield", scenarios / "battlefields", lambda d: parse(Battlefield, d), edition.id
        )
        self.generators = Shelf("generator", scenarios / "generators", lambda d: parse(Generator, d), edition.id)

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
        names = [(name, key) for key, field in self.battlefields.items() for name in (key, field.name)]
        return self.battlefield(
            find(wanted, names + [(key, key) for key in self.generators.ids()], "battlefield"), seed
        )

    @cached_property
    def common(self) -> Json:
        """The common files as one. Their tables are merged."""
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

    def faction_for(self, data: Json) -> Faction:
        """The faction of a roster's contents, with its guests."""
        faction, guests = (take(dict(data), key) for key in ("faction", "guests"))
        if faction is None:
            raise DataError("faction: Field required")
        return with_guests(self, str(faction), guests) if guests else self.factions[self.factions.id_of(str(faction))]

    def team_from(self, data: Json) -> Team:
        """A roster's contents, without their header."""
        return self.edition.team(data, self.faction_for(data))

    def team(self, wanted: str) -> Team:
        """A faction's default team, a ready-made team, or a roster file: ours or another program's."""
        if (path := as_path(wanted)) and (imported := foreign_team(self, path)):
            return imported
        if as_path(wanted) or self.teams.match(wanted):
            return self.teams.get(wanted)
        if faction := self.factions.match(wanted):
            return self.teams[self.factions[faction].team]
        names = [(name, faction.team) for key, faction in self.factions.items() for name in (key, faction.short or key)]
        names += [(name, key) for key, team in self.teams.items() for name in (key, team.name)]
        return self.teams[find(wanted, names, "team or faction")]

    def kindred(self, team: Team) -> list[Team]:
        """The ready-made teams of its faction, if it is one of them."""
        if team.guests:
            return []
        stem = self.factions.id_of(team.faction)
        found = [self.teams[key] for key in self.teams.ids() if key.startswith(stem)]
        return found if any(each is team for each in found) else []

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


def library(name: str = editions.DEFAULT_EDITION) -> Library:
    return _library(editions.edition(name).id)
