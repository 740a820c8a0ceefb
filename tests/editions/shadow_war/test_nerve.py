"""Break tests, running for cover, breaking from a fight and rallying."""

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.editions.shadow_war.turns import end_turn
from wargame.errors import IllegalAnswer
from wargame.table.geometry import gap

BASE = 0.984
GUNMAN = scout("boltgun", at=(22, 24))
DOWN, OUT, FLESH = ([5, 6, injury] for injury in (2, 6, 1))
"""A boltgun hits a veteran and wounds it. Flak armour is no use."""
HOLDS, BREAKS = [3, 4], [4, 4]
SCREEN = {"kind": "wall", "line": [[14, 18], [14, 30]], "height": 4}
LOW_WALL = {"kind": "barricade", "line": [[11, 18], [11, 30]]}


def behind(inches, model="Veteran Guardsman", **more):
    return fighter("astra-militarum", model, at=(10 - BASE - inches, 24), **more)


def shot(*friends, dice, terrain=(), **more):
    """The veteran at (10, 24) is shot from the east."""
    t = Hive([veteran(), *friends, veteran(at=(2, 46))], GUNMAN, terrain, **more)
    return t.shoot("boltgun", 0, dice, shooter=len(friends) + 2)


def break_tests(t):
    return [line for line in t.log if line.startswith("Break test")]


def to(*point):
    return {"path": [list(point)]}


@pytest.mark.parametrize(("hit", "inches", "count"), [(DOWN, 2, 1), (OUT, 2, 1), (DOWN, 2.1, 0), (FLESH, 1, 0)])
def test_friends_within_two_inches_test_when_a_fighter_goes_down_or_out(hit, inches, count):
    assert len(break_tests(shot(behind(inches), dice=hit + HOLDS))) == count


@pytest.mark.parametrize(("dice", "lot"), [(HOLDS, "fine"), (BREAKS, "broken")])
def test_a_break_test_fails_above_leadership(dice, lot):
    assert shot(behind(1), dice=[*DOWN, *dice, 1, 1]).lot(1) == lot


def test_a_broken_fighter_takes_no_further_test():
    assert not break_tests(shot(behind(1, tokens=["broken"]), dice=DOWN))


def test_going_down_in_a_duel_is_one_shock_and_none_for_the_enemy():
    t = Hive([veteran(), behind(1)], scout(gap=0)).phase("melee", dice=[3, 3, 6, 2, *HOLDS, *HOLDS])
    assert (t.lot(0), len(break_tests(t))) == ("out", 1)


def test_friends_test_though_the_fallen_then_slips_over_the_edge():
    deck = {"kind": "tower", "at": [8, 24], "size": [5.2, 6], "height": 5}
    team = [veteran(at=(10, 24, 5)), veteran(at=(8, 24, 5))]
    t = Hive(team, GUNMAN, [deck]).shoot("boltgun", 0, [*DOWN, 6, 1, *HOLDS], shooter=2)
    assert (t[0].body.z, len(break_tests(t))) == (0, 1)


@pytest.mark.parametrize(
    ("inches", "tokens", "lot"),
    [
        (6, [], "fine"),
        (6, ["pinned"], "fine"),
        (6.1, [], "broken"),
        (5, ["down"], "broken"),
        (5, ["broken"], "broken"),
    ],
)
def test_a_steady_leader_lends_its_leadership_within_six_inches(inches, tokens, lot):
    leader = behind(1 + BASE + inches, "Veteran Sergeant", tokens=tokens)
    assert shot(behind(1), leader, dice=[*DOWN, *BREAKS, 1, 1]).lot(1) == lot


def test_a_leader_that_falls_lends_nothing_for_the_test_that_it_causes():
    t = Hive([fighter("astra-militarum", "Veteran Sergeant"), behind(1)], GUNMAN)
    assert t.shoot("boltgun", 0, [*DOWN, *BREAKS, 1, 1], shooter=2).lot(1) == "broken"


