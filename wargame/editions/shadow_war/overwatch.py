"""Overwatch: shooting at a chosen point of an enemy's move, and at those that stood still."""

from dataclasses import replace
from functools import cache, partial

from wargame.editions.shadow_war.asking import passes
from wargame.editions.shadow_war.basics import (
    CHARGING,
    STEPS,
    Game,
    View,
    active,
    faces,
    fighters,
    is_down,
    is_upright,
    nearby,
)
from wargame.editions.shadow_war.firing import HOLD, SIGHT, attack_decision, fire, sight_options, switch_sight
from wargame.editions.shadow_war.hiding import reveal, why_exposed
from wargame.editions.shadow_war.modifiers import find
from wargame.editions.shadow_war.shooter import Shooter, why_not_shoot
from wargame.editions.shadow_war.words import TRIED, Phase, Stat, Token
from wargame.engine.aiming import PathPoint
from wargame.engine.attacks import Forecast
from wargame.engine.decisions import Interruption, Option
from wargame.engine.hooks import Flow
from wargame.engine.moves import Stop, Walking
from wargame.engine.state import Model
from wargame.table.geometry import Point, gap, within

SPACING = 0.5
"""Between the points of a path that are offered."""
SUPPORT = 3.0
LAST_MOMENT = 0.5
"""A charger is shot no nearer than this to the end of its charge."""
WAIT = Option("hold", "Hold fire", "It stays on overwatch.", passes=True)


def _watchers(scene: View, mover: Model) -> list[Model]:
    charged = [scene.state.models[each] for each in scene.state.notes.get(CHARGING, ())]
    helpers = {friend.id for each in charged for friend in nearby(scene, each, SUPPORT, each.side)}
    return [
        model
        for model in fighters(scene, 1 - mover.side)
        if (Token.OVERWATCH in model.tokens or (model.id in helpers and find(scene, Stat.SUPPORTING_FIRE, model)))
        and f"{TRIED}watching {mover.id}" not in model.tokens
        and not why_not_shoot(scene, model, reacting=True)
    ]


def _places(play: Game, walking: Walking) -> list[tuple[float, Point]]:
    """Where the mover could be stopped, from the first place at which it is not hidden."""
    model, route, reach = walking.model, walking.route, walking.reach
    last = max(0.0, route.cost - LAST_MOMENT * (CHARGING in play.state.notes))
    costs = sorted({last, *(k * SPACING for k in range(int(last / SPACING) + 1))})
    places = [(cost, route.cut(cost).end) for cost in costs if not cost or cost > 0.02]
    places = [each for each in places if not play.why_not_stand(model.body.at(each[1]), reach.ground, reach.crowd)]
    while places and Token.HIDDEN in model.tokens and not why_exposed(play, model, model.body.at(places[0][1])):
        del places[0]
    return places


def watch(play: Game, walking: Walking) -> Flow[None]:
    mover = walking.model
    if play.state.phase != Phase.MOVEMENT or active(play) != mover.side or not (watchers := _watchers(play, mover)):
        return
    places = _places(play, walking)

    @cache
    def scene_at(point: Point) -> View:
        scene = play.sketch()
        there = scene.state.models[mover.id]
        there.body = there.body.at(point)
        there.tokens.pop(Token.HIDDEN, None)
        return scene

    def shooter_at(watcher: Model, point: Point) -> Shooter:
        scene = scene_at(point)
        return Shooter(scene, scene.state.models[watcher.id], overwatch=True, among=[scene.state.models[mover.id]])

    for watcher in watchers:
        longest = Shooter(play, watcher, overwatch=True).longest_reach() + 4
        ahead = [each for each in places if faces(watcher, mover.body.at(each[1]))]
        ahead = [each for each in ahead if within(gap(watcher.body, mover.body.at(each[1])), longest)]
        shooters = [(cost, point, shooter_at(watcher, point)) for cost, point in ahead]
        if chances := [each for each in shooters if each[2].has_a_target()]:
            answer = yield _where(play, walking, watcher, chances)
            if answer != WAIT.id:
                fleeting = _is_fleeting(play, walking, watcher)
                walking.stops.append(Stop(chances[answer][0], partial(_shoot, play, walking, watcher, fleeting)))


