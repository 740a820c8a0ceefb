"""What one kind of model should do to another, in points, wherever they stand."""

from functools import cache, lru_cache
from typing import NamedTuple

from wargame.editions.third.basics import card, note_move
from wargame.editions.third.cards import Arms, Card
from wargame.editions.third.casualties import Hits
from wargame.editions.third.forecasts import harm_of_hit
from wargame.editions.third.melee import expected_hits, weapons_against
from wargame.editions.third.modifiers import HALF_RANGE, MELEE, SHOT, Situation
from wargame.editions.third.needs import blow_of, to_shoot
from wargame.editions.third.rules import Third
from wargame.editions.third.volleys import is_steady, reach_for, usable, weapons_allowed
from wargame.editions.third.words import SHORT_RANGE, Area, Token, Type
from wargame.engine.scene import Scene
from wargame.engine.state import Model

_UNDER = {Area.BLAST: 1.6, Area.LARGE_BLAST: 3.5, Area.FLAME: 3.0}
"""How many of a squad each template usually covers."""
_ON_TARGET = 0.45
IN_FRONT = (10.0, 0.0, 1.0)


class Kit(NamedTuple):
    """A card, and the tokens for the weapons that this model has lost."""

    card: Card
    lost: tuple[str, ...] = ()


class _Gun(NamedTuple):
    arms: Arms
    reach: float
    doubles: bool
    """It fires twice at short range."""


class Odds:
    """The rules' own figures for fresh models. They depend on the armies alone, so each is worked out once."""

    def __init__(self, rules: Third) -> None:
        self._scene = Scene(rules, rules.muster_state())
        self._models = {card(self._scene, model): model for model in self._scene.state.models}
        self.fire, self.blows = cache(self._fire), cache(self._blows)
        self._shot, self._guns = cache(self._work_out_shot), cache(self._work_out_guns)
        firsts: dict[object, Card] = {}
        self._alike = [
            firsts.setdefault((model.side, of.name, of.points, tuple(of.carried), tuple(of.rules)), of)
            for model, of in zip(self._scene.state.models, rules.cards, strict=True)
        ]

    def kit_of(self, model: Model) -> Kit:
        """Models of different units share one, if they are armed alike."""
        of = self._alike[model.card]
        return Kit(of, tuple([arms.lost for arms in of.guns if arms.lost in model.tokens]) if model.tokens else ())

    def _harm(self, s: Situation) -> float:
        assert s.foe
        blow = blow_of(self._scene, s, IN_FRONT)._replace(no_cover=True)
        return harm_of_hit(self._scene, Hits(blow, 1, [s.foe])).worth

    def _aimed(self, of: Card, arms: Arms, foe: Card, close: bool) -> Situation:
        return Situation(self._models[of], self._models[foe], arms, (SHOT, HALF_RANGE) if close else (SHOT,))

    def _hits(self, s: Situation) -> float:
        assert s.arms and s.foe
        arms, profile, hits = s.arms, s.arms.profile, to_shoot(self._scene, s).chance
        if profile.template is Area.FLAME:
            hits = 1.0
        elif profile.guess or arms.type is Type.ORDNANCE:
            hits = _ON_TARGET
        if profile.template and not card(self._scene, s.foe).armour:
            hits *= _UNDER[profile.template]
        return hits * (arms.shots.dice * (arms.shots.sides + 1) / 2 + arms.shots.plus)

    def _work_out_shot(self, of: Card, arms: Arms, foe: Card, close: bool) -> float:
        s = self._aimed(of, arms, foe, close)
        return self._hits(s) * self._harm(s)

    def _work_out_guns(self, kit: Kit, gone: int) -> tuple[list[_Gun], int]:
        """Those that it may fire when it has gone so far, and how many of them at once."""
        scene, model, guns = self._scene, self._models[kit.card].copy(), []
        model.tokens |= dict.fromkeys(kit.lost, 1)
        if gone:
            note_move([model], gone)
        for arms in usable(scene, model):
            if (reach := reach_for(scene, model, arms, bool(gone))) is not None:
                steady = not gone or is_steady(scene, model, arms)
                guns.append(_Gun(arms, reach, steady and arms.type in (Type.PISTOL, Type.RAPID_FIRE)))
        return guns, max(1, weapons_allowed(scene, model))

    def _fire(self, kit: Kit, foe: Card, inches: int, gone: int, seen: bool) -> float:
        """One model's shooting at this range, when it has gone so far."""
        (guns, most), ordnance = self._guns(kit, gone), 0.0
        worths: dict[int, float] = {}
        for arms, reach, doubles in guns:
            if not arms.profile.least <= inches <= reach or not (seen or arms.profile.guess):
                continue
            close = foe.armour is not None and 2 * inches <= reach
            worth = self._shot(kit.card, arms, foe, close) * (2 if doubles and inches <= SHORT_RANGE else 1)
            if arms.type is Type.ORDNANCE:
                ordnance = max(ordnance, worth)
            else:
                worths[arms.number] = max(worths.get(arms.number, 0.0), worth)
        return max(ordnance, sum(sorted(worths.values(), reverse=True)[:most]))

    def _blows(self, of: Card, foe: Card, charging: bool) -> float:
        """One model's attacks in base contact."""
        if not of.fights or foe.invincible:
            return 0.0
        model, other = self._models[of].copy(), self._models[foe]
        model.tokens |= {Token.CHARGED: 1} if charging else {}
        s = Situation(model, other, weapons_against(self._scene, model, [other])[0], (MELEE,))
        return expected_hits(self._scene, s) * self._harm(s)


@lru_cache(maxsize=2)
def odds_for(rules: Third) -> Odds:
    return Odds(rules)
