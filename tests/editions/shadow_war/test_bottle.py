"""Bottle tests, and bottling out by choice."""

import pytest

from tests.editions.shadow_war.test_missions import out, row, winner
from tests.hive import Hive, boy, differs, fighter, veteran
from wargame.editions.shadow_war.victory import bottle_test
from wargame.engine.state import Status


def guard(model, **more):
    return fighter("astra-militarum", model, at=(40, 10), **more)


def is_asked(t, side=0):
    return t.steps(bottle_test(side)).pending.kind == "bottle"


def shaken(*others, hive=Hive):
    """Three Guardsmen, of Leadership 6, two of them out of action, and these others."""
    recruits = [fighter("astra-militarum", "Guardsman", at=(4 + 3 * n, 4)) for n in range(3)]
    return out(hive([*recruits, *others], boy(at=(44, 44))), 0, 1)


def holds(t, total):
    return winner(t.steps(bottle_test(0)).do("test", dice=[total // 2, total - total // 2])) == "nobody yet"


@pytest.mark.parametrize(("size", "limit"), [(3, 1), (4, 1), (5, 2), (8, 2), (10, 3), (13, 4)])
def test_a_team_tests_once_a_quarter_is_lost_rounding_up(size, limit):
    def asked(lost):
        return is_asked(out(Hive(row(veteran, size, 4), boy(at=(44, 44))), *range(lost)))

    assert (asked(limit - 1), asked(limit)) == (False, True)


@pytest.mark.parametrize(
    ("token", "counts"), [("down", True), ("pinned", False), ("broken", False), ("flesh wounds", False)]
)
def test_only_fighters_that_are_down_or_out_count(token, counts):
    assert is_asked(Hive([veteran(tokens=[token]), *row(veteran, 3, 4)], boy())) == counts


def test_the_test_opens_the_teams_own_turn():
    assert (shaken().turn(0).pending.kind, shaken().turn(1).pending.kind) == ("bottle", "move")


def test_the_team_holds_on_its_leaders_leadership_and_no_more():
    assert [holds(shaken(guard("Veteran Sergeant")), total) for total in (8, 9)] == [True, False]


def test_a_failed_test_gives_the_enemy_the_battle():
    t = shaken().turn(0).do("test", dice=[6, 6])
    assert (winner(t), t.pending) == (1, None)


def test_without_its_leader_the_team_uses_the_best_leadership_left():
    def team():
        return shaken(guard("Veteran Sergeant", tokens=["down"]), veteran(at=(30, 4)))

    assert [holds(team(), total) for total in (7, 8)] == [True, False]


def test_a_broken_leader_still_lends_its_leadership():
    assert holds(shaken(guard("Veteran Sergeant", tokens=["broken"])), 8)


def test_a_leader_that_has_got_away_still_lends_its_leadership():
    t = shaken(guard("Veteran Sergeant"))
    t[3].status = Status.LEFT
    assert holds(t, 8)


def test_the_leader_is_used_even_if_another_has_more_leadership():
    commissar = fighter("astra-militarum", "Officio Prefectus Commissar", at=(30, 4), tokens=["broken"])
    assert not holds(shaken(guard("Veteran Sergeant"), commissar), 9)


def test_a_player_may_bottle_out_without_rolling():
    assert winner(shaken().turn(0).do("quit")) == 1


def test_iron_will_rolls_a_failed_bottle_test_again():
    t = shaken(guard("Veteran Sergeant", skills=["iron-will"])).steps(bottle_test(0)).do("test", dice=[6, 6, 4, 4])
    assert (winner(t), t.dice) == ("nobody yet", [])


@differs("fear-me-but-follow", having=False, lacking=True)
def test_a_commissar_allows_neither_a_test_nor_bottling_out(hive):
    return is_asked(shaken(guard("Officio Prefectus Commissar"), hive=hive))


@pytest.mark.parametrize("token", ["down", "broken"])
def test_a_commissar_that_is_down_or_broken_holds_nobody(token):
    assert is_asked(shaken(guard("Officio Prefectus Commissar", tokens=[token])))


@pytest.mark.parametrize("mission", ["hit-and-run", "the-raid", "rescue"])
class TestSorties:
    def test_attackers_test_at_half_strength(self, mission):
        def party(lost):
            return out(Hive(row(veteran, 5, 4), boy(at=(44, 44)), mission=mission), *range(lost))

        assert (is_asked(party(2)), holds(party(3), 7), holds(party(3), 8)) == (False, True, False)

    def test_only_the_party_is_counted(self, mission):
        t = out(Hive(row(veteran, 4, 4) + row(veteran, 6, 8, tokens=["absent"]), boy(), mission=mission), 0, 1)
        assert is_asked(t)

    def test_those_that_have_left_are_no_casualties(self, mission):
        t = out(Hive(row(veteran, 4, 4), boy(), mission=mission), 0)
        t[1].status = t[2].status = Status.LEFT
        assert not is_asked(t)

    def test_defenders_never_roll_but_may_give_up_at_half_strength(self, mission):
        def camp(lost):
            return out(Hive(boy(), row(veteran, 6, 4), mission=mission), *range(1, 1 + lost))

        assert not is_asked(camp(2), 1)
        assert [winner(camp(3).steps(bottle_test(1)).do(answer)) for answer in ("test", "quit")] == ["nobody yet", 0]


@pytest.mark.parametrize("mission", ["scavengers", "ambush"])
@pytest.mark.parametrize("side", [0, 1])
def test_both_sides_test_at_a_quarter_in_the_other_missions(mission, side):
    t = out(Hive(row(veteran, 4, 4), row(veteran, 4, 40), mission=mission), 4 * side)
    assert winner(t.steps(bottle_test(side)).do("test", dice=[4, 4])) == 1 - side
