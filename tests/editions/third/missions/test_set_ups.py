"""Each mission's set-up, lines of retreat and reserves' edges. The table is 72" by 48"."""

import math
from itertools import combinations, pairwise

import pytest
import shapely

from tests.army import boyz, guardsmen, marines
from tests.editions.third.missions.staging import (
    BOTTOM,
    LEFT,
    MISSIONS,
    RIGHT,
    SLOTS,
    TOP,
    astartes,
    bounds,
    covers,
    deployed,
    hold,
    one_of_each,
    regions,
    scouts,
    set_up,
    staged,
    terminators,
    unit_models,
    until,
)
from wargame.editions.third.grounds import line_of_retreat
from wargame.editions.third.setting_down import waiting
from wargame.editions.third.works import works, works_cover
from wargame.errors import IllegalAnswer
from wargame.table.battlefield import Crater
from wargame.table.geometry import flat, gap

IN_ORDER = ["Heavy Support", "Troops", "Elites", "HQ", "Fast Attack"]
WE_WIN, THEY_WIN = [6, 1], [1, 6]
OBSTACLES = [1, 1]
"""Four sections of each."""


def armies(mission, **more):
    return staged(mission, one_of_each(), one_of_each(), **more)


def apart(t):
    return min(gap(a.body, b.body) for a in t.play.team(0) for b in t.play.team(1))


def in_reserve(t, side):
    return {unit.slot for unit in waiting(t.play, side)}


@pytest.mark.parametrize(
    ("mission", "rules"),
    [
        ("cleanse", ""),
        ("night-fight", "night fighting, infiltrators"),
        ("patrol", "random game length, reserves, victory points"),
        ("recon", "infiltrators, victory points"),
        ("rescue", "reserves"),
        ("take-and-hold", "deep strike, infiltrators, random game length, reserves"),
        ("meat-grinder", "deep strike, infiltrators, random game length, sustained attack"),
        (
            "bunker-assault",
            "deep strike, fortifications, infiltrators, preliminary bombardment, reserves, victory points",
        ),
        ("sabotage", "infiltrators, random game length, reserves, sentries"),
        ("ambush", "hidden set-up, random game length, reserves, victory points"),
        (
            "strongpoint-attack",
            "deep strike, fortifications, infiltrators, obstacles, reserves, sentries, victory points",
        ),
        ("rearguard", "deep strike, hidden set-up, infiltrators, obstacles, random game length, reserves"),
        ("breakout", ""),
        (
            "blitz",
            "deep strike, fortifications, hidden set-up, infiltrators, obstacles, preliminary bombardment, reserves, "
            "victory points",
        ),
    ],
)
def test_scenario_rules(mission, rules):
    assert ", ".join(MISSIONS[mission].rules) == rules


@pytest.mark.parametrize(("mission", "inches"), [("cleanse", 18), ("night-fight", 24)])
def test_the_quarter_missions_deploy_in_order_from_the_loser(mission, inches):
    t = armies(mission)
    asked = set_up(t, [3, 3, *THEY_WIN, *WE_WIN], zone="1", first_turn="second")
    assert (asked[0].kind, asked[0].player, len(asked[0].options)) == ("zone", 1, 4)
    assert deployed(t, asked) == [(side, slot) for slot in IN_ORDER for side in (0, 1)]
    assert bounds(regions(asked, 0)[0]) == (0, 24, 36, 48)
    assert all(shapely.box(36, 0, 72, 24).covers(each) for each in regions(asked, 1))
    assert inches <= min(regions(asked, 1)[0].distance(m.body.outline) for m in unit_models(t, 4)) < inches + 0.3
    assert apart(t) >= inches
    assert t.state.order == (1, 0)


def test_a_unit_cannot_deploy_out_of_order():
    t = staged("cleanse", [marines(), marines(), marines(slot="HQ")], marines()).prepare(THEY_WIN).do("0")
    with pytest.raises(IllegalAnswer, match="Troops units deploy first"):
        t.do([2])


