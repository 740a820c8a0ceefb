"""A campaign that is being played in the window: who answers what, the battle in hand, and saving."""

import time
from collections.abc import Callable
from typing import Any

from wargame.editions.campaign.ledger import Entrant, How
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight
from wargame.engine.battle import Battle
from wargame.engine.players import HUMAN
from wargame.errors import DataError, IllegalAnswer, MalformedAnswer, WargameError
from wargame.files import saves
from wargame.files.campaigns import Kept
from wargame.files.filing import put_away
from wargame.ui.campaign.board import Board
from wargame.ui.campaign.unseen import SLICE, Unseen
from wargame.ui.screen import Window


class Sitting:
    def __init__(self, window: Window, kept: Kept) -> None:
        self.window, self.kept, self.campaign = window, kept, kept.campaign
        self.board = Board(kept)
        self.battle: Battle | None = None
        """The pending fight's."""
        self.unseen: Unseen | None = None
        self.paused = False
        """The computer begins no battle by itself."""
        self.fault = ""
        """Why the computer cannot go on, or the pending fight's file cannot be read."""
        self.unsaved = ""
        """Why the last step is not on disk."""
        self.remark = ""
        self._alarm = ""
        kept.seen = min(kept.seen, self.board.lines)

    @property
    def waits(self) -> bool:
        """Nothing more happens until a person does something."""
        question, people = self.campaign.pending, self.board.people
        if question is None or self.fault:
            return True
        if isinstance(question, Fight):
            open_still = self.battle is not None and not self.battle.result and not self.unseen
            return open_still and (self.paused or any(seat in people for seat in question.seats))
        return self.campaign.is_for_a_person(question) or (self.paused and isinstance(question, Lull))

    @property
    def walking(self) -> bool:
        """The players have yet to be shown what has happened."""
        return self.waits and self.kept.seen < self.board.lines

    @property
    def in_a_lull(self) -> bool:
        return isinstance(self.campaign.pending, Lull) and self.waits and not self.walking

    def update(self) -> None:
        deadline = time.perf_counter() + SLICE
        try:
            while not self.waits and self._go_on() and time.perf_counter() < deadline:
                pass
        except WargameError as error:
            self.cancel()
            self.fault = str(error)
        if self.kept.notice:
            self.window.tell("About this campaign's files", self.kept.notice)
            self.kept.notice = ""
        elif self._alarm:
            alarm, self._alarm = self._alarm, ""
            raise DataError(f"{alarm}\nPlay goes on, and saving is tried again at every step.")

    def _go_on(self) -> bool:
        """Returns whether there may be more to do in this frame."""
        question = self.campaign.pending
        assert question
        if not isinstance(question, Fight):
            self._take(question.default)
        elif self.battle is None:
            self.battle = self.kept.battle()
        elif self.battle.result:
            self._report(question, self.battle, "played" if HUMAN in question.rules.setup.players else "resolved")
        elif self.unseen is None:
            self.resolve()
        else:
            if battle := self.unseen.poll():
                self._report(question, battle, "resolved")
            return False
        return True

    def _report(self, fight: Fight, battle: Battle, how: How) -> None:
        self._write(lambda: self.kept.battle_file.store(saves.dumps(battle)))
        self._take(fight.outcome_of(battle, how))

    def _take(self, answer: Any) -> None:
        try:
            self.campaign.answer(answer)
        except WargameError:
            # A rule that fails takes the campaign back to the step's start, and it asks afresh.
            if self.campaign.run is not self.board.run:
                self.board = Board(self.kept)
            raise
        self._moved_on()

    def _moved_on(self) -> None:
        self.board, self.battle, self.unseen, self.fault, self.remark = Board(self.kept), None, None, "", ""
        if self.board.people:
            self.paused = False
        elif not self.paused:
            self.kept.seen = self.board.lines
        self.save()

    def answer(self, answer: Any) -> None:
        """A person's."""
        try:
            self._take(answer)
        except (IllegalAnswer, MalformedAnswer) as refusal:
            raise DataError(str(refusal)) from None

    def order(self, do: str, **details: Any) -> None:
        """The players need no walk through what they have just ordered. If it leaves no person, the computer waits."""
        self.paused, seen = True, self.kept.seen
        self.answer({"do": do, **details})
        for entry in self.board.after(seen)[:1]:
            self.remark = "" if do == "end" else entry.lines[0].text
            self.see(1)

    def join(self, entrant: Entrant) -> None:
        self.campaign.join(entrant)
        self._moved_on()

    def see(self, lines: int) -> None:
        """So many more of the journal's."""
        self.kept.seen = min(self.kept.seen + lines, self.board.lines)
        self.save()

    def resolve(self) -> None:
        assert self.battle
        self.unseen = Unseen(self.window.thinker, self.battle)

    def cancel(self) -> None:
        if self.unseen:
            self.unseen.cancel()
            self.unseen, self.paused = None, True

    def start_afresh(self) -> None:
        """In place of a battle whose file is damaged."""
        put_away(self.kept.battle_path())
        self.battle, self.fault = None, ""

    def save(self) -> None:
        self._write(self.kept.save)

    def _write(self, write: Callable[[], object]) -> None:
        """Of failures in a row, the first gets a message."""
        try:
            write()
            self.unsaved = ""
        except DataError as error:
            self._alarm, self.unsaved = self._alarm if self.unsaved else f"Not saved. {error}", str(error)
