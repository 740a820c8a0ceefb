"""Blasts, scatter, grenades and flames.

The artillery die's 1 to 5 stand for 2" to 10", and its 6 for Misfire. A 5 or 6 on the scatter die is Hit!
"""

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.engine.events import Landed

EAST, SOUTH, WEST = 1, 19, 37
LAUNCHER = "grenade-launcher-with-frag-grenades"


def crowd():
    """A target, and others that a large blast on it covers wholly, partly and not at all."""
    return [boy(at=(20, 24)), boy(at=(20, 25.8)), boy(at=(20, 21)), boy(at=(23.2, 24))]


def landing(t):
    (outline,) = [event.outline for event in t.play.log if isinstance(event, Landed)]
    return tuple(round(sum(each) / len(outline), 1) for each in zip(*outline, strict=True))


def wall(height):
    return [{"kind": "wall", "line": [[16.2, 20], [16.2, 28]], "height": height}] * bool(height)


@pytest.mark.parametrize(("die", "clipped"), [(3, "fine"), (4, "pinned")])
def test_a_blast_hits_those_wholly_under_it_and_on_a_four_those_partly_under(die, clipped):
    t = Hive(veteran(LAUNCHER), crowd()).shoot(LAUNCHER, dice=[3, die, 1, 1, 1])
    assert [t.lot(n) for n in (1, 2, 3, 4)] == ["pinned", "pinned", clipped, "fine"]


def test_the_preview_shows_who_is_wholly_and_partly_covered():
    t = Hive(veteran(LAUNCHER, "lasgun"), crowd()).aim()
    shape, wholly, partly = t.pending.template(LAUNCHER, 1)
    assert (shape.bounds, wholly, partly) == (pytest.approx((17.5, 21.5, 22.5, 26.5)), (1, 2), (3,))
    assert t.pending.template("lasgun", 1) is None


def test_a_blast_hits_friends_and_the_hidden():
    t = Hive([veteran(LAUNCHER), veteran(at=(20, 22.2))], [boy(at=(20, 24)), boy(at=(20, 25.8), tokens=["hidden"])])
    t.shoot(LAUNCHER, 2, dice=[3, 1, 1, 1])
    assert (t.lot(1), t.lot(3), "hidden" in t[3].tokens) == ("pinned", "pinned", False)


def test_flak_armour_saves_on_five_against_a_template():
    assert Hive(veteran(LAUNCHER), veteran()).shoot(LAUNCHER, dice=[3, 4, 5]).lot() == "pinned"


@pytest.mark.parametrize(
    ("artillery", "arrow", "lands"), [(1, EAST, (33, 24)), (3, SOUTH, (31, 30)), (4, WEST, (23, 24))]
)
def test_a_miss_scatters_by_the_artillery_die(artillery, arrow, lands):
    assert landing(Hive(veteran(LAUNCHER), boy(at=(31, 24))).shoot(LAUNCHER, dice=[2, artillery, arrow, 1])) == lands


def test_a_shot_at_ten_inches_scatters_at_most_five():
    t = Hive(veteran(LAUNCHER), boy(gap=10)).shoot(LAUNCHER, dice=[2, 5, SOUTH])
    assert (landing(t)[1], t.lot()) == (29, "fine")


def test_a_scattered_blast_hits_whoever_is_under_it_even_out_of_range():
    t = Hive(veteran(LAUNCHER), [boy(at=(38, 24)), boy(at=(44, 24))]).shoot(LAUNCHER, dice=[2, 3, EAST, 1])
    assert (t.lot(1), t.lot(2)) == ("fine", "pinned")


@pytest.mark.parametrize(("die", "lot"), [(3, "fine"), (4, "pinned")])
def test_a_short_scatter_may_still_clip_the_target(die, lot):
    assert Hive(veteran(LAUNCHER), boy()).shoot(LAUNCHER, dice=[2, 1, EAST, die, 1]).lot() == lot


def test_a_blast_that_scatters_off_a_floor_lands_below():
    deck = {"kind": "tower", "at": [30, 24], "height": 6, "size": [2, 2]}
    t = Hive(
        veteran(LAUNCHER), [boy(at=(29.7, 24, 6)), boy(at=(29.7, 28), tokens=["down"]), boy(at=(35.7, 24))], [deck]
    )
    assert "Boy 2 is hit" in t.shoot(LAUNCHER, dice=[1, 2, SOUTH, 1]).log


@pytest.mark.parametrize(("scatter", "last"), [(4, "Misfire: it does nothing"), (5, "is out of ammunition")])
def test_a_misfire_is_a_dud_and_with_a_hit_symbol_empties_the_weapon(scatter, last):
    t = Hive(veteran(LAUNCHER), boy()).shoot(LAUNCHER, dice=[2, 6, scatter])
    assert (t.lot(), t.log[-1].endswith(last)) == ("fine", True)


def test_blastshot_ignores_cover_and_does_not_scatter():
    t = Hive(scout("shotgun"), boy(gap=6), wall(1.1)).aim()
    assert [t.needs(f"shotgun.{shell}")["Hit"] for shell in ("solid-slug", "blastshot")] == ["6+", "4+"]
    assert t.do({"weapon": "shotgun.blastshot", "targets": [1]}, dice=[3]).log[-1] == "It misses"


