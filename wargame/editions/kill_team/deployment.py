"""Setting a mission up: strategic advantage, markers, zones, deployment and the primary objective."""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.kill_team import missions
from wargame.editions.kill_team.basics import STEPS, Game, Table, card
from wargame.editions.kill_team.markers import add_marker, nearest_place, why_not_lie
from wargame.editions.kill_team.moving import gait
from wargame.editions.kill_team.victory import ADVANTAGE, OBJECTIVE, by_advantage
from wargame.editions.kill_team.zones import DIVISION, ZONES, all_divisions, deployment_area, portions
from wargame.engine.decisions import Answer, Decision, Option
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.placing import Place, placement
from wargame.engine.rolls import amount, at_random, rank
from wargame.engine.state import Model, Status
from wargame.errors import DataError
from wargame.names import slug
from wargame.table.geometry import TOLERANCE, Point, bearing, flat
from wargame.table.ground import ground_for


@STEPS.add
def set_up_part(play: Game, index: int) -> Flow[None]:
    part = play.rules.mission.setup[index]
    terrain = play.rules.terrain
    if isinstance(part, missions.Advantage):
        play.heading(None, "Strategic advantage")
        play.state.notes[ADVANTAGE] = yield from rank(play, range(len(play.state.sides)), dice=2)
        play.note(f"Greatest advantage: {play.rules.side_names[by_advantage(play)[0]]}")
    elif isinstance(part, missions.FixedMarkers):
        for across, down in part.at:
            add_marker(play, nearest_place(play, across * terrain.width, down * terrain.depth))
    elif isinstance(part, missions.PlacedMarkers):
        play.then(*(place_marker(index, side) for _ in range(part.each) for side in by_advantage(play)))
    elif isinstance(part, missions.Zones):
        yield from _choose_zones(play)
    elif isinstance(part, missions.Deploy):
        play.then(deploy_next(0))
    else:
        yield from _roll_objective(play)


def _best_of(decision: Place, model: int | None, score: Callable[[Point], float]) -> Answer:
    state = decision.scene.state
    rng = Random(f"{model} {state.markers} {state.notes}")
    return placement(model, max(islice(decision.spots(model, rng), 24), key=score))


@STEPS.add
def place_marker(play: Game, index: int, side: int) -> Flow[None]:
    part, terrain = play.rules.mission.setup[index], play.rules.terrain
    assert isinstance(part, missions.PlacedMarkers)
    edge = part.from_edge
    region: BaseGeometry = shapely.box(edge, edge, terrain.width - edge, terrain.depth - edge)
    for marker in play.state.markers:
        region = region.difference(shapely.Point(marker.point[:2]).buffer(part.apart - TOLERANCE))

    def refusal(_: int | None, point: Point) -> str | None:
        x, y, _z = point
        if min(x, y, terrain.width - x, terrain.depth - y) < edge - TOLERANCE:
            return f'A marker must be at least {edge:g}" from every edge.'
        if any(flat(point, marker.point) < part.apart - TOLERANCE for marker in play.state.markers):
            return f'Markers must be at least {part.apart:g}" apart.'
        return why_not_lie(play, point)

    centre = (terrain.width / 2, terrain.depth / 2)
    decision: Place = Place(
        player=side,
        kind="marker",
        title="Place an objective marker",
        prompt=f'Click the table, at least {edge:g}" from the edges and {part.apart:g}" from any other marker.',
        scene=play,
        region=region,
        refusal=refusal,
        suggest=lambda: _best_of(decision, None, lambda p: -abs(flat(p, centre) - part.apart * 0.7) - p[2]),
    )
    if region.is_empty or not any(decision.spots(None, Random(0))):
        play.note("There is no room for another marker")
        return
    _, point = yield decision
    add_marker(play, point)


