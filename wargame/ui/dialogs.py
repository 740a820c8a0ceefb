"""Dialogs that any screen can open: a message, and the settings."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect

from wargame.engine.decisions import Interruption
from wargame.files.settings import Ask, Settings, Speed
from wargame.ui import theme
from wargame.ui.canvas import XY, Action, Canvas, Hotspot

Buttons = Sequence[tuple[str, str, Action]]
"""Each an id, a label and what it does."""

_ABOUT = {
    Interruption.REROLL: "It matters on an Injury roll, a failed charge, and a save against a last wound.",
    Interruption.TACTIC: "Tactics with a moment of their own. Left to itself, the game uses only the free ones.",
    Interruption.REACTION: "Overwatch, Retreat and Deny. It matters when the model could Retreat.",
    Interruption.DETAIL: "Piling in, consolidating and the order of tests. It matters outside a fight.",
}


def frame(canvas: Canvas, title: str, size: XY, close: Action | None, colour: theme.Colour = theme.TEXT) -> FRect:
    """Draws an empty dialog, and returns the room inside it."""
    canvas.veil(close)
    rect = FRect((0, 0), size)
    rect.center = canvas.area.center
    canvas.box(rect, theme.BAR, 12, theme.HOVER)
    canvas.spot(Hotspot("dialog", rect))
    canvas.text(title, (rect.x + 24, rect.y + 18), 22, colour, True, room=rect.width - 48)
    return FRect(rect.x + 24, rect.y + 60, rect.width - 48, rect.height - 80)


def button_row(canvas: Canvas, room: FRect, buttons: Buttons, key: int = pygame.K_RETURN) -> None:
    """Along the bottom right. The last is the main one, and has the key."""
    x = room.right + 8
    for place, (name, label, action) in enumerate(reversed(buttons)):
        width = max(110.0, canvas.width_of(label, 14, True) + 32)
        x -= width + 8
        spot = Hotspot(name, FRect(x, room.bottom - 38, width, 38), action, key=None if place else key)
        canvas.button(spot, label, primary=not place, size=14)


def choice_row(
    canvas: Canvas, name: str, rect: FRect, labels: Sequence[str], chosen: str, pick: Callable[[str], object]
) -> None:
    width = (rect.width + 4) / len(labels)
    for place, label in enumerate(labels):
        spot = Hotspot(
            f"{name}:{label}", FRect(rect.x + place * width, rect.y, width - 4, rect.height), partial(pick, label)
        )
        canvas.button(spot, label[0].upper() + label[1:], chosen=label == chosen, size=12.5)


def draw_message(canvas: Canvas, text: str, close: Action) -> None:
    rect = frame(canvas, "That did not work", (640, 140 + min(560, canvas.height_of(text, 592, 14))), close)
    canvas.paragraph(text, rect.topleft, rect.width, 14)
    button_row(canvas, rect, [("close", "OK", close)])


def draw_settings(
    canvas: Canvas, settings: Settings, sides: dict[int, str], change: Callable[[Settings], object], close: Action
) -> None:
    columns = min(2, max(1, len(sides)))
    rect = frame(canvas, "Settings", (500 * columns + 28, 190 + 196 * -(-len(sides) // 2)), close)
    canvas.text("Animation", (rect.x, rect.y + 16), 14, anchor="midleft")
    pace = FRect(rect.x + 96, rect.y, 384, 32)
    choice_row(canvas, "speed", pace, list(Speed), settings.speed, lambda speed: change(settings.paced(Speed(speed))))
    for place, (side, name) in enumerate(sides.items()):
        x, y = rect.x + 500 * (place % 2), rect.y + 56 + 196 * (place // 2)
        canvas.text(f"When to interrupt {name}", (x, y), 14, theme.side_colour(side), True)
        for row, about in enumerate(Interruption):
            line = FRect(x, y + 30 + 38 * row, 90, 32)
            canvas.spot(Hotspot(f"about:{side}:{about}", line, tip=_ABOUT[about]))
            canvas.text(about.capitalize(), line.midleft, 14, anchor="midleft")

            def pick(ask: str, side: int = side, about: Interruption = about) -> None:
                change(settings.asking(side, about, Ask(ask)))

            choice_row(
                canvas,
                f"ask:{side}:{about}",
                FRect(x + 96, line.y, 384, 32),
                list(Ask),
                settings.asks(side, about),
                pick,
            )
    button_row(canvas, rect, [("close", "Done", close)])
