"""The workshop in which a player changes roster cards and makes out new ones."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wargame.editions.base import Breach, Place
from wargame.editions.third.armies import Bond
from wargame.editions.third.campaign.cardfile import MOST_CARDS, OPEN, is_overfull, name_of, units_in
from wargame.editions.third.campaign.changes import changes, leadership
from wargame.editions.third.campaign.pages import File
from wargame.editions.third.campaign.picking import Picker
from wargame.editions.third.lists import Choice, Team
from wargame.editions.third.missions import Chart
from wargame.editions.third.words import Slot
from wargame.editions.third.workshop import ThirdWorkshop
from wargame.editions.workshop import Group
from wargame.limits import MOST_MODELS
from wargame.names import plural, squash

_UNNUMBERED = 10**6


def chart_words(chart: Chart, times: int = 1) -> str:
    rows = [
        (slot, *chart[slot]) for slot in (Slot.HQ, Slot.ELITES, Slot.TROOPS, Slot.FAST, Slot.HEAVY) if slot in chart
    ]
    return ", ".join(f"{slot} {f'{least * times}–' * (least < most)}{most * times}" for slot, least, most in rows)


class FileWorkshop(ThirdWorkshop):
    """The file follows no chart and no limit, but the next battle's army has to come out of it."""

    follows_mission = False

    def __init__(self, picker: Picker, file: File) -> None:
        super().__init__(picker.faction, picker.faction, OPEN)
        self.picker, self.hint = picker, file.army
        self.filed = {unit.card: unit for unit in units_in(file.cards)}

    def limit(self, team: Team) -> int:
        return self.picker.points

    def budget(self, team: Team) -> None:
        return None

    def summary(self, team: Team) -> str:
        return f"{plural(len(team.units), 'card')}, {self.points(team):,} points on file"

    def options(self, team: Team, place: Place) -> list[Group]:
        return super().options(team, place) if place else []

    def _is_forged(self, unit: Choice) -> bool:
        old = self.filed.get(unit.card) if unit.card else unit.model_copy(update={"experience": 0, "honours": ()})
        same = old and (squash(old.unit), old.experience, old.honours) == (
            squash(unit.unit),
            unit.experience,
            unit.honours,
        )
        entry = self.faction.entry(unit.unit)
        return not same or any(part.card and entry.part(part.unit).bond is Bond.TRANSPORT for part in unit.attached)

    def _card_faults(self, card: Choice) -> Iterator[Breach]:
        yield from self.picker.inspector.unit(card).faults
        if not self.faction.entry(card.unit).slot:
            yield Breach(f"{card.unit} comes only as part of another unit.", "part")
        for unit in card.family():
            if self._is_forged(unit):
                yield Breach(f"{name_of(unit)}: its past is not what is on file.", "past")
            if self.faction.entry(unit.unit).special and not self.picker.specials:
                yield Breach(f"{unit.unit} is a special character, and those are switched off.", "specials")

    def faults(self, team: Team) -> list[Breach]:
        found = [
            fault._replace(place=(place, *fault.place))
            for place, card in enumerate(team.units)
            for fault in self._card_faults(card)
        ]
        if any(count > 1 for count in Counter(unit.card for unit in units_in(team.units)).values()):
            found.append(Breach("Two units have the same roster card.", "past"))
        if is_overfull(team.units):
            found.append(Breach(f"A file holds {MOST_CARDS} cards and {MOST_MODELS:,} models.", "full"))
        return found

    def _army(self, team: Team) -> Sequence[Choice]:
        cards = [c if c.card else c.model_copy(update={"card": _UNNUMBERED + n}) for n, c in enumerate(team.units)]
        return self.picker.pick(cards, self.hint)

    def _terms(self) -> str:
        return f"{self.picker.points:,} points: {chart_words(self.picker.chart, self.picker.times)}".removesuffix(": ")

    def review(self, team: Team) -> list[Breach]:
        if (found := self.faults(team)) or self._army(team):
            return found
        return [Breach(f"These cards make no army for the battle ({self._terms()}).", "army", passing=True)]

    def notes(self, team: Team) -> list[str]:
        found = [f"The battle is for {self._terms()}."]
        if army := self._army(team):
            found.append(f"These cards make an army of {self.picker.cost(army):,} points.")
        for unit in (each for each in units_in(team.units) if each.experience and each.card in self.filed):
            if count := len(list(changes(self.faction, self.filed[unit.card], unit))):
                tests = plural(count, "Leadership test")
                found.append(f"{name_of(unit)} takes {tests} on {leadership(self.faction, unit)}, or loses experience.")
        return found
