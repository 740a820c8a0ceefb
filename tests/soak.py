"""Plays seeded games over all the content, and prints each that fails: `python -m tests.soak`."""

import argparse
import sys
import time
import traceback
from collections import Counter
from functools import partial
from random import Random

from tests.conformance import MOST_DECISIONS, check_bases, conforms, nth_set_up, restored
from tuning.games import spread_over
from wargame.ai import next_choice
from wargame.editions import edition
from wargame.engine.battle import Battle
from wargame.engine.timeline import Timeline

GAMES = {"kill-team": 2600, "shadow-war": 1400, "40k-third": 1000}
CONFORMANCE_EVERY, REOPENED_EVERY = 47, 11
"""Primes, so that the samples go through the missions and the teams too."""


def play(game, n):
    """One side in five is a recruit, and one in a hundred a veteran."""
    if n % CONFORMANCE_EVERY == 0:
        conforms(nth_set_up(edition(game), n).rules(seed=n), n)
        return
    players = Random(-n).choices(["random", "recruit", "veteran"], [79, 20, 1], k=4)
    battle = Battle(nth_set_up(edition(game), n, players).rules(seed=n), n)
    for _ in range(3 * MOST_DECISIONS):
        if not battle.pending:
            break
        choice = next_choice(battle)
        assert not choice.fell_back, battle.pending.title
        battle.answer(choice.answer, choice.why)
    assert battle.result, "the battle did not end"
    check_bases(battle, set())
    if n % REOPENED_EVERY == 0:
        assert Timeline(restored(battle)).frames[-1].state == battle.state


def fault_of(game, n):
    try:
        play(game, n)
    except Exception:
        return f"{game} {n}: {traceback.format_exc(-4)}"
    return ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editions", nargs="*", default=list(GAMES))
    parser.add_argument("--start", type=int, default=0)
    parser.add_argument("--games", type=int, help="of each edition")
    parser.add_argument("--jobs", type=int, default=2)
    args, failed = parser.parse_args(), Counter()
    for game in args.editions:
        numbers, started = range(args.start, args.start + (args.games or GAMES[game])), time.perf_counter()
        for fault in filter(None, spread_over(args.jobs, partial(fault_of, game), numbers)):
            failed[game] += 1
            print(fault, flush=True)
        print(f"{game}: {failed[game]} of {len(numbers)} failed, in {time.perf_counter() - started:.0f} s", flush=True)
    sys.exit(bool(failed.total()))


if __name__ == "__main__":
    main()
