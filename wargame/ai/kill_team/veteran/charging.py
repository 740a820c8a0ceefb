"""Whom to charge, where to end a charge, and how to meet one."""

import math

import numpy as np

from wargame.ai.kill_team.veteran.board import Board
from wargame.ai.kill_team.veteran.lethality import MOVED, OVERWATCH, SILENT, band
from wargame.ai.kill_team.veteran.stands import Mover, Stand
from wargame.ai.kill_team.veteran.survey import Reals
from wargame.ai.kill_team.veteran.troop import reals, stance
from wargame.ai.kill_team.veteran.weighing import lead
from wargame.ai.kill_team.veteran.weights import Weights
from wargame.ai.plans import Plan, Term, ranked, terms
from wargame.editions.kill_team.basics import Table, closest, is_unaligned
from wargame.editions.kill_team.charge import ChargeRoll, charge_targets
from wargame.editions.kill_team.moving import ends_clear, gait
from wargame.editions.kill_team.reactions import RETREAT, why_not_react
from wargame.editions.kill_team.words import ENGAGED, Token
from wargame.engine.decisions import Answer, Decision, ids
from wargame.engine.moves import Move, along
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.table.geometry import Point, bearing, flat, gap, polar
from wargame.table.routes import Route

MEASURED, THOROUGH_MEASURED = 2, 4
ROUGHLY = 1.0
"""By how many points a charge may be better than it looks before it is measured."""
SHORT = 2.0
"""A model that falls short cannot choose where it stops."""
SHORT_ROLL = 4.5
"""How far a charge that falls short goes, as a rule."""


def _beside(model: Model, target: Model, angle: float, apart: float = 0.0) -> Point:
    return *polar(target.body.point, angle, model.body.radius + target.body.radius + apart + 0.0003), target.body.z


def _short_of(mover: Mover, target: Model) -> Point:
    survey, start = mover.board.survey, mover.model.body
    to_go, gone = (survey.walk(survey.nearest(body.point)) for body in (target.body, start))
    able = (gone <= SHORT_ROLL) & (survey.straight(target.body.point) > start.radius + target.body.radius + ENGAGED)
    return survey.spots[np.where(able, to_go, np.inf).argmin()] if able.any() else start.point


def _overwatch(mover: Mover, targets: list[Model], exact: bool) -> float:
    board, hazard = mover.board, 0.0
    seen = board.true_outlines(mover.model)[0] if exact else np.ones(len(board.theirs), np.intp)
    for target in targets:
        if not why_not_react(board.scene, target):
            me, foe = mover.place, board.theirs.index[target.id]
            hazard += board.taken.fire[me, foe, OVERWATCH, seen[foe], band(board.pairs.gap[me, foe : foe + 1])[0]]
    return 1 - math.exp(-hazard)


def _outcomes(mover: Mover, groups: list[list[Model]], chances: list[float], exact: bool) -> Reals:
    """For a charge at each group, the mean of getting there and of falling short."""
    model, stands = mover.model, []
    for group in groups:
        target, risk = group[0], _overwatch(mover, group, exact)
        arrives = _beside(model, target, bearing(target.body.point, model.body.point))
        stands += [Stand(arrives, SILENT, charged=True, risk=risk)]
        stands += [Stand(point, SILENT, risk=risk) for point in (model.body.point, _short_of(mover, target))]
    rows = mover.weigh(stands).reshape(len(groups), 3, -1)
    short = np.where((rows[:, 1].sum(1) > rows[:, 2].sum(1))[:, None], rows[:, 1], rows[:, 2])
    found: Reals = short + reals(chances)[:, None] * (rows[:, 0] - short)
    return found


def charges_at(mover: Mover, groups: list[list[Model]]) -> list[Plan]:
    scene = mover.board.scene
    chances = [ChargeRoll(scene, mover.model, group).chance for group in groups]
    return [
        Plan(
            list(ids(group)),
            f"Charge {' and '.join(map(scene.name, group))} ({chance:.0%})",
            (*mover.terms(row), *terms(("it may fall short", -SHORT * (1 - chance) ** 2))),
        )
        for group, chance, row in zip(groups, chances, _outcomes(mover, groups, chances, True), strict=True)
    ]


def rough_charges(mover: Mover) -> tuple[list[Model], list[float], Reals]:
    """Each target, with the chance of the charge and its score by the survey's distances."""
    board, able = mover.board, charge_targets(mover.board.scene, mover.model)
    chances = [float(board.pairs.charge[mover.place, board.theirs.index[target.id]]) for target in able]
    return able, chances, _outcomes(mover, [[target] for target in able], chances, False).sum(1)


def charges(mover: Mover, thorough: bool, to_beat: float = -math.inf) -> list[Plan]:
    """The likeliest few are measured by the rules. A target's close neighbours may have to be named with it."""
    model, (able, _, rough) = mover.model, rough_charges(mover)
    if mover.adds(float(rough.max())) < to_beat - ROUGHLY:
        return []
    best = [able[n] for n in np.argsort(-rough, kind="stable")[: THOROUGH_MEASURED if thorough else MEASURED].tolist()]
    groups = [[target] for target in best]
    for target in best[: 1 + thorough]:
        there = model.body.at(_beside(model, target, bearing(target.body.point, model.body.point)))
        if others := [other for other in able if other is not target and gap(other.body, there) <= ENGAGED]:
            groups.append([target, *others])
    return ranked(charges_at(mover, groups))


