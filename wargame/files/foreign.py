"""Rosters that other programs saved."""

import multiprocessing
import re
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from wargame import editions
from wargame.editions.base import Edition, Faction, Team
from wargame.errors import DataError
from wargame.files.documents import Json, blaming, read, take
from wargame.files.guests import Record, record_of

if TYPE_CHECKING:
    from wargame.editions.foreign.guests import Arrival, Importer
    from wargame.files.library import Library

SUFFIXES = (".ros", ".rosz", ".json")


@dataclass(frozen=True)
class Imported:
    source: Path
    edition: Edition
    data: Json
    """The roster as one of our files has it."""
    team: Team
    faction: Faction
    arrivals: list[tuple["Arrival", int]]
    """Each with our points for it."""
    record: Record
    problems: list[str]

    @property
    def models(self) -> int:
        return sum(arrival.models for arrival, _ in self.arrivals)

    @property
    def points(self) -> int:
        return sum(points for _, points in self.arrivals)

    def save(self, path: Path | None = None) -> Path:
        """The only file that it writes over is a roster from an earlier import."""
        from wargame.files.rosters import save_roster

        if path and path.exists():
            if path.samefile(self.source):
                raise DataError(f"{path}: that is the file being imported. Choose another name for the roster.")
            if not path.is_file() or (path.stat().st_size and not _was_imported(path)):
                raise DataError(f"{path}: it is there already, and no import made it. Choose another name.")
        if path and path.suffix.lower() in (".ros", ".rosz"):
            raise DataError(f"{path}: the roster is TOML, so end its name in .toml.")
        return save_roster(self.edition.id, self.data, path)


def _was_imported(path: Path) -> bool:
    try:
        guests = take(read(path, "team"), "guests")
        return isinstance(guests, dict) and record_of(guests) is not None
    except (DataError, OSError):
        return False


def _importer(edition: Edition) -> "Importer":
    return cast("Importer", editions.part(edition.id, "importing"))


def _edition_of(head: Json, expected: Edition | None) -> Edition:
    from wargame.files.battlescribe.reading import text

    system, name = text(head, "gamesystemid").lower(), text(head, "gamesystemname")
    if expected and _importer(expected).claims(system, name):
        return expected
    for edition in editions.editions():
        if _importer(edition).claims(system, name):
            if expected:
                raise DataError(f"it is a roster for {edition.name}, not {expected.name}. Use -e {edition.id}")
            return edition
    game = f'it is a roster for "{name[:80]}"' if name else "the roster does not say which game it is for"
    raise DataError(f"{game}. Wargame plays {editions.IN_WORDS}")


def _converted(path: Path, expected: "Library | None") -> Imported:
    from wargame.editions.foreign.guests import Shelves
    from wargame.files.battlescribe.reading import roster_of
    from wargame.files.battlescribe.unpacking import unpack
    from wargame.files.library import library

    wanted = expected.edition if expected else None
    table = unpack(path, lambda head: _edition_of(head, wanted))
    edition = _edition_of(table, wanted)
    shelves, importer = expected or library(edition.id), _importer(edition)
    names = {key: key for key in shelves.factions.ids()}
    names = {faction.name: key for key, faction in shelves.factions.homebrew.items()} | names
    data, arrivals = importer.convert(roster_of(table, path.stem), Shelves(names, shelves.factions.get, shelves.common))
    team, faction = shelves.team_from(data), shelves.faction_for(data)
    switches = {switch.id: switch.default for switch in edition.switches}
    problems = edition.breaches(team, faction, shelves.missions[edition.default_mission], 0, switches)
    priced = list(zip(arrivals, importer.prices(team, faction), strict=True))
    return Imported(path, edition, data, team, faction, priced, record_of(team.guests) or Record(), problems)


def import_file(path: Path, shelves: "Library | None" = None) -> Imported:
    """Writes nothing. With `shelves`, a roster for another edition is refused."""
    with blaming(path):
        return _converted(path, shelves)


def is_foreign(path: Path) -> bool:
    """By its name or its first bytes. Our own rosters may be JSON too, and say so."""
    if path.suffix.lower() in (".ros", ".rosz"):
        return True
    with blaming(path), path.open("rb") as file:
        start = file.read(1 << 20).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    ours = re.search(rb'"\s*format\s*"\s*:', start, re.IGNORECASE)
    return start.startswith((b"PK\3\4", b"PK\5\6", b"<")) or (start.startswith(b"{") and not ours)


@lru_cache(maxsize=8)
def _fielded(shelves: "Library", path: Path, stamp: tuple[int, int]) -> Team:
    """The player is told once, and not again for each game or by each worker."""
    imported = import_file(path, shelves)
    for line in imported.record.remarks if multiprocessing.parent_process() is None else ():
        print(f"{path}: {line}", file=sys.stderr)
    return imported.team


def foreign_team(shelves: "Library", path: Path) -> Team | None:
    """None if the file is not another program's."""
    if not is_foreign(path):
        return None
    with blaming(path):
        status = path.stat()
    return _fielded(shelves, path, (status.st_mtime_ns, status.st_size))
