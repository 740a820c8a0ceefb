"""The beginner's opponent: it closes, plays for the mission, takes its best shot and charges when that pays."""

from random import Random

from wargame.ai.shadow_war.appraisal import best_shot, bounty, charge_worth, imagined
from wargame.ai.shadow_war.goals import Aim, Goal, goal_of
from wargame.editions.shadow_war.basics import View, card, is_down, nearby
from wargame.editions.shadow_war.charges import prey
from wargame.editions.shadow_war.subplots import slipperiness
from wargame.editions.shadow_war.words import Token
from wargame.engine.attacks import Attack
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.moves import Move, along
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.engine.views import View as PlayersView
from wargame.table.geometry import bearing, flat, gap, polar, within
from wargame.table.routes import Route

WORTH_A_SHOT = 2.5
"""In points. For less than this a fighter would rather run."""
CLOSE_ENOUGH = 7.0
_MOVES = ("move", "run", "crawl", "free run")


def recruit(view: PlayersView, rng: Random) -> Answer:
    decision = view.decision
    assert decision
    if isinstance(decision, ChooseModels):
        return _choose_models(view, decision)
    if isinstance(decision, Attack) and decision.ranged:
        return _shoot(view, decision)
    if decision.kind == "charge":
        return _charge(view, decision)
    if decision.kind == "shoot":
        return next(
            (option.id for option in decision.legal_options if not option.id.startswith("give")), decision.default
        )
    if isinstance(decision, Move) and decision.kind in _MOVES:
        return _move(view, decision, rng)
    if isinstance(decision, Move) and decision.kind == "follow-up":
        fallen = (o.id for o in decision.legal_options if o.models and is_down(view.state.models[o.models[0]]))
        return next(fallen, decision.default)
    return decision.default


def _worth_charging(scene: View, model: Model, targets: list[Model]) -> Model | None:
    goal = goal_of(scene, model)
    if not targets or goal.aim is Aim.LEAVE:
        return None
    worths = {target.id: charge_worth(scene, model, target) for target in targets}
    best = max(targets, key=lambda target: worths[target.id])
    reluctance = 40 if goal.aim in (Aim.FETCH, Aim.WRECK) else 0
    shot = best_shot(scene, model)
    unarmed = not shot and not card(scene, model).guns and goal.aim is Aim.HUNT
    return best if unarmed or worths[best.id] > shot + reluctance else None


def _choose_models(scene: View, decision: ChooseModels) -> Answer:
    candidates = [scene.state.models[each] for each in decision.models]
    if decision.kind == "opening":
        eager = next((model for model in candidates if _worth_charging(scene, model, prey(scene, model))), None)
        return [eager.id] if eager else decision.default
    if decision.kind == "move":
        # Those in front go first, and leave room for the rest.
        return [min(candidates, key=lambda model: flat(model.body.point, goal_of(scene, model).point)).id]
    if decision.kind == "shoot":
        return [max(candidates, key=scene.rules.worth).id]
    return decision.default


def _charge(scene: View, decision: Decision) -> Answer:
    assert decision.actor is not None
    models, ways = (
        scene.state.models,
        {option.models[0]: option.id for option in decision.legal_options if option.models},
    )
    model = models[decision.actor]
    if target := _worth_charging(scene, model, [models[each] for each in ways]):
        return ways[target.id]
    grounded = any(option.id == "fly" for option in decision.options) and Token.FLYING not in model.tokens
    return "fly" if grounded else decision.default


def _shoot(scene: View, decision: Attack) -> Answer:
    models, options = scene.state.models, {option.id for option in decision.legal_options}

    def worth(pair: tuple[str, int]) -> float:
        return decision.forecast(*pair).worth * bounty(scene, decision.player, models[pair[1]])

    best, model = max(decision.pairs(), key=worth, default=None), models[decision.actor]
    gain = worth(best) if best else 0.0
    wall = next((each for each in scene.enemies_near(model, 0) if not card(scene, each).fights), None)
    if "hold" in options and (gain <= 0 or (wall and charge_worth(scene, model, wall) > gain)):
        return "hold"
    for deed, at_most in (("astral-aim", 999), ("purge-soul", 25), ("mindshackle", 12), ("markerlight", 1.5)):
        if deed in options and gain < at_most:
            return deed
    return {"weapon": best[0], "targets": [best[1]]} if best else decision.default


def _head_for(reach: Reach, goal: Goal) -> Route | None:
    start, target = reach.body.point, goal.target
    near = target and goal.aim in (Aim.WRECK, Aim.FETCH) and within(gap(reach.body, target.body), reach.allowance)
    if target and near and (route := reach.approach(target.body, 0, reach.allowance)):
        return route
    stand_off = (
        target.body.radius + reach.body.radius + (0.6 if goal.aim in (Aim.HUNT, Aim.SEIZE) else 0.05) if target else 0
    )
    spots = [
        (*polar(goal.point, bearing(goal.point, start) + turn, stand_off), goal.point[2])
        for turn in (0, 1.5, -1.5, 3.1)
    ]
    spots = sorted(dict.fromkeys(spots), key=lambda spot: bool(reach.why_not_end(spot)))[:2]
    spots.append((*polar(start, bearing(start, goal.point), min(reach.allowance, flat(start, goal.point))), 0.0))
    return next((route for spot in spots if (route := reach.toward(spot)) and route.cost > 0.2), None)


def _move(scene: View, decision: Move, rng: Random) -> Answer:
    model, options = scene.state.models[decision.actor], {option.id for option in decision.legal_options}
    goal, walking = goal_of(scene, model), decision.kind == "move"
    if walking and slipperiness(scene):
        options.discard("run")
    if "free" in options or (goal.aim is Aim.LEAVE and f"leave:{goal.edge}" in options):
        return "free" if "free" in options else f"leave:{goal.edge}"
    if decision.kind == "crawl" and goal.aim is not Aim.LEAVE:
        return "stay"
    if goal.aim is Aim.WRECK and goal.target and within(gap(model.body, goal.target.body), 0):
        return "stay"
    if "fly" in options and Token.FLYING not in model.tokens:
        return "fly"
    hurried = goal.aim in (Aim.LEAVE, Aim.FETCH, Aim.SEIZE)
    if walking and hurried and "run" in options:
        return "run"
    route = _head_for(decision.reach, goal)
    if walking and not hurried and (action := _rather(scene, model, goal, route, options)):
        return action
    if route is None and flat(model.body.point, goal.point) > 2:
        # Whatever is in the way, some other place may do better.
        return next((each for _ in range(8) if not isinstance(each := decision.sample(rng), str)), "stay")
    return along(route) if route and not decision.why_not(along(route)) else "stay"


def _rather(scene: View, model: Model, goal: Goal, route: Route | None, options: set[str]) -> str | None:
    """What to do in place of walking that route."""
    here = best_shot(scene, model)
    there = best_shot(*imagined(scene, model, Token.MOVED, route.end)) if route else 0.0
    distance = gap(model.body, goal.target.body) if goal.target else 99.0
    blow = charge_worth(scene, model, goal.target) if goal.target and distance < 30 else 0.0
    if max(here, there) < WORTH_A_SHOT or (blow > 5 * max(here, there) and distance > 10):
        hunted = any(Token.HIDDEN in each.tokens for each in nearby(scene, model, 8, 1 - model.side))
        if route is None and hunted and "overwatch" in options:
            return "overwatch"
        return "run" if "run" in options else None
    content = distance < CLOSE_ENOUGH and goal.aim is Aim.HUNT and here >= there
    return "stay" if content or (here > 1.3 * there and here > blow / 3) else None
