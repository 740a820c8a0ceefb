"""Goes through a battle's record again, decision by decision."""

import json
from collections.abc import Collection, Iterator
from typing import NamedTuple

from wargame.engine.battle import Battle
from wargame.engine.controller import Controller, Position
from wargame.engine.decisions import Answer
from wargame.engine.record import Json, LoadedStep, PlayedStep, decode_state, encode_state, patched
from wargame.engine.rules import Rules
from wargame.engine.views import View
from wargame.errors import MISFITS, WargameError


class Record(NamedTuple):
    """A battle's finished steps, as the JSON that a save holds."""

    start: str
    steps: list[str]


class Moment(NamedTuple):
    step: int
    view: View
    """That of the side that had to decide. It is good until the next moment is asked for."""
    answer: Answer


def start_of(battle: Battle) -> str:
    """The JSON of the state that the first patch applies to."""
    first = next(iter(battle.controller.history), None)
    if isinstance(first, LoadedStep):
        return first.start or battle.rules.start_json
    return json.dumps(encode_state(first.before if first else battle.controller.position.checkpoint))


def record_of(battle: Battle) -> Record:
    return Record(start_of(battle), [step.text for step in battle.controller.history])


class Replay:
    def __init__(self, rules: Rules, record: Record) -> None:
        self.rules, self.record = rules, record
        self.skipped = 0
        """The steps so far that did not lead where the record says."""

    def moments(self, sides: Collection[int]) -> Iterator[Moment]:
        """Each decision that one of these sides answered."""
        after = json.loads(self.record.start)
        for number, text in enumerate(self.record.steps):
            step, before = json.loads(text), after
            try:
                after = patched(before, step.get("patch", {}))
                deciders = self._deciders(before, step, after) if "answers" in step else []
            except (WargameError, *MISFITS):
                self.skipped += 1
                continue
            if last := max((place + 1 for place, side in enumerate(deciders) if side in sides), default=0):
                controller = self._open(before, step)
                for place, side in enumerate(deciders[:last]):
                    if place:
                        controller.answer(step["answers"][place - 1])
                    if side in sides:
                        yield Moment(number, View(controller, side), step["answers"][place])

    def _open(self, state: Json, step: Json) -> Controller:
        return Controller(self.rules, 0, Position(decode_state(state), (), tuple(step.get("dice", ()))))

    def _deciders(self, before: Json, step: Json, after: Json) -> list[int]:
        """Who gave each of the step's answers. Raises unless they lead to the recorded state."""
        controller, deciders = self._open(before, step), []
        for answer in step["answers"]:
            if controller.history or controller.pending is None:
                raise ValueError("the step ends before its answers do")
            deciders.append(controller.pending.player)
            controller.answer(answer)
        played = controller.history[0]
        if not isinstance(played, PlayedStep) or played.after != decode_state(after):
            raise ValueError("the step leads elsewhere")
        return deciders
