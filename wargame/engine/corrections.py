"""What a referee or a sandbox may change by hand. An edition names the states; nothing here rolls a die."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wargame.engine.dice import Dice
from wargame.engine.events import Turned
from wargame.engine.placing import nearest_standing
from wargame.engine.play import Play
from wargame.engine.rules import Rules
from wargame.engine.state import Model, State, Status, Step
from wargame.errors import IllegalAnswer
from wargame.table.bases import Bases
from wargame.table.geometry import Body, Point, flat
from wargame.table.ground import Gait, ground_for


class Dial(NamedTuple):
    """One thing that can be set: a tick if `most` is 1, a choice if it has `names`, or else a count."""

    label: str
    value: int
    turn: Callable[[int], object]
    """Sets it, and whatever has to go with it. It may raise `IllegalAnswer`."""
    most: int = 1
    least: int = 0
    names: tuple[str, ...] = ()
    why_not: str | None = None

    @property
    def is_tick(self) -> bool:
        return (self.least, self.most) == (0, 1) and not self.names

    def words(self, value: int) -> str:
        if self.is_tick:
            return self.label.lower() if value else f"no longer {self.label.lower()}"
        was, now = (self.names[each] if self.names else each for each in (self.value, value))
        return f"{self.label} from {was} to {now}"


def choice(label: str, names: Sequence[str], value: int, turn: Callable[[int], object]) -> Dial:
    return Dial(label, value, turn, len(names) - 1, names=tuple(names))


def store(held: dict[str, int], key: str, value: int) -> None:
    """A token or a counter of 0 is none at all."""
    if value:
        held[str(key)] = value
    else:
        held.pop(key, None)


def tick(label: str, held: dict[str, int], key: str, why_not: str | None = None) -> Dial:
    """For a token or a counter that nothing else depends on."""
    return Dial(label, int(key in held), lambda on: store(held, key, on), why_not=None if key in held else why_not)


class Put(NamedTuple):
    """Sets a model down, from wherever it is."""

    model: int
    point: Point
    facing: float
    together: bool = False
    """Its unit comes along."""


class Adjust(NamedTuple):
    """Turns a dial of a model or, without one, of a side."""

    side: int
    model: int | None
    label: str
    value: int


Correction = Put | Adjust


class Opening(NamedTuple):
    """The moment at which a sandbox starts."""

    round: int = 1
    phase: int = 0
    side: int = 0
    """Whose turn it is, or who has the initiative."""
    second: bool = False
    """In a game of player turns, the other side has had its turn of this round."""


class Referee(ABC):
    """An edition's part in corrections."""

    has_turns = True

    @abstractmethod
    def model_dials(self, play: Play[Any], model: Model) -> list[Dial]: ...

    @abstractmethod
    def side_dials(self, play: Play[Any], side: int) -> list[Dial]: ...

    @abstractmethod
    def take_up(self, play: Play[Any], model: Model) -> None:
        """Makes a model fit to be set down, wherever it was. It may raise `IllegalAnswer`."""

    @abstractmethod
    def set_down(self, play: Play[Any], model: Model) -> None:
        """Brings fights and the like into line with its new place."""

    @abstractmethod
    def last_round(self, rules: Any) -> int: ...

    @abstractmethod
    def open_at(self, play: Play[Any], opening: Opening) -> None:
        """Sets the state's clock and agenda, so that play begins with that phase."""

    def may_step_in(self, before: Step) -> bool:
        """False if the step, or one that it has waiting, counts on a model's being as it was."""
        return True

    def unit(self, play: Play[Any], model: Model) -> list[Model]:
        """The model's whole unit, fallen or not."""
        return [model]

    def party(self, play: Play[Any], model: Model, together: bool) -> list[Model]:
        """The others that are set down with it."""
        return []

    def why_not_there(self, play: Play[Any], body: Body) -> str | None:
        """Beyond what terrain and other bases forbid."""
        return None

    def unlisted(self, faction: Any, team: Any) -> dict[str, Any]:
        """The models that a sandbox offers though no list may have them, each with the team that has one more."""
        return {}

    def prelude(self) -> tuple[Step, ...]:
        """What a sandbox has to play after the mission's set-up, so that every model can be handled."""
        return ()

    def conclude(self, play: Play[Any]) -> None:  # noqa: B027
        """After the last correction, for a battle that they may have decided."""

    def bring_back(self, play: Play[Any], model: Model, near: Point) -> None:
        self.take_up(play, model)
        self._set_near(play, model, near)
        self.set_down(play, model)

    def _set_near(self, play: Play[Any], model: Model, near: Point) -> None:
        point = nearest_standing(play, model, near, lambda body: not self.why_not_there(play, body))
        if point is None:
            raise IllegalAnswer(f"There is no room for {play.name(model)}.")
        play.set_up(model, point)

    def why_not_put(self, play: Play[Any], put: Put) -> str | None:
        model = play.state.models[put.model]
        there = model.body.at(put.point).turned(put.facing)
        lifted = {model.id, *(each.id for each in self.party(play, model, put.together))}
        crowd = tuple([body for body in play.crowd() if body.id not in lifted])
        ground = ground_for(play.rules.terrain, there, Gait(flies=True))
        return play.why_not_stand(there, ground, crowd) or self.why_not_there(play, there)

    def apply(self, play: Play[Any], correction: Correction) -> None:
        """Logs it too. One that is refused raises `IllegalAnswer`, and may leave the state half changed."""
        if correction.model is not None and not 0 <= correction.model < len(play.state.models):
            raise IllegalAnswer("There is no such model.")
        if isinstance(correction, Put):
            self._put(play, correction)
        else:
            self._adjust(play, correction)

    def _put(self, play: Play[Any], put: Put) -> None:
        if reason := self.why_not_put(play, put):
            raise IllegalAnswer(reason)
        model = play.state.models[put.model]
        others, (x, y, z) = self.party(play, model, put.together), put.point
        start = model.body.point if model.on_table else None
        wishes = [
            (x + each.body.x - start[0], y + each.body.y - start[1], z) if start and each.on_table else put.point
            for each in others
        ]
        for each in (model, *others):
            self.take_up(play, each)
            each.status = Status.WAITING
        for each in (model, *(other for other in others if not start)):
            each.facing, each.body = put.facing, each.body.turned(put.facing)
        play.set_up(model, put.point)
        play.log.append(Turned(model.id, put.facing))
        for each, wish in zip(others, wishes, strict=True):
            inside = 0 <= wish[0] <= play.rules.terrain.width and 0 <= wish[1] <= play.rules.terrain.depth
            self._set_near(play, each, wish if inside else put.point)
        for each in (model, *others):
            self.set_down(play, each)
        far = flat(start, put.point) if start else None
        what = "is set on the table" if far is None else f'is moved {far:.1f}"' if far else "is turned"
        play.note(f"{play.name(model)} {what}{', with its unit' * bool(others)}.")

    def _adjust(self, play: Play[Any], adjust: Adjust) -> None:
        side, number, label, value = adjust
        if number is not None:
            name, dials = play.name(play.state.models[number]), self.model_dials(play, play.state.models[number])
        elif 0 <= side < len(play.state.sides):
            name, dials = play.rules.side_names[side], self.side_dials(play, side)
        else:
            raise IllegalAnswer("There is no such side.")
        dial = next((each for each in dials if each.label == label), None)
        if dial is None:
            raise IllegalAnswer(f'"{label}" cannot be set for {name} now.')
        if dial.why_not or not dial.least <= value <= dial.most:
            raise IllegalAnswer(dial.why_not or f"{label} goes from {dial.least} to {dial.most}.")
        if value != dial.value:
            play.note(f"{name}: {dial.words(value)}.")
            dial.turn(value)


