"""What all moves share: how a model gets about, and keeping clear of the enemy."""

import math
from collections.abc import Callable
from dataclasses import replace

from wargame.editions.kill_team.basics import Game, Situation, Table, card, condition, is_engaged, is_shaken
from wargame.editions.kill_team.hazards import hazards, scouted_pieces
from wargame.editions.kill_team.modifiers import modifiers
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.words import ENGAGED, At, Penalty, Phase, Stat, Switch, Token
from wargame.engine.hooks import Flow
from wargame.engine.moves import walk_route
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.table.geometry import Body, gap, within
from wargame.table.ground import Gait
from wargame.table.routes import Route

ON_FOOT = Gait(leap=1.5, gap=2.0, drop=6.0)
"""A jump of under 6" rolls no dice, so it is always on offer. A longer one has to be chosen."""
BY_CORE_RULES = Gait(needs_holds=False)
FLYING = Gait(flies=True)


def gait(scene: Table, model: Model, normal_move: bool = False) -> Gait:
    situation = Situation(model)
    if "FLY" in card(scene, model).keywords or modifiers(scene, Stat.MOVE, situation).ignores(Penalty.OBSTACLES):
        found = FLYING
    else:
        found = ON_FOOT if scene.rules.switched_on(Switch.ADVANCED_TERRAIN) else BY_CORE_RULES
        if normal_move and modifiers(scene, Stat.NORMAL_MOVE, situation).ignores(Penalty.CLIMBING):
            found = replace(found, climb_rate=0.0)
        if Token.JUMPING in model.tokens:
            found = replace(found, drop=math.inf)
    dangers, known = hazards(scene, model), scouted_pieces(scene, model.side)
    return replace(found, hazards=dangers, at_home_in=known) if dangers or known else found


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
    yield from announce(play, At.POSITIONS_CHANGE)


def distance_told(route: Route) -> str:
    """For the log, such as `4.2", with a drop of 3.0"`."""
    feats = [f'a {stride.feat} of {stride.span:.1f}"' for stride in route.strides if stride.feat]
    return f'{route.cost:.1f}"' + (f", with {' and '.join(feats)}" if feats else "")


def why_not_budge(scene: Table, model: Model) -> str | None:
    barred = modifiers(scene, Stat.MOVE, Situation(model)).forbidden_by
    return "A shaken model cannot move." if is_shaken(model) else barred and f"{barred}: it cannot move."


@condition
def free_to_move(scene: Table, s: Situation, _: str) -> bool:
    """It could make a normal move, whatever it has done so far."""
    return not why_not_budge(scene, s.model) and not is_engaged(scene, s.model)
