"""One battle being played in the window: who answers what, undo, and saving."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from wargame.ai import Choice
from wargame.ai.plans import label_of
from wargame.ai.thinker import Thinker
from wargame.engine.battle import Battle, Waypoint
from wargame.engine.corrections import Correction, Referee
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.own_dice import OwnDice
from wargame.engine.players import HUMAN
from wargame.engine.practice import rewound
from wargame.engine.record import PlayedStep
from wargame.engine.state import State
from wargame.engine.switches import PRACTICE
from wargame.errors import IllegalAnswer
from wargame.files.autosave import Autosave
from wargame.files.settings import Ask, Settings, Speed
from wargame.ui.battle.playback import Playback
from wargame.ui.practice.referees import referee_of

SLICE = 0.0015
"""Seconds of a frame that may go on answering for people and the computer."""
FELL_BACK = "The computer failed to decide, and took the default."
_log = logging.getLogger(__name__)


class _Answered(NamedTuple):
    decision: Decision | None
    """None for a referee's corrections."""
    answer: Answer
    by_hand: bool


class Session:
    def __init__(
        self,
        battle: Battle,
        settings: Callable[[], Settings],
        thinker: Thinker | None = None,
        autosave: Autosave | None = None,
        quick: bool = False,
    ) -> None:
        self.battle, self.settings, self.thinker, self.autosave = battle, settings, thinker, autosave
        self.humans = [side for side, player in enumerate(battle.rules.setup.players) if player == HUMAN]
        self.quick = quick
        """Every decision of the set-up takes its default."""
        self.deploying_by_itself: set[int] = set()
        self.armed: set[tuple[int, str]] = set()
        """Tactics that a side wants to be offered at the next chance, whatever its settings."""
        self.viewer = self.humans[0] if self.humans else None
        self.awaited: int | None = None
        """The side that must take the seat before the view may pass to it."""
        self.latest_choice: ChooseModels | None = None
        """The last choice of who acts that was answered."""
        self.referee_called = False
        self.given = 0
        """Counts the answers given by hand."""
        self.undo_barrier = "There is nothing to take back."
        self._rewound_to: Decision | None = None
        """It is asked again, whatever the settings say."""
        self._answered: list[_Answered] = []
        self._unsaved = False
        """The last answer has taken all of a frame, and is saved in the next."""
        self._follow_the_turn(opening=True)
        self.playback = Playback(battle.view(self.viewer))
        # A position that was made by hand is worth keeping before anybody has answered.
        if isinstance(first := next(iter(battle.controller.history), None), PlayedStep) and first.by_hand:
            self._save()

    @property
    def decision(self) -> Decision | None:
        """What a person has to decide just now."""
        pending = self.battle.pending
        if pending is None or self.playback.busy or pending.player not in self.humans or self._decides_itself(pending):
            return None
        return pending if self.awaited is None else None

    @property
    def over(self) -> bool:
        return self.battle.pending is None and not self.playback.busy

    @property
    def stuck(self) -> bool:
        """A rule refused to go on."""
        return self.battle.fatal is not None

    @property
    def thinking(self) -> bool:
        return self.battle.pending is not None and self.battle.pending.player not in self.humans

    @property
    def referee(self) -> Referee:
        return referee_of(self.battle.rules.setup.edition)

    @property
    def halted(self) -> bool:
        """Nothing goes on until the referee has stepped in."""
        return self.referee_called and self.battle.between_actions(self.referee)

    def update(self, seconds: float) -> None:
        """Short of instant speed, a costly answer has a frame to itself, and what comes of it is shown in the next."""
        self._catch_up_on_saving()
        speed, was_busy = self.settings().speed, self.playback.busy
        self.playback.advance(seconds * (8 if self.quick and not self.playback.view.state.round else 1), speed)
        if was_busy and speed is not Speed.INSTANT:
            return
        deadline = time.perf_counter() + SLICE
        while (pending := self.battle.pending) and not self.playback.busy and not self.halted:
            if self._decides_itself(pending):
                self._play(pending.default, by_hand=False)
            elif self.thinking and self.thinker and (choice := self.thinker.poll(self.battle)):
                self._answer_for_the_computer(pending, choice)
            else:
                return
            late = time.perf_counter() > deadline
            if speed is Speed.INSTANT or not late:
                self._show_answer(speed)
            if late:
                return

    def _answer_for_the_computer(self, decision: Decision, choice: Choice) -> None:
        try:
            self._play(choice.answer, False, FELL_BACK if choice.fell_back else choice.why)
        except IllegalAnswer as refusal:
            if self.battle.pending is not decision:
                raise
            # It was worked out in a view, which lacks the other sides' secrets.
            _log.error("The computer's answer to '%s' is refused, so it takes the default: %s", decision.title, refusal)
            self._play(decision.default, False, FELL_BACK)

    def hurry(self) -> None:
        """Skips what is left to be played out, as the player has already gone on to something else."""
        self.playback.advance(0, Speed.INSTANT)
        while (pending := self.battle.pending) and self._decides_itself(pending):
            self.answer(pending.default, by_hand=False)
            self.playback.advance(0, Speed.INSTANT)

    def _decides_itself(self, decision: Decision) -> bool:
        side = decision.player
        if side not in self.humans or decision is self._rewound_to:
            return False
        if self.battle.state.round == 0 and (
            self.quick or (side in self.deploying_by_itself and decision.shape == "place")
        ):
            return True
        if decision.interruption is None or self._armed_for(decision):
            return False
        ask = self.settings().asks(side, decision.interruption)
        return ask is Ask.NEVER or (ask is Ask.WHEN_IT_MATTERS and not decision.matters)

    def _armed_for(self, decision: Decision) -> set[tuple[int, str]]:
        return self.armed & {(decision.player, option.id.partition(":")[0]) for option in decision.options}

    def answer(self, answer: Answer, by_hand: bool = True) -> None:
        self._play(answer, by_hand)
        self._show_answer(Speed.NORMAL)

    def _show_answer(self, speed: Speed) -> None:
        self._catch_up_on_saving()
        self.playback.advance(0, speed)

    def _play(self, answer: Answer, by_hand: bool, why: str = "") -> None:
        decision = self.battle.pending
        assert decision
        steps = len(self.battle.controller.history)
        waypoint, told = self._waypoint(answer) if by_hand else None, self.battle.controller.play.log
        learnt = self.battle.learnt
        self.battle.answer(answer, why)
        self.given += by_hand
        self._note_barrier(decision, learnt)
        self.battle.waypoints += [waypoint] if waypoint else []
        picks = False
        if isinstance(decision, ChooseModels) and decision.activates:
            self.latest_choice, picks = decision, len(self.battle.controller.history) == steps
        self.armed -= self._armed_for(decision)
        self._keep(_Answered(decision, answer, by_hand))
        # A step that is run again for typed dice may put the computer's reason elsewhere in the log.
        if isinstance(decision, OwnDice) and self.battle.controller.play.log[: len(told)] != told:
            self.playback.restart(self.battle.view(self.viewer))
        else:
            self.playback.expect(self.battle.view(self.viewer), self._stages(steps))
        # Picking a squad is nothing that could be lost.
        self._unsaved |= not (picks and self.playback.of_squads)

    def _note_barrier(self, decision: Decision, learnt: tuple[int, int]) -> None:
        rolled, revealed = (now != then for now, then in zip(self.battle.learnt, learnt, strict=True))
        if rolled or revealed:
            self.undo_barrier = f"Undo stops at the last {'die' if rolled else 'secret that was revealed'}."
        elif decision.player != self.viewer:
            name = self.battle.rules.side_names[decision.player]
            self.undo_barrier = f"Undo stops at the last answer of {name}, even one that changed nothing."

    def _keep(self, answered: _Answered) -> None:
        self._answered.append(answered)
        del self._answered[: max(0, len(self._answered) - self.battle.undo_depth)]
        self._follow_the_turn()

    @property
    def when(self) -> str:
        state, rules = self.battle.state, self.battle.rules
        side = rules.active_side(self.battle.controller.play)
        return rules.when(state.round, state.phase, side) if state.round else "Set-up"

    def _waypoint(self, answer: Answer | None) -> Waypoint | None:
        """For the pending decision or, without an answer, for corrections. A secret answer is not spelt out."""
        battle, decision = self.battle, self.battle.pending
        if decision is None or not battle.rules.switched_on(PRACTICE):
            return None
        what = decision.title
        if answer is None:
            what = "The referee's corrections"
        elif isinstance(decision, OwnDice):
            what = f"Dice: {decision.title}"
        elif not decision.secret and not decision.why_not(answer):
            label = label_of(battle.view(decision.player), answer)
            what = label if label.startswith(what) else f"{what}: {label}"
        side = self.viewer if answer is None and self.viewer is not None else decision.player
        return Waypoint(*battle.place, battle.seed, side, self.when, what)

    @property
    def waypoints(self) -> list[Waypoint]:
        """A side may have passed to the computer since."""
        return [each for each in self.battle.waypoints if each.side in self.humans]

    def rewind(self, waypoint: Waypoint, seed: int | None) -> None:
        """With a seed, the dice are new."""
        self.battle = rewound(self.battle, waypoint, seed)
        self._answered, self.latest_choice, self.quick, self.referee_called = [], None, False, False
        self._rewound_to = self.battle.pending
        self._start_afresh()

    def call_referee(self) -> None:
        """Or calls it off. A model that has only been picked is put down, so that there is no need to wait."""
        self.referee_called = not self.referee_called
        if self.referee_called and self._activation_depth() == len(self._answered) - 1:
            self.deselect()

    def correct(self, corrections: Sequence[Correction]) -> None:
        waypoint = self._waypoint(None)
        self.battle.correct(self.referee, corrections)
        self.battle.waypoints += [waypoint] if waypoint else []
        self.latest_choice = None
        self._keep(_Answered(None, "", by_hand=True))
        self._start_afresh()

    def type_dice(self, wanted: bool) -> None:
        self.battle.type_dice(wanted)
        self._save()

    def _stages(self, first: int) -> list[tuple[int, State]]:
        """The length of the log and the state at the end of each step, from this one on."""
        controller = self.battle.controller
        stages, length = [], controller.log_at_checkpoint
        for step in reversed(controller.history[first:]):
            assert isinstance(step, PlayedStep)
            stages.append((length, step.after))
            length -= len(step.events)
        return stages[::-1]

    @property
    def can_undo(self) -> bool:
        return not self.playback.busy and self.awaited is None and any(answered.by_hand for answered in self._answered)

    def undo(self) -> None:
        """Back to before the last answer given by hand."""
        self._undo_to(max(index for index, answered in enumerate(self._answered) if answered.by_hand))

    def _undo_to(self, depth: int) -> None:
        while len(self._answered) > depth:
            self._answered.pop()
            self.battle.undo()
        self._start_afresh()

    def _start_afresh(self) -> None:
        if self.thinker:
            self.thinker.forget()
        self.deploying_by_itself.clear()
        self._follow_the_turn()
        self.playback.restart(self.battle.view(self.viewer))
        self._save()

    def _activation_depth(self) -> int | None:
        decision = self.decision
        for depth in reversed(range(len(self._answered) if decision else 0)):
            asked, answer, _ = self._answered[depth]
            if asked is None:
                break
            if decision and isinstance(asked, ChooseModels) and asked.activates:
                squad = () if decision.actor is None else self.playback.facts.mates(decision.actor)
                return depth if asked.player == decision.player and answer in [[each] for each in squad] else None
        return None

    @property
    def activation(self) -> ChooseModels | None:
        """The choice of the model that is acting now, for as long as it can be changed."""
        depth = self._activation_depth()
        asked = None if depth is None else self._answered[depth].decision
        return asked if isinstance(asked, ChooseModels) else None

    def deselect(self) -> None:
        if (depth := self._activation_depth()) is not None:
            self._undo_to(depth)

    def answer_instead(self, answer: Answer) -> None:
        """Answers the choice of who acts, taking back the earlier answer to it if there is one."""
        self.deselect()
        self.answer(answer)

    def _follow_the_turn(self, opening: bool = False) -> None:
        """In hot-seat play the view passes to whoever has to decide. If that would show a secret, it waits."""
        pending, self.awaited = self.battle.pending, None
        if pending and pending.player in self.humans and not self._decides_itself(pending):
            involved = [pending.player] if opening or self.viewer is None else [pending.player, self.viewer]
            secret = pending.secret or any(self.battle.state.sides[side].secrets for side in involved)
            changes = pending.player != self.viewer or opening
            if secret and changes and len(self.humans) > 1:
                self.awaited = pending.player
            else:
                self.viewer = pending.player

    def hand_over(self) -> None:
        """What was answered before the curtain cannot be taken back, as that would show it."""
        self.viewer, self.awaited, self._answered = self.awaited, None, []
        self.playback.restart(self.battle.view(self.viewer))

    def _catch_up_on_saving(self) -> None:
        if self._unsaved:
            self._save()

    def _save(self) -> None:
        self._unsaved = False
        if self.autosave:
            self.autosave.keep(self.battle)

    def close(self) -> None:
        self._catch_up_on_saving()
        if self.thinker:
            self.thinker.forget()
        if self.autosave:
            self.autosave.close()
