"""Ladders, trees, maps and narratives: what follows from each result, and who wins."""

from random import Random

import pytest

from tests.campaigning import enter, invented, reloaded, settle, until
from tests.editions.third.campaign.warring import GUARD, MARINES, ORKS, THIRD, ladder, next_rules, war
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight, Selection
from wargame.editions.third.campaign.picking import Picker
from wargame.editions.third.morale import leadership
from wargame.editions.third.recruitment import breaches
from wargame.editions.third.words import Slot
from wargame.engine.battle import Battle
from wargame.engine.scene import Scene
from wargame.engine.state import Status
from wargame.files.charters import Entering, entrant
from wargame.files.library import library

THREE = (MARINES, ORKS, GUARD)
SHELVES = library(THIRD)


def win(campaign, *winners):
    for winner in winners:
        enter(campaign, winner)
        settle(campaign)
    return campaign


def terms(campaign):
    until(campaign, Selection)
    return campaign.run.world.battle.sides


def test_a_battle_has_its_plans_mission_roles_points_and_table():
    campaign = ladder({"mission": "Blitz", "attacker": "defenders", "points": 600, "battlefield": "ash-ridge"})
    campaign.charter = campaign.run.charter = campaign.charter.model_copy(update={"battlefield": ""})
    fight = until(campaign, Fight)
    assert (fight.rules.title, fight.seats, fight.rules.setup.battlefield.name) == ("Blitz", (1, 0), "Ash Ridge")
    assert [force.team.points for force in fight.rules.forces] == [600, 600]


def test_armies_are_as_large_as_the_largest_that_entered():
    assert [side.points for side in terms(ladder(teams=(MARINES, "orks-1000")))] == [1000, 1000]


def test_extra_points_last_for_one_battle_unless_they_are_lasting():
    campaign = win(ladder({"winner": {"points": 70}, "loser": {"percent": -10, "lasting": True}}, {}, {}), 1)
    assert [force.team.points for force in next_rules(campaign).forces] == [450, 570]
    assert [side.points for side in terms(win(campaign, None))] == [450, 500]


def test_heavy_support_choices():
    campaign = ladder({"winner": {"heavy_support": 1}, "loser": {"heavy_support": -3}}, {"mission": "take-and-hold"})
    assert [side.chart[Slot.HEAVY] for side in terms(win(campaign, 1))] == [(0, 0), (0, 4)]
    assert not any(unit.slot is Slot.HEAVY for unit in next_rules(campaign).units if unit.side == 0)


def test_leadership():
    def nerve(winner):
        rules = next_rules(win(ladder({"winner": {"leadership": 1}}, {}), winner))
        mob = next(unit for unit in rules.units if unit.side == 1 and unit.slot is Slot.TROOPS)
        return leadership(Scene(rules, rules.first_state()), mob)[0]

    assert nerve(1) == nerve(0) + 1


@pytest.mark.parametrize("mission", ["cleanse", "take-and-hold"])
def test_delayed_units_miss_the_first_turn_and_are_rolled_for_later(mission):
    rules = next_rules(win(ladder({"loser": {"delayed": 2}}, {"mission": mission}), 1))
    battle, late = Battle(rules, 2), [unit for unit in rules.units if unit.delayed]

    def waiting_after(round):
        while battle.pending and battle.state.round <= round:
            passing = battle.pending.kind in ("mover", "shooter")
            battle.answer("end" if passing else battle.pending.default)
        return [
            unit
            for unit in rules.units
            if unit.side == 0 and battle.state.models[unit.models[0]].status is Status.WAITING
        ]

    assert len(rules.setup.fortunes[0].delayed) == 2
    assert waiting_after(1) == late
    assert len(waiting_after(4)) < len(late)


def test_a_draw_has_no_consequences():
    campaign = win(ladder({"winner": {"points": 70}, "loser": {"points": -70}}, {}), None)
    assert [side.points for side in terms(campaign)] == [500, 500]


@pytest.mark.parametrize(("results", "winner"), [((0, 0, 1), 1), ((1, 1, None), 1)])
def test_the_last_battle_of_a_ladder_decides_it_or_else_the_standings(results, winner):
    assert win(ladder({}, {}, {}), *results).ending.winner == winner


def tree():
    first = {"if_attacker_wins": "B", "if_defender_wins": "C"}
    return ladder(first, {"if_defender_wins": "A"}, {}, kind="tree", length=4)


@pytest.mark.parametrize(("results", "site"), [((0,), "B"), ((1,), "C"), ((None,), "C"), ((0, 1), "A")])
def test_a_tree_follows_the_result(results, site):
    campaign = win(tree(), *results)
    atlas = campaign.course.atlas(campaign.run)
    assert [each.name for each in atlas.sites if each.current] == [site]
    assert atlas.links == ((0, 1), (0, 2), (1, 0))


def test_a_tree_ends_at_a_missing_link_or_after_its_length():
    assert win(tree(), 0, 0).ending.winner == 0
    assert "spent after 4 battles" in win(tree(), 0, 1, 0, 1).ending.reason


def test_allies_take_turns_and_share_the_consequences():
    campaign = ladder({"winner": {"points": 50}}, {}, teams=THREE)
    assert [match.seats for match in campaign.pending.matches] == [(0, 1), (2, 1)]
    assert [(side.seat, side.points) for side in terms(win(campaign, 0))] == [(2, 550), (1, 500)]


