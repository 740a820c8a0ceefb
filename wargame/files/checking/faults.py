"""What a check finds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from wargame.files.checking.outline import Node


class Fault(NamedTuple):
    message: str
    line: int | None = None
    place: str = ""
    """The path of keys."""
    meant: str | None = None

    @classmethod
    def at(cls, node: Node | None, message: str, meant: str | None = None) -> "Fault":
        return cls(message, node.line, node.place, meant) if node else cls(message, meant=meant)


@dataclass
class Verdict:
    path: Path
    kind: str | None = None
    edition: str | None = None
    name: str | None = None
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Worth knowing, and no fault."""
