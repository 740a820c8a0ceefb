"""The examples that the rulebook works through about shooting."""

import pytest

from tests.army import Table, boyz, guardsmen, marines, model, squad

RUINS = {"kind": "ruin", "outline": [[24, 10], [30, 10], [30, 44], [24, 44]]}


def armed(weapon, count=1):
    return marines(count, weapon, without=("boltgun",))


def nobz():
    return squad("orks", model("Nob", count=10), gap=15)


def firing(t, target, words, dice):
    """With the weapons that have these words in their name."""
    t.shoot(target, mode="choose")
    return t.do(next(option.id for option in t.pending.options if words in option.label), dice=dice)


def wounds(t, first):
    return sorted(each.wounds for each in t.state.models[first:])


def test_five_marines_hit_on_threes_and_wound_an_ork_on_fours():
    t = Table(marines(5), boyz(10, gap=15)).shoot(5, dice=[3, 3, 2, 2, 2, 4, 3])
    assert (t.left(1), t.dice) == (9, [])


def test_a_marine_saves_with_a_five():
    t = Table(guardsmen(), marines(gap=15)).shoot(1, dice=[6, 6, 5])
    assert (t.rolls("Save"), t.alive(1)) == ([("Save 3+", (5,))], True)


def test_four_hits_are_allocated_to_three_gretchin_and_an_ork():
    mob = squad("orks", model("Gretchin", count=3), model("Ork Boy", count=3), gap=15)
    t = Table(marines(4), mob, asks=("allocate",)).shoot(4, dice=[3] * 4)
    assert t.pending.player == 1
    assert t.do([4, 5, 6, 7], dice=[1] * 4).rolls("To wound") == [("To wound 2+", (1, 1, 1)), ("To wound 4+", (1,))]


def test_a_creature_with_three_wounds_falls_to_the_third():
    t = Table(marines(), squad("imperial-guard", "Ogryn", gap=15))
    assert [t.shoot(1, dice=[6, 6]).alive(1) for _ in range(3)] == [True, True, False]


def test_a_krak_missile_kills_a_commander_outright():
    t = Table(armed("missile-launcher"), squad("space-marines", "Commander"))
    assert not firing(t, 1, "krak", [3, 2]).alive(1)


def test_five_wounds_remove_two_nobz_and_one_is_carried_over():
    t = Table(marines(5), nobz()).shoot(5, dice=[6] * 10)
    assert wounds(t, 5) == [0, 0, 1] + [2] * 7
    t.shoot(next(n for n in range(5, 15) if t.alive(n)), dice=[6, 1, 1, 1, 1, 6])
    assert wounds(t, 5) == [0, 0, 0] + [2] * 7


def test_two_lascannon_hits_remove_two_nobz_and_leave_the_carried_wound():
    t = Table(armed("lascannon", 2), nobz())
    t[2].wounds = 1
    assert wounds(t.shoot(2, dice=[6] * 4), 2) == [0, 0, 1] + [2] * 7


@pytest.mark.parametrize(("target", "saves"), [(boyz, False), (guardsmen, False), (marines, True)])
def test_a_boltgun_pierces_saves_of_five_and_six(target, saves):
    assert bool(Table(marines(), target(gap=15)).shoot(1, dice=[6] * 3).rolls("Save")) == saves


@pytest.mark.parametrize(("target", "save"), [(boyz, "Save 5+"), (marines, "Save 3+")])
def test_against_a_frag_missile_orks_use_the_ruins_and_marines_their_armour(target, save):
    t = Table(armed("missile-launcher"), target(gap=15), [RUINS])
    assert firing(t, 1, "frag", [3, 4, 6]).rolls("Save") == [(save, (6,))]


def test_five_troops_lose_two_and_then_one_more_and_check_at_minus_one():
    t = Table(marines(2), guardsmen(5, gap=15)).shoot(2, dice=[6, 6, 6, 6, 1, 1])
    t.shoot(next(n for n in range(2, 7) if t.alive(n)), dice=[6, 1, 6, 1, 1])
    assert [label for label, _ in t.rolls("Morale")] == ["Morale: 7 or less", "Morale: 6 or less"]


def test_a_leman_russ_fires_its_battle_cannon_alone_and_only_standing_still():
    def choices(**more):
        tank = squad("imperial-guard", model("Leman Russ", "lascannon @ hull", "heavy-bolter @ left"), **more)
        t = Table(tank, boyz(at=(30, 22))).shoot(1, mode="choose")
        return {option.label for option in t.pending.options if not option.passes}

    assert choices() == {"Battle cannon", "Lascannon and Heavy bolter"}
    assert choices(tokens={"moved": 100}) == {"Lascannon", "Heavy bolter"}


def test_two_hits_on_two_vehicles_are_one_on_each():
    t = Table(boyz(1, "big-shoota"), squad("space-marines", model("Land Speeder", count=2), gap=15))
    assert [dice for _, dice in t.shoot(1, dice=[5, 5, 1, 1, 2]).rolls("penetration")] == [(1,), (2,)]
