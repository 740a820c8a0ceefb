from dataclasses import replace
from functools import cache
from itertools import product

import pytest
import shapely

from tests.table.test_gaits import JUMP, WALK
from wargame.files.documents import read
from wargame.files.folders import installed
from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.table.edges import open_edges
from wargame.table.geometry import MM, Body, flat
from wargame.table.ground import ground_for
from wargame.table.paths import Paths
from wargame.table.terrain import Role, terrain_of
from wargame.ui.art.scenery import level_colour, scenery

IDS = ["promethium-sprawl", "sump-works", "gantry-yard"]
hives = pytest.mark.parametrize("name", IDS)
bases = pytest.mark.parametrize(("base", "height"), [(25, 1.2), (32, 1.6), (40, 2.2), (50, 2.2)])


@cache
def hive(name):
    path = installed("scenarios") / "shadow-war" / "battlefields" / f"{name}.toml"
    return terrain_of(parse(Battlefield, read(path, "battlefield")))


def fighter(point, base=32, height=1.6):
    return Body(0, *point, base * MM / 2, 0.4, height)


def path(field, body, goal, gait=WALK, limit=90):
    return Paths(ground_for(field, body, gait), body, []).through([goal], limit)


def places_on_decks(field, body):
    ground = ground_for(field, body, WALK)
    for deck in field.decks:
        if field.battlefield.terrain[deck.piece].kind in ("tower", "walkway"):
            spots = [deck.polygon.centroid.coords[0], *shapely.get_coordinates(deck.polygon.buffer(-1.1)).tolist()]
            yield next((x, y, deck.top) for x, y in spots if not ground.why_not_stand((x, y, deck.top)))


def moves_to(field, body, goal, allowance):
    """How many moves it takes, round the pipes, when each stops at the last place to stand."""
    ground = ground_for(field, body, WALK)
    for moves in range(40):
        if body.point == goal:
            return moves
        found = path(field, body, goal, replace(WALK, clamber=0))
        ends = (found.cut(allowance - 0.08 * k).end for k in range(int(allowance / 0.08)))
        body = body.at(next((end for end in ends if not ground.why_not_stand(end)), body.point))
    return None


@hives
def test_a_hive_has_levels_and_every_ground_but_dangerous(name):
    field = hive(name)
    assert (field.width, field.depth) == (48, 48)
    assert open_edges(field, 3)
    assert open_edges(field, 6)
    assert {(area.role, area.steps) for area in field.areas} == {(Role.DIFFICULT, 1), (Role.DIFFICULT, 2)}
    assert any(block.role is Role.IMPASSABLE for block in field.blocks)
    assert len(field.blocks) <= 150


@hives
def test_the_rim_and_the_middle_are_clear(name):
    field = hive(name)
    for prism in (*field.blocks, *field.areas, *field.ladders):
        assert shapely.box(2, 2, 46, 46).covers(prism.polygon), prism.name
        assert prism.polygon.distance(shapely.Point(24, 24)) > 3.5, prism.name


@hives
@bases
def test_every_deck_is_reached_by_ladders_and_left_again(name, base, height):
    field, body = hive(name), fighter((24, 24, 0), base, height)
    for place in places_on_decks(field, body):
        assert path(field, body, place), place
        assert path(field, body.at(place), body.point), place


@hives
@bases
def test_every_ladder_can_be_climbed(name, base, height):
    field, body = hive(name), fighter((24, 24, 0), base, height)
    climbs = [(foot, head) for foot, head in ground_for(field, body, WALK).climbs if head[2] - foot[2] == 3]
    assert len(climbs) == len(field.ladders)
    for foot, head in climbs:
        assert path(field, body.at(foot), head, limit=4), foot


@hives
@pytest.mark.parametrize("base", [25, 32])
def test_short_moves_lead_to_every_deck_and_back(name, base):
    field, body = hive(name), fighter((20, 1, 0), base)
    for place in places_on_decks(field, body):
        assert moves_to(field, body, place, 4), place
        assert moves_to(field, body.at(place), body.point, 4), place


@hives
def test_the_way_across_is_nearly_straight(name):
    for start, end in product((4, 14, 24, 34, 44), repeat=2):
        a, b = (start, 1, 0), (end, 47, 0)
        assert path(hive(name), fighter(a), b, limit=flat(a, b) + 7), (a, b)


@pytest.mark.parametrize(
    ("name", "start", "goal"),
    [
        ("promethium-sprawl", (24, 8, 3), (24, 13, 3)),
        ("sump-works", (13, 13, 3), (16.7, 16.7, 3)),
        ("gantry-yard", (16, 10, 3), (22, 10, 3)),
    ],
)
def test_there_is_a_gap_to_leap(name, start, goal):
    (span,) = [stride.span for stride in path(hive(name), fighter(start), goal, JUMP).strides if stride.feat]
    assert 2 <= span <= 4


def test_a_lifted_floor_takes_its_parapets_and_ladders():
    def picture(up_to, *pieces):
        field = parse(
            Battlefield, {"name": "Test", "size": [12, 12], "terrain": [{"kind": "tower", "at": [6, 6]}, *pieces]}
        )
        return scenery(field, 20, up_to).get_buffer().raw

    for piece in ({"kind": "wall", "line": [[4, 4], [8, 4]]}, {"kind": "ladder", "at": [6, 6], "top": 6}):
        assert picture(0, piece | {"bottom": 3}) == picture(0)
        assert picture(3, piece | {"bottom": 3}) != picture(3)


def test_each_storey_has_its_own_tint():
    assert len({level_colour(height) for height in (0, 3, 4.5, 6, 9, 36)}) == 6
