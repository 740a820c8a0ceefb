"""Strategy ratings and the mission tables."""

import pytest

from tests.editions.third.missions.staging import MISSIONS
from wargame.editions.third.orders import orders
from wargame.engine.battle import Battle
from wargame.files.library import library
from wargame.files.setups import Choices

FACTIONS = library("40k-third").factions
RATINGS = {
    "dark-eldar": 2,
    "eldar": 3,
    "chaos": 2,
    "space-marines": 3,
    "sisters": 2,
    "imperial-guard": 1,
    "orks": 1,
    "tyranid": 1,
}


class Loaded:
    """Given dice, and always the last of a list."""

    def __init__(self, faces):
        self.faces = list(faces)

    def randint(self, least, most):
        return self.faces.pop(0)

    def choice(self, among):
        return among[-1]


def given(mission, how, *dice):
    """Space Marines against Orks."""
    rng, missions = Loaded(dice), [each for _, each in MISSIONS.items()]
    found = orders(
        MISSIONS[mission], missions, [FACTIONS["space-marines"], FACTIONS["orks"]], {"mission-choice": how}, rng
    )
    assert not rng.faces
    return found


@pytest.mark.parametrize("key", FACTIONS.ids())
def test_strategy_ratings(key):
    rating = next((rating for name, rating in RATINGS.items() if name in key), FACTIONS[key].strategy)
    assert FACTIONS[key].strategy == rating


def test_the_chosen_mission_needs_no_dice():
    assert given("blitz", "chosen")[:2] == (MISSIONS["blitz"], 0)


@pytest.mark.parametrize(
    ("mission", "names"),
    [
        ("recon", ["Cleanse", "Night Fight", "Patrol", "Recon", "Rescue"]),
        ("meat-grinder", ["Take and Hold"] * 2 + ["Meat Grinder"] * 2 + ["Bunker Assault"] * 2),
        ("ambush", ["Sabotage"] * 2 + ["Ambush"] * 2 + ["Strongpoint Attack"] * 2),
        ("blitz", ["Rearguard"] * 2 + ["Breakout"] * 2 + ["Blitz"] * 2),
    ],
)
def test_the_mission_tables(mission, names):
    assert [given(mission, "table", face + 1).mission.name for face in range(len(names))] == names


def test_a_change_of_orders_is_a_battle_fought_with_standard_armies():
    found = given("cleanse", "table", 6, 3, *(1, 2, 3), 4)
    assert (found.mission.name, found.attacker, found.chosen_for.scenario) == ("Meat Grinder", 1, "standard")
    assert "Change of Orders" in found.prologue[0]


def test_the_highest_strategy_die_picks_the_scenario_and_attacks():
    ours = given("ambush", "strategy", *(1, 5, 1), 5, *(1, 1, 5), 4, 1)
    theirs = given("ambush", "strategy", *(4, 4, 4), 5, 1)
    assert [(each.mission.name, each.attacker) for each in (ours, theirs)] == [("Sabotage", 0), ("Rearguard", 1)]


def test_a_seed_repeats_the_orders_and_the_log_tells_them():
    choices = Choices(
        "40k-third", "cleanse", ["orks-500", "space-marines-500"], switches={"mission-choice": "strategy"}
    )
    rules = [choices.rules(seed=seed) for seed in (1, 1, 2, 3, 4, 5)]
    assert rules[0].setup == rules[1].setup
    assert len({each.title for each in rules}) > 1
    assert any("Strategy dice" in getattr(each, "text", "") for each in Battle(rules[0], 1).controller.play.log)
