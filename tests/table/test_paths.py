import math
from itertools import pairwise

import pytest
import shapely
from hypothesis import given

from tests.table.test_sight import body, crowds, terrain
from wargame.files.library import library
from wargame.table.bases import Bases
from wargame.table.geometry import flat
from wargame.table.ground import Gait, ground_for
from wargame.table.paths import Paths
from wargame.table.terrain import terrain_of

FOOT = Gait(leap=1.5)
R = 0.63
FLOOR = [[10, 8], [16, 8], [16, 14], [10, 14]]
PLATFORM = {"kind": "ruin", "outline": FLOOR, "floors": [{"outline": FLOOR, "height": 3}]}


def route(field, start, goal, others=(), gait=FOOT, limit=40, **more):
    mover = body(*start)
    return Paths(ground_for(field, mover, gait), mover, others, **more).through([(*goal, 0.0)[:3]], limit)


def wall(x, y=(0, 22), **more):
    return {"kind": "wall", "line": [[x, y[0]], [x, y[1]]], **more}


def band(kind, left, right, top=0, bottom=22):
    return {"kind": kind, "outline": [[left, top], [right, top], [right, bottom], [left, bottom]]}


def round_a_disc(distance, radius):
    """The exact shortest way past a disc that lies midway between two points, each `distance` from its centre."""
    return 2 * (math.sqrt(distance**2 - radius**2) + radius * math.asin(radius / distance))


def test_open_ground_is_a_straight_line():
    assert route(terrain(), (5, 5), (8, 9)).cost == pytest.approx(5)


def test_a_path_is_refused_past_its_limit():
    assert route(terrain(), (5, 5), (11.0005, 5), limit=6)
    assert route(terrain(), (5, 5), (11.01, 5), limit=6) is None


def test_a_path_bends_round_a_model():
    found = route(terrain(), (5, 11), (11, 11), [body(8, 11, number=1)])
    assert found.cost == pytest.approx(round_a_disc(3, 2 * R), abs=0.04)


def test_a_path_keeps_its_berth_from_a_shunned_model():
    foe = body(10, 11, number=1)
    found = route(terrain(), (5, 11), (15, 11), [foe], shunned=[foe], berth=1)
    assert found.cost == pytest.approx(round_a_disc(5, 2 * R + 1), abs=0.05)


def test_a_base_fits_only_through_a_gap_as_wide_as_itself():
    def through(opening):
        pieces = band("impassable", 9, 10, 0, 11 - opening / 2), band("impassable", 9, 10, 11 + opening / 2, 22)
        return route(terrain(*pieces), (5, 8), (14, 8))

    assert through(2 * R + 0.02)
    assert through(2 * R - 0.02) is None


def test_a_wall_is_climbed_up_and_down():
    assert route(terrain(wall(10, height=2)), (8, 11), (12, 11)).cost == pytest.approx(4 + 2 + 2)


def test_a_short_wall_is_walked_round_when_that_is_shorter():
    found = route(terrain(wall(10, (10, 12), height=3)), (7, 11), (13, 11))
    assert {z for _, _, z in found.points} == {0}
    assert 6 < found.cost < 7.3


@pytest.mark.parametrize(("height", "cost"), [(1.4, 4), (1.5, 7)])
def test_a_barrier_lower_than_the_leap_is_free(height, cost):
    assert route(terrain(wall(10, height=height)), (8, 11), (12, 11)).cost == pytest.approx(cost)


def test_climbing_on_to_a_container_counts_its_height():
    field = terrain({"kind": "container", "at": [12, 11], "height": 2.4})
    assert route(field, (7, 11), (12, 11, 2.4)).cost == pytest.approx(5 + 2.4)


def test_a_floor_needs_a_wall_or_a_ladder_to_climb():
    assert route(terrain(PLATFORM), (7, 11), (12, 11, 3)) is None
    ladder = {"kind": "ladder", "at": [9.9, 11], "angle": 90}
    assert route(terrain(PLATFORM, ladder), (7, 11), (12, 11, 3)).cost == pytest.approx(5 + 3)


def test_a_model_under_a_floor_goes_out_to_the_ladder_and_back():
    field = terrain(PLATFORM, {"kind": "ladder", "at": [9.9, 11], "angle": 90})
    assert route(field, (12, 11), (12, 11, 3)).cost == pytest.approx(2 * (2 + R) + 3, abs=0.05)


def test_a_model_walks_beneath_a_floor():
    assert route(terrain(PLATFORM), (7, 11), (19, 11)).cost == pytest.approx(12)


@pytest.mark.parametrize("kind", ["difficult", "dangerous"])
def test_slow_ground_counts_double_while_the_base_touches_it(kind):
    found = route(terrain(band(kind, 8, 10)), (5, 11), (13, 11))
    assert found.cost == pytest.approx(8 + 2 + 2 * R, abs=0.01)
    assert any(stride.hazard for stride in found.strides) == (kind == "dangerous")


def test_flying_ignores_all_but_impassable_ground():
    fly = Gait(flies=True)
    assert route(terrain(wall(8), PLATFORM), (5, 11), (12, 11, 3), [body(6.5, 11, number=1)], fly).cost == 7
    assert route(terrain(band("impassable", 8, 9)), (5, 11), (12, 11), gait=fly) is None


@given(crowds())
def test_a_found_path_touches_nothing_and_is_as_long_as_it_says(crowd):
    field, (mover, goal, *others) = crowd
    found = Paths(ground_for(field, mover, Gait()), mover, others).through([goal.point], 24)
    if found is None:
        return
    assert found.end == goal.point
    assert found.cost >= sum(math.dist(a, b) for a, b in pairwise(found.points)) - 1e-6
    for a, b in pairwise(found.points):
        track = shapely.LineString([a[:2], b[:2]]) if flat(a, b) else shapely.Point(a[:2])
        low, high = min(a[2], b[2]), max(a[2], b[2]) + mover.height
        for block in field.blocks:
            if low < block.top and block.bottom < high:
                assert block.polygon.distance(track) > R - 0.002
        for other in others:
            if low < other.z + other.height and other.z < high:
                assert shapely.Point(other.x, other.y).distance(track) > 2 * R - 0.002


@given(crowds())
def test_the_lazy_search_finds_what_the_whole_graph_does(crowd):
    field, (mover, goal, *others) = crowd
    paths = Paths(ground_for(field, mover, FOOT), mover, others)
    *_, whole = paths.flood([goal.point], 10)
    found = paths.through([goal.point], 10)
    assert (found.cost if found else math.inf) == pytest.approx(whole, abs=0.1)


def test_a_place_that_touches_a_wall_is_reached_round_its_corner():
    mover = body(19.6025, 7.735)
    paths = Paths(ground_for(terrain_of(library().battlefields["ash-shrine"]), mover, FOOT), mover, [])
    assert paths.through([(15.6193, 7.2268, 0)], 10).cost < 5


def test_bases_may_touch_but_not_overlap():
    bases, crowd = Bases(), (body(10, 10, number=1), body(10, 10, 3, number=2))
    assert bases.overlapping(body(10 + 2 * R, 10), crowd) == []
    assert bases.overlapping(body(10 + 2 * R - 0.01, 10), crowd) == [crowd[0]]
    assert bases.overlapping(body(10.5, 10), (body(20, 10, number=1),)) == []


def test_an_overlapping_base_is_pushed_into_contact():
    assert Bases().push_clear(body(10.5, 10), (body(10, 10, number=1),)) == pytest.approx((10 + 2 * R, 10), abs=0.001)
