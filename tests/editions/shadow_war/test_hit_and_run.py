"""Hit and Run: setting up, reinforcements and the five tasks."""

from functools import partial

import pytest

from tests.editions.shadow_war.test_missions import (
    BOTTOM,
    FIRST_ATTACKS,
    LEFT,
    RIGHT,
    TOP,
    may_stand,
    out,
    put,
    row,
    until,
    winner,
)
from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.editions.shadow_war.loot import add_loot
from wargame.editions.shadow_war.operatives import enlist
from wargame.editions.shadow_war.reinforcements import reinforce
from wargame.editions.shadow_war.victory import Task, check_end
from wargame.engine.state import Status

TOWER = {"kind": "tower", "at": [30, 30], "size": [6, 6]}
TROOPERS = {
    "orks": "Boy",
    "astra-militarum": "Veteran Guardsman",
    "genestealer-cult": "Neophyte Hybrid",
    "harlequins": "Player",
    "grey-knights": "Grey Knight",
    "tyranid-warriors": "Tyranid Warrior",
}


def troopers(faction, count=14):
    return row(partial(fighter, faction, TROOPERS[faction]), count, 4)


def nob(**more):
    return fighter("orks", "Boss Nob", **more)


def set_up(ours=None, theirs=None, task=(1,)):
    """Up to the attacker's being told its task."""
    t = Hive(ours or row(veteran, 2, 4), theirs or nob(), [TOWER], "hit-and-run", FIRST_ATTACKS).prepare()
    return until(t, "task", dice=list(task))


def test_the_defender_sets_the_tank_on_a_building_and_the_loot_eight_inches_from_it():
    t = Hive(scout(), boy(), [TOWER], "hit-and-run", FIRST_ATTACKS).prepare()
    places = [(30, 30, 0), (10, 10, 0), (30, 30, 3)]
    assert (t.pending.player, [may_stand(t, 2, *at) for at in places]) == (1, [False, False, True])
    put(t, 2, 30, 30, 3)
    assert (t.pending.player, [not t.pending.why_not({"at": [x, 30]}) for x in (23, 20, 1)]) == (1, [False, True, True])


@pytest.mark.parametrize(
    ("die", "task"), [(1, "blitz"), (2, "assassinate"), (3, "neutralise"), (4, "shock-tactics"), (5, "stick-up")]
)
def test_a_die_gives_the_task(die, task):
    t = set_up(task=[die])
    assert (t.pending.player, t.options) == (0, [task])


def test_a_six_lets_the_attacker_choose():
    t = set_up(task=[6])
    assert len(t.options) == 5
    assert "Stick Up" in t.rules.briefing(t.do("stick-up", dice=[1, 1, 1]).play)


def test_there_is_no_assassinating_a_team_without_a_leader():
    assert set_up(theirs=boy(), task=[2, 2, 5]).options == ["stick-up"]
    assert "assassinate" not in set_up(theirs=boy(), task=[6]).options


@pytest.mark.parametrize(
    ("faction", "die", "count"),
    [
        ("astra-militarum", 1, 1),
        ("astra-militarum", 6, 6),
        ("orks", 4, 8),
        ("genestealer-cult", 4, 6),
        ("harlequins", 4, 3),
        ("grey-knights", 4, 2),
        ("tyranid-warriors", 1, 1),
    ],
)
def test_a_die_of_defenders_is_in_the_camp(faction, die, count):
    asked = set_up(theirs=troopers(faction)).do("blitz", dice=[die]).pending
    assert (asked.player, asked.least, asked.most) == (1, count, count)


@pytest.mark.parametrize(
    ("faction", "die", "count"),
    [
        *(("astra-militarum", die, count) for die, count in enumerate((4, 4, 5, 5, 6, 6), start=1)),
        ("orks", 6, 10),
        ("genestealer-cult", 1, 6),
        ("harlequins", 3, 4),
        ("grey-knights", 1, 2),
        ("tyranid-warriors", 5, 4),
    ],
)
def test_the_size_of_the_party(faction, die, count):
    asked = until(set_up(troopers(faction)), "party", 0, dice=[1, 1, die]).pending
    assert (asked.least, asked.most) == (count, count)


def test_only_the_chosen_go():
    t = until(set_up(row(veteran, 6, 4)), "party", 0, dice=[1, 1, 1]).do([0, 2, 3, 5])
    assert sorted(t.pending.models) == [0, 2, 3, 5]


