"""The row on which an optional rule is set."""

from collections.abc import Callable

from pygame import FRect

from wargame.editions.base import Switch
from wargame.ui.canvas import Canvas, Hotspot
from wargame.ui.dialogs import choice_row

_NAME = 158


def draw_switch(canvas: Canvas, row: FRect, switch: Switch, chosen: str, pick: Callable[[str], object]) -> None:
    canvas.spot(Hotspot(f"about:{switch.id}", row, tip=f"{switch.name}\n{switch.text}"))
    canvas.text(switch.name, row.midleft, 13, anchor="midleft", room=_NAME - 6)
    choice_row(
        canvas, switch.id, FRect(row.x + _NAME, row.y, row.width - _NAME, row.height), switch.values, chosen, pick
    )
