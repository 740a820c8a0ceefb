"""Loot counters: picking them up, dropping them and handing them over."""

from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.shadow_war.basics import Game, Moment, View, is_down, is_engaged, is_upright, nearby
from wargame.editions.shadow_war.words import At, Token
from wargame.engine.hooks import Flow
from wargame.engine.moves import Stop, Walking
from wargame.engine.placing import Place, best_of
from wargame.engine.state import Marker, Model
from wargame.table.geometry import Body, Point, flat
from wargame.table.ground import Gait, ground_for

COUNTER = 0.5
"""Its radius."""


def add_loot(play: Game, point: Point) -> None:
    play.state.markers += (Marker(max((marker.id for marker in play.state.markers), default=0) + 1, point),)


def _is_over(model: Model, point: Point, marker: Marker) -> bool:
    return abs(point[2] - marker.point[2]) < 0.5 and flat(point, marker.point) <= model.body.radius + COUNTER


def gather(play: Game, walking: Walking) -> None:
    model, route = walking.model, walking.route
    if not play.state.markers or is_down(model) or not play.state.round:
        return
    costs = [*(k / 4 for k in range(int(route.cost * 4) + 1)), route.cost]
    points = [(cost, route.cut(cost).end) for cost in costs]
    for marker in play.state.markers:
        over = [cost for cost, point in points if _is_over(model, point, marker)]
        if over:
            walking.stops.append(Stop(over[0], partial(_pick_up, play, model, marker)))


def _pick_up(play: Game, model: Model, marker: Marker) -> Flow[None]:
    play.state.markers = tuple(each for each in play.state.markers if each != marker)
    model.tokens[Token.LOOT] = model.tokens.get(Token.LOOT, 0) + 1
    play.note(f"{play.name(model)} picks up loot", "good", model, "Loot")
    yield from ()


def on_out(play: Game, moment: Moment) -> None:
    model = moment.model
    if moment.at is At.OUT and (carried := model.tokens.pop(Token.LOOT, 0)):
        if Token.SLAIN_IN_MELEE in model.tokens:
            slayer = play.state.models[model.tokens[Token.SLAIN_IN_MELEE]]
            slayer.tokens[Token.LOOT] = slayer.tokens.get(Token.LOOT, 0) + carried
            play.note(f"{play.name(slayer)} takes the loot", "good", slayer, "Loot")
        else:
            for _ in range(carried):
                add_loot(play, model.body.point)


def _is_at_leisure(model: Model) -> bool:
    return not is_engaged(model) and model.tokens.keys().isdisjoint((Token.SHOT, Token.IDLE, Token.OVERWATCH))


def takers(scene: View, model: Model) -> list[Model]:
    """The friends in base contact to whom it could hand its loot."""
    if Token.LOOT not in model.tokens or not _is_at_leisure(model):
        return []
    return [each for each in nearby(scene, model, 0, model.side) if is_upright(each) and _is_at_leisure(each)]


def hand_over(play: Game, model: Model, taker: Model) -> None:
    taker.tokens[Token.LOOT] = taker.tokens.get(Token.LOOT, 0) + model.tokens.pop(Token.LOOT)
    taker.tokens[Token.ACTED] = 1
    play.heading(model.side, f"{play.name(model)} hands the loot to {play.name(taker)}")


def place_loot(play: Game, side: int, region: BaseGeometry, prompt: str) -> Flow[None]:
    """Wherever a small base could stand."""
    terrain, probe = play.rules.terrain, Body(-1, 0, 0, 0, COUNTER, COUNTER, 1.0)
    ground, middle = ground_for(terrain, probe, Gait(flies=True)), (terrain.width / 2, terrain.depth / 2)

    def refusal(_: int | None, point: Point) -> str | None:
        inside = shapely.intersects_xy(region, point[0], point[1])
        return play.why_not_stand(probe.at(point), ground, play.crowd()) if inside else "It goes in the shaded area."

    decision: Place = Place(
        player=side,
        kind="loot",
        title="Loot",
        prompt=prompt,
        scene=play,
        region=region,
        refusal=refusal,
        suggest=lambda: best_of(decision, None, lambda point: -flat(point, middle) - 3 * point[2]),
    )
    if decision.has_room(None, thorough=False):
        add_loot(play, (yield decision)[1])
