"""Each way in which each mission can end."""

import pytest

from tests.army import boyz, guardsmen, marines
from tests.editions.third.missions.staging import (
    MISSIONS,
    astartes,
    build,
    end_of_turn,
    hold,
    kill,
    points,
    staged,
    until,
    winner,
)
from wargame.editions.third.basics import STEPS
from wargame.editions.third.casualties import Slain, slay
from wargame.editions.third.holds import Hold, enter
from wargame.editions.third.retreat import fall_back
from wargame.editions.third.turns import assault_phase
from wargame.engine.state import Marker, Status
from wargame.table.battlefield import Crater
from wargame.table.geometry import gap_to


@STEPS.add
def misfortune_for_the_test(play, number, fatal):
    victim = play.state.models[number]
    yield from slay(play, victim) if fatal else fall_back(play, play.rules.units[play.rules.homes[number]])


def rhino(**more):
    return astartes("Rhino", **more)


@pytest.mark.parametrize("mission", MISSIONS.ids())
@pytest.mark.parametrize(("dead", "victor"), [((0,), 1), ((1,), 0), ((0, 1), None)])
def test_an_army_that_is_wiped_out_loses_at_once(mission, dead, victor):
    t = kill(staged(mission, marines(slot="HQ"), marines(gap=30)), *dead)
    assert end_of_turn(t, 1, 0).state.result.winner == victor


def test_an_army_in_reserve_is_not_wiped_out():
    assert not end_of_turn(kill(hold(staged("patrol", [marines(), marines()], marines()), 1), 0), 1, 0).state.result


@pytest.mark.parametrize(
    "mission", ["cleanse", "night-fight", "recon", "rescue", "bunker-assault", "breakout", "blitz"]
)
def test_six_turns(mission):
    for round, side, over in ((5, 1, False), (6, 0, False), (6, 1, True)):
        assert bool(end_of_turn(staged(mission, marines(), marines()), round, side).state.result) == over


@pytest.mark.parametrize("mission", ["cleanse", "night-fight"])
@pytest.mark.parametrize(
    ("extra", "dead", "victor"),
    [
        (marines(4, at=(60, 10)), (), 0),
        (marines(4, at=(60, 10)), (1,), 0),
        (marines(4, at=(60, 10)), (1, 2), None),
        (marines(4, at=(60, 30)), (), 0),
        (marines(4, at=(20, 10)), (), None),
        (rhino(at=(60, 10)), (), 0),
        (rhino(at=(60, 10), tokens=["immobile"]), (), None),
        (astartes("Commander", at=(60, 10)), (), None),
        (astartes("Commander", at=(60, 10)), (0,), 1),
    ],
)
def test_quarters(mission, extra, dead, victor):
    assert winner(kill(staged(mission, [marines(at=(5, 5)), extra], marines(at=(70, 45))), *dead)) == victor


@pytest.mark.parametrize(("dead", "victor"), [((), None), ((0,), 1), ((2,), 0), ((0, 2), None)])
def test_patrol(dead, victor):
    assert winner(kill(staged("patrol", marines(2), marines(2)), *dead)) == victor


@pytest.mark.parametrize(
    ("ours", "dead", "scores", "victor"),
    [
        (marines(4, at=(10, 31)), (), [200, 0], 0),
        (marines(4, at=(10, 31)), (0,), [200, 0], 0),
        (marines(4, at=(10, 31)), (0, 1, 2), [100, 20], 0),
        (marines(4, at=(10, 22)), (), [0, 0], None),
        (marines(4, at=(10, 22)), (0, 1), [0, 20], 1),
        (marines(4, at=(10, 31), tokens=["fleeing"]), (), [0, 40], 1),
        (rhino(at=(10, 40)), (), [200, 0], 0),
        (rhino(at=(10, 40), tokens=["immobile"]), (), [100, 5], 0),
        (astartes("Land Speeder", 2, at=(10, 35)), (), [400, 0], 0),
    ],
)
def test_recon(ours, dead, scores, victor):
    t = kill(staged("recon", ours, marines(at=(60, 24))), *dead)
    assert (points(t), winner(t)) == (scores, victor)


def counters(t, *spots):
    t.state.markers = tuple(Marker(n, (x, y, 0.0)) for n, (x, y) in enumerate(spots))
    return t


def searching(ours=None):
    return counters(staged("rescue", ours or marines(), marines(at=(60, 40))), (15, 24), (40, 24), (55, 24))


def to_the_end(t):
    until(t, "paused")
    return winner(t)


def test_rescue_is_won_by_the_bearer_of_the_prize():
    assert to_the_end(searching().move(0, (4.2, 0), dice=[1])) == 0
    t = counters(staged("rescue", marines(), marines(at=(60, 24))), (55, 24))
    assert to_the_end(t.move(1, (-4.2, 0), dice=[1])) == 1


