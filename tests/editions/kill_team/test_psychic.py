import pytest

from tests.skirmish import BOY, INTERCESSOR, KNIGHT, NOB, Skirmish, barricade, model, wall


def casting(*sides, **more):
    return Skirmish(*(sides or (model(KNIGHT), model(NOB, gap=8))), phase="Psychic", **more)


@pytest.mark.parametrize(("dice", "health"), [([1, 3], (2, 0)), ([2, 3], (1, 0)), ([5, 6, 3, 1], (1, 1))])
def test_psybolt_needs_five_and_does_d3_on_eleven(dice, health):
    assert casting().do(0, dice=dice).health(1) == health


def test_psybolt_strikes_the_closest_visible_enemy():
    t = casting(
        model(KNIGHT), [model(NOB, gap=3), model(NOB, at=(5, 17)), model(NOB, at=(5, 2))], terrain=[wall(7, y=(9, 13))]
    )
    t.do(0, dice=[3, 3])
    assert [t.health(n) for n in (1, 2, 3)] == [(2, 0), (1, 0), (2, 0)]


def test_cover_softens_a_psybolts_injury_roll():
    t = casting(model(KNIGHT), model(BOY, gap=8), terrain=[barricade(13.3)]).do(0, dice=[3, 3, 4])
    assert t.health(1) == (1, 1)


def test_only_one_psyker_a_team_manifests():
    assert casting([model(KNIGHT), model(KNIGHT, at=(5, 5))], model(NOB, gap=8)).do(0, dice=[1, 2]).over


def test_a_psyker_who_survives_perils_still_casts():
    t = casting().do(0, dice=[6, 6, 1, 3, 1])
    assert (t.health(0), t.health(1)) == ((1, 1), (1, 0))


def test_perils_that_kill_stop_the_power_and_strike_all_within_three():
    t = casting([model(KNIGHT), model(KNIGHT, at=(5, 16))], [model(INTERCESSOR, gap=2.9)]).do(0, dice=[6, 6, 1, 4, 1])
    assert ([t.health(n) for n in range(3)], t.dice_left) == (["out", (1, 0), (1, 0)], 0)


@pytest.mark.parametrize(("deny", "health"), [([4, 3, 1], (1, 1)), ([4, 4], (1, 0))])
def test_deny_the_witch_must_beat_the_test(deny, health):
    assert casting(model(KNIGHT), model(KNIGHT, gap=8)).do(0, 1, dice=[3, 4, *deny]).health(1) == health


def test_a_denier_must_be_within_24_and_not_shaken():
    t = casting(model(KNIGHT), [model(KNIGHT, gap=8, has="shaken"), model(KNIGHT, gap=24.1)]).do(0, dice=[3, 4, 1])
    assert t.health(1) == (1, 1)
