"""What the menus, the files and the command line need from a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from wargame.engine.attacks import Chance
from wargame.engine.display import Blurb, Zone
from wargame.engine.plan import Line
from wargame.engine.rules import Rules
from wargame.engine.switches import OWN_DICE, PRACTICE, REFEREE
from wargame.errors import DataError
from wargame.names import find
from wargame.schema import Colour, Id, Name, Schema, Text, parse
from wargame.table.battlefield import Battlefield

Json = dict[str, Any]
Place = tuple[int, ...]
"""Where a model or a unit is in its team, as its edition counts. The team itself is ()."""
OPEN_PLAY = "open-play"
"""The switch that lifts the limits on choosing a team."""


class Faction(Schema):
    name: Name
    short: Name | None = None
    """The name where there is little room."""
    team: Id
    """The ready-made team that the faction's id stands for."""
    colours: tuple[Colour, Colour, Colour]
    """Armour, trim and head."""

    @property
    def short_name(self) -> str:
        return self.short or self.name


class Common(Schema):
    """An edition's file of what several factions share."""

    @abstractmethod
    def complete(self, faction: Any) -> Faction:
        """The faction with everything that it borrows from here copied in."""


class Team(Schema):
    name: Name
    faction: Id
    points: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """The size of game that it is chosen for."""
    colours: tuple[Colour, Colour, Colour] | None = None
    """In place of the faction's."""
    guests: Json = Field(default_factory=dict)
    """What the installed faction lacks, or a whole faction, in the form of a faction's file."""

    def painted(self, faction: Faction) -> Faction:
        """The faction in the team's colours."""
        return faction.model_copy(update={"colours": self.colours}) if self.colours else faction


class Force(Schema):
    """One side of a battle. An edition's own checks that the team names only what the faction has."""

    faction: Faction
    team: Team


class Mission(Schema):
    name: Name
    text: Text
    most_players: Annotated[int, Field(ge=2, le=4)] = 2
    roles: Annotated[tuple[Name, ...], Field(max_length=2)] = ()
    """What the first side and the second are called in it."""


class Setting(NamedTuple):
    """A battle that a plan names, by the list of its file that it is in and its place there."""

    key: str
    place: int
    mission: str
    battlefield: str


class Plan(Schema):
    """The shape of a campaign: a ladder, a tree or a map."""

    name: Name
    text: Text

    def settings(self) -> Iterator[Setting]:
        yield from ()


class Switch(NamedTuple):
    """An optional rule."""

    id: str
    name: str
    text: str
    values: tuple[str, ...] = ("off", "on")
    default: str = "off"
    brings_force: bool = False
    """Each value but "off" is a file of a team that belongs to no player, in the folder that has the switch's id."""
    rolls_mission: bool = False
    """Each value but the default leaves the mission and the roles to the dice, as the battle begins."""


def _setting(name: str, value: str, known: Sequence[Switch], what: str) -> tuple[str, str]:
    switch = find(name, ((each.id, each) for each in known), what)
    return switch.id, find(value, ((each, each) for each in switch.values), f"setting of {switch.id}")


def with_defaults(chosen: Mapping[str, str], known: Sequence[Switch], what: str = "switch") -> dict[str, str]:
    """A setting for every switch, from those that a player has typed."""
    return {each.id: each.default for each in known} | dict(_setting(*pair, known, what) for pair in chosen.items())


def check_switches(chosen: Mapping[str, str], known: Sequence[Switch]) -> None:
    """Of those that a file holds."""
    for key, value in chosen.items():
        switch, meant = _setting(key, value, known, "switch")
        if (key, value) != (switch, meant):
            raise DataError(f'{key}: it must be written "{switch}": "{meant}"')


TABLE_SWITCHES = (
    Switch(
        REFEREE,
        "Referee",
        "Players may correct places, wounds, states and points in mid-battle, and the log says so. "
        "With own dice they also type in what they roll.",
        ("off", "on", OWN_DICE),
    ),
    Switch(PRACTICE, "Practice", "Rewind to any earlier decision, past dice, and play on with the same dice or new."),
)
"""Every edition ends its own with these."""


class Muster(NamedTuple):
    """A team at a glance."""

    points: int
    models: list[Blurb]


class Breach(NamedTuple):
    """A rule for choosing a team, broken."""

    text: str
    rule: str
    by: int = 1
    """How far over or under it is, which tells a change that makes it worse."""
    place: Place = ()
    passing: bool = False
    """A list goes through this as it is built: it lacks something, or costs too much."""


