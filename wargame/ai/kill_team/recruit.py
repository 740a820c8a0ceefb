"""The beginner's opponent: it goes for objectives, shoots at its best odds and charges when that pays."""

from random import Random

from wargame.ai.kill_team.appraisal import best_charge, best_shot, blow
from wargame.ai.kill_team.goals import Goal, goal_of
from wargame.editions.kill_team.basics import Table, models
from wargame.editions.kill_team.markers import CONTROL
from wargame.editions.kill_team.words import ENGAGED, Count
from wargame.engine.attacks import Attack
from wargame.engine.decisions import Answer, ChooseModels
from wargame.engine.moves import Move, along
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.engine.views import View
from wargame.table.geometry import Point, bearing, flat, polar
from wargame.table.routes import Route


def recruit(view: View, rng: Random) -> Answer:
    decision = view.decision
    assert decision
    if isinstance(decision, Move):
        return _move(view, decision)
    if isinstance(decision, ChooseModels):
        return _choose_models(view, decision)
    if isinstance(decision, Attack):
        return _attack(decision)
    if decision.kind == "re-roll" and decision.matters:
        return decision.options[0].id
    if decision.kind == "tactic" and decision.matters and view.state.sides[decision.player].counters[Count.CP] > 2:
        return decision.options[0].id
    return decision.default


def _attack(decision: Attack) -> Answer:
    best = decision.default
    if isinstance(best, dict) and decision.forecast(best["weapon"], best["targets"][0]).worth <= 0:
        return next((option.id for option in decision.legal_options if option.passes), best)
    return best


def _choose_models(scene: Table, decision: ChooseModels) -> Answer:
    candidates = models(scene, list(decision.models))
    if decision.kind == "move":
        # Those in front go first, and leave room for the rest.
        return [min(candidates, key=lambda model: flat(model.body.point, goal_of(scene, model).point)).id]
    if decision.kind == "shoot":
        return [max(candidates, key=lambda model: scene.rules.cards[model.card].points).id]
    if decision.kind == "charge":
        assert decision.actor is not None
        target, _ = best_charge(scene, scene.state.models[decision.actor])
        return [target.id] if target else decision.default
    return decision.default


def _move(scene: Table, decision: Move) -> Answer:
    model = scene.state.models[decision.actor]
    options = {option.id for option in decision.legal_options}
    if decision.kind == "fall back":
        foes = scene.enemies_near(model, ENGAGED)
        if foes and blow(scene, model, foes[0]) * 3 > sum(blow(scene, foe, model) for foe in foes):
            return "stay"
    elif decision.kind not in ("move", "advance"):
        return decision.default

    goal = goal_of(scene, model)
    route = None if goal.reached_by(model.body) else _head_for(decision.reach, goal)
    if decision.kind == "move":
        shot = best_shot(scene, model)
        holding = goal.marker and (route is None or goal.reached_by(model.body.at(route.end)))
        _, gain = best_charge(scene, model) if "charge" in options else (None, 0.0)
        if gain > shot + (1.5 + 3 * goal.urgent if holding else 0.3):
            return "charge"
        if route is None or (shot > 1.0 and not goal.marker):
            return "ready" if "ready" in options else "stay"
        if not goal.reached_by(model.body.at(route.end)) and (goal.urgent or not _could_shoot(scene, model, route)):
            return "advance"
    return along(route) if route else "stay"


def _could_shoot(scene: Table, model: Model, route: Route) -> bool:
    start = model.body
    model.body = start.at(route.end)
    try:
        return best_shot(scene, model) > 0.3
    finally:
        model.body = start


def _head_for(reach: Reach, goal: Goal) -> Route | None:
    start = reach.body.point
    stand_off = min(CONTROL - 0.3, flat(start, goal.point)) if goal.marker else 2.6
    for turn in (0.0, 1.2, -1.2, 3.1):
        spot: Point = (*polar(goal.point, bearing(goal.point, start) + turn, stand_off), goal.point[2])
        if route := reach.toward(spot):
            return route
    return None
