"""Building a defence: bunkers, barricades, obstacles, and the bombardment that tests them."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.armies import Faction, Kind, Profile
from wargame.editions.third.basics import STEPS, Game, View, is_armoured, present, units
from wargame.editions.third.cards import Card
from wargame.editions.third.casualties import Hits, take_wounds
from wargame.editions.third.grounds import INSTALLATION, Map, map_of
from wargame.editions.third.marches import go, march_of
from wargame.editions.third.missions import Do, Mission
from wargame.editions.third.morale import pinning_test
from wargame.editions.third.needs import Blow
from wargame.editions.third.setting_down import AUTO, ON_ITS_OWN, spots_in
from wargame.editions.third.words import Sort, Work
from wargame.editions.third.works import works
from wargame.editions.third.wrecking import inches
from wargame.engine.decisions import Option
from wargame.engine.dice import Amount
from wargame.engine.display import Build
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.rolls import amount, succeeds
from wargame.engine.squads import Marched, SquadMove, placed
from wargame.engine.state import Model, Status, Step
from wargame.names import slug
from wargame.table.geometry import XY, flat

POINTS_EACH = 500
"""The points of army that bring a bunker and two lengths of barricade."""
SECTIONS = Amount(1, 3, 3)
_SHAPES = {
    Work.BUNKER: (5.0, 4.0, 2.0, Build.BUNKER),
    Work.BARRICADE: (6.0, 0.5, 0.7, Build.BARRICADE),
    Work.WIRE: (6.0, 0.5, 0.5, Build.WIRE),
    Work.TANK_TRAP: (6.0, 0.6, 0.7, Build.TANK_TRAP),
    Work.INSTALLATION: (*INSTALLATION, 2.5, Build.INSTALLATION),
}
_SET_BACK = {Work.TANK_TRAP: 0.5, Work.WIRE: 2.5, Work.BARRICADE: 6.0, Work.BUNKER: 8.0}
"""How far behind the front each usually stands."""
_OUTWORKS = 6.0
"""How far before the zone the obstacles' front is, where they may be outside it."""
ENOUGH = Option("enough", "No more of these", passes=True)


@cache
def card_for(work: Work, name: str = "", shape: tuple[float, float, float] | None = None) -> Card:
    length, width, height = shape or _SHAPES[work][:3]
    bunker = work is Work.BUNKER
    usual = Kind(
        name=name or work.capitalize(),
        sort=Sort.BUNKER if bunker else Sort.WORK,
        profile=Profile(),
        armour=(13, 13, 13) if bunker else (10, 10, 10),
        capacity=10 * bunker,
        keywords=(slug(work),),
        hull=(1, 1),
        build=_SHAPES[work][3],
    )
    kind = usual.model_copy(update={"hull": (length, width), "height": height})
    colours = ("#8a8d86", "#5d6159", "#33362f")
    return Card(Faction(name="Fortifications", team="none", colours=colours, models=(usual,)), kind, [])


def stock(mission: Mission, points: int) -> dict[Work, int]:
    """The most of each that the mission can need, for a defender of this size."""
    stages, each = {stage.do for stage in mission.setup}, max(1, min(8, round(points / POINTS_EACH)))
    found = {Work.BUNKER: each, Work.BARRICADE: 2 * each} if Do.FORTIFY in stages else {}
    found |= {Work.WIRE: 6, Work.TANK_TRAP: 6} if Do.OBSTACLES in stages else {}
    return found | ({Work.INSTALLATION: 1} if Do.INSTALLATION in stages else {})


def _frontage(chart: Map, side: int) -> float:
    """The square direction that is nearest to the enemy's."""
    return round(chart.forward(side) / (math.pi / 2)) * math.pi / 2


