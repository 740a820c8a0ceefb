"""Wargear and abilities that come with a roster, automated where we know them."""

import re
from collections.abc import Iterable
from functools import cached_property

from wargame.editions.base import Json
from wargame.editions.foreign.guests import Guests, include, key_for, label, unused
from wargame.editions.foreign.matching import Names, words
from wargame.editions.foreign.pieces import Piece, mode
from wargame.editions.foreign.tree import Profile
from wargame.editions.kill_team.armies import Faction, Wargear
from wargame.editions.kill_team.effects import Rule
from wargame.editions.kill_team.words import WeaponType
from wargame.engine.display import Arm
from wargame.names import numbered

_WEAPON_RULES = {
    r"this weapon automatically hits( its target)?": "automatic-hits",
    r"each time the bearer fights,? (it can )?makes? (1|one) additional attack with this weapon": "extra-attack",
    r"when attacking with this weapon,? (you must )?subtract 1 from (the )?hit rolls?": "unwieldy",
    r"(you can )?re-roll failed wound rolls for this weapon": "shredding",
    r"(you can )?re-roll failed hit rolls for this weapon": "deft",
}
_INVULNERABLE = re.compile(r"(?:this model|a model with [\w' -]+|the bearer) has an? ([2-6])\+ invulnerable save\.?")
_CHOOSING = re.compile(r"(choose|select) one (or both )?of the profiles|use the \w+ profile|profiles? below")
_TYPES = Names((kind.value, kind) for kind in WeaponType)


def _mentions(rule: Rule) -> list[str]:
    return rule.mentions


def _figures(profiles: Iterable[Json]) -> set[tuple[object, ...]]:
    return {(each.get("range", 0), str(each.get("S", "User")), each.get("AP", 0)) for each in profiles}


def _look(name: str, profile: Json) -> Arm:
    kind = profile.get("type", "Melee")
    if kind == "Melee":
        return Arm.FIST if re.search("fist|claw|klaw|hammer", name.lower()) else Arm.BLADE
    looks = {"Pistol": Arm.PISTOL, "Grenade": Arm.NONE, "Heavy": Arm.HEAVY}
    return looks.get(kind.split()[0], Arm.FLAMER if "flame" in name.lower() else Arm.RIFLE)


