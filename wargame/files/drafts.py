"""A roster that is being built: saved at every change, with undo. And the user's rosters, as the menus list them."""

from pathlib import Path
from typing import Any, NamedTuple

from wargame.editions import edition, editions
from wargame.editions.workshop import Workshop, workshop
from wargame.errors import DataError
from wargame.files.documents import Json, blaming, read, read_for, take
from wargame.files.filing import unused_path
from wargame.files.folders import rosters_folder
from wargame.files.library import library
from wargame.files.rosters import roster_text
from wargame.files.storing import write
from wargame.files.undoing import Undoable
from wargame.files.user_files import UserFile, user_files
from wargame.files.vetting import locating


def workshop_for(edition: str, data: Json, mission: str | None = None, side: int = 0) -> Workshop[Any, Any]:
    """`data` are a roster's contents, of which only the faction and the guests matter."""
    shelves = library(edition)
    faction, installed = shelves.faction_for(data), None
    guests = take(dict(data), "guests") or {}
    if take(dict(guests), "name") is None:
        installed = shelves.faction_for({"faction": take(dict(data), "faction")})
    return workshop(edition, faction, installed, shelves.missions[mission or shelves.edition.default_mission], side)


class Draft(Undoable[Any]):
    def __init__(self, edition: str, shop: Workshop[Any, Any], team: Any, path: Path | None = None) -> None:
        super().__init__(team, rosters_folder(), path)
        self.edition, self.shop = edition, shop

    @property
    def team(self) -> Any:
        return self._now

    @classmethod
    def blank(cls, edition: str, faction: str) -> "Draft":
        shop = workshop_for(edition, {"faction": faction})
        return cls(edition, shop, shop.blank(f"My {shop.faction.short_name}"[:80], faction))

    @classmethod
    def copy_of(cls, edition: str, team: Any) -> "Draft":
        data = team.plain() | {"name": f"{team.name[:73]} (copy)"}
        shop = workshop_for(edition, data)
        return cls(edition, shop, shop.read(data))

    @classmethod
    def open(cls, edition: str, path: Path) -> "Draft":
        with blaming(path):
            data = read_for(path, "team", edition)
            with locating(data):
                shop = workshop_for(edition, data)
                return cls(edition, shop, shop.read(data), path)

    def check_for(self, mission: str, side: int) -> None:
        self.shop = workshop_for(self.edition, self.team.plain(), mission, side)

    def change(self, team: Any) -> None:
        """The team is read as a file would be, so that what is saved can always be opened."""
        team = self.shop.read(team.plain())
        if team.plain() != self.team.plain():
            self._become(team)

    def _text_of(self, state: Any) -> str:
        return roster_text(self.edition, state.plain())

    def _free_path(self) -> Path:
        return unused_path(self.folder, self.team.name)


class Saved(NamedTuple):
    path: Path
    name: str
    draft: Draft | None
    fault: str = ""
    """Why it cannot be opened."""


def _opened(edition: str, file: UserFile) -> Saved:
    try:
        draft = Draft.open(edition, file.path)
        return Saved(file.path, draft.team.name, draft)
    except DataError as error:
        return Saved(file.path, file.path.name, None, str(error).removeprefix(f"{file.path}: "))


def saved_rosters(edition: str) -> list[Saved]:
    """By name. A file that names no edition belongs to those that can read it, or if none can, to all."""
    found = []
    for file in (each for each in user_files() if each.is_roster and each.may_be_for(edition)):
        saved = _opened(edition, file)
        if saved.draft or file.edition or not any(_opened(other.id, file).draft for other in editions()):
            found.append(saved)
    return sorted(found, key=lambda saved: (not saved.draft, saved.name.casefold()))


def adopt(path: Path) -> str:
    """Puts a roster from elsewhere among the user's, as it is written. Returns its edition."""
    with blaming(path):
        said = take(read(path, "team"), "edition")
        candidates = [edition(str(said))] if said else editions()
        content = path.read_bytes()
    faults = []
    for each in candidates:
        try:
            name = Draft.open(each.id, path).team.name
        except DataError as error:
            faults.append(error)
            continue
        if path.parent.resolve() != rosters_folder().resolve():
            write(unused_path(rosters_folder(), name), content)
        return each.id
    raise faults[0]
