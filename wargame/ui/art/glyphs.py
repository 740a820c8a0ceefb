"""Badges, dice and markers."""

import math
from functools import lru_cache

from pygame import Surface

from wargame.table.geometry import XY, polar
from wargame.ui.art.pen import Pen, star
from wargame.ui.theme import FAINT, INK, Colour

_STROKES: dict[str, list[list[XY]]] = {
    "shaken": [[(0, -0.5), (0, 0.1)], [(0, 0.48)]],
    "charge": [[(-0.45, 0.45), (0.4, -0.4)], [(-0.12, -0.42), (0.42, -0.42), (0.42, 0.12)]],
    "back": [[(0.5, 0), (-0.45, 0)], [(-0.08, -0.38), (-0.48, 0), (-0.08, 0.38)]],
    "run": [[(-0.45, -0.38), (-0.08, 0), (-0.45, 0.38)], [(0.1, -0.38), (0.48, 0), (0.1, 0.38)]],
    "step": [[(-0.15, -0.42), (0.28, 0), (-0.15, 0.42)]],
    "done": [[(-0.42, 0.02), (-0.12, 0.34), (0.44, -0.32)]],
    "out": [[(-0.38, -0.38), (0.38, 0.38)], [(-0.38, 0.38), (0.38, -0.38)]],
    "hurt": [[(-0.42, 0), (0.42, 0)]],
    "melee": [
        [(-0.45, -0.45), (0.45, 0.45)],
        [(-0.45, 0.45), (0.45, -0.45)],
        [(-0.5, 0.1), (-0.1, 0.5)],
        [(0.5, 0.1), (0.1, 0.5)],
    ],
    "aim": [[polar((0, 0), math.tau * k / 16, 0.48) for k in range(17)], [(0, 0)]],
    "wound1": [[(0.15, -0.45), (-0.15, 0.45)]],
    "wound2": [[(x + 0.12, -0.42), (x - 0.12, 0.42)] for x in (-0.2, 0.2)],
    "wound3": [[(x + 0.1, -0.38), (x - 0.1, 0.38)] for x in (-0.36, 0, 0.36)],
    "pinned": [[(0, -0.55), (0, 0.1)], [(-0.34, -0.2), (0, 0.14), (0.34, -0.2)], [(-0.42, 0.48), (0.42, 0.48)]],
    "down": [
        [(-0.55, 0.1)],
        [(-0.48, 0.04)],
        [(-0.48, 0.16)],
        [(-0.1, 0.1), (0.62, 0.1)],
        [(0.05, 0.1), (-0.1, -0.35)],
    ],
    "hidden": [
        [(0.6 * math.cos(t), 0.4 * math.sin(t) - 0.2) for t in (math.pi * k / 8 for k in range(9))],
        *([(x, 0.15), (1.35 * x, 0.45)] for x in (-0.33, 0, 0.33)),
    ],
    "eye": [*([(k / 6, sign * 0.44 * (1 - k * k / 16)) for k in range(-4, 5)] for sign in (-1, 1)), [(0, 0)]],
    "loot": [[(-0.46, -0.36), (0.46, -0.36), (0.46, 0.4), (-0.46, 0.4), (-0.46, -0.36)], [(0, -0.36), (0, 0.02)]],
    "web": [[polar((0, 0), math.pi * k / 3, reach) for reach in (-0.62, 0.62)] for k in range(3)],
    "jam": [[polar((0, 0), math.tau * k / 16, 0.56) for k in range(17)], [(-0.38, 0.38), (0.38, -0.38)]],
    "chain": [[polar((x, -x), math.tau * k / 12, 0.3) for k in range(13)] for x in (-0.23, 0.23)],
    "flee": [[(-0.34, 0.56), (-0.34, -0.52), (0.5, -0.22), (-0.34, 0.08)]],
    "smoke": [[(x + 0.13 * math.sin(k), 0.5 - k / 6) for k in range(7)] for x in (-0.38, 0, 0.38)],
    "stun": [[polar((0, 0), k / 2, 0.03 * k) for k in range(21)]],
    "anchor": [
        [(0, -0.56), (0, 0.54)],
        [(-0.26, -0.26), (0.26, -0.26)],
        [polar((0, 0.02), math.pi * (0.08 + 0.105 * k), 0.54) for k in range(9)],
    ],
    "aboard": [[(-0.5, -0.05), (-0.5, 0.42), (0.5, 0.42), (0.5, -0.05)], [(0, -0.5), (0, 0.02)]],
    "psy": [[(0, -0.55), (0, 0.58)], [(-0.45, -0.42), (-0.4, 0), (0, 0.2), (0.4, 0), (0.45, -0.42)]],
}
_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}


@lru_cache(maxsize=256)
def badge(glyph: str, colour: Colour, pixels: int) -> Surface:
    """A glyph that has no strokes is a star."""
    pen = Pen(40)
    pen.disc((0, 0), 1, INK)
    if glyph in _STROKES:
        for stroke in _STROKES[glyph]:
            pen.stroke(stroke, colour, 0.23)
    else:
        pen.shape(star((0, 0.04), 0.72), colour)
    return pen.shrunk(pixels)


@lru_cache(maxsize=64)
def die(face: int, lit: bool, pixels: int) -> Surface:
    pen = Pen(40)
    colour = (238, 238, 234) if lit else FAINT
    corners: list[XY] = [(-0.68, -0.68), (0.68, -0.68), (0.68, 0.68), (-0.68, 0.68), (-0.68, -0.68)]
    pen.stroke(corners, colour, 0.6)
    pen.shape(corners, colour)
    for x, y in _PIPS.get(face, ()):
        pen.disc((x * 0.48, y * 0.5), 0.19, INK)
    return pen.shrunk(pixels)


@lru_cache(maxsize=64)
def marker(colour: Colour, pixels: int) -> Surface:
    pen = Pen(48)
    for size, paint in ((1.0, INK), (0.88, colour), (0.68, INK)):
        pen.shape([(size, 0), (0, size), (-size, 0), (0, -size)], paint)
    pen.disc((0, 0), 0.22, colour)
    return pen.shrunk(pixels)
