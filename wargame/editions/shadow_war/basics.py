"""What every rule of the edition needs: the step book, a fighter's state, and who is locked with whom."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, TypeAlias

from wargame.editions.shadow_war.cards import Arms, Card
from wargame.editions.shadow_war.effects import Rule
from wargame.editions.shadow_war.words import ARC, ENGAGED, At, Token
from wargame.engine.play import Play
from wargame.engine.scene import Scene
from wargame.engine.state import Model, Status
from wargame.engine.steps import StepBook
from wargame.table.geometry import Body, bearing, gap

if TYPE_CHECKING:
    from wargame.editions.shadow_war.rules import ShadowWar

Game: TypeAlias = "Play[ShadowWar]"
View: TypeAlias = "Scene[ShadowWar]"
STEPS = StepBook()

TURN = "turn"
ATTACKER = "attacker"
CHARGING = "charging"
"""The note of whom the moving fighter charges."""


@dataclass(slots=True)
class Situation:
    """What an effect's conditions are asked about, from one fighter's side."""

    model: Model
    foe: Model | None = None
    arms: tuple[Arms, ...] = ()
    """The weapons whose rules count."""
    foe_arms: tuple[Arms, ...] = ()
    held: tuple[Arms, ...] = ()
    """All that it wields in hand-to-hand."""
    attack: Literal["shot", "melee", "other"] = "other"
    short_range: bool = False
    cover: int = 0
    strength: int = 0
    """Of the hit."""
    six: bool = False
    fast: bool = False
    twin: bool = False
    bearer: Model | None = None
    """Of the aura that is being asked about."""

    def flipped(self) -> "Situation":
        assert self.foe
        return replace(self, model=self.foe, foe=self.model, arms=self.foe_arms, foe_arms=self.arms, held=self.foe_arms)


@dataclass
class Moment:
    """Scripts hear of it first, and then the mission, as a hook."""

    at: At
    s: Situation
    rule: Rule | None = None
    stopped: bool = False
    """A script has cancelled or replaced what was about to happen."""
    instead: Model | None = None
    glinted: bool = False

    @property
    def model(self) -> Model:
        return self.s.model

    @property
    def source(self) -> Rule:
        assert self.rule
        return self.rule


@dataclass
class Felled:
    """A hook: the model has gone down or out of action."""

    model: Model


@dataclass
class Floored:
    """A hook: the fighter was pinned or went down, or else lost a combat."""

    model: Model
    in_combat: bool = False


def card(scene: View, model: Model) -> Card:
    return scene.rules.card(model.card)


def active(scene: View) -> int | None:
    """Whose turn it is."""
    return scene.state.notes[TURN][0] if TURN in scene.state.notes else None


def attacker(scene: View) -> int:
    return scene.state.notes.get(ATTACKER, (0,))[0]


def in_play(scene: View, model: Model) -> bool:
    """A fighter on the table, and no captive."""
    return model.status is Status.ON_TABLE and card(scene, model).fights and Token.CAPTIVE not in model.tokens


def fighters(scene: View, side: int) -> list[Model]:
    return [model for model in scene.state.models if model.side == side and in_play(scene, model)]


def taking_part(scene: View, side: int) -> list[Model]:
    """Wherever they are by now."""
    return [
        model
        for model in scene.state.models
        if model.side == side
        and card(scene, model).fights
        and Token.ABSENT not in model.tokens
        and Token.CAPTIVE not in model.tokens
    ]


def watchful(scene: View, side: int) -> list[Model]:
    """The side's fighters that can see and be a threat."""
    return [model for model in fighters(scene, side) if Token.DOWN not in model.tokens]


def nearby(scene: View, model: Model, distance: float, side: int) -> list[Model]:
    return [other for other in scene.near(model.body, distance) if other.side == side and in_play(scene, other)]


def closest(model: Model, others: list[Model]) -> Model | None:
    return min(others, key=lambda other: gap(model.body, other.body), default=None)


def is_down(model: Model) -> bool:
    return Token.DOWN in model.tokens


def is_casualty(model: Model) -> bool:
    return model.status is Status.OUT or (model.on_table and is_down(model))


def is_upright(model: Model) -> bool:
    return model.on_table and Token.DOWN not in model.tokens and Token.PINNED not in model.tokens


def is_steady(model: Model) -> bool:
    return model.on_table and Token.DOWN not in model.tokens and Token.BROKEN not in model.tokens


def is_stationary(scene: View, model: Model) -> bool:
    return Token.MOVED not in model.tokens or active(scene) != model.side


def faces(model: Model, other: Body, turned: float = 0.0) -> bool:
    """Whether the other's centre lies in the front arc, or in that arc turned by an angle."""
    return (
        abs(math.remainder(bearing(model.body.point, other.point) - model.facing - turned, math.tau)) <= ARC / 2 + 1e-3
    )


def sees(scene: View, model: Model, other: Model) -> bool:
    return Token.HIDDEN not in other.tokens and scene.sight(model.body, other.body).visible


def opponents(scene: View, model: Model) -> list[Model]:
    return [scene.state.models[int(key[len(ENGAGED) :])] for key in sorted(model.tokens) if key.startswith(ENGAGED)]


def is_engaged(model: Model) -> bool:
    return any(key.startswith(ENGAGED) for key in model.tokens)


def engage(a: Model, b: Model) -> None:
    for one, other in ((a, b), (b, a)):
        one.tokens.setdefault(f"{ENGAGED}{other.id}", 1)
        one.drop(Token.PINNED, Token.LYING_SINCE_START, Token.HIDDEN, Token.OVERWATCH, Token.FASTENED)


def disengage(scene: View, model: Model) -> None:
    for other in opponents(scene, model):
        del model.tokens[f"{ENGAGED}{other.id}"], other.tokens[f"{ENGAGED}{model.id}"]


def platform_of(scene: View, model: Model) -> Model | None:
    return next((other for other in scene.state.models if other.tokens.get(Token.CREW) == model.id), None)
