"""The beginner's opponent: it plays for the mission, shoots at its best odds and charges when that pays."""

from random import Random

from wargame.ai.kill_team.appraisal import best_charge, best_shot, blow
from wargame.ai.kill_team.goals import Aim, Goal, bounty, goal_of, scores
from wargame.editions.kill_team.basics import Table, card, models
from wargame.editions.kill_team.command_points import command_points
from wargame.editions.kill_team.missions import Tactic
from wargame.editions.kill_team.words import ENGAGED
from wargame.engine.attacks import Attack
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.moves import Move, along
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.engine.views import View
from wargame.table.geometry import Point, bearing, flat, polar
from wargame.table.routes import Route

WORTH_A_TACTIC = 1.5
"""The harm, in points, that an attack must promise before Command Points go on it."""


def recruit(view: View, rng: Random) -> Answer:
    decision = view.decision
    assert decision
    if isinstance(decision, Move):
        return _move(view, decision)
    if isinstance(decision, ChooseModels):
        return _choose_models(view, decision)
    if isinstance(decision, Attack):
        return _attack(view, decision)
    if decision.kind == "re-roll" and decision.matters and _spare_points(view, decision.player) > 0:
        return decision.options[0].id
    if decision.kind == "strategy":
        return rng.choice(decision.options).id
    return (decision.kind == "tactic" and _tactic(view, decision)) or decision.default


def _spare_points(scene: Table, side: int) -> int:
    """Where the mission is won with a tactic, the points are kept for that."""
    destroys = scores(scene, side, "destroyed markers") and any(
        isinstance(p, Tactic) for p in scene.rules.mission.rules
    )
    return command_points(scene, side) - (2 if destroys and scene.state.markers else 0)


def _tactic(scene: Table, decision: Decision) -> str | None:
    """The first that is advised. One point is kept back for a re-roll, except from the mission's own tactics."""
    own = {part.id for part in scene.rules.mission.rules if isinstance(part, Tactic)}
    for option in decision.legal_options:
        if option.advised:
            cost = scene.rules.rulebook[f"{decision.player}:{option.id.partition(':')[0]}"].cost or 0
            if not cost or option.id in own or _spare_points(scene, decision.player) > cost:
                return option.id
    return None


def _attack(scene: Table, decision: Attack) -> Answer:
    def worth(pair: tuple[str, int]) -> float:
        return decision.forecast(*pair).worth * bounty(scene, decision.player, scene.state.models[pair[1]])

    best = max(decision.pairs(), key=worth, default=None)
    if best is None or worth(best) <= 0:
        return next((option.id for option in decision.legal_options if option.passes), None) or decision.default
    tactic = _tactic(scene, decision) if worth(best) > WORTH_A_TACTIC else None
    return tactic or {"weapon": best[0], "targets": [best[1]]}


def _choose_models(scene: Table, decision: ChooseModels) -> Answer:
    candidates = models(scene, list(decision.models))
    if decision.kind == "move":
        # Those in front go first, and leave room for the rest.
        return [min(candidates, key=lambda model: flat(model.body.point, goal_of(scene, model).point)).id]
    if decision.kind == "shoot":
        # Markerlights go first, to help the rest.
        return [max(candidates, key=lambda m: ("markerlight" in card(scene, m).wargear, card(scene, m).points)).id]
    if decision.kind == "charge":
        assert decision.actor is not None
        target, _ = best_charge(scene, scene.state.models[decision.actor])
        return [target.id] if target else decision.default
    return decision.default


def _move(scene: Table, decision: Move) -> Answer:
    if decision.kind not in ("move", "advance", "fall back", "extra move"):
        return decision.default
    model = scene.state.models[decision.actor]
    options, goal = {option.id for option in decision.legal_options}, goal_of(scene, model)
    fleeing = goal.aim in (Aim.ESCAPE, Aim.HIDE)
    if "leave" in options:
        return "leave"
    if decision.kind == "fall back" and not fleeing:
        foes = scene.enemies_near(model, ENGAGED)
        if foes and blow(scene, model, foes[0]) * 3 > sum(blow(scene, foe, model) for foe in foes):
            return "stay"
    route = None if goal.reached_by(model.body) else _head_for(decision.reach, goal)
    if decision.kind == "move" and (action := _action(scene, model, goal, route, options)):
        return (action == "advance" and _tactic(scene, decision)) or action
    return (decision.kind == "advance" and _tactic(scene, decision)) or (along(route) if route else "stay")


def _action(scene: Table, model: Model, goal: Goal, route: Route | None, options: set[str]) -> str | None:
    """What to do in place of a normal move."""
    if goal.aim is Aim.ESCAPE:
        return "advance"
    shot, arrives = best_shot(scene, model), route is None or goal.reached_by(model.body.at(route.end))
    if "charge" in options and goal.aim is not Aim.HIDE:
        _, gain = best_charge(scene, model)
        reluctance = 1.5 + 3 * goal.urgent if goal.aim is Aim.HOLD and arrives else 0.3
        if gain > (0.05 if goal.aim is Aim.SEIZE else shot + reluctance):
            return "charge"
    if route is None or (shot > 1.0 and goal.aim is Aim.HUNT and not goal.urgent):
        return "ready" if "ready" in options else "stay"
    return "advance" if not arrives and (goal.urgent or not _could_shoot(scene, model, route)) else None


def _could_shoot(scene: Table, model: Model, route: Route) -> bool:
    start = model.body
    model.body = start.at(route.end)
    try:
        return best_shot(scene, model) > 0.3
    finally:
        model.body = start


def _head_for(reach: Reach, goal: Goal) -> Route | None:
    start = reach.body.point
    stand_off = 2.6 if goal.aim in (Aim.HUNT, Aim.SEIZE) else max(0.0, min(goal.within - 0.3, flat(start, goal.point)))
    for turn in (0.0, 1.2, -1.2, 3.1):
        spot: Point = (*polar(goal.point, bearing(goal.point, start) + turn, stand_off), goal.point[2])
        if route := reach.toward(spot):
            return route
        stand_off = max(stand_off, 3.0 if goal.aim is Aim.ESCAPE else 0.0)
    return None
