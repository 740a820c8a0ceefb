"""What each fighter is worth just now. Most battles are a race to make the other side fail a bottle test."""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from wargame.ai.shadow_war.appraisal import bounty
from wargame.ai.shadow_war.veteran.weights import Weights
from wargame.editions.shadow_war.basics import View, attacker, card, fighters, is_casualty, taking_part
from wargame.editions.shadow_war.missions import SORTIES, Plot
from wargame.editions.shadow_war.modifiers import anyone, characteristic, is_under
from wargame.editions.shadow_war.subplots import Subplot, confusion, in_force
from wargame.editions.shadow_war.victory import CAPTIVE, LOOT_COUNT, holds_its_ground, losses
from wargame.editions.shadow_war.words import Stat, Token
from wargame.engine.odds import chance_of_total
from wargame.engine.state import Model, Status

ATTRITION = 0.45
"""The chance that a whole team fells an enemy in a round."""
LEAST_SWING = 0.02
"""No casualty counts for less of the battle than this."""


class Morale(NamedTuple):
    size: int
    lost: int
    limit: int
    fails: float
    """The chance that a bottle test is failed."""

    @property
    def risk(self) -> float:
        return self.fails * (self.lost >= self.limit)

    @property
    def worse(self) -> "Morale":
        return self._replace(lost=self.lost + 1)


@lru_cache(maxsize=8192)
def chance_to_win(ours: Morale, theirs: Morale) -> float:
    if ours.lost >= ours.size or theirs.lost >= theirs.size:
        return 0.5 + (int(theirs.lost >= theirs.size) - int(ours.lost >= ours.size)) / 2
    hurt, hurts = (ATTRITION * (1 - team.lost / team.size) for team in (theirs, ours))
    onward = (
        hurt * (1 - hurts) * chance_to_win(ours.worse, theirs)
        + hurts * (1 - hurt) * chance_to_win(ours, theirs.worse)
        + hurt * hurts * chance_to_win(ours.worse, theirs.worse)
    )
    stay = (1 - ours.risk) * (1 - theirs.risk)
    return (theirs.risk * (1 - ours.risk / 2) + stay * onward) / (1 - stay * (1 - hurt) * (1 - hurts))


def morale(scene: View, side: int, leaderless: bool = False) -> Morale:
    team = taking_part(scene, side)
    left = [model for model in team if not is_casualty(model)]
    leaders = [model for model in left if is_under(scene, model, "leader")]
    chiefs = [model for model in left if model not in leaders] if leaderless or not leaders else leaders
    chief = max(chiefs, key=lambda model: card(scene, model).profile[Stat.LD].plus, default=None)
    stern = holds_its_ground(scene, side) or anyone(scene, side, Stat.NEVER_BOTTLES)
    edge = in_force(scene, Subplot.INDOMITABLE, side) - confusion(scene)
    fails = 0.0 if stern or not chief else chance_of_total(2, characteristic(scene, chief, Stat.LD) + edge + 1)
    return Morale(len(team), *losses(scene, side), fails)


def carried(scene: View, side: int) -> int:
    return sum(model.tokens.get(Token.LOOT, 0) for model in fighters(scene, side))


def loot_needed(scene: View) -> int:
    return scene.state.notes.get(LOOT_COUNT, (0,))[0] // 2 + 1


class Stakes:
    """As one side sees them, in points."""

    def __init__(self, scene: View, side: int, weights: Weights) -> None:
        self.scene, self.side, self.weights = scene, side, weights
        everyone = [m for m in scene.state.models if card(scene, m).fights and m.status is not Status.LEFT]
        self.unit = fmean([scene.rules.worth(model) for model in everyone] or [100])
        """An ordinary fighter."""
        self.ours, self.theirs = ours, theirs = morale(scene, side), morale(scene, 1 - side)
        self.chance = chance_to_win(ours, theirs)
        swings = {
            (side, False): self.chance - chance_to_win(ours.worse, theirs),
            (side, True): self.chance - chance_to_win(morale(scene, side, True).worse, theirs),
            (1 - side, False): chance_to_win(ours, theirs.worse) - self.chance,
            (1 - side, True): chance_to_win(ours, morale(scene, 1 - side, True).worse) - self.chance,
        }
        usual = (swings[side, False] + swings[1 - side, False]) / 2 + LEAST_SWING
        bend = weights.nerve * (scene.rules.mission.plot not in SORTIES)
        self._heads = {key: (max(0.0, swing + LEAST_SWING) / usual) ** bend for key, swing in swings.items()}
        self.battle = bend * self.unit / usual
        """The whole race to the bottle test."""
        self.counter = weights.loot * self.unit / loot_needed(scene)
        """One counter of loot."""
        self.robbed = scene.rules.mission.plot is Plot.SCAVENGE and carried(scene, 1 - side) >= loot_needed(scene)
        """The enemy wins if it gets its loot home."""
        self.pressed = self.robbed or holds_its_ground(scene, side)
        """Time is on the enemy's side."""
        self._known: dict[tuple[int, bool], float] = {}

    def of(self, model: Model, melee: bool = False) -> float:
        if (model.id, melee) not in self._known:
            self._known[model.id, melee] = self._of(model, melee)
        return self._known[model.id, melee]

    def _of(self, model: Model, melee: bool) -> float:
        scene, plot, theirs = self.scene, self.scene.rules.mission.plot, model.side != self.side
        if not card(scene, model).fights:
            return self.unit * bounty(scene, self.side, model) / 2 if theirs else 0.0
        worth = self.unit * (scene.rules.worth(model) / self.unit) ** self.weights.quality
        worth *= self._heads[model.side, is_under(scene, model, "leader")]
        if plot is Plot.SCAVENGE:
            held, spare = model.tokens.get(Token.LOOT, 0), carried(scene, model.side) - loot_needed(scene)
            decides = held > spare >= 0
            return float(worth + (0.7 * self.weights.loot * self.unit if decides else 0.25 * self.counter * held))
        if model.id in scene.state.notes.get(CAPTIVE, ()):
            return 4 * self.unit
        hunted = theirs and (self.side == attacker(scene) or Token.LOOT in model.tokens)
        return float(worth * (bounty(scene, self.side, model, melee) if hunted else 1))
