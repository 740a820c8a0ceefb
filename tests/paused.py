"""A battle that waits between the steps that a test runs in it. `hive` and `army` set one up for their editions."""

from wargame.engine.battle import Battle
from wargame.engine.controller import Position
from wargame.engine.decisions import Decision, Option
from wargame.engine.events import Heading, Note, Rolled
from wargame.engine.state import Step

PAUSE = Step("pause_for_the_test")


def pause_for_the_test(play):
    """It has to be added to the edition's steps."""
    play.then(PAUSE)
    options = (Option("go", "Go"), Option("on", "On"))
    yield Decision(player=0, kind="paused", title="Paused", prompt="", options=options, suggest="go")


class Paused:
    """Every die has to be given. Decisions that a player would not be asked by default (`matters` is false) take their
    default, unless their kind is in `asks`. So does any decision whose kind is in `skips`.
    """

    def __init__(self, rules, state, asks, skips):
        self.rules, self.asks, self.skips = rules, asks, skips
        state.agenda = (PAUSE,)
        self.battle = Battle(rules, 0, Position(state))
        self.play.dice.roll, self.dice = self._roll, []

    def _roll(self, counter, sides):
        assert self.dice, f"another die (of {sides} sides) is needed after: {self.log[-4:]}"
        assert 1 <= self.dice[0] <= sides
        return self.dice.pop(0)

    @property
    def play(self):
        return self.battle.controller.play

    @property
    def state(self):
        return self.battle.state

    @property
    def pending(self):
        return self.battle.pending

    @property
    def options(self):
        return [option.id for option in self.pending.legal_options]

    @property
    def log(self):
        events = [event for event in self.play.log if isinstance(event, Heading | Note | Rolled)]
        return [f"{e.label}: {' '.join(map(str, e.dice))}" if isinstance(e, Rolled) else e.text for e in events]

    def __getitem__(self, number):
        return self.state.models[number]

    def do(self, *answers, dice=()):
        """Dice that are left over stay for the next call; `t.dice` shows them."""
        self.dice += dice
        for answer in answers:
            self.battle.answer(answer)
            while (asked := self.pending) and (
                asked.kind in self.skips or not (asked.matters or asked.kind in self.asks)
            ):
                self.battle.answer(asked.default)
        return self

    def steps(self, *steps, dice=()):
        """Runs these next. The test must be paused."""
        assert self.pending.kind == "paused", self.pending.title
        self.play.then(*steps)
        return self.do("go", dice=dice)

    def prepare(self, dice=()):
        """Takes everyone off the table, and starts the battle from its very beginning."""
        first = self.rules.first_state()
        self.state.models, self.state.round, self.state.phase, self.state.notes = first.models, 0, "", {}
        return self.steps(*first.agenda, dice=dice)
