"""The run of a turn: whether to fight on, who moves next, and what a move's options are worth."""

import math

from wargame.ai.plans import Plan, Term, ranked, routine, terms
from wargame.ai.shadow_war.appraisal import open_task
from wargame.ai.shadow_war.goals import Aim, goal_of
from wargame.ai.shadow_war.veteran.moving import Moves, Scored, move_plans
from wargame.ai.shadow_war.veteran.survey import Survey
from wargame.editions.shadow_war.basics import card, closest, fighters, is_upright
from wargame.editions.shadow_war.missions import SORTIES
from wargame.editions.shadow_war.moving import allowance, reach_of
from wargame.editions.shadow_war.victory import TARGET, Task, noted
from wargame.editions.shadow_war.words import Sort, Token
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.moves import Move, along
from wargame.engine.state import Model, Status
from wargame.engine.views import View
from wargame.table.geometry import bearing, gap, polar

HOPELESS = 0.004
"""With less chance than this of winning, it spares the fighters that it has left."""
_USUAL = {
    "hide": "hiding costs nothing, as a hidden fighter may still shoot",
    "face": "faces the likeliest threat",
    "weapons": "these do best against this opponent",
    "party": "the best fighters go first",
    "flee": "takes the nearest way to safety",
    "bout": "the cheapest fighter goes first, so that the better ones gain dice",
}


def usual_reason(decision: Decision) -> str:
    return _USUAL.get(decision.kind, "the usual choice")


def bottle_plans(survey: Survey) -> list[Plan]:
    scene, stakes = survey.scene, survey.stakes
    target = noted(scene, TARGET)
    spoilt = open_task(scene, survey.side) is Task.NEUTRALISE and target is not None and target.status is Status.OUT
    racing = scene.rules.mission.plot in SORTIES or any(Token.LOOT in each.tokens for each in survey.friends)
    chance, battle = 0.0 if spoilt else max(stakes.chance, 0.1 * racing), 10 * stakes.unit
    return ranked(
        [
            Plan("test", "Fight on", terms((f"still wins about {chance:.0%} of the time", chance * battle))),
            Plan("quit", "Bottle out", terms(("spares the fighters that are left", HOPELESS * battle))),
        ]
    )


def next_mover(view: View, decision: ChooseModels) -> list[Plan]:
    """Heavy weapons go first, while overwatch is still open. Then those in front, which leaves room for the rest."""
    foes = fighters(view, 1 - decision.player)

    def place(model: Model) -> tuple[bool, float]:
        heavy = Sort.HEAVY in card(view, model).sorts and is_upright(model)
        return not heavy, min(gap(model.body, foe.body) for foe in foes)

    model = min((view.state.models[number] for number in decision.models), key=place)
    reason = "is nearest the enemy" if place(model)[0] else "its heavy weapon settles first"
    return [Plan([model.id], f"Give {view.name(model)} its orders next", (Term(reason, 0),))]


def taking_wing(view: View, decision: Decision) -> list[Plan]:
    able = decision.actor is not None and any(option.id == "fly" for option in decision.legal_options)
    grounded = able and Token.FLYING not in view.state.models[decision.actor or 0].tokens
    return routine(view, "fly", "flying is faster, and it can still shoot") if grounded else []


def sentry_plans(view: View, decision: Move) -> list[Plan]:
    """Its own side walks it toward the raiders, and they walk it away."""
    sentry, reach = view.state.models[decision.actor], decision.reach
    raider, own = closest(sentry, fighters(view, 1 - sentry.side)), sentry.side == decision.player
    if raider is None or (own and gap(sentry.body, raider.body) < 12):
        return routine(view, "stay", "it is near enough to spot them")
    ahead = bearing(sentry.body.point, raider.body.point) + math.pi * (not own)
    ends = ((*polar(sentry.body.point, ahead + turn, reach.allowance - 0.02), sentry.body.z) for turn in (0, 0.7, -0.7))
    route = next(filter(None, (reach.route([end]) for end in ends)), None)
    label = f"Walk {view.name(sentry)} {'toward' if own else 'away from'} {view.name(raider)}"
    return [Plan(along(route), label, (Term("a sentry spots only what is near", 0),))] if route else []


def _moves(survey: Survey, decision: Move) -> Moves:
    scene, model = survey.scene, survey.scene.state.models[decision.actor]
    if decision.kind == "run":
        return Moves(survey, model, reach_of(scene, model, allowance(scene, model)), decision.reach, committed=True)
    may_run = any(option.id == "run" for option in decision.legal_options)
    running = reach_of(scene, model, allowance(scene, model, at_speed=True)) if may_run else None
    return Moves(survey, model, decision.reach, running)


def _errands(survey: Survey, decision: Move) -> list[Plan]:
    """Freeing the captive and leaving the table."""
    scene, model, worth = survey.scene, survey.scene.state.models[decision.actor], 4 * survey.stakes.unit
    found, wanted = [], f"leave:{goal.edge}" if (goal := goal_of(scene, model)).aim is Aim.LEAVE else None
    for option in decision.legal_options:
        if option.id == "free":
            found.append(Plan(option.id, option.label, terms(("the captive is what it came for", worth))))
        elif option.id.startswith("leave:"):
            term = ("gets away with its part done", worth) if option.id == wanted else ("is still needed", -worth / 4)
            found.append(Plan(option.id, option.label, terms(term)))
    return found


def movement_plans(survey: Survey, decision: Move) -> list[Plan]:
    options = {option.id for option in decision.legal_options}
    errands = _errands(survey, decision) if survey.scene.rules.mission.plot in SORTIES else []
    plans = ranked([*move_plans(_moves(survey, decision), options), *errands])
    watched = any(Token.OVERWATCH in foe.tokens for foe in survey.foes)
    if watched and "hide" in options and isinstance(plans[0].answer, dict):
        first = plans[0]
        return [Plan("hide", f"Hide from the overwatch, then {first.label[0].lower()}{first.label[1:]}", first.terms)]
    return plans


def price_move(survey: Survey, decision: Move, answer: Answer) -> Plan | None:
    moves = _moves(survey, decision)
    if not isinstance(answer, str):
        route = decision.read(answer)
        return Scored(survey, moves.model, [moves.taken(route, decision.kind == "run")], exact=True).going(1, route)
    if answer in ("stay", "turn", "overwatch"):
        here = Scored(survey, moves.model, [], exact=True)
        return here.watching() if answer == "overwatch" else here.staying()._replace(answer=answer)
    if answer == "run" and decision.kind != "run":
        running = Moves(survey, moves.model, moves.reaches[False], moves.reaches[True], committed=True)
        rough = Scored(survey, moves.model, running.ways())
        finalists = running.best(rough, -math.inf)
        exact = Scored(survey, moves.model, [rough.ways[place] for place, _ in finalists], exact=True)
        plans = ranked(exact.going(place, route) for place, (_, route) in enumerate(finalists, start=1))
        return plans[0]._replace(answer=answer) if plans else None
    return next((plan for plan in _errands(survey, decision) if plan.answer == answer), None)
