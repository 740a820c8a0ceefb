"""The search for a move: many rough guesses, and the best few seated on the table and looked at with care."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from wargame.ai.plans import Plan, ranked, terms
from wargame.ai.third.moving import onto
from wargame.ai.third.veteran.armies import is_tank
from wargame.ai.third.veteran.formations import (
    CLOSE,
    LOOSE,
    abreast,
    distinct,
    form_up,
    huddles,
    points_of,
    seat,
    within_reach,
)
from wargame.ai.third.veteran.gunnery import Floats
from wargame.ai.third.veteran.survey import Spots, Survey
from wargame.editions.third.going import endangered, slowed_models
from wargame.editions.third.modifiers import CRUISING
from wargame.editions.third.objectives import COUNTER
from wargame.editions.third.words import Sort
from wargame.engine.decisions import Answer
from wargame.engine.march import March, Places
from wargame.engine.squads import Marched, placed
from wargame.table.geometry import gap_to

_SLOWED = 4.5
"""How far troops usually get in difficult terrain."""
_A_CRASH = 1 / 6
_STRAIGHT = 0.7
"""The share of a move that must go toward a foe, or away from it, for its label to say so."""
_NUDGES = 0.9 * np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)])


class Effort(NamedTuple):
    directions: int
    seated: int
    """How many moves are tried on the table."""
    care: int
    """From and at how many models of each unit sight is tried for those."""
    examined: int = 0
    """How many are looked at with that care before any is seated."""


QUICK, THOROUGH, CROWDED = Effort(12, 3, 3), Effort(24, 6, 7, 36), Effort(16, 3, 3, 14)
_A_CROWD = 130
"""Models on the table."""


class Move(NamedTuple):
    answer: Answer
    places: Places


def effort_of(survey: Survey) -> Effort:
    crowded = sum(len(army.bodies) for army in survey.board.armies) > _A_CROWD
    return QUICK if not survey.board.thorough else CROWDED if crowded else THOROUGH


def _shifts(survey: Survey, most: float) -> Floats:
    """All round, and straight at and away from the nearest foes."""
    middle, count = survey.here.mean(0), effort_of(survey).directions
    lengths = [each for each in (1.5, 3.5, CRUISING, 9.0, 2 * CRUISING, 3 * CRUISING) if each < most] + [most]
    offsets = survey.foes.centres - middle[:2]
    nearest = offsets[np.argsort(np.hypot(*offsets.T), kind="stable")[:3]]
    at_foes = np.arctan2(nearest[:, 1], nearest[:, 0])
    angles = np.hstack([at_foes[0] + math.tau * np.arange(count) / count, at_foes[1:]])
    ways = np.hstack([(length - 0.02) * np.exp(1j * angles[:: 1 + (length < 2)]) for length in lengths])
    return np.stack([ways.real, ways.imag, np.zeros(len(ways))], 1)


def _on_foot(survey: Survey) -> bool:
    return survey.band.card.sort in (Sort.INFANTRY, Sort.WALKER)


def _guess(survey: Survey, march: March, wishes: Floats) -> Spots:
    """What the ground would make of these wishes."""
    band, here = survey.band, survey.here
    places = within_reach(here, wishes, march.allowance or 0.0)
    gone, rough = np.linalg.norm(places - here, axis=-1).max(1), np.zeros(len(places))
    if march.rough:
        ends = places[:, :, :2].mean(1)
        starts = np.broadcast_to(here[:, :2].mean(0), ends.shape)
        ways = shapely.multipoints if band.card.flies else shapely.linestrings
        tree = shapely.STRtree([area.polygon for area in march.rough])
        rough[tree.query(ways(np.stack([starts, ends + 1e-6], 1)), "dwithin", band.spread)[0]] = 1
    if _on_foot(survey):
        slowed = march.rough_allowance or _SLOWED
        return Spots(np.where(rough[:, None, None], within_reach(here, places, slowed), places), gone)
    return Spots(places, gone, rough * _A_CRASH * 0.7)


def _wishes(survey: Survey, march: March) -> Floats:
    band, ground, most = survey.band, survey.board.ground, march.allowance or 0.0
    wishes = survey.here * (1, 1, 0) + _shifts(survey, most)[:, None]
    if len(band.models) > 1 and not band.card.armour:
        ranges = survey.foes.least(survey.board.ranges(survey.here, band.girth).min(0))
        near = [survey.foes.bands[n] for n in np.argsort(ranges, kind="stable")[:3] if ranges[n] < most + 14]
        fronts = np.array([(*foe.nearest(band.at), 0.0) for foe in near]).reshape(-1, 3)
        wishes = np.vstack([wishes, within_reach(survey.here, huddles(band, fronts), most - 0.02)])
    if band.card.sort is Sort.INFANTRY:
        away = np.linalg.norm(ground.posts - survey.here.mean(0), axis=1)
        posts = ground.posts[distinct(ground.posts, np.where(away < most + 1, -away, -np.inf), 12, 2.1)]
        wishes = np.vstack([wishes, huddles(band, posts)])
    return np.asarray(wishes[(ground.is_open(wishes).mean(1) > 0.6) & (ground.margin(wishes).min(1) > -1)])


def _drive(survey: Survey, march: March, wish: Floats, facing: float) -> Places | None:
    """A vehicle goes no faster than it meant to."""
    most = CRUISING * math.ceil(np.linalg.norm(wish - survey.here, axis=1).max() / CRUISING)
    held = replace(march, allowance=most, each={}) if most < (march.allowance or 0) else march
    x, y, _ = wish.mean(0).tolist()
    places = held.toward((x, y), facing=facing)
    return places if places and march.allows(places) else None


def _seat(survey: Survey, march: March, wish: Floats, facing: float) -> Places | None:
    if march.bodies[0].hull:
        return _drive(survey, march, wish, facing)
    if np.ptp(wish - survey.here, axis=0).max() > 0.01:
        return seat(march, survey.band, wish)
    x, y, z = wish.mean(0).tolist()
    return march.toward((x, y, z))


def _to_counters(survey: Survey, march: March) -> Iterator[Places]:
    for marker in survey.board.scene.state.markers:
        first = min(march.bodies, key=lambda body: gap_to(body, marker.point))
        if gap_to(first, marker.point) < (march.allowance or 0) + COUNTER:
            tries = filter(None, onto(march, first.id, marker.point[:2], False))
            yield from next(([p] for p in tries if any(gap_to(b, marker.point) < COUNTER for b in p.values())), [])


def _shapes(survey: Survey, middles: Floats) -> Floats:
    """Other ways to stand at these spots: in close order, spread out, and given time in a line that faces a foe."""
    band, ground, here = survey.band, survey.board.ground, survey.here
    shapes = [form_up(ground, band, at, gap, here) for at in middles for gap in (CLOSE, LOOSE)]
    if survey.board.thorough:
        nearest = sorted(survey.foes.bands, key=band.gap)[:2]
        shapes += [abreast(band, at, foe.nearest(band.at), here) for at in middles for foe in nearest]
    return np.array(shapes)


def _refined(survey: Survey, march: March, wishes: Floats) -> tuple[Floats, Floats]:
    """The best of these and of their near neighbours, by a careful look. Each comes with the way to face."""
    effort = effort_of(survey)
    nudged = (wishes[:4, None] + _NUDGES[:, None]).reshape(-1, *wishes.shape[1:])
    wishes = np.vstack([wishes, nudged[survey.board.ground.is_open(nudged).mean(1) > 0.6]])[: effort.examined]
    scores = survey.scores(_guess(survey, march, wishes), effort.care)
    best = distinct(wishes.mean(1), scores.total, effort.seated, 0.3)
    return wishes[best], scores.facing[best]


def _shortlist(survey: Survey, march: March, wishes: Floats) -> tuple[Floats, Floats]:
    band, effort, scores = survey.band, effort_of(survey), survey.scores(_guess(survey, march, wishes))
    count = max(effort.seated, effort.examined // 2)
    best = distinct(wishes.mean(1), scores.total, count + 1, 1.4)
    wishes, totals, facings = wishes[best], scores.total[best], scores.facing[best]
    if len(band.models) > 1 and not band.card.armour:
        shapes = _shapes(survey, np.vstack([wishes[: effort.seated + 1].mean(1), survey.here.mean(0)]))
        totals = np.hstack([totals, survey.scores(_guess(survey, march, shapes)).total])
        wishes, facings = np.vstack([wishes, shapes]), np.zeros(len(totals))
    best = distinct(wishes.mean(1), totals, count, 0.4)
    return _refined(survey, march, wishes[best]) if effort.examined else (wishes[best], facings[best])


def likely_move(survey: Survey, march: March) -> Spots | None:
    """The best of the rough guesses, unless it is to stay."""
    guesses = _guess(survey, march, np.vstack([survey.here[None], _wishes(survey, march)]))
    best = int(survey.scores(guesses._replace(risk=guesses.risk * np.sign(guesses.gone))).total.argmax())
    return Spots(guesses.places[best], guesses.gone[best]) if best else None


def search(survey: Survey, march: March) -> list[Move]:
    found, wishes = list(_to_counters(survey, march)), _wishes(survey, march)
    for wish, facing in zip(*_shortlist(survey, march, wishes), strict=True) if len(wishes) else ():
        found += filter(None, [_seat(survey, march, wish, float(facing))])
    return [Move(placed(places), places) for places in found]


def _label(survey: Survey, points: Floats, gone: float) -> str:
    board, (x, y, z) = survey.board, points.mean(0).tolist()
    where, name = board.ground.landmark((x, y)) + ", upstairs" * (z > 1), survey.band.unit.name
    if not gone:
        return f"Keep {name} {where}"
    before, after = (board.ranges(each, 0.0).min(0) for each in (survey.here, points))
    nearest = after.argmin()
    foe, closer = survey.foes.bands[survey.foes.owner[nearest]].unit.name, (before - after)[nearest] / gone
    way = f" toward {foe}" if closer > _STRAIGHT else f" away from {foe}" if closer < -_STRAIGHT else ""
    return f'Move {name} by {max(gone, 1):.0f}"{way}, to stand {where}'


def judge(survey: Survey, march: March, moves: list[Move]) -> list[Plan]:
    """Troops that cross difficult terrain may fall short, so they are judged there too."""
    scene, band, rows, short = survey.board.scene, survey.band, [], {}
    for move in moves:
        routes = march.check(move.places)
        gone = max(route.cost for route in routes.values())
        crashing = endangered(scene, march, Marched(march.starts | move.places, routes))
        rows.append((points_of(band, move.places), gone, _A_CRASH * 0.7 * len(crashing) / len(band.models)))
    for number, (move, (points, gone, _)) in enumerate(zip(moves, rows.copy(), strict=True)):
        if gone > 2 and not march.rough_allowance and slowed_models(scene, march, march.check(move.places)):
            short[number] = len(rows), ((math.ceil(gone) - 1) / 6) ** 2
            rows.append((within_reach(survey.here, points, 0.62 * gone), gone, 0.0))
    scores = survey.scores(Spots(*map(np.array, zip(*rows, strict=True))), effort_of(survey).care)
    plans, totals = [], scores.total
    for number, move in enumerate(moves):
        other, chance = short.get(number, (number, 0.0))
        slowed = terms(("difficult terrain may slow it", min(0.0, chance * (totals[other] - totals[number]))))
        plans.append(Plan(move.answer, _label(survey, *rows[number][:2]), scores.terms(number) + slowed))
    return plans


def stay(survey: Survey, march: March) -> Move:
    """A vehicle turns on the spot, which does not count as moving."""
    if is_tank(survey.band):
        angle = float(survey.scores(survey.staying()).facing[0])
        turned = {body.id: body.turned(angle) for body in march.bodies}
        if abs(math.remainder(angle - survey.band.models[0].facing, math.tau)) > 0.15 and march.allows(turned):
            return Move(placed(turned), turned)
    return Move("stay", {})


def moves_for(survey: Survey, march: March, may_stay: bool) -> list[Plan]:
    moves = [stay(survey, march)] * (may_stay and march.allows({})) + search(survey, march)
    return ranked(judge(survey, march, moves)) if moves else []
