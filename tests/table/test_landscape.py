"""Woods, hills, buildings and hulls: how they are read, and what can be seen past them."""

import math
import tomllib
from itertools import combinations
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
import shapely

from tests.conformance import check_bases
from wargame.errors import DataError
from wargame.schema import parse
from wargame.table import glances
from wargame.table.battlefield import Battlefield
from wargame.table.geometry import Body, flat, gap, hulled
from wargame.table.shadows import unseen_ground
from wargame.table.sight import EYE, sight
from wargame.table.sightlines import WAIST, lines_of_sight
from wargame.table.terrain import Role, Terrain
from wargame.ui.art.scenery import scenery

FOLDER = Path(__file__).parents[2] / "scenarios" / "40k-third" / "battlefields"


def terrain(*pieces, soil="grass"):
    return Terrain(parse(Battlefield, {"name": "Test", "size": [72, 48], "soil": soil, "terrain": list(pieces)}))


def shipped(path):
    data = tomllib.loads(path.read_text("utf-8"))
    del data["format"], data["version"]
    return Terrain(parse(Battlefield, data))


TABLES = {path.stem: shipped(path) for path in sorted(FOLDER.glob("*.toml"))}
each_table = pytest.mark.parametrize("field", TABLES.values(), ids=TABLES)


def band(kind, west, east, **more):
    return {"kind": kind, "outline": [[west, 10], [east, 10], [east, 38], [west, 38]], **more}


def man(x, y=24.0, z=0.0, number=0, height=1.3):
    return Body(number, x, y, z, 0.5, 0.35, height)


def tank(x, y=24.0, angle=0.0, number=9):
    return hulled(number, 6, 4, 2).at((x, y, 0)).turned(angle)


def spot(x, y, z, number=-1):
    return Body(number, x, y, z, 0, 0, 0)


def sees(field, a, b, blockers=()):
    """Both ways, and by every tracer."""
    b = b._replace(id=b.id or 1)
    answers = {bool(lines_of_sight(field, [p], [q], blockers)[0, 0]) for p, q in ((a, b), (b, a))}
    answers |= {sight(field, p, q, blockers).visible for p, q in ((a, b), (b, a))}
    answers.add(glances.sees(field, a, b, blockers))
    assert len(answers) == 1
    return answers.pop()


@pytest.mark.parametrize(
    ("a", "b", "seen"),
    [(5, 26.4, True), (5, 26.6, False), (5, 45, False), (22, 28.9, True), (22, 29.1, False), (5, 19, True)],
)
def test_sight_reaches_six_inches_in_a_wood_from_base_to_base(a, b, seen):
    assert sees(terrain(band("wood", 20, 40)), man(a), man(b)) == seen


def test_a_thin_wood_cannot_be_seen_through_even_from_a_hill():
    field = terrain(band("wood", 20, 21, dense=False), band("hill", 2, 12, height=6))
    assert not sees(field, man(7), man(25))
    assert sight(field, man(7), man(25)).in_the_way[0].name == "wood"


def test_models_in_two_woods_each_have_their_own_six_inches():
    assert sees(terrain(band("wood", 10, 20), band("wood", 30, 40)), man(15), man(35))


def test_one_arm_of_a_wood_hides_what_is_beyond_it_from_the_other():
    field = terrain(
        {"kind": "wood", "outline": [[10, 10], [30, 10], [30, 38], [28, 38], [28, 14], [12, 14], [12, 38], [10, 38]]}
    )
    assert sees(field, man(11), man(20))
    assert not sees(field, man(11), man(35))


def test_a_hull_is_seen_in_a_wood_by_its_nearest_part():
    field = terrain(band("wood", 20, 40))
    assert sees(field, man(5), tank(28.5))
    assert not sees(field, man(5), tank(29.5))


