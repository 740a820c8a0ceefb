"""The examples that the rulebook works through."""

from tests.army import Table, boyz, marines


def test_five_marines_hit_on_threes_and_wound_an_ork_on_fours():
    t = Table(marines(5), boyz(10, gap=15)).shoot(5, dice=[3, 3, 2, 2, 2, 4, 3])
    assert (t.left(1), t.dice) == (9, [])
