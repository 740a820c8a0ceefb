"""Setting up Ambush. The ambusher is model 0."""

import pytest

from tests.editions.shadow_war.test_missions import FIRST_ATTACKS, may_stand, put, row, until
from tests.hive import Hive, veteran

WALLS = [{"kind": "wall", "line": [[x, 18], [x, 30]], "height": 1} for x in (8, 34)]


def ambush(count=6, terrain=WALLS, **more):
    return Hive(veteran(), row(veteran, count, 40, **more), terrain, "ambush", FIRST_ATTACKS).prepare()


def sprung(*dice, **more):
    """The first of three pairs is in the middle, and the ambusher behind the further wall."""
    return put(put(put(ambush(**more).do([1, 2], [3, 4]), 1, 24, 24), 2, 26, 24), 0, 7, 24, dice=dice)


def test_the_defender_forms_groups_of_two_or_more():
    asked = ambush().pending
    assert (asked.player, [not asked.why_not(group) for group in ([1], [1, 2], [1, 2, 3, 4, 5, 6])]) == (1, [0, 1, 1])


def test_nobody_is_left_in_a_group_of_one():
    assert sorted(ambush(3).do([1, 2]).pending.models) == [1, 2, 3]


def test_the_first_group_is_set_within_six_inches_of_the_middle():
    t = ambush().do([3, 5], [1, 2])
    assert (sorted(t.pending.models), may_stand(t, 3, 24, 29.9), may_stand(t, 3, 24, 31)) == ([3, 5], True, False)


@pytest.mark.parametrize(("x", "y", "legal"), [(7, 24, True), (9, 24, False), (35, 24, False), (2, 2, False)])
def test_ambushers_hide_behind_cover_more_than_twelve_inches_away(x, y, legal):
    t = put(put(ambush(2), 1, 24, 24), 2, 26, 24)
    assert may_stand(t, 0, x, y) == legal


def test_they_start_hidden():
    assert "hidden" in sprung(1)[0].tokens


def test_with_nowhere_to_hide_they_keep_eighteen_inches_away():
    t = put(put(ambush(2, []), 1, 24, 24), 2, 26, 24)
    assert [may_stand(t, 0, x, 24) for x in (5.1, 4.9)] == [False, True]
    assert "hidden" not in put(t, 0, 4, 24)[0].tokens


def test_on_a_five_a_group_is_set_within_four_inches_of_an_earlier_one():
    t = sprung(5)
    assert [may_stand(t, 3, x, 24) for x in (30.9, 31.1)] == [True, False]
    assert not may_stand(put(t, 3, 30.9, 24), 4, 33, 24)


def test_on_a_six_it_goes_anywhere_but_into_contact_and_keeps_together():
    t = sprung(6)
    assert [may_stand(t, 3, x, 24) for x in (7 - 0.985, 5.5)] == [False, True]
    put(t, 3, 5.5, 24)
    assert [may_stand(t, 4, *at) for at in ((5.5, 28.9), (5.5, 29.1), (28, 24))] == [True, False, False]
    assert "hidden" not in t[0].tokens


@pytest.mark.parametrize(
    ("dice", "first"), [([1, 5], 0), ([6, 1, 5], 0), ([1, 6, 6], 1), ([6, 6, 2, 3], 0), ([6, 6, 3, 3], 1)]
)
def test_the_defender_starts_if_a_die_for_each_free_group_adds_up_to_six(dice, first):
    t = until(sprung(*dice), "move")
    assert (t.state.order[0], t.dice) == (first, [])


def test_defenders_do_not_infiltrate():
    t = sprung(1, 1, skills=["infiltration"])
    while t.pending.kind == "deploy":
        t.do(t.pending.default)
    assert (t.state.round, t.pending.player) == (1, 0)