def _where(play: Game, walking: Walking, watcher: Model, chances: list[tuple[float, Point, Shooter]]) -> PathPoint:
    mover = walking.model

    def predict(index: int) -> Forecast:
        shot = attack_decision(chances[index][2], "")
        return max((shot.forecast(*pair) for pair in shot.pairs()), key=lambda forecast: forecast.worth)

    def easiest() -> int:
        def needs(index: int) -> int:
            shooter = chances[index][2]
            target = shooter.enemies[0]
            modes = [
                m
                for m in shooter.modes.values()
                if not shooter.why_not_mode(m) and not shooter.why_out_of_reach(m, target)
            ]
            return min(shooter.aim(mode, target).needs if mode.rolls_to_hit else 0 for mode in modes)

        return min(range(len(chances)), key=needs)

    fleeting = " It is a fleeting target: an Initiative test comes first." * _is_fleeting(play, walking, watcher)
    return PathPoint(
        player=watcher.side,
        kind="overwatch",
        title=f"Overwatch: {play.name(watcher)}",
        prompt=f"Click the point of {play.name(mover)}'s move at which to shoot.{fleeting}",
        actor=watcher.id,
        mover=mover.id,
        path=tuple(walking.route.points),
        points=tuple(point for _, point, _ in chances),
        predict=predict,
        options=(WAIT,),
        suggest=easiest,
        interruption=Interruption.REACTION,
    )


def _is_fleeting(scene: View, walking: Walking, watcher: Model) -> bool:
    mover = walking.model
    start, end = (mover.body.at(point) for point in (walking.route.points[0], walking.route.end))
    seen_first = Token.HIDDEN not in mover.tokens and scene.sight(watcher.body, start).visible
    return not seen_first and not scene.sight(watcher.body, end).visible


def _shoot(play: Game, walking: Walking, watcher: Model, fleeting: bool) -> Flow[None]:
    mover = walking.model
    reveal(play, mover)
    shooter = Shooter(play, watcher, overwatch=True, among=[mover])
    if not watcher.on_table or watcher not in _watchers(play, mover) or not shooter.has_a_target():
        return
    if fleeting:
        play.heading(watcher.side, f"{play.name(watcher)} glimpses {play.name(mover)}")
        if not (yield from passes(play, watcher, Stat.I, "Reacts")):
            watcher.tokens[f"{TRIED}watching {mover.id}"] = 1
            play.note(f"{play.name(watcher)} is too slow, and stays on overwatch")
            return
    before = (is_upright(mover), is_down(mover), bool(find(play, Stat.NO_MOVING, mover)))
    yield from _open_fire(play, shooter, "Overwatch")
    walking.halted = before != (is_upright(mover), is_down(mover), bool(find(play, Stat.NO_MOVING, mover)))


@STEPS.add
def last_overwatch(play: Game, watcher_id: int) -> Flow[None]:
    """As the enemy's Movement phase ends, a fighter that is still watching may shoot at anyone in its arc."""
    watcher = play.state.models[watcher_id]
    if not watcher.on_table or Token.OVERWATCH not in watcher.tokens or why_not_shoot(play, watcher, reacting=True):
        return
    among = [each for each in fighters(play, 1 - watcher.side) if f"{TRIED}watching {each.id}" not in watcher.tokens]
    shooter = Shooter(play, watcher, overwatch=True, among=among)
    if shooter.has_a_target():
        yield from _open_fire(play, shooter, "Overwatch: last chance", HOLD)


def _open_fire(play: Game, shooter: Shooter, title: str, *options: Option) -> Flow[None]:
    while True:
        decision = attack_decision(shooter, title, (*sight_options(play, shooter.model), *options))
        decision.interruption = Interruption.REACTION
        decision.matters = bool(options) or len({mode.arms for mode in shooter.modes.values()}) > 1
        if (answer := (yield decision)) != SIGHT:
            break
        switch_sight(shooter.model)
        shooter = replace(shooter)
    if answer != HOLD.id:
        yield from fire(play, shooter, answer)
