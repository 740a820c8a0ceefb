"""A model from above, on its base. Figures face right; a unit is the base's radius."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from wargame.engine.display import Arm, Build, Figure, Pose
from wargame.table.geometry import Body, polar
from wargame.ui.art.kindreds import KINDREDS
from wargame.ui.art.parts import EDGE, FLAME, GLOW, GUNMETAL, HAZARD, STEEL, Livery, dome, livery
from wargame.ui.art.pen import OUTLINE, Pen, star
from wargame.ui.art.steeds import STEEDS
from wargame.ui.art.vehicles import hull_sprite
from wargame.ui.art.wrecks import burn
from wargame.ui.theme import GOLD, Colour, shade, side_colour

EXTENT = 1.4
UNIT = 72
TURNS = 32
EARTH = (62, 60, 58)
"""The top of a base, on which black armour has to show as well as white."""
FIXTURES = (Build.TANK, Build.HATCH, Build.PLATFORM)
BENEATH = {Pose.CROUCHING: (20, 92, 52), Pose.FACE_UP: (250, 226, 130), Pose.FACE_DOWN: (206, 24, 30)}
"""A pose tints the base, as its outline alone is lost on a base of a dozen pixels."""


def _base(pen: Pen, side: int, colour: Colour) -> None:
    """Each side's rim has a pattern of its own, for players who cannot tell the colours apart."""
    pen.disc((0, 0), 1, OUTLINE)
    pen.disc((0, 0), 0.97, colour)
    pen.disc((0, 0), 0.8, EARTH)
    if side == 1:
        for k in range(10):
            pen.bar(polar((0, 0), math.tau * k / 10, 0.78), polar((0, 0), math.tau * k / 10, 0.98), 0.13, OUTLINE)
    elif side == 2:
        pen.ring((0, 0), 0.91, OUTLINE, 0.06)
    elif side == 3:
        for k in range(14):
            pen.disc(polar((0, 0), math.tau * k / 14, 0.885), 0.06, OUTLINE)


def _gun(pen: Pen, arm: Arm, trim: Colour) -> None:
    y = 0.3
    if arm is Arm.PISTOL:
        pen.bar((0.3, 0.42), (0.8, 0.36), 0.15, STEEL, EDGE)
    elif arm is Arm.RIFLE:
        pen.bar((0.1, y), (1.02, y - 0.1), 0.11, STEEL, EDGE)
        pen.bar((0.1, y), (0.72, y - 0.07), 0.21, shade(STEEL, 0.7), EDGE)
    elif arm is Arm.LONG:
        pen.bar((0.0, y), (1.33, y - 0.12), 0.08, STEEL, EDGE)
        pen.bar((0.25, y - 0.02), (0.68, y - 0.06), 0.17, GUNMETAL, EDGE)
    elif arm is Arm.SPECIAL:
        pen.bar((0.1, y), (1.08, y - 0.1), 0.24, GUNMETAL, EDGE)
        pen.bar((0.42, y - 0.03), (0.9, y - 0.08), 0.13, GLOW)
    elif arm is Arm.FLAMER:
        pen.disc((0.4, y + 0.2), 0.16, (200, 62, 40), EDGE)
        pen.bar((0.1, y), (1.0, y - 0.1), 0.17, shade(STEEL, 0.7), EDGE)
        pen.shape([(1.0, y - 0.22), (1.32, y - 0.12), (1.02, y + 0.02)], FLAME, EDGE)
    elif arm is Arm.HEAVY:
        pen.bar((0.6, y + 0.06), (1.28, y + 0.02), 0.17, STEEL, EDGE)
        pen.bar((-0.3, y + 0.12), (0.85, y + 0.05), 0.36, GUNMETAL, EDGE)
        pen.bar((0.2, y + 0.09), (0.5, y + 0.07), 0.36, trim)


