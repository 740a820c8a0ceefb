"""The ready-made teams leave most wargear, and every level past the first, unplayed. These are drawn by lot."""

from collections import Counter
from random import Random

import pytest

from tests.conformance import conforms, nth_set_up
from wargame.editions.kill_team.words import Specialism
from wargame.files.library import library


def odd_member(faction, rng):
    sheet, kind = rng.choice(list(faction.kinds.values()))
    carried = Counter(sheet.issue(kind))
    for swap in kind.options:
        if rng.random() < 0.6 and not Counter(swap.replace) - carried:
            carried = carried - Counter(swap.replace) + Counter(rng.choice(swap.take))
    member = {"model": kind.name, "wargear": list(carried.elements()), "mark": rng.choice([None, *sheet.marks])}
    if sheet.specialisms and rng.random() < 0.8:
        specialism = rng.choice(list(Specialism))
        member |= {"specialism": specialism, "abilities": rng.sample(faction.specialisms[specialism].abilities[1:], 3)}
    return member


def odd_rules(n, players=()):
    shelves, rng = library(), Random(n)
    setup = nth_set_up(shelves.edition, n, players).rules().setup
    sides = [
        {
            "faction": side.faction,
            "team": dict(side.team) | {"models": [odd_member(side.faction, rng) for _ in range(8)]},
        }
        for side in setup.sides
    ]
    return shelves.edition.rules(dict(setup) | {"sides": sides})


@pytest.mark.parametrize("n", range(16))
def test_a_battle_of_odd_teams_conforms(n):
    assert "deploy" in conforms(odd_rules(n), n)
