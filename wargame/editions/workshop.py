"""Building a team, in terms that need no rule: rows to list, options to offer, and what is wrong.

Teams never change. Each option holds the team that it would give, and the muster rules judge that team, so what
is offered cannot drift from what is legal.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from wargame.editions import part
from wargame.editions.base import Breach, Faction, Json, Place, Team
from wargame.engine.display import Blurb, Figure
from wargame.names import plural
from wargame.schema import Schema
from wargame.table.geometry import Body

T = TypeVar("T", bound=Team)
F = TypeVar("F", bound=Faction)
Item = TypeVar("Item")
Cells = tuple[tuple[str, str], ...]
"""Headings, each with its figure."""
VITAL = 10
"""An option with this much appeal is one that no finished model goes without."""
LAST_RESORT = 0.001
"""An option with this little undoes a choice, and is taken only if nothing else makes the list legal."""


class Row(NamedTuple):
    """A model, a unit, or the like models within a unit."""

    place: Place
    name: str
    given: str
    """The name that the player gave it, if any."""
    kind: str
    role: str
    kit: str
    points: int
    figure: Figure
    body: Body
    size: int = 1
    depth: int = 0
    """How many units it is attached under."""
    heading: str = ""
    guest: bool = False
    inner: tuple["Row", ...] = ()
    """A unit's models."""

    @property
    def about(self) -> str:
        """Its role, without what its name says already."""
        return self.role if self.given else self.role.removeprefix(self.kind).removeprefix(" · ")


class Option(NamedTuple):
    id: str
    label: str
    text: str = ""
    taken: int = 0
    """How many of it there are now."""
    more: Any = None
    """The team with it, or with one more."""
    less: Any = None
    stacks: bool = False
    appeal: float = 0
    """How keenly a list that is filled takes `more`. It is 0 where that would undo a choice."""
    place: Place | None = None
    """Of the row that `more` adds."""


class Group(NamedTuple):
    title: str
    options: list[Option]
    free: bool = False
    """They may be taken whatever becomes of the list."""


class Weapon(NamedTuple):
    name: str
    cells: Cells
    notes: str = ""


class Sheet(NamedTuple):
    """A datacard, away from any battle."""

    profiles: tuple[tuple[str, Cells], ...] = ()
    weapons: tuple[Weapon, ...] = ()
    abilities: tuple[Blurb, ...] = ()
    boxes: tuple[tuple[str, int], ...] = ()
    """To tick on paper."""


class Workshop(ABC, Generic[T, F]):
    """One faction's lists, as they are checked for one side of one mission."""

    step: int
    """By how much a player would raise the points limit."""
    usual_limit: int
    upgrades: int
    """A new row of a list that is filled gets up to this many options that it could do without."""
    follows_mission = False
    """Whether another mission may ask for a very different list."""

    def __init__(self, faction: F, installed: F | None, mission: Any, side: int = 0) -> None:
        """`installed` is the faction without its guests, or None if it is wholly a guest."""
        self.faction, self.installed, self.mission, self.side = faction, installed, mission, side

    @abstractmethod
    def read(self, data: Json) -> T:
        """As `Edition.team`, but it may have no models yet."""

    @abstractmethod
    def points(self, team: T) -> int: ...

    @abstractmethod
    def faults(self, team: T) -> list[Breach]:
        """It is asked for every option, so it has to be quick."""

    @abstractmethod
    def rows(self, team: T) -> list[Row]: ...

    @abstractmethod
    def recruits(self, team: T) -> list[Group]: ...

    @abstractmethod
    def options(self, team: T, place: Place) -> list[Group]: ...

    @abstractmethod
    def sheet(self, team: T, place: Place) -> Sheet: ...

    @abstractmethod
    def renamed(self, team: T, place: Place, name: str | None) -> T: ...

    @abstractmethod
    def copied(self, team: T, place: Place) -> tuple[T, Place]: ...

    @abstractmethod
    def removed(self, team: T, place: Place) -> T: ...

    def blank(self, name: str, faction: str) -> T:
        return self.read({"name": name, "faction": faction})

    def limit(self, team: T) -> int:
        return team.points or self.usual_limit

    def budget(self, team: T) -> int | None:
        """What the whole list may cost. None if only the team that is picked from it has a limit."""
        return self.limit(team)

    def review(self, team: T) -> list[Breach]:
        """All that is wrong with it."""
        return self.faults(team)

    def notes(self, team: T) -> list[str]:
        """What a player should know that is no breach."""
        return []

    def with_a_team(self, team: T, fill: Callable[[T], T]) -> T:
        """For a list without a `budget`: the list, after `fill` has completed a team that is picked from it."""
        return team

    def refusal(self, before: Sequence[Breach], team: T) -> str:
        """The rule that a change breaks, or breaks further. `before` are the faults without it."""
        after = [fault for fault in self.faults(team) if not fault.passing]
        worse = _strain(after) - _strain(fault for fault in before if not fault.passing)
        broken = [fault for fault in after if fault.rule in worse]
        return min(broken, key=lambda fault: fault in before).text if broken else ""

    def summary(self, team: T) -> str:
        models = plural(sum(row.size for row in self.rows(team)), "model")
        return f"{models}, {self.points(team):,} points" + " on a command roster" * (self.budget(team) is None)

    def every_row(self, team: T) -> list[Row]:
        return [each for row in self.rows(team) for each in (row, *row.inner)]


def _strain(faults: Iterable[Breach]) -> Counter[str]:
    strain: Counter[str] = Counter()
    for fault in faults:
        strain[fault.rule] += fault.by
    return strain


def spliced(items: Sequence[Item], place: int, *new: Item) -> tuple[Item, ...]:
    """With these in the place of one."""
    return (*items[:place], *new, *items[place + 1 :])


def having(team: T, models: Iterable[Any]) -> T:
    """For a team that is a list of `models`, as is `changed`."""
    return team.model_copy(update={"models": tuple(models)})


def changed(team: T, models: Sequence[Schema], place: int, **keys: Any) -> T:
    return having(team, spliced(models, place, models[place].model_copy(update=keys)))


def tallied(names: Iterable[str]) -> str:
    """`Boltgun, 2 × Lightning claw`."""
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in Counter(names).items())


def workshop(edition: str, faction: Faction, installed: Faction | None, mission: Any, side: int) -> Workshop[Any, Any]:
    found: Workshop[Any, Any] = part(edition, "workshop").WORKSHOP(faction, installed, mission, side)
    return found
