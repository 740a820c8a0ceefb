"""The Movement phase: who goes first, where each unit goes, and when passengers get out."""

import math
from collections.abc import Iterator
from dataclasses import replace

import shapely

from wargame.ai.third.bands import Band, Field
from wargame.ai.third.goals import goal_of, turns_left
from wargame.ai.third.paths import nearest_in
from wargame.ai.third.positions import Spot, Survey
from wargame.editions.third.basics import can_drive, card
from wargame.editions.third.holds import Hold, hold_of, holds_beside, step_out
from wargame.editions.third.marches import ring_round
from wargame.editions.third.modifiers import CRUISING
from wargame.editions.third.objectives import AT_THE_EDGE, COUNTER, LEAVE
from wargame.editions.third.tank_shock import runs_for
from wargame.editions.third.words import Sort, Stat, Token
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.march import March, Places
from wargame.engine.squads import SquadMove, placed
from wargame.table.geometry import XY, bearing, flat, gap_to, polar

_DIRECTIONS = 12
_TRIES = 4
"""How many of the likeliest spots are tried on the table."""


def next_mover(field: Field, decision: ChooseModels) -> Answer:
    """Passengers, then those in front, who leave room for the rest, and last the characters who follow them."""
    bands = dict.fromkeys(field.band_of(model) for model in decision.models)

    def turn(band: Band) -> tuple[bool, bool, float]:
        return not band.holder, band.is_character, min((foe.gap_to(band.at) for foe in field.foes), default=0.0)

    return [min(bands, key=turn).models[0].id]


def _candidates(survey: Survey, march: March) -> list[Spot]:
    band, terrain, most = survey.band, survey.terrain, march.allowance or 0.0
    lengths = [each for each in (3.0, CRUISING, 2 * CRUISING) if each < most] + [most]
    start = bearing(band.at, survey.heading)
    wishes = [(start + math.tau * n / _DIRECTIONS, length) for n in range(_DIRECTIONS) for length in lengths]
    wishes += [(bearing(band.at, survey.aim), length) for length in lengths]
    wishes.append((start, min(most, flat(band.at, survey.heading))))
    spots = [Spot(polar(band.at, angle, length), length) for angle, length in wishes if length > 0.3]
    spots = [spot for spot in spots if 0 <= spot.at[0] <= terrain.width and 0 <= spot.at[1] <= terrain.depth]
    if not march.rough or not spots:
        return spots
    ways = shapely.linestrings([[spot.at if band.card.flies else band.at, spot.at] for spot in spots])
    hit = shapely.STRtree([area.polygon for area in march.rough]).query(ways, "dwithin", band.girth)[0].tolist()
    return [spot._replace(rough=n in hit) for n, spot in enumerate(spots)]


def _spot_of(survey: Survey, march: March, places: Places) -> Spot:
    routes, ends = march.check(places), (march.starts | places).values()
    at = sum(body.x for body in ends) / len(ends), sum(body.y for body in ends) / len(ends)
    rough = march.in_rough(routes)
    if survey.band.card.flies:
        rough = [body.id for body in ends if body.id in rough and march.ways.is_in_rough(body)]
    return Spot(at, max(route.cost for route in routes.values()), bool(rough))


def _go(survey: Survey, march: March, spot: Spot) -> Places | None:
    """A vehicle goes no faster than it meant to, and ends facing the enemy if there is room to."""
    if not march.bodies[0].hull:
        return march.toward(spot.at)
    most = CRUISING * math.ceil(spot.gone / CRUISING)
    held = replace(march, allowance=most, each={}) if most < (march.allowance or 0) else march
    places = held.toward(spot.at, facing=survey.facing(spot.at))
    return places if places and march.allows(places) else None


def to_the_goal(survey: Survey, march: March) -> Places | None:
    """A move that ends on the counter, at the exit or all round the bunker."""
    goal, band, most = survey.goal, survey.band, march.allowance or 0.0
    if goal.region is None or not (goal.leave or (goal.on_foot and not band.riders)) or goal.wreck:
        return None
    first = min(march.bodies, key=lambda body: goal.region.distance(body.outline) if goal.region else 0)
    if goal.region.distance(first.outline) > most + 2 * bool(goal.enter) + AT_THE_EDGE:
        return None
    if goal.enter:
        ring, rim = ring_round([goal.enter.body], band.models), goal.enter.body.outline.buffer(1.2).exterior
        places = replace(march, region=ring).fit({b.id: (*nearest_in(rim, (b.x, b.y)), 0.0) for b in march.bodies})
        inside = places and holds_beside(survey.field.scene, band.models, list((march.starts | places).values()))
        return places if places and inside and march.allows(places) else None
    point = nearest_in(goal.region, (first.x, first.y))
    if goal.touch and gap_to(first, (*point, first.z)) <= 0 and survey.field.scene.state.markers == ():
        return march.staying() if march.allows({}) else None
    for places in onto(march, first.id, point, goal.leave):
        if places and any(goal.region.distance(body.outline) < COUNTER - 0.02 for body in places.values()):
            return places
    return None


def onto(march: March, model: int, point: XY, edge: bool) -> Iterator[Places | None]:
    if edge:
        yield march.shift(bearing(march.starts[model].point, point))
    yield march.toward(point, grip=model)
    yield march.fit(dict.fromkeys(march.starts, (*point, 0.0)))


