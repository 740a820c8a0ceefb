"""What a shot, a blow or a charge is worth, in points of enemy model, by the exact odds."""

from wargame.ai.kill_team.goals import bounty, scores
from wargame.editions.kill_team.basics import Table
from wargame.editions.kill_team.charge import ChargeRoll, charge_range, charge_targets
from wargame.editions.kill_team.fighter import Fighter
from wargame.editions.kill_team.shooter import Shooter
from wargame.engine.state import Model
from wargame.table.geometry import gap

TARGETS_WEIGHED = 2


def _nearest(model: Model, others: list[Model]) -> list[Model]:
    return sorted(others, key=lambda other: gap(model.body, other.body))


def best_shot(scene: Table, model: Model) -> float:
    shooter, best = Shooter(scene, model), 0.0
    if shooter.why_not():
        return best
    enemies = _nearest(model, shooter.enemies)
    for key, arms in shooter.guns.items():
        if not shooter.why_not_weapon(arms):
            target = next((enemy for enemy in enemies if not shooter.why_not_target(enemy, arms)), None)
            best = max(best, shooter.forecast(key, target.id).worth if target else 0.0)
    return best


def blow(scene: Table, model: Model, target: Model) -> float:
    """As if the two were in contact."""
    beside = model.copy()
    beside.body = model.body.at(target.body.point)
    fighter = Fighter(scene, beside)
    if not fighter.attacks:
        return 0.0
    return max(fighter.forecast(key, target.id).worth for key in list(fighter.blades)[:-1] or fighter.blades)


def best_charge(scene: Table, model: Model) -> tuple[Model | None, float]:
    """The charger strikes first, so only part of the blow in return counts against it."""
    best: tuple[Model | None, float] = (None, 0.0)
    for target in _nearest(model, charge_targets(scene, model))[:TARGETS_WEIGHED]:
        caution = 0.1 if scores(scene, model.side, "captures") else 0.5
        gain = bounty(scene, model.side, target) * blow(scene, model, target) - caution * blow(scene, target, model)
        if gain > best[1] and gap(model.body, target.body) < 0.75 * charge_range(scene, model):
            gain *= ChargeRoll(scene, model, [target]).chance
            best = max(best, (target, gain), key=lambda found: found[1])
    return best
