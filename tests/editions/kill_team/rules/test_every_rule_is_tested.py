from importlib import import_module
from pathlib import Path

from tests.editions.kill_team.rules.cases import TESTED
from wargame.files.library import library


def test_every_ability_weapon_rule_and_tactic_has_a_with_and_without_test():
    for path in Path(__file__).parent.glob("test_*.py"):
        import_module(f"tests.editions.kill_team.rules.{path.stem}")
    in_the_data = {rule for _, faction in library().factions.items() for rule in faction.rules}
    assert in_the_data == TESTED
