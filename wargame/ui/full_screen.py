"""Filling the screen with the window, and putting the window back."""

from contextlib import suppress

import pygame


class FullScreen:
    def __init__(self, window: pygame.Window) -> None:
        self._window = window
        self._before: tuple[tuple[int, int], tuple[int, int]] | None = None
        """The window's size and place, while it fills the screen."""

    def follow(self, wanted: bool) -> None:
        window = self._window
        with suppress(pygame.error):
            if wanted and not self._before:
                self._before = window.size, window.position
                # An X server without a window manager ignores the request, although SDL then draws at the full size.
                if pygame.display.get_driver() == "x11" and len(screens := pygame.display.get_desktop_sizes()) == 1:
                    window.size, window.position = screens[0], (0, 0)
                window.set_fullscreen(desktop=True)
            elif not wanted and (before := self._before):
                self._before = None
                window.set_windowed()
                window.size, window.position = before
