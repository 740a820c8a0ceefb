"""Charges, and following up after a fight."""

import math

from wargame.ai.plans import Plan, Term, ranked, routine, terms
from wargame.ai.shadow_war.veteran.arsenal import DOWN, Footing, brawling, clash, loss
from wargame.ai.shadow_war.veteran.moving import SLIP, Moves, Scored, Way, move_plans
from wargame.ai.shadow_war.veteran.onslaught import KEEPS_OUT, Onslaught
from wargame.ai.shadow_war.veteran.survey import Survey
from wargame.editions.shadow_war.basics import View as Scene
from wargame.editions.shadow_war.basics import fighters, is_down, is_engaged, opponents
from wargame.editions.shadow_war.charges import over_obstacle, prey, reached
from wargame.editions.shadow_war.duel import Duellist
from wargame.editions.shadow_war.modifiers import characteristic
from wargame.editions.shadow_war.moving import allowance, reach_of
from wargame.editions.shadow_war.nerve import fears
from wargame.editions.shadow_war.subplots import confusion, slipperiness
from wargame.editions.shadow_war.words import Stat, Token
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.moves import Move
from wargame.engine.odds import chance_of_total
from wargame.engine.state import Model
from wargame.engine.views import View
from wargame.table.geometry import Point, bearing, polar


def _promise(scene: Scene, model: Model) -> float:
    """Of its best charge, in shares of a fighter."""
    odds = [(clash(scene.rules, brawling(model), brawling(foe)), is_engaged(foe)) for foe in prey(scene, model)]
    return max((deals - takes + 0.4 * helped for (deals, takes), helped in odds), default=-1.0)


def opening_plans(view: View, decision: ChooseModels) -> list[Plan]:
    """Overwatch can wait for the other moves, unless a die may be rolled before then."""
    able = [view.state.models[number] for number in decision.models]
    eager = max(able, key=lambda model: _promise(view, model))
    if _promise(view, eager) > -0.1:
        return [Plan([eager.id], f"Look for a charge with {view.name(eager)}", (Term("an enemy is in reach", 0),))]
    dice = any(
        (Token.BROKEN if model.side == decision.player else Token.OVERWATCH) in model.tokens
        for model in view.state.models
        if model.on_table
    )
    if dice:
        return routine(view, [able[0].id], "overwatch has to be declared now")
    return routine(view, "end", "no charge is worth its risk")


def _flinches(scene: Scene, model: Model, other: Model) -> float:
    return chance_of_total(2, characteristic(scene, model, Stat.LD) - confusion(scene) + 1) * fears(scene, model, other)


def _bout(scene: Scene, model: Model, target: Model, end: Point) -> tuple[float, float, float, float]:
    """The shares that the target and the charger lose, and the chances that each falls."""
    if is_down(target):
        return DOWN, 0.0, 1.0, 0.0
    then = scene.sketch()
    charger, foe = then.state.models[model.id], then.state.models[target.id]
    charger.body = charger.body.at(end)
    charger.tokens |= {Token.CHARGED: 1} | (
        {Token.OVER_OBSTACLE: 1} if over_obstacle(then, charger.body, foe.body) else {}
    )
    helpers = sum(not is_down(each) for each in opponents(scene, target))
    foe.tokens |= {Token.WAS_CHARGED: 1} | ({Token.BOUTS: helpers} if helpers else {Token.CAUGHT_ALONE: model.id})
    duellist = Duellist(then, charger, foe)
    theirs, ours = duellist.fates(), duellist.fates(-1)
    wins, falls = (sum(chance for fate, chance in fates.items() if fate.lot) for fates in (theirs, ours))
    return loss(then, foe, theirs, True), loss(then, charger, ours, True), wins, falls


def _contact(scene: Scene, model: Model, target: Model) -> Point:
    apart = model.body.radius + target.body.radius
    return (*polar(target.body.point, bearing(target.body.point, model.body.point), apart), target.body.z)


