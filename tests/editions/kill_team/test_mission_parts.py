from itertools import pairwise

import pytest
import shapely

from tests.skirmish import BOY, MARINE, Skirmish, model
from wargame.editions.kill_team.scoring import victory_points
from wargame.editions.kill_team.zones import zones
from wargame.engine.battle import Battle
from wargame.errors import DataError
from wargame.files.setups import Choices
from wargame.table.geometry import flat, gap

ZONES = {"division": (0,), "zones": (0, 1)}
NEXT_ROUND = [6, 6, 1, 1]
FAR = model(BOY, at=(30, 20))


def battle_of(mission, *sides, **more):
    return Skirmish(*sides, mission=mission, notes=ZONES | more.pop("notes", {}), **more)


def points(t):
    return [victory_points(t.scene, side) for side in range(len(t.state.sides))]


def deployed(mission, teams=(), seed=1):
    battle, order = Battle(Choices(mission=mission, teams=teams).rules(), seed), []
    while battle.state.round == 0:
        order += [battle.pending.player] if battle.pending.kind == "deploy" else []
        battle.answer(battle.pending.default)
    return battle.view(None), order


def test_aerial_strike_lands_the_attacker_after_the_defender_in_the_rolled_quarters():
    view, order = deployed("aerial-strike")
    assert order == sorted(order, reverse=True)
    assert all(gap(a.body, b.body) > 4 for a in view.team(0) for b in view.team(1))
    events = [
        event for event in view.events() if getattr(event, "label", "").startswith("Quarter") or event.type == "move"
    ]
    drops = [(a.dice[0], b.path[0]) for a, b in pairwise(events) if a.type == "roll" and a.dice[0] < 5]
    assert drops
    assert all(rolled == 1 + (x > 15) + 2 * (y > 11) for rolled, (x, y, _) in drops)


def test_aerial_strike_destroys_on_five_within_an_inch_and_scores_specialists():
    marines = [model(MARINE), model(MARINE, at=(5, 3)), model(MARINE, at=(5, 18))]
    boys = [FAR, model(BOY, wounds=0, specialism="Combat"), model(BOY, wounds=0)]
    t = battle_of("aerial-strike", marines, boys, phase="End", round=5, markers=[(6, 11), (6, 3), (7, 18)], dice=[5, 4])
    assert (points(t), t.state.result.winner) == ([3, 4], 1)


@pytest.mark.parametrize(("dice", "left", "winner"), [([5, 5], 3, 0), ([6], 1, 0), ([5, 6], 1, 1)])
def test_search_and_rescue_finds_on_a_six_and_the_rescuer_wins_otherwise(dice, left, winner):
    markers = [(6, 11), (31, 20), (20, 5)]
    t = battle_of(
        "search-and-rescue", model(MARINE), FAR, phase="Movement End", round=5, markers=markers, dice=dice
    ).finish()
    assert (len(t.state.markers), t.state.result.winner, t.dice_left) == (left, winner, 0)


def test_lines_of_battle_needs_the_whole_base_over_the_defenders_edge():
    marines = [model(MARINE, at=(34.7, 5)), model(MARINE, at=(34.5, 11))]
    t = battle_of("lines-of-battle", marines, model(BOY, at=(5, 5)), phase="Movement End", round=6).do(0, "leave", 1)
    assert "leave" not in t.options
    t.do("advance", "leave", dice=[1]).finish()
    assert (points(t), t.state.result.winner) == ([2, 0], 0)


def test_the_defender_picks_any_edge_and_the_attacker_gets_the_opposite():
    battle = Battle(Choices(mission="lines-of-battle").rules(), 1)
    assert (battle.pending.player, len(battle.pending.options)) == (1, 4)
    battle.answer("top")
    assert [zone.bounds for zone in zones(battle.view(0))] == [(0, 16, 30, 22), (0, 0, 30, 6)]


def test_disrupt_supply_lines_puts_three_markers_in_the_defenders_half():
    view, _ = deployed("disrupt-supply-lines")
    right = zones(view)[1].centroid.x > 15
    assert [(marker.point[0] >= 15) == right for marker in view.state.markers] == [True] * 3


def test_disrupt_supply_lines_scores_markers_and_a_broken_enemy():
    t = battle_of(
        "disrupt-supply-lines", model(MARINE), FAR, phase="End", round=6, markers=[(6, 11), (31, 20)], broken=[0]
    )
    assert (points(t), t.state.result.winner) == ([3, 4], 1)


