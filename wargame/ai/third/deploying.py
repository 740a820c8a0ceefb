"""Setting units down, where the mission wants them somewhere other than the usual place."""

from functools import partial
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.ai.third.bands import Band, Field
from wargame.ai.third.goals import goal_of, lies_low
from wargame.ai.third.paths import distances, nearest_in
from wargame.editions.third.basics import members, unit_of
from wargame.editions.third.grounds import LEFT, map_of
from wargame.editions.third.hiding import own_markers
from wargame.editions.third.marches import mover_of, rough_for
from wargame.editions.third.missions import Aim
from wargame.editions.third.setting_down import spots_in
from wargame.engine.decisions import Answer, Decision
from wargame.engine.placing import Place, best_of
from wargame.engine.squads import SquadMove, placed
from wargame.table.cover import shelter_at
from wargame.table.geometry import Body, Point, bearing, flat

_RACES = (Aim.ENEMY_ZONE, Aim.SECOND_LINE)
_TRIES = 4


def _rear(field: Field) -> BaseGeometry:
    """Well back, but with room to fall back a little."""
    chart = map_of(field.scene)
    return chart.from_home(field.side, 7).difference(chart.from_home(field.side, 5))


def divide(field: Field, decision: Decision) -> Answer:
    """Against a rearguard, the first wave is as strong as it may be. It has the most time to fight."""
    waves = field.scene.rules.mission.aim is Aim.DELAY and not lies_low(field)
    return decision.options[0].id if waves else decision.default


def hide(field: Field, decision: Place) -> Answer:
    if not lies_low(field):
        return decision.default
    scene, rear = field.scene, _rear(field)
    taken = [point for _, point, _ in own_markers(scene, field.side)]

    def score(point: Point) -> float:
        sheltered = shelter_at(scene.rules.terrain, Body(-1, *point, 0.5, 0.4, 1.0)) is not None
        room = min((flat(point, each) for each in taken), default=9)
        return 4 * sheltered + min(room, 9) - float(rear.distance(shapely.Point(point[:2]))) - 5 * point[2]

    return best_of(decision, None, score) if decision.has_room(None, thorough=False) else decision.default


def _wanted(field: Field, band: Band) -> BaseGeometry | None:
    """What the unit should start as near to as it can."""
    scene, chart = field.scene, map_of(field.scene)
    aim, attacks = scene.rules.mission.aim, field.side == scene.rules.attacker
    if aim is Aim.BREAK_OUT and attacks:
        # An army that all goes one way meets half of the enemy.
        return chart.edge(LEFT)
    if aim is Aim.CONVOY and not attacks:
        return None
    if lies_low(field):
        return _rear(field) if field.is_brawler(band) or band.reach < 30 else None
    goal = goal_of(field, band)
    if goal.hurry or (aim is Aim.DELAY and goal.region):
        return goal.region
    if aim in _RACES and (attacks or not scene.rules.mission.roles) and not field.is_battery(band):
        return chart.from_home(1 - field.side, 12)
    return None


def set_down(field: Field, decision: SquadMove) -> Answer:
    scene, march, usual = field.scene, decision.march, decision.default
    if isinstance(usual, str) or march.region is None or march.rule:
        return usual
    models = [scene.state.models[body.id] for body in march.bodies]
    unit, start = unit_of(scene, models[0]), next(iter(decision.read(usual).places.values()))
    if unit.sentry:
        return usual
    if unit.carries is not None and members(scene, scene.rules.units[unit.carries]):
        unit = scene.rules.units[unit.carries]
    band = Band(scene, unit, (start.x, start.y))
    if (wanted := _wanted(field, band)) is None:
        return usual
    room = march.region.buffer(-start.radius - 0.1 * len(models)) or march.region
    spots = spots_in(room, Random(start.id), 40)
    spots += [nearest_in(room, nearest_in(wanted, spot)) for spot in spots[:12]]
    away = partial(distances, scene.rules.terrain, mover_of(scene, models[0]), wanted)
    rough = shapely.union_all([area.polygon for area in rough_for(scene, models)]) if start.hull else None
    best, choice = away([band.at])[0], decision.default
    for hope, spot in sorted(zip(away(spots), spots, strict=True))[: _TRIES * 3 : 3]:
        places = hope < best - 1 and march.toward(spot, facing=round(bearing(spot, nearest_in(wanted, spot)), 4))
        if places and not (rough and any(rough.intersects(body.outline) for body in places.values())):
            ends = away([b.point[:2] for b in places.values()])
            if sum(ends) / len(ends) < best:
                best, choice = sum(ends) / len(ends), placed(places)
    return choice
