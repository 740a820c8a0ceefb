"""Setting a model up in mid-battle: after a redeployment, out of a tunnel, or newly risen."""

from collections.abc import Callable
from itertools import islice
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.kill_team.basics import Game
from wargame.editions.kill_team.markers import focal_points
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.moving import FLYING
from wargame.editions.kill_team.words import At, Token
from wargame.engine.hooks import Flow
from wargame.engine.placing import Place, placement
from wargame.engine.state import Model
from wargame.table.geometry import Body, Point, flat, gap, within
from wargame.table.ground import ground_for


def arrive(
    play: Game,
    model: Model,
    title: str,
    prompt: str,
    region: BaseGeometry,
    rule: Callable[[Body], str | None],
    clear_of_enemies: float | None = None,
) -> Flow[bool]:
    """Returns whether there was room. `region` holds every centre that `rule` allows."""
    terrain = play.rules.terrain
    ground = ground_for(terrain, model.body, FLYING)

    def refusal(_: int | None, point: Point) -> str | None:
        there = model.body.at(point)
        for enemy in play.enemies(model.side) if clear_of_enemies is not None else ():
            if within(gap(there, enemy.body), clear_of_enemies or 0):
                return f'It must be more than {clear_of_enemies:g}" from {play.name(enemy)}.'
        return rule(there) or play.why_not_stand(there, ground, play.crowd())

    goals = focal_points(play)

    def best() -> Point:
        spots = islice(decision.spots(model.id, Random(model.id)), 24)
        return min(spots, key=lambda point: min(flat(point, goal) for goal in goals) + point[2])

    decision: Place = Place(
        player=model.side,
        kind="arrive",
        title=title,
        prompt=prompt,
        actor=model.id,
        scene=play,
        region=region.intersection(shapely.box(0, 0, terrain.width, terrain.depth)),
        models=(model.id,),
        refusal=refusal,
        suggest=lambda: placement(model.id, best()),
    )
    if not decision.has_room(model.id):
        play.note(f"There is no room for {play.name(model)}")
        return False
    _, point = yield decision
    model.tokens.pop(Token.READIED, None)
    play.set_up(model, point)
    yield from announce(play, At.POSITIONS_CHANGE)
    return True