def test_only_dense_woods_and_steep_hills_slow_a_base():
    pieces = band("wood", 0, 5), band("wood", 6, 9, dense=False), band("hill", 10, 20), band("hill", 30, 40, steep=True)
    field = terrain(*pieces)
    assert [(area.piece, area.role) for area in field.areas] == [(0, Role.DIFFICULT), (3, Role.DIFFICULT)]
    assert (field.blocks, field.levels) == ([], [0])


def test_a_hill_rises_in_terraces_and_keeps_its_top_however_narrow():
    field = terrain(band("hill", 20, 40, height=3), band("hill", 50, 51, height=30))
    assert [field.elevation(x, 24) for x in (19, 21, 23, 30, 50.5)] == [0, 1, 2, 3, 30]


def test_a_hill_hides_what_is_behind_it_and_lifts_what_is_on_it():
    wall = {"kind": "wall", "line": [[45, 10], [45, 38]], "height": 2}
    field = terrain(band("hill", 20, 32, height=3), wall)
    assert not sees(field, man(5), man(40))
    assert sees(field, man(5), man(26))
    assert sees(field, man(26), man(65))
    assert not sees(field, man(40), man(65))


def test_a_wall_on_a_hill_rises_with_it():
    field = terrain(band("hill", 10, 50, height=3), {"kind": "wall", "line": [[30, 18], [30, 30]], "height": 2})
    assert not sees(field, man(25), man(35))


def test_a_hull_blocks_as_the_box_that_it_is():
    field = terrain()
    assert sees(field, man(10, 26.5), man(30, 26.5), [tank(20)])
    assert not sees(field, man(10, 26.5), man(30, 26.5), [tank(20, angle=math.pi / 2)])
    assert sees(field, man(10, z=5), man(30), [tank(20)])


def test_the_end_of_a_hull_shows_past_a_wall():
    field = terrain({"kind": "wall", "line": [[27, 21.8], [27, 26.2]]})
    assert not sees(field, man(5), tank(31))
    assert sees(field, man(5), tank(31, angle=math.pi / 2))


def test_a_gun_is_not_blocked_by_its_own_hull_and_looks_from_its_own_height():
    field = terrain({"kind": "wall", "line": [[14, 10], [14, 38]], "height": 1.5})
    assert sees(field, spot(10, 24, 1.9, 9), man(30), [tank(10)])
    assert not sees(field, spot(10, 24, 1.9), man(30), [tank(10)])
    assert not sees(field, spot(10, 24, 1.0, 9), man(30), [tank(10)])


def test_a_rank_in_base_contact_has_no_gaps():
    rank = [man(20, 21.5 + k, number=10 + k, height=2.6) for k in range(6)]
    lookers = [man(10), man(10, z=9, number=2)]
    assert lines_of_sight(terrain(), lookers, [man(30, number=1), rank[2]], rank).tolist() == [
        [False, True],
        [True, True],
    ]


def test_nobody_to_look_and_nowhere_to_look():
    assert lines_of_sight(terrain(), [], [man(1)], []).shape == (0, 1)
    assert lines_of_sight(terrain(band("wood", 0, 9)), [man(1)], [man(1)], [man(1)]).all()


def house(**more):
    return {"kind": "building", "at": [30, 24], "size": [8, 6], **more}


def test_a_building_is_a_block_that_is_looked_out_of_at_its_openings():
    field = terrain(band("road", 0, 4), house(storeys=2, doors=["west"], windows=["east"], angle=0))
    building = field.buildings[1]
    assert [(block.role, block.top) for block in field.blocks] == [(Role.IMPASSABLE, 6)]
    assert building.doorways == (pytest.approx((25.9, 24)),)
    assert [len(building.openings(storey)) for storey in (0, 1)] == [3, 2]
    assert {z for _, _, z in building.openings(1)} == {4.3}
    assert not sees(field, man(10), man(50))
    assert [sees(field, man(50), spot(*opening)) for opening in building.openings(0)] == [False, True, True]


