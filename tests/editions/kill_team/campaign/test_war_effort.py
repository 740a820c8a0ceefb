import pytest

from tests.campaigning import journal, rig, settle
from tests.editions.kill_team.campaign.war import battle, battles, resources, set_resources, war
from wargame.editions.kill_team.campaign.war_effort import starting_resources
from wargame.files.charters import Entering, entrant

FULL = (8, 8, 8, 8)


@pytest.mark.parametrize(
    ("mission", "attacker", "defender"),
    [
        ("disrupt-supply-lines", (0, 0, 1, 0), (0, 2, 0, 0)),
        ("ambush", (0, 0, 0, 1), (1, 0, 0, 1)),
        ("feint", (0, 0, 0, 1), (0, 1, 0, 1)),
        ("assassinate", (0, 0, 1, 0), (1, 0, 1, 0)),
        ("sweep-and-clear", (0, 0, 0, 2), (0, 0, 0, 2)),
        ("take-prisoners", (0, 1, 1, 0), (0, 1, 1, 0)),
        ("recover-intelligence", (2, 0, 0, 0), (2, 0, 0, 0)),
        ("terror-tactics", (0, 0, 2, 0), (0, 0, 2, 0)),
        ("covert-war", (0, 0, 0, 0), (0, 0, 0, 0)),
    ],
)
def test_a_defeat_costs_what_the_mission_says(mission, attacker, defender):
    campaign = war()
    set_resources(campaign, 1, territory=9)
    battles(campaign, 1, 0, mission=mission)
    assert resources(campaign, 0) == tuple(8 - lost for lost in attacker)
    assert resources(campaign, 1) == tuple(had - lost for had, lost in zip((8, 8, 8, 9), defender, strict=True))


def test_every_loser_pays_and_a_draw_costs_nothing():
    campaign = battles(war(seats=4), None, 2, seats=(0, 1, 2))
    assert [resources(campaign, seat) for seat in range(4)] == [(8, 8, 8, 6), (8, 8, 8, 6), FULL, FULL]


def test_a_team_that_withdrew_has_lost_even_if_the_others_draw():
    campaign = battles(war(seats=3), None, seats=(0, 1, 2), facts={"1.withdrew": 1})
    assert [resources(campaign, seat) for seat in range(3)] == [FULL, (8, 8, 8, 6), FULL]


def test_the_winner_takes_a_hidden_cache():
    campaign = battles(war(sector_imperialis="on"), 0, facts={"hidden-cache": 1})
    assert [resources(campaign, seat)[1] for seat in (0, 1)] == [9, 8]


def test_other_starting_amounts():
    assert resources(war(resources=4), 1) == (4, 4, 4, 4)
    rig(campaign := war(resources="d6-plus-3"), 1, 6, 3, 4)
    assert list(starting_resources(campaign.run, 0).values()) == [4, 9, 6, 7]


def test_the_last_faction_with_resources_wins():
    campaign = battles(war(seats=3, resources=2), 0, seats=(0, 1))
    assert (resources(campaign, 1), campaign.course.status(campaign.run, 1)) == ((0, 0, 0, 0), "Guerrillas")
    assert not campaign.ending
    assert battles(campaign, 1, seats=(0, 1)).ending.winner == 2


def test_guerrillas_gain_nothing():
    set_resources(campaign := war(seats=3, sector_imperialis="on"), 0, materiel=0)
    assert resources(battles(campaign, 0, seats=(0, 1), facts={"hidden-cache": 1}), 0) == (0, 0, 0, 0)


def test_a_referee_can_restore_a_guerrilla_faction():
    campaign = battles(war(seats=3, resources=2), 0, seats=(0, 1))
    set_resources(campaign, 1, territory=1)
    assert resources(campaign, 1) == (2, 2, 2, 1)


def test_a_target_of_wins():
    campaign = battles(war(victory="wins", target=2), 1, 0)
    assert not campaign.ending
    assert battles(campaign, 1).ending.winner == 1


def test_with_another_victory_the_last_standing_has_not_yet_won_and_guerrillas_cannot():
    set_resources(campaign := war(victory="wins", target=2), 1, morale=0)
    assert not battles(campaign, 1, 1, 0).ending
    assert battles(campaign, 0).ending.winner == 0


def test_most_resources_after_the_agreed_battles():
    campaign = battles(war(victory="most-resources", target=3), 0, 1)
    assert not campaign.ending
    assert battles(campaign, 1).ending.winner == 1


def test_a_battle_beyond_the_agreed_number_costs_nothing():
    campaign = battles(war(seats=3, victory="most-resources", target=2), None, None, seats=(0, 1))
    assert 2 in campaign.pending.matches[0].seats
    assert resources(battles(campaign, 2, seats=(0, 2)), 0) == FULL


def test_leaders_who_are_level_play_sudden_death():
    campaign = battles(war(seats=3, victory="most-resources", target=2), 0, 1, seats=(0, 1, 2))
    assert [match.seats for match in campaign.pending.matches] == [(0, 1)]
    assert battles(campaign, 1).ending.winner == 1


def all_guerrillas(seats):
    """The last two with resources lose the same battle."""
    campaign = war(seats=seats, resources=2)
    for seat in range(2, seats):
        set_resources(campaign, seat, morale=0)
    return battles(campaign, 2, seats=(0, 1, 2))


def test_sudden_death_is_played_by_all_until_somebody_wins():
    campaign = all_guerrillas(4)
    assert [match.seats for match in campaign.pending.matches] == [(0, 1, 2, 3)]
    assert battle(campaign, None).rules.sudden_death
    assert settle(campaign)
    assert battles(campaign, 3).ending.winner == 3
    assert journal(campaign).count("Only guerrilla factions are left") == 1


@pytest.mark.parametrize(("seats", "sizes"), [(5, [3, 2, 2]), (8, [4, 4, 2])])
def test_more_than_four_play_sudden_death_in_heats(seats, sizes):
    campaign, played = all_guerrillas(seats), []
    while campaign.pending:
        played.append(campaign.pending.matches[0].seats)
        battles(campaign, played[-1][-1])
    assert [len(each) for each in played] == sizes
    assert sorted(played[0] + played[1]) == list(range(seats))
    assert set(played[2]) == {played[0][-1], played[1][-1]}
    assert campaign.ending.winner == played[2][-1]


def newcomer():
    return entrant("kill-team", Entering("necrons", "recruit"))


def test_a_latecomer_is_no_richer_than_the_richest():
    campaign = battles(war(), 0, 0, 1)
    campaign.join(newcomer())
    assert resources(campaign, 2) == (8, 8, 8, 6)


def test_joining_in_sudden_death_wins_nothing():
    campaign = all_guerrillas(3)
    campaign.join(newcomer())
    assert [match.seats for match in campaign.pending.matches] == [(0, 1, 2, 3)]


def test_a_player_who_is_left_alone_may_wait_for_another():
    campaign = war()
    campaign.answer({"do": "drop", "seat": 1})
    campaign.join(newcomer())
    assert campaign.pending.matches[0].seats == (0, 2)


def test_battles_of_every_size_are_offered_with_the_usual_size_first():
    assert [len(match.seats) for match in war(seats=4, sides=3).pending.matches] == [3] * 4 + [2] * 6 + [4]
