"""A model with a hull, from above. It faces right, and a unit is an inch."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Surface

from wargame.engine.display import Arm, Build, Figure, Mount, Pose
from wargame.table.geometry import XY, Box
from wargame.ui.art.parts import (
    EDGE,
    GLASS,
    GLOW,
    GUNMETAL,
    HAZARD,
    STEEL,
    Livery,
    barrel,
    dome,
    hatch,
    livery,
    mirrored,
    plate,
    wheel,
)
from wargame.ui.art.pen import OUTLINE, Pen
from wargame.ui.art.trappings import add_trappings
from wargame.ui.art.wrecks import burn
from wargame.ui.theme import Colour, shade, side_colour

UNIT = 64
RIM = 0.17
OVERHANG = 0.9
"""How far a barrel may stand out beyond the hull."""
TURNS = 180
CONCRETE = (150, 149, 142)
SHADOW = (0.16, 0.2)
FLOATING = (Build.SKIMMER, Build.SPEEDER, Build.BARGE)


def _slab(back: float, front: float, side: float, cut: float = 0.0) -> list[XY]:
    return mirrored([(front, side - cut), (front - cut, side), (back + cut, side), (back, side - cut)])


def _footprint(pen: Pen, side: int, colour: Colour, x: float, y: float) -> None:
    """The true outline, with the side's rim. `x` and `y` are half the length and half the width, here and below."""
    pen.shape(_slab(-x, x, y, 0.08), OUTLINE)
    pen.shape(_slab(0.03 - x, x - 0.03, y - 0.03, 0.08), colour)
    pen.shape(_slab(RIM - x, x - RIM, y - RIM), (24, 25, 28, 120))
    for sign in (-1, 1) if side else ():
        for k in range(-int(x / 0.6), int(x / 0.6) + 1):
            pen.bar((0.6 * k, sign * y), (0.6 * k, sign * (y - RIM)), 0.14, OUTLINE)
        for k in range(-int(y / 0.6), int(y / 0.6) + 1):
            pen.bar((sign * x, 0.6 * k), (sign * (x - RIM), 0.6 * k), 0.14, OUTLINE)


def _grille(pen: Pen, back: float, front: float, side: float) -> None:
    pen.shape(_slab(back, front, side), (30, 31, 35), EDGE)
    for k in range(4):
        at = back + (front - back) * (k + 0.5) / 4
        pen.bar((at, -side), (at, side), (front - back) / 9, (112, 116, 124))


def _tracks(pen: Pen, x: float, y: float, guard: float, paint: Livery) -> None:
    """`guard` is the share of their length that is covered."""
    for sign in (-1, 1):
        wheel(pen, 0, sign * y * 0.77, 2 * x, y * 0.44)
        cover = _slab(-x * guard, x * guard, y * 0.23)
        plate(pen, [(u, v + sign * y * 0.77) for u, v in cover], paint.armour, 0.06)
        pen.bar((x * guard * 0.6, sign * y * 0.77), (x * guard * 0.82, sign * y * 0.77), y * 0.34, paint.trim)


def _carrier(pen: Pen, x: float, y: float, paint: Livery) -> None:
    _tracks(pen, x, y, 0.74, paint)
    plate(pen, _slab(-x * 0.94, x * 0.92, y * 0.58), shade(paint.armour, 0.85))
    plate(pen, _slab(-x * 0.84, x * 0.56, y * 0.58), paint.armour, 0.08)
    for sign in (-1, 1):
        pen.bar((x * 0.7, sign * y * 0.12), (x * 0.7, sign * y * 0.44), 0.13, GLASS, EDGE)
        pen.bar((-x * 0.68, sign * y * 0.2), (-x * 0.02, sign * y * 0.2), y * 0.38, shade(paint.armour, 1.14), EDGE)
        for at in (-0.55, -0.4):
            pen.disc((x * at, sign * y * 0.77), 0.09, GUNMETAL, EDGE)
    pen.shape(mirrored([(-x * 0.14, 0), (-x * 0.44, y * 0.3), (-x * 0.56, y * 0.3), (-x * 0.3, 0)]), paint.trim)
    hatch(pen, (x * 0.28, -y * 0.28), y * 0.2, paint.armour)


