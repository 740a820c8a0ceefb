"""The referee's desk, which takes the battle's place until the corrections are made or dropped."""

import pygame
from pygame import FRect

from wargame.engine.corrections import Draft
from wargame.ui import theme
from wargame.ui.battle.session import Session
from wargame.ui.battle.table_view import TableView
from wargame.ui.canvas import Action, Canvas
from wargame.ui.practice.desk import Desk
from wargame.ui.screen import Window
from wargame.ui.widgets import Button


class RefereeScreen(Desk):
    title = "Referee"

    def __init__(self, window: Window, session: Session, table: TableView, leave: Action) -> None:
        self.session, self.leave, rules = session, leave, session.battle.rules
        draft = Draft(session.referee, rules, session.battle.controller.position.checkpoint)
        super().__init__(window, draft, table, session.viewer)

    def draw_top(self, canvas: Canvas, room: FRect) -> None:
        text = f"{self.session.when}. The battle waits, and nothing counts until you apply it."
        canvas.text(text, room.midleft, 14, theme.MUTED, anchor="midleft", room=room.width)

    @property
    def ways_out(self) -> list[Button]:
        apply = self._apply if self.draft.corrections else None
        return [
            Button("cancel", "Cancel", self.leave, "Back to the battle as it was."),
            Button("apply", "Apply and play on", apply, "The log records each change.", True, pygame.K_RETURN),
        ]

    def _apply(self) -> None:
        self.session.correct(self.draft.corrections)
        self.leave()
