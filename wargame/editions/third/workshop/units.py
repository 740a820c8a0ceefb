"""What a unit may be given: more models, options for all or for some of them, and the units that come with it."""

from collections.abc import Callable, Iterator, Sequence

from wargame.editions.third import armies
from wargame.editions.third.armies import Bond, Entry, Faction, Line
from wargame.editions.third.lists import Choice, Member, Team
from wargame.editions.third.workshop.members import Catalogue, apart, cheapest, counting, takes, title_of
from wargame.editions.workshop import Group, Option, spliced, tallied
from wargame.limits import DEEPEST_PART

_BONDS = {Bond.TRANSPORT: "Transport", Bond.JOINED: "Joined by", Bond.SEPARATE: "Further units"}


def _recruit(entry: Entry, line: Line, count: int) -> Member:
    picks = [key for option in entry.options if takes(option, line.model) for key in cheapest(option)]
    return Member(model=line.model, count=count, options=tuple(picks))


def smallest(faction: Faction, entry: Entry, depth: int = 0) -> Choice:
    """The unit with only what it has to have."""
    models = [_recruit(entry, line, line.least) for line in entry.models if line.least and not line.instead]
    parts = [faction.entry(part.units[0]) for part in entry.parts for _ in range(part.least * (depth < DEEPEST_PART))]
    return Choice(
        unit=entry.name,
        models=tuple(models) or (_recruit(entry, entry.models[0], 1),),
        attached=tuple(smallest(faction, part, depth + 1) for part in parts),
    )


def describe(choice: Choice) -> str:
    return tallied(name for each in choice.family() for member in each.models for name in [member.model] * member.count)


