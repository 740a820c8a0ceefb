"""The coach of a guided battle. It follows no script: each decision is met with the first cue that fits it."""

from collections import deque
from collections.abc import Iterable
from typing import Any, NamedTuple

from wargame.ai import choose, whim
from wargame.engine.attacks import Attack
from wargame.engine.battle import Battle
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.events import Event, Heading, PhaseBegan, Rolled
from wargame.engine.moves import Move, along
from wargame.engine.players import RECRUIT
from wargame.engine.squads import SquadMove, placed
from wargame.files.glossary import Glossary
from wargame.files.lessons import Cue, Lesson, name_of
from wargame.table.geometry import flat

NUDGE = 1.0
"""A shorter move is not worth a beginner's click."""


class Step(NamedTuple):
    title: str
    text: str
    answer: Answer
    meaning: Any
    """The answer as its decision reads it, such as a route."""


class Reading(NamedTuple):
    """The battle waits while it is read."""

    title: str
    text: str
    roll: Rolled | None = None
    deed: str = ""
    """What the roll was made for."""


def _passing(decision: Decision) -> str | None:
    return next((option.id for option in decision.legal_options if option.passes), None)


def _usual(battle: Battle, decision: Decision) -> Answer:
    if isinstance(decision, Attack):
        return decision.default
    answer = choose(battle.view(decision.player), whim(battle), RECRUIT).answer
    if isinstance(decision, Move) and not isinstance(answer, str) and decision.read(answer).cost < NUDGE:
        return _passing(decision) or decision.default
    return answer


def _carried_out(cue: Cue, battle: Battle, decision: Decision) -> Answer | None:
    """None if the cue is not for this decision, or what it asks cannot be done."""
    if decision.kind not in cue.kinds or cue.round not in (None, battle.state.round):
        return None
    if isinstance(decision, ChooseModels) and decision.activates and cue.who:
        return _picked(cue, battle, decision)
    if cue.who and (decision.actor is None or name_of(battle, decision.actor) != cue.who):
        return None
    if start := cue.option:
        return next((each.id for each in decision.legal_options if start in (each.id, each.label[: len(start)])), None)
    if cue.to and isinstance(decision, Move):
        route = decision.reach.toward((*cue.to, 0.0))
        return along(route) if route and flat(route.end, cue.to) < NUDGE < route.cost else None
    if cue.to and isinstance(decision, SquadMove):
        places = decision.march.toward(cue.to)
        return placed(places) if places and not decision.why_not(placed(places)) else None
    return None if cue.to else _usual(battle, decision)


def _picked(cue: Cue, battle: Battle, decision: ChooseModels) -> Answer | None:
    """The cue's model, if it could go on to do what the cue asks."""
    model = next((each for each in decision.models if name_of(battle, each) == cue.who), None)
    if model is not None and (cue.option or cue.to):
        trial = battle.copy()
        trial.answer([model])
        asked = trial.pending
        if asked is None or asked.actor is None or _carried_out(cue, trial, asked) is None:
            return None
    return None if model is None else [model]


class Coach:
    def __init__(self, lesson: Lesson, glossary: Glossary) -> None:
        self.lesson, self._glossary = lesson, glossary
        self.readings: deque[Reading] = deque()
        self.met: set[str] = set()
        """The topics that have come up."""
        self._explained: set[str] = set()
        self._briefings = list(lesson.briefings)
        self._round, self._deed = 0, ""

    def step(self, battle: Battle) -> Step:
        decision = battle.pending
        assert decision
        for cue in self.lesson.cues:
            if (answer := _carried_out(cue, battle, decision)) is not None:
                self.met |= {cue.teaches} if cue.teaches else set()
                return Step(cue.title, cue.text, answer, decision.read(answer))
        text = f"{decision.prompt} The ring shows a sound choice, and any other is allowed."
        answer = _usual(battle, decision)
        return Step(decision.title, text.strip(), answer, decision.read(answer))

    def watch(self, events: Iterable[Event]) -> None:
        """Is told what the player has been shown, and queues what is new in it."""
        for event in events:
            if isinstance(event, PhaseBegan):
                self._round = event.round
                self._brief()
            elif isinstance(event, Heading):
                self._deed = event.text
            elif isinstance(event, Rolled) and self._round:
                self._explain(event)

    def _brief(self) -> None:
        for briefing in [each for each in self._briefings if (each.round or 1) <= self._round]:
            self._briefings.remove(briefing)
            self.readings.append(Reading(briefing.title, briefing.text))
            self.met |= {briefing.teaches} if briefing.teaches else set()

    def _explain(self, roll: Rolled) -> None:
        term = self._glossary.of_roll(roll)
        if term and term.name not in self._explained:
            self._explained.add(term.name)
            self.readings.append(Reading(term.name, term.text, roll, self._deed))
            self.met |= {topic.name for topic in self.lesson.topics if term.name in topic.rolls}
