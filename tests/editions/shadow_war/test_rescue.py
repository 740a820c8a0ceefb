"""Rescue: the captive, and the endings."""

import pytest

from tests.editions.shadow_war.test_missions import LEFT, may_stand, out, put, team, until, winner
from tests.hive import Hive, boy, scout, veteran
from wargame.editions.shadow_war.exits import cut_free
from wargame.editions.shadow_war.victory import check_end
from wargame.engine.state import Status

SCOUTS = team("space-marine-scouts", "Scout Sergeant", "Scout", "Scout Gunner", "Scout")


@pytest.mark.parametrize(("die", "captive"), [(1, 1), (2, 3)])
def test_the_captor_sets_a_random_trooper_anywhere(die, captive):
    t = Hive(SCOUTS, boy(), mission="rescue").prepare([die])
    assert (t.pending.player, t.pending.models, may_stand(t, captive, 1, 1)) == (1, (captive,), True)


def test_the_rest_is_set_up_as_for_a_raid_without_an_entrance():
    t = until(put(Hive(SCOUTS, boy(), mission="rescue").prepare([1]), 1, 24, 24, dice=[1, 1, 1]), "deploy", 0)
    assert (sorted(t.pending.models), len(t.state.models), t.stat(4, "WS")) == ([0, 2, 3], 5, 2)
    assert until(t, "move", dice=[1]).pending.player == 0


def test_a_captive_gunner_has_lost_its_platform():
    eldar = team("craftworld-eldar", "Dire Avenger Exarch", "Guardian Defender Gunner", "Heavy Weapon Platform")
    assert "crew" not in Hive(eldar, boy(), mission="rescue").prepare([1])[2].tokens


def rescue(gap=2, free=False, guard=None):
    """Model 1 is the captive."""
    t = Hive(
        [veteran("lasgun", at=(3, 24)), veteran("lasgun", gap=gap, tokens=[] if free else ["captive"])],
        guard or scout("boltgun", at=(20, 24)),
        mission="rescue",
    )
    t[1].card = t.rules.stripped(t[1].card)
    t.state.notes |= {"captive": (1,), "edge 0": (LEFT,)}
    return t


def test_the_captive_cannot_move():
    assert rescue().phase("movement").pending.models == (0,)


@pytest.mark.parametrize("free", [False, True])
def test_it_can_be_shot_or_charged_only_once_it_is_free(free):
    def near():
        return rescue(free=free, guard=scout("boltgun", at=(9, 26)))

    assert (not near().aim(2).pending.why_not({"weapon": "boltgun", "targets": [1]})) == free
    assert ("engage:1" in near().phase("movement", 1).do([2]).options) == free


@pytest.mark.parametrize("gap", [0, 2, 3.9])
def test_a_friend_moves_into_contact_and_spends_the_turn_cutting_it_free(gap):
    t = rescue(gap).move(0, "free").phase("shooting")
    assert (t.pending.kind, "captive" in t[1].tokens) == ("paused", True)
    assert 1 in t.steps(cut_free()).phase("movement").pending.models


def test_a_friend_that_cannot_get_there_frees_nobody():
    assert "free" not in rescue(4.1).move(0).options


def test_a_friend_that_is_pinned_at_its_work_frees_nobody():
    t = rescue().move(0, "free")
    t[0].tokens["pinned"] = 1
    assert "captive" in t.steps(cut_free())[1].tokens


def test_it_is_free_by_the_enemys_turn():
    assert "captive" not in until(rescue().turn(0).do([0], "free"), "move", 1)[1].tokens


def test_it_has_only_a_knife_and_no_armour():
    t = rescue(free=True, guard=veteran("lasgun", at=(12, 24)))
    of = t.rules.card(t[1].card)
    assert (of.guns, [[arms.label for arms in hold] for hold in of.holds]) == ([], [["Knife"]])
    assert t.aim(2).needs("lasgun")["Save"] == "none"


def test_the_rescuers_win_when_all_have_left_with_the_captive():
    t = rescue(0.2, free=True).move(0, f"leave:{LEFT}")
    assert (winner(t), winner(t.move(1, f"leave:{LEFT}"))) == ("nobody yet", 0)


def test_rescuers_that_leave_without_freeing_it_lose():
    assert winner(rescue().move(0, f"leave:{LEFT}")) == 1


def test_the_captors_win_if_it_is_taken_out_of_action():
    assert winner(rescue(free=True).shoot("boltgun", shooter=2, dice=[5, 5, 6])) == 1


def test_the_captors_win_if_it_is_left_lying():
    t = rescue(free=True)
    t[0].status, t[1].tokens["down"] = Status.LEFT, 1
    assert winner(t.steps(check_end())) == 1


def test_a_freed_captive_may_get_away_alone():
    assert winner(out(rescue(0.2, free=True), 0).steps(check_end()).move(1, f"leave:{LEFT}")) == 0


def test_with_every_captor_out_of_action_it_still_has_to_be_brought_out():
    assert winner(out(rescue(), 2).steps(check_end())) == "nobody yet"
