"""What dialogs are made of, and those that show a message or ask before a loss."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wargame.editions import editions
from wargame.files.filing import ATTIC
from wargame.ui import theme
from wargame.ui.canvas import XY, Action, Canvas, Hotspot
from wargame.ui.widgets import Button, buttons, footer_of

REFUSED = "That did not work"
Dialog = Callable[[Canvas, Action], object]
"""It is given the means to close itself."""
Buttons = Sequence[tuple[str, str, Action]]
"""Each an id, a label and what it does."""


def frame(canvas: Canvas, title: str, size: XY, close: Action | None, colour: theme.Colour = theme.TEXT) -> FRect:
    """Draws an empty dialog, and returns the room inside it."""
    canvas.veil(close)
    rect = FRect((0, 0), size)
    rect.center = canvas.area.center
    canvas.box(rect, theme.BAR, 12, theme.HOVER)
    canvas.spot(Hotspot("dialog", rect))
    canvas.text(title, (rect.x + 24, rect.y + 18), 22, colour, True, room=rect.width - 48)
    return FRect(rect.x + 24, rect.y + 60, rect.width - 48, rect.height - 80)


def button_row(canvas: Canvas, room: FRect, row: Buttons, key: int = pygame.K_RETURN) -> None:
    """Along the bottom right. The last is the main one, and has the key."""
    *others, main = (Button(*each) for each in row)
    buttons(canvas, footer_of(room), [*others, main._replace(primary=True, key=key)])


def choice_row(
    canvas: Canvas, name: str, rect: FRect, labels: Sequence[str], chosen: str, pick: Callable[[str], object]
) -> None:
    """Buttons of one width, unless a label needs more than its share."""
    words = [label[0].upper() + (label if " " in label else label.replace("-", " "))[1:] for label in labels]
    needs = [canvas.width_of(word, 12.5, True) + 14 for word in words]
    if max(needs) * len(needs) <= rect.width + 4:
        needs = [1.0] * len(needs)
    x = rect.x
    for label, word, need in zip(labels, words, needs, strict=True):
        width = (rect.width + 4) * need / sum(needs)
        spot = Hotspot(f"{name}:{label}", FRect(x, rect.y, width - 4, rect.height), partial(pick, label))
        canvas.button(spot, word, chosen=label == chosen, size=12.5)
        x += width


def edition_row(canvas: Canvas, at: XY, chosen: str, pick: Callable[[str], object]) -> float:
    """Returns its width."""
    x, y = at
    for edition in editions():
        rect = FRect(x, y, canvas.width_of(edition.name, 14, True) + 32, 34)
        spot = Hotspot(f"edition:{edition.id}", rect, partial(pick, edition.id))
        canvas.button(spot, edition.name, chosen=edition.id == chosen, size=14)
        if edition.id == chosen:
            canvas.box(FRect(x + 12, rect.bottom - 4, rect.width - 24, 2), theme.GOLD)
        x += rect.width + 6
    return x - 6 - at[0]


def draw_message(canvas: Canvas, text: str, close: Action, title: str = REFUSED) -> None:
    rect = frame(canvas, title, (640, 140 + min(560, canvas.height_of(text, 592, 14))), close)
    canvas.paragraph(text, rect.topleft, rect.width, 14)
    button_row(canvas, rect, [("close", "OK", close)])


def warning(title: str, text: str, risk: Button, stay: str, colour: theme.Colour = theme.TEXT) -> Dialog:
    """Asks before a step that loses something. Enter takes the safe way."""

    def draw(canvas: Canvas, close: Action) -> None:
        rect = frame(canvas, title, (600, 150 + min(560, canvas.height_of(text, 552, 14))), close, colour)
        canvas.paragraph(text, rect.topleft, rect.width, 14)
        buttons(canvas, footer_of(rect), [risk, Button("close", stay, close, primary=True, key=pygame.K_RETURN)])

    return draw


def deletion(name: str, folder: Path, delete: Action) -> Dialog:
    """`folder` is the one that holds the file."""
    risk = Button("confirm delete", "Delete", delete)
    return warning(f"Delete {name}?", f"Its file is moved to {folder / ATTIC}", risk, "Keep it")


def not_saved(what: str, why: str, leave: Action) -> Dialog:
    risk = Button("leave anyway", "Leave anyway", leave)
    return warning(f"This {what} is not saved", why, risk, "Stay", theme.TONES["bad"])


def draw_curtain(canvas: Canvas, side: int, names: tuple[str, ...], lift: Action) -> None:
    canvas.box(canvas.area, theme.BACKDROP)
    x, y = canvas.area.center
    canvas.text(f"Over to {names[side]}", (x, y - 70), 34, theme.side_colour(side), True, "center")
    canvas.text(
        "There are secrets on the table. The others should look away.", (x, y - 24), 15, theme.MUTED, anchor="center"
    )
    spot = Hotspot("hand over", FRect(x - 130, y + 14, 260, 50), lift, key=pygame.K_RETURN)
    canvas.button(spot, "Ready   (Enter)", primary=True, size=16)
