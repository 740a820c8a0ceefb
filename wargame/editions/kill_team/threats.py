"""What a model could do in its next Movement and Shooting phases."""

from dataclasses import replace

from wargame.editions.kill_team.basics import Situation, Table, is_engaged, is_shaken, kept_tokens
from wargame.editions.kill_team.charge import charge_range
from wargame.editions.kill_team.modifiers import characteristic, modifiers
from wargame.editions.kill_team.moving import gait
from wargame.editions.kill_team.shooter import Shooter
from wargame.editions.kill_team.words import ENGAGED, Penalty, Phase, Stat, Token
from wargame.engine.dice import Amount
from wargame.engine.state import Model
from wargame.engine.threats import Fire, Threat, best_fire

NOTE = (
    "A move includes an Advance, after which only Assault weapons fire. A model in a fight can only Fall Back. "
    "Tactics and psychic powers are left out."
)
_BEFORE_MOVES_END = (Phase.MORALE, Phase.INITIATIVE, Phase.MOVEMENT)
"""In the other phases, a shaken model will have recovered by its next move."""


def _fire(scene: Table, model: Model, after: float, *done: Token) -> list[Fire]:
    shooter = Shooter(scene, replace(model, tokens=model.tokens | dict.fromkeys(done, 1)))
    shooter.gets_clear = True
    found = []
    for arms in () if shooter.why_not() else shooter.guns.values():
        if not shooter.why_not_weapon(arms):
            unseen = modifiers(scene, Stat.SHOOT, Situation(shooter.model, arms=arms)).ignores(Penalty.SIGHT)
            found.append(Fire(after, shooter.range(arms), needs_sight=not unseen))
    return found


def threats(scene: Table, model: Model) -> list[Threat]:
    if not model.on_table or (is_shaken(model) and scene.state.phase in _BEFORE_MOVES_END):
        return []
    model = replace(model, tokens=kept_tokens(model))
    model.drop(Token.SHAKEN)
    situation, still = Situation(model), Threat(model.body, gait(scene, model))
    pace = float(characteristic(scene, model, Stat.M))
    if is_engaged(scene, model):
        held = modifiers(scene, Stat.FALL_BACK, situation).forbidden_by
        fire = best_fire(_fire(scene, model, pace, Token.MOVED, Token.FELL_BACK))
        return [] if held else [still._replace(move=pace, fire=fire)]
    if not pace or modifiers(scene, Stat.MOVE, situation).forbidden_by:
        return [still._replace(fire=best_fire(_fire(scene, model, 0)))]
    advance, charge = (modifiers(scene, stat, situation) for stat in (Stat.ADVANCE, Stat.CHARGE))
    dash = pace + advance.applied_to(6)
    moves = {0.0: (), pace: (Token.MOVED,), dash: (Token.MOVED, Token.ADVANCED)}
    fire = best_fire(way for after, done in moves.items() for way in _fire(scene, model, after, *done))
    rolled = 0 if charge.forbidden_by else 6 * charge.becomes(Amount(2)).dice + charge.added
    return [Threat(model.body, still.gait, dash, rolled, fire, ENGAGED, charge_range(scene, model))]
