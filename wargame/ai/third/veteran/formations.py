"""Shapes for a unit to stand in."""

from functools import cache

import numpy as np

from wargame.ai.third.bands import Band
from wargame.ai.third.veteran.ground import Ground
from wargame.ai.third.veteran.gunnery import Floats
from wargame.engine.march import March, Places
from wargame.table.geometry import XY

CLOSE, LOOSE = 0.15, 1.5
"""Gaps between bases."""
_FRONTAGE = 7
_INTO_COVER = 2.5
"""How much further from the middle a model will stand for it."""


@cache
def _lattice(count: int) -> Floats:
    """Points a unit apart, from the middle outward."""
    rows, columns = np.mgrid[-9:10, -9:10].reshape(2, -1)
    points = np.stack([columns + rows % 2 / 2, rows * 0.87, 0.0 * rows], 1)
    return np.asarray(points[np.argsort(np.hypot(*points[:, :2].T), kind="stable")[:count]])


def _pitch(band: Band, gap: float) -> float:
    return 2 * float(np.median([model.body.radius for model in band.models])) + gap


def huddles(band: Band, middles: Floats) -> Floats:
    """In close order round each point."""
    return np.asarray(middles[:, None] + _lattice(len(band.models)) * _pitch(band, CLOSE))


def form_up(ground: Ground, band: Band, middle: Floats, gap: float, starts: Floats) -> Floats:
    """Round the point, in what cover there is."""
    offsets = _lattice(4 * len(starts) + 6) * _pitch(band, gap)
    spots = middle + offsets
    costs = np.hypot(*offsets[:, :2].T) - _INTO_COVER * ground.cover(spots) + 20 * (1 - ground.is_open(spots))
    return _man(spots[np.argsort(costs, kind="stable")[: len(starts)]], starts)


def abreast(band: Band, middle: Floats, foe: XY, starts: Floats) -> Floats:
    """On an arc about the foe, so that all are in range as soon as one is."""
    count, pitch, way = len(starts), _pitch(band, 2 * CLOSE), complex(*middle[:2]) - complex(*foe)
    width, radius = min(count, max(_FRONTAGE, (count + 1) // 2)), max(abs(way), 4.0)
    rank, file = np.divmod(np.arange(count), width)
    spots = (radius + pitch * (rank - rank.mean())) * np.exp(
        1j * (np.angle(way) + (file - file.mean()) * pitch / radius)
    )
    return _man(np.stack([spots.real + foe[0], spots.imag + foe[1], np.zeros(count)], 1), starts)


def _man(spots: Floats, starts: Floats) -> Floats:
    """Those who have furthest to come take the nearest places."""
    places, apart = starts.copy(), np.linalg.norm(starts[:, None] - spots, axis=-1)
    for model in np.argsort(-apart.mean(1), kind="stable"):
        spot = apart[model].argmin()
        places[model], apart[:, spot] = spots[spot], np.inf
    return places


def within_reach(starts: Floats, places: Floats, most: float) -> Floats:
    """Each model as far toward its place as it may go."""
    ways = places - starts
    return np.asarray(starts + ways * np.minimum(1, most / (np.linalg.norm(ways, axis=-1, keepdims=True) + 1e-9)))


def points_of(band: Band, places: Places) -> Floats:
    return np.array([places.get(model.id, model.body).point for model in band.models])


def seat(march: March, band: Band, points: Floats) -> Places | None:
    """The legal places that come nearest to these."""
    wishes = zip(band.models, points.tolist(), strict=True)
    return march.fit({model.id: (x, y, z) for model, (x, y, z) in wishes if model.id in march.starts})


def distinct(points: Floats, scores: Floats, count: int, apart: float) -> list[int]:
    """The best of the points, none of them close to a better one."""
    found, left = list[int](), scores.copy()
    while len(found) < count and left.max(initial=-np.inf) > -np.inf:
        found.append(int(left.argmax()))
        left[np.linalg.norm(points - points[found[-1]], axis=1) < apart] = -np.inf
    return found
