"""Setting fighters on the table, wherever a mission allows."""

from collections.abc import Callable
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.shadow_war.asking import face
from wargame.editions.shadow_war.basics import STEPS, Game, View, fighters, in_play, taking_part
from wargame.editions.shadow_war.hiding import by_cover, spot
from wargame.editions.shadow_war.missions import band, home_edge
from wargame.editions.shadow_war.modifiers import find
from wargame.editions.shadow_war.moving import SOARING, bring_platform, gait, keeps_apart
from wargame.editions.shadow_war.words import Stat, Token
from wargame.engine.decisions import Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.placing import Place, around, best_of
from wargame.engine.state import Model, Status
from wargame.errors import DataError
from wargame.table.geometry import TOLERANCE, Body, Point, flat, gap, within
from wargame.table.ground import ground_for

INTERCEPTION = 8.0


@dataclass
class Terms:
    region: BaseGeometry
    prompt: str
    rule: Callable[[Model, Body], str | None] = lambda *_: None
    wholly: bool = False
    """The whole base must be in the region, and not just its middle."""
    liking: Callable[[Point], float] | None = None
    """For the suggested place."""


def whole_table(scene: View) -> BaseGeometry:
    return shapely.box(0, 0, scene.rules.terrain.width, scene.rules.terrain.depth)


def clear_of(region: BaseGeometry, others: list[Model], distance: float, prompt: str) -> Terms:
    def rule(_: Model, there: Body) -> str | None:
        near = any(within(gap(there, other.body), distance) for other in others)
        return f'It must be more than {distance:g}" from every enemy.' if near else None

    return Terms(
        region.difference(shapely.union_all([around(m.body.point, distance + m.body.radius) for m in others])),
        prompt,
        rule,
    )


def close_to(scene: View, others: list[Model], distance: float, prompt: str) -> Terms:
    def rule(_: Model, there: Body) -> str | None:
        near = any(within(gap(there, other.body), distance) for other in others)
        return None if near else f'It must be within {distance:g}" of {" or ".join(map(scene.name, others[:3]))}.'

    region = shapely.union_all([around(other.body.point, distance + other.body.radius + 1.2) for other in others])
    return Terms(region.intersection(whole_table(scene)), prompt, rule)


def _usual_liking(scene: View, model: Model, point: Point) -> float:
    """On the ground by cover, toward the middle, near friends but not in a heap."""
    terrain, friends = scene.rules.terrain, fighters(scene, model.side)
    apart = [flat(point, friend.body.point) for friend in friends]
    company = -0.25 * max(0.0, min(apart, default=0.0) - 5) - 2 * sum(max(0.0, 3.4 - each) for each in apart)
    forward = -0.4 * flat(point, (terrain.width / 2, terrain.depth / 2))
    return forward + company - 2 * point[2] + 1.5 * by_cover(terrain, model.body.at(point))


def _is_stranded(scene: View, model: Model, point: Point) -> bool:
    """No ladder or low step serves the floors that it could walk to from there."""
    terrain, walk, z = scene.rules.terrain, gait(scene, model), point[2]
    if z <= walk.clamber or walk.flies or walk.scales:
        return False
    decks = [deck for deck in terrain.decks if abs(deck.top - z) <= walk.clamber]
    floors = shapely.get_parts(shapely.union_all([deck.polygon for deck in decks]).buffer(2 * model.body.radius))
    floor = min(floors, key=shapely.Point(point[:2]).distance)
    if any(deck.top <= walk.clamber and floor.intersects(deck.polygon) for deck in decks):
        return False
    ends = (end for climb in ground_for(terrain, model.body, walk).climbs for end in climb)
    return not any(abs(end[2] - z) <= walk.clamber and shapely.intersects_xy(floor, *end[:2]) for end in ends)


