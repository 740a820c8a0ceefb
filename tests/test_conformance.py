import pytest

from tests.conformance import conforms
from wargame.editions import editions
from wargame.files.library import library
from wargame.files.setups import Choices


def everything_installed():
    """Enough set-ups for each team, mission and battlefield of each edition to be played more than once."""
    for edition in editions():
        shelves = library(edition.id)
        teams, missions, fields = shelves.teams.ids(), shelves.missions.ids(), shelves.battlefields.ids()
        for n in range(max(12, 2 * len(missions), len(teams))):
            sides = [teams[n % len(teams)], teams[(n + 1 + n // len(teams)) % len(teams)]]
            choices = Choices(edition.id, missions[n % len(missions)], sides, battlefield=fields[n % len(fields)])
            yield pytest.param(choices, n, id=f"{choices.mission}-{'-'.join(sides)}-{choices.battlefield}")


@pytest.mark.parametrize(("choices", "seed"), list(everything_installed()))
def test_a_random_battle_conforms(choices, seed):
    assert "move" in conforms(choices.rules(), seed)
