"""Reanimation, Deathmarks, Lychguard and mindshackle scarabs."""

import pytest

from tests.hive import Hive, boy, differs, fighter, scout, veteran
from wargame.engine.state import Status
from wargame.errors import IllegalAnswer


def necron(model="Immortal", *wargear, **more):
    return fighter("necrons", model, *wargear, **more)


def recovers(hive, casualty, roll):
    friend = fighter(casualty.faction, casualty.member["model"], at=(40, 40))
    return hive([casualty, friend], boy()).phase("recovery", dice=[roll]).lot(0)


@differs("reanimation", having=["flesh wounds", "down", "down", "out"], lacking=["down", "down", "down", "out"])
def test_a_necron_gets_up_on_one_to_three(hive):
    return [recovers(hive, necron(tokens=["down"]), roll) for roll in (3, 4, 5, 6)]


def test_an_arco_flagellant_gets_up_on_one_to_three():
    flagellant = fighter("inquisition", "Arco-flagellant", tokens=["down"])
    assert [recovers(Hive, flagellant, roll) for roll in (3, 4)] == ["flesh wounds", "down"]


def test_reanimation_does_not_change_the_first_injury_roll():
    assert Hive(veteran("lasgun"), necron()).shoot("lasgun", dice=[5, 6, 1, 2]).lot() == "down"


@differs("self-reliant", having="fine", lacking="pinned")
def test_a_necron_tests_to_escape_pinning_alone(hive):
    return hive(necron(tokens=["pinned"]), boy(gap=30)).turn(dice=[2]).lot(0)


def hunt(hive, **more):
    team = [necron(), necron("Deathmark", "synaptic-disintegrator", at=(10, 30))]
    return hive(team, [veteran(at=(30, 24)), veteran(at=(30, 40))], **more)


@differs("ethereal-interception", having=False, lacking=True)
def test_a_deathmark_is_not_deployed(hive):
    t = hunt(hive, skips=["pick", "edge", "deploy"]).prepare(dice=[1, 2, 2, 1])
    assert (t.state.round, t[0].on_table) == (1, True)
    return t[1].on_table


def test_a_deathmark_picks_its_quarry_before_deployment_and_comes_in_the_second_turn():
    t = hunt(Hive, skips=["edge"]).prepare()
    assert (t.pending.player, set(t.pending.models)) == (0, {2, 3})
    t.do([3], dice=[1, 2, 2, 1])
    while t.pending.kind != "deploy" or t.pending.models != (1,):
        t.do(t.pending.default)
    assert (t.state.round, t.pending.prompt.endswith("quarry.")) == (2, True)
    assert "Deathmark hunts Veteran Guardsman 2" in t.log


def appearing(round_=2):
    t = hunt(Hive)
    t[1].status, t[1].tokens["quarry"], t.state.round = Status.WAITING, 2, round_
    return t.phase("movement")


@pytest.mark.parametrize("at", [(20.8, 24, 0), (28.878, 24, 0), (30, 36, 0)])
def test_a_deathmark_cannot_appear_far_from_its_quarry_or_in_contact(at):
    with pytest.raises(IllegalAnswer):
        appearing().do({"model": 1, "at": list(at)})


def test_a_deathmark_may_appear_a_full_eight_inches_away():
    assert appearing().do({"model": 1, "at": [20.9, 24, 0]})[1].on_table


def test_a_deathmark_that_appears_has_moved_but_may_shoot():
    t = appearing().do({"model": 1, "at": [22, 24, 0]})
    assert t.pending.models == (0,)
    assert t.do("end").shoot("synaptic-disintegrator", 2, [3, 1], shooter=1).lot(2) == "pinned"


def test_a_deathmark_may_wait_and_cannot_come_in_the_first_turn():
    assert appearing().do("wait")[1].status is Status.WAITING
    assert appearing(1).pending.kind == "move"


def test_a_deathmark_whose_quarry_has_fallen_appears_by_any_enemy():
    t = hunt(Hive)
    t[1].status, t[1].tokens["quarry"], t[2].status, t.state.round = Status.WAITING, 2, Status.OUT, 2
    assert t.phase("movement").do({"model": 1, "at": [30, 36, 0]})[1].on_table


