"""Charges, and following up after a fight."""

import numpy as np

from wargame.ai.plans import Plan, Term, ranked, routine, terms
from wargame.ai.shadow_war.veteran.arsenal import DOWN, Footing, brawling, clash, loss
from wargame.ai.shadow_war.veteran.board import Places
from wargame.ai.shadow_war.veteran.moving import SLIP, Moves, Scored, Way, move_plans
from wargame.ai.shadow_war.veteran.survey import STAYS, Survey, pace
from wargame.editions.shadow_war.basics import View as Scene
from wargame.editions.shadow_war.basics import fighters, is_down, is_engaged, opponents
from wargame.editions.shadow_war.charges import over_obstacle, prey, reached, why_not_charge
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
from wargame.table.geometry import Point, bearing, gap, polar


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


def _support(survey: Survey, model: Model, target: Model) -> float:
    """What the best placed friend would gain by joining in, over what it could do alone."""
    scene, gains = survey.scene, [0.0]
    for friend in survey.friends:
        speed = pace(scene, friend)
        if friend is not model and gap(friend.body, target.body) < speed.run and not why_not_charge(scene, friend):
            there = Places(survey.board, friend.body, np.array([friend.body.point]))
            if there.walk(target.body.point, speed.flies)[0] < speed.run + friend.body.radius:
                alone = max(0.0, survey.profit(friend, target, Footing.CHARGE))
                gains.append(survey.profit(friend, target, Footing.GANGING) - alone)
    return max(gains)


def _fellow_chargers(survey: Survey, model: Model) -> int:
    apart = survey.sights[0][:, survey.standing, STAYS].min(1, initial=np.inf)
    return sum(
        friend is not model and inches < pace(survey.scene, friend).run - 1 and not why_not_charge(survey.scene, friend)
        for friend, inches in zip(survey.friends, apart.tolist(), strict=True)
    )


def charge_plan(survey: Survey, model: Model, target: Model, answer: Answer, end: Point | None = None) -> Plan:
    scene, stakes, end = survey.scene, survey.stakes, end or _contact(survey.scene, model, target)
    scored = Scored(survey, model, [Way((end,))])
    deals, takes, wins, falls = _bout(scene, model, target, end)
    slips = slipperiness(scene) / 6
    gets_there = (1 - _flinches(scene, model, target)) * (1 - scored.at.watched[1][1]) * (1 - slips)
    routs, prize = _flinches(scene, target, model), stakes.of(target, melee=True) * survey.weights.melee * gets_there
    helping = [each for each in opponents(scene, target) if not is_down(each)]
    # A friend that fights first may leave nothing to do.
    share = 1 - 0.7 * max((clash(scene.rules, brawling(each), brawling(target))[0] for each in helping), default=0)
    name = scene.name(target)
    # Backing away from an enemy that wants a fight only puts it off, until the table ends.
    first = survey.ready[survey.foes.index(target)] * max(0.0, survey.profit(target, model, Footing.CHARGE))
    own = terms(
        (f"fells {name} {wins:.0%} of the time", share * deals * prize),
        (
            f"falls itself {falls:.0%} of the time",
            -share * takes * stakes.of(model) * scored.at.caution**0.5 * gets_there,
        ),
        (f"{name} may flee in fear", 0.3 * routs * (1 - wins) * prize),
        ("a friend can join in", 0 if helping else 0.6 * (1 - wins) * _support(survey, model, target)),
        (f"keeps {name} from shooting", 0.5 * (1 - wins - falls) * survey.lures[:, survey.foes.index(target)].max()),
        (f"strikes before {name} can", 0.4 * first * gets_there),
        ("may slip in the slick", -slips * SLIP * stakes.of(model)),
    )
    # Friends that charge too tie up or draw off those who would strike back.
    alone = 1 / (1 + 0.6 * _fellow_chargers(survey, model))
    after = scored.at.after_charge(1, survey.foes.index(target), wins, falls, alone)
    return Plan(answer, f"Charge {name}", (*own, *after, *scored.mission(1)))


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
    targets.sort(key=lambda pair: -clash(scene.rules, brawling(model), brawling(pair[0]))[0] - is_engaged(pair[0]))
    charges = [charge_plan(survey, model, *pair) for pair in targets[: 6 if survey.thorough else 3]]
    return ranked([*_otherwise(survey, model, options), *charges])


def price_charge(survey: Survey, decision: Decision, answer: Answer) -> Plan | None:
    assert decision.actor is not None
    scene = survey.scene
    model = scene.state.models[decision.actor]
    if not isinstance(answer, str):
        end = decision.read(answer).end
        return charge_plan(survey, model, reached(scene, model.body.at(end), prey(scene, model))[0], answer, end)
    option = next(option for option in decision.options if option.id == answer)
    if option.models:
        return charge_plan(survey, model, scene.state.models[option.models[0]], answer)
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
            own = here.at.after_charge(0, survey.foes.index(target), 0, 0)
        plans.append(Plan(option.id, option.label, own))
    return ranked(plans)