def _battle_tank(pen: Pen, x: float, y: float, paint: Livery) -> None:
    _tracks(pen, x, y, 0.5, paint)
    plate(pen, mirrored([(x * 0.88, y * 0.42), (x * 0.6, y * 0.56), (-x * 0.9, y * 0.56)]), shade(paint.armour, 0.85))
    plate(pen, _slab(-x * 0.48, x * 0.52, y * 0.56, 0.15), paint.armour, 0.08)
    _grille(pen, -x * 0.8, -x * 0.55, y * 0.36)
    pen.bar((x * 0.64, y * 0.1), (x * 0.64, y * 0.38), 0.12, GLASS, EDGE)
    hatch(pen, (0, 0), y * 0.24, paint.armour)


def _heavy_tank(pen: Pen, x: float, y: float, paint: Livery) -> None:
    for sign in (-1, 1):
        pen.bar((-x, sign * y * 0.72), (x, sign * y * 0.72), y * 0.56, paint.armour, EDGE)
        wheel(pen, 0, sign * y * 0.72, 2 * x, y * 0.36)
    plate(pen, mirrored([(x * 0.96, y * 0.28), (x * 0.6, y * 0.44), (-x * 0.86, y * 0.44)]), paint.armour, 0.1)
    for at in (0.62, 0.74, 0.86):
        pen.bar((x * at, -y * 0.24), (x * at, y * 0.24), 0.08, paint.trim)
    _grille(pen, -x * 0.8, -x * 0.45, y * 0.3)
    for sign in (-1, 1):
        hatch(pen, (x * 0.2, sign * y * 0.2), y * 0.16, paint.armour)


def _artillery(pen: Pen, x: float, y: float, paint: Livery) -> None:
    _tracks(pen, x, y, 0.6, paint)
    plate(pen, _slab(-x * 0.94, x * 0.92, y * 0.58), shade(paint.armour, 0.85))
    pen.shape(_slab(-x * 0.9, -x * 0.1, y * 0.5), GUNMETAL, EDGE)
    plate(
        pen, mirrored([(x * 0.16, y * 0.3), (-x * 0.05, y * 0.72), (-x * 0.3, y * 0.72), (-x * 0.1, 0)]), paint.armour
    )
    pen.bar((-x * 0.3, 0), (x + 0.7, 0), 0.26, STEEL, EDGE)
    pen.bar((-x * 0.55, 0), (x * 0.3, 0), 0.5, shade(paint.armour, 1.15), EDGE)
    pen.bar((x + 0.45, 0), (x + 0.78, 0), 0.42, GUNMETAL, EDGE)


def _buggy(pen: Pen, x: float, y: float, paint: Livery) -> None:
    for at, size in ((-0.58, 0.8), (0.64, 0.62)):
        pen.bar((x * at, -y * 0.7), (x * at, y * 0.7), 0.14, STEEL, EDGE)
        for sign in (-1, 1):
            wheel(pen, x * at, sign * y * 0.76, x * size, y * 0.55 * size)
    plate(pen, mirrored([(x, y * 0.24), (x * 0.2, y * 0.52), (-x * 0.85, y * 0.5)]), paint.armour, 0.08)
    pen.shape(mirrored([(x * 0.92, y * 0.04), (x * 0.42, y * 0.26), (x * 0.55, 0)]), paint.trim)
    pen.shape(_slab(-x * 0.68, x * 0.3, y * 0.34, 0.08), (34, 34, 38), EDGE)
    dome(pen, x * 0.08, 0, 0.2, paint.head)


def _truck(pen: Pen, x: float, y: float, paint: Livery) -> None:
    for at in (-0.6, 0.55):
        for sign in (-1, 1):
            wheel(pen, x * at, sign * y * 0.8, x * 0.52, y * 0.38)
    plate(pen, _slab(-x * 0.96, x * 0.05, y * 0.74), paint.armour, 0.05)
    for k in range(5):
        across = y * 0.235 * (k - 2)
        pen.bar((-x * 0.88, across), (-x * 0.04, across), y * 0.22, shade((124, 96, 64), 0.85 + k % 2 * 0.15), 0.015)
    plate(pen, mirrored([(x * 0.88, y * 0.4), (x * 0.5, y * 0.6), (x * 0.08, y * 0.6)]), paint.armour, 0.08)
    _grille(pen, x * 0.56, x * 0.8, y * 0.24)
    pen.bar((x * 0.44, -y * 0.46), (x * 0.44, y * 0.46), 0.13, GLASS, EDGE)
    pen.shape(mirrored([(x * 1.02, 0), (x * 0.94, y * 0.72), (x * 0.85, y * 0.72), (x * 0.88, 0)]), paint.trim, EDGE)
    dome(pen, x * 0.24, -y * 0.28, 0.2, paint.head)


