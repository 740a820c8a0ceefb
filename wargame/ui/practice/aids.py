"""What the referee's and the practice switches add to the battle screen."""

from functools import partial

from pygame import FRect

from wargame.engine.own_dice import OwnDice
from wargame.engine.switches import REFEREE
from wargame.ui import theme
from wargame.ui.battle.session import Session
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.practice.dice_pad import DicePad

HEIGHT = 28
WAITING = "The referee steps in once this action is over."


class Aids:
    def __init__(self, session: Session, rewind: Action | None, referee: Action) -> None:
        """`rewind` and `referee` open the dialog and the desk. Without `rewind` there is no practice."""
        self.session, self._rewind, self._referee = session, rewind, referee
        self._refereed = session.battle.rules.switched_on(REFEREE)
        self._pad: DicePad | None = None

    @property
    def pad(self) -> DicePad | None:
        decision = self.session.decision
        if not isinstance(decision, OwnDice):
            return None
        if self._pad is None or self._pad.decision is not decision:
            self._pad = DicePad(self.session, decision)
        return self._pad

    def update(self) -> None:
        session = self.session
        if session.halted and not session.playback.busy and session.awaited is None:
            session.referee_called = False
            self._referee()

    @property
    def _above_the_pad(self) -> float:
        waiting = self.session.referee_called and self.session.battle.pending is not None
        return HEIGHT + 8 + 22 * waiting if self._refereed or self._rewind else 0

    def height(self, canvas: Canvas, room: FRect) -> float:
        return self._above_the_pad + (pad.height(canvas, room) if (pad := self.pad) else 0)

    def draw(self, canvas: Canvas, room: FRect) -> None:
        """A row of buttons, and the dice that are being typed."""
        session, battle, row = self.session, self.session.battle, []
        if self._refereed:
            called, begun = session.referee_called, battle.pending is not None and battle.state.round > 0
            tip = "Correct a place, wounds, a state or points." if begun else "Corrections are made in mid-battle."
            row.append((Hotspot("referee", FRect(), session.call_referee if begun else None, tip), "Referee", called))
        if self._refereed and session.humans:
            toggle, tip = partial(session.type_dice, not battle.own_dice), "Roll real dice, and type in what they show."
            row.append((Hotspot("own dice", FRect(), toggle, tip), "Own dice", battle.own_dice))
        if self._rewind:
            able, tip = bool(session.waypoints), "Go back to any earlier decision of yours, past dice."
            row.append((Hotspot("rewind", FRect(), self._rewind if able else None, tip), "Rewind", False))
        pitch = (room.width + 4) / max(1, len(row))
        for place, (spot, label, chosen) in enumerate(row):
            spot.rect = FRect(room.x + pitch * place, room.y, pitch - 4, HEIGHT)
            canvas.button(spot, label, chosen=chosen, size=12.5)
            if chosen:
                canvas.box(FRect(spot.rect.x + 10, spot.rect.bottom - 3, pitch - 24, 2), theme.GOLD)
        if session.referee_called and battle.pending:
            canvas.text(WAITING, (room.x + 2, room.y + HEIGHT + 6), 12, theme.GOLD, room=room.width)
        if pad := self.pad:
            pad.draw(canvas, room.move(0, self._above_the_pad))
