"""The sandbox's table: where the models stand, and the moment at which play begins."""

import pygame
from pygame import FRect

from wargame.engine.sandbox import Sandbox
from wargame.files.setups import fresh_seed
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.practice.desk import Desk
from wargame.ui.screen import Window
from wargame.ui.widgets import Button


class ArrangingScreen(Desk):
    title = "Sandbox"

    def __init__(self, window: Window, sandbox: Sandbox, leave: Action) -> None:
        self.sandbox, self.leave = sandbox, leave
        super().__init__(window, sandbox.draft)

    @property
    def ways_out(self) -> list[Button]:
        return [
            Button("back", "Forces", self.leave, "The position is kept, unless you change something there."),
            Button("start", "Start the battle", self._start, "", True, pygame.K_RETURN),
        ]

    def _start(self) -> None:
        self.window.show_battle(self.sandbox.battle(fresh_seed()))

    def draw_top(self, canvas: Canvas, room: FRect) -> None:
        opening, referee, x = self.sandbox.opening, self.sandbox.referee, room.x

        def label(text: str, colour: theme.Colour = theme.MUTED) -> None:
            nonlocal x
            x += 8 + canvas.text(text, (x + 4, room.centery), 13, colour, True, "midleft")

        def button(name: str, text: str, chosen: bool, able: bool = True, tip: str = "", **change: int) -> FRect:
            nonlocal x

            def open_there() -> None:
                self.sandbox.open_at(opening._replace(**change))  # type: ignore[arg-type]
                self.look_at(self.sandbox.draft)

            rect = FRect(x, room.y, min(180.0, max(32.0, canvas.width_of(text, 13, True) + 22)), room.height)
            canvas.button(Hotspot(name, rect.copy(), open_there if able else None, tip), text, chosen=chosen)
            x = rect.right + 4
            return FRect(rect.x + 8, rect.bottom - 4, rect.width - 16, 2)

        button("earlier", "−", False, opening.round > 1, round=opening.round - 1)
        label(f"{self.rules.round_name.capitalize()} {opening.round}", theme.TEXT)
        button("later", "+", False, opening.round < referee.last_round(self.rules), round=opening.round + 1)
        x += 18
        for place, phase in enumerate(self.rules.phases):
            line = button(f"phase:{place}", phase, place == opening.phase, tip="Play starts here.", phase=place)
            if place == opening.phase:
                canvas.box(line, theme.GOLD)
        x += 14
        if not (referee.has_turns or opening.phase):
            label("The initiative is rolled")
            return
        label("Turn of:" if referee.has_turns else "First to act:")
        for side in range(len(self.draft.play.state.sides)):
            line = button(f"turn:{side}", self.rules.side_names[side], side == opening.side, side=side)
            if side == opening.side:
                canvas.box(line, theme.side_colour(side))
        if referee.has_turns:
            x += 10
            tip = "The other side has had its turn of this round."
            button("second", "Second in the round", opening.second, tip=tip, second=not opening.second)
