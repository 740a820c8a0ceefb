"""Bikes, riders, guns and walkers: the machines that stand on round bases. A unit is the base's radius."""

from collections.abc import Callable

from wargame.engine.display import Arm, Build, Figure, Mount
from wargame.ui.art.kindreds import add_head
from wargame.ui.art.parts import EDGE, GLASS, GLOW, GUNMETAL, STEEL, Livery, barrel, dome, mirrored, plate, wheel
from wargame.ui.art.pen import Pen
from wargame.ui.theme import shade

HIDE = (128, 88, 56)


def _rider(pen: Pen, figure: Figure, x: float, y: float, paint: Livery) -> None:
    for sign in (-1, 1):
        pen.bar((x, y + 0.24 * sign), (x + 0.4, y + 0.26 * sign), 0.11, shade(paint.armour, 0.8), EDGE)
    pen.oval((x - 0.04, y), 0.19, 0.33, paint.armour, EDGE)
    for sign in (-1, 1):
        pen.disc((x - 0.02, y + 0.26 * sign), 0.11, paint.trim, EDGE)
    add_head(pen, figure.kin, paint, (x, y), 0.62)


def _bike(pen: Pen, figure: Figure, paint: Livery, y: float = 0.0) -> None:
    for x in (-0.72, 0.74):
        wheel(pen, x, y, 0.62, 0.3)
    for sign in (-1, 1):
        pen.bar((-0.92, y + 0.25 * sign), (-0.2, y + 0.2 * sign), 0.09, STEEL, EDGE)
        pen.bar((0.5, y + 0.22 * sign), (0.98, y + 0.22 * sign), 0.08, STEEL, EDGE)
    frame = mirrored([(0.78, 0.12), (0.42, 0.33), (0.25, 0.17), (-0.72, 0.19)])
    plate(pen, [(x, y + across) for x, across in frame], paint.armour, 0.05)
    pen.bar((0.4, y), (0.74, y), 0.1, paint.trim)
    _rider(pen, figure, -0.15, y, paint)


def _trike(pen: Pen, figure: Figure, paint: Livery) -> None:
    wheel(pen, -0.2, 0.72, 0.5, 0.2)
    plate(pen, [(0.5, 0.2), (0.5, 0.46), (0.25, 0.64), (-0.62, 0.64), (-0.62, 0.02), (0.25, 0.02)], paint.armour, 0.06)
    _bike(pen, figure, paint, -0.3)
    barrel(pen, (0.0, 0.36), max(figure.gun, Arm.RIFLE, key=list(Arm).index), 0.7)
    dome(pen, -0.26, 0.35, 0.16, paint.head)


def _jetbike(pen: Pen, figure: Figure, paint: Livery) -> None:
    for sign in (-1, 1):
        pen.shape([(-0.3, 0.12 * sign), (-0.92, 0.62 * sign), (-0.78, 0.1 * sign)], paint.trim, EDGE)
    pen.oval((-0.92, 0), 0.24, 0.1, GLOW)
    pen.bar((-0.84, 0), (0.2, 0), 0.3, GUNMETAL, EDGE)
    plate(pen, mirrored([(1.22, 0.02), (0.8, 0.25), (0.12, 0.42), (0.22, 0.1)]), paint.armour, 0.05)
    pen.bar((0.35, 0), (1.05, 0), 0.08, paint.trim)
    _rider(pen, figure, -0.25, 0, paint)


def _mounted(pen: Pen, figure: Figure, paint: Livery) -> None:
    pen.shape([(-0.7, -0.08), (-1.12, 0.1), (-0.7, 0.1)], shade(HIDE, 0.45), EDGE)
    pen.oval((-0.12, 0), 0.7, 0.3, HIDE, EDGE)
    pen.oval((0.76, 0), 0.34, 0.15, shade(HIDE, 1.12), EDGE)
    pen.bar((0.3, 0), (0.8, 0), 0.08, shade(HIDE, 0.4))
    pen.bar((-0.42, 0), (0.14, 0), 0.68, paint.trim, EDGE)
    pen.bar((-0.5, 0.42), (1.25, 0.26), 0.06, STEEL, EDGE)
    _rider(pen, figure, -0.12, 0, paint)


