"""A battle: ask what is pending, answer it, look at it as one player, copy it, take an answer back."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property, partial
from typing import NamedTuple

from wargame.engine.controller import Controller, Position
from wargame.engine.corrections import Correction, Referee, scratch
from wargame.engine.decisions import Answer, Decision
from wargame.engine.dice import Dice
from wargame.engine.events import Event
from wargame.engine.own_dice import OwnDice
from wargame.engine.players import HUMAN
from wargame.engine.record import LoadedStep, PlayedStep
from wargame.engine.rules import Rules
from wargame.engine.state import Result, State, Step
from wargame.engine.switches import OWN_DICE, REFEREE
from wargame.engine.views import View
from wargame.errors import IllegalAnswer, MalformedAnswer


class _Bookmark(NamedTuple):
    player: int
    position: Position
    steps: int
    events: int


class Waypoint(NamedTuple):
    """A decision that practice can go back to: so many steps, and then so many answers and dice."""

    step: int
    answers: int
    dice: int
    seed: int
    side: int
    when: str
    what: str

    @property
    def place(self) -> tuple[int, int, int]:
        return self.step, self.answers, self.dice


class Battle:
    _start: Callable[[], Controller]

    def __init__(
        self,
        rules: Rules,
        seed: int,
        position: Position | None = None,
        history: Sequence[PlayedStep | LoadedStep] = (),
        log: Sequence[Event] = (),
        own_dice: bool | None = None,
    ) -> None:
        """Unless it is given, the referee's switch says whether people type in their `own_dice`."""
        self.rules, self.seed = rules, seed
        self.own_dice = rules.setup.switches.get(REFEREE) == OWN_DICE if own_dice is None else own_dice
        start = position or Position(rules.first_state())
        self.controller = Controller(rules, seed, start, history, log, typists=self._typists)
        self.waypoints: list[Waypoint] = []
        self._bookmarks: list[_Bookmark] = []
        self.notice = ""
        """What the player should know about how it was opened."""
        self.fatal: Answer | None = None
        """The last answer, if the rules failed in playing it."""

    @cached_property
    def controller(self) -> Controller:
        """A copy has none until it is first used. Then it plays the step that was under way again."""
        controller = self._start()
        del self._start
        return controller

    @property
    def _typists(self) -> tuple[int, ...]:
        players = self.rules.setup.players if self.own_dice else ()
        return tuple([side for side, player in enumerate(players) if player == HUMAN])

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
        """Plays on to the next real choice, and logs the reason. If it raises, nothing has changed."""
        if (asked := self.pending) is None:
            raise IllegalAnswer("The battle is over.")
        bookmark, learnt, self.fatal = self._bookmark(asked.player), self.learnt, None
        try:
            if isinstance(asked, OwnDice):
                self._give_dice(asked, answer)
            else:
                self.controller.answer(answer, why)
        except Exception as error:
            if self.pending is not asked:
                self._go_back(bookmark)
            if self.pending is not asked or not isinstance(error, IllegalAnswer | MalformedAnswer):
                self.fatal = answer
            raise
        self._keep(bookmark, learnt)

    def _keep(self, bookmark: _Bookmark, learnt: tuple[int, int]) -> None:
        if self.learnt != learnt:
            self._bookmarks = []
        elif self.undoer == bookmark.player:
            self._bookmarks.append(bookmark)
        else:
            self._bookmarks = [bookmark]

    def _give_dice(self, asked: OwnDice, answer: Answer) -> None:
        faces, old, rolled = asked.read(answer), self.controller, self.state.dice_rolled
        if isinstance(faces, str):
            dice = [Dice(self.seed).roll(rolled + 1 + n, 6) for n in range(asked.count)]
        else:
            dice = [-face for face in faces]
        position = old.position._replace(dice=(*old.position.dice, *dice))
        self._resume(position, old.history, old.play.log[: old.log_at_checkpoint])

    def _resume(self, position: Position, history: Sequence[PlayedStep | LoadedStep], log: Sequence[Event]) -> None:
        bases = self.controller.play.bases
        self.controller = Controller(self.rules, self.seed, position, history, log, bases, self._typists)

    def type_dice(self, wanted: bool) -> None:
        """From the next roll on. What undo could take back stays as it is."""
        self._require_referee()
        self.own_dice = wanted
        self.controller.play.typists = self._typists

    def _require_referee(self) -> None:
        if not self.rules.switched_on(REFEREE):
            raise IllegalAnswer("This battle has no referee.")

    def between_actions(self, referee: Referee) -> bool:
        """Nothing has been chosen or rolled in the step that is under way, so it can begin again after a correction."""
        checkpoint, answers, dice, _ = self.controller.position
        if self.pending is None or not checkpoint.round or answers or dice:
            return False
        return referee.may_step_in(checkpoint.agenda[0])

    def correct(self, referee: Referee, corrections: Sequence[Correction]) -> None:
        """Makes them one step of the record, before the one under way. If any is refused, nothing changes."""
        self._require_referee()
        if self.pending is None or not self.between_actions(referee):
            raise IllegalAnswer("Corrections are made between actions, once the battle has begun.")
        old, bookmark, rolled = self.controller, self._bookmark(self.pending.player), self.state.dice_rolled
        before = old.position.checkpoint
        play = scratch(self.rules, before, old.play.bases)
        play.heading(None, "Referee")
        for correction in corrections:
            referee.apply(play, correction)
        referee.conclude(play)
        step = PlayedStep(before, play.state.copy(share_with=before), [], [], play.log, Step("correction"))
        self._resume(Position(step.after), [*old.history, step], old.play.log[: old.log_at_checkpoint] + play.log)
        self._keep(bookmark, (rolled, 0))

    @property
    def place(self) -> tuple[int, int, int]:
        """As a waypoint counts it."""
        _, answers, dice, _ = self.controller.position
        return len(self.controller.history), len(answers), len(dice)

    def view(self, player: int | None) -> View:
        """The battle as one side knows it, or as an onlooker does."""
        return View(self.controller, player)

    def copy(self) -> "Battle":
        """An independent battle that will roll the same dice."""
        controller = self.controller
        log = controller.play.log[: controller.log_at_checkpoint]
        start = controller.position, controller.history.copy(), log
        twin = copy(self)
        del twin.controller
        twin._start = partial(Controller, self.rules, self.seed, *start, typists=self._typists)
        twin.notice, twin.fatal = "", None
        twin._bookmarks, twin.waypoints = self._bookmarks.copy(), self.waypoints.copy()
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
        self._go_back(self._bookmarks.pop())
        place = self.place
        self.waypoints = [each for each in self.waypoints if each.place < place]

    def _go_back(self, mark: _Bookmark) -> None:
        old = self.controller
        self._resume(mark.position, old.history[: mark.steps], old.play.log[: mark.events])

    def _bookmark(self, player: int) -> _Bookmark:
        controller = self.controller
        return _Bookmark(player, controller.position, len(controller.history), controller.log_at_checkpoint)

    @property
    def learnt(self) -> tuple[int, int]:
        """Changes with every die and every secret that is revealed."""
        play = self.controller.play
        return play.state.dice_rolled, play.revelations
