"""What grows on other worlds."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from wargame.table.features import Look
from wargame.table.geometry import XY, polar
from wargame.ui.art.easel import Easel
from wargame.ui.theme import Colour, shade

PALMS = ((44, 132, 72), (28, 112, 84), (84, 150, 52), (36, 120, 56))


def _star(at: XY, outer: float, inner: float, points: int, turn: float) -> list[XY]:
    return [polar(at, turn + math.pi * k / points, inner if k % 2 else outer) for k in range(2 * points)]


def fronds(easel: Easel, at: XY, size: float, colour: Colour) -> None:
    for reach, tone in ((1.0, 0.75), (0.7, 1.1)):
        turn = easel.rng.uniform(0, math.tau)
        for angle in (turn + math.tau * k / 7 for k in range(7)):
            tip = polar(at, angle, size * reach)
            for side, light in ((-0.33, 0.8), (0.33, 1.0)):
                easel.fill((at, polar(at, angle + side, size * reach * 0.6), tip), shade(colour, tone * light))


def tendril(easel: Easel, at: XY, size: float, colour: Colour) -> None:
    turn, hand = easel.rng.uniform(0, math.tau), easel.rng.choice((-0.7, 0.7))
    coil = list(pairwise(polar(at, turn + hand * k, size * (k + 1) / 11) for k in range(11)))
    for width, tone in ((0.17, 0.4), (0.09, 1.0)):
        for a, b in coil:
            easel.line(a, b, shade(colour, tone), width)


def _palm(easel: Easel, at: XY, size: float) -> None:
    fronds(easel, at, size * 1.35, easel.rng.choice(PALMS))
    easel.disc(at, 0.14, easel.rng.choice(((222, 92, 140), (230, 190, 70), (40, 70, 36), (40, 70, 36))))


def _conifer(easel: Easel, at: XY, size: float) -> None:
    for reach, colour in ((1.0, (24, 56, 50)), (0.76, (42, 86, 70)), (0.5, (96, 136, 120)), (0.28, (236, 244, 250))):
        easel.fill(_star(at, size * reach, size * reach * 0.6, 9, easel.rng.uniform(0, 1)), colour)


def _crystal(easel: Easel, at: XY, size: float) -> None:
    turn = easel.rng.uniform(0, math.tau)
    for angle in (turn + math.tau * k / 5 for k in range(5)):
        tip = polar(at, angle, size * easel.rng.uniform(0.8, 1.2))
        for side, colour in ((-0.45, (66, 140, 204)), (0.45, (184, 234, 250))):
            easel.fill((at, polar(at, angle + side, size * 0.55), tip), colour)


def _cactus(easel: Easel, at: XY, size: float) -> None:
    easel.fill(_star(at, size * 0.9, size * 0.4, 14, easel.rng.random()), (232, 220, 160))
    easel.disc(at, size * 0.6, (48, 88, 66))
    easel.fill(_star(at, size * 0.58, size * 0.25, 8, easel.rng.random()), (112, 164, 112))
    easel.disc(at, size * 0.15, (240, 96, 72))


def _strangler(easel: Easel, at: XY, size: float) -> None:
    fronds(easel, at, size * 1.1, (92, 62, 124))
    tendril(easel, at, size, (178, 128, 204))


class Growth(NamedTuple):
    floor: Colour
    plant: Callable[[Easel, XY, float], None]


GROWTHS: dict[Look | None, Growth] = {
    Look.JUNGLE: Growth((14, 40, 26), _palm),
    Look.CONIFERS: Growth((120, 146, 160), _conifer),
    Look.CRYSTALS: Growth((120, 160, 204), _crystal),
    Look.CACTI: Growth((110, 92, 50), _cactus),
    Look.VINES: Growth((36, 24, 44), _strangler),
}
