"""The third edition's veteran, on positions that have one obviously right answer."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from tests.ai.third.positions import MIND, answers, play, square, start, vehicle, view_of
from tests.army import Table, boyz, guardsmen, marines, model, squad
from wargame.ai.third.veteran.board import Board
from wargame.ai.third.veteran.deploying import first_turn
from wargame.editions.third.basics import apart, centre, members, unit_of
from wargame.editions.third.grounds import HOME
from wargame.editions.third.objectives import bearer
from wargame.editions.third.scoring import bonus, quarters
from wargame.editions.third.words import Token
from wargame.engine.squads import placed
from wargame.engine.state import Marker, Status
from wargame.table.battlefield import Patch, Wood
from wargame.table.cover import shelter_at
from wargame.table.geometry import flat, gap


def models(t, unit):
    return members(t.play, t.rules.units[unit])


def targets(t, plans):
    return [unit_of(t.play, t[answer["targets"][0]]).id for answer in answers(plans, "shoot")]


@pytest.mark.parametrize("thorough", [False, True])
def test_heavy_weapons_keep_their_shot_and_their_cover(thorough):
    wood = Wood(kind="wood", name="copse", outline=square(10, 26, 4))
    t = Table(marines(4, "heavy-bolter"), guardsmen(10, "lasgun", gap=26), [wood], mission="patrol")
    plans = play(t, "movement", "shooting", thorough=thorough)
    assert answers(plans, "move") == ["stay"]
    assert "in the copse: a shot at Guardsman unit 0" in plans["move"][0].why
    assert targets(t, plans) == [1]


def test_a_unit_that_is_outgunned_wherever_it_goes_does_not_shuffle():
    t = Table(guardsmen(5, at=(30, 20)), marines(6, "heavy-bolter", gap=20), mission="patrol")
    assert answers(play(t, "movement", round=3), "move") == ["stay"]


def test_a_unit_with_nothing_in_range_advances():
    t = Table(marines(5), guardsmen(5, gap=40), mission="patrol")
    play(t, "movement")
    assert centre(models(t, 0))[0] > 15


def test_a_unit_with_no_shot_to_lose_steps_into_cover():
    trench = Patch(kind="trench", outline=square(30, 22, 2))
    t = Table(guardsmen(3, at=(30, 24.5)), marines(1, "heavy-bolter", gap=26), [trench], mission="patrol")
    play(t, "movement", round=6)
    assert all(shelter_at(t.rules.terrain, each.body) for each in models(t, 0))


def test_the_last_move_takes_an_empty_quarter_rather_than_a_shot():
    t = Table([marines(3, "heavy-bolter", at=(33, 8)), marines(5, at=(15, 10))], boyz(20, at=(60, 25), spacing=0.1))
    play(t, "movement", round=6)
    assert quarters(t.play)[:2] == [0, 0]


def test_the_last_shot_is_at_the_unit_that_still_holds_a_quarter():
    t = Table(marines(4, "heavy-bolter", at=(30, 20)), [guardsmen(10, at=(45, 5)), guardsmen(4, at=(50, 30))])
    for each in models(t, 1)[5:]:
        t.play.remove(each, Status.OUT)
    assert targets(t, play(t, "shooting", round=6)) == [2]


def test_the_lascannon_takes_the_tank_and_the_bolters_the_mob():
    ours = [marines(1, "lascannon", at=(20, 26)), marines(5, at=(20, 14))]
    t = Table(ours, [vehicle("Chimera", "imperial-guard", at=(38, 26)), guardsmen(10, at=(38, 6))], mission="patrol")
    assert sorted(plan.label for plan in play(t, "shooting")["shoot"]) == [
        "Fire Space Marine unit 0 at Chimera unit 0",
        "Fire Space Marine unit 1 at Guardsman unit 1",
    ]


def test_it_counts_on_no_shot_through_the_enemys_front_rank():
    theirs = [guardsmen(20, at=(24, 14), spacing=0.0), guardsmen(1, at=(30, 24), points=200)]
    t = Table(marines(1, "lascannon"), theirs, mission="patrol")
    assert "a shot at Guardsman unit 0" in MIND.price(view_of(start(t, "movement").do([0])), "stay").why


def test_a_blast_goes_where_the_enemy_is_thickest():
    huddle = [(34 + n % 3 * 1.05, 10 + n // 3 * 1.05) for n in range(9)]
    theirs = [guardsmen(9, at=(34, 22), spacing=1.9), guardsmen(9, at=huddle)]
    t = Table(marines(1, "missile-launcher", without=("boltgun",)), theirs, mission="patrol")
    assert targets(t, play(t, "shooting")) == [2]


def test_it_spreads_out_under_a_battle_cannon():
    huddle = [(20 + n % 3 * 1.05, 22 + n // 3 * 1.05) for n in range(9)]
    t = Table(marines(9, at=huddle), vehicle("Leman Russ", "imperial-guard", at=(65, 24)), mission="patrol")
    play(t, "movement")
    assert sum(gap(a.body, b.body) < 1 for a, b in combinations(models(t, 0), 2)) <= 2


def test_a_transport_brings_its_squad_up_and_it_gets_out_and_charges():
    ours = [vehicle("Rhino"), marines(8, "bolt-pistol", "power-weapon", aboard=0)]
    t = Table(ours, guardsmen(10, gap=17), mission="patrol")
    assert answers(play(t, "movement", "assault"), "assault") == ["2"]


def test_passengers_stay_aboard_while_the_enemy_is_far_off():
    t = Table([vehicle("Rhino"), marines(5, aboard=0)], guardsmen(10, gap=52), mission="patrol")
    play(t, "movement")
    assert t[0].body.x > 18
    assert Token.ABOARD in t[1].tokens


def test_a_unit_with_no_shot_keeps_out_of_reach_of_a_charge():
    t = Table(boyz(5, at=(30, 20)), squad("space-marines", "Dreadnought", gap=10, points=100), mission="patrol")
    play(t, "movement")
    assert apart(models(t, 0), models(t, 1)) > 12


def test_it_does_not_charge_a_tank_that_it_cannot_hurt():
    t = Table(guardsmen(10, at=(30, 18)), vehicle("Land Raider", gap=4))
    assert answers(play(t, "assault", round=2), "assault") == ["stay"]


def test_the_remnant_of_a_unit_withdraws_to_deny_its_points():
    wall = Patch(kind="impassable", outline=[(32, 26), (34, 26), (34, 40), (32, 40)], height=6)
    t = Table(guardsmen(2, at=(30, 24), points=60), marines(6, gap=16), [wall], mission="patrol")
    play(t, "movement", round=6)
    assert all(each.body.y > 27 and each.body.x < 32 for each in models(t, 0))


def test_it_walks_round_ground_that_would_swallow_it():
    pit = Patch(kind="open", outline=square(15, 25, 2), hazards=[{"when": "moving", "harm": "lost", "on": [1, 2, 3]}])
    t = Table(boyz(3), guardsmen(5, gap=30), [pit], mission="patrol")
    play(t, "movement")
    assert not t.rolls("strikes on")


def test_a_character_leaves_his_squad_to_score_in_a_recon():
    ours = [marines(4, at=(30, 34)), squad("space-marines", "Commander", at=(32, 34), joins=0)]
    t = Table(ours, guardsmen(3, at=(70, 2)), mission="recon", asks=("join",))
    t.state.notes[HOME] = (4, 6)
    play(t, "movement", round=6)
    assert bonus(t.play, 0) == 400


def test_it_turns_over_a_counter_that_is_in_reach():
    t = Table(marines(5), guardsmen(5, gap=50), mission="rescue")
    t.state.markers = (Marker(0, (12.0, 19.0, 0.0)),)
    play(t, "movement")
    assert bearer(t.play).side == 0


def test_the_prize_is_carried_away_from_the_enemy():
    t = Table(marines(5, at=(30, 20)), boyz(12, gap=18), mission="rescue")
    t[0].tokens[Token.PRIZE] = 1
    play(t, "movement", round=4)
    assert flat(centre(models(t, 0)), centre(models(t, 1))) > 23


def test_the_bearer_of_the_prize_is_the_last_to_fall():
    t = Table(marines(2, "heavy-bolter"), guardsmen(10, gap=20), mission="rescue", asks=("casualties",))
    t[11].tokens[Token.PRIZE] = 1
    play(t, "shooting")
    assert t.left(1) < 10
    assert t.alive(11)


def test_a_move_is_priced_as_it_is_planned():
    t = Table(marines(4, "heavy-bolter"), guardsmen(10, gap=28), mission="patrol")
    view = view_of(start(t, "movement").do([0]))
    plans = MIND.plans(view, Random(0))
    assert [MIND.price(view, plan.answer).score for plan in plans] == pytest.approx([plan.score for plan in plans])
    assert MIND.price(view, {"toward": [10, 40]}).score < plans[0].score - 10


def test_a_wasted_shot_has_its_price():
    t = Table(
        marines(2, "lascannon"),
        [vehicle("Chimera", "imperial-guard", at=(35, 30)), guardsmen(10, at=(35, 4))],
        mission="patrol",
    )
    view = view_of(start(t, "shooting").do([0]))
    best = MIND.plans(view, Random(0))[0]
    tank, mob = (MIND.price(view, {"weapon": "choose", "targets": [each]}) for each in (2, 7))
    assert tank.score == pytest.approx(best.score)
    assert best.score > mob.score > MIND.price(view, "hold").score


def test_a_hopeless_assault_has_its_price():
    t = Table(guardsmen(5), squad("tyranids", model("Genestealer", count=8), gap=3), mission="patrol")
    view = view_of(start(t, "assault", round=6, side=0).do([0]))
    assert MIND.price(view, "1").score < MIND.price(view, "stay").score


def points(plan, words):
    return sum(term.points for term in plan.terms if words in term.text)


def test_a_charge_is_worth_less_when_the_victims_friends_are_near():
    def charge(x):
        t = Table(boyz(8, at=(30, 20)), [marines(2, gap=3), marines(8, "power-weapon", at=(x, 20))], mission="patrol")
        return MIND.price(view_of(start(t, "assault", round=2).do([0])), "1")

    assert points(charge(44), "counter-charge") < -10 < -1 < points(charge(68), "counter-charge")


def test_it_fears_reserves_at_the_enemys_edge_once_they_can_come():
    def feared(round, x):
        theirs = [guardsmen(1, at=(10, 46)), guardsmen(10, "lasgun", at=(2, 2))]
        t = Table(guardsmen(5, at=(x, 30)), theirs, mission="patrol")
        for each in models(t, 2):
            each.status = Status.WAITING
        stay = MIND.price(view_of(start(t, "movement", round).do([0])), "stay")
        return -points(stay, "Guardsman unit 1")

    assert feared(round=3, x=66) > 5 > 1 > feared(round=3, x=12)
    assert feared(round=1, x=66) == 0


def test_a_unit_that_is_falling_back_still_holds_its_quarter():
    ours = [marines(3, at=(34, 20)), marines(5, at=(50, 8), tokens=(Token.FLEEING, Token.ACTED))]
    t = Table([*ours, marines(3, at=(10, 8), tokens=(Token.ACTED,))], guardsmen(3, at=(70, 44)))
    play(t, "movement", round=6)
    assert quarters(t.play) == [0, 0, 1, 0]


def test_a_counter_that_is_turned_over_is_not_lost_to_a_foe_who_stands_near():
    def gain(x):
        t = Table(marines(1, at=(30, 24), points=500), guardsmen(1, at=(x, 24), points=500), mission="rescue")
        t.state.markers = (Marker(0, (36.0, 24.0, 0.0)),)
        return points(MIND.price(view_of(start(t, "movement").do([0])), {"toward": [35.1, 24]}), "turning over")

    assert gain(x=39) >= gain(x=70) > 100


def test_the_bearer_of_the_prize_runs_from_a_charge_rather_than_shoot():
    t = Table(marines(4, at=(30, 20)), boyz(10, "slugga", "choppa", gap=9), mission="rescue")
    t[0].tokens[Token.PRIZE] = 1
    play(t, "movement", round=5)
    assert apart(models(t, 0), models(t, 1)) > 12


def test_the_unit_with_one_target_shoots_before_the_unit_with_a_choice():
    ours = [marines(2, "heavy-bolter", at=(20, 24)), marines(4, at=(22, 4))]
    t = Table(ours, [guardsmen(3, at=(42, 6)), guardsmen(3, at=(48, 40))], mission="patrol")
    assert answers(play(t, "shooting"), "shooter")[0] == [2]


@pytest.mark.parametrize(("gap", "answer"), [(18, "first"), (50, "second")])
def test_it_goes_first_only_if_there_is_a_blow_to_strike(gap, answer):
    t = Table(marines(8, "heavy-bolter"), marines(8, "heavy-bolter", gap=gap))
    t.state.round = 0
    assert first_turn(Board(t.play, 0, MIND.weights), view_of(t), t.pending)[0].answer == answer


def test_it_does_not_deploy_where_its_first_move_would_be_dangerous():
    def deployed(*terrain):
        t = Table(boyz(3), guardsmen(5), terrain).prepare(dice=[6, 1] * 2).do("0")
        while t[0].status is Status.WAITING:
            t.do(MIND.plans(view_of(t), Random(0))[0].answer)
        return centre(models(t, 0))

    x, y, _ = liked = deployed()
    trap = {"when": "moving", "harm": "lost", "on": [1, 2], "reach": 6}
    assert flat(deployed(Patch(kind="open", outline=square(x, y, 1), hazards=[trap])), liked) > 7


def stepping(t, **weights):
    """The terms of a move of three inches to the right, with some weights changed."""
    view = view_of(start(t, "movement").do([0]))
    places = view.decision.march.toward((centre(models(t, 0))[0] + 3, centre(models(t, 0))[1]))
    plan = type(MIND)(replace(MIND.weights, **weights)).price(view, placed(places))
    return dict(plan.terms)


def test_cover_is_worth_having_before_anything_can_shoot():
    def position(*terrain):
        return Table(guardsmen(1, at=(10, 24)), boyz(5, "slugga", gap=50), terrain, mission="patrol")

    trench = Patch(kind="trench", outline=square(13, 24, 1))
    assert stepping(position(trench))["cover for the turns to come"] > 0
    assert "cover for the turns to come" not in stepping(position())


def test_it_counts_less_on_later_attacks_from_a_place_where_it_may_not_live():
    def hope(frailty):
        t = Table(guardsmen(5, "lasgun"), marines(10, gap=26), mission="patrol")
        return stepping(t, frailty=frailty)["its attacks in the turns to come"]

    assert hope(MIND.weights.frailty) < hope(0.0)


def test_a_template_is_feared_more_among_the_models_of_another_unit():
    def feared(friends_at):
        ours = [marines(3, at=(20, 22)), marines(3, at=friends_at, tokens=(Token.ACTED,))]
        t = Table(ours, vehicle("Leman Russ", "imperial-guard", at=(65, 24)), mission="patrol")
        return -sum(points for text, points in stepping(t).items() if "fire from" in text)

    assert feared((24.4, 22)) > 1.2 * feared((24.4, 34))
