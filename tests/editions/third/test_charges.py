"""Moving into an assault."""

import pytest

from tests.army import Table, boyz, guardsmen, marines
from tests.editions.third.assaults import ONES, band, blows, fight, guard, labels, marine, said
from wargame.editions.third.charges import why_not_assault
from wargame.editions.third.contacts import pairs
from wargame.editions.third.words import Token
from wargame.engine.state import Status
from wargame.errors import IllegalAnswer
from wargame.table.geometry import gap


def refusal(t):
    return why_not_assault(t.play, t.rules.units[0])


def touching(t, a=0, b=1):
    return pairs(t.play, t.rules.units[a], t.rules.units[b])


@pytest.mark.parametrize(
    ("unit", "reach"),
    [
        (marines(), 6),
        (marine("Assault Marine"), 6),
        (marine("Biker"), 6),
        (marine("Dreadnought"), 6),
        (guard("Rough Rider"), 12),
    ],
)
def test_cavalry_charge_twelve_inches_and_all_others_six(unit, reach):
    assert refusal(Table(unit, boyz(gap=reach + 0.05))) == "No enemy is within reach."
    assert Table(unit, boyz(gap=reach - 0.01)).charge(0, 1, ONES).fighting(0) == [1]


@pytest.mark.parametrize("token", [Token.BRACED, Token.FLEEING, Token.PINNED, Token.SCATTERED, Token.LANDED])
def test_what_keeps_a_unit_from_assaulting(token):
    assert refusal(Table(marines(), boyz(gap=3))) is None
    assert refusal(Table(marines(tokens=(token,)), boyz(gap=3)))


def test_vehicles_do_not_assault():
    assert refusal(Table(marine("Rhino"), boyz(gap=3))) == "Vehicles do not assault."


def test_standing_still_to_rapid_fire_rules_out_an_assault():
    t = Table(marines(), boyz(3, gap=4)).shoot(1, dice=[1, 1])
    assert t.phase("assault").pending.kind == "paused"
    assert "stood still" in refusal(t)


def test_a_unit_may_hold_back():
    t = Table(marines(), boyz(gap=3)).phase("assault").do([0], "stay")
    assert (t[0].body.x, t.fighting(0), t.pending.kind) == (10, [], "paused")


def test_chargers_spread_over_enemies_that_nobody_touches():
    t = Table(marines(4), boyz(4, gap=3)).charge(0, 4, ONES)
    assert [len(set(side)) for side in zip(*touching(t), strict=True)] == [4, 4]


def test_those_who_cannot_reach_move_as_close_as_they_can():
    t = Table(marines(2, at=[(10, 24), (7, 24)]), boyz(gap=5.5), asks=("pile in",)).charge(0, 2, ONES)
    assert t.pending.kind == "pile in"
    assert 0 < gap(t[1].body, t[2].body) < 3


def test_the_player_may_place_chargers_but_not_hold_any_back():
    t = Table(marines(2), boyz(2, gap=3), asks=("charge",)).charge(0, 2, ONES)
    first, second = t.pending.preview[0], t[1].body
    with pytest.raises(IllegalAnswer, match="As many models as can"):
        t.do({"places": [[0, first.x, first.y, 0], [1, second.x, second.y, 0]]})


@pytest.mark.parametrize(("dice", "engaged"), [([2, 4], [1]), ([3, 3], [])])
def test_difficult_terrain_allows_the_higher_of_two_dice(dice, engaged):
    t = Table(marines(), boyz(gap=3.5), [band("difficult", 11, 12)]).charge(0, 1, dice + ONES)
    assert t.fighting(0) == engaged
    assert engaged or (t[0].body.x == 10 and said(t, "cannot reach"))


@pytest.mark.parametrize("unit", [marine("Biker"), guard("Rough Rider")])
def test_riders_are_not_slowed_but_fall_on_a_one(unit):
    terrain = [band("difficult", 12, 13)]
    assert not Table(unit, boyz(gap=5.5), terrain).charge(0, 1, [1]).alive(0)
    assert Table(unit, boyz(gap=5.5), terrain).charge(0, 1, [2, *ONES]).fighting(0) == [1]


def test_jump_packs_test_only_if_they_land_in_the_terrain():
    over = Table(marine("Assault Marine"), boyz(gap=5.5), [band("difficult", 12, 13)]).charge(0, 1, ONES)
    into = Table(marine("Assault Marine"), boyz(gap=5.5), [band("difficult", 12, 20)]).charge(0, 1, [1])
    assert (over.alive(0), into.alive(0)) == (True, False)


def test_several_units_are_assaulted_from_the_nearest_outward():
    enemies = [guardsmen(at=(14, 24)), guardsmen(at=(15, 27)), guardsmen(at=(16, 30))]
    t = Table(boyz(4), enemies).phase("assault").do([0])
    assert t.options == ["1", "2", "3", "nearest 2", "nearest 3", "stay"]
    t.do("nearest 2", dice=ONES)
    assert t.fighting(0) == [1, 2]


def test_a_character_charges_with_the_unit_that_he_has_joined():
    t = Table([marines(2), marine("Leader", at=(10, 28), joins=0)], boyz(3, gap=3)).charge(0, 3, ONES)
    assert ("Leader", 3, "4+") in blows(t)


def test_each_target_comes_with_the_wounds_to_expect():
    t = Table(marines(6), guardsmen(6, gap=3)).phase("assault").do([0])
    # 12 attacks at 2/3, 2/3 and 2/3; 6 attacks at 1/2, 1/3 and 1/3.
    tolls = "If all fight, expect to deal 3.6 wounds and take 0.3 wounds."
    assert t.pending.options[0].text == f'3.0" away. {tolls} Initiative 4 against 3.'


@pytest.mark.parametrize(("dice", "left"), [([3, 4], 1), ([4, 4], 0)])
def test_a_unit_that_is_assaulted_as_it_falls_back_regroups_or_dies(dice, left):
    t = Table(marines(), guardsmen(4, gap=3, tokens=(Token.FLEEING,)))
    for each in (2, 3, 4):
        t.play.remove(t[each], Status.OUT)
    t.charge(0, 1, dice + ONES)
    assert (labels(t, "Regroup"), t.left(1), bool(blows(t))) == (["Regroup: 7 or less"], left, bool(left))


def test_a_pinned_unit_fights_back():
    t = Table(marines(), guardsmen(gap=3, tokens=(Token.PINNED,))).charge(0, 1, ONES)
    assert blows(t)[1] == ("Guardsman", 1, "4+")


@pytest.mark.parametrize(("answer", "attacks"), [("move", 2), ("stay", 1)])
def test_unengaged_models_may_move_in_as_the_phase_begins(answer, attacks):
    t = fight(Table(marines(2, at=[(10, 24), (6.9, 25)]), boyz(gap=0), asks=("rejoin",))).do(answer)
    assert blows(t)[0][1] == attacks


def test_they_may_not_if_the_unit_stood_still_to_fire():
    t = fight(Table(marines(2, at=[(10, 24), (6.9, 25)], tokens=(Token.BRACED,)), boyz(gap=0)))
    assert blows(t)[0][1] == 1
