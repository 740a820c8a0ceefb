"""What a shot or a charge promises, in points."""

from wargame.editions.shadow_war.basics import View, attacker, card, is_down
from wargame.editions.shadow_war.damage import Fate
from wargame.editions.shadow_war.duel import Duellist
from wargame.editions.shadow_war.modifiers import characteristic, is_under
from wargame.editions.shadow_war.outcomes import harm_worth
from wargame.editions.shadow_war.shooter import Shooter, why_not_shoot
from wargame.editions.shadow_war.shots import Shot
from wargame.editions.shadow_war.victory import TARGET, Task, is_done, noted, secret
from wargame.editions.shadow_war.words import Stat, Token
from wargame.engine.odds import spread
from wargame.engine.state import Model
from wargame.table.geometry import Point, gap


def open_task(scene: View, side: int) -> Task | None:
    task = secret(scene) if side == attacker(scene) else None
    return task[0] if task and not is_done(scene, *task) else None


def bounty(scene: View, side: int, target: Model, melee: bool = False) -> float:
    """How much more than its points the target is worth to this side."""
    task = open_task(scene, side)
    if not card(scene, target).fights:
        return 8.0 if task is Task.BLITZ or secret(scene) is None else 0.0
    if task is Task.NEUTRALISE and target is noted(scene, TARGET):
        return 10.0 if melee else 0.0
    if task is Task.ASSASSINATE and is_under(scene, target, "leader"):
        return 6.0
    return 2.0 if Token.LOOT in target.tokens else 1.0


def imagined(scene: View, model: Model, token: Token, at: Point | None = None) -> tuple[View, Model]:
    other = scene.sketch()
    double = other.state.models[model.id]
    double.tokens[token], double.body = 1, model.body.at(at or model.body.point)
    return other, double


def best_shot(scene: View, model: Model) -> float:
    """With each weapon at its fastest, against the nearest two that it may shoot at."""
    if why_not_shoot(scene, model):
        return 0.0
    shooter, best = Shooter(scene, model), 0.0
    enemies = sorted(
        shooter.enemies, key=lambda each: (-bounty(scene, model.side, each), is_down(each), gap(model.body, each.body))
    )
    for mode in {
        (mode.arms.slot, mode.arms.profile, mode.placed): mode for mode in reversed(shooter.modes.values())
    }.values():
        legal = (each for each in enemies if not shooter.refusal(mode.id, [each.id]))
        if not shooter.why_not_mode(mode) and (target := next(legal, None)):
            best = max(best, Shot(shooter, mode, target).forecast().worth * bounty(scene, model.side, target))
    return best


def charge_worth(scene: View, model: Model, target: Model) -> float:
    other, charger = imagined(scene, model, Token.CHARGED)
    foe, prize = other.state.models[target.id], bounty(scene, model.side, target, melee=True)
    if not card(scene, target).fights:
        striker = Duellist(other, charger, foe)
        hits = striker.order(characteristic(other, charger, Stat.A))
        fates = spread(tuple(node for arms in hits for node in striker.hit(arms).nodes), {Fate.of(foe): 1.0})
        return prize * harm_worth(other, foe, fates)
    if is_down(target):
        return 0.25 * prize * scene.rules.worth(target)
    forecast = Duellist(other, charger, foe).forecast()
    return forecast.worth + (prize - 1) * forecast.chances[0].probability * scene.rules.worth(target)
