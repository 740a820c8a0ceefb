"""Psychic tests and Perils of the Warp. A Librarian has Leadership 9, Toughness 4 and two Wounds."""

import pytest

from tests.army import Table, boyz, model, squad


def librarian(*wargear, **more):
    return squad("space-marines", model("Librarian", *wargear), **more)


def smite(*dice, wounds=2):
    t = Table(librarian(), boyz())
    t[0].wounds = wounds
    return t.shoot(1, dice=dice)


@pytest.mark.parametrize(("dice", "works"), [((4, 5, 6), True), ((5, 5), False)])
def test_a_power_needs_leadership_or_less(dice, works):
    t = smite(*dice)
    assert (t.alive(1), t.dice) == (not works, [])


def test_on_twelve_the_power_fails_and_the_psyker_is_hit_with_no_save():
    t = smite(6, 6, 4, 4)
    assert (t[0].wounds, t.alive(1), t.rolls("Save")) == (1, True, [])


@pytest.mark.parametrize(("strength", "needs"), [(1, "6+"), (3, "5+"), (6, "2+")])
def test_the_hit_has_the_strength_of_a_die(strength, needs):
    assert smite(6, 6, strength, 1).rolls("To wound") == [(f"To wound {needs}", (1,))]


def test_not_even_an_invulnerable_save_helps():
    assert Table(librarian("iron-halo"), boyz()).shoot(1, dice=[6, 6, 6, 6])[0].wounds == 1


def test_on_two_the_power_works_even_if_the_psyker_dies():
    t = smite(1, 1, 6, 6, 6, wounds=1)
    assert (t.alive(0), t.alive(1)) == (False, False)


def test_a_psyker_tries_one_power_a_turn():
    assert smite(5, 5).phase("shooting").pending.kind == "paused"


def test_a_psychic_attack_needs_sight():
    t = Table(librarian(), boyz(), [{"kind": "building", "at": [15, 24], "size": [2, 20]}])
    assert t.phase("shooting").pending.kind == "paused"


def test_a_psyker_may_fire_a_gun_instead():
    t = Table(librarian("bolt-pistol"), boyz()).shoot(1, mode="choose")
    assert {option.label for option in t.pending.options} == {"Smite", "Bolt pistol", "Hold fire"}


@pytest.mark.parametrize(("hood", "stopped"), [(3, False), (4, True)])
def test_a_hood_has_to_beat_the_psyker(hood, stopped):
    t = Table(librarian(), librarian("psychic-hood")).shoot(1, dice=[3, 3, hood, 3, 6])
    assert (t[1].wounds == 2) == stopped
