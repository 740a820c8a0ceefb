"""Who wins a combat, and what both sides do next."""

import pytest

from tests.army import Table, boyz, guardsmen, marines
from tests.editions.third.assaults import EAST, FAIL, ONES, band, blows, fight, guard, labels, marine, ork, routed, said
from wargame.editions.third.aftermath import outnumbering
from wargame.editions.third.turns import end_turn
from wargame.editions.third.words import Token
from wargame.errors import IllegalAnswer
from wargame.table.geometry import gap


def went(t, number=0):
    return round(t[number].body.x - EAST[0], 2)


def next_assault(t, side=1):
    """Clears what lasts a turn, and plays the next Assault phase."""
    for each in t.state.models:
        each.tokens.pop(Token.FOUGHT, None)
    t.play.log.clear()
    return fight(t, side=side)


@pytest.mark.parametrize(
    ("winners", "losers", "modifier"),
    [(4, 5, 0), (5, 5, 0), (6, 5, -1), (9, 5, -1), (10, 5, -2), (14, 5, -2), (15, 5, -3), (20, 5, -4), (30, 1, -4)],
)
def test_outnumbering(winners, losers, modifier):
    assert outnumbering(winners, losers) == modifier


def test_a_loser_that_passes_its_check_fights_on():
    t = fight(Table(guardsmen(3), guardsmen(3, gap=0)), 4, 1, 1, 4, 1, 1, 1, 1, 3, 3)
    assert (labels(t, "Morale"), t.fighting(0)) == (["Morale: 6 or less"], [1])


def test_saved_wounds_do_not_count():
    assert labels(fight(Table(guardsmen(), guardsmen(gap=0)), 4, 4, 5), "Tiebreaker")


def test_instant_death_counts_the_wounds_that_the_victim_had():
    t = Table(marine("Terminator"), ork("Nob", count=2, gap=0, spacing=3))
    assert said(fight(t, 1, 1, 1, 6, 1, 6, 1, 1, 1, 6), "inflicted 2 wounds")


def test_wounds_beyond_a_models_own_do_not_count():
    theirs = [boyz(gap=0), boyz(at=(8.74, 24))]
    t = fight(Table(marine("Commander", "power-weapon"), theirs), 6, 6, 6, 6, 6, 6)
    assert said(t, "inflicted 1 wound.")


def test_a_side_that_destroys_its_enemy_wins_whatever_it_lost():
    t = Table(guardsmen(3, at=[(10, 24), (11.4, 25), (11.4, 23)]), guard("Lieutenant", gap=0), skips=("rejoin",))
    t.phase("assault", dice=[4, 1, 1, 4, 1, 6, 6, 1, 6, 6, 1, 1])
    assert (t.left(0), t.left(1), t.pending.kind, t.pending.player) == (1, 0, "follow up", 0)


@pytest.mark.parametrize(("dice", "checks"), [([5, 2], True), ([3, 3], False)])
def test_a_tie_is_rolled_off_and_may_stay_a_draw(dice, checks):
    t = fight(Table(marines(), guardsmen(gap=0)), 1, 1, *dice)
    assert said(t, "Guardsman unit 0: Morale check") == checks
    assert said(t, "drawn") != checks


def test_a_winner_by_tiebreak_may_only_consolidate():
    t = Table(guardsmen(at=EAST), guardsmen(gap=0)).phase("assault", dice=[1, 1, 5, 2, *FAIL, 3, 3])
    assert t.pending.kind == "consolidate"


def test_the_winner_chooses_after_seeing_how_far_the_loser_ran():
    t = routed(3, 4)
    assert (t.options, t.pending.player) == (["advance", "consolidate"], 0)
    assert 'ran 7"' in t.pending.prompt


@pytest.mark.parametrize(("dice", "left"), [([4, 4], 0), ([3, 4], 2), ([1, 2], 2)])
def test_an_advance_catches_only_with_a_higher_roll(dice, left):
    t = routed(3, 4).do("advance", dice=dice)
    assert (t.left(1), t.fighting(0), t.dice) == (left, [], [])


def test_an_advance_goes_its_whole_distance():
    assert went(routed(1, 2).do("advance", dice=[5, 6])) == 11


def test_difficult_terrain_halves_an_advance():
    assert went(routed(1, 1, terrain=[band("difficult", 56, 57)]).do("advance", dice=[5, 5])) == 5


def test_an_advance_stops_at_the_table_edge():
    t = routed(6, 6, winners=guardsmen(3, at=(66, 10))).do("advance", dice=[6, 6])
    assert (t.left(1), round(t[0].body.x + t[0].body.radius, 1)) == (0, 72)


@pytest.mark.parametrize(
    "unit", [marine("Assault Marine", at=EAST), marine("Biker", at=EAST), guard("Rough Rider", at=EAST)]
)
def test_the_swift_advance_three_dice(unit):
    t = Table(unit, [ork("Gretchin", gap=0), boyz(at=(70, 10))])
    hits = 1 if unit.models[0].model == "Biker" else 2
    t.phase("assault", dice=[6, *[1] * (hits - 1), 6]).do("advance", dice=[2, 3, 4])
    assert (went(t), t.dice) == (9, [])


def test_with_its_enemy_destroyed_it_advances_toward_the_nearest_other():
    t = Table(marines(at=EAST), [ork("Gretchin", gap=0), boyz(at=(50, 40))])
    t.phase("assault", dice=[6, 6]).do("advance", dice=[3, 3])
    assert (went(t), round(t[0].body.y)) == (0, 16)


