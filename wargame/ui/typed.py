"""A line that is being typed: its caret, its selection, and what each key does to it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import pygame

_JOINERS = "\u200c\u200d"
_REPEAT = (400, 35)
"""Milliseconds before a held key repeats, and between repeats."""


def copy_text(text: str) -> bool:
    """Returns whether there is a clipboard."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error:
        return False
    return True


def repeat_keys(on: bool) -> None:
    with suppress(pygame.error):
        pygame.key.set_repeat(*_REPEAT if on else ())


@dataclass
class Typing:
    name: str
    """That of its field."""
    text: str
    commit: Callable[[str], object]
    longest: int
    caret: int = 0
    anchor: int = 0
    """The other end of the selection."""
    composing: str = ""
    """What an input method has not yet settled."""
    scrolled: float = 0.0

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def move(self, caret: int, selecting: bool = False) -> None:
        self.caret = max(0, min(caret, len(self.text)))
        self.anchor = self.anchor if selecting else self.caret

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def insert(self, text: str) -> None:
        """In place of the selection."""
        start, end = self.selection
        text = "".join(c if c.isprintable() or c in _JOINERS else " " for c in text.replace("\r\n", "\n").strip("\r\n"))
        text = text[: max(0, self.longest - len(self.text) + end - start)]
        self.text, self.composing = self.text[:start] + text + self.text[end:], ""
        self.move(start + len(text))

    def _step(self, forward: bool, by_word: bool) -> int:
        if not by_word:
            return self.caret + (1 if forward else -1)
        if forward:
            rest = self.text[self.caret :].lstrip(" ")
            return len(self.text) - len(rest) + len(rest.partition(" ")[0])
        return self.text[: self.caret].rstrip(" ").rfind(" ") + 1

    def press(self, key: int, mods: int) -> None:
        # Windows reports AltGr, which types letters, as Ctrl and Alt.
        command = bool(mods & (pygame.KMOD_CTRL | pygame.KMOD_META)) and not mods & (pygame.KMOD_ALT | pygame.KMOD_MODE)
        shift, (start, end) = bool(mods & pygame.KMOD_SHIFT), self.selection
        if key in (pygame.K_LEFT, pygame.K_RIGHT):
            forward = key == pygame.K_RIGHT
            collapse = start < end and not shift
            self.move((end if forward else start) if collapse else self._step(forward, command), shift)
        elif key in (pygame.K_HOME, pygame.K_END):
            self.move(len(self.text) * (key == pygame.K_END), shift)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self.move(self._step(key == pygame.K_DELETE, command), selecting=True)
            self.insert("")
        elif command and key == pygame.K_a:
            self.select_all()
        elif command and key in (pygame.K_c, pygame.K_x):
            if start < end and copy_text(self.text[start:end]) and key == pygame.K_x:
                self.insert("")
        elif (command and key == pygame.K_v) or (shift and key == pygame.K_INSERT):
            with suppress(pygame.error, UnicodeError):
                self.insert(pygame.scrap.get_text())
