"""The one way in which rules roll dice. Re-rolls, free or bought, happen here."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from wargame.engine.decisions import Decision, Interruption, Option
from wargame.engine.dice import Amount
from wargame.engine.events import Rolled
from wargame.engine.hooks import Flow
from wargame.engine.own_dice import DiceWanted
from wargame.engine.play import Play

Throw = list[int]
"""Dice that are read, and re-rolled, together: one die of a volley, or both of a 2D6."""
MOST_COUNTED = 4
"""For a throw of more dice than this, the ways to pass are too many to count in mid-battle."""
DIRECTIONS = 72
"""The ways in which a Scatter dice can point."""
_D3 = Amount(1, 3)


@dataclass(kw_only=True)
class Roll:
    """Announced as a hook once the dice are down, for whatever can change them."""

    kind: str
    label: str
    side: int | None
    """Who rolls."""
    model: int | None = None
    throws: int = 1
    dice: int = 1
    keeps: Callable[[Throw], int] | None = None
    """`max` or `min`, where only one die of a throw counts. The log lights that one."""
    halved: bool = False
    """The dice stand for D3s, so the log says what they count as."""
    reasons: tuple[str, ...] = ()
    passes: Callable[[Throw], bool] | None = None
    """Whether a throw is what the roller wanted, for rolls that pass or fail."""
    again: Sequence[tuple[str, Callable[[Throw], bool]]] = ()
    """Free re-rolls: the rule that gives each, and the throws that it takes."""
    may_again: str | None = None
    """The rule that lets the roller take any throw again."""
    crucial: bool = False
    """A failure here is worth interrupting the player for."""
    results: list[Throw] = field(default_factory=list)
    rerolled: set[int] = field(default_factory=set)

    def failed(self) -> list[int]:
        return [index for index, throw in enumerate(self.results) if self.passes and not self.passes(throw)]

    def ask(self, play: Play[Any], label: str, throws: int, reasons: tuple[str, ...]) -> None:
        """Stops for the dice of a person who types them in. The first such person rolls those that are nobody's."""
        player = self.side if self.side is not None and self.side < len(play.state.sides) else play.typists[0]
        if throws and self.dice and player in play.typists and not play.dice.fixed:
            raise DiceWanted(player, label, throws, self.dice, reasons)

    def reroll(self, play: Play[Any], indices: list[int], source: str) -> None:
        if play.typists:
            self.ask(play, f"Re-roll: {self.label}", len(indices), (source,))
        for index in indices:
            self.results[index] = [play.die() for _ in range(self.dice)]
        self.rerolled.update(indices)
        self.show(play, "Re-roll", [self.results[index] for index in indices], (source,))

    def show(self, play: Play[Any], label: str, throws: list[Throw], reasons: tuple[str, ...]) -> None:
        lit = [self.passes(throw) if self.passes else True for throw in throws for _ in throw]
        faces = tuple([face for throw in throws for face in throw])
        if self.keeps and self.dice > 1:
            kept = [place == throw.index(self.keeps(throw)) for throw in throws for place in range(self.dice)]
            lit = [passed and counts for passed, counts in zip(lit, kept, strict=True)]
        if self.halved and faces:
            values = [str(_D3.face_value(face)) for face, counts in zip(faces, lit, strict=True) if counts]
            reasons = (f"counts as {' + '.join(values)}", *reasons)
        if faces and play.dice.last_was_typed:
            label += " (typed)"
        play.log.append(Rolled(label, faces, tuple(lit), reasons, self.side, self.dice, self._ways_to_pass()))

    def _ways_to_pass(self) -> int | None:
        if self.passes is None or self.dice > MOST_COUNTED:
            return None
        return sum([bool(self.passes(list(throw))) for throw in product(range(1, 7), repeat=self.dice)])


def roll(play: Play[Any], asked: Roll) -> Flow[list[Throw]]:
    if play.typists:
        asked.ask(play, asked.label, asked.throws, asked.reasons)
    asked.results = [[play.die() for _ in range(asked.dice)] for _ in range(asked.throws)]
    asked.show(play, asked.label, asked.results, asked.reasons)
    for source, takes in asked.again:
        indices = [i for i, throw in enumerate(asked.results) if i not in asked.rerolled and takes(throw)]
        if indices:
            asked.reroll(play, indices, source)
    if asked.may_again:
        yield from _offer_again(play, asked, asked.may_again)
    yield from play.announce(asked)
    return asked.results


def _offer_again(play: Play[Any], asked: Roll, source: str) -> Flow[None]:
    for index, throw in enumerate(asked.results):
        if asked.side is not None and index not in asked.rerolled:
            poor = not asked.passes(throw) if asked.passes else max(throw) <= 3
            answer = yield Decision(
                player=asked.side,
                kind="free re-roll",
                title=f"{source}?",
                prompt=f"{asked.label}: you rolled {', '.join(map(str, throw))}.",
                options=(Option("again", "Re-roll", "It costs nothing."), Option("pass", "Keep the roll", passes=True)),
                actor=asked.model,
                suggest="again" if poor else "pass",
                interruption=Interruption.REROLL,
                matters=False,
            )
            if answer == "again":
                asked.reroll(play, [index], source)


def total(play: Play[Any], asked: Roll) -> Flow[int]:
    return sum((yield from roll(play, asked))[0])


def succeeds(play: Play[Any], label: str, needs: int, side: int | None) -> Flow[bool]:
    """A plain D6 against a score."""
    asked = Roll(kind="other", label=f"{label} {needs}+", side=side, passes=lambda throw: throw[0] >= needs)
    return (yield from total(play, asked)) >= needs


def amount(play: Play[Any], label: str, asked: Amount, side: int | None) -> Flow[int]:
    if not asked.dice:
        return asked.plus
    rolling = Roll(kind="other", label=f"{label} {asked}", side=side, dice=asked.dice, halved=asked.sides == 3)
    (throw,) = yield from roll(play, rolling)
    return sum(map(asked.face_value, throw)) + asked.plus


def roll_off(play: Play[Any], sides: Sequence[int], dice: int) -> Flow[tuple[int, ...]]:
    """The sides from the highest roll to the lowest. Those that tie roll again among themselves."""
    if len(sides) < 2:
        return tuple(sides)
    scores = {}
    for side in sides:
        scores[side] = yield from total(
            play, Roll(kind="other", label=play.rules.side_names[side], side=side, dice=dice)
        )
    order: tuple[int, ...] = ()
    for score in sorted(set(scores.values()), reverse=True):
        level = [side for side in sides if scores[side] == score]
        if len(level) > 1:
            play.note("A tie, which is rolled again.")
        order += yield from roll_off(play, level, dice)
    return order


def at_random(play: Play[Any], count: int) -> int:
    """An index below `count`, each as likely as the next."""
    return play.die(count) - 1


def direction(play: Play[Any]) -> float:
    """Where a Scatter dice points, in radians."""
    return at_random(play, DIRECTIONS) * math.tau / DIRECTIONS
