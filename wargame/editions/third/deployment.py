"""The stages of a set-up in which units are put on the table."""

import math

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
    hold_back,
    set_down,
    waiting,
)
from wargame.editions.third.words import Slot, Token
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.rolls import rank

REST = Option("reserve", "Keep the rest in reserve", "They arrive later in the battle.", passes=True)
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


def due(scene: View, number: int, side: int) -> list[Unit]:
    """The units that this stage has yet to deal with."""
    stage = scene.rules.mission.setup[number]
    found = [unit for unit in waiting(scene, side) if not has(members(scene, unit), Token.RESERVE)]
    if stage.do is Do.INFILTRATE:
        return [unit for unit in found if can(scene, unit, INFILTRATOR)]
    found = [
        unit
        for unit in found
        if (not stage.slots or unit.slot in stage.slots) and not _infiltrates_later(scene, unit, number)
    ]
    return [unit for unit in found if not is_armoured(scene, unit)] or found if stage.take is Take.ONE else found


def _column(scene: View, side: int) -> Site:
    """Behind the unit in front. An army that is too long for that closes up, and then spreads out."""
    chart = map_of(scene)
    heading = 1 if chart.home_edges(side) == (LEFT,) else -1
    zone, xs = chart.zone(side), [heading * m.body.x - m.body.radius for m in scene.team(side)]
    cut = heading * min(xs, default=1000)
    behind = shapely.box(min(cut, -1000 * heading), -1, max(cut, -1000 * heading), 1000)
    regions = [zone.intersection(behind), zone, *(chart.column(side, width) for width in (6, 12, 100))]
    front = (chart.centre[0], chart.centre[1])
    return Site(
        regions, "Set it down behind the unit in front.", near=front, facing=0.0 if heading > 0 else round(math.pi, 4)
    )


def site_for(scene: View, stage: Stage, unit: Unit) -> Site:
    chart, side = map_of(scene), unit.side
    shape, zone = scene.rules.mission.ground(side != scene.rules.attacker).shape, chart.zone(side)
    if stage.do is Do.INFILTRATE:
        free = chart.table if stage.apart else chart.table.difference(chart.zone(1 - side))
        wide = free if stage.depth is None else chart.from_home(side, stage.depth)
        return Site(
            [away_from_enemy(scene, side, wide, stage.apart), zone], "It infiltrates: set it down in the shaded area."
        )
    if shape is Shape.COLUMN:
        return _column(scene, side)
    if shape is Shape.HALVES and Token.FORCE in (tokens := members(scene, unit)[0].tokens):
        zone = chart.strip(((LEFT, RIGHT)[tokens[Token.FORCE]],), chart.centre[0])
    regions = [away_from_enemy(scene, side, zone, stage.apart), zone, zone.buffer(6).intersection(chart.table)]
    return Site(regions[:1] + [away_from_enemy(scene, side, zone, stage.apart / 2)] * bool(stage.apart) + regions[1:])


def _deploy_one(play: Game, number: int, side: int) -> Flow[None]:
    stage, left = play.rules.mission.setup[number], due(play, number, side)
    counters, unit = (
        play.state.sides[side].counters,
        min(left, key=lambda each: list(Slot).index(each.slot or Slot.FAST)),
    )
    refusals = {
        each: f"{unit.slot} units deploy first." if stage.in_order and each.slot is not unit.slot else None
        for each in left
    }
    optional = stage.take is Take.ANY or (
        stage.take is Take.SOME and bool([u for u in units(play, side) if not u.sentry])
    )
    if not counters.get(ON_ITS_OWN):
        prompt = "Pick a unit to set down" + (f": {unit.slot}." if stage.in_order else ".")
        picked = yield from pick_unit(
            play, side, "deployer", "Deployment", prompt, refusals, (AUTO, *[REST] * optional)
        )
        if picked == REST.id:
            hold_back(play, left)
            return
        counters |= {ON_ITS_OWN: 1} if picked == AUTO.id else {}
        unit = picked if isinstance(picked, Unit) else unit
    drops = (
        Special.DEEP_STRIKE in play.rules.mission.rules and can(play, unit, DEEP_STRIKER) and bool(units(play, side))
    )
    if (yield from set_down(play, unit, site_for(play, stage, unit), [SKY] * drops)):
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
        winner, other = yield from rank(play, order, 1)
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
