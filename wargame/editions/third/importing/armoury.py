"""Guest models, weapons and rules, made from a roster's profiles."""

import re
from functools import cached_property

from wargame.editions.base import Json
from wargame.editions.foreign.guests import Guests, include, key_for, label, unused
from wargame.editions.foreign.matching import Names, bare, words
from wargame.editions.foreign.pieces import Piece, mode
from wargame.editions.foreign.tree import Profile, Selection
from wargame.editions.third.armies import Faction, Kind, Wargear
from wargame.editions.third.effects import Rule
from wargame.editions.third.importing import names
from wargame.editions.third.words import Area, Character, Sort, Trait, Type
from wargame.names import numbered
from wargame.schema import parse

STAND_IN = Profile("Trooper", tuple(zip(("ws", "bs", "s", "t", "w", "i", "a", "ld", "sv"), "333313175", strict=True)))
TWIN = "twin-linked"
_FACINGS = ("frontarmor frontarmour front", "sidearmor sidearmour side", "reararmor reararmour rear")
_TYPES = {"pistol": Type.PISTOL, "rapid": Type.RAPID_FIRE, "assault": Type.ASSAULT, "heavy": Type.HEAVY}
_KEYWORDS = Names([("Deep Strike", "deep-strike"), ("Infiltrate", "infiltrator"), ("Infiltrators", "infiltrator")])
_TRAITS = Names(((trait.value, trait) for trait in Trait), idle=["Vehicle", "Type"])
_SORTS = Names((sort.value, sort) for sort in (Sort.JUMP_PACK, Sort.CAVALRY, Sort.BIKE, Sort.JETBIKE))
_CORE = Names((name, True) for name in ("Independent Character", "Character", "Transport", "Walker", "Psyker"))


def _mentions(rule: Rule) -> list[str]:
    powers = (*rule.power.doses, rule.power.grants) if rule.power else ()
    return [*rule.table, *(act.grants for act in rule.acts), *powers]


def is_armoured(body: Profile) -> bool:
    return not body.has("t")


def differences(body: Profile, kind: Kind) -> int:
    """In how many figures the file's profile is not ours."""
    if is_armoured(body) != bool(kind.armour):
        return 9
    if kind.armour:
        theirs = [body.cell(*columns.split()) for columns in _FACINGS]
        return sum(not text.startswith(str(ours)) for text, ours in zip(theirs, kind.armour, strict=True))
    ours = kind.profile.model_dump()
    return sum(str(ours[key]) not in re.findall(r"\d+", body.cell(key.lower())) for key in ours if key != "Sv")


def is_built_in(rule: str) -> bool:
    """It is part of what sort of model this is, and not one of its rules."""
    return any(each.find(rule) for each in (_KEYWORDS, _TRAITS, _SORTS, _CORE))


