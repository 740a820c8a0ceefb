"""Assaults on buildings, and from one section to the next."""

import pytest

from tests.army import Table, boyz, guardsmen, marines
from tests.editions.third.assaults import FAIL, ONES, blows, marine, said
from wargame.editions.third.basics import members
from wargame.editions.third.charges import why_not_assault
from wargame.editions.third.holds import Hold, enter
from wargame.editions.third.sections import Section, section_of
from wargame.editions.third.words import Token

HOUSE = {"kind": "building", "at": [16, 25], "storeys": 2, "roof": True, "doors": ["west"], "windows": []}


def house(ours, theirs, storeys, **more):
    """`storeys` gives the floor that each of some units is on."""
    t = Table(ours, theirs, [HOUSE], **more)
    for unit, storey in storeys.items():
        models = members(t.play, t.rules.units[unit])
        if storey < HOUSE["storeys"]:
            enter(t.play, models, Hold(section=Section(0, storey)))
        for n, each in enumerate(models if storey == HOUSE["storeys"] else ()):
            each.body = each.body.at((15, 24 + 1.5 * n, t.rules.terrain.buildings[0].height))
            each.tokens[Token.SECTION] = Section(0, storey).number
    return t


def stormed(*dice, defenders=None, **more):
    theirs = defenders or [guardsmen(4, gap=20)]
    return house(marines(4), theirs, dict.fromkeys(range(1, 1 + len(theirs)), 0), **more).charge(0, 4, dice)


def test_two_attack_through_an_opening_and_one_defender_meets_each_from_cover():
    t = stormed(*ONES)
    assert (blows(t), t.fighting(0)) == ([("2 × Guardsman", 2, "4+"), ("2 × Space Marine", 4, "3+")], [1])


def test_the_defender_picks_who_meets_them():
    t = stormed(asks=("fighters",))
    assert (t.pending.kind, t.pending.player, t.pending.most) == ("fighters", 1, 2)


def test_defenders_who_break_are_wiped_out_with_all_in_the_section_and_the_winners_may_move_in():
    t = stormed(1, 1, 6, 1, 1, 1, 6, 1, *FAIL, defenders=[guardsmen(4, gap=20), guardsmen(2, gap=25)])
    assert (t.left(1), t.left(2)) == (0, 0)
    t.do("consolidate", "stay", "enter 0")
    assert section_of(t[0]) == Section(0, 0)


def test_attackers_who_break_are_not_pursued():
    t = stormed(6, 1, 6, 1, 1, 1, *FAIL, 2, 2)
    assert (said(t, "falls back"), t.pending.kind, t.fighting(4), t[4].on_table) == (True, "paused", [], False)


def test_an_upper_floor_cannot_be_reached_from_outside():
    t = house(marines(), guardsmen(gap=20), {1: 1})
    assert why_not_assault(t.play, t.rules.units[0])


@pytest.mark.parametrize(("unit", "may"), [(marines(), False), (marine("Assault Marine"), True)])
def test_only_fliers_assault_a_roof(unit, may):
    t = house(unit, guardsmen(gap=20), {1: 2})
    assert (why_not_assault(t.play, t.rules.units[0]) is None) == may
    assert not may or [who for who, *_ in blows(t.charge(0, 1, ONES))] == ["Assault Marine", "Guardsman"]


def test_between_sections_a_die_for_each_side_says_how_many_fight():
    t = house(marines(5), boyz(5, gap=20), {0: 0, 1: 1}).charge(0, 5, [3, 2, *ONES])
    assert blows(t) == [("2 × Ork Boy", 6, "4+"), ("3 × Space Marine", 6, "4+")]


def test_each_player_picks_who_they_are():
    t = house(marines(5), boyz(5, gap=20), {0: 0, 1: 1}, asks=("fighters",)).charge(0, 5, [1, 1])
    assert (t.pending.player, t.do([4]).pending.player) == (0, 1)


def test_attackers_who_break_inside_are_wiped_out_too_and_their_section_may_be_taken():
    t = house(marines(2), guardsmen(2, gap=20), {0: 0, 1: 1}).charge(0, 2, [1, 1, 1, 1, 1, 1, 6, *FAIL])
    assert t.left(0) == 0
    assert section_of(t.do("enter 0")[2]) == Section(0, 0)