def _skimmer(pen: Pen, x: float, y: float, paint: Livery) -> None:
    for sign in (-1, 1):
        pen.oval((-x * 0.88, sign * y * 0.36), x * 0.16, y * 0.13, GLOW)
        pen.bar((-x * 0.88, sign * y * 0.36), (-x * 0.3, sign * y * 0.36), y * 0.34, GUNMETAL, EDGE)
    wing = [(0.55, 0.0), (0.6, 0.2), (1.0, 0.26), (0.86, 0.58), (0.4, 0.88), (-0.2, 1.0), (-0.62, 0.92), (-0.5, 0.55)]
    plate(pen, mirrored([(u * x, v * y) for u, v in (*wing, (-0.72, 0.14))]), paint.armour, 0.1)
    for sign in (-1, 1):
        stripe = [(0.72, 0.42), (0.3, 0.72), (-0.3, 0.84), (0.2, 0.58)]
        pen.shape([(u * x, sign * v * y) for u, v in stripe], paint.trim)
    pen.oval((-x * 0.02, 0), x * 0.56, y * 0.3, shade(paint.armour, 1.14), EDGE)
    pen.oval((x * 0.3, 0), x * 0.2, y * 0.17, GLASS, EDGE)
    pen.oval((x * 0.35, -y * 0.04), x * 0.08, y * 0.05, shade(GLASS, 1.5))


def _speeder(pen: Pen, x: float, y: float, paint: Livery) -> None:
    for sign in (-1, 1):
        pen.oval((-x * 0.92, sign * y * 0.4), x * 0.14, y * 0.15, GLOW)
        pen.bar((-x * 0.9, sign * y * 0.4), (-x * 0.2, sign * y * 0.4), y * 0.4, GUNMETAL, EDGE)
    plate(pen, mirrored([(x * 0.05, y * 0.6), (-x * 0.25, y), (-x * 0.5, y), (-x * 0.45, 0)]), paint.armour, 0.06)
    plate(pen, mirrored([(x, y * 0.45), (x * 0.7, y * 0.66), (-x * 0.3, y * 0.66)]), paint.armour, 0.1)
    pen.bar((-x * 0.72, -y * 0.8), (-x * 0.72, y * 0.8), x * 0.16, paint.trim, EDGE)
    for sign in (-1, 1):
        pen.bar((-x * 0.2, sign * y * 0.3), (x * 0.32, sign * y * 0.3), y * 0.44, (34, 34, 38), EDGE)
        dome(pen, x * 0.04, sign * y * 0.3, 0.2, paint.head)


def _barge(pen: Pen, x: float, y: float, paint: Livery) -> None:
    for at, back in ((0.45, 0.0), (-0.35, -0.95)):
        pen.shape(mirrored([(x * at, y * 0.3), (x * back, y), (x * (at - 0.35), y * 0.3)]), paint.trim, EDGE)
    pen.oval((-x * 0.9, 0), x * 0.14, y * 0.18, GLOW)
    plate(pen, mirrored([(x + 0.3, 0), (x * 0.4, y * 0.5), (-x * 0.5, y * 0.56), (-x * 0.88, y * 0.2)]), paint.armour)
    pen.shape(_slab(-x * 0.5, x * 0.3, y * 0.32, 0.12), (34, 34, 38), EDGE)
    pen.shape([(x * 0.25, 0), (-x * 0.3, -y * 0.72), (-x * 0.62, 0)], shade(paint.trim, 1.3), EDGE)


