import json
from itertools import product
from random import Random

import pytest
import shapely

import wargame
from tests.table.test_hives import fighter, path, places_on_decks
from wargame.cli.listing import print_list
from wargame.cli.sim import simulate
from wargame.editions import editions
from wargame.errors import DataError
from wargame.files import saves
from wargame.files.library import library
from wargame.files.setups import Choices
from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.table.terrain import terrain_of
from wargame.ui.art.scenery import scenery
from wargame.worlds import generate
from wargame.worlds.country import roll_features
from wargame.worlds.fairness import cover_by_quarter, is_fair, is_open
from wargame.worlds.generators import Shape
from wargame.worlds.shapes import BUILDERS, river

GAMES = {key: edition.id for edition in editions() for key in library(edition.id).generators.ids()}
WORLDS = library("40k-third").generators
SEEDS = range(3)


def table(key, seed, large=False):
    return library(GAMES[key]).battlefield(key, seed, large)


def made_of(*pieces):
    return terrain_of(parse(Battlefield, {"name": "Test", "size": [72, 48], "terrain": pieces}))


def ways(field, width, wary=False):
    """The largest stretch of ground for something so wide, and the area of all the rest."""
    shapes = [block.polygon for block in terrain_of(field).blocks if block.bottom < 2]
    for piece in field.terrain:
        going, hazards = getattr(piece, "going", None), getattr(piece, "hazards", ())
        if piece.kind == "bunker" or (going and going.legs_only) or (wary and hazards):
            shapes.append(shapely.Polygon(piece.outline).buffer(max((each.reach for each in hazards), default=0)))
    free = shapely.box(0, 0, *field.size).difference(shapely.union_all(shapes)).buffer(-width / 2)
    largest = max(shapely.get_parts(free), key=lambda part: part.area)
    return largest, free.area - largest.area


@pytest.mark.parametrize("key", GAMES)
def test_the_seed_alone_decides_the_table(key):
    assert generate(library(GAMES[key]).generators[key], 0) == table(key, 0)
    assert table(key, 0).terrain != table(key, 1).terrain
    assert parse(Battlefield, json.loads(json.dumps(table(key, 0).plain()))) == table(key, 0)


@pytest.mark.parametrize("key", WORLDS.ids())
def test_every_entry_comes_up_and_can_be_built_and_painted(key):
    generator, rng, pieces = WORLDS[key], Random(0), []
    rolled = {id(each) for _ in range(150) for each in roll_features(generator, generator.size, rng)}
    for feature in (feature for entry in generator.entries for feature in entry.features):
        assert id(feature) in rolled
        if feature.shape is Shape.RIVER:
            pieces += river(rng, feature, generator.size)
        elif feature.shape is not Shape.STORM:
            pieces += BUILDERS[feature.shape](rng, feature)
    field = {"name": "All", "size": generator.size, "soil": generator.soil, "terrain": pieces, "storm": {}}
    assert scenery(parse(Battlefield, field), 4).size == (288, 192)


@pytest.mark.parametrize("seed", range(12))
def test_a_river_runs_from_edge_to_edge_and_a_long_one_has_two_bridges(seed):
    drafts = river(Random(seed), WORLDS["ash-wastes"].entries[0].features[0], (72, 48))
    whole = shapely.union_all([shapely.Polygon(each["outline"]).buffer(0.1) for each in drafts])
    land = shapely.get_parts(shapely.box(0, 0, 72, 48).difference(whole))
    assert sum(part.area > 20 for part in land) == 2
    assert sum(each["name"] == "bridge" for each in drafts) >= 1 + (whole.length / 2 > 52)


@pytest.mark.parametrize(("key", "seed"), list(product(WORLDS.ids(), SEEDS)))
def test_tanks_have_safe_lanes_between_all_zones(key, seed):
    field, centre = table(key, seed), shapely.Point(36, 24)
    assert ways(field, 4.5)[1] < 2
    lanes, _ = ways(field, 4.5, wary=True)
    for x, y in product((0, 30, 60), (0, 18, 36)):
        assert lanes.intersects(shapely.box(x, y, x + 12, y + 12))
    terrain = terrain_of(field)
    prisms = (*terrain.blocks, *terrain.areas, *terrain.shelters, *terrain.terraces)
    assert 3 < min(prism.polygon.distance(centre) for prism in prisms) < 12
    assert all(peril.outline.distance(centre) > 3 + peril.hazard.reach for peril in terrain.perils)


