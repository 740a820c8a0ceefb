"""A picture of a battle, made without a display."""

import io

import pygame

from wargame.engine.battle import Battle
from wargame.ui.app import App
from wargame.ui.battle.screen import BattleScreen
from wargame.ui.battle.session import Session


def picture_of(battle: Battle) -> bytes:
    """The battle screen as a PNG."""
    app = App(pygame.Surface((1600, 900)))
    screen = BattleScreen(app, Session(battle, lambda: app.settings))
    for _ in range(2000):
        app.canvas.begin(app.surface)
        screen.draw(app.canvas)
        if not (screen.hand.tool and screen.hand.tool.working):
            break
    app.canvas.begin(app.surface)
    screen.draw(app.canvas)
    png = io.BytesIO()
    pygame.image.save(app.surface, png, "png")
    return png.getvalue()
