"""Fitting a ready-made army to another force organisation chart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wargame.editions.third.armies import Entry, Faction
from wargame.editions.third.lists import Choice, Team
from wargame.editions.third.missions import Chart
from wargame.editions.third.recruitment import Inspector, breaches, points, slot_of, unit_points
from wargame.editions.third.words import Slot

_MOST_CHANGES = 60


def one_more(choice: Choice) -> Choice:
    """With one more of its commonest model."""
    most = max(choice.models, key=lambda member: member.count)
    models = tuple([m.model_copy(update={"count": m.count + 1}) if m is most else m for m in choice.models])
    return choice.model_copy(update={"models": models})


class _Facts(NamedTuple):
    choice: Choice
    entry: Entry
    cost: int


class _Fitting:
    def __init__(self, team: Team, faction: Faction, chart: Chart, spares: Sequence[Team], specials: bool) -> None:
        self.team, self.faction, self.chart, self.specials = team, faction, chart, specials
        self.limit, self.units = team.points or points(faction, team), list(team.units)
        self.pool = list({repr(choice): choice for each in (team, *spares) for choice in each.units}.values())
        self._inspector = Inspector(faction)
        self._known: dict[int, _Facts] = {}
        self._grown: dict[int, Choice | None] = {}

    def facts(self, choice: Choice) -> _Facts:
        """Kept by the choice's identity, since looking up its names is slow."""
        if id(choice) not in self._known:
            cost = sum(unit_points(self.faction, each) for each in choice.family())
            self._known[id(choice)] = _Facts(choice, self.faction.entry(choice.unit), cost)
        return self._known[id(choice)]

    def cost(self, *choices: Choice) -> int:
        return sum(self.facts(choice).cost for choice in choices)

    def slot(self, choice: Choice) -> Slot | None:
        return slot_of(self.facts(choice).entry, choice)

    def is_required(self, choice: Choice) -> bool:
        return self.facts(choice).entry.required

    def within(self, slot: Slot | None) -> list[Choice]:
        return [choice for choice in self.units if self.slot(choice) is slot]

    def least(self, slot: Slot | None) -> int:
        return self.chart[slot][0] * self.team.detachments if slot and slot in self.chart else 0

    def army(self, units: Sequence[Choice]) -> Team:
        return self.team.model_copy(update={"units": tuple(units)})

    def allows(self, units: Sequence[Choice]) -> bool:
        """Whether nothing is wrong with it but its cost, and what may still be missing."""
        counts = Counter(map(self.slot, units))
        if any(counts[slot] > most * self.team.detachments for slot, (_, most) in self.chart.items()):
            return False
        ceilings = {slot: (0, most) for slot, (_, most) in self.chart.items()}
        army = self.army(units).model_copy(update={"points": max(self.limit, self.cost(*units))})
        return not self._inspector.breaches(army, ceilings, self.specials, whole=False)

    def swapped(self, place: int, choice: Choice) -> list[Choice]:
        return [*self.units[:place], choice, *self.units[place + 1 :]]

    def trim(self) -> None:
        """The cheapest go from each part of the chart that is too full."""
        for slot, (_, most) in self.chart.items():
            best_first = sorted(self.within(slot), key=lambda each: (not self.is_required(each), -self.cost(each)))
            for choice in best_first[most * self.team.detachments :]:
                self.units.remove(choice)

    def complete(self) -> None:
        for slot in self.chart:
            while len(self.within(slot)) < self.least(slot):
                fitting = [each for each in self.pool if self.slot(each) is slot and self.allows([*self.units, each])]
                if not fitting:
                    break
                self.units.append(min(fitting, key=self.cost))

    def is_spare(self, choice: Choice) -> bool:
        slot = self.slot(choice)
        return len(self.within(slot)) > self.least(slot) and not self.is_required(choice)

    def exchanges(self) -> Iterator[list[Choice]]:
        """The army with one choice changed for another from the same part of the list."""
        for place, old in enumerate(self.units):
            for new in self.pool:
                if new.unit == old.unit or (self.slot(new) is self.slot(old) and not self.is_required(old)):
                    yield self.swapped(place, new)

    def economise(self) -> None:
        while (over := self.cost(*self.units) - self.limit) > 0:
            if spare := list(filter(self.is_spare, self.units)):
                self.units.remove(min(spare, key=lambda each: (self.cost(each) < over, abs(self.cost(each) - over))))
                continue
            cheaper = [units for units in self.exchanges() if self.cost(*units) < self.limit + over]
            if not (cheaper := list(filter(self.allows, cheaper))):
                return
            self.units = min(cheaper, key=lambda units: self.cost(*units))

    def enlist(self) -> bool:
        """Adds the dearest choice that fits, of a kind that the army has the fewest of."""
        had = Counter(choice.unit for choice in self.units)
        for choice in sorted(self.pool, key=lambda each: (had[each.unit], -self.cost(each))):
            if self.cost(*self.units, choice) <= self.limit and self.allows([*self.units, choice]):
                self.units.append(choice)
                return True
        return False

    def trade_up(self) -> bool:
        spent = self.cost(*self.units)
        dearer = [units for units in self.exchanges() if spent < self.cost(*units) <= self.limit]
        best = next(filter(self.allows, sorted(dearer, key=lambda units: -self.cost(*units))), None)
        self.units = best or self.units
        return best is not None

    def grown(self, choice: Choice) -> Choice | None:
        """If its list allows that."""
        larger = one_more(choice)
        return larger if self.allows([larger]) else None

    def reinforce(self) -> bool:
        """Adds a model to each unit that can take one."""
        before = self.units
        for place, choice in enumerate(before):
            if id(choice) not in self._grown:
                self._grown[id(choice)] = self.grown(choice)
            if (larger := self._grown[id(choice)]) and self.cost(*self.swapped(place, larger)) <= self.limit:
                self.units = self.swapped(place, larger)
        return self.units is not before

    def fill(self) -> None:
        """More units first, then more rank and file, and last dearer units for cheaper ones."""
        for _ in range(_MOST_CHANGES):
            if not (self.enlist() or self.reinforce() or self.trade_up()):
                return


def adapted(team: Team, faction: Faction, chart: Chart, spares: Sequence[Team], specials: bool = False) -> Team:
    """It keeps what it can, and spends the points of what it cannot on units from the faction's other armies."""
    if not breaches(team, faction, chart, specials):
        return team
    fitting = _Fitting(team, faction, chart, spares, specials)
    fitting.trim()
    fitting.complete()
    fitting.economise()
    fitting.fill()
    return fitting.army(fitting.units)
