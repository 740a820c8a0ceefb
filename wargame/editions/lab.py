"""What the odds lab needs from a game. Each edition's `lab` module has one as `LAB`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from wargame import editions
from wargame.editions.base import OddsQuery, OddsReport
from wargame.engine.state import Model, Status
from wargame.table.battlefield import Battlefield

Cover = Literal["none", "partial", "heavy"]
COVERS: tuple[Cover, ...] = ("none", "partial", "heavy")


class Conditions(NamedTuple):
    """All about an attack but who makes it, with what, and on whom."""

    range: float | None = None
    cover: Cover = "none"
    moved: bool = False
    charged: bool = False
    attackers: int = 1
    targets: int = 1

    @classmethod
    def of(cls, query: OddsQuery) -> "Conditions":
        return cls(query.range, query.cover, query.moved, query.charged, query.attackers, query.targets)


class Subject(NamedTuple):
    """A model or a squad, as it is equipped."""

    name: str
    about: str
    force: Any
    """The edition's own: a side that has nothing else in it."""
    size: int = 1
    mixed: bool = False
    """A squad of unlike models. It attacks at its own size, and its models are targets a kind at a time."""
    spares: tuple[str, ...] = ()
    """Weapons that it could take."""


class Weapon(NamedTuple):
    """One way to attack: a weapon, or several together."""

    label: str
    reach: float | None
    """None in close combat."""
    force: Any
    """The attacker, carrying it."""
    key: Any
    carried: bool = True
    """Otherwise it is a spare, and is tried as `wargame odds` tries it: in place of every other weapon."""


class Lab(ABC):
    covers: tuple[str, str, str]
    """What the players call each of `COVERS`."""
    removed: str
    """What they call a model that leaves the table."""
    most: int
    """Of attackers, and of targets."""

    @abstractmethod
    def issued(self, faction: Any) -> list[Subject]:
        """The faction's models and squads, before any option."""

    @abstractmethod
    def fielded(self, faction: Any, team: Any) -> list[Subject]: ...

    @abstractmethod
    def weapons(self, subject: Subject) -> list[Weapon]:
        """Those that it carries come first."""

    @abstractmethod
    def odds(self, weapon: Weapon, target: Subject, conditions: Conditions) -> OddsReport:
        """An impossible attack raises a `DataError` with the reason."""


def lab_of(edition: str) -> Lab:
    found: Lab = editions.part(edition, "lab").LAB
    return found


def open_ground() -> Battlefield:
    """Long enough for any shot of one model at another."""
    return Battlefield(name="Open ground", size=(200, 12))


def face_off(attacker: Model, target: Model, distance: float | None) -> None:
    """Stands the two on open ground, this far apart or else in base contact."""
    apart = attacker.body.radius + target.body.radius + (distance or 0)
    attacker.body, target.body = attacker.body.at((2, 6, 0)), target.body.at((2 + apart, 6, 0))
    attacker.status = target.status = Status.ON_TABLE


def distinct(weapons: Iterable[Weapon]) -> list[Weapon]:
    """The first of each name."""
    found: dict[tuple[str, bool], Weapon] = {}
    for weapon in weapons:
        found.setdefault((weapon.label, weapon.reach is None), weapon)
    return list(found.values())
