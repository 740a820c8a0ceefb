import pytest

from tests.campaigning import rig, until
from tests.editions.kill_team.campaign.war import amend, begin, lineup, picking, set_resources, train, war
from wargame.editions.campaign.questions import Fight
from wargame.editions.kill_team.campaign.mission_table import ROLL
from wargame.errors import IllegalAnswer


def rolled(campaign, total, seats=None, more=(), winner=0):
    """The seat `winner` wins the roll-off."""
    begin(campaign, seats)
    roll_off = [6 if seat == winner else 1 for seat in campaign.run.world.operation.seats]
    rig(campaign, *roll_off, total // 2, total - total // 2, *more)
    campaign.answer(ROLL)
    return campaign


def mission(campaign):
    return campaign.run.world.operation.mission.name


def offered(campaign):
    return [option.id for option in campaign.pending.options]


@pytest.mark.parametrize(
    ("total", "for_two", "for_more"),
    [
        (3, "Disrupt Supply Lines", "Take Prisoners"),
        (4, "Disrupt Supply Lines", "Take Prisoners"),
        (5, "Ambush", "Recover Intelligence"),
        (6, "Feint", "Terror Tactics"),
        (8, "Take Prisoners", "Take Prisoners"),
        (9, "Recover Intelligence", "Recover Intelligence"),
        (10, "Terror Tactics", "Terror Tactics"),
        (11, "Terror Tactics", "Terror Tactics"),
    ],
)
def test_a_row_names_its_mission(total, for_two, for_more):
    assert mission(rolled(war(), total)) == for_two
    assert mission(rolled(war(seats=3), total, (0, 1, 2))) == for_more


def test_on_seven_the_roller_chooses_unless_more_than_two_play():
    campaign = rolled(war(), 7, winner=1)
    assert (campaign.pending.seat, offered(campaign)) == (1, ["assassinate", "sweep-and-clear"])
    assert mission(rolled(war(seats=3), 7, (0, 1, 2))) == "Sweep and Clear"


@pytest.mark.parametrize(("total", "decider"), [(2, 1), (12, 0)])
def test_the_richest_decides_on_two_and_the_poorest_on_twelve(total, decider):
    campaign = war()
    set_resources(campaign, 1, morale=9)
    assert rolled(campaign, total, winner=1 - decider).pending.seat == decider
    campaign.answer("feint")
    assert mission(campaign) == "Feint"


@pytest.mark.parametrize("total", [2, 12])
def test_players_who_are_level_roll_off_to_decide(total):
    assert rolled(war(), total, more=(2, 5)).pending.seat == 1


def test_the_computer_strikes_at_the_resource_that_its_rival_lacks():
    campaign = war()
    set_resources(campaign, 1, intelligence=2, territory=7)
    assert rolled(campaign, 2).pending.default == "recover-intelligence"


def test_only_missions_with_room_for_all_can_be_agreed():
    assert "ambush" in offered(begin(war()))
    assert "ambush" not in offered(begin(war(seats=3), (0, 1, 2)))


@pytest.mark.parametrize(("territory", "seats"), [(9, (1, 0)), (7, (0, 1))])
def test_whoever_has_more_territory_defends(territory, seats):
    campaign = war()
    set_resources(campaign, 0, territory=territory)
    picking(campaign, "feint")
    assert until(campaign, Fight).seats == seats


@pytest.mark.parametrize(("dice", "seats"), [((5, 2), (0, 1)), ((3, 3, 2, 5), (1, 0))])
def test_with_equal_territory_the_winner_of_a_roll_off_attacks(dice, seats):
    campaign = begin(war())
    rig(campaign, *dice)
    campaign.answer("feint")
    assert until(campaign, Fight).seats == seats


def with_pathfinder():
    train(campaign := war(), "Scout", "pathfinder")
    return campaign


def test_a_pathfinder_shifts_the_roll_and_must_then_go():
    campaign = rolled(with_pathfinder(), 9)
    assert offered(campaign) == ["9", "8", "10"]
    campaign.answer("10")
    assert mission(campaign) == "Terror Tactics"
    with pytest.raises(IllegalAnswer, match="must go"):
        campaign.pending.read(lineup(campaign.pending, 0, 2, 3))
    until(campaign, Fight)
    assert 1 in campaign.run.force(0).team


def test_a_pathfinder_who_leaves_the_roll_alone_may_stay_behind():
    campaign = rolled(with_pathfinder(), 9)
    campaign.answer("9")
    assert len(campaign.pending.read(lineup(campaign.pending, 0, 2, 3)).models) == 3


def test_a_pathfinder_cannot_shift_off_the_table_or_a_rivals_roll_or_from_a_sickbed():
    assert offered(rolled(with_pathfinder(), 12)) == ["12", "11"]
    assert mission(rolled(with_pathfinder(), 9, winner=1)) == "Recover Intelligence"
    amend(campaign := with_pathfinder(), 0, "convalescing:1", 1)
    assert mission(rolled(campaign, 9)) == "Recover Intelligence"
