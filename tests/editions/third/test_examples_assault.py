"""The rulebook's examples of assaults and morale. Guardsmen stand in for Eldar, whose Toughness they share."""

from tests.army import Table, guardsmen, marines
from tests.editions.third.assaults import ONES, blows, fight, guard, labels, said
from wargame.engine.state import Status


def test_five_marines_roll_five_dice_or_ten_if_they_charge():
    assert blows(fight(Table(marines(5), guardsmen(5, gap=0, spacing=0.776))))[0][1] == 5
    assert blows(Table(marines(5), guardsmen(5, gap=3)).charge(0, 5, ONES))[0][1] == 10


def test_a_marine_wounds_toughness_three_on_a_three():
    assert labels(fight(Table(marines(), guardsmen(gap=0)), 6), "To wound") == ["To wound 3+"]


def test_five_troops_check_after_two_casualties_and_at_minus_one_after_a_third():
    t = Table(marines(), guardsmen(5, gap=8)).shoot(1, dice=[6, 6, 6, 6, 1, 1])
    t[0].tokens.clear()
    t.shoot(next(n for n in range(1, 6) if t.alive(n)), dice=[6, 1, 6, 1, 1])
    assert labels(t, "Morale") == ["Morale: 7 or less", "Morale: 6 or less"]


def test_leadership_eight_under_half_and_outnumbered_two_to_one_fails_on_a_six():
    t = Table(guardsmen(4), guard("Hardened Veteran", count=5, gap=0), skips=("rejoin",))
    for each in (7, 8):
        t.play.remove(t[each], Status.OUT)
    t.phase("assault", dice=[4, 1, 1, 1, 4, 1, 1, 1, 1, 3, 3, 6, 6])
    assert (labels(t, "Morale"), said(t, "falls back")) == (["Morale: 5 or less"], True)
