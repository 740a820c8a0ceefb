"""Plays fixtures, and times the thinking in them."""

import multiprocessing
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from tuning.fixtures import fixture
from wargame.ai import choose, mind_of, whim
from wargame.ai.mind import Mind
from wargame.engine.battle import Battle

ACTS = ("move", "squad", "attack", "place")
"""A step in which a player answers a decision of one of these shapes is an activation."""

T = TypeVar("T")
U = TypeVar("U")


class Entrant(NamedTuple):
    player: str
    weights: Mapping[str, float] = {}
    """Those that differ from the shipped ones."""

    def mind(self, edition: str) -> Mind[Any] | None:
        if not self.weights:
            return None
        shipped = mind_of(edition)
        return type(shipped)(replace(shipped.weights, **self.weights))


class Match(NamedTuple):
    edition: str
    first: Entrant
    second: Entrant
    held_out: bool = False


class Outcome(NamedTuple):
    """For the match's first entrant."""

    number: int
    mission: str
    team: str
    result: int
    """1 for a win, 0 for a draw, -1 for a loss."""
    fallbacks: int
    """Of both."""
    activations: list[float]
    """Its thinking time in each, in seconds on the processor."""
    rounds: list[float]
    """The same, for each round after the set-up."""
    seconds: float


def play_timed(battle: Battle, minds: Sequence[Mind[Any] | None], side: int) -> tuple[int, list[float], list[float]]:
    """Plays a battle out. Returns the fallbacks, and one side's thinking time by activation and by round."""
    steps: dict[int, float] = defaultdict(float)
    rounds: dict[int, float] = defaultdict(float)
    acted, fallbacks = set(), 0
    while pending := battle.pending:
        started, step = time.process_time(), len(battle.controller.history)
        choice = choose(battle.view(pending.player), whim(battle), mind=minds[pending.player])
        if pending.player == side:
            spent = time.process_time() - started
            steps[step] += spent
            rounds[battle.state.round] += spent
            if pending.shape in ACTS:
                acted.add(step)
        fallbacks += choice.fell_back
        battle.answer(choice.answer)
    return fallbacks, [steps[step] for step in sorted(acted)], [spent for number, spent in rounds.items() if number]


def play(match: Match, number: int) -> Outcome:
    started, side = time.process_time(), number % 2
    battle = fixture(match.edition, number, (match.first.player, match.second.player), match.held_out)
    minds = [entrant.mind(match.edition) for entrant in (match.first, match.second)]
    fallbacks, activations, rounds = play_timed(battle, minds[::-1] if side else minds, side)
    assert battle.result
    winner, rules = battle.result.winner, battle.rules
    result = 0 if winner is None else 1 if winner == side else -1
    seconds = time.process_time() - started
    return Outcome(number, rules.title, rules.side_names[0], result, fallbacks, activations, rounds, seconds)


def spread_over(jobs: int, work: Callable[[T], U], items: Sequence[T]) -> Iterator[U]:
    if jobs == 1:
        yield from map(work, items)
        return
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(work, items)
