import pytest

from tests.campaigning import until
from tests.editions.kill_team.campaign.war import picking, war
from tests.mouse import Mouse
from tests.skirmish import BOY, GUARD, MARINE, Skirmish, model
from wargame.ai import choose
from wargame.editions.campaign.questions import Fight
from wargame.editions.kill_team.scoring import victory_points

MARKER = (20, 11)


def ending(*sides, round=3, setup=None, mission="recover-intelligence", **more):
    sides = sides or (model(MARINE), model(BOY, gap=20))
    return Skirmish(*sides, phase="End", round=round, mission=mission, setup={"campaign": True} | (setup or {}), **more)


def test_a_campaigns_battle_is_one_in_which_teams_may_withdraw():
    picking(campaign := war())
    assert until(campaign, Fight).rules.campaign


@pytest.mark.parametrize(("round", "offered"), [(2, False), (3, True), (4, True), (5, True), (6, False)])
def test_it_is_offered_from_the_third_round_while_the_battle_could_go_on(round, offered):
    t = ending(round=round, dice=[6, 6, 1, 1])
    assert (not t.over and t.pending.kind == "withdraw") == offered
    assert not offered or t.rolls == []


def test_it_is_not_offered_in_a_single_battle():
    assert ending(setup={"campaign": False}, dice=[6, 6, 1, 1]).state.round == 4


def test_the_players_decide_in_initiative_order_and_whoever_goes_loses():
    t = ending(model(MARINE, at=MARKER), model(BOY, at=(35, 3)), order=(1, 0), markers=[MARKER])
    assert (t.pending.player, t.do("stay").pending.player) == (1, 0)
    assert t.do("withdraw").state.result.winner == 1
    assert (t[0].on_table, t.health(0)) == (False, (1, 0))


def test_of_three_the_others_fight_on_and_the_one_that_went_cannot_win():
    sides = model(MARINE, at=MARKER), model(BOY, at=(35, 3)), model(GUARD, at=(3, 3))
    t = ending(*sides, round=4, markers=[MARKER]).do("withdraw", "stay")
    assert not t.state.result
    t.do("stay", dice=[1])
    assert victory_points(t.scene, 0) > victory_points(t.scene, 2)
    assert t.state.result.winner == 2


def test_a_withdrawal_can_leave_one_team_unbroken():
    sides = model(MARINE), model(BOY, at=(35, 3)), model(GUARD, at=(3, 3))
    assert ending(*sides, mission="sweep-and-clear", broken=[1]).do("withdraw").state.result.winner == 2


def mauled(at=(3, 3), **more):
    """One Guardsman against three Marines, who hold the marker unless he does."""
    marines = [model(MARINE, at=(30, y)) for y in (3, 11, 19)]
    return ending(model(GUARD, at=at), marines, markers=[(30, 11) if at != MARKER else MARKER], **more)


@pytest.mark.parametrize("player", ["recruit", "veteran", "commander"])
def test_the_computer_withdraws_only_when_broken_behind_outmatched_and_with_a_future(player):
    positions = (
        mauled(broken=[0]),
        mauled(),
        mauled(MARKER, broken=[0]),
        ending(model(MARINE), model(MARINE, at=MARKER), markers=[MARKER], broken=[0]),
        mauled(broken=[0], setup={"sudden_death": True}),
    )
    choices = [choose(t.battle.view(0), 1, player) for t in positions]
    assert [(each.answer, each.fell_back) for each in choices] == [("withdraw", False), *[("stay", False)] * 4]


def test_a_person_withdraws_with_the_mouse():
    mouse = Mouse()
    try:
        mouse.app.show_battle(ending().battle)
        mouse.wait().click("option:withdraw")
        assert mouse.wait().battle.result.winner == 1
    finally:
        mouse.app.close()
