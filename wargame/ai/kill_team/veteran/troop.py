"""One camp's models on the table, as arrays."""

import numpy as np

from wargame.ai.kill_team.veteran.lethality import ADVANCED, FLESH, MOVED, SILENT, STILL, Fitness, lethality_of
from wargame.ai.kill_team.veteran.stakes import Clock, Stakes
from wargame.ai.kill_team.veteran.survey import Reals, survey_of
from wargame.ai.kill_team.veteran.weights import Weights
from wargame.editions.kill_team.basics import Table, card, flesh_wounds, is_broken, is_casualty, is_shaken, roster
from wargame.editions.kill_team.movement import movement_phase
from wargame.editions.kill_team.tunnels import leave_tunnels
from wargame.editions.kill_team.words import Phase, Token
from wargame.engine.odds import chance_of_total
from wargame.engine.state import Model

READIED, UNMOVED, SHOOTING, CHARGING, FIGHTING = 0.0, 0.5, 1.0, 2.0, 3.0
"""When a model's blow falls."""
FORCE = 100.0
"""Worth is scaled so that a whole team has this much."""


def reals(values: object) -> Reals:
    return np.asarray(values, np.float32)


def has_yet_to_move(scene: Table, side: int) -> bool:
    state = scene.state
    if not state.round or state.phase == Phase.INITIATIVE:
        return True
    return state.phase == Phase.MOVEMENT and (movement_phase() in state.agenda or leave_tunnels(side) in state.agenda)


def stance(scene: Table, model: Model) -> int:
    tokens, phase = model.tokens, scene.state.phase
    fled = (Token.FELL_BACK in tokens or Token.RETREATED in tokens) and "FLY" not in card(scene, model).keywords
    late = phase in (Phase.FIGHT, Phase.MORALE) or (phase == Phase.SHOOTING and Token.ACTED in tokens)
    if late or fled or is_shaken(model) or Token.TRIED_CHARGE in tokens:
        return SILENT
    return ADVANCED if Token.ADVANCED in tokens else MOVED if Token.MOVED in tokens else STILL


class Troop:
    """`side` is the player whose nerve stands for the camp's, and `prize` what the enemy plays for."""

    def __init__(
        self,
        scene: Table,
        models: list[Model],
        side: int,
        prize: Stakes,
        time: Clock,
        weights: Weights,
        victory_point: float,
    ) -> None:
        self.models, self.index = models, {model.id: place for place, model in enumerate(models)}
        cards, phase, survey = [card(scene, m) for m in models], scene.state.phase, survey_of(scene.rules.terrain)
        alike = lethality_of(scene.rules).alike
        self.fitness = [
            Fitness(alike[m.card], max(1, m.wounds), flesh_wounds(m), is_broken(scene, m.side)) for m in models
        ]
        self.xyz = reals([model.body.point for model in models]).reshape(-1, 3)
        self.spot = np.array([survey.nearest(model.body.point) for model in models], np.intp)
        self.radius = reals([model.body.radius for model in models])
        self.move = reals([of.profile.M for of in cards])
        self.walks = reals(["FLY" not in of.keywords for of in cards])
        self.stance = np.array([stance(scene, model) for model in models], np.intp)
        to_move = {each: has_yet_to_move(scene, each) for each in {model.side for model in models}}
        tied = {Token.ACTED, Token.MOVED, Token.WAS_CHARGED, Token.SHAKEN, Token.TRIED_CHARGE}
        self.free = reals([to_move[m.side] and tied.isdisjoint(m.tokens) for m in models]) * (self.move > 0)
        done = [phase == Phase.MORALE or (phase == Phase.FIGHT and Token.ACTED in m.tokens) for m in models]
        self.fights = reals([not (over or is_shaken(model)) for over, model in zip(done, models, strict=True)])
        self.shoots_at = reals([READIED if Token.READIED in m.tokens else SHOOTING for m in models])
        self.strikes_at = reals([CHARGING if Token.CHARGED in m.tokens else FIGHTING for m in models])
        self.hurt = reals([flesh_wounds(model) > 0 or is_shaken(model) for model in models])

        whole = roster(scene, side)
        self.size, self.casualties = len(whole), sum(map(is_casualty, whole))
        self.broken = is_broken(scene, side)
        leadership = [of.profile.Ld for of in cards]
        self.bolts = 1 - chance_of_total(2, 14 - max(leadership, default=0))
        """The chance to fail the test that breaks a team."""
        self.shakes = np.clip((6 + self.casualties - reals(leadership)) / 6, 0, 5 / 6)

        body = weights.bodies / (1 + weights.bodies)
        mean = max(1.0, sum(card(scene, model).points for model in whole) / self.size)
        share = FORCE / self.size * (body + (1 - body) * reals([of.points for of in cards]) / mean)
        health = [
            (0.5 + 0.5 * m.wounds / of.profile.W) * (1 - FLESH) ** flesh_wounds(m)
            for m, of in zip(models, cards, strict=True)
        ]
        leads = reals([of.leader for of in cards]) * weights.leader * time.later
        self.worth = (share * reals(health) * min(1.0, 0.05 + time.later / 2.5) + leads).astype(np.float32)
        self.bounty = reals([prize.kill(model) for model in models]) * victory_point
        self.ransom = reals([prize.capture(model) for model in models]) * victory_point

    def __len__(self) -> int:
        return len(self.models)
