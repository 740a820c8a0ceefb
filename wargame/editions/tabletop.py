"""What an edition asks of a table that is built by hand, and how its players take turns to place the terrain."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from wargame import editions
from wargame.table.battlefield import Battlefield
from wargame.table.ground import Gait
from wargame.worlds.stamps import Stamp, common_stamps


class Order(NamedTuple):
    """Who places when."""

    sides: tuple[int, ...]
    text: str
    """How that was settled."""
    switches: dict[str, str]
    """What was settled with it, and holds for the battle."""


def roll_off(names: Sequence[str], rng: Random) -> tuple[int, str]:
    """The side with the highest D6, and the dice in words. A tie is rolled again."""
    while True:
        dice = [rng.randint(1, 6) for _ in names]
        if dice.count(max(dice)) == 1:
            rolls = ", ".join(f"{name} {die}" for name, die in zip(names, dice, strict=True))
            return dice.index(max(dice)), f"Roll-off: {rolls}."


class Tabletop:
    gait: Gait
    """That of a trooper on foot."""
    lane: float
    """The width of the widest thing that has to get about."""
    lacks: tuple[str, ...]
    """The kinds of piece that mean nothing in this game."""
    cover_saves = False
    """Pieces have a save, a going and hazards, and the table can have a storm."""
    custom: str
    """What the book says of placing terrain."""
    density: float
    """The usual number of pieces on a square foot."""
    favourites: tuple[str, ...]
    """The ids of the stamps that the computer places, in order."""

    def usual(self, table: Battlefield) -> int:
        """How many pieces make a good table."""
        return round(self.density * table.size[0] * table.size[1] / 144)

    def stamps(self) -> list[Stamp]:
        return [stamp for stamp in common_stamps() if stamp.group[0].kind not in self.lacks]

    def in_turns(self, stamp: Stamp) -> bool:
        """Whether a player may place it in a turn."""
        return True

    def order(self, mission: Any, switches: dict[str, str], names: Sequence[str], rng: Random) -> Order:
        first, rolls = roll_off(names, rng)
        return Order(tuple((first + n) % len(names) for n in range(len(names))), f"{rolls} The winner begins.", {})


def tabletop(edition: str) -> Tabletop:
    found: Tabletop = editions.part(edition, "tabletop").TABLETOP
    return found
