"""A campaign as the window shows it. It stands for one moment, so each display is worked out once."""

from functools import cached_property
from typing import NamedTuple

from wargame.editions.campaign.display import Atlas, Dossier
from wargame.editions.campaign.ledger import Entry
from wargame.editions.campaign.lull import standings
from wargame.editions.workshop import Cells
from wargame.engine.players import HUMAN
from wargame.files.campaigns import Kept

Series = dict[int, list[tuple[int, int]]]
"""For each seat, the number of battles fought and a measure's value then."""


class Standing(NamedTuple):
    seat: int
    status: str
    cells: Cells


class Board:
    def __init__(self, kept: Kept) -> None:
        self._kept, self.course, self.run = kept, kept.campaign.course, kept.campaign.run
        self.seats = range(len(self.run.ledger.seats))
        self.names = tuple(member.name for member in self.run.members)
        self.people = kept.campaign.people
        self.lines = sum(len(entry.lines) for entry in self.run.log)
        self._dossiers: dict[int, list[Dossier]] = {}

    def about(self, seat: int) -> str:
        player = self.run.ledger.seats[seat].player
        return f"{self.run.faction(seat).name} · {'a person' if player == HUMAN else f'computer ({player})'}"

    @cached_property
    def goal(self) -> str:
        return self.course.goal(self.run)

    @cached_property
    def standings(self) -> list[Standing]:
        return [self._standing(seat) for seat in standings(self.course, self.run)]

    def _standing(self, seat: int) -> Standing:
        run, battles = self.run, self.run.battles_of(seat)
        won, drawn = run.wins(seat), sum(each.winner is None for each in battles)
        record = ("Won", str(won)), ("Drawn", str(drawn)), ("Lost", str(len(battles) - won - drawn))
        status = self.course.status(run, seat) if run.ledger.seats[seat].active else "Dropped out"
        return Standing(seat, status, (*record, *self.course.standing(run, seat)))

    @cached_property
    def trends(self) -> dict[str, Series]:
        found: dict[str, Series] = {}
        for number, seat in enumerate(self.run.ledger.seats):
            now = {len(self.run.ledger.battles): self.course.measures(self.run, number)} if seat.active else {}
            for battles, measures in sorted((seat.trend | now).items()):
                for name, value in measures.items():
                    found.setdefault(name, {}).setdefault(number, []).append((battles, value))
        return found

    def dossiers(self, seat: int) -> list[Dossier]:
        if seat not in self._dossiers:
            self._dossiers[seat] = self.course.dossiers(self.run, seat)
        return self._dossiers[seat]

    @cached_property
    def atlas(self) -> Atlas | None:
        return self.course.atlas(self.run)

    @cached_property
    def recorded(self) -> set[int]:
        """The numbers of the battles that can be replayed."""
        battles = enumerate(self.run.ledger.battles, start=1)
        return {n for n, each in battles if each.how != "entered" and self._kept.battle_path(n).is_file()}

    def after(self, lines: int) -> list[Entry]:
        """The journal without so many of its first lines."""
        found = []
        for entry in self.run.log:
            if lines < len(entry.lines):
                found.append(entry.model_copy(update={"lines": entry.lines[max(0, lines) :]}))
            lines -= len(entry.lines)
        return found
