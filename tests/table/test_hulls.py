import math
from random import Random

import numpy as np
import pytest
import shapely

from tests.parade import FOOT, TRACKS, Parade, R, patch, town, wall
from wargame.table.bases import Bases
from wargame.table.coherency import gaps, groups, links, strays, touching
from wargame.table.geometry import flat, gap
from wargame.table.ground import ground_for
from wargame.table.lanes import Lanes, Survey
from wargame.table.overlaps import overlaps
from wargame.table.paths import Paths
from wargame.table.pausing import finished


def scatter(table, rng, count, size=14):
    return [
        table.add(20 + rng.random() * size, 15 + rng.random() * size, hull=rng.uniform(0, 6) if k % 4 == 0 else None)
        for k in range(count)
    ]


def path(table, body, goal, gait=FOOT):
    return Paths(ground_for(table.terrain, body, gait), body, table.play.crowd()).through([(*goal, 0.0)], 40)


def test_groups_come_largest_first_and_strays_are_the_rest():
    table = Parade()
    pair, chain = table.block(5, 5, 2), table.block(20, 5, 4, pitch=2 * R + 2)
    assert groups(pair + chain, 2) == [chain, pair]
    assert strays(pair + chain, 2) == [0, 1]
    assert len(groups(chain, 1.99)) == 4
    assert {(a.id, b.id) for a, b in links(pair + chain, 2)} == {(0, 1), (2, 3), (3, 4), (4, 5)}
    assert groups([], 2) == strays([], 2) == links([], 2) == touching([], pair) == []


def test_batches_agree_with_single_measurements():
    bodies = scatter(Parade(), Random(1), 24)
    assert gaps(bodies, bodies) == pytest.approx(np.array([[gap(a, b) for b in bodies] for a in bodies]))
    assert touching(bodies, bodies, 1) == [(a.id, b.id) for a in bodies for b in bodies if a != b and gap(a, b) <= 1]


def test_hulls_overlap_by_their_outlines():
    bodies, bases = tuple(scatter(Parade(), Random(2), 30)), Bases()
    for a in bodies:
        assert bases.overlapping(a, bodies) == [b for b in bodies if a != b and overlaps(a, b)]
        for b in bodies:
            if a.outline.intersection(b.outline).area > 0.01 or a.outline.distance(b.outline) > 0.01:
                assert overlaps(a, b) == a.outline.intersects(b.outline)


def test_a_base_and_a_hull_push_each_other_clear():
    table = Parade()
    tank, man = table.add(20, 20, hull=0.0), table.add(20, 21.7)
    assert Bases().push_clear(man, (tank,)) == pytest.approx((20, 21.5 + R), abs=0.001)
    assert Bases().push_clear(tank, (man,)) == pytest.approx((20, 20.2 - R), abs=0.001)


def test_the_whole_hull_must_be_clear():
    table = Parade(wall((30, 10), (30, 30)))
    tank, _ = table.add(10, 10, hull=0.0), table.add(20, 20)

    def why_not(x, y, angle):
        there = tank.at((x, y, 0.0)).turned(angle)
        return table.play.why_not_stand(there, ground_for(table.terrain, tank, TRACKS), table.play.crowd())

    for x, y, fault in ((28, 20, "inside the wall"), (2, 20, "off the table"), (22.2, 20, "overlap Model 1")):
        assert fault in why_not(x, y, 0.0)
        assert why_not(x, y, math.pi / 2) is None


def test_a_path_hugs_a_hull_and_not_its_circle():
    table = Parade()
    tank, man = table.add(20, 20, hull=0.0), table.add(14, 21.5 + R)
    assert path(table, man, (26, 21.5 + R)).cost == pytest.approx(12)
    around = path(table, man.at((20, 16, 0.0)), (20, 24))
    assert shapely.LineString(around.points).distance(tank.outline) == pytest.approx(R, abs=0.01)


def test_a_hull_passes_a_gap_of_its_width_and_low_walls_only():
    for width, passes in ((3.1, True), (2.9, False)):
        table = Parade(patch("impassable", 30, 10, 2, 20), patch("impassable", 30, 34 + width, 2, 28))
        assert bool(path(table, table.add(24, 21.5, hull=0.0), (36, 21.5), TRACKS)) == passes
    for height, passes in ((0.9, True), (1.6, False)):
        table = Parade(wall((30, 0), (30, 48), height))
        assert bool(path(table, table.add(24, 20, hull=0.0), (36, 20), TRACKS)) == passes


@pytest.mark.parametrize("seed", range(3))
def test_a_survey_finds_clear_ways_as_short_as_a_search_does(seed):
    rng, table = Random(seed), Parade(*town(seed))
    blockers, man = scatter(table, rng, 8, 22), table.add(0, 0)
    lanes = Lanes(ground_for(table.terrain, man, TRACKS), blockers)
    spots = np.array([(rng.uniform(20, 42), rng.uniform(15, 37)) for _ in range(60)])
    starts, ends = np.array_split(spots[lanes.open_at(spots)][:30], 2)
    each = np.arange(15)
    survey = finished(Survey(lanes, starts, np.full(15, 40.0), ends, each, each).run())
    solids = [hull.prism.polygon for hull in lanes.ground.in_the_way if not hull.is_area and hull.bottom < 1]
    solid = shapely.union_all(solids + [body.outline for body in blockers])
    for trip in each:
        route, searched = survey.route(trip), path(table, man.at((*starts[trip], 0.0)), ends[trip], TRACKS)
        assert flat(route.end, ends[trip]) == 0
        assert route.cost < searched.cost + 0.05
        assert shapely.LineString(route.points).distance(solid) > R - 0.003
