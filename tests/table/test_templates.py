"""How much of a base the blast markers and the flame cover."""

import math

import pytest

from wargame.table.geometry import Body, hulled
from wargame.table.templates import Blast, Flame


def base(x, y=0.0, z=0.0):
    """An inch across."""
    return Body(0, x, y, z, 0.5, 0.35, 1.3)


@pytest.mark.parametrize(
    ("across", "x", "covered"),
    [
        (3, 1, "wholly"),
        (3, 1.01, "partly"),
        (3, 1.99, "partly"),
        (3, 2, None),
        (5, 2, "wholly"),
        (5, 2.01, "partly"),
        (5, 2.99, "partly"),
        (5, 3, None),
    ],
)
def test_a_base_that_only_touches_the_rim_is_wholly_inside_or_wholly_outside(across, x, covered):
    assert Blast((0, 0, 0), across).covers(base(x)) == covered


@pytest.mark.parametrize(("z", "covered"), [(0.4, None), (0.5, "wholly"), (5.5, "wholly"), (5.6, None)])
def test_a_blast_reaches_as_far_up_and_down_as_sideways(z, covered):
    assert Blast((0, 0, 3), 5).covers(base(0, z=z)) == covered


def test_a_blasts_outline_is_its_circle():
    assert Blast((4, 6, 0), 5).outline.bounds == pytest.approx((1.5, 3.5, 6.5, 8.5))


def test_a_flame_starts_at_the_rim_and_is_eight_inches_by_two_and_a_half():
    assert Flame(base(0), base(3)).outline.bounds == pytest.approx((0.5, -1.25, 8.5, 1.25))
    assert Flame(base(0), base(0, -20)).outline.bounds == pytest.approx((-1.25, -8.5, 1.25, -0.5))


@pytest.mark.parametrize(
    ("x", "y", "covered"),
    [
        (1.5, 0, "partly"),
        (5, 0, "wholly"),
        (7.9, 0, "wholly"),
        (8.1, 0, "partly"),
        (8.9, 0, "partly"),
        (9.1, 0, None),
        (7.25, 1.7, "partly"),
        (7.25, 1.8, None),
        (2, 1, None),
        (-1, 0, None),
    ],
)
def test_a_flame_is_narrow_at_its_tip_and_broad_at_its_head(x, y, covered):
    assert Flame(base(0), base(5)).covers(base(x, y)) == covered


def test_a_level_flame_passes_under_a_floor():
    assert Flame(base(0), base(5)).covers(base(6, z=3)) is None


def test_a_tilted_flame_is_shorter_from_above_and_passes_over_those_beneath():
    flame = Flame(base(0), base(4.5, z=3))
    assert flame.outline.bounds[2] == pytest.approx(0.5 + 8 * 4 / math.hypot(4, 3), abs=0.01)
    assert (flame.covers(base(4.5, z=3)), flame.covers(base(4.5))) == ("wholly", None)


@pytest.mark.parametrize("x", [0.5, 0.7, 1.0])
def test_a_flame_reaches_a_target_straight_below(x):
    assert Flame(base(0, z=3), base(x)).covers(base(x))


def hull(x, y=0.0, angle=0.0, length=6):
    return hulled(1, length, length / 2, 2).at((x, y, 0)).turned(angle)


def test_a_blast_covers_a_hull_by_its_box():
    blast = Blast((0, 0, 0), 5)
    assert [blast.covers(hull(x)) for x in (0, 5.4, 5.5)] == ["partly", "partly", None]
    assert blast.covers(hull(4.1, angle=math.pi / 2)) is None
    assert blast.covers(hull(0, length=4)) == "wholly"
    assert [Blast((0, 0, z), 3).covers(hull(0)) for z in (3, 4)] == ["partly", None]


def test_a_flame_covers_a_hull_by_its_box():
    flame = Flame(base(0), base(6))
    assert [flame.covers(hull(x)) for x in (6, 11.4, 11.6)] == ["partly", "partly", None]
    assert flame.covers(hull(7, 2.9)) is None
    assert flame.covers(hull(7, length=1.5)) == "wholly"


def test_a_flame_starts_at_a_gun_or_at_the_rim_of_a_hull():
    from_gun = Flame(Body(1, 0, 0, 2, 0, 0, 0), base(7))
    assert from_gun.outline.bounds[::2] == pytest.approx((0, 8))
    assert from_gun.covers(base(1)) == "partly"
    assert Flame(hull(0), base(0, 7)).tip == pytest.approx((0, 1.5))
