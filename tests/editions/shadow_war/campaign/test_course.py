"""Whole campaigns, entering one, the referee, and carrying veterans over."""

from random import Random

import pytest

from tests.campaigning import campaign_of, invented, journal, reloaded
from tests.editions.shadow_war.campaign.sprawl import card, fought, lot, one, rest, team, war
from wargame.editions.campaign import course
from wargame.editions.campaign.campaign import Campaign, objections
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight, Refit
from wargame.editions.shadow_war.cards import cards_of
from wargame.editions.shadow_war.recruitment import breaches, inspect
from wargame.editions.shadow_war.words import Role, Stat
from wargame.editions.shadow_war.workshop import ShadowWarWorkshop
from wargame.errors import DataError
from wargame.files.charters import charter
from wargame.files.library import library

SHELVES = library("shadow-war")
FACTIONS = SHELVES.factions.ids()


def test_every_ready_made_team_may_enter():
    agreed = charter("shadow-war", "Test", 1)
    for _, ready in SHELVES.teams.items():
        assert course("shadow-war").objections(agreed, ready, SHELVES.faction_of(ready), 0) == []


@pytest.mark.parametrize(
    ("extra", "open_play", "refused"), [("Boy", "off", True), ("Boy", "on", False), ("Mek", "on", True)]
)
def test_open_play_lifts_the_limits_but_operatives_are_still_hired(extra, open_play, refused):
    c = war(**{"open-play": open_play})
    orks = c.entrants[1]
    larger = orks.team | {"models": [*orks.team["models"], {"model": extra}]}
    assert bool(objections(c.charter, [], orks.model_copy(update={"team": larger}))) == refused


def shortfalls(roster, faction):
    """The muster rules that deaths can break, apart from the rest."""
    faults = inspect(cards_of(faction, roster.models), roster, faction, 10**6)
    excused = [f for f in faults if f.rule in ("new recruits", "platform") or (f.rule == "size" and f.passing)]
    assert [fault for fault in faults if fault not in excused] == []
    return {fault.rule: fault.by for fault in excused}


@pytest.mark.parametrize("first", range(0, len(FACTIONS), 3))
def test_campaigns_reach_a_winner_without_breaking_a_muster_rule(first):
    c, rng = (
        campaign_of("shadow-war", *FACTIONS[first : first + 3], seed=first, battlefield="sump-works", goal=5),
        Random(first),
    )
    while question := c.pending:
        answer = invented(question, rng) if isinstance(question, Fight) else question.default
        if isinstance(question, Refit):
            faction = c.run.faction(question.seat)
            before, after = (shortfalls(each, faction) for each in (question.team, question.read(answer)))
            assert all(by <= before.get(rule, 0) for rule, by in after.items())
        elif isinstance(question, Fight):
            assert question.rules.first_state().models
        c.answer(answer)
    assert team(c, c.ending.winner).caches == 5
    assert reloaded(c).run.ledger == c.run.ledger


def test_teams_that_lose_everyone_in_every_battle_still_finish():
    c = campaign_of("shadow-war", "grey-knights", "craftworld-eldar", seed=2, goal=5)
    while question := c.pending:
        if isinstance(question, Fight):
            lots = {blank.key: 2 for blank in question.blanks if blank.key.endswith("lot")}
            c.run.dice.fixed = [1] * 8 * (len(c.run.ledger.battles) < 4)
            c.answer({"winner": 1, "facts": lots})
        else:
            c.answer(question.default)
    assert c.ending.winner is not None and "It is disbanded" in journal(c)


def test_a_referee_corrects_figures_and_what_follows_is_played_out():
    c = war("orks", "orks")
    yoof, boy = one(c, "Yoof"), one(c, "Boy")
    boy.change(skills=("feint", "block"))
    for key, value in (("caches", 7), (f"{yoof.number}.marks", 3), (f"{boy.number}.skills.0", 0)):
        c.answer({"do": "amend", "key": key, "value": value})
    assert (team(c).caches, yoof.member.model, boy.member.skills) == (7, "Boy", ("block",))
    for figure in c.course.amendables(c.run, 0):
        if figure.owner in ("", boy.name):
            c.answer({"do": "amend", "key": figure.key, "value": figure.value})
            assert isinstance(c.pending, Lull)


def test_a_dossier_has_the_record_the_injuries_and_the_advances():
    c = war("orks", "orks")
    boy = one(c, "Boy")
    rest(fought(c, None, lot(boy) | {f"0.{boy.number}.kills": 2}, [2]))
    boy.change(advances=(Stat.T,))
    dossier = c.course.dossiers(c.run, 0)[2]
    assert dict(dossier.cells) == {"Points": "100", "Missions": "1", "Felled": "2", "Advances": "1"}
    assert [mark.name for mark in dossier.marks] == ["+1 T", "Frenzy", "Head Wound"]
    assert dossier.absent == "Misses the next mission"


def test_veterans_cost_15_an_advance_and_25_a_skill_and_enter_a_new_campaign_once_trimmed():
    c = war("orks", "orks")
    faction, plain = c.run.faction(0), c.course.roster(c.run, 0)
    del team(c).fighters[0]
    heir = one(c, "Spanner Boy")
    heir.change(role=Role.LEADER, advances=(Stat.BS, Stat.W), skills=("marksman", "burly"), frenzy=True)
    shop = ShadowWarWorkshop(faction, faction, None)
    roster = shop.read(c.course.roster(c.run, 0).plain())
    row = shop.rows(roster)[0]
    assert (row.points, row.role) == (220 + 80, "Spanner Boy · Leader · +1 BS · +1 W · Burly · Marksman")

    dear = roster.model_copy(update={"models": (*roster.models, *plain.models[2:6])})
    assert "the limit is 1000" in " ".join(breaches(dear, faction))
    again = Campaign(c.charter, [c.entrants[0].model_copy(update={"team": roster.plain()}), c.entrants[1]], c.supplies)
    assert objections(c.charter, [], again.entrants[0]) == []
    assert card(again, team(again).fighters[0]).wounds == 2


@pytest.mark.parametrize(
    ("member", "fault"),
    [
        ({"model": "Yoof", "advances": ["T"]}, "has no advances"),
        ({"model": "Yoof", "role": "trooper"}, "does not become a trooper"),
        ({"model": "Boy", "advances": ["T", "t"]}, "only once"),
        ({"model": "Boy", "advances": ["Ld"]}, "Unknown characteristic"),
        ({"model": "Mek", "role": "leader"}, "cannot become"),
    ],
)
def test_a_teams_file_cannot_claim_what_no_campaign_gives(member, fault):
    faction, data = SHELVES.factions["orks"], {"name": "Mob", "faction": "orks", "models": [member]}
    try:
        found = " ".join(breaches(SHELVES.edition.team(data, faction), faction))
    except DataError as error:
        found = str(error)
    assert fault in found
