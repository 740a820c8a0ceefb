"""Recovering the downed, and Serious Injuries."""

import pytest

from tests.editions.shadow_war.campaign.sprawl import (
    DOWN,
    OUT,
    as_fielded,
    asked,
    card,
    fought,
    lot,
    names,
    one,
    options,
    rest,
    start,
    team,
    war,
)
from tests.hive import Hive, boy
from wargame.editions.shadow_war.conditions import hates

AGAIN = "Roll the injury again?"


def hurt(*dice, state=OUT, kind="Scout", skills=(), **before):
    c = war(caches=(len(before.get("hire", ())), 0))
    who = one(c, kind)
    who.change(skills=skills)
    return fought(c, None, lot(who, state), dice, **before), who


@pytest.mark.parametrize(
    ("subplots", "dice", "goes_out"),
    [((7, 7), [3], True), ((7, 7), [4], False), ((7, 3), [4], True), ((3, 7), [5], False), ((3, 3), [], True)],
)
def test_the_downed_recover_on_four_or_more_unless_there_is_toxic_ash(subplots, dice, goes_out):
    _, who = hurt(*dice, 5, state=DOWN, subplots=subplots)
    assert who.injuries == ["Full Recovery"] * goes_out


@pytest.mark.parametrize("die", [1, 3])
def test_a_one_and_then_up_to_three_is_death(die):
    c, who = hurt(1, die)
    assert (who.name in names(start(rest(c))), c.course.dossiers(c.run, 0)[-1].absent) == (False, "Dead")


@pytest.mark.parametrize("die", [4, 6])
def test_a_one_and_then_four_or_more_is_capture(die):
    c, who = hurt(1, die)
    assert (who.captor, who in team(c).fighters) == (1, True)


@pytest.mark.parametrize(("die", "misses"), [(2, True), (3, True), (4, False), (5, False), (6, False)])
def test_a_head_wound_or_a_painful_recovery_misses_one_mission(die, misses):
    c, who = hurt(die)
    assert (who.name not in names(start(rest(c)))) == misses
    c.answer({})
    assert who.name in names(start(rest(c)))


@pytest.mark.parametrize(("die", "attacks"), [(2, 2), (4, 1)])
def test_a_head_wound_leaves_it_frenzied(die, attacks):
    c, who = hurt(die)
    who.resting = False
    assert Hive(as_fielded(start(rest(c)), who), boy(gap=0)).stat(0, "A") == attacks


def test_a_painful_recovery_hates_the_chosen_enemy_under_any_name():
    c, who = hurt(3)
    spared, hated = team(c, 1).fighters[2:4]
    c.answer(str(hated.number))
    rest(c)
    who.resting = False
    hated.change(name="Wotsit")
    fight = start(c)
    t = Hive(as_fielded(fight, who), [as_fielded(fight, hated, 1), as_fielded(fight, spared, 1, at=(30, 30))])
    assert [hates(t.play, t[0], t[n]) for n in (1, 2)] == [True, False]


def test_hatred_does_not_pass_to_a_namesake_in_another_team():
    c = war("space-marine-scouts", "orks", "orks")
    who = one(c, "Scout")
    rest(fought(c, None, lot(who), [3]))
    who.resting = False
    c.answer(next(n for n, match in enumerate(c.pending.matches) if match.seats == (0, 2)))
    assert as_fielded(start(c), who).member.get("hates") is None


def test_what_doesnt_kill_you_gives_an_advance_or_a_recruit_a_mark():
    c, who = hurt(6, 1, 1)
    c.answer("T")
    assert who.member.advances == ("T",)
    c, who = hurt(6, kind="Novitiate Scout")
    assert (rest(c) and who.marks, card(c, who).gains) == (1, [])


def test_an_escape_artist_is_never_captured_but_can_die():
    c, who = hurt(1, 4, 1, 1, skills=("escape-artist",))
    assert (who.captor, c.pending.title) == (None, "Hardy")
    assert hurt(1, 3, skills=("escape-artist",))[1].fate == "Dead"


@pytest.mark.parametrize(
    ("die", "reasons", "offered"),
    [
        (2, {}, False),
        (2, {"skills": ("survivor",)}, True),
        (5, {"skills": ("survivor",)}, True),
        (3, {"subplots": (12, 7)}, True),
        (4, {"subplots": (12, 7)}, False),
        (2, {"subplots": (7, 12)}, False),
        (4, {"hire": [(0, "Apothecary")]}, True),
        (2, {"skills": ("medic",)}, False),
    ],
)
def test_who_may_roll_again(die, reasons, offered):
    assert (hurt(die, **reasons)[0].pending.title == AGAIN) == offered


def test_the_second_roll_stands():
    c, who = hurt(1, 2, skills=("survivor",), subplots=(12, 7))
    c.answer("yes")
    assert (who.injuries, c.pending.title) == (["Head Wound"], "Advance")


def test_a_medic_has_one_re_roll_and_the_worst_case_comes_first():
    c = war()
    medic, first, second = team(c).fighters[:3]
    medic.change(skills=("medic",))
    fought(c, None, lot(first) | lot(second), [2, 1, 4])
    assert second.name in c.pending.prompt
    c.answer("yes")
    assert (first.injuries, second.injuries) == (["Head Wound"], ["Full Recovery"])


@pytest.mark.parametrize(("state", "dice", "helps"), [(0, [], True), (DOWN, [4], True), (DOWN, [3], False)])
def test_a_painboy_is_a_medic_unless_he_goes_out_of_action(state, dice, helps):
    c = war("orks", "orks", caches=(1, 0))
    fought(c, None, lot(one(c, "Boy")) | {"0.hired.0.lot": state}, [*dice, 2], hire=[(0, "Painboy")])
    assert (c.pending.title == AGAIN) == helps


def test_one_that_went_out_of_action_cannot_take_the_advance():
    c, who = hurt(1, 4, state=DOWN)
    asked(c, "Advance")
    assert str(who.number) not in options(c)
