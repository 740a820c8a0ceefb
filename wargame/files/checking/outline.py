"""A document as a tree whose every value knows where the file has it. The parsers keep no places."""

import json
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from wargame.names import squash
from wargame.schema import Keys, place_of

_BLANK = re.compile(r"(?:\s++|#.*+)*+")
_QUOTED = r'"(?:\\.|[^"\\])*"' + r"|'[^']*'"
_KEY = re.compile(rf"{_QUOTED}|[\w-]+")
_VALUE = re.compile(r'"""(?:\\.|[^\\])*?"{3,5}' + rf"|'''.*?'{{3,5}}|{_QUOTED}|[^,\]}}#\n]+", re.DOTALL)


class _Scanner:
    """Only for TOML or JSON that has been parsed already."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.starts: dict[Keys, int] = {}
        self._tables: Counter[Keys] = Counter()

    def _match(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.at)
        assert found
        self.at = found.end()
        return found[0]

    def _skip(self, mark: str) -> bool:
        self._match(_BLANK)
        found = self.text.startswith(mark, self.at)
        self.at += len(mark) * found
        return found

    def _key(self, keys: Keys) -> Keys:
        """Through a list of tables, a dotted key leads to the last."""
        while True:
            self._match(_BLANK)
            name = self._match(_KEY)
            with suppress(ValueError):
                name = name[1:-1] if name[0] == "'" else json.loads(name) if name[0] == '"' else name
            keys = (*keys, name)
            self.starts.setdefault(keys, self.at)
            if not self._skip("."):
                return keys
            keys += (self._tables[keys] - 1,) * (keys in self._tables)

    def _pair(self, keys: Keys) -> None:
        keys = self._key(keys)
        self.at += 1
        self._value(keys)

    def _value(self, keys: Keys) -> None:
        self._match(_BLANK)
        self.starts.setdefault(keys, self.at)
        if self._skip("{"):
            while not self._skip("}"):
                self._pair(keys)
                self._skip(",")
        elif self._skip("["):
            place = 0
            while not self._skip("]"):
                self._value((*keys, place))
                self._skip(",")
                place += 1
        else:
            self._match(_VALUE)

    def scan(self) -> None:
        table: Keys = ()
        if self.text.lstrip().startswith("{"):
            self._value(table)
        while _BLANK.fullmatch(self.text, self.at) is None:
            if self._skip("[["):
                table = self._key(())
                self._tables[table] += 1
                table = (*table, self._tables[table] - 1)
                self.starts[table] = self.at
                self._skip("]]")
            elif self._skip("["):
                table = self._key(())
                self._skip("]")
            else:
                self._pair(table)


class Node:
    """A value that may be changed or taken out, and still tells its first place."""

    def __init__(self, value: Any, keys: Keys, lines: dict[Keys, int], parent: "Node | None" = None) -> None:
        self.keys, self.parent, self.line = keys, parent, lines.get(keys) if keys else None
        self.key = keys[-1] if keys else ""
        self.value = value
        inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
        self.children = [Node(each, (*keys, key), lines, self) for key, each in inside]

    @property
    def place(self) -> str:
        return place_of(self.keys)

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {child.key: child.plain() for child in self.children}
        return [child.plain() for child in self.children] if isinstance(self.value, list) else self.value

    def child(self, key: str | int) -> "Node | None":
        if isinstance(key, int):
            return self.children[key] if isinstance(self.value, list) and 0 <= key < len(self.children) else None
        return next(
            (each for each in self.children if isinstance(each.key, str) and squash(each.key) == squash(key)), None
        )

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def remove(self) -> None:
        if self.parent and self in self.parent.children:
            self.parent.children.remove(self)


def lines_of(text: str) -> dict[Keys, int]:
    scanner, breaks = _Scanner(text), [found.start() for found in re.finditer("\n", text)]
    scanner.scan()
    return {keys: bisect(breaks, at - 1) + 1 for keys, at in scanner.starts.items()}