def charge_plan(team: Onslaught, target: Model, answer: Answer, end: Point | None = None) -> Plan:
    """Its own bout has the exact odds. The rest is how much better the team's best plan is with it than without."""
    survey, model = team.survey, team.survey.friends[team.own]
    scene, stakes, end = survey.scene, survey.stakes, end or _contact(survey.scene, model, target)
    scored, foe = Scored(survey, model, [Way((end,))]), survey.foes.index(target)
    deals, takes, wins, falls = _bout(scene, model, target, end)
    slips = slipperiness(scene) / 6
    gets_there = (1 - _flinches(scene, model, target)) * (1 - scored.at.watched[1][1]) * (1 - slips)
    routs, prize = _flinches(scene, target, model), stakes.of(target, melee=True) * survey.weights.melee * gets_there
    # A friend that fights first may leave nothing to do.
    rival, helping = team.first_foe + foe, team.locked[foe]
    share = math.prod(1 - team.odds(each, rival, n)[0] / team.whole[rival] for n, each in enumerate(helping))
    guess = team.odds(team.own, rival, len(helping))
    blows, reply = (gets_there * (a - b) for a, b in zip(team.best(foe), team.best(KEEPS_OUT), strict=True))
    blows -= gets_there * share * (guess[0] * team.worth[rival] - guess[1] * team.worth[team.own])
    reply *= scored.at.caution / survey.weights.caution
    name = scene.name(target)
    # Backing away from an enemy that wants a fight only puts it off, until the table ends.
    first = survey.ready[foe] * max(0.0, survey.profit(target, model, Footing.CHARGE))
    own = terms(
        (f"fells {name} {wins:.0%} of the time", share * deals * prize),
        (f"falls itself {falls:.0%} of the time", -share * takes * stakes.of(model) * gets_there),
        (f"{name} may flee in fear", 0.3 * routs * (1 - wins) * prize),
        ("friends can join in" if blows > 0 else "takes friends from other attacks", blows),
        ("the enemy strikes back" if reply < 0 else "blunts the enemy's turn", reply),
        (f"strikes before {name} can", 0.15 * first * gets_there),
        ("may slip in the slick", -slips * SLIP * stakes.of(model)),
    )
    # Only a victor goes on its way.
    errands = (Term(text, min(points, points * wins)) for text, points in scored.mission(1))
    return Plan(answer, f"Charge {name}", (*own, *scored.at.after_charge(1, foe, wins, falls), *errands))


def _otherwise(survey: Survey, model: Model, options: set[str]) -> list[Plan]:
    scene = survey.scene
    walking, running = (reach_of(scene, model, allowance(scene, model, at_speed)) for at_speed in (False, True))
    plans = move_plans(Moves(survey, model, walking, running), options)
    later = next(plan for plan in plans if plan.answer != "overwatch")
    waiting = later._replace(answer="pass", label=f"Do not charge, but {later.label[0].lower()}{later.label[1:]}")
    return [waiting, *(plan for plan in plans if plan.answer == "overwatch")]


def charge_plans(survey: Survey, decision: Decision) -> list[Plan]:
    assert decision.actor is not None
    scene, options = survey.scene, {option.id for option in decision.legal_options}
    model = scene.state.models[decision.actor]
    targets = [(scene.state.models[o.models[0]], o.id) for o in decision.legal_options if o.models]
    if not targets:
        here = Scored(survey, model, [], exact=True)
        if "overwatch" not in options or here.watching().score <= here.staying().score:
            return [Plan("pass", "Move with the rest", (Term("no charge or overwatch is worth its turn", 0),))]
        return ranked(_otherwise(survey, model, options))
    team = Onslaught(survey, model)
    targets.sort(key=lambda pair: -sum(team.best(survey.foes.index(pair[0]))))
    charges = [charge_plan(team, *pair) for pair in targets[: 4 if survey.thorough else 2]]
    return ranked([*_otherwise(survey, model, options), *charges])


def price_charge(survey: Survey, decision: Decision, answer: Answer) -> Plan | None:
    assert decision.actor is not None
    scene = survey.scene
    model = scene.state.models[decision.actor]
    if not isinstance(answer, str):
        end = decision.read(answer).end
        return charge_plan(
            Onslaught(survey, model), reached(scene, model.body.at(end), prey(scene, model))[0], answer, end
        )
    option = next(option for option in decision.options if option.id == answer)
    if option.models:
        return charge_plan(Onslaught(survey, model), scene.state.models[option.models[0]], answer)
    return next((plan for plan in _otherwise(survey, model, {answer}) if plan.answer == answer), None)


def follow_up_plans(survey: Survey, decision: Move) -> list[Plan]:
    """The fallen are finished off. A fighter that is locked in another fight cannot well be shot."""
    scene = survey.scene
    model, options = scene.state.models[decision.actor], decision.legal_options
    free = any(option.id == "stay" for option in options) and fighters(scene, 1 - model.side)
    plans = move_plans(Moves(survey, model, decision.reach, None), set()) if free else []
    here = Scored(survey, model, [])
    for option in (option for option in options if option.models):
        target = scene.state.models[option.models[0]]
        gain = survey.profit(model, target, Footing.LEVEL)
        if is_down(target):
            own = (*terms(("finishes it off", gain)), *here.staying().terms)
        else:
            foe = survey.foes.index(target)
            fight = terms(("fights on", gain / 2), ("may be ganged up on", -here.at.ganged_up_on(foe)))
            own = (*here.at.after_charge(0, foe, 0, 0), *fight)
        plans.append(Plan(option.id, option.label, own))
    return ranked(plans)