def _choose_zones(play: Game) -> Flow[None]:
    order, layouts = by_advantage(play), all_divisions(play)
    answer = yield Decision(
        player=order[-1],
        kind="divide",
        title="Divide the battlefield",
        prompt="Choose how it is divided. Your opponent chooses a part first.",
        options=tuple(Option(slug(name), name, regions=tuple(shapes.values())) for name, shapes in layouts.items()),
        suggest=slug(next(iter(layouts))),
    )
    play.state.notes[DIVISION] = ([slug(name) for name in layouts].index(answer),)
    free = {slug(name): (index, name, shape) for index, (name, shape) in enumerate(portions(play).items())}
    chosen = {}
    for side in order:
        answer = yield Decision(
            player=side,
            kind="zone",
            title="Choose your deployment zone",
            prompt="Click a zone on the table.",
            options=tuple(Option(key, name, regions=(shape,)) for key, (_, name, shape) in free.items()),
            suggest=min(free, key=lambda key: abs(free[key][0] - side)),
        )
        chosen[side] = free.pop(answer)[0]
    play.state.notes[ZONES] = tuple(chosen[side] for side in sorted(chosen))


@lru_cache(maxsize=128)
def _for_centres(area: BaseGeometry, radius: float) -> BaseGeometry:
    inner = area.buffer(-(radius - TOLERANCE))
    shapely.prepare(inner)
    return inner


def why_not_deploy(scene: Table, model: Model, point: Point, area: BaseGeometry) -> str | None:
    if not shapely.intersects_xy(_for_centres(area, model.body.radius), point[0], point[1]):
        return "The base must be wholly within the shaded area."
    ground = ground_for(scene.rules.terrain, model.body, gait(scene, model))
    return scene.why_not_stand(model.body.at(point), ground, scene.crowd())


def _deployment_score(scene: Table, model: Model, point: Point) -> float:
    """Forward, on the ground, out of danger, and not in a heap."""
    terrain = scene.rules.terrain
    goals = [marker.point[:2] for marker in scene.state.markers] + [(terrain.width / 2, terrain.depth / 2)]
    ground = ground_for(terrain, model.body, gait(scene, model))
    crowding = sum(max(0.0, 2.6 - flat(point, friend.body.point)) for friend in scene.team(model.side))
    underfoot = 4 * any(hull.holds(point[0], point[1]) for hull in ground.areas)
    return -flat(point, goals[model.id % len(goals)]) - 2 * crowding - point[2] - underfoot


@STEPS.add
def deploy_next(play: Game, turn: int) -> Flow[None]:
    order = by_advantage(play)[::-1]
    for later in range(turn, turn + len(order)):
        side = order[later % len(order)]
        waiting = [model for model in play.state.models if model.side == side and model.status is Status.WAITING]
        if waiting:
            yield from deploy_one(play, waiting, deployment_area(play, side))
            play.then(deploy_next(later + 1))
            return


def deploy_one(play: Game, waiting: list[Model], area: BaseGeometry) -> Flow[None]:
    models, first = play.state.models, max(waiting, key=lambda model: model.body.radius)
    decision: Place = Place(
        player=first.side,
        kind="deploy",
        title="Deploy",
        prompt="Click in your zone to set the model up. Pick another from the list if you like.",
        scene=play,
        region=area,
        models=(first.id, *(model.id for model in waiting if model is not first)),
        refusal=lambda model, point: why_not_deploy(play, models[model or 0], point, area),
        suggest=lambda: _best_of(decision, first.id, lambda point: _deployment_score(play, first, point)),
    )
    if area.is_empty or not any(decision.spots(first.id, Random(0))):
        raise DataError(f"The deployment zone on this battlefield has no room for {card(play, first).name}.")
    chosen, point = yield decision
    terrain = play.rules.terrain
    models[chosen].facing = round(bearing(point, (terrain.width / 2, terrain.depth / 2)), 3)
    play.set_up(models[chosen], point)


def _roll_objective(play: Game) -> Flow[None]:
    objectives = play.rules.mission.objectives
    play.heading(None, "Primary objective")
    if len(objectives) in (3, 6):
        index = (yield from amount(play, "Objective", Amount(1, len(objectives)), by_advantage(play)[0])) - 1
    else:
        index = at_random(play, len(objectives))
    play.state.notes[OBJECTIVE] = (index,)
    play.note(f"{objectives[index].name}: {objectives[index].text}")
    if objectives[index].one_marker and play.state.markers:
        play.state.markers = (play.state.markers[at_random(play, len(play.state.markers))],)
