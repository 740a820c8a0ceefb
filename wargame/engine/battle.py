"""A battle: ask what is pending, answer it, look at it as one player, copy it, take an answer back."""

from collections.abc import Sequence
from typing import NamedTuple

from wargame.engine.controller import Controller, Position
from wargame.engine.decisions import Answer, Decision
from wargame.engine.events import Event
from wargame.engine.record import LoadedStep, PlayedStep
from wargame.engine.rules import Rules
from wargame.engine.state import Result, State
from wargame.engine.views import View
from wargame.errors import IllegalAnswer


class _Bookmark(NamedTuple):
    player: int
    position: Position
    steps: int
    events: int


class Battle:
    def __init__(
        self,
        rules: Rules,
        seed: int,
        position: Position | None = None,
        history: Sequence[PlayedStep | LoadedStep] = (),
        log: Sequence[Event] = (),
    ) -> None:
        self.rules, self.seed = rules, seed
        self.controller = Controller(rules, seed, position or Position(rules.first_state()), history, log)
        self._bookmarks: list[_Bookmark] = []

    @property
    def state(self) -> State:
        return self.controller.play.state

    @property
    def pending(self) -> Decision | None:
        """The decision that the battle waits for, or None when it is over."""
        return self.controller.pending

    @property
    def result(self) -> Result | None:
        return self.state.result

    def answer(self, answer: Answer, why: str = "") -> None:
        """Plays on to the next real choice, and logs the reason. A refused answer raises and changes nothing."""
        if self.pending is None:
            raise IllegalAnswer("The battle is over.")
        bookmark, learnt = self._bookmark(self.pending.player), self.learnt
        self.controller.answer(answer, why)
        if self.learnt != learnt or self.undoer != bookmark.player:
            self._bookmarks = []
        if self.learnt == learnt:
            self._bookmarks.append(bookmark)

    def view(self, player: int | None) -> View:
        """The battle as one side knows it, or as an onlooker does."""
        return View(self.controller, player)

    def copy(self) -> "Battle":
        """An independent battle that will roll the same dice."""
        controller = self.controller
        log = controller.play.log[: controller.log_at_checkpoint]
        twin = Battle(self.rules, self.seed, controller.position, controller.history, log)
        twin._bookmarks = self._bookmarks.copy()
        return twin

    @property
    def undo_depth(self) -> int:
        return len(self._bookmarks)

    @property
    def undoer(self) -> int | None:
        """Whose answer `undo` would take back."""
        return self._bookmarks[-1].player if self._bookmarks else None

    def undo(self) -> None:
        if not self._bookmarks:
            raise IllegalAnswer("Undo stops at the last die, revealed secret or answer of another player.")
        mark, old = self._bookmarks.pop(), self.controller
        history, log = old.history[: mark.steps], old.play.log[: mark.events]
        self.controller = Controller(self.rules, self.seed, mark.position, history, log, old.play.bases)

    def _bookmark(self, player: int) -> _Bookmark:
        controller = self.controller
        return _Bookmark(player, controller.position, len(controller.history), controller.log_at_checkpoint)

    @property
    def learnt(self) -> tuple[int, int]:
        """Changes with every die and every secret that is revealed."""
        return self.state.dice_rolled, self.controller.play.revelations
