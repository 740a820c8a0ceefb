import math
from dataclasses import replace

import pytest

from tests.table.test_paths import PLATFORM, R, band, route, wall
from tests.table.test_sight import body, terrain
from wargame.errors import DataError
from wargame.table.ground import Gait, ground_for
from wargame.table.sight import sight

WALK = Gait(leap=1, reach=0.4, scales=False, clamber=2, clamber_cost=2)
JUMP = replace(WALK, drop=math.inf, drop_rate=0.5, gap=6)
SCALE = replace(WALK, scales=True, wall_rate=2)
SOAR = Gait(flies=True, soars=True)
BOX = {"kind": "container", "at": [12, 11], "size": [4, 4], "height": 3}
LADDER = {"kind": "ladder", "at": [9.9, 11], "angle": 90}


def walkway(left, right, **more):
    return {"kind": "walkway", "line": [[left, 11], [right, 11]], **more}


def feats(found):
    return [(stride.feat, round(stride.span, 2)) for stride in found.strides if stride.feat]


@pytest.mark.parametrize(("height", "cost"), [(0.9, 4), (1, 6), (2, 6), (2.1, None)])
def test_a_barrier_is_leapt_clambered_or_too_high(height, cost):
    found = route(terrain(wall(10, height=height)), (8, 11), (12, 11), gait=WALK)
    assert (found and round(found.cost, 6)) == cost


def test_clambering_on_to_a_deck_costs_half():
    found = route(terrain(BOX | {"height": 1.5}), (7, 11), (12, 11, 1.5), gait=WALK)
    assert found.cost == pytest.approx(5 + 1)


def test_a_pipe_is_no_step_to_a_deck():
    assert route(terrain(PLATFORM, wall(9.5, height=1.5)), (7, 11), (12, 11, 3), gait=WALK) is None


def test_a_ladder_on_a_container_is_found_from_the_far_side():
    assert route(terrain(BOX), (17, 11), (12, 11, 3), gait=WALK) is None
    for gait in (WALK, JUMP):
        assert 15 < route(terrain(BOX, LADDER), (17, 11), (12, 11, 3), gait=gait).cost < 17
    assert 15 < route(terrain(BOX, LADDER), (12, 11, 3), (17, 11), gait=WALK).cost < 17


def test_a_wall_has_its_own_rate():
    assert route(terrain(BOX), (7, 11), (12, 11, 3), gait=SCALE).cost == pytest.approx(5 + 6)
    assert route(terrain(BOX, LADDER), (7, 11), (12, 11, 3), gait=SCALE).cost == pytest.approx(5 + 3)
    assert route(terrain(BOX, LADDER), (9, 13), (11, 12.9, 3), gait=SCALE).cost < 2 + 6


def test_gaits_that_differ_in_cost_share_their_geometry():
    field = terrain(PLATFORM, LADDER)
    slow, fast = (ground_for(field, body(5, 5), replace(WALK, clamber_cost=cost)) for cost in (2, 4))
    assert (slow.gait.clamber_cost, fast.gait.clamber_cost) == (2, 4)
    assert slow.ways_up is fast.ways_up
    assert slow.bends(slow.solids[0]) is fast.bends(fast.solids[0])


def test_a_short_move_from_the_foot_of_a_ladder_ends_on_the_deck():
    field = terrain(PLATFORM, LADDER)
    end = route(field, (10 - R - 0.05, 11), (10.1, 13.9, 3), gait=WALK).cut(4).end
    assert end[2] == 3
    assert ground_for(field, body(5, 5), WALK).why_not_stand(end) is None


@pytest.mark.parametrize("parapets", [[], ["right"]])
def test_a_path_along_a_walkway_can_be_stopped_on(parapets):
    field = terrain(*({"kind": "tower", "at": [x, 11]} for x in (5, 25)), walkway(8, 22, parapets=parapets))
    found, ground = route(field, (5, 13.5, 3), (25, 13.5, 3), gait=WALK), ground_for(field, body(5, 5), WALK)
    assert not any(ground.why_not_stand(found.cut(cost).end) for cost in range(6, 16))


def test_soaring_crosses_everything_and_pays_for_height():
    field = terrain(band("impassable", 7, 8), PLATFORM)
    up, down = route(field, (5, 11), (12, 11, 3), gait=SOAR), route(field, (12, 11, 3), (5, 11), gait=SOAR)
    assert up.cost == down.cost == 10
    assert up.cut(4).end == (9, 11, 0)
    assert down.cut(6).end == (9, 11, 0)


def test_a_drop_is_priced_and_marked():
    assert route(terrain(PLATFORM), (12, 11, 3), (7, 11), gait=WALK) is None
    found = route(terrain(PLATFORM), (12, 11, 3), (7, 11), gait=JUMP)
    assert found.cost == pytest.approx(5 + 1.5)
    assert feats(found) == feats(found.cut(6)) == feats(found.cut(3)) == [("drop", 3)]
    assert feats(found.cut(2)) == []


def test_a_ladder_a_clamber_and_a_step_are_no_feats():
    assert feats(route(terrain(PLATFORM, LADDER), (12, 11, 3), (7, 11), gait=WALK)) == []
    assert feats(route(terrain(BOX | {"height": 1.5}), (12, 11, 1.5), (7, 11), gait=WALK)) == []
    assert feats(route(terrain(BOX | {"height": 0.5}), (12, 11, 0.5), (7, 11), gait=JUMP)) == []


def test_a_leap_spans_the_gap_along_its_line():
    field = terrain(walkway(4, 10, width=8), walkway(13, 19, width=8))
    assert route(field, (8, 11, 3), (15, 11, 3), gait=WALK) is None
    found = route(field, (8, 11, 3), (15, 11, 3), gait=JUMP)
    assert found.cost == pytest.approx(7)
    assert feats(found) == [("leap", 3)]
    take_off = found.strides[[stride.feat for stride in found.strides].index("leap") - 1]
    assert take_off.end == pytest.approx((10 + R, 11, 3), abs=0.01)
    assert feats(route(field, (7.5, 8, 3), (15.5, 14, 3), gait=JUMP)) == [("leap", 3.75)]


def test_a_leap_to_a_lower_deck_is_a_drop_too():
    found = route(terrain(walkway(4, 10, height=6), walkway(13, 19)), (8, 11, 6), (15, 11, 3), gait=JUMP)
    assert found.cost == pytest.approx(7 + 1.5)
    assert feats(found) == [("leap", 3), ("drop", 3)]


def test_very_difficult_ground_counts_four_times():
    field = terrain(band("very difficult", 8, 10), band("difficult", 8, 10))
    assert field.areas[0].name == "very difficult ground"
    assert route(field, (5, 11), (13, 11)).cost == pytest.approx(8 + 3 * (2 + 2 * R), abs=0.01)


@pytest.mark.parametrize(("height", "cost"), [(0.9, 4), (1.5, 6)])
def test_a_wall_on_a_floor_is_measured_from_it(height, cost):
    field = terrain(PLATFORM, wall(13, (8, 14), bottom=3, height=height))
    assert route(field, (11, 11, 3), (15, 11, 3), gait=WALK).cost == pytest.approx(cost)
    assert route(field, (11, 11), (15, 11), gait=WALK).cost == pytest.approx(4)
    assert sight(field, body(10.2, 11, 3), body(14, 11, 3, 1)).obscured
    assert not sight(field, body(10.2, 11), body(14, 11, 0, 1)).obscured


def test_a_tower_must_rise():
    with pytest.raises(DataError, match="above its bottom"):
        terrain({"kind": "tower", "at": [5, 5], "bottom": 3, "height": 3})
