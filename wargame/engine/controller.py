"""The turn controller. It runs steps until a player has a real choice, and knows no edition."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.dice import Dice
from wargame.engine.events import Event, Heading, Reasoned
from wargame.engine.hooks import Flow
from wargame.engine.own_dice import DiceWanted
from wargame.engine.packing import LARGE, Packed, PackedStep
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
    reasons: tuple[tuple[int, str], ...] = ()
    """Each with the index of its answer."""


def plain(answer: Any) -> Any:
    """A copy that is just as it will be when read back from a save."""
    if isinstance(answer, dict):
        return {key: plain(value) for key, value in answer.items()}
    return [plain(item) for item in answer] if isinstance(answer, list | tuple) else answer


def _is_routine(decision: Decision, answer: Answer) -> bool:
    if isinstance(decision, ChooseModels) and decision.activates:
        return not isinstance(answer, str)
    declined = any(option.passes and option.id == answer for option in decision.options)
    return decision.interruption is not None and (declined or not decision.matters)


class Controller:
    def __init__(
        self,
        rules: Rules,
        seed: int,
        position: Position,
        history: Sequence[PlayedStep | LoadedStep] = (),
        log: Sequence[Event] = (),
        bases: Bases | None = None,
        typists: tuple[int, ...] = (),
    ) -> None:
        """`history` and `log` reach up to the position's checkpoint."""
        self.history = list(history)
        self.play = Play(rules, position.checkpoint.copy(), Dice(seed, position.dice), list(log), bases or Bases())
        self.play.typists = typists
        self.pending: Decision | None = None
        self.log_at_checkpoint = len(log)
        self._checkpoint = position.checkpoint
        self._packed: Packed | None = None
        """The checkpoint, as a large battle's history has it."""
        self._answers: list[Answer] = []
        self._reasons: tuple[tuple[int, str], ...] = ()
        self._untold: tuple[Reasoned, int] | None = None
        """The last answer's reason, and how long the log was when it was given."""
        self._step: Flow[None] | None = None
        self._run(None)
        reasons = dict(position.reasons)
        for index, answer in enumerate(position.answers):
            self.answer(answer, reasons.get(index, ""))

    @property
    def position(self) -> Position:
        return Position(self._checkpoint, tuple(self._answers), tuple(self.play.dice.rolled), self._reasons)

    def answer(self, answer: Answer, why: str = "") -> None:
        if self.pending is None:
            raise IllegalAnswer("The battle is over.")
        meaning = self.pending.read(answer)
        if why:
            self._keep_reason(self.pending, answer, why)
        self._answers.append(plain(answer))
        self._run(meaning)

    def _keep_reason(self, decision: Decision, answer: Answer, why: str) -> None:
        """While a side holds a secret, any of its reasons could give that away."""
        side = decision.player
        only_for = side if decision.secret or self.play.state.sides[side].secrets else None
        reason = Reasoned(side, why, decision.actor, routine=_is_routine(decision, answer), only_for=only_for)
        self._reasons += ((len(self._answers), why),)
        self._untold = reason, len(self.play.log)

    def _tell_reason(self) -> None:
        """Under the heading that the answer led to, or else the one that its step is under."""
        if self._untold is None:
            return
        (reason, given), log, self._untold = self._untold, self.play.log, None
        headings = [
            (at, event)
            for at, event in enumerate(log[self.log_at_checkpoint :], self.log_at_checkpoint)
            if isinstance(event, Heading)
        ]
        led_to = next((at for at, heading in headings if at >= given and heading.side == reason.side), None)
        if led_to is not None and not reason.routine:
            log.insert(led_to + 1, reason)
        else:
            log.insert(given, replace(reason, alone=not any(at < given for at, _ in headings)))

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
            except DiceWanted as wanted:
                decision = wanted.decision
            if state.result:
                # The battle ended in mid-step, so what the step still asks is moot.
                self._close_step()
                continue
            # Models that belong to no player act by the rules alone, which the default spells out.
            only = decision.only() if decision.player < len(state.sides) else decision.default
            if only is None:
                self.pending = decision
                self._tell_reason()
                return
            meaning = decision.read(only)

    def _close_step(self) -> None:
        self._tell_reason()
        play = self.play
        after = play.state.copy(share_with=self._checkpoint)
        events = play.log[self.log_at_checkpoint :]
        if len(after.models) < LARGE:
            self.history.append(PlayedStep(self._checkpoint, after, self._answers, play.dice.rolled, events))
        else:
            before = self._packed or Packed.of(self._checkpoint)
            self._packed = Packed.of(after, before)
            self.history.append(PackedStep(before, self._packed, self._answers, play.dice.rolled, events))
        self._checkpoint, self._answers, self._reasons, self._step = after, [], (), None
        self.log_at_checkpoint = len(play.log)
        play.dice.rolled = []
