"""Each scenario rule, in one position with the rule and without it. The sentries have a file of their own."""

import pytest

from tests.army import boyz, guardsmen, marines
from tests.editions.third.missions.staging import (
    MISSIONS,
    TOP,
    astartes,
    bounds,
    build,
    covers,
    deployed,
    end_of_turn,
    hold,
    kill,
    lacking,
    points,
    regions,
    scouts,
    set_up,
    staged,
    terminators,
    unit_models,
    until,
    winner,
)
from wargame.editions.third import preparation
from wargame.editions.third.basics import STEPS, is_alive
from wargame.editions.third.fortifying import bombard
from wargame.editions.third.hiding import turn_up
from wargame.editions.third.holds import Hold, enter
from wargame.editions.third.mines import booby_traps, minefields
from wargame.editions.third.retreat import fall_back
from wargame.editions.third.scoring import victory_points
from wargame.editions.third.works import works
from wargame.engine.state import Status
from wargame.errors import IllegalAnswer
from wargame.table.battlefield import Wood
from wargame.table.geometry import gap_to

WE_WIN, UPRIGHT = [6, 1], 1.5708


def both(mission, rule, play):
    """What is seen with the rule, and without it."""
    return play(MISSIONS[mission]), play(lacking(mission, rule))


@STEPS.add
def break_for_the_test(play, unit):
    yield from fall_back(play, play.rules.units[unit])


def dropping(mission="bunker-assault"):
    return hold(staged(mission, [terminators(), marines(at=(5, 5))], marines(at=(42, 24))), 0).turn(0, [4], round=2)


def test_deep_strike():
    assert both("bunker-assault", "deep strike", lambda m: dropping(m).pending.kind) == ("arrival", "arrive")


@pytest.mark.parametrize(("dice", "x"), [([5], 30), ([4, 1, 2, 3], 35)])
def test_a_deep_strike_lands_on_the_marker_and_may_only_shoot(dice, x):
    t = dropping().do("drop", {"at": [30, 24, 0]}, dice=dice)
    t.do(t.pending.default)
    assert all(gap_to(each.body, (x, 24, 0)) < 2.5 and "moved" in each.tokens for each in unit_models(t, 0))
    assert (t.pending.kind, t.pending.models) == ("mover", (2,))
    assert 0 in t.do("end").pending.models
    t[0].body = t[0].body.at((39, 24, 0))
    assert t.do("end").pending.player == 1


@pytest.mark.parametrize(("x", "dice", "worth"), [(30, [1, 1], 20), (68, [3, 3], 0)])
def test_a_deep_strike_is_lost_on_a_double_one_and_absent_if_it_misses_the_table(x, dice, worth):
    t = dropping().do("drop", {"at": [x, 24, 0]}, dice=[1, 1, *dice])
    assert (t.left(0), points(t)) == (0, [0, worth])


def test_deep_strikers_may_be_held_back_at_deployment():
    def play(mission):
        t = staged(mission, [marines(), terminators()], marines())
        asked = set_up(t, WE_WIN * 3)
        return any(option.id == "deep strike" for each in asked for option in each.options)

    assert both("meat-grinder", "deep strike", play) == (True, False)


def test_fortifications_are_a_bunker_and_a_foot_of_barricade_for_each_500_points():
    def play(mission):
        t = staged(mission, marines(), marines(2, points=500))
        set_up(t, [1] * 30)
        return len(works(t.play, "bunker")), sum(each.body.hull[0] for each in works(t.play, "barricade"))

    assert both("blitz", "fortifications", play) == ((2, 24), (0, 0))


@pytest.mark.parametrize(("work", "x", "save"), [("barricade", 20.25, 4), ("tank trap", 20.2, 5), ("barricade", 22, 0)])
def test_works_give_cover_to_those_close_behind(work, x, save):
    t = staged("blitz", marines(), guardsmen(at=(21, 24)))
    build(t, work, x, 24, UPRIGHT)
    t.shoot(1, [6, 1, 6, 6, 6])
    assert [label[-2:] for label, _ in t.rolls("save")] == ([f"{save}+"] if save else [])


def test_hidden_set_up():
    def play(mission):
        t = staged(mission, marines(), [marines(2), marines(slot="Fast Attack")]).prepare([1] * 30)
        while t.pending.player == 1:
            t.do(t.pending.default)
        return len(t.state.markers)

    assert both("blitz", "hidden set-up", play) == (2, 0)


