"""What all moves share: how a model gets about, keeping clear of the enemy, and dangerous ground."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from wargame.editions.kill_team.basics import Game, Situation, Table, card
from wargame.editions.kill_team.injury import mortal_wounds
from wargame.editions.kill_team.modifiers import modifiers
from wargame.editions.kill_team.words import ENGAGED, Penalty, Phase, Stat, Token
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.moves import Stop, Walking, walk_route
from wargame.engine.reach import Reach
from wargame.engine.rolls import succeeds
from wargame.engine.state import Model
from wargame.table.geometry import Body, gap, within
from wargame.table.ground import Gait
from wargame.table.routes import Route

ON_FOOT = Gait(leap=1.5)
GRAPNEL = Gait(leap=1.5, climb_rate=0.0)
FLYING = Gait(flies=True)


def gait(scene: Table, model: Model, normal_move: bool = False) -> Gait:
    if "FLY" in card(scene, model).keywords:
        return FLYING
    if normal_move and modifiers(scene, Stat.NORMAL_MOVE, Situation(model)).ignores(Penalty.CLIMBING):
        return GRAPNEL
    return ON_FOOT


def clear_reach(scene: Table, model: Model, allowance: float, normal_move: bool = False) -> Reach:
    """A move that never comes within 1" of an enemy."""
    enemies = [enemy.body for enemy in scene.enemies(model.side)]
    return Reach(scene, model.body, allowance, gait(scene, model, normal_move), enemies, ENGAGED)


def ends_clear(scene: Table, model: Model) -> Callable[[Body], str | None]:
    def rule(there: Body) -> str | None:
        for enemy in scene.enemies(model.side):
            if within(gap(there, enemy.body), ENGAGED):
                return f'The move must end more than 1" from {scene.name(enemy)}.'
        return None

    return rule


def go(play: Game, model: Model, route: Route, reach: Reach) -> Flow[None]:
    model.tokens.pop(Token.READIED, None)
    if play.state.phase == Phase.MOVEMENT:
        model.tokens[Token.MOVED] = 1
    yield from walk_route(play, model, route, reach)


def dangerous_ground(play: Game, walking: Walking) -> None:
    """One test for each piece of dangerous terrain that the move starts in or enters."""
    model, route, ground = walking.model, walking.route, walking.reach.ground
    met = [(0.0, ground.hazard_at(model.body.point))]
    met += [(before.cost, after.hazard) for before, after in pairwise(route.strides)]
    met.append((route.cost, ground.hazard_at(route.end)))
    tested = set()
    for cost, hazard in met:
        if hazard and hazard.piece not in tested:
            tested.add(hazard.piece)
            walking.stops.append(Stop(cost, partial(_dangerous_terrain_test, play, model, hazard.name)))


def _dangerous_terrain_test(play: Game, model: Model, name: str) -> Flow[None]:
    play.heading(model.side, f"{play.name(model)} risks the {name}")
    if not (yield from succeeds(play, "Terrain", 2, model.side)):
        yield from mortal_wounds(play, model, Amount(plus=1))
