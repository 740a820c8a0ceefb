"""Break tests, running for cover, fear and terror."""

import math
from collections.abc import Iterator

from wargame.editions.shadow_war.asking import face, keeps_head
from wargame.editions.shadow_war.basics import (
    STEPS,
    Felled,
    Game,
    View,
    card,
    closest,
    is_down,
    is_engaged,
    nearby,
    opponents,
    sees,
    watchful,
)
from wargame.editions.shadow_war.blows import land
from wargame.editions.shadow_war.conditions import hates
from wargame.editions.shadow_war.duel import Duellist
from wargame.editions.shadow_war.harm import VICTOR, finish_off, slip
from wargame.editions.shadow_war.hiding import hide, is_unseen, why_not_hide
from wargame.editions.shadow_war.modifiers import characteristic, find, lent
from wargame.editions.shadow_war.moving import go, keeps_apart, reach_of
from wargame.editions.shadow_war.words import COMRADE, CRAWL, Stat, Switch, Token
from wargame.engine.decisions import Interruption
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move, along
from wargame.engine.reach import Reach
from wargame.engine.rolls import amount
from wargame.engine.state import Model
from wargame.table.edges import floor_below
from wargame.table.geometry import Body, Point, bearing, gap, polar

TERROR = 8.0
SLACK = 0.5
"""How far short of the furthest flight that we find a player's own may fall."""


def _nerve(scene: View, model: Model, led: bool, spiteful: bool = True) -> tuple[int, str]:
    offers = [(characteristic(scene, model, Stat.LD), "its own Leadership")]
    offers += lent(scene, Stat.NERVE, Stat.LD, model) if led else []
    enemies = scene.enemies(model.side) if spiteful and card(scene, model).member.hates else []
    offers += [(10, "Hatred") for enemy in enemies if hates(scene, model, enemy) and sees(scene, model, enemy)]
    return max(offers, key=lambda offer: offer[0])


def on_felled(play: Game, felled: Felled) -> None:
    """Those who are near it now test, wherever it may fall to. If it goes down and then out, they test only once."""
    fallen = felled.model
    due = shock(fallen.id)
    waiting = {n for step in play.state.agenda if (step.name, step.args[:1]) == due for n in step.args[1:]}
    near = [each.id for each in nearby(play, fallen, COMRADE, fallen.side) if each.id not in waiting]
    if near and card(play, fallen).fights:
        play.then(shock(fallen.id, *near))


@STEPS.add
def shock(play: Game, fallen_id: int, *near: int) -> Flow[None]:
    """All test before any runs, or the first to go would take the leader's steadiness with it."""
    fallen, friends = play.state.models[fallen_id], [play.state.models[number] for number in near]
    tests = [(m, _nerve(play, m, led=True)) for m in friends if m.on_table and Token.BROKEN not in m.tokens]
    for model, nerve in tests:
        play.heading(model.side, f"{play.name(model)} sees {play.name(fallen)} fall")
        if (yield from keeps_head(play, model, "Break test", *nerve)):
            play.note(f"{play.name(model)} keeps its nerve", "good")
        else:
            breaks(play, model)


def breaks(play: Game, model: Model) -> None:
    model.tokens |= {Token.BROKEN: 1, Token.JUST_BROKEN: 1, Token.COWED: 1}
    model.drop(Token.PINNED, Token.LYING_SINCE_START, Token.OVERWATCH)
    play.note(f"{play.name(model)} is broken", "bad", model, "Broken")
    play.then(flee(model.id))


def _ways_off(reach: Reach, away: float) -> Iterator[Point]:
    """Places to try, the nearest first."""
    body, terrain, rings = reach.body, reach.scene.rules.terrain, math.ceil(reach.allowance / 1.5)
    for ring in range(1, rings + 1):
        for turn in (0, 0.5, -0.5, 1, -1, 1.5, -1.5):
            x, y = polar(body.point, away + turn, reach.allowance * ring / rings)
            if not reach.why_not_end(point := (x, y, floor_below(terrain, x, y, body.z))):
                yield point


def _flight(scene: View, model: Model, threat: Model, distance: float) -> Move | None:
    reach, apart = reach_of(scene, model, distance), keeps_apart(scene, model)
    start = gap(model.body, threat.body)

    def sheltered(there: Body) -> bool:
        return gap(there, threat.body) >= start - SLACK and is_unseen(scene, model, there)

    ways = list(_ways_off(reach, bearing(threat.body.point, model.body.point)))
    refuge = next(filter(None, (reach.route([point]) for point in ways if sheltered(model.body.at(point)))), None)
    ways.sort(key=lambda point: -gap(model.body.at(point), threat.body))
    route = refuge or next(filter(None, (reach.route([point]) for point in ways)), None)
    if route is None:
        return None
    furthest = math.inf if refuge else gap(model.body.at(route.end), threat.body) - SLACK

    def rule(there: Body) -> str | None:
        if gap(there, threat.body) >= furthest or sheltered(there):
            return apart(there)
        return "It must get out of sight, and no nearer the enemy." if refuge else "It must get as far away as it can."

    return Move(
        player=model.side,
        kind="flee",
        title=f"{scene.name(model)} runs for cover",
        prompt=f'Click where it runs: up to {distance:g}", ' + ("out of sight." if refuge else "away from the enemy."),
        actor=model.id,
        reach=reach_of(scene, model, distance, rule),
        suggest=along(route),
        interruption=Interruption.DETAIL,
    )