def test_a_small_blast_is_three_inches_across():
    t = Hive(scout("shotgun"), [boy(at=(20, 24)), boy(at=(20, 26.1)), boy(at=(20, 21.8))]).aim()
    assert t.pending.template("shotgun.blastshot", 1)[1:] == ((1,), (2,))


def combat():
    return Hive([scout("shotgun"), scout(at=(20, 24 + 32 / 25.4))], boy(at=(20, 24)))


def test_a_blast_that_hits_a_combat_is_centred_on_a_random_fighter():
    assert landing(combat().shoot("shotgun.blastshot", 2, dice=[4, 2, 1, 1])) == (20, 25.3)


def test_the_odds_of_a_blast_allow_for_its_striking_the_opponent():
    fallen = combat().aim().pending.forecast("shotgun.blastshot", 2).chances[0].probability
    assert fallen == pytest.approx(1 / 2 * (1 / 2 + 1 / 2 * 1 / 2) * 1 / 3 * 5 / 6 * 5 / 6)


@pytest.mark.parametrize(("thrower", "reach"), [(veteran, 9), (scout, 12)])
def test_a_grenade_is_thrown_three_times_strength(thrower, reach):
    def in_range(gap):
        return Hive(thrower("frag-grenades"), boy(gap=gap)).phase("shooting").pending.kind == "shoot"

    assert (in_range(reach), in_range(reach + 0.1)) == (True, False)


def test_a_grenade_thrown_two_inches_may_scatter_five():
    t = Hive(veteran("frag-grenades"), boy(gap=2)).shoot("frag-grenades", dice=[2, 5, SOUTH])
    assert landing(t)[1] == 29


def test_a_grenade_can_come_back_to_its_thrower():
    t = Hive(veteran("frag-grenades"), boy(gap=4)).shoot("frag-grenades", dice=[2, 5, WEST, 1])
    assert (t.lot(0), t.lot(1)) == ("pinned", "fine")


@pytest.mark.parametrize(
    ("weapon", "needs"),
    [
        ("frag-grenades", ["3+", "3+", "4+"]),
        (LAUNCHER, ["3+", "4+", "5+"]),
        ("krak-grenades", ["4+", "5+", "6+"]),
        ("grenade-launcher-with-krak-grenades", ["3+", "4+", "5+"]),
    ],
)
def test_only_a_thrown_blast_is_lobbed_over_cover(weapon, needs):
    assert [Hive(veteran(weapon), boy(gap=6), wall(h)).aim().needs(weapon)["Hit"] for h in (0, 0.5, 1.1)] == needs


def test_a_krak_grenade_that_misses_does_not_scatter():
    assert Hive(scout("krak-grenades"), boy()).shoot("krak-grenades", dice=[3]).log[-1] == "Hit 4+: 3"


def test_a_flame_needs_no_roll_to_hit_whatever_the_cover():
    t = Hive(veteran("flamer"), boy(gap=6, tokens=["ran"]), wall(1.1)).shoot("flamer", dice=[4, 2, 3, 3])
    assert (t.lot(), t.dice) == ("down", [])


@pytest.mark.parametrize(("die", "lot"), [(3, "fine"), (4, "pinned")])
def test_a_target_at_the_end_of_the_flame_is_hit_on_a_four(die, lot):
    t = Hive(veteran("flamer"), boy(gap=7.5)).aim()
    assert t.needs("flamer")["Hit"] == "4+"
    assert t.do({"weapon": "flamer", "targets": [1]}, dice=[die, 1, 6, 6]).lot() == lot


def test_a_flame_does_not_reach_past_eight_inches():
    assert Hive(veteran("flamer"), boy(gap=8.1)).phase("shooting").pending.kind == "paused"


def test_a_flame_runs_from_the_shooters_base_through_its_target_and_spares_the_shooter():
    t = Hive([veteran("flamer"), veteran(at=(13, 24.9))], [boy(gap=6), boy(at=(17.4, 25.5)), boy(at=(17.4, 22))])
    assert t.aim().pending.template("flamer", 2)[1:] == ((2,), (1, 3))


def test_a_flamer_must_take_the_closest_enemy_even_in_cover():
    t = Hive(veteran("flamer"), [boy(gap=6), boy(at=(10, 31.5))], wall(1.1)).aim()
    assert t.pending.targets("flamer") == [1]


def test_camo_gear_shortens_a_lasgun_but_not_a_template():
    t = Hive(veteran(LAUNCHER, "lasgun", "flamer"), scout("camo-gear", gap=22)).aim()
    assert t.pending.pairs() == [(LAUNCHER, 1)]


def test_a_platform_is_not_harmed_by_a_blast():
    gunner = fighter("craftworld-eldar", "Guardian Defender Gunner")
    platform = fighter("craftworld-eldar", "Heavy Weapon Platform", gap=11.2)
    t = Hive(veteran(LAUNCHER), [gunner, platform]).aim()
    assert t.pending.template(LAUNCHER, 1)[1:] == ((1,), ())