@pytest.mark.parametrize(
    ("mission", "home", "ours", "theirs", "area"),
    [
        ("patrol", TOP, (0, 0, 72, 12), (0, 36, 72, 48), 72 * 12),
        ("patrol", 0, (0, 0, 36, 24), (36, 24, 72, 48), 36 * 12 + 12 * 12),
        ("rescue", BOTTOM, (0, 42, 72, 48), (0, 0, 72, 6), 72 * 6),
        ("rescue", 3, (0, 24, 36, 48), (36, 0, 72, 24), 36 * 6 + 18 * 6),
    ],
)
def test_an_edge_or_a_corner_with_only_troops_on_the_table(mission, home, ours, theirs, area):
    t = armies(mission)
    asked = set_up(t, WE_WIN * 4, zone=str(home))
    assert {each.id for d in asked if d.kind == "zone" for each in d.options} == set("012346")
    assert deployed(t, asked) == [(1, "Troops"), (0, "Troops")]
    assert [bounds(regions(asked, side)[0]) for side in (0, 1)] == [ours, theirs]
    assert regions(asked, 0)[0].area == pytest.approx(area)
    assert in_reserve(t, 0) == in_reserve(t, 1) == set(SLOTS) - {"Troops"}


def test_a_patrol_is_one_unit():
    t = staged("patrol", [marines(), marines()], [marines(), marines()])
    assert len(deployed(t, set_up(t, WE_WIN * 3))) == 2


def test_rescue_needs_one_unit_and_allows_all_the_troops():
    t = staged("rescue", [marines(), marines()], [marines(), marines()]).prepare(WE_WIN * 4)
    assert "reserve" not in until(t, "deployer").options
    assert "reserve" in until(t.do([2]), "deployer").options
    until(t.do("reserve"), "mover")
    assert [len(t.play.team(side)) for side in (0, 1)] == [2, 1]


def test_rescue_counters_come_first_in_turn_and_a_foot_apart():
    t = armies("rescue")
    asked = set_up(t, WE_WIN * 4)
    assert [(each.kind, each.player) for each in asked[:6]] == [("counter", 1), ("counter", 0)] * 3
    spots = [each.point for each in t.state.markers]
    assert all(12 <= x <= 60 and 12 <= y <= 36 for x, y, _ in spots)
    assert min(flat(a, b) for a, b in combinations(spots, 2)) >= 12
    t = armies("rescue").prepare(WE_WIN).do({"at": [20, 20, 0]})
    for spot in ([31, 20, 0], [50, 11, 0]):
        with pytest.raises(IllegalAnswer, match='12" from the others'):
            t.do({"at": spot})


@pytest.mark.parametrize(("mission", "depth"), [("recon", 18), ("meat-grinder", 12)])
def test_the_long_edge_missions_deploy_in_order_after_a_second_roll(mission, depth):
    t = armies(mission)
    asked = set_up(t, [*WE_WIN, *THEY_WIN, *THEY_WIN], zone=str(BOTTOM))
    assert len(asked[0].options) == 2
    assert deployed(t, asked) == [(side, slot) for slot in IN_ORDER for side in (0, 1)]
    assert bounds(regions(asked, 0)[0]) == (0, 48 - depth, 72, 48)
    assert bounds(regions(asked, 1)[0]) == (0, 0, 72, depth)
    assert apart(t) >= 24
    assert t.state.order == (1, 0)


def test_take_and_hold():
    craters = [Crater(kind="crater", at=at, radius=2) for at in ((36, 15), (8, 30), (30, 30), (50, 28), (36, 42))]
    t = armies("take-and-hold", terrain=craters)
    asked = set_up(t, WE_WIN * 2, zone=str(TOP), objective="2")
    assert {each.id for each in asked[1].options} == {"2", "3"}
    assert set(deployed(t, asked)) == {(1, "Troops"), (1, "Heavy Support")}
    assert bounds(regions(asked, 1)[0]) == pytest.approx((16, 16, 44, 44), abs=0.2)
    assert (t.state.order, t.pending.kind, bounds(t.pending.march.region)) == ((0, 1), "arrive", (0, 0, 72, 6))
    assert t.options == []
    assert not in_reserve(until(t, "shooter", "mover"), 0)


