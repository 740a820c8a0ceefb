"""From a roster's selections to the models of a kill team."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from wargame.editions.base import Json
from wargame.editions.foreign.guests import Arrival, Conversion, Guests, Shelves, include, label, named, unused
from wargame.editions.foreign.matching import Names, bare, words
from wargame.editions.foreign.pieces import Piece, flat, pieces
from wargame.editions.foreign.tree import Profile, Roster, Selection
from wargame.editions.kill_team.armies import Datasheet, Faction, ModelKind, Team
from wargame.editions.kill_team.importing.armoury import Armoury
from wargame.editions.kill_team.words import Specialism
from wargame.errors import DataError
from wargame.limits import MOST_IN_A_TEAM
from wargame.names import slug, squash

Ours = tuple[Datasheet, ModelKind]
_SYSTEM = "a467-5f42-d24c-6e5b"
_FACTIONS = {"Space Marines": "Adeptus Astartes", "Craftworlds": "Asuryani", "Chaos Space Marines": "Heretic Astartes"}
_BUILT_IN = Names((name, True) for name in ("Psybolt", "Psyker", "Support Subroutines", "Power From Pain"))
"""What our core rules and datasheets do under no name of its own."""
_SPECIALISMS = Names((each.value, each) for each in Specialism)
_LEVEL = re.compile(r"level\s*(\d)\s*[:-]?\s*", re.IGNORECASE)
_NO_KEYWORDS = re.compile(r"model|leader|(non-?)?specialist|(list|style|level)\b.*", re.IGNORECASE)
_STAND_IN = Profile("Trooper")
_FIGURES = {
    "M": (0, 30, 0),
    "WS": (2, 7, 7),
    "BS": (2, 7, 7),
    "S": (1, 20, 3),
    "T": (1, 20, 3),
    "W": (1, 20, 1),
    "A": (0, 20, 0),
    "Ld": (1, 20, 6),
    "Sv": (2, 7, 7),
}
_TROOPER = {"M": 6, "WS": 4, "BS": 4, "S": 3, "T": 3, "W": 1, "A": 1, "Ld": 6, "Sv": 5}


def claims(system_id: str, system_name: str) -> bool:
    """The later games of the same name have a year, or no "40,000"."""
    name = squash(system_name)
    return system_id == _SYSTEM or name in ("warhammer40000killteam", "warhammer40000killteam2018", "killteam2018")


def _is_model(selection: Selection) -> bool:
    return selection.type == "model" or bool(selection.bodies)


def _abilities(model: Selection) -> list[Profile]:
    """Without a psyker's row and the rounds of special ammunition, which are tables of other rules."""
    return [rule for rule in model.rules if not rule.has("manifest", "modifier") and not _BUILT_IN.find(rule.name)]


def _stature(profile: Json, keywords: list[str]) -> Json:
    """The file has no bases, so the figure is sized by how tough it is."""
    bulk = profile["T"] + min(profile["W"], 3) + 2 * (profile["Sv"] == 2) - 2 * ("COMMANDER" in keywords)
    base, height = (40, 1.8) if bulk >= 8 else (32, 1.5) if profile["T"] >= 4 else (25, 1.2)
    build = "armoured" if profile["Sv"] <= 3 else "brute" if profile["T"] >= 4 else "trooper"
    for keyword, other in (("TYRANIDS", "beast"), ("BEAST", "beast"), ("NECRONS", "machine"), ("DRONE", "drone")):
        build = other if keyword in keywords and "GENESTEALER CULTS" not in keywords else build
    return {"base": base, "height": height, "build": build}


@dataclass
class _Chosen:
    """What the file has under one model."""

    keywords: list[str]
    gear: list[Piece] = field(default_factory=list)
    callings: list[str] = field(default_factory=list)
    """The guest items that stand for specialisms that we lack."""
    specialist: Json = field(default_factory=dict)
    mark: str | None = None
    detail: list[str] = field(default_factory=list)


