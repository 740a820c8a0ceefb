"""Places in a player's words, and reasons that keep a secret."""

from wargame.ai.plans import Plan, Term
from wargame.editions.shadow_war.basics import View, attacker, closest, fighters
from wargame.editions.shadow_war.missions import Plot
from wargame.engine.state import Model
from wargame.table.geometry import Point, gap

BESIDE = 1.5


def whereabouts(scene: View, model: Model, point: Point) -> str:
    """Such as "to the barricade"."""
    terrain, there = scene.rules.terrain, model.body.at(point)
    x, y, z = point
    if deck := next((deck for deck in terrain.decks if deck.top == z and deck.covers(x, y)), None):
        return f'{"along" if z == model.body.z else "on to"} the {deck.name}, {z:g}" up'
    near = [block for block in terrain.blocks if _is_near(block.bounds, point) and block.bottom <= z < block.top]
    block = min(near, key=lambda block: block.distance(there), default=None)
    if block and block.distance(there) <= BESIDE:
        deck_name = block.name.removesuffix(" leg")
        return f"to the {block.name}" if deck_name == block.name else f"to the foot of the {deck_name}"
    foe = closest(model, fighters(scene, 1 - model.side))
    if foe is None:
        return "into the open"
    return f"{'toward' if gap(there, foe.body) < gap(model.body, foe.body) else 'away from'} {scene.name(foe)}"


def _is_near(bounds: tuple[float, float, float, float], point: Point) -> bool:
    west, north, east, south = bounds
    return west - 3 < point[0] < east + 3 and north - 3 < point[1] < south + 3


def discreet(scene: View, side: int, plan: Plan) -> Plan:
    """The terms of a raider with a secret task would give it away, so they are told as one."""
    if scene.rules.mission.plot is not Plot.HIT_AND_RUN or side != attacker(scene) or not plan.score:
        return plan
    return plan._replace(terms=(Term("weighs the fight and its secret task", plan.score),))
