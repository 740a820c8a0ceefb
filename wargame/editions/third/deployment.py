"""The stages of a set-up in which units are put on the table."""

import math
from dataclasses import replace

import shapely

from wargame.editions.third.asking import choose, pick_unit
from wargame.editions.third.basics import STEPS, Game, View, card, has, is_armoured, members, present, units, unmark
from wargame.editions.third.cards import Unit
from wargame.editions.third.grounds import LEFT, RIGHT, map_of
from wargame.editions.third.missions import Do, Shape, Special, Stage, Take, Who
from wargame.editions.third.movement import move_unit, why_not_move
from wargame.editions.third.setting_down import (
    AUTO,
    ON_ITS_OWN,
    Site,
    away_from_enemy,
    can,
    forward,
    hold_back,
    set_down,
    waiting,
)
from wargame.editions.third.words import Slot, Token
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.rolls import roll_off

REST = Option("reserve", "Keep the rest in reserve", "They arrive later in the battle.", passes=True)
NO_MORE = Option("reserve", "No more infiltrate", "The rest move on with the army.", passes=True)
SKY = Option("deep strike", "Hold for deep strike", "It comes as a reserve, anywhere on the table.")
ROLL_OFF = "roll-off"
INFILTRATOR, DEEP_STRIKER = "infiltrator", "deep-strike"


def sides_of(scene: View, who: Who) -> tuple[int, ...]:
    (winner,), attacker = scene.state.notes.get(ROLL_OFF, (0,)), scene.rules.attacker
    named = {Who.ATTACKER: attacker, Who.DEFENDER: 1 - attacker, Who.WINNER: winner, Who.LOSER: 1 - winner}
    return (named[who],) if who in named else (1 - winner, winner)


def _infiltrates_later(scene: View, unit: Unit, number: int) -> bool:
    """A later stage would let it infiltrate."""
    later = [stage for stage in scene.rules.mission.setup[number + 1 :] if stage.do is Do.INFILTRATE]
    return can(scene, unit, INFILTRATOR) and any(unit.side in sides_of(scene, stage.who) for stage in later)


def may_drop(scene: View, unit: Unit) -> bool:
    return Special.DEEP_STRIKE in scene.rules.mission.rules and can(scene, unit, DEEP_STRIKER)


def due(scene: View, number: int, side: int) -> list[Unit]:
    """The units that this stage has yet to deal with."""
    stage = scene.rules.mission.setup[number]
    found = [unit for unit in waiting(scene, side) if not has(members(scene, unit), Token.RESERVE)]
    if stage.do is Do.INFILTRATE:
        return [unit for unit in found if can(scene, unit, INFILTRATOR)]
    found = [unit for unit in found if stage.takes(unit.slot) and not _infiltrates_later(scene, unit, number)]
    if stage.take is Take.ONE:
        return [unit for unit in found if not is_armoured(scene, unit)] or found
    return found


def _column(scene: View, side: int) -> Site:
    """Behind the unit in front. An army that is too long for that closes up, and then spreads out."""
    chart = map_of(scene)
    zone, (_, y), width = chart.zone(side), chart.centre, chart.terrain.width
    spans = [model.body.outline.bounds for model in scene.team(side)]
    eastward = chart.home_edges(side) == (LEFT,)
    if eastward:
        behind = shapely.box(0, 0, min((span[0] for span in spans), default=width), 2 * y)
    else:
        behind = shapely.box(max((span[2] for span in spans), default=0), 0, width, 2 * y)
    regions = [zone.intersection(behind), zone, *(chart.column(side, half) for half in (6, 12, y))]
    prompt = "Set it down behind the unit in front."
    return Site(regions, prompt, facing=0.0 if eastward else round(math.pi, 4), packed=True, may_enter=False)


