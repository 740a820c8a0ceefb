"""Fights of more than two, fighters that are down in them, and following up."""

import re

import pytest

from tests.hive import Hive, boy, scout, veteran
from wargame.errors import IllegalAnswer

BASE = 0.984
"""From centre to centre of two veterans that touch."""
EAST, WEST, NORTH, SOUTH = (10 + BASE, 24), (10 - BASE, 24), (10, 24 - BASE), (10, 24 + BASE)
KILL = [4, 3, 6, 1, 6]
"""One veteran beats another by 1, wounds it through its armour, and puts it out of action."""
FELL = [4, 3, 6, 1, 2]
FAR = veteran(at=(40, 40), name="Far")


def named(*places, **more):
    return [veteran(at=at, name=name, **more) for name, at in zip("ABCD", places, strict=False)]


def bouts(t):
    return [line for line in t.log if " fights " in line]


def scores(t, name):
    return [int(found[1]) for line in t.log if (found := re.match(rf"{name} scores (\d+):", line))]


def thrown(t, name):
    return [len(line.split()) - 1 for line in t.log if line.startswith(f"{name}: ")]


def to(*point):
    return {"path": [list(point)]}


def test_each_later_opponent_has_one_more_die_and_one_more_to_its_score():
    t = Hive(veteran(name="Lone"), named(EAST, WEST, NORTH, SOUTH))
    t.phase("melee", dice=[5, 5, 5, 4, 4, 5, 3, 3, 3, 5, 2, 2, 2, 2])
    assert [(thrown(t, name), scores(t, name)) for name in "ABCD"] == [([n], [8]) for n in (1, 2, 3, 4)]
    assert (thrown(t, "Lone"), scores(t, "Lone")) == ([1] * 4, [8] * 4)


def test_the_count_starts_afresh_in_each_phase():
    t = Hive(veteran(name="Lone"), named(EAST, WEST)).phase("melee", dice=[5, 5, 5, 4, 4])
    assert thrown(t.phase("melee", dice=[5, 5, 5, 4, 4]), "A") == [1, 1]


def test_the_outnumbering_player_chooses_the_order_even_in_the_others_turn():
    t = Hive(veteran(name="Lone"), named(EAST, WEST), asks=["bout"]).phase("melee")
    assert t.pending.player == 1
    assert bouts(t.do("0:2", dice=[5, 5, 5, 4, 4])) == ["Lone fights B", "Lone fights A"]


@pytest.mark.parametrize("side", [0, 1])
def test_the_player_whose_turn_it_is_orders_the_combats(side):
    t = Hive(named((10, 24), (10, 34)), named(EAST, (10 + BASE, 34)), asks=["bout"]).phase("melee", side)
    assert t.pending.player == side
    assert bouts(t.do(t.options[1], dice=[3] * 4)) == ["B fights B", "A fights A"]


def test_one_combat_is_fought_out_before_the_next():
    ours = named(EAST, (10, 34), WEST)
    t = Hive(ours, [veteran(at=(10, 24), name="Lone"), veteran(at=(10 + BASE, 34), name="Other")], asks=["bout"])
    t.phase("melee").do("2:3", "0:3", dice=[3, 3, 2, 2, 3, 3, 3])
    assert bouts(t) == ["A fights Lone", "C fights Lone", "B fights Other"]


def test_an_outnumbered_fighter_that_falls_fights_no_more():
    t = Hive(named(EAST, WEST), [veteran(at=(10, 24), name="Lone"), FAR]).phase("melee", dice=FELL)
    assert (bouts(t), t.lot(2)) == (["A fights Lone"], "out")


def two_on_one(**more):
    """A has gone down, and B has kept its nerve and drawn its bout."""
    return Hive(veteran(name="Lone"), [*named(EAST, WEST), FAR], **more).phase("melee", dice=[*FELL, 1, 1, 5, 4, 4])


def test_a_fighter_stays_down_while_a_comrade_fights_on():
    t = two_on_one()
    assert (t.lot(1), t.engaged(0), t.dice) == ("down", [1, 2], [])


def test_a_fighter_that_is_down_does_not_fight_or_count():
    t = two_on_one().phase("melee", dice=[3, 3])
    assert (bouts(t)[2:], thrown(t, "B")) == (["Lone fights B"], [2, 1])


def test_when_all_on_one_side_are_down_all_are_out():
    t = two_on_one().phase("melee", dice=FELL)
    assert (t.lot(1), t.lot(2)) == ("out", "out")


def test_a_fighter_that_is_down_may_crawl_out_of_a_multiple_combat():
    t = two_on_one().move(1, (12.9, 24))
    assert t.engaged(0) == [2]


def test_a_comrade_that_flees_leaves_the_fallen_to_be_finished_off():
    t = Hive(veteran(name="Lone"), [*named(EAST, WEST), FAR], skips=["flee"])
    t.phase("melee", dice=[*FELL, 6, 6, 1, 3, 3])
    assert (t.lot(1), t.lot(2)) == ("out", "broken")


def test_a_charger_finishes_off_a_downed_enemy_and_follows_up():
    t = Hive(veteran(), [veteran(gap=3, tokens=["down"]), FAR]).charge()
    assert t.lot() == "down"
    assert (t.phase("melee").lot(), t.pending.kind) == ("out", "follow-up")


def test_a_charger_cannot_finish_off_one_enemy_while_it_fights_another():
    t = Hive(veteran(), [veteran(at=EAST, tokens=["down"]), veteran(at=WEST)]).phase("melee", dice=[3, 3])
    assert t.lot() == "down"


