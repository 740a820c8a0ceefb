"""Setting a line of text, in whatever scripts a player has typed."""

import unicodedata
from functools import lru_cache
from itertools import groupby

import pygame
from pygame import Surface

from wargame.ui.theme import Colour, font, font_file

_SCRIPTS = {
    "HIRAGANA": "JP",
    "KATAKANA": "JP",
    "HANGUL": "KR",
    "ARABIC": "Arabic",
    "HEBREW": "Hebrew",
    "GEORGIAN": "Georgian",
}
"""By the first word of a character's name, the Noto family that has what the usual one lacks."""
_RIGHT_TO_LEFT = {"Arabic": "Arab", "Hebrew": "Hebr"}


@lru_cache(maxsize=32)
def _face(family: str, pixels: int, bold: bool) -> pygame.Font:
    if not family or not (path := font_file(family, bold)):
        return font(pixels, bold)
    pygame.font.init()
    face = pygame.Font(path, pixels)
    if family in _RIGHT_TO_LEFT:
        face.set_script(_RIGHT_TO_LEFT[family])
        face.set_direction(pygame.DIRECTION_RTL)
    return face


def _family(letter: str) -> str:
    script = unicodedata.name(letter, "").replace("-", " ").partition(" ")[0]
    # Ideographs, and the brackets and half-width letters that go with them, are known by their width.
    return _SCRIPTS.get(script) or ("SC" if unicodedata.east_asian_width(letter) in ("W", "F", "H") else "")


def _runs(text: str) -> list[tuple[str, str]]:
    """Each stretch of one script, with its family. A space goes with what is before it."""
    if not text.isprintable():
        # A file's name can hold what is no character at all.
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    if text.isascii():
        return [("", text)]
    families = [""]
    for letter in text:
        families.append(families[-1] if letter == " " else _family(letter))
    runs = groupby(zip(families[1:], text, strict=True), lambda pair: pair[0])
    return [(family, "".join(letter for _, letter in run)) for family, run in runs]


def width(text: str, pixels: int, bold: bool) -> int:
    return sum(_face(family, pixels, bold).size(run)[0] for family, run in _runs(text))


def render(text: str, pixels: int, bold: bool, colour: Colour) -> Surface:
    usual = font(pixels, bold)
    # SDL refuses to draw what has no width, such as an accent on its own.
    runs = [(face, run) for family, run in _runs(text) if (face := _face(family, pixels, bold)).size(run)[0]]
    if all(face is usual for face, _ in runs):
        return usual.render("".join(run for _, run in runs), True, colour)
    line, x = Surface((width(text, pixels, bold), usual.get_height()), pygame.SRCALPHA), 0
    for face, run in runs:
        piece = face.render(run, True, colour)
        line.blit(piece, (x, usual.get_ascent() - face.get_ascent()), special_flags=pygame.BLEND_RGBA_MAX)
        x += piece.width
    return line