def test_rescue_is_drawn_if_nobody_has_the_prize():
    t = searching().move(0, (4.2, 0), dice=[2])
    assert (len(t.state.markers), to_the_end(t)) == (2, None)
    assert len(searching().move(0, (3.5, 0)).state.markers) == 3


@pytest.mark.parametrize("fatal", [0, 1])
def test_the_prize_is_dropped_and_taken_up_without_a_roll(fatal):
    t = counters(staged("rescue", [guardsmen(), guardsmen(at=(60, 5))], marines(at=(20, 24))), (15, 24))
    until(t.move(0, (4.2, 0), dice=[1]), "paused")
    t.steps(misfortune_for_the_test(0, fatal), dice=[] if fatal else [3, 3])
    assert ([each.point for each in t.state.markers], "prize" in t[0].tokens) == ([(14.2, 24, 0)], False)
    assert to_the_end(t.move(2, (-5, 0))) == 1


def test_a_vehicle_takes_the_prize_and_drops_it_beside_its_wreck():
    t = searching(rhino()).move(0, (3, 0), dice=[1])
    assert "prize" in t[0].tokens
    t[0].tokens["wreck"] = 1
    t.steps(wrecked_for_the_test(0))
    assert 0.4 < gap_to(t[0].body, t.state.markers[0].point) < 1


@STEPS.add
def wrecked_for_the_test(play, number):
    yield from play.announce(Slain(play.state.models[number]))


def test_the_prize_is_passed_once_a_turn_and_neither_moves_again():
    ours = [marines(tokens=["prize"]), marines(at=(15, 24)), marines(at=(20, 24))]
    t = staged("rescue", ours, marines(at=(60, 40))).move(0, (3.7, 0), "1")
    assert ("prize" in t[1].tokens, t.pending.models) == (True, (2,))
    assert t.move(2, (-3.7, 0)).pending.kind == "paused"


@pytest.mark.parametrize(
    ("ours", "dead", "victor"),
    [
        (marines(4, at=(33, 22)), (), 0),
        (marines(4, at=(33, 22)), (0, 3), 0),
        (marines(4, at=(33, 22)), (0, 2, 3), 1),
        (marines(4, at=(10, 22)), (), 1),
        (rhino(at=(30, 24)), (), 0),
        (rhino(at=(30, 24), tokens=["immobile"]), (), 1),
        (marines(4, at=(33, 22)), (0, 2, 3, 4, 5), None),
    ],
)
def test_take_and_hold(ours, dead, victor):
    t = staged("take-and-hold", ours, marines(3, at=(38, 24)), terrain=[Crater(kind="crater", at=(30, 24), radius=2)])
    t.state.notes["objective"] = (0,)
    assert winner(kill(t, *dead)) == victor


def test_meat_grinder():
    assert winner(kill(staged("meat-grinder", marines(), marines(5)), 1, 2, 3, 4)) == 1
    assert end_of_turn(kill(staged("meat-grinder", marines(), marines(2)), 1, 2), 2, 0).state.result.winner == 0
    assert not end_of_turn(kill(staged("meat-grinder", marines(), marines()), 0), 2, 0).state.result


@pytest.mark.parametrize(
    ("mission", "fate", "scores", "victor"),
    [
        ("bunker-assault", "empty", [0, 0], None),
        ("bunker-assault", 0, [150, 0], 0),
        ("bunker-assault", 1, [0, 150], 1),
        ("bunker-assault", "ruined", [150, 0], 0),
        ("strongpoint-attack", "empty", [0, 0], None),
        ("strongpoint-attack", 0, [0, 0], None),
        ("strongpoint-attack", 1, [0, 200], 1),
        ("strongpoint-attack", "ruined", [200, 0], 0),
    ],
)
def test_bunkers(mission, fate, scores, victor):
    t = staged(mission, marines(), marines())
    t.state.notes["alarm"], bunker = (3,), build(t, "bunker", 36, 36)
    if fate == "ruined":
        bunker.tokens["wreck"] = 1
    elif fate != "empty":
        enter(t.play, [t[fate]], Hold(bunker))
    assert (points(t), winner(t)) == (scores, victor)


@pytest.mark.parametrize(("alarm", "round", "over"), [(1, 3, False), (1, 4, True), (3, 5, False), (3, 6, True)])
def test_a_strongpoint_attack_gives_the_defender_four_turns_from_the_alarm(alarm, round, over):
    t = staged("strongpoint-attack", marines(), marines())
    t.state.notes["alarm"] = (alarm,)
    assert bool(end_of_turn(t, round).state.result) == over


def planting():
    t = staged("sabotage", marines(at=(30, 24)), marines(at=(60, 40)))
    return until(t.charge(0, build(t, "installation", 36, 24).id), "paused")