def _gun(pen: Pen, figure: Figure, paint: Livery) -> None:
    for sign in (-1, 1):
        pen.bar((-0.05, 0.08 * sign), (-0.82, 0.36 * sign), 0.13, shade(paint.armour, 0.75), EDGE)
        wheel(pen, 0, 0.58 * sign, 0.66, 0.2)
    pen.bar((0, -0.5), (0, 0.5), 0.14, GUNMETAL, EDGE)
    plate(pen, mirrored([(0.42, 0.22), (0.26, 0.56), (0.1, 0.54), (0.2, 0.2)]), paint.armour, 0.03)
    barrel(pen, (-0.35, 0), figure.gun if figure.gun in (Arm.LONG, Arm.SPECIAL, Arm.FLAMER) else Arm.HEAVY, 1.02)
    pen.bar((-0.3, 0), (-0.1, 0), 0.36, paint.trim)


def _arms(figure: Figure) -> list[Arm]:
    """The right arm's, the left's, and any more."""
    mounted = [arm for mount, arm in sorted(figure.mounts, key=lambda each: each[0] is Mount.LEFT)]
    return mounted or [arm for arm in (figure.gun, figure.blade) if arm is not Arm.NONE]


def _walker(pen: Pen, figure: Figure, paint: Livery) -> None:
    for sign, arm in zip((1, -1), [*_arms(figure), Arm.FIST, Arm.FIST], strict=False):
        pen.bar((-0.1 - 0.1 * sign, 0.3 * sign), (0.62 - 0.1 * sign, 0.3 * sign), 0.3, GUNMETAL, EDGE)
        pen.disc((-0.58, 0.2 * sign), 0.13, GUNMETAL, EDGE)
        pen.disc((-0.58, 0.2 * sign), 0.06, (20, 20, 22))
        barrel(pen, (0.1, 0.64 * sign), arm, 0.72)
        plate(pen, [(x, y * sign) for x, y in ((0.26, 0.44), (0.26, 0.84), (-0.32, 0.84), (-0.32, 0.44))], paint.armour)
        pen.bar((-0.05, 0.5 * sign), (-0.05, 0.8 * sign), 0.1, paint.trim)
    plate(pen, mirrored([(0.46, 0.22), (0.3, 0.46), (-0.48, 0.46)]), paint.armour, 0.08)
    plate(pen, mirrored([(0.54, 0.12), (0.4, 0.18), (-0.1, 0.18)]), paint.trim, 0.04)
    add_head(pen, figure.kin, paint, (0.12, 0), 0.8)


def _strider(pen: Pen, figure: Figure, paint: Livery) -> None:
    for sign in (-1, 1):
        knee, foot = (-0.45 + 0.15 * sign, 0.52 * sign), (0.22 + 0.2 * sign, 0.58 * sign)
        pen.shape([(foot[0] + x, foot[1] + y) for x, y in mirrored([(0.3, 0.07), (-0.12, 0.16)])], GUNMETAL, EDGE)
        pen.bar(knee, foot, 0.11, STEEL, EDGE)
        pen.bar((-0.1, 0.25 * sign), knee, 0.17, shade(paint.armour, 0.75), EDGE)
    for sign, arm in zip((1, -1), _arms(figure), strict=False):
        barrel(pen, (0.1, 0.34 * sign), arm, 0.66)
    plate(pen, mirrored([(0.56, 0.14), (0.3, 0.32), (-0.36, 0.32), (-0.56, 0.18)]), paint.armour, 0.06)
    pen.shape(mirrored([(0.44, 0.1), (0.26, 0.2), (0.16, 0.2)]), GLASS, EDGE)
    pen.bar((-0.38, -0.24), (-0.38, 0.24), 0.09, paint.trim)
    add_head(pen, figure.kin, paint, (-0.08, 0), 0.6)


STEEDS: dict[Build, Callable[[Pen, Figure, Livery], None]] = {
    Build.BIKE: _bike,
    Build.TRIKE: _trike,
    Build.JETBIKE: _jetbike,
    Build.RIDER: _mounted,
    Build.GUN: _gun,
    Build.WALKER: _walker,
    Build.STRIDER: _strider,
}
