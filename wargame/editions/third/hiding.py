"""Hidden set-up: a marker for every unit, and what each turns out to be."""

from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.basics import STEPS, Game, View, bunkers, has, is_armoured, members
from wargame.editions.third.cards import Unit
from wargame.editions.third.deployment import DEEP_STRIKER
from wargame.editions.third.grounds import map_of, outline_of
from wargame.editions.third.mines import lay_mine
from wargame.editions.third.missions import Special, Take
from wargame.editions.third.setting_down import (
    AUTO,
    ON_ITS_OWN,
    Site,
    can,
    hold_back,
    set_down,
    spots_in,
    transport_of,
    waiting,
)
from wargame.editions.third.words import Token
from wargame.engine.decisions import Decision, Option
from wargame.engine.hooks import Flow
from wargame.engine.placing import Place, placement
from wargame.engine.state import Marker, State
from wargame.table.cover import shelter_at
from wargame.table.geometry import Body, Point, flat
from wargame.table.ground import Gait, ground_for

HIDDEN, SHOWN = "hidden", "shown"
"""Each holds rows of a unit's id, its marker's x and y in hundredths of an inch, and 1 if the unit is really there."""
HIDER = "hider"
_SCREENED, _SPACED = 3.0, 2.0


def rows(flat_rows: tuple[int, ...]) -> list[tuple[int, ...]]:
    return [flat_rows[n : n + 4] for n in range(0, len(flat_rows), 4)]


def own_markers(scene: View, side: int) -> list[tuple[Unit, Point, bool]]:
    """As far as the scene knows them."""
    known = rows(scene.state.sides[side].secrets.get(HIDDEN, ()))
    return [(scene.rules.units[unit], (x / 100, y / 100, 0.0), bool(there)) for unit, x, y, there in known]


def _screened(scene: View, zone: BaseGeometry) -> BaseGeometry:
    """Where a vehicle can be hidden: in or close behind terrain, if the zone has any."""
    terrain = scene.rules.terrain
    pieces = [outline_of(terrain, n) for n, piece in enumerate(terrain.battlefield.terrain) if piece.kind != "road"]
    near = shapely.union_all([*filter(None, pieces), *(each.body.outline for each in bunkers(scene))]).buffer(_SCREENED)
    return found if (found := zone.intersection(near)).area > 60 else zone


def _place(play: Game, side: int, unit: Unit, there: bool, auto: bool) -> Flow[Point | None]:
    chart, taken = map_of(play), [point for _, point, _ in own_markers(play, side)]
    zone = chart.zone(side) if chart.zone(side).area else chart.table
    region = _screened(play, zone) if there and (is_armoured(play, unit) or transport_of(play, unit)) else zone
    ground = ground_for(play.rules.terrain, Body(-1, 0, 0, 0, 0.5, 0.4, 1.0), Gait())

    def refusal(_: int | None, point: Point) -> str | None:
        if point[2] or not shapely.intersects_xy(region, *point[:2]):
            return "The marker goes on the ground, in the shaded area."
        return (
            "Another marker is there." if any(flat(point, each) < 1 for each in taken) else ground.why_not_stand(point)
        )

    enemy = chart.zone(1 - side).centroid if chart.zone(1 - side).area else chart.table.centroid

    def score(point: Point) -> float:
        sheltered = (
            there and not is_armoured(play, unit) and shelter_at(play.rules.terrain, Body(-1, *point, 0.5, 0.4, 1.0))
        )
        room = min((flat(point, each) for each in taken), default=9)
        return 4 * bool(sheltered) + 1.5 * min(room, 7) - flat(point, (enemy.x, enemy.y)) / (5 if there else 3)

    rng = Random(f"{unit.id} {play.state.dice_rolled} {taken}")
    spots = [(round(x, 2), round(y, 2), 0.0) for x, y in spots_in(region, rng, 60)]
    usual = max(spots, key=lambda point: (not refusal(None, point), score(point)))
    if auto or refusal(None, usual):
        return usual
    what = "where it hides" if there else "as a decoy, which may be a minefield or a booby trap"
    answer: tuple[None, Point] | str = yield Place(
        player=side,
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
    play.state.sides[side].counters |= {ON_ITS_OWN: 1} if isinstance(answer, str) else {}
    return usual if isinstance(answer, str) else answer[1]


@STEPS.add
def hide(play: Game, number: int, side: int) -> Flow[None]:
    """One marker. The enemy sees none until all are down, so their order tells nothing."""
    stage, state, placed = play.rules.mission.setup[number], play.state, own_markers(play, side)
    left = [unit for unit in waiting(play, side) if unit not in [each for each, _, _ in placed]]
    if not left:
        spots = sorted(point for _, point, _ in placed)
        state.markers, state.notes[HIDER] = tuple(map(Marker, range(len(spots)), spots)), (side,)
        return
    play.then(hide(number, side))
    able = [u for u in left if not has(members(play, u), Token.RESERVE) and (not stage.slots or u.slot in stage.slots)]
    unit, auto = (able or left)[0], bool(state.sides[side].counters.get(ON_ITS_OWN))
    drops = Special.DEEP_STRIKE in play.rules.mission.rules and can(play, unit, DEEP_STRIKER)
    needed = len(able) == 1 and not any(there for _, _, there in placed)
    there = bool(able)
    if there and not auto and not needed and (stage.take is not Take.ALL or drops):
        options = (Option("here", "On the table"), Option("reserve", "In reserve", "Its marker is a decoy."))
        ask = Decision(
            player=side,
            kind="hide",
            title=unit.name,
            prompt="Where does it start?",
            options=options,
            suggest="here",
            secret=True,
        )
        there = (yield ask) == "here"
    point = yield from _place(play, side, unit, there, auto)
    assert point
    secrets = state.sides[side].secrets
    secrets[HIDDEN] = (*secrets.get(HIDDEN, ()), unit.id, round(100 * point[0]), round(100 * point[1]), int(there))


@STEPS.add
def reveal(play: Game) -> None:
    for side in (0, 1):
        if HIDDEN in play.state.sides[side].secrets:
            play.heading(side, "The hidden set-up is revealed")
            shown = rows(play.reveal(side, HIDDEN))
            hold_back(play, [play.rules.units[unit] for unit, _, _, there in shown if not there])
            play.then(*(turn_up(side, *row) for row in sorted(shown, key=lambda row: -row[3])))


@STEPS.add
def turn_up(play: Game, side: int, unit: int, x: int, y: int, there: int) -> Flow[None]:
    spot, chart = (x / 100, y / 100), map_of(play)
    play.state.markers = tuple([each for each in play.state.markers if each.point[:2] != spot])
    if there:
        zone, near = chart.zone(side), shapely.Point(spot).buffer(9)
        regions = [zone.intersection(near), near.intersection(chart.table), chart.table]
        yield from set_down(play, play.rules.units[unit], Site(regions, "One model goes on its marker.", at=spot))
    else:
        yield from lay_mine(play, side, spot)


def guess(scene: View, state: State, side: int, rng: Random) -> None:
    """Deals the markers that can be seen among the units that might be under them."""
    if state.notes.get(HIDER) == (side,) and state.markers and not any(step.name == "turn_up" for step in state.agenda):
        army = waiting(scene, side)
        dealt = zip(rng.sample(army, len(army)), state.markers, strict=False)
        found = [
            (u.id, round(100 * m.point[0]), round(100 * m.point[1]), not has(members(scene, u), Token.RESERVE))
            for u, m in dealt
        ]
        state.sides[side].secrets[HIDDEN] = tuple([int(each) for row in found for each in row])
