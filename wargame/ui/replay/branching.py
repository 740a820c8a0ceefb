"""The dialog that starts a new battle from a moment of a replay."""

from functools import partial

from pygame import FRect

from wargame.engine.players import PLAYERS
from wargame.engine.timeline import Timeline
from wargame.files.replays import branch
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas
from wargame.ui.dialogs import button_row, choice_row, frame
from wargame.ui.screen import Window

DICE = {
    "new-dice": "From here on the dice fall afresh.",
    "same-dice": "The dice come in the order that they came before, so the same choices end the same way.",
}


class BranchDialog:
    def __init__(self, window: Window, timeline: Timeline, at: int, close: Action) -> None:
        self.window, self.timeline, self.at, self.close = window, timeline, at, close
        self.players = list(timeline.rules.setup.players)
        self.dice = "new-dice"

    def draw(self, canvas: Canvas) -> None:
        rect = frame(canvas, "Play from here", (720, 258 + 42 * len(self.players)), self.close)
        about = f"{self.timeline.when(self.at)}. A new battle starts, with its own save. This one stays as it is."
        canvas.paragraph(about, rect.topleft, rect.width, 13, theme.MUTED)
        row = FRect(rect.x + 176, rect.y + 42, rect.width - 176, 34)
        for side, player in enumerate(self.players):
            name, colour = self.timeline.rules.side_names[side], theme.side_colour(side)
            canvas.text(name, (rect.x, row.centery), 14, colour, True, "midleft", 168)
            choice_row(canvas, f"player:{side}", row, PLAYERS, player, partial(self.players.__setitem__, side))
            row = row.move(0, 42)
        canvas.text("Dice", (rect.x, row.centery + 8), 14, theme.TEXT, True, "midleft")
        choice_row(canvas, "dice", row.move(0, 8), list(DICE), self.dice, partial(setattr, self, "dice"))
        canvas.paragraph(DICE[self.dice], (row.x, row.bottom + 15), row.width, 12, theme.MUTED)
        button_row(canvas, rect, [("close", "Cancel", self.close), ("branch", "Play", self._start)])

    def _start(self) -> None:
        self.window.show_battle(branch(self.timeline, self.at, self.players, self.dice == "same-dice"))
