"""An army as a team file gives it, and what each of its models ends up with."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from wargame.editions import base
from wargame.editions.third.armies import Carried, Entry, Faction, Ids, Names
from wargame.editions.third.words import Honour
from wargame.limits import MOST_ATTACHED, MOST_MODELS, MOST_UNITS
from wargame.schema import Name, Schema, lookup

MOST_EXPERIENCE = 99_999


class Member(Schema):
    """Models that are alike."""

    model: Name
    count: Annotated[int, Field(ge=1, le=60)] = 1
    name: Name | None = None
    options: Ids = ()
    wargear: Names = ()
    """From the armoury."""
    without: Names = ()


class Choice(Schema):
    unit: Name
    name: Name | None = None
    models: Annotated[tuple[Member, ...], Field(min_length=1, max_length=60)]
    attached: Annotated[tuple["Choice", ...], Field(max_length=MOST_ATTACHED)] = ()
    experience: Annotated[int, Field(ge=0, le=MOST_EXPERIENCE)] = 0
    honours: Annotated[tuple[Honour, ...], Field(max_length=len(Honour))] = ()
    card: Annotated[int, Field(ge=1, le=10**6)] | None = None
    """The number of its roster card, within a campaign."""

    def family(self) -> Iterator["Choice"]:
        yield self
        for choice in self.attached:
            yield from choice.family()

    @property
    def size(self) -> int:
        return sum(member.count for member in self.models)

    def raw(self) -> "Choice":
        """Another like it, with no names and no past."""
        models = tuple(member.model_copy(update={"name": None}) for member in self.models)
        return Choice(unit=self.unit, models=models, attached=tuple(part.raw() for part in self.attached))


class Team(base.Team):
    detachments: Annotated[int, Field(ge=1, le=8)] = 1
    """Each has a chart of its own."""
    units: Annotated[tuple[Choice, ...], Field(min_length=1, max_length=MOST_UNITS)]

    def everything(self) -> list[Choice]:
        return [each for choice in self.units for each in choice.family()]


class Force(base.Force):
    faction: Faction
    team: Team

    @model_validator(mode="after")
    def _names_what_there_is(self) -> Self:
        self.faction.check()
        for choice in self.team.everything():
            entry = self.faction.entry(choice.unit)
            for part in choice.attached:
                entry.part(part.unit)
            for member in choice.models:
                kit(self.faction, entry, member)
            if len({bool(self.faction.kind(member.model).armour) for member in choice.models}) > 1:
                raise ValueError(f"{entry.name} mixes vehicles and troops")
        if sum(choice.size for choice in self.team.everything()) > MOST_MODELS:
            raise ValueError(f"an army has at most {MOST_MODELS} models")
        return self


def _drop(carried: list[Carried], text: str) -> None:
    wanted = Carried.parse(text)
    for each in carried:
        if each.item == wanted.item and wanted.mount in (None, each.mount):
            carried.remove(each)
            return


def kit(faction: Faction, entry: Entry, member: Member) -> list[Carried]:
    """What the model carries, after its options and its picks from the armoury."""
    line = entry.line(member.model)
    carried = list(map(Carried.parse, faction.kind(line.model).wargear))
    added = list(member.wargear)
    for key in member.options:
        option, offer = entry.offer(key, line.model)
        for text in option.replaces if offer.replaces is None else offer.replaces:
            _drop(carried, text)
        added += (
            (next(name for name, each in option.offers.items() if each is offer),)
            if offer.gives is None
            else offer.gives
        )
    ids = {key: key for key in faction.wargear}
    for text in member.without:
        _drop(carried, lookup(Carried.parse(text).item, ids, "wargear"))
    for item, upgrades, mount in map(Carried.parse, added):
        carried.append(
            Carried(lookup(item, ids, "wargear"), tuple([lookup(u, ids, "wargear") for u in upgrades]), mount)
        )
    return carried + [Carried.parse(text) for each in carried for text in faction.wargear[each.item].gives]
