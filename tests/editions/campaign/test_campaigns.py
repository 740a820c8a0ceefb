"""What holds for the campaigns of every edition. Most battles' results are invented, which takes no time."""

from random import Random

import pytest

from tests.campaigning import campaign_of, enter, invented, journal, reloaded, settle, until
from wargame.editions.campaign.course import fair_groups
from wargame.editions.campaign.ledger import Fought
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight
from wargame.errors import DataError, IllegalAnswer, MalformedAnswer
from wargame.files.campaigns import dumps
from wargame.files.charters import Entering, entrant
from wargame.files.library import library

TEAMS = {
    "kill-team": ("orks", "necrons", "tau-empire"),
    "shadow-war": ("orks", "skitarii", "harlequins"),
    "40k-third": ("orks-500", "space-marines-500", "eldar-500"),
}
SHORT = {"kill-team": {"resources": 4}, "shadow-war": {"goal": 5}, "40k-third": {"plan": "road-to-karsk"}}


@pytest.fixture(params=TEAMS)
def edition(request):
    return request.param


def pair(edition, **more):
    campaign = campaign_of(edition, *TEAMS[edition][:2], **more)
    settle(campaign)
    return campaign


def go_on(campaign, rng):
    question = campaign.pending
    campaign.answer(invented(question, rng) if isinstance(question, Fight) else question.default)


def play_through(campaign, between=lambda campaign: campaign):
    rng = Random(3)
    while campaign.pending:
        assert len(campaign.run.ledger.battles) < 200
        go_on(campaign, rng)
        campaign = between(campaign)
    return campaign


def test_a_campaign_reloaded_at_every_step_ends_as_the_unbroken_one_does(edition):
    whole = play_through(pair(edition, **SHORT[edition]))
    broken = play_through(pair(edition, **SHORT[edition]), reloaded)
    assert whole.ending.winner is not None and len(whole.run.ledger.battles) > 2
    assert dumps(broken) == dumps(whole)


def test_a_latecomer_joins_and_gets_to_fight(edition):
    campaign = pair(edition)
    enter(campaign, 0)
    settle(campaign)
    campaign.join(entrant(edition, Entering(TEAMS[edition][2], "recruit")))
    campaign, rng = reloaded(campaign), Random(1)
    while campaign.pending and not campaign.run.battles_of(2):
        go_on(campaign, rng)
    assert campaign.run.battles_of(2)


def test_a_player_who_drops_out_fights_no_more_and_cannot_win(edition):
    campaign = campaign_of(
        edition, *TEAMS[edition], battlefield=library(edition).edition.default_battlefield, **SHORT[edition]
    )
    settle(campaign)
    campaign.answer({"do": "drop", "seat": 1})
    campaign = play_through(campaign)
    assert not campaign.run.battles_of(1) and campaign.ending.winner in (0, 2)


def test_a_referees_edit_sets_the_figure_and_is_recorded(edition):
    campaign = pair(edition)
    old = next(each for each in campaign.course.amendables(campaign.run, 1) if each.value + each.step <= each.most)
    with pytest.raises(IllegalAnswer, match="is from"):
        campaign.answer({"do": "amend", "seat": 1, "key": old.key, "value": old.most + 1})
    campaign.answer({"do": "amend", "seat": 1, "key": old.key, "value": old.value + old.step})
    campaign = reloaded(campaign)
    new = next(each for each in campaign.course.amendables(campaign.run, 1) if each.key == old.key)
    assert new.value == old.value + old.step
    assert f"{old.label} from {old.value} to {new.value}" in journal(campaign)


def test_a_change_of_command_holds_in_the_next_battle(edition):
    campaign = pair(edition)
    campaign.answer({"do": "hand over", "seat": 1, "player": "human"})
    fight = until(campaign, Fight)
    assert fight.rules.setup.players[fight.seats.index(1)] == "human" and campaign.people == [1]


def test_ending_by_agreement_goes_by_the_standings(edition):
    campaign = pair(edition)
    enter(campaign, 1, dice=(6,) * 6)
    settle(campaign)
    campaign.answer({"do": "end"})
    assert campaign.ending.winner == 1 and campaign.pending is None


@pytest.mark.parametrize("answer", [{"winner": 5}, {"facts": {"no such": 1}}, "draw", {"winner": -1}])
def test_a_result_that_the_form_has_no_place_for_changes_nothing(answer):
    campaign = pair("shadow-war")
    until(campaign, Fight)
    before = dumps(campaign)
    with pytest.raises(MalformedAnswer):
        campaign.answer(answer)
    assert dumps(campaign) == before


def test_nobody_joins_in_mid_battle_or_under_a_name_that_is_taken():
    campaign = pair("kill-team")
    with pytest.raises(DataError, match="already"):
        campaign.join(entrant("kill-team", Entering("orks", "recruit")))
    assert isinstance(campaign.pending, Lull) and len(campaign.members) == 2
    until(campaign, Fight)
    with pytest.raises(IllegalAnswer, match="between battles"):
        campaign.join(entrant("kill-team", Entering("tyranids", "recruit")))


@pytest.mark.parametrize("count", range(2, 9))
def test_the_first_pairing_offered_has_everyone_meet_everyone_about_as_often(count):
    run, seats = pair("kill-team").run, range(count)
    for _ in range(count * (count - 1)):
        run.ledger.battles.append(Fought(mission="", seats=fair_groups(run, seats)[0]))
    fought = [len(run.battles_of(seat)) for seat in seats]
    assert max(fought) - min(fought) <= 1
    assert len({each.seats for each in run.ledger.battles}) == count * (count - 1) // 2
