"""Exact distributions of counts. Entry n is the chance of exactly n."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from math import comb

import numpy as np
from numpy.typing import NDArray

from wargame.engine.dice import Amount

Spread = NDArray[np.float64]


def exactly(count: int) -> Spread:
    return np.array([0.0] * count + [1.0])


@lru_cache(maxsize=4096)
def binomial(count: int, chance: float) -> Spread:
    return np.array([comb(count, k) * chance**k * (1 - chance) ** (count - k) for k in range(count + 1)])


def added(spreads: Iterable[Spread]) -> Spread:
    return reduce(lambda a, b: np.convolve(a, b).astype(np.float64), spreads, exactly(0))


def mixed(parts: Iterable[tuple[float, Spread]]) -> Spread:
    listed = list(parts)
    total = np.zeros(max(len(spread) for _, spread in listed))
    for chance, spread in listed:
        total[: len(spread)] += chance * spread
    return total


def thinned(spread: Spread, chance: float) -> Spread:
    """Each one goes on with this chance."""
    return mixed((share, binomial(count, chance)) for count, share in enumerate(spread) if share)


def capped(spread: Spread, most: int) -> Spread:
    return spread if len(spread) <= most + 1 else np.append(spread[:most], spread[most:].sum())


def rolled(amount: Amount) -> Spread:
    die = np.array([0.0] + [1 / amount.sides] * amount.sides)
    return added([exactly(amount.plus), *[die] * amount.dice])


def successes(tries: Spread, chance: float, one_more: bool = False) -> Spread:
    """With `one_more`, one failure is tried again."""
    if not one_more:
        return thinned(tries, chance)
    ways = ((share * p, n, k) for n, share in enumerate(tries) for k, p in enumerate(binomial(n, chance)))
    return mixed((p, added([exactly(k), binomial(int(k < n), chance)])) for p, n, k in ways)


def mean(spread: Spread) -> float:
    return float(spread @ np.arange(len(spread)))
