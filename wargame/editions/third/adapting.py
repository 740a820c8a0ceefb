"""Fitting a ready-made army to another force organisation chart."""

from collections.abc import Sequence

from wargame.editions.third.armies import Faction
from wargame.editions.third.lists import Choice, Team
from wargame.editions.third.missions import Chart
from wargame.editions.third.recruitment import breaches, points, unit_points
from wargame.editions.third.words import Slot


class _Fitting:
    def __init__(self, team: Team, faction: Faction, chart: Chart, spares: Sequence[Team], specials: bool) -> None:
        self.specials = specials
        self.team, self.faction, self.chart = team, faction, chart
        self.limit, self.units = team.points or points(faction, team), list(team.units)
        self.pool = [choice for each in (team, *spares) for choice in each.units]

    def cost(self, *choices: Choice) -> int:
        return sum(unit_points(self.faction, each) for choice in choices for each in choice.family())

    def slot(self, choice: Choice) -> Slot | None:
        return self.faction.entry(choice.unit).slot

    def within(self, slot: Slot | None) -> list[Choice]:
        return [choice for choice in self.units if self.slot(choice) is slot]

    def army(self, units: Sequence[Choice]) -> Team:
        return self.team.model_copy(update={"units": tuple(units)})

    def allows(self, units: Sequence[Choice]) -> bool:
        """Whether nothing is wrong with it but what may still be missing."""
        most = {slot: (0, most) for slot, (_, most) in self.chart.items()}
        return not breaches(
            self.army(units).model_copy(update={"points": None}), self.faction, most, self.specials, whole=False
        )

    def trim(self) -> None:
        for slot, (_, most) in self.chart.items():
            dearest = sorted(
                self.within(slot), key=lambda each: (not self.faction.entry(each.unit).required, -self.cost(each))
            )
            for choice in dearest[most:]:
                self.units.remove(choice)

    def complete(self) -> None:
        for slot, (least, _) in self.chart.items():
            while len(self.within(slot)) < least:
                fitting = [each for each in self.pool if self.slot(each) is slot and self.allows([*self.units, each])]
                if not fitting:
                    break
                self.units.append(min(fitting, key=self.cost))

    def economise(self) -> None:
        while (over := self.cost(*self.units) - self.limit) > 0:
            spare = [
                each
                for each in self.units
                if len(self.within(slot := self.slot(each))) > self.chart.get(slot or Slot.HQ, (0, 0))[0]
                and not self.faction.entry(each.unit).required
            ]
            swaps = [
                (old, new)
                for old in self.units
                for new in self.pool
                if new.unit == old.unit or self.slot(new) is self.slot(old) is not Slot.HQ
            ]
            swaps = [(old, new) for old, new in swaps if self.cost(new) < self.cost(old)]
            if spare:
                self.units.remove(min(spare, key=lambda each: (self.cost(each) < over, abs(self.cost(each) - over))))
            elif swaps:
                old, new = max(swaps, key=lambda pair: self.cost(pair[0]) - self.cost(pair[1]))
                self.units[self.units.index(old)] = new
            else:
                return

    def fill(self) -> None:
        """New kinds of unit first, the dearest that fits, and then more rank and file."""
        for choice in sorted(self.pool * 3, key=lambda each: -self.cost(each)):
            if self.cost(*self.units, choice) <= self.limit and self.allows([*self.units, choice]):
                self.units.append(choice)
        for n in [*range(len(self.units))] * 10:
            choice = self.units[n]
            most = max(choice.models, key=lambda member: member.count)
            grown = tuple([m.model_copy(update={"count": m.count + 1}) if m is most else m for m in choice.models])
            units = [*self.units[:n], choice.model_copy(update={"models": grown}), *self.units[n + 1 :]]
            if self.cost(*units) <= self.limit and self.allows(units):
                self.units = units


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
