"""Positions with an obviously right answer. The table is 40 by 22, and side 0 is the veteran."""

from random import Random

import pytest

from tests.skirmish import BOY, GROT, GUARD, INTERCESSOR, MARINE, NOB, Skirmish, model, wall
from wargame.ai import choose, mind_of
from wargame.editions.kill_team.markers import controller
from wargame.editions.kill_team.words import Token
from wargame.engine.state import Status
from wargame.table.geometry import gap

GUNNER = "adeptus-astartes/Tactical Marine Gunner"
STEALER = "tyranids/Genestealer"
MIND = mind_of("kill-team")
EDGES = {"division": (0,), "zones": (0, 1)}
LAST = {"mission": "covert-war", "round": 5, "notes": {"objective": (0,)}}


def choice(s, player="veteran"):
    found = choose(s.battle.view(s.pending.player), 1, player)
    assert not found.fell_back and found.why
    return found


def play(s, dice=(), player="veteran"):
    """Side 0's decisions, until another's comes up."""
    s.do(dice=dice)
    while not s.over and s.pending.player == 0:
        s.do(choice(s, player).answer)
    return s


def moving_second(*sides, **more):
    return Skirmish(*sides, phase="Movement", order=(1, 0), **more).do("end")


def cover(x, y):
    return {"kind": "barricade", "line": [[x, y - 2], [x, y + 2]]}


def test_a_heavy_weapon_in_cover_with_a_shot_is_readied():
    s = moving_second(model(GUNNER, "heavy-bolter"), model(GUARD, at=(21, 11)), terrain=[cover(5.9, 11)])
    assert play(s)[0].body.point == (5, 11, 0) and Token.READIED in s[0].tokens


def test_a_model_with_nothing_to_gain_does_not_shuffle():
    s = moving_second(model(MARINE), model(BOY, at=(38, 11)), markers=[(5, 12)], terrain=[wall(30, 6)], **LAST)
    assert play(s)[0].body.point == (5, 11, 0)


def test_an_outgunned_model_in_the_open_does_not_dither_but_gets_behind_cover():
    foes = [model(MARINE, at=(20, y)) for y in (10, 11.5, 13)]
    s = play(moving_second(model(GUARD, at=(6, 8)), foes, terrain=[wall(7, 4, y=(10, 16))]), dice=[3])
    assert all(s.scene.sight(s[n].body, s[0].body).obscured for n in (1, 2, 3))


def test_the_marker_is_taken_in_the_last_round_although_that_gives_up_a_shot():
    s = moving_second(model(GUNNER, "heavy-bolter"), model(BOY, at=(22, 3)), markers=[(5, 20.5)], **LAST)
    assert controller(play(s, dice=[3]).scene, s.state.markers[0]) == 0


def test_the_marker_is_not_left_in_the_last_round_for_an_easy_charge():
    s = moving_second(model(STEALER), model(GROT, at=(11, 11)), markers=[(4, 11)], **LAST)
    assert controller(play(s, dice=[6] * 4).scene, s.state.markers[0]) == 0


def test_two_models_take_two_markers():
    team = [model(GUARD, at=(10, 10)), model(GUARD, at=(10, 12))]
    s = play(moving_second(team, model(BOY, at=(38, 2)), markers=[(14, 11), (4, 11)], **LAST), dice=[1, 1])
    assert [controller(s.scene, marker) for marker in s.state.markers] == [0, 0]


def test_a_genestealer_charges_a_guardsman():
    assert choice(moving_second(model(STEALER), model(GUARD, gap=4)).do(0)).answer == "charge"


def test_a_plasma_gun_shoots_a_genestealer_and_does_not_charge_it():
    s = moving_second(model(GUNNER, "plasma-gun"), model(STEALER, gap=4)).do(0)
    assert choice(s).answer not in ("charge", "advance")


def test_a_model_steps_into_rapid_fire_range_of_a_harmless_enemy():
    s = play(moving_second(model(MARINE), model(STEALER, gap=15), round=6))
    assert gap(s[0].body, s[1].body) <= 12


def test_a_hunted_leader_gets_out_of_sight():
    leader = model("adeptus-astartes/Tactical Sergeant", at=(9, 7), specialism="Leader")
    hunters = [model(MARINE, at=(20, y)) for y in (12, 10.5, 13.5)]
    s = Skirmish(hunters, leader, phase="Movement", mission="assassinate", terrain=[wall(10, 4, (9, 15))], notes=EDGES)
    s.do("end", dice=[3])
    while not s.over:
        s.do(choice(s).answer)
    assert not any(s.scene.sight(s[n].body, s[3].body).visible for n in range(3))


