"""Working through the stages of a mission's set-up."""

import shapely

from wargame.editions.third.asking import choose
from wargame.editions.third.basics import STEPS, Game, bunkers, mark, members, transfer
from wargame.editions.third.deployment import ROLL_OFF, deploy, infiltrate, sides_of, steal_a_march
from wargame.editions.third.errands import place_counter
from wargame.editions.third.fortifying import bombard, builds, install, obstacles
from wargame.editions.third.grounds import HOME, HOMES, OBJECTIVE, PLACES, Map, map_of, opposite, outline_of
from wargame.editions.third.hiding import HIDER, hide, reveal
from wargame.editions.third.missions import Aim, Do, Home, Stage, Who
from wargame.editions.third.movement import join_characters
from wargame.editions.third.sentries import lull, post
from wargame.editions.third.setting_down import ON_ITS_OWN, hold_back, is_summoned, party, waiting
from wargame.editions.third.splitting import ambushers, forces, halve, show_forces, waves
from wargame.editions.third.turns import movement_phase
from wargame.editions.third.words import Token, Work
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.rolls import at_random, rank, succeeds
from wargame.engine.state import Step

_OWN_EDGE, _OTHER_EDGES = 24.0, 12.0


def _roll_off(play: Game, what: str) -> Flow[int]:
    play.heading(None, what)
    play.state.notes[ROLL_OFF] = (yield from rank(play, (0, 1), 1))[:1]
    return play.state.notes[ROLL_OFF][0]


def _chooser(play: Game, stage: Stage, what: str) -> Flow[int]:
    return (yield from _roll_off(play, what)) if stage.who is Who.BOTH else sides_of(play, stage.who)[0]


def _pick_home(play: Game, stage: Stage) -> Flow[None]:
    mission, side = play.rules.mission, play.rules.attacker
    homes = HOMES[mission.home]
    if stage.who is Who.CHANCE:
        home = homes[at_random(play, len(homes))]
    else:
        side, options = (yield from _chooser(play, stage, "Who picks a side of the table")), []
        for each in homes:
            chart = Map(mission, play.rules.terrain, play.rules.attacker, (each, opposite(each))[:: 1 - 2 * side])
            name = PLACES[each].replace("corner", "quarter") if mission.home is Home.QUARTER else PLACES[each]
            way = f"You escape by the {PLACES[opposite(each)]}." if mission.aim is Aim.CONVOY else ""
            region = (
                chart.zone(side)
                if mission.ground(side != play.rules.attacker).shape in ("home", "square", "column")
                else chart.from_home(side, 6)
            )
            options.append(Option(str(each), name.capitalize(), way, regions=(region,)))
        home = int(
            (yield from choose(side, "zone", "Your side of the table", "The enemy gets the opposite one.", options))
        )
    play.state.notes[HOME] = (home, opposite(home))[:: 1 - 2 * side]


def _pick_objective(play: Game, stage: Stage) -> Flow[None]:
    """If no piece of terrain is where one should be, the one nearest to there will do."""
    side, chart, terrain = (
        (yield from _chooser(play, stage, "Who picks the objective")),
        map_of(play),
        play.rules.terrain,
    )
    allowed = chart.table.buffer(-_OTHER_EDGES).difference(chart.from_home(side, _OWN_EDGE - 0.01))
    allowed = allowed if allowed.area else shapely.Point(chart.centre)
    kinds = [piece.kind for piece in terrain.battlefield.terrain]
    pieces = {n: shape for n, kind in enumerate(kinds) if kind != "road" and (shape := outline_of(terrain, n))}
    pieces = {n: shape for n, shape in pieces.items() if shape.area > 2} or pieces
    away = {n: allowed.distance(shape.centroid) for n, shape in pieces.items()}
    fitting = [n for n in pieces if away[n] <= min(away.values())]
    fitting.sort(key=lambda n: chart.from_home(side, 1).distance(pieces[n].centroid))
    options = [Option(str(n), terrain.piece_name(n).capitalize(), regions=(pieces[n],)) for n in fitting[:12]]
    if options:
        picked = yield from choose(side, "objective", "The objective", "Pick a piece of terrain.", options)
        play.state.notes[OBJECTIVE] = (int(picked),)


def _first_turn(play: Game, stage: Stage) -> Flow[None]:
    for side in (0, 1):
        hold_back(play, [] if play.state.notes.get(HIDER) == (side,) and play.state.markers else waiting(play, side))
        yield from join_characters(play, side)
        play.state.sides[side].counters.pop(ON_ITS_OWN, None)
    first = play.rules.attacker
    if stage.who is Who.CHANCE:
        play.heading(None, "Who goes first")
        first = first if (yield from succeeds(play, "The attacker on", 2, first)) else 1 - first
    else:
        first = yield from _chooser(play, stage, "Who goes first")
    options = (Option("first", "Go first"), Option("second", "Go second"))
    if (
        stage.who is Who.BOTH
        and (yield from choose(first, "first turn", "First turn", "You won the roll.", options)) == "second"
    ):
        first = 1 - first
    play.state.order = (first, 1 - first)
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
    if stage.do is Do.ROLL_OFF:
        yield from _roll_off(play, "Who sets up second")
    elif stage.do is Do.PICK_HOME:
        yield from _pick_home(play, stage)
    elif stage.do is Do.PICK_OBJECTIVE:
        yield from _pick_objective(play, stage)
    elif stage.do is Do.MOVE_ON:
        mark(
            [m for side in sides_of(play, stage.who) for unit in waiting(play, side) for m in party(play, unit)],
            Token.DUE,
        )
    else:
        play.then(*_steps(play, number, stage))


@STEPS.add
def prepare(play: Game) -> None:
    if play.rules.prologue:
        play.heading(None, "Before the battle")
    for line in play.rules.prologue:
        play.note(line)
    for unit in play.rules.units:
        for model in members(play, unit) if unit.starts_with is not None else ():
            transfer(play, model, play.rules.units[unit.starts_with or 0])
    hold_back(play, [unit for unit in play.rules.units if is_summoned(play, unit)])
    for bunker in bunkers(play):
        play.set_up(bunker, bunker.body.point)
    play.then(set_up(0))
