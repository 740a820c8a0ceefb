"""Wargear and abilities that come with a roster, automated where we know them."""

import re
from functools import cached_property

from wargame.editions.base import Json
from wargame.editions.foreign.guests import Guests, include, key_for, label, unused
from wargame.editions.foreign.matching import Names
from wargame.editions.foreign.pieces import Piece, mode
from wargame.editions.foreign.tree import Profile
from wargame.editions.shadow_war.armies import Faction, Wargear
from wargame.editions.shadow_war.effects import Rule
from wargame.editions.shadow_war.words import FITTINGS, Shape, Sort
from wargame.names import numbered, squash

_SHAPES = {"blast": Shape.SMALL, "smallblast": Shape.SMALL, "largeblast": Shape.LARGE, "flamer": Shape.FLAMER}
_RULES = {"Ammo Roll": "Always tests ammo"}
_INVULNERABLE = re.compile(r"[^.]* has an? ([3-6])\+ invulnerable save\.?", re.IGNORECASE)


def _grants(rule: Rule) -> tuple[str, ...]:
    return rule.grants


def _ends(text: str) -> list[int]:
    return [min(200, int(each)) for each in re.findall(r"\d{1,4}", text)]


def _sort(piece: Piece, profiles: list[Json]) -> Sort:
    name, first = piece.name.lower(), profiles[0]
    if "range" not in first and first.get("template") != Shape.FLAMER:
        return Sort.GRENADE if "template" in first or re.search("grenade|bomb|charge", name) else Sort.MELEE
    reach = first.get("range", [0, 0])[1]
    if "pistol" in name or (0 < reach <= 16 and "template" not in first):
        return Sort.PISTOL
    if reach >= 36 and (first.get("S", 0) >= 5 or first.get("sustained")):
        return Sort.HEAVY
    return Sort.SPECIAL if first.get("S", 0) >= 6 or "template" in first else Sort.BASIC


class Armoury:
    def __init__(self, guests: Guests) -> None:
        self.guests = guests
        self.host: Faction | None = guests.host
        self.sorts = {key: item.sort for key, item in self.host.wargear.items()} if self.host else {}
        self.names = {key: item.name for key, item in self.host.wargear.items()} if self.host else {}

    @cached_property
    def _abilities(self) -> Names[str]:
        """A script belongs to the faction that it was written for, unless all share it as a skill."""
        own = self.host.rules if self.host else {}
        usable = ((key, rule) for key, rule in self.guests.rules.items() if not rule.script or rule.skill or key in own)
        return Names(((rule.name, key) for key, rule in usable), _RULES)

    @cached_property
    def _wargear(self) -> Names[Wargear]:
        return Names(
            (item.name, item) for f in self.guests.factions for item in f.wargear.values() if not item.contains
        )

    def ability(self, profile: Profile) -> str:
        """The id of the rule that stands for it."""
        if save := _INVULNERABLE.fullmatch(profile.text):
            return f"invulnerable-{save[1]}"
        if found := self._abilities.find(profile.name):
            return self.guests.borrow(found, _grants)
        return self.guests.unautomated(profile.name, profile.text)

    def _attack(self, profile: Profile) -> Json:
        guests, rules = self.guests, list[str]()
        found: Json = {"D": guests.dice(profile, "dam damage"), "save": guests.figure(profile, "savemod", -10, 0, 0)}
        strength = profile.cell("str")
        if re.match(r"(as )?u", strength, re.IGNORECASE):
            found["plus"] = min(12, next(iter(_ends(strength)), 0))
        else:
            found["S"] = guests.figure(profile, "str", 0, 12, 3)
        short, long = _ends(profile.cell("shortrange")), _ends(profile.cell("longrange"))
        if short or long:
            found["range"] = sorted([(short or long)[-1], (long or short)[-1]])
            found["hit"] = [guests.figure(profile, column, -20, 20, 0) for column in ("shorttohit", "longtohit")]
        elif profile.has("shortrange"):
            found["template"] = Shape.FLAMER.value
        if ammo := _ends(profile.cell("ammoroll")):
            found["ammo"] = max(2, min(12, ammo[0]))
        for special in filter(squash, map(str.strip, profile.cell("special").split(","))):
            if squash(special) in _SHAPES:
                found["template"] = _SHAPES[squash(special)].value
            elif squash(special).startswith("sustainedfire"):
                found["sustained"] = min(4, next(iter(_ends(special)), 1))
            elif squash(special) != "twohanded":
                include(rules, self.ability(Profile(special)))
        return found | ({"rules": rules} if rules else {})

    def _made(self, piece: Piece, fitting: bool) -> Json:
        ours = self._wargear.find(piece.name)
        strengths = {each.cell("str") for each in piece.weapons if each.cell("str").isdecimal()}
        fits = ours and (ours.sort in FITTINGS or strengths <= {str(each.S) for each in ours.profiles})
        if ours and fits:
            for key in (*ours.rules, *(key for profile in ours.profiles for key in profile.rules)):
                self.guests.borrow(key, _grants)
            return ours.plain()
        item: Json = {"name": label(piece.name), "sort": Sort.SIGHT if fitting else Sort.EQUIPMENT}
        rules: list[str] = []
        for profile in piece.profiles or [Profile(piece.name)]:
            if save := re.fullmatch(r"([3-6])\+?(.*)", profile.cell("armoursave", "armorsave")):
                item["sort"] = Sort.ARMOUR
                include(rules, f"armour-{save[1]}")
                if rest := f"{save[2]} {profile.cell('special')}".strip("-, "):
                    include(rules, self.guests.unautomated(profile.name, rest))
            elif not profile.is_weapon:
                include(rules, self.ability(profile))
        if weapons := piece.weapons[:6]:
            profiles = list(map(self._attack, weapons))
            modes = numbered([label(mode(piece.name, weapon.name), 70) for weapon in weapons])
            item |= {"sort": _sort(piece, profiles), "profiles": profiles}
            for each, name in zip(profiles, modes, strict=True):
                each |= {"name": name} if len(weapons) > 1 else {}
                each |= {"ammo": "auto"} if item["sort"] is Sort.GRENADE else {}
            if any("twohanded" in squash(weapon.cell("special")) for weapon in weapons):
                item["hands"] = 2
        return item | {"sort": item["sort"].value} | ({"rules": rules} if rules else {})

    def add(self, item: Json) -> str:
        wargear = self.guests.table("wargear")
        key = next((key for key in wargear if wargear[key] == item), None)
        key = key or key_for(unused(key_for(item["name"])[:50], self.sorts))
        wargear[key], self.sorts[key], self.names[key] = item, Sort(item["sort"]), item["name"]
        return key

    def guest(self, piece: Piece, fitting: bool) -> str:
        item = self._made(piece, fitting)
        self.guests.welcome(item["name"])
        return self.add(item)

    def advance(self, name: str, stat: str, times: int) -> str:
        """What a fighter has gained in a campaign, as an item that it always carries."""
        key, name = f"advance-{stat.lower()}-{times}", f"+{times} {name}"
        effects = [{"on": stat, "add": min(20, times)}]
        self.guests.table("rules")[key] = {"name": name, "text": f"An advance: {name}.", "effects": effects}
        return self.add({"name": name, "sort": Sort.EQUIPMENT.value, "rules": [key]})

    def has_profiles(self, key: str) -> bool:
        made = self.guests.data.get("wargear", {}).get(key)
        return "profiles" in made if made else bool(self.host and self.host.wargear[key].profiles)
