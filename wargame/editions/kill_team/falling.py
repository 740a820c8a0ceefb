"""Being knocked off a ledge, and jumping from one."""

import math
from functools import partial
from itertools import pairwise

from wargame.editions.kill_team.basics import Game, Situation, Table, card
from wargame.editions.kill_team.injury import Jolted, mortal_wounds
from wargame.editions.kill_team.modifiers import modifiers
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.moving import gait
from wargame.editions.kill_team.words import At, Stat, Switch, Token
from wargame.engine.dice import Amount
from wargame.engine.events import Moved
from wargame.engine.hooks import Flow
from wargame.engine.moves import Stop, Walking
from wargame.engine.placing import nearest_standing
from wargame.engine.reach import Reach
from wargame.engine.rolls import Roll, roll, succeeds
from wargame.engine.state import Model
from wargame.names import plural
from wargame.table.geometry import TOLERANCE, Point, polar
from wargame.table.routes import Route

LEDGE = 1.0
STOREY = 3.0
LEAST_FALL = 1.5
"""A step down that is lower than this is no ledge."""


def can_jump_far(scene: Table, model: Model) -> bool:
    return model.body.z >= 2 * STOREY and gait(scene, model).drop > 0


def landing(scene: Table, model: Model) -> Point | None:
    """Where it would come down, over the nearest edge within 1" that no wall closes."""
    terrain, body = scene.rules.terrain, model.body
    walls = [block for block in terrain.blocks if block.bottom <= body.z < block.top]
    directions = [math.tau * k / 24 for k in range(24)]
    for tenths in range(1, int((body.radius + LEDGE) * 10) + 2):
        for angle in list(directions):
            x, y = polar(body.point, angle, tenths / 10)
            if not (0 <= x <= terrain.width and 0 <= y <= terrain.depth) or any(wall.covers(x, y) for wall in walls):
                directions.remove(angle)
            elif body.z not in terrain.surfaces(x, y):
                directions.remove(angle)
                x, y = polar((x, y), angle, body.radius)
                z = max(z for z in terrain.surfaces(x, y) if z <= body.z)
                if body.z - z >= LEAST_FALL and not any(wall.covers(x, y) for wall in walls):
                    return x, y, z
    return None


def falling_test(play: Game, jolted: Jolted) -> Flow[None]:
    model = jolted.model
    if not model.body.z or not play.rules.switched_on(Switch.ADVANCED_TERRAIN) or "FLY" in card(play, model).keywords:
        return
    below = landing(play, model)
    if below is None:
        return
    play.heading(model.side, f"{play.name(model)} takes a Falling test")
    if (yield from succeeds(play, "Footing", 2, model.side)):
        return
    start, dice = model.body.point, int((model.body.z - below[2] + TOLERANCE) / STOREY)
    play.note(f"{play.name(model)} falls", "warning", model, "Falls")
    yield from announce(play, At.FALLS, Situation(model))
    if not modifiers(play, Stat.FALL, Situation(model)).automatic:
        beneath = play.bases.overlapping(model.body.at(below), play.crowd())
        for victim in (model, *(play.state.models[body.id] for body in beneath)):
            yield from _falling_damage(play, victim, dice, model)
    if model.on_table and model.body.point == start and (spot := nearest_standing(play, model, below)):
        model.body = model.body.at(spot)
        model.tokens.pop(Token.READIED, None)
        play.log.append(Moved(model.id, (start, (*spot[:2], start[2]), spot)))
        yield from announce(play, At.POSITIONS_CHANGE)


def _falling_damage(play: Game, victim: Model, dice: int, faller: Model) -> Flow[None]:
    if dice > 0 and victim.on_table:
        asked = Roll(kind="other", label="Fall, safe to 4", side=faller.side, throws=dice, passes=lambda t: t[0] < 5)
        if wounds := sum(face >= 5 for (face,) in (yield from roll(play, asked))):
            yield from mortal_wounds(play, victim, Amount(plus=wounds), Situation(faller, victim), jolts=False)


def _long_drops(scene: Table, model: Model, reach: Reach, route: Route) -> list[tuple[float, int]]:
    """How far along the route each ends, and the dice that it takes."""
    if reach.gait.drop != math.inf or modifiers(scene, Stat.FALL, Situation(model)).automatic:
        return []
    drops = [(b.cost, int((a.end[2] - b.end[2] + TOLERANCE) / STOREY) - 1) for a, b in pairwise(route.strides)]
    return [(cost, dice) for cost, dice in drops if dice > 0]


def jump_risk(scene: Table, model: Model, reach: Reach, route: Route) -> str:
    dice = sum(dice for _, dice in _long_drops(scene, model, reach, route))
    return f"risks {plural(dice, 'mortal wound')}" if dice else ""


def long_jumps(play: Game, walking: Walking) -> None:
    model = walking.model
    for cost, dice in _long_drops(play, model, walking.reach, walking.route):
        walking.stops.append(Stop(cost, partial(_falling_damage, play, model, dice, model)))
