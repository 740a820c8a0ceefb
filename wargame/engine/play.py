"""A battle in play, as a rule sees it: the scene, plus the means to roll, announce, record and schedule."""

from wargame.engine.dice import Dice
from wargame.engine.events import Event, Heading, Moved, Note, Removed, Tone
from wargame.engine.hooks import Flow
from wargame.engine.scene import R, Scene
from wargame.engine.state import Model, State, Status, Step
from wargame.table.bases import Bases
from wargame.table.geometry import Point


class Play(Scene[R]):
    def __init__(self, rules: R, state: State, dice: Dice, log: list[Event], bases: Bases) -> None:
        super().__init__(rules, state, bases)
        self.dice, self.log = dice, log
        self.revelations = 0
        self.typists: tuple[int, ...] = ()
        """The sides that type their dice in. Nobody does in a battle that is imagined or replayed."""

    def die(self, sides: int = 6) -> int:
        """A bare die. Rules roll through `rolls.roll`, which logs the dice and offers re-rolls."""
        self.state.dice_rolled += 1
        return self.dice.roll(self.state.dice_rolled, sides)

    def then(self, *steps: Step) -> None:
        """Runs these steps next, in this order."""
        self.state.agenda = steps + self.state.agenda

    def announce(self, hook: object) -> Flow[None]:
        for listener in self.rules.hooks.listeners(hook):
            yield from listener(self, hook) or ()

    def reveal(self, side: int, secret: str) -> tuple[int, ...]:
        """Takes a secret out of hiding. Undo stops here."""
        self.revelations += 1
        return self.state.sides[side].secrets.pop(secret)

    def heading(self, side: int | None, text: str) -> None:
        self.log.append(Heading(side, text))

    def note(self, text: str, tone: Tone = "plain", model: Model | None = None, shout: str = "") -> None:
        self.log.append(Note(text, tone, model.id if model else None, shout))

    def set_up(self, model: Model, point: Point) -> None:
        model.body, model.status = model.body.at(point), Status.ON_TABLE
        self.log.append(Moved(model.id, (point,)))

    def remove(self, model: Model, status: Status) -> None:
        model.status = status
        self.log.append(Removed(model.id))