def test_sabotage_is_won_at_once_in_the_next_assault_phase():
    t = planting()
    assert not t.state.result
    assert not until(t.phase("assault", 1), "paused").state.result
    t.state.notes["turn"] = (3,)
    assert t.steps(assault_phase()).state.result == (0, "The installation is destroyed.")


def test_sabotage_fails_if_contact_is_broken_or_time_runs_out():
    t = planting()
    del t[0].tokens["acted"]
    until(t.move(0, (-1, 0)), "paused")
    assert not t.phase("assault").state.result
    assert winner(planting()) == 1


def test_the_installation_cannot_be_shot():
    t = staged("sabotage", marines(1, "lascannon", at=(30, 24)), marines(at=(30, 40)))
    build(t, "installation", 36, 24)
    assert t.aim().pending.enemies == (1,)


def convoy():
    return staged("ambush", marines(4, at=(60, 2)), [marines(3, at=(5, 22)), marines(2, at=(40, 24))])


def test_a_convoy_scores_the_cost_of_each_unit_that_gets_away():
    t = convoy().move(4, (-4, 0), "leave")
    assert (points(t), t[4].status) == ([0, 30], Status.LEFT)
    assert to_the_end(t) == 1


def test_an_ambush_is_won_or_drawn_on_losses():
    assert [winner(kill(convoy(), *dead)) for dead in ((), (7,))] == [None, 0]


def test_an_ambush_ends_when_the_convoy_is_gone():
    t = until(kill(convoy(), 7, 8).move(4, (-4, 0), "leave"), "paused")
    assert end_of_turn(t, 1).state.result == (1, "Victory points: 20 for Marines 1, 30 for Marines 2.")


def test_a_convoy_leaves_only_by_the_escape_route():
    assert staged("ambush", marines(), marines(at=(67, 24))).move(1, (4, 0)).pending.kind == "paused"


@pytest.mark.parametrize(
    ("theirs", "dead", "victor"),
    [
        (marines(4, gap=23.9), (), 1),
        (marines(4, gap=24.1), (), 0),
        (marines(4, gap=10), (1,), 1),
        (marines(4, gap=10), (1, 2), 0),
        (rhino(gap=20, tokens=["immobile"]), (), 1),
        (rhino(gap=20, tokens=["lost 0"]), (), 0),
    ],
)
def test_rearguard(theirs, dead, victor):
    assert winner(kill(staged("rearguard", marines(), theirs), *dead)) == victor


@pytest.mark.parametrize(
    ("at", "way", "out"),
    [((5, 24), (-4, 0), True), ((67, 24), (4, 0), True), ((11, 5), (0, -4), True), ((14, 5), (0, -4), False)],
)
def test_the_ways_out_of_a_breakout(at, way, out):
    t = staged("breakout", marines(at=at), marines(at=(36, 40))).move(0, way)
    assert (t.pending.kind == "leave") == out


@pytest.mark.parametrize(("others", "victor"), [(1, 0), (2, 1)])
def test_a_breakout_needs_half_of_the_units(others, victor):
    ours = [marines(at=(5, 24)), *(marines(at=(30, 5 + 5 * n)) for n in range(others))]
    t = until(staged("breakout", ours, marines(at=(60, 40))).move(0, (-4, 0), "leave"), "paused")
    assert end_of_turn(t, 6 if victor else 1, victor).state.result.winner == victor


def test_a_transport_and_its_passengers_are_two_units_away():
    ours = [rhino(at=(6, 24)), marines(2, aboard=0), marines(at=(30, 5)), marines(at=(30, 10))]
    t = staged("breakout", ours, marines(at=(60, 40))).move(0, (-3.5, 0), "leave")
    assert t.rules.standing(t.play, 0) == "2 of 2 away"


def test_the_surrounded_regroup_at_the_centre_whatever_their_state():
    t = kill(staged("breakout", guardsmen(4, at=(40, 24)), boyz(at=(44, 24))), 1, 2, 3)
    t.steps(misfortune_for_the_test(0, 0), dice=[6, 6])
    assert (t[0].body.point[:2], "fleeing" in t[0].tokens) == (pytest.approx((36, 24), abs=0.01), False)


@pytest.mark.parametrize(
    ("places", "scores", "victor"),
    [
        ([(50, 24), (52, 24)], [300, 0], 0),
        ([(47, 24), (49, 24)], [300, 0], 0),
        ([(23, 24), (25, 24)], [0, 0], None),
        ([(21, 24), (23, 24)], [0, 150], 1),
    ],
)
def test_blitz(places, scores, victor):
    t = staged("blitz", marines(2, at=places), marines(at=(36, 40)))
    assert (points(t), winner(t)) == (scores, victor)
