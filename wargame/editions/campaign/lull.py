"""Between battles: who fights next, and the players' own affairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, cast

from wargame.editions.campaign.course import Course, Match
from wargame.editions.campaign.ledger import Count, Seat
from wargame.editions.campaign.questions import Question
from wargame.editions.campaign.run import Run, Saga
from wargame.engine.players import HUMAN, PLAYERS
from wargame.errors import DataError, IllegalAnswer, MalformedAnswer
from wargame.schema import Schema, parse

AnyRun = Run[Any, Any]


class Order(Schema):
    """An answer in a lull, other than a match."""

    do: Literal["amend", "drop", "return", "hand over", "end"]
    seat: Count = 0
    key: str = ""
    value: int = 0
    player: str = ""


@dataclass(kw_only=True)
class Lull(Question):
    """Answer with a match's place in the list, or with an `Order`'s contents."""

    matches: Sequence[Match]
    refusal: Callable[[Order], str]

    def read(self, answer: Any) -> Match | Order:
        if type(answer) is int and 0 <= answer < len(self.matches):
            return self.matches[answer]
        try:
            order = parse(Order, answer)
        except DataError as error:
            raise MalformedAnswer(str(error)) from None
        if reason := self.refusal(order):
            raise IllegalAnswer(reason)
        return order


def standings(course: Course[Any, Any], run: AnyRun) -> list[int]:
    """The seats, the best placed first."""
    ledger = run.ledger
    winner = ledger.ending and ledger.ending.winner
    return sorted(
        range(len(ledger.seats)),
        key=lambda seat: (seat == winner, ledger.seats[seat].active, course.rank(run, seat)),
        reverse=True,
    )


def _refusal(course: Course[Any, Any], run: AnyRun, order: Order) -> str:
    if order.seat >= len(run.ledger.seats):
        return "There is no such player."
    active = run.ledger.seats[order.seat].active
    if order.do == "amend":
        found = next((each for each in course.amendables(run, order.seat) if each.key == order.key), None)
        if found is None or not found.least <= order.value <= found.most:
            return f"{found.label} is from {found.least} to {found.most}." if found else "There is no such figure."
    refusals = {
        "drop": "They have left already." * (not active) or "The last player cannot leave." * (len(run.active) < 2),
        "return": "They have not left." * active,
        "hand over": f'There is no player "{order.player}".' * (order.player not in PLAYERS),
    }
    return refusals.get(order.do, "")


def _carry_out(course: Course[Any, Any], run: AnyRun, order: Order) -> None:
    number, seat = order.seat, run.ledger.seats[order.seat]
    if order.do == "end":
        first, *others = [each for each in standings(course, run) if each in run.active]
        tied = bool(others) and course.rank(run, first) == course.rank(run, others[0])
        run.finish(None if tied else first, "The players agreed to stop, and the standings decide.")
    elif order.do == "amend":
        old = next(each for each in course.amendables(run, number) if each.key == order.key)
        run.heading(number, "Referee's edit")
        run.note(f"{old.owner or run.name(number)}: {old.label} from {old.value} to {order.value}.", "warning")
        course.amend(run, number, order.key, order.value)
    elif order.do == "hand over":
        seat.player = order.player
        run.heading(number, "A change of command")
        who = "a person" if order.player == HUMAN else f"the computer ({order.player})"
        run.note(f"{run.name(number)} is now played by {who}.")
    else:
        seat.active = order.do == "return"
        run.heading(number, "The players")
        run.note(f"{run.name(number)} {'returns' if seat.active else 'drops out'}.")
        if not seat.active:
            course.dropped(run, number)


def lull(course: Course[Any, Any], run: AnyRun) -> Saga[None]:
    """The step that runs whenever the agenda is empty. One answer ends it."""
    ledger = run.ledger
    if (number := len(ledger.seats)) < len(run.members):
        run.heading(number, f"{run.name(number)} joins")
        run.note(f"{run.name(number)} enters the campaign with {run.faction(number).name}.")
        seat = cast(Any, Seat)[course.force_type]
        ledger.seats.append(seat(force=course.force(run, number), player=run.members[number].player))
        return
    for number in run.active:
        ledger.seats[number].trend[len(ledger.battles)] = course.measures(run, number)
    if ending := course.verdict(run):
        run.finish(ending.winner, ending.reason)
        return
    matches = course.matches(run) if len(run.active) > 1 else []
    chosen = yield Lull(
        seat=None,
        title="The next battle",
        matches=matches,
        refusal=partial(_refusal, course, run),
        suggest=0 if matches else {"do": "end"},
    )
    if isinstance(chosen, Match):
        course.begin(run, chosen)
    else:
        _carry_out(course, run, chosen)