def test_in_the_open_it_runs_the_whole_distance_away_at_once():
    t = shot(behind(1), dice=[*DOWN, *BREAKS, 2, 3])
    assert (t.pending.kind, t.pending.player, t.state.phase) == ("flee", 0, "Shooting")
    assert [bool(t.pending.why_not(to(*at))) for at in ((3.1, 24), (6, 24), (8, 28.9), (2.9, 24))] == [0, 1, 1, 1]
    assert t.do(t.pending.default)[1].body.x == pytest.approx(10 - BASE - 1 - 5, abs=0.01)


def test_it_stops_in_cover_that_it_can_reach():
    wall = {"kind": "wall", "line": [[7, 25.5], [7, 32]], "height": 4}
    t = shot(behind(1), dice=[*DOWN, *BREAKS, 3, 3], terrain=[wall])
    with pytest.raises(IllegalAnswer, match="out of sight"):
        t.do(to(2.1, 24))
    assert t.do(to(6, 27))[1].body.point == (6, 27, 0)


def test_a_fighter_that_nobody_sees_stays_where_it_is():
    wall = {"kind": "wall", "line": [[9, 22], [9, 26]], "height": 4}
    t = shot(behind(1), dice=DOWN + BREAKS, terrain=[wall])
    assert (t.lot(1), t.pending.kind) == ("broken", "paused")


def test_a_hidden_fighter_stays_hidden_where_it_is():
    wall = {"kind": "barricade", "line": [[9, 22], [9, 26]]}
    t = shot(behind(1, tokens=["hidden"]), dice=DOWN + BREAKS, terrain=[wall])
    assert (t.lot(1), "hidden" in t[1].tokens, t.pending.kind) == ("broken", True, "paused")


@pytest.mark.parametrize("token", ["pinned", "overwatch"])
def test_breaking_ends_pinning_and_overwatch(token):
    t = shot(behind(1, tokens=[token]), dice=[*DOWN, *BREAKS, 2, 3])
    assert (token in t[1].tokens, t.pending.reach.allowance) == (False, 5)


def test_a_fighter_that_is_down_breaks_and_crawls_two_inches():
    t = shot(behind(1, tokens=["down"]), dice=DOWN + BREAKS)
    assert ("broken" in t[1].tokens, t.pending.reach.allowance) == (True, 2)


def test_a_broken_fighter_cannot_be_pinned():
    t = Hive(veteran(tokens=["broken"]), GUNMAN).shoot("boltgun", 0, [5, 1], shooter=1)
    assert (t.log[-1], "pinned" in t[0].tokens) == ("Wound 3+: 1", False)


def test_it_runs_again_in_its_movement_phase_and_does_nothing_else():
    t = Hive(veteran("lasgun", tokens=["broken"]), GUNMAN, skips=["flee"]).turn(dice=[1, 2])
    assert (t[0].body.x, t.state.notes["turn"]) == (pytest.approx(7), (1,))


def test_it_hides_where_it_is_rather_than_run():
    t = Hive(veteran(tokens=["broken"]), GUNMAN, [LOW_WALL]).phase("movement")
    assert ("hidden" in t[0].tokens, t[0].body.x) == (True, 10)


def test_in_cover_it_may_not_move():
    t = Hive([veteran(tokens=["broken"]), veteran(at=(5, 5))], GUNMAN, [SCREEN]).phase("movement")
    with pytest.raises(IllegalAnswer, match="broken"):
        t.do([0])


def test_a_broken_fighter_that_is_charged_has_weapon_skill_one_and_runs_even_if_it_wins():
    t = Hive(veteran(), scout(gap=3, tokens=["broken"]), skips=["flee"]).charge()
    t.phase("melee", dice=[2, 6, 1, 1, 2, 2])
    assert "Scout scores 7: die 6, WS 1" in t.log
    assert "Scout wins, with 1 hit" in t.log
    assert (t.engaged(0), t.dice, gap(t[0].body, t[1].body)) == ([], [], pytest.approx(4, abs=0.01))