def scratch(rules: Rules, state: State, bases: Bases | None = None) -> Play[Any]:
    """A copy of the state to make corrections in, with a log of its own."""
    return Play(rules, state.copy(), Dice(0), [], bases or Bases())


class Draft:
    """Corrections that have been tried on a state, and can be taken back until they are handed in."""

    def __init__(self, referee: Referee, rules: Rules, state: State) -> None:
        self.referee = referee
        self.corrections: list[Correction] = []
        self._plays = [scratch(rules, state)]

    @property
    def play(self) -> Play[Any]:
        """With all of them made. Its log tells of them."""
        return self._plays[-1]

    def add(self, correction: Correction) -> None:
        """A refused one changes nothing. Turning the same count again, or the same model, makes one correction."""
        kept = len(self.corrections) - self._amends(correction)
        before = self._plays[kept]
        play = scratch(before.rules, before.state, before.bases)
        play.log += before.log
        self.referee.apply(play, correction)
        del self.corrections[kept:], self._plays[kept + 1 :]
        if play.state != before.state:
            self.corrections.append(correction)
            self._plays.append(play)

    def _amends(self, new: Correction) -> bool:
        last = self.corrections[-1] if self.corrections else None
        if isinstance(last, Put) and isinstance(new, Put):
            return last._replace(facing=new.facing) == new
        if not (isinstance(last, Adjust) and isinstance(new, Adjust) and last[:3] == new[:3]):
            return False
        models, referee = self.play.state.models, self.referee
        dials = (
            referee.side_dials(self.play, new.side)
            if new.model is None
            else referee.model_dials(self.play, models[new.model])
        )
        return any(dial.label == new.label and dial.most > 1 and not dial.names for dial in dials)

    def undo(self) -> None:
        del self.corrections[-1], self._plays[-1]
