"""The same position in two missions, or for two roles, gets the answer that wins each."""

from random import Random

from tests.skirmish import BOY, INTERCESSOR, MARINE, Skirmish, model, wall
from wargame.ai.kill_team.recruit import recruit
from wargame.table.geometry import gap_to

ZONES = {"division": (0,), "zones": (0, 1)}


def played(mission, *sides, side=0, **more):
    """The recruit has one side, and the other passes."""
    t = Skirmish(*sides, mission=mission, notes=ZONES, **{"phase": "Movement"} | more)
    while not t.over:
        passing = [option.id for option in t.pending.legal_options if option.passes]
        mine = t.pending.player == side
        t.battle.answer(recruit(t.battle.view(side), Random(1)) if mine else (passing or [t.pending.default])[0])
    return t


def test_it_leaves_the_table_where_that_scores():
    sides = model(MARINE, at=(37, 11)), model(BOY, at=(20, 11))
    assert played("lines-of-battle", *sides)[0].status == played("terror-tactics", *sides)[0].status == "left"
    assert played("sweep-and-clear", *sides)[0].on_table


def test_the_ambushed_run_past_the_enemy():
    assert played("ambush", model(MARINE, at=(38, 20)), model(BOY, at=(30, 5)), side=1)[1].body.x < 25


def test_it_goes_right_up_to_a_marker_that_must_be_searched_or_blown_up():
    def distance(mission):
        return gap_to(
            played(mission, model(MARINE), model(BOY, at=(38, 11)), markers=[(10, 11)], dice=[1])[0].body, (10, 11, 0)
        )

    assert distance("search-and-rescue") <= 1 and distance("aerial-strike") <= 1 < distance("sweep-and-clear") <= 2


def test_it_spends_its_points_on_destroying_markers():
    t = played("feint", model(MARINE), model(BOY, at=(38, 11)), markers=[(6, 11)], phase="End", round=6, cp=(1, 0))
    assert not t.state.markers


def test_it_shoots_at_the_leader_that_it_has_to_assassinate():
    def target(mission):
        foes = [model(INTERCESSOR, gap=14, specialism="Leader"), model(MARINE, at=(10, 5))]
        t = Skirmish(model(MARINE), foes, mission=mission, notes=ZONES).act()
        return recruit(t.battle.view(0), Random(1))["targets"]

    assert (target("assassinate"), target("sweep-and-clear")) == ([1], [2])


def test_a_hunted_leader_gets_out_of_sight():
    t = played(
        "assassinate",
        model(MARINE, at=(20, 9)),
        model(BOY, at=(37, 9), specialism="Leader"),
        side=1,
        terrain=[wall(33, y=(11, 22))],
    )
    assert not t.scene.sight(t[0].body, t[1].body).visible


def test_it_charges_for_a_prisoner_where_it_would_otherwise_shoot():
    def charges(mission):
        return "tried charge" in played(mission, model(MARINE, "plasma-gun"), model(BOY, gap=5), dice=[1] * 4)[0].tokens

    assert (charges("take-prisoners"), charges("sweep-and-clear")) == (True, False)
