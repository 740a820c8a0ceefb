"""The set-up: sides of the table, the first turn, and where each unit starts."""

from random import Random

import numpy as np
import shapely

from wargame.ai.plans import Plan, ranked, routine, terms
from wargame.ai.third import deploying as recruit
from wargame.ai.third.bands import Band
from wargame.ai.third.paths import nearest_in
from wargame.ai.third.veteran.board import Board
from wargame.ai.third.veteran.formations import CLOSE, LOOSE, distinct, form_up, huddles, points_of, seat
from wargame.ai.third.veteran.gunnery import Floats
from wargame.ai.third.veteran.marching import effort_of
from wargame.ai.third.veteran.survey import Spots, Survey
from wargame.editions.third.basics import members, unit_of
from wargame.editions.third.grounds import map_of, opposite
from wargame.editions.third.marches import rough_for
from wargame.editions.third.setting_down import ARRIVE, spots_in
from wargame.editions.third.words import Sort
from wargame.engine.decisions import Answer, Decision
from wargame.engine.march import March, Places
from wargame.engine.placing import Place, best_of
from wargame.engine.squads import SquadMove, placed
from wargame.engine.state import Status
from wargame.engine.views import View
from wargame.table.geometry import flat

_FIRST_BLOW = 0.3
"""What it is worth to attack before the enemy does, as a share of what both sides could do at once."""
_A_HEAD_START = 0.1
"""As a share of the army's cost."""


def counter(board: Board, view: View, decision: Place) -> list[Plan]:
    answer = best_of(decision, None, lambda point: -flat(point, map_of(board.scene).centre))
    return routine(view, answer, "in the middle it has to be fought for")


def pick_home(board: Board, view: View, decision: Decision) -> list[Plan]:
    posts, plans = board.ground.posts, []
    counters = [shapely.Point(marker.point[:2]) for marker in board.scene.state.markers]
    homes = {option.id: option.regions[0] for option in decision.legal_options}

    def merits(home: shapely.Geometry) -> Floats:
        cover = np.sqrt(shapely.dwithin(home, shapely.points(posts[:, :2]), 4).sum()) if len(posts) else 0.0
        return np.array([2 * cover, sum(100 * 0.93 ** shapely.distance(home, each) for each in counters)])

    for option in decision.legal_options:
        other = homes.get(str(opposite(int(option.id))))
        cover, near = merits(homes[option.id]) - (merits(other) if other else 0)
        reasons = terms(("cover, against the enemy's", cover), ("nearness to the counters", near))
        plans.append(Plan(option.id, f"Take the {option.label.lower()}", reasons))
    return ranked(plans)


def first_turn(board: Board, view: View, decision: Decision) -> list[Plan]:
    """To strike first, or to move last."""
    scene, cost = board.scene, board.campaign.cost
    if scene.rules.mission.roles:
        return routine(view, decision.default, "time is short")
    volleys = sum(each.points.max(0).sum() for each in (board.chances, board.threats))
    start = _A_HEAD_START * cost * bool(scene.state.markers)
    first = terms(("the first blow", _FIRST_BLOW * volleys), ("a head start for the counters", start))
    second = terms(("the last move of the battle", board.weights.last_word * cost))
    return ranked([Plan("first", "Go first", first), Plan("second", "Go second", second)])


def _newcomer(board: Board, march: March) -> Band:
    """A transport is thought of with the unit that is waiting to get in."""
    assert march.region is not None
    scene, middle = board.scene, march.region.representative_point()
    unit = unit_of(scene, scene.state.models[march.bodies[0].id])
    board.newcomers = [band := Band(scene, unit, (middle.x, middle.y))]
    riders = [] if unit.carries is None else members(scene, scene.rules.units[unit.carries])
    if riders and riders[0].status is Status.WAITING:
        band.riders = Band(scene, unit_of(scene, riders[0]), band.at)
        band.riders.holder = band.models[0]
        board.newcomers.append(band.riders)
    return band


