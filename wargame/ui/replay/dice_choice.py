"""The choice of dice, for a battle that goes on from an earlier moment."""

from pygame import FRect

from wargame.ui import theme
from wargame.ui.canvas import Canvas
from wargame.ui.dialogs import choice_row

_SAME, _NEW = "same-dice", "new-dice"
_ABOUT = {
    _SAME: "The dice come in the order that they came before, so the same choices end the same way.",
    _NEW: "From here on the dice fall afresh.",
}


class DiceChoice:
    def __init__(self, same: bool) -> None:
        self.same = same

    def draw(self, canvas: Canvas, left: float, row: FRect) -> None:
        """Its label is at `left`, and a line about it is below the row."""
        chosen = _SAME if self.same else _NEW
        canvas.text("Dice", (left, row.centery), 14, theme.TEXT, True, "midleft")
        choice_row(canvas, "dice", row, list(_ABOUT), chosen, lambda label: setattr(self, "same", label == _SAME))
        canvas.paragraph(_ABOUT[chosen], (row.x, row.bottom + 8), row.width, 12, theme.MUTED)
