"""Working through the stages of a mission's set-up."""

import shapely

from wargame.editions.third.asking import choose
from wargame.editions.third.basics import STEPS, Game, bunkers, mark, members, transfer, unmark
from wargame.editions.third.company import join_characters
from wargame.editions.third.deployment import ROLL_OFF, deploy, infiltrate, sides_of, steal_a_march
from wargame.editions.third.fortifying import bombard, builds, install, obstacles
from wargame.editions.third.grounds import (
    HOME,
    HOMES,
    OBJECTIVE,
    PLACES,
    Map,
    features,
    homes_for,
    map_of,
    opposite,
    quarter_name,
)
from wargame.editions.third.hiding import hide, is_hidden, reveal
from wargame.editions.third.missions import Aim, Do, Home, Shape, Stage, Who
from wargame.editions.third.objectives import place_counter
from wargame.editions.third.sentries import lull, post
from wargame.editions.third.setting_down import ON_ITS_OWN, hold_back, is_summoned, party, waiting
from wargame.editions.third.splitting import ambushers, forces, halve, show_forces, waves
from wargame.editions.third.turns import movement_phase
from wargame.editions.third.veterans import head_start
from wargame.editions.third.words import Stat, Token, Work
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.rolls import at_random, roll_off, succeeds
from wargame.engine.state import Step

_OWN_EDGE, _OTHER_EDGES = 24.0, 12.0
_SMALLEST_OBJECTIVE = 2.0
"""In square inches."""


def _roll_for(play: Game, what: str) -> Flow[int]:
    play.heading(None, what)
    play.state.notes[ROLL_OFF] = (yield from roll_off(play, (0, 1), 1))[:1]
    return play.state.notes[ROLL_OFF][0]


def _chooser(play: Game, stage: Stage, what: str) -> Flow[int]:
    return (yield from _roll_for(play, what)) if stage.who is Who.BOTH else sides_of(play, stage.who)[0]


def _home_option(play: Game, side: int, home: int) -> Option:
    mission = play.rules.mission
    chart = Map(mission, play.rules.terrain, play.rules.attacker, homes_for(side, home))
    name = quarter_name(home) if mission.home is Home.QUARTER else PLACES[home]
    if mission.aim is Aim.CONVOY and side != chart.attacker:
        name = f"escape by the {PLACES[opposite(home)]}"
    at_home = chart.ground(side).shape in (Shape.HOME, Shape.SQUARE, Shape.COLUMN)
    return Option(str(home), name.capitalize(), regions=(chart.zone(side) if at_home else chart.from_home(side, 6),))


def _pick_home(play: Game, stage: Stage) -> Flow[None]:
    homes = HOMES[play.rules.mission.home]
    if stage.who is Who.CHANCE:
        side, home = play.rules.attacker, homes[at_random(play, len(homes))]
    else:
        side = yield from _chooser(play, stage, "Who picks a side of the table")
        options = [_home_option(play, side, each) for each in homes]
        answer = yield from choose(side, "zone", "Your side of the table", "The enemy gets the opposite one.", options)
        home = int(answer)
    play.state.notes[HOME] = homes_for(side, home)
    play.heading(side, f"{play.rules.side_names[side]}: {_home_option(play, side, home).label.lower()}")


def _pick_objective(play: Game, stage: Stage) -> Flow[None]:
    """If no piece is where one should be, the nearest to there will do. On a bare table it is the middle."""
    side = yield from _chooser(play, stage, "Who picks the objective")
    chart, pieces = map_of(play), features(play.rules.terrain)
    play.state.notes[OBJECTIVE] = (-1,)
    if not pieces:
        return
    pieces = {n: shape for n, shape in pieces.items() if shape.area > _SMALLEST_OBJECTIVE} or pieces
    allowed = chart.table.buffer(-_OTHER_EDGES).difference(chart.from_home(side, _OWN_EDGE - 0.01))
    allowed = allowed if allowed.area else shapely.Point(chart.centre)
    away = {n: allowed.distance(shape.centroid) for n, shape in pieces.items()}
    fitting = [n for n in pieces if away[n] == min(away.values())]
    fitting.sort(key=lambda n: chart.from_home(side, 1).distance(pieces[n].centroid))
    names = {n: chart.terrain.piece_name(n) for n in fitting}
    options = [Option(str(n), names[n][0].upper() + names[n][1:], regions=(pieces[n],)) for n in fitting[:12]]
    picked = int((yield from choose(side, "objective", "The objective", "Pick a piece of terrain.", options)))
    play.state.notes[OBJECTIVE] = (picked,)
    play.note(f"The objective: {chart.terrain.piece_name(picked)}.")


