"""Deploying the teams."""

from functools import cache, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.kill_team.basics import STEPS, Game, Table, card, roster
from wargame.editions.kill_team.markers import focal_points
from wargame.editions.kill_team.missions import Deploy, Role
from wargame.editions.kill_team.moving import gait
from wargame.editions.kill_team.victory import by_advantage
from wargame.editions.kill_team.words import Token
from wargame.editions.kill_team.zones import deploy_part, deployment_area, quarters, zones
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.placing import Place, around, best_of
from wargame.engine.rolls import amount
from wargame.engine.state import Model, Status
from wargame.errors import DataError
from wargame.table.geometry import TOLERANCE, Point, bearing, flat, gap, within
from wargame.table.ground import ground_for

ESCORT = 2.0
"""How near a model stays to the one that it accompanies."""


@lru_cache(maxsize=128)
def _for_centres(area: BaseGeometry, radius: float) -> BaseGeometry:
    inner = area.buffer(-(radius - TOLERANCE))
    shapely.prepare(inner)
    return inner


@lru_cache(maxsize=16)
def _union(one: BaseGeometry, other: BaseGeometry) -> BaseGeometry:
    return one.union(other)


def deployment_area_for(scene: Table, model: Model) -> BaseGeometry:
    area, limit = deployment_area(scene, model.side), _tether(scene, model)
    return area.intersection(zones(scene)[model.side].centroid.buffer(limit)) if limit else area


def _tether(scene: Table, model: Model) -> float | None:
    """How near the middle of its zone it must be, if it has such a limit."""
    leads_defence = card(scene, model).leader and model.side == Role.DEFENDER.side
    return deploy_part(scene, model.side).defenders_leader_within if leads_defence else None


class Site:
    """Where in an area one model may be set up, while the others stay as they are."""

    def __init__(self, scene: Table, model: Model, area: BaseGeometry) -> None:
        self.scene, self.model, self.crowd = scene, model, scene.crowd()
        self.centres, self.clear = _for_centres(area, model.body.radius), deploy_part(scene, model.side).drop
        self.ground = ground_for(scene.rules.terrain, model.body, gait(scene, model))

    def why_not(self, point: Point) -> str | None:
        scene, there, clear = self.scene, self.model.body.at(point), self.clear
        if not shapely.intersects_xy(self.centres, point[0], point[1]):
            return "The base must be wholly within the shaded area."
        if clear and any(within(gap(there, enemy.body), clear) for enemy in scene.enemies(self.model.side)):
            return f'It must land more than {clear:g}" from every enemy.'
        companion = scene.rules.companions.get(self.model.id)
        if companion is not None and not within(gap(there, scene.state.models[companion].body), ESCORT):
            return f'It must be within 2" of {scene.name(scene.state.models[companion])}.'
        return scene.why_not_stand(there, self.ground, self.crowd)


def _deployment_score(scene: Table, model: Model, point: Point) -> float:
    """Forward, on the ground, out of danger, and not in a heap."""
    terrain = scene.rules.terrain
    goals = focal_points(scene)
    ground = ground_for(terrain, model.body, gait(scene, model))
    crowding = sum(max(0.0, 2.6 - flat(point, friend.body.point)) for friend in scene.team(model.side))
    underfoot = 4 * any(hull.holds(point[0], point[1]) for hull in ground.areas)
    return -flat(point, goals[model.id % len(goals)]) - 2 * crowding - point[2] - underfoot


@STEPS.add
def deploy_next(play: Game, index: int, turn: int, set_aside: int) -> Flow[None]:
    """One model of the next side that has any left. Those that were set aside come in a pass of their own."""
    part = play.rules.mission.setup[index]
    assert isinstance(part, Deploy)
    order = by_advantage(play, part.first) if part.first else by_advantage(play)[::-1]
    for later in range(turn, turn + len(order)):
        side = order[later % len(order)]
        waiting = [
            model
            for model in roster(play, side)
            if model.status is Status.WAITING
            and model.id not in play.rules.companions
            and (set_aside or (part.serves(side) and Token.SET_ASIDE not in model.tokens))
        ]
        if waiting:
            model = yield from _deploy_one(play, waiting)
            yield from _deploy_escorts(play, model)
            play.then(deploy_next(index, later + 1, set_aside))
            return


def _deploy_one(play: Game, waiting: list[Model]) -> Flow[Model]:
    """A model with an area of its own is suggested first. If its friends have filled that area, it need not use it."""
    side = waiting[0].side
    area = deployment_area(play, side)
    first = max(waiting, key=lambda model: (bool(_tether(play, model)), model.body.radius))
    areas = [deployment_area_for(play, first)]
    others = waiting
    if deploy_part(play, side).drop is not None:
        others = []
        play.heading(side, f"{play.name(first)} drops")
        rolled = yield from amount(play, "Quarter", Amount(1), side)
        parts = list(quarters(play.rules.terrain.width, play.rules.terrain.depth).values())
        areas = [*(areas[0].intersection(quarter) for quarter in parts[rolled - 1 : rolled]), *areas]
    for option in dict.fromkeys((*areas, area)):
        decision = _decision(play, first, others, option)
        if decision.has_room(first.id):
            return (yield from _set_down(play, decision))
    raise DataError(f"The deployment zone on this battlefield has no room for {play.name(first)}.")


def _deploy_escorts(play: Game, model: Model) -> Flow[None]:
    for escort in [play.state.models[number] for number, lead in play.rules.companions.items() if lead == model.id]:
        near = around(model.body.point, model.body.radius + ESCORT + 2 * escort.body.radius)
        decision = _decision(play, escort, [], deployment_area(play, model.side).intersection(near))
        if decision.has_room(escort.id):
            yield from _set_down(play, decision)
        else:
            escort.status = Status.LEFT
            play.note(f"There is no room for {play.name(escort)}")


def _decision(play: Game, first: Model, others: list[Model], area: BaseGeometry) -> Place:
    models = play.state.models

    def area_of(model: int | None) -> BaseGeometry:
        return area if model == first.id else deployment_area(play, first.side)

    site = cache(lambda model: Site(play, models[model or 0], area_of(model)))
    decision: Place = Place(
        player=first.side,
        kind="deploy",
        title="Deploy",
        prompt="Click in the shaded area to set the model up."
        + (" Or pick another from the list." if others[1:] else ""),
        scene=play,
        region=_union(area, deployment_area(play, first.side)) if others[1:] else area,
        models=(first.id, *(model.id for model in others if model is not first)),
        refusal=lambda model, point: site(model).why_not(point),
        region_of=area_of,
        suggest=lambda: best_of(decision, first.id, lambda point: _deployment_score(play, first, point)),
    )
    return decision


def _set_down(play: Game, decision: Place) -> Flow[Model]:
    chosen, point = yield decision
    model: Model = play.state.models[chosen]
    model.facing = round(bearing(point, (play.rules.terrain.width / 2, play.rules.terrain.depth / 2)), 3)
    play.set_up(model, point)
    return model