def _blade(pen: Pen, arm: Arm, trim: Colour) -> None:
    if arm is Arm.FIST:
        pen.bar((0.25, -0.46), (0.72, -0.42), 0.36, trim, EDGE)
        for k in (-1, 0, 1):
            pen.bar((0.7, -0.42 + 0.12 * k), (0.92, -0.41 + 0.13 * k), 0.08, STEEL, EDGE / 2)
    elif arm is Arm.STAFF:
        pen.bar((-0.4, -0.62), (0.95, -0.42), 0.08, (150, 116, 70), EDGE)
        pen.shape([(0.7, -0.46), (0.82, -0.76), (1.22, -0.4), (0.85, -0.3)], STEEL, EDGE)
    elif arm is not Arm.NONE:
        pen.shape([(0.3, -0.4), (0.32, -0.54), (0.9, -0.66), (1.1, -0.58), (0.92, -0.5)], STEEL, EDGE)


def _fixture(pen: Pen, build: Build, armour: Colour) -> None:
    if build is Build.TANK:
        for colour, width in ((OUTLINE, 1.0), ((196, 52, 38), 0.9), ((232, 110, 84), 0.24)):
            pen.stroke([(-0.62, 0), (0.62, 0)], colour, width)
        for x in (-0.45, 0.45):
            pen.bar((x, -0.45), (x, 0.45), 0.2, HAZARD)
        pen.disc((0, 0), 0.17, STEEL, EDGE)
    elif build is Build.HATCH:
        pen.bar((-0.74, 0), (0.74, 0), 1.48, HAZARD, 2 * EDGE)
        for k in range(8):
            x, y = polar((0, 0), math.tau * (k + 0.5) / 8, 0.7)
            pen.bar((x - 0.1, y), (x + 0.1, y), 0.2, OUTLINE)
        pen.bar((-0.52, 0), (0.52, 0), 1.04, shade(STEEL, 0.7), EDGE)
        pen.ring((0, 0), 0.34, OUTLINE, 0.1)
        for end in ((0.3, 0), (0, 0.3)):
            pen.bar(end, (-end[0], -end[1]), 0.08, OUTLINE)
    else:
        for sign in (-1, 1):
            pen.disc((-0.42, 0.56 * sign), 0.3, GLOW, 2 * EDGE)
            pen.bar((0.1, 0.17 * sign), (1.34, 0.17 * sign), 0.17, STEEL, EDGE)
        pen.shape([(0.62, 0), (-0.2, -0.56), (-0.62, 0), (-0.2, 0.56)], armour, 2 * EDGE)
        pen.disc((0, 0), 0.17, (236, 60, 52), EDGE)


def _lying(pen: Pen, face_up: bool, armour: Colour, head: Colour) -> None:
    """Spread out on its back, or stretched out on its front."""
    armour, head = (armour, head) if face_up else (shade(armour, 0.45), shade(head, 0.45))
    way, spread = (-1, 0.6) if face_up else (1, 0.12)
    for sign in (-1, 1):
        pen.bar((-0.1 * way, 0.1 * sign), ((spread / 2 - 1.15) * way, spread * sign), 0.2, armour, 2 * EDGE)
        hand = (-0.6, 0.8 * sign) if face_up else (-0.15, 0.32 * sign)
        pen.bar((0.35 * way, 0.2 * sign), hand, 0.15, armour, 2 * EDGE)
    pen.oval((0.15 * way, 0), 0.42, 0.26, armour, 2 * EDGE)
    dome(pen, 0.78 * way, 0, 0.25, head)


@lru_cache(maxsize=256)
def _figure(figure: Figure) -> Surface:
    pen = Pen(UNIT, EXTENT)
    armour, _, head = paint = livery(figure)
    if figure.pose in BENEATH:
        pen.disc((0, 0), 0.78, BENEATH[figure.pose])
    if figure.build in FIXTURES:
        _fixture(pen, figure.build, armour)
    elif figure.build in STEEDS:
        STEEDS[figure.build](pen, figure, paint)
        if figure.pose is Pose.WRECKED:
            burn(pen, 0.6, 0.6)
    elif figure.pose is Pose.STANDING:
        _standing(pen, figure, paint)
    elif figure.pose is Pose.CROUCHING:
        small = Pen(round(UNIT * 0.58), EXTENT)
        _standing(small, figure, Livery(*(shade(colour, 0.7) for colour in paint)))
        pen.lay(small)
    else:
        _lying(pen, figure.pose is Pose.FACE_UP, armour, head)
    return pen.surface