class _Enlisting:
    def __init__(self, roster: Roster, shelves: Shelves) -> None:
        self.guests = Guests(roster, shelves, _FACTIONS)
        self.armoury = Armoury(self.guests)
        self.host: Faction | None = self.guests.host
        host = self.host
        found = list(host.kinds.values()) if host else []
        kinds = [(name, each) for each in found for name in (each[1].name, *each[1].also)]
        kinds += [(f"{each[0].name} {each[1].name}", each) for each in found]
        self.kinds: Names[Ours] = Names(kinds, idle=[host.name] if host else [])
        self.items = Names(((item.name, key) for key, item in host.wargear.items()) if host else ())
        self.marks = Names(((mark, mark) for sheet, _ in found for mark in sheet.marks), idle=["Mark"])
        self.last = ""
        self.sheets: dict[str, Json] = {}
        """The guests' datasheets, by all that tells one from another."""
        if not host:
            self.guests.table("points")

    def models(self, selection: Selection) -> Iterator[Selection]:
        """Its models, singly. What a fire team or a model with drones has besides goes to its own models."""
        inner = [child for child in selection.children if any(each.type == "model" for each in child.walk())]
        if _is_model(selection) and (selection.type == "model" or not inner):
            kept = tuple(child for child in selection.children if child not in inner)
            yield from replace(selection, children=kept).singles()
            yield from (model for child in inner for model in self.models(child))
        elif inner := [child for child in selection.children if any(map(_is_model, child.walk()))]:
            found = [model for child in inner for model in self.models(child)]
            shared = [one for child in selection.children if child not in inner for one in child.singles()]
            gear = [one for one in shared if one.total or self.items.find(one.name)]
            for place, model in enumerate(found):
                name = model.custom_name or selection.custom_name * (len(found) == 1)
                share = (*gear[place :: len(found)], *dict.fromkeys(one for one in shared if one not in gear))
                cost = model.cost + selection.cost * (not place)
                yield replace(model, children=model.children + share, custom_name=name, cost=cost)
            if selection.custom_name and len(found) > 1:
                include(self.guests.notes, f"{selection.custom_name} is a fire team; its models are listed singly.")
        elif not re.search("list configuration", selection.name, re.IGNORECASE):
            self.guests.skip(selection)

    def _kind(self, model: Selection) -> Ours | None:
        if found := self.kinds.find(model.name):
            # A turret is of the kind that goes with the model before it.
            kin = self.host.kinds.values() if self.host and found[1].accompanies else ()
            return next((each for each in kin if each[1].accompanies == self.last), found)
        for body in model.bodies:
            found = self.kinds.find(body.name)
            if found and all(body.cell(key.lower()).startswith(str(getattr(found[1].profile, key))) for key in "STWA"):
                return found
        return None

    def _item(self, ours: Ours | None, name: str) -> str | None:
        """Where two names differ only in number, the model's own item is meant."""
        found, host = self.items.find(name), self.host
        if not (found and ours and host):
            return found
        own = [*ours[0].issue(ours[1]), *(key for swap in ours[1].options for items in swap.take for key in items)]
        return next((key for key in own if words(host.wargear[key].name) == words(name)), found)

    def _levels(self, specialism: Specialism, chosen: list[Selection]) -> tuple[list[str], list[Selection]]:
        """The abilities of Levels 2 to 4 in their order, and the selections that are something else."""
        faction = self.host or self.guests.factions[0]
        tree = faction.specialisms[specialism]
        known = Names((faction.rules[key].name, key) for key in tree.abilities)
        levels: dict[str, int] = {}
        rest = []
        for each in chosen:
            level = _LEVEL.search(" ".join((each.name, *each.categories)))
            name = _LEVEL.sub("", each.name)
            key = known.find(name)
            if key and key != tree.first and (key in levels or len(levels) < 3):
                levels[key] = int(level[1]) if level else 0
            elif key != tree.first and words(name):
                rest.append(replace(each, children=()))
        second = next((key for key in tree.branches if key in levels and set(tree.branches[key]) & set(levels)), None)
        second = second or next((key for key in tree.branches if key in levels), None)
        usual = dict.fromkeys(tree.branches.get(second or "", ()), 3) | {second: 2}
        return sorted(levels, key=lambda key: levels[key] or usual.get(key, 4)), rest

    def _calling(self, selection: Selection) -> str:
        """A specialism that we lack, as a guest item that names its level and abilities."""
        level = max(int(found[1]) for each in selection.walk() if (found := _LEVEL.match(each.name)))
        name = label(f"{selection.name} specialist, Level {level}")
        rules = [self.guests.unautomated(name, "Its tactics are not played. Its abilities are listed with it.")]
        for each in (each for child in selection.children for each in child.walk()):
            for rule in each.rules or [Profile(_LEVEL.sub("", each.name) or each.name)]:
                include(rules, self.armoury.feat(rule))
        return self.armoury.add(name, {"name": name, "rules": rules}, selection.total)

    def _guest_sheet(self, model: Selection, keywords: list[str], mark: str | None) -> Json:
        guests = self.guests
        body = guests.body_of(model, _STAND_IN)
        figures = {key: guests.figure(body, key.lower(), *limits) for key, limits in _FIGURES.items()}
        profile = _TROOPER if body is _STAND_IN else figures
        keywords = [label(re.sub(r"^FACTION:\s*", "", word.upper())) for word in (*keywords, *filter(None, [mark]))]
        keywords += ["PSYKER"] * any(each.has("manifest") for each in model.profiles)
        keywords = [word for word in dict.fromkeys(keywords) if word and not _NO_KEYWORDS.fullmatch(word)]
        shared = self.host.abilities if self.host else ()
        abilities = [key for key in dict.fromkeys(map(self.armoury.ability, _abilities(model))) if key not in shared]
        for each in (each for each in model.rules if each.has("manifest")):
            if {each.cell("manifest"), each.cell("deny")} != {"1"}:
                abilities.append(guests.unautomated(f"{model.name}: its number of psychic powers", each.text))
        kind = {"points": max(0, min(500, round(model.cost))), "profile": profile}
        if body.cell("max").isdecimal():
            kind["max"] = guests.figure(body, "max", 1, 20, 1)
        identity = repr((model.name, kind, sorted(keywords), sorted(abilities)))
        if identity not in self.sheets:
            taken = [sheet["name"] for sheet in self.sheets.values()]
            taken += [name for s, k in self.host.kinds.values() for name in (s.name, k.name)] if self.host else []
            name = unused(body.name if bare(body.name) == model.name else model.name, taken)
            sheet = {"name": name, "keywords": keywords, "abilities": abilities, **_stature(profile, keywords)}
            self.sheets[identity] = sheet | {"models": [{"name": name} | kind]}
            guests.listed("datasheets").append(self.sheets[identity])
            guests.welcome(model.name)
        return self.sheets[identity]

    def _enlist_guest(self, sheet: Json, carried: list[str], gear: list[Piece], member: Json) -> None:
        """Whatever the file gives a guest is open to it, at the file's price."""
        kind, issue = sheet["models"][0], sheet.setdefault("wargear", carried)
        if Counter(carried) != Counter(issue):
            options = kind.setdefault("options", [{"replace": issue, "take": []}])
            include(options[0]["take"], sorted(carried))
        if "specialism" in member:
            include(sheet.setdefault("specialisms", []), member["specialism"])
        for key in dict.fromkeys(piece.item for piece in gear if piece.item):
            assert self.host
            costs = [piece.cost for piece in gear if piece.item == key]
            price = round(sum(costs) / -(-len(costs) // self.host.wargear[key].sold_in))
            if price != self.host.points[key]:
                sheet.setdefault("points", {}).setdefault(key, max(0, min(500, price)))

    def _allow(self, sheet: Datasheet, kind: ModelKind, carried: list[str], new: list[str]) -> None:
        """Lets one of our models take guest wargear. With a guest weapon, its whole loadout is the file's affair."""
        entry = named(named(self.guests.listed("datasheets"), sheet.name).setdefault("models", []), kind.name)
        issue, has = Counter(sheet.issue(kind)), Counter(carried)
        option: Json = {"take": [sorted(new)]}
        if any("profiles" in self.guests.table("wargear")[key] for key in new):
            option = {"replace": sorted((issue - has).elements()), "take": [sorted((has - issue).elements())]}
        include(entry.setdefault("options", []), option)

    def _chosen(self, model: Selection, ours: Ours | None) -> _Chosen:
        found, waiting = _Chosen(list(model.categories)), list(model.children)
        while waiting:
            each = waiting.pop(0)
            specialism = _SPECIALISMS.find(re.sub(r"(?i)\s*specialis[tm]$", "", each.name))
            if specialism and not found.specialist:
                abilities, rest = self._levels(specialism, [one for child in each.children for one in child.walk()])
                found.specialist = {"specialism": specialism.value} | ({"abilities": abilities} if abilities else {})
                found.detail.append(f"{specialism} specialist, Level {1 + len(abilities)}")
                waiting += rest
            elif any(_LEVEL.match(child.name) for child in each.children):
                found.callings.append(self._calling(each))
            elif (mark := self.marks.find(each.name)) and (not ours or mark in ours[0].marks):
                found.mark = mark
                found.detail.append(mark.title())
            elif not re.match(r"\*\s*no |no mark", each.name.lower()) and not _BUILT_IN.find(each.name):
                found.keywords += [] if ours else each.categories
                for piece in flat(pieces(each, partial(self._item, ours))):
                    self._carry(piece, found)
        if not found.specialist and not found.callings and model.is_in("Leader"):
            found.specialist = {"specialism": Specialism.LEADER.value}
            found.detail.append("Leader specialist, Level 1")
        have = [piece.item or piece.name for piece in found.gear]
        for weapon in (each for each in model.profiles if each.is_weapon):
            if ((item := self._item(ours, weapon.name)) or not ours) and (item or weapon.name) not in have:
                found.gear.append(Piece(weapon.name, item, (weapon,)))
        return found

    def _carry(self, piece: Piece, found: _Chosen) -> None:
        if piece.item or piece.profiles or piece.cost:
            found.gear.append(piece)
            return
        # A sub-faction or the like. The force has its rule, if anything does, with its name in brackets.
        found.detail.append(piece.name)
        rules = [rule.name.partition("(")[2] for force in self.guests.roster.forces for rule in force.rules]
        if not any(words(rule) and set(words(rule)) <= set(words(piece.name)) for rule in rules):
            self.guests.tell(piece.name)

    def member(self, model: Selection) -> tuple[Json, Arrival]:
        guests, ours = self.guests, self._kind(model)
        chosen = self._chosen(model, ours)
        new = [self.armoury.guest(piece, chosen.keywords) for piece in chosen.gear if not piece.item] + chosen.callings
        carried = [piece.item for piece in chosen.gear if piece.item] + new
        if ours:
            kind, carried = ours[1].name, self._as_issued(ours, carried, bool(chosen.gear))
            if new:
                self._allow(*ours, carried, new)
            for rule in _abilities(model):
                if not guests.has_rule(rule.name):
                    guests.tell(rule.name)
        else:
            sheet = self._guest_sheet(model, chosen.keywords, chosen.mark)
            kind = sheet["name"]
            self._enlist_guest(sheet, carried, chosen.gear, chosen.specialist)
        self.last = kind
        member: Json = {"name": label(model.custom_name)} if model.custom_name else {}
        member |= {"model": kind, "wargear": carried} | chosen.specialist
        member |= {"mark": chosen.mark} if ours and chosen.mark else {}
        detail = [kind] * bool(model.custom_name) + chosen.detail + [", ".join(map(self.armoury.name, carried))]
        name = label(model.custom_name) or kind
        return member, Arrival(name, " · ".join(filter(None, detail)), 1, model.total, not ours)

    def _as_issued(self, ours: Ours, carried: list[str], listed: bool) -> list[str]:
        """Adds what a file leaves out because every such model has it."""
        issue = Counter(ours[0].issue(ours[1]))
        optional = {item for swap in ours[1].options for item in swap.replace}
        armed = any("profiles" in self.guests.data.get("wargear", {}).get(key, {}) for key in carried)
        missing = (issue - Counter(carried)).elements()
        return carried + [key for key in missing if not listed or (key not in optional and not armed)]


def convert(roster: Roster, shelves: Shelves) -> Conversion:
    enlisting = _Enlisting(roster, shelves)
    for rule in (rule for force in roster.forces for rule in force.rules):
        if "(" in rule.name or not (enlisting.guests.has_rule(rule.name) or _BUILT_IN.find(rule.name)):
            enlisting.guests.tell(rule.name)
    models = [model for selection in roster.selections for model in enlisting.models(selection)]
    if len(models) > MOST_IN_A_TEAM:
        raise DataError(f"it has {len(models)} models, and a kill team or its roster holds at most {MOST_IN_A_TEAM}")
    members = [enlisting.member(model) for model in models]
    everything = [each for selection in roster.selections for each in selection.walk()]
    command = any("command-roster" in slug(" ".join((each.name, *each.categories))) for each in everything)
    team: Json = {"command_roster": True} if command else {}
    team["models"] = [member for member, _ in members]
    return enlisting.guests.conversion(team, [arrival for _, arrival in members])


def prices(team: Team, faction: Faction) -> list[int]:
    return [member.cost(faction) for member in team.models]
