"""A roster as BattleScribe and New Recruit save it: forces of nested selections, with their profiles and costs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wargame.names import squash


@dataclass(frozen=True)
class Profile:
    """A row of figures, or a rule."""

    name: str
    cells: tuple[tuple[str, str], ...] = ()
    """Each with its column's name, squashed."""

    def has(self, *columns: str) -> bool:
        return any(column in columns for column, _ in self.cells)

    def cell(self, *columns: str) -> str:
        return next((value for column, value in self.cells if column in columns), "")

    @property
    def is_weapon(self) -> bool:
        return self.has("str") or (self.has("range") and self.has("s"))

    @property
    def is_body(self) -> bool:
        front = self.cell("frontarmor", "frontarmour", "front")
        return (self.has("t") and self.has("w")) or bool(re.match(r'([89]|1[0-6])(?![\d"])', front))

    @property
    def is_rule(self) -> bool:
        return not self.is_weapon and not self.is_body

    @property
    def text(self) -> str:
        return " ".join(value for _, value in self.cells if value)


@dataclass(frozen=True)
class Selection:
    """Its `number` and `cost` are totals, and so are those of its children."""

    name: str
    type: str = "upgrade"
    number: int = 1
    cost: float = 0
    """Without its children's."""
    custom_name: str = ""
    notes: str = ""
    categories: tuple[str, ...] = ()
    profiles: tuple[Profile, ...] = ()
    children: tuple["Selection", ...] = ()

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def total(self) -> float:
        return sum(each.cost for each in self.walk())

    @property
    def bodies(self) -> list[Profile]:
        return [profile for profile in self.profiles if profile.is_body]

    @property
    def rules(self) -> list[Profile]:
        return [profile for profile in self.profiles if profile.is_rule]

    def is_in(self, *categories: str) -> bool:
        return not set(map(squash, categories)).isdisjoint(map(squash, self.categories))

    def singles(self) -> list["Selection"]:
        """One selection for each of its number. What does not go round goes to one after another."""
        shares: list[list[Selection]] = [[] for _ in range(self.number)]
        dealt = (single for child in self.children for single in child.singles())
        for place, single in enumerate(dealt):
            shares[place % self.number].append(single)
        return [replace(self, number=1, cost=self.cost / self.number, children=tuple(share)) for share in shares]


@dataclass(frozen=True)
class Force:
    catalogue: str
    selections: tuple[Selection, ...]
    rules: tuple[Profile, ...] = ()


@dataclass(frozen=True)
class Roster:
    name: str
    points: float
    limit: int | None
    forces: tuple[Force, ...]
    """Nested forces follow their parents."""
    notes: str = ""

    @property
    def selections(self) -> list[Selection]:
        return [selection for force in self.forces for selection in force.selections]

    @property
    def catalogue(self) -> str:
        """That of the force that costs most. The others are its allies."""
        return max(self.forces, key=lambda force: sum(each.total for each in force.selections)).catalogue
