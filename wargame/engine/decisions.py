"""Decisions, and the shapes of decision that need no geometry.

An answer is plain JSON. A string always picks one of the decision's options; each shape says what else it takes.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from shapely.geometry.base import BaseGeometry

from wargame.engine.state import Model
from wargame.errors import IllegalAnswer, MalformedAnswer
from wargame.names import plural
from wargame.table.geometry import Body
from wargame.table.routes import Route

Answer = str | int | list[int] | dict[str, Any]


class Interruption(StrEnum):
    """Kinds of decision that a player may leave to their default."""

    REROLL = "re-rolls"
    TACTIC = "tactics"
    REACTION = "reactions"
    DETAIL = "details"


class Option(NamedTuple):
    id: str
    label: str
    text: str = ""
    why_not: str | None = None
    cost: str = ""
    """Set on tactics."""
    passes: bool = False
    """Declines, or ends the player's turn."""
    models: tuple[int, ...] = ()
    """Clicking one of these on the table picks the option."""
    regions: tuple[BaseGeometry, ...] = ()
    """The parts of the table that the option is about."""
    advised: bool = False
    """A tactic that seems worth its cost just now."""


class Glimpse(NamedTuple):
    """What would come of clicking a model."""

    caption: str = ""
    routes: tuple[Route, ...] = ()
    ends: tuple[Body, ...] = ()
    """Where those who move would stand."""
    target: int | None = None
    """Whom the model would strike."""


@dataclass(kw_only=True)
class Decision:
    """Choose one of the options. Other shapes add an answer of their own."""

    player: int
    kind: str
    title: str
    prompt: str
    suggest: Answer | Callable[[], Answer]
    options: tuple[Option, ...] = ()
    actor: int | None = None
    interruption: Interruption | None = None
    matters: bool = True
    secret: bool = False
    """The other players must not see the answer given."""
    blind: bool = False
    """No distance may be measured or shown while it is asked."""
    glimpse: Callable[[int], Glimpse] | None = None
    """Of a model that may be clicked. It can be costly, so it is asked only when the model is pointed at."""
    shape = "option"

    @property
    def default(self) -> Answer:
        """A legal and sensible answer."""
        if callable(self.suggest):
            self.suggest = self.suggest()
        return self.suggest

    @property
    def legal_options(self) -> list[Option]:
        return [option for option in self.options if not option.why_not]

    def read(self, answer: object) -> Any:
        """What the answer means to the rule that asked. Raises if it is refused."""
        if not isinstance(answer, str):
            return self._read(answer)
        for option in self.options:
            if option.id == answer:
                if option.why_not:
                    raise IllegalAnswer(option.why_not)
                return answer
        raise MalformedAnswer(f'"{answer}" is not an option here. {self._expected()}')

    def why_not(self, answer: object) -> str | None:
        try:
            self.read(answer)
        except (IllegalAnswer, MalformedAnswer) as refusal:
            return str(refusal)
        return None

    def sample(self, rng: Random) -> Answer:
        """Any legal answer. Acting is likelier than passing, or a random player would hardly play."""
        options = self.legal_options
        weights = [0.2 if option.passes and not self.interruption else 1.0 for option in options]
        if rng.random() * (self._breadth() + sum(weights)) < self._breadth():
            answer = self._sample(rng)
            if answer is not None:
                return answer
        return rng.choices(options, weights)[0].id if options else self.default

    def only(self) -> Answer | None:
        """The answer, if there is just one."""
        options = self.legal_options
        if not self._breadth():
            return options[0].id if len(options) == 1 else None
        return None if options else self._only()

    def _expected(self) -> str:
        return "Options: " + (", ".join(option.id for option in self.legal_options) or "none") + "."

    def _read(self, answer: object) -> Any:
        raise MalformedAnswer(f"The answer must be an option's id. {self._expected()}")

    def _breadth(self) -> float:
        """How many options the shape's own answers weigh as. Zero if it has none."""
        return 0

    def _sample(self, rng: Random) -> Answer | None:
        return None

    def _only(self) -> Answer | None:
        return None


def read_ids(answer: object) -> list[int]:
    if not isinstance(answer, list | tuple) or not all(type(item) is int for item in answer):
        raise MalformedAnswer("Models are given as a list of their ids.")
    if len(set(answer)) != len(answer):
        raise MalformedAnswer("A model is named twice.")
    return list(answer)


def ids(chosen: list[Model]) -> tuple[int, ...]:
    return tuple([model.id for model in chosen])


def sift(candidates: list[Model], why_not: Callable[[Model], str | None]) -> tuple[tuple[int, ...], dict[int, str]]:
    """The ids of those that may be chosen, and the reason for each of the others."""
    refusals = {model.id: reason for model in candidates if (reason := why_not(model))}
    return tuple([model.id for model in candidates if model.id not in refusals]), refusals


@dataclass(kw_only=True)
class ChooseModels(Decision):
    """Answer with a list of model ids."""

    models: tuple[int, ...]
    least: int = 1
    most: int = 1
    refusals: Mapping[int, str] = field(default_factory=dict)
    """Why some other models cannot be chosen."""
    caption: Callable[[int], str] | None = None
    """A few words to show on a candidate."""
    activates: bool = False
    """The choice only says who acts next, so it may be taken back and changed."""
    confirm: str | None = None
    """The button's label, where even a single model should be confirmed."""

    shape = "models"

    @property
    def wanted(self) -> str:
        """How many, in words."""
        most = plural(self.most, "model")
        if self.least == self.most:
            return most
        return f"from {self.least} to {most}" if self.least else f"up to {most}"

    def why_not_model(self, model: int) -> str | None:
        return None if model in self.models else self.refusals.get(model, "That model cannot be chosen now.")

    def _read(self, answer: object) -> list[int]:
        chosen = read_ids(answer)
        if not self.least <= len(chosen) <= self.most:
            raise IllegalAnswer(f"Choose {self.wanted}.")
        for model in chosen:
            if reason := self.why_not_model(model):
                raise IllegalAnswer(reason)
        return chosen

    def _breadth(self) -> float:
        return len(self.models) + (not self.least) if len(self.models) >= self.least else 0

    def _sample(self, rng: Random) -> Answer:
        count = self.least
        while count < min(self.most, len(self.models)) and rng.random() < 0.25:
            count += 1
        return rng.sample(self.models, count)

    def _only(self) -> Answer | None:
        return list(self.models[: self.least]) if self.least == len(self.models) or not self.most else None


@dataclass(kw_only=True)
class Number(Decision):
    """Answer with a whole number."""

    least: int
    most: int

    shape = "number"

    def _read(self, answer: object) -> int:
        if type(answer) is not int:
            raise MalformedAnswer("The answer must be a whole number.")
        if not self.least <= answer <= self.most:
            raise IllegalAnswer(f"The number must be from {self.least} to {self.most}.")
        return answer

    def _breadth(self) -> float:
        return self.most - self.least + 1

    def _sample(self, rng: Random) -> Answer:
        return rng.randint(self.least, self.most)

    def _only(self) -> Answer | None:
        return self.least if self.least == self.most else None
