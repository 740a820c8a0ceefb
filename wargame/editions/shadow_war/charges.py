"""Charging, and what it takes to be in contact."""

import math
from itertools import combinations, pairwise

from shapely import LineString

from wargame.editions.shadow_war.basics import (
    CHARGING,
    STEPS,
    Game,
    View,
    closest,
    engage,
    fighters,
    is_down,
    is_engaged,
    opponents,
    sees,
)
from wargame.editions.shadow_war.duel import Duellist
from wargame.editions.shadow_war.harm import slip
from wargame.editions.shadow_war.modifiers import characteristic, find
from wargame.editions.shadow_war.moving import APART, ON_FOOT, allowance, go, reach_of
from wargame.editions.shadow_war.nerve import braves, breaks, fears
from wargame.editions.shadow_war.words import Stat, Token
from wargame.engine.decisions import Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.names import signed
from wargame.table.geometry import Body, Point, bearing, flat, gap, polar, within
from wargame.table.routes import Route
from wargame.table.terrain import Role

ACROSS = 1.0
"""How far apart two fighters may be, and still fight over a low obstacle."""
Approaches = dict[str, tuple[Option, Route]]


def over_obstacle(scene: View, body: Body, other: Body) -> bool:
    across = flat(body.point, other.point) - body.radius - other.radius
    if not within(across, ACROSS) or abs(body.z - other.z) > ON_FOOT.clamber:
        return False
    between = scene.rules.terrain.separates(body, other)
    return between is not None and between.top - min(body.z, other.z) <= ON_FOOT.clamber


def in_contact(scene: View, body: Body, other: Body) -> bool:
    return within(gap(body, other), 0) or over_obstacle(scene, body, other)


def reached(scene: View, there: Body, enemies: list[Model]) -> list[Model]:
    """Those that it touches, or else the nearest across an obstacle."""
    near = sorted((m for m in enemies if in_contact(scene, there, m.body)), key=lambda m: gap(there, m.body))
    return [each for each in near if within(gap(there, each.body), 0)] or near[:1]


def is_aware(scene: View, model: Model, enemy: Model) -> bool:
    near = within(gap(model.body, enemy.body), 2 * characteristic(scene, model, Stat.I))
    return Token.HIDDEN not in enemy.tokens and (near or sees(scene, model, enemy))


def _near_enough(scene: View, model: Model) -> list[Model]:
    """The enemies that a charge could reach, as the crow flies."""
    furthest = max([allowance(scene, model, at_speed=True), *find(scene, Stat.WINGS, model).settings]) + ACROSS
    return [each for each in fighters(scene, 1 - model.side) if within(gap(model.body, each.body), furthest)]


def _known(scene: View, model: Model) -> list[Model]:
    return [each for each in _near_enough(scene, model) if is_aware(scene, model, each)]


def bound_to_charge(scene: View, model: Model) -> Model | None:
    """For a fighter that has to charge: the closest enemy that it can get to."""
    if not find(scene, Stat.MUST_CHARGE, model):
        return None
    distance = allowance(scene, model, at_speed=True)
    for enemy in sorted(_known(scene, model), key=lambda each: gap(model.body, each.body)):
        if approaches(scene, contact_reach(scene, model, distance, [enemy]), [enemy], ""):
            return enemy
    return None


def why_no_prey(scene: View, model: Model) -> str:
    if unknown := closest(model, _near_enough(scene, model)):
        why = "is hidden" if Token.HIDDEN in unknown.tokens else "is unseen, and further than twice its Initiative"
        return f"{scene.name(unknown)} {why}, so it cannot be charged."
    return "No enemy is near enough to charge."


def prey(scene: View, model: Model) -> list[Model]:
    """The enemies that it may try to charge."""
    only = bound_to_charge(scene, model)
    return [only] if only else _known(scene, model)


