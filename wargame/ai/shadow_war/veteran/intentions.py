"""For the commander: where the friends that have yet to move should stand, if the team opens fire together."""

from functools import lru_cache

import numpy as np

from wargame.ai.shadow_war.veteran.arsenal import rows
from wargame.ai.shadow_war.veteran.board import WALKER, Board, Places, flight, walks
from wargame.ai.shadow_war.veteran.glimpses import Array, figures_at, gaps, known_covers
from wargame.ai.shadow_war.veteran.positions import Positions
from wargame.ai.shadow_war.veteran.survey import Survey, pace
from wargame.editions.shadow_war.basics import View
from wargame.editions.shadow_war.charges import why_not_act
from wargame.editions.shadow_war.shooter import why_not_shoot
from wargame.editions.shadow_war.words import Token
from wargame.engine.state import Model
from wargame.table.geometry import Point

MOST_STEPS = 90
WORTH_JOINING = 0.06
"""The share of a fighter that a shot has to promise."""


@lru_cache(maxsize=256)
def _steps(board: Board, start: Point, inches: float, flies: bool) -> Array:
    """The start itself, and places within a walk of it."""
    nooks = board.nooks[flight(board.nooks, start) <= inches]
    nooks = nooks[:: 1 + len(nooks) // MOST_STEPS]
    nooks = nooks[Places(board, WALKER, nooks).walk(start, flies) <= inches - 0.3] if len(nooks) else nooks
    return np.concatenate(([start], nooks, board.points[walks(board, start, flies) <= inches - 0.5]))


def _firing_place(survey: Survey, model: Model, taken: list[Point]) -> Point | None:
    """Judged against the enemy as it stands."""
    speed, fire, each = pace(survey.scene, model), survey.fire(model), survey.each
    points = _steps(survey.board, model.body.point, speed.walk, speed.flies)
    own = figures_at(model.body, points)
    apart = gaps(own, survey.figures)
    if not fire[each, 0, rows(apart.min(0)), 0, 0, 1].any():
        return None
    (out, back), moved = known_covers(survey.scene.rules.terrain, own, survey.figures), np.arange(len(points)) > 0
    odds = fire[each, moved.astype(int)[:, None], rows(apart), out, survey.ran]
    spots = (survey.hidden == 0) | (out == 0)
    dealt = ((odds[..., 0] * survey.worth + odds[..., 1] * survey.jolt) * spots * survey.free).max(1)
    harm = survey.return_fire(model)[each, 0, rows(apart), back, 0] @ (1, survey.weights.pinning) @ survey.ready
    fit = dealt > WORTH_JOINING * survey.stakes.unit
    for point in taken:
        fit &= ~moved | (flight(points, point) > 2 * model.body.radius)
    if not fit.any():
        return None
    x, y, z = points[np.where(fit, dealt - 0.5 * harm * survey.stakes.of(model), -np.inf).argmax()].tolist()
    return x, y, z


def _supposing(survey: Survey, places: dict[int, Point]) -> Survey:
    then: View = survey.scene.sketch()
    for number, point in places.items():
        model = then.state.models[number]
        model.tokens |= {Token.ACTED: 1} | ({} if point == model.body.point else {Token.MOVED: 1})
        model.body = model.body.at(point)
    return Survey(then, survey.side, survey.weights, survey.thorough)


def _pays(survey: Survey, number: int) -> bool:
    dealt, taken = Positions.here(survey, survey.scene.state.models[number]).fighting
    return bool(dealt[0] > taken[0])


def with_intentions(survey: Survey, model: Model) -> Survey:
    """A shot too risky for one may pay when several share the reply. So all start in, and the worst drop out."""
    scene, places = survey.scene, dict[int, Point]()
    if not survey.thorough or not survey.moving or why_not_shoot(scene, model):
        return survey
    for friend in sorted(survey.friends, key=lambda friend: friend is not model):
        if not why_not_act(scene, friend) and not why_not_shoot(scene, friend):
            taken = [*places.values(), *(each.body.point for each in survey.friends if each is not friend)]
            if point := _firing_place(survey, friend, taken):
                places[friend.id] = point
            elif friend is model:
                return survey
    while len(places) > 1:
        then = _supposing(survey, places)
        keen = {number: point for number, point in places.items() if number == model.id or _pays(then, number)}
        if keen == places:
            return _supposing(survey, {number: point for number, point in places.items() if number != model.id})
        places = keen
    return survey
