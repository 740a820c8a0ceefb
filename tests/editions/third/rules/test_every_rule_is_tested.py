from tests.army import LEDGER
from wargame.files.library import library


def every_rule():
    for _, faction in library("40k-third").factions.items():
        yield from faction.rules.items()


def test_every_weapon_rule_and_special_rule_has_a_with_and_without_test():
    LEDGER.check(__file__, every_rule())


def test_an_id_means_one_rule_everywhere():
    meanings = dict(every_rule())
    assert [key for key, rule in every_rule() if meanings[key] != rule] == []