def shock_for(survey: Survey, decision: Decision) -> str | None:
    """A tank drives at troops who are likely to run and cannot hurt it, if its guns would do less."""
    band, field = survey.band, survey.field
    busy = survey.goal.region is not None and (survey.goal.hurry or turns_left(field.scene) <= 2)
    if band.riders or busy or not any(option.id.startswith("shock") for option in decision.options):
        return None
    best, choice = max((band.fire(foe, band.gap(foe)) for foe in field.foes), default=0.0) + 5, None
    for run in runs_for(field.scene, band.unit):
        foe, end = field.band(run.target), {run.tank.id: run.after(run.least)}
        nerve = max(kit.card.profile[Stat.LD] for kit in foe.kits)
        steady = foe.card.shelves.own.keys() & {Stat.FEARLESS, Stat.NO_FEAR, Stat.MOB_RULE}
        runs = sum(a + b > nerve for a in range(1, 7) for b in range(1, 7)) / 36
        gain = (0 if steady else runs) * foe.worth * survey.bounties.get(foe, 1) / 2
        gain -= 2 * foe.fire(band, 2) + foe.blows(band, True)
        if gain > best and not run.march.in_rough(run.march.check(end)):
            best, choice = gain, f"shock {run.target.id}"
    return choice


def _stay(survey: Survey, march: March) -> Answer:
    """A vehicle turns on the spot, which does not count as moving."""
    if any(body.hull for body in march.bodies):
        angle = survey.facing(survey.band.at)
        turned = {body.id: body.turned(angle) for body in march.bodies}
        if abs(math.remainder(angle - survey.band.models[0].facing, math.tau)) > 0.15 and march.allows(turned):
            return placed(turned)
    return "stay"


def move(field: Field, decision: SquadMove) -> Answer:
    march, options = decision.march, {option.id for option in decision.legal_options}
    band = field.band_of(march.bodies[0].id)
    survey = Survey(field, band)
    if LEAVE.id in options:
        return LEAVE.id
    if survey.goal.enter and Hold(survey.goal.enter).id in options:
        return Hold(survey.goal.enter).id
    if band.locked or band.has(Token.PLANTING) or band.has(Token.SECTION):
        return decision.default
    if places := to_the_goal(survey, march):
        return placed(places)
    if shock := shock_for(survey, decision):
        return shock
    spots = _candidates(survey, march)
    staying, *hopes = survey.scores([Spot(band.at), *spots])
    best, choice = staying if "stay" in options else -math.inf, None
    for hope, spot in sorted(zip(hopes, spots, strict=True), reverse=True)[:_TRIES]:
        if hope <= best + 0.01 * band.worth * (choice is not None):
            break
        if places := _go(survey, march, spot):
            (score,) = survey.scores([_spot_of(survey, march, places)])
            if score > best:
                best, choice = score, places
    if choice:
        return placed(choice)
    return _stay(survey, march) if "stay" in options else decision.default


def gets_out(survey: Survey) -> bool:
    """Passengers are asked before their transport moves, when they may move on, and again after it has."""
    band, goal, holder = survey.band, survey.goal, survey.band.holder
    if holder is None or card(band.scene, holder).sort is Sort.BUNKER:
        attacks = survey.field.side == band.scene.rules.attacker
        return holder is None or (goal.enter is not holder and (attacks or goal.on_foot))
    if Token.IMMOBILE in holder.tokens:
        return True
    driven = Token.MOVED in holder.tokens or Token.ACTED in holder.tokens or not can_drive(holder)
    stride = 2.0 if Token.MOVED in holder.tokens else 8.0
    away = 0.0 if goal.region is None else goal.region.distance(holder.body.outline)
    if goal.on_foot:
        return away < stride + (band.lunge - 1 if goal.wreck else -1 if goal.enter else 0.5)
    if goal.leave or (goal.hurry and away > stride) or not goal.zeal or survey.sneaks:
        return False
    (sights,) = survey.sights([band.at])
    for foe, seen in zip(survey.field.foes, sights, strict=True):
        inches = band.gap(foe)
        if survey.charges[foe] > 0.05 * band.worth and inches < stride + band.lunge - 1:
            return True
        if not survey.brawls and seen and not foe.locked:
            close = band.fire(foe, inches - stride + 2, 6) > 0.08 * band.worth and driven
            if close or (inches < survey.stand_off + 4 and band.fire(foe, inches) > 0.1 * band.worth):
                return True
    return False


def disembark(field: Field, decision: SquadMove) -> Answer:
    band = field.band_of(decision.march.bodies[0].id)
    survey, hold = Survey(field, band), hold_of(field.scene, band.models[0])
    if hold and gets_out(survey):
        toward = survey.heading if survey.goal.on_foot else survey.aim
        if places := step_out(decision.march, hold, toward):
            return placed(places)
    return decision.default


def embark(field: Field, decision: Decision) -> Answer:
    assert decision.actor is not None
    bunker = goal_of(field, field.band_of(decision.actor)).enter
    return next((o.id for o in decision.legal_options if bunker and o.id == Hold(bunker).id), decision.default)


def step(field: Field, decision: SquadMove) -> Answer:
    """A run or a consolidation: into another fight that it should win, or else toward where it wants to be."""
    march = decision.march
    survey = Survey(field, field.band_of(march.bodies[0].id), may_fire=False)
    if survey.band.has(Token.PLANTING):
        return "stay"
    if places := to_the_goal(survey, march):
        return placed(places)
    options = {option.id for option in decision.legal_options}
    fights = {f"engage {foe.unit.id}": gain for foe, gain in survey.charges.items() if gain > 0}
    if not survey.goal.hurry and (offered := sorted(options & fights.keys())):
        return max(offered, key=fights.__getitem__)
    spots = [Spot(survey.band.at, 1.0), *(spot._replace(rough=False) for spot in _candidates(survey, march))]
    _, spot = max(zip(survey.scores(spots), spots, strict=True))
    places = march.toward(spot.at) if spot is not spots[0] else None
    return placed(places) if places else "stay"
