"""A faction's file: its rules, wargear, kinds of model, and the entries of its army list."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from wargame.editions import base
from wargame.editions.effects import Dice
from wargame.editions.third.effects import Rule
from wargame.editions.third.words import Area, Character, Slot, Sort, Trait, Type
from wargame.engine.display import Arm, Build, Mount
from wargame.limits import DEEPEST_PART, MOST_ATTACHED, MOST_UNITS
from wargame.names import find, slug
from wargame.schema import Id, Name, Schema, Word, lookup

Score = Annotated[int, Field(ge=0, le=10)]
Count = Annotated[int, Field(ge=0, le=60)]
Points = Annotated[int, Field(ge=-200, le=2000)]
Inches = Annotated[float, Field(ge=0, le=300)]
Size = Annotated[float, Field(ge=0.3, le=10)]
Base = Annotated[float, Field(ge=15, le=120)]
Ids = Annotated[tuple[Id, ...], Field(max_length=24)]
Names = Annotated[tuple[Name, ...], Field(max_length=24)]
Facing = Annotated[int, Field(ge=8, le=16)]


class Carried(NamedTuple):
    """A piece of wargear as files name it: `lascannon + twin-linked @ turret`."""

    item: str
    upgrades: tuple[str, ...] = ()
    mount: Mount | None = None

    @classmethod
    def parse(cls, text: str) -> "Carried":
        what, _, where = text.partition("@")
        item, *upgrades = map(slug, re.split(r"\+", what))
        mounts = {mount.value: mount for mount in Mount}
        return cls(item, tuple(upgrades), lookup(where.strip(), mounts, "mount") if where else None)


class Attack(Schema):
    """One way of using a weapon."""

    name: Name | None = None
    type: Type
    range: Inches = 0
    least: Inches = 0
    guess: bool = False
    S: Score | None = None
    """Left out, it is the bearer's."""
    AP: Annotated[int, Field(ge=1, le=6)] | None = None
    shots: Dice = "1"
    template: Area | None = None
    rules: Ids = ()

    @model_validator(mode="after")
    def _reaches(self) -> Self:
        if not self.range and self.type not in (Type.MELEE, Type.BOMB) and self.template is not Area.FLAME:
            raise ValueError("a gun needs a range")
        if (self.guess or self.type is Type.ORDNANCE) and self.template not in (Area.BLAST, Area.LARGE_BLAST):
            raise ValueError("ordnance and guess-range weapons need a blast template")
        return self


class Wargear(Schema):
    name: Name
    profiles: Annotated[tuple[Attack, ...], Field(max_length=4)] = ()
    hands: Annotated[int, Field(ge=0, le=2)] | None = None
    """Left out: one for a pistol or a melee weapon, two for any other gun."""
    rules: Ids = ()
    """They are the bearer's, or the weapon's if this is an upgrade."""
    upgrade: bool = False
    gives: Names = ()
    only: Ids = ()
    """From an armoury it is only for models with one of these keywords."""
    unique: bool = False
    keywords: Ids = ()
    """For its bearer."""
    sort: Sort | None = None
    build: Build | None = None
    base: Base | None = None
    look: Arm | None = None

    @property
    def held(self) -> int:
        if self.hands is not None:
            return self.hands
        types = {profile.type for profile in self.profiles} - {Type.BOMB}
        return 0 if not types else 1 if types <= {Type.PISTOL, Type.MELEE} else 2


class Profile(Schema):
    WS: Score = 0
    BS: Score = 0
    S: Score = 0
    T: Score = 0
    W: Annotated[int, Field(ge=1, le=10)] = 1
    I: Score = 0  # noqa: E741
    A: Score = 0
    Ld: Score = 0
    Sv: Annotated[int, Field(ge=0, le=6)] = 0
    """0 for none."""


