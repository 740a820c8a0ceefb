import pygame

from tests.campaigning import campaign_of
from tests.ui.campaign.clicks import campaign, click, settle, type_in
from wargame.files.campaigns import FILE, Kept, saved_campaigns
from wargame.files.folders import campaigns_folder
from wargame.files.rosters import save_roster
from wargame.ui import theme
from wargame.ui.campaign.screen import CampaignScreen

ODD = '<b>Ørk & "Söns"</b>'


def test_what_is_agreed_and_typed_is_in_the_saved_campaign(mouse):
    click(mouse, "campaigns", "new campaign", "resources:4", "battlefield", "pick:hab-block", "player:1:human")
    type_in(type_in(mouse, "campaign name", ODD), "name:1", ODD)
    assert ODD in settle(mouse.click("start")).words()
    assert ODD in mouse.click("back").words()
    mouse.key(pygame.K_RETURN)
    opened = campaign(mouse)
    assert (opened.charter.name, opened.run.name(1), opened.people) == (ODD, ODD, [0, 1])
    assert (opened.charter.options["resources"], opened.charter.battlefield) == ("4", "hab-block")


def test_objections_are_shown_and_bar_the_start_until_they_are_met(mouse):
    loner = save_roster("shadow-war", {"name": "Loner", "faction": "grey-knights", "models": [{"model": "Justicar"}]})
    click(mouse, "edition:shadow-war", "campaigns", "new campaign", "team:1", f"pick:{loner}")
    (fault, *_) = mouse.screen.seats[1].faults
    assert fault in mouse.words() and not mouse.spot("start").action
    assert click(mouse, "open-play:on").spot("start").action
    type_in(mouse, "name:0", "loner")
    type_in(mouse, "name:1", "LONER")
    assert 'There is a "LONER" already.' in mouse.words() and not mouse.spot("start").action


def test_there_are_two_to_eight_seats_each_with_its_own_colour(mouse):
    mouse.click("campaigns", "new campaign")
    assert not mouse.spot("remove:0")
    mouse.click(*["add seat"] * 6)
    assert not mouse.spot("add seat")
    names = [seat.entrant.name for seat in mouse.screen.seats]
    mouse.click("remove:2", "add seat", "start")
    assert list(mouse.screen.sitting.board.names) == [*names[:2], *names[3:], names[2]]
    assert len({theme.side_colour(seat) for seat in range(8)}) == 8


def test_a_broken_campaign_is_listed_with_its_cause_and_can_be_put_away(mouse):
    sound = Kept.new(campaign_of("kill-team", players=["human"]))
    (broken := campaigns_folder() / "broken").mkdir()
    (broken / FILE).write_text('{"format": ')
    assert "the JSON cannot be read" in mouse.click("campaigns").words()
    assert not mouse.spot("open:broken")
    mouse.click("put away:broken", "close")
    assert broken.exists()
    mouse.click("put away:broken", "confirm put away")
    assert (campaigns_folder() / "_old" / "broken" / FILE).read_text() == '{"format": '
    assert [each.folder for each in saved_campaigns()] == [sound.folder]
    assert isinstance(mouse.click("open:test").screen, CampaignScreen)
