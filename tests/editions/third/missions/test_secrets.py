"""A hidden set-up, and Breakout's two forces, never reach the other side before they are revealed."""

import json

import pytest

from tests.army import guardsmen, marines
from tests.conformance import asked, restored
from tests.editions.third.missions.staging import staged
from wargame.editions.third.hiding import own_markers
from wargame.engine.battle import Battle
from wargame.engine.views import View
from wargame.files.setups import Choices

SPOTS = {
    "blitz": [(30, 2), (45, 2), (45, 46), (30, 46)],
    "rearguard": [(10, 40), (20, 40), (30, 40), (40, 40)],
    "ambush": [(60, 10), (60, 20), (60, 30), (60, 40)],
}


def battle(mission):
    hider = [guardsmen(2), guardsmen(3), guardsmen(4), guardsmen(5, slot="Heavy Support")]
    sides = (hider, [marines(2), marines()])
    return Battle(staged(mission, *(sides if mission == "ambush" else sides[::-1])).rules, 3)


def seen(battle, player):
    view, rules = battle.view(player), battle.rules
    decision = view.decision
    return (
        view.state,
        view.events(),
        json.dumps(view.to_json()),
        [(rules.squads(view, side), rules.tally(view, side), rules.standing(view, side)) for side in (0, 1)],
        rules.objectives(view),
        [(zone.region.wkt, *zone[1:]) for zone in rules.zones(view)],
        view.deciding,
        decision and (decision.title, decision.prompt, decision.options, decision.default),
        view.imagine(1).state,
    )


def secret_answer(battle, mission, other_way):
    """The other way has the markers in the opposite order, and keeps one more unit in reserve."""
    decision = battle.pending
    if decision.kind == "divide":
        return str(int(other_way))
    done = len(own_markers(battle.controller.play, decision.player))
    if decision.shape == "place":
        return {"at": [*SPOTS[mission][3 - done if other_way else done], 0]}
    return "reserve" if other_way and not done else "here"


def has_secrets(battle):
    return any(side.secrets for side in battle.state.sides)


def watched(mission, other_way):
    """All that the enemy and an onlooker see up to the revelation, and the secrets as the enemy last decides."""
    played, enemy, sights, secrets = battle(mission), int(mission == "ambush"), [], None
    while secrets is None or has_secrets(played):
        if (now := [seen(played, enemy), seen(played, None)]) not in sights:
            sights.append(now)
        if has_secrets(played) and played.pending.player == enemy:
            secrets = played.state.sides[1 - enemy].secrets.copy()
        decision = played.pending
        played.answer(secret_answer(played, mission, other_way) if decision.secret else decision.default)
    return sights, secrets


@pytest.mark.parametrize("mission", ["ambush", "blitz", "rearguard", "breakout"])
def test_the_enemy_sees_the_same_whichever_unit_is_where(mission):
    (sights, secrets), (other_sights, other_secrets) = watched(mission, False), watched(mission, True)
    assert secrets != other_secrets
    assert sights == other_sights


def test_the_owner_sees_which_unit_is_under_each_marker():
    played = battle("blitz")
    while not played.state.markers:
        played.answer(played.pending.default)
    names = [{each.name for each in played.rules.objectives(played.view(side))} for side in (0, 1)]
    assert names == [{"Hidden marker"}, {unit.name for unit in played.rules.units if unit.side == 1}]


@pytest.mark.parametrize("mission", ["ambush", "blitz", "rearguard", "breakout"])
def test_either_side_can_imagine_the_battle_at_every_point_of_the_set_up(mission):
    played = battle(mission)
    while not played.state.round or has_secrets(played) or played.state.markers:
        for player in (0, 1):
            view = View.from_json(played.rules, json.loads(json.dumps(played.view(player).to_json())))
            imagined = view.imagine(player)
            if played.pending.player == player:
                assert asked(imagined) == asked(played)
                assert has_secrets(imagined) >= has_secrets(played)
            if played.pending.kind in ("deploy", "arrive", "hide") and played.pending.player == player:
                while not imagined.state.round or imagined.state.markers:
                    imagined.answer(imagined.pending.default)
                assert imagined.controller.play.team(0) and imagined.controller.play.team(1)
        played.answer(played.pending.default)


def test_a_guess_puts_no_unit_on_the_table_that_may_not_start_there():
    played = Battle(staged("blitz", marines(), [marines(), marines(slot="Fast Attack")]).rules, 1)
    while not played.state.markers:
        played.answer(played.pending.default)
    guessed = own_markers(played.view(0).imagine(1).controller.play, 1)
    assert {each.unit.slot: each.there for each in guessed} == {"Troops": True, "Fast Attack": False}


def test_a_save_keeps_the_secrets():
    played = Battle(Choices("40k-third", "ambush", ["orks-500", "space-marines-500"]).rules(seed=1), 1)
    while not played.state.markers:
        played.answer(played.pending.default)
    assert restored(played).state.sides[0].secrets == played.state.sides[0].secrets != {}
