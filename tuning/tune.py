"""Tunes a veteran's weights by self-play: `python -m tuning.tune kill-team --pairs 100 --write`.

Each pair of mirror games sets one random change of all the weights against its opposite. A weight moves toward the
side that did better, by as much as the evidence stands out from the dice. The result has then to beat the old weights
in fresh games, or it is dropped.
"""

import argparse
import inspect
import re
from dataclasses import asdict
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from tuning.arena import tally
from tuning.fixtures import LEAGUES
from tuning.games import Entrant, Match, play, spread_over
from wargame.ai import mind_of
from wargame.engine.players import VETERAN

STRIDE = 0.55
"""Each weight is tried at e to this power, and to its negative, times its value. Less is lost in the dice."""


def _changed(weights: dict[str, float], powers: list[float]) -> dict[str, float]:
    pairs = zip(weights.items(), powers, strict=True)
    return {name: float(f"{value * np.exp(STRIDE * power):.3g}") for (name, value), power in pairs}


def _signs(pair: int, count: int) -> list[float]:
    rng = Random(pair)
    return [rng.choice((-1.0, 1.0)) for _ in range(count)]


def _try(edition: str, weights: dict[str, float], pair: int) -> int:
    signs = _signs(pair, len(weights))
    up, down = (Entrant(VETERAN, _changed(weights, [way * sign for sign in signs])) for way in (1, -1))
    return sum(play(Match(edition, up, down), 2 * pair + swapped).result for swapped in (0, 1))


def steps(signs: list[list[float]], results: list[int]) -> list[float]:
    """From -1 to 1 for each weight. One whose effect is within a standard error of nothing stays."""
    scores = np.array(results, float)
    z = np.array(signs).T @ scores / max(np.sqrt(scores @ scores), 1.0)
    return [float(step) for step in np.sign(z) * np.clip((abs(z) - 1) / 1.5, 0, 1)]


def rewritten(source: str, weights: dict[str, float]) -> str:
    for name, value in weights.items():
        source = re.sub(rf"^(    {name}: float = )\S+", rf"\g<1>{value}", source, flags=re.M)
    return source


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edition", choices=LEAGUES)
    parser.add_argument("--pairs", type=int, default=100, help="of games in the search")
    parser.add_argument("--check", type=int, default=100, help="games between the new weights and the old")
    parser.add_argument("--start", type=int, default=1000, help="the first pair's number")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--write", action="store_true", help="put weights that pass the check into the source")
    args = parser.parse_args()
    shipped = mind_of(args.edition).weights
    old, pairs = asdict(shipped), range(args.start, args.start + args.pairs)
    results = list(spread_over(args.jobs, partial(_try, args.edition, old), pairs))
    new = _changed(old, steps([_signs(pair, len(old)) for pair in pairs], results))
    print("\n".join(f"{name}: {old[name]} to {new[name]}" for name in old if new[name] != old[name]), flush=True)
    if new == old:
        print("No weight stands out.")
        return
    match, games = (
        Match(args.edition, Entrant(VETERAN, new), Entrant(VETERAN)),
        range(2 * pairs.stop, 2 * pairs.stop + args.check),
    )
    outcomes = list(spread_over(args.jobs, partial(play, match), games))
    better = sum(outcome.result for outcome in outcomes) > 0
    print(f"The new weights {tally(outcomes)}. They {'pass' if better else 'are dropped'}.")
    if better and args.write:
        path = Path(inspect.getfile(type(shipped)))
        path.write_text(rewritten(path.read_text("utf-8"), new), "utf-8")


if __name__ == "__main__":
    main()
