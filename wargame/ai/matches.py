"""Computer against computer."""

import gc
import json
import math
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from typing import NamedTuple

from wargame.ai import next_choice
from wargame.editions import rules_from
from wargame.engine.battle import Battle
from wargame.engine.rules import Rules


class Game(NamedTuple):
    seed: int
    winner: int | None
    rounds: int
    decisions: int
    fallbacks: int


@lru_cache(maxsize=4)
def rules_from_json(setup: str) -> Rules:
    return rules_from(json.loads(setup))


def play_out(battle: Battle) -> Game:
    decisions = fallbacks = 0
    while battle.pending:
        choice = next_choice(battle)
        battle.answer(choice.answer, choice.why)
        decisions += 1
        fallbacks += choice.fell_back
    assert battle.result
    return Game(battle.seed, battle.result.winner, battle.state.round, decisions, fallbacks)


def _play_seed(setup: str | Callable[[int], Rules], keep: Callable[[Battle], None] | None, seed: int) -> Game:
    try:
        battle = Battle(rules_from_json(setup) if isinstance(setup, str) else setup(seed), seed)
        game = play_out(battle)
    except Exception as error:
        error.add_note(f"In the game with seed {seed}")
        raise
    if keep:
        keep(battle)
    return game


def play_many(
    rules: Rules,
    seeds: Sequence[int],
    jobs: int = 1,
    keep: Callable[[Battle], None] | None = None,
    rules_for: Callable[[int], Rules] | None = None,
) -> Iterator[Game]:
    """The games in the order of their seeds. `keep` gets each finished battle, in the process that played it.

    `rules_for` gives each seed rules of its own.
    """
    play = partial(_play_seed, rules_for or rules.setup_json, keep)
    if jobs == 1 or len(seeds) == 1:
        yield from map(play, seeds)
        return
    # A forked worker has nothing to import, but forking is safe only on Linux and with no other thread.
    forks = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if forks else "spawn")
    pool = ProcessPoolExecutor(min(jobs, len(seeds)), context, _start_worker, gc.get_threshold())
    try:
        yield from pool.map(play, seeds)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(*thresholds: int) -> None:
    gc.set_threshold(*thresholds)
    follow_parent()


def follow_parent() -> None:
    """For a worker process: Ctrl+C is the parent's business, and it ends when the parent does, however that ends."""
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win rate."""
    z, rate = 1.959964, wins / games
    centre = rate + z * z / (2 * games)
    spread = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games * games))
    return max(0.0, (centre - spread) / (1 + z * z / games)), min(1.0, (centre + spread) / (1 + z * z / games))