def _jump_pack(pen: Pen, armour: Colour, trim: Colour) -> None:
    for sign in (-1, 1):
        pen.shape([(-0.8, 0.1 * sign), (-1.25, 0.32 * sign), (-0.8, 0.46 * sign)], FLAME, EDGE)
        pen.bar((-0.86, 0.28 * sign), (-0.22, 0.26 * sign), 0.42, shade(armour, 0.8), EDGE)
        pen.bar((-0.74, 0.28 * sign), (-0.6, 0.28 * sign), 0.42, trim)
        pen.disc((-0.36, 0.26 * sign), 0.15, STEEL, EDGE)


def _wings(pen: Pen, armour: Colour, trim: Colour) -> None:
    outline = ((0.1, 0.2), (0.15, 0.85), (-0.5, 1.25), (-0.5, 0.85), (-0.9, 0.8), (-0.65, 0.5), (-0.7, 0.2))
    for sign in (-1, 1):
        wing = [(x, y * sign) for x, y in outline]
        pen.shape(wing, shade(armour, 1.3), EDGE)
        for tip in (wing[0], wing[2], wing[4]):
            pen.stroke([wing[1], tip], trim, 0.07)


def _standing(pen: Pen, figure: Figure, paint: Livery) -> None:
    (armour, trim, _), kindred = paint, KINDREDS.get(figure.build, KINDREDS[Build.RUNT])
    if figure.leader:
        pen.shape([(-0.1, -0.5), (-0.7, -0.42), (-0.8, 0), (-0.7, 0.42), (-0.1, 0.5)], (164, 36, 40), EDGE)
    _blade(pen, figure.blade, trim)
    winged = figure.jump_pack and figure.build is Build.BEAST
    if winged:
        _wings(pen, armour, trim)
    kindred.body(pen, paint)
    if figure.jump_pack and not winged:
        _jump_pack(pen, armour, trim)
    _gun(pen, figure.gun, trim)
    kindred.head(pen, paint)


@lru_cache(maxsize=32)
def _stand(side: int | None, colour: Colour) -> Surface:
    """A wreck's has no side."""
    pen = Pen(UNIT, EXTENT)
    for step in range(6):
        pen.disc((0.1, 0.13), 1.12 - step * 0.03, (0, 0, 0, 20 + step * 18))
    if side is not None:
        _base(pen, side, colour)
    return pen.surface


@lru_cache(maxsize=4)
def _rank(leader: bool) -> Surface:
    pen = Pen(UNIT, EXTENT)
    if leader:
        pen.shape(star((-0.72, -0.72), 0.4), GOLD, 0.06)
    else:
        pen.shape([polar((-0.72, -0.72), math.tau * k / 4, 0.27) for k in range(4)], STEEL, 0.06)
    return pen.surface


@lru_cache(maxsize=256)
def _reduced(master: Surface, pixels: int) -> Surface:
    """Large enough to be turned without harm, and no larger."""
    return pygame.transform.smoothscale(master, (3 * pixels,) * 2) if 3 * pixels < master.width else master


@lru_cache(maxsize=2048)
def _sized(figure: Figure, side: int, colour: Colour, turn: int, pixels: int) -> Surface:
    image = _reduced(_stand(None if figure.pose is Pose.WRECKED else side, colour), pixels).copy()
    turned = pygame.transform.rotate(_reduced(_figure(figure), pixels), -360 * turn / TURNS)
    image.blit(turned, turned.get_rect(center=image.get_rect().center))
    if figure.leader or figure.specialist:
        image.blit(_reduced(_rank(figure.leader), pixels), (0, 0))
    return pygame.transform.smoothscale(image, (pixels, pixels))


def sprite(figure: Figure, side: int, body: Body, facing: float, ppi: float) -> Surface:
    """A hull lies as the body has it, and `facing` turns its turret. The picture is shared: do not change it."""
    if body.hull:
        return hull_sprite(figure, side, body.hull, ppi, facing)
    pixels = max(4, round(2 * body.radius * ppi * EXTENT))
    return _sized(figure, side, side_colour(side), round(facing / math.tau * TURNS) % TURNS, pixels)


def portrait(figure: Figure, side: int, body: Body, radius: float, facing: float = 0.0) -> Surface:
    """The model at one size, whatever its own. `radius` is in pixels."""
    return sprite(figure, side, body.turned(facing), facing, radius * (1.25 if body.hull else 1) / body.radius)
