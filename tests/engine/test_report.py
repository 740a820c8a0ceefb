import math

import pytest

from tests.army import Table, boyz, guardsmen, marines
from tests.hive import Hive, scout, veteran
from tests.recorded import EDITIONS, loaded, restore, save_data
from tests.skirmish import BOY, MARINE, Skirmish, model
from wargame.engine.charting import plot
from wargame.engine.deeds import Chronicle
from wargame.engine.events import Rolled
from wargame.engine.luck import Luck, luck_of
from wargame.engine.report import Chart, Milestone, Report
from wargame.engine.timeline import Timeline


def marine_shoots_boy(*dice):
    fight = Skirmish(model(MARINE, name="Titus"), [model(BOY, gap=10, name="Grok"), model(BOY, at=(38, 2))], dice=dice)
    return fight.do(0).do({"weapon": "boltgun", "targets": [1]})


def chronicle(test):
    return Chronicle(Timeline(test.battle))


def test_luck_is_the_tests_passed_against_their_chances():
    """Two shots at 3+, one wound roll at 4+, the Ork's save at 6+, and an Injury roll at 4+."""
    log = marine_shoots_boy(3, 2, 4, 5, 4).scene.log
    ours, theirs = luck_of(log, 0), luck_of(log, 1)
    assert (ours.faces, ours.average, ours.tests, ours.passed) == ((0, 1, 1, 2, 0, 0), 3.25, 4, 3)
    assert ours.expected == pytest.approx(2 / 3 + 2 / 3 + 1 / 2 + 1 / 2)
    assert ours.spread == pytest.approx(math.sqrt(2 / 9 + 2 / 9 + 1 / 4 + 1 / 4))
    assert (theirs.tests, theirs.passed, theirs.expected) == (1, 0, pytest.approx(1 / 6))


def test_a_leadership_test_is_one_throw_of_two_dice():
    """Three of ten Guardsmen fall, and the rest test on Leadership 7: 21 ways of 36."""
    t = Table(marines(3), guardsmen(10, gap=20)).shoot(3, dice=[6] * 6 + [3, 4])
    luck = luck_of(t.play.log, 1)
    assert (luck.dice, luck.tests, luck.passed, luck.expected) == (2, 1, 1, pytest.approx(21 / 36))


def test_secret_dice_are_left_out_and_a_distance_is_no_test():
    log = [Rolled("Task", (6,), (True,), side=0, ways=3, only_for=0), Rolled("Advance", (2,), (True,), side=0)]
    assert luck_of(log, 0) == Luck((0, 1, 0, 0, 0, 0), 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("passed", "verdict"), [(55, "Ordinary"), (56, "Lucky"), (40, "Unlucky"), (39, "Very unlucky")]
)
def test_the_verdict_goes_by_spreads(passed, verdict):
    assert Luck((), 100, passed, 50, 5).verdict == verdict


@pytest.mark.parametrize(("injury", "victims", "fate"), [(4, ["Grok"], "Out"), (3, [], "Flesh wound")])
def test_a_kill_is_credited_to_the_shooter(injury, victims, fate):
    told = chronicle(marine_shoots_boy(3, 2, 4, 5, injury))
    (titus,), (grok, _) = told.of_side(0), told.of_side(1)
    assert (titus.name, titus.shot, titus.fought, titus.victims) == ("Titus", 1, 0, victims)
    assert (grok.shot, grok.fate) == (0, fate)


def test_a_move_counts_its_length():
    fight = Skirmish(model(MARINE), model(BOY, gap=20), phase="Movement").do(0).do((8, 15, 0))
    assert chronicle(fight).of_side(0)[0].moved == pytest.approx(5)


def test_a_fighter_who_is_finished_off_or_bleeds_out_counts_for_whoever_put_it_down():
    fought = chronicle(Hive(scout(), veteran(gap=0, name="Sly")).phase("melee", dice=[3, 3, 6, 2]))
    assert [(each.fought, each.victims) for each in fought.of_side(0)] == [(1, ["Sly"])]
    t = Hive(scout("boltgun"), [veteran(gap=10, name="Sly"), veteran(at=(45, 45))]).shoot("boltgun", dice=[5, 6, 3])
    assert (t.lot(), chronicle(t).of_side(0)[0].victims) == ("down", [])
    assert chronicle(t.phase("recovery", 1, dice=[6])).of_side(0)[0].victims == ["Sly"]


def test_a_unit_has_one_row_and_its_own_gun_is_nobodys_deed():
    t = Table(marines(2), boyz(10, gap=20)).shoot(2, dice=[6] * 4)
    (ours,), (theirs,) = chronicle(t).of_side(0), chronicle(t).of_side(1)
    assert (ours.shot, ours.victims, theirs.fate) == (1, [theirs.name] * 2, "8/10 left")
    burnt = chronicle(Table(marines(1, "plasma-gun"), boyz(10, gap=20)).shoot(1, dice=[1, 1]))
    assert (burnt.uncredited, [row.victims for side in (0, 1) for row in burnt.of_side(side)]) == ({0: 1}, [[], []])


@pytest.mark.parametrize(
    ("edition", "chart", "line"),
    [("kill-team", "Victory points", "Victory points"), ("40k-third", "Points left", "Points left")],
)
def test_a_chart_ends_on_the_score_sheet(edition, chart, line):
    report = Report(Timeline(loaded(edition)))
    (lines,) = [each.lines for each in report.charts if each.name == chart]
    assert (line, *(str(each[-1]) for each in lines)) in report.score_sheet().rows
    assert [each.label for each in report.milestones] == ["Start", *map(str, range(1, report.state.round + 1))]


def test_shadow_war_charts_the_fighters_who_are_up():
    t = Hive(scout("boltgun"), [veteran(gap=10), veteran(at=(45, 45))]).shoot("boltgun", dice=[5, 6, 3])
    assert Report(Timeline(t.battle)).charts[0] == Chart("Fighters not down or out", [[1, 1], [2, 1]])


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_open_die_is_counted_once(edition):
    report = Report(Timeline(loaded(edition)))
    log = report.timeline.log
    rolled = sum(len(each.dice) for each in log if isinstance(each, Rolled) and each.only_for is None)
    assert sum(luck_of(log, side).dice for side in (0, 1, 2, None)) == rolled
    assert all(luck.tests for luck in report.luck)


def test_a_save_that_does_not_say_who_rolled_has_no_luck():
    data = save_data("kill-team")
    for event in (event for step in data["history"] for event in step.get("events", ()) if event["type"] == "roll"):
        for key in ("side", "each", "ways"):
            event.pop(key, None)
    report = Report(Timeline(restore(data)))
    assert (report.luck_table().rows, len(report.charts)) == ([], 2)
    assert "cannot be measured" in report.luck_note()


def test_a_plot_has_round_levels_that_hold_every_value():
    levels, _, lines = plot(Chart("", [[0, 12], [0, -3]]), [Milestone(0, "Start", ""), Milestone(9, "1", "")])
    assert levels == [(1, "−5"), (0.75, "0"), (0.5, "5"), (0.25, "10"), (0, "15")]
    assert [line[-1] for line in lines] == [(1, pytest.approx(0.15)), (1, pytest.approx(0.9))]
