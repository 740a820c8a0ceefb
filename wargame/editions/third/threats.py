"""What a model could do in its army's next turn."""

import math
from dataclasses import replace

from wargame.editions.third.basics import View, can_drive, card, hulks, is_alive, next_turn_of, opponents, unit_of
from wargame.editions.third.holds import Hold, hold_of
from wargame.editions.third.lanes import arc_of
from wargame.editions.third.marches import DRIVE, EMBARKING, WALK, charge_range, gait_of, speed
from wargame.editions.third.modifiers import find
from wargame.editions.third.sections import stand_ins
from wargame.editions.third.volleys import reach_for, usable
from wargame.editions.third.words import NEUTRAL, TIMED, Stat, Token
from wargame.engine.state import Model, Status
from wargame.engine.threats import Fire, Threat, best_fire
from wargame.table.geometry import Body, polar
from wargame.table.rays import to_rim

NOTE = (
    "Fleet troops run, and passengers ride and get out. Heavy weapons and ordnance fire from where they stand. "
    "Difficult terrain slows nobody. Reserves, and units in close combat, are left out. One that is falling back "
    "only shoots."
)
RUN = 6.0
_SPENT = (Token.MOVED, Token.LOADED, Token.CAST, Token.FIRED)


def obstacles(scene: View) -> list[Body]:
    """Wrecks and bunkers."""
    return [model.body for model in hulks(scene) if model.side == NEUTRAL or not is_alive(model)]


def _next_turn(scene: View, model: Model) -> Model:
    """A copy, without what will have worn off by then."""
    turn, tokens = next_turn_of(scene, model.side), model.tokens.items()
    return replace(model, tokens={k: n for k, n in tokens if k not in _SPENT and not (k in TIMED and n < turn)})


def _fire(scene: View, model: Model, after: float, moving: bool) -> list[Fire]:
    if moving:
        model = replace(model, tokens=model.tokens | {Token.MOVED: round(100 * after)})
    found = []
    for arms in usable(scene, model):
        if reach := reach_for(scene, model, arms, moving):
            turn, width = (0.0, math.tau) if can_drive(model) else arc_of(scene, model, arms.mount)
            arc = (model.facing + turn if width < math.tau else 0.0, width)
            found.append(Fire(after, reach, arms.profile.least, not arms.profile.guess, arc))
    return found


def _going(scene: View, model: Model, body: Body, moves: list[float], still: list[Fire]) -> Threat:
    """`moves` are the distances at which what it may fire changes, the longest last."""
    of = card(scene, model)
    far = moves[-1] + RUN * bool(find(scene, Stat.FLEET, model) and not of.biker)
    charges = of.fights and not find(scene, Stat.NO_ASSAULT, model)
    fire = best_fire([*still, *(way for after in moves for way in _fire(scene, model, after, moving=True))])
    return Threat(body, gait_of(scene, [model]), far, (far + charge_range(scene, model)) * charges, fire)


def _getting_out(scene: View, model: Model, hold: Hold) -> list[Threat]:
    host, found = hold.host(scene), []
    host = host and _next_turn(scene, host)
    if host and Token.STUNNED in host.tokens:
        return []
    for door in hold.doors(scene):
        for angle in (math.tau * k / 8 for k in range(8)):
            rim = to_rim(door.hull, angle) if door.hull else door.radius
            body = model.body.at((*polar(door.point, angle, rim + EMBARKING + model.body.radius), 0.0))
            found.append(_going(scene, model, body, [speed(scene, model)], []))
    if host and host.side != NEUTRAL and can_drive(host):
        # Those who get out of a transport that has moved go no further in that phase.
        ride = DRIVE + find(scene, Stat.MOVE, host).added + EMBARKING + 2 * model.body.radius
        found.append(_going(scene, model, host.body, [ride], [])._replace(gait=gait_of(scene, [host])))
    return found


def threats(scene: View, model: Model) -> list[Threat]:
    if model.side == NEUTRAL or model.status is Status.WAITING or not is_alive(model):
        return []
    model = _next_turn(scene, model)
    if model.tokens.keys() & {Token.PINNED, Token.UNAWARE} or opponents(scene, unit_of(scene, model)):
        return []
    hold, fleeing = hold_of(scene, model), Token.FLEEING in model.tokens
    still = _fire(scene, model, 0, moving=fleeing)
    if hold or fleeing or not (model.on_table and can_drive(model)):
        gait = gait_of(scene, [model])
        staying = [Threat(body, gait, fire=best_fire(still)) for body in stand_ins(scene, model)]
        return staying + (_getting_out(scene, model, hold) if hold else [])
    fastest, bonus = speed(scene, model), find(scene, Stat.MOVE, model).added
    bands = [band + bonus for band in (WALK, DRIVE) if card(scene, model).armour and band + bonus < fastest]
    return [_going(scene, model, model.body, [*bands, fastest], still)]
