"""Paints and small parts that figures and vehicles have in common."""

from typing import NamedTuple

from wargame.engine.display import Arm, Figure
from wargame.table.geometry import XY
from wargame.ui.art.pen import OUTLINE, Pen
from wargame.ui.theme import Colour, shade

EDGE = 0.035
GUNMETAL = (70, 74, 82)
STEEL = (206, 212, 220)
BONE = (238, 228, 200)
RUBBER = (40, 41, 45)
GLOW = (110, 226, 255)
GLASS = (52, 96, 122)
HAZARD = (244, 204, 48)
FLAME = (255, 178, 54)


class Livery(NamedTuple):
    armour: Colour
    trim: Colour
    head: Colour


def livery(figure: Figure) -> Livery:
    return Livery(*(shade(colour, 1) for colour in figure.colours))


def dome(pen: Pen, x: float, y: float, radius: float, colour: Colour) -> None:
    pen.disc((x, y), radius, shade(colour, 0.8), EDGE)
    pen.disc((x + radius * 0.08, y), radius * 0.78, colour)
    pen.disc((x + radius * 0.2, y - radius * 0.15), radius * 0.32, shade(colour, 1.25))


def mirrored(half: list[XY]) -> list[XY]:
    """An outline from its right-hand half."""
    return [*half, *((x, -y) for x, y in reversed(half))]


def plate(pen: Pen, outline: list[XY], colour: Colour, bevel: float = 0.14) -> None:
    """A slab with a sloping rim."""
    xs, ys = zip(*outline, strict=True)
    cx, cy = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    along, across = (max(0.3, 1 - 2 * bevel / (max(values) - min(values))) for values in (xs, ys))
    pen.shape(outline, shade(colour, 0.72), EDGE)
    pen.shape([(cx + (x - cx) * along, cy + (y - cy) * across) for x, y in outline], colour)


def wheel(pen: Pen, x: float, y: float, length: float, width: float) -> None:
    """Or a track."""
    pen.bar((x - length / 2, y), (x + length / 2, y), width, RUBBER, EDGE)
    treads = max(3, round(length / 0.24))
    for k in range(treads):
        at = x + length * ((k + 0.5) / treads - 0.5)
        pen.bar((at, y - width * 0.42), (at, y + width * 0.42), length / treads * 0.45, (98, 100, 106))


def barrel(pen: Pen, at: XY, arm: Arm, size: float = 1.0) -> None:
    """A mounted weapon, pointing forward from `at`."""
    x, y = at

    def tube(start: float, end: float, width: float, colour: Colour, across: float = 0, edge: float = EDGE) -> None:
        middle = y + across * size
        pen.bar((x + start * size, middle), (x + end * size, middle), width * size, colour, edge)

    if arm is Arm.HEAVY:
        tube(0, 1.35, 0.22, STEEL)
        tube(0, 0.55, 0.36, GUNMETAL)
        tube(1.2, 1.45, 0.32, GUNMETAL)
    elif arm is Arm.LONG:
        tube(0, 1.6, 0.2, STEEL)
        tube(0, 0.7, 0.32, GUNMETAL)
    elif arm is Arm.SPECIAL:
        tube(0, 1.1, 0.32, GUNMETAL)
        tube(0.2, 0.85, 0.16, GLOW, edge=0)
    elif arm is Arm.FLAMER:
        tube(0, 0.85, 0.26, shade(STEEL, 0.7))
        tube(0.1, 0.45, 0.34, (200, 62, 40))
        tube(0.85, 1.0, 0.2, FLAME)
    elif arm in (Arm.FIST, Arm.BLADE, Arm.STAFF):
        tube(0, 0.55, 0.46, GUNMETAL)
        for across in (-0.18, 0, 0.18):
            tube(0.5, 0.9, 0.11, STEEL, across)
    elif arm is not Arm.NONE:
        for across in (-0.08, 0.08):
            tube(0, 0.85, 0.09, STEEL, across)
        tube(0, 0.45, 0.32, GUNMETAL)


def hatch(pen: Pen, at: XY, radius: float, colour: Colour) -> None:
    pen.disc(at, radius, shade(colour, 0.7), EDGE)
    pen.disc(at, radius * 0.72, shade(colour, 1.15))
    pen.bar((at[0], at[1] - radius * 0.4), (at[0], at[1] + radius * 0.4), radius * 0.18, OUTLINE)
