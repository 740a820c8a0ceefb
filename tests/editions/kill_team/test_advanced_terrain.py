import pytest

from tests.skirmish import BOY, INTERCESSOR, MARINE, Skirmish, barricade, model

OFF = {"advanced-terrain": "off"}
FAR = model(BOY, at=(38, 20))


def deck(left, right, height, **more):
    outline = [[left, 0], [right, 0], [right, 22], [left, 22]]
    return {"kind": "ruin", "outline": outline, "floors": [{"outline": outline, "height": height}], **more}


def moving(at, terrain, kind=MARINE, **more):
    return Skirmish(model(kind, at=at), FAR, phase="Movement", terrain=terrain, **more).do(0)


def cost(t, point):
    route = t.pending.reach.route([point])
    return route and round(route.cost, 1)


def test_a_barricade_is_leapt_or_by_the_core_rules_climbed():
    assert cost(moving((5, 11), [barricade(7)]), (9, 11, 0)) == 4
    assert cost(moving((5, 11), [barricade(7)], switches=OFF), (9, 11, 0)) == 5.8


def test_a_floor_needs_something_to_climb_only_by_the_advanced_rules():
    assert cost(moving((5, 11), [deck(6, 12, 3)]), (7, 11, 3)) is None
    assert cost(moving((5, 11), [deck(6, 12, 3)], switches=OFF), (7, 11, 3)) == 5


@pytest.mark.parametrize(
    ("gap", "height", "expected"), [(1.9, 3, 4.5), (2.1, 3, None), (1.9, 3.9, 4.5), (1.9, 4.1, None)]
)
def test_a_gap_under_two_inches_is_leapt_to_less_than_an_inch_higher(gap, height, expected):
    assert cost(moving((5, 11, 3), [deck(2, 6, 3), deck(6 + gap, 14, height)]), (9.5, 11, height)) == expected


def test_a_short_jump_down_is_free_and_safe():
    t = moving((5, 11, 5), [deck(2, 6, 5)])
    assert "jump" not in t.options
    assert t.do((11, 11, 0))[0].body.point == (11, 11, 0)


def test_a_jump_of_six_inches_is_chosen_and_rolls_one_die():
    t = moving((5, 11, 6), [deck(2, 6, 6)], INTERCESSOR)
    assert t.why_not((9, 11, 0))
    t.do("jump", (9, 11, 0), dice=[5])
    assert (t[0].body.point, t.health(0), t.dice_left) == ((9, 11, 0), (1, 0), 0)


def shot_on_a_ledge(x, dice, height=6, more=(), **others):
    targets = [model(INTERCESSOR, at=(x, 11, height)), *more]
    t = Skirmish(model(MARINE), targets, terrain=[deck(20, 30, height)], **others)
    return t.act().attack("boltgun", 1, dice=dice)


def test_a_hit_near_an_edge_is_a_falling_test_with_a_die_for_each_three_inches():
    assert shot_on_a_ledge(21, [6, 1, 2])[1].body.z == 6
    t = shot_on_a_ledge(21, [6, 1, 1, 5, 4])
    assert (t[1].body.z, t.health(1), t.dice_left) == (0, (1, 0), 0)
    assert t[1].body.x == pytest.approx(20 - t[1].body.radius, abs=0.15)


def test_no_test_after_a_miss_away_from_the_edge_or_when_switched_off():
    for t in (
        shot_on_a_ledge(21, [1]),
        shot_on_a_ledge(21.8, [6, 1], height=3),
        shot_on_a_ledge(21, [6, 1], height=3, switches=OFF),
    ):
        assert t[1].body.z


def test_a_wall_closes_an_edge():
    t = Skirmish(
        model(MARINE, at=(27, 11, 3)),
        model(INTERCESSOR, at=(21, 11, 3)),
        terrain=[deck(20, 30, 3, walls=[{"line": [[20, 0], [20, 22]], "height": 5}])],
    )
    assert t.act().attack("boltgun", 1, dice=[6, 1, 1]).dice_left == 0


def test_a_model_underneath_suffers_the_same_dice_and_is_not_overlapped():
    t = shot_on_a_ledge(21, [6, 1, 1, 1, 5], height=3, more=[model(INTERCESSOR, at=(19.2, 11.6))])
    assert (t.health(1), t.health(2), t[1].body.z) == ((2, 0), (1, 0), 0)
    assert not t.scene.bases.overlapping(t[1].body, t.scene.crowd())


def test_a_fall_ends_readied():
    t = Skirmish(
        model(MARINE, has="readied"), model(INTERCESSOR, at=(21, 11, 3), has="readied"), terrain=[deck(20, 30, 3)]
    )
    assert "readied" not in t.act().attack("boltgun", 1, dice=[6, 1, 1, 1])[1].tokens


def test_the_tables_edge_is_no_ledge():
    t = Skirmish(model(MARINE, at=(25, 10, 3)), model(INTERCESSOR, at=(25, 1, 3)), terrain=[deck(20, 30, 3)])
    assert t.act().attack("boltgun", 1, dice=[6, 1, 1])[1].body.z == 3


def test_a_charger_that_falls_on_the_way_has_not_charged():
    sides = model(INTERCESSOR, at=(21, 11, 6)), model(BOY, at=(28, 11, 6), has="shaken")
    t = Skirmish(
        *sides, terrain=[deck(20, 30, 6)], phase="Environment Movement", switches={"sector-imperialis": "on"}, dice=[4]
    )
    t.do(0, "charge", [1], dice=[6, 6]).do(t.pending.default, dice=[1, 1, 1, 1])
    assert (t[0].body.z, "charged" in t[0].tokens) == (0, False)


def test_blows_do_not_follow_a_target_that_has_fallen():
    sides = model("orks/Boss Nob", at=(22.26, 11, 6)), model(INTERCESSOR, at=(21, 11, 6), has="shaken")
    t = Skirmish(*sides, terrain=[deck(20, 30, 6)], phase="Fight").act()
    t.attack("close-combat-weapon", 1, dice=[6, 1, 1, 1, 1, 1, 1])
    assert t[1].body.z == 0
    assert [label for label, *_ in t.rolls].count("Hit 3+") == 1
