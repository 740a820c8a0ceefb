"""Scavengers: loot and monsters."""

import pytest

from tests.editions.shadow_war.test_missions import LEFT, RIGHT, until, winner
from tests.hive import Hive, boy, scout, veteran
from wargame.editions.shadow_war.loot import add_loot
from wargame.editions.shadow_war.turns import monster_roll


def scavenging(ours, theirs, counters=3, loose=()):
    t = Hive(ours, theirs, mission="scavengers")
    t.state.notes |= {"loot count": (counters,), "edge 0": (LEFT,), "edge 1": (RIGHT,)}
    for point in loose:
        add_loot(t.play, point)
    return t


def carried(t, number=0):
    return t[number].tokens.get("loot", 0)


def test_a_die_of_counters_is_placed_in_turn_before_edges_are_chosen():
    t, players = Hive(scout(), boy(), mission="scavengers").prepare([3, 2, 5, 1, 2]), []
    while t.pending.kind == "loot":
        players.append(t.pending.player)
        t.do(t.pending.default)
    assert (players, len(t.state.markers), t.pending.kind) == ([1, 0, 1], 3, "edge")


@pytest.mark.parametrize(("x", "legal"), [(7.9, False), (8.1, True), (20.1, False), (19.9, True), (40.1, False)])
def test_counters_keep_eight_inches_from_the_edges_and_four_from_each_other(x, legal):
    t = Hive(scout(), boy(), mission="scavengers").prepare([2, 2, 5]).do({"at": [24, 24]})
    assert (not t.pending.why_not({"at": [x, 24]})) == legal


def test_a_fighter_picks_up_all_the_loot_that_it_passes_over_and_moves_on():
    t = scavenging(scout(), boy(at=(44, 44)), loose=[(11.5, 24, 0), (12.5, 24, 0), (12, 26, 0), (12, 24, 3)])
    t.move(0, (14, 24))
    assert (carried(t), t[0].body.x, [each.point for each in t.state.markers]) == (2, 14, [(12, 26, 0), (12, 24, 3)])


@pytest.mark.parametrize(("injury", "kept", "dropped"), [(3, 2, 0), (6, 0, 2)])
def test_loot_is_dropped_on_going_out_of_action_but_not_on_going_down(injury, kept, dropped):
    t = scavenging(scout("boltgun"), [boy(at=(20, 24), tokens={"loot": 2}), boy(at=(44, 44))])
    t.shoot("boltgun", dice=[5, 5, injury])
    assert (carried(t, 1), [each.point for each in t.state.markers]) == (kept, [(20, 24, 0)] * dropped)


def test_the_victor_of_a_hand_to_hand_fight_takes_the_loot():
    t = scavenging(scout(), [boy(gap=0, tokens={"loot": 2, "down": 1}), boy(at=(44, 44))]).phase("melee")
    assert (t.lot(1), carried(t), t.state.markers) == ("out", 2, ())


def pair(gap=0, giver=(), taker=()):
    first = scout("boltgun", tokens=dict.fromkeys(("loot", *giver), 1))
    return scavenging([first, scout("boltgun", gap=gap, tokens=taker), scout("boltgun", at=(10, 30))], boy(at=(10, 10)))


def test_loot_is_handed_over_in_base_contact_and_neither_shoots():
    t = pair().aim(0).do("give:1")
    assert (carried(t, 0), carried(t, 1), t.pending.models) == (0, 1, (2,))


@pytest.mark.parametrize(
    "hindrance", [{"gap": 0.1}, {"taker": ["shot"]}, {"taker": ["idle"]}, {"giver": ["idle"]}, {"giver": ["overwatch"]}]
)
def test_loot_is_not_handed_over_at_a_distance_or_by_those_who_are_busy(hindrance):
    t = pair(**hindrance).phase("shooting")
    assert 0 not in t.pending.models or "give:1" not in t.do([0]).options


def test_two_friends_may_hand_their_loot_to_the_same_fighter():
    reach = 2 * Hive(scout(), boy())[0].body.radius
    givers = [scout(at=(10 + side * reach, 24), tokens=["loot"]) for side in (-1, 1)]
    assert carried(scavenging([scout(), *givers], boy(at=(44, 44))).aim(1).do("give:0", [2], "give:0")) == 2


@pytest.mark.parametrize(
    ("counters", "loot", "x", "won"), [(3, 2, 8.4, True), (3, 2, 8.6, False), (4, 2, 4, False), (1, 1, 4, True)]
)
def test_more_than_half_of_the_loot_within_eight_inches_of_home_wins(counters, loot, x, won):
    t = scavenging(veteran(at=(x, 24), tokens={"loot": loot}), boy(at=(44, 44)), counters).turn(0, dice=[1])
    assert winner(t) == (0 if won else "nobody yet")


def test_the_loot_of_several_fighters_adds_up_but_only_as_their_own_turn_starts():
    t = scavenging([veteran(at=(4, y), tokens=["loot"]) for y in (10, 30)], boy(at=(44, 44))).turn(1, dice=[1])
    assert winner(t) == "nobody yet"
    assert winner(t.do("end")) == 0


def straggling(*dice):
    team = [veteran(at=(10, 10)), veteran(at=(13, 10)), veteran("lasgun", "laspistol", at=(24, 24))]
    return scavenging(team, boy(at=(44, 44))).steps(monster_roll(0), dice=dice)


def test_no_monster_comes_on_a_five():
    assert [each.tokens for each in straggling(5).state.models] == [{}] * 4


def test_a_monster_takes_the_loneliest_of_the_team_whose_turn_it_is_on_a_six():
    t = straggling(6, 6)
    assert [t.lot(n) for n in range(4)] == ["fine", "fine", "out", "fine"]


@pytest.mark.parametrize("die", [2, 5])
def test_a_fighter_that_beats_off_a_monster_does_nothing_else(die):
    assert straggling(6, die).phase("movement").pending.models == (0, 1)


def test_on_a_one_it_also_makes_an_ammo_roll_for_its_main_weapon():
    t = straggling(6, 1, 1, 1)
    assert (t.dice, [b.text for b in t.rules.badges(t.play, t[2]) if "No ammo" in b]) == ([], ["Lasgun."])


def test_an_enemy_is_company_too():
    team = [veteran(at=(10, 10)), veteran(at=(10, 15)), veteran(at=(10, 23)), veteran(at=(40, 40))]
    t = scavenging(team, boy(at=(40, 43))).steps(monster_roll(0), dice=[6, 6])
    assert t.lot(2) == "out"


def test_of_two_that_are_equally_lonely_the_one_nearer_an_edge_is_attacked():
    t = scavenging([veteran(at=(15, 24)), veteran(at=(5, 24))], boy(at=(44, 44))).steps(monster_roll(0), dice=[6, 6])
    assert (t.lot(0), t.lot(1)) == ("fine", "out")


def test_the_monster_is_rolled_for_in_every_turn():
    t = scavenging(veteran(), boy(at=(44, 44))).turn(0, dice=[1, 2, 3]).do("end")
    assert until(t, "move", 1).dice == [3]
