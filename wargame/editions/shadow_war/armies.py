"""What a faction's file and a team's file say."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from wargame.editions import base
from wargame.editions.effects import Dice, Small
from wargame.editions.shadow_war.effects import SCRIPTS, Rule
from wargame.editions.shadow_war.words import FITTINGS, RAISABLE, RANKS, Role, Shape, Sort, Stat, Table
from wargame.engine.dice import Amount
from wargame.engine.display import Arm, Build
from wargame.limits import MOST_IN_A_TEAM
from wargame.names import slug, squash
from wargame.schema import Id, Name, Schema, lookup

Score = Annotated[int, Field(ge=0, le=12)]
Points = Annotated[int, Field(ge=0, le=2000)]
Inches = Annotated[float, Field(ge=0, le=200)]
Ids = Annotated[tuple[Id, ...], Field(max_length=32)]
Names = Annotated[tuple[Name, ...], Field(max_length=32)]


def _joined(text: str) -> str:
    ids = [slug(part) for part in text.split("+")]
    if not all(ids):
        raise ValueError(f'a name is missing in "{text}"')
    return " + ".join(ids)


Carried = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_joined)]
"""An item, with whatever is fitted to it: `boltgun + telescopic-sight`."""
Kit = Annotated[tuple[Carried, ...], Field(max_length=16)]


def parts(carried: str) -> list[str]:
    return carried.split(" + ")


class Profile(Schema):
    M: Dice
    WS: Score
    BS: Score
    S: Score
    T: Annotated[int, Field(ge=1, le=12)]
    W: Annotated[int, Field(ge=1, le=12)]
    I: Score  # noqa: E741
    A: Dice
    Ld: Score

    def row(self) -> dict[str, int | str]:
        return {key: int(value) if str(value).isdecimal() else value for key, value in self.model_dump().items()}

    def raised(self, stats: Collection[Stat]) -> Self:
        def one_more(value: int | str) -> int | str:
            if isinstance(value, int):
                return value + 1
            return str((amount := Amount.parse(value))._replace(plus=amount.plus + 1))

        return self.model_copy(update={stat.value: one_more(getattr(self, stat)) for stat in stats})


class WeaponProfile(Schema):
    name: Name | None = None
    range: tuple[Inches, Inches] | None = None
    """Where short and long range end. Without it the weapon is thrown, a flamer, or for hand-to-hand."""
    beyond: Inches = 0
    """The target must be further than this."""
    hit: tuple[Small, Small] = (0, 0)
    S: Score | None = None
    """Left out, it is the user's Strength with `plus`."""
    plus: Score = 0
    D: Dice = "1"
    save: Annotated[int, Field(ge=-10, le=0)] = 0
    ammo: Annotated[
        Annotated[int, Field(ge=2, le=12)] | Literal["auto"] | None,
        BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value),
    ] = None
    template: Shape | None = None
    sustained: Annotated[int, Field(ge=0, le=4)] = 0
    once: bool = False
    """It fires once a battle, whatever has become of the weapon's other ammunition."""
    sighted: bool = False
    """The weapon's sights serve this one shot too."""
    own_ammo: bool = False
    rules: Ids = ()
    """In force while this profile is used."""


class Wargear(Schema):
    name: Name
    sort: Sort
    profiles: Annotated[tuple[WeaponProfile, ...], Field(max_length=6)] = ()
    rules: Ids = ()
    """In force while it is carried. A fitting's act on its weapon."""
    hands: Annotated[int, Field(ge=0, le=2)] = 1
    pair: bool = False
    """It counts as two weapons."""
    contains: Ids = ()
    """The items that it stands for."""
    look: Arm | None = None


class Offer(Schema):
    """A line of an equipment list."""

    item: Id
    points: Points = 0
    only: Names = ()
    """The fighters that may buy it."""
    fits: Ids = ()
    """The weapons that take this fitting. Left out, any that its sort allows."""
    needs: Id | None = None
    replaces: Id | None = None
    most: Annotated[int, Field(ge=1)] | None = None
    """In a team."""
    sub_faction: Name | None = None


class Exchange(Schema):
    """A choice that an operative has."""

    replace: Kit = ()
    take: Annotated[tuple[Kit, ...], Field(min_length=1, max_length=16)]
    group: Name | None = None
    """Only one exchange of a group may be made."""


class Promotion(Schema):
    """How a new recruit becomes a trooper, where its faction has a way of its own."""

    keeps_profile: bool = False
    misses_mission: bool = False
    guns: Kit = ()
    """Given in place of those that it has."""


