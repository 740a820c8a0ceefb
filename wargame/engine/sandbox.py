"""A battle that starts from a position made by hand."""

import json
from contextlib import suppress

from wargame.engine.battle import Battle
from wargame.engine.controller import Controller, Position
from wargame.engine.corrections import Draft, Opening, Referee, scratch
from wargame.engine.events import Event, Heading, Moved, Note
from wargame.engine.record import PlayedStep
from wargame.engine.rules import Rules
from wargame.engine.state import State, Step
from wargame.engine.timeline import Timeline
from wargame.errors import IllegalAnswer

ARRANGING = Step("sandbox")


def _until_the_first_round(rules: Rules, seed: int, state: State) -> State:
    """Every decision takes its default."""
    controller = Controller(rules, seed, Position(state))
    while controller.pending and not controller.play.state.round:
        controller.answer(controller.pending.default)
    played = (step for step in controller.history if isinstance(step, PlayedStep))
    return next((step.before for step in played if step.after.round), controller.position.checkpoint).copy()


class Sandbox:
    """It begins as the mission would set itself up, so that its markers, zones and roles are there."""

    def __init__(self, referee: Referee, rules: Rules, seed: int, opening: Opening = Opening()) -> None:  # noqa: B008
        self.referee, self.rules = referee, rules
        self._deployed = _until_the_first_round(rules, seed, rules.first_state())
        if prelude := referee.prelude():
            self._deployed.agenda = prelude + self._deployed.agenda
            self._deployed = _until_the_first_round(rules, seed, self._deployed)
        self.draft = Draft(referee, rules, self._deployed)
        self.open_at(opening)

    def open_at(self, opening: Opening) -> None:
        """The corrections are made again, since how long a state lasts may depend on the turn."""
        limits = (self.referee.last_round(self.rules) + 1, len(self.rules.phases), len(self._deployed.sides))
        if opening.round < 1 or not all(0 <= value < limit for value, limit in zip(opening, limits, strict=False)):
            raise IllegalAnswer("The battle has no such round, phase or side.")
        play, made = scratch(self.rules, self._deployed), self.draft.corrections
        self.referee.open_at(play, opening)
        play.state.round, play.state.phase = opening.round, self.rules.phases[opening.phase]
        self.opening, self.draft = opening, Draft(self.referee, self.rules, play.state)
        for correction in made:
            with suppress(IllegalAnswer):
                self.draft.add(correction)

    def battle(self, seed: int) -> Battle:
        """Its first step leads from the mustered teams to this position, so that it replays like any other."""
        rules, play = self.rules, scratch(self.rules, self.draft.play.state)
        self.referee.open_at(play, self.opening)
        self.referee.conclude(play)
        state, start = play.state, f"round {self.opening.round}, with the {rules.phases[self.opening.phase]} phase"
        log: list[Event] = [Heading(None, "Sandbox"), Note(f"The position is set by hand. Play starts in {start}.")]
        log += [Moved(model.id, (model.body.point,)) for model in state.models if model.on_table] + play.log
        step = PlayedStep(rules.first_state(), state, [], [], log, ARRANGING)
        return Battle(rules, seed, Position(state), [step], log)


def afresh(battle: Battle, seed: int) -> Battle:
    """The same battle from its start, which for a sandbox is the position that was made."""
    history = battle.controller.history
    if history and json.loads(history[0].text).get("step") == [ARRANGING.name, []]:
        return Timeline(battle).branch(1, battle.rules, seed)
    return Battle(battle.rules, seed)
