"""Choosing a team's colours."""

import re
from collections.abc import Callable
from functools import partial

from pygame import FRect

from wargame.editions.workshop import spliced
from wargame.errors import DataError
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot
from wargame.ui.rosters.rows import Colours
from wargame.ui.text_field import text_field
from wargame.ui.widgets import heading

PAINTS = {
    "Black": "#22242a",
    "Slate": "#4d5563",
    "Steel": "#9aa3ad",
    "White": "#eceae4",
    "Bone": "#d9c9a0",
    "Sand": "#b39a66",
    "Leather": "#6e4a2c",
    "Brass": "#b9822f",
    "Gold": "#e0b83f",
    "Yellow": "#f2d629",
    "Orange": "#e2741f",
    "Flesh": "#dca584",
    "Scarlet": "#c72b25",
    "Crimson": "#7d1a22",
    "Pink": "#e06aa3",
    "Purple": "#62309a",
    "Navy": "#1f2f66",
    "Blue": "#2f5fb8",
    "Sky": "#78b4e6",
    "Teal": "#1c8f8c",
    "Forest": "#1f5631",
    "Green": "#3f9b3a",
    "Lime": "#9ccb3b",
    "Olive": "#66703a",
}
_PARTS = ("Armour", "Trim", "Head")
_ACROSS, _PART = 12, 98
HEIGHT = _PART * len(_PARTS)


def draw_paints(canvas: Canvas, at: FRect, colours: Colours, paint: Callable[[tuple[str, ...]], object]) -> None:
    pitch = (at.width + 4) / _ACROSS
    for number, part in enumerate(_PARTS):

        def typed(text: str, number: int = number) -> None:
            if not re.fullmatch("#?[0-9a-fA-F]{6}", text):
                raise DataError(f'"{text}" is not a colour. Type six hexadecimal digits, as in #2f5fb8.')
            paint(spliced(colours, number, "#" + text.lstrip("#").lower()))

        y = at.y + _PART * number
        heading(canvas, f"{part} colour", (at.x, y + 6))
        text_field(
            canvas, f"colour:{part}", FRect(at.right - 92, y, 92, 25), colours[number], typed, size=12, longest=7
        )
        for place, (name, colour) in enumerate(PAINTS.items()):
            rect = FRect(at.x + pitch * (place % _ACROSS), y + 30 + 29 * (place // _ACROSS), pitch - 4, 25)
            spot = Hotspot(f"paint:{part}:{name}", rect.copy(), partial(paint, spliced(colours, number, colour)), name)
            if canvas.spot(spot) or colour == colours[number].lower():
                canvas.box(rect.inflate(4, 4), theme.WHITE, 7)
            canvas.box(rect, theme.shade(colour, 1), 5, theme.HOVER)
