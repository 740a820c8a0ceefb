from random import Random
from typing import get_args

import pytest

from wargame.editions import editions
from wargame.editions.tabletop import tabletop
from wargame.errors import DataError
from wargame.files.library import library
from wargame.files.setups import Choices
from wargame.table.battlefield import Battlefield, Piece
from wargame.table.terrain import Terrain
from wargame.worlds.fairness import cover_by_quarter, ratios
from wargame.worlds.fitting import group_at, refitted, reframed, settled
from wargame.worlds.frames import altered, frame_of, pieces_of, reshaped, shape_of
from wargame.worlds.stamps import common_stamps
from wargame.worlds.survey import survey
from wargame.worlds.turns import Turns, why_not

STAMPS = {stamp.id: stamp for stamp in common_stamps()}
TOWER = {"kind": "tower", "at": (10, 10)}
LADDER = {"kind": "ladder", "at": (10, 13.1)}


def table_of(*drafts):
    return Battlefield(name="Test", size=(48, 48), terrain=pieces_of(drafts))


def held(stamp, at, angle=0):
    group = STAMPS[stamp].group
    return reframed(group, frame_of(group[0])._replace(centre=at, angle=angle))


def findings(table, edition="shadow-war"):
    rules = tabletop(edition)
    return [each for each in survey(Terrain(table), rules.gait, rules.lane) if each and "cover" not in each.text]


def test_there_is_a_stamp_for_every_kind_and_each_game_gets_those_that_it_uses():
    kinds = {kind for schema in get_args(Piece) for kind in get_args(schema.model_fields["kind"].annotation)}
    lacking = {each.id: kinds - {stamp.group[0].kind for stamp in tabletop(each.id).stamps()} for each in editions()}
    assert lacking == {
        "kill-team": {"bunker"},
        "shadow-war": {"bunker", "manhole", "dangerous"},
        "40k-third": {"manhole"},
    }


@pytest.mark.parametrize("stamp", STAMPS)
def test_turning_and_moving_keep_a_piece_whole(stamp):
    before, after = shape_of(STAMPS[stamp].group[0]), shape_of(piece := held(stamp, (20, 9), 30)[0])
    assert after.area == pytest.approx(before.area, rel=0.01)
    assert frame_of(piece).centre == pytest.approx((20, 9), abs=0.02)
    assert frame_of(piece).angle == pytest.approx(0 if stamp in ("tank", "crater", "manhole") else 30, abs=0.11)


def test_a_stretched_tower_keeps_its_ladder_against_the_edge():
    group = pieces_of([TOWER, LADDER])
    tower, ladder = reframed(group, frame_of(group[0])._replace(width=12))
    assert (tower.size, ladder.at) == ((6, 12), (10, 16.1))


def test_a_corner_on_its_neighbour_becomes_one_and_a_crossed_outline_is_refused():
    (road,) = pieces_of([{"kind": "road", "outline": [(0, 0), (4, 0), (4, 4), (0, 4)]}])
    assert reshaped(road, (0, 4), (0, 0)).outline == ((0, 0), (4, 0), (4, 4))
    with pytest.raises(DataError, match="crosses itself"):
        reshaped(road, (0, 0), (8, 2))


def test_a_ladder_leans_on_the_nearest_edge_from_the_floor_beneath():
    others = pieces_of([TOWER | {"size": (12, 12)}, TOWER | {"size": (4, 4), "bottom": 3, "height": 6}])
    (low,), (high,), (loose,) = (settled(held("ladder", at), others) for at in ((16.8, 9), (10, 12.5), (30, 30)))
    assert (low.at, low.angle, low.bottom, low.top) == ((16.1, 9), 90, 0, 3)
    assert (high.at, high.angle, high.bottom, high.top) == ((10, 12.1), 0, 3, 6)
    assert loose.at == (30, 30)
    assert settled(held("ladder", (10, 12.5)), others, floor=3)[0].at == (10, 12.5)


