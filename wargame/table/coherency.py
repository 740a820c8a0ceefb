"""Which bases are near one another: the groups that a squad falls into, and who touches whom."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wargame.table.geometry import TOLERANCE, Body, gap


def circles_of(bodies: Sequence[Body]) -> NDArray[np.float64]:
    """Rows of x, y, z and radius, with a column for each body."""
    return np.array([number for body in bodies for number in body[1:5]], dtype=float).reshape(-1, 4).T


def gaps(a: Sequence[Body], b: Sequence[Body], most: float = np.inf) -> NDArray[np.float64]:
    """`gap` for every pair, with a row for each of `a`. One beyond `most` may be understated, but stays beyond it."""
    rows, columns = circles_of(a)[:, :, None], circles_of(b)
    across = np.hypot(rows[0] - columns[0], rows[1] - columns[1]) - rows[3] - columns[3]
    found: NDArray[np.float64] = np.hypot(np.maximum(across, 0.0), rows[2] - columns[2])
    hulls = [[body.hull is not None for body in side] for side in (a, b)]
    if any(map(any, hulls)):
        for i, j in np.argwhere(np.logical_or.outer(*hulls) & (found <= most + 2 * TOLERANCE)).tolist():
            found[i, j] = gap(a[i], b[j])
    return found


def touching(a: Sequence[Body], b: Sequence[Body], distance: float = 0.0) -> list[tuple[int, int]]:
    """The ids of each pair, one of `a` and another of `b`, that are within the distance."""
    pairs = np.argwhere(gaps(a, b, distance) <= distance + TOLERANCE).tolist()
    return [(a[i].id, b[j].id) for i, j in pairs if a[i].id != b[j].id]


def groups(bodies: Sequence[Body], distance: float) -> list[list[Body]]:
    """The chains of bodies with no link longer than the distance, largest first. Each keeps the order given."""
    near = (gaps(bodies, bodies, distance) <= distance + TOLERANCE).tolist()
    left, found = list(range(len(bodies))), []
    while left:
        group = [left.pop(0)]
        for member in group:
            row = near[member]
            group += [other for other in left if row[other]]
            left = [other for other in left if not row[other]]
        found.append([bodies[index] for index in sorted(group)])
    return sorted(found, key=len, reverse=True)


def strays(bodies: Sequence[Body], distance: float) -> list[int]:
    """The ids of those outside the largest group."""
    return [body.id for group in groups(bodies, distance)[1:] for body in group]


def links(bodies: Sequence[Body], distance: float) -> list[tuple[Body, Body]]:
    """The shortest links that hold each group together."""
    apart = gaps(bodies, bodies, distance).tolist()
    nearest = {index: (apart[0][index], 0) for index in range(1, len(bodies))}
    found = []
    while nearest:
        joined = min(nearest, key=nearest.__getitem__)
        length, to = nearest.pop(joined)
        if length <= distance + TOLERANCE:
            found.append((bodies[to], bodies[joined]))
        row = apart[joined]
        for other, (best, _) in nearest.items():
            if row[other] < best:
                nearest[other] = row[other], joined
    return found
