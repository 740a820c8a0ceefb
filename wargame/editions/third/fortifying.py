"""Building a defence: bunkers, barricades, obstacles, and the bombardment that tests them."""

import math
from functools import cache
from random import Random

from shapely.geometry.base import BaseGeometry

from wargame.editions.third.armies import Faction, Kind, Profile
from wargame.editions.third.basics import STEPS, Game, card, is_armoured, present, units
from wargame.editions.third.cards import Card
from wargame.editions.third.casualties import Hits, take_wounds
from wargame.editions.third.grounds import INSTALLATION, map_of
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
from wargame.engine.rolls import amount, succeeds
from wargame.engine.squads import Marched, SquadMove, placed
from wargame.engine.state import Model, Status, Step
from wargame.names import slug
from wargame.table.geometry import XY, bearing, flat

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


def _build(play: Game, side: int, model: Model, region: BaseGeometry, optional: bool) -> Flow[bool]:
    """The default faces the enemy: obstacles to the fore, then barricades, then bunkers."""
    chart, bunker = map_of(play), card(play, model).sort is Sort.BUNKER
    march = march_of(play, [model], None, region=region, region_text="It must be in the shaded area.")
    threat = chart.from_home(1 - side, 1)
    front = min(threat.distance(region), 60)
    back = 7 if bunker else 4 if "barricade" in card(play, model).keywords else 1
    own, enemy = chart.zone(side).centroid, threat.centroid
    along = round(bearing((own.x, own.y), (enemy.x, enemy.y)) / (math.pi / 2)) * math.pi / 2 + math.pi / 2
    built = [body for body in play.crowd() if body.hull]

    def score(spot: XY) -> float:
        away = abs((spot[0] - enemy.x) * math.sin(along) - (spot[1] - enemy.y) * math.cos(along))
        return (
            min(min((flat(spot, body.point) for body in built), default=9), 9)
            - abs(away - front - back)
            - flat(spot, (own.x, own.y)) / 8
        )

    spots = (
        sorted(spots_in(region, Random(f"{model.id} {play.state.dice_rolled}"), 40), key=score, reverse=True)
        if region.area
        else []
    )
    usual = next(filter(None, (march.toward(spot, facing=round(along, 4)) for spot in spots[:4])), None)
    if usual is None:
        return False
    answer: Marched | str = AUTO.id
    if not play.state.sides[side].counters.get(ON_ITS_OWN):
        answer = yield SquadMove(
            player=side,
            kind="build",
            title=f"Place: {play.name(model).lower()}",
            prompt="Set it down in the shaded area.",
            actor=model.id,
            march=march,
            options=(AUTO, *[ENOUGH] * optional),
            suggest=placed(usual),
        )
    if answer == AUTO.id:
        play.state.sides[side].counters[ON_ITS_OWN] = 1
    if answer != ENOUGH.id:
        go(play, Marched(usual, {}) if isinstance(answer, str) else answer)
    return answer != ENOUGH.id


@STEPS.add
def build(play: Game, number: int, side: int, sort: int, count: int) -> Flow[None]:
    """The next of so many works of one sort."""
    stage, work, chart = play.rules.mission.setup[number], list(Work)[sort], map_of(play)
    spare = [m for n in play.rules.works.get(work, ()) if (m := play.state.models[n]).status is Status.WAITING]
    region = chart.zone(side).buffer(stage.apart).intersection(chart.table)
    if work is Work.BUNKER and stage.depth:
        region = region.difference(chart.strip((0, 1, 2, 3), stage.depth))
    optional = work is not Work.BUNKER or bool(works(play, work))
    if count and spare and (yield from _build(play, side, spare[0], region, optional)):
        play.then(build(number, side, sort, count - 1))


def builds(number: int, side: int, work: Work, count: int = 99) -> Step:
    return build(number, side, list(Work).index(work), count)


@STEPS.add
def obstacles(play: Game, number: int, side: int) -> Flow[None]:
    play.heading(side, "Obstacles")
    wire, traps = (
        (yield from amount(play, "Razorwire", SECTIONS, side)),
        (yield from amount(play, "Tank traps", SECTIONS, side)),
    )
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
    for unit in units(play, 1 - side):
        if not is_armoured(play, unit) and (yield from succeeds(play, f"{unit.name} is hit on", 6, side)):
            models, wounds = present(play, unit), (yield from inches(play, "Wounds", side))
            yield from take_wounds(
                play, Hits(Blow("Bombardment", side, 0, models[0].body.point), wounds, models), wounds
            )
            yield from pinning_test(play, unit)
    for model in (*works(play, Work.WIRE), *works(play, Work.TANK_TRAP)):
        if (yield from succeeds(play, f"{play.name(model)} is hit on", 6, side)):
            play.remove(model, Status.OUT)
