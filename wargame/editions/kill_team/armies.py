"""Faction and team files: datasheets, weapons, wargear, and the models that a player fields."""

import re
from collections import Counter
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from wargame.editions import base
from wargame.editions.effects import Dice
from wargame.editions.kill_team.effects import Rule
from wargame.editions.kill_team.words import Specialism, WeaponType
from wargame.engine.dice import Amount
from wargame.engine.display import Arm, Build
from wargame.limits import MOST_IN_A_TEAM
from wargame.names import slug
from wargame.schema import Id, Name, Schema, lookup

Points = Annotated[int, Field(ge=0, le=500)]
Score = Annotated[int, Field(ge=2, le=7)]
Rating = Annotated[int, Field(ge=1, le=20)]
Keyword = Annotated[Name, AfterValidator(str.upper)]
NO_RULE = "none"
LEVEL_COST = 4
ADVANCE_COST = 1


def _strength(value: object) -> str:
    text = str(value).strip().lower().replace("user", "User")
    if not re.fullmatch(r"User|\*|[+x]?[1-9][0-9]?", text):
        raise ValueError(f'"{value}" is not a Strength such as 4, "User", "+1" or "x2"')
    return text


def split_type(text: str) -> tuple[WeaponType, Amount]:
    """`Rapid Fire 2` as its type and its shots."""
    words = text.split()
    types = {kind.value: kind for kind in WeaponType}
    if len(words) < 2:
        if lookup(text, types, "weapon type") is not WeaponType.MELEE:
            raise ValueError(f'"{text}" needs its number of shots, as in "Assault 2"')
        return WeaponType.MELEE, Amount()
    return lookup(" ".join(words[:-1]), types, "weapon type"), Amount.parse(words[-1])


def _type(text: str) -> str:
    kind, shots = split_type(text)
    return kind.value if kind is WeaponType.MELEE else f"{kind.value} {shots}"


class WeaponProfile(Schema):
    name: Name | None = None
    range: Annotated[float, Field(ge=0, le=120)] = 0
    type: Annotated[str, AfterValidator(_type)] = "Melee"
    S: Annotated[str, BeforeValidator(_strength)] = "User"
    AP: Annotated[int, Field(ge=-6, le=0)] = 0
    D: Dice = "1"
    """0 for a weapon whose hits do no damage."""
    rules: tuple[Id, ...] = ()


class Wargear(Schema):
    """A weapon, if it has profiles. Its own `rules` are the bearer's."""

    name: Name
    look: Arm = Arm.NONE
    profiles: tuple[WeaponProfile, ...] = ()
    combi: bool = False
    """Its first profile may be fired together with one of the others."""
    sold_in: Annotated[int, Field(ge=1, le=2)] = 1
    """Its points buy this many."""
    rules: tuple[Id, ...] = ()


class Profile(Schema):
    M: Annotated[int, Field(ge=0, le=30)]
    WS: Score
    BS: Score
    S: Rating
    T: Rating
    W: Rating
    A: Annotated[int, Field(ge=0, le=20)]
    Ld: Rating
    Sv: Score


class Swap(Schema):
    """A wargear option: give up `replace` and take one of the sets in `take`."""

    replace: tuple[Id, ...] = ()
    take: tuple[tuple[Id, ...], ...]
    limit: Rating | None = None
    """How many of the datasheet's models in a team may take it."""
    limit_each: bool = False
    """The limit is on each of the sets."""
    group: Id | None = None
    """Options of one group share their limit."""
    needs: Keyword | None = None
    """The model's mark, or UNMARKED."""
    specialisms: tuple[Specialism, ...] = ()
    """Those that it opens."""


class ModelKind(Schema):
    name: Name
    also: tuple[Name, ...] = ()
    """Other names that the book uses for it."""
    points: Points
    max: Rating | None = None
    profile: Profile
    wargear: tuple[Id, ...] | None = None
    """If it differs from the datasheet's."""
    options: tuple[Swap, ...] = ()
    specialisms: tuple[Specialism, ...] = ()
    """Besides the datasheet's, as are the keywords and abilities."""
    keywords: tuple[Keyword, ...] = ()
    abilities: tuple[Id, ...] = ()
    needs: tuple[Keyword, ...] = ()
    """The team must have a model with one of these keywords."""
    accompanies: Name | None = None
    """It is set up beside the last model of this kind before it in the team."""


