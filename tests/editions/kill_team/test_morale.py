import pytest

from tests.skirmish import BOY, GUARD, MARINE, NOB, Skirmish, model


def morale(team, **more):
    return Skirmish(team, model(MARINE, at=(35, 11)), phase="Morale", **more)


def spread(kind, count, y=3, **more):
    return [model(kind, at=(3 + 4 * n, y), **more) for n in range(count)]


def is_broken(t):
    return "broken" in t.state.sides[0].counters


def test_half_the_team_down_is_no_test():
    t = morale(spread(BOY, 2) + spread(BOY, 2, wounds=0))
    assert (is_broken(t), t.rolls) == (False, [])


@pytest.mark.parametrize(("dice", "broken"), [([3, 4], False), ([4, 4, 1], True)])
def test_more_than_half_down_tests_against_the_best_leadership(dice, broken):
    assert is_broken(morale([model(NOB), *spread(BOY, 2, wounds=0)], dice=dice)) == broken


def test_a_shaken_model_lends_no_leadership():
    t = morale(
        [model(NOB, has="shaken"), model(BOY, at=(20, 5)), *spread(BOY, 1, wounds=0)], dice=[3, 4, 1, 1]
    ).finish()
    assert is_broken(t)


def test_a_team_that_is_all_hurt_breaks_without_a_roll():
    assert is_broken(morale([model(BOY, flesh=1)]))


@pytest.mark.parametrize(("die", "shaken"), [(4, False), (5, True)])
def test_a_nerve_test_adds_friends_who_are_out(die, shaken):
    t = morale([model(BOY, flesh=1), *spread(BOY, 3), *spread(BOY, 2, wounds=0)], dice=[die])
    assert ("shaken" in t[0].tokens) == shaken


def test_friends_within_two_inches_steady_it():
    t = morale([model(BOY, flesh=1), model(BOY, gap=2), *spread(BOY, 2), *spread(BOY, 2, wounds=0)], dice=[5])
    assert t.rolls == [("Nerve 5 or less", 5)]


def test_a_one_always_passes():
    t = morale([model(GUARD), *spread(GUARD, 8, wounds=0)], broken=[0], dice=[1])
    assert (t.rolls, t[0].tokens) == ([("Nerve 1 or less", 1)], {})


def test_a_broken_team_tests_every_model_and_each_failure_tells_on_the_next():
    t = morale([*spread(GUARD, 2, y=11), *spread(GUARD, 2, wounds=0)], broken=[0]).do(1, dice=[5, 1])
    assert t.rolls == [("Nerve 4 or less", 5), ("Nerve 3 or less", 1)]


def test_shaken_wears_off():
    assert morale([model(BOY, has="shaken"), *spread(BOY, 2)])[0].tokens == {}
