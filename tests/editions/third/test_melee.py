"""Who strikes when, how often, and at whom."""

import pytest

from tests.army import Table, boyz, guardsmen, marines, model, squad
from tests.editions.third.assaults import ONES, band, blows, fight, guard, labels, marine, ork
from wargame.editions.third.modifiers import MELEE, Situation
from wargame.editions.third.needs import to_strike
from wargame.editions.third.words import Stat, Token

CHART = """
4455555555 3444555555 3344445555 3334444455 3333444444 3333344444 3333334444 3333333444 3333333344 3333333334
""".split()  # noqa: SIM905
COVER = [band("crops", 13, 20)]
BASE = 1.26


def order(t):
    return [who for who, *_ in blows(t)]


@pytest.mark.parametrize("own", range(1, 11))
def test_the_to_hit_chart(own):
    t, row = Table(marines(), boyz(gap=0)), ""
    for other in range(1, 11):
        t.rules.cards[0].profile[Stat.WS], t.rules.cards[1].profile[Stat.WS] = own, other
        row += str(to_strike(t.play, Situation(t[0], t[1], tags=(MELEE,))).score)
    assert row == CHART[own - 1]


def test_the_higher_initiative_strikes_first_and_the_slain_do_not_strike():
    t = fight(Table(boyz(), marines(gap=0)), 4, 4, 1)
    assert (order(t), t.alive(0)) == (["Space Marine"], False)


def test_equal_initiatives_strike_together():
    t = Table(guardsmen(), guardsmen(gap=0)).phase("assault", dice=[4, 4, 1, 4, 4, 1])
    assert (t.alive(0), t.alive(1), t.dice, t.pending.kind) == (False, False, [], "paused")


def test_those_in_cover_strike_first_in_the_first_round_only():
    t = Table(marines(), boyz(gap=3), COVER).charge(0, 1, ONES)
    assert order(t) == ["Ork Boy", "Space Marine"]
    del t[0].tokens[Token.FOUGHT], t[1].tokens[Token.FOUGHT]
    assert blows(fight(t, side=1))[2:] == [("Space Marine", 1, "4+"), ("Ork Boy", 3, "4+")]


def test_a_barricade_is_cover_only_against_those_who_cross_it():
    wall = [{"kind": "barricade", "line": [[14.2, 20], [14.2, 28]]}]
    t = Table(marines(at=(19, 24)), boyz(at=(15, 24)), wall).charge(0, 1, ONES)
    assert order(t) == ["Space Marine", "Ork Boy"]


def test_bikes_get_nothing_from_cover():
    assert order(Table(marines(), ork("Warbiker", gap=3), COVER).charge(0, 1, ONES))[0] == "Space Marine"


def test_cover_gives_no_save():
    t = Table(marines(), ork("Gretchin", gap=3), COVER).charge(0, 1, [1, 6, 1, 6])
    assert not t.alive(1)


def test_a_power_fist_strikes_last_even_from_cover():
    t = Table(boyz(), marine("Terminator", gap=3), COVER).charge(0, 1, ONES)
    assert order(t) == ["Ork Boy", "Terminator, power fist"]


def test_power_fists_strike_together():
    t = Table(marines(1, "power-fist"), marines(1, "power-fist", gap=0)).phase("assault", dice=[4, 2, 4, 2])
    assert (t.alive(0), t.alive(1)) == (False, False)


def test_a_special_weapon_need_not_be_used():
    t = fight(Table(marine("Terminator"), boyz(gap=0), asks=("melee weapon",)))
    t.do(next(option.id for option in t.pending.options if option.label == "Ordinary attacks"))
    assert order(t) == ["Terminator", "Ork Boy"]


@pytest.mark.parametrize(
    ("unit", "attacks"),
    [
        (marines(), 1),
        (marine("Scout"), 2),
        (marine("Scout", "power-weapon"), 2),
        (marine("Biker", "close-combat-weapon"), 2),
        (marine("Attack Bike"), 2),
        (ork("Nob", "slugga", "big-choppa"), 3),
    ],
)
def test_a_second_hand_weapon_and_a_charge_each_add_one_attack(unit, attacks):
    foe = ork("Gretchin", gap=0)
    assert blows(fight(Table(unit, foe)))[0][1] == attacks
    assert blows(Table(unit, ork("Gretchin", gap=3)).charge(0, 1, ONES))[0][1] == attacks + 1


