"""The settings, in sections, over whatever screen is shown. Each change takes effect at once."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from wargame.engine.decisions import Interruption
from wargame.files.keys import USUAL, Command
from wargame.files.settings import Ask, Speed
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.dialogs import button_row, choice_row, frame
from wargame.ui.keymap import name_of
from wargame.ui.screen import Window
from wargame.ui.widgets import heading

_SECTIONS = ("display and sound", "interruptions", "keys")
_AUTOMATIC = "automatic"
_SCALES = (100, 125, 150, 175, 200)
_ROW, _CONTROLS = 80, 520
_ABOUT = {
    Interruption.REROLL: "Chances to roll dice again. It matters when much hangs on the roll.",
    Interruption.TACTIC: "Tactics, in a game that has them. Left to itself, the game uses only the free ones.",
    Interruption.REACTION: "Answers to what the enemy does, such as overwatch. It matters when the choice is close.",
    Interruption.DETAIL: "Small moves and choices that have an obvious answer. It matters when they may not.",
}
_COMMANDS = {
    "Playing": {
        Command.CONFIRM: "Confirm",
        Command.PASS: "Pass, or end the phase",
        Command.NEXT: "Next model or squad",
        Command.UNDO: "Undo",
        Command.MORE: "Raise a number",
        Command.LESS: "Lower a number",
        Command.TACTICS: "Tactics",
        Command.HINT: "Hint",
        Command.FOLLOW_HINT: "Follow the hint",
    },
    "Looking": {
        Command.RULER: "Ruler",
        Command.THREATS: "Threats",
        Command.CLOSE_UP: "Close-up",
        Command.FLOOR_UP: "A floor up",
        Command.FLOOR_DOWN: "A floor down",
        Command.UP: "Pan up",
        Command.DOWN: "Pan down",
        Command.LEFT: "Pan left; a step back",
        Command.RIGHT: "Pan right; a step on",
    },
    "Replays and the log": {
        Command.STACK: "Play; the model beneath",
        Command.EARLIER_PHASE: "A phase back",
        Command.LATER_PHASE: "A phase on",
        Command.START: "To the start",
        Command.END: "To the end",
        Command.VIEWER: "Another side's view",
        Command.BRANCH: "Play from here",
        Command.REPORT: "Battle report",
        Command.WHY: "The computer's reasons",
    },
}
_LABELS = {command: label for group in _COMMANDS.values() for command, label in group.items()}
_FIXED = "Esc, F1, F11 and 1 to 9 keep their jobs."


class SettingsDialog:
    def __init__(self, window: Window, sides: dict[int, str], close: Action) -> None:
        self._window, self._sides, self._close = window, sides, close
        self._turn_to(_SECTIONS[0])

    def _turn_to(self, section: str) -> None:
        self._section = section
        self.awaited: Command | None = None
        """The one that the next key is for."""
        self._remark = f"Click an action's key, then press another. {_FIXED}", "plain"

    def _change(self, **values: object) -> None:
        if (changed := self._window.settings.model_copy(update=values)) != self._window.settings:
            self._window.change_settings(changed)

    def _await(self, command: Command) -> None:
        self.awaited, self._remark = command, (f'Press a key for "{_LABELS[command]}", or Esc to leave it.', "plain")

    def take(self, key: int) -> None:
        """The key that was awaited."""
        command, settings, name = self.awaited, self._window.settings, name_of(key)
        assert command
        if key == pygame.K_ESCAPE:
            self._turn_to(self._section)
        elif name is None:
            self._remark = f"That key cannot be used, so press another. {_FIXED}", "warning"
        else:
            self._turn_to(self._section)
            if (other := settings.command_of(name)) not in (None, command):
                self._remark = f'{name} was in use, so "{_LABELS[other]}" now has {settings.key(command)}.', "warning"
            self._window.change_settings(settings.binding(command, name))

    def _reset_keys(self) -> None:
        self._turn_to(self._section)
        self._change(keys={})

    def draw(self, canvas: Canvas) -> None:
        rect = frame(canvas, "Settings", (1040, 572), self._close)
        tabs = FRect(rect.right - _CONTROLS - 16, rect.y - 42, _CONTROLS + 16, 34)
        choice_row(canvas, "section", tabs, _SECTIONS, self._section, self._turn_to)
        pages = (self._draw_general, self._draw_interruptions, self._draw_keys)
        pages[_SECTIONS.index(self._section)](canvas, FRect(rect.x, rect.y + 12, rect.width, rect.height - 12))
        button_row(canvas, rect, [("close", "Done", self._close)])

    def _draw_general(self, canvas: Canvas, rect: FRect) -> None:
        settings, rows = self._window.settings, (rect.move(0, (_ROW + 6) * place) for place in range(5))
        most = int(100 * canvas.largest_scale)
        about = f"Automatic grows with the window. This one has room for {most}%"
        about += ", so that is in use." if (settings.scale or 0) > most else "."

        def scale(label: str) -> None:
            self._change(scale=None if label == _AUTOMATIC else int(label.removesuffix("%")))

        labels = [_AUTOMATIC, *(f"{each}%" for each in _SCALES)]
        chosen = f"{settings.scale}%" if settings.scale else _AUTOMATIC
        choice_row(canvas, "scale", _row(canvas, next(rows), "Interface scale", about), labels, chosen, scale)

        room = _row(canvas, next(rows), "Screen", "F11 changes it at any time.")
        _either(canvas, "screen", room, ("window", "full screen"), settings.full_screen, self._switch("full_screen"))

        room = _row(canvas, row := next(rows), "Colours", "")
        _draw_swatches(canvas, row.x + 16, row.y + 53)
        _either(
            canvas, "colours", room, ("standard", "colour blind"), settings.colour_blind, self._switch("colour_blind")
        )

        room = _row(canvas, next(rows), "Animation", "How fast moves, shots and dice are played out.")
        choice_row(canvas, "speed", room, list(Speed), settings.speed, lambda speed: self._change(speed=Speed(speed)))

        self._draw_volume(canvas, _row(canvas, next(rows), "Volume", "Clicks, dice, shots and the turn of play."))

    def _switch(self, name: str) -> Callable[[bool], None]:
        return lambda on: self._change(**{name: on})

    def _draw_volume(self, canvas: Canvas, rect: FRect) -> None:
        volume, track = self._window.settings.volume, FRect(rect.x + 10, rect.centery - 3, rect.width - 84, 6)
        spot = Hotspot("volume", track.inflate(20, 28))

        def turn_to(level: float) -> None:
            self._change(volume=max(0, min(100, 5 * round(level / 5))))

        spot.drag = lambda _: turn_to(100 * (canvas.mouse[0] - track.x) / track.width)
        spot.scroll = lambda notches: turn_to(volume + 5 * notches)
        knob = FRect(track.x + track.width * volume / 100 - 9, track.centery - 9, 18, 18)
        canvas.box(track, theme.CHOSEN, 3)
        canvas.box(FRect(track.topleft, (knob.centerx - track.x, track.height)), theme.GOLD, 3)
        canvas.box(knob, theme.WHITE if canvas.spot(spot) else theme.TEXT, 9)
        canvas.text(f"{volume}%" if volume else "Off", rect.midright, 14, bold=True, anchor="midright")

    def _draw_interruptions(self, canvas: Canvas, rect: FRect) -> None:
        settings, width = self._window.settings, rect.width / 2 - 4
        for place, (side, name) in enumerate(self._sides.items()):
            card = FRect(rect.x + (width + 8) * (place % 2), rect.y + 216 * (place // 2), width, 208)
            canvas.box(card, theme.INK, 8)
            x, room = card.x + 16, width - 32
            canvas.text(f"When to interrupt {name}", (x, card.y + 12), 15, theme.side_colour(side), True, room=room)
            for row, about in enumerate(Interruption):
                line = FRect(x, card.y + 46 + 38 * row, 84, 32)
                canvas.spot(Hotspot(f"about:{side}:{about}", line, tip=_ABOUT[about]))
                canvas.text(about.capitalize(), line.midleft, 14, anchor="midleft")

                def pick(ask: str, side: int = side, about: Interruption = about) -> None:
                    self._window.change_settings(settings.asking(side, about, Ask(ask)))

                choices = FRect(x + 88, line.y, room - 88, 32)
                choice_row(canvas, f"ask:{side}:{about}", choices, list(Ask), settings.asks(side, about), pick)
        advice = "Point at a kind to learn what it covers." if self._sides else "No person plays in this battle."
        canvas.text(advice, (rect.x, rect.bottom - 19), 13, theme.MUTED, anchor="midleft")

    def _draw_keys(self, canvas: Canvas, rect: FRect) -> None:
        settings, width = self._window.settings, (rect.width - 16) / 3
        for column, (title, commands) in enumerate(_COMMANDS.items()):
            card = FRect(rect.x + (width + 8) * column, rect.y, width, 424)
            canvas.box(card, theme.INK, 8)
            heading(canvas, title, (card.x + 16, card.y + 14))
            pitch = (card.height - 46) / max(map(len, _COMMANDS.values()))
            for row, (command, label) in enumerate(commands.items()):
                cap = FRect(card.right - 120, card.y + 40 + pitch * row, 106, pitch - 8)
                key, waits = settings.key(command), command is self.awaited
                canvas.text(label, (card.x + 16, cap.centery), 13.5, anchor="midleft", room=width - 142)
                tip = f"Usually {USUAL[command]}" * (command in settings.keys)
                spot = Hotspot(f"key:{command}", cap, partial(self._await, command), tip)
                canvas.button(spot, "Press a key" if waits else key, primary=waits, chosen=bool(tip), size=12.5)
        reset = FRect(rect.right - 238, rect.bottom - 38, 120, 38)
        canvas.button(Hotspot("reset keys", reset, self._reset_keys if settings.keys else None), "Reset keys", size=14)
        remark, tone = self._remark
        canvas.text(
            remark, (rect.x, reset.centery), 13, theme.TONES[tone], anchor="midleft", room=reset.x - rect.x - 12
        )


def _row(canvas: Canvas, at: FRect, title: str, about: str) -> FRect:
    """Returns the room for its control."""
    row = FRect(at.topleft, (at.width, _ROW))
    canvas.box(row, theme.INK, 8)
    canvas.text(title, (row.x + 16, row.y + 28), 15, bold=True, anchor="midleft")
    canvas.text(about, (row.x + 16, row.y + 52), 12, theme.MUTED, anchor="midleft", room=row.width - _CONTROLS - 40)
    return FRect(row.right - _CONTROLS - 16, row.centery - 18, _CONTROLS, 36)


def _either(
    canvas: Canvas, name: str, rect: FRect, labels: tuple[str, str], second: bool, pick: Callable[[bool], object]
) -> None:
    choice_row(canvas, name, rect, labels, labels[second], lambda label: pick(label == labels[1]))


def _draw_swatches(canvas: Canvas, x: float, y: float) -> None:
    x += canvas.text("Sides", (x, y), 12, theme.MUTED, anchor="midleft") + 8
    for colour in theme.SIDES:
        canvas.box(FRect(x, y - 7, 14, 14), colour, 7)
        x += 18
    for tone in ("good", "warning", "bad"):
        x += 12 + canvas.text(tone.capitalize(), (x + 12, y), 12, theme.TONES[tone], True, "midleft")
