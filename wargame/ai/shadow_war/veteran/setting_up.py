"""Before the battle, and whenever a fighter arrives: edges, loot, and where to stand."""

import numpy as np
import shapely

from wargame.ai.plans import Plan, Term, ranked, terms
from wargame.ai.shadow_war.veteran.arsenal import rows
from wargame.ai.shadow_war.veteran.board import board_of, walks
from wargame.ai.shadow_war.veteran.glimpses import UNSEEN, Array, covers, figures, figures_at, gaps
from wargame.ai.shadow_war.veteran.moving import Scored, Way, sample
from wargame.ai.shadow_war.veteran.objectives import Pull
from wargame.ai.shadow_war.veteran.positions import Positions
from wargame.ai.shadow_war.veteran.stakes import loot_needed
from wargame.ai.shadow_war.veteran.survey import Survey
from wargame.ai.shadow_war.veteran.weights import Weights
from wargame.ai.shadow_war.veteran.wording import whereabouts
from wargame.editions.shadow_war.basics import View, attacker, fighters, taking_part, watchful
from wargame.editions.shadow_war.missions import band, home_edge, inland
from wargame.editions.shadow_war.victory import CAPTIVE, noted, structure
from wargame.engine.decisions import Decision
from wargame.engine.placing import Place, placement
from wargame.engine.state import Status
from wargame.table.geometry import Point

HEIGHT = 1.5
"""What an inch of height adds to the walk to some loot: nobody snatches it there in passing."""
MOST_TRIED = 60
"""Of the best places, to find a legal one."""


def _within(scene: View, region: shapely.Geometry) -> Array:
    points = board_of(scene.rules.terrain).points
    found: Array = points[shapely.contains_xy(region, points[:, 0], points[:, 1])]
    return found


def _first_legal(decision: Place, model: int | None, points: Array, scores: Array) -> int | None:
    order = np.argsort(-scores, kind="stable")[:MOST_TRIED].tolist()
    return next((n for n in order if not decision.refusal(model, tuple(points[n].tolist()))), None)


def _expected(scene: View, side: int) -> View:
    """A sketch in which an enemy that has yet to set up is already on its way."""
    then, terrain = scene.sketch(), scene.rules.terrain
    if fighters(then, 1 - side):
        return then
    coming = [model for model in taking_part(then, 1 - side) if model.status is Status.WAITING]
    board, edge = board_of(terrain), home_edge(scene, 1 - side)
    for number, model in enumerate(coming):
        along, depth = (
            0.2 + 0.6 * (number + 0.5) / len(coming),
            scene.rules.mission.depth + (4 if edge is not None else -4),
        )
        x, y = along * terrain.width, along * terrain.depth
        spots = ((x, depth, 0), (terrain.width - depth, y, 0), (x, terrain.depth - depth, 0), (depth, y, 0))
        place = board.nearest(np.array([spots[number % 4 if edge is None else edge]]))[0]
        model.body, model.status = model.body.at(tuple(board.points[place].tolist())), Status.ON_TABLE
    return then


def _guarding(at: Positions) -> list[Pull]:
    """A camp's guards keep near what the raiders may be after."""
    scene = at.scene
    prize = structure(scene) or noted(scene, CAPTIVE)
    if prize is None or at.model.side == attacker(scene) or scene.state.round:
        return []
    apart = np.linalg.norm(at.places.points - prize.body.point, axis=1)
    return [Pull("is far from what it guards", -0.02 * at.survey.stakes.unit * np.maximum(apart - 5, 0))]


