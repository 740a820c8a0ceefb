"""Hidden set-up: a marker for every unit, and what each turns out to be."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.basics import STEPS, Game, View, bunkers, card, has, is_armoured, members
from wargame.editions.third.cards import Unit
from wargame.editions.third.deployment import may_drop
from wargame.editions.third.grounds import features, map_of
from wargame.editions.third.mines import lay_mine
from wargame.editions.third.missions import Do, Stage, Take
from wargame.editions.third.setting_down import (
    AUTO,
    ON_ITS_OWN,
    Site,
    forward,
    hold_back,
    set_down,
    spots_in,
    transport_of,
    waiting,
)
from wargame.editions.third.splitting import guess_forces, left_out
from wargame.editions.third.words import Sort, Token
from wargame.editions.third.works import lees
from wargame.engine.decisions import Decision, Option
from wargame.engine.hooks import Flow
from wargame.engine.placing import Place, placement
from wargame.engine.state import Marker, State
from wargame.names import plural
from wargame.table.cover import shelter_at
from wargame.table.geometry import XY, Body, Point, flat
from wargame.table.ground import Gait, ground_for

HIDDEN = "hidden"
"""The secret: rows of a unit's id, its marker's x and y in hundredths of an inch, and 1 if the unit is really there."""
HIDER = "hider"
_SCREENED = 3.0
"""How near to terrain a vehicle hides."""
_LEAST_SCREEN = 60.0
"""With fewer square inches than this near terrain, a vehicle hides anywhere in the zone."""
_PROBE = Body(-1, 0, 0, 0, 0.5, 0.4, 1.0)


class Hidden(NamedTuple):
    unit: Unit
    point: Point
    there: bool
    """Otherwise the marker is a decoy."""

    @property
    def row(self) -> tuple[int, ...]:
        return self.unit.id, round(100 * self.point[0]), round(100 * self.point[1]), int(self.there)


def _write(state: State, side: int, markers: Iterable[Hidden]) -> None:
    state.sides[side].secrets[HIDDEN] = tuple([number for each in markers for number in each.row])


def own_markers(scene: View, side: int) -> list[Hidden]:
    """As far as the scene knows them."""
    known = scene.state.sides[side].secrets.get(HIDDEN, ())
    rows = (known[n : n + 4] for n in range(0, len(known), 4))
    return [Hidden(scene.rules.units[unit], (x / 100, y / 100, 0.0), bool(there)) for unit, x, y, there in rows]


def is_hidden(scene: View, side: int) -> bool:
    """Its markers are on the table."""
    return scene.state.notes.get(HIDER) == (side,) and bool(scene.state.markers)


def _marked(scene: View, side: int) -> list[Unit]:
    """The units that get a marker, whether they can be under it or not."""
    return [*waiting(scene, side), *left_out(scene, side)]


def _may_hide(scene: View, stage: Stage, unit: Unit) -> bool:
    models = members(scene, unit)
    return bool(models) and not has(models, Token.RESERVE) and stage.takes(unit.slot)


def _screened(scene: View, zone: BaseGeometry) -> BaseGeometry:
    """Where a vehicle can be hidden: in or close behind terrain, if the zone has any."""
    screens = [*features(scene.rules.terrain).values(), *(each.body.outline for each in bunkers(scene))]
    found = zone.intersection(shapely.union_all(screens).buffer(_SCREENED))
    # Where a screen only touches the zone there is a point or a line among the areas.
    found = found.buffer(0) if isinstance(found, shapely.GeometryCollection) else found
    return found if found.area > _LEAST_SCREEN else zone


def _posts(scene: View, unit: Unit) -> list[XY]:
    """The bunkers that have room for a squad on foot, and the spots behind the barricades."""
    models = members(scene, unit)
    if len(models) <= 2 or card(scene, models[0]).sort is not Sort.INFANTRY or transport_of(scene, unit):
        return []
    roomy = [each.body.point[:2] for each in bunkers(scene) if len(models) <= card(scene, each).capacity]
    return [*roomy, *lees(scene, unit.side)]


def _usual_point(scene: View, unit: Unit, there: bool, region: BaseGeometry, fits: Callable[[Point], bool]) -> Point:
    """Troops man the works or take cover, everyone spreads out, and decoys go toward the enemy."""
    chart, taken = map_of(scene), [each.point for each in own_markers(scene, unit.side)]
    enemy = (chart.zone(1 - unit.side) or chart.table).centroid
    hides_troops = there and not is_armoured(scene, unit)

    def score(point: Point) -> float:
        sheltered = hides_troops and shelter_at(scene.rules.terrain, _PROBE.at(point)) is not None
        room = min((flat(point, each) for each in taken), default=9)
        inside = min(region.boundary.distance(shapely.Point(point[:2])), 2) if there else 0
        return 4 * sheltered + 1.5 * min(room, 7) + inside - flat(point, (enemy.x, enemy.y)) / (5 if there else 3)

    def points(spots: Iterable[XY]) -> list[Point]:
        return [(round(x, 2), round(y, 2), 0.0) for x, y in spots]

    if post := next(filter(fits, points(_posts(scene, unit) if there else ())), None):
        return post
    rng = Random(f"{unit.id} {scene.state.dice_rolled} {taken}")
    return max(points(spots_in(region, rng, 60)), key=lambda point: (fits(point), score(point)))


def _place(play: Game, unit: Unit, there: bool) -> Flow[Point]:
    chart, counters = map_of(play), play.state.sides[unit.side].counters
    zone = chart.zone(unit.side) if chart.zone(unit.side).area else chart.table
    region = _screened(play, zone) if there and (is_armoured(play, unit) or transport_of(play, unit)) else zone
    ground, taken = ground_for(play.rules.terrain, _PROBE, Gait()), own_markers(play, unit.side)

    def refusal(_: int | None, point: Point) -> str | None:
        if point[2] or not shapely.intersects_xy(region, *point[:2]):
            return "The marker goes on the ground, in the shaded area."
        if any(flat(point, each.point) < 1 for each in taken):
            return "Another marker is there."
        return ground.why_not_stand(point)

    usual = _usual_point(play, unit, there, region, lambda point: not refusal(None, point))
    if counters.get(ON_ITS_OWN) or refusal(None, usual):
        return usual
    what = "where the unit hides" if there else "as a decoy, which may be a minefield or a booby trap"
    answer: tuple[None, Point] | str = yield Place(
        player=unit.side,
        kind="hide",
        title=f"Marker for {unit.name}",
        prompt=f"Put it {what}.",
        scene=play,
        region=region,
        refusal=refusal,
        options=(AUTO,),
        suggest=placement(None, usual),
        secret=True,
    )
    if isinstance(answer, str):
        counters[ON_ITS_OWN] = 1
        return usual
    return answer[1]


def _starts_hidden(unit: Unit) -> Flow[bool]:
    answer: str = yield Decision(
        player=unit.side,
        kind="hide",
        title=unit.name,
        prompt="Where does it start?",
        options=(Option("here", "On the table"), Option("reserve", "In reserve", "Its marker is a decoy.")),
        suggest="here",
        secret=True,
    )
    return answer == "here"


@STEPS.add
def hide(play: Game, number: int, side: int) -> Flow[None]:
    """One marker. The enemy sees none until all are down, so their order tells nothing."""
    stage, state, placed = play.rules.mission.setup[number], play.state, own_markers(play, side)
    left = [unit for unit in _marked(play, side) if all(unit is not each.unit for each in placed)]
    if not left:
        spots = sorted(each.point for each in placed)
        state.markers, state.notes[HIDER] = tuple(map(Marker, range(len(spots)), spots)), (side,)
        play.heading(side, f"{play.rules.side_names[side]}: {plural(len(spots), 'hidden marker')}")
        return
    play.then(hide(number, side))
    able = [unit for unit in left if _may_hide(play, stage, unit)]
    unit, there = (able or left)[0], bool(able)
    last_chance = len(able) == 1 and not any(each.there for each in placed)
    optional = there and not last_chance and (stage.take is not Take.ALL or may_drop(play, unit))
    if optional and not state.sides[side].counters.get(ON_ITS_OWN):
        there = yield from _starts_hidden(unit)
    _write(state, side, [*placed, Hidden(unit, (yield from _place(play, unit, there)), there)])


@STEPS.add
def reveal(play: Game) -> None:
    for side in (0, 1):
        if shown := own_markers(play, side):
            play.reveal(side, HIDDEN)
            play.heading(side, "The hidden set-up is revealed")
            hold_back(play, [each.unit for each in shown if not each.there])
            play.then(*(turn_up(side, *each.row) for each in sorted(shown, key=lambda each: not each.there)))


@STEPS.add
def turn_up(play: Game, side: int, number: int, x: int, y: int, there: int) -> Flow[None]:
    spot, chart, unit = (x / 100, y / 100), map_of(play), play.rules.units[number]
    play.state.markers = tuple([each for each in play.state.markers if each.point[:2] != spot])
    if not there:
        yield from lay_mine(play, side, spot)
    elif unit in waiting(play, side):
        near = shapely.Point(spot).buffer(9).intersection(chart.table)
        regions = [chart.zone(side).intersection(near), near, chart.table]
        yield from set_down(
            play, unit, Site(regions, "One model goes on its marker.", at=spot, facing=forward(play, side))
        )


def guess(scene: View, state: State, side: int, rng: Random) -> None:
    """Makes up a side's secrets. The markers that can be seen are dealt among the units that have one."""
    guess_forces(scene, state, side, rng)
    stage = scene.rules.mission.stage(Do.HIDE)
    turning_up = any(step.name == turn_up().name for step in state.agenda)
    if stage and is_hidden(scene, side) and not turning_up:
        army = _marked(scene, side)
        dealt = zip(rng.sample(army, len(army)), state.markers, strict=False)
        _write(state, side, [Hidden(unit, marker.point, _may_hide(scene, stage, unit)) for unit, marker in dealt])