def test_defenders_keep_eight_inches_from_the_edges():
    t = set_up(theirs=veteran()).do("blitz", dice=[1])
    assert [may_stand(t, 2, x, 20) for x in (8.4, 8.5, 39.5, 39.6)] == [False, True, True, False]


def test_the_target_is_drawn_from_those_in_the_camp_whatever_the_task():
    t = set_up(theirs=row(veteran, 4, 40)).do("blitz", [3, 5], dice=[2, 2, 1])
    assert until(t, "deploy", 0).state.notes["target"] == (5,)


def approaching(die):
    t = set_up(theirs=veteran(), task=[die])
    return put(t.do(t.options[0], dice=[1, 1, 1]), 2, 10, 10)


def test_attackers_set_up_anywhere_more_than_twelve_inches_from_the_enemy():
    t = approaching(1)
    assert [may_stand(t, 0, *at) for at in ((22.9, 10), (23.1, 10), (24, 24))] == [False, True, True]


def test_shock_tactics_start_within_twelve_inches_of_one_edge_chosen_once_the_camp_is_seen():
    t = approaching(4)
    places = [(24, 24), (30, 11), (37, 20), (24, 37), (11, 30), (11, 20)]
    assert [may_stand(t, 0, *at) for at in places] == [False, True, True, True, True, False]
    put(t, 0, 37, 20)
    assert [may_stand(t, 1, *at) for at in ((30, 11), (46, 40))] == [False, True]
    put(t, 1, 46, 40, dice=[1, 6])
    assert [zone[0].bounds for zone in t.rules.zones(t.play)] == [(0, 0, 1, 48)]


@pytest.mark.parametrize(("dice", "first"), [([6, 1], 0), ([1, 6], 1)])
def test_the_first_turn_is_rolled_for(dice, first):
    assert until(approaching(1), "move", dice=dice).pending.player == first


def reserves(make=veteran, round=2):
    t = Hive(scout(at=(24, 24)), row(make, 6, 40), mission="hit-and-run")
    t.state.round = round
    for model in t.state.models[2:]:
        model.status, model.tokens["group"] = Status.WAITING, 1
    return t


def test_nobody_arrives_in_the_defenders_first_turn():
    assert reserves(round=1).steps(reinforce(1)).pending.kind == "paused"


@pytest.mark.parametrize(("make", "die", "count"), [(veteran, 2, 1), (veteran, 3, 2), (veteran, 6, 3), (boy, 6, 4)])
def test_up_to_three_reinforcements_arrive_and_one_more_for_orks(make, die, count):
    t = until(reserves(make).steps(reinforce(1), dice=[die, 1]), "paused")
    assert sum(model.on_table for model in t.state.models[2:]) == count


def test_the_defender_may_bring_fewer():
    t = put(reserves().steps(reinforce(1), dice=[6, 1]), 4, 24, 0.5).do("pass")
    assert [model.id for model in t.state.models[2:] if model.on_table] == [4]


@pytest.mark.parametrize(("die", "edge"), [(1, TOP), (2, RIGHT), (3, BOTTOM), (4, LEFT), (5, RIGHT), (6, TOP)])
def test_their_edge_is_rolled_for_and_chosen_on_a_five_or_six(die, edge):
    t = reserves().steps(reinforce(1), dice=[1, die]).do(*[str(edge)] * (die > 4))
    places = [(24, 0.5), (47.5, 24), (24, 47.5), (0.5, 24), (24, 3)]
    assert [n for n, at in enumerate(places) if may_stand(t, 2, *at)] == [edge]


def test_a_reinforcement_measures_its_move_from_the_edge():
    t = put(reserves().steps(reinforce(1), dice=[1, 1]), 2, 24, 0.5).move(2)
    assert [not t.pending.why_not({"path": [[24, y]]}) for y in (3.5, 3.7)] == [True, False]


def test_a_chaos_spawn_rolls_its_move_in_the_turn_that_it_arrives():
    t = reserves(partial(fighter, "chaos-space-marines", "Chaos Spawn"))
    until(t.turn(1, dice=[1] * 12), "move")
    assert [t.stat(model.id, "M") for model in t.state.models[2:] if model.on_table] == [t.stat(1, "M")]


def raiding(task, ours, theirs):
    """The party started from the right edge, and the first defender is the target."""
    t = Hive(ours, theirs, mission="hit-and-run")
    t.state.sides[0].secrets["objective"] = (int(task),)
    t.state.notes |= {"starting edge": (RIGHT,), "target": (len(ours) if isinstance(ours, list) else 1,)}
    t.play.set_up(enlist(t.play, 1, t.rules.TANK), (3, 18, 0))
    return t