class Datasheet(Schema):
    name: Name
    keywords: tuple[Keyword, ...]
    abilities: tuple[Id, ...] = ()
    wargear: tuple[Id, ...]
    specialisms: tuple[Specialism, ...] = ()
    marks: tuple[Keyword, ...] = ()
    """A model may take one of these keywords."""
    points: dict[Id, Points] = Field(default_factory=dict)
    """Wargear whose cost differs from the faction's."""
    base: Annotated[int, Field(ge=20, le=80)]
    """In millimetres across."""
    height: Annotated[float, Field(ge=0.3, le=6)]
    build: Build
    fire_team: bool = True
    """Whether its models gain experience together in a campaign."""
    models: Annotated[tuple[ModelKind, ...], Field(min_length=1)]

    def issue(self, kind: ModelKind) -> tuple[str, ...]:
        """The wargear that a model has before any option."""
        return self.wargear if kind.wargear is None else kind.wargear


class Tree(Schema):
    """A specialism."""

    first: Id
    branches: dict[Id, tuple[Id, ...]]
    """Each Level 2 ability, with the Level 3 abilities that it leads to."""
    tactics: tuple[Id, ...]
    """For Level 1, Level 2 and Level 3."""

    @property
    def abilities(self) -> list[str]:
        return [self.first, *(ability for second, thirds in self.branches.items() for ability in (second, *thirds))]


class Faction(base.Faction):
    tactics: tuple[Id, ...] = ()
    abilities: tuple[Id, ...] = ()
    """Those of the whole team."""
    specialisms: dict[Specialism, Tree] = Field(default_factory=dict)
    environments: tuple[Id, ...] = ()
    """The killzone's rules, for each roll of a D6 in turn."""
    advances: tuple[tuple[Id, ...], ...] = ()
    """A fire team's, likewise. Where a roll has several, its player picks one."""
    datasheets: Annotated[tuple[Datasheet, ...], Field(min_length=1)]
    points: dict[Id, Points]
    """The wargear that the faction uses, with its cost."""
    wargear: dict[Id, Wargear] = Field(default_factory=dict)
    rules: dict[Id, Rule] = Field(default_factory=dict)

    @property
    def kinds(self) -> dict[str, tuple[Datasheet, ModelKind]]:
        return {kind.name: (sheet, kind) for sheet in self.datasheets for kind in sheet.models}

    def kind(self, name: str) -> tuple[Datasheet, ModelKind]:
        others = {other: found for found in self.kinds.values() for other in found[1].also}
        return lookup(name, self.kinds | others, f"{self.name} model")

    def item(self, name: str) -> str:
        """The id of the wargear that goes by this id or name."""
        names = {item.name: key for key, item in self.wargear.items()} | {key: key for key in self.wargear}
        return lookup(name, names, f"{self.name} wargear")

    @property
    def rules_named(self) -> list[str]:
        named = [*self.tactics, *self.abilities, *(key for key in self.environments if key != NO_RULE)]
        named += [ability for sheet, kind in self.kinds.values() for ability in sheet.abilities + kind.abilities]
        named += [rule for tree in self.specialisms.values() for rule in (*tree.abilities, *tree.tactics)]
        named += [advance for row in self.advances for advance in row]
        for item in self.wargear.values():
            named += [*item.rules, *(rule for profile in item.profiles for rule in profile.rules)]
        return named + [other for rule in self.rules.values() for other in rule.mentions]

    def check_ids(self) -> Self:
        """Every id must lead somewhere."""
        carried = [*self.points]
        for sheet, kind in self.kinds.values():
            carried += sheet.issue(kind)
            for swap in kind.options:
                carried += [*swap.replace, *(item for items in swap.take for item in items)]
        for ids, known, what in (
            (carried, self.wargear, "wargear"),
            ([*carried, *self.wargear], self.points, "entry in [points]"),
            (self.rules_named, self.rules, "rule"),
        ):
            for wanted in (wanted for wanted in ids if wanted not in known):
                meant = lookup(wanted, {key: key for key in known}, what)
                raise ValueError(f'Unknown {what} "{wanted}". Did you mean "{meant}"?')
        for rule in self.rules.values():
            if rule.kind:
                self.kind(rule.kind)
        return self


