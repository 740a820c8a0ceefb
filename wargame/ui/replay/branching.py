"""The dialog that starts a new battle from a moment of a replay."""

from functools import partial

from pygame import FRect

from wargame.engine.timeline import Timeline
from wargame.files.replays import branch
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas
from wargame.ui.dialogs import button_row, frame
from wargame.ui.line_up import draw_players
from wargame.ui.replay.dice_choice import DiceChoice
from wargame.ui.screen import Window


class BranchDialog:
    def __init__(self, window: Window, timeline: Timeline, at: int, close: Action) -> None:
        self.window, self.timeline, self.at, self.close = window, timeline, at, close
        self.players = list(timeline.rules.setup.players)
        self.dice = DiceChoice(same=False)

    def draw(self, canvas: Canvas) -> None:
        rect = frame(canvas, "Play from here", (720, 258 + 42 * len(self.players)), self.close)
        about = f"{self.timeline.when(self.at)}. A new battle starts, with its own save. This one stays as it is."
        canvas.paragraph(about, rect.topleft, rect.width, 13, theme.MUTED)
        row = FRect(rect.x + 176, rect.y + 42, rect.width - 176, 34)
        for side, player in enumerate(self.players):
            name, colour = self.timeline.rules.side_names[side], theme.side_colour(side)
            canvas.text(name, (rect.x, row.centery), 14, colour, True, "midleft", 168)
            draw_players(canvas, side, row.move(0, 2), player, partial(self.players.__setitem__, side), wraps=False)
            row = row.move(0, 42)
        self.dice.draw(canvas, rect.x, row.move(0, 8))
        button_row(canvas, rect, [("close", "Cancel", self.close), ("branch", "Play", self._start)])

    def _start(self) -> None:
        self.window.show_battle(branch(self.timeline, self.at, self.players, self.dice.same))
