"""Cover saves, and vehicles that are hull down."""

import math

import pytest

from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.table.cover import cover_of, hull_down, shelter_at
from wargame.table.geometry import Body, hulled
from wargame.table.terrain import Terrain

WEST, EAST = (2, 24, 1.2), (70, 24, 1.2)


def terrain(*pieces):
    return Terrain(parse(Battlefield, {"name": "Test", "size": [72, 48], "terrain": list(pieces)}))


def area(kind, **more):
    return {"kind": kind, "outline": [[20, 10], [34, 10], [34, 38], [20, 38]], **more}


def run(kind, end=38, **more):
    return {"kind": kind, "line": [[20, 10], [20, end]], "thickness": 0.2, **more}


def man(x, y=24.0, z=0.0):
    return Body(0, x, y, z, 0.5, 0.35, 1.3)


def tank(x, y=24.0, number=9):
    return hulled(number, 6, 4, 2).at((x, y, 0))


@pytest.mark.parametrize(
    ("piece", "cover", "masks"),
    [
        (area("wood", dense=False), (5, "wood"), "wood"),
        (area("ruin"), (5, "ruin"), "ruin"),
        (area("rubble"), (5, "rubble"), None),
        (area("crops"), (6, "crops"), None),
        (area("trench"), (4, "trench"), None),
        ({"kind": "crater", "at": [27, 24], "radius": 4}, (5, "crater"), None),
        (area("difficult", name="reeds", cover=6), (6, "reeds"), None),
        (area("difficult"), None, None),
        (area("water"), None, None),
    ],
)
def test_an_area_shelters_from_every_side(piece, cover, masks):
    field = terrain(piece)
    assert shelter_at(field, man(27)) == cover_of(field, WEST, man(27)) == cover_of(field, EAST, man(27)) == cover
    assert shelter_at(field, man(19.8)) is cover_of(field, WEST, man(19.8)) is None
    assert hull_down(field, WEST, tank(27)) == masks


@pytest.mark.parametrize(
    ("piece", "save"),
    [(run("barricade"), 5), (run("hedge"), 6), (run("fence"), 6), (run("wall", windows=True, cover=4), 4)],
)
def test_a_wall_covers_those_close_behind_it(piece, save):
    field = terrain(piece)
    assert cover_of(field, WEST, man(21.05)) == (save, piece["kind"])
    assert cover_of(field, WEST, man(21.2)) is None
    assert cover_of(field, EAST, man(21.05)) is None
    assert cover_of(field, WEST, man(21.05, z=4)) is None
    assert shelter_at(field, man(21.05)) is None
    assert hull_down(field, WEST, tank(24)) == (piece["kind"] if save < 6 else None)
    assert hull_down(field, WEST, tank(25)) is hull_down(field, EAST, tank(24)) is None


def test_the_best_save_wins():
    field = terrain(area("crops"), run("barricade"))
    assert (cover_of(field, WEST, man(21)), cover_of(field, EAST, man(21))) == ((5, "barricade"), (6, "crops"))


def test_a_corner_covers_a_man_but_must_mask_more_of_a_tank():
    assert cover_of(terrain(run("wall", 23.7)), WEST, man(20.7))
    assert not cover_of(terrain(run("wall", 23.4)), WEST, man(20.7))
    assert hull_down(terrain(run("wall", 23.5)), WEST, tank(23.2))
    assert not hull_down(terrain(run("wall", 22.6)), WEST, tank(23.2))


def test_a_hull_is_cover_except_from_its_own_guns():
    field, hulls = terrain(), [tank(20)]
    assert cover_of(field, WEST, man(23.8), hulls) == (5, "vehicle")
    assert cover_of(field, EAST, man(23.8), hulls) is None
    assert cover_of(field, (20, 24, 2), man(23.8), hulls) is None
    assert cover_of(field, WEST, man(23.8), [tank(20).turned(math.pi / 2)]) is None
    assert hull_down(field, WEST, tank(26.5, number=1), hulls) == "wreck"
    assert hull_down(field, WEST, hulls[0], hulls) is None


def test_the_crest_of_a_hill_covers_the_far_slope_but_not_the_near():
    field = terrain(area("hill"))
    assert cover_of(field, WEST, man(32.7)) == (5, "hill crest")
    assert cover_of(field, EAST, man(32.7)) is None
    assert cover_of(field, WEST, man(22.6)) is None
    assert hull_down(field, WEST, tank(33)) == "hill crest"
    assert hull_down(field, EAST, tank(33)) is None


def test_a_flat_roof_shelters_only_those_on_it():
    field = terrain({"kind": "building", "at": [20, 24], "roof": True, "fortified": True})
    assert shelter_at(field, man(20, z=3)) == (4, "building roof")
    assert shelter_at(field, man(23.5)) is None
    assert cover_of(field, WEST, man(23.5)) == (4, "building")