def _can_run(scene: View, model: Model) -> bool:
    return model.on_table and Token.COMATOSE not in model.tokens and not find(scene, Stat.NO_MOVING, model)


def _turn_tail(play: Game, model: Model) -> Flow[None]:
    play.heading(model.side, f"{play.name(model)} breaks from the fight")
    for enemy in opponents(play, model):
        striker = Duellist(play, enemy, model)
        if model.on_table and enemy.on_table and not is_down(enemy) and not striker.find(Stat.NO_ATTACKS):
            yield from land(play, striker, 1)
    yield from finish_off(play, [model])


@STEPS.add
def flee(play: Game, model_id: int) -> Flow[None]:
    """One that has nowhere to run stays in its fight."""
    model = play.state.models[model_id]
    if not _can_run(play, model) or is_sheltering(play, model):
        return
    if is_engaged(model):
        yield from _turn_tail(play, model)
    threat = closest(model, watchful(play, 1 - model.side))
    if not _can_run(play, model) or threat is None:
        return
    play.heading(model.side, f"{play.name(model)} runs for cover")
    distance = CRAWL if is_down(model) else (yield from amount(play, "Distance", Amount(2), model.side))
    if decision := _flight(play, model, threat, distance):
        for enemy in opponents(play, model):
            enemy.drop(VICTOR)
        model.tokens |= {Token.ACTED: 1} | ({} if is_down(model) else {Token.RAN: 1})
        if (yield from go(play, model, (yield decision), decision.reach)):
            yield from face(play, model)
        yield from slip(play, model)


@STEPS.add
def keep_fleeing(play: Game, model_id: int) -> None:
    model = play.state.models[model_id]
    if model.on_table and Token.JUST_BROKEN not in model.tokens and not is_sheltering(play, model):
        if why_not_hide(play, model):
            play.then(flee(model_id))
        else:
            hide(play, model)


def is_sheltering(scene: View, model: Model) -> bool:
    return not is_engaged(model) and (Token.HIDDEN in model.tokens or is_unseen(scene, model, model.body))


def rally(play: Game, model: Model) -> Flow[None]:
    if Token.BROKEN in model.tokens and Token.JUST_BROKEN not in model.tokens and is_sheltering(play, model):
        play.heading(model.side, f"{play.name(model)} tries to rally")
        if (yield from keeps_head(play, model, "Nerve", *_nerve(play, model, led=True, spiteful=False))):
            del model.tokens[Token.BROKEN]
            play.note(f"{play.name(model)} finds its nerve", "good", model, "Rallies")
        else:
            play.note(f"{play.name(model)} stays broken", "warning")


def _fearsomeness(scene: View, model: Model) -> int:
    """1 if it causes fear, and 2 if terror."""
    return max(find(scene, Stat.FEAR, model).settings, default=0)


def dread(scene: View, model: Model) -> int:
    """What others feel of its fearsomeness."""
    return _fearsomeness(scene, model) if scene.rules.switched_on(Switch.FEAR) and not is_down(model) else 0


def fears(scene: View, model: Model, other: Model) -> bool:
    return dread(scene, other) > _fearsomeness(scene, model) and not find(scene, Stat.FEARLESS, model)


def braves(play: Game, model: Model, label: str) -> Flow[bool]:
    passed = yield from keeps_head(play, model, label, *_nerve(play, model, led=False))
    if passed:
        play.note(f"{play.name(model)} keeps its nerve", "good")
    return passed


@STEPS.add
def spread_terror(play: Game, side: int) -> Flow[None]:
    horrors = [model for model in watchful(play, side) if dread(play, model) > 1]
    near = {each.id: horror for horror in horrors for each in nearby(play, horror, TERROR, 1 - side)}
    for number, horror in sorted(near.items()):
        model = play.state.models[number]
        if Token.BROKEN not in model.tokens and not _fearsomeness(play, model) and fears(play, model, horror):
            play.heading(model.side, f"{play.name(model)} is near {play.name(horror)}")
            if not (yield from braves(play, model, "Terror")):
                breaks(play, model)
