from tests.hive import LEDGER
from wargame.files.library import library


def every_rule():
    for _, faction in library("shadow-war").factions.items():
        yield from faction.rules.items()


def test_every_skill_weapon_rule_and_special_rule_has_a_with_and_without_test():
    LEDGER.check(__file__, every_rule())


def test_an_id_means_one_rule_everywhere():
    meanings = dict(every_rule())
    assert [key for key, rule in every_rule() if meanings[key] != rule] == []


def test_there_are_six_skills_in_each_of_seven_tables():
    tables = [rule.skill for rule in dict(every_rule()).values() if rule.skill]
    assert sorted(map(tables.count, set(tables))) == [6] * 7
