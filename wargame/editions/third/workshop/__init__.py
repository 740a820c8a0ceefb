"""Choosing a third-edition army.

A place is a unit's number, then that of each attached unit in turn. Like models within a unit add `~number`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

from wargame.editions.base import Breach, Json, Place
from wargame.editions.third import display, recruitment
from wargame.editions.third.armies import Faction
from wargame.editions.third.cards import Card, card_of
from wargame.editions.third.honours import gained
from wargame.editions.third.lists import Choice, Force, Member, Team
from wargame.editions.third.words import Slot
from wargame.editions.third.workshop.members import Catalogue, apart
from wargame.editions.third.workshop.sheets import kit_of, sheet_of
from wargame.editions.third.workshop.units import UnitOptions, describe, smallest
from wargame.editions.workshop import Group, Option, Row, Sheet, Workshop, spliced
from wargame.names import plural
from wargame.schema import parse

_MOST_DETACHMENTS = 4
_APPEAL = {Slot.HQ: 0.4, Slot.ELITES: 1.0, Slot.TROOPS: 2.0, Slot.FAST: 1.0, Slot.HEAVY: 1.0}
"""In the order of an army list."""


class _Unfinished(Team):
    units: tuple[Choice, ...] = ()


def _split(place: Place) -> tuple[Place, int | None]:
    """The unit's place, and the number of the models in it."""
    return (place[:-1], ~place[-1]) if place[-1] < 0 else (place, None)


def _unit_at(team: Team, place: Place) -> Choice:
    choice = team.units[place[0]]
    for step in place[1:]:
        choice = choice.attached[step]
    return choice


def _replaced(units: Sequence[Choice], place: Place, new: Sequence[Choice]) -> tuple[Choice, ...]:
    if len(place) > 1:
        parent = units[place[0]]
        new = [parent.model_copy(update={"attached": _replaced(parent.attached, place[1:], new)})]
    return spliced(units, place[0], *new)


def _with(team: Team, place: Place, *new: Choice) -> Team:
    return team.model_copy(update={"units": _replaced(team.units, place, new)})


def _with_models(team: Team, unit: Place, number: int, *new: Member) -> Team:
    choice = _unit_at(team, unit)
    models = spliced(choice.models, number, *new)
    return _with(team, unit, *[choice.model_copy(update={"models": models})] * bool(models))