class Kind(Schema):
    name: Name
    role: Role
    points: Points = 0
    profile: Profile
    wargear: Kit = ()
    abilities: Ids = ()
    lacks: Ids = ()
    """The faction's abilities that it does not share."""
    keywords: Ids = ()
    lists: Names = ()
    one_of: Annotated[tuple[Names, ...], Field(max_length=4)] = ()
    """For each entry it must take exactly one item from those lists."""
    options: Annotated[tuple[Exchange, ...], Field(max_length=8)] = ()
    barred_to: Names = ()
    """Sub-factions."""
    promotion: Promotion = Promotion()
    arms: Annotated[int, Field(ge=2, le=6)] = 2
    base: Annotated[int, Field(ge=20, le=60)] = 25
    height: Annotated[float, Field(ge=0.2, le=3)] = 1.3
    build: Build = Build.TROOPER


class Access(Schema):
    """The skill tables of each role."""

    leader: tuple[Table, ...] = ()
    specialist: tuple[Table, ...] = ()
    trooper: tuple[Table, ...] = ()


class Faction(base.Faction):
    keywords: Ids = ()
    abilities: Ids = ()
    most_fighters: Annotated[int, Field(ge=3, le=40)] = 10
    most_specialists: Annotated[int, Field(ge=0, le=40)] = 2
    most_drones: Annotated[int, Field(ge=0, le=40)] = 0
    party: Small = 0
    """Added to the random number of fighters in a mission."""
    horde: bool = False
    """As a defender it starts with twice the fighters, and one more arrives each turn."""
    skills: Access = Access()
    sub_factions: dict[Name, Access] = Field(default_factory=dict)
    fighters: Annotated[tuple[Kind, ...], Field(min_length=1, max_length=40)]
    lists: dict[Name, tuple[Offer, ...]] = Field(default_factory=dict)
    reloads: dict[Id, Points] = Field(default_factory=dict)
    """Where a reload does not cost half its weapon's listed price."""
    wargear: dict[Id, Wargear] = Field(default_factory=dict)
    rules: dict[Id, Rule] = Field(default_factory=dict)

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return {kind.name: kind for kind in self.fighters}

    def kind(self, name: str) -> Kind:
        """The book often puts the faction in front, as in "Ork Boy" and "Space Marine Scout"."""
        words, own = slug(name).split("-"), slug(f"{self.name} {self.short or ''}").split("-")
        for skipped in range(len(words) if name not in self.kinds else 0):
            if found := [kind for kind in self.fighters if squash(kind.name) == "".join(words[skipped:])]:
                return found[0]
            if not {words[skipped], f"{words[skipped]}s"} & set(own):
                break
        return lookup(name, self.kinds, f"{self.name} fighter")

    def item(self, name: str) -> str:
        """The id for an item's id or name."""
        names = {wargear.name: key for key, wargear in self.wargear.items()} | {key: key for key in self.wargear}
        return lookup(name, names, f"{self.name} wargear")

    def items_named(self) -> Iterator[str]:
        for kind in self.fighters:
            exchanged = [item for option in kind.options for kit in (option.replace, *option.take) for item in kit]
            yield from (part for item in (*kind.wargear, *kind.promotion.guns, *exchanged) for part in parts(item))
        for offers in self.lists.values():
            for offer in offers:
                yield from filter(None, (offer.item, offer.needs, offer.replaces, *offer.fits))

    def check(self) -> None:
        """That every name stands for something."""
        for item in (*self.items_named(), *self.reloads, *(part for w in self.wargear.values() for part in w.contains)):
            _exactly(item, self.wargear, "wargear")
        for key in (*self.rules_named(), *(granted for rule in self.rules.values() for granted in rule.grants)):
            _exactly(key, self.rules, "rule")
        for kind in self.fighters:
            for name in (*kind.lists, *(name for names in kind.one_of for name in names)):
                _exactly(name, self.lists, "list")
            for name in kind.barred_to:
                _exactly(name, self.sub_factions, "sub-faction")
        for offer in (offer for offers in self.lists.values() for offer in offers):
            for name in offer.only:
                _exactly(name, self.kinds, "fighter")
            if offer.sub_faction:
                _exactly(offer.sub_faction, self.sub_factions, "sub-faction")
        for name in filter(None, (rule.script for rule in self.rules.values())):
            _exactly(name, SCRIPTS, "script")

    def rules_named(self) -> Iterator[str]:
        yield from (*CORE_RULES, *self.abilities, *(key for kind in self.fighters for key in kind.abilities))
        for wargear in self.wargear.values():
            yield from (*wargear.rules, *(key for profile in wargear.profiles for key in profile.rules))