def guarded(hive, gun="lasgun", y=26, ward="Appointed Immortal", **more):
    return hive(veteran(gun, at=(14, 24)), [necron(ward, at=(20, 24)), necron("Lychguard", at=(21, y))], **more)


@differs("bodyguard", having=("fine", "pinned"), lacking=("pinned", "fine"))
def test_a_lychguard_takes_a_shot_for_the_leader_on_3(hive):
    t = guarded(hive).shoot("lasgun", dice=[3, 3, 1])
    return t.lot(1), t.lot(2)


@pytest.mark.parametrize(
    ("change", "dice"), [({}, [2, 5, 1]), ({"y": 27.2}, [5, 1]), ({"ward": "Immortal"}, [5, 1])], ids=str
)
def test_a_lychguard_may_fail_and_guards_only_a_leader_within_two_inches(change, dice):
    t = guarded(Hive, **change).shoot("lasgun", dice=dice)
    assert (t.lot(1), t.lot(2), t.dice) == ("pinned", "fine", [])


def test_a_lychguard_cannot_stop_a_flamer():
    t = guarded(Hive, "flamer").shoot("flamer", dice=[3] * 9)
    assert (t.lot(1), any("Bodyguard" in line for line in t.log)) == ("pinned", False)


def test_a_lychguard_need_not_try():
    t = guarded(Hive, asks=["ability"]).shoot("lasgun")
    assert t.pending.player == 1
    assert t.do("pass", dice=[5, 1]).lot(1) == "pinned"


def scarabs(hive, *enemies, friends=()):
    enemies = enemies or (scout("boltgun", gap=6), scout(at=(17, 34)))
    return hive([necron("Immortal", "gauss-blaster", "mindshackle-scarabs"), *friends], list(enemies))


@differs("mindshackle-scarabs", having="pinned", lacking="fine")
def test_scarabs_turn_an_enemys_gun_on_its_friend(hive):
    t = scarabs(hive).aim()
    if "mindshackle" in t.options:
        t.do("mindshackle", dice=[4, 4])
        assert (t.pending.player, t.pending.actor, t.pending.enemies) == (0, 1, (2,))
        t.do({"weapon": "boltgun", "targets": [2]}, dice=[2, 1])
    return t.lot(2)


def test_scarabs_are_resisted_at_minus_one_cost_the_shot_and_serve_once():
    t = scarabs(Hive).aim().do("mindshackle", dice=[3, 4])
    assert (t.log[-1], t.pending.kind) == ("Resists: 7 or less: 3 4", "paused")
    assert "mindshackle" not in t.aim().options


def test_scarabs_reach_six_inches():
    assert "mindshackle" not in scarabs(Hive, scout("boltgun", gap=6.1)).aim().options


def test_scarabs_are_used_before_anyone_shoots():
    t = scarabs(Hive, friends=[necron("Warrior", "gauss-flayer", at=(10, 20))])
    assert "mindshackle" not in t.shoot("gauss-flayer", 2, [2], shooter=1).aim().options


def test_a_puppet_must_shoot_the_closest_of_its_friends():
    t = scarabs(Hive, scout("boltgun", gap=6), scout(at=(17, 34)), scout(at=(17, 18))).aim()
    assert t.do("mindshackle", dice=[6, 6]).pending.pairs() == [("boltgun", 3)]


def test_a_puppet_can_empty_its_own_gun():
    t = scarabs(Hive).aim().do("mindshackle", {"weapon": "boltgun", "targets": [2]}, dice=[6, 6, 6, 1, 1, 2])
    assert t.log[-1] == "Boltgun is out of ammunition"
    assert t.phase("shooting", 1).pending.kind == "paused"


def test_a_pinned_puppet_has_no_shot():
    t = scarabs(Hive, scout("boltgun", gap=6, tokens=["pinned"]), scout(at=(17, 34))).aim()
    assert t.do("mindshackle", dice=[6, 6]).pending.kind == "paused"


def test_a_puppet_cannot_shoot_a_hidden_fighter():
    t = scarabs(Hive, scout("boltgun", gap=6), scout(at=(17, 34), tokens=["hidden"])).aim()
    assert t.do("mindshackle", dice=[6, 6]).pending.kind == "paused"
