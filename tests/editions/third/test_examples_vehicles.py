"""The examples that the vehicle chapters work through."""

from tests.army import Table, marines
from tests.editions.third.motors import astartes, ork, results


def test_a_lascannon_that_rolls_four_glances_the_front_of_a_predator():
    t = Table(marines(1, "lascannon", without=["boltgun"]), astartes("Predator Destructor")).shoot(1, [3, 4, 1])
    assert t.rolls("glancing hit") and (results(t, 1), t.dice) == ({"shaken"}, [])


def test_two_hits_from_a_big_shoota_are_shared_between_two_skimmers():
    t = Table(ork("Wartrukk", "big-shoota @ pintle"), astartes("Land Speeder", count=2))
    t.shoot(1, [5, 5, 1, 5, 1, 5, 3])
    assert (results(t, 1), results(t, 2), t.dice) == ({"shaken"}, {"shaken", "stunned"}, [])


def test_a_single_hit_on_a_squadron_lands_on_the_nearest():
    t = Table(ork("Wartrukk", "big-shoota @ pintle"), astartes("Land Speeder", count=2, at=[(25, 28), (24, 24)]))
    t.shoot(1, [5, 1, 1, 5, 1])
    assert (results(t, 1), results(t, 2)) == (set(), {"shaken"})