def test_a_charger_finishes_off_its_only_opponent_though_that_lies_in_another_fight():
    ours = [veteran(), veteran(at=(16, 24))]
    t = Hive(ours, [veteran(at=EAST, tokens=["down"]), veteran(at=WEST)], skips=["follow-up"]).charge(1, 2)
    assert t.phase("melee", dice=[1, 1, 3, 3]).lot(2) == "out"


def victor(*others, ours=None, terrain=(), **more):
    t = Hive(ours or veteran(name="Victor"), [veteran(at=EAST), *others, FAR], terrain, **more)
    return t.phase("melee", dice=KILL)


def test_a_follow_up_is_two_inches_in_any_direction():
    t = victor()
    with pytest.raises(IllegalAnswer):
        t.do(to(7.9, 24))
    assert t.do(to(8, 24))[0].body.point == (8, 24, 0)


def test_a_follow_up_may_be_declined_and_is_offered_once():
    assert victor().do("stay").pending.kind == "paused"


def test_a_fighter_follows_up_in_the_enemys_turn_and_still_has_its_own_move():
    t = Hive(veteran(), [veteran(at=EAST), FAR]).phase("melee", side=1, dice=[3, 4, 6, 1, 6]).do(to(8, 24))
    assert t.move(0, (4, 24))[0].body.x == 4


def test_every_opponent_of_the_fallen_follows_up():
    t = Hive(named(EAST, WEST), [veteran(at=(10, 24)), FAR]).phase("melee", dice=KILL)
    assert [t.pending.actor, t.do("stay").pending.actor] == [0, 1]


def test_there_is_no_follow_up_while_an_opponent_is_left():
    t = Hive(veteran(), named(EAST, WEST)).phase("melee", dice=[*KILL, 1, 1, 5, 4, 4])
    assert (t.lot(1), t.pending.kind) == ("out", "paused")


def test_there_is_no_follow_up_if_an_opponent_ran_away():
    t = Hive(veteran(), named(EAST, WEST), skips=["flee"]).phase("melee", dice=[*KILL, 6, 6, 1, 3, 3])
    assert (t.lot(1), t.lot(2), t.pending.kind) == ("out", "broken", "paused")


def test_cutting_down_a_broken_opponent_as_it_turns_earns_a_follow_up():
    t = Hive(veteran(), [veteran(at=EAST, tokens=["broken"]), FAR]).phase("melee", dice=[2, 4, 6, 1, 6])
    assert (t.lot(), t.pending.kind) == ("out", "follow-up")


def test_a_follow_up_crosses_an_obstacle_for_nothing():
    pipe = {"kind": "pipe", "line": [[9, 18], [9, 30]], "thickness": 0.2}
    assert victor(terrain=[pipe]).do(to(8.05, 24))[0].body.x == 8.05


def test_difficult_ground_slows_a_follow_up():
    t = victor(terrain=[{"kind": "crater", "at": [10, 24], "radius": 5}])
    assert [bool(t.pending.why_not(to(x, 24))) for x in (9, 8.9)] == [False, True]


def test_a_follow_up_into_an_enemy_is_fought_in_the_next_phase_and_is_no_charge():
    t = victor(veteran(at=(7.5, 24), name="Next")).do("engage:2")
    assert (t.engaged(0), len(bouts(t)), t.pending.kind) == ([2], 1, "paused")
    assert scores(t.phase("melee", dice=[3, 3]), "Victor")[1] == 6


def test_a_follow_up_keeps_its_weapons_into_the_next_turn():
    ours = [veteran("chainsword", "lasgun"), veteran(at=(2, 2))]
    theirs = [veteran(at=EAST), veteran(at=(7.5, 24)), *(veteran(at=(40, y)) for y in (10, 20, 30))]
    t = Hive(ours, theirs, asks=["weapons"]).phase("melee")
    blade = next(each.id for each in t.pending.weapons if each.label == "Combat blade")
    t.do({"weapon": blade, "targets": [2]}, dice=KILL).do("engage:3").turn(1)
    t.do("end", dice=[3, 4, 1])
    assert [line for line in t.log if line in ("Combat blade", "Chainsword")] == ["Combat blade"] * 2


def test_a_follow_up_into_a_fight_still_to_come_neither_strikes_nor_is_struck():
    ours = [veteran(name="Victor"), veteran(at=(7.5 - BASE, 24), name="Friend")]
    t = Hive(ours, [veteran(at=EAST, name="A"), veteran(at=(7.5, 24), name="B")]).phase("melee", dice=KILL)
    t.do("engage:3", dice=[3, 3])
    assert (bouts(t), t.engaged(3)) == (["Victor fights A", "Friend fights B"], [0, 1])


def test_a_follow_up_into_a_downed_enemy_finishes_it_and_earns_no_second():
    t = victor(veteran(at=(7.5, 24), tokens=["down"])).do("engage:2")
    assert (t.lot(2), t.pending.kind) == ("out", "paused")


def test_a_follow_up_finishes_a_downed_enemy_even_in_a_multiple_combat():
    ours = [veteran(), veteran(at=(7.5 - BASE, 24))]
    theirs = [veteran(at=EAST), veteran(at=(7.5, 24), tokens=["down"]), veteran(at=(7.5 - 2 * BASE, 24))]
    t = Hive(ours, theirs).phase("melee", dice=KILL).do("engage:3", dice=[1, 1, 3, 3])
    assert (t.lot(3), t.engaged(1)) == ("out", [4])


def test_a_fighter_that_is_shot_in_a_fight_is_not_pinned():
    t = Hive([scout(), scout("boltgun", at=(20, 24))], boy(gap=0)).shoot("boltgun", 2, dice=[5, 1, 1, 1], shooter=1)
    assert any(line.startswith("Wound") for line in t.log)
    assert (t.lot(0), t.lot(2)) == ("fine", "fine")