def close_in(board: Board, decision: Move, also: Route | None = None) -> list[Plan]:
    """The end of a charge, a pile-in or a consolidation. With `also`, only that route is weighed."""
    scene, reach = board.scene, decision.reach
    model, charging = scene.state.models[decision.actor], decision.kind == "charge"
    mover, usual = Mover(board, model), decision.default
    stand = Stand(model.body.point, stance(scene, model), charged=charging)
    routes = [also] if also else [] if isinstance(usual, str) else [decision.read(usual)]
    foes = scene.enemies_near(model, reach.allowance + ENGAGED) if charging else closest(model, board.theirs.models)
    round_them = [
        _beside(model, foe, math.tau * k / 10, apart) for foe in foes for apart in (0, 0.85) for k in range(10)
    ]
    near = [p for p in round_them if flat(p, model.body.point) <= reach.allowance and not reach.why_not_end(p)]
    if near and not also:
        scores = mover.weigh([stand._replace(point=point) for point in near]).sum(1)
        found = (reach.route([near[n]]) for n in np.argsort(-scores, kind="stable")[:5].tolist())
        routes += [route for route in [next(filter(None, found), None)] if route]
    answers: list[Answer] = [*map(along, routes), *(["stay"] if not charging and not also else [])]
    ends = [*(route.end for route in routes), model.body.point][: len(answers)]
    plans = []
    for answer, end, row in zip(answers, ends, mover.weigh([stand._replace(point=p) for p in ends]), strict=True):
        there = model.body.at(end)
        foe = min(board.theirs.models, key=lambda foe: gap(foe.body, there))
        touch = terms(("in base contact", 0.3 * (gap(foe.body, there) < 0.01 and decision.kind != "consolidate")))
        label = "Stay put" if answer == "stay" else f"Close with {scene.name(foe)}"
        plans.append(Plan(answer, label, (*mover.terms(row), *touch, *terms(("moving", -0.02 * (answer != "stay"))))))
    return ranked(plans)


def fall_short(board: Board, decision: Decision) -> list[Plan]:
    assert decision.actor is not None
    models = board.scene.state.models
    mover, model, options = Mover(board, models[decision.actor]), models[decision.actor], decision.legal_options
    points = [_short_of(mover, models[each.models[0]]) if each.models else model.body.point for each in options]
    rows = mover.weigh([Stand(point, SILENT) for point in points])
    return ranked(Plan(each.id, each.label, mover.terms(row)) for each, row in zip(options, rows, strict=True))


def _charger(scene: Table, model: Model) -> Model | None:
    found = [foe for foe in scene.enemies(model.side) if Token.TRIED_CHARGE in foe.tokens]
    return min(found, key=lambda foe: (Token.ACTED in foe.tokens, gap(foe.body, model.body)), default=None)


def way_back(scene: Table, model: Model, reach: Reach) -> Route | None:
    """The Retreat that ends furthest from the charger."""
    if (charger := _charger(scene, model)) is None:
        return None
    away = bearing(charger.body.point, model.body.point)
    aims = [(*polar(model.body.point, away + turn, RETREAT), model.body.z) for turn in (0, 0.7, -0.7)]
    routes = [route for aim in aims if (route := reach.paths.through([aim], RETREAT + 2))]
    ends = [part for route in routes if (part := reach.shorten(route))]
    further = [
        part for part in ends if flat(part.end, charger.body.point) > flat(model.body.point, charger.body.point) + 1
    ]
    return max(further, key=lambda part: flat(part.end, charger.body.point), default=None)


def react(scene: Table, decision: Decision, weights: Weights) -> list[Plan] | None:
    """Each reaction is judged by what the charge is then worth to the enemy. None if it cannot Retreat."""
    assert decision.actor is not None
    model, options = scene.state.models[decision.actor], {option.id: option for option in decision.legal_options}
    charger = _charger(scene, model)
    if "retreat" not in options or charger is None or is_unaligned(scene, charger):
        return None
    back = way_back(scene, model, Reach(scene, model.body, RETREAT, gait(scene, model), rule=ends_clear(scene, model)))
    if back is None:
        return None
    fled = scene.sketch()
    runner = fled.state.models[model.id]
    runner.body, runner.tokens[Token.RETREATED] = model.body.at(back.end), MOVED
    found = []
    for option, table in (("overwatch" if "overwatch" in options else "stand", scene), ("retreat", fled)):
        board, target = Board(table, charger.side, weights), table.state.models[model.id]
        mover = Mover(board, table.state.models[charger.id])
        chance = ChargeRoll(table, mover.model, [target]).chance
        waiting = mover.weigh([Stand(charger.body.point, SILENT)]).sum()
        cost = lead(board) + float(_outcomes(mover, [[target]], [chance], True).sum() - waiting)
        found.append((option, f"the charge then arrives {chance:.0%} of the time", cost))
    level = sum(cost for _, _, cost in found) / 2
    return ranked(Plan(option, options[option].label, (Term(text, level - cost),)) for option, text, cost in found)
