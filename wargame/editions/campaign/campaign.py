"""A campaign: ask what is pending, and answer it.

Like a battle, it runs as short steps, and at any moment is the ledger at the last step's end plus the answers since.
The nth die depends on the seed and n alone, so going through those answers again neither repeats nor loses anything.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from wargame.editions import edition
from wargame.editions.campaign import course
from wargame.editions.campaign.ledger import Charter, Ending, Entrant, Entry, Ledger
from wargame.editions.campaign.lull import Lull, lull
from wargame.editions.campaign.questions import Question
from wargame.editions.campaign.run import Member, Run, Saga, Supplies
from wargame.engine.controller import plain
from wargame.engine.players import HUMAN, player_named
from wargame.errors import DataError, IllegalAnswer
from wargame.names import squash
from wargame.schema import parse, under


class Moment(NamedTuple):
    ledger: str
    """As JSON."""
    journal: tuple[Entry, ...] = ()
    """Up to the ledger's moment."""
    answers: tuple[Any, ...] = ()


def _member(charter: Charter, entrant: Entrant) -> Member:
    game = edition(charter.edition)
    with under("faction"):
        faction = game.whole_faction(entrant.faction)
    player = player_named(entrant.player)
    return Member(entrant.name, player, faction, game.team(entrant.team, faction))


def objections(charter: Charter, entrants: Sequence[Entrant], newcomer: Entrant) -> list[str]:
    """Why this player may not join those."""
    rules, member = course(charter.edition), _member(charter, newcomer)
    if len(entrants) >= rules.most_seats:
        return [f"A campaign has room for {rules.most_seats} players."]
    taken = [f'There is a "{member.name}" already.' for each in entrants if squash(each.name) == squash(member.name)]
    return taken + rules.objections(charter, member.team, member.faction, len(entrants))


class Campaign:
    def __init__(
        self, charter: Charter, entrants: Sequence[Entrant], supplies: Supplies, moment: Moment | None = None
    ) -> None:
        self.course = course(charter.edition)
        defaults = {option.id: option.default for option in self.course.options}
        self.charter = charter.model_copy(update={"options": defaults | charter.options})
        self.entrants, self.supplies = list(entrants), supplies
        self.members: list[Member] = []
        for number, entrant in enumerate(entrants, 1):
            with under(f"entrants[{number}]"):
                self.members.append(_member(charter, entrant))
        self._ledger_type = cast(Any, Ledger)[self.course.force_type, self.course.world_type]
        self.pending: Question | None = None
        self._step: Saga[None] | None = None
        self.go_to(moment or Moment(_text(self._ledger_type(world=self.course.world(self.charter)))))

    @property
    def moment(self) -> Moment:
        return Moment(self._checkpoint, tuple(self.run.log[: self._entries]), tuple(self._answers))

    @property
    def ending(self) -> Ending | None:
        return self.run.ledger.ending

    @property
    def people(self) -> list[int]:
        """The active seats that a person plays."""
        return [seat for seat in self.run.active if self.run.ledger.seats[seat].player == HUMAN]

    def is_for_a_person(self, question: Question) -> bool:
        return bool(self.people) if question.seat is None else question.seat in self.people

    def go_to(self, moment: Moment) -> None:
        with under("ledger"):
            ledger = parse(self._ledger_type, json.loads(moment.ledger))
        if unknown := [step.name for step in ledger.agenda if step.name not in self.course.steps]:
            raise DataError(f'ledger.agenda: it names a step that the rules lack: "{unknown[0]}"')
        self.run: Run[Any, Any] = Run(self.charter, self.members, self.supplies, ledger, list(moment.journal))
        self._checkpoint, self._entries, self._step = moment.ledger, len(moment.journal), None
        self._answers: list[Any] = []
        self._go_on(None)
        for answer in moment.answers:
            assert self.pending
            self._take(answer, self.pending.read(answer))

    def answer(self, answer: Any) -> None:
        """Plays on to the next real question. A refused answer, or a rule that fails, raises and changes nothing."""
        if self.pending is None:
            raise IllegalAnswer("The campaign is over.")
        before, meaning = self.moment, self.pending.read(answer)
        try:
            self._take(answer, meaning)
        except Exception:
            self.go_to(before)
            raise

    def join(self, entrant: Entrant) -> None:
        if not isinstance(self.pending, Lull):
            raise IllegalAnswer("Players join between battles.")
        if found := objections(self.charter, self.entrants, entrant):
            raise DataError("\n  ".join([f"{entrant.name} cannot join.", *found]))
        self.entrants.append(entrant)
        self.members.append(_member(self.charter, entrant))
        self.go_to(self.moment)

    def _take(self, answer: Any, meaning: Any) -> None:
        self._answers.append(plain(answer))
        self._go_on(meaning)

    def _next_step(self) -> Saga[None]:
        ledger = self.run.ledger
        if not ledger.agenda:
            yield from lull(self.course, self.run)
            return
        step, ledger.agenda = ledger.agenda[0], ledger.agenda[1:]
        yield from self.course.steps.run(self.run, step)

    def _go_on(self, meaning: Any) -> None:
        run, self.pending = self.run, None
        while self._step or not run.ledger.ending:
            if self._step is None:
                self._step, meaning = self._next_step(), None
            try:
                question = self._step.send(meaning)
            except StopIteration:
                run.ledger.steps_taken += 1
                run.close_entry()
                self._checkpoint, self._entries, self._answers, self._step = _text(run.ledger), len(run.log), [], None
                continue
            if not question.forced:
                self.pending = question
                return
            meaning = question.read(question.default)


def _text(ledger: Ledger[Any, Any]) -> str:
    return ledger.model_dump_json(exclude_defaults=True, warnings="error")
