"""The short move of a fighter whose opponents have all gone out of action."""

from dataclasses import replace

from wargame.editions.shadow_war.asking import face, pick
from wargame.editions.shadow_war.basics import (
    STEPS,
    Game,
    View,
    fighters,
    is_down,
    is_engaged,
    is_steady,
    is_upright,
    sees,
)
from wargame.editions.shadow_war.charges import ACROSS, approaches, contact_reach, lock, reached
from wargame.editions.shadow_war.conditions import hates, is_raging
from wargame.editions.shadow_war.harm import VICTOR, take_out
from wargame.editions.shadow_war.modifiers import find
from wargame.editions.shadow_war.moving import gait, go
from wargame.editions.shadow_war.words import TRIED, Stat, Token
from wargame.engine.decisions import Interruption, Option
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.table.geometry import Body, bearing, gap, polar, within
from wargame.table.routes import Route

FOLLOW_UP = 2
STAY = Option("stay", "Stay put", "It does not follow up.", passes=True)


def may_follow_up(scene: View, model: Model) -> bool:
    won = VICTOR in model.tokens and Token.FOLLOWED_UP not in model.tokens and not is_engaged(model)
    return won and is_upright(model) and is_steady(model) and not find(scene, Stat.NO_MOVING, model)


def _reach(scene: View, model: Model, distance: int, targets: list[Model], must: bool = False) -> Reach:
    """Obstacles cost nothing."""
    return replace(contact_reach(scene, model, distance, targets, must), gait=gait(scene, model))


def _nearer(reach: Reach, enemy: Body) -> Route | None:
    """The move on its own level that ends nearest to the enemy, of some dozens that are tried."""
    body, ahead = reach.body, bearing(reach.body.point, enemy.point)
    spots = [
        body.at((*polar(body.point, ahead + turn / 4, reach.allowance * share / 4), body.z))
        for turn in range(-5, 6)
        for share in range(1, 5)
    ]
    nearer = sorted((spot for spot in spots if gap(spot, enemy) < gap(body, enemy)), key=lambda spot: gap(spot, enemy))
    return next(filter(None, (reach.route([spot.point]) for spot in nearer)), None)


def _move(play: Game, model: Model, route: Route, reach: Reach, targets: list[Model]) -> Flow[None]:
    """It engages those of the targets that it reaches, but does not fight them in this phase."""
    play.heading(model.side, f"{play.name(model)} follows up")
    if not (yield from go(play, model, route, reach)):
        return
    for enemy in reached(play, model.body, targets):
        lock(model, enemy)
        model.tokens[f"{TRIED}{enemy.id}"] = enemy.tokens[f"{TRIED}{model.id}"] = 1
        if is_down(enemy):
            play.heading(model.side, f"{play.name(model)} finishes off {play.name(enemy)}")
            yield from take_out(play, enemy, model)
    if model.on_table and not is_engaged(model):
        yield from face(play, model)


def _offer(play: Game, model: Model, distance: int, enemies: list[Model], must: bool) -> Flow[bool]:
    """With `must` it has to engage one of the enemies. Returns False if it cannot."""
    near = [each for each in enemies if within(gap(model.body, each.body), distance + ACROSS)]
    reach = _reach(play, model, distance, near, must)
    ways = approaches(play, reach, near, "Engage")
    if must and not ways:
        return False
    answer = yield Move(
        player=model.side,
        kind="follow-up",
        title=f"{play.name(model)} follows up",
        prompt="It has to engage." if must else f'It may move {distance}", into cover or into another fight.',
        actor=model.id,
        reach=reach,
        options=(*(option for option, _ in ways.values()), *[STAY] * (not must)),
        suggest=next(iter(ways)) if must else STAY.id,
        interruption=Interruption.DETAIL,
    )
    if isinstance(answer, Route):
        # A free move that ends behind a low wall is a move into cover, whoever is on the other side.
        touched = [each for each in near if must or within(gap(model.body.at(answer.end), each.body), 0)]
        yield from _move(play, model, answer, reach, touched)
    elif answer != STAY.id:
        yield from _move(play, model, ways[answer][1], reach, near)
    return True


@STEPS.add
def follow_up(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    model.tokens[Token.FOLLOWED_UP] = 1
    distance = max(find(play, Stat.FOLLOW_UP, model).settings, default=FOLLOW_UP)
    enemies = sorted(fighters(play, 1 - model.side), key=lambda each: gap(model.body, each.body))
    raging = is_raging(play, model)
    drawn = [each for each in enemies if raging or hates(play, model, each)]
    if (yield from _offer(play, model, distance, drawn, must=True)):
        return
    lures = drawn[:1] if raging else [each for each in drawn if sees(play, model, each)]
    if lure := (yield from pick(play, model, "Follow up", "Choose whom it makes for.", lures, matters=False)):
        reach = _reach(play, model, distance, [])
        if route := _nearer(reach, lure.body):
            yield from _move(play, model, route, reach, [])
    else:
        yield from _offer(play, model, distance, enemies, must=False)
