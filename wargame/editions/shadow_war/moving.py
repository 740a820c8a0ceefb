"""What all moves share: how far, over what, and keeping out of contact."""

import math
from collections.abc import Callable
from dataclasses import replace

from wargame.editions.shadow_war.basics import Game, View, disengage, fighters, is_upright, platform_of
from wargame.editions.shadow_war.hiding import spot
from wargame.editions.shadow_war.modifiers import characteristic, find
from wargame.editions.shadow_war.words import CRAWL, Phase, Stat, Token
from wargame.engine.decisions import Interruption
from wargame.engine.hooks import Flow
from wargame.engine.moves import walk_route
from wargame.engine.placing import Place, around, best_of, nearest_standing
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.table.geometry import Body, Point, bearing, flat, gap, polar, within
from wargame.table.ground import Gait, ground_for
from wargame.table.routes import Route

ON_FOOT = Gait(leap=1.0, reach=0.4, scales=False, clamber=2.0, slowed_at_centre=True)
SOARING = Gait(flies=True, soars=True)
LONGEST_LEAP = 6.0
APART = 0.1
"""The room that a move which is no charge leaves between enemies."""
TETHER = 2.0
EndRule = Callable[[Body], str | None]


def allowance(scene: View, model: Model, at_speed: bool = False) -> float:
    if not is_upright(model):
        return CRAWL
    entered = 2 * model.body.radius * (Token.ENTERED in model.tokens)
    if Token.FLYING in model.tokens:
        return round(max(find(scene, Stat.WINGS, model).settings) - entered, 2)
    pace = max(find(scene, Stat.PACE, model).settings, default=2) if at_speed else 1
    return max(0.0, round(characteristic(scene, model, Stat.M) * pace - entered, 2))


def gait(scene: View, model: Model, distance: float = 0.0) -> Gait:
    """Climbing over a barrier takes half of the distance that may be moved."""
    if is_upright(model) and (Token.FLYING in model.tokens or find(scene, Stat.OPEN_GROUND, model)):
        return SOARING
    found = replace(ON_FOOT, clamber_cost=distance / 2)
    if find(scene, Stat.SCALES_WALLS, model):
        found = replace(found, scales=True, wall_rate=2.0)
    if Token.JUMPING in model.tokens:
        found = replace(found, gap=LONGEST_LEAP + 0.01, drop=math.inf, drop_rate=0.5)
    return found


def keeps_apart(scene: View, model: Model) -> EndRule:
    enemies = fighters(scene, 1 - model.side)

    def rule(there: Body) -> str | None:
        touched = next((enemy for enemy in enemies if gap(there, enemy.body) < APART), None)
        return f"Only a charge can end in contact with {scene.name(touched)}." if touched else None

    return rule


def reach_of(scene: View, model: Model, distance: float, rule: EndRule | None = None) -> Reach:
    reach = Reach(scene, model.body, distance, gait(scene, model, distance), rule=rule or keeps_apart(scene, model))
    if Token.JUMPING not in model.tokens or not find(scene, Stat.LONG_LEAP, model):
        return reach

    def vet(route: Route) -> bool:
        """Past its allowance it may only finish a leap that it began in time."""
        leaps = zip(route.strides, route.strides[1:], strict=False)
        landed = [after.cost for before, after in leaps if after.feat == "leap" and within(before.cost, distance)]
        return within(route.cost, max([distance, *(cost + 2 * model.body.radius for cost in landed)]))

    return replace(reach, allowance=distance + LONGEST_LEAP, vet=vet)


def go(play: Game, model: Model, route: Route, reach: Reach) -> Flow[bool]:
    """Returns whether it got there."""
    model.drop(Token.OVERWATCH, Token.FASTENED)
    disengage(play, model)
    if play.state.phase == Phase.MOVEMENT:
        model.tokens[Token.MOVED] = 1
    yield from walk_route(play, model, route, reach)
    yield from arrived(play, model)
    return model.on_table and model.body.point == route.end


def arrived(play: Game, model: Model) -> Flow[None]:
    """After a fighter has come to be somewhere else, by whatever means."""
    if model.on_table:
        spot(play, model)
        yield from bring_platform(play, model)


def bring_platform(play: Game, gunner: Model) -> Flow[None]:
    platform = platform_of(play, gunner)
    if not platform:
        return
    ground = ground_for(play.rules.terrain, platform.body, SOARING)

    def refusal(_: int | None, point: Point) -> str | None:
        there = platform.body.at(point)
        if not within(gap(there, gunner.body), TETHER):
            return f'It must be within 2" of {play.name(gunner)}.'
        return play.why_not_stand(there, ground, play.crowd())

    foes = fighters(play, 1 - gunner.side)
    ahead = min((foe.body.point for foe in foes), key=lambda p: flat(p, gunner.body.point), default=gunner.body.point)
    beside = polar(gunner.body.point, bearing(gunner.body.point, ahead) + math.pi / 2, 2)
    decision: Place = Place(
        player=gunner.side,
        kind="platform",
        title="Place",
        prompt='The platform goes anywhere within 2" of its gunner.',
        scene=play,
        region=around(gunner.body.point, gunner.body.radius + TETHER + platform.body.radius),
        models=(platform.id,),
        refusal=refusal,
        suggest=lambda: best_of(decision, platform.id, lambda point: -flat(point, beside)),
        interruption=Interruption.DETAIL,
    )
    if decision.has_room(platform.id):
        play.set_up(platform, (yield decision)[1])
    elif point := nearest_standing(play, platform, gunner.body.point):
        play.set_up(platform, point)
