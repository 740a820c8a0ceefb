"""Sentries, and each way of raising the alarm."""

import pytest

from tests.army import guardsmen, marines
from tests.editions.third.missions.staging import (
    MISSIONS,
    astartes,
    end_of_turn,
    hold,
    kill,
    lacking,
    put,
    scouts,
    set_up,
    staged,
    until,
)
from wargame.editions.third.basics import active
from wargame.editions.third.sentries import is_quiet, keep_watch, lull, sentries
from wargame.files.library import library

SENTRY, SECOND = 2, 3
NUMBERS = {
    "orks": (12, 2),
    "imperial-guard": (10, 3),
    "sisters": (8, 3),
    "tyranid": (8, 4),
    "dark-eldar": (6, 5),
    "eldar": (8, 4),
    "space-marines": (6, 4),
    "chaos": (6, 4),
}


def watched(ours=None, gap=10, mission="sabotage"):
    """One Guardsman sentry, of Initiative 3, is this far to the right of the raider."""
    t = staged(mission, ours or marines(), guardsmen(at=(60, 40)))
    put(t, SENTRY, 10 + t[0].body.radius + gap + t[SENTRY].body.radius, 24)
    lull(t.play)
    return t


def alarm(t):
    """Ends the attacker's turn."""
    keep_watch(until(t, "paused").play, 0)
    return not is_quiet(t.play)


@pytest.mark.parametrize(("key", "faction"), library("40k-third").factions.items(), ids=lambda each: str(each)[:20])
def test_each_army_has_the_books_sentries(key, faction):
    if expected := next((row for name, row in NUMBERS.items() if name in key), None):
        assert (faction.sentries.count, faction.kind(faction.sentries.model).profile.I) == expected


def test_with_sentries_the_defenders_do_nothing_before_the_alarm():
    def play(mission):
        t = staged(mission, marines(), guardsmen(2))
        set_up(t)
        while t.state.notes["turn"] == (1,):
            t.do("end" if "end" in t.options else t.pending.default, dice=[1] * 30)
        return sum(each.on_table for each in sentries(t.play)), active(t.play)

    assert (play(MISSIONS["sabotage"]), play(lacking("sabotage", "sentries"))) == ((10, 0), (0, 1))


@pytest.mark.parametrize(("dice", "player", "inches"), [([4, 2], 1, 4), ([3, 3], 1, 3), ([2, 5], 0, 5)])
def test_the_higher_roll_moves_a_sentry_that_far(dice, player, inches):
    t = watched()
    t.asks = ["sentry"]
    t.turn(1, dice)
    assert (t.pending.kind, t.pending.player, t.pending.march.allowance) == ("sentry", player, inches)


@pytest.mark.parametrize(("gap", "raised"), [(3, True), (3.1, False)])
def test_a_sentry_spots_at_its_initiative(gap, raised):
    assert alarm(watched(gap=gap)) == raised


def test_other_defenders_spot_too():
    assert alarm(watched(marines(at=(57, 40))))


@pytest.mark.parametrize("name", ["Rhino", "Dreadnought", "Biker"])
def test_vehicles_and_bikes_are_heard_unless_in_reserve(name):
    assert alarm(watched(astartes(name)))
    assert not alarm(hold(watched(astartes(name)), 0))


def test_gunfire_is_heard():
    assert alarm(watched().shoot(SENTRY, [1, 1]))


@pytest.mark.parametrize(("dice", "raised"), [([1], False), ([6, 1], True), ([6, 6, 1], False)])
def test_a_sniper_is_heard_only_if_the_victim_is_hit_and_lives(dice, raised):
    sniper = scouts(1, "sniper-rifle")
    assert alarm(watched(sniper, gap=20).shoot(SENTRY, dice)) == raised


@pytest.mark.parametrize(("dice", "raised"), [([6, 1, 6, 1, 3], False), ([6, 1, 6, 1, 4], True), ([1] * 8, True)])
def test_a_fight_is_heard_on_a_four_or_if_the_sentry_lives(dice, raised):
    t = watched(gap=4).charge(0, SENTRY, dice)
    assert not any("advance" in option for option in t.options)
    assert alarm(t) == raised


@pytest.mark.parametrize(("y", "raised"), [(27.9, True), (28.1, False)])
def test_a_body_is_found(y, raised):
    t = kill(watched(), SENTRY)
    put(t, SECOND, t[SENTRY].body.x, y)
    assert alarm(t) == raised


@pytest.mark.parametrize("side", [0, 1])
def test_after_the_alarm_the_sentries_go_and_the_defender_has_a_turn(side):
    t = end_of_turn(watched(gap=2), 2, side)
    assert (t.state.round, t.pending.kind, t.pending.player, t[SENTRY].on_table) == (2, "mover", 1, False)


def test_the_defenders_reserves_count_from_the_alarm():
    t = hold(watched(), 1)
    assert not t.turn(1, [1, 1], round=3).rolls("+")
    for round, label in ((3, "4+"), (4, "3+"), (5, "2+")):
        t = hold(staged("sabotage", marines(), [marines(), marines()]), 1)
        t.state.notes["alarm"] = (3,)
        assert t.turn(1, [1], round).rolls(label)


@pytest.mark.parametrize(("mission", "raised"), [("strongpoint-attack", True), ("sabotage", False)])
def test_daybreak_raises_the_alarm_only_where_the_battle_would_never_end(mission, raised):
    assert is_quiet(end_of_turn(watched(mission=mission), 6, 0, dice=[1] * 4).play) != raised
