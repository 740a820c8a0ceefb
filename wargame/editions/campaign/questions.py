"""What a campaign asks of its players. An answer is plain JSON, and the computer gives each question's default."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from wargame.editions.base import Json
from wargame.editions.campaign.display import Dossier
from wargame.editions.campaign.ledger import How, Outcome
from wargame.editions.workshop import Workshop
from wargame.engine.battle import Battle
from wargame.engine.decisions import read_ids
from wargame.engine.rules import Rules
from wargame.errors import DataError, IllegalAnswer, MalformedAnswer
from wargame.schema import parse


@dataclass(kw_only=True)
class Question(ABC):
    seat: int | None
    """None if the players agree on the answer."""
    title: str
    prompt: str = ""
    suggest: Any = None
    """A legal and sensible answer, or a function that gives one. It has to be the same whenever it is asked."""
    secret: bool = False

    @cached_property
    def default(self) -> Any:
        return self.suggest() if callable(self.suggest) else self.suggest

    @property
    def forced(self) -> bool:
        """There is no answer but the default, so it is not asked."""
        return False

    @abstractmethod
    def read(self, answer: Any) -> Any:
        """What the answer means to the rule that asked. Raises if it is refused."""


class Alternative(NamedTuple):
    id: str
    label: str
    text: str = ""
    why_not: str = ""
    site: int | None = None
    """Clicking this site of the atlas picks it."""


@dataclass(kw_only=True)
class Choice(Question):
    """Answer with an alternative's id. Without a suggestion, the default is the first that is allowed."""

    options: Sequence[Alternative]

    def __post_init__(self) -> None:
        if self.suggest is None:
            self.suggest = next(option.id for option in self.options if not option.why_not)

    @property
    def forced(self) -> bool:
        return sum(not option.why_not for option in self.options) == 1

    def read(self, answer: Any) -> Any:
        option = next((option for option in self.options if option.id == answer), None)
        if option is None:
            raise MalformedAnswer(f'"{answer}" is not an option here.')
        if option.why_not:
            raise IllegalAnswer(option.why_not)
        return answer


@dataclass(kw_only=True)
class Selection(Question):
    """Answer with a list of places among the candidates. One that is `absent` cannot be picked."""

    candidates: Sequence[Dossier]
    faults: Callable[[Sequence[int]], list[str]]
    summary: Callable[[Sequence[int]], str]
    """Such as "7 models, 96 of 100 points"."""

    def read(self, answer: Any) -> list[int]:
        places = sorted(read_ids(answer))
        if not set(places) <= set(range(len(self.candidates))):
            raise MalformedAnswer("That is none of the candidates.")
        absent = [f"{each.name}: {each.absent}." for place in places if (each := self.candidates[place]).absent]
        if faults := absent or self.faults(places):
            raise IllegalAnswer(faults[0])
        return places


@dataclass(kw_only=True)
class Refit(Question):
    """Answer with the team as it is to be, in the form of a roster's file. The rule is sent the team.

    The workshop holds the campaign's limits: it offers only what may be changed, and its `review` judges the answer.
    """

    shop: Workshop[Any, Any]
    team: Any

    def read(self, answer: Any) -> Any:
        if not isinstance(answer, dict):
            raise MalformedAnswer("The answer must be a roster.")
        try:
            team = self.shop.read(answer)
        except DataError as error:
            raise MalformedAnswer(str(error)) from None
        if faults := self.shop.review(team):
            raise IllegalAnswer(faults[0].text)
        return team


class Blank(NamedTuple):
    """One fact about a battle, as a whole number: a place among the `words`, or else from 0 to `most` in steps."""

    key: str
    label: str
    words: tuple[str, ...] = ()
    most: int = 1
    """With no words, 1 makes it a box to tick."""
    step: int = 1
    default: int = 0

    @property
    def highest(self) -> int:
        return len(self.words) - 1 if self.words else self.most


class FormRow(NamedTuple):
    """A fighter, a unit or the side itself."""

    side: int
    label: str
    blanks: tuple[Blank, ...]


@dataclass(kw_only=True)
class Fight(Question):
    """A battle. Answer with an `Outcome`'s contents: those of `outcome_of`, or a form that was filled in by hand."""

    seats: tuple[int, ...]
    """That of each side."""
    rules: Rules
    seed: int
    form: Sequence[FormRow]
    facts_of: Callable[[Battle], Mapping[str, int]]
    """Fills the form in from a finished battle."""
    doubt: Callable[[Outcome], str] | None = None
    """Why these facts cannot all be true."""

    @property
    def blanks(self) -> Iterator[Blank]:
        return (blank for row in self.form for blank in row.blanks)

    def outcome_of(self, battle: Battle, how: How) -> Json:
        assert battle.result
        winner = battle.result.winner
        return {
            "winner": winner if winner is not None and winner < len(self.seats) else None,
            "facts": {key: int(value) for key, value in self.facts_of(battle).items()},
            "how": how,
        }

    def read(self, answer: Any) -> Outcome:
        try:
            outcome = parse(Outcome, answer)
        except DataError as error:
            raise MalformedAnswer(str(error)) from None
        blanks = {blank.key: blank for blank in self.blanks}
        if outcome.winner is not None and outcome.winner >= len(self.seats):
            raise MalformedAnswer("The winner is none of the sides.")
        for key, value in outcome.facts.items():
            if key not in blanks or not 0 <= value <= blanks[key].highest:
                raise MalformedAnswer(f'The form has no place for {value} as "{key}".')
        facts = {key: blank.default for key, blank in blanks.items()} | outcome.facts
        outcome = outcome.model_copy(update={"facts": facts})
        if outcome.how == "entered" and self.doubt and (reason := self.doubt(outcome)):
            raise IllegalAnswer(reason)
        return outcome
