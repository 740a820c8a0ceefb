"""Towers, walkways and their ladders. Each height has a tint of its own."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

import pygame
import shapely

from wargame.table.battlefield import STOREY, Ladder, Tower, Walkway
from wargame.table.edges import open_edges
from wargame.table.geometry import XY, Corners, bearing, flat, polar, rectangle
from wargame.table.terrain import stretch, terrain_of
from wargame.ui.art.easel import DARK, Caster, Easel
from wargame.ui.art.hive import stain
from wargame.ui.theme import Colour, alpha, font, shade

Gantry = Tower | Walkway

TINTS = ((120, 116, 110), (84, 130, 140), (178, 122, 96), (156, 140, 196), (132, 170, 112))
"""For the ground and each storey."""
HAZARD = (226, 186, 52)
STRIPE = 0.22
RUNG = (250, 250, 240)
MARK = 1.0
"""The size of a deck's painted height."""


def level_colour(height: float) -> Colour:
    """The tint of the decks at this height."""
    storeys = min(max(height / STOREY, 0.0), len(TINTS) - 1)
    below = min(int(storeys), len(TINTS) - 2)
    mixed = pygame.Color(TINTS[below]).lerp(TINTS[below + 1], storeys - below)
    return mixed.r, mixed.g, mixed.b


def casters(easel: Easel, decks: Sequence[Gantry], z: float, lifted: Collection[float]) -> list[Caster]:
    """What throws a shadow on the level at z."""
    found: list[Caster] = []
    for deck in decks:
        rise = deck.height - z
        if rise > 0 and isinstance(deck, Tower) and deck.bottom not in lifted:
            found += [(part, max(0.0, deck.bottom - z), rise) for part in deck.legs or [deck.outline]]
        if rise >= 0 and deck.height not in lifted:
            found += [(deck.outline, rise * 0.5, rise)] if rise else []
            found += [(easel.slab(run, run.line[0], run.line[1]), rise, rise + run.height) for run in deck.walls]
    return found


def level(easel: Easel, decks: Sequence[Gantry], z: float, lifted: Collection[float]) -> None:
    """The decks of one height, with the shadows that fall on them."""
    here = sorted((deck for deck in decks if deck.height == z), key=lambda deck: isinstance(deck, Tower))
    if not here:
        return
    colour = level_colour(z)
    for deck in here:
        easel.fill(easel.grown(deck.outline, 0.07), (18, 18, 18))
    for deck in here:
        if isinstance(deck, Tower):
            _plates(easel, deck, colour)
        else:
            _grating(easel, deck, colour)
    for edge in open_edges(terrain_of(easel.field), z):
        _stripes(easel, *edge)
    for deck in here:
        for leg in deck.legs if isinstance(deck, Tower) else ():
            easel.block(leg, shade(colour, 0.55))
    easel.shadows(casters(easel, decks, z, lifted), [deck.outline for deck in here])
    above = shapely.union_all([shapely.Polygon(d.outline) for d in decks if d.height > z and d.height not in lifted])
    for deck in here:
        for run in deck.walls:
            _parapet(easel, run.line[0], run.line[1], colour)
        if isinstance(deck, Tower):
            _mark(easel, shapely.Polygon(deck.outline).difference(above), z)


def ghosts(easel: Easel, decks: Sequence[Gantry], lifted: Collection[float]) -> None:
    """What is left of lifted decks: their outlines, and whatever holds them up."""
    for deck in decks:
        if isinstance(deck, Tower) and deck.bottom not in lifted:
            for leg in deck.legs:
                easel.block(leg, shade(level_colour(deck.height), 0.9))
            if deck.solid:
                easel.block(deck.outline, shade(level_colour(deck.height), 0.42))
                easel.ruled(easel.grown(deck.outline, -0.15), math.pi / 4, 0.45, (0, 0, 0, 80), 0.12)
        easel.dashed(deck.outline, shade(level_colour(deck.height), 1.2), 0.07)


def ladder(easel: Easel, piece: Ladder) -> None:
    """Leans out from the deck that it serves, on a plate of that deck's tint."""
    angle = math.radians(piece.angle)
    out = angle + math.pi / 2
    if piece.top in terrain_of(easel.field).surfaces(*polar(piece.at, out, 0.4)):
        out += math.pi
    middle = polar(piece.at, out, 0.2)
    easel.fill(rectangle(middle, 1.16, 1.3, angle), (14, 14, 14))
    easel.fill(rectangle(middle, 0.8, 1.16, angle), shade(level_colour(piece.top), 0.5))
    for offset in (-0.39, -0.13, 0.13, 0.39):
        easel.fill(rectangle(polar(middle, out, offset), 0.8, 0.09, angle), RUNG)
    for offset in (-0.42, 0.42):
        easel.fill(rectangle(polar(middle, angle, offset), 0.12, 1.16, angle), RUNG)


