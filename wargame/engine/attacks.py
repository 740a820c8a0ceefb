"""The decision to attack: which weapon, at whom."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from wargame.engine.decisions import Answer, Decision, read_ids
from wargame.engine.events import Tone
from wargame.engine.plan import Line
from wargame.errors import IllegalAnswer, MalformedAnswer


class WeaponChoice(NamedTuple):
    id: str
    label: str
    text: str
    why_not: str | None = None
    rings: tuple[tuple[float, str], ...] = ()
    """Ranges to draw, with their names."""
    origin: int | None = None
    """The model from which range and sight are taken. Otherwise that is the attacker."""


class Chance(NamedTuple):
    label: str
    probability: float
    tone: Tone


class Forecast(NamedTuple):
    lines: tuple[Line, ...]
    chances: tuple[Chance, ...]
    """What becomes of the target, worst for it first. They sum to 1."""
    risks: tuple[Chance, ...]
    worth: float
    """The harm to expect, less the risk, in points."""
    caption: str = ""
    """For the target to wear in place of its worst chance."""


class Exchange(NamedTuple):
    """Who takes part in a squad's attack."""

    shooters: tuple[int, ...]
    exposed: tuple[int, ...]


class Template(NamedTuple):
    """The ground that an attack covers if it lands where it is aimed, and the models there."""

    shape: BaseGeometry
    wholly: tuple[int, ...]
    partly: tuple[int, ...]


@dataclass(kw_only=True)
class Attack(Decision):
    """Answer with `{"weapon": id, "targets": [ids]}`. Further targets share the attacks."""

    actor: int
    verb: str
    weapons: tuple[WeaponChoice, ...]
    enemies: tuple[int, ...]
    refusal: Callable[[str, list[int]], str | None]
    """Why this weapon cannot attack these targets."""
    predict: Callable[[str, int], Forecast]
    ranged: bool
    suggest: Answer | Callable[[], Answer] = ""
    template: Callable[[str, int], Template | None] | None = None
    """What this weapon covers when it is aimed at this target."""
    heads: Mapping[int, int] = field(default_factory=dict)
    """In a game of squads, for each enemy model the one among `enemies` that stands for its squad."""
    exchange: Callable[[str, int], Exchange] | None = None
    brief_refusal: Callable[[str, list[int]], str | None] | None = None
    """Refuses the same, where leaving the detail out of the reason is quicker."""
    _forecasts: dict[tuple[str, int], Forecast] = field(default_factory=dict)

    shape = "attack"

    def __post_init__(self) -> None:
        self.suggest = self.suggest or self._best

    def targets(self, weapon: str) -> list[int]:
        usable = any(choice.id == weapon and not choice.why_not for choice in self.weapons)
        return [enemy for enemy in self.enemies if usable and self._allows(weapon, [enemy])]

    def _allows(self, weapon: str, targets: list[int]) -> bool:
        return not (self.brief_refusal or self.refusal)(weapon, targets)

    def forecast(self, weapon: str, target: int) -> Forecast:
        if (weapon, target) not in self._forecasts:
            self._forecasts[weapon, target] = self.predict(weapon, target)
        return self._forecasts[weapon, target]

    def pairs(self) -> list[tuple[str, int]]:
        """Every legal weapon and single target."""
        return [(weapon.id, target) for weapon in self.weapons for target in self.targets(weapon.id)]

    def _best(self) -> Answer:
        pairs = self.pairs()
        if not pairs:
            return next(option.id for option in self.legal_options if option.passes)
        weapon, target = max(pairs, key=lambda pair: self.forecast(*pair).worth)
        return {"weapon": weapon, "targets": [target]}

    def _read(self, answer: object) -> tuple[str, list[int]]:
        if not isinstance(answer, dict) or set(answer) != {"weapon", "targets"}:
            raise MalformedAnswer('An attack is given as {"weapon": id, "targets": [ids]}.')
        weapon = next((choice for choice in self.weapons if choice.id == answer["weapon"]), None)
        targets = [self.heads.get(target, target) for target in read_ids(answer["targets"])]
        if weapon is None:
            raise IllegalAnswer(f"The model has no weapon {answer['weapon']!r} to use now.")
        if not targets or any(target not in self.enemies for target in targets):
            raise IllegalAnswer("The target must be an enemy model on the table.")
        if reason := weapon.why_not or self.refusal(weapon.id, targets):
            raise IllegalAnswer(reason)
        return weapon.id, targets

    def _breadth(self) -> float:
        return 3 * sum(not weapon.why_not for weapon in self.weapons)

    def _sample(self, rng: Random) -> Answer | None:
        weapons = [weapon.id for weapon in self.weapons if not weapon.why_not]
        enemies = rng.sample(self.enemies, len(self.enemies))
        for weapon in rng.sample(weapons, len(weapons)):
            for target in enemies:
                if self._allows(weapon, [target]):
                    second = rng.choice(enemies)
                    split = second != target and self._allows(weapon, [target, second])
                    return {"weapon": weapon, "targets": [target, second] if split else [target]}
        return None

    def _only(self) -> Answer | None:
        pairs = self.pairs()
        return {"weapon": pairs[0][0], "targets": [pairs[0][1]]} if len(pairs) == 1 else None