def test_a_bunker_makes_no_prisms():
    field = terrain({"kind": "bunker", "at": [9, 9], "angle": 90})
    assert field.bunkers == [("bunker", (9, 9), math.pi / 2, 5, 4, 2)]
    assert not (field.blocks or field.screens or field.areas or field.shelters)


@pytest.mark.parametrize(
    ("piece", "fault"),
    [
        (house(storeys=0), "storeys"),
        (house(doors=["up"]), "doors"),
        (band("crops", 0, 5, cover=7), "cover"),
        (band("hill", 0, 5, height=0), "height"),
        (band("wood", 5, 5), "no area"),
    ],
)
def test_a_bad_piece_is_refused_by_name(piece, fault):
    with pytest.raises(DataError, match=fault):
        terrain(piece)


def crowd(rng, count):
    bodies = []
    while len(bodies) < count:
        x, y, number = rng.uniform(4, 68), rng.uniform(4, 44), len(bodies)
        body = tank(x, y, rng.uniform(0, 7), number) if number % 6 == 0 else man(x, y, number=number)
        if all(gap(body, other) > 0 for other in bodies):
            bodies.append(body)
    return bodies


def reference(field, a, b, blockers):
    """Between two round bases, ray by ray, in shapely."""
    solids = [(prism.polygon, prism.bottom, prism.top) for prism in (*field.screens, *field.terraces)]
    for other in (other for other in blockers if other not in (a, b)):
        ground = field.elevation(other.x, other.y)
        shape = other.outline if other.hull else shapely.Point(other.x, other.y).buffer(other.radius + 0.001, 64)
        solids.append((shape, ground, ground + other.height))
    nx, ny = (a.y - b.y) / flat(a.point, b.point) * a.girth, (b.x - a.x) / flat(a.point, b.point) * a.girth

    def in_woods(ray, start, end):
        for wood in (wood for wood in field.woods if wood.polygon.intersects(ray)):
            ends, cut = wood.covers(*start) + wood.covers(*end), wood.polygon.intersection(ray)
            depth = ray.length if ends == 2 else cut.length
            if len(shapely.get_parts(cut)) > ends or depth - ends * a.radius > 6.001:
                return True
        return False

    def in_solids(ray, start, eye, aim):
        for shape, bottom, top in (solid for solid in solids if solid[0].intersects(ray)):
            for part in shapely.get_parts(shape.intersection(ray)):
                heights = [eye + (aim - eye) * flat(start, end) / ray.length for end in part.coords]
                if min(heights) < top and max(heights) > bottom:
                    return True
        return False

    for p, q in ((0, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)):
        start, end = (a.x + p * nx, a.y + p * ny), (b.x + q * nx, b.y + q * ny)
        ray = shapely.LineString([start, end])
        for low, high in () if in_woods(ray, start, end) else ((EYE, EYE), (EYE, WAIST), (WAIST, EYE)):
            eye, aim = field.elevation(a.x, a.y) + low * a.height, field.elevation(b.x, b.y) + high * b.height
            if not in_solids(ray, start, eye, aim):
                return True
    return False


@each_table
def test_batched_sight_is_mutual_and_agrees_with_shapely(field):
    bodies = crowd(Random(1), 36)
    seen = lines_of_sight(field, bodies, bodies, bodies)
    assert (seen == seen.T).all()
    assert 0.1 < seen.mean() < 0.9
    for a, b in combinations([body for body in bodies if not body.hull], 2):
        assert seen[a.id, b.id] == reference(field, a, b, bodies), (a, b)


@each_table
@pytest.mark.parametrize("looker", [man(14, 8), man(46, 10), tank(36, 24), spot(20, 26, 1.8)])
def test_the_overlay_shows_what_is_seen(field, looker):
    rng, hull = Random(2), tank(40, 31, 1.0, 8)
    *_, dark = unseen_ground(field, looker, [hull])
    targets = [man(rng.uniform(1, 71), rng.uniform(1, 47), number=1) for _ in range(300)]
    targets = [each for each in targets if dark.boundary.distance(shapely.Point(each.point)) > 1 and gap(each, hull)]
    seen = lines_of_sight(field, [looker], targets, [hull])[0]
    wrong = sum(
        visible == shapely.contains_xy(dark, each.x, each.y) for each, visible in zip(targets, seen, strict=True)
    )
    assert wrong <= len(targets) * (0.1 if looker.hull else 0.03)