def _bunker(pen: Pen, x: float, y: float, paint: Livery) -> None:
    x, y, cut = x + RIM, y + RIM, min(x, y) * 0.3
    plate(pen, _slab(-x, x, y, cut), CONCRETE, 0.45)
    plate(pen, _slab(0.7 - x, x - 0.7, y - 0.7, cut * 0.6), shade(CONCRETE, 1.12), 0.06)
    for sign in (-1, 1):
        pen.bar((x - 0.24, sign * y * 0.1), (x - 0.24, sign * y * 0.58), 0.16, OUTLINE)
        pen.bar((-x * 0.4, sign * (y - 0.24)), (x * 0.4, sign * (y - 0.24)), 0.16, OUTLINE)
    pen.bar((0.22 - x, -0.6), (0.22 - x, 0.6), 0.3, HAZARD, EDGE)
    for k in (-1, 0, 1):
        pen.bar((0.08 - x, 0.38 * k), (0.36 - x, 0.38 * k), 0.17, OUTLINE)
    hatch(pen, (-x * 0.35, -y * 0.3), 0.36, shade(STEEL, 0.6))


def _barricade(pen: Pen, x: float, y: float, paint: Livery) -> None:
    bags = round(2 * x / 0.62)
    for k in range(bags):
        at = -x + (k + 0.5) * 2 * x / bags
        pen.bar(
            (at - 0.14, 0.04 * (-1) ** k), (at + 0.14, 0.04 * (-1) ** k), 0.46, shade(SAND, 1 - 0.1 * (k % 2)), EDGE
        )


def _wire(pen: Pen, x: float, y: float, paint: Livery) -> None:
    turns = round(2 * x / 0.22)
    for k in range(turns):
        at, lean = -x + k * 2 * x / turns, 0.22 * (-1) ** k
        pen.bar((at, lean), (at + 2 * x / turns, -lean), 0.06, shade(STEEL, 1.3))
    for at in (-x, 0.0, x):
        pen.disc((at, 0), 0.13, shade(SAND, 0.55), EDGE)


def _tank_traps(pen: Pen, x: float, y: float, paint: Livery) -> None:
    for k in range(6):
        at = -x + (k + 0.5) * x / 3
        for lean in (-0.3, 0.3):
            pen.bar((at - 0.3, -lean), (at + 0.3, lean), 0.15, shade(STEEL, 0.8), EDGE)


def _installation(pen: Pen, x: float, y: float, paint: Livery) -> None:
    plate(pen, _slab(-x, x, y, 0.3), CONCRETE, 0.3)
    for at in ((-x * 0.42, -y * 0.4), (-x * 0.42, y * 0.4)):
        pen.disc(at, y * 0.36, HAZARD, EDGE)
    hatch(pen, (x * 0.42, 0), y * 0.42, STEEL)
    pen.bar((x * 0.42, 0), (x * 0.8, -y * 0.6), 0.1, OUTLINE)


SAND = (176, 158, 112)
WORKS = {
    Build.BUNKER: _bunker,
    Build.BARRICADE: _barricade,
    Build.WIRE: _wire,
    Build.TANK_TRAP: _tank_traps,
    Build.INSTALLATION: _installation,
}
HULLS: dict[Build, Callable[[Pen, float, float, Livery], None]] = {
    Build.CARRIER: _carrier,
    Build.BATTLE_TANK: _battle_tank,
    Build.HEAVY_TANK: _heavy_tank,
    Build.ARTILLERY: _artillery,
    Build.BUGGY: _buggy,
    Build.TRUCK: _truck,
    Build.SKIMMER: _skimmer,
    Build.SPEEDER: _speeder,
    Build.BARGE: _barge,
    **WORKS,
}


def _arms(figure: Figure, mount: Mount) -> list[Arm]:
    return [arm for where, arm in figure.mounts if where is mount]


def _fixed_weapons(pen: Pen, figure: Figure, x: float, y: float, armour: Colour) -> None:
    size = min(1.1, y * 0.62)
    for place, arm in enumerate(_arms(figure, Mount.HULL)[:2]):
        barrel(pen, (x - size * 1.1, y * 0.26 * (1 if place else -1)), arm, size)
    for mount, sign in ((Mount.LEFT, -1), (Mount.RIGHT, 1)):
        for arm in _arms(figure, mount)[:1]:
            barrel(pen, (0.15, sign * (y + 0.34)), arm, size)
            plate(pen, [(u, v + sign * (y + 0.16)) for u, v in _slab(-0.55, 0.3, 0.42, 0.18)], armour, 0.07)
    for place, arm in enumerate(_arms(figure, Mount.PINTLE)[:2]):
        at = (x * 0.28, y * 0.28 * (-1 if place else 1))
        at = (-x * 0.45, at[1] * place) if figure.build is Build.BUGGY else at
        pen.disc(at, 0.27, shade(armour, 0.6), EDGE)
        barrel(pen, (at[0] - 0.1, at[1]), arm, size * 0.9)


