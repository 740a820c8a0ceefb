"""What every part of the rules shares: the step book, the registries, and the commonest questions."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeAlias

from wargame.editions.kill_team.words import ENGAGED, KEPT_TOKENS, SPENT, Count, Token, charged_token
from wargame.engine.clauses import Conditions
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.play import Play
from wargame.engine.scene import Scene
from wargame.engine.state import Model, Status
from wargame.engine.steps import StepBook
from wargame.table.geometry import TOLERANCE, gap

if TYPE_CHECKING:
    from wargame.editions.kill_team.cards import Arms, Card
    from wargame.editions.kill_team.rules import KillTeam
    from wargame.editions.kill_team.triggers import Use

Game: TypeAlias = Play["KillTeam"]
Table: TypeAlias = Scene["KillTeam"]
STEPS = StepBook()


@dataclass(slots=True)
class Situation:
    """Who is doing what to whom: all that a condition may look at."""

    model: Model
    target: Model | None = None
    arms: "Arms | None" = None
    distance: float = 0.0
    obscured_by: str | None = None
    cover: str | None = None
    """What obscures the target from within 1" of it."""
    barrier: str | None = None
    """In a fight, the terrain that keeps the bases apart."""
    overwatch: bool = False
    both_profiles: bool = False
    unseen: bool = False
    mortal: bool = False
    damage: Amount | None = None
    """Of the attack that is being saved."""

    def turned(self) -> "Situation":
        """The same, as the target sees it."""
        assert self.target
        return replace(self, model=self.target, target=self.model)


Script = Callable[[Game, "Use"], Flow[None] | None]
CONDITIONS = Conditions("target")
condition = CONDITIONS.add
SCRIPTS: dict[str, Script] = {}


def script(function: Script) -> Script:
    """Lets data files run this by its name, with spaces for underscores."""
    SCRIPTS[function.__name__.strip("_").replace("_", " ")] = function
    return function


def card(scene: Table, model: Model) -> "Card":
    return scene.rules.cards[model.card]


def is_engaged(scene: Table, model: Model) -> bool:
    return bool(scene.enemies_near(model, ENGAGED))


def is_shaken(model: Model) -> bool:
    return Token.SHAKEN in model.tokens


def is_broken(scene: Table, side: int) -> bool:
    return side < len(scene.state.sides) and Count.BROKEN in scene.state.sides[side].counters


def has_withdrawn(scene: Table, side: int) -> bool:
    return Count.WITHDRAWN in scene.state.sides[side].counters


def is_unaligned(scene: Table, model: Model) -> bool:
    return model.side == len(scene.state.sides)


def roster(scene: Table, side: int) -> list[Model]:
    """A side's own models, wherever they are and whoever controls them."""
    cards = scene.rules.cards
    return [model for model in scene.state.models if cards[model.card].side == side]


def is_casualty(model: Model) -> bool:
    """A model in the tunnels counts as one."""
    return model.status is Status.OUT or Token.TUNNEL in model.tokens


def charged(model: Model, target: Model) -> bool:
    return charged_token(target.id) in model.tokens


def flesh_wounds(model: Model) -> int:
    return model.tokens.get(Token.FLESH_WOUNDS, 0)


def closest(model: Model, others: list[Model]) -> list[Model]:
    """More than one if they are equally close."""
    gaps = [gap(model.body, other.body) for other in others]
    least = min(gaps, default=0.0)
    return [other for other, distance in zip(others, gaps, strict=True) if distance <= least + TOLERANCE]


def visible_enemies(scene: Table, model: Model, inches: float = math.inf) -> list[Model]:
    return [enemy for enemy in scene.enemies_near(model, inches) if scene.sight(model.body, enemy.body).visible]


def force_left(scene: Table, side: int) -> int:
    """The points of the models that are no casualties."""
    return sum(card(scene, model).points for model in roster(scene, side) if not is_casualty(model))


def kept_tokens(model: Model) -> dict[str, int]:
    """Those that outlast the round."""
    return {key: count for key, count in model.tokens.items() if key in KEPT_TOKENS or key.startswith(SPENT)}


def models(scene: Table, ids: list[int]) -> list[Model]:
    return [scene.state.models[index] for index in ids]
