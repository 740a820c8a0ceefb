"""What in a tree of selections is a unit, what is a model, and what is an upgrade."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from wargame.editions.foreign.matching import Names, words
from wargame.editions.foreign.tree import Selection
from wargame.editions.third.armies import Bond, Entry, Faction, Line
from wargame.editions.third.importing import names
from wargame.editions.third.importing.armoury import differences, is_armoured

_KITTED = re.compile(r"\s+(?:w/\s*|with\s+)", re.IGNORECASE)


@dataclass
class Squad:
    """A unit as the file has it."""

    selection: Selection
    entry: Entry | None
    models: list[Selection] = field(default_factory=list)
    promotions: list[Selection] = field(default_factory=list)
    """Each turns one of its models into something better."""
    shared: list[Selection] = field(default_factory=list)
    """Wargear that is chosen for the unit, and not for one model."""
    attached: list["Squad"] = field(default_factory=list)
    cost: float = 0
    """What it costs besides."""
    alone: bool = False
    """The selection is itself the model."""


def title(model: Selection) -> tuple[str, str]:
    """`Attack Bike with Multi-melta` as the model and its wargear."""
    name, *kit = _KITTED.split(model.name, maxsplit=1)
    return name, "".join(kit)


def is_follower(selection: Selection) -> bool:
    """It has a profile of its own, and not that of what it makes of its bearer or summons."""
    return bool(Names((body.name, True) for body in selection.bodies).find(selection.name))


def line_for(faction: Faction, entry: Entry, model: Selection, promoted: bool = False) -> Line | None:
    """The line that it is most like by name, profile and price. None if it is a model that we lack."""
    name = names.MODELS.get((entry.name, model.name), title(model)[0])
    idle = (faction.name, "Upgrade", "Team")
    theirs = [name, *(body.name for body in model.bodies)]
    best: tuple[float, Line | None] = (0, None)
    for line in entry.models:
        ours, price = Names([(line.model, True)], idle=idle), model.cost / model.number
        exact = 4 if ours.find(name) else 2 if any(map(ours.find, theirs)) else 0
        own = set(words(line.model))
        overlap = max(len(own & set(words(each))) / len(own | set(words(each))) for each in theirs)
        telling = set(words(name)) - set(words(faction.name))
        overlap += len(own & set(words(name))) / len(own) + 2 * bool(telling and telling <= own)
        off = min((differences(body, faction.kind(line.model)) for body in model.bodies), default=0)
        priced = price == line.points - (entry.line(line.instead).points if promoted and line.instead else 0)
        dear = price > 1.5 * line.points + 10 and bool(line.points)
        # With no word of its name to go by, it can only be the rank and file, and at their price.
        common = line.most == max(each.most for each in entry.models) and (priced or not price or not line.points)
        stranger = not exact and own.isdisjoint(words(name)) and not common
        if exact == 4 or (not dear and not stranger and ((exact and off <= 2) or off <= priced + (overlap >= 1))):
            score = 10 + exact + 1.5 * overlap + 2 * priced - off + 0.01 * line.most + 3 * promoted * bool(line.instead)
            best = max(best, (score, line), key=lambda each: each[0])
    return best[1]


class Sorter:
    def __init__(self, faction: Faction | None, skip: Callable[[Selection], object]) -> None:
        self.faction, self.skip = faction, skip
        self.entries = names.entries(faction) if faction else Names[Entry](())
        self.items = names.wargear(faction)

    def _echo(self, entry: Entry) -> Entry | None:
        """The part for the further models of an entry whose models each act alone."""
        parts = [self.faction.entry(name) for part in entry.parts for name in part.units] if self.faction else []
        return next((part for part in parts if part.models == entry.models), None)

    def _entry(self, selection: Selection, parent: Entry | None) -> Entry | None:
        entry, faction = self.entries.find(selection.name), self.faction
        if not entry or not faction:
            return None
        other, sign = names.VARIANTS.get(entry.name, ("", ""))
        if other and (selection.is_in(sign) or any(words(c.name) == words(sign) for c in selection.children)):
            return faction.entry(other)
        parts = [name for part in parent.parts for name in part.units] if parent else []
        if not parent and not entry.slot:
            return next((each for each in faction.units if each.slot and self._echo(each) == entry), entry)
        for name in (names.PARTS.get(entry.name), entry.name):
            if name in parts:
                return faction.entry(name)
        return entry

    def _is_named_model(self, selection: Selection, entry: Entry | None) -> bool:
        return bool(entry and Names((line.model, True) for line in entry.models).find(selection.name))

    def _is_model(self, selection: Selection, entry: Entry | None) -> bool:
        return selection.type == "model" or bool(selection.bodies) or self._is_named_model(selection, entry)

    def _is_promotion(self, selection: Selection, entry: Entry | None) -> bool:
        if selection.type == "model" or not self._is_model(selection, entry):
            return False
        line = line_for(self.faction, entry, selection) if entry and self.faction else None
        cheap = line and line.instead and not selection.bodies and selection.cost / selection.number < line.points
        return bool(cheap) or "upgrade" in words(selection.name)

    def _holds_models(self, selection: Selection) -> bool:
        """A model's wargear may have a profile too, and an upgrade may call itself a model."""
        return any(
            (each.type == "model" and (each.bodies or not selection.bodies))
            or (each.bodies and not selection.bodies and selection.type != "model" and not self.items.find(each.name))
            or (each.type != "model" and not each.bodies and self._holds_models(each))
            for each in selection.children
        )

    def _is_unit(self, child: Selection, parent: Selection, entry: Entry | None) -> bool:
        if self._is_named_model(replace(child, name=title(child)[0]), entry):
            return False
        if child.type != "model" and self._holds_models(child):
            return True
        if not child.bodies:
            # A vehicle's profile may be blank.
            ours = self.entries.find(child.name) if child.type != "model" else None
            armoured = ours and self.faction and self.faction.kind(ours.models[0].model).armour
            return child.type == "unit" or bool(armoured)
        others = [body for each in (parent, *parent.children) if each is not child for body in each.bodies]
        lone = bool(parent.bodies and parent.cost)
        return is_armoured(child.bodies[0]) and (lone or not all(map(is_armoured, others)) or child.type == "unit")

    def _retinue(self, squad: Squad, followers: list[Selection]) -> Squad:
        """The models that a hero's selection holds directly."""
        faction, entry = self.faction, None
        if faction:
            heroes = [squad.entry] if squad.entry else faction.units
            joined = [n for e in heroes for part in e.parts if part.bond is Bond.JOINED for n in part.units]
            parts = list(map(faction.entry, joined))
            found = [part for part in parts if any(self._is_named_model(each, part) for each in followers)]
            if squad.entry:
                # A pet alone is no bodyguard.
                troops = [each for each in followers if each.type == "model" or not is_follower(each)]
                found += [part for part in parts if any(line_for(faction, part, each) for each in troops)]
                found += parts if troops and len(parts) == 1 else []
            entry = next(iter(found), None)
        name = entry.name if entry else f"{squad.selection.name}'s retinue"
        return Squad(Selection(name, "unit"), entry, followers)

    def _follows(self, child: Selection) -> bool:
        """Whether what a hero has chosen is a model. Some that have a profile are wargear in our lists."""
        armed = child.children or any(each.is_weapon for each in child.profiles)
        stands = child.type == "model" or armed or is_follower(child)
        return bool(child.bodies and stands) and not self.items.find(child.name)

    def _filled(self, selection: Selection, entry: Entry | None) -> Squad:
        squad = Squad(selection, entry, cost=selection.cost)
        lone = bool(selection.cost and (selection.bodies or (selection.is_in("HQ") and not entry)))
        for child in selection.children:
            if self._is_unit(child, selection, entry):
                squad.attached += self.squads(child, entry)
            elif lone and not self._follows(child):
                squad.shared.append(child)
            elif self._is_promotion(child, entry):
                squad.promotions.append(child)
            else:
                (squad.models if self._is_model(child, entry) else squad.shared).append(child)
        known = entry or selection.bodies or selection.type == "model"
        if lone or (known and not squad.models and (selection.cost or not squad.attached)):
            weapons = [each for each in squad.shared if each.cost and any(p.is_weapon for p in each.profiles)]
            if not selection.cost and weapons and (not entry or entry.models[0].most > 1):
                # A battery lists only its guns.
                squad.models = [replace(each, type="model") for each in weapons]
                squad.shared = [each for each in squad.shared if each not in weapons]
                return squad
            followers, squad.cost, squad.alone = squad.models, 0, True
            squad.models, squad.shared = [replace(selection, children=tuple(squad.shared))], []
            if followers:
                squad.attached.insert(0, self._retinue(squad, followers))
        elif entry and (echo := self._echo(entry)) and squad.models:
            first, *rest = (single for model in squad.models for single in model.singles())
            squad.models = [first]
            squad.attached += [Squad(Selection(echo.name, "unit"), echo, [each]) for each in rest]
        return squad

    def squads(self, selection: Selection, parent: Entry | None = None) -> Iterator[Squad]:
        for single in selection.singles():
            squad = self._filled(single, self._entry(single, parent))
            if squad.models:
                yield squad
            elif not squad.attached:
                self.skip(single)
            else:
                yield from self._unwrapped(squad, parent)

    def _unwrapped(self, heading: Squad, parent: Entry | None) -> Iterator[Squad]:
        """A selection with no models of its own is a platoon under its command squad, or only a heading."""
        parts = {name for part in heading.entry.parts for name in part.units} if heading.entry else set()
        troops = [
            each for each in heading.attached if not (each.alone and any(map(is_armoured, each.selection.bodies)))
        ]
        commands = [each for each in troops if re.search(r"command|\bhq\b", each.selection.name, re.IGNORECASE)]
        others = [each for each in troops if not each.entry or each.entry.name not in parts]
        head = (commands or others or troops or heading.attached)[0]
        rest = [each for each in heading.attached if each is not head]
        if heading.entry and (commands or not head.entry):
            head = self._filled(head.selection, heading.entry)
        elif not head.entry and (entry := self._entry(head.selection, parent)):
            head = self._filled(head.selection, entry)
        outer = heading.selection
        head.selection = replace(
            head.selection,
            custom_name=outer.custom_name or head.selection.custom_name,
            categories=outer.categories + head.selection.categories,
        )
        head.cost += heading.cost
        head.shared += heading.shared
        head.promotions += heading.promotions
        head.attached += rest
        yield head