def test_bunker_assault():
    t = armies("bunker-assault")
    asked = set_up(t, [*THEY_WIN, 1, 1, *THEY_WIN], zone=str(TOP))
    assert [each.title for each in asked if each.kind == "build"] == ["Place the bunker", *["Place the barricade"] * 2]
    assert [bounds(each) for each in regions(asked, 1, "build")[:2]] == [(6, 6, 66, 18), (0, 0, 72, 18)]
    assert ["enough" in {o.id for o in each.options} for each in asked[1:3]] == [False, True]
    assert deployed(t, asked) == [(1, "Troops"), (1, "HQ"), *((0, slot) for slot in IN_ORDER)]
    assert [bounds(regions(asked, side)[0]) for side in (0, 1)] == [(0, 36, 72, 48), (0, 0, 72, 18)]
    assert (len(t.rolls("is hit on")), t.state.order, t.dice) == (2, (1, 0), [])


def test_sabotage():
    t = staged("sabotage", [marines(2), scouts()], one_of_each())
    asked = set_up(t, zone=str(RIGHT))
    (site,) = works(t.play, "installation")
    assert site.body.point == (36, 24, 0)
    assert deployed(t, asked) == [(1, "Troops"), (1, "HQ"), (0, "Troops")]
    zone, _, *posts = regions(asked, 1)
    assert bounds(zone) == (26.5, 14.5, 45.5, 33.5)
    assert [(bounds(each), covers(each, 36, 30)) for each in posts] == [((12, 0, 60, 48), False)] * 6
    assert [each.player for each in asked if each.kind == "zone"] == [0]
    assert bounds(regions(asked, 0)[0]) == (60, 0, 72, 48)
    assert (t.state.order, bounds(t.pending.march.region)) == ((0, 1), (66, 0, 72, 48))
    assert in_reserve(t.do("later"), 0) == {"Troops"}


def test_ambush():
    t = staged("ambush", one_of_each(), [guardsmen(10), guardsmen(5), guardsmen(10)])
    asked = set_up(t, [3, 2, 6, 1, 2, 1, 1, 1], zone=str(LEFT))
    assert (asked[0].player, asked[0].options[0].label) == (1, "Escape by the right edge")
    hiding = next(each.region for each in asked if each.shape == "place")
    assert [covers(hiding, *at) for at in ((20, 2.9), (20, 3.1), (53.9, 24), (54.1, 24))] == [True, False, False, True]
    assert [side for side, _ in deployed(t, asked)] == [1, 1, 1, 0, 0]
    assert in_reserve(t, 0) == {"Troops", "Fast Attack", "Heavy Support"}
    assert bounds(regions(asked, 1)[0]) == (0, 21, 36, 27)
    column = [shapely.union_all([m.body.outline for m in unit_models(t, unit)]).bounds for unit in (5, 6, 7)]
    assert all(0 <= front[0] - back[2] + 0.01 < 1.5 for front, back in pairwise(column))
    assert column[0][2] > 34.5
    assert {each.facing for each in t.play.team(1)} == {0}
    assert t.state.order == (0, 1)


def test_one_unit_makes_the_ambush_if_none_is_in_place():
    t = staged("ambush", [marines(), marines(slot="HQ")], marines())
    set_up(t, [1, 2, 1], ambusher="1")
    assert in_reserve(t, 0) == {"Troops"}


