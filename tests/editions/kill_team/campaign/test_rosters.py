from random import Random

import pytest

from tests.campaigning import invented, journal, reloaded, settle, until
from tests.editions.kill_team.campaign.war import (
    MARINES,
    TROOPERS,
    amend,
    battle,
    battles,
    lineup,
    operative,
    out,
    picking,
    player,
    set_resources,
    war,
)
from wargame.editions.campaign.campaign import objections
from wargame.editions.campaign.questions import Fight, Refit, Selection
from wargame.editions.kill_team.battle_forged import breaches
from wargame.errors import DataError, IllegalAnswer, MalformedAnswer
from wargame.files.library import library

MARINE, SCOUT = {"model": MARINES}, {"model": "Scout"}


def refusal(question, *numbers, **more):
    try:
        question.read(lineup(question, *numbers, **more))
    except IllegalAnswer as reason:
        return str(reason)
    return ""


def second_pick(**options):
    return picking(battles(war(**options), None))


def test_a_team_of_more_than_twelve_chooses_which_to_keep():
    question = until(campaign := war("orks"), Selection)
    with pytest.raises(IllegalAnswer, match="up to 12"):
        campaign.answer(list(range(13)))
    with pytest.raises(IllegalAnswer, match="Leader"):
        campaign.answer(list(range(1, 13)))
    campaign.answer(list(range(12)))
    assert [each.name for each in campaign.run.force(0).roster] == [each.name for each in question.candidates[:12]]


def test_the_roster_holds_twelve_until_the_first_mission_and_then_grows():
    assert refusal(picking(war()), 0, new=[SCOUT] * 5) == ""
    assert "up to 12" in refusal(picking(war()), 0, new=[SCOUT] * 6)
    campaign = battles(war(), None)
    for kind, count in (("Scout", 7), ("Reiver", 5), ("Intercessor", 4)):
        battles(campaign, None, team=(0,), new=[{"model": kind}] * count)
    assert len({each.name for each in campaign.run.force(0).serving.values()}) == 23
    assert len(campaign.course.roster(campaign.run, 0).models) == 20


def test_a_pick_is_secret_until_all_have_picked():
    question = picking(campaign := war())
    campaign.answer(lineup(question, 0, 1, new=[SCOUT | {"name": "Ghost"}]))
    assert (question.secret, len(campaign.run.force(0).roster), "Ghost" in journal(campaign)) == (True, 7, False)
    until(campaign, Fight)
    assert (operative(campaign, 7).name, "Ghost" in journal(campaign)) == ("Ghost", True)


def test_a_level_can_price_a_model_out_of_the_team():
    assert refusal(picking(war()), *range(7)) == ""
    amend(campaign := war(), 0, "experience:0", 3)
    settle(campaign)
    assert refusal(picking(campaign), *range(7)) == "It costs 103 points, and the limit is 100."


def test_escalation_raises_the_limit_and_the_mission_adds_to_it():
    campaign, limits = battles(war(escalation=2), None), []
    for _ in range(2):
        picking(campaign, "ambush")
        for _ in range(2):
            limits.append(campaign.pending.shop.limit(campaign.pending.team))
            campaign.answer(campaign.pending.default)
        campaign.answer({})
        settle(campaign)
    assert limits == [100, 120, 150, 170]


def test_each_new_member_of_a_fire_team_needs_an_old_one():
    question = second_pick()
    assert refusal(question, 0, 4, 5, new=[MARINE] * 2) == ""
    assert "needs an old one" in refusal(question, 0, 1, 4, new=[MARINE] * 2)
    assert refusal(question, 0, new=[SCOUT] * 3) == ""


