"""A plan's file: the battles of a ladder or a tree, the territories of a map, or the makings of a narrative."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from wargame.editions import base
from wargame.names import plural, signed, squash
from wargame.schema import Name, Schema, Text, Word, lookup

Share = Annotated[float, Field(ge=0, le=1)]
Few = Annotated[int, Field(ge=-3, le=3)]


class Kind(Word):
    LADDER = "ladder"
    TREE = "tree"
    MAP = "map"
    NARRATIVE = "narrative"


class Advantage(Schema):
    """For one army. Its figures may as well be a handicap."""

    heavy_support: Few = 0
    points: Annotated[int, Field(ge=-2000, le=2000)] = 0
    percent: Annotated[int, Field(ge=-50, le=100)] = 0
    delayed: Annotated[int, Field(ge=0, le=9)] = 0
    leadership: Few = 0

    @property
    def words(self) -> str:
        """Empty if it does nothing."""
        parts = (
            (self.heavy_support, f"{signed(self.heavy_support)} Heavy Support"),
            (self.points, f"{signed(self.points)} points"),
            (self.percent, f"{signed(self.percent)}% points"),
            (self.delayed, f"{plural(self.delayed, 'choice')} delayed in reserve"),
            (self.leadership, f"{signed(self.leadership)} Leadership"),
        )
        return ", ".join(text for amount, text in parts if amount)


class Consequence(Advantage):
    lasting: bool = False
    """It holds for the rest of the campaign, and not only in the next battle."""


class Ground(Schema):
    """Somewhere that a battle is fought."""

    name: Name
    text: Text = ""
    mission: Name
    battlefield: Name | None = None
    points: Annotated[int, Field(ge=100, le=10_000)] | None = None
    """Left out, it is the campaign's size of army."""
    percent: Annotated[int, Field(ge=25, le=300)] = 100


class Battle(Ground):
    attacker: Name | None = None
    """One of the plan's sides. Left out, the first."""
    winner: Consequence = Consequence()
    loser: Consequence = Consequence()
    if_attacker_wins: Name | None = None
    if_defender_wins: Name | None = None
    """In a tree, the battle that follows. Left out, the campaign ends."""


class Territory(Ground):
    at: tuple[Share, Share]
    borders: Annotated[tuple[Name, ...], Field(max_length=24)] = ()
    advantage: Advantage = Advantage()


class Twist(Schema):
    """What the players of a narrative may give one army."""

    name: Name
    own: Advantage = Advantage()
    enemy: Advantage = Advantage()


def _place(name: str, names: Sequence[str], what: str, key: str) -> int:
    try:
        return lookup(name, {each: number for number, each in enumerate(names)}, what)
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from None


def reached(start: int, onward: Callable[[int], Iterable[int | None]]) -> dict[int | None, int]:
    """Each place that can be got to, with the fewest steps. None is the end."""
    steps: dict[int | None, int] = {start: 0}
    queue = [start]
    for here in queue:
        for there in onward(here):
            if there not in steps:
                steps[there] = steps[here] + 1
                queue += [] if there is None else [there]
    return steps


_LISTS = {Kind.LADDER: "battles", Kind.TREE: "battles", Kind.MAP: "territories", Kind.NARRATIVE: "twists"}


class Plan(base.Plan):
    kind: Kind
    length: Annotated[int, Field(ge=1, le=60)] = 10
    """In battles: the most that a tree takes, when a map's last round comes, and when a narrative's finale is due."""
    sides: tuple[Name, Name] = ("Invaders", "Defenders")
    battles: Annotated[tuple[Battle, ...], Field(max_length=30)] = ()
    territories: Annotated[tuple[Territory, ...], Field(max_length=30)] = ()
    twists: Annotated[tuple[Twist, ...], Field(max_length=12)] = ()

    def settings(self) -> Iterator[base.Setting]:
        for number, each in enumerate((*self.battles, *self.territories)):
            yield base.Setting(_LISTS[self.kind], number, each.mission, each.battlefield or "")

    def attacker(self, battle: int) -> int:
        name = self.battles[battle].attacker or self.sides[0]
        return _place(name, self.sides, "side", f"battles[{battle + 1}].attacker")

    def after(self, battle: int) -> list[int | None]:
        """What follows if the attacker wins, and if the defender does. None ends the campaign."""
        if self.kind is Kind.LADDER:
            return [battle + 1 if battle + 1 < len(self.battles) else None] * 2
        this, names = self.battles[battle], [each.name for each in self.battles]
        links = {"if_attacker_wins": this.if_attacker_wins, "if_defender_wins": this.if_defender_wins}
        return [
            _place(name, names, "battle", f"battles[{battle + 1}].{key}") if name else None
            for key, name in links.items()
        ]

    def borders(self) -> list[set[int]]:
        """Each territory's neighbours. A border need be given on only one of its sides."""
        names, found = [each.name for each in self.territories], [set[int]() for _ in self.territories]
        for here, territory in enumerate(self.territories):
            for number, name in enumerate(territory.borders):
                key = f"territories[{here + 1}].borders[{number + 1}]"
                if (there := _place(name, names, "territory", key)) == here:
                    raise ValueError(f"{key}: a territory does not border itself")
                found[here].add(there)
                found[there].add(here)
        return found

    def _check_battles(self) -> None:
        if squash(self.sides[0]) == squash(self.sides[1]):
            raise ValueError("sides: the two need different names")
        for number, battle in enumerate(self.battles):
            self.attacker(number)
            self.after(number)
            if self.kind is Kind.LADDER and (battle.if_attacker_wins or battle.if_defender_wins):
                raise ValueError(f"battles[{number + 1}]: a ladder's battles come in order, and only a tree's branch")
        met = reached(0, self.after)
        for number in range(len(self.battles)):
            if number not in met:
                raise ValueError(f"battles[{number + 1}]: no path from the first battle leads to it")
            if None not in reached(number, self.after):
                raise ValueError(f"battles[{number + 1}]: no path from it ends. Leave out a link to end the campaign")

    def _check_map(self) -> None:
        met = reached(0, self.borders().__getitem__)
        for number in range(len(self.territories)):
            if number not in met:
                raise ValueError(f"territories[{number + 1}]: no chain of borders joins it to the first territory")

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        own = _LISTS[self.kind]
        for key in dict.fromkeys(_LISTS.values()):
            if key != own and getattr(self, key):
                raise ValueError(f"{key}: a {self.kind} has {own}, and no {key}")
        names = [squash(each.name) for each in getattr(self, own)]
        if len(names) < (least := {Kind.MAP: 3, Kind.NARRATIVE: 0}.get(self.kind, 1)):
            raise ValueError(f"a {self.kind} needs at least {least} of [[{own}]]")
        for number, name in enumerate(names):
            if (first := names.index(name)) < number:
                raise ValueError(f"{own}[{number + 1}].name: entry {first + 1} has this name too")
        if self.battles:
            self._check_battles()
        if self.territories:
            self._check_map()
        return self