def broken_in_a_fight(*enemies, dice, **more):
    """Its friend bleeds to death beside it."""
    team = [veteran(), veteran(at=(10, 26), tokens=["down"]), veteran(at=(2, 46))]
    return Hive(team, list(enemies), **more).phase("recovery", dice=[6, *BREAKS, *dice])


def test_breaking_from_a_fight_costs_one_automatic_hit_before_it_moves():
    t = broken_in_a_fight(scout("chainsword", gap=0, without=("combat-blade",)), dice=[2, 2, 3])
    assert (t.log[-4:-2], t[0].body.x) == (["Chainsword", "Wound 3+: 2"], 10)
    assert (t.do(t.pending.default).engaged(0), t[0].body.x, "pinned" in t[0].tokens) == ([], pytest.approx(5), False)


def test_the_parting_hit_is_with_either_weapon():
    t = broken_in_a_fight(scout("chainsword", gap=0), dice=[], asks=["odd hit"])
    assert (t.pending.player, sorted(t.options)) == (1, ["chainsword", "combat-blade"])


def test_a_fighter_downed_as_it_turns_from_a_duel_is_out():
    assert broken_in_a_fight(scout(gap=0), dice=[6, 2]).lot(0) == "out"


def test_each_standing_opponent_strikes_a_turned_back():
    enemies = veteran(gap=0), veteran(at=(10, 24 - BASE)), veteran(at=(10 - BASE, 24), tokens=["down"])
    t = broken_in_a_fight(*enemies, dice=[1, 1, 2, 2])
    assert sum(line.startswith("Wound") for line in t.log) == 2


def test_a_fighter_with_nowhere_to_run_stays_in_the_fight():
    t = Hive(veteran(at=(0.5, 0.5), tokens=["broken"]), veteran(at=(0.5 + BASE * 0.6, 0.5 + BASE * 0.8)))
    t.phase("melee", dice=[4, 2, 1, 1, 1])
    assert (t.engaged(0), t.dice, t.pending.kind) == ([1], [], "paused")


@pytest.mark.parametrize(("dice", "lot"), [(HOLDS, "fine"), (BREAKS, "broken")])
def test_out_of_sight_a_leadership_test_rallies(dice, lot):
    assert Hive(veteran(tokens=["broken"]), GUNMAN, [SCREEN]).phase("recovery", dice=dice).lot(0) == lot


@pytest.mark.parametrize(
    ("terrain", "tokens", "lot"), [([], [], "broken"), ([LOW_WALL], [], "broken"), ([LOW_WALL], ["hidden"], "fine")]
)
def test_a_fighter_that_is_seen_cannot_rally(terrain, tokens, lot):
    assert Hive(veteran(tokens=["broken", *tokens]), GUNMAN, terrain).phase("recovery", dice=[1, 1]).lot(0) == lot


def test_a_fighter_rallies_only_in_its_own_recovery_phase():
    assert Hive(veteran(tokens=["broken"]), GUNMAN, [SCREEN]).phase("recovery", 1, dice=[1, 1]).lot(0) == "broken"


def test_it_cannot_rally_in_the_turn_that_it_broke_but_can_in_the_next():
    t = Hive([veteran(), behind(1, tokens=["down"])], boy(at=(22, 24)), [SCREEN]).phase("recovery", dice=[6, *BREAKS])
    assert t.phase("recovery", dice=[1, 1]).lot(0) == "broken"
    t.steps(end_turn(0), dice=[1, 1])
    while t.lot(0) == "broken" and t.state.round < 3:
        t.do(t.pending.default)
    assert (t.lot(0), t.state.round, t.dice) == ("fine", 2, [])


def test_a_leader_that_rallies_helps_the_others_to():
    team = [veteran(tokens=["broken"]), behind(3, "Veteran Sergeant", tokens=["broken"])]
    t = Hive(team, GUNMAN, [SCREEN]).phase("recovery", dice=BREAKS * 2)
    assert (t.lot(0), t.lot(1)) == ("fine", "fine")