def test_guerrillas_add_to_no_fire_team_but_may_disband_one_and_start_again():
    set_resources(campaign := battles(war(seats=3), None, seats=(0, 1)), 0, morale=0)
    question = picking(campaign, seats=(0, 1))
    assert "Guerrillas cannot" in refusal(question, 0, 4, 5, new=[MARINE])
    assert refusal(question, 0, 4, new=[MARINE | {"specialism": "Veteran"}]) == ""
    assert question.shop.refusal([], question.shop.read(lineup(question, 0, 4, new=[MARINE]))) == ""
    assert "being disbanded" in refusal(question, 0, 4, new=[MARINE], disbanded=[MARINES])
    campaign.answer(lineup(question, 0, new=[MARINE] * 4, disbanded=[MARINES]))
    until(campaign, Fight)
    assert [operative(campaign, number).gone for number in TROOPERS] == ["Disbanded"] * 3
    assert (campaign.run.force(0).fire_teams[MARINES].experience, operative(campaign, 7).new_recruit) == (0, False)


@pytest.mark.parametrize(
    ("third", "reason"),
    [
        (MARINE | {"number": 4, "wargear": ["boltgun"]}, "only the name"),
        (MARINE | {"number": 4, "specialism": "Veteran"}, "only the name"),
        (MARINE | {"number": 4, "advances": ["fleet"]}, "only the name"),
        (MARINE | {"number": 99}, "not on the command roster"),
        (SCOUT | {"advances": ["fleet"]}, "starts at Level 1"),
        (SCOUT | {"specialism": "Scout", "abilities": ["pathfinder"]}, "starts at Level 1"),
        (SCOUT | {"wargear": ["meltagun"]}, "No options"),
        ({"model": "Scout Sergeant", "specialism": "Leader"}, "one Leader"),
    ],
)
def test_a_pick_that_the_builder_would_not_offer_is_refused(third, reason):
    assert reason in refusal(picking(war()), 0, 1, new=[third])


def test_other_bad_picks_are_refused():
    amend(campaign := war(), 0, "convalescing:4", 1)
    question = picking(campaign)
    assert "convalescing" in refusal(question, 0, 1, new=[MARINE | {"number": 4}])
    assert "twice" in refusal(question, 0, 5, 5)
    assert "can be disbanded" in refusal(question, 0, 1, 2, disbanded=["Scout"])
    with pytest.raises(MalformedAnswer, match="Dreadnought"):
        question.read(lineup(question, 0, 1, new=[{"model": "Dreadnought"}]))


def test_the_builder_benches_recalls_renames_enlists_and_disbands():
    question = picking(campaign := battles(war(), None, team=range(7)))
    shop = question.shop
    team = shop.renamed(shop.removed(shop.removed(question.team, (3,)), (2,)), (0,), "Captain")
    offers = {each.id: each for group in shop.recruits(team) for each in group.options}
    assert [key for key in offers if key.startswith("roster:")] == ["roster:2", "roster:3"]
    assert shop.options(team, (0,)) == []
    team = shop.options(offers["roster:3"].more, ())[0].options[0].more
    team = next(each.more for group in shop.recruits(team) for each in group.options if each.id == MARINES)
    team, _ = shop.copied(team, (3,))
    team = next(each.more for group in shop.options(team, (3,)) for each in group.options if each.label == "Veteran")
    campaign.answer(team.plain())
    until(campaign, Fight)
    assert campaign.run.force(0).team == (0, 1, 3, 7, 8)
    assert (operative(campaign, 0).name, operative(campaign, 7).member.specialism) == ("Captain", "Veteran")
    assert operative(campaign, 4).gone == "Disbanded"


def test_the_computer_replaces_a_team_that_is_wiped_out():
    campaign = battles(war(), 1, facts=out(*range(7)), dice=[1] * 7, team=range(7))
    assert battle(campaign).rules.forces[0] >= 90


def test_the_computer_rests_veterans_whose_levels_would_eat_the_team():
    campaign = battles(war("astra-militarum"), None)
    for number in (0, 1, 2, 8):
        amend(campaign, 0, f"experience:{number}", 12)
        settle(campaign)
    assert sum(len(of.member.abilities) for of in battle(campaign).rules.cards if of.side == 0) == 3


