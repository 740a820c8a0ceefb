"""Those who go on foot. Each kindred has an outline of its own, so that colour is not needed to tell them apart.

A figure faces right, and a unit is its base's radius.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from wargame.engine.display import Build
from wargame.table.geometry import XY, polar
from wargame.ui.art.parts import BONE, EDGE, FLAME, GLOW, GUNMETAL, STEEL, Livery, dome, mirrored
from wargame.ui.art.pen import OUTLINE, Pen
from wargame.ui.theme import Colour, shade

SKIN = (224, 180, 142)
LENS = (236, 60, 52)
Part = Callable[[Pen, Livery], None]


def _pair(pen: Pen, outline: Sequence[XY], colour: Colour, edge: float = EDGE) -> None:
    """On the right, and mirrored on the left."""
    for sign in (-1, 1):
        pen.shape([(x, y * sign) for x, y in outline], colour, edge)


def _hem(at: XY, radii: Sequence[float], count: int) -> list[XY]:
    """A round outline that goes through the radii so many times."""
    points = count * len(radii)
    return [polar(at, math.tau * k / points, radii[k % len(radii)]) for k in range(points)]


def _helmet(pen: Pen, paint: Livery) -> None:
    dome(pen, 0.08, 0, 0.26, paint.head)


def _plate(pen: Pen, paint: Livery) -> None:
    pen.bar((-0.64, 0), (-0.2, 0), 0.66, shade(paint.armour, 0.7), EDGE)
    pen.oval((0, 0), 0.34, 0.5, paint.armour, EDGE)
    for sign in (-1, 1):
        pen.disc((-0.6, 0.34 * sign), 0.12, STEEL, EDGE)
        pen.disc((-0.04, 0.47 * sign), 0.32, paint.trim, EDGE)
        pen.disc((-0.04, 0.47 * sign), 0.22, shade(paint.armour, 1.1))


def _fatigues(pen: Pen, paint: Livery) -> None:
    pen.bar((-0.56, 0), (-0.15, 0), 0.56, shade(paint.armour, 0.75), EDGE)
    pen.bar((-0.6, -0.46), (-0.6, 0.46), 0.22, paint.trim, EDGE)
    pen.oval((0, 0), 0.3, 0.62, paint.trim, EDGE)
    for sign in (-1, 1):
        pen.bar((-0.2, 0.44 * sign), (0.2, 0.44 * sign), 0.3, shade(paint.armour, 1.1), EDGE)


def _brimmed(pen: Pen, paint: Livery) -> None:
    pen.disc((0.06, 0), 0.36, shade(paint.trim, 1.2), EDGE)
    dome(pen, 0.04, 0, 0.24, paint.head)


def _bulk(pen: Pen, paint: Livery) -> None:
    for sign in (-1, 1):
        pen.oval((0.14, 0.52 * sign), 0.36, 0.23, paint.head, EDGE)
    pen.oval((-0.2, 0), 0.42, 0.56, shade(paint.armour, 1.12), EDGE)
    pen.bar((-0.42, -0.46), (-0.1, 0.5), 0.17, paint.trim)


def _jaw(pen: Pen, paint: Livery) -> None:
    dome(pen, 0.24, 0, 0.25, paint.head)


def _tusks(pen: Pen, paint: Livery) -> None:
    _pair(pen, [(0.3, 0.2), (-0.12, 0.5), (0.06, 0.16)], shade(paint.head, 1.2))
    _pair(pen, [(0.4, 0.04), (0.86, 0.24), (0.4, 0.3)], BONE)
    dome(pen, 0.24, 0, 0.31, paint.head)


def _lithe(pen: Pen, paint: Livery) -> None:
    pen.shape(mirrored([(0.0, 0.16), (-0.72, 0.1), (-0.82, 0)]), paint.trim, EDGE)
    pen.shape(mirrored([(0.26, 0), (0.12, 0.62), (-0.16, 0.5), (-0.32, 0)]), paint.armour, EDGE)


def _frame(pen: Pen, paint: Livery) -> None:
    pen.bar((-0.55, 0), (0, 0), 0.16, GUNMETAL, EDGE)
    _pair(pen, [(0.22, 0.14), (0.18, 0.66), (-0.22, 0.7), (-0.4, 0.1)], paint.armour)
    _pair(pen, [(0.02, 0.24), (0.02, 0.58), (-0.1, 0.58), (-0.1, 0.24)], paint.trim, 0)


def _chitin(pen: Pen, paint: Livery) -> None:
    pen.shape([(-0.4, -0.2), (-0.86, 0.0), (-1.24, 0.5), (-0.76, 0.28), (-0.4, 0.2)], paint.armour, EDGE)
    _pair(pen, [(-0.4, 0.25), (-0.4, 0.86), (0.1, 0.84), (-0.16, 0.62), (-0.1, 0.25)], paint.armour)
    _pair(pen, [(0.0, 0.25), (0.36, 0.8), (1.1, 0.5), (0.46, 0.52), (0.26, 0.2)], paint.armour)
    for x, size in ((-0.52, 0.26), (-0.28, 0.36), (-0.02, 0.42)):
        pen.oval((x, 0), 0.24, size, paint.trim, EDGE)


def _snout(pen: Pen, paint: Livery) -> None:
    pen.shape(mirrored([(0.8, 0.03), (0.5, 0.22), (0.2, 0.24), (-0.06, 0)]), paint.head, EDGE)


def _saucer(pen: Pen, paint: Livery) -> None:
    pen.disc((0, 0), 0.6, paint.armour, EDGE)
    pen.ring((0, 0), 0.44, shade(paint.armour, 0.7), 0.05)
    pen.bar((-0.3, -0.3), (-0.8, -0.42), 0.06, paint.trim, EDGE)


def _scrawn(pen: Pen, paint: Livery) -> None:
    pen.oval((-0.08, 0), 0.24, 0.38, paint.armour, EDGE)
    pen.shape(mirrored([(0.24, 0), (-0.1, 0.64), (0.0, 0)]), paint.head, EDGE)


def _cape(pen: Pen, paint: Livery) -> None:
    pen.shape(mirrored([(0.0, 0.5), (-0.86, 0.56), (-0.7, 0)]), shade(BONE, 0.72), EDGE)
    for spot in ((-0.6, 0.3), (-0.44, -0.06), (-0.64, -0.34)):
        pen.disc(spot, 0.11, (78, 96, 58))
    pen.oval((0, 0), 0.27, 0.5, paint.armour, EDGE)
    for sign in (-1, 1):
        pen.disc((0, 0.45 * sign), 0.23, paint.head, EDGE)


def _bare(pen: Pen, paint: Livery) -> None:
    dome(pen, 0.08, 0, 0.25, SKIN)
    pen.bar((-0.16, 0), (0.18, 0), 0.16, (70, 48, 32))


def _one_pauldron(pen: Pen, paint: Livery) -> None:
    _plate(pen, paint._replace(trim=shade(paint.armour, 1.25)))
    pen.disc((-0.06, -0.5), 0.44, paint.trim, EDGE)
    pen.bar((-0.34, -0.56), (0.22, -0.56), 0.12, paint.armour)
    for x in (-0.3, -0.06, 0.18):
        pen.bar((x, -0.7), (x, -0.42), 0.08, paint.armour)


def _heraldry(pen: Pen, paint: Livery) -> None:
    pen.shape(
        mirrored([(-0.5, 0.1), (-0.66, 0.14), (-0.66, 0.62), (-0.88, 0.62), (-0.88, 0.12), (-1.2, 0)]), BONE, EDGE
    )
    _plate(pen, paint._replace(trim=shade(paint.armour, 1.3)))
    pen.shape([(-0.3, -0.82), (0.16, -0.82), (0.46, -0.56), (0.16, -0.3), (-0.3, -0.3)], paint.trim, EDGE)
    pen.bar((-0.3, -0.56), (0.36, -0.56), 0.14, BONE)


def _great_helm(pen: Pen, paint: Livery) -> None:
    pen.shape(mirrored([(0.56, 0), (0.2, 0.25), (-0.18, 0.25)]), paint.head, EDGE)
    pen.bar((0.2, -0.16), (0.2, 0.16), 0.08, GLOW)


def _spikes(pen: Pen, paint: Livery) -> None:
    for tip in ((-1.08, 0.5), (-0.56, 1.02)):
        _pair(pen, [(-0.5, 0.16), tip, (-0.16, 0.5)], paint.trim)
    _plate(pen, paint)


def _horns(pen: Pen, paint: Livery) -> None:
    _pair(pen, [(-0.08, 0.14), (0.1, 0.52), (0.5, 0.62), (0.92, 0.4), (0.48, 0.4), (0.26, 0.16)], BONE)
    _helmet(pen, paint)


def _bloat(pen: Pen, paint: Livery) -> None:
    pen.disc((-0.02, 0), 0.68, paint.armour, EDGE)
    for spot, size in (((-0.14, -0.48), 0.19), ((0.2, -0.42), 0.12), ((-0.12, 0.5), 0.15)):
        pen.disc(spot, size, shade(paint.head, 1.2), EDGE)
    for y in (-0.38, 0, 0.38):
        pen.disc((-0.72 + abs(y) / 3, y), 0.2, paint.trim, EDGE)
        pen.disc((-0.72 + abs(y) / 3, y), 0.1, OUTLINE)


def _one_horn(pen: Pen, paint: Livery) -> None:
    _helmet(pen, paint)
    pen.shape(mirrored([(0.9, 0), (0.16, 0.11)]), BONE, EDGE)


def _headdress(pen: Pen, paint: Livery) -> None:
    rim = [polar((0.2, 0), math.pi + 0.27 * (k - 3.5), 1.06) for k in range(8)]
    pen.shape([(0.2, 0), *rim], paint.trim, EDGE)
    for k in range(1, 7, 2):
        pen.shape([(0.2, 0), *rim[k : k + 2]], shade(paint.armour, 0.8))
    _helmet(pen, paint)


def _habit(pen: Pen, paint: Livery) -> None:
    for tip in ((-0.62, -0.52), (-0.62, 0.52)):
        pen.disc(tip, 0.24, paint.trim, EDGE)
    pen.shape(mirrored([(-0.1, 0.4), (-0.5, 0.4), (-0.56, 0.14), (-0.8, 0.24), (-1.16, 0)]), paint.trim, EDGE)
    pen.oval((0, 0), 0.28, 0.46, paint.armour, EDGE)
    for sign in (-1, 1):
        pen.disc((0, 0.46 * sign), 0.21, shade(paint.armour, 1.15), EDGE)


def _bob(pen: Pen, paint: Livery) -> None:
    pen.disc((0.26, 0), 0.16, SKIN, EDGE)
    pen.shape(mirrored([(0.22, 0.1), (0.34, 0.28), (0.02, 0.34), (-0.22, 0.22), (-0.28, 0)]), paint.head, EDGE)


def _cog_robe(pen: Pen, paint: Livery) -> None:
    pen.shape(_hem((-0.1, 0), (0.74, 0.74, 0.55, 0.55), 8), shade(paint.trim, 1.35), EDGE)
    pen.disc((-0.1, 0), 0.52, paint.armour, EDGE)
    pen.bar((-0.4, -0.2), (-1.05, -0.62), 0.07, STEEL, EDGE)


def _cowl(pen: Pen, paint: Livery) -> None:
    pen.shape(mirrored([(0.36, 0.22), (0.04, 0.28), (-0.4, 0)]), shade(paint.armour, 1.15), EDGE)
    for sign in (-1, 1):
        pen.disc((0.34, 0.12 * sign), 0.1, GLOW, EDGE)


def _rags(pen: Pen, paint: Livery) -> None:
    pen.shape(_hem((-0.14, 0), (0.78, 0.42, 0.62, 0.44), 5), shade(paint.trim, 0.9), EDGE)
    pen.oval((-0.08, 0), 0.3, 0.46, shade(paint.armour, 1.15), EDGE)


def _collar(pen: Pen, paint: Livery) -> None:
    pen.shape([(-0.2, -0.4), (-0.1, -0.92), (0.56, -0.98), (0.1, -0.74), (0.1, -0.4)], paint.head, EDGE)
    pen.oval((-0.08, 0), 0.32, 0.62, paint.armour, EDGE)
    for x, size in ((-0.34, 0.42), (-0.1, 0.44)):
        pen.disc((x, 0), size, paint.trim, EDGE)
    pen.disc((-0.02, 0), 0.32, paint.armour)


def _ridged(pen: Pen, paint: Livery) -> None:
    pen.oval((0.1, 0), 0.36, 0.24, shade(paint.head, 1.2), EDGE)
    for x in (0.0, 0.14, 0.28):
        pen.bar((x, -0.1), (x, 0.1), 0.06, shade(paint.head, 0.5))


def _coat(pen: Pen, paint: Livery) -> None:
    _pair(pen, [(0.16, 0.0), (0.16, 0.62), (-0.3, 0.6), (-1.0, 0.4), (-0.5, 0.0)], shade(paint.armour, 1.2))


def _hat(pen: Pen, paint: Livery) -> None:
    pen.disc((0.02, 0), 0.5, paint.trim, EDGE)
    pen.disc((0.02, 0), 0.36, shade(paint.head, 0.7))
    pen.disc((0.02, 0), 0.18, BONE)


def _vanes(pen: Pen, paint: Livery) -> None:
    _pair(pen, [(-0.1, 0.2), (-0.86, 0.6), (-0.2, 0.44)], paint.armour)
    pen.oval((0, 0), 0.24, 0.6, paint.armour, EDGE)


def _tall_helm(pen: Pen, paint: Livery) -> None:
    pen.shape(mirrored([(0.4, 0.06), (0.26, 0.22), (0.0, 0.28), (-0.4, 0.2), (-1.1, 0)]), paint.trim, EDGE)
    pen.oval((0.1, 0), 0.14, 0.09, LENS)


def _barbs(pen: Pen, paint: Livery) -> None:
    for tip in ((0.5, 0.92), (-0.34, 1.04), (-0.98, 0.56)):
        _pair(pen, [(0.08, 0.3), tip, (-0.34, 0.2)], paint.trim)
    pen.shape(mirrored([(0.28, 0), (0.1, 0.56), (-0.2, 0.44), (-0.56, 0)]), paint.armour, EDGE)


def _sharp_helm(pen: Pen, paint: Livery) -> None:
    pen.shape(mirrored([(0.5, 0), (0.08, 0.24), (-0.4, 0)]), paint.head, EDGE)


def _chequers(pen: Pen, paint: Livery) -> None:
    size = 0.27
    pen.shape(_hem((-0.14, 0), (3 * size,), 4), paint.armour, EDGE)
    for u, v in ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)):
        pen.shape(_hem((-0.14 + (u + v) * size, (u - v) * size), (size,), 4), paint.trim)


def _mask(pen: Pen, paint: Livery) -> None:
    dome(pen, 0.22, 0, 0.24, paint.head)


def _ribs(pen: Pen, paint: Livery) -> None:
    for x, half in ((-0.76, 0.2), (-0.52, 0.36), (-0.28, 0.48)):
        pen.bar((x, -half), (x, half), 0.13, shade(paint.armour, 1.3), EDGE)
    pen.bar((-0.9, 0), (0, 0), 0.15, paint.trim, EDGE)
    _pair(pen, [(0.22, 0.14), (0.3, 0.72), (-0.12, 0.78), (-0.12, 0.14)], paint.armour)


def _skull(pen: Pen, paint: Livery) -> None:
    pen.shape(mirrored([(0.54, 0.1), (0.3, 0.24), (0.0, 0.24), (-0.12, 0)]), paint.head, EDGE)
    for sign in (-1, 1):
        pen.disc((0.28, 0.11 * sign), 0.075, paint.trim, EDGE / 2)


def _guard_plate(pen: Pen, paint: Livery) -> None:
    pen.bar((-0.62, 0.06), (-0.15, 0.06), 0.5, shade(paint.armour, 0.8), EDGE)
    pen.oval((0, 0), 0.27, 0.56, paint.armour, EDGE)
    pen.shape([(-0.6, -0.36), (-0.44, -0.78), (0.44, -0.78), (0.6, -0.36)], shade(paint.armour, 1.15), EDGE)
    pen.disc((0, -0.57), 0.16, paint.head, EDGE)


def _visor(pen: Pen, paint: Livery) -> None:
    pen.bar((0.0, 0.2), (-0.96, 0.4), 0.1, paint.head, EDGE)
    pen.shape(mirrored([(0.44, 0.14), (0.2, 0.22), (-0.22, 0.22)]), paint.head, EDGE)
    pen.bar((0.14, 0), (0.44, 0), 0.13, paint.trim)


def _bat_wings(pen: Pen, paint: Livery) -> None:
    wing = [(0.0, 0.2), (0.1, 0.9), (-0.5, 1.2), (-0.46, 0.8), (-0.94, 0.72), (-0.62, 0.44), (-0.8, 0.1)]
    _pair(pen, wing, shade(paint.armour, 0.9))
    pen.oval((-0.04, 0), 0.34, 0.54, shade(paint.head, 0.85), EDGE)
    pen.disc((-0.26, 0), 0.1, FLAME)


class Kindred(NamedTuple):
    body: Part
    head: Part


KINDREDS = {
    Build.ARMOURED: Kindred(_plate, _helmet),
    Build.TROOPER: Kindred(_fatigues, _brimmed),
    Build.BRUTE: Kindred(_bulk, _jaw),
    Build.RUNT: Kindred(_scrawn, _helmet),
    Build.SLENDER: Kindred(_lithe, _helmet),
    Build.MACHINE: Kindred(_frame, _helmet),
    Build.BEAST: Kindred(_chitin, _snout),
    Build.DRONE: Kindred(_saucer, _helmet),
    Build.CAPED: Kindred(_cape, _bare),
    Build.WATCHMAN: Kindred(_one_pauldron, _helmet),
    Build.KNIGHT: Kindred(_heraldry, _great_helm),
    Build.HORNED: Kindred(_spikes, _horns),
    Build.BLOATED: Kindred(_bloat, _one_horn),
    Build.CRESTED: Kindred(_plate, _headdress),
    Build.SISTER: Kindred(_habit, _bob),
    Build.COWLED: Kindred(_cog_robe, _cowl),
    Build.RAGGED: Kindred(_rags, _bare),
    Build.HYBRID: Kindred(_collar, _ridged),
    Build.AGENT: Kindred(_coat, _hat),
    Build.TUSKED: Kindred(_bulk, _tusks),
    Build.HELMED: Kindred(_vanes, _tall_helm),
    Build.BARBED: Kindred(_barbs, _sharp_helm),
    Build.MOTLEY: Kindred(_chequers, _mask),
    Build.SKELETAL: Kindred(_ribs, _skull),
    Build.VISORED: Kindred(_guard_plate, _visor),
    Build.WINGED: Kindred(_bat_wings, _horns),
}


def add_head(pen: Pen, kin: Build, paint: Livery, at: XY, size: float) -> None:
    """That of a rider, or the emblem on a machine."""
    small = Pen(round(pen.unit * size), 1.4)
    KINDREDS.get(kin, KINDREDS[Build.TROOPER]).head(small, paint)
    pen.lay(small, at)