def _usual_site(scene: View, side: int, work: Work, march: March, region: BaseGeometry) -> Places | None:
    """Broadside to the enemy and spread out: obstacles before the line, barricades on it, and bunkers behind."""
    chart = map_of(scene)
    ahead, zone = _frontage(chart, side), chart.zone(side)

    def advance(spot: Sequence[float]) -> float:
        return spot[0] * math.cos(ahead) + spot[1] * math.sin(ahead)

    zone_front, limit = (max(map(advance, shapely.get_coordinates(each).tolist())) for each in (zone, region))
    front = zone_front if work in (Work.BUNKER, Work.BARRICADE) else min(zone_front + _OUTWORKS, limit)
    line, middle = front - _SET_BACK[work], (zone.centroid.x, zone.centroid.y)
    built = [body for body in scene.crowd() if body.hull]

    def score(spot: XY) -> float:
        room = min((flat(spot, body.point) for body in built), default=9)
        return min(room, 8) - abs(advance(spot) - line) - flat(spot, middle) / 6

    rng = Random(f"{march.bodies[0].id} {scene.state.dice_rolled}")
    spots = sorted(spots_in(region, rng, 120), key=score, reverse=True)
    return next(filter(None, (march.toward(spot, facing=round(ahead + math.pi / 2, 4)) for spot in spots[:4])), None)


def _build(play: Game, side: int, work: Work, model: Model, region: BaseGeometry) -> Flow[bool]:
    """Whether it is built. Only the first bunker has to be."""
    march = march_of(play, [model], None, region=region, region_text="It must be in the shaded area.")
    if not region.area or (usual := _usual_site(play, side, work, march, region)) is None:
        return False
    counters, optional = play.state.sides[side].counters, work is not Work.BUNKER or works(play, work)
    answer: Marched | str = AUTO.id
    if not counters.get(ON_ITS_OWN):
        answer = yield SquadMove(
            player=side,
            kind="build",
            title=f"Place the {work}",
            prompt="Set it down in the shaded area.",
            actor=model.id,
            march=march,
            options=(AUTO, ENOUGH) if optional else (AUTO,),
            suggest=placed(usual),
        )
    if answer == ENOUGH.id:
        return False
    if answer == AUTO.id:
        counters[ON_ITS_OWN] = 1
    go(play, Marched(usual, {}) if isinstance(answer, str) else answer)
    return True


@STEPS.add
def build(play: Game, number: int, side: int, sort: int, count: int) -> Flow[None]:
    """The next of so many works of one sort."""
    stage, work, chart = play.rules.mission.setup[number], list(Work)[sort], map_of(play)
    spare = [m for n in play.rules.works.get(work, ()) if (m := play.state.models[n]).status is Status.WAITING]
    region = chart.zone(side).buffer(stage.apart).intersection(chart.table)
    if work is Work.BUNKER and stage.depth:
        region = region.difference(chart.strip((0, 1, 2, 3), stage.depth))
    if count and spare and (yield from _build(play, side, work, spare[0], region)):
        play.then(build(number, side, sort, count - 1))


def builds(number: int, side: int, work: Work, count: int = 99) -> Step:
    return build(number, side, list(Work).index(work), count)


@STEPS.add
def obstacles(play: Game, number: int, side: int) -> Flow[None]:
    play.heading(side, "Obstacles")
    wire = yield from amount(play, "Razorwire", SECTIONS, side)
    traps = yield from amount(play, "Tank traps", SECTIONS, side)
    play.then(builds(number, side, Work.WIRE, wire), builds(number, side, Work.TANK_TRAP, traps))


@STEPS.add
def install(play: Game) -> None:
    """In the middle of the table, or as near as there is room."""
    model, centre = play.state.models[play.rules.works[Work.INSTALLATION][0]], map_of(play).centre
    if places := march_of(play, [model], None).toward(centre, facing=0.0):
        go(play, Marched(places, {}))
    else:
        play.set_up(model, (*centre, 0.0))


@STEPS.add
def bombard(play: Game, side: int) -> Flow[None]:
    play.heading(side, "Preliminary bombardment")
    hit = []
    for unit in units(play, 1 - side):
        if not is_armoured(play, unit) and (yield from succeeds(play, f"{unit:is} hit on", 6, side)):
            hit.append(unit)
    for model in (*works(play, Work.WIRE), *works(play, Work.TANK_TRAP)):
        if (yield from succeeds(play, f"{play.name(model)} is hit on", 6, side)):
            play.note(f"{play.name(model)} is blown away.", "plain", model, "Destroyed")
            play.remove(model, Status.OUT)
    for unit in hit:
        play.heading(side, f"Shells fall on {unit.name}")
        models, wounds = present(play, unit), (yield from inches(play, "Wounds", side))
        shelling = Blow("Bombardment", side, 0, models[0].body.point)
        yield from take_wounds(play, Hits(shelling, wounds, models), wounds)
        yield from pinning_test(play, unit)