class ThirdWorkshop(Workshop[Team, Faction]):
    step = 250
    usual_limit = 1000
    upgrades = 9
    follows_mission = True

    def __init__(self, faction: Faction, installed: Faction | None, mission: Any, side: int = 0) -> None:
        super().__init__(faction, installed, mission, side)
        self.chart = mission.chart(side)
        self._inspector, self._catalogue = recruitment.Inspector(faction), Catalogue(faction)
        self._card = lru_cache(maxsize=1024)(
            lambda unit, member, honours: card_of(faction, faction.entry(unit), member, gained(honours))
        )

    def cards(self, choice: Choice) -> list[Card]:
        return [self._card(choice.unit, member, choice.honours) for member in choice.models]

    def read(self, data: Json) -> Team:
        team = parse(_Unfinished, data)
        return parse(Force, {"faction": self.faction, "team": parse(Team, data)}).team if team.units else team

    def blank(self, name: str, faction: str) -> Team:
        return self.read({"name": name, "faction": faction, "points": self.usual_limit})

    def limit(self, team: Team) -> int:
        """An army that names no size is of the next one up."""
        return team.points or max(self.usual_limit, -(-self.points(team) // self.step) * self.step)

    def points(self, team: Team) -> int:
        return self._inspector.points(team)

    def faults(self, team: Team) -> list[Breach]:
        return self._inspector.breaches(team, self.chart, specials=True)

    def notes(self, team: Team) -> list[str]:
        heroes = [each.unit for each in team.everything() if self.faction.entry(each.unit).special]
        return [f'{name} plays only with the optional rule "Special characters".' for name in heroes]

    def _is_guest(self, of: Card, unit: str) -> bool:
        if self.installed is None:
            return True
        named = {unit, of.kind.name, *(key for each in of.carried for key in (each.item, *each.upgrades))}
        return not named <= self._installed_names

    @cached_property
    def _installed_names(self) -> set[str]:
        known = self.installed or self.faction
        return {*known.wargear, *(kind.name for kind in known.models), *(entry.name for entry in known.units)}

    def _rows(self, choice: Choice, place: Place, heading: str) -> Iterator[Row]:
        entry, inner = self.faction.entry(choice.unit), []
        for number, (member, of) in enumerate(zip(choice.models, self.cards(choice), strict=True)):
            name, cost = f"{member.count} × " * (member.count > 1) + of.name, of.points * member.count
            look = display.standing(of), of.body(0)
            row = Row((*place, ~number), name, member.name or "", of.kind.name, of.kind.name, kit_of(of), cost, *look)
            inner.append(row._replace(size=member.count, depth=len(place), guest=self._is_guest(of, entry.name)))
        first, alone = inner[0], choice.size == 1
        given = choice.name or (first.given if alone else "")
        yield first._replace(
            place=place,
            name=given or entry.name,
            given=given,
            kind=entry.name,
            role=" · ".join(dict.fromkeys((entry.name, first.kind if alone else plural(choice.size, "model"))))
            + f" · {choice.experience:,} experience" * bool(choice.experience),
            kit=first.kit if alone else "",
            points=recruitment.seasoned(entry.points + sum(row.points for row in inner), choice),
            size=choice.size,
            depth=len(place) - 1,
            heading=heading,
            guest=any(row.guest for row in inner),
            inner=() if alone else tuple(inner),
        )
        for number, part in enumerate(choice.attached):
            yield from self._rows(part, (*place, number), heading)

    def rows(self, team: Team) -> list[Row]:
        slots = [recruitment.slot_of(self.faction.entry(choice.unit), choice) for choice in team.units]
        order = sorted(range(len(slots)), key=lambda place: [*_APPEAL, None].index(slots[place]))
        return [row for n in order for row in self._rows(team.units[n], (n,), slots[n] or "Other")]

    @cached_property
    def _smallest(self) -> dict[str, Choice]:
        return {entry.name: smallest(self.faction, entry) for entry in self.faction.units if entry.slot}

    def recruits(self, team: Team) -> list[Group]:
        chosen, groups = [self.faction.entry(choice.unit) for choice in team.units], []
        had = Counter(entry.name for entry in chosen)
        for slot in _APPEAL:
            options = []
            entries = [entry for entry in self.faction.units if entry.slot is slot]
            for entry in entries:
                new, guest = self._smallest[entry.name], not self.installed or entry.name not in self._installed_names
                more = team.model_copy(update={"units": (*team.units, new)})
                shunned = entry.special or (guest and self.installed)
                appeal = 0 if shunned else _APPEAL[slot] / len(entries) / (1 + had[entry.name])
                if slot is not Slot.HQ and self.cards(new)[0].independent:
                    appeal /= 10
                option = Option(entry.name, entry.name + " (guest)" * guest, describe(new), more=more)
                options.append(option._replace(appeal=appeal, place=(len(team.units),)))
            count = list(map(recruitment.slot_of, chosen, team.units)).count(slot)
            least, most = (each * team.detachments for each in self.chart.get(slot, (0, 0)))
            allowed = "" if slot not in self.chart else f": {count} of {most}" + f", at least {least}" * (count < least)
            groups += [Group(slot + allowed, options)] * bool(options)
        return groups

    def options(self, team: Team, place: Place) -> list[Group]:
        if not place:
            return self._detachments(team)
        unit, number = _split(place)
        offered = UnitOptions(self._catalogue, _unit_at(team, unit), partial(_with, team, unit))
        groups = offered.groups() if number is None else offered.member_groups(number)
        return [group for group in groups if group.options]

    def _detachments(self, team: Team) -> list[Group]:
        text = f"Each has a chart of its own. Several are for armies of over {recruitment.LARGE_GAME:,} points."
        options = []
        for count in range(1, max(_MOST_DETACHMENTS, team.detachments) + 1):
            more = None if count == team.detachments else team.model_copy(update={"detachments": count})
            options.append(Option(f"detachments:{count}", plural(count, "detachment"), text, int(not more), more))
        large = self.limit(team) > recruitment.LARGE_GAME or team.detachments > 1
        return [Group("Detachments", options, free=True)] * large

    def sheet(self, team: Team, place: Place) -> Sheet:
        if not place:
            return Sheet()
        unit, number = _split(place)
        cards = self.cards(_unit_at(team, unit))
        return sheet_of(cards if number is None else [cards[number]])

    def renamed(self, team: Team, place: Place, name: str | None) -> Team:
        """A unit of one model shares its name with that model. Of several like models, one is named."""
        unit, number = _split(place)
        choice = _unit_at(team, unit)
        if number is None:
            team = _with(team, unit, choice.model_copy(update={"name": name}))
        if number is not None or choice.size == 1:
            member = choice.models[number or 0]
            named = member.model_copy(update={"name": name})
            several = member.count > 1 and name and not member.name
            team = _with_models(team, unit, number or 0, *(apart(member, named) if several else (named,)))
        return team

    def copied(self, team: Team, place: Place) -> tuple[Team, Place]:
        unit, number = _split(place)
        choice = _unit_at(team, unit)
        if number is None:
            return _with(team, unit, choice, choice.raw()), (*unit[:-1], unit[-1] + 1)
        member = choice.models[number]
        twin = member.model_copy(update={"name": None, "count": 1})
        return _with_models(team, unit, number, member, twin), (*unit, ~(number + 1))

    def removed(self, team: Team, place: Place) -> Team:
        unit, number = _split(place)
        return _with(team, unit) if number is None else _with_models(team, unit, number)


WORKSHOP = ThirdWorkshop
