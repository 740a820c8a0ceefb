import pytest

from tests.skirmish import BOY, MARINE, Skirmish, model, patch, wall


def moving(*sides, phase="Movement", **more):
    return Skirmish(*(sides or (model(MARINE), model(BOY, gap=16))), phase=phase, **more)


def test_a_normal_move_is_at_most_the_move_characteristic():
    t = moving().act()
    assert t.why_not((11.1, 11))
    assert t.do((11, 11))[0].body.point == (11, 11, 0)


def test_a_move_stays_more_than_an_inch_from_the_enemy():
    t = moving(model(MARINE), model(BOY, gap=5)).act()
    assert 'within 1"' in t.why_not((9, 11))
    assert not t.why_not((8.99, 11))


def test_a_model_cannot_leave_the_table_or_end_on_another():
    t = moving([model(MARINE), model(MARINE, at=(8, 11))], model(BOY, gap=16)).act()
    assert "off the table" in t.why_not((0.5, 11))
    assert "overlap" in t.why_not((7, 11))


def test_a_model_cannot_end_in_mid_climb():
    t = moving(terrain=[wall(8, height=2)]).act()
    assert t.why_not((8, 11, 2))
    assert t.why_not((8, 11))


def test_a_model_moves_once_and_players_go_in_initiative_order():
    t = moving([model(MARINE), model(MARINE, at=(5, 5))], model(BOY, gap=16), order=(1, 0))
    assert t.pending.player == 1
    assert "once" in t.do("end", 0, (6, 11)).why_not([0])


def test_advancing_adds_a_die():
    t = moving().do(0, "advance", dice=[4])
    assert t.why_not((15.1, 11))
    assert not t.why_not((15, 11))


@pytest.mark.parametrize(("weapon", "fires"), [("boltgun", False), ("bolt-pistol", False), ("bolt-carbine", True)])
def test_after_an_advance_only_assault_weapons_fire(weapon, fires):
    t = moving(model(MARINE, weapon), model(BOY, gap=8, has="shaken"), phase="Movement Shooting")
    t.do(0, "advance", (6, 11), dice=[1])
    assert t.over != fires
    assert not fires or t.act().card(weapon, 1)["Hit"] == "4+"


def test_a_model_in_a_fight_can_only_fall_back_and_then_cannot_shoot():
    t = moving(model(MARINE, at=(10, 11)), model(BOY, gap=0.5, has="shaken"), phase="Movement Shooting").act()
    assert (t.pending.kind, t.options) == ("fall back", ["stay"])
    assert 'more than 1"' in t.why_not((9.6, 11))
    assert t.do((4, 11)).over


def test_a_model_that_began_in_a_fight_cannot_make_a_normal_move_when_its_enemy_has_gone():
    t = moving(model(MARINE, at=(10, 11)), model(BOY, gap=0.5), phase="Movement").do(0, (5, 11), 1)
    assert t.pending.kind == "fall back"


def test_a_flying_model_crosses_walls_and_shoots_after_falling_back():
    t = moving(
        model(BOY, at=(10, 11), has="shaken"),
        model(MARINE, gap=0.5),
        phase="Movement Shooting",
        terrain=[wall(14, height=0.8, thickness=1.6), wall(13.2, y=(11.8, 14), height=9)],
        enemy_keywords=("FLY",),
    )
    assert t.do(1, (14.5 + 2.5, 11)).pending.kind == "shoot"


def test_a_shaken_model_does_not_move():
    assert moving(model(MARINE, has="shaken"), model(BOY, gap=16)).pending.player == 1


def test_difficult_ground_halves_the_move():
    t = moving(terrain=[patch("difficult", 0, 30)]).act()
    assert (t.why_not((8, 11)), bool(t.why_not((8.1, 11)))) == (None, True)


@pytest.mark.parametrize(("dice", "health", "x"), [([2], (1, 0), 8.5), ([1, 3], (1, 1), 8.5), ([1, 4], "out", 6.37)])
def test_dangerous_ground_is_tested_where_the_model_enters_it(dice, health, x):
    t = moving(terrain=[patch("dangerous", 7, 12)]).do(0, (8.5, 11), dice=dice)
    assert (t.health(0), t[0].body.x, t.dice_left) == (health, pytest.approx(x, abs=0.01), 0)


def test_dangerous_ground_is_tested_on_leaving_but_not_for_standing_still():
    assert moving(terrain=[patch("dangerous", 4, 6)]).do(0, "ready").rolls == []
    assert moving(terrain=[patch("dangerous", 4, 6)]).do(0, (8, 11), dice=[2]).rolls == [("Terrain 2+", 2)]