def contact_reach(scene: View, model: Model, distance: float, targets: list[Model], must: bool = True) -> Reach:
    """A move that may end in contact with these enemies, and no others."""
    enemies = fighters(scene, 1 - model.side)

    def rule(there: Body) -> str | None:
        touched = reached(scene, there, targets)
        crowded = next((m for m in enemies if m not in targets and gap(there, m.body) < APART), None)
        if crowded:
            return f"It may not engage {scene.name(crowded)}."
        return "A charge must end in contact with an enemy." if must and not touched else None

    return reach_of(scene, model, distance, rule)


def _touching_both(mover: Body, a: Body, b: Body) -> list[Point]:
    apart, first, second = flat(a.point, b.point), a.radius + mover.radius, b.radius + mover.radius
    if a.z != b.z or not abs(first - second) < apart < first + second:
        return []
    turn = math.acos((first**2 + apart**2 - second**2) / (2 * first * apart))
    return [(*polar(a.point, bearing(a.point, b.point) + sign * turn, first), a.z) for sign in (1, -1)]


def approaches(scene: View, reach: Reach, targets: list[Model], verb: str) -> Approaches:
    """The shortest way into contact with each target, and with each two that can be touched at once."""
    found: Approaches = {}
    for target in targets:
        route = reach.approach(target.body, 0, reach.allowance)
        if route is None and within(gap(reach.body, target.body), reach.allowance + ACROSS):
            ring = target.body.radius + reach.body.radius + ACROSS - 0.05
            spots = [
                (*polar(target.body.point, math.tau * k / 24, ring), z)
                for k in range(24)
                for z in {target.body.z, reach.body.z}
            ]
            spots = [spot for spot in spots if over_obstacle(scene, reach.body.at(spot), target.body)]
            route = reach.paths.to_any(spots, reach.allowance, allowed=lambda point: not reach.why_not_end(point))
        if route and reach.permits(route) and target in reached(scene, reach.body.at(route.end), targets):
            key = f"engage:{target.id}"
            found[key] = (
                Option(key, f"{verb} {scene.name(target)}", f'{route.cost:.1f}" away.', models=(target.id,)),
                route,
            )
    for a, b in combinations([each for each in targets if f"engage:{each.id}" in found], 2):
        routes = filter(None, (reach.route([point]) for point in _touching_both(reach.body, a.body, b.body)))
        if route := min(routes, key=lambda route: route.cost, default=None):
            key = f"engage:{a.id}:{b.id}"
            found[key] = Option(key, f"{verb} {scene.name(a)} and {scene.name(b)}", "It will be outnumbered."), route
    return found


def _shelters(scene: View, target: Body, route: Route) -> bool:
    """Whether the route crosses a low wall that the target stands behind."""
    walls = [
        block
        for block in scene.rules.terrain.blocks
        if block.role is Role.WALL
        and block.bottom <= target.z < block.top <= target.z + ON_FOOT.clamber
        and within(block.distance(target), ACROSS)
    ]
    legs = [LineString([a[:2], b[:2]]) for a, b in pairwise(route.points) if min(a[2], b[2]) >= target.z]
    return any(wall.polygon.intersects(leg) for wall in walls for leg in legs)


def _strike_home(scene: View, model: Model, target: Model, route: Route) -> None:
    """Notes how the charge came in, for the bout that follows."""
    if not is_engaged(target):
        target.tokens[Token.CAUGHT_ALONE] = model.id
    if not within(gap(model.body, target.body), 0) or _shelters(scene, target.body, route):
        model.tokens[Token.OVER_OBSTACLE] = 1
    target.tokens[Token.WAS_CHARGED] = 1


def charge(play: Game, model: Model, route: Route, reach: Reach) -> Flow[None]:
    targets = reached(play, model.body.at(route.end), prey(play, model))
    play.heading(model.side, f"{play.name(model)} charges {' and '.join(map(play.name, targets))}")
    model.tokens[Token.ACTED] = 1
    if any(fears(play, model, target) for target in targets) and not (yield from braves(play, model, "Fear")):
        model.tokens[Token.IDLE] = 1
        play.note(f"{play.name(model)} is transfixed by fear", "bad", model, "Transfixed")
        return
    model.tokens[Token.CHARGED] = 1
    model.drop(Token.HIDDEN)
    play.state.notes[CHARGING] = ids(targets)
    there = yield from go(play, model, route, reach)
    del play.state.notes[CHARGING]
    yield from slip(play, model)
    if not there or is_down(model) or Token.PINNED in model.tokens:
        return
    for target in [each for each in targets if each.on_table and in_contact(play, model.body, each.body)]:
        _strike_home(play, model, target, route)
        lock(model, target)
        if (
            fears(play, target, model)
            and Token.BROKEN not in target.tokens
            and not (yield from braves(play, target, "Fear"))
        ):
            breaks(play, target)


