"""Reading a finished battle's facts from its state."""

import pytest

from tests.editions.shadow_war.campaign.sprawl import AWAY, DOWN, OUT, staged, start, team, war
from tests.editions.shadow_war.test_missions import out
from wargame.editions.shadow_war.basics import STEPS
from wargame.editions.shadow_war.harm import take_out
from wargame.editions.shadow_war.loot import add_loot
from wargame.editions.shadow_war.operatives import enlist, report_for_duty
from wargame.editions.shadow_war.victory import bottle_test, loot_is_home
from wargame.engine.state import Status


@STEPS.add
def slay(play, slayer, victim):
    yield from take_out(play, play.state.models[victim], play.state.models[slayer])


def facts(fight, t):
    """Those that are not 0. The form has a place for each."""
    found = fight.facts_of(t.battle)
    assert set(found) == {blank.key for blank in fight.blanks}
    return {key: value for key, value in found.items() if value}


def ork_war(**more):
    """Models 0 to 8 are Orks, and 9 to 12 Grey Knights."""
    return war("orks", "grey-knights", **more)


@pytest.mark.parametrize(("injury", "state"), [(3, DOWN), (6, OUT)])
def test_a_casualty_and_who_felled_it(injury, state):
    fight = start(war("grey-knights", "orks"))
    t = staged(fight).aim(2)
    weapon = t.pending.weapons[0].id
    t.do({"weapon": weapon, "targets": [6]}, dice=[1, 5, 5, injury])
    assert facts(fight, t) == {"1.3.lot": state, "0.3.kills": 1}


def test_fighters_go_by_their_numbers_when_one_is_missing():
    c = ork_war()
    team(c).fighters[1].resting = True
    fight = start(c)
    assert facts(fight, out(staged(fight), 1, 8)) == {"0.3.lot": OUT, "1.1.lot": OUT}


def test_operatives_and_their_retinue():
    fight = start(ork_war(caches=(2, 0)), hire=[(0, "Runtherd"), (0, "Painboy")])
    t = staged(fight, skips=["arm"]).steps(report_for_duty(0, 0), report_for_duty(0, 1), dice=[3])
    assert facts(fight, out(t, 14, 16, 17)) == {"0.retinue": 2, "0.hired.1.lot": OUT}


@pytest.mark.parametrize(("bottles", "claimed"), [(True, 3), (False, 2)])
def test_loose_loot_goes_to_the_winner_only_if_the_enemy_is_driven_off(bottles, claimed):
    fight = start(ork_war(), "scavengers")
    t = out(staged(fight), 12)
    t[0].tokens["loot"], t[0].body = 2, t[0].body.at((4, 4, 0))
    t.state.notes |= {"loot count": (3,), "edge 0": (0,)}
    add_loot(t.play, (30, 30, 0))
    t.steps(bottle_test(1)).do("quit") if bottles else t.steps(loot_is_home(0))
    assert facts(fight, t) == {"1.4.lot": OUT, "0.loot": claimed}


@pytest.mark.parametrize(("task", "done"), [(5, True), (4, False)])
def test_a_stick_up(task, done):
    fight = start(ork_war(), "hit-and-run")
    t = staged(fight)
    t[0].status, t[0].tokens, t.state.notes["objective"] = Status.LEFT, {"left by": 0, "loot": 1}, (task,)
    assert ("0.stick-up" in facts(fight, t)) == done


def test_a_wrecked_entrance_and_defenders_who_give_up():
    fight = start(ork_war(), "the-raid")
    t = staged(fight)
    enlist(t.play, 1, t.rules.ENTRANCE)
    out(t, 11, 12, 13).steps(bottle_test(1)).do("quit")
    assert facts(fight, t) == {"0.entrance": 1, "1.gave-up": 1, "1.3.lot": OUT, "1.4.lot": OUT}


def test_a_captive_that_got_away():
    c = ork_war(subplots="off")
    team(c).fighters[2].captor = 1
    c.answer(0)
    c.answer("rescue")
    t = staged(c.pending)
    t[0].status = t[2].status = Status.LEFT
    assert facts(c.pending, t) == {"0.3.lot": AWAY}


@pytest.mark.parametrize(
    ("dice", "answers", "gain"), [([2, 2], ["A"], "+1 A"), ([3, 4, 3, 4], ["combat", "block"], "Block")]
)
def test_what_a_champion_won(dice, answers, gain):
    fight = start(war("chaos-space-marines", "orks"))
    t = staged(fight)
    t.steps(slay(0, len(fight.rules.forces[0].team.models)), dice=dice).do(*answers)
    blank = next(each for each in fight.blanks if each.key == "0.1.advance")
    assert blank.words[facts(fight, t)[blank.key]] == gain