def _opening_fire(at: Positions) -> list[Pull]:
    """Over the whole of the enemy's zone and of the middle ground, since nobody knows yet who will stand where."""
    survey, scene, model = at.survey, at.scene, at.model
    if scene.state.round or (edge := home_edge(scene, 1 - model.side)) is None:
        return []
    terrain, depth = scene.rules.terrain, scene.rules.mission.depth
    zone = band(terrain, edge, depth + 4)
    middle = band(terrain, edge, 3 * depth).difference(zone).intersection(inland(terrain, depth))
    found = []
    for region, theirs in ((zone, True), (middle, False)):
        points = _within(scene, region)
        others = figures_at(model.body, points[:: 1 + len(points) // 20])
        inches, (out, back) = rows(gaps(at.places.figures, others)), covers(terrain, at.places.figures, others)
        if theirs:
            harm = survey.return_fire(model)[:, 0, inches, back, 0].sum(0) @ (1, at.weights.pinning)
            found.append(Pull("is in view of the enemy's zone", -0.35 * at.caution * at.worth * _mean(harm)))
        else:
            harm = survey.fire(model)[:, 0, inches, out, 0, 0].mean(0)
            found.append(Pull("overlooks the middle ground", 2 * at.weights.lane * survey.stakes.unit * _mean(harm)))
    return found


def _mean(by_point: Array) -> Array:
    found: Array = by_point.sum(1) / max(1, by_point.shape[1])
    return found


def deployment_plans(view: View, decision: Place, weights: Weights, thorough: bool) -> list[Plan]:
    """None if the net has no legal place in the region."""
    number, scene = decision.models[0], _expected(view, decision.player)
    model, region = scene.state.models[number], decision.region_for(number)
    points = _within(scene, region)
    if not len(points) or not fighters(scene, 1 - model.side):
        return []
    points = sample(scene, model.body, points, 130 if thorough else 80)
    rim = shapely.get_coordinates(shapely.segmentize(region.buffer(-model.body.radius - 0.01).boundary, 2.0))
    points = np.concatenate((points, np.column_stack((rim, np.zeros(len(rim))))[:: 1 + len(rim) // 50]))
    model.body, model.status = (
        model.body.at((float(points[:, 0].mean()), float(points[:, 1].mean()), 0.0)),
        Status.ON_TABLE,
    )
    survey = Survey(scene, model.side, weights, thorough)
    scored = Scored(survey, model, [Way(((x, y, z),)) for x, y, z in points.tolist()])
    scored.pulls += [*_opening_fire(scored.at), *_guarding(scored.at)]
    if not scene.state.round:
        # Nothing is under way yet, so where it stands counts mostly for where it can get to.
        scored.pulls.append(Pull("starts apart from the team", -2 * scored.at.company[1]))
        scored.pulls.append(Pull("is well forward", scored.at.approach - scored.at.approach.min()))
    if (best := _first_legal(decision, number, points, scored.scores[1:])) is None:
        return []
    point: Point = scored.ways[best + 1].points[0]
    # A fighter that is not yet on the table has no ground to give.
    found = tuple(
        term for term in (*scored.at.explain(best + 1), *scored.mission(best + 1)) if "gives" not in term.text
    )
    return [Plan(placement(number, point), f"Send {scene.name(model)} {whereabouts(view, model, point)}", found)]


def platform_plans(view: View, decision: Place) -> list[Plan]:
    number, points = decision.models[0], _within(view, decision.region)
    foes = watchful(view, 1 - decision.player)
    if not len(points) or not foes:
        return []
    own = figures_at(view.state.models[number].body, points)
    seen = (UNSEEN - covers(view.rules.terrain, own, figures(foe.body for foe in foes))[0]) / UNSEEN
    scores = seen.max(1) + 0.2 * seen.sum(1)
    if (best := _first_legal(decision, number, points, scores)) is None:
        return []
    answer = placement(number, tuple(points[best].tolist()))
    return [Plan(answer, "Set the platform where it sees most", terms(("has a view of the enemy", scores[best])))]


def loot_plans(view: View, decision: Place) -> list[Plan]:
    """Nobody knows its edge yet. Loot that is slow to fetch from any of them leaves time to fight for it."""
    terrain, board = view.rules.terrain, board_of(view.rules.terrain)
    x, y, _ = board.points.T
    zones = ~shapely.contains_xy(inland(terrain, view.rules.mission.depth), x, y)
    fit = board.afoot & shapely.contains_xy(decision.region, x, y)
    points, ways = board.points[fit], board.from_any(zones & board.afoot)[fit]
    if (best := _first_legal(decision, None, points, ways + HEIGHT * points[:, 2])) is None:
        return []
    reason = Term(f'is a walk of {ways[best]:.0f}" from the nearest zone', 0)
    return [Plan(placement(None, tuple(points[best].tolist())), "Put the loot where it is slow to fetch", (reason,))]


def edge_plans(view: View, decision: Decision) -> list[Plan]:
    terrain, board = view.rules.terrain, board_of(view.rules.terrain)
    zones = [
        shapely.contains_xy(band(terrain, edge, view.rules.mission.depth), board.points[:, 0], board.points[:, 1])
        for edge in range(4)
    ]
    ways = [sorted(walks(board, marker.point)[zone].min() for marker in view.state.markers) for zone in zones]
    loot, room = [sum(way[: loot_needed(view)]) for way in ways], [zone.sum() for zone in zones]
    return ranked(
        Plan(
            option.id,
            f"Take {option.label.lower()}",
            terms(
                ("has the shorter way to the loot", 5 * (loot[(edge + 2) % 4] - loot[edge]) / loot_needed(view)),
                ("has more cover and floors", 0.1 * (room[edge] - room[(edge + 2) % 4])),
            ),
        )
        for edge, option in enumerate(decision.options)
    )
