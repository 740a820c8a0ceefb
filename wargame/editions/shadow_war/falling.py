"""Falling, jumping down and jumping across."""

import math
from functools import partial
from itertools import pairwise

from wargame.editions.shadow_war.asking import passes
from wargame.editions.shadow_war.basics import STEPS, Floored, Game, View, disengage, in_play
from wargame.editions.shadow_war.cards import bare_hit
from wargame.editions.shadow_war.damage import Hit, strength_modifier
from wargame.editions.shadow_war.harm import knock_over, strike, take_out
from wargame.editions.shadow_war.modifiers import characteristic, find
from wargame.editions.shadow_war.moving import APART, SOARING, arrived
from wargame.editions.shadow_war.words import HIGH_IMPACT, Stat, Switch, Token
from wargame.engine.dice import Amount
from wargame.engine.events import Moved
from wargame.engine.hooks import Flow
from wargame.engine.moves import Stop, Walking
from wargame.engine.placing import nearest_standing
from wargame.engine.rolls import amount, succeeds
from wargame.engine.state import Model
from wargame.table.edges import floor_below, over_the_edge
from wargame.table.geometry import TOLERANCE, XY, Body, bearing, flat, gap, polar, within
from wargame.table.ground import ground_for
from wargame.table.legs import Stride
from wargame.table.routes import Route

BRINK = 1.0
SAFE_DROP = 3.0
FATAL_DROP = 10.0
FELL = "tried falling"
"""It has fallen in this phase, and is not tested again where it landed."""


def _impact(play: Game, model: Model, height: float) -> Flow[None]:
    strength = min(10, max(1, math.ceil(height - 1e-6)))
    hit = Hit(
        play, model, bare_hit("Fall", strength, "1" if within(height, SAFE_DROP) else "D6", strength_modifier(strength))
    )
    hit.heavy = height >= HIGH_IMPACT
    yield from strike(play, hit)


def fall(play: Game, model: Model, over: XY) -> Flow[None]:
    start = model.body.point
    below = (*over, floor_below(play.rules.terrain, *over, start[2] - 0.01))
    height = start[2] - below[2]
    play.note(f'{play.name(model)} falls {height:.3g}"', "bad", model, "Falls")
    under = [play.state.models[body.id] for body in play.bases.overlapping(model.body.at(below), play.crowd())]
    under = [each for each in under if in_play(play, each)]
    others = [body for body in play.crowd() if body.id != model.id]

    def clear(there: Body) -> bool:
        return all(gap(there, each.body) >= 1 for each in under) and all(gap(there, b) >= APART for b in others)

    disengage(play, model)
    model.drop(Token.OVERWATCH, Token.HIDDEN, Token.FASTENED)
    model.tokens[FELL] = 1
    model.body = model.body.at(nearest_standing(play, model, below, clear) or start)
    play.log.append(Moved(model.id, (start, (*over, start[2]), model.body.point)))
    spared = bool(find(play, Stat.UNHURT_BY_FALLS, model))
    if not spared and (catlike := find(play, Stat.LANDS_WELL, model)):
        spared = yield from passes(play, model, Stat.I, catlike.name)
    if spared:
        yield from knock_over(play, model)
    elif height > FATAL_DROP:
        yield from take_out(play, model)
    else:
        yield from _impact(play, model, height)
    for victim in under:
        if (yield from succeeds(play, f"Lands on {play.name(victim)}", 4, model.side)):
            yield from _impact(play, victim, height)
    yield from arrived(play, model)


def on_floored(play: Game, floored: Floored) -> None:
    model = floored.model
    held = Token.FASTENED in model.tokens and not floored.in_combat
    due = teeter(model.id) in play.state.agenda
    if play.rules.switched_on(Switch.FALLING) and model.body.z and not (held or due or FELL in model.tokens):
        play.then(teeter(model.id))


@STEPS.add
def teeter(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    over = over_the_edge(play.rules.terrain, model.body, BRINK) if model.on_table else None
    if over and FELL not in model.tokens:
        play.heading(model.side, f"{play.name(model)} may slip off the edge")
        if (yield from passes(play, model, Stat.I, "Holds on")):
            play.note(f"{play.name(model)} does not fall", "good")
        else:
            yield from fall(play, model, over)


def chance_of_falling(scene: View, model: Model) -> float:
    """From a drop that is short enough to be tested for."""
    return 1 - min(5, characteristic(scene, model, Stat.I)) / 6


def _may_land(scene: View, model: Model, drop: Stride) -> bool:
    return within(drop.span, SAFE_DROP) or bool(find(scene, Stat.LANDS_WELL, model))


def jump_risk(scene: View, model: Model, route: Route) -> str:
    def risk(stride: Stride) -> str:
        if stride.feat != "drop":
            return f"falls on less than {math.ceil(stride.span - TOLERANCE)}"
        return f"{chance_of_falling(scene, model):.0%} to fall" if _may_land(scene, model, stride) else "it will fall"

    return ", ".join(risk(stride) for stride in route.strides if stride.feat)


def jumps(play: Game, walking: Walking) -> None:
    for before, after in pairwise(walking.route.strides):
        if after.feat:
            walking.stops.append(Stop(before.cost, partial(_jump, play, walking, before, after)))


def _jump(play: Game, walking: Walking, before: Stride, after: Stride) -> Flow[None]:
    model = walking.model
    if after.feat == "drop":
        over = after.end[:2]
        made = _may_land(play, model, after) and (
            yield from passes(play, model, Stat.I, f'Jump down {after.span:.2g}"')
        )
    else:
        leap = next((Amount.parse(each.effect.dice or "D6") for each in find(play, Stat.LEAP, model)), Amount(1))
        made = within(after.span, (yield from amount(play, f'Leap {after.span:.2g}"', leap, model.side)))
        over = polar(before.end, bearing(before.end, after.end), flat(before.end, after.end) / 2)
    if not made:
        walking.halted = True
        yield from fall(play, model, over)


def shove(play: Game, model: Model, angle: float, distance: float) -> Flow[Model | None]:
    """Sends a fighter in a straight line until something stops it, or it goes over an edge. Returns whom it struck."""
    terrain, body, crowd = play.rules.terrain, model.body, play.crowd()
    ground, resting, struck, over = ground_for(terrain, body, SOARING), body.point, None, None
    for step in range(1, int(distance * 10) + 1):
        x, y = polar(body.point, angle, step / 10)
        there = body.at((x, y, body.z))
        if bumped := play.bases.overlapping(there, crowd):
            struck = play.state.models[bumped[0].id]
            break
        solid = [h for h in ground.solids if body.z < h.top and h.bottom < body.z + body.height and h.holds(x, y)]
        if solid or not ground.on_table(x, y):
            break
        if body.z not in terrain.surfaces(x, y):
            over = polar((x, y), angle, body.radius)
            break
        resting = there.point
    disengage(play, model)
    model.drop(Token.OVERWATCH, Token.FASTENED)
    model.body = body.at(resting)
    play.log.append(Moved(model.id, (body.point, resting)))
    if over and play.rules.switched_on(Switch.FALLING):
        yield from fall(play, model, over)
    else:
        yield from arrived(play, model)
    return struck if struck and in_play(play, struck) else None
