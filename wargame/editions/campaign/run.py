"""A campaign in play, as a rule sees it: the ledger, plus the means to roll, record, ask and fight."""

from collections.abc import Callable, Generator, Mapping, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from wargame.editions import edition
from wargame.editions.base import Faction, Json, Team
from wargame.editions.campaign.ledger import Charter, Ending, Entry, F, Fought, Ledger, Line, Outcome, W
from wargame.editions.campaign.questions import Alternative, Choice, Fight, FormRow, Question
from wargame.editions.workshop import Workshop
from wargame.engine.battle import Battle
from wargame.engine.dice import Dice, mix
from wargame.engine.events import Tone
from wargame.engine.rules import Rules
from wargame.engine.state import Step
from wargame.table.battlefield import Battlefield

T = TypeVar("T")
Saga = Generator[Question, Any, T]
"""A campaign's rule: it yields each question and is sent the answer."""


class Supplies(NamedTuple):
    """What is installed, for a campaign to draw on."""

    missions: Mapping[str, Any]
    battlefield: Callable[[str, int, bool], Battlefield]
    """By its id, a seed, and whether more than two play. Without an id, the seed picks one."""
    ready_made: Callable[[Any], list[Any]]
    """The installed teams of a team's faction."""
    named: Callable[[Workshop[Any, Any], Any, Random], Any]
    """The team with a name for each row that lacks one."""


class Member(NamedTuple):
    """An entrant, read."""

    name: str
    player: str
    faction: Faction
    team: Team


class Run(Generic[F, W]):
    def __init__(
        self, charter: Charter, members: Sequence[Member], supplies: Supplies, ledger: Ledger[F, W], log: list[Entry]
    ) -> None:
        self.charter, self.members, self.supplies, self.ledger, self.log = charter, members, supplies, ledger, log
        self.dice = Dice(charter.seed)
        self._open: Entry | None = None
        """A step writes only under its own headings, so that the journal can be cut back to the step's start."""

    @property
    def world(self) -> W:
        return self.ledger.world

    @property
    def active(self) -> list[int]:
        """The seats that have not dropped out."""
        return [number for number, seat in enumerate(self.ledger.seats) if seat.active]

    def force(self, seat: int) -> F:
        return self.ledger.seats[seat].force

    def faction(self, seat: int) -> Any:
        return self.members[seat].faction

    def name(self, seat: int) -> str:
        return self.members[seat].name

    def option(self, key: str) -> str:
        return self.charter.options[key]

    def battles_of(self, seat: int) -> list[Fought]:
        return [each for each in self.ledger.battles if seat in each.seats]

    def wins(self, seat: int) -> int:
        return sum(each.winner == seat for each in self.ledger.battles)

    def whim(self) -> Random:
        """For the computer's choices. It starts afresh at each call within a step, and tells nothing of the dice."""
        return Random(mix(~self.charter.seed, self.ledger.steps_taken))

    def then(self, *steps: Step) -> None:
        """Runs these steps next, in this order."""
        self.ledger.agenda = steps + self.ledger.agenda

    def close_entry(self) -> None:
        self._open = None

    def heading(self, seat: int | None, title: str) -> None:
        """It is left out of the journal if nothing is written under it."""
        self._open = Entry(title=title, seat=seat, battles=len(self.ledger.battles))

    def _write(self, line: Line) -> None:
        if self._open is None:
            last = self.log[-1] if self.log else Entry(title=self.charter.name)
            self._open = Entry(title=last.title, seat=last.seat, battles=len(self.ledger.battles))
        if not self._open.lines:
            self.log.append(self._open)
        self._open.lines.append(line)

    def note(self, text: str, tone: Tone = "plain") -> None:
        self._write(Line(text=text, tone=tone))

    def die(self, sides: int = 6) -> int:
        """One that the journal does not show, as for picking a fighter at random."""
        self.ledger.dice_rolled += 1
        return self.dice.roll(self.ledger.dice_rolled, sides)

    def throw(self, label: str, count: int = 1, sides: int = 6) -> tuple[int, ...]:
        faces = tuple([self.die(sides) for _ in range(count)])
        self._write(Line(text=label, dice=faces, sides=sides))
        return faces

    def roll(self, label: str, count: int = 1, sides: int = 6) -> int:
        return sum(self.throw(label, count, sides))

    def d3(self, label: str) -> int:
        return (self.roll(f"{label} (D3)") + 1) // 2

    def roll_off(self, seats: Sequence[int], dice: int = 1) -> int:
        """The winner. Those that tie for the highest roll again."""
        while len(seats) > 1:
            scores = [self.roll(f"Roll-off: {self.name(seat)}", dice) for seat in seats]
            seats = [seat for seat, score in zip(seats, scores, strict=True) if score == max(scores)]
        return seats[0]

    def agrees(self, seat: int | None, title: str, prompt: str, advised: bool) -> Saga[bool]:
        options = Alternative("yes", "Yes"), Alternative("no", "No")
        answer = yield Choice(seat=seat, title=title, prompt=prompt, options=options, suggest=options[not advised].id)
        return bool(answer == "yes")

    def finish(self, winner: int | None, reason: str) -> None:
        self.ledger.ending, self.ledger.agenda = Ending(winner=winner, reason=reason), ()
        self.heading(winner, "The campaign is over" if winner is None else f"{self.name(winner)} wins the campaign")
        self.note(reason, "good")

    @property
    def battle_seed(self) -> int:
        """The next battle's."""
        return mix(mix(self.charter.seed, -2), len(self.ledger.battles)) % 10**9

    def rules(self, seats: Sequence[int], teams: Sequence[Any], setup: Json, battlefield: str = "") -> Rules:
        """The next battle. `setup` has its `mission`, and any `switches` that differ from the campaign's."""
        game, wanted = edition(self.charter.edition), self.charter.battlefield or battlefield
        switches = {switch.id: self.charter.options.get(switch.id, switch.default) for switch in game.switches}
        sides = [
            {"faction": team.painted(self.faction(seat)), "team": team.model_copy(update={"name": self.name(seat)})}
            for seat, team in zip(seats, teams, strict=True)
        ]
        return game.rules(
            setup
            | {
                "edition": game.id,
                "switches": switches | setup.get("switches", {}),
                "battlefield": self.supplies.battlefield(wanted, self.battle_seed, len(seats) > 2),
                "players": [self.ledger.seats[seat].player for seat in seats],
                "sides": sides,
            }
        )

    def fight(
        self,
        seats: Sequence[int],
        rules: Rules,
        form: Sequence[FormRow],
        facts_of: Callable[[Battle], Mapping[str, int]],
        doubt: Callable[[Outcome], str] | None = None,
    ) -> Saga[Outcome]:
        """Has the battle fought, and records who won. It should be the only question of its step."""
        outcome: Outcome = yield Fight(
            seat=None,
            title=f"Battle {len(self.ledger.battles) + 1}: {rules.title}",
            prompt=f"{' against '.join(map(self.name, seats))}, on {rules.setup.battlefield.name}.",
            seats=tuple(seats),
            rules=rules,
            seed=self.battle_seed,
            form=form,
            facts_of=facts_of,
            doubt=doubt,
        )
        winner = None if outcome.winner is None else seats[outcome.winner]
        self.ledger.battles.append(Fought(mission=rules.title, seats=tuple(seats), winner=winner, how=outcome.how))
        self.heading(winner, f"Battle {len(self.ledger.battles)}: {rules.title}")
        self.note("A draw." if winner is None else f"{self.name(winner)} wins.", "plain" if winner is None else "good")
        return outcome
