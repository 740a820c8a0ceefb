"""A fighter as it is mustered: its kit, each way of using its weapons, and its effects by what they act on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from wargame.editions.effects import Sourced
from wargame.editions.shadow_war.armies import Faction, Member, Wargear, WeaponProfile, parts
from wargame.editions.shadow_war.effects import CONDITIONS, SCRIPTS, Effect, Rule, Script, To
from wargame.editions.shadow_war.words import LONG_GUNS, At, Role, Shape, Sort, Stat
from wargame.engine.dice import Amount
from wargame.engine.display import Blurb
from wargame.names import numbered, signed, slug, squash
from wargame.table.geometry import MM, Body


class Powers:
    """Some rules, sorted for quick questions."""

    def __init__(self, rules: Iterable[tuple[str, Rule]]) -> None:
        """Each with the name under which players know it."""
        self.own: dict[Stat, list[Sourced[Effect]]] = {}
        self.on_foe: dict[Stat, list[Sourced[Effect]]] = {}
        self.auras: dict[Stat, list[Sourced[Effect]]] = {}
        self.scripts: dict[At, list[tuple[Rule, Script]]] = {}
        for name, rule in rules:
            for effect in rule.effects:
                shelf = {To.SELF: self.own, To.FOE: self.on_foe}.get(effect.to, self.auras)
                shelf.setdefault(effect.on, []).append(Sourced(name, effect, tuple(map(CONDITIONS.parse, effect.when))))
            for at in SCRIPTS[rule.script].moments if rule.script else ():
                self.scripts.setdefault(at, []).append((rule, SCRIPTS[rule.script or ""]))


class Item(NamedTuple):
    id: str
    fittings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Arms:
    """One profile of one weapon, with one kind of ammunition."""

    id: str
    label: str
    item: str
    slot: str
    wargear: Wargear
    profile: WeaponProfile
    rules: tuple[Rule, ...]
    supply: str
    """Arms with the same supply run out together."""

    @cached_property
    def powers(self) -> Powers:
        return Powers((rule.name, rule) for rule in self.rules)

    @property
    def sort(self) -> Sort:
        return self.wargear.sort

    def has(self, stat: Stat) -> bool:
        return stat in self.powers.own

    @property
    def needs_stillness(self) -> bool:
        return self.sort is Sort.HEAVY or self.has(Stat.SET_UP_TO_FIRE)

    @property
    def hands(self) -> int:
        return 0 if self.has(Stat.EXTRA_WEAPON) else self.wargear.hands


_KNIFE = Wargear(name="Knife", sort=Sort.MELEE, profiles=(WeaponProfile(),))
KNIFE = Arms("knife", "Knife", "knife", "knife", _KNIFE, _KNIFE.profiles[0], (), "knife")
"""What everyone has tucked away."""


def bare_hit(name: str, strength: int, damage: str = "1", save: int = 0) -> Arms:
    """A hit that comes from no weapon."""
    profile = WeaponProfile.model_construct(S=strength, D=damage, save=save)
    return Arms(name, name, name, name, _KNIFE, profile, (), name)


def summary(arms: Arms) -> str:
    """Its figures, with what its ammunition makes of them, and then its rules."""

    def sure(stat: Stat) -> list[Effect]:
        return [each.effect for each in arms.powers.own.get(stat, ()) if not each.clauses]

    profile = arms.profile
    plus = profile.plus + sum(effect.add for effect in sure(Stat.STRENGTH))
    damage = next((effect.dice for effect in sure(Stat.DAMAGE) if effect.dice), profile.D)
    save = next((effect.set for effect in sure(Stat.SAVE_MODIFIER) if effect.set), profile.save)
    ammo = next((effect.set for effect in sure(Stat.AMMO) if effect.set), profile.ammo)
    facts = [
        f'{band} range {inches:g}"' + f" ({signed(hit)} to hit)" * bool(hit)
        for band, inches, hit in zip(("Short", "long"), profile.range or (), profile.hit, strict=False)
    ]
    facts += [
        profile.template or "",
        f"S{profile.S + plus}" if profile.S is not None else "S as user" + f" +{plus}" * bool(plus),
        f"damage {damage}",
        f"save {signed(save)}" * bool(save),
        f"ammo {ammo}{'+' * (ammo != 'auto')}" * bool(ammo),
        "one shot" * profile.once,
        f"sustained fire {profile.sustained}" * bool(profile.sustained),
        "heavy" * (arms.sort is Sort.HEAVY),
    ]
    return "\n".join((", ".join(filter(None, facts)), *(f"{rule.name}: {rule.text}" for rule in arms.rules)))


def _shoots(wargear: Wargear, profile: WeaponProfile) -> bool:
    return bool(profile.range) or profile.template is Shape.FLAMER or wargear.sort is Sort.GRENADE


class Card:
    def __init__(self, faction: Faction, member: Member, name: str, side: int = 0) -> None:
        self.faction, self.member, self.name, self.side = faction, member, name, side
        self.recruited_as = kind = faction.kind(member.model)
        if member.role or member.advances:
            risen = {"role": member.role or kind.role, "profile": kind.profile.raised(member.advances)}
            kind = kind.model_copy(update=risen)
        self.kind = kind
        self.role = kind.role
        self.fights = kind.role not in (Role.PLATFORM, Role.STRUCTURE)
        """Whether it is a fighter at all."""
        self.profile = {
            stat: Amount.parse(value) for stat, value in zip(Stat, kind.profile.row().values(), strict=False)
        }
        self.wounds = kind.profile.W
        self.keywords = frozenset((*kind.keywords, slug(kind.role), slug(kind.name), *(faction.keywords * self.fights)))

    def body(self, model: int) -> Body:
        radius = round(self.kind.base * MM / 2, 3)
        return Body(model, 0.0, 0.0, 0.0, radius, round(radius * (0.7 if self.fights else 0.9), 3), self.kind.height)

    def read(self, carried: str) -> Item:
        item, *fittings = map(self.faction.item, parts(carried))
        return Item(item, tuple(fittings))

    @cached_property
    def bought(self) -> list[Item]:
        return [self.read(carried) for carried in self.member.wargear]

    def is_standard(self, item: Item) -> bool:
        """It only names a standard weapon, to fit something to it."""
        return bool(item.fittings) and item.id in self.kind.wargear

    @cached_property
    def kit(self) -> list[Item]:
        faction = self.faction
        kit = [self.read(carried) for carried in self.kind.wargear] + self.bought
        offers = [offer for offers in faction.lists.values() for offer in offers if offer.replaces]
        gone = [self.read(carried) for carried in self.member.without]
        gone += [Item(item.id) for item in self.bought if self.is_standard(item)]
        gone += [Item(offer.replaces or "") for offer in offers if any(item.id == offer.item for item in self.bought)]
        gone += [item for item in kit if faction.wargear[item.id].sort is Sort.ARMOUR][:-1]
        for item in gone:
            if item in kit:
                kit.remove(item)
        return [Item(part, item.fittings) for item in kit for part in faction.wargear[item.id].contains or (item.id,)]

    @cached_property
    def abilities(self) -> dict[str, Rule]:
        faction, member = self.faction, self.member
        shared = [key for key in faction.abilities if key not in self.kind.lacks and self.fights]
        skills = [key for key in faction.rules if squash(key) in map(squash, member.skills)]
        given = ["leader"] * (self.role is Role.LEADER) + ["frenzy"] * member.frenzy
        return {key: faction.rules[key] for key in (*given, *shared, *self.kind.abilities, *skills)}

    @cached_property
    def gains(self) -> list[str]:
        """The names of its advances and learnt skills."""
        learnt = [rule.name for key, rule in self.abilities.items() if squash(key) in map(squash, self.member.skills)]
        return [*(f"+1 {stat}" for stat in self.member.advances), *learnt]

    @property
    def blurbs(self) -> list[Blurb]:
        """Its abilities, its hatred and what its equipment does, as a datacard tells them."""
        hates, rules = self.member.hates, self.faction.rules
        carried = [self.faction.wargear[item.id] for item in self.kit]
        return [
            *(Blurb(rule.name, rule.text) for rule in self.abilities.values()),
            *[Blurb("Hatred", f"It hates {', '.join(hates)}.")] * bool(hates),
            *(Blurb(each.name, " ".join(rules[key].text for key in each.rules)) for each in carried if each.rules),
        ]

    @cached_property
    def powers(self) -> Powers:
        faction = self.faction
        carried = [faction.wargear[item.id] for item in self.kit]
        worn = [(wargear.name, faction.rules[key]) for wargear in carried for key in wargear.rules]
        return Powers([*((rule.name, rule) for rule in self.abilities.values()), *worn])

    def _arms(self, slot: int, index: int, fittings: Iterable[str], ammunition: str | None = None) -> Arms:
        faction, item = self.faction, self.kit[slot].id
        wargear = faction.wargear[item]
        profile = wargear.profiles[index]
        fitted = [faction.wargear[key] for key in (*fittings, *filter(None, [ammunition]))]
        rules = [faction.rules[key] for key in (*profile.rules, *(key for each in fitted for key in each.rules))]
        rare = any(effect.on is Stat.RARE for rule in rules for effect in rule.effects)
        if rare:
            rules = [rule for rule in rules if all(effect.on is not Stat.RELOAD for effect in rule.effects)]
        copy = sum(other.id == item for other in self.kit[:slot])
        place = f"{item}-{copy + 1}" if copy else item
        variant = [name for name in (profile.name, ammunition and fitted[-1].name) if name]
        key = ".".join((place, *map(slug, variant)))
        label = (
            wargear.name + (f" {copy + 1}" if copy else "") + (f" ({', '.join(variant).lower()})" if variant else "")
        )
        supply = key if rare or profile.once or profile.own_ammo else place
        return Arms(key, label, item, place, wargear, profile, tuple(rules), supply)

    def _profiles(self) -> Iterator[tuple[int, Wargear, int, WeaponProfile]]:
        for slot, item in enumerate(self.kit):
            wargear = self.faction.wargear[item.id]
            yield from ((slot, wargear, index, profile) for index, profile in enumerate(wargear.profiles))

    def guns_with(self, sights: bool) -> list[Arms]:
        """Without `sights`, those that can give the shooter away are switched off."""
        found, armoury, rules = [], self.faction.wargear, self.faction.rules
        for slot, wargear, index, profile in self._profiles():
            fittings = self.kit[slot].fittings
            if profile.once:
                fittings = tuple(key for key in fittings if profile.sighted and armoury[key].sort is Sort.SIGHT)
            rounds = [key for key in fittings if armoury[key].sort is Sort.AMMUNITION]
            glints = [
                k for k in fittings if any(e.on is Stat.GLINT for r in armoury[k].rules for e in rules[r].effects)
            ]
            others = [key for key in fittings if key not in rounds and (sights or key not in glints)]
            if _shoots(wargear, profile):
                found += [self._arms(slot, index, others, each) for each in (*rounds, None)]
        return found

    @cached_property
    def guns(self) -> list[Arms]:
        return self.guns_with(sights=True)

    @cached_property
    def blades(self) -> list[Arms]:
        """A pistol fights with its first profile and its ordinary ammunition."""
        return [
            self._arms(slot, index, ())
            for slot, wargear, index, profile in self._profiles()
            if not _shoots(wargear, profile) or (wargear.sort is Sort.PISTOL and not index)
        ]

    @cached_property
    def sorts(self) -> frozenset[Sort]:
        return frozenset(self.faction.wargear[item.id].sort for item in self.kit)

    @cached_property
    def has_long_gun(self) -> bool:
        return not self.sorts.isdisjoint(LONG_GUNS)

    @cached_property
    def holds(self) -> list[tuple[Arms, ...]]:
        """Every different set of weapons that its hands can hold, the bare knife last."""
        free = tuple(arms for arms in self.blades if not arms.hands)
        held = [arms for arms in self.blades if arms.hands]
        found: dict[tuple[str, ...], tuple[Arms, ...]] = {}
        for count in range(min(len(held), self.kind.arms), 0, -1):
            for some in combinations(held, count):
                if sum(arms.hands for arms in some) <= self.kind.arms:
                    found.setdefault(tuple(sorted(arms.item for arms in some)), some + free)
        return [*found.values(), (KNIFE, *free)]


def cards_of(faction: Faction, members: Iterable[Member], side: int = 0) -> list[Card]:
    """Fighters without a name go by their kind, numbered where that is shared."""
    members = list(members)
    names = [member.name or faction.kind(member.model).name for member in members]
    return [Card(faction, member, name, side) for member, name in zip(members, numbered(names), strict=True)]
