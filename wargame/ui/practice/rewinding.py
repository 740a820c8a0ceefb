"""The dialog that goes back to an earlier decision."""

from functools import partial

from pygame import FRect

from wargame.files.setups import fresh_seed
from wargame.ui import theme
from wargame.ui.battle.session import Session
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import button_row, frame
from wargame.ui.replay.dice_choice import DiceChoice

ROW = 32


class RewindDialog:
    def __init__(self, session: Session, close: Action, done: Action) -> None:
        self.session, self.close, self.done = session, close, done
        self.waypoints = session.waypoints[::-1]
        self.chosen, self.dice, self._scroll = 0, DiceChoice(same=True), Scroll()

    def draw(self, canvas: Canvas) -> None:
        rect = frame(canvas, "Rewind", (820, 250 + ROW * min(13, len(self.waypoints))), self.close)
        about = "Pick a decision to make again. All that has happened since is lost. The latest is first."
        canvas.text(about, rect.topleft, 13, theme.MUTED)
        area = FRect(rect.x, rect.y + 28, rect.width + 10, rect.height - 168)
        top = self._scroll.watch(canvas, "waypoints", area, ROW * len(self.waypoints))
        first = int((area.y - top) // ROW)
        with canvas.clipped(area):
            for place in range(first, min(len(self.waypoints), first + int(area.height // ROW) + 2)):
                self._draw_row(canvas, place, FRect(rect.x, top + ROW * place, rect.width, ROW - 3))
        self.dice.draw(canvas, rect.x, FRect(rect.x + 60, area.bottom + 14, rect.width - 60, 34))
        button_row(canvas, rect, [("close", "Cancel", self.close), ("go back", "Rewind", self._rewind)])

    def _draw_row(self, canvas: Canvas, place: int, row: FRect) -> None:
        waypoint = self.waypoints[place]
        hovered = canvas.spot(Hotspot(f"waypoint:{place}", row.copy(), partial(setattr, self, "chosen", place)))
        fill = theme.HOVER if hovered else theme.CARD
        canvas.box(row, fill, 5, theme.GOLD if place == self.chosen else None)
        canvas.box(FRect(row.x + 7, row.y + 6, 3, row.height - 12), theme.side_colour(waypoint.side), 1)
        ink = theme.FAINT if place < self.chosen else theme.TEXT
        canvas.text(waypoint.what, (row.x + 18, row.centery), 13, ink, anchor="midleft", room=row.width - 290)
        canvas.text(waypoint.when, (row.right - 10, row.centery), 12, theme.MUTED, anchor="midright", room=250)

    def _rewind(self) -> None:
        self.session.rewind(self.waypoints[self.chosen], None if self.dice.same else fresh_seed())
        self.done()
