"""Before a mission: operatives, the mission table, and the subplots that act off the table."""

import pytest

from tests.campaigning import campaign_of, journal, rig, until
from tests.editions.shadow_war.campaign.sprawl import (
    as_fielded,
    caches,
    fought,
    names,
    one,
    options,
    rest,
    start,
    team,
    two_dice,
    war,
)
from tests.hive import Hive
from wargame.editions.campaign.questions import Fight
from wargame.editions.shadow_war.conditions import hates
from wargame.engine.battle import Battle


def rolled(*dice):
    c = war(missions="roll", subplots="off")
    rig(c, *dice)
    c.answer(0)
    return c


@pytest.mark.parametrize(
    ("die", "mission"), list(enumerate(["Kill Team Fight", "Scavengers", "Hit and Run", "The Raid", "Ambush"], 1))
)
def test_the_mission_table(die, mission):
    assert rolled(die).pending.rules.title == mission


def test_on_a_six_the_winner_of_a_roll_off_chooses_and_attacks():
    c = rolled(6, 2, 2, 1, 5)
    assert (c.pending.seat, "play-rescue" in options(c)) == (1, False)
    c.answer("play-the-raid")
    assert (c.pending.seats, c.pending.rules.setup.switches["attacker"]) == ((1, 0), "first")


def test_otherwise_a_roll_off_picks_the_attacker():
    assert [rolled(5, *dice).pending.seats for dice in ((4, 3), (3, 4))] == [(0, 1), (1, 0)]


def test_people_may_agree_on_a_mission_and_computers_just_roll():
    assert start(war(), "scavengers").rules.title == "Scavengers"
    c = campaign_of("shadow-war")
    rig(c, 1)
    c.answer(0)
    assert c.pending.rules.title == "Kill Team Fight"


def test_each_operative_costs_a_cache_fights_once_and_leaves():
    c = war(caches=(3, 0))
    fight = start(c, hire=[(0, "Veteran"), (0, "Veteran")])
    battle = Battle(fight.rules, fight.seed)
    while battle.pending.kind == "arm":
        battle.answer(battle.pending.default)
    joined = [fight.rules.name(model) for model in battle.state.models[-2:]]
    assert (caches(c), joined) == ((1, 0), ["Veteran", "Veteran 2"])
    c.answer({})
    assert start(rest(c)).rules.campaign.hired == ((), ())


def test_without_a_cache_nobody_is_on_offer():
    c = war()
    c.answer(0)
    assert c.pending.title == "The mission"


def test_a_solitaire_fights_alone():
    c = war("harlequins", "orks", caches=(3, 0))
    fight = start(c, hire=[(0, "Solitaire")])
    assert [row.label for row in fight.form if row.side == 0] == ["Solitaire"]
    assert sum(model.side == 0 and "absent" not in model.tokens for model in Battle(fight.rules, 1).state.models) == 1
    c = war("harlequins", "orks", caches=(3, 0))
    c.answer(0)
    c.answer("hire-death-jester")
    assert "hire-solitaire" not in options(c)


@pytest.mark.parametrize(("held", "hires"), [((5, 5), False), ((5, 15), True), ((15, 15), False)])
def test_the_computer_hires_to_stop_a_final_mission_but_not_at_the_cost_of_its_own(held, hires):
    c = war(caches=held)
    c.answer(0)
    assert (c.pending.default != "nobody") == hires


def test_lost_in_the_sump_takes_a_fighter_by_lot_but_never_the_leader():
    everyone = names(start(war()))
    for die in (1, len(everyone) - 1):
        assert names(start(war(), subplots=(2, 7), dice=[die])) == everyone[:die] + everyone[die + 1 :]


def test_one_that_was_lost_earns_no_mark_and_is_back_for_the_next_mission():
    c = war()
    recruit = one(c, "Novitiate Scout")
    rest(fought(c, subplots=(2, 7), before_dice=[team(c).fighters.index(recruit)]))
    assert (recruit.marks, recruit.name in names(start(c))) == (0, True)


def test_an_operative_can_be_lost_in_the_sump():
    c = war(caches=(1, 0))
    fight = start(c, subplots=(2, 7), hire=[(0, "Veteran")], dice=[len(team(c).fighters)])
    assert fight.rules.campaign.hired == ((), ())


def test_its_quiet_changes_nothing():
    quiet, none = start(war()), rolled(1).pending
    assert quiet.rules.setup == none.rules.setup


def test_a_bitter_rivalry_is_mutual_and_lasts():
    c = war()
    ours, other, theirs = team(c).fighters[1], team(c).fighters[0], team(c, 1).fighters[2]
    fight = start(rest(fought(c, subplots=(11, 7), before_dice=[2, 3])))
    t = Hive([as_fielded(fight, ours), as_fielded(fight, other, at=(4, 4))], as_fielded(fight, theirs, 1))
    assert [hates(t.play, t[a], t[b]) for a, b in ((0, 2), (2, 0), (1, 2), (2, 1))] == [True, True, False, False]


@pytest.mark.parametrize(("resting", "subplot"), [(False, 9), (True, 5)])
def test_a_hunter_that_is_fit_rolls_the_subplot_again(resting, subplot):
    c = war()
    team(c).fighters[0].change(skills=("hunter",))
    team(c).fighters[0].resting = resting
    start(c, subplots=(5, 7))
    if not resting:
        rig(c, *two_dice(9), *two_dice(7))
        c.answer("yes")
    assert c.pending.rules.campaign.subplots == (subplot, 7)


def test_if_nobody_is_fit_the_injured_turn_out():
    c = war()
    for each in team(c).fighters:
        each.resting = True
    assert (len(names(start(c))), "nobody fit" in journal(c)) == (len(team(c).fighters), True)


@pytest.mark.parametrize("resting", [False, True])
def test_a_platform_stays_behind_without_a_gunner(resting):
    c = war("craftworld-eldar", "orks")
    one(c, "Guardian Defender Gunner").resting = resting
    assert ("Dawnsong" in names(until(c, Fight))) != resting