def test_an_alliance_that_has_lost_everyone_gets_a_player_from_the_other():
    campaign = ladder(teams=THREE)
    campaign.answer({"do": "drop", "seat": 1})
    assert until(campaign, Fight).seats == (0, 2)
    assert campaign.course.status(campaign.run, 2) == "Defenders"


def strip(length=4, teams=(MARINES, ORKS)):
    """Six territories in a row, with a border from 1 to 3 as well."""
    sites = [
        {"name": f"T{n}", "mission": "cleanse", "at": [n / 5, 0], "borders": [f"T{n - 1}"] * (n > 0)} for n in range(6)
    ]
    sites[1] |= {"borders": ["T0", "T3"]}
    sites[4] |= {"advantage": {"leadership": 1}}
    return war({"kind": "map", "length": length, "territories": sites}, teams)


def shared_out(length=4):
    """The first player has 0 to 2, and the second 3 to 5."""
    campaign = strip(length)
    campaign.answer(0)
    for seat, site in ((0, "0"), (1, "5"), (0, "2")):
        assert campaign.pending.seat == seat
        campaign.answer(site)
    return campaign


def test_claims_and_attacks_go_along_borders():
    campaign = shared_out()
    assert campaign.run.world.holders == {0: 0, 1: 0, 2: 0, 3: 1, 4: 1, 5: 1}
    win(campaign, 1).answer(0)
    assert (campaign.pending.seat, [option.site for option in campaign.pending.options]) == (1, [1, 2])


def test_neighbouring_land_gives_support_and_its_advantage():
    assert [(side.points, side.leadership) for side in terms(shared_out())] == [(525, 0), (500, 1)]


@pytest.mark.parametrize(("winner", "holder"), [(0, 0), (1, 1), (None, 1)])
def test_only_a_win_takes_a_territory(winner, holder):
    campaign = win(shared_out(), winner)
    assert campaign.course.atlas(campaign.run).sites[3].holder == holder


def test_three_quarters_of_the_map_win_at_once():
    campaign = win(shared_out(9), 0, 0)
    assert not campaign.ending
    assert win(campaign, 0).ending.winner == 0


def test_a_maps_last_round_is_played_out():
    campaign = win(shared_out(1), 1)
    assert not campaign.ending
    assert win(campaign, 1).ending.winner == 1


def test_a_latecomer_lands_anywhere_and_a_leavers_land_is_shared():
    campaign = win(shared_out(9), 1, 0)
    campaign.join(entrant(THIRD, Entering(GUARD, "recruit")))
    campaign.answer(0)
    assert (campaign.pending.seat, len(campaign.pending.options)) == (2, 6)
    settle(win(campaign, None))
    campaign.answer({"do": "drop", "seat": 1})
    until(campaign, Fight)
    assert [campaign.run.world.holders[site] for site in (3, 4, 5)] == [2, 2, 2]


def test_the_players_of_a_narrative_choose_each_battle():
    campaign = war("tale-of-war")
    for answer in (0, "ambush", "1", "150", "1:0"):
        campaign.answer(answer)
    fight = until(campaign, Fight)
    assert (fight.rules.title, fight.seats) == ("Ambush", (1, 0))
    assert [force.team.points for force in fight.rules.forces] == [750, 825]


def test_a_narrative_ends_with_the_finale_whenever_it_is_called():
    campaign = win(war("tale-of-war"), 0)
    campaign.answer(len(campaign.pending.matches) - 1)
    assert win(campaign, 1).ending.winner == 1


@pytest.mark.parametrize("plan", SHELVES.plans.ids())
def test_each_plan_reaches_a_winner_with_legal_armies_as_players_come_and_go(plan):
    campaign, rng, orders = war(plan, THREE), Random(plan), {1: "join", 2: "drop", 3: "return"}
    while asked := campaign.pending:
        order = orders.pop(len(campaign.run.ledger.battles), None) if isinstance(asked, Lull) else None
        if order == "join":
            campaign.join(entrant(THIRD, Entering("eldar-500", "recruit")))
        elif order:
            campaign.answer({"do": order, "seat": 1})
        elif isinstance(asked, Fight):
            for force, side in zip(asked.rules.forces, campaign.run.world.battle.sides, strict=True):
                assert breaches(force.team, force.faction, side.chart) == []
            campaign.answer(invented(asked, rng))
        else:
            campaign.answer(asked.default)
    assert campaign.ending.winner in campaign.run.active and 4 <= len(campaign.run.ledger.battles) <= 15
    assert reloaded(campaign).run.ledger == campaign.run.ledger


@pytest.mark.parametrize("faction", SHELVES.factions.ids())
def test_the_computer_fields_a_full_and_legal_army_for_every_chart(faction):
    run = war(teams=(faction, ORKS)).run
    charts = {str(chart): chart for _, mission in SHELVES.missions.items() for chart in mission.charts}
    for chart in charts.values():
        picker = Picker(run, 0, chart, 1000)
        army = picker.complete(run.force(0).cards)
        assert breaches(picker.army(army), run.faction(0), chart) == []
        assert 900 <= picker.cost(army) <= 1000


def test_a_limit_that_no_army_meets_is_raised_to_the_least_that_does():
    rules = next_rules(ladder({"points": 100}))
    assert all(
        100 < force.team.points == sum(u.points for u in rules.units if u.side == n)
        for n, force in enumerate(rules.forces)
    )
