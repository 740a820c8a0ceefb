"""Plays a match of mirror games: `python -m tuning.arena kill-team veteran recruit --games 100 --held-out`."""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from tuning.fixtures import LEAGUES
from tuning.games import Entrant, Match, Outcome, play, spread_over
from wargame.ai.matches import wilson


def tally(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(outcome.result for outcome in outcomes)
    won, decided = counts[1], counts[1] + counts[-1]
    share = "{:.1%} of those decided ({:.1%} to {:.1%})".format(won / decided, *wilson(won, decided)) if decided else ""
    return f"won {won}, lost {counts[-1]}, drew {counts[0]}. {share}"


def timing(activations: Sequence[float], rounds: Sequence[float]) -> str:
    median, high, longest = np.percentile(activations, (50, 99, 100))
    return (
        f"an activation: median {median:.3f} s, 99th percentile {high:.3f} s, longest {longest:.3f} s;"
        f" longest round {max(rounds, default=0):.2f} s"
    )


def report(outcomes: Sequence[Outcome], detail: bool = False) -> str:
    lines = [tally(outcomes)]
    for field in ("mission", "team")[: 1 + detail]:
        groups = defaultdict(list)
        for outcome in outcomes:
            groups[getattr(outcome, field)].append(outcome)
        lines += [f"  {name}: {tally(group)}" for name, group in sorted(groups.items())]
    if detail:
        lines.append(f"lost: {[outcome.number for outcome in outcomes if outcome.result < 0]}")
    seconds = np.mean([each.seconds for each in outcomes])
    lines += [
        timing([t for each in outcomes for t in each.activations], [t for each in outcomes for t in each.rounds]),
        f"{sum(each.fallbacks for each in outcomes)} fallbacks; {seconds:.2f} s a game",
    ]
    return "\n".join(lines)


def entrant(text: str) -> Entrant:
    """`veteran`, or with other weights `veteran:caution=0.4,cover=2`."""
    player, _, changes = text.partition(":")
    return Entrant(player, {k: float(v) for k, _, v in (pair.partition("=") for pair in changes.split(",") if pair)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edition", choices=LEAGUES)
    parser.add_argument("players", nargs=2, type=entrant, help=entrant.__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--start", type=int, default=0, help="the first game's number")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--held-out", action="store_true", help="use the seeds and battlefields that tuning never sees")
    parser.add_argument("--detail", action="store_true", help="list the teams and the lost games too")
    parser.add_argument("--log", type=Path, help="add each outcome to this file as a line of JSON")
    args = parser.parse_args()
    match, outcomes = Match(args.edition, args.players[0], args.players[1], args.held_out), []
    for outcome in spread_over(args.jobs, partial(play, match), range(args.start, args.start + args.games)):
        outcomes.append(outcome)
        if args.log:
            with args.log.open("a") as file:
                print(json.dumps(outcome), file=file)
    print(report(outcomes, args.detail))


if __name__ == "__main__":
    main()