def lock(model: Model, target: Model) -> None:
    if not is_engaged(target):
        target.facing = round(bearing(target.body.point, model.body.point), 3)
    model.facing = round(bearing(model.body.point, target.body.point), 3)
    engage(model, target)


def just_short_of(model: Model, enemy: Model) -> Point:
    apart = model.body.radius + enemy.body.radius + 2 * APART
    return (*polar(enemy.body.point, bearing(enemy.body.point, model.body.point), apart), enemy.body.z)


def prospects(scene: View, model: Model, option: Option, route: Route) -> Option:
    """A charge's option, with the odds of the bout that would follow."""
    if len(option.models) != 1 or is_down(scene.state.models[option.models[0]]):
        return option
    then = scene.sketch()
    charger, target = then.state.models[model.id], then.state.models[option.models[0]]
    charger.body, charger.tokens[Token.CHARGED] = charger.body.at(route.end), 1
    _strike_home(then, charger, target, route)
    duellist = Duellist(then, charger, target)
    results, hands = duellist.results, (duellist.hand, duellist.rival.hand)
    rolls = " against ".join(
        f"{hand.dice} {'dice' if hand.dice > 1 else 'die'} at {signed(hand.bonus)}" for hand in hands
    )
    wins, loses = (sum(chance for hits, chance in results.items() if hits * sign > 0) for sign in (1, -1))
    return option._replace(text=f"{option.text} It wins {wins:.0%} and loses {loses:.0%}: {rolls}.")


@STEPS.add
def forced_charge(play: Game, model_id: int) -> Flow[None]:
    """For a fighter that has to charge, and whose player has not seen to it."""
    model = play.state.models[model_id]
    if why_not_charge(play, model):
        return
    targets, distance = prey(play, model), allowance(play, model, at_speed=True)
    reach = contact_reach(play, model, distance, targets)
    if found := approaches(play, reach, targets, ""):
        yield from charge(play, model, next(iter(found.values()))[1], reach)
    elif find(play, Stat.ONLY_CHARGES, model):
        model.tokens |= {Token.ACTED: 1, Token.RAN: 1}
        reach, enemy = reach_of(play, model, distance), closest(model, fighters(play, 1 - model.side))
        if route := enemy and reach.toward(just_short_of(model, enemy)):
            play.heading(model.side, f"{play.name(model)} rushes at the enemy")
            model.drop(Token.HIDDEN)
            yield from go(play, model, route, reach)
            yield from slip(play, model)


def why_not_act(scene: View, model: Model) -> str | None:
    """Why it cannot move at all in this Movement phase."""
    tokens = model.tokens
    if not model.on_table or Token.ACTED in tokens or Token.IDLE in tokens:
        return "It has already had its turn to move."
    if Token.COMATOSE in tokens:
        return "It is comatose."
    if Token.BROKEN in tokens:
        return "A broken fighter only runs for cover."
    if is_engaged(model) and not (is_down(model) and _has_comrade(scene, model)):
        return "It is locked in hand-to-hand."
    barred = find(scene, Stat.NO_MOVING, model)
    return f"{barred.name}: it cannot move." if barred else None


def _has_comrade(scene: View, model: Model) -> bool:
    return any(not is_down(friend) for enemy in opponents(scene, model) for friend in opponents(scene, enemy))


def why_not_charge(scene: View, model: Model) -> str | None:
    lying = is_down(model) or Token.PINNED in model.tokens
    return why_not_act(scene, model) or ("It can only crawl." if lying else None)
