import pytest

from tests.conformance import conforms, nth_set_up
from wargame.editions import editions
from wargame.files.library import library
from wargame.files.setups import Choices


def third_edition_set_ups(edition):
    """An army's battle is long, so each mission is played once, by the smallest lists. Two more are rolled for."""
    shelves = library(edition.id)
    largest_first = sorted(shelves.teams.items(), key=lambda each: -each[1].points)
    teams = list({team.faction: key for key, team in largest_first}.values())
    tables = [*shelves.battlefields.ids(), *(f"{key}:1" for key in shelves.generators.ids())]
    missions = [*((key, "chosen") for key in shelves.missions.ids()), ("cleanse", "table"), ("blitz", "strategy")]
    for n, (mission, how) in enumerate(missions):
        switches = {
            each.id: each.values[(n >> bit % 4) % len(each.values)] for bit, each in enumerate(edition.switches)
        }
        sides = [teams[n % len(teams)], teams[(n + 1 + n // len(teams)) % len(teams)]]
        switches["mission-choice"] = how
        yield Choices(edition.id, mission, sides, ["random"] * 2, tables[n % len(tables)], switches)


def set_ups(edition):
    if edition.id == "40k-third":
        return third_edition_set_ups(edition)
    shelves = library(edition.id)
    return (nth_set_up(edition, n) for n in range(max(2 * len(shelves.missions.ids()), len(shelves.teams.ids()))))


def everything_installed():
    for edition in editions():
        for n, choices in enumerate(set_ups(edition)):
            yield pytest.param(choices, n, id=f"{edition.id}-{n}-{choices.mission}-{'-'.join(choices.teams)}")


@pytest.mark.parametrize("shelves", [library(edition.id) for edition in editions()], ids=lambda each: each.edition.id)
def test_the_set_ups_cover_everything(shelves):
    chosen = [param.values[0] for param in everything_installed() if param.values[0].edition == shelves.edition.id]
    assert {shelves.team(team).faction for each in chosen for team in each.teams} == set(shelves.factions.ids())
    assert {each.mission for each in chosen} == set(shelves.missions.ids())
    tables = {each.battlefield.partition(":")[0] for each in chosen}
    assert tables == {*shelves.battlefields.ids(), *shelves.generators.ids()}
    assert {len(each.teams) for each in chosen} == set(
        range(2, max(m.most_players for _, m in shelves.missions.items()) + 1)
    )
    for switch in shelves.edition.switches:
        assert {each.switches[switch.id] for each in chosen} == set(switch.values)


@pytest.mark.parametrize(("choices", "seed"), list(everything_installed()))
def test_a_random_battle_conforms(choices, seed):
    rules = choices.rules(seed=seed)
    if choices.switches.get("mission-choice") == "chosen":
        assert rules.mission == library(choices.edition).missions[choices.mission]
    assert "move" in conforms(rules, seed)