@pytest.mark.parametrize(("seed", "large"), list(product(SEEDS, (False, True))))
def test_in_the_city_every_marker_and_floor_is_reached(seed, large):
    field = table("city-ruins", seed, large)
    (width, depth), (ground, cut_off), terrain = field.size, ways(field, 50 / 25.4), terrain_of(field)
    assert (field.size, len(terrain.manholes)) == ((44, 30) if large else (30, 22), 4)
    assert cut_off < 2
    for x, y in product((1, 2, 3), repeat=2):
        assert ground.distance(shapely.Point(width * x / 4, depth * y / 4)) < 1
    for deck in (deck for deck in terrain.decks if deck.bottom):
        middle = deck.polygon.centroid
        assert path(terrain, fighter((width / 2, depth / 2, 0)), (middle.x, middle.y, deck.top))


@pytest.mark.parametrize("seed", SEEDS)
def test_in_the_hive_every_edge_and_deck_is_reached(seed):
    field = table("hive-sprawl", seed)
    ground, cut_off = ways(field, 50 / 25.4)
    assert cut_off < 2
    assert ground.covers(shapely.box(1.1, 1.1, 46.9, 46.9).exterior)
    assert ground.covers(shapely.Point(24, 24).buffer(2.5))
    terrain, body = terrain_of(field), fighter((24, 24, 0))
    assert {3, 6} <= set(terrain.levels)
    for place in places_on_decks(terrain, body):
        assert path(terrain, body, place), place


@pytest.mark.parametrize(("key", "seed"), list(product(GAMES, SEEDS)))
def test_opposite_halves_and_quarters_have_like_cover(key, seed):
    """With exact areas, so a little is allowed beyond the 1.2 and 1.3 that hold on the generator's grid."""
    terrain, layers = terrain_of(table(key, seed)), []
    for save in (4, 5, 6):
        shapes = [each.polygon for each in terrain.shelters if each.cover <= save and not each.bottom]
        shapes += [each.polygon.buffer(1) for each in terrain.screens if each.cover <= save and not each.bottom]
        layers.append(shapely.union_all(shapes + [each.polygon for each in terrain.terraces if save == 6]))
    w, d = terrain.width / 2, terrain.depth / 2
    boxes = [shapely.box(x, y, x + w, y + d) for y, x in product((0, d), (0, w))]
    nw, ne, sw, se = (sum(layer.intersection(box).area for layer in layers) for box in boxes)
    for one, other, most in ((nw + ne, sw + se, 1.25), (nw + sw, ne + se, 1.25), (nw, se, 1.35), (ne, sw, 1.35)):
        assert 1 / most < one / other < most


def test_a_lopsided_or_divided_table_is_turned_down():
    def wood(x, y, side):
        return {"kind": "wood", "outline": [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]}

    three = [wood(5, 5, 8), wood(50, 5, 8), wood(5, 30, 8)]
    assert cover_by_quarter(made_of(*three)).tolist() == [64, 64, 64, 0]
    assert is_fair(made_of(*three, wood(50, 30, 8)))
    assert not is_fair(made_of(*three, wood(50, 30, 10)))
    for gap, passable in ((4, False), (5, True)):
        wall = {"kind": "impassable", "outline": [(20, gap), (22, gap), (22, 48), (20, 48)]}
        assert is_open(made_of(wall), 4.5) == passable


def test_the_table_follows_the_battles_seed_unless_it_has_its_own(tmp_path):
    assert Choices(battlefield="City Ruins").rules(seed=1).setup.battlefield == table("city-ruins", 1)
    wargame.start(battlefield="city-ruins:2", seed=1).save(tmp_path / "save.json")
    assert saves.load(tmp_path / "save.json").rules.setup.battlefield == table("city-ruins", 2)


def test_each_simulated_game_has_the_table_of_its_seed(tmp_path):
    simulate(Choices(players=["random"] * 2, battlefield="city-ruins"), 1, 2, 1, tmp_path, True)
    for seed in (1, 2):
        assert saves.load(tmp_path / f"game-{seed}.json").rules.setup.battlefield == table("city-ruins", seed)


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ("city-ruins:x", "whole number"),
        ("city-ruins:", "whole number"),
        ("hab-block:3", "takes no seed"),
        ("city-ruin:3", 'Did you mean "city-ruins"'),
    ],
)
def test_a_bad_choice_is_explained(wanted, words):
    with pytest.raises(DataError, match=words):
        Choices(battlefield=wanted).rules()


def test_generators_are_listed(capsys):
    print_list("battlefields", "40k-third", None, True)
    listed = json.loads(capsys.readouterr().out)
    assert [each["id"] for each in listed if each["kind"] == "generator"] == WORLDS.ids()