def _sites(board: Board, band: Band, march: March) -> Floats:
    """Here and there, along the front, and in cover."""
    assert march.region is not None
    body = band.models[0].body
    room = march.region.buffer(-body.radius * (1 + np.sqrt(len(band.models)) / 2)) or march.region
    rim = [room.boundary.interpolate(n / 30, normalized=True) for n in range(30)]
    marks = [board.campaign.chart.centre, *(marker.point[:2] for marker in board.scene.state.markers)]
    spots = [*spots_in(room, Random(body.id), 30), *shapely.get_coordinates(rim), *(nearest_in(room, m) for m in marks)]
    sites = np.array([(x, y, 0.0) for x, y in spots])
    if band.card.sort is Sort.INFANTRY:
        posts = board.ground.posts[shapely.intersects_xy(room, *board.ground.posts[:, :2].T)]
        sites = np.vstack([sites, posts[distinct(posts, board.ground.cover(posts) + posts[:, 2], 30, 2.5)]])
    return np.asarray(sites[board.ground.is_open(sites) > 0])


def _spots(survey: Survey, decision: SquadMove, places: Floats) -> Spots:
    """A rider or a vehicle that starts in difficult terrain has to get out of it."""
    band, risk = survey.band, np.zeros(len(places))
    if band.card.sort not in (Sort.INFANTRY, Sort.WALKER) and (rough := rough_for(band.scene, band.models)):
        tree = shapely.STRtree([area.polygon for area in rough])
        risk[tree.query(shapely.points(places[:, :, :2].mean(1)), "dwithin", band.girth + 1)[0]] = 0.15
    return Spots(places, np.full(len(places), min(band.speed, 12.0) * (decision.kind == ARRIVE)), risk)


def _seatings(survey: Survey, march: March, site: Floats, facing: float) -> list[Places | None]:
    band, (x, y, z) = survey.band, site.tolist()
    if band.card.armour or len(band.models) == 1:
        return [march.toward((x, y, z), facing=facing)]
    gap = CLOSE if survey.board.ground.cover(site) > 0.5 else LOOSE
    shape = form_up(survey.board.ground, band, site, gap, huddles(band, site[None])[0])
    return [march.toward((x, y, z), spacing=0.5), seat(march, band, shape)]


def _judge(survey: Survey, decision: SquadMove, seated: list[Places]) -> list[Plan]:
    band, points = survey.band, np.array([points_of(survey.band, places) for places in seated])
    scores = survey.scores(_spots(survey, decision, points), effort_of(survey).care)
    names = [survey.board.ground.landmark((x, y)) for x, y, _ in points.mean(1).tolist()]
    return [Plan(placed(p), f"Set {band.unit.name} down {names[n]}", scores.terms(n)) for n, p in enumerate(seated)]


def _survey_at(board: Board, decision: SquadMove) -> Survey | None:
    """None where a rule of thumb sets the unit down."""
    march, arrives = decision.march, decision.kind == ARRIVE
    if board.scene.rules.mission.roles or march.region is None or march.rule or isinstance(decision.default, str):
        return None
    # A closer look at an enemy that is only imagined would mislead.
    board.thorough &= arrives
    return Survey(board, _newcomer(board, march), fires=arrives, charges=arrives)


def price_site(board: Board, view: View, decision: SquadMove, answer: Answer) -> Plan | None:
    survey = None if isinstance(answer, str) else _survey_at(board, decision)
    return _judge(survey, decision, [decision.read(answer).places])[0]._replace(answer=answer) if survey else None


def set_down(board: Board, view: View, decision: SquadMove) -> list[Plan]:
    if (survey := _survey_at(board, decision)) is None:
        return routine(view, recruit.set_down(board, decision), "where the mission has most use for it")
    march, seated = decision.march, [decision.read(decision.default).places]
    if len(sites := _sites(board, survey.band, march)):
        scores = survey.scores(_spots(survey, decision, huddles(survey.band, sites)))
        for n in distinct(sites, scores.total, effort_of(survey).seated, 3.0):
            seated += filter(None, _seatings(survey, march, sites[n], float(scores.facing[n])))
    return ranked(_judge(survey, decision, seated))