class Kind(Schema):
    name: Name
    sort: Sort = Sort.INFANTRY
    profile: Profile
    armour: tuple[Facing, Facing, Facing] | None = None
    """Front, side and rear."""
    types: Annotated[tuple[Trait, ...], Field(max_length=4)] = ()
    capacity: Count = 0
    character: Character | None = None
    leads: bool = False
    keywords: Ids = ()
    wargear: Names = ()
    rules: Ids = ()
    base: Base = 25
    hull: tuple[Size, Size] | None = None
    height: Size = 1.3
    build: Build = Build.TROOPER

    @model_validator(mode="after")
    def _fits_its_sort(self) -> Self:
        if (self.sort in (Sort.VEHICLE, Sort.WALKER, Sort.BUNKER, Sort.WORK)) != bool(self.armour):
            raise ValueError("vehicles and walkers have armour, and troops have none")
        if (self.sort in (Sort.VEHICLE, Sort.BUNKER, Sort.WORK)) != bool(self.hull):
            raise ValueError("vehicles have a hull, and walkers and troops a base")
        if not self.armour and not self.profile.T:
            raise ValueError("troops need a Toughness")
        return self


class Line(Schema):
    """The models of one kind in an entry."""

    model: Name
    least: Count = 0
    most: Count = 1
    points: Points = 0
    instead: Name | None = None
    """Each of these takes the place of one of that line."""
    armoury: Ids = ()
    budget: Points | None = None


class Offer(Schema):
    points: Points = 0
    gives: Names | None = None
    """Left out, it is the wargear with the offer's id."""
    replaces: Names | None = None
    """Left out, it is what the option replaces."""
    capacity: Count | None = None


def _priced(value: Any) -> Any:
    return value if isinstance(value, dict | Offer) else {"points": value}


class Option(Schema):
    name: Name
    models: Names = ()
    """The kinds that may take it. Left out, any."""
    offers: dict[Id, Annotated[Offer, BeforeValidator(_priced)]]
    replaces: Names = ()
    least: Count = 0
    """Picks for each model."""
    picks: Count = 1
    most: Count | None = None
    """Models in the unit."""
    all: bool = False
    """Every model that may take it does, or none."""


class Bond(Word):
    TRANSPORT = "transport"
    JOINED = "joined"
    """It starts as one unit with its parent."""
    SEPARATE = "separate"


class Part(Schema):
    """Further units that come with an entry, as part of the same choice."""

    units: Annotated[tuple[Name, ...], Field(min_length=1, max_length=24)]
    bond: Bond = Bond.SEPARATE
    least: Count = 0
    most: Count = 1


class Entry(Schema):
    name: Name
    slot: Slot | None = None
    """Left out, it comes only as a part of another entry."""
    limit: Count | None = None
    required: bool = False
    special: bool = False
    """A special character."""
    points: Points = 0
    models: Annotated[tuple[Line, ...], Field(min_length=1, max_length=16)]
    options: Annotated[tuple[Option, ...], Field(max_length=16)] = ()
    parts: Annotated[tuple[Part, ...], Field(max_length=8)] = ()
    rules: Ids = ()

    def line(self, model: str) -> Line:
        return lookup(model, {line.model: line for line in self.models}, f"model of {self.name}")

    def offer(self, key: str, model: str) -> tuple[Option, Offer]:
        options = [option for option in self.options if not option.models or model in option.models]
        offers = {name: (option, offer) for option in options for name, offer in option.offers.items()}
        return lookup(key, offers, f"option for {model}")

    def part(self, unit: str) -> Part:
        return lookup(unit, {name: part for part in self.parts for name in part.units}, f"part of {self.name}")


class Sentries(Schema):
    model: Name
    count: Annotated[int, Field(ge=1, le=24)]


class Allies(Schema):
    """Entries that several armies may take."""

    armouries: dict[Id, dict[Id, Points]] = Field(default_factory=dict)
    models: tuple[Kind, ...] = ()
    units: tuple[Entry, ...] = ()