class Armoury:
    def __init__(self, guests: Guests) -> None:
        self.guests = guests
        self.host: Faction | None = guests.host

    @cached_property
    def _abilities(self) -> Names[str]:
        """Tactics and specialists' abilities share their names with other things, so they are left out."""
        keys = [*self.host.abilities] if self.host else []
        keys += [
            key for f in self.guests.factions for s, kind in f.kinds.values() for key in s.abilities + kind.abilities
        ]
        keys += [key for faction in self.guests.factions for item in faction.wargear.values() for key in item.rules]
        return Names((self.guests.rules[key].name, key) for key in keys if not self.guests.rules[key].kind)

    @cached_property
    def _feats(self) -> Names[str]:
        trees = self.guests.factions[0].specialisms.values()
        return Names((self.guests.rules[key].name, key) for tree in trees for key in tree.abilities)

    def feat(self, profile: Profile) -> str:
        """Later specialisms have some of the abilities of ours."""
        return self._feats.find(profile.name) or self.guests.unautomated(profile.name, profile.text)

    @cached_property
    def _wargear(self) -> Names[Wargear]:
        return Names((item.name, item) for faction in self.guests.factions for item in faction.wargear.values())

    def ability(self, profile: Profile) -> str:
        """The id of the rule that stands for it."""
        if save := _INVULNERABLE.fullmatch(profile.text.lower()):
            key = f"{key_for(profile.name)}-{save[1]}"
            effects = [{"on": "invulnerable", "set": int(save[1])}]
            rule = {"name": label(profile.name), "text": f"{save[1]}+ invulnerable save.", "effects": effects}
            self.guests.table("rules")[key] = rule
            return key
        # Datasheets put their own name before a shared ability's.
        name = profile.name.split()
        for start in range(max(1, len(name) - 2)):
            if found := self._abilities.find(" ".join(name[start:])):
                return self.guests.borrow(found, _mentions)
        return self.guests.unautomated(profile.name, profile.text)

    def _strength(self, profile: Profile) -> str:
        text = profile.cell("s").lower().replace(" ", "").replace("×", "x").removeprefix("user")
        if re.fullmatch(r"[+x]?[1-9][0-9]?", text):
            return text
        if text.strip("-"):
            self.guests.changed(profile, "s", "the bearer's")
        return "User"

    def _attack(self, profile: Profile) -> Json:
        guests = self.guests
        found: Json = {"S": self._strength(profile), "AP": guests.figure(profile, "ap", -6, 0, 0)}
        found["D"] = guests.dice(profile, "d", "0" if profile.cell("s") == profile.cell("d") == "-" else "1")
        if re.search(r"\d", profile.cell("range")):
            split = re.fullmatch(r"(.*?)\s*(\d*D\d.*|\d.*|\*)?", profile.cell("type"))
            kind, shots = (_TYPES.find(split[1]), split[2] or "1") if split else (None, "1")
            if kind in (None, WeaponType.MELEE):
                guests.changed(profile, "type", "Assault")
                kind = WeaponType.ASSAULT
            count = guests.dice(Profile(profile.name, (("shots", shots),)), "shots")
            found |= {"range": guests.figure(profile, "range", 0, 120, 0), "type": f"{kind} {count}"}
        return found

    def _weapon_rules(self, profile: Profile) -> list[str]:
        rules, left = [], []
        for sentence in filter(None, re.split(r"\.(?:\s+|$)", profile.cell("abilities").strip("- "))):
            if key := next((k for text, k in _WEAPON_RULES.items() if re.fullmatch(text, sentence.lower())), None):
                rules.append(key)
            else:
                left.append(f"{sentence}.")
        return rules + ([self.guests.unautomated(profile.name, " ".join(left))] if left else [])

    def _borrowed(self, ours: Wargear) -> Json:
        for key in (*ours.rules, *(key for profile in ours.profiles for key in profile.rules)):
            self.guests.borrow(key, _mentions)
        return {key: value for key, value in ours.plain().items() if key != "sold_in"}

    def _ours(self, name: str, weapons: list[Profile]) -> Wargear | None:
        """Another faction's weapon of this name, if its figures are the same."""
        ours, told = self._wargear.find(name), len(self.guests.notes)
        theirs = _figures(map(self._attack, weapons))
        del self.guests.notes[told:]
        return ours if ours and theirs and theirs <= _figures(each.plain() for each in ours.profiles) else None

    def _made(self, piece: Piece) -> Json:
        # A combi-weapon has a row without figures that only says how to fire it.
        weapons = [each for each in piece.weapons if each.cell("range").strip("- ") or each.cell("type").strip("- ")]
        if ours := self._ours(piece.name, weapons):
            return self._borrowed(ours)
        item: Json = {"name": label(piece.name)}
        texts = [each for each in piece.profiles if each not in weapons]
        if any("both of the profiles" in each.text for each in piece.profiles) and len(weapons) > 1:
            item["combi"] = True
        for weapon in weapons:
            ours = self._ours(weapon.name, [weapon])
            made = self._borrowed(ours)["profiles"] if ours else [self._attack(weapon)]
            if not ours and (rules := self._weapon_rules(weapon)):
                made[0]["rules"] = rules
            for each in made:
                each["name"] = label(" ".join(filter(None, (mode(piece.name, weapon.name), each.get("name")))), 70)
            known = item.setdefault("profiles", [])
            # The first profile of a combi-weapon is the one that may be fired with any other.
            item["profiles"] = made + known if item.get("combi") and len(made) == 1 else known + made
        if profiles := item.get("profiles"):
            for each, name in zip(profiles, numbered([each.pop("name") for each in profiles]), strict=True):
                each |= {"name": name} if len(profiles) > 1 else {}
            item["look"] = _look(piece.name, profiles[0]).value
        rules = []
        for text in texts if piece.profiles else [Profile(piece.name)]:
            if not (weapons and _CHOOSING.search(text.text.lower())):
                include(rules, self.ability(text))
        return item | ({"rules": rules} if rules else {})

    def add(self, name: str, item: Json, cost: float) -> str:
        """The id of a guest item. One that is priced or made differently gets an id of its own."""
        wargear, points = self.guests.table("wargear"), self.guests.table("points")
        price = max(0, min(500, round(cost)))
        same = (key for key in wargear if wargear[key] == item and points[key] == price)
        taken = [*wargear, *(self.host.wargear if self.host else ())]
        key = next(same, None) or key_for(unused(key_for(name)[:50], taken))
        wargear[key], points[key] = item, price
        return key

    def name(self, key: str) -> str:
        ours = self.host.wargear.get(key) if self.host else None
        return ours.name if ours else str(self.guests.table("wargear")[key]["name"])

    def guest(self, piece: Piece, keywords: list[str]) -> str:
        """An item that only gives a keyword, as a jump pack does, needs no rule: the model's profile has the rest."""
        plain = not piece.profiles and words(piece.name) in map(words, keywords)
        item = {"name": label(piece.name)} if plain else self._made(piece)
        self.guests.welcome(item["name"])
        return self.add(piece.name, item, piece.cost)
