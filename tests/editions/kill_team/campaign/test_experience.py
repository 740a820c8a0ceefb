import pytest

from tests.campaigning import rig, settle, until
from tests.editions.kill_team.campaign.war import MARINES, amend, battle, battles, lineup, operative, out, picking, war
from wargame.editions.campaign.questions import Fight
from wargame.editions.kill_team.modifiers import characteristic
from wargame.editions.kill_team.words import Stat
from wargame.engine.scene import Scene

FIRE_TEAM = f"fire team:{MARINES}"


def fire_team(campaign):
    return campaign.run.force(0).fire_teams[MARINES]


def next_cards(campaign, *numbers, new=()):
    """Seat 0's cards in its next battle, and that battle's rules."""
    campaign.answer(lineup(picking(campaign), *numbers, new=new))
    rules = until(campaign, Fight).rules
    return [of for of in rules.cards if of.side == 0], rules


def moves(rules):
    scene = Scene(rules, rules.muster_state())
    return [characteristic(scene, model, Stat.M) for model in scene.state.models if model.side == 0]


def test_a_specialist_gains_a_point_for_the_mission_and_one_for_its_tactic():
    battle(campaign := war(), winner=1, facts={"0.1.tactic": 1}, team=(0, 1, 2, 4))
    assert [operative(campaign, number).experience for number in range(5)] == [1, 2, 1, 0, 0]


@pytest.mark.parametrize(("experience", "level"), [(2, 1), (3, 2), (6, 2), (7, 3), (11, 3), (12, 4)])
def test_levels_come_at_three_seven_and_twelve_and_raise_the_price(experience, level):
    campaign = war()
    before = [of.points for of in next_cards(war(), 0, 1, 4)[0]]
    for key in ("experience:0", FIRE_TEAM):
        amend(campaign, 0, key, experience)
        settle(campaign)
    after = [of.points for of in next_cards(campaign, 0, 1, 4)[0]]
    assert after == [before[0] + (0, 4, 8, 12)[level - 1], before[1], before[2] + (0, 1, 2, 3)[level - 1]]


def test_a_specialist_climbs_its_tree_and_then_stops():
    amend(campaign := war(), 0, "experience:0", 12)
    offered = []
    for ability in ("inspiring", "mentor", "tyrant"):
        offered.append({option.id for option in campaign.pending.options})
        campaign.answer(ability)
    assert offered == [{"bold", "inspiring"}, {"tactician", "mentor"}, {"bold", "paragon", "tyrant", "tactician"}]
    leader = battle(campaign, team=(0, 1, 2)).rules.cards[0]
    assert {"resourceful", "inspiring", "mentor", "tyrant", "force-of-will"} <= set(leader.abilities)
    assert operative(campaign, 0).experience == 12


def test_a_level_won_in_battle_brings_its_ability_and_tactic_to_the_next():
    amend(campaign := war(), 0, "experience:0", 2)
    before = battle(campaign, team=(0, 1, 2)).rules.cards[0]
    campaign.answer("bold")
    after = next_cards(campaign, 0, 1, 2)[0][0]
    assert set(after.abilities) - set(before.abilities) == {"bold", "fire-on-my-target"}


@pytest.mark.parametrize(
    ("team", "facts", "dice", "experience"),
    [
        ((4,), {"0.4.kills": 1}, [], 0),
        ((4, 5), {}, [], 1),
        ((4, 5), {"0.1.kills": 1}, [], 1),
        ((4, 5), {"0.4.kills": 2, "0.5.kills": 1}, [], 2),
        ((4, 5), out(4), [2], 1),
        ((4, 5), out(4), [1], 0),
        ((4, 5, 6), out(4) | {"0.4.kills": 1}, [1], 2),
    ],
)
def test_a_fire_team_needs_two_survivors_and_gains_more_for_a_kill(team, facts, dice, experience):
    battle(campaign := war(), facts=facts, dice=dice, team=(0, 1, *team))
    assert fire_team(campaign).experience == experience


@pytest.mark.parametrize(
    ("die", "choice", "advance"),
    [
        (1, None, "Fleet"),
        (2, None, "Lucky"),
        (3, None, "Courageous"),
        (4, "skilled-shooting", "Skilled (shooting)"),
        (4, "skilled-fighting", "Skilled (fighting)"),
        (5, "lethal-shooting", "Lethal (shooting)"),
        (5, "lethal-fighting", "Lethal (fighting)"),
        (6, None, "Die-hard"),
    ],
)
def test_an_advance_goes_to_the_whole_fire_team_even_those_who_stayed_behind(die, choice, advance):
    amend(campaign := war(), 0, FIRE_TEAM, 2)
    battle(campaign, dice=[die], team=(0, 4, 5))
    if choice:
        campaign.answer(choice)
    cards, _ = next_cards(campaign, 0, 4, 6)
    assert [advance in [rule.name for rule in of.abilities.values()] for of in cards] == [False, True, True]


def test_a_result_that_the_fire_team_has_is_rolled_again():
    rig(campaign := war(), 4, 4, 1, 4, 1, 6)
    amend(campaign, 0, FIRE_TEAM, 12)
    settle(campaign)
    assert fire_team(campaign).advances == ("skilled-shooting", "fleet", "die-hard")


def test_the_computer_makes_orks_skilled_at_fighting():
    rig(campaign := war("orks"), 4)
    amend(campaign, 0, "fire team:Ork Boy", 3)
    assert campaign.pending.default == "skilled-fighting"


def test_a_new_recruit_has_the_advances_only_after_its_first_mission():
    rig(campaign := battles(war(), None), 1)
    amend(campaign, 0, FIRE_TEAM, 3)
    first = battle(campaign, team=(0, 4), new=[{"model": MARINES}]).rules
    settle(campaign)
    cards, second = next_cards(campaign, 0, 4, 7)
    assert (moves(first), moves(second)) == ([6, 7, 6], [6, 7, 7])
    assert (first.cards[2].points, cards[2].points) == (12, 13)


def test_drones_form_no_fire_team():
    battle(campaign := war("tau-empire"), team=range(11))
    assert {name: each.experience for name, each in campaign.run.force(0).fire_teams.items()} == {
        "Pathfinder": 1,
        "Fire Warrior": 0,
        "Fire Warrior Breacher": 0,
    }


def test_a_referee_who_takes_experience_away_takes_the_levels_too():
    campaign = war()
    for key in ("experience:0", FIRE_TEAM):
        for value in (12, 4):
            amend(campaign, 0, key, value)
            settle(campaign)
    assert (len(operative(campaign, 0).member.abilities), len(fire_team(campaign).advances)) == (1, 1)