def gets_away(t, edge=LEFT):
    assert winner(t) == "nobody yet"
    return winner(until(t, "paused").move(0, f"leave:{edge}"))


@pytest.mark.parametrize(("wound", "side"), [(6, 0), (5, 1)])
def test_blitz_takes_one_wound_on_a_tank_of_toughness_six(wound, side):
    t = raiding(Task.BLITZ, scout("boltgun", at=(3, 24), facing=-1.57), boy(at=(44, 44)))
    assert gets_away(t.shoot("boltgun", 2, dice=[5, wound])) == side


@pytest.mark.parametrize(
    ("task", "victim", "injury", "side"),
    [
        (Task.ASSASSINATE, nob, 6, 0),
        (Task.ASSASSINATE, nob, 5, 1),
        (Task.ASSASSINATE, boy, 6, 1),
        (Task.NEUTRALISE, boy, 6, 1),
        (Task.BLITZ, nob, 6, 1),
    ],
)
def test_shooting_a_fighter_out_of_action_serves_only_to_assassinate_a_leader(task, victim, injury, side):
    t = raiding(task, scout("boltgun", at=(3, 24)), [victim(gap=3), boy(at=(44, 44))])
    t[1].wounds = 1
    assert gets_away(t.shoot("boltgun", dice=[5, 5, injury])) == side


@pytest.mark.parametrize(("target", "side"), [(1, 0), (2, 1)])
def test_neutralise_takes_the_target_out_in_hand_to_hand(target, side):
    t = raiding(Task.NEUTRALISE, scout(at=(3, 24)), [boy(gap=0, tokens=["down"]), boy(at=(44, 44))])
    t.state.notes["target"] = (target,)
    assert gets_away(t.phase("melee")) == side


@pytest.mark.parametrize(("edge", "side"), [(LEFT, 0), (TOP, 1)])
def test_shock_tactics_leave_by_the_opposite_edge(edge, side):
    assert gets_away(raiding(Task.SHOCK_TACTICS, scout(at=(3, 3)), boy(at=(44, 44))), edge) == side


@pytest.mark.parametrize(("y", "side"), [(24, 0), (30, 1)])
def test_stick_up_carries_the_loot_off(y, side):
    t = raiding(Task.STICK_UP, scout(at=(4, 24)), boy(at=(44, 44)))
    add_loot(t.play, (2, y, 0))
    assert gets_away(t) == side


def test_the_battle_goes_on_until_every_attacker_has_left():
    t = raiding(Task.SHOCK_TACTICS, [scout(at=(3, 24)), scout(at=(24, 3))], boy(at=(44, 44)))
    assert winner(t.move(0, f"leave:{LEFT}")) == "nobody yet"
    assert winner(t.move(1, f"leave:{TOP}")) == 0


@pytest.mark.parametrize("fallen", [0, 1])
@pytest.mark.parametrize(("done", "side"), [(True, 0), (False, 1)])
def test_if_either_side_is_wiped_out_the_task_decides(fallen, done, side):
    t = out(raiding(Task.BLITZ, scout(), boy()), fallen, *[2] * done).steps(check_end())
    assert (winner(t), "Blitz" in t.state.result.reason) == (side, True)


def test_attackers_that_bottle_out_lose_though_the_task_is_done():
    assert winner(out(raiding(Task.BLITZ, row(scout, 2, 4), boy()), 0, 3).turn(0).do("quit")) == 1


@pytest.mark.parametrize(("x", "run", "can"), [(0.493, 0, True), (4.4, 0, True), (4.6, 0, False), (8.4, 1, True)])
def test_a_fighter_leaves_if_its_move_takes_it_to_the_edge(x, run, can):
    t = raiding(Task.BLITZ, veteran(at=(x, 30)), boy(at=(44, 44))).move(0, *["run"] * run)
    assert (f"leave:{LEFT}" in t.options) == can


@pytest.mark.parametrize(("mission", "mover"), [("hit-and-run", 1), ("kill-team-fight", 0), ("ambush", 0)])
def test_nobody_else_may_leave(mission, mover):
    t = Hive(scout(at=(2, 2)), boy(at=(46, 46)), mission=mission).move(mover)
    assert not [option for option in t.options if option.startswith("leave")]
