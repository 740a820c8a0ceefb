"""The player's own keys. Screens name only the usual ones, and the window translates presses and labels."""

import re
from collections.abc import Mapping

import pygame

from wargame.files.keys import NAMED, USUAL, Command, character_key

_SPELT = {"Enter": "RETURN", "Full stop": "PERIOD"}
_CODES: dict[str, int] = {
    name: getattr(
        pygame, "K_" + _SPELT.get(name, name.removesuffix(" arrow").replace("Keypad", "KP").replace(" ", "").upper())
    )
    for name in NAMED
}
_NAMES = {code: name for name, code in _CODES.items()}
_BRACKETED = re.compile(r"(?<=\()[^()]+(?=\))")
_CHARACTERS = 0x110000
"""SDL numbers a key that types something by its character, and the others far above these."""


def name_of(key: int) -> str | None:
    """None for a key that cannot be bound."""
    return _NAMES.get(key) or (character_key(chr(key)) if 0 < key < _CHARACTERS else None)


def code_of(name: str) -> int:
    return _CODES.get(name) or ord(name.lower())


class Keymap:
    def __init__(self, changed: Mapping[Command, str] | None = None) -> None:
        moved = {code_of(USUAL[command]): code_of(key) for command, key in (changed or {}).items()}
        # What a newly taken key did before passes to a freed one, so nothing is left without a key.
        taken, freed = sorted(set(moved.values()) - set(moved)), sorted(set(moved) - set(moved.values()))
        self._pressed = moved | dict(zip(taken, freed, strict=True))
        self._meant = {pressed: usual for usual, pressed in self._pressed.items()}

    def meant(self, pressed: int) -> int:
        """The usual key for what this one does."""
        return self._meant.get(pressed, pressed)

    def name(self, usual: int) -> str:
        """Of the key to press in place of the usual one."""
        return name_of(self._pressed.get(usual, usual)) or ""

    def worded(self, text: str, usual: int | None) -> str:
        """The words of a widget that has this key, which they name in brackets or on their own."""
        if usual is None or usual not in self._pressed:
            return text
        old, new = (name_of(usual) or "").casefold(), self.name(usual)
        if text.casefold().removeprefix("ctrl+") == old:
            return new
        return _BRACKETED.sub(lambda found: self._listed(found[0], old), text)

    def _listed(self, words: str, own: str) -> str:
        names = words.casefold().split(", ")
        known = {name.casefold(): code for name, code in _CODES.items()} | ({own: ord(own)} if len(own) == 1 else {})
        if own not in names or not known.keys() >= set(names):
            return words
        return ", ".join(self.name(known[name]) for name in names)