def test_a_storey_stands_on_a_deck_and_rises_with_it():
    base = pieces_of([TOWER | {"size": (12, 12)}, LADDER | {"at": (10, 16.1)}])
    pieces = base + settled(held("tower", (10, 10)), base)
    assert group_at(pieces, 0) == [0, 1, 2, 3]
    _, foot, upper, ladder = refitted(pieces, altered(base[0], height=5), ())
    assert [(foot.bottom, foot.top), (upper.bottom, upper.height), (ladder.bottom, ladder.top)] == [
        (0, 5),
        (5, 8),
        (5, 8),
    ]


def test_a_walkway_spans_two_decks_of_one_height_and_only_then_may_be_placed():
    for height, line in ((4, ((10, 12.95), (10, 21.05))), (6, ((7, 17), (13, 17)))):
        table = table_of(TOWER | {"height": 4}, TOWER | {"at": (10, 24), "height": height})
        group = settled(held("walkway", (10, 17)), table.terrain)
        assert group[0].line == line
        assert why_not(table, group) == (None if height == 4 else "A walkway must connect two decks of one height.")


def test_a_floor_is_unreached_by_each_games_own_way_of_climbing():
    assert [each.piece for each in findings(table_of(TOWER)) if "cannot be reached" in each.text] == [0]
    assert findings(table_of(TOWER, LADDER)) == []
    assert findings(table_of(TOWER), "kill-team") == []


@pytest.mark.parametrize(
    ("draft", "words"),
    [
        (LADDER, "leads to no floor"),
        ({"kind": "tank", "at": (60, 5)}, "is off the table"),
        (TOWER | {"bottom": 3, "height": 6}, "stands on nothing"),
        ({"kind": "wall", "line": [(0, 9), (9, 9), (9, 0)]}, "is shut off"),
    ],
)
def test_a_fault_is_put_in_words(draft, words):
    assert words in findings(table_of(draft))[0].text


def test_a_piece_is_refused_over_the_edge_or_inside_another():
    turns = Turns(table_of({"kind": "tank", "at": (10, 10)}), (0, 1), 4)
    for at, words in (((1, 20), "must be on the table"), ((11, 10), "inside the tank")):
        with pytest.raises(DataError, match=words):
            turns.place(held("container", at))
    assert (turns.side, turns.laid) == (0, ())


def test_sides_alternate_until_all_have_had_enough_or_the_box_is_empty():
    turns = Turns(table_of(), (1, 0), 4)
    for x in (5, 10, 15):
        turns.place(held("crate", (x, 5)))
    turns.enough()
    for x in (20, 25, 30):
        turns.place(held("crate", (x, 5)))
    assert ([each.side for each in turns.laid], turns.side) == ([1, 0, 1, 1, 1, 1], None)
    turns.go_back_to(turns.last_turn_of([0]))
    turns.enough()
    turns.enough()
    assert (len(turns.laid), turns.side) == (3, None)


@pytest.mark.parametrize(
    ("mission", "attacker_begins"), [("hit-and-run", False), ("the-raid", False), ("rescue", False), ("ambush", True)]
)
def test_in_shadow_war_the_mission_says_who_begins(mission, attacker_begins):
    found, attackers = library("shadow-war").missions[mission], set()
    for seed in range(8):
        order = tabletop("shadow-war").order(found, {"attacker": "roll"}, ("Red", "Blue"), Random(seed))
        attackers.add(attacker := ("first", "second").index(order.switches["attacker"]))
        assert (order.sides[0] == attacker) == attacker_begins
    assert attackers == ({0} if mission == "rescue" else {0, 1})


@pytest.mark.parametrize("edition", [each.id for each in editions()])
def test_the_computer_builds_a_full_even_table_with_no_fault(edition):
    rules, rng = tabletop(edition), Random(1)
    table = Choices(edition, by_turns=True).rules().setup.battlefield
    turns = Turns(table, (0, 1), rules.usual(table))
    while turns.side is not None:
        turns.take_turn([STAMPS[key] for key in rules.favourites], rules.lane, rng)
    assert len(turns.laid) == turns.usual
    assert findings(turns.table, edition) == []
    assert ratios(cover_by_quarter(Terrain(turns.table)))[0] < 1.6
    assert any(piece.kind == "walkway" for piece in turns.table.terrain) == (edition == "shadow-war")