def placing(
    play: Game, waiting: list[Model], terms: Callable[[Model], Terms], options: tuple[Option, ...] = ()
) -> Place:
    """The largest is suggested first."""
    models, first = play.state.models, max(waiting, key=lambda model: model.body.radius)
    by_model = {model.id: terms(model) for model in waiting}

    def refusal(number: int | None, point: Point) -> str | None:
        model = models[number or 0]
        own, there, centre = by_model[model.id], model.body.at(point), shapely.Point(point[:2])
        inside = own.region.intersects(centre)
        if not inside or (own.wholly and own.region.boundary.distance(centre) < there.radius - TOLERANCE):
            return own.rule(model, there) or f"The base must be{' wholly' * own.wholly} within the shaded area."
        blocked = play.why_not_stand(there, ground_for(play.rules.terrain, there, SOARING), play.crowd())
        return blocked or keeps_apart(play, model)(there) or own.rule(model, there)

    liking = by_model[first.id].liking or (lambda point: _usual_liking(play, first, point))
    decision: Place = Place(
        player=first.side,
        kind="deploy",
        title="Deploy",
        prompt=by_model[first.id].prompt + " Or pick another from the list." * bool(waiting[1:]),
        scene=play,
        region=shapely.union_all(list({id(each.region): each.region for each in by_model.values()}.values())),
        region_of=lambda number: by_model[number or 0].region,
        models=(first.id, *(number for number in ids(waiting) if number != first.id)),
        refusal=refusal,
        risk=lambda number, point: "No way down but to jump" * _is_stranded(play, models[number or 0], point),
        options=options,
        suggest=lambda: best_of(decision, first.id, liking),
    )
    return decision


def _put(play: Game, answer: tuple[int, Point]) -> Model:
    model: Model = play.state.models[answer[0]]
    play.set_up(model, answer[1])
    spot(play, model)
    return model


def _face_and_unlimber(play: Game, model: Model, facing_matters: bool = False) -> Flow[None]:
    if in_play(play, model):
        yield from face(play, model, facing_matters)
        yield from bring_platform(play, model)


@STEPS.add
def take_up_position(play: Game, model_id: int, facing_matters: int) -> Flow[None]:
    """A step of its own, so that a placement that depends on a secret never has to be replayed without it."""
    yield from _face_and_unlimber(play, play.state.models[model_id], bool(facing_matters))


def set_down(play: Game, decision: Place) -> Flow[Model | None]:
    answer = yield decision
    if isinstance(answer, str):
        return None
    model = _put(play, answer)
    yield from _face_and_unlimber(play, model)
    return model


def must_set_down(
    play: Game,
    waiting: list[Model],
    *choices: Callable[[Model], Terms],
    player: int | None = None,
    facing_matters: bool = False,
) -> Flow[Model]:
    """On the first of the terms that leave it room, or failing all, anywhere."""
    for terms in (
        *choices,
        lambda _: Terms(whole_table(play), "There is no room where it should be: set it up anywhere."),
    ):
        decision = placing(play, waiting, terms)
        decision.player = decision.player if player is None else player
        if decision.has_room(decision.models[0], thorough=False):
            model = _put(play, (yield decision))
            play.then(take_up_position(model.id, int(facing_matters)))
            return model
    raise DataError(f"This battlefield has no room for {play.name(waiting[0])}.")


def arrives_late(scene: View, model: Model) -> bool:
    return bool(find(scene, Stat.ARRIVES_LATE, model))


def to_deploy(scene: View, side: int) -> list[Model]:
    """Those that are neither set up yet, nor held back."""
    waiting = [m for m in taking_part(scene, side) if m.status is Status.WAITING and Token.GROUP not in m.tokens]
    return [model for model in waiting if not arrives_late(scene, model)]


@STEPS.add
def deploy_on_edge(play: Game, side: int) -> Flow[None]:
    if waiting := to_deploy(play, side):
        zone = band(play.rules.terrain, home_edge(play, side) or 0, play.rules.mission.depth)
        play.then(deploy_on_edge(side))
        yield from must_set_down(play, waiting, lambda _: Terms(zone, "Click in the shaded area.", wholly=True))


def by_quarry(scene: View, model: Model) -> Terms:
    """If the chosen enemy is not on the table, any other will do."""
    enemies = fighters(scene, 1 - model.side)
    near = [each for each in enemies if each.id == model.tokens.get(Token.QUARRY)] or enemies
    if not near:
        return Terms(whole_table(scene), "Click where it appears.")
    terms = close_to(scene, near, INTERCEPTION, 'Click where it appears, within 8" of its quarry.')
    terms.liking = lambda point: (
        4 * scene.sight(model.body.at(point), near[0].body).fraction + 0.2 * flat(point, near[0].body.point)
    )
    return terms


@STEPS.add
def interception(play: Game, side: int) -> Flow[None]:
    waiting = [m for m in taking_part(play, side) if m.status is Status.WAITING and Token.GROUP not in m.tokens]
    if waiting and play.state.round >= 2:
        decision = placing(
            play, waiting, lambda model: by_quarry(play, model), (Option("wait", "Not yet", passes=True),)
        )
        if decision.has_room(decision.models[0], thorough=False) and (model := (yield from set_down(play, decision))):
            model.tokens |= {Token.MOVED: 1, Token.ACTED: 1}
            play.heading(side, f"{play.name(model)} appears")
            play.then(interception(side))
