"""Shooting, assaults, and what follows a won combat."""

import shapely

from wargame.ai.third.bands import Band, Field
from wargame.ai.third.goals import Goal, bounty, goal_of, sneaks, turns_left
from wargame.ai.third.positions import Spot, Survey
from wargame.editions.third.charges import HOLD_BACK, in_reach, why_not_assault
from wargame.editions.third.fleet import RUN
from wargame.editions.third.shooting import HOLD, SMOKE
from wargame.editions.third.volleys import Mode
from wargame.editions.third.words import Stat, Token
from wargame.engine.attacks import Attack
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.table.geometry import bearing, polar

_THE_MISSION = 1000.0
_A_RUN = 3.5


def _detour(band: Band, goal: Goal, foe: Band) -> float:
    """How much further from its goal a charge would leave the unit."""
    if goal.region is None or goal.escort:
        return 0.0
    here, there = (goal.region.distance(shapely.Point(at)) for at in (band.at, foe.nearest(band.at)))
    return float(there - here)


def _charge_worth(field: Field, band: Band, goal: Goal, foe: Band) -> float:
    if foe.card.invincible:
        return _THE_MISSION if goal.wreck else 0.0
    if band.has(Token.PRIZE) or (sneaks(field) and band.gap(foe) > foe.card.profile[Stat.I]):
        return 0.0
    gain, worth = band.assault(foe, careful=True), bounty(field, foe)
    gain += (worth - 1) * min(band.blows(foe, True), foe.worth) if worth > 1 else (worth - 1) * max(gain, 0)
    if foe.card.fights and not foe.locked:
        # A foe that is charged neither shoots nor charges.
        gain += 0.3 * max(foe.fire(band, 6), foe.assault(band) + band.assault(foe), 0.0) * (gain > -0.1 * band.worth)
    if goal.hurry or turns_left(field.scene) <= 2:
        gain -= 0.04 * band.worth * _detour(band, goal, foe)
    if goal.leave or goal.wreck:
        gain -= 0.3 * band.worth * (foe.card.fights and band.blows(foe, True) < 0.4 * foe.worth)
    return gain - 0.15 * band.worth * (goal.caution > 1)


def _best_charge(field: Field, band: Band) -> tuple[float, Band | None]:
    if why_not_assault(field.scene, band.unit):
        return 0.0, None
    goal, foes = goal_of(field, band), [field.band(unit) for unit in in_reach(field.scene, band.unit)]
    worths = {foe: _charge_worth(field, band, goal, foe) for foe in foes}
    best = max(foes, key=worths.__getitem__)
    return (worths[best], best) if worths[best] > 0 else (0.0, None)


def next_shooter(field: Field, decision: ChooseModels) -> Answer:
    """Long guns first: they open transports for the rest."""
    return [max(decision.models, key=lambda model: field.band_of(model).reach)]


def _wants_smoke(field: Field, band: Band, shot: float) -> bool:
    danger = sum(foe.fire(band, band.gap(foe)) for foe in field.foes if not foe.locked and not foe.has(Token.UNAWARE))
    return danger * (2 if band.riders else 1) > max(4 * shot, 0.15 * band.worth)


def _run_worth(field: Field, band: Band) -> float:
    survey = Survey(field, band, may_fire=False)
    ends = [polar(band.at, bearing(band.at, point), _A_RUN) for point in (survey.heading, survey.aim)]
    staying, *running = survey.scores([Spot(at, _A_RUN) for at in (band.at, *ends)])
    return max(0.0, max(running) - staying)


def shoot(field: Field, decision: Attack) -> Answer:
    band = field.band_of(decision.actor)
    options = {option.id for option in decision.legal_options}
    if sneaks(field):
        return RUN.id if RUN.id in options else HOLD.id
    charge, victim = _best_charge(field, band)
    modes = {weapon.id for weapon in decision.weapons}
    best: tuple[float, Answer] = (0.0, HOLD.id)
    if RUN.id in options and not victim:
        best = _run_worth(field, band), RUN.id
    for mode in (Mode.LIGHT, Mode.BEST) if victim else (Mode.BEST,):
        braces = mode is Mode.BEST and Mode.LIGHT in modes
        for target in decision.targets(mode):
            foe = field.band_of(target)
            worth = decision.forecast(mode, target).worth * bounty(field, foe) - charge * braces
            if worth > best[0]:
                best = worth, {"weapon": mode.value, "targets": [target]}
    return SMOKE.id if SMOKE.id in options and not victim and _wants_smoke(field, band, best[0]) else best[1]


def assault(field: Field, decision: Decision) -> Answer:
    assert decision.actor is not None
    _, victim = _best_charge(field, field.band_of(decision.actor))
    return str(victim.unit.id) if victim and not decision.why_not(str(victim.unit.id)) else HOLD_BACK.id


def follow_up(field: Field, decision: Decision) -> Answer:
    """A unit with somewhere to be does not run off after the enemy."""
    assert decision.actor is not None
    band = field.band_of(decision.actor)
    goal = goal_of(field, band)
    busy = goal.region is not None and not goal.escort and (goal.hurry or turns_left(field.scene) <= 2)
    return "consolidate" if busy or not goal.zeal else decision.default