CORE_RULES = ("leader", "frenzy", "sentry", "webbed-up")
"""The rules that the game itself gives to fighters."""


def _exactly(key: str, known: Collection[str], what: str) -> None:
    if key not in known:
        raise ValueError(f'{what} "{key}" must be written "{lookup(key, {name: name for name in known}, what)}"')


class Common(base.Common):
    wargear: dict[Id, Wargear] = Field(default_factory=dict)
    rules: dict[Id, Rule] = Field(default_factory=dict)

    def complete(self, faction: Faction) -> Faction:
        """The faction with every skill, and the common wargear and rules that it names."""
        armoury, rulebook = self.wargear | faction.wargear, self.rules | faction.rules
        items = [*faction.wargear, *faction.items_named()]
        items += [part for item in items if item in armoury for part in armoury[item].contains]
        armed = faction.model_copy(update={"wargear": {key: armoury[key] for key in items if key in armoury}})
        keys = [*faction.rules, *armed.rules_named(), *(key for key, rule in rulebook.items() if rule.skill)]
        keys += [granted for key in keys if key in rulebook for granted in rulebook[key].grants]
        whole = armed.model_copy(update={"rules": {key: rule for key, rule in rulebook.items() if key in keys}})
        whole.check()
        return whole


def _raisable(name: object) -> Stat:
    return lookup(str(name), {stat.value: stat for stat in RAISABLE}, "characteristic")


def _earned(name: object) -> Role:
    return lookup(str(name), {role.value: role for role in (Role.LEADER, Role.TROOPER)}, "role")


class Member(Schema):
    model: Name
    name: Name | None = None
    wargear: Kit = ()
    """What it carries besides its standard kit. Naming a standard weapon with a fitting fits that one."""
    without: Kit = ()
    """Standard kit that it has given up."""
    skills: Annotated[tuple[Id, ...], Field(max_length=64)] = ()
    frenzy: bool = False
    hates: Names = ()
    """Enemy fighters or factions, by name."""
    advances: Annotated[tuple[Annotated[Stat, BeforeValidator(_raisable)], ...], Field(max_length=8)] = ()
    """The characteristics that have risen by 1."""
    role: Annotated[Role, BeforeValidator(_earned)] | None = None
    """One that it has risen to, in place of its kind's."""
    number: Annotated[int, Field(ge=1, le=10**6)] | None = None
    """On a campaign's roster. It tells who is who when the team comes back from a refit."""


class Team(base.Team):
    sub_faction: Name | None = None
    models: Annotated[tuple[Member, ...], Field(min_length=1, max_length=MOST_IN_A_TEAM)]


class Force(base.Force):
    faction: Faction
    team: Team

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        faction = self.faction
        faction.check()
        if self.team.sub_faction:
            lookup(self.team.sub_faction, faction.sub_factions, f"{faction.name} sub-faction")
        skills = {key: key for key, rule in faction.rules.items() if rule.skill}
        for place, member in enumerate(self.team.models, start=1):
            try:
                kind = faction.kind(member.model)
                if member.role and kind.role not in (*RANKS, Role.NEW_RECRUIT):
                    raise ValueError(f"{kind.name} cannot become a {member.role}")
                if len(set(member.advances)) < len(member.advances):
                    raise ValueError("a characteristic can advance only once")
                for skill in member.skills:
                    lookup(skill, skills, "skill")
                for carried in (*member.wargear, *member.without):
                    item, *fittings = (faction.wargear[faction.item(part)] for part in parts(carried))
                    if item.sort in FITTINGS:
                        raise ValueError(f'{item.name} goes on a weapon: write "weapon + {slug(item.name)}"')
                    if loose := [each.name for each in fittings if each.sort not in FITTINGS or not item.profiles]:
                        raise ValueError(f"{loose[0]} cannot be fitted to {item.name}")
                for carried in member.without:
                    if " + ".join(map(faction.item, parts(carried))) not in kind.wargear:
                        raise ValueError(f'"{carried}" is not in its standard kit: {", ".join(kind.wargear)}')
            except ValueError as error:
                raise ValueError(f"models[{place}]: {error}") from None
        return self
