import pytest

from tests.conformance import conforms, nth_set_up
from wargame.editions import editions
from wargame.files.library import library


def everything_installed():
    for edition in editions():
        shelves = library(edition.id)
        for n in range(max(4 * len(shelves.missions.ids()), 2 * len(shelves.teams.ids()))):
            choices = nth_set_up(edition, n)
            yield pytest.param(choices, n, id=f"{n}-{choices.mission}-{'-'.join(choices.teams)}")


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
    assert "move" in conforms(choices.rules(), seed)
