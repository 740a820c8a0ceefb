"""Hiding behind cover, and being spotted."""

import pytest

from tests.hive import Hive, boy, scout, veteran

BARRICADE = {"kind": "barricade", "line": [[11, 20], [11, 28]]}
HIDDEN = ["hidden"]


def hidden(t, number=0):
    return "hidden" in t[number].tokens


def test_a_fighter_behind_a_low_wall_hides_and_cannot_be_shot():
    t = Hive(scout(), veteran("lasgun"), [BARRICADE]).move(0, "hide", "stay").phase("shooting", 1)
    assert (hidden(t), t.pending.kind) == (True, "paused")


def test_hiding_is_the_players_choice():
    t = Hive(scout(), veteran("lasgun"), [BARRICADE], asks=["hide"]).move(0, "stay", "pass")
    assert t.aim(1).pending.pairs()


def test_there_is_no_hiding_in_the_open():
    assert "hide" not in Hive(scout(), boy()).move(0).options


@pytest.mark.parametrize(("x", "may"), [(9.3, True), (9.1, False)])
def test_the_cover_must_be_within_an_inch(x, may):
    assert ("hide" in Hive(scout(at=(x, 24)), boy(), [BARRICADE]).move(0).options) == may


def test_there_is_no_hiding_from_one_enemy_in_full_view_of_another():
    assert "hide" not in Hive(scout(), [boy(), boy(at=(2, 24))], [BARRICADE]).move(0).options


def test_an_enemy_that_is_down_spots_nobody():
    assert "hide" in Hive(scout(), [boy(), boy(at=(8, 24), tokens=["down"])], [BARRICADE]).move(0).options


@pytest.mark.parametrize(("enemy", "initiative"), [(boy, 2), (veteran, 3), (scout, 4)])
def test_there_is_no_hiding_within_an_enemys_initiative(enemy, initiative):
    offers = [Hive(scout(), enemy(gap=initiative + more), [BARRICADE]).move(0).options for more in (0, 0.1)]
    assert ["hide" in options for options in offers] == [False, True]


@pytest.mark.parametrize(("gait", "hides"), [((), True), (("run",), False)])
def test_a_fighter_may_hide_after_a_walk_but_not_after_a_run(gait, hides):
    assert hidden(Hive(scout(at=(7, 24)), boy(gap=20), [BARRICADE]).move(0, *gait, (10, 24))) == hides


def test_a_fighter_that_is_about_to_run_cannot_hide():
    assert "hide" not in Hive(scout(), boy(), [BARRICADE]).move(0, "run").options


def test_hiding_first_does_not_let_a_runner_stay_hidden():
    assert not hidden(Hive(scout(), boy(), [BARRICADE]).move(0, "hide", "run", (10, 26)))


def test_a_charger_comes_out_of_hiding():
    assert not hidden(Hive(scout(tokens=HIDDEN), boy(gap=6), [BARRICADE]).charge())


@pytest.mark.parametrize("state", ["pinned", "down"])
def test_a_fighter_on_the_ground_cannot_hide(state):
    assert not hidden(Hive(scout(tokens=[state]), boy(), [BARRICADE]).move(0, "stay"))


@pytest.mark.parametrize(("to", "stays"), [((10, 27), True), ((13, 24), False)])
def test_a_hidden_fighter_may_move_while_it_keeps_behind_cover(to, stays):
    t = Hive(scout(tokens=HIDDEN), boy(gap=20), [BARRICADE], asks=["hide"]).move(0, to)
    assert hidden(t) == stays


def test_a_fighter_stays_hidden_from_turn_to_turn():
    t = Hive(scout(tokens=HIDDEN), boy(gap=20), [BARRICADE], asks=["hide"]).turn().do("end", "end")
    assert (t.pending.player, hidden(t)) == (0, True)


@pytest.mark.parametrize(("to", "stays"), [((15, 24), True), ((14, 24), False)])
def test_an_enemy_that_comes_within_its_initiative_spots_it(to, stays):
    assert hidden(Hive(scout(tokens=HIDDEN), veteran(at=(17, 24)), [BARRICADE]).move(1, to)) == stays


def test_an_enemy_that_gets_round_the_wall_spots_it():
    assert not hidden(Hive(scout(tokens=HIDDEN), boy(at=(12.5, 31)), [BARRICADE]).move(1, (9, 31)))


def test_shooting_gives_a_fighter_away():
    assert not hidden(Hive(scout("boltgun", tokens=HIDDEN), boy(), [BARRICADE]).shoot("boltgun", dice=[1]))


@pytest.mark.parametrize(("die", "stays"), [(3, False), (4, True)])
def test_a_silent_weapon_keeps_it_hidden_on_a_four(die, stays):
    t = Hive(scout("sniper-rifle", tokens=HIDDEN), boy(), [BARRICADE]).shoot("sniper-rifle", dice=[1, die])
    assert hidden(t) == stays


def test_a_fighter_that_goes_on_overwatch_cannot_hide():
    assert not hidden(Hive(scout("boltgun"), boy(), [BARRICADE]).move(0, "overwatch", {"facing": 0}))


@pytest.mark.parametrize(("skills", "may"), [([], False), (["ambush"], True)])
def test_hiding_first_and_then_going_on_overwatch_takes_the_ambush_skill(skills, may):
    assert ("overwatch" in Hive(scout("boltgun", skills=skills), boy(), [BARRICADE]).move(0, "hide").options) == may


def test_a_fighter_that_began_its_turn_hidden_stays_hidden_on_overwatch():
    t = Hive(scout("boltgun", tokens=HIDDEN), boy(), [BARRICADE]).move(0, "overwatch", {"facing": 0})
    assert {"hidden", "overwatch"} <= set(t[0].tokens)
