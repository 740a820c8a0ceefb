"""Closed buildings, and the footings of bunkers."""

import math

from wargame.table.battlefield import BunkerSite, House
from wargame.table.buildings import Building
from wargame.table.geometry import XY, polar, rectangle
from wargame.ui.art.easel import DARK, Easel
from wargame.ui.theme import Colour, shade

MASONRY = (196, 188, 170)
CONCRETE = (150, 150, 144)
GLASS = (150, 190, 210)
DOOR = (214, 164, 72)
WALL = 0.3


def footing(easel: Easel, site: BunkerSite) -> None:
    """The bunker itself is a model, and is drawn as one."""
    apron = easel.grown(site.outline, 0.55)
    easel.block(apron, shade(CONCRETE, 0.82))
    easel.ruled(apron, math.radians(site.angle) + math.pi / 4, 0.6, (24, 22, 18, 60), 0.25)
    easel.block(site.outline, CONCRETE)
    easel.fill(easel.grown(site.outline, -0.4), shade(CONCRETE, 0.62))


def building(easel: Easel, house: House, built: Building) -> None:
    for at, outward in built.doors:
        easel.block(rectangle(polar(at, outward, 0.2), 0.7, 1.7, outward), shade(MASONRY, 0.8))
    stone = shade(CONCRETE, 0.85) if house.fortified else MASONRY
    if house.fortified:
        for corner in easel.grown(house.outline, -0.3):
            easel.block(rectangle(corner, 0.9, 0.9, math.radians(house.angle)), stone)
    easel.block(house.outline, stone)
    (_flat_roof if house.roof else _pitched_roof)(easel, house, shade(house.colour, 1))
    for at, outward in built.windows:
        _let_in(easel, at, outward, 0.9, GLASS)
    for at, outward in built.doors:
        _let_in(easel, at, outward, 1.3, DOOR)


def _let_in(easel: Easel, at: XY, outward: float, width: float, colour: Colour) -> None:
    middle = polar(at, outward, -0.1 - WALL / 2)
    easel.fill(rectangle(middle, WALL, width + 0.12, outward), DARK)
    easel.fill(rectangle(middle, WALL * 0.6, width, outward), colour)


def _flat_roof(easel: Easel, house: House, colour: Colour) -> None:
    angle, deck = math.radians(house.angle), easel.grown(house.outline, -WALL)
    easel.fill(deck, shade(colour, 0.55))
    lit = tuple((x + 0.06, y + 0.06) for x, y in easel.grown(deck, -0.07))
    easel.fill(lit, colour)
    for turn in (0, math.pi / 2):
        easel.ruled(lit, angle + turn, 1.2, (0, 0, 0, 44), 0.04)
    hatch = polar(house.at, angle, house.size[0] / 4)
    easel.block(rectangle(hatch, 0.8, 0.8, angle), shade(colour, 0.66))


def _pitched_roof(easel: Easel, house: House, colour: Colour) -> None:
    """Hipped, with its ridge along the longer side."""
    angle = math.radians(house.angle) + (math.pi / 2 if house.size[1] > house.size[0] else 0)
    length, width = (side - 2 * WALL for side in sorted(house.size, reverse=True))
    a, b, c, d = eaves = rectangle(house.at, length, width, angle)
    west, east = (polar(house.at, angle, side * (length - width * 0.8) / 2) for side in (-1, 1))
    easel.fill(easel.grown(eaves, 0.04), DARK)
    for quarter, face in enumerate(((a, b, east, west), (b, c, east), (c, d, west, east), (d, a, west))):
        facing = angle + (quarter - 1) * math.pi / 2
        easel.fill(face, shade(colour, 0.9 - 0.26 * math.cos(facing - 0.9)))
        easel.ruled(face, facing + math.pi / 2, 0.3, (0, 0, 0, 48), 0.05)
    for start, end in ((a, west), (d, west), (b, east), (c, east), (west, east)):
        easel.line(start, end, shade(colour, 1.22), 0.09)
    chimney = polar(east, angle + math.pi / 2, width / 5)
    easel.block(rectangle(chimney, 0.55, 0.55, angle), shade(MASONRY, 0.85))
    easel.disc(chimney, 0.14, DARK)
