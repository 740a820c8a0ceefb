"""From a roster's selections to the fighters of a kill team."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from wargame.editions.base import Json
from wargame.editions.foreign.guests import Arrival, Conversion, Guests, Shelves, include, label, named, unused
from wargame.editions.foreign.matching import Names, bare, words
from wargame.editions.foreign.pieces import Piece, pieces
from wargame.editions.foreign.tree import Profile, Roster, Selection
from wargame.editions.shadow_war import recruitment
from wargame.editions.shadow_war.armies import Faction, Kind, Team, parts
from wargame.editions.shadow_war.cards import cards_of
from wargame.editions.shadow_war.importing.armoury import Armoury
from wargame.editions.shadow_war.words import FITTINGS, Role, Sort, Table
from wargame.errors import DataError
from wargame.limits import MOST_IN_A_TEAM
from wargame.names import squash

_SYSTEM = "d071-2e1e-3aec-44a1"
_FACTIONS = {
    "Astra Militarum Veterans": "astra-militarum",
    "Craftworlds": "craftworld-eldar",
    "Dark Eldar Wych Cult": "dark-eldar",
    "Genestealer Cult Hybrids": "genestealer-cult",
    "Harlequin Troupe": "harlequins",
    "Ork Boyz": "orks",
    "Skitarii Rangers": "skitarii",
}
_FIGHTERS = {"Runtherd & D6 Gretchin": "Runtherd"}
_WARGEAR = {
    "+1 WS": "Weapon training",
    "+1 BS": "Ballistic training",
    "Hotshot power pack": "Hotshot laser power pack",
    "Squid-hide armour": "Squig-hide armour",
}
_ADVANCES = {"Move": "M", "Weapon Skill": "WS", "Ballistic Skill": "BS", "Strength": "S", "Toughness": "T"}
_ADVANCES |= {"Wound": "W", "Initiative": "I", "Attack": "A", "Leadership": "Ld"}
_ADVANCED = Names((f"+1 {name}", name) for name in _ADVANCES)
_ROLES = {
    "leader": Role.LEADER,
    "operative": Role.OPERATIVE,
    "specialist": Role.SPECIALIST,
    "recruit": Role.NEW_RECRUIT,
    "drone": Role.DRONE,
}
_STAND_IN = Profile("Trooper", tuple(zip(("m", "ws", "bs", "s", "t", "w", "i", "a", "ld"), "433331317", strict=True)))


def claims(system_id: str, system_name: str) -> bool:
    return system_id == _SYSTEM or "shadowwar" in squash(system_name)


@dataclass
class _Item:
    """Something that a fighter carries, with its fittings."""

    key: str
    cost: float
    fitted: list["_Item"] = field(default_factory=list)

    def __str__(self) -> str:
        return " + ".join([self.key, *(each.key for each in self.fitted)])


def _same(one: str, other: str) -> bool:
    return sorted(parts(one)) == sorted(parts(other))


class _Recruiting:
    def __init__(self, roster: Roster, shelves: Shelves) -> None:
        self.guests = Guests(roster, shelves, _FACTIONS, ["Kill Team"])
        self.armoury = Armoury(self.guests)
        self.host: Faction | None = self.guests.host
        host, self.sub_faction = self.host, ""
        self.kinds = Names(host.kinds.items() if host else (), _FIGHTERS, [host.name] if host else [])
        self.items = Names(((name, key) for key, name in self.armoury.names.items()), _WARGEAR)
        self.sub_factions = Names((name, name) for name in (host.sub_factions if host else ()))
        rules = (host or self.guests.factions[0]).rules
        self.skills = Names((rule.name, key) for key, rule in rules.items() if rule.skill)
        self.guest_kinds: dict[str, Json] = {}
        if not host:
            # The file does not give a faction's limits, so it gets the widest that any has.
            limits = ("most_fighters", "most_specialists", "most_drones")
            self.guests.data |= {key: max(getattr(each, key) for each in self.guests.factions) for key in limits}
            self.guests.data["skills"] = {
                role: [t.value for t in Table] for role in ("leader", "specialist", "trooper")
            }

    def fighters(self, selection: Selection) -> Iterator[Selection]:
        if selection.type == "model" or selection.bodies or self.kinds.find(selection.name):
            inner = [child for child in selection.children if child.type == "model" and child.bodies]
            yield from replace(selection, children=tuple(c for c in selection.children if c not in inner)).singles()
            yield from (fighter for child in inner for fighter in self.fighters(child))
        elif any(each.type == "model" or each.bodies for each in selection.walk()):
            yield from (fighter for child in selection.children for fighter in self.fighters(child))
        elif found := next(filter(None, (self.sub_factions.find(each.name) for each in selection.walk())), None):
            self.sub_faction = found
        else:
            self.guests.skip(selection)

    def _joined(self, selection: Selection) -> Selection:
        """The catalogues choose a launcher and then its ammunition, where we have one item for the two."""
        children = list(map(self._joined, selection.children))
        for child in children if not self.items.find(selection.name) else ():
            others = [each for each in children if each is not child and "grenade" in words(each.name)]
            tries = [" ".join(each.name for each in (child, *others)), *(each.name for each in child.profiles)]
            if name := next(filter(self.items.find, (f"{selection.name} with {text}" for text in tries)), None):
                taken, cost = (child, *others), selection.cost + sum(each.total for each in (child, *others))
                kept = [one for one in child.children if "grenade" not in words(one.name)]
                cost -= sum(one.total for one in kept)
                kept += [each for each in children if each not in taken]
                return replace(selection, name=name, cost=cost, children=tuple(kept))
        return replace(selection, children=tuple(children))

    def _carried(self, piece: Piece, weapon: _Item | None, kit: list[_Item]) -> None:
        """A fitting goes on its weapon, and anything else into the kit."""
        armoury = self.armoury
        fitting = weapon is not None and not piece.weapons
        item = _Item(piece.item or armoury.guest(piece, fitting), piece.cost)
        (weapon.fitted if weapon and armoury.sorts[item.key] in FITTINGS else kit).append(item)
        for inner in piece.fitted:
            self._carried(inner, item if armoury.has_profiles(item.key) else weapon, kit)

    def _fit_loose(self, kit: list[_Item], name: str) -> None:
        sorts = self.armoury.sorts
        for loose in [item for item in kit if sorts[item.key] in FITTINGS]:
            kit.remove(loose)
            order = (Sort.BASIC, Sort.SPECIAL, Sort.PISTOL, Sort.HEAVY)
            guns = sorted((item for item in kit if sorts[item.key] in order), key=lambda i: order.index(sorts[i.key]))
            if gun := next((gun for gun in guns if all(each.key != loose.key for each in gun.fitted)), None):
                gun.fitted.append(loose)
            else:
                include(self.guests.notes, f"{name} has no weapon for its {self.armoury.names[loose.key]}.")

    def _sorted_out(self, selection: Selection, skills: list[str], advances: Counter[str]) -> Selection | None:
        """The selection without the skills and advances in it."""
        if not self.items.find(selection.name):
            if skill := self.skills.find(selection.name):
                include(skills, skill)
                return None
            if advance := _ADVANCED.find(selection.name):
                advances[advance] += selection.number
                return None
        kept = (self._sorted_out(child, skills, advances) for child in selection.children)
        return replace(selection, children=tuple(filter(None, kept)))

    def _guest_kind(self, model: Selection, kit: list[_Item]) -> Json:
        guests = self.guests
        body = guests.body_of(model, _STAND_IN)
        profile: Json = {"M": guests.dice(body, "m", "4"), "A": guests.dice(body, "a")}
        for key in ("WS", "BS", "S", "T", "W", "I", "Ld"):
            profile[key] = guests.figure(body, key.lower(), int(key in "TW"), 12, int(key in "TW"))
        headings = [word for category in model.categories for word in words(category)]
        kind: Json = {
            "role": next((role for word, role in _ROLES.items() if word in headings), Role.TROOPER).value,
            "points": max(0, min(2000, round(model.cost))),
            "profile": profile,
            "wargear": sorted(item.key for item in kit if not item.cost),
            "abilities": list(dict.fromkeys(map(self.armoury.ability, model.rules))),
            "base": 40 if profile["W"] > 2 else 32 if profile["T"] > 3 else 25,
            "height": 1.8 if profile["W"] > 2 else 1.4,
            "build": "armoured" if any("power-armour" in item.key for item in kit) else "trooper",
        }
        if self.host and self.host.abilities:
            kind["lacks"] = list(self.host.abilities)
        return self._enrolled(model.name, kind)

    def _enrolled(self, name: str, kind: Json) -> Json:
        if (identity := repr((name, kind))) not in self.guest_kinds:
            taken = [*(each["name"] for each in self.guest_kinds.values()), *(self.host.kinds if self.host else ())]
            self.guest_kinds[identity] = kind | {"name": unused(name, taken)}
            self.guests.listed("fighters").append(self.guest_kinds[identity])
        return self.guest_kinds[identity]

    def _offer(self, kind: Json, item: _Item, weapon: _Item | None = None) -> None:
        title = label(f"Guests: {kind['name']}")
        offer: Json = {"item": item.key, "points": max(0, min(2000, round(item.cost)))}
        if weapon and self.armoury.sorts[item.key] is Sort.RELOAD:
            self.guests.table("reloads").setdefault(weapon.key, offer["points"])
        include(self.guests.table("lists").setdefault(title, []), offer | ({"fits": [weapon.key]} if weapon else {}))
        include(kind.setdefault("lists", []), title)

    @staticmethod
    def _given_up(kind: Kind, bought: list[_Item], missing: list[str]) -> list[str]:
        """An operative's exchanges. The file may or may not still list what was exchanged."""
        gone, new = list(missing) if kind.options else [], Counter(item.key for item in bought)
        for option in kind.options:
            for taken in option.take:
                if not (wanted := Counter(parts(each)[0] for each in taken)) - new:
                    new -= wanted
                    gone += [each for each in option.replace if each not in gone]
                    break
        return [each for each in gone if any(each in option.replace for option in kind.options)]

    def _kit(self, model: Selection, ours: Kind | None, skills: list[str], advances: Counter[str]) -> list[_Item]:
        host, kit = self.host, list[_Item]()
        powers = [(host.rules[key].name, key) for key in (*ours.abilities, *host.abilities)] if ours and host else []
        for child in filter(None, (self._sorted_out(child, skills, advances) for child in model.children)):
            for piece in pieces(self._joined(child), self.items.find):
                # The catalogues list a fighter's powers among its wargear.
                if piece.item or not Names(powers).find(piece.name):
                    self._carried(piece, None, kit)
        for weapon in () if ours else (profile for profile in model.profiles if profile.is_weapon):
            self._carried(Piece(weapon.name, self.items.find(weapon.name), (weapon,)), None, kit)
        self._fit_loose(kit, model.custom_name or model.name)
        return kit

    def _kind(self, model: Selection, ours: Kind | None, kit: list[_Item], advances: Counter[str]) -> Json:
        """Of one of our fighters, only the name. A guest's profile has its advances in it already."""
        if not ours:
            self.guests.welcome(model.name)
            return self._guest_kind(model, kit)
        for name, count in advances.items():
            kit += [_Item(self.armoury.advance(name, _ADVANCES[name], count), 0)] if name != "Wound" else []
        if wounds := advances["Wound"]:
            profile = ours.profile.plain() | {"W": min(12, ours.profile.W + wounds)}
            return self._enrolled(f"{ours.name} (+{wounds} W)", ours.plain() | {"profile": profile})
        return {"name": ours.name}

    def _allow(self, kind: Json, bought: list[_Item]) -> None:
        """A guest may buy all that it has, and one of ours its guest wargear."""
        known = self.host.wargear.keys() if self.host and "profile" not in kind else set()
        for item in bought:
            for each, weapon in ((item, None), *((fitting, item) for fitting in item.fitted)):
                if not {each.key, item.key} <= known:
                    self._offer(named(self.guests.listed("fighters"), kind["name"]), each, weapon)

    def member(self, model: Selection) -> tuple[Json, Arrival]:
        ours = self.kinds.find(model.name) or next(filter(None, (self.kinds.find(b.name) for b in model.bodies)), None)
        skills, advances = list[str](), Counter[str]()
        kit = self._kit(model, ours, skills, advances)
        detail = [
            ", ".join(" + ".join(self.armoury.names[key] for key in parts(str(item))) for item in kit),
            ", ".join(f"+{count} {name}" for name, count in advances.items()),
            ", ".join((self.host or self.guests.factions[0]).rules[key].name for key in skills),
        ]
        kind = self._kind(model, ours, kit, advances)
        standard, bought = list(ours.wargear if ours else kind["wargear"]), []
        for item in sorted(kit, key=lambda item: item.cost):
            same = next((each for each in standard if _same(each, str(item))), None)
            if match := same or (item.key if item.key in standard else None):
                standard.remove(match)
            if not same:
                bought.append(item)
        self._allow(kind, bought)
        for rule in model.rules if ours else ():
            self.check_rule(rule)
        without = self._given_up(ours, bought, standard) if ours else []
        name = label(model.custom_name)
        member = {
            "name": name,
            "model": kind["name"],
            "wargear": list(map(str, bought)),
            "without": without,
            "skills": skills,
        }
        about = " · ".join(filter(None, (name and kind["name"], *detail)))
        return {k: v for k, v in member.items() if v}, Arrival(name or kind["name"], about, 1, model.total, not ours)

    def check_rule(self, rule: Profile) -> None:
        """Tells of a rule in the file that none of our faction's stands for."""
        if not self.guests.has_rule(bare(rule.name)):
            self.guests.tell(rule.name)


def convert(roster: Roster, shelves: Shelves) -> Conversion:
    recruiting = _Recruiting(roster, shelves)
    fighters = [fighter for selection in roster.selections for fighter in recruiting.fighters(selection)]
    if len(fighters) > MOST_IN_A_TEAM:
        raise DataError(f"it has {len(fighters)} fighters, and a kill team holds at most {MOST_IN_A_TEAM}")
    members = [recruiting.member(fighter) for fighter in fighters]
    for rule in (rule for force in roster.forces for rule in force.rules):
        recruiting.check_rule(rule)
    team: Json = {"sub_faction": recruiting.sub_faction} if recruiting.sub_faction else {}
    team["models"] = [member for member, _ in members]
    return recruiting.guests.conversion(team, [arrival for _, arrival in members])


def prices(team: Team, faction: Faction) -> list[int]:
    return [recruitment.points(card) for card in cards_of(faction, team.models)]
