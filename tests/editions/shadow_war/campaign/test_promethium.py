"""Caches: for the result, the mission and bounties; and the final win."""

import pytest

from tests.editions.shadow_war.campaign.sprawl import DOWN, OUT, caches, fought, lot, rest, start, team, war
from wargame.errors import IllegalAnswer


@pytest.mark.parametrize(("die", "won"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_the_winner_gains_d3_and_the_loser_one(die, won):
    assert caches(fought(war(), 1, dice=[die])) == (1, won)


def test_a_draw_gives_one_each():
    assert caches(fought(war())) == (1, 1)


@pytest.mark.parametrize(("answer", "won"), [("yes", 3), ("no", 1)])
def test_a_vital_mission_lets_the_winner_roll_again_whoever_rolled_it(answer, won):
    c = fought(war(), 0, dice=[2, 5], subplots=(7, 8))
    c.answer(answer)
    assert caches(c) == (won, 1)


def test_a_mission_that_is_vital_to_both_gives_three():
    assert caches(fought(war(), 0, dice=[1], subplots=(8, 8))) == (3, 1)


@pytest.mark.parametrize(
    ("mission", "theirs", "ours", "won"),
    [
        ("kill-team-fight", 3, 0, 2),
        ("kill-team-fight", 2, 0, 1),
        ("kill-team-fight", 5, 2, 1),
        ("kill-team-fight", 6, 2, 2),
        ("ambush", 3, 1, 2),
        ("scavengers", 3, 0, 1),
    ],
)
def test_three_casualties_for_one_earn_a_cache_in_a_fight_or_an_ambush(mission, theirs, ours, won):
    facts = {f"{seat}.{n + 1}.lot": OUT for seat, count in enumerate((ours, theirs)) for n in range(count)}
    assert caches(fought(war(), 0, facts, [4] * (ours + theirs) + [1], mission=mission)) == (won, 1)


def test_the_downed_are_not_among_those_casualties_but_gretchin_are():
    c = war()
    downed = {key: DOWN for each in team(c, 1).fighters[:3] for key in lot(each, seat=1)}
    assert caches(fought(c, 0, downed, [1, 1, 1, 4, 4, 4, 1]))[0] == 1
    assert caches(fought(war(caches=(0, 1)), 0, {"1.retinue": 3}, [1], hire=[(1, "Runtherd")]))[0] == 2


@pytest.mark.parametrize(("dice", "gained"), [([6, 6, 5], (2, 1)), ([5, 1, 6], (1, 2))])
def test_scavenged_loot_gives_one_cache_for_any_sixes(dice, gained):
    assert caches(fought(war(), None, {"0.loot": 2, "1.loot": 1}, dice, mission="scavengers")) == gained


@pytest.mark.parametrize(("die", "won"), [(6, 2), (5, 1)])
def test_a_stick_up_gives_a_cache_on_a_six(die, won):
    assert caches(fought(war(), 0, {"0.stick-up": 1}, [1, die], mission="hit-and-run")) == (won, 1)


@pytest.mark.parametrize("mission", ["hit-and-run", "the-raid"])
def test_defenders_who_choose_to_bottle_out_lose_a_cache_to_the_attackers(mission):
    assert caches(fought(war(caches=(0, 4)), 0, {"1.gave-up": 1}, [1], mission=mission)) == (2, 4)


@pytest.mark.parametrize(("die", "left"), [(2, 0), (3, 1)])
def test_a_wrecked_entrance_may_cost_the_defender_a_cache(die, left):
    assert caches(fought(war(), 0, {"0.entrance": 1}, [1, die], mission="the-raid")) == (1, left)


@pytest.mark.parametrize(
    ("faction", "kind", "state", "gained"),
    [
        ("space-marine-scouts", "Terminator", 0, 1),
        ("space-marine-scouts", "Terminator", DOWN, 2),
        ("space-marine-scouts", "Terminator", OUT, 2),
        ("space-marine-scouts", "Veteran", OUT, 1),
        ("grey-knights", "Paladin", DOWN, 4),
    ],
)
def test_bounties(faction, kind, state, gained):
    c = fought(war(faction, "orks", caches=(1, 0)), None, {"0.hired.0.lot": state}, [5], hire=[(0, kind)])
    assert caches(c) == (1, gained)


def test_fifteen_is_the_most_and_reaching_it_wins_nothing_yet():
    c = rest(fought(war(caches=(14, 0)), 0, dice=[6]))
    assert (caches(c), c.ending, c.course.status(c.run, 0)) == ((15, 1), None, "Final mission")


@pytest.mark.parametrize(("goal", "held", "winner"), [(15, 15, 0), (8, 8, 0), (20, 15, None)])
def test_a_win_with_the_agreed_number_takes_the_campaign(goal, held, winner):
    c = rest(fought(war(caches=(held, 0), goal=goal), 0))
    assert (c.ending and c.ending.winner) == winner


@pytest.mark.parametrize("winner", [None, 1])
def test_a_final_mission_that_is_not_won_goes_on(winner):
    assert rest(fought(war(caches=(15, 0)), winner)).ending is None


def test_a_final_mission_that_is_given_up_costs_a_cache_and_earns_none():
    assert caches(fought(war(caches=(0, 15)), 0, {"1.gave-up": 1}, [1], mission="the-raid")) == (2, 14)


def test_an_operative_cannot_help_to_win_the_campaign():
    c = rest(fought(war(caches=(15, 0)), 0, hire=[(0, "Veteran")]))
    assert (c.ending, caches(c)[0]) == (None, 15)


@pytest.mark.parametrize(
    ("mission", "facts"), [("scavengers", {"0.loot": 4, "1.loot": 3}), ("the-raid", {"1.gave-up": 1})]
)
def test_a_result_that_cannot_be_is_refused(mission, facts):
    c = war()
    start(c, mission)
    with pytest.raises(IllegalAnswer):
        c.answer({"winner": 1, "facts": facts})
