"""Finds all of a file's faults with a reader that stops at the first: each is mended or cut out, and it reads on."""

import re
from collections.abc import Callable
from typing import Generic, TypeVar

from wargame.errors import DataError
from wargame.files.checking.faults import Fault
from wargame.files.checking.outline import Node
from wargame.files.documents import Json
from wargame.files.vetting import PARTS, PROSE
from wargame.names import squash

T = TypeVar("T")
MOST_PASSES = 60
_QUOTED = re.compile(r'"([^"]+)"')
_MEANT = re.compile(r'(?:Did you mean|must be written) "([^"]+)"')
_BOUND = re.compile(r"than or equal to (-?\d+)")
_MISSING = "Field required"


def placed(root: Node, line: str) -> tuple[Node, str]:
    """The value that a line of an error is about, and the rest of the line. Steps that the file lacks are skipped."""
    node = root
    while True:
        place, colon, rest = line.partition(": ")
        steps = [int(n) - 1 if n else key for n, key in re.findall(r"\[(\d+)\]|([^.\[\]]+)", place)]
        if not colon or not steps or '"' in place or not (node.child(steps[0]) or rest == _MISSING):
            return node, line
        for step in steps[: -1 if rest == _MISSING else None]:
            node = node.child(step) or node
        if rest == _MISSING:
            return node, "the list is too short" if isinstance(steps[-1], int) else f'"{steps[-1]}" is missing'
        line = rest


def _mentions(node: Node, name: str) -> list[Node]:
    """The values that have the name, or failing those the keys, or failing those a model's own name."""
    values = [
        each
        for each in node.walk()
        if not isinstance(each.value, dict | list)
        and squash(name) in map(squash, (str(each.value), *PARTS.split(str(each.value))))
    ]
    keys = [each for each in node.walk() if isinstance(each.key, str) and squash(each.key) == squash(name)]
    return [each for each in values if squash(str(each.key)) not in PROSE] or keys or values


class Mending(Generic[T]):
    def __init__(self, root: Node, read: Callable[[Json], T]) -> None:
        self.root, self.faults = root, list[Fault]()
        self.result: T | None = None
        """What was read, if there was no fault."""
        self._blamed: set[Node] = set()
        self._cut: set[str] = set()
        """The names in what has been cut out. A fault that follows from their loss is not the file's."""
        self._holed: set[Node] = set()
        """What has lost a part, or has a made-up figure. It is no longer judged as a whole."""
        for _ in range(MOST_PASSES):
            try:
                found = read(root.plain())
            except DataError as error:
                lines = [placed(root, line) for line in str(error).split("\n  ")]
                mended = [self._handle(node, message) for node, message in lines]
                if any(mended):
                    continue
            else:
                self.result = None if self.faults else found
            return
        self.faults.append(Fault("there may be more: mend these, and check it again"))

    def _report(self, node: Node, message: str, meant: str | None = None) -> None:
        fault = Fault.at(node, message, meant)
        if fault not in self.faults and (node not in self._blamed or message.endswith("is missing")):
            self.faults.append(fault)
        if not isinstance(node.value, dict | list):
            self._blamed.add(node)

    def _drop(self, node: Node) -> bool:
        if node is self.root or node.parent is None:
            return False
        self._cut |= {squash(str(node.key))} | {squash(str(each.value)) for each in node.walk() if each.key == "name"}
        self._holed.add(node.parent)
        node.remove()
        return True

    def _handle(self, node: Node, message: str) -> bool:
        """Returns whether the document has changed."""
        name, meant = ((found[1] if (found := each.search(message)) else None) for each in (_QUOTED, _MEANT))
        if name and message.endswith("is missing"):
            if node not in self._holed or squash(name) not in self._cut:
                self._report(node, message)
            return self._drop(node)
        if name and message.startswith("Unknown key") and (stray := node.child(name)):
            self._report(stray, message, meant)
            self._blamed.discard(stray)
            if meant and not node.child(meant):
                stray.key = meant
                return True
            stray.remove()
            return True
        if isinstance(node.value, dict | list) and name and (mentions := _mentions(node, name)):
            for each in mentions:
                if squash(name) not in self._cut:
                    self._report(each, message, meant)
                self._rename(each, name, None if squash(name) in self._cut else meant)
            return True
        if self._holed.isdisjoint(node.walk()):
            self._report(node, message, meant)
        if meant and isinstance(node.value, str) and node.value != meant:
            node.value = meant
        elif (bound := _BOUND.search(message)) and node.value != int(bound[1]) and not node.children:
            node.value = int(bound[1])
            self._holed.add(node)
        else:
            return self._drop(node)
        return True

    def _rename(self, node: Node, name: str, meant: str | None) -> None:
        if meant and squash(str(node.key)) == squash(name) and node.parent and not node.parent.child(meant):
            node.key = meant
            return
        old = node.value
        if meant and isinstance(old, str):
            parts = [old] if squash(old) == squash(name) else PARTS.split(old)
            node.value = "".join(meant if squash(part) == squash(name) else part for part in parts)
        if node.value == old:
            self._drop(node)