class Armoury:
    def __init__(self, guests: Guests) -> None:
        self.guests = guests
        self.host: Faction | None = guests.host
        self.items = dict(self.host.wargear) if self.host else {}
        self._kinds: dict[str, Json] = {}

    @cached_property
    def _abilities(self) -> Names[str]:
        """Other armies' wargear shares its names with different things, so only their models' rules count."""
        keys = [*(self.host.rules if self.host else ()), *self.guests.shelves.common["rules"]]
        keys += [key for faction in self.guests.factions for kind in faction.models for key in kind.rules]
        return Names(((self.guests.rules[key].name, key) for key in keys if key in self.guests.rules), names.RULES)

    @cached_property
    def _wargear(self) -> Names[tuple[str, Wargear]]:
        every = [
            (key, item) for faction in self.guests.factions for key, item in faction.wargear.items() if not item.gives
        ]
        return Names(((item.name, (key, item)) for key, item in every), names.WARGEAR)

    def ability(self, profile: Profile) -> str:
        if found := self._abilities.find(profile.name):
            return self.guests.borrow(found, _mentions)
        return self.guests.unautomated(profile.name, profile.text)

    def _strength(self, profile: Profile) -> Json:
        text = profile.cell("s").lower().replace(" ", "")
        if re.match(r"\d+(?![+d\d])", text):
            return {"S": self.guests.figure(profile, "s", 0, 10, 0)}
        if more := re.fullmatch(r"(?:as)?(?:user)?([+x])([1-4])", text):
            how, name = ("add", f"+{more[2]} Strength") if more[1] == "+" else ("times", f"Strength ×{more[2]}")
            key, effects = f"guest-strength-{how}-{more[2]}", [{"on": "S", how: int(more[2])}]
            self.guests.table("rules")[key] = {"name": name, "text": f"{name}.", "effects": effects}
            return {"rules": [key]}
        if not re.fullmatch(r"(as)?(user)?|-", text):
            self.guests.changed(profile, "s", "the bearer's")
        return {}

    def _attack(self, profile: Profile) -> Json:
        guests, reach, kind = self.guests, profile.cell("range").lower(), profile.cell("type").lower()
        found = self._strength(profile)
        if (piercing := guests.figure(profile, "ap", 1, 7, 7)) < 7:
            found["AP"] = piercing
        flame, distances = "template" in reach, [min(300, int(each)) for each in re.findall(r"\d{1,4}", reach)]
        if not (flame or any(distances) or "unlimited" in reach):
            return found | {"type": Type.MELEE.value}
        ordnance = re.search(r"\bor[dn]", kind)
        sort = next((each for word, each in _TYPES.items() if kind.startswith(word)), None)
        found["type"] = (sort or (Type.ORDNANCE if ordnance and not flame else Type.HEAVY)).value
        if shots := re.match(r"(?:assault|heavy)\s*(\w+)", kind):
            found["shots"] = guests.dice(Profile(profile.name, (("shots", shots[1]),)), "shots")
        if not re.fullmatch(r"[a-z ]+ ?(\d*d?\d+)?[ ,/]*((ord[a-z]*|large) ?)?(blast|template)?", kind):
            guests.changed(profile, "type", f"{found['type']} {found.get('shots', 1)}")
        if flame:
            return found | {"template": Area.FLAME.value}
        found["range"] = max(distances, default=300)
        found |= {"least": distances[0]} if len(distances) == 2 and distances[0] < distances[1] else {}
        if ordnance or "blast" in kind:
            found["template"] = (Area.LARGE_BLAST if ordnance or "large" in kind else Area.BLAST).value
            found |= {"guess": True} if reach.startswith("g") else {}
        return found

    def _borrowed(self, name: str, weapons: list[Profile]) -> Json | None:
        """Any army's weapon of this name and these Strengths, or an item that all armies share."""
        key, ours = self._wargear.find(name) or ("", None)
        strengths = {each.cell("s") for each in weapons if each.cell("s").isdecimal()}
        shared = key in self.guests.shelves.common["wargear"]
        if not ours or not strengths <= {str(each.S) for each in ours.profiles}:
            return None
        if not shared and not (weapons and ours.profiles):
            return None
        for rule in (*ours.rules, *(rule for profile in ours.profiles for rule in profile.rules)):
            self.guests.borrow(rule, _mentions)
        return {field: value for field, value in ours.plain().items() if field != "only"}

    def _made(self, piece: Piece) -> Json:
        if ours := self._borrowed(piece.name, piece.weapons):
            return ours
        item: Json = {"name": label(piece.name)}
        profiles: list[Json] = []
        for weapon in piece.weapons:
            ours = self._borrowed(weapon.name, [weapon]) if bare(weapon.name) == weapon.name else None
            made = ours.get("profiles", []) if ours else [self._attack(weapon)]
            if not ours and (text := weapon.cell("abilities").strip("- ")):
                made[0].setdefault("rules", []).append(self.guests.unautomated(weapon.name, text))
            profiles += [each | {"name": each.get("name") or mode(piece.name, weapon.name)} for each in made]
        for each, name in zip(profiles, numbered([label(each.pop("name"), 70) for each in profiles]), strict=True):
            each |= {"name": name} if len(profiles) > 1 else {}
        if len(profiles) > 4:
            include(self.guests.notes, f"{piece.name} has {len(profiles)} profiles, and keeps the first four.")
        texts = [each for each in piece.profiles if each.is_rule] or [Profile(piece.name)] * (not profiles)
        rules = list(dict.fromkeys(map(self.ability, texts)))
        return item | {key: value for key, value in (("profiles", profiles[:4]), ("rules", rules)) if value}

    def guest(self, piece: Piece) -> str:
        """As files name wargear. A twin-linked guest is the single weapon with our upgrade."""
        twin = re.match(r"twin[- ]?linked\s+(.+)", piece.name, re.IGNORECASE) if piece.weapons else None
        item, wargear = self._made(piece._replace(name=twin[1]) if twin else piece), self.guests.table("wargear")
        key = next((key for key in wargear if wargear[key] == item), None)
        if not key:
            key = key_for(unused(key_for(item["name"])[:50], self.items))
            wargear[key], self.items[key] = item, parse(Wargear, item)
        self.guests.welcome(item["name"])
        return f"{key} + {TWIN}" if twin else key

    def _troops(self, name: str, body: Profile, told: list[str]) -> Json:
        guests = self.guests
        keys = ("WS", "BS", "S", "T", "W", "I", "A", "Ld")
        profile = {key: guests.figure(body, key.lower(), int(key in "TW"), 10, int(key in "TW")) for key in keys}
        profile["Sv"] = guests.figure(body, "sv save", 0, 7, 0) % 7
        kind: Json = {"profile": profile, "rules": []}
        if field := re.search(r"/\s*([2-6])", body.cell("sv", "save")):
            key, save = f"guest-invulnerable-{field[1]}", f"{field[1]}+ invulnerable save"
            effects = [{"on": "invulnerable", "set": int(field[1])}]
            guests.table("rules")[key] = {"name": save, "text": f"It has a {save}.", "effects": effects}
            kind["rules"].append(key)
        sort = next(filter(None, map(_SORTS.find, told)), None)
        if not sort and "(" in body.cell("t") and "bike" in f"{name} {body.name}".lower():
            sort = Sort.JETBIKE if "jetbike" in f"{name} {body.name}".lower() else Sort.BIKE
        base, height = (60, 2.5) if profile["T"] >= 6 else (32, 1.5) if profile["T"] >= 4 else (25, 1.3)
        build = "armoured" if profile["Sv"] in (2, 3) else "brute" if profile["T"] >= 5 else "trooper"
        if sort in (Sort.BIKE, Sort.JETBIKE):
            base, build = 40, sort.value
        return kind | {"sort": (sort or Sort.INFANTRY).value, "base": base, "height": height, "build": build}

    def _machine(self, body: Profile, told: list[str]) -> Json:
        guests = self.guests
        armour = [guests.figure(body, columns, 8, 16, 10) for columns in _FACINGS]
        walks = body.has("ws")
        keys = ("WS", "BS", "S", "I", "A") if walks else ("BS",)
        profile = {key: guests.figure(body, key.lower(), 0, 10, 0) for key in keys}
        kind: Json = {"profile": profile, "armour": armour, "rules": []}
        traits = list(dict.fromkeys(trait.value for trait in map(_TRAITS.find, told) if trait))
        if body.cell("structurepoints"):
            kind["rules"].append(guests.unautomated("Structure points", body.cell("structurepoints")))
        if walks:
            return kind | {"sort": Sort.WALKER.value, "types": traits, "base": 60, "height": 2.5, "build": "walker"}
        capacity = guests.figure(body, "capacity", 0, 60, 0)
        hull = [3.5, 2.6] if sum(armour) <= 30 and not capacity else [6.8, 4.0] if armour[1] >= 14 else [4.6, 3.0]
        build = "skimmer" if Trait.SKIMMER in traits else "carrier" if capacity else "battle tank"
        shape = {"hull": hull, "height": 2.0, "build": build, "capacity": capacity}
        return kind | {"sort": Sort.VEHICLE.value, "types": traits} | shape

    def _likeness(self, name: str, body: Profile) -> Json:
        """What the file cannot tell of a model that one of our armies has under this name and profile."""
        for faction in self.guests.factions:
            idle = (faction.name, *(filter(None, [self.guests.data.get("name")])))
            kinds = Names(((kind.name, kind) for kind in faction.models), idle=idle)
            ours = next((k for k in map(kinds.find, (name, body.name)) if k and not differences(body, k)), None)
            if ours and (ours.armour or body.cell("sv", "save").startswith(str(ours.profile.Sv or "-"))):
                for key in ours.rules:
                    self.guests.borrow(key, _mentions)
                own = ("name", "profile", "wargear", "leads", "character")
                return {key: value for key, value in ours.plain().items() if key not in own}
        return {}

    def kind(self, model: Selection, body: Profile, rules: list[Profile], wargear: list[str], hero: bool) -> str:
        """The name of a guest model. `rules` has its categories too, as rules without text."""
        name, told = model.name, [rule.name for rule in rules]
        kind = self._machine(body, told) if is_armoured(body) else self._troops(name, body, told)
        like = self._likeness(name, body)
        if ("hull" in like) == ("hull" in kind):
            kind |= like | {"rules": kind["rules"] + like.get("rules", [])}
        for rule in rules:
            if rule.cells and not is_built_in(rule.name):
                include(kind["rules"], self.ability(rule))
        include(kind.setdefault("keywords", []), *filter(None, map(_KEYWORDS.find, told)))
        kind |= {"wargear": wargear, "rules": kind["rules"]}
        alone = hero or any(words(each) == ("independent", "character") for each in told)
        if alone and not is_armoured(body):
            kind["character"] = Character.INDEPENDENT.value
        kind["leads"] = bool(re.search("sergeant|champion|justicar|nob|exarch|superior|leader", name.lower()))
        if (identity := repr((name, model.cost, kind))) not in self._kinds:
            taken = [each["name"] for each in self._kinds.values()]
            taken += [each.name for each in self.host.models] if self.host else []
            self._kinds[identity] = {"name": unused(name, taken)} | {k: v for k, v in kind.items() if v}
            self.guests.listed("models").append(self._kinds[identity])
            self.guests.welcome(name)
        return str(self._kinds[identity]["name"])