@each_table
def test_a_table_is_the_same_from_either_side(field):
    assert (field.width, field.depth) == (72, 48)
    assert {"hill", "wood", "ruin"} <= {piece.kind for piece in field.battlefield.terrain}
    for prisms in (field.blocks, field.areas, field.shelters, field.terraces):
        shape = shapely.union_all([prism.polygon for prism in prisms])
        turned = shapely.transform(shape, lambda points: (72, 48) - points)
        assert shape.symmetric_difference(turned).area < 0.01 * shape.area


@each_table
def test_a_tank_can_drive_between_all_quarters_and_an_army_fits_in_each(field):
    bunkers = [shapely.Point(bunker.at).buffer(math.hypot(bunker.length, bunker.width) / 2) for bunker in field.bunkers]
    taken = shapely.union_all([*(prism.polygon for prism in (*field.blocks, *field.areas)), *bunkers])
    ground = shapely.box(0, 0, 72, 48).difference(taken)
    lanes = max(shapely.get_parts(ground.buffer(-2.25)), key=lambda part: part.area)
    for quarter in (shapely.box(x, y, x + 36, y + 24) for x in (0, 36) for y in (0, 24)):
        assert ground.intersection(quarter).area > 0.75 * quarter.area
        assert lanes.intersection(quarter).area > 150
        assert not ground.intersection(quarter).buffer(-math.hypot(7, 4) / 2).is_empty


def test_which_tables_have_bunkers_and_buildings():
    counts = {name: (len(field.bunkers), len(field.buildings)) for name, field in TABLES.items()}
    assert counts == {"ash-ridge": (2, 0), "fallen-township": (0, 6), "orchard-road": (0, 0)}


@pytest.mark.parametrize("soil", ["grass", "ash", "city"])
@pytest.mark.parametrize("outline", [[[5, 5], [20, 5], [20, 20], [12, 8], [5, 20]], [[-3, 1], [0.2, 1], [0.2, 1.1]]])
def test_every_area_is_painted_whatever_its_shape(soil, outline):
    kinds = ("wood", "hill", "crops", "rubble", "trench", "water", "road", "ruin")
    pieces = [{"kind": kind, "outline": outline} for kind in kinds]
    pieces += [{"kind": "wood", "outline": outline, "dense": False}, house(size=[2, 9]), house(roof=True, size=[2, 2])]
    assert scenery(terrain(*pieces, soil=soil).battlefield, 6).size == (432, 288)


@each_table
def test_a_table_is_painted(field):
    assert scenery(field.battlefield, 6).size == (432, 288)


def stands(field, *bodies):
    models = [SimpleNamespace(body=body, on_table=True) for body in bodies]
    try:
        check_bases(
            SimpleNamespace(
                rules=SimpleNamespace(terrain=field, cards={body.id: SimpleNamespace(skims=False) for body in bodies}),
                state=SimpleNamespace(models=models),
            ),
            set(),
        )
    except AssertionError:
        return False
    return True


def test_the_conformance_check_knows_hulls_and_roofs():
    field = terrain(house(roof=True))
    assert stands(field, tank(3, 2), tank(3, 6, number=1), man(6.5, 2), tank(30, 19, number=2), man(30, z=3))
    assert not stands(field, tank(10), tank(10, 27.9, number=1))
    assert not stands(field, tank(10), man(10))
    assert not stands(field, tank(2.9))
    assert not stands(field, tank(30, 19.1))
    assert not stands(terrain(house()), man(30, z=3))