class UnitOptions:
    """The options of one unit. `change` gives the army with another unit in its place."""

    def __init__(self, catalogue: Catalogue, choice: Choice, change: Callable[[Choice], Team]) -> None:
        self.catalogue, self.choice, self.change = catalogue, choice, change
        self.faction = catalogue.faction
        self.entry = self.faction.entry(choice.unit)

    def _line(self, member: Member) -> Line:
        return self.entry.line(member.model)

    def _having(self, models: Sequence[Member]) -> Team | None:
        """Like models are counted together, in the order of the entry's lines."""
        counts: dict[Member, int] = {}
        for member in models:
            counts[counting(member, 1)] = counts.get(counting(member, 1), 0) + member.count
        order = [line.model for line in self.entry.models]
        merged = [counting(member, count) for member, count in counts.items() if count]
        merged.sort(
            key=lambda member: (order.index(self._line(member).instead or self._line(member).model), member.count)
        )
        return self.change(self.choice.model_copy(update={"models": tuple(merged)})) if merged else None

    def _one_becomes(self, member: Member, *new: Member) -> Team | None:
        return self._having(spliced(self.choice.models, self.choice.models.index(member), *apart(member, *new)))

    def _plainest(self, members: Sequence[Member]) -> Member | None:
        return min(members, key=lambda m: (bool(m.name), len(m.options) + len(m.wargear), -m.count), default=None)

    def _of(self, model: str | None) -> list[Member]:
        return [member for member in self.choice.models if self._line(member).model == model]

    def _newcomer(self, line: Line) -> Member:
        """It has what the unit's other models all have."""
        picks: list[str] = []
        like = self._plainest(self._of(line.model))
        for option in (each for each in self.entry.options if takes(each, line.model)):
            mates = [member for member in self.choice.models if takes(option, self._line(member).model)]
            model = mates[0] if option.all and mates else like if option.least else None
            picks += (model and self.catalogue.picks(self.entry, model, option)) or cheapest(option)
        return Member(model=line.model, options=tuple(picks))

    def _promoted(self, member: Member, line: Line) -> Team | None:
        """One of these becomes a model of another line, and keeps what that may have."""
        new = self._newcomer(line)
        for option in (each for each in self.entry.options if takes(each, line.model) and not each.all):
            if picks := self.catalogue.picks(self.entry, member, option):
                new = self.catalogue.picking(self.entry, new, option, picks)
        keeps = set(self._line(member).armoury) <= set(line.armoury)
        kept = {"wargear": member.wargear, "without": member.without} if keeps else {}
        return self._one_becomes(member, new.model_copy(update={"name": member.name, **kept}))

    def _models(self) -> Group:
        entry, options = self.entry, []
        for line in entry.models:
            own, base = self._of(line.model), self._plainest(self._of(line.instead))
            stand_ins = [member for member in self.choice.models if self._line(member).instead == line.model]
            count, plainest = sum(member.count for member in own), self._plainest(own)
            appeal = 0.0
            if base:
                more, appeal = self._promoted(base, line), 0.5
            elif stand_ins and count + sum(member.count for member in stand_ins) >= line.most:
                more = self._promoted(stand_ins[-1], line)
            elif line.instead and (
                rivals := [m for m in self.choice.models if self._line(m).instead == line.instead and m not in own]
            ):
                more = self._promoted(rivals[-1], line)
            else:
                more, appeal = self._having([*self.choice.models, self._newcomer(line)]), 4.0 if line.most > 1 else 0.5
            if plainest and line.instead:
                less = self._promoted(plainest, entry.line(line.instead))
            else:
                less = self._one_becomes(plainest) if plainest else None
            size = str(line.most) if line.least == line.most else f"{line.least} to {line.most}"
            text = f"Up to {line.most}, each in place of a {line.instead}." if line.instead else f"The unit has {size}."
            options.append(Option(f"model:{line.model}", line.model, text, count, more, less, line.most > 1, appeal))
        fixed = len(entry.models) == 1 and entry.models[0].least == entry.models[0].most == self.choice.size
        return Group("Models", [] if fixed else options)

    def _for_all(self, option: armies.Option) -> Iterator[Group]:
        catalogue, entry, models = self.catalogue, self.entry, self.choice.models
        takers = [member for member in models if takes(option, self._line(member).model)]

        def picked(picks: Sequence[str]) -> Team:
            armed = [catalogue.picking(entry, each, option, picks) if each in takers else each for each in models]
            return self.change(self.choice.model_copy(update={"models": tuple(armed)}))

        if takers:
            title = title_of(option) + ", for all" * (self.choice.size > 1)
            picks = max((catalogue.picks(entry, member, option) for member in takers), key=len)
            yield from catalogue.pick_groups(option, picks, title, picked)

    def _for_some(self, option: armies.Option) -> Group:
        """Each click arms one more model, or takes it from one."""
        catalogue, entry, options = self.catalogue, self.entry, []
        takers = [member for member in self.choice.models if takes(option, self._line(member).model)]
        picks = {member: catalogue.picks(entry, member, option) for member in takers}
        armed = [member for member in takers if picks[member]]
        full = option.most is not None and sum(member.count for member in armed) >= option.most
        for key in option.offers if takers else ():
            having = [member for member in armed if key in picks[member]]
            others = [member for member in armed if member not in having]
            bare = None if full else self._plainest([member for member in takers if not picks[member]])
            shown = catalogue.offered(option, key)._replace(taken=sum(m.count for m in having), stacks=option.most != 1)
            if taker := bare or self._plainest(others):
                new = catalogue.picking(entry, taker, option, [key])
                gains = len(new.options) > len(taker.options)
                appeal = gains * (0.1 if option.most is None else 6) / len(option.offers)
                shown = shown._replace(more=self._one_becomes(taker, new), appeal=appeal)
            if having and not option.least:
                shown = shown._replace(
                    less=self._one_becomes(having[-1], catalogue.picking(entry, having[-1], option, ()))
                )
            options.append(shown)
        most = "" if option.most is None else ": one model" if option.most == 1 else f": up to {option.most} models"
        return Group(title_of(option) + most, options)

    def _parts(self) -> Iterator[Group]:
        choice, groups = self.choice, dict[Bond, list[Option]]()

        def attaching(parts: Sequence[Choice]) -> Team:
            return self.change(choice.model_copy(update={"attached": tuple(parts)}))

        for part in self.entry.parts:
            taken = [each for each in choice.attached if self.entry.part(each.unit) is part]
            for name in part.units:
                entry = self.faction.entry(name)
                own = [n for n, each in enumerate(choice.attached) if self.faction.entry(each.unit) is entry]
                new = smallest(self.faction, entry)
                shown = Option(f"part:{name}", name, describe(new), len(own), stacks=part.most > 1)
                if own:
                    shown = shown._replace(less=attaching(spliced(choice.attached, own[-1])))
                if part.most == 1 and taken and not own:
                    shown = shown._replace(
                        more=attaching(spliced(choice.attached, choice.attached.index(taken[0]), new))
                    )
                elif part.most > 1 or not own:
                    appeal = 0 if entry.special else 0.8 / len(part.units)
                    shown = shown._replace(more=attaching([*choice.attached, new]), appeal=appeal)
                groups.setdefault(part.bond, []).append(shown)
        return (Group(_BONDS[bond], options) for bond, options in groups.items())

    def member_groups(self, place: int) -> list[Group]:
        models, member = self.choice.models, self.choice.models[place]

        def becoming(*new: Member) -> Team:
            return self.change(self.choice.model_copy(update={"models": spliced(models, place, *new)}))

        groups = [
            *self.catalogue.options(self.entry, member, becoming),
            *self.catalogue.armoury(self.entry, member, becoming),
        ]
        if member.count > 1:
            split = becoming(*apart(member, member))
            text = "To give it a name or wargear of its own."
            groups.insert(
                0, Group(f"These {member.count} are alike", [Option("apart", "Set one apart", text, more=split)])
            )
        return groups

    def groups(self) -> list[Group]:
        """A unit of one model has that model's options too."""
        options, alone = self.entry.options, self.choice.size == 1
        groups = [self._models()]
        groups += [self._for_some(each) for each in options if not each.all and each.picks == 1 and not alone]
        groups += [group for each in options if each.all for group in self._for_all(each)]
        return [*groups, *self._parts(), *(self.member_groups(0) if alone else ())]
