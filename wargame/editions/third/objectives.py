"""What units do for a mission besides fighting: carry the prize, set a charge, and get away."""

from functools import partial
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.asking import choose
from wargame.editions.third.basics import (
    STEPS,
    Game,
    View,
    card,
    has,
    is_alive,
    mark,
    members,
    opponents,
    passengers,
    standing,
    turn,
    unit_of,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import Slain
from wargame.editions.third.charges import Assaulting
from wargame.editions.third.feats import Feat, credit
from wargame.editions.third.grounds import map_of
from wargame.editions.third.movement import Errands, Halted
from wargame.editions.third.retreat import Broke
from wargame.editions.third.setting_down import spots_in
from wargame.editions.third.words import Token, Work
from wargame.editions.third.works import works
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.placing import Place, nearest_standing, placement
from wargame.engine.rolls import at_random
from wargame.engine.squads import Marched
from wargame.engine.state import Marker, Model, Status
from wargame.table.geometry import Body, Point, flat, gap, gap_to, within
from wargame.table.ground import Gait, ground_for

COUNTERS, COUNTER = 6, 0.5
"""How many there are, and their radius."""
FOUND, PASSED = "found", "passed"
_CLEAR = 12.0
_COUNTER = Body(-1, 0, 0, 0, COUNTER, COUNTER, 1.0)
AT_THE_EDGE = 0.5
LEAVE = Option("leave", "Leave the table", "The unit gets away, and takes no further part.")


def _why_not_laid(scene: View, region: BaseGeometry, clear: float, _: int | None, point: Point) -> str | None:
    if point[2] or not shapely.intersects_xy(region, *point[:2]):
        return f'A counter goes on the ground, {clear:g}" from the others and from the edges.'
    return ground_for(scene.rules.terrain, _COUNTER, Gait()).why_not_stand(point)


@STEPS.add
def place_counter(play: Game, side: int) -> Flow[None]:
    """On a table that has no room for them 12" apart, they go closer."""
    chart, laid = map_of(play), [marker.point for marker in play.state.markers]
    if len(laid) == COUNTERS:
        return
    for clear in (_CLEAR, 9, 6, 3, 1):
        rings = shapely.union_all([shapely.Point(each[:2]).buffer(clear * 1.005) for each in laid])
        region = chart.table.buffer(-clear).difference(rings)
        refusal = partial(_why_not_laid, play, region, clear)
        tries = spots_in(region, Random(f"{laid}")) if region.area > 1 else []
        if spots := [at for x, y in tries if not refusal(None, at := (round(x, 2), round(y, 2), 0.0))]:
            break
    else:
        return
    play.then(place_counter(1 - side))
    _, point = yield Place(
        player=side,
        kind="counter",
        title="Place a counter",
        prompt=f"Counter {len(laid) + 1} of {COUNTERS}. One of them is the prize.",
        scene=play,
        region=region,
        refusal=refusal,
        suggest=placement(None, max(spots, key=lambda spot: flat(spot, chart.centre))),
    )
    play.state.markers += (Marker(len(laid), point),)


def bearer(scene: View) -> Model | None:
    return next((model for model in scene.state.models if Token.PRIZE in model.tokens), None)


def _can_carry(model: Model) -> bool:
    return is_alive(model) and Token.FLEEING not in model.tokens


def search(play: Game, marched: Marched) -> None:
    """Nobody knows which counter is the prize, so it is drawn as each is turned over."""
    state = play.state
    movers = [state.models[each] for each in marched.places] if state.round else []
    for model in filter(_can_carry, movers):
        for marker in [each for each in state.markers if within(gap_to(model.body, each.point), COUNTER)]:
            if FOUND in state.notes or at_random(play, len(state.markers)) == 0:
                state.markers, state.notes[FOUND], model.tokens[Token.PRIZE] = (), (1,), 1
                play.note(f"{play.name(model)} has the prize.", "good", model, "The prize")
                return
            state.markers = tuple([each for each in state.markers if each != marker])
            play.note(f"{play.name(model)} turns a counter over: nothing.", "plain", model, "Nothing")


def drop(play: Game, event: Slain | Broke) -> None:
    """It falls where its bearer was, or the nearest place to there that a model can get to."""
    for model in [event.model] if isinstance(event, Slain) else members(play, event.unit):
        if model.tokens.pop(Token.PRIZE, None):
            probe = Model(-1, model.side, model.card, _COUNTER._replace(id=-1 if model.body.hull else model.id), 1)
            x, y, z = nearest_standing(play, probe, model.body.point) or model.body.point
            play.state.markers = (Marker(0, (round(x, 2), round(y, 2), z)),)
            play.note(f"{play.name(model)} drops the prize.", "warning", model, "Dropped")


def hand_over(play: Game, halted: Halted) -> Flow[None]:
    """Once a turn, to a friend in base contact. Neither moves again that turn."""
    holder = bearer(play)
    passed = play.state.notes.get(PASSED) == (turn(play),)
    if passed or not holder or not holder.on_table or holder.side != halted.unit.side:
        return
    able = filter(_can_carry, play.friends_near(holder, 0.25))
    takers = {str(m.id): m for m in able if m.id in halted.marched.places or holder.id in halted.marched.places}
    options = [
        Option("keep", "Keep it", passes=True),
        *(Option(key, f"To {play.name(m)}", unit_of(play, m).name, models=(m.id,)) for key, m in takers.items()),
    ]
    answer = yield from choose(holder.side, "hand over", "Pass the prize?", f"{play.name(holder)} carries it.", options)
    if answer in takers:
        takers[answer].tokens[Token.PRIZE], play.state.notes[PASSED] = holder.tokens.pop(Token.PRIZE), (turn(play),)
        mark([*members(play, unit_of(play, holder)), *members(play, unit_of(play, takers[answer]))], Token.ACTED)
        play.note(f"{play.name(takers[answer])} takes the prize.", "good", takers[answer], "The prize")


def _at_an_exit(scene: View, unit: Unit) -> bool:
    exits, models = map_of(scene).exits(unit.side), standing(scene, unit)
    if exits is None or opponents(scene, unit) or not scene.state.round:
        return False
    return any(within(exits.distance(model.body.outline), AT_THE_EDGE) for model in models)


def _get_away(play: Game, unit: Unit) -> Flow[None]:
    """An immobilised vehicle of a squadron stays behind."""
    going = [model for model in members(play, unit) if Token.IMMOBILE not in model.tokens]
    play.note(f"{unit:gets} away.", "good", going[0] if going else None, "Away")
    for model in [each for vehicle in going for each in (vehicle, *passengers(play, vehicle))]:
        model.tokens.pop(Token.ABOARD, None)
        model.tokens |= {Token.FLED: 1, Token.ESCAPED: 1}
        play.remove(model, Status.LEFT)
    yield from ()


def offer_exit(play: Game, errands: Errands) -> None:
    if _at_an_exit(play, errands.unit):
        errands.offered[LEAVE] = lambda: _get_away(play, errands.unit)


def reach_exit(play: Game, halted: Halted) -> Flow[None]:
    unit = halted.unit
    if _at_an_exit(play, unit):
        options = (LEAVE, Option("stay", "Stay", passes=True))
        if (yield from choose(unit.side, "leave", unit.name, "It has reached the edge.", options)) == LEAVE.id:
            yield from _get_away(play, unit)


def begin_planting(play: Game, assault: Assaulting) -> None:
    if any(card(play, play.state.models[target.models[0]]).invincible for target in assault.targets):
        mark(members(play, assault.unit), Token.PLANTING, turn(play))


def planters(scene: View) -> list[Model]:
    """Those that assaulted the installation, and are still in contact with it."""
    trying = [model for model in scene.team(scene.rules.attacker) if Token.PLANTING in model.tokens and is_alive(model)]
    return [m for m in trying for site in works(scene, Work.INSTALLATION) if within(gap(m.body, site.body), 0.05)]


def blow_up(play: Game, side: int) -> None:
    """As an Assault phase begins."""
    there = planters(play)
    for model in play.state.models:
        if model not in there:
            model.tokens.pop(Token.PLANTING, None)
    if side == play.rules.attacker and there and not has(there, Token.FLEEING):
        (site,) = works(play, Work.INSTALLATION)
        play.heading(side, f"{play.name(there[0])} sets the charge")
        play.note("The installation is destroyed.", "good", site, "Destroyed")
        site.tokens[Token.WRECK] = 1
        credit(play, unit_of(play, there[0]), Feat.SABOTAGE)
