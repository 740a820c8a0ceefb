"""The battle log's contents: events gathered into entries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from wargame.engine.events import Event, Heading, Note, PhaseBegan, Rolled


@dataclass
class Entry:
    heading: Heading
    when: str
    rows: list[Note | Rolled] = field(default_factory=list)


class Journal:
    def __init__(self, events: Iterable[Event], side_names: Sequence[str]) -> None:
        self.entries: list[Entry] = []
        self.lines = 0
        self.turn: int | None = None
        """Whose turn the latest phase belongs to."""
        self._when, self._side_names = "Set-up", side_names
        for event in events:
            self.add(event)

    def add(self, event: Event) -> None:
        self.lines += isinstance(event, Heading | Note | Rolled)
        if isinstance(event, PhaseBegan):
            self.turn = event.side
            whose = "" if event.side is None else f"{self._side_names[event.side]} · "
            self._when = f"Round {event.round} · {whose}{event.phase}"
        elif isinstance(event, Heading):
            self.entries.append(Entry(event, self._when))
        elif isinstance(event, Note | Rolled):
            if not self.entries or self.entries[-1].when != self._when:
                self.entries.append(Entry(Heading(None, ""), self._when))
            self.entries[-1].rows.append(event)
