"""Opens the window, or says why it cannot."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from wargame.engine.battle import Battle
from wargame.errors import WargameError
from wargame.files.folders import faults_folder

SMALLEST = (1280, 720)
NO_DISPLAY = "there is no display to open a window on. `wargame sim` plays battles without one."


def open_window(battle: Battle | None = None, save: Path | None = None, replay: bool = False) -> None:
    refusal = f"{NO_DISPLAY} `wargame replay SAVE --text` prints a report." if replay else NO_DISPLAY
    named_driver = bool(os.environ.get("SDL_VIDEODRIVER"))
    has_server = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform.startswith("linux") and not has_server and not named_driver:
        raise WargameError(refusal)

    import pygame

    from wargame.ui.app import App
    from wargame.ui.art.glyphs import marker
    from wargame.ui.theme import GOLD

    try:
        pygame.display.init()
    except pygame.error:
        raise WargameError(refusal) from None
    try:
        # SDL falls back to a driver that shows nothing, and the game would run on unseen.
        if pygame.display.get_driver() in ("offscreen", "dummy", "evdev"):
            raise WargameError(refusal)
        width, height = pygame.display.get_desktop_sizes()[0]
        share = min(1.0, 0.9 * width / 1600, 0.9 * height / 900) if height < 1400 else height / 1100
        size = (max(SMALLEST[0], round(1600 * share)), max(SMALLEST[1], round(900 * share)))
        window = pygame.Window("Wargame", size, resizable=True)
        window.minimum_size = SMALLEST
        window.set_icon(marker(GOLD, 64))
        app = App(window.get_surface())
        if battle and replay:
            app.show_replay(battle, app.show_menu)
        elif battle:
            app.show_battle(battle, save)
        app.run(window)
    except Exception as error:
        # Started from a desktop, the program has no console to say it in.
        if not isinstance(error, WargameError) and getattr(sys, "frozen", False):
            with suppress(pygame.error):
                pygame.display.message_box("Wargame", f"The game cannot go on. Its report goes to {faults_folder()}")
        raise
    finally:
        # The fonts are cached, so their module stays up until the process ends.
        pygame.display.quit()
