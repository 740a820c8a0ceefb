from wargame.engine.battle import Battle
from wargame.files.library import library
from wargame.files.setups import Choices


def test_an_unhurt_army_has_all_its_points_left_though_some_units_are_priced_whole():
    shelves, team = library("40k-third"), "imperial-guard-1500"
    listed = shelves.edition.muster(shelves.team(team), shelves.faction_of(shelves.team(team))).points
    battle = Battle(Choices("40k-third", "cleanse", [team, team]).rules(seed=1), 1)
    assert dict(battle.rules.tally(battle.view(0), 0))["Points left"] == str(listed)
