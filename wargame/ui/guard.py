"""What happens when the game itself fails: the battle is saved, a report is left, and the menu says so."""

import json
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import pygame

from wargame.files.saves import dumps

if TYPE_CHECKING:
    from wargame.ui.app import App

_INPUT = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.KEYUP)
_DETAILS = ("pos", "button", "key", "mod", "x", "y")
_REMEMBERED = 40
_SAVED = "The battle is saved at its last good step. If it fails there again, open its replay and play on from earlier."


class Guard:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._input: deque[pygame.Event] = deque(maxlen=_REMEMBERED)
        self._has_just_failed = False

    def frame(self, events: list[pygame.Event], seconds: float) -> None:
        """If the menu fails too, there is nothing left to show, and the fault is raised."""
        self._input.extend(event for event in events if event.type in _INPUT)
        try:
            self._app.frame(events, seconds)
            self._has_just_failed = False
        except Exception as error:
            if self._has_just_failed:
                raise
            self._has_just_failed = True
            self._recover(error)
            self.frame([], 0)

    def _recover(self, error: Exception) -> None:
        from wargame.files.faults import apology
        from wargame.ui.battle.screen import BattleScreen

        app, screen, autosave = self._app, self._app.beneath, None
        facts: dict[str, Any] = {
            "screen": type(app.screen).__name__,
            "size": app.surface.get_size(),
            "settings": app.settings.plain(),
            "input": [(each.type, {k: each.dict[k] for k in _DETAILS if k in each.dict}) for each in self._input],
        }
        if isinstance(screen, BattleScreen):
            battle, autosave = screen.session.battle, screen.session.autosave
            facts |= {} if battle.fatal is None else {"answer": battle.fatal}
            # Saving may be what failed. Then the last autosave stands.
            with suppress(Exception):
                facts["save"] = json.loads(dumps(battle))
                if autosave:
                    autosave.keep(battle)
            if autosave:
                autosave.close()
        app.start_over()
        kept = f"\n{autosave.trouble or _SAVED}" if autosave else ""
        app.tell("Sorry, something went wrong", apology(error, **facts) + kept)