def test_a_model_by_the_far_edge_leaves_in_the_last_round():
    s = moving_second(
        model(GUARD, at=(37, 11)), model(BOY, at=(28, 11)), mission="lines-of-battle", round=6, notes=EDGES
    )
    assert play(s)[0].status is Status.LEFT


def test_fire_is_focused_on_the_model_that_is_already_hurt():
    foes = [model(INTERCESSOR, at=(15, 9)), model(INTERCESSOR, at=(15, 13), wounds=1)]
    assert choice(Skirmish(model(MARINE), foes, round=2).act(0)).answer["targets"] == [2]


def test_the_model_on_the_marker_is_shot_before_a_dearer_one():
    foes = [model(NOB, at=(13, 6)), model(GROT, at=(15, 15))]
    assert choice(Skirmish(model(MARINE), foes, markers=[(15, 16)], **LAST).act(0)).answer["targets"] == [2]


@pytest.mark.parametrize(
    ("target", "weapon"), [(INTERCESSOR, "missile-launcher/krak"), (GROT, "missile-launcher/frag")]
)
def test_the_missile_suits_the_target(target, weapon):
    s = Skirmish(model(GUNNER, "missile-launcher"), model(target, gap=10)).act(0)
    assert choice(s).answer["weapon"].startswith(weapon)


def test_a_command_point_goes_on_an_injury_roll_and_not_on_a_cheap_miss():
    s = Skirmish(model(MARINE), model(NOB, gap=14, wounds=1), cp=(1, 0)).act(0)
    assert choice(s.attack("boltgun", 1, dice=[6, 6, 1, 1]).do("pass", "pass")).answer != "pass"
    team = [model(GUARD, at=(5, y)) for y in range(3, 21, 2)]
    s = Skirmish(team, model(BOY, at=(19, 11)), cp=(1, 0)).act(0)
    assert choice(s.attack("lasgun", 9, dice=[1])).answer == "pass"


def test_a_guardsman_retreats_from_a_long_charge_and_a_flamer_fires_overwatch():
    def reaction(defender, distance):
        return choice(Skirmish(model(STEALER), defender(gap=distance), phase="Movement").do(0, "charge", [1])).answer

    assert reaction(lambda gap: model(GROT, gap=gap), 8) == "retreat"
    assert reaction(lambda gap: model(GUNNER, "flamer", gap=gap), 3) == "overwatch"


def test_a_persons_answer_is_priced_on_the_scale_of_the_plans():
    s = moving_second(model(MARINE), model(BOY, at=(30, 3)), markers=[(10, 11)], **LAST).do(0)
    view = s.battle.view(0)
    best = MIND.plans(view, Random(0))[0]
    assert MIND.price(view, best.answer).score == pytest.approx(best.score, abs=0.01)
    assert MIND.price(view, {"path": [[1, 11]]}).score < best.score - MIND.weights.victory_point


def test_the_commander_weighs_what_the_others_do_next():
    team, foes = ([model(GUARD, at=(x, y)) for y in range(5, 18, 2)] for x in (5, 30))
    s = Skirmish(team, foes, phase="Movement").do(0)
    before = s.state.copy()
    assert "played out" in choice(s, "commander").why
    assert s.state == before


def test_a_team_that_has_to_get_across_runs_from_the_first_round_although_it_is_under_fire():
    runners = [model(MARINE, at=(9, y)) for y in (7, 11, 15)]
    guards = [model(GUARD, at=(33, y)) for y in (6, 9, 12, 15)]
    s = moving_second(runners, guards, mission="lines-of-battle", notes=EDGES, terrain=[cover(9.9, 11)]).do(1)
    assert choice(s).answer == "advance"


def test_a_team_that_needs_prisoners_leaves_its_huddle():
    ours = [model(BOY, at=(3, 9 + 2 * n)) for n in range(3)]
    theirs = [model(BOY, at=(36, 9 + 2 * n)) for n in range(3)]
    s = play(moving_second(ours, theirs, mission="take-prisoners", round=2), dice=(3, 3, 3))
    assert all(s[n].body.x > 9 for n in range(3))
