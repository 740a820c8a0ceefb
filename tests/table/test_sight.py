import math

import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

from wargame.files.library import library
from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.table.geometry import Body, flat
from wargame.table.glances import sees
from wargame.table.ground import Gait, ground_for
from wargame.table.shadows import unseen_ground
from wargame.table.sight import COLUMNS, EYE, GLIMPSE, LEANS, ROWS, sight
from wargame.table.terrain import Terrain, terrain_of

TERRAINS = [terrain_of(field) for _, field in library().battlefields.items()]


def terrain(*pieces):
    return Terrain(parse(Battlefield, {"name": "Test", "size": [30, 22], "terrain": list(pieces)}))


def body(x, y, z=0.0, number=0, height=1.5):
    return Body(number, x, y, z, 0.63, 0.44, height)


def wall(x, **more):
    return {"kind": "wall", "line": [[x, 5], [x, 17]], **more}


def reference_fraction(field, a, b, others):
    """Ray by ray, in shapely."""
    solids = [(prism.polygon, prism.bottom, prism.top) for prism in field.screens]
    solids += [(shapely.Point(o.x, o.y).buffer(o.girth, 256), o.z, o.z + o.height) for o in others]
    nx, ny = (a.y - b.y) / flat(a.point, b.point), (b.x - a.x) / flat(a.point, b.point)
    eye_z, best = a.z + EYE * a.height, 0
    for lean in LEANS:
        eye, seen = (a.x + nx * lean * a.girth, a.y + ny * lean * a.girth), 0
        for column in COLUMNS:
            ray = shapely.LineString([eye, (b.x + nx * column * b.girth, b.y + ny * column * b.girth)])
            cuts = [
                ([math.dist(eye, end) / ray.length for end in ray.intersection(shape).coords], bottom, top)
                for shape, bottom, top in solids
                if ray.intersects(shape)
            ]
            for row in ROWS:
                rise = b.z + row * b.height - eye_z
                seen += not any(
                    min(eye_z + t * rise for t in ts) < top and max(eye_z + t * rise for t in ts) > bottom
                    for ts, bottom, top in cuts
                )
        best = max(best, seen)
    return best / (len(COLUMNS) * len(ROWS))


@st.composite
def crowds(draw):
    field, rng = draw(st.sampled_from(TERRAINS)), draw(st.randoms(use_true_random=True))
    bodies = []
    while len(bodies) < 8:
        x, y = rng.uniform(1, 29), rng.uniform(1, 21)
        placed = body(x, y, rng.choice(field.surfaces(x, y)), len(bodies), rng.choice([1.0, 1.3, 1.5, 1.7]))
        apart = all(flat(placed.point, other.point) > 1.3 for other in bodies)
        if apart and not ground_for(field, placed, Gait()).why_not_stand(placed.point):
            bodies.append(placed)
    return field, bodies


@given(crowds())
def test_sight_agrees_with_plain_shapely(crowd):
    field, (a, b, *others) = crowd
    expected = reference_fraction(field, a, b, others)
    if expected == 0 and reference_fraction(field, b, a, others) > 0:
        expected = GLIMPSE
    assert sight(field, a, b, others).fraction == pytest.approx(expected)


@given(crowds())
def test_seeing_at_all_is_mutual(crowd):
    field, (a, *others) = crowd
    for b in others:
        assert sight(field, a, b).visible == sight(field, b, a).visible


@given(crowds())
def test_a_glance_sees_just_what_a_full_look_does(crowd):
    field, (a, *others) = crowd
    for b in others:
        assert sees(field, a, b, others) == sees(field, b, a, others) == sight(field, a, b, others).visible


@given(crowds())
def test_the_overlay_never_darkens_a_model_in_the_open(crowd):
    field, (a, *others) = crowd
    assume(a.id == 0 and int(a.x * 100) % 4 == 0)
    *_, dark = unseen_ground(field, a)
    for b in others:
        seen = sight(field, a, b._replace(z=0.0, height=a.height))
        if not seen.obscured:
            assert not shapely.contains_xy(dark, b.x, b.y)


def test_the_overlay_darkens_the_ground_behind_a_wall_but_not_behind_a_barricade():
    *_, dark = unseen_ground(terrain(wall(15), wall(5, kind="barricade")), body(10, 11))
    assert [bool(shapely.contains_xy(dark, x, 11)) for x in (2, 12, 20)] == [False, False, True]


def test_a_wall_hides_and_is_named():
    seen = sight(terrain(wall(15)), body(10, 11), body(20, 11, number=1))
    assert (seen.visible, seen.in_the_way[0].name) == (False, "wall")


def test_a_barricade_hides_more_of_the_model_that_stands_behind_it():
    field, near, far = terrain(wall(15, kind="barricade")), body(16, 11), body(3, 11, number=1)
    assert sight(field, far, near).fraction == pytest.approx(0.4)
    assert not sight(field, near, far).obscured


def test_a_window_shows_the_upper_body():
    field = terrain({"kind": "wall", "line": [[15, 9.8], [15, 12.2]], "windows": True})
    assert 0 < sight(field, body(5, 11), body(16, 11, number=1)).fraction < 0.7


def test_an_upper_floor_sees_over_a_wall_and_hides_those_beneath_it():
    floor = {"outline": [[2, 8], [8, 8], [8, 14], [2, 14]], "height": 3}
    field = terrain({"kind": "ruin", "outline": floor["outline"], "floors": [floor]}, wall(10, height=2))
    assert not sight(field, body(7.5, 11), body(20, 11, number=1)).visible
    assert sight(field, body(7.5, 11, 3), body(20, 11, number=1)).visible
    assert sight(field, body(5, 11, 3), body(4, 11, number=1)).in_the_way[0].name == "ruin floor"


def test_another_model_obscures():
    screen = body(19, 11, number=2)
    seen = sight(terrain(), body(10, 11), body(20.5, 11.3, number=1), [screen])
    assert (seen.visible, seen.obscured, seen.in_the_way) == (True, True, (screen,))