def _who_goes_first(play: Game, stage: Stage) -> Flow[int]:
    attacker = play.rules.attacker
    if stage.who is Who.CHANCE:
        play.heading(None, "Who goes first")
        return attacker if (yield from succeeds(play, "The attacker on", 2, attacker)) else 1 - attacker
    side = yield from _chooser(play, stage, "Who goes first")
    if stage.who is not Who.BOTH:
        return side
    options = (Option("first", "Go first"), Option("second", "Go second"))
    answer = yield from choose(side, "first turn", "First turn", "You won the roll.", options)
    return side if answer == "first" else 1 - side


def _first_turn(play: Game, stage: Stage) -> Flow[None]:
    for side in (0, 1):
        if not is_hidden(play, side):
            hold_back(play, waiting(play, side))
        for unit in (each for each in waiting(play, side) if each.delayed):
            unmark([model for model in party(play, unit) if model.tokens.get(Token.DUE) == 1], Token.DUE)
        yield from join_characters(play, side)
        play.state.sides[side].counters.pop(ON_ITS_OWN, None)
    first = yield from _who_goes_first(play, stage)
    play.state.order = (first, 1 - first)
    # A bombardment pins a unit for its own first turn, and only now is it known when that is.
    mark([model for model in play.state.models if model.side == first and Token.PINNED in model.tokens], Token.PINNED)
    lull(play)
    play.then(movement_phase())


def _steps(play: Game, number: int, stage: Stage) -> list[Step]:
    sides = sides_of(play, stage.who)
    side = sides[0]
    return {
        Do.COUNTERS: [place_counter(side)],
        Do.INSTALLATION: [install()],
        Do.FORTIFY: [builds(number, side, Work.BUNKER), builds(number, side, Work.BARRICADE)],
        Do.OBSTACLES: [obstacles(number, side)],
        Do.SENTRIES: [post(number, 1 - play.rules.attacker)],
        Do.DEPLOY: [*map(show_forces, sides), deploy(number, *sides)],
        Do.HIDE: [hide(number, side)],
        Do.REVEAL: [reveal()],
        Do.INFILTRATE: [infiltrate(number, *sides)],
        Do.STEAL_A_MARCH: list(map(steal_a_march, sides)),
        Do.AMBUSHERS: [ambushers(side)],
        Do.HALVE: [halve(side)],
        Do.WAVES: [waves(side)],
        Do.FORCES: [forces(side)],
        Do.BOMBARD: [bombard(side)],
    }[stage.do]


@STEPS.add
def set_up(play: Game, number: int) -> Flow[None]:
    stage = play.rules.mission.setup[number]
    if stage.do is Do.FIRST_TURN:
        yield from _first_turn(play, stage)
        return
    play.then(set_up(number + 1))
    if Stat.HEAD_START in play.rules.stats and play.rules.mission.setup[number + 1].do is Do.FIRST_TURN:
        play.then(
            *(
                head_start(of.id)
                for of in play.rules.units
                if Stat.HEAD_START in play.rules.cards[of.models[0]].shelves.own
            )
        )
    if stage.do is Do.ROLL_OFF:
        yield from _roll_for(play, "Who sets up second")
    elif stage.do is Do.PICK_HOME:
        yield from _pick_home(play, stage)
    elif stage.do is Do.PICK_OBJECTIVE:
        yield from _pick_objective(play, stage)
    elif stage.do is Do.MOVE_ON:
        for unit in (each for side in sides_of(play, stage.who) for each in waiting(play, side)):
            mark(party(play, unit), Token.DUE)
    else:
        play.then(*_steps(play, number, stage))


@STEPS.add
def prepare(play: Game) -> None:
    if play.rules.prologue:
        play.heading(None, "Before the battle")
    for line in play.rules.prologue:
        play.note(line)
    for unit in play.rules.units:
        if unit.starts_with is not None:
            for model in members(play, unit):
                transfer(play, model, play.rules.units[unit.starts_with])
    hold_back(play, [unit for unit in play.rules.units if unit.delayed or is_summoned(play, unit)])
    for bunker in bunkers(play):
        play.set_up(bunker, bunker.body.point)
    play.then(set_up(0))
