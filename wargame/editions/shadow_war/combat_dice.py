"""Attack dice: what a handful is worth, which dice to turn aside, and the exact odds of a combat's margin."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

Dice = tuple[tuple[int, bool], ...]
"""Each a face, and whether it has been re-rolled already."""
Chances = dict[Dice, float]


class Hand(NamedTuple):
    """All that a fighter's Combat Score depends on."""

    dice: int
    bonus: int = 0
    critical: int = 6
    parries: int = 0
    """Those that the opponent's do not cancel."""
    blocks: bool = False
    again: int = 0
    """Its own dice up to this face are taken again."""
    each_fumble: int = 1
    first_fumble: int = 0
    """What its fumbles give the opponent, and what the first gives besides."""
    fumbles: int = 0
    """That it has made before any die is rolled."""

    def criticals(self, dice: Dice) -> int:
        return max(0, sum(face >= self.critical for face, _ in dice) - 1)

    def conceded(self, dice: Dice) -> int:
        fumbles = self.fumbles + sum(face == 1 for face, _ in dice)
        return fumbles * self.each_fumble + self.first_fumble * bool(fumbles)

    def worth(self, dice: Dice) -> int:
        """What the dice add to the margin."""
        return highest(dice) + self.criticals(dice) - self.conceded(dice)

    def gain(self, dice: Dice, index: int) -> float:
        """What it may expect from having this die rolled again."""
        return sum(self.worth(each) for each in _again(dice, index)) / 6 - self.worth(dice)

    def best_to_block(self, dice: Dice) -> int | None:
        """The die that the opponent should have rolled again, if that helps at all."""
        fresh = [dice.index(die) for die in set(dice) if not die[1]]
        gain, _, best = min(((self.gain(dice, index), -dice[index][0], index) for index in fresh), default=(0, 0, 0))
        return best if gain < 0 else None

    def best_to_parry(self, dice: Dice, theirs: int, parries: int) -> int | None:
        """A parry is made if, together with those still to come, it is expected to help."""
        index = parriable(dice, theirs) if parries else None
        if index is None:
            return None
        after = sum(_after_parries(self, each, theirs, parries - 1) for each in _again(dice, index)) / 6
        return index if after < self.worth(dice) else None


def highest(dice: Dice) -> int:
    return max(dice)[0]


def parriable(dice: Dice, theirs: int) -> int | None:
    """A highest die that beats the parrying fighter's own highest, and has not been re-rolled."""
    best = (highest(dice), False)
    return dice.index(best) if best[0] > theirs and best in dice else None


def _again(dice: Dice, index: int) -> list[Dice]:
    return [tuple(sorted((*dice[:index], (face, True), *dice[index + 1 :]))) for face in range(1, 7)]


@lru_cache(maxsize=65536)
def _after_parries(hand: Hand, dice: Dice, theirs: int, parries: int) -> float:
    index = parriable(dice, theirs) if parries else None
    if index is None:
        return hand.worth(dice)
    return min(
        hand.worth(dice), sum(_after_parries(hand, each, theirs, parries - 1) for each in _again(dice, index)) / 6
    )


def _rerolled(before: Chances, pick: Callable[[Dice], int | None]) -> Chances:
    after: Chances = defaultdict(float)
    for dice, chance in before.items():
        ends = [dice] if (index := pick(dice)) is None else _again(dice, index)
        for end in ends:
            after[end] += chance / len(ends)
    return after


def _blurred(dice: Dice, critical: int, telling: int) -> Dice:
    """Below the highest few, a die that is neither a fumble nor a critical hit might as well be a 2."""
    least = min(critical, dice[-telling:][0][0])
    return tuple(sorted((2 if 1 < face < least else face, rerolled) for face, rerolled in dice))


@lru_cache(maxsize=256)
def _thrown(count: int, again: int, critical: int, telling: int) -> Chances:
    if not count:
        return {(): 1.0}
    die = [((face, False), 1 / 6) for face in range(again + 1, 7)] + [
        ((face, True), again / 36) for face in range(1, 7)
    ]
    found: Chances = defaultdict(float)
    for dice, chance in _thrown(count - 1, again, critical, telling).items():
        for one, share in die:
            if share:
                found[_blurred(tuple(sorted((*dice, one))), critical, telling)] += chance * share
    return found


@lru_cache(maxsize=64)
def _before_parries(hand: Hand, blocked: bool, parries: int) -> Chances:
    chances = _thrown(hand.dice, hand.again, hand.critical, 1 + blocked + parries)
    return _rerolled(chances, hand.best_to_block) if blocked else chances


@lru_cache(maxsize=1024)
def _ends(hand: Hand, blocked: bool, parries: int = 0, theirs: int = 6) -> dict[tuple[int, int], float]:
    """The highest die and the dice's worth, once the opponent has done what it can."""
    chances = _before_parries(hand, blocked, parries)
    for left in range(parries, 0, -1):
        chances = _rerolled(chances, partial(hand.best_to_parry, theirs=theirs, parries=left))
    found: dict[tuple[int, int], float] = defaultdict(float)
    for dice, chance in chances.items():
        found[highest(dice), hand.worth(dice)] += chance
    return found


def margins(a: Hand, b: Hand) -> dict[int, float]:
    """By how much the first fighter's Combat Score beats the second's."""
    if b.parries:
        return {-margin: chance for margin, chance in margins(b, a._replace(parries=0)).items()}
    found: dict[int, float] = defaultdict(float)
    plain_a, plain_b = (hand._replace(bonus=0, parries=0, blocks=False) for hand in (a, b))
    for (best, own), chance in _ends(plain_a, b.blocks).items():
        for (_, theirs), further in _ends(plain_b, a.blocks, a.parries, best if a.parries else 6).items():
            found[own + a.bonus - theirs - b.bonus] += chance * further
    return found