class Faction(base.Faction):
    strategy: Annotated[int, Field(ge=1, le=6)] = 1
    sentries: Sentries | None = None
    allies: Ids = ()
    rules: dict[Id, Rule] = Field(default_factory=dict)
    wargear: dict[Id, Wargear] = Field(default_factory=dict)
    armouries: dict[Id, dict[Id, Points]] = Field(default_factory=dict)
    models: Annotated[tuple[Kind, ...], Field(min_length=1, max_length=200)]
    units: Annotated[tuple[Entry, ...], Field(max_length=200)] = ()

    def kind(self, name: str) -> Kind:
        exact = next((kind for kind in self.models if kind.name == name), None)
        return exact or find(name, ((kind.name, kind) for kind in self.models), "model")

    def entry(self, name: str) -> Entry:
        return lookup(name, {entry.name: entry for entry in self.units}, "unit")

    def named_wargear(self) -> Iterator[str]:
        texts = [text for kind in self.models for text in kind.wargear]
        texts += [text for item in self.wargear.values() for text in item.gives]
        texts += [key for armoury in self.armouries.values() for key in armoury]
        for option in (option for entry in self.units for option in entry.options):
            texts += option.replaces
            for key, offer in option.offers.items():
                texts += (*((key,) if offer.gives is None else offer.gives), *(offer.replaces or ()))
        for carried in map(Carried.parse, texts):
            yield from (carried.item, *carried.upgrades)

    def named_rules(self) -> Iterator[str]:
        for item in self.wargear.values():
            yield from (*item.rules, *(key for profile in item.profiles for key in profile.rules))
        yield from (key for kind in self.models for key in kind.rules)
        yield from (key for entry in self.units for key in entry.rules)
        yield from (key for rule in self.rules.values() for key in rule.table)
        yield from (act.grants for rule in self.rules.values() for act in rule.acts)
        yield from (key for rule in self.rules.values() if rule.power for key in rule.power.doses)
        yield from (rule.power.grants for rule in self.rules.values() if rule.power)

    def check(self) -> None:
        """That everything that it names is there."""
        _require(self.named_wargear(), self.wargear, "wargear")
        _require(self.named_rules(), self.rules, "rule")
        for key, item in self.wargear.items():
            if any(self.wargear[Carried.parse(text).item].gives for text in item.gives):
                raise ValueError(f"wargear.{key}: what it gives may give nothing more")
        _require(iter([self.sentries.model] if self.sentries else []), {k.name: k for k in self.models}, "model")
        for entry in self.units:
            lines = {line.model: line for line in entry.models}
            _require(iter(lines), {kind.name: kind for kind in self.models}, "model")
            _require((line.instead for line in entry.models if line.instead), lines, f"model of {entry.name}")
            _require((name for option in entry.options for name in option.models), lines, f"model of {entry.name}")
            _require((key for line in entry.models for key in line.armoury), self.armouries, "armoury")
            _require((name for part in entry.parts for name in part.units), {e.name: e for e in self.units}, "unit")
        for entry in self.units:
            if sum(part.least for part in entry.parts) > MOST_ATTACHED or self._required(entry) > MOST_UNITS:
                raise ValueError(f'the unit "{entry.name}" requires more further units than an army can have')

    def _required(self, entry: Entry, depth: int = 0) -> int:
        """The units that have to come with it. Parts may require each other."""
        parts = [part for part in entry.parts if part.least and depth < DEEPEST_PART]
        return sum(part.least * (1 + self._required(self.entry(part.units[0]), depth + 1)) for part in parts)


def _require(names: Iterator[str], known: dict[str, Any], what: str) -> None:
    for name in names:
        if name not in known:
            lookup(name, known, what)
            raise ValueError(f'Spell the {what} "{name}" as it is spelt where it is defined.')


class Common(base.Common):
    rules: dict[Id, Rule] = Field(default_factory=dict)
    wargear: dict[Id, Wargear] = Field(default_factory=dict)

    allies: dict[Id, Allies] = Field(default_factory=dict)

    def complete(self, faction: Faction) -> Faction:
        """The faction with the allies, and the common wargear and rules, that it names."""
        for allies in [lookup(key, self.allies, "allies") for key in faction.allies]:
            joined = {"models": faction.models + allies.models, "units": faction.units + allies.units}
            faction = faction.model_copy(
                update=joined | {"armouries": allies.armouries | faction.armouries, "allies": ()}
            )
        for _ in range(2):
            wargear = {key: self.wargear[key] for key in faction.named_wargear() if key in self.wargear}
            faction = faction.model_copy(update={"wargear": wargear | faction.wargear})
        for _ in range(2):
            rules = {key: self.rules[key] for key in faction.named_rules() if key in self.rules}
            faction = faction.model_copy(update={"rules": rules | faction.rules})
        faction.check()
        return faction
