"""What an army hangs on its vehicles, so that the same hull looks different in other hands. A unit is an inch."""

from wargame.engine.display import Build
from wargame.ui.art.kindreds import add_head
from wargame.ui.art.parts import BONE, EDGE, STEEL, Livery
from wargame.ui.art.pen import OUTLINE, Pen
from wargame.ui.theme import shade

RUST = (150, 84, 44)


def _spikes(pen: Pen, x: float, y: float, paint: Livery) -> None:
    for sign in (-1, 1):
        for at in (-0.75 * x, -0.3 * x, 0.3 * x, 0.75 * x):
            spike = [(at - 0.2, y - 0.2), (at + 0.16, y + 0.6), (at + 0.2, y - 0.2)]
            pen.shape([(u, sign * v) for u, v in spike], paint.trim, EDGE)


def _scrap(pen: Pen, x: float, y: float, paint: Livery) -> None:
    for k in range(5):
        across, half = y * 0.36 * (k - 2), y * 0.18
        pen.shape([(x - 0.15, across - half), (x + 0.5, across), (x - 0.15, across + half)], BONE, EDGE)
    for u, v, colour in ((-0.1, -0.74, RUST), (0.1, 0.76, shade(STEEL, 0.7)), (-0.7, 0.7, paint.trim)):
        pen.bar((x * u - 0.4, y * v - 0.08), (x * u + 0.4, y * v + 0.08), y * 0.4, colour, EDGE)
        for end in (-0.26, 0.26):
            pen.disc((x * u + end, y * v + end / 5), 0.06, OUTLINE)


def _pennants(pen: Pen, x: float, y: float, paint: Livery) -> None:
    for sign in (-1, 1):
        flag = [(-0.2, 0.56), (-0.2, 0.98), (-1.3, 1.04), (-1.08, 0.78), (-1.3, 0.52)]
        pen.shape([(u * x, sign * v * y) for u, v in flag], paint.trim, EDGE)
        pen.bar((-x * 0.95, sign * y * 0.77), (-x * 0.3, sign * y * 0.77), 0.13, paint.head)
        pen.bar((-x * 0.48, sign * y * 0.6), (-x * 0.48, sign * y * 0.94), 0.13, paint.head)


def _stowage(pen: Pen, x: float, y: float, paint: Livery) -> None:
    pen.bar((-x - 0.02, -y * 0.6), (-x - 0.02, y * 0.6), 0.36, paint.trim, EDGE)
    for sign in (-1, 1):
        pen.bar((-x - 0.2, sign * y * 0.3), (-x + 0.16, sign * y * 0.3), 0.08, OUTLINE)
        for at in (-0.3, 0.12):
            pen.bar((x * at - 0.15, sign * y * 0.6), (x * at + 0.15, sign * y * 0.94), 0.24, shade(paint.armour, 0.55))


_TRAPPINGS = {Build.HORNED: _spikes, Build.TUSKED: _scrap, Build.SISTER: _pennants, Build.TROOPER: _stowage}


def add_trappings(pen: Pen, kin: Build, x: float, y: float, paint: Livery, tracked: bool) -> None:
    """`x` and `y` are half the hull's length and half its width."""
    if kin in _TRAPPINGS:
        _TRAPPINGS[kin](pen, x, y, paint)
    if tracked and kin in (Build.HORNED, Build.TUSKED):
        add_head(pen, kin, paint, (-x * 0.66, 0), y * 0.6)
