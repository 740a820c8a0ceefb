"""The turn controller. It runs steps until a player has a real choice, and knows no edition."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wargame.engine.decisions import Answer, Decision
from wargame.engine.dice import Dice
from wargame.engine.events import Event
from wargame.engine.hooks import Flow
from wargame.engine.play import Play
from wargame.engine.record import LoadedStep, PlayedStep
from wargame.engine.rules import Rules
from wargame.engine.state import State
from wargame.errors import IllegalAnswer
from wargame.table.bases import Bases


class Position(NamedTuple):
    """Any moment of a battle: the state at the last step boundary, and the answers and dice since."""

    checkpoint: State
    answers: tuple[Answer, ...] = ()
    dice: tuple[int, ...] = ()


def _plain(answer: Any) -> Any:
    """A copy that is just as it will be when read back from a save."""
    if isinstance(answer, dict):
        return {key: _plain(value) for key, value in answer.items()}
    return [_plain(item) for item in answer] if isinstance(answer, list | tuple) else answer


class Controller:
    def __init__(
        self,
        rules: Rules,
        seed: int,
        position: Position,
        history: Sequence[PlayedStep | LoadedStep] = (),
        log: Sequence[Event] = (),
        bases: Bases | None = None,
    ) -> None:
        """`history` and `log` reach up to the position's checkpoint."""
        self.history = list(history)
        self.play = Play(rules, position.checkpoint.copy(), Dice(seed, position.dice), list(log), bases or Bases())
        self.pending: Decision | None = None
        self.log_at_checkpoint = len(log)
        self._checkpoint = position.checkpoint
        self._answers: list[Answer] = []
        self._step: Flow[None] | None = None
        self._run(None)
        for answer in position.answers:
            self.answer(answer)

    @property
    def position(self) -> Position:
        return Position(self._checkpoint, tuple(self._answers), tuple(self.play.dice.rolled))

    def answer(self, answer: Answer) -> None:
        if self.pending is None:
            raise IllegalAnswer("The battle is over.")
        meaning = self.pending.read(answer)
        self._answers.append(_plain(answer))
        self._run(meaning)

    def _run(self, meaning: Any) -> None:
        state = self.play.state
        self.pending = None
        while self._step or not state.result:
            if self._step is None:
                step, state.agenda = state.agenda[0], state.agenda[1:]
                self._step, meaning = self.play.rules.steps.run(self.play, step), None
            try:
                decision = self._step.send(meaning)
            except StopIteration:
                self._close_step()
                continue
            if state.result:
                # The battle ended in mid-step, so what the step still asks is moot.
                self._close_step()
                continue
            # Models that belong to no player act by the rules alone, which the default spells out.
            only = decision.only() if decision.player < len(state.sides) else decision.default
            if only is None:
                self.pending = decision
                return
            meaning = decision.read(only)

    def _close_step(self) -> None:
        play = self.play
        after = play.state.copy(share_with=self._checkpoint)
        events = play.log[self.log_at_checkpoint :]
        self.history.append(PlayedStep(self._checkpoint, after, self._answers, play.dice.rolled, events))
        self._checkpoint, self._answers, self._step = after, [], None
        self.log_at_checkpoint = len(play.log)
        play.dice.rolled = []
