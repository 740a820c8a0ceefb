import pygame
import pytest

from tests.campaigning import journal
from tests.ui.campaign.clicks import campaign, click, go_to, on_disk, open_new, settle, type_in
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight
from wargame.files.drafts import saved_rosters


@pytest.fixture
def lull(mouse):
    return open_new(mouse, "kill-team", "squad-orlan", "squad-aquil").click("see to the players")


def morale(mouse):
    saved = on_disk(mouse)
    return saved.course.measures(saved.run, 1)["Morale"]


def test_a_player_joins_late_and_the_next_battle_is_chosen(lull):
    type_in(click(lull, "join", "team:2", "pick:dawn-spear", "player:2:recruit"), "name:2", "Squad Orlan")
    assert "already" in lull.words() and not lull.spot("confirm join").action
    go_to(settle(type_in(lull, "name:2", "Latecomer").click("confirm join")), Lull)
    assert [each.name for each in on_disk(lull).entrants][2:] == ["Latecomer"]
    place = [set(match.seats) for match in campaign(lull).pending.matches].index({0, 2})
    go_to(settle(click(lull, f"option:{place}", "begin")), Fight)
    assert set(campaign(lull).pending.seats) == {0, 2}
    assert not any(lull.click("tab:Players").spot(name).action for name in ("join", "end", "drop:1", "amend:0"))


def test_a_player_drops_out_and_returns(mouse):
    open_new(mouse, "kill-team", "squad-orlan", "squad-aquil", "dawn-spear").click("tab:Players", "drop:1")
    assert on_disk(mouse).run.active == [0, 2] and "Dropped out" in mouse.words()
    assert on_disk(mouse.click("return:1")).run.active == [0, 1, 2]


def test_handing_the_last_person_over_leaves_time_to_hand_another_back(lull):
    lull.click("player:0:veteran").frame()
    assert on_disk(lull).people == [] and lull.spot("run on")
    assert on_disk(lull.click("player:1:human")).people == [1] and not lull.spot("run on")


def test_the_referee_steps_and_types_figures_and_each_edit_is_recorded(lull):
    click(lull, "amend:1", "figure:resource:Morale", "value:less", "value:less")
    assert morale(lull) == 8
    assert morale(lull.click("correct")) == 6
    type_in(click(lull, "figure:resource:Morale"), "value", "lots")
    assert "whole number" in lull.app.message
    type_in(lull.key(pygame.K_RETURN), "value", "11").click("correct")
    assert morale(lull) == 11
    assert "Morale from 8 to 6.\nSquad Aquil: Morale from 6 to 11." in journal(on_disk(lull))


def test_ending_the_campaign_is_confirmed_and_shows_the_winner(lull):
    click(lull, "amend:0", "figure:resource:Morale", "value:less", "correct", "close", "end").key(pygame.K_RETURN)
    assert not on_disk(lull).ending
    assert "Squad Aquil wins the campaign" in lull.click("end", "confirm end").words()
    assert on_disk(lull).ending.winner == 1
    assert "Over, after 0 battles" in lull.click("leave").words()


def test_a_force_is_kept_as_a_roster(lull):
    assert "Sgt Aquil" in lull.click("tab:Forces", "force:1").words()
    lull.click("keep")
    (kept,) = saved_rosters("kill-team")
    assert kept.name == "Squad Aquil" and len(kept.draft.team.models) == 7