def entering(*models, faction=None):
    usual = player("Newcomer")
    return usual.model_copy(update={"team": usual.team | {"models": models}, "faction": faction or usual.faction})


def objections_to(newcomer, **options):
    return objections(war(**options).charter, [], newcomer)


LEADER = {"model": "Tactical Sergeant", "specialism": "Leader"}


@pytest.mark.parametrize(
    ("models", "reason"),
    [
        ([MARINE] * 3, "needs a Leader"),
        ([LEADER, MARINE, MARINE | {"wargear": ["meltagun"]}], "No options"),
        ([LEADER, MARINE, MARINE | {"advances": ["Fleet"]}], "the same advances"),
        ([LEADER | {"advances": ["Fleet"]}, MARINE, MARINE], "in no fire team"),
        ([LEADER, *[MARINE | {"advances": ["Skilled (shooting)", "Skilled (fighting)"]}] * 2], "twice"),
    ],
)
def test_who_cannot_enter(models, reason):
    assert reason in objections_to(entering(*models))[0]


def test_an_unknown_advance_is_named():
    with pytest.raises(DataError, match="Fleet"):
        objections_to(entering(LEADER, MARINE, MARINE | {"advances": ["Flet"]}))


def test_any_wargear_lets_odd_models_in_and_lets_them_fight():
    odd = entering(LEADER, MARINE, MARINE | {"wargear": ["meltagun"]})
    assert objections_to(odd, any_wargear="on") == []
    assert ("meltagun",) in [of.wargear for of in battle(war(first=odd), team=(0, 1, 2)).rules.cards]


def test_a_roster_that_can_field_no_team_may_enlist_freely():
    faction = library().factions["adeptus-astartes"]
    sheet = faction.kind(MARINES)[0]
    kinds = sheet.models[0].model_copy(update={"specialisms": ()}), faction.kind(LEADER["model"])[1]
    lone = faction.model_copy(update={"datasheets": (sheet.model_copy(update={"specialisms": (), "models": kinds}),)})
    campaign = war(first=entering(LEADER, *[MARINE] * 3, faction=lone.plain()))
    battles(campaign, 1, facts=out(1, 2, 3), dice=[2, 2, 2], team=range(4))
    assert refusal(picking(campaign), 0, new=[MARINE] * 4) == ""


def test_veterans_carry_their_levels_into_the_next_campaign():
    campaign = war()
    for key in ("experience:0", f"fire team:{MARINES}"):
        amend(campaign, 0, key, 8)
        settle(campaign)
    veterans = entering(*campaign.course.roster(campaign.run, 0).plain()["models"])
    old, new = campaign.run.force(0), war(first=veterans).run.force(0)
    assert (new.roster[0].member, new.roster[0].experience) == (old.roster[0].member, 7)
    assert (new.fire_teams[MARINES].advances, new.fire_teams[MARINES].experience) == (
        old.fire_teams[MARINES].advances,
        7,
    )


@pytest.mark.parametrize("seed", range(4))
def test_every_faction_reaches_the_end_with_only_battle_forged_teams(seed):
    factions = list(library().factions.ids())[seed::4]
    campaign, rng = war(*factions, seats=4, seed=seed, resources=4, sides=2 + seed % 3), Random(seed)
    while question := campaign.pending:
        if isinstance(question, Fight):
            for side, force in enumerate(question.rules.setup.sides):
                assert breaches(force.team, force.faction, 120 if side and "Ambush" in question.title else 100) == []
        assert not isinstance(question, Refit) or not question.shop.muster.scratch
        campaign.answer(invented(question, rng) if isinstance(question, Fight) else question.default)
    assert campaign.ending.winner is not None
    assert reloaded(campaign).run.ledger == campaign.run.ledger