def test_a_unit_is_revealed_on_its_marker():
    t = until(staged("blitz", marines(), guardsmen(10)).prepare([1] * 30), "hide").do({"at": [46, 3, 0]})
    until(t, "deploy").do(t.pending.default)
    with pytest.raises(IllegalAnswer, match="on the marker"):
        t.do({"places": [[1 + n, 40 + 1.1 * (n % 2), 1 + 1.1 * (n // 2), 0] for n in range(10)]})
    assert not any(each.startswith("board") for each in t.options)
    t.do(t.pending.default)
    assert min(gap_to(each.body, (46, 3, 0)) for each in t.play.team(1)) < 0.6


def test_a_vehicle_hides_only_in_or_behind_terrain():
    wood = Wood(kind="wood", outline=((26, 2), (34, 2), (34, 10), (26, 10)))
    t = until(staged("blitz", marines(), astartes("Rhino"), terrain=[wood]).prepare([1] * 30), "hide")
    assert [covers(t.pending.region, *at) for at in ((30, 6), (36, 6), (46, 44))] == [True, True, False]


def decoy(face, answer=None, ours=None):
    t = staged("blitz", ours or marines(2, at=[(10, 24), (10, 26)]), marines(at=(60, 40)))
    t.steps(turn_up(1, 1, 1600, 2100, 0), dice=[face])
    return t.do(answer) if answer else t


def test_a_decoy_is_a_mine_on_a_four():
    assert decoy(3).pending.kind == "paused"
    assert [bounds(each) for each in minefields(decoy(4, "across").play)] == [(14, 17, 18, 25)]


def test_a_minefield_hits_each_model_that_crosses_it_on_a_four():
    t = decoy(4, "across").move(0, (5, 0), dice=[4, 2, 2])
    assert (t.alive(0), t.alive(1), t.dice) == (False, True, [])
    assert decoy(4, "across").move(0, (5, 0), dice=[3]).left(0) == 2
    assert not decoy(4, "across").move(0, (3, 0)).rolls("a mine on")


@pytest.mark.parametrize("vehicle", ["Rhino", "Land Speeder"])
def test_a_mine_only_glances_the_rear_of_a_vehicle_even_a_skimmer(vehicle):
    t = decoy(4, "across", astartes(vehicle, at=(10, 22))).move(0, (11, 0), dice=[4, 6, 1])
    assert t.alive(0) and "glanc" in " ".join(t.log).lower()


def test_a_booby_trap_goes_off_once_when_its_owner_chooses():
    t = decoy(4, "trap").move(0, (1, 0))
    assert (t.pending.kind, t.pending.player) == ("booby trap", 1)
    t.do("pass").turn(1)
    t.do("spring", dice=[2])
    assert (t.left(0), booby_traps(t.play), t.rolls("save")) == (1, [], [])


@pytest.mark.parametrize("mission", ["recon", "meat-grinder"])
def test_infiltrators_deploy_last_anywhere_eighteen_inches_from_the_enemy(mission):
    def play(given):
        t = staged(given, [scouts(slot="Heavy Support"), marines()], marines())
        asked = set_up(t, WE_WIN * 3, zone=str(TOP))
        region = regions(asked, 0)[-1]
        assert region.distance(t[3].body.outline) >= 18
        return deployed(t, asked)[-1], region.bounds[3] > 18

    assert both(mission, "infiltrators", play) == (((0, "Heavy Support"), True), ((0, "Troops"), False))


@pytest.mark.parametrize(("answer", "order"), [("first", [0, 1]), ("second", [1, 0])])
def test_the_winner_of_a_roll_says_whose_infiltrators_go_first(answer, order):
    t = staged("recon", scouts(), scouts())
    assert [side for side, _ in deployed(t, set_up(t, [*WE_WIN * 2, 1, 6, *WE_WIN], infiltrators=answer))] == order


def test_at_night_infiltrators_get_one_free_move():
    def play(mission):
        t = staged(mission, [scouts(), marines()], marines())
        return [(each.actor, each.march.allowance) for each in set_up(t, WE_WIN * 2) if each.kind == "move"]

    assert both("night-fight", "infiltrators", play) == ([(0, 6)], [])


@pytest.mark.parametrize(("dice", "seen"), [([3, 3], False), ([3, 4], True)])
def test_night_fighting(dice, seen):
    def play(mission):
        t = staged(mission, marines(2), boyz(gap=20))
        t.dice += dice
        return t.aim().pending.why_not({"weapon": "best", "targets": [2]}) is None, len(t.dice)

    assert both("night-fight", "night fighting", play) == ((seen, 0), (True, 2))


def test_obstacles_are_d3_and_three_sections_of_each():
    def play(mission):
        t = staged(mission, marines(), marines())
        set_up(t, [*WE_WIN, 3, 6])
        return [[each.body.hull[0] for each in works(t.play, work)] for work in ("razorwire", "tank trap")]

    assert both("rearguard", "obstacles", play) == ([[6] * 5, [6] * 6], [[], []])


@pytest.mark.parametrize(
    ("name", "wire", "traps"),
    [
        ("Space Marine", "slowed", "free"),
        ("Rhino", "free", "stopped"),
        ("Dreadnought", "free", "stopped"),
        ("Land Speeder", "free", "free"),
        ("Assault Marine", "free", "free"),
    ],
)
def test_what_obstacles_hinder(name, wire, traps):
    def fate(work):
        t = staged("rearguard", astartes(name), marines(at=(60, 40)))
        far = 12 if name == "Rhino" else 6
        build(t, work, 10 + far / 2, 24, UPRIGHT), build(t, work, 10 + far / 2, 18, UPRIGHT)
        build(t, work, 10 + far / 2, 30, UPRIGHT)
        try:
            t.move(0, (far, 0), dice=[6, 6])
        except IllegalAnswer:
            return "stopped"
        return "free" if len(t.dice) == 2 else "slowed"

    assert (fate("razorwire"), fate("tank trap")) == (wire, traps)


@pytest.mark.parametrize(("die", "gone"), [(1, False), (2, True)])
def test_only_a_penetrating_hit_destroys_a_tank_trap(die, gone):
    t = staged("rearguard", marines(1, "lascannon", without=["boltgun"]), marines(at=(60, 47)))
    trap = build(t, "tank trap", 20, 24, UPRIGHT)
    assert is_alive(t.shoot(trap.id, [6, die])[trap.id]) != gone


def test_preliminary_bombardment():
    def play(mission):
        t = staged(mission, marines(), [guardsmen(5), guardsmen(5, slot="Elites")])
        set_up(t, [*WE_WIN, 6, 3, 4, 5, 1, 6, 5, *WE_WIN])
        return t.left(1), "pinned" in t[1].tokens or "pinned" in t[5].tokens

    assert both("bunker-assault", "preliminary bombardment", play) == ((3, True), (5, False))


@pytest.mark.parametrize(("choice", "last_turn"), [("second", 1), ("first", 2)])
def test_a_bombardment_pins_until_the_end_of_the_units_own_first_turn(choice, last_turn):
    t = staged("bunker-assault", marines(), guardsmen(5, tokens={"pinned": 2}))
    t.state.notes["turn"] = (0,)
    t.steps(preparation.set_up(len(t.rules.mission.setup) - 1), dice=WE_WIN)
    t.battle.answer(choice)
    first_turn = next(step.after for step in t.battle.controller.history if step.after.notes["turn"] == (1,))
    assert first_turn.models[1].tokens["pinned"] == last_turn


def test_a_bombardment_spares_vehicles_but_not_passengers_or_obstacles():
    t = staged("blitz", marines(), [astartes("Rhino"), marines(3, aboard=1), marines(2, at=(40, 5))])
    enter(t.play, unit_models(t, 3), Hold(build(t, "bunker", 40, 40)))
    wire, trap = build(t, "razorwire", 30, 10), build(t, "tank trap", 30, 14)
    t.steps(bombard(0), dice=[6, 5, 6, 5, 1, 2, 1, 1])
    assert (t.left(2), t.left(3), wire.on_table, trap.on_table, t.dice) == (2, 2, False, True, [])


@pytest.mark.parametrize(("round", "needs"), [(4, 2), (5, 3), (6, 4), (7, 5), (8, 6), (9, 6)])
def test_random_game_length(round, needs):
    def play(mission):
        ends = [end_of_turn(staged(mission, marines(), marines()), round, dice=[face]) for face in (needs - 1, needs)]
        return [bool(t.state.result) for t in ends]

    assert both("patrol", "random game length", play) == ([True, False], [round >= 6] * 2)
    assert not end_of_turn(staged("patrol", marines(), marines()), 3).state.result


@pytest.mark.parametrize(("round", "needs"), [(2, 4), (3, 3), (4, 2), (5, 2)])
def test_reserves_are_rolled_for_one_by_one_and_have_to_come_on(round, needs):
    t = hold(staged("patrol", [marines(), marines(), marines()], marines()), 1, 2)
    t.turn(0, [needs - 1, needs], round)
    assert (t.pending.kind, t.pending.actor, t.options) == ("arrive", 2, [])
    t.do(t.pending.default)
    assert ("moved" in t[2].tokens, t.pending.models, t[1].status) == (True, (0,), Status.WAITING)


def test_no_reserves_come_in_the_first_turn():
    assert hold(staged("patrol", [marines(), marines()], marines()), 1).turn(0).pending.kind == "mover"


def test_a_transport_and_its_unit_have_one_reserve_roll():
    t = hold(staged("patrol", [marines(5), astartes("Rhino", carries=0, at=(30, 5))], marines()), 0, 1)
    t.turn(0, [4], round=2).do("aboard")
    t.do(t.pending.default)
    assert (t[5].on_table, t[0].tokens["aboard"], t[5].body.y < 12) == (True, 5, True)


def test_without_the_reserves_rule_those_held_back_can_only_deep_strike():
    kinds = both("bunker-assault", "reserves", lambda mission: dropping(mission).pending.kind)
    assert kinds == ("arrival", "deep strike")


def test_sustained_attack():
    def play(mission):
        ours = [marines(2), marines(slot="HQ"), marines(slot="Elites"), astartes("Rhino", at=(30, 5)), marines()]
        t = kill(staged(mission, ours, marines(at=(60, 40))), 0, 1, 2, 3, 4).turn(0, round=2)
        while t.pending.kind == "arrive":
            region = t.pending.march.region
            ways = [(36, 1), (1, 30), (71, 30), (1, 40), (36, 47)]
            assert [covers(region, *at) for at in ways] == [True, True, True, False, False]
            t.do(t.pending.default)
        return [t.left(unit) for unit in range(4)]

    assert both("meat-grinder", "sustained attack", play) == ([2, 0, 0, 0], [0, 0, 0, 0])


def test_the_defenders_of_a_sustained_attack_stay_dead():
    assert kill(staged("meat-grinder", marines(), [marines(), marines()]), 1).turn(1, round=2).left(1) == 0


@pytest.mark.parametrize(("dead", "left"), [((0, 1), 2), ((0, 1, 2), 0)])
def test_broken_troops_under_half_strength_may_be_taken_off_to_come_again(dead, left):
    t = kill(staged("meat-grinder", guardsmen(4), marines(at=(60, 40))), *dead)
    assert t.steps(break_for_the_test(0), dice=[1, 1]).left(0) == left


def test_victory_points():
    def play(mission):
        return winner(kill(staged(mission, marines(), marines(2)), 1))

    assert both("patrol", "victory points", play) == (0, None)


@pytest.mark.parametrize(
    ("theirs", "dead", "worth"),
    [
        (marines(5), (1, 2), 0),
        (marines(4), (1, 2), 20),
        (marines(5), (1, 2, 3, 4), 25),
        (marines(5), (1, 2, 3, 4, 5), 50),
        (marines(5, tokens=["fleeing"]), (), 50),
        (astartes("Rhino", tokens=["immobile"], points=50), (), 25),
        (astartes("Rhino", tokens=["lost 0"], points=50), (), 25),
        (astartes("Rhino", tokens=["stunned"], points=50), (), 0),
        (astartes("Rhino", tokens=["wreck"], points=50), (), 50),
        (astartes("Land Speeder", 2, tokens=["immobile"], points=50), (1,), 75),
    ],
)
def test_what_a_unit_is_worth(theirs, dead, worth):
    assert victory_points(kill(staged("patrol", marines(), theirs), *dead).play, 0) == worth


@pytest.mark.parametrize(("name", "wounds", "worth"), [("Commander", 1, 30), ("Force Commander", 2, 0)])
def test_a_character_on_half_wounds_is_worth_half(name, wounds, worth):
    t = staged("patrol", marines(), astartes(name, points=60))
    t[1].wounds = wounds
    assert victory_points(t.play, 0) == worth
