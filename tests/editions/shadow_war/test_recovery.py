"""The order of a turn, getting up, and the Injury rolls of the Recovery phase."""

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.editions.shadow_war.turns import get_up
from wargame.engine.events import PhaseBegan
from wargame.errors import IllegalAnswer

BASE = 0.984
ENEMY = boy(at=(40, 24))


def beside(gap, model="Veteran Guardsman", **more):
    return fighter("astra-militarum", model, gap=gap, **more)


def play_out_the_turn(t):
    while t.state.notes["turn"] == (0,):
        t.do(t.pending.default)
    return t


def test_a_turn_has_four_phases_and_then_it_is_the_other_players():
    t = play_out_the_turn(Hive(veteran(), ENEMY).turn())
    assert [(event.side, event.phase) for event in t.play.log if isinstance(event, PhaseBegan)] == [
        (0, "Movement"),
        (0, "Shooting"),
        (0, "Hand-to-hand"),
        (0, "Recovery"),
        (1, "Movement"),
    ]


def test_a_lone_pinned_fighter_takes_no_test_and_gets_up_as_its_turn_ends():
    t = Hive(veteran(tokens=["pinned"]), ENEMY).turn()
    assert t.lot(0) == "pinned"
    assert play_out_the_turn(t).lot(0) == "fine"


def test_a_pinned_fighter_only_crawls_two_inches():
    t = Hive(veteran("lasgun", tokens=["pinned"]), boy(gap=4)).turn().do([0])
    assert t.options == ["stay"]
    with pytest.raises(IllegalAnswer):
        t.do({"path": [[7.9, 24]]})
    t.do({"path": [[8, 24]]})
    assert (t[0].body.x, t.state.notes["turn"]) == (8, (1,))


def test_the_enemys_recovery_phase_does_nothing_for_ours():
    t = Hive([veteran(tokens=["pinned"]), beside(9, tokens=["down"])], ENEMY).steps(get_up(0))
    assert (t.phase("recovery", side=1).lot(0), t.lot(1)) == ("pinned", "down")


def test_a_fighter_pinned_in_its_own_turn_stays_pinned():
    t = Hive(veteran(), ENEMY).steps(get_up(0))
    t[0].tokens["pinned"] = 1
    assert t.phase("recovery").lot(0) == "pinned"


@pytest.mark.parametrize(("die", "lot"), [(3, "fine"), (4, "pinned")])
def test_with_a_friend_near_an_initiative_test_escapes_pinning(die, lot):
    t = Hive([veteran(tokens=["pinned"]), beside(2)], ENEMY).turn(dice=[die])
    assert t.lot(0) == lot
    assert play_out_the_turn(t).lot(0) == "fine"


@pytest.mark.parametrize(
    ("friend", "helps"),
    [
        (beside(2), True),
        (beside(2.1), False),
        (beside(1, "Guardsman"), False),
        (beside(1, tokens=["down"]), False),
        (beside(1, tokens=["broken"]), False),
        (beside(1, tokens=["pinned"]), True),
        (beside(3, "Veteran Sergeant"), False),
    ],
)
def test_who_helps_a_pinned_fighter(friend, helps):
    t = Hive([veteran(tokens=["pinned"]), friend], ENEMY).steps(get_up(0), dice=[1, 1])
    assert (t.lot(0) == "fine") == helps


def test_an_enemy_is_no_help():
    assert Hive(veteran(tokens=["pinned"]), veteran(gap=1)).steps(get_up(0), dice=[1]).lot(0) == "pinned"


def test_a_fighter_that_escapes_counts_as_stationary_and_shoots():
    t = Hive([scout("heavy-bolter", tokens=["pinned"]), scout(at=(10, 26))], ENEMY).turn(dice=[1]).do("end")
    assert ("heavy-bolter", 2) in t.do([0]).pending.pairs()


@pytest.mark.parametrize(("die", "lot"), [(4, "fine"), (5, "pinned")])
def test_a_leader_tests_alone(die, lot):
    t = Hive(fighter("astra-militarum", "Veteran Sergeant", tokens=["pinned"]), ENEMY).steps(get_up(0), dice=[die])
    assert t.lot(0) == lot


@pytest.mark.parametrize(
    ("gap", "tokens", "lot"), [(6, [], "fine"), (6.1, [], "pinned"), (5, ["down"], "pinned"), (5, ["broken"], "pinned")]
)
def test_a_steady_leader_lends_its_initiative_within_six_inches(gap, tokens, lot):
    team = [veteran(tokens=["pinned"]), veteran(at=(8, 24)), beside(gap, "Veteran Sergeant", tokens=tokens)]
    assert Hive(team, ENEMY).steps(get_up(0), dice=[4]).lot(0) == lot


def test_a_six_never_escapes():
    t = Hive(scout(tokens={"pinned": 1, "+I": 3}), ENEMY).steps(get_up(0), dice=[6])
    assert (t.stat(0, "I"), t.lot(0)) == (7, "pinned")


def wounded(*tokens, **more):
    return Hive([veteran(tokens=dict.fromkeys(("down", *tokens), 1) | more), beside(9)], ENEMY)


@pytest.mark.parametrize(("die", "lot"), [(1, "flesh wounds"), (2, "down"), (5, "down"), (6, "out")])
def test_a_fighter_that_is_down_rolls_for_its_injury(die, lot):
    assert wounded().phase("recovery", dice=[die]).lot(0) == lot


def test_it_comes_round_with_a_flesh_wound_and_is_pinned_for_one_turn():
    t = wounded().phase("recovery", dice=[1])
    assert (t[0].wounds, t.stat(0, "WS"), t.stat(0, "BS"), "pinned" in t[0].tokens) == (1, 2, 3, True)
    assert "pinned" not in t.steps(get_up(0)).phase("recovery")[0].tokens


@pytest.mark.parametrize(("flesh", "lot"), [(2, "flesh wounds"), (3, "out")])
def test_a_flesh_wound_puts_out_a_fighter_with_no_skill_left(flesh, lot):
    assert wounded(**{"flesh wounds": flesh}).phase("recovery", dice=[1]).lot(0) == lot


@pytest.mark.parametrize(("die", "lot"), [(1, "pinned"), (2, "comatose"), (4, "comatose"), (5, "out")])
def test_a_comatose_fighter_rolls_on_the_toxic_table(die, lot):
    assert wounded("comatose").phase("recovery", dice=[die]).lot(0) == lot


def test_a_broken_fighter_comes_round_unpinned():
    t = wounded("broken").phase("recovery", dice=[1])
    assert (t.lot(0), "pinned" in t[0].tokens) == ("broken", False)


def test_a_fighter_comes_round_in_a_fight_unpinned():
    t = Hive([veteran(tokens=["down"]), veteran(at=(10 + 2 * BASE, 24))], veteran(gap=0)).phase("recovery", dice=[1])
    assert (t.lot(0), "pinned" in t[0].tokens) == ("flesh wounds", False)


def test_a_fighter_that_is_never_pinned_comes_round_on_its_feet():
    t = Hive(fighter("harlequins", "Solitaire", tokens=["down"]), ENEMY).phase("recovery", dice=[1])
    assert (t.lot(0), "pinned" in t[0].tokens) == ("flesh wounds", False)


def test_bleeding_out_shakes_friends_but_staying_down_does_not():
    def lot_of_friend(die):
        t = Hive([veteran(tokens=["down"]), beside(1)], ENEMY, skips=["flee"])
        return t.phase("recovery", dice=[die, 6, 6, 1, 1]).lot(1)

    assert (lot_of_friend(6), lot_of_friend(5)) == ("broken", "fine")
