"""From a roster's selections to the choices of an army."""

import re
from collections import Counter
from dataclasses import dataclass, field

from wargame.editions.base import Json
from wargame.editions.foreign.guests import Arrival, Conversion, Guests, Shelves, include, key_for, label, named, unused
from wargame.editions.foreign.matching import words
from wargame.editions.foreign.tree import Roster
from wargame.editions.third import recruitment
from wargame.editions.third.armies import Bond, Carried, Entry, Faction
from wargame.editions.third.importing import names
from wargame.editions.third.importing.armoury import Armoury, is_built_in
from wargame.editions.third.importing.squads import Sorter, Squad
from wargame.editions.third.importing.units import GUEST_WARGEAR, Unit
from wargame.editions.third.lists import Team
from wargame.editions.third.words import Slot
from wargame.errors import DataError
from wargame.limits import MOST_MODELS
from wargame.names import squash

_SYSTEM = "96e2-b781-50d7-3d18"


def claims(system_id: str, system_name: str) -> bool:
    name = squash(system_name)
    return system_id == _SYSTEM or bool(re.fullmatch(r"(warhammer|wh)?40(k|000)(3rd|third|3)(edition|ed|e)?", name))


@dataclass(eq=False)
class _Choice:
    name: str
    """Of its entry."""
    ours: Entry | None
    data: Json
    arrival: Arrival
    armoured: bool
    carries: bool
    alone: bool
    attached: list["_Choice"] = field(default_factory=list)

    def plain(self) -> Json:
        return self.data | ({"attached": [each.plain() for each in self.attached]} if self.attached else {})

    def arrivals(self) -> list[Arrival]:
        return [self.arrival, *(arrival for each in self.attached for arrival in each.arrivals())]


