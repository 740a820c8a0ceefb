"""The ready-made teams leave skills, operatives and most wargear unplayed. These are drawn by lot."""

from random import Random

import pytest

from tests.conformance import conforms, nth_set_up
from wargame.editions.shadow_war.words import FITTINGS, Role
from wargame.files.library import library


def odd_member(faction, enemy, rng):
    kind = rng.choice([kind for kind in faction.fighters if kind.role is not Role.PLATFORM])
    fittings = [key for key, item in faction.wargear.items() if item.sort in FITTINGS]
    wargear = []
    for key in rng.sample([key for key in faction.wargear if key not in fittings], 3):
        fitted = rng.sample(fittings, min(2, len(fittings))) if faction.wargear[key].profiles else []
        wargear.append(" + ".join((key, *fitted)))
    skills = rng.sample([key for key, rule in faction.rules.items() if rule.skill], 6)
    return {
        "model": kind.name,
        "wargear": wargear,
        "skills": skills,
        "frenzy": rng.random() < 0.2,
        "hates": [enemy.name] * rng.randrange(2),
    }


def odd_rules(n, players=("random", "random")):
    """On a table small enough for random players to meet."""
    shelves, rng = library("shadow-war"), Random(n)
    setup = nth_set_up(shelves.edition, n, players).rules().setup
    sides = [
        {
            "faction": own.faction,
            "team": dict(own.team) | {"models": [odd_member(own.faction, other.faction, rng) for _ in range(6)]},
        }
        for own, other in (setup.sides, setup.sides[::-1])
    ]
    return shelves.edition.rules(dict(setup) | {"sides": sides, "battlefield": library().battlefields["hab-block"]})


@pytest.mark.parametrize("n", range(15))
def test_a_battle_of_odd_teams_conforms(n):
    assert "deploy" in conforms(odd_rules(n), n)


@pytest.mark.parametrize(
    ("faction", "typed", "meant"),
    [
        ("orks", "Ork Boy", "Boy"),
        ("space-marine-scouts", "space marine scout", "Scout"),
        ("necrons", "Necron Warrior", "Warrior"),
        ("tyranid-warriors", "tyranid warrior", "Tyranid Warrior"),
    ],
)
def test_a_fighter_may_be_named_with_its_faction_in_front(faction, typed, meant):
    assert library("shadow-war").factions[faction].kind(typed).name == meant
