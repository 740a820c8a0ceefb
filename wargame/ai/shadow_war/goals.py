"""Where the mission wants a fighter to go."""

from enum import Enum, auto
from typing import NamedTuple

from wargame.ai.shadow_war.appraisal import open_task
from wargame.editions.shadow_war.basics import View, attacker, closest, fighters, is_steady, taking_part, watchful
from wargame.editions.shadow_war.exits import on_edge, ways_out
from wargame.editions.shadow_war.missions import SORTIES, Plot, home_edge, opposite, to_edge
from wargame.editions.shadow_war.modifiers import leader_of
from wargame.editions.shadow_war.victory import LOOT_COUNT, TARGET, Task, captives, in_bonds, noted, secret, structure
from wargame.editions.shadow_war.words import Token
from wargame.engine.state import Model
from wargame.table.geometry import Point, flat


class Aim(Enum):
    HUNT = auto()
    SEIZE = auto()
    """It has to get into hand-to-hand."""
    WRECK = auto()
    FETCH = auto()
    LEAVE = auto()


class Goal(NamedTuple):
    aim: Aim
    point: Point
    target: Model | None = None
    edge: int | None = None


def _hunt(scene: View, model: Model) -> Goal:
    foe = closest(model, watchful(scene, 1 - model.side) or fighters(scene, 1 - model.side))
    terrain = scene.rules.terrain
    return Goal(Aim.HUNT, foe.body.point if foe else (terrain.width / 2, terrain.depth / 2, 0.0), foe)


def _leave(scene: View, model: Model, edges: list[int]) -> Goal:
    edge = min(edges, key=lambda each: to_edge(scene.rules.terrain, model.body, each))
    return Goal(Aim.LEAVE, on_edge(scene, model, edge), edge=edge)


def _is_among_nearest(scene: View, model: Model, point: Point, count: int) -> bool:
    able = [each for each in fighters(scene, model.side) if is_steady(each)]
    return model in sorted(able, key=lambda each: flat(each.body.point, point))[:count]


def _scavenge(scene: View, model: Model) -> Goal:
    carried = sum(each.tokens.get(Token.LOOT, 0) for each in taking_part(scene, model.side))
    if 2 * carried > scene.state.notes[LOOT_COUNT][0]:
        home = on_edge(scene, model, home_edge(scene, model.side) or 0)
        return Goal(Aim.FETCH, home) if Token.LOOT in model.tokens else _hunt(scene, model)
    mine = [marker.point for marker in scene.state.markers if _is_among_nearest(scene, model, marker.point, 1)]
    return (
        Goal(Aim.FETCH, min(mine, key=lambda p: flat(p, model.body.point) + 3 * p[2])) if mine else _hunt(scene, model)
    )


def _raid(scene: View, model: Model) -> Goal:
    task, known, prize, held = open_task(scene, model.side), secret(scene), structure(scene), captives(scene)
    captive = closest(model, in_bonds(scene))
    if captive and (model not in held or _is_among_nearest(scene, model, captive.body.point, 1)):
        near = _is_among_nearest(scene, model, captive.body.point, 3)
        return Goal(Aim.FETCH, captive.body.point, captive) if near else _hunt(scene, model)
    if prize and prize.on_table and (task is Task.BLITZ or not known):
        return Goal(Aim.WRECK, prize.body.point, prize)
    if task is Task.SHOCK_TACTICS and known:
        return _leave(scene, model, [opposite(known[1])])
    if task is Task.STICK_UP and Token.LOOT not in model.tokens:
        carrier = next((each for each in scene.state.models if each.on_table and Token.LOOT in each.tokens), None)
        if scene.state.markers and _is_among_nearest(scene, model, scene.state.markers[0].point, 3):
            return Goal(Aim.FETCH, scene.state.markers[0].point)
        return (
            Goal(Aim.HUNT, carrier.body.point, carrier)
            if carrier and carrier.side != model.side
            else _hunt(scene, model)
        )
    if task in (Task.ASSASSINATE, Task.NEUTRALISE):
        victim = leader_of(scene, 1 - model.side) if task is Task.ASSASSINATE else noted(scene, TARGET)
        aim = Aim.HUNT if task is Task.ASSASSINATE else Aim.SEIZE
        return Goal(aim, victim.body.point, victim) if victim and victim.on_table else _hunt(scene, model)
    if model not in held and any(each.on_table and not is_steady(each) for each in held):
        return _hunt(scene, model)
    return _leave(scene, model, ways_out(scene, model.side))


def goal_of(scene: View, model: Model) -> Goal:
    plot = scene.rules.mission.plot
    if plot is Plot.SCAVENGE:
        return _scavenge(scene, model)
    return _raid(scene, model) if plot in SORTIES and model.side == attacker(scene) else _hunt(scene, model)