class Common(base.Common):
    tactics: tuple[Id, ...]
    specialisms: dict[Specialism, Tree]
    environments: tuple[Id, ...]
    advances: tuple[tuple[Id, ...], ...]
    wargear: dict[Id, Wargear]
    rules: dict[Id, Rule]

    def complete(self, faction: Faction) -> Faction:
        wargear = {key: self.wargear[key] for key in faction.points if key in self.wargear} | faction.wargear
        shared = {"specialisms": self.specialisms, "environments": self.environments, "advances": self.advances}
        tactics = tuple(dict.fromkeys(self.tactics + faction.tactics))
        faction = faction.model_copy(update=shared | {"wargear": wargear, "tactics": tactics})
        while wanted := [key for key in faction.rules_named if key not in faction.rules and key in self.rules]:
            faction = faction.model_copy(update={"rules": {key: self.rules[key] for key in wanted} | faction.rules})
        return faction.check_ids()


class Member(Schema):
    name: Name | None = None
    model: Name
    wargear: Annotated[tuple[Name, ...], Field(max_length=16)] | None = None
    """Everything that it carries. Left out, it has what its datasheet issues."""
    specialism: Specialism | None = None
    abilities: Annotated[tuple[Id, ...], Field(max_length=3)] = ()
    """Those that a specialist chose at Levels 2, 3 and 4."""
    mark: Keyword | None = None
    advances: Annotated[tuple[Id, ...], Field(max_length=3)] = ()
    """Those that its fire team gained at Levels 2, 3 and 4."""

    def fire_team(self, faction: Faction) -> str | None:
        """The name of the datasheet whose fire team it is in."""
        sheet = faction.kind(self.model)[0]
        return sheet.name if sheet.fire_team and not self.specialism else None

    def advance_rules(self, faction: Faction) -> list[str]:
        known = {faction.rules[key].name: key for row in faction.advances for key in row} if self.advances else {}
        return [lookup(advance, known, "advance") for advance in self.advances]

    def specialist_rules(self, faction: Faction) -> list[str]:
        """Its abilities, then the tactics that its level opens."""
        if self.specialism is None:
            if self.abilities:
                raise ValueError("only a specialist has abilities to choose")
            return []
        tree = faction.specialisms[self.specialism]
        known = {faction.rules[key].name: key for key in tree.abilities[1:]}
        chosen = [lookup(ability, known, f"{self.specialism} ability") for ability in self.abilities]
        return [tree.first, *chosen, *tree.tactics[: 1 + len(chosen)]]

    def carries(self, faction: Faction) -> tuple[str, ...]:
        sheet, kind = faction.kind(self.model)
        return sheet.issue(kind) if self.wargear is None else tuple(map(faction.item, self.wargear))

    def cost(self, faction: Faction) -> int:
        bought = {
            item: -(-count // faction.wargear[item].sold_in) for item, count in Counter(self.carries(faction)).items()
        }
        sheet, kind = faction.kind(self.model)
        prices = faction.points | sheet.points
        levels = LEVEL_COST * len(self.abilities) + ADVANCE_COST * len(self.advances)
        return kind.points + levels + sum(prices[item] * n for item, n in bought.items())


class Team(base.Team):
    command_roster: bool = False
    """The team is picked from these models once the mission is known."""
    models: Annotated[tuple[Member, ...], Field(min_length=1, max_length=MOST_IN_A_TEAM)]

    def force(self, faction: Faction) -> int:
        return sum(member.cost(faction) for member in self.models)


class Force(base.Force):
    faction: Annotated[Faction, AfterValidator(Faction.check_ids)]
    team: Team

    @model_validator(mode="after")
    def _models_exist(self) -> Self:
        for index, member in enumerate(self.team.models):
            try:
                member.carries(self.faction)
                member.specialist_rules(self.faction)
                member.advance_rules(self.faction)
                marks = self.faction.kind(member.model)[0].marks
                if member.mark and member.mark not in marks:
                    raise ValueError(f'"{member.mark}" is not a mark that it can take: {", ".join(marks) or "none is"}')
            except ValueError as error:
                raise ValueError(f"models[{index + 1}]: {error}") from None
        return self


def profile_row(profile: Profile) -> dict[str, Any]:
    """The profile as the rulebook prints it."""
    row: dict[str, Any] = profile.model_dump()
    row |= {"M": f'{profile.M}"' if profile.M else "-"} | {key: f"{row[key]}+" for key in ("WS", "BS", "Sv")}
    return row | {key: "-" for key in ("WS", "BS") if row[key] == "7+"}


def weapon_id(item: str, profile: WeaponProfile) -> str:
    return f"{item}/{slug(profile.name)}" if profile.name else item
