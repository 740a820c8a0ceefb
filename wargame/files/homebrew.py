"""Puts the user's files on a library's shelves, and keeps the reason for each that is left off."""

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any

from wargame import editions
from wargame.errors import DataError
from wargame.files.documents import blaming, take, without_header
from wargame.files.starters import starter_team
from wargame.files.user_files import SHELVED, UserFile
from wargame.files.vetting import locating
from wargame.names import slug, squash

if TYPE_CHECKING:
    from wargame.files.library import Library

_SHARED_NAMES = {"faction": "team", "team": "faction", "battlefield": "generator", "generator": "battlefield"}
"""One flag takes the ids of both."""
_ANY_EDITION = ("battlefield", "generator")


class Homebrew:
    def __init__(self, library: "Library", files: tuple[UserFile, ...]) -> None:
        self.library, self.files = library, files
        self.shelved: dict[UserFile, str] = {}
        self.faults: dict[UserFile, str] = {}

    def shelve(self) -> None:
        """Factions go before the teams that need them."""
        for file in sorted(self.files, key=lambda each: ("", *SHELVED).index(each.kind)):
            self._attempt(file, self._place)
        for file in [each for each in self.shelved if each.kind == "faction"]:
            self._attempt(file, self._give_team)

    def _attempt(self, file: UserFile, work: Callable[[UserFile], None]) -> None:
        try:
            if file.fault:
                raise DataError(file.fault)
            with blaming(file.path):
                work(file)
        except DataError as error:
            self._leave_off(file, str(error))
        except Exception as error:
            # However odd a file is, the game has to start.
            self._leave_off(file, f"{file.path}: the game cannot use it ({type(error).__name__}: {error})")

    def _leave_off(self, file: UserFile, fault: str) -> None:
        self.faults[file] = fault
        for kind in [file.kind] if file.kind else SHELVED:
            shelf = self.library.shelves[kind]
            shelf.homebrew.pop(self.shelved.pop(file, ""), None)
            shelf.broken |= {squash(name): fault for name in (file.id, file.name) if name}

    def _place(self, file: UserFile) -> None:
        shelf, data = self.library.shelves[file.kind], without_header(file.document, file.kind)
        take(data, "edition")
        with locating(data):
            thing = shelf.build(data)
        if file.kind == "team":
            self.library.edition.muster(thing, self.library.faction_of(thing))
        self.shelved[file] = key = self._free_id(file, thing)
        shelf.homebrew[key] = thing

    def _free_id(self, file: UserFile, thing: Any) -> str:
        """That of the file's name, or else that of the name inside it."""
        shelves = [self.library.shelves[kind] for kind in (file.kind, _SHARED_NAMES.get(file.kind, file.kind))]
        taken = {squash(key): shelf.kind for shelf in shelves for key in shelf.ids()}
        if file.kind == "team" and not thing.guests:
            own = self.library.factions.id_of(thing.faction)
            if own in self.library.factions.homebrew and not self.library.teams.match(own):
                del taken[squash(own)]
        wanted = [key for key in (file.id, slug(thing.name)) if key]
        if free := next((key for key in wanted if squash(key) not in taken), None):
            return free
        clash = f'there is a {taken[squash(wanted[0])]} "{wanted[0]}" already' if wanted else "its name has no letters"
        raise DataError(f"{clash}. Give the file a name of its own")

    def _give_team(self, file: UserFile) -> None:
        """The team that the faction names, or else its first, or else one that is made up."""
        factions, teams, key = self.library.factions, self.library.teams, self.shelved[file]
        own = [name for name, team in teams.homebrew.items() if not team.guests and factions.id_of(team.faction) == key]
        if not own:
            ids = (f"{key}-starter{f'-{n}' * (n > 1)}" for n in count(1))
            own = [next(each for each in ids if not teams.match(each))]
            teams.homebrew[own[0]] = starter_team(self.library, factions[key], key)
        named = next((name for name in own if squash(name) == squash(factions[key].team)), own[0])
        factions.homebrew[key] = factions[key].model_copy(update={"team": named})

    def troubles(self, homebrew_of: Callable[[str], "Homebrew"]) -> list[str]:
        """A file that names no edition is at fault only if no edition can use it."""
        found, edition = [], self.library.edition
        for file, fault in self.faults.items():
            if file.edition or file.fault or file.kind in _ANY_EDITION:
                found.append(fault)
            elif not any(file in homebrew_of(other.id).shelved for other in editions.editions()):
                found.append(f"{fault}\n  It names no edition, and was read as one for {edition.name}.")
        return found