@pytest.mark.parametrize(("away", "supports"), [(2, True), (2.05, False)])
def test_a_model_within_two_inches_makes_one_plain_attack(away, supports):
    at = [(10 + BASE, 24), (10, 24 + BASE + away)]
    nob = model("Nob", "power-claw", "slugga")
    t = fight(Table(marines(), squad("orks", "Ork Boy", nob, at=at, tokens=(Token.CHARGED,))))
    assert [each for each in blows(t) if "Nob" in each[0]] == [("Nob", 1, "4+")] * supports


def test_casualties_come_from_contact_then_from_nearby_then_from_the_rest():
    at = [(16, 24), (12.6, 25), (10 + BASE, 24)]
    for wounds, alive in ((1, [True, True, False]), (2, [True, False, False]), (3, [False] * 3)):
        t = Table(marine("Force Commander", "power-weapon"), boyz(3, at=at))
        t.phase("assault", dice=[6] * wounds + [1] * (3 - wounds) + [6] * wounds + [1, 6] * 20)
        assert [t.alive(n) for n in (1, 2, 3)] == alive


def test_the_owner_picks_who_falls():
    t = Table(marines(2), boyz(2, gap=0), asks=("casualties",)).phase("assault", dice=[4, 1, 4, 1])
    assert (t.pending.kind, t.pending.player, set(t.pending.models)) == ("casualties", 1, {2, 3})


def test_a_model_whose_opponent_has_fallen_still_strikes_in_full():
    ours = squad("orks", "Nob", "Ork Boy", at=[(10, 24), (10, 30)])
    t = fight(Table(ours, ork("Gretchin", count=2, at=[(11.122, 30), (11.122, 24)]), asks=("casualties",)), 6, 1, 1, 6)
    t.do([2])
    assert ("Ork Boy", 3, "3+") in blows(t)


def test_it_turns_on_another_unit_if_its_own_enemy_is_wiped_out():
    ours = squad("orks", "Nob", "Ork Boy", at=[(12.244, 30), (10, 30)])
    theirs = [ork("Gretchin", at=(11.122, 30)), ork("Gretchin", at=(13.366, 30))]
    t = Table(ours, theirs, asks=("allocate attacks",))
    fight(t, 6, 1, 1, 6).do([2])
    assert not t.alive(2)
    assert ("Ork Boy", 3, "3+") in blows(t)


def between(ours, *theirs, **more):
    """One model with an enemy on either side."""
    return Table(ours, squad("orks", *theirs, at=[(10 + BASE, 24), (10 - BASE, 24), (10, 28)][: len(theirs)]), **more)


def test_a_trooper_allocates_only_between_different_enemies():
    asks = ("allocate attacks",)
    assert fight(between(marine("Scout"), "Ork Boy", "Ork Boy", asks=asks)).pending.kind == "paused"
    t = fight(between(marine("Scout"), "Ork Boy", "Cybork", asks=asks), 6, 1, 6, 1).do([1, 2])
    assert labels(t, "To wound") == ["To wound 4+", "To wound 5+"]


def test_a_character_divides_his_attacks_as_he_likes():
    t = fight(between(marine("Commander", "bolt-pistol", "power-weapon"), "Ork Boy", "Nob", asks=("allocate attacks",)))
    t.do([2, 1], 3)
    assert [count for who, count, _ in blows(t) if "Commander" in who] == [3, 1]


@pytest.mark.parametrize(("answer", "left"), [([2], 2), ("any", 0)])
def test_allocated_wounds_do_not_carry_over(answer, left):
    t = between(marine("Commander", "power-weapon"), "Ork Boy", "Ork Boy", "Ork Boy", asks=("allocate attacks",))
    fight(t, 6, 6, 6, 6, 6, 6).do(answer)
    assert t.left(1) == left


def test_bikers_keep_their_extra_toughness():
    assert labels(fight(Table(marines(), ork("Warbiker", gap=0)), 6), "To wound") == ["To wound 5+"]


def test_an_invulnerable_save_holds_against_a_power_weapon():
    t = fight(Table(marines(1, "power-weapon"), guard("Guardsman", "refractor-field", gap=0)), 6, 6, 5)
    assert (labels(t, "Save"), t.alive(1)) == (["Save 5+"], True)