def test_strongpoint_attack():
    t = staged("strongpoint-attack", [marines(2), scouts()], one_of_each())
    asked = set_up(t, [*WE_WIN, *OBSTACLES], zone=str(TOP))
    titles = [each.title.split()[-1] if each.kind == "build" else each.title.split()[2:3] for each in asked]
    assert titles.index("barricade") < titles.index(["Sentry"]) < titles.index("razorwire")
    built = regions(asked, 1, "build")
    assert (bounds(built[0]), bounds(built[-1])) == ((24, 24, 48, 48), (6, 6, 66, 48))
    post = regions(asked, 1)[0]
    assert (bounds(post), covers(post, 36, 30)) == ((6, 6, 66, 48), False)
    assert deployed(t, asked) == [(1, "Heavy Support"), (1, "Troops"), (1, "HQ"), (0, "Troops"), (0, "Troops")]
    army, infiltrators = regions(asked, 0)
    assert [covers(army, 36, y) for y in (5.9, 6.1)] == [True, False]
    assert [covers(infiltrators, 36, y) for y in (23.9, 24.1)] == [True, False]
    assert t.state.order == (0, 1)


@pytest.mark.parametrize(("face", "left"), [(3, 3), (4, 2)])
def test_the_rearguard_is_one_of_two_groups(face, left):
    t = staged("rearguard", marines(), [marines(3), marines(2)])
    set_up(t, [*WE_WIN, face, *OBSTACLES, 1], zone=str(TOP))
    assert (len(t.state.markers), t.play.team(1), t.pending.kind) == (2, [], "arrive")
    until(t, "shooter", "mover")
    assert len(t.play.team(1)) == left
    assert all(each.body.y > 24 for each in (*t.play.team(1), *works(t.play, "razorwire")))
    assert (t.state.markers, t.dice) == ((), [])


def test_the_second_wave_is_at_least_a_third_and_comes_in_turn_four():
    t = staged("rearguard", [marines(4), marines(3), marines(1), marines(1)], marines())
    set_up(t, [*WE_WIN, *OBSTACLES], divide="0")
    for round, there in ((1, 6), (2, 6), (3, 6), (4, 9)):
        while (t.state.round, t.pending.kind) < (round, "") or t.pending.kind in ("arrive", "deploy"):
            t.do("end" if "end" in t.options else t.pending.default, dice=[1] * (len(t.dice) < 4))
        assert len(t.play.team(0)) == there


@pytest.mark.parametrize(("face", "first"), [(1, 1), (2, 0)])
def test_breakout(face, first):
    t = staged("breakout", marines(2), [marines(2, slot="Elites"), marines(3), marines(2)])
    asked = set_up(t, [face], divide="1")
    assert asked[0].kind == "divide"
    assert deployed(t, asked) == [(0, "Troops"), (1, "Troops"), (1, "Troops"), (1, "Elites")]
    assert bounds(regions(asked, 0)[0]) == (30, 0, 42, 48)
    assert [bounds(each)[::2] for each in regions(asked, 1)] == [(36, 72), (0, 36), (0, 72)]
    assert apart(t) >= 18
    assert t.state.order[0] == first


def test_blitz():
    t = staged("blitz", [marines(2), scouts(), terminators()], one_of_each())
    asked = set_up(t, [2, *OBSTACLES, 1, 1, *[1] * 11])
    assert {bounds(each) for each in regions(asked, 1, "build")} == {(24, 0, 48, 48)}
    assert {bounds(each.region) for each in asked if each.shape == "place"} == {(24, 0, 48, 48)}
    assert [bounds(each) for each in regions(asked, 0)] == [(66, 0, 72, 48), (66, 0, 72, 48), (54, 0, 72, 48)]
    assert [side for side, _ in deployed(t, asked)] == [0, 0, 0, 1, 1, 1]
    assert in_reserve(t, 1) == {"Elites", "Fast Attack"}
    assert (t.state.order, t.dice) == ((0, 1), [])


