"""The battle log's contents: events gathered into entries."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from wargame.engine.events import Event, Heading, Note, PhaseBegan, Reasoned, Rolled
from wargame.engine.rules import Rules


@dataclass
class Entry:
    heading: Heading
    when: str
    rows: list[Note | Rolled] = field(default_factory=list)
    reasons: list[Reasoned] = field(default_factory=list)
    aside: bool = False
    """It is there only for its reasons."""


def _refines(reason: Reasoned, earlier: Reasoned) -> bool:
    """As where a model has chosen to run, and now says where to."""
    return (
        reason.model is not None
        and reason.model == earlier.model
        and reason.text.split()[:1] == earlier.text.split()[:1]
    )


class Journal:
    def __init__(self, events: Iterable[Event], rules: Rules, name_of: Callable[[int], str]) -> None:
        self.entries: list[Entry] = []
        self.explained: list[Entry] = []
        """The same, and between them an aside for each reason that stands alone."""
        self.events: list[Event] = []
        """All that have been shown."""
        self.lines = 0
        self.turn: int | None = None
        """Whose turn the latest phase belongs to."""
        self._when, self._rules, self._name_of = "Set-up", rules, name_of
        for event in events:
            self.add(event)

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.lines += isinstance(event, Heading | Note | Rolled | Reasoned)
        if isinstance(event, PhaseBegan):
            self.turn = event.side
            self._when = self._rules.when(event.round, event.phase, event.side)
        elif isinstance(event, Heading):
            self._open(event)
        elif isinstance(event, Reasoned):
            self._explain(event)
        elif isinstance(event, Note | Rolled):
            if not self.entries or self.entries[-1].when != self._when:
                self._open(Heading(None, ""))
            self.entries[-1].rows.append(event)

    def _open(self, heading: Heading) -> None:
        self.entries.append(Entry(heading, self._when))
        self.explained.append(self.entries[-1])

    def _explain(self, reason: Reasoned) -> None:
        if reason.alone and reason.routine:
            return
        if reason.alone or not self.entries:
            name = self._rules.side_names[reason.side] if reason.model is None else self._name_of(reason.model)
            entry = Entry(Heading(reason.side, name), self._when, aside=True)
            self.explained.append(entry)
        else:
            entry = self.entries[-1]
        if reason.model is not None and not entry.reasons and entry is self.explained[-1]:
            entry.reasons += self._led_up_to(reason.model)
        if reason.side != entry.heading.side:
            reason = replace(reason, text=f"{self._rules.side_names[reason.side]}: {reason.text}")
        if all(reason.text != told.text for told in entry.reasons):
            if entry.reasons and not reason.routine and _refines(reason, entry.reasons[-1]):
                entry.reasons.pop()
            entry.reasons.append(reason)

    def _led_up_to(self, model: int) -> list[Reasoned]:
        """Takes out the aside just before the newest entry, if that was the same model making up its mind."""
        before = self.explained[-2] if len(self.explained) > 1 else None
        if before and before.aside and before.when == self._when and before.reasons[0].model == model:
            return self.explained.pop(-2).reasons
        return []
