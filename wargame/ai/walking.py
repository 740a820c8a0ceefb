"""Walking distances over a net of places, for a computer player that weighs them all at once."""

import numpy as np
from numpy.typing import NDArray


def shortest_walks(
    known: NDArray[np.float32], links: NDArray[np.intp], costs: NDArray[np.float32]
) -> NDArray[np.float32]:
    """To every place, given the walks that are `known`: 0 to a start, and too long to any other.

    `links` and `costs` have a column for each place: itself at no cost, and those from which it is one step.
    """
    while ((shorter := (known.take(links) + costs).min(0)) < known).any():
        known = shorter
    return known
