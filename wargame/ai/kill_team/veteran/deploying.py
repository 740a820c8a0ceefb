"""Choosing a zone, and where in it each model starts."""

from itertools import islice
from random import Random

import numpy as np
import shapely

from wargame.ai.kill_team.veteran.board import Board
from wargame.ai.kill_team.veteran.lethality import STILL
from wargame.ai.kill_team.veteran.stands import Mover, Stand
from wargame.ai.kill_team.veteran.survey import survey_of
from wargame.ai.kill_team.veteran.weights import Weights
from wargame.ai.plans import Plan, ranked, terms
from wargame.editions.kill_team.basics import Table
from wargame.editions.kill_team.zones import deployment_area
from wargame.engine.decisions import Decision
from wargame.engine.placing import Place, placement
from wargame.engine.state import Status
from wargame.table.geometry import Point

LOOKS = 60


def zone(scene: Table, decision: Decision) -> list[Plan]:
    """The one nearest the markers. Whoever divides the table gets what is left, so divides it evenly."""
    laid = [shapely.Point(marker.point[:2]) for marker in scene.state.markers]
    found = []
    for option in decision.legal_options:
        far = [
            sum(region.distance(marker) + region.centroid.distance(marker) / 4 for marker in laid)
            for region in option.regions
        ]
        why = ("the way to the markers", -far[0]) if len(far) == 1 else ("the better part's lead", min(far) - max(far))
        found.append(Plan(option.id, option.label, terms(why)))
    return ranked(sorted(found, key=lambda plan: plan.answer != decision.default))


def _with_all_in_place(scene: Table) -> Table:
    """Those that have yet to deploy are spread over their area."""
    table, survey = scene.sketch(), survey_of(scene.rules.terrain)
    for other in scene.state.order:
        waiting = [m for m in table.state.models if m.side == other and m.status is Status.WAITING]
        inside = shapely.intersects_xy(deployment_area(scene, other), *survey.xyz[survey.posts, :2].T)
        posts = survey.posts[inside].tolist() if waiting else []
        for place, model in enumerate(waiting if posts else ()):
            model.body = model.body.at(survey.spots[posts[place * len(posts) // len(waiting)]])
            model.status = Status.ON_TABLE
    return table


def deploy(
    scene: Table, decision: Place, weights: Weights, rng: Random, chosen: tuple[int, Point] | None = None
) -> list[Plan]:
    """With `chosen`, only that placing is weighed."""
    number, survey = chosen[0] if chosen else decision.models[0], survey_of(scene.rules.terrain)
    inside = np.flatnonzero(shapely.intersects_xy(decision.region_for(number), *survey.xyz[:, :2].T) & ~survey.risky)
    some = (survey.spots[spot] for spot in rng.sample(inside.tolist(), len(inside)))
    points = [chosen[1]] if chosen else list(islice((p for p in some if not decision.refusal(number, p)), LOOKS))
    points = points or list(islice(decision.spots(number, rng), 12))
    table = _with_all_in_place(scene)
    model = table.state.models[number]
    model.body, model.status = model.body.at(points[0]), Status.ON_TABLE
    mover = Mover(Board(table, decision.player, weights), model, free=True)
    rows = mover.weigh([Stand(point, STILL) for point in points])
    best = np.argsort(-rows.sum(1), kind="stable")[:3].tolist()
    return [Plan(placement(number, points[n]), f"Deploy {scene.name(model)}", mover.terms(rows[n])) for n in best]
