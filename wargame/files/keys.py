"""The actions at the table that have a key, and the names of keys."""

from typing import Annotated

from pydantic import AfterValidator

from wargame.schema import Word, lookup


class Command(Word):
    CONFIRM = "confirm"
    PASS = "pass"
    NEXT = "next model"
    UNDO = "undo"
    STACK = "stack"
    MORE = "more"
    LESS = "less"
    TACTICS = "tactics"
    RULER = "ruler"
    THREATS = "threats"
    HINT = "hint"
    FOLLOW_HINT = "follow hint"
    WHY = "why"
    CLOSE_UP = "close-up"
    FLOOR_UP = "floor up"
    FLOOR_DOWN = "floor down"
    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"
    START = "start"
    END = "end"
    EARLIER_PHASE = "earlier phase"
    LATER_PHASE = "later phase"
    VIEWER = "viewer"
    BRANCH = "play from here"
    REPORT = "report"


USUAL = {
    Command.CONFIRM: "Enter",
    Command.PASS: "E",
    Command.NEXT: "Tab",
    Command.UNDO: "Z",
    Command.STACK: "Space",
    Command.MORE: "=",
    Command.LESS: "-",
    Command.TACTICS: "T",
    Command.RULER: "R",
    Command.THREATS: "X",
    Command.HINT: "H",
    Command.FOLLOW_HINT: "D",
    Command.WHY: "W",
    Command.CLOSE_UP: "F",
    Command.FLOOR_UP: "Page Up",
    Command.FLOOR_DOWN: "Page Down",
    Command.LEFT: "Left arrow",
    Command.RIGHT: "Right arrow",
    Command.UP: "Up arrow",
    Command.DOWN: "Down arrow",
    Command.START: "Home",
    Command.END: "End",
    Command.EARLIER_PHASE: "Comma",
    Command.LATER_PHASE: "Full stop",
    Command.VIEWER: "V",
    Command.BRANCH: "P",
    Command.REPORT: "B",
}
NAMED = (
    *("Enter", "Tab", "Space", "Backspace", "Insert", "Delete", "Home", "End", "Page Up", "Page Down"),
    *("Left arrow", "Right arrow", "Up arrow", "Down arrow", "Comma", "Full stop"),
    *(f"F{number}" for number in (*range(2, 11), 12)),
    *(f"Keypad {number}" for number in range(10)),
)
"""Any other key that can be bound goes by its character. Esc, F1, F11 and 1 to 9 keep their jobs."""


def character_key(character: str) -> str | None:
    """The name of the key that types it, if that can be bound."""
    if not character.isprintable() or character in "123456789" or len(character.lower()) > 1:
        return None
    capital = character.upper() if character.upper().lower() == character.lower() else character
    return {",": "Comma", ".": "Full stop", " ": "Space"}.get(character, capital)


def _key(name: str) -> str:
    if len(name) != 1:
        return lookup(name, {known: known for known in NAMED}, "key")
    if found := character_key(name):
        return found
    raise ValueError(f"the key {name!r} cannot be bound")


def _without_clashes(changed: dict[Command, str]) -> dict[Command, str]:
    taken: dict[str, Command] = {}
    for command, key in (USUAL | changed).items():
        if (first := taken.setdefault(key, command)) is not command:
            raise ValueError(f'"{first}" and "{command}" both have the key {key}')
    return changed


Bindings = Annotated[dict[Command, Annotated[str, AfterValidator(_key)]], AfterValidator(_without_clashes)]
"""Those that differ from the usual."""
