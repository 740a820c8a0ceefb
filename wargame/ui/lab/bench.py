"""The lab's reading and arithmetic. It runs in a worker, and hands the window plain values."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from wargame.editions.base import OddsReport
from wargame.editions.lab import Conditions, Subject, Weapon, lab_of
from wargame.errors import DataError
from wargame.files.library import library

FACTIONS, TEAMS, ROSTERS = GROUPS = ("Factions", "Ready-made teams", "Your rosters")
Outcome = OddsReport | str
"""Or why the attack cannot be made."""


class Origin(NamedTuple):
    group: str
    key: str
    """A faction's or a team's id, or a roster's path."""


class Pick(NamedTuple):
    """A model or a squad."""

    origin: Origin
    place: int
    name: str
    about: str
    size: int
    mixed: bool


class Source(NamedTuple):
    """A faction, a team or a roster. If it cannot be read it has no picks, and `about` says why."""

    origin: Origin
    name: str
    about: str
    picks: tuple[Pick, ...]


class Arm(NamedTuple):
    label: str
    reach: float | None
    carried: bool


class Armoury(NamedTuple):
    attacker: Pick
    arms: tuple[Arm, ...]


class Question(NamedTuple):
    attacker: Pick
    weapon: int
    target: Pick
    conditions: Conditions
    """Without a range."""


class Curve(NamedTuple):
    question: Question
    outcomes: tuple[Outcome, ...]
    """At 1", 2" and so on, as far as the weapon reaches. Close combat has just the one."""


def sweep(at: Callable[[int], Outcome], reach: int) -> tuple[Outcome, ...]:
    """Odds change only from one band of range to the next, so two ranges with the same steps stand for all between."""
    found = {inches: at(inches) for inches in {1, reach}}

    def fill(near: int, far: int) -> None:
        if found[near] == found[far] and not isinstance(found[near], str):
            found.update(dict.fromkeys(range(near, far), found[near]))
        elif (middle := (near + far) // 2) > near:
            found[middle] = at(middle)
            fill(near, middle)
            fill(middle, far)

    fill(1, reach)
    return tuple(found[inches] for inches in range(1, reach + 1))


class Bench:
    """What it has read stays as it was, so that a pick's place keeps its meaning."""

    def __init__(self, edition: str) -> None:
        self.shelves, self.lab = library(edition), lab_of(edition)
        self._read: dict[Origin, tuple[Source, list[Subject]]] = {}
        self._weapons: dict[Pick, list[Weapon]] = {}

    @cached_property
    def origins(self) -> list[Origin]:
        """The two default teams come first."""
        shelves = self.shelves
        found = [Origin(TEAMS, shelves.factions[key].team) for key in shelves.edition.default_teams]
        found += [Origin(ROSTERS, str(path)) for path in shelves.rosters().values()]
        found += [Origin(FACTIONS, key) for key in shelves.factions.ids()]
        return list(dict.fromkeys(found + [Origin(TEAMS, key) for key in shelves.teams.ids()]))

    def _contents(self, origin: Origin) -> tuple[str, str, list[Subject]]:
        shelves = self.shelves
        if origin.group == FACTIONS:
            faction = shelves.factions[origin.key]
            return faction.name, "", self.lab.issued(faction)
        team = shelves.team(origin.key)
        faction = shelves.faction_of(team)
        about = f"{faction.name} · {shelves.edition.muster(team, faction).points:,} points"
        return team.name, about, self.lab.fielded(faction, team)

    def read(self, origin: Origin) -> tuple[Source, list[Subject]]:
        if origin not in self._read:
            try:
                name, about, subjects = self._contents(origin)
            except DataError as error:
                name, about, subjects = Path(origin.key).name, str(error), []
            picks = tuple(Pick(origin, n, s.name, s.about, s.size, s.mixed) for n, s in enumerate(subjects))
            self._read[origin] = Source(origin, name, about, picks), subjects
        return self._read[origin]

    def subject(self, pick: Pick) -> Subject:
        return self.read(pick.origin)[1][pick.place]

    def weapons(self, pick: Pick) -> list[Weapon]:
        if pick not in self._weapons:
            self._weapons[pick] = self.lab.weapons(self.subject(pick))
        return self._weapons[pick]

    def armoury(self, pick: Pick) -> Armoury:
        return Armoury(pick, tuple(Arm(each.label, each.reach, each.carried) for each in self.weapons(pick)))

    def curve(self, question: Question) -> Curve:
        weapon, target = self.weapons(question.attacker)[question.weapon], self.subject(question.target)

        def at(inches: int | None) -> Outcome:
            try:
                return self.lab.odds(weapon, target, question.conditions._replace(range=inches))
            except DataError as error:
                return str(error)

        return Curve(question, (at(None),) if weapon.reach is None else sweep(at, max(1, math.floor(weapon.reach))))


@lru_cache(maxsize=1)
def _bench(edition: str, visit: int) -> Bench:
    return Bench(edition)


def work(
    edition: str, visit: int, listed: int, unarmed: Pick | None, questions: Sequence[Question]
) -> Iterator[Source | Armoury | Curve]:
    """The weapons of `unarmed`, then by turns the answers and the sources after the first `listed`."""
    bench = _bench(edition, visit)
    if unarmed:
        yield bench.armoury(unarmed)
    sources = (bench.read(origin)[0] for origin in bench.origins[listed:])
    for pair in zip_longest(map(bench.curve, questions), sources):
        yield from filter(None, pair)