def site_for(scene: View, stage: Stage, unit: Unit) -> Site:
    """If the zone has no room at the proper distance from the enemy, the unit goes closer, and then just outside."""
    chart, side = map_of(scene), unit.side
    shape, zone, facing = chart.ground(side).shape, chart.zone(side), forward(scene, side)
    if stage.do is Do.INFILTRATE:
        free = chart.table if stage.apart else chart.table.difference(chart.zone(1 - side))
        reach = free if stage.depth is None else chart.from_home(side, stage.depth)
        prompt = "It infiltrates: set it down in the shaded area."
        return Site([away_from_enemy(scene, side, reach, stage.apart), zone], prompt, facing=facing)
    if shape is Shape.COLUMN:
        return _column(scene, side)
    if shape is Shape.HALVES and Token.FORCE in (tokens := members(scene, unit)[0].tokens):
        zone = chart.strip((RIGHT if tokens[Token.FORCE] else LEFT,), chart.centre[0])
    distances = dict.fromkeys((stage.apart, stage.apart / 2, 0))
    regions = [away_from_enemy(scene, side, zone, inches) for inches in distances]
    site = Site([*regions, zone.buffer(6).intersection(chart.table)], facing=facing)
    clear = f'Set it down in the shaded area: your zone, {stage.apart:g}" from the enemy if there is room.'
    return replace(site, prompt=clear) if stage.apart else site


def _has_deployed(scene: View, side: int) -> bool:
    return any(not unit.sentry for unit in units(scene, side))


def _pick_next(play: Game, stage: Stage, left: list[Unit]) -> Flow[Unit | None]:
    """None, if the player sets down no more."""
    left = sorted(left, key=lambda each: list(Slot).index(each.slot or Slot.FAST))
    first = left[0]
    counters = play.state.sides[first.side].counters
    if counters.get(ON_ITS_OWN):
        return first
    too_soon = f"{first.slot} units deploy first." if stage.in_order else None
    refusals = {each: None if each.slot is first.slot else too_soon for each in left}
    options = [AUTO]
    if stage.take is Take.ANY or (stage.take is Take.SOME and _has_deployed(play, first.side)):
        options.append(NO_MORE if stage.do is Do.INFILTRATE and play.rules.mission.stage(Do.MOVE_ON) else REST)
    prompt = f"Pick a unit to set down: {first.slot}." if stage.in_order else "Pick a unit to set down."
    if stage.take is Take.ONE:
        prompt = "Pick one unit to set down. The others are in reserve."
    picked = yield from pick_unit(play, first.side, "deployer", "Deployment", prompt, refusals, tuple(options))
    if picked == AUTO.id:
        counters[ON_ITS_OWN] = 1
        return first
    return picked if isinstance(picked, Unit) else None


def _deploy_one(play: Game, number: int, side: int) -> Flow[None]:
    stage, left = play.rules.mission.setup[number], due(play, number, side)
    if (unit := (yield from _pick_next(play, stage, left))) is None:
        hold_back(play, left)
        return
    extra = [SKY] if may_drop(play, unit) and _has_deployed(play, side) else []
    if (yield from set_down(play, unit, site_for(play, stage, unit), extra)):
        hold_back(play, [unit])
    elif stage.take is Take.ONE:
        hold_back(play, waiting(play, side))


@STEPS.add
def deploy(play: Game, number: int, *sides: int) -> Flow[None]:
    """The sides take turns, a unit at a time."""
    if turns := [side for side in sides if due(play, number, side)]:
        play.then(deploy(number, *turns[1:], turns[0]))
        yield from _deploy_one(play, number, turns[0])


@STEPS.add
def infiltrate(play: Game, number: int, *sides: int) -> Flow[None]:
    order = [side for side in sides if due(play, number, side)]
    if len(order) == 2:
        play.heading(None, "Whose infiltrators go first")
        winner, other = yield from roll_off(play, order, 1)
        options = (Option("first", "Ours first"), Option("second", "Theirs first"))
        first = (yield from choose(winner, "infiltrators", "Infiltrators", "You won the roll.", options)) == "first"
        order = [winner, other] if first else [other, winner]
    play.then(*(deploy(number, side) for side in order))


@STEPS.add
def steal_a_march(play: Game, side: int) -> Flow[None]:
    """Infiltrators make one move before the battle."""
    able = [u for u in units(play, side) if all(INFILTRATOR in card(play, m).keywords for m in present(play, u))]
    refusals = {unit: why_not_move(play, unit) for unit in able}
    done = Option("end", "Done", "No more infiltrators move.", passes=True)
    unit = yield from pick_unit(play, side, "mover", "Infiltrators", "Each may make one move.", refusals, (done,))
    if isinstance(unit, Unit):
        play.then(steal_a_march(side))
        yield from move_unit(play, unit)
    else:
        unmark(play.team(side), Token.ACTED, Token.MOVED, Token.LOADED)