@pytest.mark.parametrize(("others", "winner"), [([], 1), ([model(BOY, at=(20, 3), has="shaken")], 0)])
def test_ambush_ends_when_no_defender_can_act_and_needs_more_than_half_to_escape(others, winner):
    t = battle_of("ambush", model(MARINE, at=(30, 3)), [model(BOY, at=(3, 11)), *others], phase="Movement End")
    assert t.until("move", 1).do(1, "leave").finish().state.result.winner == winner


def test_feint_scores_standing_markers_against_specialists_and_breaking():
    boys = [FAR, model(BOY, wounds=0, specialism="Leader")]
    t = battle_of("feint", model(MARINE), boys, phase="End", round=6, markers=[(20, 3)], broken=[1])
    assert (points(t), t.state.result.winner) == ([2, 2], 1)
    assert len(deployed("feint")[0].state.markers) == 6


def test_assassinate_ends_at_once_and_the_leader_deploys_near_the_centre_of_its_zone():
    t = battle_of("assassinate", model(MARINE), [model(BOY, gap=15, specialism="Leader"), FAR])
    assert t.act().attack("boltgun", 1, dice=[6, 6, 1, 6]).state.result.winner == 0
    assert t.pending is None
    view, _ = deployed("assassinate")
    leader = next(each for each in view.team(1) if view.rules.cards[each.card].leader)
    assert flat(leader.body.point, zones(view)[1].centroid.coords[0]) + leader.body.radius <= 5.01


@pytest.mark.parametrize(
    ("specialism", "other", "scored"),
    [
        (None, FAR, 1),
        ("Leader", FAR, 3),
        (None, model(BOY, at=(5, 8)), 0),
        (None, model(BOY, at=(5, 8), has="shaken"), 1),
    ],
)
def test_a_prisoner_needs_no_steady_enemy_near_the_captor(specialism, other, scored):
    t = battle_of(
        "take-prisoners",
        model(MARINE),
        [model(BOY, gap=0, specialism=specialism), other],
        phase="Fight",
        dice=[6, 6, 1, 6],
    )
    assert points(t)[0] == scored


def test_recover_intelligence_banks_points_each_round():
    markers = [(20, 11), (10, 5.5), (30, 5.5), (30, 16.5), (10, 16.5)]
    marines = [model(MARINE, at=(x + 1, y)) for x, y in markers[:3]]
    t = battle_of(
        "recover-intelligence", marines, model(BOY, at=(31, 16.5)), phase="End", markers=markers, dice=NEXT_ROUND
    )
    assert points(t) == [3 + 1 + 2, 1]


def test_terror_tactics_scores_two_for_leaving_by_the_far_edge_only():
    marines = [model(MARINE, at=(36, 5)), model(MARINE, at=(2, 11))]
    t = battle_of("terror-tactics", marines, FAR, phase="Movement").do(0, "leave", 1)
    assert (points(t), "leave" in t.options) == ([2, 0], False)


@pytest.mark.parametrize("count", [3, 4])
def test_three_or_four_have_zones_16_by_6_centred_on_the_edges_of_a_large_table(count):
    view, order = deployed("take-prisoners", ["orks"] * count)
    assert view.rules.setup.battlefield.size == (44, 30)
    assert {zone.bounds for zone in zones(view)} <= {(0, 7, 6, 23), (38, 7, 44, 23), (14, 0, 30, 6), (14, 24, 30, 30)}
    assert sorted(order[:count]) == list(range(count))


@pytest.mark.parametrize("count", [3, 4])
def test_covert_war_divides_the_table_equally(count):
    shapes = zones(deployed("covert-war", ["grey-knights"] * count)[0])
    assert [zone.area for zone in shapes] == pytest.approx([44 * 30 / count] * count)
    assert shapely.union_all(shapes).area == pytest.approx(44 * 30)


def test_a_narrative_mission_refuses_a_third_team():
    with pytest.raises(DataError, match="Ambush is for 2 players"):
        Choices(mission="ambush", teams=["orks"] * 3).rules()


def test_the_defender_deploys_in_any_order_in_assassinate():
    battle = Battle(Choices(mission="assassinate").rules(), 1)
    while (battle.pending.kind, battle.pending.player) != ("deploy", 1):
        battle.answer(battle.pending.default)
    assert len(battle.pending.models) == 13


def test_the_cache_is_found_only_after_the_scouts_have_moved():
    rules, counts = Choices(mission="covert-war", switches={"scouting": "on"}).rules(), set()
    for seed in range(8):
        battle, seen = Battle(rules, seed), None
        while battle.state.round == 0:
            seen = len(battle.state.markers) if battle.pending.kind == "scout" else seen
            battle.answer(battle.pending.default)
        counts.add((seen, len(battle.state.markers)))
    assert counts == {(2, 2), (2, 1)}
