"""A model's datacard: its datasheet, wargear and rules, looked up once and indexed for play."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wargame.editions.kill_team.armies import Faction, Force, Member, WeaponProfile, split_type, weapon_id
from wargame.editions.kill_team.effects import Effect, Rule
from wargame.editions.kill_team.words import Specialism, Stat, WeaponType
from wargame.engine.dice import Amount
from wargame.names import squash
from wargame.table.geometry import MM, Body

GIRTH = 0.7
"""A body's width as a share of its base's."""


class Sourced(NamedTuple):
    """An effect, with the name to show for it."""

    name: str
    effect: Effect


Effects = dict[Stat, list[Sourced]]


def index(effects: Iterable[Sourced]) -> Effects:
    indexed: Effects = {}
    for sourced in effects:
        indexed.setdefault(sourced.effect.on, []).append(sourced)
    return indexed


def standing_effects(rules: Iterable[Rule]) -> list[Sourced]:
    return [Sourced(rule.name, effect) for rule in rules for effect in rule.effects]


@dataclass(frozen=True, eq=False)
class Arms:
    """One profile of one weapon that a model carries."""

    id: str
    item: str
    slot: int
    """Profiles of the same weapon share a slot."""
    barrel: int
    """Of a combi-weapon, which of its two guns this profile belongs to."""
    combi: bool
    label: str
    type: WeaponType
    shots: Amount
    damage: Amount
    profile: WeaponProfile
    rules: tuple[Rule, ...]
    effects: Effects

    def is_among(self, weapons: Iterable[str]) -> bool:
        """Each a weapon's id, or that of one of its profiles."""
        own = (self.item, weapon_id(self.item, self.profile))
        return any(weapon.strip().lower() in own for weapon in weapons)

    @property
    def melee(self) -> bool:
        return self.type is WeaponType.MELEE

    @property
    def summary(self) -> str:
        p = self.profile
        kind = p.type if self.melee else f'{p.range:g}" {p.type}'
        figures = f"{kind}, S {p.S}, AP {p.AP}, D {p.D}." if p.D != "0" else f"{kind}."
        return " ".join([figures, *(rule.text for rule in self.rules)])


def _arms(faction: Faction, item: str, slot: int, copy: int) -> list[Arms]:
    wargear = faction.wargear[item]
    found = []
    for position, profile in enumerate(wargear.profiles):
        kind, shots = split_type(profile.type)
        if copy > 1 and kind is WeaponType.MELEE:
            continue
        rules = tuple(faction.rules[rule] for rule in profile.rules)
        label = f"{wargear.name} ({profile.name})" if profile.name else wargear.name
        found.append(
            Arms(
                id=weapon_id(item, profile) + (f"#{copy}" if copy > 1 else ""),
                item=item,
                slot=slot,
                barrel=min(position, 1) if wargear.combi else 0,
                combi=wargear.combi,
                label=label + (f" {copy}" if copy > 1 else ""),
                type=kind,
                shots=shots,
                damage=Amount.parse(profile.D),
                profile=profile,
                rules=rules,
                effects=index(standing_effects(rules)),
            )
        )
    return found


def _loaded(faction: Faction, arms: Arms, ammunition: str) -> Arms:
    rule = faction.rules[ammunition]
    rules = (*arms.rules, rule)
    label = f"{arms.label}, {rule.name.split()[0].lower()}"
    return replace(arms, id=f"{arms.id}+{ammunition}", label=label, rules=rules, effects=index(standing_effects(rules)))


CLOSE_COMBAT_WEAPON = Arms(
    id="close-combat-weapon",
    item="close-combat-weapon",
    slot=-1,
    barrel=0,
    combi=False,
    label="Close combat weapon",
    type=WeaponType.MELEE,
    shots=Amount(),
    damage=Amount(plus=1),
    profile=WeaponProfile.model_construct(),
    rules=(),
    effects={},
)


class Card:
    def __init__(self, faction: Faction, member: Member, name: str, side: int = 0) -> None:
        self.faction, self.member, self.name, self.side = faction, member, name, side
        self.sheet, self.kind = faction.kind(member.model)
        self.profile = self.kind.profile
        self.wargear = member.carries(faction)
        self.points = member.cost(faction)
        mark = member.mark or "UNMARKED"
        self.keywords = frozenset((faction.name.upper(), mark, *self.sheet.keywords, *self.kind.keywords))
        self.tags = frozenset(map(squash, (*self.keywords, *self.wargear, f"{member.specialism} specialist")))
        """What conditions may name it by."""
        self.leader = member.specialism is Specialism.LEADER
        self.fire_team = member.fire_team(faction)

        arms = [
            profile
            for slot, item in enumerate(self.wargear)
            for profile in _arms(faction, item, slot, self.wargear[: slot + 1].count(item))
        ]
        self.guns = [weapon for weapon in arms if not weapon.melee]
        self.blades = [weapon for weapon in arms if weapon.melee] + [CLOSE_COMBAT_WEAPON]

        named = [*self.sheet.abilities, *self.kind.abilities, *member.specialist_rules(faction)]
        named += member.advance_rules(faction)
        named += [rule for item in self.wargear for rule in faction.wargear[item].rules]
        named += [rule for rule in faction.abilities if faction.rules[rule].effects]
        self.abilities = {key: faction.rules[key] for key in named}
        for rule in self.abilities.values():
            loadable = [gun for gun in self.guns if gun.is_among(rule.weapons) and not rule.script]
            self.guns += [_loaded(faction, gun, ammunition) for gun in loadable for ammunition in rule.choices]
        effects = standing_effects(self.abilities.values())
        self.auras = [sourced for sourced in effects if sourced.effect.aura]
        self.own = index(sourced for sourced in effects if not sourced.effect.aura and not sourced.effect.against)
        self.against = index(sourced for sourced in effects if not sourced.effect.aura and sourced.effect.against)

    def body(self, model: int) -> Body:
        radius = self.sheet.base * MM / 2
        return Body(model, 0.0, 0.0, 0.0, round(radius, 4), round(radius * GIRTH, 4), self.sheet.height)


def names_of(faction: Faction, members: Sequence[Member]) -> list[str]:
    """Models without a name go by their kind, numbered if the team has several."""
    kinds = [faction.kind(member.model)[1].name for member in members]
    unnamed = Counter(kind for kind, member in zip(kinds, members, strict=True) if not member.name)
    seen: Counter[str] = Counter()
    names = []
    for kind, member in zip(kinds, members, strict=True):
        seen[kind] += not member.name
        names.append(member.name or (f"{kind} {seen[kind]}" if unnamed[kind] > 1 else kind))
    return names


def cards_of(force: Force, side: int = 0) -> list[Card]:
    faction, members = force.faction, force.team.models
    return [Card(faction, member, name, side) for member, name in zip(members, names_of(faction, members), strict=True)]