@pytest.mark.parametrize(("mission", "dice"), [("bunker-assault", WE_WIN), ("blitz", [1, *OBSTACLES])])
def test_by_default_works_face_the_enemy_with_troops_in_and_behind_them(mission, dice):
    t = staged(mission, boyz(5), [guardsmen(10), guardsmen(10), guardsmen(10)])
    set_up(t, [*dice, *[1, 2] * 8])
    (bunker,), enemy = works(t.play, "bunker"), t[0].body
    assert sum(each.tokens.get("aboard") == bunker.id for each in t.state.models) == 10
    across = 0 if mission == "bunker-assault" else math.pi / 2
    assert all(abs(math.sin(each.facing - across)) < 0.01 for each in (bunker, *works(t.play, "barricade")))
    outside = t.play.team(1)
    ahead = [(enemy.x, m.body.y, 1.0) if across else (m.body.x, enemy.y, 1.0) for m in outside]
    assert sum(bool(works_cover(t.play, m, origin)) for m, origin in zip(outside, ahead, strict=True)) >= 12


WAYS = {"right": 0, "down": 90, "left": 180, "up": 270}


@pytest.mark.parametrize(
    ("mission", "side", "point", "way"),
    [
        *((each, 0, (30, 10), "up") for each in ("cleanse", "night-fight")),
        ("cleanse", 0, (10, 30), "left"),
        ("cleanse", 1, (10, 10), "down"),
        ("night-fight", 1, (60, 10), "right"),
        *(
            (each, side, point, way)
            for each in MISSIONS.ids()
            if MISSIONS[each].home.startswith("long edge")
            for side, point, way in ((0, (2, 45), "up"), (1, (2, 3), "down"))
        ),
        *(("sabotage", side, *each) for side in (0, 1) for each in (((36, 20), "up"), ((65, 20), "right"))),
        ("ambush", 0, (2, 30), "down"),
        ("ambush", 0, (2, 20), "up"),
        ("ambush", 1, (5, 2), "right"),
        ("breakout", 0, (60, 24), "left"),
        ("breakout", 0, (36, 2), "down"),
        ("breakout", 1, (30, 2), "left"),
        ("breakout", 1, (40, 2), "right"),
        ("blitz", 0, (70, 2), "left"),
        ("blitz", 1, (2, 2), "right"),
    ],
)
def test_lines_of_retreat(mission, side, point, way):
    t = staged(mission, marines(), marines())
    assert round(math.degrees(line_of_retreat(t.play, side, (*point, 0.0)))) % 360 == WAYS[way]


EDGES = {"top": (36, 1), "right": (71, 24), "bottom": (36, 47), "left": (1, 24)}


@pytest.mark.parametrize(
    ("mission", "side", "dice", "edges"),
    [
        *((each, 0, [], "top") for each in ("patrol", "rescue")),
        *((each, 1, [], "bottom") for each in ("patrol", "take-and-hold", "bunker-assault", "strongpoint-attack")),
        ("strongpoint-attack", 0, [], "top right left"),
        ("sabotage", 0, [], "left"),
        ("sabotage", 1, [2], "top"),
        ("sabotage", 1, [3], "bottom"),
        ("sabotage", 1, [5], "right"),
        ("ambush", 0, [], "top bottom"),
        ("blitz", 1, [], "right"),
    ],
)
def test_the_edges_that_reserves_come_by(mission, side, dice, edges):
    t = hold(staged(mission, marines(), marines()), side)
    t.state.notes["alarm"] = (1,)
    region = t.turn(side, [6, *dice], round=2).pending.march.region
    assert " ".join(name for name, at in EDGES.items() if covers(region, *at)) == edges
    assert not covers(region, 36, 6.1) and not covers(region, 6.1, 24)


def test_reserves_of_a_corner_come_by_its_two_stretches_of_edge():
    t = hold(staged("patrol", astartes("Rhino"), marines()), 0)
    t.state.notes["home"] = (0, 2)
    assert bounds(t.turn(0, [6], round=2).pending.march.region) == (0, 0, 36, 24)
