"""The replay screen: the battle screen, with a timeline where the decisions were."""

from functools import partial

import pygame
from pygame import FRect

from wargame.engine.battle import Battle
from wargame.engine.timeline import Timeline, reading
from wargame.errors import DataError
from wargame.ui import theme
from wargame.ui.battle.dialogs import draw_pause
from wargame.ui.battle.layout import GAP
from wargame.ui.battle.screen import BattleScreen
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.dialogs import Buttons, draw_message
from wargame.ui.replay import transport
from wargame.ui.replay.branching import BranchDialog
from wargame.ui.replay.reel import Reel
from wargame.ui.replay.report import ReportDialog
from wargame.ui.screen import Window

HANDLING = (
    "Drag along the timeline, or turn the wheel over it. On the table the wheel zooms and a right-drag pans. "
    "F1 lists the keys."
)


class ReplayScreen(BattleScreen):
    """Raises `DataError` if the battle's record is damaged."""

    bottom_height = transport.HEIGHT

    def __init__(self, window: Window, battle: Battle, leave: Action) -> None:
        self.timeline, self.leave = Timeline(battle), leave
        self.reel = Reel(self.timeline, lambda: window.settings)
        super().__init__(window, self.reel)
        self._damage = ""

    @property
    def restless(self) -> bool:
        looking = self.table.settling or self.camera.gliding or bool(self.hand.scrolling)
        return not (self.dialog or self._damage) and (looking or self.reel.moving)

    @property
    def listed_side(self) -> int:
        """That of the model that was last clicked, so that any team can be looked over."""
        state, number = self.facts.view.state, self.hand.inspected
        side = state.models[number].side if number is not None and number < len(state.models) else None
        return side if side is not None and side < len(state.sides) else super().listed_side

    def update(self, seconds: float) -> None:
        try:
            if not self._damage:
                super().update(seconds)
        except DataError as error:
            self._damage = str(error)

    def handle(self, event: pygame.Event) -> None:
        if not self._damage:
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        try:
            if not self._damage:
                # The edition reads a frame's notes only now, and they may have been tampered with.
                with reading(self.reel.frame):
                    super().draw(canvas)
        except DataError as error:
            self._damage = str(error)
        if self._damage:
            canvas.surface.set_clip(None)
            canvas.box(canvas.area, theme.BACKDROP)
            draw_message(canvas, self._damage, self.leave)

    def _rest_of_stack(self) -> str:
        return "Another model stands here, on another floor." * (len(self.hand.stack) > 1)

    def _draw_bottom(self, canvas: Canvas, strip: FRect, bar: FRect) -> None:
        canvas.box(strip, theme.BACKDROP)
        transport.draw_transport(canvas, bar, self.reel)

    def _draw_card_and_log(self, canvas: Canvas, rect: FRect) -> None:
        viewers = [*range(len(self.timeline.rules.setup.players)), None]
        card = FRect(rect.x + 10, rect.y + GAP, rect.width - 20, 156 + 32 * ((len(viewers) + 1) // 2))
        below = FRect(rect.x, card.bottom + 10, rect.width, rect.bottom - card.bottom - 10)
        canvas.box(FRect(rect.topleft, (rect.width, below.y - rect.y)), theme.BAR)
        canvas.box(card, theme.CARD, 8)
        inside = card.inflate(-24, -20)
        canvas.text("Replay", inside.topleft, 17, theme.GOLD, True)
        leave = Hotspot("leave", FRect(inside.right - 64, inside.y, 64, 26), self.leave)
        canvas.button(leave, "Leave", size=12, fill=theme.BAR)
        self._draw_viewers(canvas, inside.move(0, 32), viewers)
        self._draw_actions(canvas, inside)
        self._draw_log(canvas, below)

    def _draw_viewers(self, canvas: Canvas, rect: FRect, viewers: list[int | None]) -> None:
        names, half = self.timeline.rules.side_names, rect.width / 2 + 2
        canvas.text(canvas.keys.worded("SEEN BY  (V)", pygame.K_v), rect.topleft, 10.5, theme.MUTED, True)
        following = viewers[(viewers.index(self.reel.viewer) + 1) % len(viewers)]
        for place, side in enumerate(viewers):
            name = "An onlooker" if side is None else names[side]
            tip = f"{name}\n" + ("Sees no side's secrets." if side is None else "Sees its own secrets, and no others.")
            width = rect.width if side is None and not place % 2 else half - 4
            box = FRect(rect.x + half * (place % 2), rect.y + 19 + 32 * (place // 2), width, 28)
            key = pygame.K_v if side == following else None
            spot = Hotspot(f"viewer:{'nobody' if side is None else side}", box, partial(self._watch_as, side), tip, key)
            canvas.button(spot, name, chosen=side == self.reel.viewer, size=12, fill=theme.BAR)
            if side == self.reel.viewer:
                canvas.box(FRect(box.x + 10, box.bottom - 3, box.width - 20, 2), theme.side_colour(side))

    def _draw_actions(self, canvas: Canvas, card: FRect) -> None:
        hand, half = self.hand, card.width / 2 + 2
        ended = self.timeline.frames[self.reel.frame].state.result is not None
        about = "The battle is over here. Go back to play on." if ended else "Start a new battle from this moment."
        spot = Hotspot("play from here", FRect(card.x, card.bottom - 76, card.width, 38), None, about, pygame.K_p)
        spot.action = None if ended else self._branch
        canvas.button(spot, "Play from here  (P)", size=13.5, fill=theme.BAR)
        report = Hotspot("report", FRect(card.x, card.bottom - 34, half - 4, 34), self._report, key=pygame.K_b)
        canvas.button(report, "Battle report  (B)", size=12.5, fill=theme.BAR)
        ruler = Hotspot("ruler", FRect(card.x + half, card.bottom - 34, half - 4, 34), key=pygame.K_r)
        ruler.action = None if hand.blind else hand.toggle_ruler
        ruler.tip = "A distance has yet to be guessed." if hand.blind else "Drag on the table, or click twice."
        canvas.button(ruler, "Ruler  (R)", chosen=hand.measuring, size=12.5, fill=theme.BAR)

    def _watch_as(self, side: int | None) -> None:
        self.hand.inspected = None
        self.reel.watch_as(side)

    def _report(self) -> None:
        self._open(ReportDialog(self.timeline, self._open).draw)

    def _branch(self) -> None:
        self.reel.seek(self.reel.frame)
        self._open(BranchDialog(self.window, self.timeline, self.reel.frame, self._open).draw)

    def _draw_pause(self, canvas: Canvas) -> None:
        view = self.reel.playback.view
        buttons: Buttons = [("leave", "Leave", self.leave), ("close", "Back to the replay", self._open)]
        draw_pause(canvas, f"Replay: {view.rules.title}", view, [HANDLING], buttons, self._open)