class _Mustering:
    def __init__(self, roster: Roster, shelves: Shelves) -> None:
        self.guests = Guests(roster, shelves, names.FACTIONS, ["Codex"])
        self.armoury = Armoury(self.guests)
        self.host: Faction | None = self.guests.host
        self._entries: dict[str, Json] = {}

    def check_rule(self, name: str) -> None:
        """Tells of a rule in the file that none of our army's stands for."""
        if not is_built_in(name) and not self.guests.has_rule(names.RULES.get(name, name)):
            self.guests.tell(name)

    def _kind(self, name: str) -> Json:
        made = next((each for each in self.guests.data.get("models", ()) if each["name"] == name), None)
        return made or (self.host.kind(name).plain() if self.host else {})

    def _guest_entry(self, squad: Squad, unit: Unit, top: bool, armoured: bool) -> Json:
        selection, guests = squad.selection, self.guests
        slot = next((slot for slot in Slot if selection.is_in(slot.value)), None)
        if top and not slot:
            slot = Slot.HEAVY if armoured else Slot.ELITES
            include(guests.notes, f"{selection.name} has no place on the chart in the file, and counts as {slot}.")
        entry: Json = {"slot": slot.value} if top and slot else {}
        entry |= {"points": max(-200, min(2000, round(squad.cost)))} if squad.cost else {}
        entry["models"] = [line | {"most": 0} for line in unit.lines]
        if (identity := repr((selection.name, entry))) not in self._entries:
            taken = [each["name"] for each in self._entries.values()]
            taken += [each.name for each in self.host.units] if self.host else []
            self._entries[identity] = {"name": unused(selection.name, taken)} | entry
            guests.listed("units").append(self._entries[identity])
            guests.welcome(selection.name)
        return self._entries[identity]

    @staticmethod
    def _extend(entry: Json, unit: Unit, members: list[Json]) -> None:
        """Adds a unit's guest lines and offers to its entry, which other units may have added to before."""
        for line in unit.lines:
            known = named(entry.setdefault("models", []), line["model"], "model")
            known |= line | {"most": min(60, max(known.get("most", 0), line["most"]))}
        renamed: dict[str, str] = {}
        for key, (name, offer) in unit.offers.items():
            option = named(entry.setdefault("options", []), name)
            offers = option.setdefault("offers", {})
            same = (each for each in offers if offers[each] == offer and each not in renamed.values())
            taken = [each for other in entry["options"] for each in other["offers"]]
            renamed[key] = next(same, None) or key_for(unused(key, taken))
            offers[renamed[key]] = offer
            option |= {"picks": 24} if name == GUEST_WARGEAR else {}
        for member in (member for member in members if "options" in member):
            member["options"] = [renamed.get(key, key) for key in member["options"]]

    def _detail(self, unit: Unit, members: list[Json]) -> str:
        items, found = self.armoury.items, []
        offers = {
            key: o.gives or (key,) for e in filter(None, [unit.entry]) for p in e.options for key, o in p.offers.items()
        }
        offers |= {key: offer["gives"] for key, (_, offer) in unit.offers.items()}
        for member in members:
            texts = [text for key in member.get("options", ()) for text in offers[key]] + member.get("wargear", [])
            gear = [
                " ".join(items[key].name if key in items else key for key in (*each.upgrades, each.item)).lower()
                for each in map(Carried.parse, texts)
            ]
            who = f"{member['name']}, {member['model']}" if "name" in member else member["model"]
            found.append(f"{member.get('count', 1)} × {who}" + f" ({', '.join(gear)})" * bool(gear))
        return " · ".join(found)

    def choices(self, squad: Squad, top: bool) -> _Choice:
        unit, selection = Unit(squad, self.guests, self.armoury), squad.selection
        members = unit.members()
        kinds = [self._kind(member["model"]) for member in members]
        armoured, detail = "armour" in kinds[0], self._detail(unit, members)
        if squad.entry:
            name = squad.entry.name
            if unit.lines or unit.offers:
                self._extend(named(self.guests.listed("units"), name), unit, members)
            for rule in (
                rule for each in (selection, *(f.model for f in unit.figures if f.line)) for rule in each.rules
            ):
                self.check_rule(rule.name)
        else:
            entry = self._guest_entry(squad, unit, top, armoured)
            self._extend(entry, unit, members)
            name = entry["name"]
        data: Json = {"unit": name} | ({"name": label(selection.custom_name)} if selection.custom_name else {})
        cost = squad.cost + sum(each.total for each in (*squad.models, *squad.promotions, *squad.shared))
        count = sum(member.get("count", 1) for member in members)
        arrival = Arrival(data.get("name", name), detail, count, cost, not squad.entry)
        carries = len(members) == 1 and "capacity" in kinds[0]
        choice = _Choice(name, squad.entry, data | {"models": members}, arrival, armoured, carries, squad.alone)
        choice.attached = [self.choices(each, top=False) for each in squad.attached]
        return choice

    def house(self, choices: list[_Choice]) -> list[_Choice]:
        """The file lists by themselves some who, in our lists, come with a unit. Each goes to the first with room."""
        hosts = list(choices)
        for host in hosts:
            hosts += host.attached
        kept = []
        for choice in choices:
            stray = choice.ours and not choice.ours.slot
            if home := next((each for each in hosts if stray and each is not choice and _has_room(each, choice)), None):
                home.attached.append(choice)
                include(self.guests.notes, f"{choice.arrival.name} goes with {home.arrival.name}.")
            else:
                kept.append(choice)
        return kept

    def bind(self, choice: _Choice) -> None:
        """Adds the parts that an entry lacks. Where both are ours, our list's silence forbids it."""
        known = {name for part in choice.ours.parts for name in part.units} if choice.ours else set()
        for each in [each for each in choice.attached if each.name not in known]:
            # The file gives a hero the transport that is its retinue's.
            if host := next((other for other in choice.attached if _has_room(other, each)), None):
                choice.attached.remove(each)
                host.attached.append(each)
        counts: Counter[tuple[Bond, bool]] = Counter()
        for each in choice.attached:
            self.bind(each)
            if each.name not in known:
                joins = (choice.alone or each.alone) and not each.armoured and not choice.armoured
                bond = Bond.TRANSPORT if each.carries else Bond.JOINED if joins else Bond.SEPARATE
                allowed = not (choice.ours and each.ours)
                counts[bond, allowed] += allowed
                parts = named(self.guests.listed("units"), choice.name).setdefault("parts", [])
                part = next((p for p in parts if p["bond"] == bond and bool(p["most"]) == allowed), None)
                if not part:
                    parts.append(part := {"units": [], "bond": bond.value, "most": 0})
                include(part["units"], each.name)
                part["most"] = min(60, max(part["most"], counts[bond, allowed]))


def _has_room(host: _Choice, choice: _Choice) -> bool:
    parts = (part for part in host.ours.parts if choice.name in part.units) if host.ours else ()
    return any(sum(each.name in part.units for each in host.attached) < part.most for part in parts)


def convert(roster: Roster, shelves: Shelves) -> Conversion:
    mustering = _Mustering(roster, shelves)
    listed = sum(each.number for top in roster.selections for each in top.walk() if each.type == "model" or each.bodies)
    if listed > MOST_MODELS:
        raise DataError(f"it has {listed} models, and an army holds at most {MOST_MODELS}")
    sorter = Sorter(mustering.host, mustering.guests.skip)
    squads = [squad for selection in roster.selections for squad in sorter.squads(selection)]
    choices = mustering.house([mustering.choices(squad, top=True) for squad in squads])
    for choice in choices:
        mustering.bind(choice)
    for rule in (rule for force in roster.forces for rule in force.rules):
        mustering.check_rule(rule.name)
    # A force without troops is an attachment, and has no chart of its own.
    whole = [force for force in roster.forces if any(each.is_in(Slot.TROOPS.value) for each in force.selections)]
    own = [force for force in whole if words(force.catalogue) == words(roster.catalogue)]
    team: Json = {"detachments": min(8, len(own))} if len(own) > 1 else {}
    team["units"] = [choice.plain() for choice in choices]
    return mustering.guests.conversion(team, [arrival for choice in choices for arrival in choice.arrivals()])


def prices(team: Team, faction: Faction) -> list[int]:
    return [recruitment.unit_points(faction, choice) for choice in team.everything()]
