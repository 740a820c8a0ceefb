"""An army made ready for play: a card for each kind of model as it is armed, and the units."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from wargame.editions.third.armies import Attack, Bond, Carried, Entry, Faction, Kind
from wargame.editions.third.effects import Rule, Shelves
from wargame.editions.third.grammar import clause
from wargame.editions.third.honours import gained
from wargame.editions.third.lists import Choice, Member, Team, kit
from wargame.editions.third.recruitment import capacity, model_points, seasoned, slot_of
from wargame.editions.third.words import CHARACTERISTICS, Area, Character, Slot, Sort, Stat, Trait, Type
from wargame.engine.dice import Amount
from wargame.engine.display import Mount
from wargame.names import numbered, slug
from wargame.table.geometry import MM, Body, hulled

_BARE_HANDS = Attack(type=Type.MELEE)


class Arms:
    """One way of using one weapon of one card."""

    def __init__(self, faction: Faction, carried: Carried | None, number: int, profile: Attack) -> None:
        self.number, self.profile, self.type = number, profile, profile.type
        self.item, upgrades, self.mount = carried or Carried("")
        self.shots = Amount.parse(profile.shots)
        names = [faction.wargear[key].name for key in (*upgrades, self.item) if key] or ["Ordinary attacks"]
        self.name = " ".join([names[0], *(name[0].lower() + name[1:] for name in names[1:])])
        self.label = f"{self.name} ({profile.name})" if profile.name else self.name
        keys = [*profile.rules, *(key for upgrade in upgrades for key in faction.wargear[upgrade].rules)]
        self.rules = {key: faction.rules[key] for key in keys}
        self.shelves = Shelves(self.rules.values())
        self.lost = f"lost {number}"
        """The token of a model that no longer has it."""


class Card:
    def __init__(
        self,
        faction: Faction,
        kind: Kind,
        carried: list[Carried],
        rules: tuple[str, ...] = (),
        earned: Mapping[str, Rule] = {},
    ) -> None:
        self.faction, self.kind, self.carried, self.name = faction, kind, carried, kind.name
        self.points, self.capacity = 0, kind.capacity
        items = [faction.wargear[each.item] for each in carried]
        self.sort = next((item.sort for item in items if item.sort), kind.sort)
        self.build = next((item.build for item in items if item.build), kind.build)
        self.base = max([kind.base, *(item.base for item in items if item.base)])
        keys = (*kind.rules, *rules, *(key for item in items for key in item.rules))
        self.rules = {key: faction.rules[key] for key in keys} | dict(earned)
        self.shelves = Shelves(self.rules.values())
        if Stat.FAST in self.shelves.own and self.sort is Sort.VEHICLE and Trait.FAST not in kind.types:
            self.kind = kind = kind.model_copy(update={"types": (Trait.FAST, *kind.types)})
        self.armour = kind.armour
        self.independent = kind.character is Character.INDEPENDENT
        self.skims, self.open_topped = Trait.SKIMMER in kind.types, Trait.OPEN_TOPPED in kind.types
        self.biker = self.sort in (Sort.BIKE, Sort.JETBIKE)
        self.flies = self.skims or self.sort in (Sort.JUMP_PACK, Sort.JETBIKE)
        self.fights = self.sort not in (Sort.VEHICLE, Sort.BUNKER, Sort.WORK)
        self.invincible = self.sort is Sort.WORK and "tank-trap" not in kind.keywords
        words = (kind.name, self.sort, *kind.types, "armoured" if kind.armour else "troops", kind.character or "")
        self.keywords = frozenset(
            {
                *kind.keywords,
                *(word for item in items for word in item.keywords),
                *map(slug, (*words, faction.name)),
                *(["character"] if kind.character else []),
            }
        )
        self.profile = {stat: self._settled(stat) for stat in CHARACTERISTICS}
        self.wounds = self.profile[Stat.W]
        arms = [
            Arms(faction, each._replace(mount=each.mount or (Mount.HULL if kind.armour else None)), number, profile)
            for number, (each, item) in enumerate(zip(carried, items, strict=True))
            for profile in item.profiles
        ]
        self.guns = [each for each in arms if each.type not in (Type.MELEE, Type.BOMB)]
        self.bombs = [each for each in arms if each.type is Type.BOMB]
        special = [each for each in arms if each.type is Type.MELEE and (each.rules or each.profile.S)]
        self.blades = [*{each.label: each for each in special}.values(), Arms(faction, None, -1, _BARE_HANDS)]
        """The last is its ordinary attacks."""
        self.hand_weapons = sorted(
            {each.number for each in arms if each.type in (Type.MELEE, Type.PISTOL) and items[each.number].held == 1}
        )

    def _settled(self, stat: Stat) -> int:
        """The characteristic with the effects that always apply, which then leave the shelf."""
        value: int = getattr(self.kind.profile, stat.value)
        offered = self.shelves.own.pop(stat, [])
        for _, effect, clauses in offered:
            if clauses:
                continue
            better = effect.set is not None and (stat is not Stat.SV or not value or effect.set < value)
            value = (effect.set or 0 if better else value) * effect.times + effect.add
        if conditional := [each for each in offered if each.clauses]:
            self.shelves.own[stat] = conditional
        return max(int(stat is Stat.W), min(value, 10))

    @cached_property
    def aimable(self) -> list[Arms]:
        """The guns that a second try would help, the heaviest first."""

        def gains(arms: Arms) -> bool:
            linked = any(each.effect.again for each in arms.shelves.own.get(Stat.TO_HIT, ()))
            return arms.profile.template is not Area.FLAME and (arms.type is Type.ORDNANCE or not linked)

        return sorted(
            filter(gains, self.guns), key=lambda a: (a.type is not Type.ORDNANCE, -(a.profile.S or 0) - a.shots.plus)
        )

    def body(self, model: int) -> Body:
        if self.kind.hull:
            return hulled(model, *self.kind.hull, self.kind.height)
        radius = round(self.base * MM / 2, 3)
        return Body(model, 0.0, 0.0, 0.0, radius, round(radius * 0.75, 3), self.kind.height)


def card_of(faction: Faction, entry: Entry, member: Member, earned: Mapping[str, Rule] = {}) -> Card:
    card = Card(faction, faction.kind(member.model), kit(faction, entry, member), entry.rules, earned)
    card.name = member.name or card.name
    card.points, card.capacity = model_points(faction, entry, member), capacity(faction, entry, member)
    return card


@dataclass(eq=False)
class Unit:
    id: int
    side: int
    name: str
    slot: Slot | None
    models: tuple[int, ...]
    points: int = 0
    transport: int | None = None
    """The unit that came with it to carry it."""
    carries: int | None = None
    sentry: bool = False
    recycles: bool = False
    """It comes again in a sustained attack."""
    starts_with: int | None = None
    """The unit that it is part of as the battle begins."""
    card: int | None = None
    """The number of its roster card, in a campaign."""
    delayed: bool = False
    """It starts in reserve, whatever the mission."""
    proper: bool = False
    """Its name is that of its only model."""

    def __format__(self, verb: str) -> str:
        """`f"{unit:falls} back"` gives its name, and the verb as it agrees with that."""
        return clause(self.name, verb, self.proper)


@dataclass
class Muster:
    """Every model's card and every unit of a battle, by id."""

    cards: list[Card] = field(default_factory=list)
    homes: list[int] = field(default_factory=list)
    """Each model's own unit."""
    units: list[Unit] = field(default_factory=list)

    def add(self, side: int, name: str, slot: Slot | None, cards: list[Card]) -> Unit:
        unit = Unit(len(self.units), side, name, slot, tuple(range(len(self.cards), len(self.cards) + len(cards))))
        unit.points = sum(card.points for card in cards)
        unit.proper = len(cards) == 1 and (cards[0].independent or cards[0].name == name)
        self.units.append(unit)
        self.cards += cards
        self.homes += [unit.id] * len(cards)
        return unit

    def enlist(
        self, side: int, faction: Faction, team: Team, leadership: int = 0, delayed: Collection[int] = ()
    ) -> None:
        first = len(self.units)
        for place, choice in enumerate(team.units):
            head = self._enlist(side, faction, choice, slot_of(faction.entry(choice.unit), choice), leadership)
            for unit in self.units[head.id :]:
                unit.delayed = place in delayed
        units = self.units[first:]
        for unit, name in zip(units, numbered([unit.name for unit in units]), strict=True):
            unit.name = name

    def post_sentries(self, side: int, faction: Faction) -> None:
        """They carry what their kind does."""
        if faction.sentries:
            kind = faction.kind(faction.sentries.model)
            sentry = Card(faction, kind, list(map(Carried.parse, kind.wargear)))
            sentry.name = f"{kind.name} sentry"
            for n in range(faction.sentries.count):
                self.add(side, f"Sentry {n + 1}", None, [sentry]).sentry = True

    def _enlist(self, side: int, faction: Faction, choice: Choice, slot: Slot | None, leadership: int) -> Unit:
        entry, drives = faction.entry(choice.unit), faction.kind(choice.models[0].model).armour
        earned = gained(choice.honours, 0 if drives else leadership)
        cards = [card for member in choice.models for card in [card_of(faction, entry, member, earned)] * member.count]
        unit = self.add(side, choice.name or entry.name, slot, cards)
        unit.points, unit.card = seasoned(unit.points + entry.points, choice), choice.card
        commands = any(part.bond is Bond.SEPARATE for part in entry.parts)
        unit.recycles = slot is Slot.TROOPS and not commands and not cards[0].armour and not cards[0].kind.character
        for attached in choice.attached:
            part, bond = self._enlist(side, faction, attached, slot, leadership), entry.part(attached.unit).bond
            if bond is Bond.TRANSPORT and unit.transport is None and self.cards[part.models[0]].capacity:
                unit.transport, part.carries = part.id, unit.id
            elif bond is Bond.JOINED and not cards[0].armour and not self.cards[part.models[0]].armour:
                if all(card.independent for card in cards):
                    unit.starts_with = part.id
                else:
                    part.starts_with = unit.id
        return unit
