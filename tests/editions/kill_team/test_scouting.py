import pytest

from tests.skirmish import BOY, INTERCESSOR, MARINE, Skirmish, barricade, model, patch
from wargame.engine.battle import Battle
from wargame.engine.views import View
from wargame.files.setups import Choices

SLIME = {"kind": "dangerous", "outline": [[7, 9], [10, 9], [10, 13], [7, 13]]}


def scouting(first, second, dice=(), phase="Scouting Scouts Movement", marines=None, boys=None, **more):
    t = Skirmish(marines or model(INTERCESSOR), boys or model(BOY, gap=20), phase=phase, **more)
    return t.do(first, second, dice=dice)


def test_a_strategy_is_hidden_until_all_have_chosen():
    views = []
    for choice in ("plant-traps", "disarm-traps"):
        t = Skirmish(model(MARINE), model(BOY, gap=20), phase="Scouting").do(choice)
        views.append((t.battle.view(1).to_json(), t.battle.view(1).events()))
    assert views[0] == views[1]
    assert t.battle.view(1).imagine(1).state.sides[0].secrets.keys() == {"strategy"}


def trapped():
    return scouting("eliminate-sentries", "plant-traps", [1], terrain=[barricade(9), barricade(30)]).do("piece:0")


def test_a_trap_is_hidden_from_the_enemy_but_a_guess_has_one():
    t = trapped()
    assert not t.battle.view(0).state.sides[1].secrets
    assert not t.rules.zones(t.battle.view(0))
    assert len(t.rules.zones(t.battle.view(1))) == 1
    assert not any("Trapped" in getattr(event, "text", "") for event in t.battle.view(0).events())
    guesses = {next(iter(t.battle.view(0).imagine(seed).state.sides[1].secrets)) for seed in range(12)}
    assert guesses == {"trap 0", "trap 1"}


def test_a_trap_springs_within_an_inch_wounds_on_a_one_and_stays_dangerous():
    assert not trapped().do(0, (7.1, 11)).rolls[1:]
    t = trapped().do(0, (7.4, 11), dice=[1])
    assert (t.health(0), t.state.sides[1].secrets, t.battle.undo_depth) == ((1, 0), {}, 0)
    t = Skirmish(model(MARINE), model(BOY, gap=20), phase="Movement", terrain=[barricade(9)], notes=t.state.notes).do(0)
    assert t.pending.reach.route([(8, 11, 0)]).cost == pytest.approx(3.8, abs=0.05)
    assert t.do((8, 11), dice=[2]).rolls == [("Terrain 2+", 2)]


def test_a_view_without_the_traps_replays_in_another_process():
    t = trapped().do(0, "advance", dice=[3])
    assert View.from_json(t.rules, t.battle.view(0).to_json()).decision.kind == "advance"


def test_only_small_passable_pieces_can_be_trapped():
    terrain = [barricade(9), patch("difficult", 12, 14), SLIME | {"kind": "impassable"}]
    assert scouting("plant-traps", "eliminate-sentries", [6], terrain=terrain).options == ["piece:0", "pass"]


def test_disarming_cancels_the_traps():
    assert scouting("disarm-traps", "plant-traps", terrain=[barricade(9)]).pending.kind == "move"


def test_scouted_ground_does_not_slow_and_its_wounds_are_ignored_on_five():
    t = scouting("scout-out-terrain", "disarm-traps", [1], terrain=[SLIME]).do("piece:0")
    assert t.do(0, (11, 11), dice=[1, 5]).health(0) == (2, 0)
    assert t[0].body.x == 11


def test_a_fifth_of_the_team_takes_forward_positions():
    marines = [model(MARINE, at=(5, y)) for y in range(2, 20, 3)]
    t = scouting("take-forward-positions", "disarm-traps", marines=marines)
    assert t.do(0).why_not((11.1, 2))
    assert t.do((11, 2), 1, (11, 5)).pending.kind == "move"


def test_rivals_roll_off_for_forward_positions():
    t = scouting("take-forward-positions", "take-forward-positions", [2, 5], phase="Scouting Scouts")
    assert t.pending.player == 1
    assert t.do("end").over


def test_sentries_shoot_only_at_those_that_moved_up():
    boys = [model(BOY, gap=15), model(BOY, at=(15, 3))]
    t = scouting("eliminate-sentries", "take-forward-positions", boys=boys, marines=model(MARINE)).do(1, (18, 11))
    assert t.do(0).pending.targets("boltgun") == [1]
    assert scouting("eliminate-sentries", "disarm-traps").pending.kind == "move"


def test_models_set_aside_deploy_last():
    battle = Battle(Choices(switches={"scouting": "on"}).rules(), 1)
    placed, aside = [], None
    while battle.state.round == 0:
        decision = battle.pending
        answer = (
            ("scout-out-enemy-forces", "disarm-traps")[decision.player]
            if decision.kind == "strategy"
            else decision.default
        )
        aside = answer if decision.kind == "set aside" else aside
        placed += [answer["model"]] if decision.kind == "deploy" else []
        battle.answer(answer)
    assert len(aside) == 2
    assert set(placed[-2:]) == set(aside)


def test_there_is_no_scouting_unless_switched_on_and_the_mission_has_it():
    def scouts(mission, switch):
        battle, kinds = Battle(Choices(mission=mission, switches={"scouting": switch}).rules(), 1), set()
        while battle.state.round == 0:
            kinds.add(battle.pending.kind)
            battle.answer(battle.pending.default)
        return "strategy" in kinds

    assert [scouts("feint", "on"), scouts("feint", "off"), scouts("aerial-strike", "on")] == [True, False, False]


def test_half_planted_traps_are_not_in_the_enemys_view():
    t = scouting("plant-traps", "eliminate-sentries", [6], terrain=[barricade(9), barricade(30)]).do("piece:1")
    assert not t.battle.view(1).to_json()["answers"]


def test_a_copy_of_an_imagined_battle_keeps_its_guesses():
    imagined = trapped().battle.view(0).imagine(1)
    assert imagined.copy().state.sides[1].secrets == imagined.state.sides[1].secrets != {}


def test_a_trap_does_not_reach_a_floor_high_above_it():
    outline = [[2, 2], [14, 2], [14, 20], [2, 20]]
    terrain = [{"kind": "ruin", "outline": outline, "floors": [{"outline": outline, "height": 6}]}, barricade(9)]
    t = Skirmish(
        model(MARINE, at=(6, 11, 6)),
        model(BOY, gap=20),
        phase="Movement",
        terrain=terrain,
        secrets={1: {"trap 1": (1,)}},
    )
    assert t.do(0, (11, 11, 6)).state.sides[1].secrets


def test_sentries_shoot_as_in_the_shooting_phase():
    sides = model(MARINE), model(BOY, gap=9)
    t = Skirmish(*sides, phase="Environment Scouting Scouts", switches={"sector-imperialis": "on"}, dice=[3])
    assert t.do("eliminate-sentries", "take-forward-positions", 1, (14, 11), 0).card("boltgun", 1)["Hit"] == "4+"
