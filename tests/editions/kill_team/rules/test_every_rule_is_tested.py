from tests.editions.kill_team.rules.cases import LEDGER
from wargame.files.library import library


def test_every_ability_weapon_rule_and_tactic_has_a_with_and_without_test():
    LEDGER.check(__file__, every_rule())


def test_an_id_means_one_rule_everywhere():
    meanings = dict(every_rule())
    assert [key for key, rule in every_rule() if meanings[key] != rule] == []


def every_rule():
    shelves = library()
    factions = [faction for _, faction in shelves.factions.items()]
    for faction in (*factions, shelves.third_party("unaligned", "ambull")["faction"]):
        yield from faction.rules.items()
    for _, mission in shelves.missions.items():
        yield from ((part.id, part.rule) for part in mission.rules if part.part == "tactic")