@lru_cache(maxsize=48)
def _hull(figure: Figure, side: int, colour: Colour, length: float, width: float) -> Surface:
    pen, paint = Pen(UNIT, max(length, width) / 2 + OVERHANG), livery(figure)
    x, y, wrecked = length / 2 - RIM, width / 2 - RIM, figure.pose is Pose.WRECKED
    if not wrecked and figure.build not in WORKS:
        _footprint(pen, side, colour, length / 2, width / 2)
    elif wrecked:
        pen.shape(_slab(-length / 2, length / 2, width / 2, 0.1), (40, 38, 36, 170))
    HULLS.get(figure.build, _carrier)(pen, x, y, paint)
    if figure.build not in WORKS:
        add_trappings(pen, figure.kin, x, y, paint, tracked=figure.build not in (*FLOATING, Build.BUGGY))
    _fixed_weapons(pen, figure, x, y, paint.armour)
    if wrecked:
        burn(pen, x, y)
    return pen.surface


@lru_cache(maxsize=48)
def _turret(figure: Figure, width: float) -> Surface:
    paint, arms, r = livery(figure), _arms(figure, Mount.TURRET)[:3], width * 0.23
    size = min(1.25, r * (1.7 if len(arms) == 1 else 1.35))
    pen = Pen(UNIT, r + 1.7 * size)
    for place, arm in enumerate(arms):
        barrel(pen, (r * 0.6, (place - (len(arms) - 1) / 2) * r * 0.62), arm, size)
    shell = mirrored([(r * 1.05, r * 0.48), (r * 0.45, r), (-r * 0.7, r), (-r * 1.2, r * 0.55)])
    plate(pen, shell, shade(paint.armour, 1.16), r * 0.2)
    pen.bar((-r * 0.78, -r * 0.6), (-r * 0.78, r * 0.6), r * 0.22, paint.trim)
    hatch(pen, (0, r * 0.2), r * 0.42, paint.armour)
    if figure.pose is Pose.WRECKED:
        burn(pen, r, r * 0.8)
    return pen.surface


@lru_cache(maxsize=96)
def _doubled(master: Surface, ppi: float) -> Surface:
    return pygame.transform.smoothscale_by(master, 2 * ppi / UNIT) if 2 * ppi < UNIT else master


@lru_cache(maxsize=128)
def _posed(master: Surface, turn: int, ppi: float, height: float) -> Surface:
    """Turned and scaled, over the shadow that its height casts."""
    source = _doubled(master, ppi)
    image = pygame.transform.rotozoom(source, -360 * turn / TURNS, ppi / UNIT * master.width / source.width)
    shadow, whole = image.copy(), Surface(image.size, pygame.SRCALPHA)
    shadow.fill((0, 0, 0, 105), special_flags=pygame.BLEND_RGBA_MULT)
    whole.blit(shadow, (round(SHADOW[0] * ppi * height), round(SHADOW[1] * ppi * height)))
    whole.blit(image, (0, 0))
    return whole


@lru_cache(maxsize=128)
def _assembled(figure: Figure, side: int, colour: Colour, size: XY, turn: int, aim: int, ppi: float) -> Surface:
    wrecked = figure.pose is Pose.WRECKED
    height = 0.4 if wrecked else 1.8 if figure.build in FLOATING else 1.0
    image = _posed(_hull(figure, side, colour, *size), turn, ppi, height)
    if _arms(figure, Mount.TURRET):
        turret = _posed(_turret(figure, size[1]), aim + TURNS // 7 * wrecked, ppi, 0.6)
        image = image.copy()
        image.blit(turret, turret.get_rect(center=image.get_rect().center))
    return image


def hull_sprite(figure: Figure, side: int, hull: Box, ppi: float, aim: float) -> Surface:
    """`aim` is the way that its turret points."""
    turn, turret = (round(angle / math.tau * TURNS) % TURNS for angle in (hull.angle, aim))
    return _assembled(figure, side, side_colour(side), (hull.length, hull.width), turn, turret, round(ppi, 2))