def _plates(easel: Easel, tower: Tower, colour: Colour) -> None:
    angle, (width, depth) = math.radians(tower.angle), tower.size
    columns, rows = max(1, round(width / 2)), max(1, round(depth / 2))
    easel.fill(tower.outline, shade(colour, 0.66))
    for i in range(columns):
        for j in range(rows):
            across = polar(tower.at, angle, width * ((i + 0.5) / columns - 0.5))
            middle = polar(across, angle + math.pi / 2, depth * ((j + 0.5) / rows - 0.5))
            plate = rectangle(middle, width / columns - 0.06, depth / rows - 0.06, angle)
            easel.fill(plate, shade(colour, easel.rng.uniform(0.92, 1.05)))
            for rivet in rectangle(middle, width / columns - 0.36, depth / rows - 0.36, angle):
                easel.disc(rivet, 0.045, shade(colour, 0.62))
    for spot in easel.inside(easel.grown(tower.outline, -1.2), int(width * depth / 9) if min(tower.size) > 3 else 0):
        stain(easel, spot, 0.8)
    if tower.solid:
        _border(easel, easel.grown(tower.outline, -0.42), shade(colour, 0.6))


def _border(easel: Easel, outline: Corners, colour: Colour) -> None:
    for a, b in pairwise(outline + outline[:1]):
        easel.line(a, b, colour, 0.1)


def _grating(easel: Easel, walkway: Walkway, colour: Colour) -> None:
    a, b = walkway.line
    length, mesh = flat(a, b), easel.grown(walkway.outline, -0.3)
    easel.fill(walkway.outline, colour)
    easel.fill(mesh, shade(colour, 0.5))
    for turn in (0, math.pi / 2):
        easel.ruled(mesh, bearing(a, b) + turn, 0.3, alpha(shade(colour, 1.06), 255), 0.08)
    count = max(1, round(length / 2.5))
    for k in range(1, count):
        easel.fill(stretch(a, b, length * k / count - 0.12, length * k / count + 0.12, walkway.width), colour)


def _stripes(easel: Easel, a: XY, b: XY) -> None:
    """Along an edge that has the deck on its right."""
    along, length = bearing(a, b), flat(a, b)
    inner = polar(a, along + math.pi / 2, STRIPE)
    easel.fill((a, b, polar(inner, along, length), inner), DARK)
    for k in range(math.ceil(length / 0.6)):
        places = ((a, 0.0), (a, 0.3), (inner, 0.3 + STRIPE), (inner, STRIPE))
        easel.fill([polar(start, along, min(length, k * 0.6 + step)) for start, step in places], HAZARD)


def _parapet(easel: Easel, a: XY, b: XY, colour: Colour) -> None:
    length = flat(a, b)
    easel.fill(stretch(a, b, -0.14, length + 0.14, 0.38), (18, 18, 18))
    easel.fill(stretch(a, b, -0.08, length + 0.08, 0.24), shade(colour, 1.55))
    count = max(1, round(length / 1.5))
    for k in range(count + 1):
        easel.block(rectangle(polar(a, bearing(a, b), length * k / count), 0.3, 0.3, bearing(a, b)), shade(colour, 1.3))


def _mark(easel: Easel, bare: shapely.Geometry, z: float) -> None:
    """Paints the height where the deck has most room, away from its ladders."""
    ladders = [p.polygon.buffer(0.7) for p in terrain_of(easel.field).ladders if p.bottom <= z <= p.top]
    room = shapely.difference(bare, shapely.union_all(ladders))
    if room.is_empty or not isinstance(room, shapely.Polygon | shapely.MultiPolygon):
        return
    radius = shapely.maximum_inscribed_circle(room, 0.05)
    if radius.length > MARK / 2:
        text = font(max(4, round(MARK * easel.ppi)), True).render(f'{z:g}"', True, shade(level_colour(z), 1.92))
        x, y = radius.coords[0]
        easel.surface.blit(text, text.get_rect(center=(x * easel.ppi, y * easel.ppi)))