class Pick(NamedTuple):
    """A team that is picked from a longer list once the mission is known."""

    team: Any
    places: tuple[int, ...]
    """Among the rows of the longer list's `Muster`."""
    limit: int
    faults: list[str]
    """The longer list's own."""


@dataclass(frozen=True)
class OddsQuery:
    attackers_faction: Any
    attacker: str
    weapon: str
    targets_faction: Any
    target: str
    range: float | None
    cover: Literal["none", "partial", "heavy"]
    moved: bool
    charged: bool
    attackers: int
    targets: int


class OddsReport(NamedTuple):
    title: str
    lines: tuple[Line, ...]
    removed: list[float]
    first_target: tuple[Chance, ...]


class Stock(NamedTuple):
    """What is installed, for an edition to draw on."""

    missions: Callable[[], list[Any]]
    faction_of: Callable[[Any], Any]
    ready_made: Callable[[Any], list[Any]]
    """The installed teams of a team's faction, if it is one of them. Otherwise none."""


class Arrangement(NamedTuple):
    """A battle as it will be played."""

    mission: Any
    teams: list[Any]
    roles: list[int]
    """Each side's place among the mission's roles."""
    chosen_for: Any
    """The mission whose limits the teams follow."""
    setup: Json
    """Further entries for the set-up."""


class Edition(ABC):
    id: str
    name: str
    default_mission: str
    default_battlefield: str
    large_battlefield: str
    """The default for three or four players."""
    switches: tuple[Switch, ...]
    default_teams: tuple[str, ...]
    common_type: type[Common]
    faction_type: type[Faction]
    team_type: type[Team]
    force_type: type[Force]
    mission_type: type[Mission]
    default_plan: str = ""
    """Empty if its campaigns have no plans."""
    open_play_advice: str = "Open play (--open-play) lifts the limits on choosing a team."
    """Follows the reasons why a team is not legal. Empty if nothing lifts them."""

    def faction(self, data: Json, common: Json) -> Faction:
        """A faction's file, completed from the edition's common file so that it stands alone."""
        try:
            return parse(self.common_type, common).complete(self.whole_faction(data))
        except ValueError as error:
            raise DataError(str(error)) from None

    def whole_faction(self, data: Json) -> Faction:
        """One that stands alone already, as a campaign keeps it."""
        return parse(self.faction_type, data)

    def plan(self, data: Json) -> Plan:
        raise DataError(f"{self.name} has one kind of campaign, and takes no plan")

    def team(self, data: Json, faction: Faction) -> Team:
        return parse(self.force_type, {"faction": faction, "team": parse(self.team_type, data)}).team

    def mission(self, data: Json) -> Mission:
        return parse(self.mission_type, data)

    def arrange(
        self, mission: Any, teams: list[Any], switches: dict[str, str], stock: Stock, rng: Random
    ) -> Arrangement:
        """Settles what the players have left to the dice, and fits ready-made teams to the mission."""
        return Arrangement(mission, teams, list(range(len(teams))), mission, {})

    def pick(
        self, team: Any, faction: Any, mission: Any, side: int, switches: dict[str, str], places: Sequence[int] | None
    ) -> Pick | None:
        """None if the whole list plays. Without `places` the edition picks, and always the same."""
        return None

    def fielded(self, rules: Any, listed: list[Any]) -> list[Any]:
        """The teams as these rules have them, after `arrange`."""
        return listed

    def sketch(self, mission: Any, battlefield: Battlefield) -> list[Zone]:
        """The mission's map, if it has one that can be drawn before the battle."""
        return []

    @abstractmethod
    def muster(self, team: Any, faction: Any) -> Muster: ...

    @abstractmethod
    def breaches(self, team: Any, faction: Any, mission: Any, side: int, switches: dict[str, str]) -> list[str]:
        """Why the team may not take this side in this battle."""

    @abstractmethod
    def rules(self, setup: Json) -> Rules:
        """The set-up has `edition`, `battlefield`, `players`, `mission`, and `sides`: each a `faction` and a `team`."""

    @abstractmethod
    def list_models(self, faction: Any) -> list[Json]: ...

    def list_weapons(self, faction: Any) -> list[Json]:
        return [
            {"id": key, "name": item.name}
            | ({} if (price := self.price(faction, key)) is None else {"points": price})
            | {"profiles": [profile.model_dump(mode="json") for profile in item.profiles]}
            for key, item in faction.wargear.items()
            if item.profiles
        ]

    def price(self, faction: Any, item: str) -> int | None:
        """What an item of wargear costs. None where that depends on who takes it."""
        return None

    @abstractmethod
    def odds(self, query: OddsQuery) -> OddsReport: ...