def swept():
    return routed(1, 2, others=[guardsmen(3, at=(58, 10))]).do("advance", dice=[4, 4])


def test_a_sweeping_advance_starts_a_combat_that_is_fought_next_turn_as_a_charge():
    t = swept()
    assert (t.fighting(0), len(blows(t)), t.pending.kind) == ([2], 2, "paused")
    assert [count for _, count, _ in blows(next_assault(t))] == [6, 3]
    assert [count for _, count, _ in blows(next_assault(t, 0))] == [3, 3]


def test_the_charge_bonus_outlasts_the_end_of_the_turn():
    t = swept().steps(end_turn())
    assert {Token.CHARGED, Token.SWEPT} <= t[0].tokens.keys()


def test_those_swept_into_may_shoot_first_even_from_base_contact():
    t = swept().shoot(0, shooter=6, dice=ONES)
    assert [len(dice) for _, dice in t.rolls("lasgun")] == [6]


def test_a_unit_that_a_sweep_has_reached_cannot_follow_up_its_own_win():
    ours = [guardsmen(at=EAST), guardsmen(at=(58.984, 10))]
    t = Table(ours, [guardsmen(gap=0), guardsmen(at=(58, 10))])
    t.phase("assault", dice=[4, 4, 1, 1]).do("advance", dice=[4, 4, 1, 4, 4, 1])
    assert (t.alive(1), t.fighting(3), t.pending.kind) == (False, [0], "paused")


@pytest.mark.parametrize(("dice", "engaged"), [([4, 4], [1]), ([1, 2], [])])
def test_space_marines_who_are_caught_fight_on(dice, engaged):
    t = Table(marine("Scout", at=EAST), marines(2, gap=0, spacing=0.1))
    t.phase("assault", dice=[6, 1, 6, 1, 1, 1, *FAIL, 3, 4]).do("advance", dice=dice)
    assert (t.left(1), t.fighting(0), Token.CHARGED in t[0].tokens) == (1, engaged, bool(engaged))
    assert not any(Token.FLEEING in t[n].tokens for n in (1, 2))


def test_consolidating_is_three_inches_whatever_the_ground():
    t = routed(6, 6, terrain=[band("difficult", 40, 49.4)]).do("consolidate")
    with pytest.raises(IllegalAnswer):
        t.do({"places": [[n, 46.9, t[n].body.y, 0] for n in range(3)]})
    assert went(t.do({"places": [[n, 47, t[n].body.y, 0] for n in range(3)]})) == -3


def test_consolidating_into_a_new_enemy_draws_no_fire():
    t = routed(6, 6, others=[guardsmen(3, at=(47, 10))]).do("consolidate", "engage 2")
    assert (t.fighting(0), t.phase("shooting", 1).pending.kind) == ([2], "paused")


def test_the_combat_after_consolidating_has_no_charge_bonus():
    t = routed(6, 6, others=[guardsmen(3, at=(47, 10))]).do("consolidate", "engage 2")
    assert [count for _, count, _ in blows(next_assault(t))] == [3, 3]


def test_it_cannot_consolidate_into_those_who_have_just_run():
    assert routed(1, 1).do("consolidate").options == ["stay"]


def test_a_consolidating_unit_may_embark():
    t = Table([marines(), marine("Rhino", at=(10, 27.5))], ork("Gretchin", gap=0))
    t.phase("assault", dice=[6, 6]).do("consolidate", "stay", "board 1")
    assert t[0].tokens[Token.ABOARD] == 1


@pytest.mark.parametrize(("dice", "first"), [([6, 1], 0), ([2, 2, 1, 6], 1)])
def test_after_a_draw_both_sides_move_in_and_roll_for_who_goes_first(dice, first):
    ours = marines(2, at=[(10, 24), (7, 24)], tokens=(Token.BRACED,))
    t = Table(ours, marines(2, at=[(11.26, 24), (14.5, 24)]), [band("difficult", 5, 20)], asks=("pile in",))
    t.phase("assault", dice=[1, 1, 3, 3, *dice])
    assert (t.pending.kind, t.pending.player) == ("pile in", first)
    t.skips = ("pile in",)
    t.do("usual")
    assert all(any(gap(t[a].body, t[b].body) < 0.001 for b in (2, 3)) for a in (0, 1))


def two_against_two(*dice):
    """The first unit fights both enemies, and the second only the last. The first kills one of the first."""
    ours = [marines(at=(50, 10)), marine("Scout", at=(47.48, 10))]
    theirs = [boyz(2, at=[(51.26, 10), (54.5, 10)]), boyz(at=(48.74, 10))]
    return Table(ours, theirs).phase("assault", dice=[6, 6, 1, 1, 1, 1, 1, 1, *dice])


def test_in_a_multiple_combat_every_losing_unit_checks_and_winners_wait_for_all_their_enemies():
    t = two_against_two(*FAIL, 1, 1, 3, 3)
    assert (len(labels(t, "Morale")), t.fighting(0), t.pending.kind) == (2, [3], "paused")


def test_the_player_whose_turn_it_is_orders_the_combats():
    ours, theirs = [marines(), marines(at=(10, 34))], [boyz(gap=0), ork("Nob", at=(11.26, 34))]
    t = fight(Table(ours, theirs, asks=("combat",)), side=1)
    assert t.pending.player == 1
    assert [who for who, *_ in blows(t.do("1"))] == ["Space Marine", "Nob", "Space Marine", "Ork Boy"]
