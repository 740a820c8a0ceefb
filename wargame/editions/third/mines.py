"""Minefields and booby traps."""

import shapely
from shapely import Polygon

from wargame.editions.third.armour import REAR
from wargame.editions.third.asking import choose
from wargame.editions.third.basics import STEPS, Game, View, card, is_alive, is_armoured, standing, unit_of, units
from wargame.editions.third.casualties import Hits, harm_each, wound
from wargame.editions.third.missions import Home
from wargame.editions.third.needs import Blow, Needs, throw
from wargame.editions.third.wrecking import strike
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.rolls import succeeds
from wargame.engine.squads import Marched
from wargame.table.geometry import XY, gap_to, within

FIELDS, TRAPS, MINER = "minefields", "booby traps", "miner"
TRAP_REACH = 6.0
_UPRIGHT, _LEVEL, _TRAP = "across", "along", "trap"


def _field(x: float, y: float, upright: int) -> Polygon:
    across, down = (2, 4) if upright else (4, 2)
    return shapely.box(x - across, y - down, x + across, y + down)


def minefields(scene: View) -> list[Polygon]:
    laid = scene.state.notes.get(FIELDS, ())
    return [_field(laid[n] / 100, laid[n + 1] / 100, laid[n + 2]) for n in range(0, len(laid), 3)]


def booby_traps(scene: View) -> list[XY]:
    laid = scene.state.notes.get(TRAPS, ())
    return [(x / 100, y / 100) for x, y in zip(laid[::2], laid[1::2], strict=True)]


def lay_mine(play: Game, side: int, spot: XY) -> Flow[None]:
    """A decoy is something more on a 4+."""
    play.heading(side, "A marker hides no unit")
    if not (yield from succeeds(play, "A minefield or a booby trap on", 4, side)):
        play.note("It was a dummy.")
        return
    text = "An enemy model that moves over it takes a Strength 6 hit on a 4+."
    options = [
        Option(_UPRIGHT, "Minefield, across the table", text, regions=(_field(*spot, 1),)),
        Option(_LEVEL, "Minefield, along the table", text, regions=(_field(*spot, 0),)),
        Option(_TRAP, "Booby trap", 'Once: a Strength 8, AP 2 hit on an enemy unit within 6".'),
    ]
    across_the_way = _UPRIGHT if play.rules.mission.home is Home.SHORT_EDGE else _LEVEL
    answer = yield from choose(side, "mine", "What is it?", "The marker is no dummy.", options, across_the_way)
    notes, at = play.state.notes, (round(100 * spot[0]), round(100 * spot[1]))
    key, row = (TRAPS, at) if answer == _TRAP else (FIELDS, (*at, int(answer == _UPRIGHT)))
    notes[key], notes[MINER] = (*notes.get(key, ()), *row), (side,)
    play.note("It is a booby trap." if answer == _TRAP else "It is a minefield.", "warning")


def tread(play: Game, marched: Marched) -> None:
    """Schedules what a move has set off."""
    miner = play.state.notes.get(MINER)
    movers = [play.state.models[each] for each in marched.places]
    if not miner or not movers or movers[0].side != 1 - miner[0] or not play.state.round:
        return
    fields, over = shapely.union_all(minefields(play)), []
    for model in movers:
        route = marched.routes.get(model.id)
        if route and not route.turns:
            continue
        way = shapely.LineString([each[:2] for each in route.points]) if route else shapely.Point(model.body.point[:2])
        if shapely.dwithin(fields, way, model.body.girth):
            over.append(model.id)
    if booby_traps(play):
        play.then(spring_traps(unit_of(play, movers[0]).id))
    if over:
        play.then(mines_go_off(*over))


def lie_in_wait(play: Game, side: int) -> None:
    """As its owner's turn begins, a booby trap may be set off by a unit that is standing near it."""
    if booby_traps(play) and play.state.notes[MINER] == (side,):
        play.then(*(spring_traps(unit.id) for unit in units(play, 1 - side)))


@STEPS.add
def mines_go_off(play: Game, *numbers: int) -> Flow[None]:
    models = [model for each in numbers if (model := play.state.models[each]).on_table and is_alive(model)]
    if not models:
        return
    play.heading(models[0].side, f"{unit_of(play, models[0]):crosses} a minefield")
    faces = yield from throw(play, "other", "A mine on", Needs(4), len(models), 1 - models[0].side)
    hit = [model for model, face in zip(models, faces, strict=True) if face >= 4]
    blow = Blow("Mine", 1 - models[0].side, 6, models[0].body.point, only_glances=True)
    for model in hit if card(play, models[0]).armour else ():
        yield from strike(play, blow, model, 1, REAR)
    yield from harm_each(play, blow, [model for model in hit if not card(play, model).armour])


@STEPS.add
def spring_traps(play: Game, number: int) -> Flow[None]:
    unit = play.rules.units[number]
    for spot in booby_traps(play):
        models, point = standing(play, unit), (*spot, 0.0)
        if not any(within(gap_to(model.body, point), TRAP_REACH) for model in models):
            continue
        options = (Option("spring", "Detonate it", "One Strength 8, AP 2 hit."), Option("pass", "Wait", passes=True))
        answer = yield from choose(1 - unit.side, "booby trap", "Booby trap", f'{unit:is} within 6".', options)
        if answer == "pass":
            continue
        left = [each for each in booby_traps(play) if each != spot]
        play.state.notes[TRAPS] = tuple([round(100 * each) for trap in left for each in trap])
        play.heading(1 - unit.side, f"A booby trap goes off by {unit.name}")
        blow = Blow("Booby trap", 1 - unit.side, 8, point, AP=2)
        if is_armoured(play, unit):
            yield from strike(play, blow, min(models, key=lambda model: gap_to(model.body, point)), 1)
        else:
            yield from wound(play, Hits(blow, 1, models))
