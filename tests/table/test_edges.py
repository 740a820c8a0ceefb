import pytest
import shapely

from tests.table.test_gaits import walkway
from tests.table.test_paths import R
from tests.table.test_sight import body, terrain
from wargame.table.edges import floor_below, over_the_edge

TOWER = {"kind": "tower", "at": [10, 11], "size": [8, 8]}


def test_a_base_near_an_edge_goes_straight_over_it():
    field = terrain(TOWER)
    assert over_the_edge(field, body(13 - R, 11, 3), 1) == pytest.approx((14 + R, 11), abs=0.03)
    assert over_the_edge(field, body(12.9 - R, 11, 3), 1) is None
    assert over_the_edge(field, body(13.5, 11), 1) is None


@pytest.mark.parametrize(
    "pieces",
    [
        [TOWER | {"parapets": ["east"]}],
        [TOWER, {"kind": "wall", "line": [[14, 7], [14, 15]], "height": 5}],
        [TOWER, walkway(14, 22, width=8)],
        [TOWER, walkway(14, 22, width=8, height=2.4)],
        [TOWER, {"kind": "container", "at": [16, 11], "size": [4, 8], "height": 6}],
    ],
)
def test_a_guarded_edge_is_no_edge(pieces):
    field = terrain(*pieces)
    assert over_the_edge(field, body(13, 11, 3), 1) is None
    assert over_the_edge(field, body(7, 11, 3), 1) == pytest.approx((6 - R, 11), abs=0.03)


def test_a_low_deck_has_no_edge():
    assert over_the_edge(terrain(TOWER | {"height": 0.9}), body(13.5, 11, 0.9), 1) is None


def test_a_walkway_is_left_by_its_open_side():
    field = terrain(walkway(4, 20, parapets=["left"]))
    assert over_the_edge(field, body(12, 10.8, 3), 1) == pytest.approx((12, 12.2 + R), abs=0.03)


def test_a_fall_at_an_inside_corner_clears_both_decks():
    field = terrain(TOWER, walkway(14, 22))
    place = shapely.Point(over_the_edge(field, body(13.9, 12.1, 3), 1))
    assert all(R < deck.polygon.distance(place) < R + 0.05 for deck in field.decks)


def test_the_floor_below_is_the_highest_that_is_not_above():
    field = terrain(TOWER, walkway(4, 20, height=6))
    assert [floor_below(field, 10, 11, z) for z in (0, 2, 3, 5.9, 6, 9)] == [0, 0, 3, 3, 6, 6]
    assert floor_below(field, 18, 11, 5) == 0
