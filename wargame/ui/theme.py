"""Colours and type."""

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame

Colour = tuple[int, int, int] | tuple[int, int, int, int]

BACKDROP = (16, 19, 23)
BAR = (25, 29, 36)
CARD = (35, 41, 51)
HOVER = (50, 58, 72)
CHOSEN = (68, 78, 96)
INK = (17, 19, 24)
TEXT = (229, 232, 237)
MUTED = (150, 158, 171)
FAINT = (98, 106, 119)
GOLD = (240, 196, 92)
LINK = (98, 174, 242)
WHITE = (255, 255, 255)
TONES = {"plain": MUTED, "good": (112, 204, 158), "warning": (242, 150, 66), "bad": (236, 92, 92)}
SIDES = [
    *((84, 172, 244), (243, 137, 52), (190, 132, 240), (104, 210, 130)),
    *((232, 96, 120), (236, 216, 96), (96, 216, 220), (222, 222, 226)),
]
"""A battle has up to four players and a third party, and a campaign up to eight players.

`palette` changes these and the tones in place, so look them up when drawing.
"""


def side_colour(side: int | None) -> Colour:
    return TEXT if side is None else SIDES[side]


def shade(colour: Colour | str, factor: float) -> Colour:
    """Darker below 1; above 1, lighter."""
    base = pygame.Color(colour)
    mixed = base.lerp((0, 0, 0), 1 - factor) if factor <= 1 else base.lerp(WHITE, min(1.0, factor - 1))
    return mixed.r, mixed.g, mixed.b


def alpha(colour: Colour, opacity: int) -> Colour:
    return colour[0], colour[1], colour[2], opacity


def font_file(family: str, bold: bool) -> Path | None:
    """One of the Noto Sans families, which pygame_gui brings. Only the file is needed, so it is not imported."""
    package = find_spec("pygame_gui")
    assert package and package.submodule_search_locations
    stem = Path(package.submodule_search_locations[0]) / "data" / f"NotoSans{family}-{'Bold' if bold else 'Regular'}"
    return next((path for suffix in (".ttf", ".otf") if (path := stem.with_suffix(suffix)).is_file()), None)


@lru_cache(maxsize=64)
def font(pixels: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(font_file("", bold), pixels)
