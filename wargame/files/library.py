"""The installed factions, teams, missions and battlefields of one edition, found by id, by name or by path."""

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Generic, TypeVar

from wargame import editions
from wargame.editions.base import Faction, Mission, Team
from wargame.errors import DataError
from wargame.files.documents import Json, blaming, read, take
from wargame.files.folders import installed
from wargame.names import find, squash
from wargame.schema import parse
from wargame.table.battlefield import Battlefield

T = TypeVar("T", Faction, Team, Mission, Battlefield)


def as_path(wanted: str) -> Path | None:
    """The path, if the text is one and not a name."""
    path = Path(wanted)
    return path if path.suffix.lower() in (".toml", ".json") or len(path.parts) > 1 else None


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


class Library:
    def __init__(self, name: str) -> None:
        self.edition = edition = editions.edition(name)
        self._armies, scenarios = installed("assets") / "armies" / edition.id, installed("scenarios") / edition.id
        self.factions = Shelf("faction", self._armies, lambda data: edition.faction(data, self._common), edition.id)
        self.teams = Shelf("team", scenarios / "teams", self._team, edition.id)
        self.missions = Shelf("mission", scenarios / "missions", edition.mission, edition.id)
        self.battlefields = Shelf(
            "battlefield", scenarios / "battlefields", lambda d: parse(Battlefield, d), edition.id
        )

    @cached_property
    def _common(self) -> Json:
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

    def _team(self, data: Json) -> Team:
        faction = take(dict(data), "faction")
        if faction is None:
            raise DataError("faction: Field required")
        return self.edition.team(data, self.factions[self.factions.id_of(str(faction))])

    def team(self, wanted: str) -> Team:
        """A faction's default team, a ready-made team, or a team file."""
        if as_path(wanted) or self.teams.match(wanted):
            return self.teams.get(wanted)
        if faction := self.factions.match(wanted):
            return self.teams[self.factions[faction].team]
        names = [(name, faction.team) for key, faction in self.factions.items() for name in (key, faction.short or key)]
        names += [(name, key) for key, team in self.teams.items() for name in (key, team.name)]
        return self.teams[find(wanted, names, "team or faction")]

    def third_party(self, switch: str, value: str) -> Json:
        """The team that a switch brings in, with its faction, as a set-up holds them."""
        faction = self.factions.load(self._armies / f"_{switch}.toml")
        path = installed("scenarios") / self.edition.id / switch / f"{value}.toml"
        shelf = Shelf("team", path.parent, lambda data: self.edition.team(data, faction), self.edition.id)
        return {"faction": faction, "team": shelf[value]}

    def faction_of(self, team: Team) -> Faction:
        return self.factions[self.factions.id_of(team.faction)]


@cache
def _library(edition: str) -> Library:
    return Library(edition)


def library(name: str = editions.DEFAULT_EDITION) -> Library:
    return _library(editions.edition(name).id)
